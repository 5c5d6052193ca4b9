"""Moths and dragonflies, with wings like enamel in metal wire. They are modelled level, and hover upright."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from songstage.engine.actors.creatures.coat import Skin, Tufts, blades, graded, painted
from songstage.engine.actors.creatures.face import Face, horn
from songstage.engine.actors.creatures.hides import GLOSS, HIDE, MEMBRANE, PLUMAGE
from songstage.engine.actors.creatures.sculpt import Mass, sculpted
from songstage.engine.actors.creatures.skeleton import Bone, Pose, Skeleton, chain
from songstage.engine.actors.creatures.species import INK, IVORY, Colour, Creature, Cue, Livery, mixed
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling.shapes import curve, sphere, torus, tube
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

HOVER = 1.3  # metres from the floor to the thorax
LINKS = np.arange(3)
Outline = tuple[
    tuple[float, float], ...
]  # (x, y) from the wing's root, from its front edge round to its back


@dataclass(frozen=True)
class InsectShape:
    fore: Outline
    hinds: tuple[Outline, ...]  # of which the seed picks one
    abdomen: tuple[float, float]  # length and radius
    furry: bool  # with feathered antennae, and eyespots on its wings


MOTH = InsectShape(
    fore=((0.16, 0.16), (0.45, 0.6), (0.56, 1.0), (0.46, 1.13), (0.22, 1.0), (-0.08, 0.88), (-0.17, 0.6),
          (-0.08, 0.1)),
    hinds=(
        ((0.02, 0.2), (-0.08, 0.72), (-0.36, 0.78), (-0.58, 0.54), (-0.82, 0.47), (-1.1, 0.52),
         (-1.05, 0.38), (-0.62, 0.24), (-0.2, 0.04)),
        ((0.02, 0.2), (-0.06, 0.7), (-0.32, 0.86), (-0.62, 0.72), (-0.78, 0.44), (-0.66, 0.18), (-0.2, 0.04)),
    ),
    abdomen=(0.55, 0.085),
    furry=True,
)  # fmt: skip
DRAGONFLY = InsectShape(
    fore=((0.06, 0.1), (0.24, 0.6), (0.38, 1.05), (0.33, 1.2), (0.17, 1.03), (0.02, 0.6), (-0.03, 0.1)),
    hinds=(
        ((0.0, 0.1), (-0.04, 0.6), (-0.12, 1.0), (-0.23, 1.12), (-0.33, 0.9), (-0.32, 0.45), (-0.14, 0.08)),
    ),
    abdomen=(1.0, 0.04),
    furry=False,
)


def insect(shape: InsectShape, rng: Rng, livery: Livery) -> Creature:
    (length, radius), share = shape.abdomen, np.linspace(0, 1, 4)
    abdomen = np.column_stack([vectors(-0.12 - length * share, 0, 0), radius * np.array([0.9, 1, 0.8, 0.3])])
    span = np.column_stack([vectors(0, 0.05 + share, 0), np.full(4, 0.1)])
    skeleton = Skeleton(
        [
            Bone("thorax", None, (0, 0, 0), (0.1, 0, 0)),
            Bone("head", "thorax", (0.18, 0, 0), (0.3, 0, 0), 0.08),
            Bone("antenna", "head", (0.29, 0.03, 0.03), (0.5, 0.2, 0), paired=True),
            Bone("legs", "thorax", (0.03, 0.04, -0.06), (0, 0.1, -0.2), paired=True),
            *chain("abdomen", "thorax", abdomen),
            *chain("fore", "thorax", span, paired=True),
            *chain("hind", "thorax", span, paired=True),
        ]
    )
    creature = Creature(skeleton, partial(_flutter, skeleton, 2 if shape.furry else 1))
    coat = livery.coat(rng, (0.25, 0.55, 0.36), (0.5, 0.24, 0.07), (0.03, 0.16, 0.5))
    fur, bones = lerp(coat, IVORY, 0.75 * shape.furry), ("thorax", "head", "abdomen")
    thorax, belly = Mass([(0.16, 0, 0, 0.07), (0.05, 0, 0, 0.1), (-0.1, 0, 0, 0.075)]), Mass(abdomen, 0.02)
    skin = sculpted(
        [thorax, belly, Mass([(0.24, 0, 0, 0.07), (0.23, 0, -0.055, 0.035)], 0.015)], 0.016
    ).tinted(fur)
    creature.add(HIDE if shape.furry else GLOSS, skin, *bones)
    bands = curve(abdomen, 10)[1:-1]
    rings = torus(1, 0.1, 12, 3).placed(bands[:, :3], pitch=np.pi / 2, scale=bands[:, 3])
    creature.add(livery.metal, rings, *bones, mirror=False)
    face = Face(creature, livery, Skin(skin), placed((0.245, 0, -0.01), pitch=-1.3, scale=0.3))
    face.eyes((0.25, 0.06, -0.03), (0.1, 0.22, 0.08), 0.055)
    face.diadem(rng, (0.15, 0, 0.2), 0.7)
    if shape.furry:
        ruff = face.skin.locks(
            thorax,
            Tufts((-0.2, 0.85), 6, 8, 0.45, 0.018, 0.07, curl=0.04),
            rng,
            lerp(fur, livery.accent, 0.4),
        )
        creature.add(PLUMAGE, ruff, *bones)
        _antenna(creature, livery, rng)
    for x, bend in (0.1, 0.1), (0.03, 0.0), (-0.04, -0.1):
        leg = vectors(
            x + np.array([0, 0.3 * bend + 0.03, bend - 0.02, bend - 0.14]),
            [0.04, 0.15, 0.13, 0.07],
            [-0.06, -0.14, -0.25, -0.29],
        )
        creature.add(livery.metal, horn(leg, 0.011, 9), "legs")
    _wing(creature, livery, "fore", shape.fore, shape.furry, coat, rng)
    _wing(creature, livery, "hind", rng.pick("hind", shape.hinds), shape.furry, coat, rng)
    return creature


def _antenna(creature: Creature, livery: Livery, rng: Rng) -> None:
    reach = rng.uniform("antennae", 0.85, 1.2)
    shaft = vectors(0.29, 0.03, 0) + reach * curve(
        [(0, 0, 0), (0.17, 0.04, -0.03), (0.31, 0.14, -0.02), (0.36, 0.27, 0.03)], 22
    )
    along, length = np.gradient(shaft, axis=0), graded((0.3, 2.6, 3.2, 2.4, 0.5), 22)[:, None, None]
    share = np.linspace(0, 1, 3)[:, None]
    barbs = [
        shaft[:, None] + length * share * (np.cross(along, (0, 0, side)) + 0.6 * along)[:, None]
        for side in (1, -1)
    ]
    creature.add(
        livery.metal,
        blades(np.array(barbs), (0, 0, -1), 0.007, (1, 1, 0.1)) + tube(shaft, 0.006, 4),
        "antenna",
    )


def _wing(
    creature: Creature, livery: Livery, name: str, outline: Outline, spotted: bool, coat: Colour, rng: Rng
) -> None:
    fore, rays, share = name == "fore", 61, np.linspace(0.02, 1, 16)[:, None] ** 0.7
    x, y = (curve(outline, rays) * (rng.uniform("chord", 0.9, 1.1), 1)).T
    scallop = np.abs(np.sin(np.linspace(0, 12 * np.pi, rays)))[:, None, None]
    edge = vectors(x, y, 0)[:, None] * (1 + rng.uniform("scallop", 0, 0.04) * scallop)
    grid = edge * share + vectors(0.05 if fore else -0.03, 0.05, 0.03 if fore else 0.01)
    wavy, band = share + 0.035 * scallop, rng.uniform("band", 0.35, 0.6)
    colours = mixed(
        coat,
        (livery.accent, smoothstep(band, 0.05, wavy)),
        (IVORY, 0.7 * smoothstep(0.06, 0.02, np.abs(wavy - 0.8))),
        (0.5 * livery.deep, smoothstep(0.84, 0.88, wavy)),
        (livery.accent, smoothstep(0.95, 1.0, wavy)),
    )
    parts = [
        (MEMBRANE, painted(grid, colours * (0.7 + 0.3 * scallop))),
        (livery.metal, tube(grid[::5, ::3], np.linspace(0.006, 0.003, 6), 3) + tube(grid[:, -1], 0.007, 4)),
        (livery.glow, sphere(0.011, 6).placed(grid[7:-5:5, 13])),
    ]
    if spotted:
        at, size = grid[27 if fore else 20, 7], rng.uniform("eyespot", 0.075, 0.11)
        parts += [
            (GLOSS, sphere(size, 14).placed(at, stretch=(1, 1, 0.1)).tinted(INK)),
            (livery.metal, torus(size, 0.011, 24, 4).placed(at)),
            (livery.glow, sphere(0.45 * size, 10).placed(at, stretch=(1, 1, 0.4))),
        ]
    else:
        parts.append((livery.metal, tube(grid[::2, 2:13:2].swapaxes(0, 1), 0.0025, 3)))
    for material, mesh in parts:
        creature.add(material, creature.skeleton.strung(mesh, name, 3 * mesh.points[:, 1] - 0.6))


def _flutter(skeleton: Skeleton, period: float, cue: Cue) -> Matrices:
    """Its wings beat once in `period` steps. It holds them open at the end of a phrase."""
    free, pose, it = not (cue.flying or cue.pace), Pose(skeleton), cue.posture
    held, aloft = cue.flourish() if free else cue.during(3, 4, 0.5), 1 - it.low
    power = (0.25 + 0.3 * cue.energy if free else 0.6) * (1 - 0.85 * held) * period / 2
    power *= lerp(0.04, 1 - 0.6 * abs(it.spread), aloft)
    for name, late in ("fore", 0.5), ("hind", 0.5 + 0.07 * period):
        pose.turn(
            name,
            bank=np.array([0.3 + 0.7 * max(-it.spread, 0) - 0.2 * max(it.spread, 0), -0.08, -0.08])
            + power * np.array([1, 0.25, 0.25]) * cue.wave(period, late + 0.13 * LINKS),
        )
    pose.turn("head", pitch=0.15 * (cue.hit + cue.voice) + 0.4 * it.neck, bank=0.3 * cue.glance())
    pose.turn("antenna", 0.12 * cue.wave(2, 0.2) - 0.2 * cue.voice, 0.15 * cue.wave(2, 0.35))
    pose.turn("legs", pitch=0.15 * cue.wave(2, 0.2) - 0.5 * (not free))
    pose.turn("abdomen", pitch=0.08 * free + 0.07 * cue.wave(2, 0.2 + 0.12 * LINKS))
    at = (
        0.06 * aloft * cue.drift(5.3),
        0.15 * aloft * cue.drift(7.1),
        HOVER
        + 0.1 * power * cue.wave(period, 0.1)
        + 0.12 * held
        + 0.3 * it.pitch
        + (0.8 if it.neck < 0 else 0.2) * it.neck,
    )
    upright = (0.75 if cue.acting else 1.15) * free + 0.12 + 0.06 * cue.wave(2) + 0.6 * min(it.neck, 0)
    upright = aloft * upright + 0.8 * it.pitch
    heading = 0.2 * free * aloft * cue.drift(8.3) + 0.6 * it.turn
    return pose.bones(
        placed(at, heading=heading, bank=0.15 * aloft * cue.drift(7.1, 0.25) + 0.5 * it.roll)
        @ placed(pitch=upright)
    )
