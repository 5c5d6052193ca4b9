"""The grammar of birds: a sculpted body and neck under layers of feathers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from songstage.engine.actors.creatures.bird_motion import BirdMotion
from songstage.engine.actors.creatures.bird_shapes import BirdShape
from songstage.engine.actors.creatures.coat import FEATHER, FLAME, LENS, VANE, Skin, Tufts, blades, graded
from songstage.engine.actors.creatures.face import Face, horn
from songstage.engine.actors.creatures.hides import HIDE, PLUMAGE
from songstage.engine.actors.creatures.sculpt import Mass, Points, detailed, in_frame
from songstage.engine.actors.creatures.skeleton import Bone, Skeleton, chain
from songstage.engine.actors.creatures.species import INK, IVORY, Colour, Creature, Livery, mixed, varied
from songstage.engine.actors.creatures.wing import Wing
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.shapes import curve, sphere, tube
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, apply, placed, translation, vectors

TRUNK = "body", "neck", "head"
TAIL_LINKS = 6


@dataclass(frozen=True)
class Anatomy:
    """Rows of stations, each (x, y, z, radius)."""

    shape: BirdShape

    @cached_property
    def trunk(self) -> Matrices:
        return placed((0, 0, self.shape.height), pitch=self.shape.tilt)

    @cached_property
    def body(self) -> Mass:
        stations = [(0.7, 0, 0, 0.8), (0, 0, -0.05, 1), (-0.9, 0, 0.05, 0.68), (-1.7, 0, 0.2, 0.28)]
        return Mass(self.shape.girth * np.array(stations), width=0.9).moved(self.trunk)

    @cached_property
    def neck(self) -> Points:
        """From the head down."""
        it = self.shape
        x, z = np.array([(0, 0), *it.neck])[::-1].T
        radii = lerp(it.throat, 0.72 * it.girth, np.array([0, 0, 0.1, 0.35, 1]))
        return np.column_stack([self.body.spheres[0, :3] + vectors(x, 0, z), radii])

    @cached_property
    def head(self) -> Matrices:
        return placed(self.neck[0, :3], pitch=-0.12, scale=self.shape.head)

    @cached_property
    def leg(self) -> Points:
        it = self.shape
        hip, y = it.height - 0.3 * it.girth, 0.42 * it.girth
        length = hip if it.stride else 0.42
        x = length * np.array([-0.05, 0.04, -0.12, -0.02, 0.15])
        z = np.array([length, 0.82 * length, 0.47 * length, 0.03, 0.02])
        return np.column_stack([vectors(x, y, hip - length + z), np.full(5, 0.03)])

    @cached_property
    def wing(self) -> Wing:
        it = self.shape
        return Wing(self.trunk @ translation(it.girth * vectors(0.85, 0.55, 0.68)), it.span, 1.3 * it.girth)

    @cached_property
    def tail(self) -> Matrices:
        return self.trunk @ translation(self.shape.girth * vectors(-1.4, 0, 0.3))

    def skeleton(self) -> Skeleton:
        it, beak = self.shape, apply(self.head, (0.3, 0, 0))
        tail = apply(self.tail, vectors(np.linspace(0, -max(it.tail, it.train), TAIL_LINKS + 1), 0, 0))
        return Skeleton(
            [
                Bone("body", None, (0, 0, it.height), self.body.spheres[-2, :3], it.girth),
                *chain("neck", "body", self.neck[::-1]),
                Bone("head", "neck", self.neck[0, :3], beak, 0.33 * it.head),
                Bone("jaw", "head", apply(self.head, (0.15, 0, -0.05)), beak),
                *chain("tail", "body", np.pad(tail, ((0, 0), (0, 1)))),
                *chain("leg", "body", self.leg, paired=True),
                *self.wing.bones(),
            ]
        )

    def masses(self) -> list[Mass]:
        it = self.shape
        if it.disc:
            skull = [
                Mass([(-0.03, 0, 0, 0.24), (0, 0, 0.01, 0.24)], 0.03, 1.12),
                Mass([(0.36, 0.15, 0, 0.17), (0.36, 0.16, 0.01, 0.17)], -0.03),
            ]
        else:
            skull = [
                Mass([(-0.03, 0, 0, 0.24), (0.3, 0, -0.02, it.beak[1])], 0.08, 0.85),
                Mass([(0.02, 0.12, 0.11, 0.07), (0.22, 0.07, 0.06, 0.04)], 0.04),
            ]
        return [self.body, Mass(self.neck, 0.05), *(mass.moved(self.head) for mass in skull)]


def bird(shape: BirdShape, rng: Rng, livery: Livery) -> Creature:
    shape = varied(shape, rng, girth=0.07, head=0.06, crest=0.3, span=0.06, tail=0.15, train=0.08, flick=0.25)
    body = Anatomy(shape)
    skeleton = body.skeleton()
    creature = Creature(skeleton, BirdMotion(skeleton, shape, body.wing), stands=shape.stride > 0)
    centre = apply(body.head, (0.1, 0, 0))
    skin = detailed(body.masses(), 0.02 + 0.06 * shape.throat, centre, 0.45 * shape.head, shape.head / 36)

    coat = livery.coat(rng, *shape.coats)
    tip = (
        np.array([0.85, 0.5, 0.06])
        if shape.train
        else livery.deep / 2
        if coat.max() > 0.25
        else livery.accent
    )
    local = in_frame(body.head, skin.points)
    if shape.disc:
        colour = mixed(
            coat, (IVORY, smoothstep(0.05, 0.14, local[:, :1]) * smoothstep(-0.3, -0.2, local[:, 2:]))
        )
    else:
        throat = Mass(np.add(body.neck[:4], (0.3 * shape.throat, 0, -0.045, 0.012))).cover(skin.points, 0.012)
        cap = Mass([(0.22, 0, 0.13, 0.08), (0, 0, 0.24, 0.12)]).cover(local, 0.03)
        colour = mixed(coat, (INK, throat * shape.wader), (livery.accent, cap * bool(shape.crest)))
    skin = skin.tinted(colour)
    creature.add(HIDE, skin, *TRUNK)

    surface = Skin(skin)
    soft = lerp(coat, tip, 0.9 if shape.train else 0.45)
    breast = Tufts((-0.1, 0.85), 7, 7, 0.36, 0.2 * shape.girth, 0.018, curl=0.02)
    creature.add(PLUMAGE, surface.locks(body.body, breast, rng, soft, FEATHER), *TRUNK)
    start = 0.55 if shape.wader else 0.12
    hackles = Tufts(
        (start, 0.95),
        round(7 * (1 - start)),
        5,
        0.3 + 0.6 * shape.throat,
        0.012 + 0.2 * shape.throat,
        0.028,
        curl=0.03,
    )
    creature.add(PLUMAGE, surface.locks(Mass(body.neck), hackles, rng.fork("neck"), soft), *TRUNK)
    if not shape.crest:
        crown = Mass([(0.1, 0, 0, 0.22), (-0.12, 0, -0.04, 0.24), (-0.2, 0, -0.3, 0.24)]).moved(body.head)
        cowl = Tufts((0.02, 0.8), 6, 7, 0.36, 0.045 * shape.head, 0.012, (0, 0.3 + 0.5 * shape.disc), 0.02)
        creature.add(PLUMAGE, surface.locks(crown, cowl, rng.fork("crown"), soft), *TRUNK)
    body.wing.grow(creature, livery, coat, tip, shape.flick)
    _face(Face(creature, livery, surface, body.head), shape, rng, coat, tip)
    _tail(creature, body, rng, livery, coat, tip)
    _legs(creature, body, livery, coat)
    return creature


def _face(face: Face, shape: BirdShape, rng: Rng, coat: Colour, tip: Colour) -> None:
    (length, depth, hook), share, metal = shape.beak, np.linspace(0, 1, 10), face.livery.metal
    root = 0.22 + 0.04 * (not shape.disc)
    upper = vectors(root + length * np.sin(1.4 * share), 0, 0.005 - hook * share**2.5 - 0.02 * share)
    outline = 1, 0.9, 0.7, 0.42, 0.02
    face.add(metal, tube(upper, depth * graded(outline, 10), 10).placed(stretch=(1, 0.8, 1)), mirror=False)
    lower = horn([(root, 0, -0.55 * depth), (root + 0.88 * length, 0, -0.03 - 0.4 * hook)], 0.75 * depth, 8)
    face.creature.add(metal, lower.transformed(face.frame), "jaw", mirror=False)
    if shape.disc:
        _disc(face, rng, coat, tip)
        return
    face.eyes((0.2, 0.14, 0.02), (0.02, 0.21, 0.06), 0.042)
    face.line(metal, [(0.26, 0.07, 0.07), (0.1, 0.15, 0.15), (-0.16, 0.16, 0.16)], 0.016)
    if shape.crest:
        count = rng.pick("plumes", (5, 7, 9))
        rise = np.linspace(0, 1, count)[:, None]
        angle = (0.1 + rise * (1.3 if shape.train else 0.5)) + 0.45 * np.sin(TAU * (0.8 * share + 0.15))
        steps = shape.crest / 10 * (1 - 0.4 * rise)[..., None] * vectors(-np.cos(angle), 0.12, np.sin(angle))
        paths = vectors(0.2 * rise - 0.06, 0.01, 0.08 + 0.06 * rise) + steps.cumsum(axis=1)
        colours = [coat, face.livery.accent, tip]
        face.add(PLUMAGE, blades(paths, (0, 1, 0), 0.05, FLAME, LENS, colours))
        face.add(face.livery.glow, sphere(0.028, 6).placed(paths[::2, -1]))


def _disc(face: Face, rng: Rng, coat: Colour, tip: Colour) -> None:
    """An owl's face: round eyes in rings of fine feathers, under brows that run out into tufts."""
    eye, angle = np.array([0.2, 0.115, 0.02]), np.linspace(0, TAU, 22, endpoint=False)[:, None]
    face.round_eyes(eye, 0.05)
    radius = np.array([0.065, 0.15]) * (1 - 0.25 * np.maximum(-np.cos(angle), 0) * [0, 1])
    rays = eye + vectors(0, radius * np.cos(angle), radius * np.sin(angle))
    face.line(PLUMAGE, rays, 0.012, 0.004, lerp(IVORY, coat, 0.4))
    rim = np.linspace(2.7, -2.2, 9)
    face.line(face.livery.metal, eye + 0.15 * vectors(-0.25, np.cos(rim), np.sin(rim)), 0.014, 0.01)
    rise, share = np.linspace(0, 1, 4)[:, None], np.linspace(0, 1, 8)
    reach = rng.uniform("tufts", 0.7, 1.2) * (1 - 0.25 * rise) * share
    brows = vectors(
        0.26 - 0.16 * share, 0.01 + 0.3 * reach, 0.03 + 0.17 * reach + (0.1 + 0.12 * rise) * reach**2
    )
    face.add(PLUMAGE, blades(brows, (1, 0.2, 0.2), 0.028, FLAME, LENS, [coat, coat, tip]))


