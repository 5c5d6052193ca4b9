"""Lamps of a home or a cafe, with the light that each gives."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.finishes import (
    BRASS,
    CREAM,
    IRON,
    LUMINOUS,
    gloss,
    luminous,
    matte,
    metal,
)
from songstage.engine.locations.parts.interiors.forms import ball, rod, turned
from songstage.engine.locations.parts.interiors.group import Group, animated
from songstage.engine.locations.parts.lines import slung
from songstage.engine.locations.place import Part
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, placed, vectors

WARM = np.array([1.0, 0.5, 0.17])
FLAME = np.array([1.0, 0.3, 0.04])


def lamplight(reach: float, scatter: float = 0.0) -> Group:
    """It swells with the chords, and dims in a stop."""

    def motion(cue: Cue, poses: Matrices) -> list[Part]:
        level = 0.45 + 0.12 * cue.chord - 0.15 * cue.hush
        return [lamps(poses[:, :3, 3], level * WARM, reach, scatter=scatter)]

    return animated(motion)


def shaded_lamp(height: float, radius: float, reach: float) -> Group:
    """A pleated shade on a turned stand. With no `reach` it lights nothing."""
    rise = np.linspace(0, 1, 6)
    outline = np.column_stack([radius * (1 - 0.42 * rise), 1.25 * radius * (rise - 0.5)])
    shade = shapes.lathe(outline, 48, lambda angle: 1 + 0.02 * np.cos(24 * angle))
    glow = np.array([0.45, 0.9, 1.5, 1.5, 1.0, 0.55])[:, None] * (1 + 0.14 * np.cos(np.pi * np.arange(49)))
    shade = shade.tinted(glow.reshape(-1, 1) ** (1, 1.3, 1.6))
    if height > 1:
        stand = metal(
            shapes.lathe([(0.16, 0), (0.15, 0.02), (0.03, 0.05), (0.012, 0.12), (0.012, height)], 16), BRASS
        )
    else:
        outline = np.array([(0.3, 0), (0.5, 0.2), (0.42, 0.42), (0.12, 0.62), (0.06, 1)]) * (radius, height)
        stand = gloss(turned(outline), (0.05, 0.2, 0.2))
    head = luminous(shade + shade.flipped(), 1.15 * WARM)
    return stand + (head + lamplight(reach, 1.5) if reach else head).placed((0, 0, height))


def paper_lantern(radius: float, cord: float, colour: ArrayLike = WARM) -> Group:
    """It hangs from the origin."""
    globe = ball(1.0, 40)
    z = globe.points[:, 2:]
    ribs = 1 + 0.1 * np.cos(20 * np.arccos(z.clip(-1, 1)))
    paper = globe.tinted((ribs * (0.4 + 1.7 * globe.normals[:, :1] ** 4)) ** (1, 1.3, 1.6))
    paper = paper.placed((0, 0, -cord), scale=radius, stretch=(1, 1, 0.88))
    return luminous(paper, colour) + _cord(cord)


def pendant(cord: float, colour: ArrayLike) -> Group:
    """An enamel shade over a bare bulb. It hangs from the origin."""
    dome = turned([(0.2, 0), (0.16, 0.08), (0.05, 0.14), (0.025, 0.2), (0, 0.22)], 24)
    bulb = luminous(ball(0.045, 12), 9 * WARM) + luminous(dome.flipped(), 1.3 * WARM)
    return _cord(cord - 0.2) + (gloss(dome, colour) + bulb).placed((0, 0, -cord))


def fairy_lights(
    hooks: ArrayLike, sag: float, colours: ArrayLike, spacing: float = 0.2, size: float = 0.016
) -> Group:
    """Swags between `hooks` (n, 3). A wave runs along them in step, and the hats brighten its crests."""
    hooks = np.asarray(hooks, np.float64)
    count = round(float(np.linalg.norm(hooks[1] - hooks[0])) / spacing)
    wire = slung(hooks[:-1], hooks[1:], sag, count + 1)
    at = wire[:, :-1].reshape(-1, 3)
    index = np.arange(len(at))
    at = at + vectors(0, 0, 0.012 * np.sin(2.4 * index) - size)
    tints = np.resize(np.asarray(colours), (len(at), 3))

    def motion(cue: Cue, poses: Matrices) -> list[Part]:
        crest = (0.5 + 0.5 * np.cos(TAU * (index - cue.step) / 4)) ** 2
        glow = 3 + crest * (2 + 9 * cue.hat)
        return [Prop(ball(1.0, 10), LUMINOUS, poses, tints, glow, casts_shadow=False)]

    return matte(rod(wire, 0.003, sides=3), IRON) + animated(motion).placed(
        at, scale=size, stretch=(1, 1, 1.3)
    )


def flames(at: ArrayLike, height: ArrayLike, radiance: ArrayLike = 7 * WARM) -> Group:
    """One at each of `at` (n, 3). They waver, and leap on the snare."""
    tongue = turned([(0, 0), (0.17, 0.18), (0.13, 0.45), (0.05, 0.75), (0, 1)], 8, 8)
    tongue = tongue.tinted((1.5 - 1.25 * tongue.points[:, 2:]) ** (1, 1.8, 2.2))

    def motion(cue: Cue, poses: Matrices) -> list[Part]:
        phase = 2.4 * np.arange(len(poses))
        waver = np.sin(7 * cue.t + phase) * np.sin(4.3 * cue.t + 1.7 * phase)
        stretch = vectors(1, 1, 1 + 0.25 * waver + 0.3 * cue.snare)
        shape = placed(bank=0.15 * np.sin(5 * cue.t + phase), stretch=stretch)
        return [Prop(tongue, LUMINOUS, poses @ shape, np.asarray(radiance), casts_shadow=False)]

    return animated(motion).placed(at, scale=height)


def candles(at: ArrayLike, heights: ArrayLike) -> Group:
    """Pillar candles, standing on each of `at` (n, 3)."""
    wax = shapes.lathe([(0.028, 0), (0.028, 0.6), (0.028, 0.85), (0.028, 1), (0, 0.97)], 14)
    wax = wax.tinted((0.12 + wax.points[:, 2:] ** 3) ** (1, 1.1, 1.3)).placed(
        at, stretch=vectors(1, 1, heights)
    )
    return luminous(wax, WARM * CREAM) + flames(np.add(at, vectors(0, 0, heights)), 0.06)


def neon(tubes: Mesh, colour: ArrayLike, reach: float) -> Group:
    """It is brighter under the lead and the voice. With no `reach` it lights nothing."""

    def motion(cue: Cue, poses: Matrices) -> list[Part]:
        lit = (0.7 + 0.3 * cue.lead + 0.2 * cue.voice) * np.asarray(colour)
        sign = Prop(tubes, LUMINOUS, poses, 7 * lit + 0.25, casts_shadow=False)
        return [sign, lamps(poses[:, :3, 3] + 0.25 * poses[:, :3, 0], lit, reach)] if reach else [sign]

    return animated(motion)


def neon_figure(name: str) -> Mesh:
    """A `moon`, a `heart` or a `cup`, about 0.6 across and facing x."""
    turn = np.linspace(0, TAU, 41)
    circle = vectors(0, np.cos(turn), np.sin(turn))
    if name == "heart":
        z = 0.26 * np.cos(turn) - 0.1 * np.cos(2 * turn) - 0.04 * np.cos(3 * turn) - 0.02 * np.cos(4 * turn)
        paths = [size * vectors(0, 0.32 * np.sin(turn) ** 3, z) for size in (1, 0.65)]
    elif name == "moon":
        star = circle[::4] * np.resize([0.085, 0.035], 11)[:, None]
        paths = [0.3 * circle[6:35], 0.243 * circle[10:31] + (0, 0.176, 0), star + np.array([0, 0.2, 0.03])]
    else:
        rise = np.linspace(0.08, 0.36, 12)
        steam = [vectors(0, y + 0.03 * np.sin(24 * rise), rise) for y in (-0.1, 0, 0.1)]
        level = [vectors(0, half * np.array([-1, 1]), z) for half, z in ((0.24, 0), (0.3, -0.28))]
        paths = [0.24 * circle[20:], 0.07 * circle + (0, 0.29, -0.09), *level, *steam]
    first, *rest = (rod(path, 0.009, sides=5) for path in paths)
    return sum(rest, first)


def _cord(length: float) -> Group:
    return matte(rod([(0, 0, 0), (0, 0, -length)], 0.005, sides=4), IRON)
