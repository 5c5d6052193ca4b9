"""A skull with long hair, and horns, a crown or a wheel of spikes."""

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe
from songstage.engine.actors.figures.heads.crowns import crown, hoop
from songstage.engine.actors.figures.heads.feathers import fan
from songstage.engine.actors.figures.heads.hair import long_hair
from songstage.engine.actors.figures.heads.horns import horn, keratin
from songstage.engine.actors.figures.heads.parts import FORWARD, Pieces, both, moved, strands, worn
from songstage.engine.actors.figures.heads.skulls import BONE, STAIN, bird, human, ram
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.modelling import shapes
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

HAIR = ((0.012, 0.011, 0.013), (0.3, 0.29, 0.28), (0.012, 0.011, 0.013), (0.12, 0.018, 0.008))


def head(wardrobe: Wardrobe, build: Build, fabrics: Fabrics) -> Costume:
    rng = wardrobe.rng.fork("skull")
    skull = rng.pick("skull", (_crowned, _ram, _bird, _horned))(rng, fabrics)
    return worn([*skull, *long_hair(rng.pick("hair", HAIR), rng.uniform("length", 55, 70))], build)


def _crowned(rng: Rng, fabrics: Fabrics) -> Pieces:
    circlet = crown(fabrics, rng.pick("points", (7, 9)), 22, arched=False)
    return [*human(rng, fabrics.glow), *moved(circlet, stretch=(1.04, 1.1, 1))]


def _horned(rng: Rng, fabrics: Fabrics) -> Pieces:
    horns = horn([(5, 4, 16), (7, 10, 21), (3, 15, 28), (1, 13, 37), (4, 12, 46)], 2.9, 14, 1.2 * STAIN)
    return [*human(rng, fabrics.glow), (both(horns), keratin())]


def _ram(rng: Rng, fabrics: Fabrics) -> Pieces:
    along = np.linspace(0, 1, 12)
    angle, radius = 0.75 - rng.uniform("curl", 6.4, 7.4) * along, 12.5 - 5.5 * along
    spiral = vectors(
        -2.5 + radius * np.sin(angle),
        2.5 + 23 * along**0.8,
        9.5 + radius * np.cos(angle) + 7 * np.sin(np.pi * along**0.5) ** 2 * (1 - along),
    )
    spiral[:2] = (3.5, 2.4, 14), (-0.5, 7, 23)
    return [*ram(rng, fabrics.glow), (both(horn(spiral, 3.6, 24, 0.4 * BONE, 0.2 * STAIN)), keratin())]


def _bird(rng: Rng, fabrics: Fabrics) -> Pieces:
    centre, angles = (-2, 0, 12), np.linspace(-1.9, 1.9, 17)
    reach = np.where(np.arange(17) % 2, 24, 34) * (0.85 + 0.15 * np.cos(angles))
    spikes = strands(
        fan(centre, angles, 6, reach, 3, count=3), np.array([0.5, 1, 0]), FORWARD, 0.7, sharp=True
    )
    return [
        *bird(rng, fabrics.glow),
        (spikes + shapes.tube(hoop((-2.3, 0, 12), 17.5), 0.45, 6), fabrics.metal),
    ]
