"""A beast's ruff, mane and tail."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.creatures.beast_anatomy import TRUNK, Anatomy
from songstage.engine.actors.creatures.coat import LENS, Skin, Tufts, blades
from songstage.engine.actors.creatures.hides import PLUMAGE
from songstage.engine.actors.creatures.sculpt import Mass, Points
from songstage.engine.actors.creatures.species import IVORY, Colour, Creature, Livery
from songstage.engine.easing import TAU, lerp
from songstage.engine.modelling.shapes import curve
from songstage.engine.rng import Rng
from songstage.engine.transforms import apply, vectors

STRAND = 0.5, 0.95, 1, 0.8, 0.45, 0.02


def grow(creature: Creature, body: Anatomy, skin: Skin, rng: Rng, livery: Livery, coat: Colour) -> None:
    shape, tip = body.shape, livery.accent
    if size := shape.ruff:
        neck, arc = Mass(body.neck), (0.2 * (shape.carriage > 1), 1)
        ruff = Tufts((0.02, 0.85), 7, 8, 0.42, 0.026 * size, 0.05 * size, arc, 0.07)
        creature.add(PLUMAGE, skin.locks(neck, ruff, rng, tip), *TRUNK, "fore")
        gilt = Tufts((0.3, 0.95), 2, 6, 0.5, 0.009 * size, 0.085 * size, arc, 0.07)
        creature.add(livery.metal, skin.locks(neck, gilt, rng.fork("gilt"), plain=True), *TRUNK, "fore")
        back = Tufts(
            (-2 * shape.hump, 0.5),
            4 + round(20 * shape.hump),
            3 + round(20 * shape.hump),
            0.26,
            0.026 * size,
            0.03 * size,
            (0, 0.12 + 2.5 * shape.hump),
            0.03,
        )
        creature.add(
            PLUMAGE,
            skin.locks(
                Mass(body.torso + np.outer((1, 1, 0.3, 0), (0, 0, shape.hump, 0))), back, rng.fork("back")
            ),
            *TRUNK,
            "fore",
        )
    if shape.tail in ("brush", "scut"):
        brush = Tufts(
            (0.08, 0.92),
            8 if shape.tail == "brush" else 3,
            4,
            0.3,
            0.036,
            0.07 * shape.tail_length,
            curl=0.05,
        )
        creature.add(PLUMAGE, skin.locks(Mass(body.tail), brush, rng.fork("tail"), tip), "tail")
    root = lerp(coat, IVORY, 0.5) if coat.min() > 0.3 else 0.2 * coat
    colours = np.array([0.7 * root, root, lerp(root, tip, 0.6), tip])
    if shape.tail == "hair":
        _strands(creature, livery, *_tail(body, rng), colours, "tail")
    if shape.mane:
        _strands(creature, livery, _mane(body, skin, rng), (0, 1, 0.3), colours, *TRUNK)
        side, share = np.linspace(0.1, 1, 4)[:, None], np.linspace(0, 1, 8)
        forelock = vectors(
            -0.14 + (0.45 - 0.2 * side) * share,
            0.2 * side * share**1.5,
            0.2 + 0.1 * np.sin(np.pi * share) - 0.08 * side * share,
        )
        creature.add(
            PLUMAGE, blades(apply(body.head, forelock), (0.6, 0.5, 1), 0.016, colours=colours), "head"
        )


def _strands(
    creature: Creature, livery: Livery, paths: Points, facing: ArrayLike, colours: Colour, *bones: str
) -> None:
    """Long locks (n, point, 3) in several shades, of which a few are metal."""
    index, facing = np.arange(len(paths)), np.broadcast_to(facing, paths.shape)
    gilt, shade = index % 6 == 3, 0.7 + 0.25 * (index % 3)[:, None, None]
    locks = blades(paths[~gilt], facing[~gilt], 0.026, STRAND, LENS, colours * shade[~gilt])
    creature.add(PLUMAGE, locks, *bones)
    creature.add(livery.metal, blades(paths[gilt], facing[gilt], 0.017, STRAND, LENS), *bones)


def _tail(body: Anatomy, rng: Rng) -> tuple[Points, Points]:
    """The paths of the locks on the left, and the way that each faces."""
    share, (size, wave) = (
        np.linspace(0, 1, 13),
        rng.field("tail", np.arange(2)[:, None], range(14))[..., None],
    )
    turn = np.linspace(0.1, 3.05, 14)[:, None]
    out = vectors(-np.cos(turn), np.sin(turn), 0.7 * np.cos(turn))
    spread = 0.025 + share * (0.03 + 0.13 * size + 0.045 * np.sin(TAU * (1.3 * share + 0.5 * wave)))
    core = curve(body.tail[:, :3], 200)[(199 * share * (1 - 0.35 * size)).astype(int)]
    return core + spread[..., None] * out, out


def _mane(body: Anatomy, skin: Skin, rng: Rng) -> Points:
    """Two rows from the crest of the neck: one streams back, and one falls over the side."""
    crest = skin.nearest(curve(body.neck[:, :3] + body.neck[:, 3:] * (-0.75, 0, 0.7), 15))[0] * (1, 0, 1)
    share, fall = np.linspace(0, 1, 9), np.array([0.1, 1.0])[:, None, None]
    size, wave = (rng.field(name, np.arange(2)[:, None], range(15))[..., None] for name in ("lock", "wave"))
    reach = rng.uniform("mane", 0.3, 0.4) * (0.6 + 0.55 * size) * share * np.linspace(1.1, 0.6, 15)[:, None]
    ripple = 0.13 * reach * np.sin(TAU * (1.15 * share + 0.25 * wave))
    side = (0.02 + 0.11 * fall + 0.03 * wave) * share**0.6
    flow = vectors(
        ripple * fall - reach * (1 - 0.7 * fall),
        side,
        reach * (0.45 - 0.3 * fall - (0.4 + 0.55 * fall) * share) + ripple,
    )
    return (crest[:, None] + flow).reshape(-1, len(share), 3)