def _tail(creature: Creature, body: Anatomy, rng: Rng, livery: Livery, coat: Colour, tip: Colour) -> None:
    shape = body.shape

    def add(material: Material, mesh: Mesh) -> None:
        link = -TAIL_LINKS * mesh.points[:, 0] / max(shape.tail, shape.train) - 0.5
        creature.add(material, creature.skeleton.strung(mesh.transformed(body.tail), "tail", link))

    share, angle = np.linspace(0, 1, 8), np.linspace(0.04, 0.42, 5)[:, None]
    for layer, length in enumerate(shape.tail * np.array([1, 0.62])):
        reach = length * share * (1 - 0.3 * angle)
        fan = vectors(
            -reach * np.cos(angle), reach * np.sin(angle), 0.02 * layer + 0.1 * reach * (0.5 - share - angle)
        )
        add(PLUMAGE, blades(fan, (0, 0.2, 1), 0.045, FEATHER, VANE, [coat, lerp(coat, tip, 0.5), tip]))
    if shape.train:
        share, out = np.linspace(0, 1, 22), np.linspace(0.12, 1, rng.pick("streamers", (4, 5)))[:, None]
        reach = shape.train * share * (1 - 0.25 * out)
        paths = vectors(
            -reach,
            out * reach * (0.25 + 0.45 * share**2) + 0.03 * np.sin(9 * share + 3 * out) * share,
            0.1 * out * reach * share,
        )
        outline, colours = (
            (0.3, 0.45, 0.5, 0.4, 0.3, 0.35, 0.9, 1, 0.02),
            [coat, tip, livery.accent, coat, tip],
        )
        add(PLUMAGE, blades(paths, (0, 0.3, 1), 0.085, outline, VANE, colours))
        add(livery.metal, tube(paths[:, :-3], 0.011, 3))
        add(livery.glow, sphere(0.03, 8).placed(paths[:, -4], stretch=(1.8, 1, 0.8)))


def _legs(creature: Creature, body: Anatomy, livery: Livery, coat: Colour) -> None:
    shape, (hip, knee, hock, ankle, _) = body.shape, body.leg[:, :3]
    shank = np.vstack([curve([knee, hock], 6), curve([hock, ankle], 7)[1:]])
    girth = shape.shank * np.array([1.3, 1.2, 1.1, 1, 1.1, 1.7, 1.1, 0.9, 0.9, 0.9, 1, 1.5])
    creature.add(livery.metal, tube(shank, girth), "leg")
    thigh = [hip, knee, lerp(knee, hock, 0.5 if shape.wader else 1.1)]
    creature.add(HIDE, horn(thigh, 0.42 * shape.girth, 10).tinted(coat), "leg")
    for angle, length in (0, 0.17), (0.65, 0.14), (-0.65, 0.14), (np.pi, 0.08):
        reach = length * np.array([0, 0.5, 1])
        toe = ankle + vectors(reach * np.cos(angle), reach * np.sin(angle), [0, -0.01, -0.024])
        creature.add(livery.metal, creature.skeleton.strung(horn(toe, shape.shank, 6), "leg", 3))
