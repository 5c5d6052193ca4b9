"""A great skirt, a boned bodice and long gloves."""

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import backpieces, collars, drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import WAIST, Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import both, gathered
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import porcelain

TAGS = ("person", "classical", "piano", "love", "dreamy", "ornate", "angel", "fairy", "gospel", "soul")
SUITS = {"electronic": 0.1, "harshness": 0.1, "mood": 0.65, "space": 0.6}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0, 0.25), broad=(0, 0.25))
    cloth = textiles_of(wardrobe, ("bright pale", "pale deep", "deep pale", "dark pale", "mid pale"), "satin")
    return body.wearing(
        cloth,
        [porcelain.head],
        _bodice(body, cloth),
        _skirts(body, cloth),
        _back(body, cloth),
        neck=cloth.second,
    )


def _bodice(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased({0.5: 0.003, 0.7: 0.01, 0.85: 0.003})
    yield body.trunk.shell(0.6), cloth.second
    angle = np.linspace(-180, 180, 37)
    neckline = 0.76 + 0.09 * np.exp(-(((abs(angle) - 32) / 26) ** 2))
    yield (
        trunk.shell(0.1, neckline, columns=36),
        cloth.printed(cloth.main, cloth.second, cloth.motif, 0.06, 0.2),
    )
    yield trunk.piping(np.column_stack([neckline, angle]), 0.005, count=37), cloth.metal
    bones = [both([(WAIST, 0.5 * it), (0.55, 0.8 * it), (0.8, it)]) for it in (32, 65)]
    yield trunk.piping(bones, 0.003, count=8), cloth.metal
    yield trunk.band(0.25, 0.37, 0.012, dip=0.02), cloth.accent
    yield from trims.jewel(trunk, 0.77, 0.02, cloth.metal, cloth.glow)
    beads = np.linspace(-80, 80, 15)
    yield body.trunk.studded(trims.button(0.009, 6), 0.94 + 0.1 * (beads / 80) ** 2, beads), cloth.metal
    yield from collars.standing(body, cloth.second, cloth.metal, 0.06, 0, 2, radius=0.054)

    yield body.arm.shell(0.6), cloth.second
    yield body.arm.eased(0.002).shell(high=0.68), cloth.accent
    yield body.arm.ring(0.68, 0.004, 0.002) + body.arm.ring(0.04, 0.005, 0.002), cloth.metal
    yield from extremities.gloves(body, cloth.accent, 0.85)
    puff = rng.pick("puff", (0.012, 0.035, 0.055))
    sleeve = body.arm.eased({0.72: 0, 0.86: puff, 1.05: 0.6 * puff})
    yield sleeve.shell(0.72, relief=gathered(0.12 * puff, 8), columns=32, rows=9), cloth.main


def _skirts(body: Body, cloth: Textiles) -> Pieces:
    rng, floor = body.rng, body.build.leg + 0.17
    yield body.leg.shell(rows=12, columns=10), cloth.second
    yield from extremities.shoes(body, extremities.SLIPPER, cloth.accent, cloth.metal)
    line = rng.pick("line", (drapery.BELL, drapery.BELL, (45, 30, 25, 26, 32), drapery.TRUMPET))
    tiers = rng.pick("tiers", (1, 1, 3, 4))
    train = rng.pick("train", (0, 0, 0.12, 0.45))
    cut = Cut(
        floor * (1 + 0.2 * train),
        line,
        train=train,
        pleats=16,
        depth=0.07 - 0.008 * tiers,
        tiers=tiers,
        repeats=24,
    )
    hem = "scalloped" if tiers > 1 else "plain"
    yield drapery.skirt(body.trunk, cloth.bordered(cloth.main, cloth.second, 0.1, hem, cloth.motif), cut)


def _back(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk
    match rng.pick("back", ("collar", "wings", "rays", "stole")):
        case "collar":
            yield from collars.standing(
                body, cloth.accent, cloth.metal, rng.uniform("collar", 0.2, 0.3), 0.26, 75, 8, 0.09
            )
        case "wings":
            yield from backpieces.wings(
                trunk, cloth.second, cloth.accent, rng.uniform("span", 0.65, 0.9), rng.uniform("raised")
            )
        case "rays":
            yield from backpieces.rays(trunk, cloth.metal, rng.uniform("rays", 0.55, 0.72), 0.05, 19)
        case _:
            stole = cloth.bordered(cloth.accent, cloth.second, 0.1, "pointed")
            yield drapery.ribbons(trunk.at(0.97, [115, 245]), "chest", stole, 1.2, 0.26, 0.65)
