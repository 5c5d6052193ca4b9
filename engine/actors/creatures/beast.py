"""The grammar of four-legged animals: masses of muscle on one skeleton, and the coat that covers them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from songstage.engine.actors.creatures.beast_head import EAR_ROOT, JAW_HINGE, face_paint, features, skull
from songstage.engine.actors.creatures.beast_motion import BeastMotion
from songstage.engine.actors.creatures.beast_shapes import BeastShape
from songstage.engine.actors.creatures.coat import LENS, Skin, Tufts, blades, spiral
from songstage.engine.actors.creatures.face import Face
from songstage.engine.actors.creatures.sculpt import Mass, Points, detailed
from songstage.engine.actors.creatures.skeleton import Bone, Skeleton, chain
from songstage.engine.actors.creatures.species import HIDE, IVORY, PLUMAGE, Creature, Livery, mixed, varied
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.modelling.shapes import curve, lathe
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, apply, placed, vectors

TRUNK = "hips", "back", "neck", "head"
# Each kind of tail: radians below level at even steps along it, and its radii.
TAILS = {
    "brush": ((0.5, 0.95, 0.8, 0.3, -0.2), (0.04, 0.06, 0.095, 0.105, 0.075, 0.025)),
    "hair": ((-0.45, 0.45, 1.15, 1.3, 0.9), (0.035, 0.035, 0.035, 0.035, 0.03, 0.025)),
    "whip": ((0.6, 1.0, 0.6, -0.3, -1.2), (0.045, 0.034, 0.031, 0.03, 0.03, 0.032)),
    "scut": ((-0.1, 0.0, 0.2, 0.4, 0.6), (0.035, 0.04, 0.045, 0.045, 0.035, 0.025)),
}


@dataclass(frozen=True)
class Anatomy:
    """Rows of stations, each (x, y, z, radius)."""

    shape: BeastShape

    @cached_property
    def torso(self) -> Points:
        it, x = self.shape, self.shape.length / 2
        rump = 0.5 * it.waist + 0.078
        rows = (x + 0.03, 0.96, 0.82 * it.chest), (0.5 * x, 0.98, it.chest), (-0.35 * x, 0.96, it.waist)
        return np.array([(at, 0, top - r, r) for at, top, r in (*rows, (-x, 0.985, rump))])

    @cached_property
    def neck(self) -> Points:
        """From the head down."""
        it, root = self.shape, self.torso[0, :3] + vectors(-0.03, 0, 0.02)
        along, crest = (vectors(np.cos(a), 0, np.sin(a)) for a in (it.carriage, it.carriage + np.pi / 2))
        centres = (
            root + np.outer((1, 0.55, 0), it.neck * along) + np.outer((0, 0.07 * it.mane - 0.015, 0), crest)
        )
        base = 0.8 * it.chest
        return np.column_stack([centres, (it.throat, lerp(it.throat, base, 0.35), base)])

    @cached_property
    def head(self) -> Matrices:
        it = self.shape.head
        return placed(self.neck[0, :3] + it.size * vectors(0.1, 0, 0.06), pitch=-it.nod, scale=it.size)

    @cached_property
    def fore(self) -> Points:
        """The shoulder, the elbow, the wrist, the ankle and the toe."""
        it = self.shape
        x, y, wrist = it.length / 2, 0.5 * it.chest, 0.31 if it.hoofed else 0.19
        joints = (x + 0.06, y, 0.76), (x - 0.04, y + 0.01, 0.56), (x - 0.005, y - 0.012, wrist)
        return self._leg(joints, x, (0.085, 0.056, 0.029))

    @cached_property
    def hind(self) -> Points:
        it = self.shape
        x, y = -it.length / 2, 0.4 * it.waist + 0.04
        joints = (
            (x - 0.01, y - 0.01, 0.81),
            (x + 0.08, y + 0.02, it.hock / 2 + 0.4),
            (x - 0.14, y + 0.01, it.hock),
        )
        return self._leg(joints, x - 0.12, (0.135, 0.072, 0.031))

    @cached_property
    def tail(self) -> Points:
        droop, radii = TAILS[self.shape.tail]
        steps = -self.shape.tail_length / 5 * vectors(np.cos(droop), 0, np.sin(droop))
        root = self.torso[-1, :3] + self.torso[-1, 3] * vectors(-0.75, 0, 0.5)
        return np.column_stack([root + np.vstack([np.zeros(3), steps.cumsum(axis=0)]), radii])

    def skeleton(self) -> Skeleton:
        ear, nose = apply(self.head, [EAR_ROOT, (0.7, 0, -0.1)])
        return Skeleton(
            [
                *chain("hips", None, self.torso[[3, 2]]),
                *chain("back", "hips", self.torso[[2, 1, 0]]),
                *chain("neck", "back", self.neck[::-1]),
                Bone("head", "neck", self.neck[0, :3], nose, 0.3 * self.shape.head.size),
                Bone("jaw", "head", apply(self.head, JAW_HINGE), nose),
                Bone("ear", "head", ear, nose, paired=True),
                *chain("tail", "hips", self.tail),
                *chain("fore", "back", self.fore, paired=True),
                *chain("hind", "hips", self.hind, paired=True),
            ]
        )

    def masses(self) -> list[Mass]:
        it, fore, hind, x = self.shape, self.fore, self.hind, self.shape.length / 2
        blade = (x - 0.06, 0.25 * it.chest, 0.91 + it.hump / 2, 0.075)
        heel = hind[2] + (-0.022, 0, 0.035, -0.012)
        masses = [
            Mass(self.torso, width=0.82),
            Mass(
                [(x - 0.05, 0, 0.87 + it.hump, 0.12 + it.hump / 3), (0, 0, 0.87, 0.08)],
                0.05,
                0.7 + 2 * it.hump,
            ),
            Mass(self.neck, 0.05, 0.74 if it.hoofed else 0.88),
            Mass([blade, fore[0], fore[1]], 0.025, 0.75),
            Mass(
                [hind[0], lerp(hind[0], hind[1], 0.55) + vectors(-0.015, 0.005, 0) @ np.eye(3, 4), hind[1]],
                0.025,
                0.66,
            ),
            Mass(
                [hind[0] + (-0.06, 0, -0.08, -0.055), lerp(hind[1], heel, 0.6) * (1, 1, 1, 0.6), heel],
                0.03,
                0.8,
            ),
        ]
        for leg in fore, hind:
            belly, shank = lerp(leg[1], leg[2], 0.3), lerp(leg[2], leg[3], 0.5) * (1, 1, 1, 0.8)
            wrist = lerp(leg[1], leg[2], 0.8) * (1, 1, 1, 0.86)
            masses += [
                Mass([leg[1], belly, wrist, leg[2]], 0.015, 0.85),
                Mass([leg[2], shank, leg[3]], 0.006),
            ]
            masses.append(Mass(leg[3:], 0.012, 1 if it.hoofed else 1.15))
        return [*masses, Mass(self.tail, 0.02), *(mass.moved(self.head) for mass in skull(it.head))]

    def _leg(self, joints: tuple[tuple[float, ...], ...], x: float, radii: tuple[float, ...]) -> Points:
        it, y = self.shape, joints[-1][1]
        girth = np.array([*radii, 0.028, 0.026]) * it.limb ** np.array([0.3, 0.55, 0.85, 0.85, 1])
        foot = (0.1, 0.025, 0.045) if it.hoofed else (girth[3] + 0.025, 0.055, girth[4] + 0.002)
        return np.column_stack([[*joints, (x, y, foot[0]), (x + foot[1], y, foot[2])], girth])


def beast(shape: BeastShape, rng: Rng, livery: Livery) -> Creature:
    shape = varied(shape, rng, length=0.05, chest=0.05, neck=0.07, tail_length=0.12)
    shape = replace(shape, head=varied(shape.head, rng, size=0.05, muzzle=0.08, snout=0.06))
    body = Anatomy(shape)
    skeleton, masses = body.skeleton(), body.masses()
    creature = Creature(skeleton, BeastMotion(skeleton, shape))

    centre, size = apply(body.head, (0.3, 0, -0.02)), shape.head.size
    skin = detailed(masses, 0.024 + 0.003 * shape.limb, centre, 0.66 * size, size / 38)

    coat = livery.coat(rng, *shape.coats)
    pale, dark = lerp(coat, IVORY, 0.85 if coat.max() > 0.12 else 0.2), lerp(0.25 * coat, livery.deep, 0.4)
    (x, _, z), upward = skin.points.T[..., None], skin.normals[:, 2:]
    bib = Mass(body.neck + (0.09, 0, -0.07, -0.02)).cover(skin.points, 0.04)
    colour = mixed(
        coat,
        (dark, 0.45 * smoothstep(0.3, 1, upward)),
        (pale, np.maximum(smoothstep(-0.35, -0.85, upward), bib * (not shape.mane))),
        (dark, 0.9 * smoothstep(0.45, 0.12, z) * (x > body.hind[2, 0] - 0.1)),
    )
    colour = face_paint(shape.head, apply(np.linalg.inv(body.head), skin.points), colour, pale, dark)
    skin = skin.tinted(colour)
    creature.add(HIDE, skin, *TRUNK, "fore", "hind", "tail")

    surface = Skin(skin)
    features(Face(creature, livery, surface, body.head), shape.head, rng, coat, pale, dark)
    _hair(creature, body, surface, rng, livery)
    _ornaments(creature, body, surface, rng, livery)
    return creature


def _hair(creature: Creature, body: Anatomy, skin: Skin, rng: Rng, livery: Livery) -> None:
    shape, tip = body.shape, livery.accent
    if shape.ruff:
        tufts = Tufts(
            (0.05, 0.85), 6, 7, 0.42, 0.028 * shape.ruff, 0.05 * shape.ruff, (0.25 * shape.hoofed, 1)
        )
        ruff = skin.locks(Mass(body.neck), tufts, rng, tip)
        creature.add(PLUMAGE, ruff, *TRUNK, "fore")
    if shape.tail in ("brush", "scut"):
        tufts = Tufts((0.08, 0.9), 7 if shape.tail == "brush" else 2, 4, 0.3, 0.04, 0.05)
        creature.add(PLUMAGE, skin.locks(Mass(body.tail), tufts, rng.fork("tail"), tip), "tail")
    share, colours = (
        np.linspace(0, 1, 12),
        [0.5 * livery.deep, lerp(livery.deep, tip, 0.6), tip, lerp(tip, IVORY, 0.4)],
    )
    if shape.tail == "hair":
        size, turn, wave = rng.field("tail", np.arange(3)[:, None], range(22))[..., None]
        out = vectors(np.cos(TAU * turn), np.sin(TAU * turn), 0.8 * -np.cos(TAU * turn))
        spread = (0.02 + 0.12 * share * size + 0.03 * share * np.sin(TAU * (1.3 * share + wave)))[..., None]
        paths = curve(body.tail[:, :3], 45)[(44 * share * (1 - 0.35 * size)).astype(int)] + spread * out
        creature.add(PLUMAGE, blades(paths, out, 0.036, section=LENS, colours=colours), "tail", mirror=False)
    if shape.mane:
        crest = skin.nearest(curve(body.neck[:, :3] + body.neck[:, 3:] * (-0.75, 0, 0.7), 15))[0] * (1, 0, 1)
        size, wave = rng.field("mane", np.arange(2)[:, None], range(15))[..., None]
        share = np.linspace(0, 1, 9)
        reach = (
            rng.uniform("mane", 0.24, 0.34) * (0.7 + 0.4 * size) * share * np.linspace(1.1, 0.6, 15)[:, None]
        )
        ripple = 0.1 * reach * np.sin(TAU * (1.1 * share + 0.3 * wave))
        for fall, side in (0.1, 0.1), (0.75, 0.42):
            flow = vectors(
                -reach * (1 - 0.6 * fall),
                side * reach / (0.4 + share),
                reach * (0.5 - 0.4 * fall - (0.4 + fall) * share) + ripple,
            )
            locks = blades(crest[:, None] + flow, (0, 1, 0.3), 0.032, colours=colours)
            creature.add(PLUMAGE, locks, *TRUNK)


def _ornaments(creature: Creature, body: Anatomy, skin: Skin, rng: Rng, livery: Livery) -> None:
    shape, bones = body.shape, (*TRUNK, "fore", "hind")
    for leg, name in (body.fore, "fore"), (body.hind, "hind"):
        if shape.hoofed:
            hoof = lathe(np.array([(0, 0), (1.55, 0), (1.15, 1), (0, 1.2)]) * (leg[4, 3], 0.062), 12)
            creature.add(livery.metal, creature.skeleton.strung(hoof.placed(leg[4, :3] * (1, 1, 0)), name, 3))
    flank = vectors(0, 0.1, 0)
    haunch, shoulder = body.hind[0, :3] + flank - (0, 0, 0.03), body.fore[0, :3] + flank - (0.04, 0, 0)
    match rng.pick("markings", shape.markings):
        case "scrolls":
            turns = rng.uniform("turns", 1.3, 1.9)
            scrolls = [spiral(haunch, 0.16, -1.2, turns), spiral(shoulder, 0.12, -1.9, -turns)]
            creature.add(livery.glow, skin.inlay(scrolls, 0.006, 0.003, count=40), *bones)
            x, bow = np.linspace(-0.1, 0.1, 4)[:, None], np.array([0.03, -0.02, 0.0])
            ribs = vectors(x + bow, [0.08, 0.2, 0.22], 0.95 - np.array([0, 0.1, 0.2]) * (1 + 2 * x))
            creature.add(livery.metal, skin.inlay(ribs, 0.011, 0.003), *bones)
        case "stripes":
            x = np.linspace(-0.6, 0.4, 11)[:, None] * shape.length
            depth = 0.2 + 0.16 * rng.field("stripe", range(11))[:, None]
            stripes = vectors(
                x + np.array([0, 0.02, -0.02, 0]), [0.03, 0.16, 0.2, 0.2], 0.99 - depth * np.linspace(0, 1, 4)
            )
            creature.add(livery.metal, skin.inlay(stripes, 0.014, 0.003), *bones)
        case "spots":
            row, column = np.indices((3, 9))
            x = shape.length * (0.1 * (column + row % 2 / 2) - 0.6) + 0.03 * rng.field("spot", row, column)
            spots = vectors(x, 0.08 + 0.06 * row, 0.97 - 0.06 * row)[..., None, :] + vectors(
                [0.015, -0.015], 0, 0
            )
            creature.add(livery.glow, skin.inlay(spots, 0.0069, 0.003, count=5), *bones)
