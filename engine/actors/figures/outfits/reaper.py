"""A long torn coat of leather, with spiked shoulders, chains and claws."""

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import (
    backpieces,
    belongings,
    collars,
    drapery,
    extremities,
    trims,
)
from songstage.engine.actors.figures.garments.body import WAIST, Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import both, creased
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import skull
from songstage.engine.actors.figures.skeleton import SIDES

TAGS = ("person", "metal", "doom", "skull", "demon", "gothic", "grave", "industrial", "angry", "dark")
SUITS = {"electronic": 0.35, "harshness": 0.95, "mood": 0.25, "space": 0.4}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0, 0.9), broad=(0.6, 1))
    cloth = textiles_of(wardrobe, ("black deep", "black pale"), "leather")
    return body.wearing(cloth, [skull.head], _coat(body, cloth), _limbs(body, cloth), _back(body, cloth))


def _coat(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.012)
    yield trunk.shell(), cloth.main
    yield trims.placket(trunk, WAIST, 1.02, (8, 30, 42)), cloth.leather
    ribs = [
        both([(it + 0.03, 2), (it, 0.6 * reach), (it + 0.025, reach)])
        for it, reach in ((0.55, 18), (0.64, 24), (0.73, 28), (0.82, 31))
    ]
    yield trunk.piping(ribs, 0.007, 0.005, 5), cloth.metal
    yield trunk.piping([(0.48, 0), (0.95, 0)], 0.006, 0.005, 6), cloth.glow
    yield trims.lapels(trunk, WAIST, 26, 48), cloth.accent
    yield from trims.belt(trunk, cloth.leather, cloth.metal, height=0.13)
    yield trunk.studded(trims.spike(0.02, 0.012), WAIST, np.linspace(30, 330, 13), 0.012), cloth.metal
    side = rng.sign("side")
    yield (
        trims.chain(
            trunk, [(0.24, 10 * side), (0, 40 * side), (0.02, 85 * side), (0.24, 120 * side)], 14, 0.035
        ),
        cloth.metal,
    )
    yield from collars.standing(
        body,
        cloth.accent,
        cloth.metal,
        rng.uniform("collar", 0.1, 0.26),
        rng.uniform("flare", 0.08, 0.17),
        55,
        rng.pick("points", (0, 4, 6)),
        0.09,
    )
    for each in SIDES:
        size = rng.uniform("pauldron", 0.17, 0.23) * (0.7 if rng.pick("lesser", (*SIDES, "")) == each else 1)
        spikes = size * rng.uniform("spikes", 0.6, 1.4)
        yield from collars.pauldrons(body, cloth.leather, cloth.metal, size, 2, 0.3, spikes, (each,))
    cut = Cut(
        rng.uniform("hem", 0.95, 1.2) * body.build.leg,
        rng.pick("line", (drapery.A_LINE, drapery.TRUMPET)),
        rng.pick("opening", (8, 30, 45)),
        slant=rng.uniform("slant", -0.2, 0.2),
        pleats=10,
        tiers=2,
        repeats=7,
    )
    yield drapery.skirt(trunk, cloth.scorched(cloth.main), cut, ease=0.005)


def _limbs(body: Body, cloth: Textiles) -> Pieces:
    sleeve, shaft = body.arm.eased(0.008), body.leg.eased(0.012)
    yield sleeve.shell(relief=creased(0.003)), cloth.main
    yield sleeve.band(0.02, 0.3, 0.004, 0.012), cloth.accent
    yield sleeve.studded(trims.spike(0.06, 0.012), [[0.1], [0.22]], [50, 110, 170], 0.006), cloth.metal
    yield from extremities.gloves(body, cloth.leather, claws=cloth.metal)
    yield (
        body.leg.eased({0.45: 0.008, 0.6: 0.018, 1: 0.004}).shell(0.4, relief=creased(0.005, 7), rows=20),
        cloth.main,
    )
    yield from extremities.boots(shaft, 0.46, cloth.leather, cloth.metal)
    for level in 0.1, 0.25:
        yield shaft.band(level, level + 0.025), cloth.metal
    yield from extremities.shoes(body, extremities.HEAVY_BOOT, cloth.leather, cloth.leather, cloth.metal)


def _back(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.015)
    match rng.pick("back", ("scythe", "wings", "spines", "cape")):
        case "scythe":
            yield from belongings.scythe(trunk, cloth, rng.sign("side"))
        case "wings":
            yield from backpieces.wings(
                trunk, cloth.main, cloth.accent, rng.uniform("span", 0.7, 0.9), rng.uniform("raised", 0, 0.7)
            )
        case "spines":
            yield from backpieces.rays(trunk, cloth.metal, rng.uniform("spines", 0.65, 0.8), 0.04, 9, 1.2)
        case _:
            cut = Cut(rng.uniform("cape", 1.1, 1.4), opening=100, pleats=7, depth=0.07, repeats=4)
            yield drapery.cape(trunk, cloth.scorched(cloth.main), cut, 0.06)
