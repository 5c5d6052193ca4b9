"""Neon, chasing bulbs and tall roadside signs."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts import outlines
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.forms import ball, block
from songstage.engine.locations.parts.land.arrays import Points
from songstage.engine.locations.parts.lines import SIDES, rods, slung, upright_arc
from songstage.engine.locations.parts.outlands.lettering import lettering
from songstage.engine.locations.parts.outlands.surroundings import CREAM, SOOT, floodlit
from songstage.engine.locations.parts.venues.hardware import lit, shadowless
from songstage.engine.locations.parts.venues.show import TUNGSTEN, Fitting
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, apply, placed, vectors

FACES = placed(heading=(0, np.pi))  # a sign is read from both sides
ARC_LIGHT = np.array([0.15, 0.75, 1.0])


def neon_colours(site: Site) -> tuple[Colour, Colour]:
    """The palette's accent, and a colour that stands out beside it."""
    first = at_peak(site.accent(0.68, 0.24).clip(0)) ** 1.4 + 0.02
    return first, ARC_LIGHT if first[0] > first[2] else np.array([1.0, 0.1, 0.22])


def neon(mesh: Mesh, poses: Matrices, colour: ArrayLike, part: str = "chord") -> Fitting:
    """Tubes that swell with a part of the cue."""

    def moving(cue: Cue) -> list[Part]:
        on_paper = cue.rhythm.shot.lighting.medium not in (None, "pixel_art")  # where a glow fills in letters
        level = (4 + 2 * getattr(cue, part)) * lerp(0.6, 1, cue.playing)
        return [lit(mesh, poses, colour, level * (0.35 if on_paper else 1))]

    return moving


def bulbs(at: Points, radius: float = 0.06, colour: ArrayLike = TUNGSTEN) -> Fitting:
    """A light runs along them with the hats."""
    poses = placed(at.reshape(-1, 3), scale=radius)
    index = np.arange(len(poses))
    return lambda cue: [lit(ball(1, 6), poses, colour, 3 + 6 * cue.chase(index))]


def festoon(starts: ArrayLike, ends: ArrayLike, sag: float, count: int = 15) -> list[Fitting]:
    """Strings of bulbs."""
    lines = slung(starts, ends, sag, count)
    return [wires(lines), bulbs(lines[..., 1:-1, :] - (0, 0, 0.07))]


def wires(lines: Points, radius: float = 0.013) -> Prop:
    """Two-sided, so that they count as nothing solid."""
    return shadowless(shapes.tube(lines, radius, 3), Material(SOOT, translucency=0.01), placed())


def pylon(site: Site, pose: Matrices, word: str, notice: str) -> list[Fitting]:
    """About 8 m high: a board with `word`, an arrow of bulbs, a star, and a smaller `notice`."""
    rng, (first, second) = site.rng.fork(f"sign {word}"), neon_colours(site)
    stacked = rng.chance("stacked", 0.4)
    size = 0.68 if stacked else 0.9
    half, tall = (0.7, 0.5 * size * (1.3 * len(word) + 0.6)) if stacked else (0.43 * len(word) + 0.5, 0.95)
    middle, skew = 4.1 + tall if stacked else 5.6, rng.pick("skew", (0, 0.35, 0.6))
    corners = np.array([(0, -tall), (half, -tall), (half + skew, tall + skew), (-half, tall), (-half, -tall)])
    edge = outlines.rounded([*corners, corners[0]], rng.pick("corners", (0.08, 0.33))) + np.array([0, middle])
    top = middle + tall + skew
    arrow = shapes.curve(
        [
            (0, 0.2, top + 0.45),
            (0, half + skew + 0.5, top + 0.3),
            (0, half + skew + 0.85, middle),
            (0, half + 0.45, middle - tall - 0.55),
            (0, -0.3, middle - tall - 0.6),
        ],
        28,
    )
    head = shapes.slab([arrow[-1, 1:] + np.array([(0.05, 0.5), (-0.85, 0), (0.05, -0.5)])], 0.3)
    band = shapes.sweep(arrow, [(-0.15, -0.2), (0.15, -0.2), (0.15, 0.2), (-0.15, 0.2), (-0.15, -0.2)])
    body = [
        shapes.slab([edge[:-1]], 0.34).tinted(0.07 * second + 0.01),
        (band + head).tinted((0.8, 0.3, 0.03)),
        block((0.2, 0.16, middle), vectors(0, 0.45 * SIDES, 0)).tinted(0.3 * CREAM),
        block((0.3, 0.36 * len(notice) + 0.4, 0.66), (0, 0, 2.15), 0.04).tinted(SOOT),
        block((0.9, 1.7, 0.4), bevel=0.05).tinted(0.3 * CREAM),
        rods((0, -0.4, middle), (0, -0.4, top + 1.3), 0.05).tinted(0.3),
    ]
    rays = rng.pick("rays", (8, 12, 16))
    tips = upright_arc(1, 0, TAU, rays + 1)[:-1] * np.resize([0.85, 0.45], (rays, 1))
    star = rods(0.12 * tips, tips, 0.03).placed((0, -0.4, top + 1.45))
    border = shapes.tube(vectors(0.19 * SIDES[:, None], *edge.T), 0.04, 4)
    name = lettering(word, stacked).placed((0.21, 0, middle), scale=size).transformed(FACES)
    small = lettering(notice).placed((0.18, 0, 2.48), scale=0.36).transformed(FACES)
    return [
        floodlit(joined(body), pose, 0.4),
        neon(name, pose, first, "voice"),
        neon(border + small, pose, second),
        neon(star, pose, TUNGSTEN, "snare"),
        bulbs(apply(pose, arrow + vectors(0.17 * SIDES[:, None], 0, 0)), 0.075),
        lamps(apply(pose, (1.8, 0, 4)), 0.8 * first, 2.6, scatter=1.2),
    ]
