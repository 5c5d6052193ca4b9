"""Firs under snow, and the aurora."""

from functools import cache

import numpy as np

from songstage.engine.audio.signals import CHORD
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.land import foliage, undergrowth
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.land.layout import Moving
from songstage.engine.locations.parts.land.open_air import swell
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import V, noise
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors


def firs(rng: Rng, poses: Matrices) -> list[Prop]:
    """About 8 m high, with boughs that droop under snow round a dark core."""
    core = shapes.lathe([(0.14, -0.5), (0.13, 1.1), (0.42, 1.6), (0.02, 6.6), (0, 8.2)], 7)
    needles = undergrowth.leafy(foliage.frond(13, 14, snowy=True), 0.12)
    return [
        Prop(_boughs(rng, 110, 4), needles, poses, coarse=_boughs(rng, 64, 3), coarse_below=0.4),
        Prop(core, Material((0.012, 0.022, 0.018), 1), poses),
    ]


def _boughs(rng: Rng, count: int, rows: int) -> Mesh:
    share = np.linspace(0, 1, count) ** 0.9
    size, bank, droop = draws(rng, "boughs", (3, count), -1, 1)
    mesh = undergrowth.arched_card(0.62 * (130 / count) ** 0.3, -0.25, -0.9, rows).placed(
        vectors(0, 0, 1.7 + 6.2 * share),
        heading=GOLDEN_ANGLE * np.arange(count),
        pitch=0.3 * share**3 + 0.15 * droop - 0.1,
        bank=0.6 * bank,
        scale=lerp(2.7, 0.4, share) * (1 + 0.18 * size),
    )
    reach = mesh.vertices["uv"][:, 1]
    return mesh.tinted(0.35 + 0.8 * reach[:, None] ** 0.7).swaying(0.05 * reach)


def aurora(site: Site) -> Moving:
    """Curtains across the sky behind the lead, which brighten with the chords."""
    along, up = np.linspace(0, 1, 160), np.array([0, 0.25, 1])[:, None]
    turn = draws(site.rng, "aurora", (2, 1, 1), 0, TAU)
    tier, side = np.arange(2)[:, None, None], site.rng.sign("side")
    bearing = np.pi + side * (TAU * (along - 0.5) + 0.09 * np.sin(6 * TAU * along + turn))
    foot = (
        44
        + 30 * tier
        + 30 * np.sin(2 * TAU * along) * (0.6 - 1.4 * tier)
        + 9 * np.sin(4 * TAU * along + 2 * turn)
        + 5 * np.cos(6 * TAU * along + turn)
    )
    mesh = shapes.surface(polar(bearing + 0.05 * up, 230 - 20 * up, foot + 55 * up))
    uv = np.stack(np.broadcast_arrays(7 * along + 0.4 * tier, 0.01 + 0.98 * up), axis=-1).reshape(-1, 2)
    hues = np.array([(0.08, 1.0, 0.35), (0.05, 0.7, 0.5), 1.5 * site.accent(0.6, 0.2)])
    mesh = mesh.mapped(uv).tinted(np.tile(np.repeat(hues, len(along), axis=0), (2, 1))).swaying(5.0)
    light = Material((0.01, 0.01, 0.01), 1, glow=110, opacity=0.99, texture=_rays(), flow=(0.012, 0))
    return lambda t: [
        Prop(mesh, light, placed(), glow=0.75 + 0.5 * swell(site, CHORD, t), casts_shadow=False)
    ]


@cache
def _rays() -> Texture:
    rays = noise("rays", 5, 1.1, stretch=30)
    cover = (
        smoothstep(0.02, 0.12, V)
        * smoothstep(1, 0.5, V)
        * np.exp(-V * (3.2 - 0.8 * rays))
        * (0.85 + 0.2 * rays)
    )
    return Texture.of(np.ones_like(V), cover=cover)
