"""Light that can be seen: glows in the air, rays, sparks and the wave that starts a climax."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, TAU, ease_out, smoothstep
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.venues.hardware import EMITTER, lit
from songstage.engine.locations.place import Place
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import Lights, lamps
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.facets import flat, triangles_of
from songstage.engine.scenes.story.parts.style import Style
from songstage.engine.transforms import Matrices, normalised, placed, translation, vectors

WAVE_SECONDS = 1.8
THINNEST_HAZE = 1e-4


def glow(place: Place, at: ArrayLike, colour: ArrayLike, reach: float, air: float) -> Lights:
    """A lamp, round which the air has `air` times its colour at `reach`, however hazy the place is."""
    haze = max(place.illumination.haze, THINNEST_HAZE)
    return lamps(at, colour, reach, scatter=air / (np.pi * reach * haze))


def spanning(starts: ArrayLike, ends: ArrayLike, width: ArrayLike) -> Matrices:
    """Takes x from 0 to 1 onto each line (..., 3), and scales the other axes by `width`."""
    starts, ends = np.broadcast_arrays(starts, ends)
    matrices, along = translation(starts), ends - starts + (0, 0, 1e-6)
    across = normalised(np.cross((1, 0.03, 0.02), along))
    width = np.asarray(width)[..., None]
    matrices[..., :3, 0], matrices[..., :3, 1] = along, width * across
    matrices[..., :3, 2] = width * np.cross(normalised(along), across)
    return matrices


def sparks(tails: ArrayLike, heads: ArrayLike, width: Any, colour: ArrayLike, radiance: Any = 4.0) -> Prop:
    """A streak to each of `heads` (..., 3), to which the others broadcast. One with no width is left out."""
    tails, heads, colour = np.broadcast_arrays(tails, heads, colour)
    width, radiance = (np.broadcast_to(it, heads.shape[:-1]) for it in (width, radiance))
    shown = width > 1e-4
    return lit(_spark(), spanning(tails[shown], heads[shown], width[shown]), colour[shown], radiance[shown])


def rays(starts: ArrayLike, ends: ArrayLike, width: ArrayLike, colour: ArrayLike, opacity: float) -> Prop:
    """Soft shafts that widen and fade from `starts` (..., 3) to `ends`. They are widest as seen along x."""
    return lit(_ray(), spanning(starts, ends, width), colour, 4.0, _soft(opacity))


def sunburst(
    style: Style, at: ArrayLike, radius: float, clock: float, opacity: float, count: int = 18
) -> Prop:
    """Rays from a point, which turn slowly and change in length."""
    index = np.arange(count)
    angle = TAU * (index + 0.35 * np.sin(5 * index)) / count + 0.04 * clock
    length = radius * (0.75 + 0.25 * np.sin(0.7 * clock + GOLDEN_ANGLE * index))
    ends = at + length[:, None] * vectors(0.25 * np.cos(7 * index), np.cos(angle), np.sin(angle))
    return rays(at, ends, radius * (0.05 + 0.03 * np.sin(3 * index)), style.heat(0.72), opacity)


def outburst(style: Style, at: ArrayLike, radius: float, since: float, level: bool = False) -> list[Prop]:
    """A ring of light, upright or `level`, and a spray of sparks, which leave `at` as the climax starts."""
    if not 0 < (age := since / WAVE_SECONDS) < 1:
        return []
    reach, ways = radius * ease_out(age, 4), directions(220) * style.draws("outburst", (220, 1), 0.35, 1)
    ring = placed(at, pitch=0 if level else np.pi / 2, scale=reach * np.array([1, 0.93]))
    tails = at + radius * ease_out(age - 0.045, 4) * ways
    return [
        lit(_ring(), ring, style.heat([0.85, 0.5]), 4.0, _soft((1 - age) ** 3)),
        sparks(tails, at + (reach + 0.05) * ways, 0.004 * radius * (1 - age), style.heat(0.7)),
    ]


def directions(count: int) -> Any:
    """Unit vectors (count, 3), spread evenly by Fibonacci's spiral."""
    z = 1 - 2 * (np.arange(count) + 0.5) / count
    return polar(GOLDEN_ANGLE * np.arange(count), np.sqrt(1 - z**2), z)


def _soft(opacity: float) -> Material:
    return EMITTER.but(opacity=min(opacity, 0.99), texture=_fading())


@cache
def _fading() -> Texture:
    cover = np.sin(np.pi * U) ** 3 * smoothstep(0.01, 0.12, V) * smoothstep(1, 0.1, V)
    return Texture.of(np.ones_like(U), cover=cover)


@cache
def _ray() -> Mesh:
    along, across = np.linspace(0, 1, 5)[:, None], np.array([0.0, 1])
    mesh = shapes.surface(vectors(along, (2 * across - 1) * (0.25 + along), 0))
    return mesh.mapped(vectors(across, along, 0)[..., :2].reshape(-1, 2))


@cache
def _ring() -> Mesh:
    angle, across = np.linspace(0, TAU, 65), np.array([0, 0.5, 1])[:, None]
    mesh = shapes.surface(polar(angle, np.array([0.93, 0.99, 1])[:, None]))
    return mesh.mapped(vectors(across, 0.15 + 0 * angle, 0)[..., :2].reshape(-1, 2))


@cache
def _spark() -> Mesh:
    angle, radius = np.linspace(0, TAU, 4), np.array([0, 1, 0])[:, None]
    mesh = flat(
        triangles_of(vectors(np.array([[0], [0.8], [1]]), radius * np.cos(angle), radius * np.sin(angle)))
    )
    return mesh.tinted(0.3 + 0.7 * mesh.points[:, :1])
