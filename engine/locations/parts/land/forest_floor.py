"""A forest's ground, its path, and what grows and lies on it."""

from typing import Any

import numpy as np

from songstage.engine.audio.signals import BASS
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.land import foliage, open_air, undergrowth
from songstage.engine.locations.parts.land.arrays import draws
from songstage.engine.locations.parts.land.bark import furrowed_bark
from songstage.engine.locations.parts.land.layout import Layout, Moving
from songstage.engine.locations.parts.land.rocks import boulder
from songstage.engine.locations.parts.land.seasons import SEASONS, Season
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.parts.land.weathering import weathered
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices


def height(site: Site, x: Any, y: Any) -> Any:
    at, away = np.stack([x, y], axis=-1), smoothstep(1.2, 6, _off_path(site, x, y))
    banks = site.rng.uniform("banks", 0.25, 0.7) * (0.6 + smooth_noise(site.rng, at, 7, 2))
    return away * banks + 7 * smoothstep(8, 60, np.abs(y))


def floor(site: Site, land: Layout, kind: str, season: Season) -> list[Prop]:
    rng, snowy = site.rng, season is SEASONS["snow"]
    ground = shapes.terrain(land.height, 110, 36, 0.65)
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
        at = land.scattered(name, count, 2, far, crowding=1.15)
        size = draws(rng, f"{name} size", count, *sizes) * (1 + np.hypot(*at.T[:2]) / 40)
        size = np.minimum(size, land.headroom(at, size + 0.5) / height)
        kept = (_off_path(site, *at.T[:2]) > verge) & (size > 0.4 * sizes[0])
        return land.planted(name, at[kept], size[kept], tilt=0.15)

    lush = (0.3 if snowy else 1) * (0.5 if kind == "birch" else 1)
    ferns = spread("ferns", round(290 * lush), 18, (0.6, 1.25), 0.65, 1.3)
    grass = spread(
        "grass", round((60 if snowy else 150) * (1.4 if kind == "birch" else 1)), 18, (0.25, 0.55), 0.9, 0.9
    )
    rocks = spread("rocks", 16, 16, (0.2, 0.7), 1.1, 1.4)
    logs = spread("logs", 9, 16, (0.9, 1.2), 1.5, 3.5)
    fallen = land.planted("fallen", land.scattered("fallen", 1 if snowy else 60, 0.3, 7), tilt=0)
    rock, far_rock = (weathered(boulder(1, it), (0.07, 0.07, 0.07), season.cover, 0.55) for it in (20, 8))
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
        Prop(log, furrowed_bark(), logs),
        Prop(
            undergrowth.fallen_leaves(rng),
            materials.foliage((1, 1, 1)),
            fallen,
            land.mottled(fallen[:, :3, 3], season.leaves),
            casts_shadow=False,
        ),
    ]


def fungi(site: Site, land: Layout) -> Moving:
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


def _off_path(site: Site, x: Any, y: Any) -> Any:
    """Metres from the middle of a path that widens into the glade, and winds away beyond the landmark."""
    bend = site.rng.uniform("bend", -5, 5) * smoothstep(12, 30, np.abs(x)) + 0.25 * np.sin(0.6 * x)
    return np.minimum(np.abs(y - bend), np.hypot(x + 0.6, y) - 1.2)
