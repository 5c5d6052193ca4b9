"""A tailcoat, a zoot suit or a caped coat, over a waistcoat and a bow tie."""

from functools import partial

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import belongings, collars, drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import creased
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import hat
from songstage.engine.modelling.material import Material

TAGS = ("person", "jazz", "blues", "funk", "soul", "disco", "cafe", "period")
SUITS = {"electronic": 0.4, "harshness": 0.2, "space": 0.2, "swing": 0.5}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0, 0.9), broad=(0.4, 1))
    cloth = textiles_of(wardrobe, ("bright pale", "dark pale", "deep pale", "pale dark", "mid pale"))
    suit = cloth.printed(
        cloth.main, cloth.second, body.rng.pick("suiting", ("pinstripe", "check")), 0.035, 0.3
    )
    coat = body.rng.pick("coat", ("tails", "zoot", "caped"))
    jacket = suit if coat == "zoot" else cloth.main
    return body.wearing(
        cloth,
        [partial(hat.head, hats=("fedora", "top hat", "boater"))],
        _coat(body, cloth, jacket, coat),
        _trousers(body, cloth, suit, coat),
    )


def _coat(body: Body, cloth: Textiles, suit: Material, coat: str) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.012)
    yield trunk.shell(0.16), suit
    yield trims.placket(trunk, 0.16, 0.86, (16, 22, 34), 0.004), cloth.accent
    yield trims.placket(trunk, 0.66, 1.05, (1, 24, 45), 0.007), cloth.second
    yield trunk.studded(trims.button(0.009), np.linspace(0.24, 0.6, 4), 0, 0.005), cloth.metal
    yield trims.lapels(trunk, 0.36, rng.uniform("lapels", 22, 36), 42), cloth.leather
    yield trunk.piping([(0.42, 0), (0.33, 14), (0.4, 34)], 0.003, 0.012, 8), cloth.metal
    yield from trims.jewel(trunk, 0.82, 0.016, cloth.metal, cloth.glow, 48, 0.02)
    yield from collars.standing(body, cloth.second, cloth.second, 0.075, 0.006, 14, radius=0.056)
    yield trunk.studded(trims.bow(rng.uniform("bow", 0.05, 0.085)), 1.02, 0, 0.022), cloth.accent

    sleeve = body.arm.eased({0: 0.012, 1: 0.008})
    yield sleeve.shell(0.05, relief=creased(0.002)), suit
    yield sleeve.band(0.06, 0.17, 0.004, 0.008), cloth.leather
    yield body.arm.band(0, 0.07, 0.008), cloth.second
    yield from extremities.gloves(body, cloth.second)
    if coat == "caped":
        cut = Cut(rng.uniform("hem", 0.65, 0.9), (22, 14, 16), 28, pleats=8, depth=0.04)
    elif coat == "tails":
        cut = Cut(
            rng.uniform("tails", 0.75, 1), (16, 10, 12, 20), 50, train=0.95, pleats=6, depth=0.02, repeats=2
        )
    else:
        cut = Cut(rng.uniform("hem", 0.4, 0.62), (16, 9, 10), 20, pleats=8, depth=0.025, repeats=0)
    hem = "forked" if coat == "tails" else "plain"
    yield drapery.skirt(
        trunk, suit if coat == "zoot" else cloth.piped(suit, cloth.accent, hem), cut, 0.2, 0.008
    )
    if coat == "caped":
        cut = Cut(rng.uniform("cape", 0.36, 0.5), (40, 25, 14), 38, depth=0.02, pleats=8)
        yield drapery.mantle(trunk, cloth.bordered(cloth.main, cloth.accent, 0.12), cut, 0.012)
    elif coat == "zoot":
        yield from collars.pauldrons(body, suit, suit, 0.125, 1, 0.2)
    if coat != "caped" and rng.chance("horn", 0.5):
        yield from belongings.horn(trunk, cloth, rng.sign("side"))
    elif rng.chance("scarf", 0.7):
        scarf = cloth.bordered(cloth.accent, cloth.second, 0.08, "fringed")
        yield drapery.ribbons(trunk.at(1.03, [140, 215], 0.01), "chest", scarf, [1.0, 0.7], 0.13, 0.65)


def _trousers(body: Body, cloth: Textiles, suit: Material, coat: str) -> Pieces:
    pegged = {0.03: 0.006, 0.25: 0.035, 0.5: 0.036, 0.85: 0.004}
    flared = {0.0: body.rng.uniform("flare", 0.015, 0.06), 0.45: 0.008, 1: 0.004}
    leg = body.leg.eased(pegged if coat == "zoot" else flared)
    yield body.trunk.eased(0.004).shell(high=0.2), suit
    yield leg.shell(0.02, relief=lambda _, angle: 0.006 * (abs(angle) < 1)), suit
    yield leg.piping([(0.03, 90), (0.5, 90), (1.0, 90)], 0.004), cloth.accent
    yield leg.band(0.02, 0.05), cloth.leather
    yield from extremities.shoes(body, extremities.POINTED, cloth.leather, cloth.accent, cloth.second)
