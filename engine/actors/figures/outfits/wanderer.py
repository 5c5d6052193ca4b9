"""A traveller in a layered robe and a mantle, with a long scarf on the wind."""

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import belongings, collars, drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import WAIST, Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import gathered, quilted
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import hood

TAGS = ("person", "journey", "wizard", "desert", "ambient", "lonely", "sad", "mountains", "shoegaze")
SUITS = {"electronic": 0.5, "harshness": 0.1, "mood": 0.35, "space": 0.8}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0, 0.6), broad=(0.1, 0.7))
    cloth = textiles_of(wardrobe, ("deep pale", "pale dark", "dark pale", "mid pale"))
    return body.wearing(cloth, [hood.head], _robe(body, cloth), _wraps(body, cloth))


def _robe(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.01)
    yield trunk.shell(relief=gathered(0.003, 7)), cloth.main
    yield trims.lapels(trunk, WAIST, 14, 26, 0.006), cloth.second
    yield trunk.band(0.2, 0.42, 0.012), cloth.accent
    yield trunk.ring(0.31, 0.007, 0.012), cloth.leather
    yield from trims.jewel(trunk, 0.31, 0.03, cloth.metal, cloth.glow, out=0.02)

    bell = rng.uniform("sleeve", 0.01, 0.085)
    sleeve = body.arm.eased({0.1: bell, 0.6: 0.016, 1: 0.006})
    yield sleeve.shell(0.14, relief=gathered(0.004, 5), columns=20), cloth.main
    yield sleeve.band(0.13, 0.2, 0.006), cloth.second
    yield body.arm.shell(high=0.4), cloth.leather
    yield from extremities.gloves(body, cloth.leather)

    yield body.leg.eased({0.3: 0, 0.5: 0.015, 1: 0}).shell(0.3, rows=10), cloth.leather
    yield body.leg.shell(high=0.4, relief=quilted(0.005, 0.06), rows=20, columns=10), cloth.second
    yield from extremities.shoes(body, extremities.Last(point=0.8, curl=0.03), cloth.leather, cloth.second)
    cut = Cut(
        rng.uniform("hem", 0.98, 1.12) * body.build.leg,
        rng.pick("line", ((26, 13, 12, 14, 20), drapery.STRAIGHT, drapery.TRUMPET)),
        rng.pick("opening", (0, 24, 40)),
        train=rng.uniform("train", -0.05, 0.15),
        slant=rng.pick("slant", (0, 0, 0.25, -0.25)),
        pleats=10,
        depth=0.065,
    )
    yield drapery.skirt(trunk, cloth.bordered(cloth.main, cloth.second, 0.09), cut, ease=0.02)
    if cut.opening:
        under = Cut(0.92 * body.build.leg, (18, 1, 1, 2), 125, pleats=5, depth=0.012, repeats=6)
        yield drapery.apron(body.trunk, cloth.bordered(cloth.second, cloth.accent, 0.1), under)


def _wraps(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.014)
    hem = rng.pick("fringe", ("plain", "fringed", "pointed"))
    cut = Cut(
        rng.uniform("mantle", 0.36, 0.56), (40, 25, 14), corners=rng.uniform("corners", 0, 0.3), depth=0.03
    )
    yield drapery.mantle(trunk, cloth.bordered(cloth.main, cloth.second, 0.16, hem), cut, 0.016)
    yield from collars.cowl(body, cloth.accent)
    ends = rng.uniform("scarf", 1.2, 1.8) * np.array([1, 0.6])
    scarf = cloth.bordered(cloth.accent, cloth.second, 0.09, "fringed", cloth.motif)
    yield drapery.ribbons(
        trunk.at(1.05, rng.sign("wind") * np.array([140, 170]), 0.04), "chest", scarf, ends, 0.22, 0.95
    )
    if rng.chance("staff", 0.4):
        yield from belongings.staff(trunk.eased(0.03), cloth, rng.sign("side"))
