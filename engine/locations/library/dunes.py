"""Dunes of sand or drifts of snow, in the wind."""

from typing import Any

import numpy as np

from songstage.engine.audio.signals import HIGH
from songstage.engine.direction.card import LocationCard
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.land import desert, dune_sites, open_air
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.parts.land.views import View, all_views
from songstage.engine.locations.parts.land.weathering import SNOW
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed

CARD = LocationCard(
    about="Dunes with half-buried ruins or a camp of banners, or snowdrifts round a cabin.",
    tags=(
        *("desert", "snow", "wind", "ruins", "palm", "aurora", "ice", "ritual", "wasteland"),
        *("lonely", "epic", "journey", "western", "freedom"),
    ),
    suits={"space": 0.75, "mood": 0.35, "harshness": 0.4},
    tension=0.55,
    also_at=0.2,
)
KINDS: dict[str, tuple[tuple[str, ...], dict[str, float]]] = {
    "ruins": (("desert", "ruins", "ritual", "wasteland", "temple"), {"harshness": 0.55}),
    "camp": (("desert", "palm", "journey", "march"), {"mood": 0.55}),
    "snow": (("snow", "ice", "aurora", "cold", "home", "mountains"), {"harshness": 0.3}),
}
FRONT_VIEWS = (
    View("wide", 0.05, 7.0, 0.6, 0.52, (0.1, -0.42)),
    View("wide", -0.2, 13, 1.1, 0.24, (-0.25, -0.48)),
    View("medium", -0.15, 5.5, 0.8, 0.3, (-0.3, -0.2)),
    View("close", 0.3, 2.7, 1.2, 0.33, (0.35, -0.2)),
)
SANDS = (0.62, 0.33, 0.13), (0.55, 0.22, 0.08), (0.68, 0.48, 0.26), (0.62, 0.55, 0.45), (0.16, 0.11, 0.1)


def build(site: Site) -> Place:
    kind, side = site.kind(KINDS), site.rng.sign("side")
    land = Layout(site.rng, lambda x, y: _height(site, x, y), all_views(FRONT_VIEWS), side)
    colour = 0.85 * SNOW if kind == "snow" else open_air.seen_at_night(site, site.rng.pick("sand", SANDS))
    parts, own = {"ruins": dune_sites.ruins, "camp": dune_sites.camp, "snow": dune_sites.snowfield}[kind](
        site, land, colour
    )
    wind = 1 + site.shot.tension
    sun = LowSun(site)
    blown = 1.6 * colour * sun.light(0.85, 0.1)

    def moving(t: float) -> list[Part]:
        glint = 5 * blown * site.rhythm.stroke(HIGH, t)
        glitter = Particles(500, (-8, -8, 0), (5, 8, 2), blown + glint, 0.005, (0.1, 0.5 * side, 0), 0.3)
        return [*(part for it in own for part in it(t)), glitter, open_air.lead_lights(site, land, t)]

    return Place(
        parts=[
            *parts,
            *_ground(land, colour, open_air.snow() if kind == "snow" else desert.sand()),
            Particles(
                round(900 * wind),
                (-14, -12, 0),
                (4, 12, 0.8),
                blown,
                0.004,
                (0.6, 3 * wind * side, 0),
                0.2,
                0.03,
                0.5,
            ),
            Particles(
                70, (-30, -22, 0.5), (-3, 22, 1.6), blown, 1.3, (0, 1.5 * wind * side, 0), 0.3, 1.2, 0.05
            ),
        ],
        moving=moving,
        sky=sun.sky(fog_density=0.008),
        illumination=sun.illumination(0.75 if kind == "snow" else 1.0),
        key_azimuth=np.pi - side * site.rng.uniform("key", 0.08, 0.24),
        vantages=land.vantages,
        dressed=np.pi,
        marks=land.marks,
        shadow_radius=24,
        wind=wind,
    )


def _height(site: Site, x: Any, y: Any) -> Any:
    at = np.stack([x, y], axis=-1)
    return smoothstep(2.5, 9, np.hypot(x, y)) * 0.5 * (0.4 + smooth_noise(site.rng, at, (4, 7)))


def _ground(land: Layout, colour: Colour, material: Material) -> list[Prop]:
    """Dunes, and a trail of footprints. Dunes grow with distance, so that each shows above the last."""
    rng = land.rng
    at = land.scattered("dunes", 56, 30, 260, crowding=1.7)
    size = 0.11 * np.hypot(*at.T[:2]) * draws(rng, "dunes", len(at), 0.7, 1.3)
    near = land.scattered("drifts", 26, 6.5, 17)
    near = near[land.headroom(near, 3) > 0.7]
    at, size = np.concatenate([at, near]), np.concatenate([size, draws(rng, "drifts", len(near), 0.45, 0.8)])
    # Their crests run toward the camera, so that one face is lit and the other is in shade.
    heading = -land.side * draws(rng, "crests", len(at), 0.7, 1.3)
    poses = placed(
        at, heading=heading, scale=size, stretch=np.where(size[:, None] > 1, (0.75, 0.75, 1), (1.1, 1, 0.65))
    )
    dunes = [Prop(desert.dune(rng.fork(f"dune {it}")), material, poses[it::3], colour) for it in range(3)]
    walked = np.linspace(-11, 9, 44)
    trail = land.on(
        walked, land.side * (0.03 * walked**2 + 0.5 * np.sin(0.5 * walked)) + 0.13 * (-1) ** np.arange(44)
    )
    hollow = shapes.lathe([(1.7, -0.05), (1.2, 0.2), (0.9, 0.22), (0.6, 0.2), (0, 0.2)], 10)
    hollow = hollow.tinted(lerp(0.4, 1, smoothstep(0.6, 1.2, np.hypot(*hollow.points.T[:2])))[:, None])
    prints = placed(trail, heading=draws(rng, "steps", 44, -0.3, 0.3), stretch=(0.15, 0.075, 0.045))
    return [
        *dunes,
        Prop(hollow, material, prints, colour, casts_shadow=False),
        Prop(shapes.terrain(land.height, 400, 56, 0.6), material, tint=colour),
    ]
