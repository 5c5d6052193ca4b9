"""A forest, whose season moves on with each act of the film."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import BASS, CHORD
from songstage.engine.direction.card import LocationCard
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.land import foliage, glade, open_air, trees, undergrowth
from songstage.engine.locations.parts.land.land import Land, Moving, Points, View, draws, polar
from songstage.engine.locations.parts.land.seasons import SEASONS, Season, forest_light, season_of, weather
from songstage.engine.locations.parts.land.trees import Tree, weathered
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, aimed, placed, vectors

CARD = LocationCard(
    about="A glade among birches, redwoods, oaks or bamboo, through its seasons.",
    tags=(
        "forest",
        "tree",
        "nature",
        "mushroom",
        "lantern",
        "firefly",
        "japan",
        "fantasy",
        "spring",
        "summer",
        "autumn",
    ),
    suits={"electronic": 0.2, "harshness": 0.3},
    tension=0.4,
    also_at=0.75,
)
KINDS: dict[str, tuple[tuple[str, ...], dict[str, float]]] = {
    "birch": (("folk", "love", "snow"), {"mood": 0.65}),
    "redwood": (("giant", "epic", "mountains", "mushroom"), {"space": 0.58}),
    "oak": (("tree", "fantasy", "fairy", "gothic", "lantern"), {"mood": 0.35}),
    "bamboo": (("japan", "temple"), {"angular": 0.55}),
}
VIEWS: list[View] = [
    ("wide", 0.05, 7.5, 0.8, 0.5, (0.15, -0.42)),
    ("wide", 0.45, 10.5, 1.6, 0.36, (-0.3, -0.4)),
    ("wide", -0.25, 7.0, 2.9, 0.52, (0.25, -0.35)),
    ("medium", -0.2, 3.3, 0.6, 0.52, (-0.3, -0.15)),
    ("medium", 0.25, 7.0, 1.2, 0.23, (0.3, -0.08)),
    ("medium", 1.05, 4.0, 1.3, 0.42, (0.35, -0.1)),
    ("close", 0.4, 2.8, 1.2, 0.32, (0.35, -0.2)),
    ("close", -0.15, 2.4, 0.9, 0.38, (-0.35, -0.2)),
]
EVERGREEN = (0.025, 0.09, 0.03), (0.13, 0.24, 0.04)


def build(site: Site) -> Place:
    kind, season, side = site.kind(KINDS), season_of(site), site.rng.sign("side")
    land = Land(site.rng, lambda x, y: _height(site, x, y), VIEWS, side)
    azimuth = np.pi + side * site.rng.uniform("key", 0.45, 0.75)
    landmarks = {
        "birch": glade.woven_arch,
        "redwood": glade.fallen_giant,
        "oak": glade.great_oak,
        "bamboo": glade.shrine_gates,
    }
    landmark = landmarks[kind](site, land, np.asarray(season.cover))
    fungi = _fungi(site, land)

    def moving(t: float) -> list[Part]:
        chord = site.accent(0.7, 0.12) * (0.35 + 0.3 * open_air.swell(site, CHORD, t))
        return [
            *landmark.lanterns(t),
            *fungi(t),
            *open_air.fireflies(site, t, 220),
            open_air.lead_light(site, side, t),
            lamps((-2.2, -1.2 * side, 2.2), chord, 1.8, scatter=0),
        ]

    sky, illumination = forest_light(site, season, 0.03 if kind == "redwood" else 0.042)
    return Place(
        parts=[
            *landmark.props,
            *_woods(land, kind, season, azimuth, landmark.clumps),
            *_floor(site, land, kind, season),
            weather(site, season),
        ],
        moving=moving,
        sky=sky,
        illumination=illumination,
        key_azimuth=azimuth,
        vantages=land.vantages,
        marks=land.marks,
        wind=0.6 + 0.8 * site.shot.tension,
    )


def _off_path(site: Site, x: Any, y: Any) -> Any:
    """Metres from the middle of a path that widens into the glade, and winds away beyond the landmark."""
    bend = site.rng.uniform("bend", -5, 5) * smoothstep(12, 30, np.abs(x)) + 0.25 * np.sin(0.6 * x)
    return np.minimum(np.abs(y - bend), np.hypot(x + 0.6, y) - 1.2)


def _height(site: Site, x: Any, y: Any) -> Any:
    at, away = np.stack([x, y], axis=-1), smoothstep(1.2, 6, _off_path(site, x, y))
    banks = site.rng.uniform("banks", 0.25, 0.7) * (0.6 + smooth_noise(site.rng, at, 7, 2))
    return away * banks + 7 * smoothstep(8, 60, np.abs(y))


def _woods(land: Land, kind: str, season: Season, key_azimuth: float, clumps: Matrices) -> list[Prop]:
    rng = land.rng
    tall = rng.uniform("tall", 0.85, 1.2)
    species, bark, colour, count, girth = {
        "birch": (trees.BIRCH, trees.birch_bark(), (0.8, 0.75, 0.66), 125, 1.0),
        "redwood": (trees.REDWOOD, trees.furrowed_bark().but(size=(2.5, 6)), (0.17, 0.06, 0.03), 90, 2.0),
        "oak": (trees.OAK, trees.furrowed_bark(), (0.08, 0.06, 0.045), 90, 1.8),
        "bamboo": (None, trees.bamboo_skin(), (0.2, 0.33, 0.05), 140, 0.8),
    }[kind]

    def grown(
        name: str, variants: list[Tree], at: Points, girth: float, bark: Material, colour: ArrayLike
    ) -> tuple[list[Prop], Matrices]:
        x, y = at.T[:2]
        # Nothing stands before the landmark, or between the lead and the key light.
        toward_key, aside = (at @ polar(key_azimuth + turn, 1) for turn in (0, np.pi / 2))
        shading = (np.abs(aside) < 0.6 + girth / 2) & (toward_key > 0) & (toward_key < 26)
        on_path = (np.abs(y) < 2.2 + girth / 2) & (x > -19) & (x < 0)
        at = at[np.isinf(land.headroom(at, 2.1 if variants[0].bowed else girth)) & ~shading & ~on_path]
        poses = land.planted(name, at, tall * draws(rng, f"{name} size", len(at), 0.7, 1.25), tilt=0.06)
        if variants[0].bowed:
            poses = aimed(
                at,
                at * (1, 0, 1) + vectors(draws(rng, "bows", len(at), -1, 1) * at[:, 1], 0, 0),
                scale=poses[:, 2, 2],
            )
        props, crowns = [], []
        for index, tree in enumerate(variants):
            own = poses[index :: len(variants)]
            fine, coarse = (weathered(it, colour, season.cover, 0.6) for it in (tree.wood, tree.coarse))
            props.append(Prop(fine, bark, own, coarse=coarse, coarse_below=fine.sphere[1] / 6.5))
            crowns.append((own[:, None] @ tree.clumps).reshape(-1, 4, 4))
        return props, np.concatenate(crowns)

    forks = [rng.fork(f"tree {index}") for index in range(3)]
    variants = [
        trees.tree(it, species, 1.0 if kind == "birch" else 1.6) if species else trees.bamboo(it)
        for it in forks
    ]
    props, crowns = grown(
        "trees",
        variants,
        land.scattered(
            "trees", round(count * rng.uniform("density", 0.8, 1.1)), 4 + girth, 30 + 14 * girth, 0.85
        ),
        girth,
        bark,
        colour,
    )
    small = [trees.tree(rng.fork("maple"), trees.MAPLE)]
    saplings, low = grown(
        "saplings",
        small,
        land.scattered("saplings", 22, 7, 22),
        2.8,
        trees.furrowed_bark(),
        (0.06, 0.04, 0.03),
    )
    if kind in ("birch", "oak"):
        return [
            *props,
            *saplings,
            _leaves(land, np.concatenate([clumps, low, crowns]), season.spray(), season.leaves),
        ]
    needles = foliage.bamboo_spray() if kind == "bamboo" else foliage.needle_spray()
    green = lerp(np.array(EVERGREEN), np.array(season.ferns), 0.25)
    return [
        *props,
        *saplings,
        _leaves(land, crowns, needles, green),
        _leaves(land, np.concatenate([clumps, low]), season.spray(), season.leaves),
    ]


def _leaves(land: Land, clumps: Matrices, spray: Texture, colours: Any) -> Prop:
    """Far from the lead they are fewer and larger."""
    distance = np.linalg.norm(clumps[:, :3, 3], axis=1)
    share = np.minimum(1, (12 / distance) ** 2)
    kept = (draws(land.rng, "thinning", len(share)) < share) & ~land.in_the_way(clumps[:, :3, 3], 1.5)
    clumps = clumps[kept] @ placed(scale=share[kept] ** -0.17)
    fine, coarse = (trees.clump(land.rng, cards) for cards in (6, 4))
    return Prop(
        fine,
        leafy(spray),
        clumps,
        land.mottled(clumps[:, :3, 3], colours) * share[kept, None] ** 0.4,
        coarse=coarse,
        casts_shadow=False,
    )


def _floor(site: Site, land: Land, kind: str, season: Season) -> list[Prop]:
    rng, snowy = site.rng, season is SEASONS["snow"]
    ground = shapes.terrain(land.height, 110, 44, 0.55)
    x, y = ground.points.T[:2]
    mossy = smoothstep(0.6, 2.2, _off_path(site, x, y) + smooth_noise(rng.fork("moss"), ground.points, 1.5))
    ground = ground.tinted(
        lerp(
            np.array(season.ground),
            0.7 * np.array(season.cover) + 0.2 * np.array(season.ground),
            mossy[:, None],
        )
    )
    soil = (
        open_air.snow() if snowy else Material((1, 1, 1), roughness=0.9, texture=foliage.litter(), size=2.4)
    )

    def spread(
        name: str, count: int, far: float, sizes: tuple[float, float], height: float, verge: float
    ) -> Matrices:
        at = land.scattered(name, count, 2, far, 1.15)
        size = draws(rng, f"{name} size", count, *sizes) * (1 + np.hypot(*at.T[:2]) / 40)
        size = np.minimum(size, land.headroom(at, size + 0.5) / height)
        kept = (_off_path(site, *at.T[:2]) > verge) & (size > 0.4 * sizes[0])
        return land.planted(name, at[kept], size[kept], tilt=0.15)

    lush = (0.3 if snowy else 1) * (0.5 if kind == "birch" else 1)
    ferns = spread("ferns", round(340 * lush), 18, (0.6, 1.25), 0.65, 1.3)
    grass = spread(
        "grass", round((60 if snowy else 150) * (1.4 if kind == "birch" else 1)), 18, (0.25, 0.55), 0.9, 0.9
    )
    rocks = spread("rocks", 50, 16, (0.2, 0.8), 1.1, 1.4)
    logs = spread("logs", 9, 16, (0.9, 1.2), 1.5, 3.5)
    fallen = land.planted("fallen", land.scattered("fallen", 1 if snowy else 60, 0.3, 7), tilt=0)
    rock, far_rock = (
        weathered(undergrowth.boulder(rng, it), (0.17, 0.17, 0.16), season.cover, 0.55) for it in (20, 8)
    )
    log = weathered(undergrowth.log(rng, 4, 0.26).placed((0, 0, 0.2)), (0.1, 0.06, 0.04), season.cover, 0.6)
    return [
        Prop(ground, soil),
        Prop(
            undergrowth.fern(rng),
            leafy(foliage.frond(), 0.6),
            ferns,
            land.mottled(ferns[:, :3, 3], season.ferns),
            coarse=undergrowth.fern(rng, 7, 3),
        ),
        Prop(
            undergrowth.bush(rng, 4),
            leafy(foliage.sedge(), 0.5),
            grass,
            land.mottled(grass[:, :3, 3], season.ferns),
        ),
        Prop(rock, materials.stone((1, 1, 1)).but(size=1.3), rocks, coarse=far_rock),
        Prop(log, trees.furrowed_bark(), logs),
        Prop(
            undergrowth.fallen_leaves(rng),
            materials.foliage((1, 1, 1)),
            fallen,
            land.mottled(fallen[:, :3, 3], season.leaves),
            casts_shadow=False,
        ),
    ]


def _fungi(site: Site, land: Land) -> Moving:
    """Toadstools at the edge of the glade, through which each bass note spreads outward."""
    at = land.scattered("fungi", 90, 2.4, 10)
    at = at[(np.abs(_off_path(site, *at.T[:2]) - 1.5) < 0.7) & (at[:, 0] < 4)]
    size = np.minimum(draws(site.rng, "fungi size", len(at), 0.16, 0.36), land.headroom(at, 0.3))
    mesh, poses = undergrowth.toadstools(site.rng), land.planted("fungi", at, size)
    skin = materials.glowing(site.accent(0.75, 0.13), lerp(2.0, 0.7, site.daylight))
    delay = np.linalg.norm(at, axis=1) / 14
    return lambda t: [
        Prop(mesh, skin, poses, glow=0.5 + 1.3 * site.rhythm.held(BASS, t - delay), casts_shadow=False)
    ]
