"""Open fields in the wind, among rolling hills."""

from typing import Any

import numpy as np

from songstage.engine.direction.card import LocationCard
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.land import field_landmarks, fields, foliage, open_air
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.land.crops import GREEN, STRAW
from songstage.engine.locations.parts.land.fields import Field
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.parts.land.views import View, all_views
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import aimed, vectors

CARD = LocationCard(
    about="Wildflowers, wheat or lavender, with a lone tree, a windmill or balloons.",
    tags=(
        *("meadow", "flower", "hills", "wind", "nature", "garden"),
        *("village", "summer", "spring", "wheat", "lavender-field"),
        *("hopeful", "happy", "freedom", "folk", "western", "love"),
    ),
    suits={"electronic": 0.2, "mood": 0.7, "harshness": 0.25},
    tension=0.45,
    worlds={"eclipse": 0.5},
)
KINDS: dict[str, tuple[tuple[str, ...], dict[str, float]]] = {
    "wildflowers": (("tree", "flower", "spring", "playful"), {"space": 0.4}),
    "wheat": (("wheat", "village", "autumn", "folk", "western", "crow"), {"solid": 0.6}),
    "lavender": (("lavender-field", "garden", "purple", "flight", "dreamy"), {"space": 0.65}),
}
# Each kind's usual landmark, which is certain only if `about` asks for the kind's first tag.
LANDMARKS = {
    "wildflowers": field_landmarks.lone_tree,
    "wheat": field_landmarks.windmill,
    "lavender": field_landmarks.balloons,
}
FRONT_VIEWS = (
    View("wide", 0.0, 7.0, 0.95, 0.5, (0.1, -0.35)),
    View("wide", 0.2, 10.5, 1.2, 0.27, (0.25, -0.45)),
    View("medium", -0.15, 6.0, 0.9, 0.28, (-0.3, -0.2)),
    View("close", 0.3, 2.7, 1.2, 0.33, (0.35, -0.2)),
)


def build(site: Site) -> Place:
    kind, side = site.kind(KINDS), site.rng.sign("side")
    land = Layout(site.rng, lambda x, y: _height(site, x, y), all_views(FRONT_VIEWS), side)
    field = {"wildflowers": fields.wildflowers, "wheat": fields.wheat, "lavender": fields.lavender}[kind](
        site, land
    )
    usual = LANDMARKS[kind]
    landmark = (
        usual if site.wants(KINDS[kind][0][0]) else site.rng.pick("landmark", (usual, *LANDMARKS.values()))
    )
    parts, movers = landmark(site, land)
    sun = LowSun(site)
    fluff = 3 * sun.light(0.85, 0.1)
    wind = 1 + site.shot.tension

    def moving(t: float) -> list[Part]:
        own = [part for it in (*field.moving, *movers) for part in it(t)]
        return [*own, *open_air.fireflies(site, t, 200), open_air.lead_lights(site, land, t)]

    return Place(
        parts=[
            *field.props,
            *parts,
            *_countryside(land, field),
            Particles(140, (-9, -9, 0.2), (12, 9, 4), fluff, 0.008, (0.2, 0.7 * wind * side, 0.1), 0.4),
        ],
        moving=moving,
        sky=sun.sky(fog_density=0.011),
        illumination=sun.illumination(),
        key_azimuth=np.pi + side * site.rng.uniform("key", -0.16, 0.1),
        vantages=land.vantages,
        dressed=np.pi,
        marks=land.marks,
        shadow_radius=24,
        wind=wind,
    )


def _height(site: Site, x: Any, y: Any) -> Any:
    at, distance = np.stack([x, y], axis=-1), np.hypot(x, y)
    swells = 0.9 * smoothstep(4, 22, distance) * (0.4 + smooth_noise(site.rng, at, 16))
    hills = site.rng.uniform("hills", 11, 20) * (0.7 + smooth_noise(site.rng.fork("hills"), at, (70, 110)))
    return swells + hills * smoothstep(20, 220, distance)


def _countryside(land: Layout, field: Field) -> list[Prop]:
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
    at = land.scattered("copses", 5000, 70, 300, crowding=0.8)
    at = at[np.abs(smooth_noise(rng.fork("fields"), at[:, :2], 45)) < 0.09]
    size, wide = 2.5 + 6 * draws(rng, "copses", len(at)) ** 2, draws(rng, "crowns", len(at), 0.7, 1.4)
    copses = aimed(at - vectors(0, 0, 0.1 * size), (0, 0, 0), scale=size, stretch=vectors(1, wide, 1))
    return [
        Prop(ground, Material((1, 1, 1), roughness=1, texture=foliage.thatch(), size=1.6)),
        Prop(
            shapes.card(1, 1), leafy(foliage.distant_tree(), 0.2), copses, 0.7 * GREEN[0], casts_shadow=False
        ),
    ]
