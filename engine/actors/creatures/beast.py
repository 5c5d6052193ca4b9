"""The grammar of four-legged animals: masses of muscle on one skeleton, and the coat that covers them."""

from dataclasses import replace

import numpy as np

from songstage.engine.actors.creatures.beast_anatomy import TRUNK, Anatomy
from songstage.engine.actors.creatures.beast_head import face_paint, features
from songstage.engine.actors.creatures.beast_motion import BeastMotion
from songstage.engine.actors.creatures.beast_shapes import BeastShape
from songstage.engine.actors.creatures.coat import FEATHER, Skin, Tufts, on_mass, spiral
from songstage.engine.actors.creatures.face import Face, horn
from songstage.engine.actors.creatures.hair import grow
from songstage.engine.actors.creatures.hides import combed, furry
from songstage.engine.actors.creatures.sculpt import Mass, detailed, in_frame
from songstage.engine.actors.creatures.species import IVORY, Colour, Creature, Livery, mixed, varied
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.shapes import lathe, sphere, tube
from songstage.engine.rng import Rng
from songstage.engine.transforms import apply, placed, vectors


def beast(shape: BeastShape, rng: Rng, livery: Livery) -> Creature:
    shape = varied(shape, rng, length=0.05, chest=0.05, neck=0.07, tail_length=0.12)
    shape = replace(shape, head=varied(shape.head, rng, size=0.05, muzzle=0.08, snout=0.06))
    body = Anatomy(shape)
    skeleton, masses = body.skeleton(), body.masses()
    creature = Creature(
        skeleton, BeastMotion(skeleton, shape), chest=int(skeleton["back"][-1, 0]), stands=True
    )

    centre, size = apply(body.head, (0.3, 0, -0.02)), shape.head.size
    skin = detailed(masses, 0.026 + 0.004 * shape.limb, centre, 0.66 * size, size / 34)

    coat = livery.coat(rng, *shape.coats)
    pale, dark = lerp(coat, IVORY, 0.85 if coat.max() > 0.12 else 0.2), lerp(0.12 * coat, livery.deep, 0.4)
    (x, _, z), upward = skin.points.T[..., None], skin.normals[:, 2:]
    bib = Mass(np.add(body.neck, (0.09, 0, -0.07, -0.02))).cover(skin.points, 0.04)
    colour = mixed(
        coat,
        (dark, 0.8 * smoothstep(0.15, 1, upward)),
        (pale, np.maximum(smoothstep(-0.35, -0.85, upward), bib) * (not shape.mane)),
        (dark, 0.9 * smoothstep(0.45, 0.12, z) * (x > body.hind[2, 0] - 0.1)),
    )
    colour = face_paint(shape.head, in_frame(body.head, skin.points), colour, pale, dark)
    skin = skin.tinted(colour)
    creature.add(furry(), combed(skin, apply(body.head, (0.9, 0, 0)), 7, 3.5), *TRUNK, "fore", "hind", "tail")

    surface = Skin(skin)
    features(Face(creature, livery, surface, body.head), shape.head, rng, coat, pale, dark)
    grow(creature, body, surface, rng, livery, coat)
    if not shape.ruff:
        _collar(creature, body, surface, rng, livery)
    _feet(creature, body, livery, dark)
    _markings(creature, body, surface, rng, livery.metal if coat.min() > 0.3 else livery.glow, livery.metal)
    return creature


def _collar(creature: Creature, body: Anatomy, skin: Skin, rng: Rng, livery: Livery) -> None:
    """Rows of metal leaves under a band of jewels."""
    neck, start, rows = Mass(body.neck), 0.38 + 0.3 * body.shape.mane, rng.pick("collar", (2, 3))
    leaves = Tufts((start, start + 0.11 * rows), rows, 8, 0.22, 0.022, 0.02, (0.2 * body.shape.mane, 1), 0)
    creature.add(livery.metal, skin.locks(neck, leaves, rng, outline=FEATHER, plain=True), *TRUNK, "fore")
    band = skin.nearest(on_mass(neck, np.full(15, start), np.linspace(0, np.pi, 15)))[0]
    creature.add(livery.metal, tube(band, 0.013, 6), *TRUNK, "fore")
    creature.add(livery.glow, sphere(0.018, 8).placed(band[5::3]), *TRUNK, "fore")


def _feet(creature: Creature, body: Anatomy, livery: Livery, colour: Colour) -> None:
    for (*toe, radius), name in (body.fore[4], "fore"), (body.hind[4], "hind"):
        at = np.multiply(toe, (1, 1, 0))
        if body.shape.hoofed:
            hoof = lathe(np.array([(0, 0), (1.65, 0), (1.12, 1), (0, 1.3)]) * (radius, 0.062), 12)
            parts = [(livery.metal, hoof.placed(at))]
        else:
            angle = np.array([-1.05, -0.35, 0.35, 1.05])
            toes = placed(
                at + radius * vectors(0.75 * np.cos(angle), np.sin(angle), 0.6),
                heading=angle / 3,
                scale=radius,
            )
            claw = horn([(0.4, 0, 0.1), (0.95, 0, -0.1), (1.15, 0, -0.55)], 0.2, 4)
            pad = sphere(1, 8).placed(stretch=(0.85, 0.42, 0.58)).tinted(colour)
            parts = [(furry(), pad.transformed(toes)), (livery.metal, claw.transformed(toes))]
        for material, mesh in parts:
            creature.add(material, creature.skeleton.strung(mesh, name, 3))


def _markings(
    creature: Creature, body: Anatomy, skin: Skin, rng: Rng, bright: Material, metal: Material
) -> None:
    shape, bones = body.shape, (*TRUNK, "fore", "hind")
    flank = vectors(0, 0.1, 0)
    haunch, shoulder = body.hind[0, :3] + flank - (0, 0, 0.03), body.fore[0, :3] + flank - (0.04, 0, 0)
    match rng.pick("markings", shape.markings):
        case "scrolls":
            turns = rng.uniform("turns", 1.3, 1.9)
            scrolls = [spiral(haunch, 0.16, -1.2, turns), spiral(shoulder, 0.12, -1.9, -turns)]
            creature.add(bright, skin.inlay(scrolls, 0.006, 0.003, count=40), *bones)
            x, bow = np.linspace(-0.1, 0.1, 4)[:, None], np.array([0.03, -0.02, 0.0])
            ribs = vectors(x + bow, [0.08, 0.2, 0.22], 0.95 - np.array([0, 0.1, 0.2]) * (1 + 2 * x))
            creature.add(metal, skin.inlay(ribs, 0.011, 0.003), *bones)
        case "stripes":
            x = np.linspace(-0.6, 0.4, 11)[:, None] * shape.length
            depth = 0.2 + 0.16 * rng.field("stripe", range(11))[:, None]
            stripes = vectors(
                x + np.array([0, 0.02, -0.02, 0]), [0.03, 0.16, 0.2, 0.2], 0.99 - depth * np.linspace(0, 1, 4)
            )
            creature.add(metal, skin.inlay(stripes, 0.014, 0.003), *bones)
        case "spots":
            row, column = np.indices((3, 9))
            x = shape.length * (0.1 * (column + row % 2 / 2) - 0.6) + 0.03 * rng.field("spot", row, column)
            spots = vectors(x, 0.08 + 0.06 * row, 0.97 - 0.06 * row)[..., None, :] + vectors(
                [0.015, -0.015], 0, 0
            )
            creature.add(bright, skin.inlay(spots, 0.0069, 0.003, count=5), *bones)
