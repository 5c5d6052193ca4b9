"""Open fields in the wind, among rolling hills."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import BASS
from songstage.engine.direction.card import LocationCard
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.land import (
    farm,
    flyers,
    foliage,
    garlands,
    glade,
    open_air,
    trees,
    undergrowth,
)
from songstage.engine.locations.parts.land.garlands import Lanterns
from songstage.engine.locations.parts.land.land import Land, Moving, View, draws, polar
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import aimed, apply, placed, vectors

CARD = LocationCard(
    about="Wildflowers under a lone tree, wheat round a windmill, or lavender under balloons.",
    tags=("meadow", "grass", "flower", "hills", "wind", "nature", "garden", "village", "summer", "spring"),
    suits={"electronic": 0.2, "mood": 0.7, "harshness": 0.25},
    tension=0.45,
    worlds={"eclipse": 0.5},
)
KINDS: dict[str, tuple[tuple[str, ...], dict[str, float]]] = {
    "wildflowers": (("flower", "tree", "spring", "playful"), {"space": 0.4}),
    "wheat": (("village", "autumn", "folk", "western", "crow"), {"solid": 0.6}),
    "lavender": (("garden", "purple", "flight", "dreamy"), {"space": 0.65}),
}
VIEWS: list[View] = [
    ("wide", 0.0, 7.0, 0.95, 0.5, (0.1, -0.35)),
    ("wide", -0.2, 11.5, 1.3, 0.32, (-0.25, -0.42)),
    ("wide", 0.3, 7.5, 2.6, 0.5, (0.3, -0.42)),
    ("medium", 0.1, 3.3, 0.55, 0.52, (0.3, -0.2)),
    ("medium", -0.15, 6.0, 1.2, 0.28, (-0.3, -0.2)),
    ("medium", -0.7, 3.8, 1.0, 0.45, (-0.4, -0.15)),
    ("close", 0.3, 2.7, 1.0, 0.33, (0.35, -0.2)),
    ("close", -0.4, 2.3, 0.8, 0.4, (-0.35, -0.2)),
]
GREEN = np.array([(0.05, 0.13, 0.02), (0.22, 0.3, 0.04)])
STRAW = np.array([(0.33, 0.17, 0.035), (0.55, 0.35, 0.09)])
LAVENDER, GOLDENROD = (0.24, 0.12, 0.58), (0.55, 0.33, 0.02)
POPPY = (0.42, 0.008, 0.003)
ROW = 1.9  # metres between rows of lavender


@dataclass(frozen=True, eq=False)
class Field:
    props: list[Prop]
    moving: list[Moving]
    near: ArrayLike  # the colour of the ground under the crop
    far: ArrayLike  # and of the crop from afar


def build(site: Site) -> Place:
    kind, side = site.kind(KINDS), site.rng.sign("side")
    land = Land(site.rng, lambda x, y: _height(site, x, y), VIEWS, side)
    field = {"wildflowers": _wildflowers, "wheat": _wheat, "lavender": _lavender}[kind](site, land)
    fluff = open_air.sunlight(site, 0.6, 1.6)
    wind = 1 + site.shot.tension

    def moving(t: float) -> list[Part]:
        own = [part for it in field.moving for part in it(t)]
        return [*own, *open_air.fireflies(site, t, 200), open_air.lead_light(site, side, t)]

    return Place(
        parts=[
            *field.props,
            *_countryside(land, field),
            Particles(140, (-9, -9, 0.2), (12, 9, 4), fluff, 0.008, (0.2, 0.7 * wind * side, 0.1), 0.4),
        ],
        moving=moving,
        sky=open_air.open_sky(site, fog=0.005),
        illumination=open_air.open_light(site),
        key_azimuth=np.pi - side * site.rng.uniform("key", 0.3, 0.55),
        vantages=land.vantages,
        marks=land.marks,
        shadow_radius=24,
        wind=wind,
    )


def _height(site: Site, x: Any, y: Any) -> Any:
    at, distance = np.stack([x, y], axis=-1), np.hypot(x, y)
    swells = 0.9 * smoothstep(4, 22, distance) * (0.4 + smooth_noise(site.rng, at, 16))
    hills = site.rng.uniform("hills", 11, 20) * (0.7 + smooth_noise(site.rng.fork("hills"), at, (70, 110)))
    return swells + hills * smoothstep(20, 220, distance)


def _countryside(land: Land, field: Field) -> list[Prop]:
    """The ground, with a patchwork of fields on the hills, and copses between them."""
    rng = land.rng
    ground = shapes.terrain(land.height, 380, 64, 1.0)
    distance = np.linalg.norm(ground.points, axis=1, keepdims=True)
    patches = smoothstep(-0.1, 0.1, smooth_noise(rng.fork("fields"), ground.points[:, :2], 45))[:, None]
    far = lerp(
        np.asarray(field.far),
        lerp(0.6 * GREEN[0], lerp(GREEN[1], STRAW[1], 0.35), patches),
        smoothstep(45, 90, distance),
    )
    ground = ground.tinted(lerp(np.asarray(field.near), far, smoothstep(8, 26, distance)))
    at = land.scattered("copses", 5000, 70, 300, 0.8)
    at = at[np.abs(smooth_noise(rng.fork("fields"), at[:, :2], 45)) < 0.09]
    size, wide = 2.5 + 6 * draws(rng, "copses", len(at)) ** 2, draws(rng, "crowns", len(at), 0.7, 1.4)
    copses = aimed(at - vectors(0, 0, 0.1 * size), (0, 0, 0), scale=size, stretch=vectors(1, wide, 1))
    return [
        Prop(ground, Material((1, 1, 1), roughness=1, texture=foliage.thatch(), size=1.6)),
        Prop(
            shapes.card(1, 1), leafy(foliage.distant_tree(), 0.2), copses, 0.7 * GREEN[0], casts_shadow=False
        ),
    ]


def _crop(
    land: Land, name: str, texture: Texture, colours: Any, height: float, count: int, near: float = 2.6
) -> Prop:
    """Patches that grow wider with distance, and stay below the sight lines."""
    at = land.scattered(name, count, near, 46, 1.7)
    distance = np.hypot(*at.T[:2])
    tall = height * (0.9 + 0.25 * smooth_noise(land.rng.fork(name), at, 3))
    tall = np.minimum(tall, 0.88 * land.headroom(at, 1.2)) * lerp(
        0.35, 1, smoothstep(0.6, 1.5, np.abs(at[:, 1] - 0.3 * np.sin(0.5 * at[:, 0])))
    )
    wide = np.maximum(tall, 0.5 * height) * (1 + smoothstep(10, 46, distance) * 2.2)
    poses = land.planted(name, at) @ placed(stretch=vectors(wide, wide, tall))
    mesh = undergrowth.tufts(land.rng, 7, 1.0, 0.16 * height)
    # A darker foreground sets off the lead.
    return Prop(
        mesh,
        leafy(texture, 0.55),
        poses,
        land.mottled(at, colours) * lerp(1, 0.5, smoothstep(0, 6, at[:, :1])),
    )


def _blooms(site: Site, land: Land, name: str, count: int, tall: float, **flower: Any) -> Moving:
    """Drifts of flowers, through which each bass note spreads outward as a lift."""
    at = land.scattered(name, round(1.4 * count), 2.0, 15, 1.6)
    at = at[smooth_noise(land.rng.fork(name), at, 2.2) > -0.25]
    poses = land.planted(name, at, np.minimum(tall, land.headroom(at, 0.8) + 0.05))
    mesh = undergrowth.flowers(land.rng.fork(name), 7, 0.8, **flower)
    petals = Material((1, 1, 1), roughness=0.8, translucency=0.7, glow=lerp(0.25, 0.15, site.daylight))
    delay = np.linalg.norm(at, axis=1) / 12

    def moving(t: float) -> list[Part]:
        lift = site.rhythm.held(BASS, t - delay - np.linspace(0, 0.2, 4)[:, None]).mean(axis=0)
        return [
            Prop(mesh, petals, poses @ placed(stretch=vectors(1, 1, 0.92 + 0.16 * lift)), casts_shadow=False)
        ]

    return moving


def _wildflowers(site: Site, land: Land) -> Field:
    rng, side = land.rng, land.side
    tree = trees.tree(rng.fork("lone tree"), glade.GREAT_OAK, 2.4)
    pose = placed(
        land.on(-7, -side * rng.uniform("aside", 4.2, 5.2)), heading=rng.uniform("turn", 0, TAU), scale=0.95
    )
    blossom = site.wants("spring") or rng.chance("blossom", 0.5)
    spray, colours = (foliage.blossom_spray(), foliage.BLOSSOM) if blossom else (foliage.leaf_spray(), GREEN)
    clumps = pose @ tree.clumps
    ties = apply(pose, tree.boughs[:, 8::4].reshape(-1, 3))
    ties = ties[np.argsort(np.linalg.norm(ties, axis=1), kind="stable")]
    hooks = ties[1:] - vectors(0, 0, draws(rng, "hooks", len(ties) - 1, 0.4, 1.3))
    seat, wood = farm.swing(ties[0, 2] - 0.9), materials.wood(farm.TIMBER)
    props = [
        Prop(trees.weathered(tree.wood, (0.09, 0.065, 0.05), GREEN[0], 0.3), trees.furrowed_bark(), pose),
        Prop(trees.clump(rng, 14, 0.8), leafy(spray), clumps, land.mottled(clumps[:, :3, 3], colours)),
        Prop(
            farm.fence(land, np.array([(9, 6), (1, 5), (-7, 4), (-16, 5), (-30, -3)]) * (1, side), 20), wood
        ),
        garlands.cords(np.stack([ties[1:], hooks], axis=1)),
        _crop(land, "grass", foliage.grass(), GREEN, 0.6, 1150),
        _crop(land, "lupins", foliage.spires((0.3, 0.22, 0.8)), ((0.8, 0.8, 1), (1.6, 1, 0.9)), 0.85, 90, 4),
        _turf(land, GREEN),
    ]
    kites = vectors(
        [-12, -20, -30], side * np.array([8.5, 6, 20]), draws(rng, "kites", 3, (5.5, 7, 9), (7, 10, 13))
    )
    moving: list[Moving] = [
        Lanterns(site, garlands.paper_lantern(), hooks, 0.3, reach=2.0),
        lambda t: [
            Prop(
                seat, wood, placed(ties[0], heading=0.9, pitch=0.2 * np.sin(np.pi / 2 * site.rhythm.count(t)))
            )
        ],
        _blooms(site, land, "poppies", 110, 0.85, colour=POPPY, petals=5, cup=0.6, head=0.065),
        _blooms(site, land, "daisies", 90, 0.62, colour=(0.6, 0.6, 0.55), petals=8, cup=0.05, head=0.07),
        flyers.kites(site, land.on([-7, -16, -20], side * np.array([4, 5, 3])), kites),
    ]
    return Field(props, moving, 0.7 * GREEN[0], GREEN.mean(axis=0))


def _turf(land: Land, colours: Any) -> Prop:
    """Short grass, where the lead dances and on the way there."""
    at, ahead = land.scattered("turf", 280, 0.1, 4.0, 0.5), land.scattered("path", 600, 4, 10, 0.7)
    at = np.concatenate([at, ahead[ahead[:, 0] > 1.6 * np.abs(ahead[:, 1])]])
    size = 1 + 0.7 * smoothstep(3, 6, at[:, 0])
    blades = Material((1, 1, 1), roughness=0.95, translucency=0.5)
    return Prop(
        undergrowth.turf(land.rng),
        blades,
        land.planted("turf", at, size),
        land.mottled(at, colours),
        casts_shadow=False,
    )


def _wheat(site: Site, land: Land) -> Field:
    rng, side = land.rng, land.side
    mill = placed(
        land.on(-rng.uniform("mill", 19, 23), -side * rng.uniform("aside", 7, 9), 0.4),
        heading=side * rng.uniform("facing", 0, 0.7),
        scale=rng.uniform("size", 0.9, 1.2),
    )
    lattice, canvas = farm.sails(rng.pick("sails", (4, 4, 5, 6)))
    straw = open_air.seen_at_night(site, STRAW)
    wood, cloth = materials.wood(farm.TIMBER), materials.cloth(flyers.CREAM).but(translucency=0.5)

    def sails(t: float) -> list[Part]:
        pose = mill @ placed((2.9, 0, 8.5), bank=0.12 * t + 0.1 * site.rhythm.step(t))
        return [Prop(lattice, wood, pose, casts_shadow=False), Prop(canvas, cloth, pose, casts_shadow=False)]

    feet = land.on([3, -3.5, -4.5, 2.5, -11], side * np.array([-5.5, -4.2, 4.4, 6, 7.5]))
    tops = feet + draws(rng, "poles", feet.shape, (-0.3, -0.3, 3.9), (0.3, 0.3, 4.5))
    lines = garlands.slack(tops[[1, 0, 2, 2, 0]], tops[[2, 1, 3, 4, 2]], 0.7, 25)
    bales = land.scattered("bales", 11, 6.5, 16)
    bales = bales[np.isinf(land.headroom(bales, 1.6))]
    props = [
        *farm.windmill(mill),
        Prop(
            farm.poles(rng, feet, tops, 0.06)
            + farm.fence(land, np.array([(-6, 16), (-9, 8), (-13, 1), (-22, -2)]) * (1, side), 12),
            wood,
        ),
        Prop(
            farm.bale(),
            Material((0.6, 0.3, 0.08), 1, texture=foliage.thatch(), size=0.9),
            land.planted("bales", bales),
        ),
        garlands.cords(lines),
        flyers.bunting(site, lines[:4]),
        _crop(land, "wheat", foliage.ears(), straw, 0.95, 1000, 3.4),
        _turf(land, straw),
    ]
    bulbs = np.roll(lines[:, 2:-1:2].transpose(1, 0, 2).reshape(-1, 3), -25, axis=0)
    moving: list[Moving] = [
        sails,
        Lanterns(site, garlands.paper_lantern(), bulbs, 0.14, reach=2.6),
        _blooms(site, land, "poppies", 60, 1.0, colour=POPPY, petals=5, cup=0.6, head=0.055),
        flyers.birds(site, (-20, 5 * side, 7)),
    ]
    return Field(props, moving, 0.6 * straw[0], straw.mean(axis=0))


def _lavender(site: Site, land: Land) -> Field:
    rng, side = land.rng, land.side
    x = np.concatenate([np.arange(14, -12, -0.8), -12 * 1.055 ** np.arange(30)])[:, None]
    y = ROW * (np.arange(-13, 13) + 0.5) + side * rng.uniform("bend", -9, 9) * smoothstep(-5, -70, x)
    at = land.on(x, y).reshape(-1, 3)
    at = at[(np.hypot(*at.T[:2]) > 2.5) & (np.abs(at[:, 1]) < 16 - 0.5 * at[:, 0])]
    size = np.minimum(draws(rng, "bushes", len(at), 0.75, 0.95), land.headroom(at, 0.6) + 0.15)
    bushes = placed(at, stretch=vectors(np.maximum(-at[:, 0] / 14, 1), 1, 1)) @ land.planted(
        "bushes", 0 * at, size
    )
    # Lavender would vanish under a purple sky.
    bloom = GOLDENROD if 290 < site.identity.palette.shade % 360 < 345 else LAVENDER
    cypress = trees.cypress(rng)
    avenue = land.on(
        np.linspace(-9, -56, 11), -side * np.linspace(11, 6, 11) + draws(rng, "avenue", 11, -0.7, 0.7)
    )
    avenue = np.concatenate([avenue, land.on([-13, -15, -19], side * np.array([13, 15.5, 14]))])
    feet = land.on(np.array([[-2.8], [-6.5], [-11], [-16.5]]), [ROW, -ROW]).reshape(-1, 3)
    posts, hooks = garlands.crooks(feet)
    props = [
        Prop(
            undergrowth.bush(rng, 15),
            leafy(foliage.spires(bloom), 0.55),
            bushes,
            land.mottled(at, ((0.5, 0.6, 0.7), (1.2, 1.0, 0.85))),
            coarse=undergrowth.bush(rng, 8),
            coarse_below=0.12,
        ),
        Prop(
            cypress,
            leafy(foliage.needle_spray(), 0.2),
            land.planted("cypresses", avenue, draws(rng, "cypresses", 14, 0.5, 0.72), 0.03),
            0.6 * GREEN[0],
        ),
        posts,
        _turf(land, 0.8 * GREEN),
    ]
    # Steps of the golden ratio keep them apart.
    bearing = np.pi + 2.0 * ((rng.uniform("balloons") + 0.618 * np.arange(9)) % 1 - 0.5)
    distance = 24 * 1.25 ** np.arange(9)
    moving: list[Moving] = [
        Lanterns(site, garlands.paper_lantern(1.3), hooks, 0.28, reach=2.0),
        flyers.balloons(
            site, polar(bearing, distance, 5.5 + distance * draws(rng, "altitudes", 9, 0.03, 0.22)), 4.2
        ),
        _blooms(site, land, "daisies", 22, 0.5, colour=(0.9, 0.7, 0.1), petals=8, cup=0.1, head=0.08),
    ]
    return Field(props, moving, (0.06, 0.06, 0.025), 0.3 * np.array(bloom))
