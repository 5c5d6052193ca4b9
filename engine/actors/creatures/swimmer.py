"""Fish and whales, which swim in the air."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.creatures.coat import LENS, Skin, blades, graded, painted, spiral
from songstage.engine.actors.creatures.face import Face, horn
from songstage.engine.actors.creatures.hides import GLOSS, HIDE, MEMBRANE, scaly
from songstage.engine.actors.creatures.sculpt import Points, trimmed
from songstage.engine.actors.creatures.skeleton import Bone, Pose, Skeleton
from songstage.engine.actors.creatures.species import INK, IVORY, Creature, Cue, Livery, mixed
from songstage.engine.actors.creatures.spine import Spine, hull
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.shapes import curve, sphere, torus, tube
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, normalised, placed, vectors

HOVER = 1.15  # metres from the floor to the spine
SPINE = Spine(2.3, 14)
FIN_LINKS = np.arange(3)
# x, z, half height and half width
KOI = np.array([
    (0, -0.03, 0.03, 0.035), (-0.05, -0.02, 0.08, 0.085), (-0.2, 0.005, 0.165, 0.14),
    (-0.45, 0.025, 0.225, 0.17), (-0.75, 0.025, 0.215, 0.155), (-1.05, 0.01, 0.15, 0.1),
    (-1.35, 0, 0.075, 0.04), (-1.55, 0, 0.07, 0),
])  # fmt: skip
WHALE = np.array([
    (0, 0.02, 0, 0), (-0.04, 0.005, 0.06, 0.085), (-0.25, -0.035, 0.165, 0.19), (-0.6, -0.05, 0.25, 0.25),
    (-1.0, -0.02, 0.25, 0.235), (-1.4, 0.01, 0.17, 0.135), (-1.8, 0.005, 0.08, 0.045), (-2.1, 0, 0.005, 0.03),
])  # fmt: skip


def koi(rng: Rng, livery: Livery) -> Creature:
    root, flow = np.array([-0.4, 0.13, -0.1]), rng.uniform("fins", 0.85, 1.2)
    creature = _creature(root, flow * vectors(-0.35, 0.4, -0.15), sideways=True)
    skin = hull(KOI * (1, 1, rng.uniform("depth", 0.9, 1.12), 1), 72, 48, 22)
    ground = livery.coat(rng, (0.6, 0.57, 0.52), (0.55, 0.25, 0.03))
    patch = rng.pick("patch", (livery.accent, np.array([0.55, 0.04, 0.01])))
    blotch = np.sin(
        skin.points @ (14 * rng.field("blotch", np.arange(3)[:, None], range(4)) - 7)
        + 9 * rng.uniform("shift")
    )
    cover = smoothstep(-0.08, 0.08, blotch.sum(axis=1, keepdims=True) + 4 * skin.points[:, 2:] - 0.3)
    skin = skin.tinted(
        mixed(ground, (patch, cover), (IVORY, 0.7 * smoothstep(-0.4, -0.9, skin.normals[:, 2:])))
    )
    on_head = skin.points[:, 0] > -0.31
    SPINE.add(creature, GLOSS, trimmed(skin, on_head), mirror=False)
    SPINE.add(
        creature,
        scaly(),
        trimmed(skin, skin.points[:, 0] < trimmed(skin, on_head).points[:, 0].min()),
        mirror=False,
    )

    face = Face(creature, livery, Skin(skin), placed((-0.3, 0, 0), scale=0.45))
    face.round_eyes((0.36, 0.27, 0.06), 0.08)
    face.diadem(rng, (0.4, 0, 0.28), 1.5)
    gill = np.array([(-0.02, 0.15, 0.38), (-0.04, 0.33, 0.12), (-0.03, 0.3, -0.2), (0.1, 0.1, -0.36)])
    face.line(livery.metal, [gill, gill * (1, 0.95, 0.7) + (0.12, 0, 0)], 0.018)
    face.add(livery.metal, torus(0.062, 0.024, 16, 6).placed((0.67, 0, -0.067), pitch=1.4), mirror=False)
    face.add(GLOSS, sphere(0.06, 8).placed((0.63, 0, -0.067)).tinted(INK), mirror=False)
    face.add(
        livery.metal,
        horn([(0.6, 0.1, -0.08), (0.58, 0.3, -0.14), (0.35, 0.45, -0.32), (0.1, 0.6, -0.3)], 0.016),
    )

    fin = partial(_fin, colours=[ground, lerp(ground, patch, 0.3), lerp(ground, livery.accent, 0.9)])
    tail = vectors(
        -1.5 - flow * np.array([0.62, 0.72, 0.36, 0.72, 0.62]),
        0,
        flow * np.array([0.5, 0.26, 0, -0.26, -0.5]),
    )
    for roots, tips, paired in (
        ([(-1.42, 0, 0.06), (-1.5, 0, 0), (-1.42, 0, -0.06)], tail, False),
        (
            [(-0.48, 0, 0.21), (-0.8, 0, 0.2), (-1.2, 0, 0.09)],
            [(-0.75, 0, 0.5), (-1.1, 0, 0.39), (-1.45, 0, 0.2)],
            False,
        ),
        (
            [(-0.8, 0.07, -0.15), (-0.92, 0.06, -0.13)],
            [(-1.1, 0.24, -0.45), (-1.25, 0.18, -0.36), (-1.2, 0.1, -0.2)],
            True,
        ),
    ):
        web, rays = fin(roots, tips)
        SPINE.add(creature, MEMBRANE, web, mirror=paired)
        SPINE.add(creature, livery.metal, rays, mirror=paired)
    tips = root + flow * np.array([(-0.2, 0.45, -0.42), (-0.5, 0.4, -0.32), (-0.48, 0.14, -0.08)])
    for material, mesh in zip(
        (MEMBRANE, livery.metal), fin([root + vectors(0.04, 0, 0), root - (0.08, 0, 0)], tips), strict=True
    ):
        creature.add(material, mesh, "fin")
    return creature


def whale(rng: Rng, livery: Livery) -> Creature:
    root, reach = (
        np.array([-0.68, 0.2, -0.14]),
        rng.uniform("flippers", 0.85, 1.15) * vectors(-0.38, 0.52, -0.42),
    )
    creature = _creature(root, reach, sideways=False)
    girth = rng.uniform("girth", 0.9, 1.1)
    skin = hull(WHALE * (1, 1, girth, girth), 64, 40)
    coat = livery.coat(rng, (0.03, 0.07, 0.16), (0.04, 0.09, 0.12))
    x, _, z = skin.points.T[..., None]
    lip = np.array(
        [(0, 0.01, 0.02), (-0.1, 0.12, 0.035), (-0.3, 0.2, 0.02), (-0.48, 0.24, -0.06), (-0.58, 0.24, -0.1)]
    )
    below = smoothstep(0.012, -0.012, z - np.interp(-x, [*-lip[:, 0], 1.2, 2], [*lip[:, 2], -0.16, -0.06]))
    skin = skin.tinted(
        mixed(coat, (0.4 * coat, smoothstep(0.3, 1, skin.normals[:, 2:])), (lerp(coat, IVORY, 0.7), below))
    )
    SPINE.add(creature, HIDE, skin, mirror=False)

    surface, share = Skin(skin), np.linspace(0, 1, 14)
    face = Face(creature, livery, surface, placed((-0.5, 0, 0), scale=0.5))
    face.eyes((0.04, 0.48, -0.02), (-0.16, 0.5, -0.01), 0.048)
    face.diadem(rng, (0.45, 0, 0.3), 2)
    SPINE.add(creature, livery.metal, surface.inlay(lip, 0.011, 0.002, (0.8, 1, 1, 0.8, 0.1), 24))
    angle, (along, middle, height, width) = np.linspace(0.08, 1.05, 8)[:, None], curve(WHALE[1:5], 8).T
    pleats = vectors(along * (1.12 - 0.25 * angle), width * np.sin(angle), middle - height * np.cos(angle))
    SPINE.add(creature, HIDE, surface.inlay(pleats, 0.0069, 0.002, count=20).tinted(0.6 * coat))
    turns = rng.uniform("turns", 1.2, 1.9)
    waves = [
        spiral((-0.85 - 0.27 * it, 0.24 - 0.05 * it, 0.03), 0.17 - 0.035 * it, -2.2, turns) for it in range(3)
    ]
    SPINE.add(creature, livery.glow, surface.inlay(waves, 0.005, 0.003, count=40))
    far, aside, size = rng.field("star", np.arange(3)[:, None], range(40))
    stars = surface.nearest(vectors(-0.1 - 1.6 * far, 0.02 + 0.16 * aside, 0.16))[0]
    SPINE.add(creature, livery.glow, sphere(1, 5).placed(stars, scale=0.004 + 0.007 * size))

    colours, outline = [coat, coat, lerp(coat, IVORY, 0.6)], (0.6, 0.95, 1, 0.8, 0.62, 0.45, 0.03)
    flipper = root + share[:, None] * reach + vectors(0.1 * np.sin(np.pi * share), -0.03, 0)
    creature.add(HIDE, blades(flipper, (0, 0.7, 1), 0.11, outline, LENS * (1, 0.4), colours), "fin")
    knobs = flipper[2:-1] + vectors(0.085 * graded(outline, 14)[2:-1], 0.02, 0)
    creature.add(livery.metal, sphere(0.014, 6).placed(knobs), "fin")
    fluke = vectors(-2.04 - 0.1 * share - 0.2 * share**2.5, 0.48 * share - 0.01, 0.04 * share**2)
    SPINE.add(
        creature, HIDE, blades(fluke, (0, 0, 1), 0.12, (0.8, 1, 0.85, 0.55, 0.02), LENS * (1, 0.3), colours)
    )
    dorsal = curve([(-1.3, 0, 0.13), (-1.38, 0, 0.23), (-1.52, 0, 0.29)], 8)
    SPINE.add(
        creature,
        HIDE,
        blades(dorsal, (0, 1, 0), 0.12, (1, 0.45, 0.02), LENS * (1, 0.4)).tinted(0.5 * coat),
        mirror=False,
    )
    return creature


def _fin(roots: ArrayLike, tips: ArrayLike, colours: ArrayLike) -> tuple[Mesh, Mesh]:
    """A pleated web between two curves, and its rays."""
    start, end = curve(roots, 25)[:, None], curve(tips, 25)[:, None]
    share, pleat = np.linspace(0, 1, 9)[:, None], (np.arange(25) % 2)[:, None, None]
    grid = lerp(start, end, share * (1 - 0.06 * pleat)) + vectors(0.06, 0, 0) * np.sin(np.pi * share)
    normal = normalised(np.cross(end[12] - start[12], end[-1] - end[0]))
    ripple = 0.03 * np.sin(np.linspace(0, 2.5 * TAU, 25))[:, None, None] * share + 0.008 * pleat
    grid = grid + normal * share * ripple
    return painted(grid, graded(colours, 9)), tube(grid[::4], np.linspace(0.006, 0.002, 9), 3)


def _creature(root: Points, reach: Points, *, sideways: bool) -> Creature:
    """With a fin of three bones from `root`. Its spine beats `sideways`, or else up and down."""
    joints = root + np.linspace(0, 1, 4)[:, None] * reach
    fin = [
        Bone("fin", "fin" if it else "spine", joints[it], joints[it + 1], paired=True, link=-1 if it else 2)
        for it in range(3)
    ]
    skeleton = Skeleton([*SPINE.bones(), Bone("head", "spine", (0, 0, 0), (0.02, 0, -0.02), link=0), *fin])
    return Creature(skeleton, partial(_swim, skeleton, sideways), chest=3)


def _swim(skeleton: Skeleton, sideways: bool, cue: Cue) -> Matrices:
    """On its spot it weaves from side to side, and arches upward at the end of a phrase."""
    back, free = smoothstep(0.12, 1, SPINE.shares), not (cue.flying or cue.pace)
    it, aloft = cue.posture, 1 - cue.posture.low
    beat = lerp(0.05, 0.3 + 0.35 * cue.energy, aloft) * back * cue.wave(4, 0.8 * back)
    weave = (0.1 + 0.45 * (free and not cue.acting)) * aloft * cue.drift(9, 0.3 * back)
    heading = weave + beat * sideways + it.turn * (0.6 - 1.3 * back)
    pitch = it.neck * (1 - back) * (0.5 if it.neck > 0 else 0.7 * aloft) + free * aloft * (
        0.22
        - 0.6 * back**2
        + 0.14 * cue.drift(6.7, 0.3 * back)
        + 0.3 * cue.flourish(0.3 * back)
        + 0.15 * cue.voice * (1 - back)
    )
    at = (
        0.25,
        0.15 * free * aloft * cue.drift(9, 0.25),
        HOVER
        + 0.06 * cue.drift(6.7, 0.25)
        + 0.1 * free * cue.flourish(0.1)
        + 0.25 * it.pitch
        + 0.4 * min(it.neck, 0),
    )
    pose = Pose(skeleton)
    pose.turn(
        "fin",
        0.12 * cue.wave(4, 0.25 + 0.15 * FIN_LINKS),
        bank=0.2 * cue.wave(4, 0.15 * FIN_LINKS)
        + 0.1 * free * cue.flourish()
        + 0.25 * max(it.spread, it.low * (1 - sideways * it.fallen)),
    )
    bank = 0.45 * aloft * cue.drift(9, 0.7)
    spine = SPINE.bent(at, heading, pitch + 0.75 * beat * (not sideways), bank, 4)
    return it.tilted(at, lerp(0.3, 0.7, aloft), 1.4 if sideways else 0.15) @ pose.bones(spine)
