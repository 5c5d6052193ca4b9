"""A skull with long hair, and horns, a crown or a crest of feathers."""

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe
from songstage.engine.actors.figures.heads.crowns import crown
from songstage.engine.actors.figures.heads.feathers import fan, feathers
from songstage.engine.actors.figures.heads.hair import long_hair
from songstage.engine.actors.figures.heads.horns import horn
from songstage.engine.actors.figures.heads.parts import (
    FORWARD,
    INK,
    LACQUER,
    UP,
    Pieces,
    both,
    colour_of,
    moved,
    worn,
)
from songstage.engine.actors.figures.heads.skulls import BONE, STAIN, bird, human, ram
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

HAIR = ((0.012, 0.011, 0.013), (0.3, 0.29, 0.28), (0.012, 0.011, 0.013), (0.12, 0.018, 0.008))


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics) -> Costume:
    rng = wardrobe.rng.fork("skull")
    skull = rng.pick("skull", (_crowned, _ram, _bird, _horned))(rng, fabrics)
    return worn([*skull, *long_hair(rng.pick("hair", HAIR), rng.uniform("length", 55, 70))], build)


def _crowned(rng: Rng, fabrics: Fabrics) -> Pieces:
    circlet = crown(fabrics, fabrics.metal, rng.pick("points", (7, 9)), 18)
    return [*human(rng, fabrics.glow), *moved(circlet, stretch=(1.08, 1.17, 1))]


def _horned(rng: Rng, fabrics: Fabrics) -> Pieces:
    horns = horn([(5, 4, 16), (7, 10, 21), (3, 15, 28), (1, 13, 37), (4, 12, 46)], 2.9, 16, 0.5 * BONE)
    return [*human(rng, fabrics.glow), (both(horns), LACQUER)]


def _ram(rng: Rng, fabrics: Fabrics) -> Pieces:
    along = np.linspace(0, 1, 12)
    angle, radius = 0.75 - rng.uniform("curl", 6.4, 7.4) * along, 12.5 - 5.5 * along
    spiral = vectors(
        -2.5 + radius * np.sin(angle),
        2.5 + 23 * along**0.8,
        9.5 + radius * np.cos(angle) + 7 * np.sin(np.pi * along**0.5) ** 2 * (1 - along),
    )
    spiral[0] = (5, 2.5, 15.5)
    return [*ram(rng, fabrics.glow), (both(horn(spiral, 4, 26, 0.55 * BONE, 0.5 * STAIN)), LACQUER)]


def _bird(rng: Rng, fabrics: Fabrics) -> Pieces:
    crest = [
        feathers(
            fan((x, 0, 11), np.linspace(-1.5, 1.5, count), 6, reach, 0.8 * reach, 0.1),
            2.8,
            FORWARD + UP,
            INK,
            tip,
        )
        for x, count, reach, tip in ((0, 9, 31, colour_of(fabrics.accent)), (4, 12, 22, 3 * INK))
    ]
    return [*bird(rng, fabrics.glow), *crest]
