"""A poncho or a fringed jacket, jeans and boots, with a guitar on the back."""

from functools import partial

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import belongings, collars, drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import both, creased
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import hat

TAGS = ("person", "cowboy", "western", "rock", "punk", "blues")
SUITS = {"electronic": 0.2, "harshness": 0.6, "mood": 0.6, "space": 0.3}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0, 0.7), broad=(0.4, 1))
    poncho = body.rng.chance("poncho", 0.45)
    schemes = ("bright pale", "deep pale", "mid pale") if poncho else ("black pale", "dark pale", "deep pale")
    cloth = textiles_of(wardrobe, schemes, "wool" if poncho else "leather")
    top = _poncho if poncho else _jacket
    return body.wearing(
        cloth, [partial(hat.head, hats=("cowboy hat", "fedora"))], _beneath(body, cloth), top(body, cloth)
    )


def _beneath(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.004)
    denim = cloth.second.but(colour=body.wardrobe.palette.tone(0.38, 0.06, 0))
    yield trunk.shell(0.15), cloth.second
    yield trunk.shell(high=0.2), denim
    yield from trims.belt(trunk, cloth.leather, cloth.metal, 0.17)
    yield from trims.jewel(trunk, 0.17, 0.022, cloth.metal, cloth.glow, out=0.014)
    yield from collars.cowl(body, cloth.accent, 0.022, 2)
    flare = rng.pick("flare", (0, 0, 0.05))
    leg = body.leg.eased({0: 0.006 + flare, 0.45: 0.014, 0.6: 0.016, 1: 0.002})
    yield leg.shell(0.02, relief=creased(0.004, 6), rows=28), denim
    if flare:
        yield leg.studded(trims.button(0.01, 6), np.linspace(0.06, 0.9, 10), 80, 0.003), cloth.metal
    else:
        yield from extremities.boots(
            leg.eased(0.008), rng.uniform("boots", 0.28, 0.44), cloth.leather, cloth.accent
        )
    yield from extremities.shoes(body, extremities.POINTED, cloth.leather, cloth.metal)
    yield body.arm.band(0, 0.2, 0.012, 0.022), cloth.leather
    yield from extremities.gloves(body, cloth.leather)


def _poncho(body: Body, cloth: Textiles) -> Pieces:
    rng = body.rng
    yield body.arm.eased(0.008).shell(relief=creased(0.003)), cloth.second
    cut = Cut(
        rng.uniform("length", 0.7, 0.95),
        (40, 20, 12),
        corners=0.38,
        slant=rng.uniform("slant", -0.2, 0.2),
        depth=0.03,
    )
    yield drapery.mantle(
        body.trunk.eased(0.01), cloth.bordered(cloth.main, cloth.second, 0.15, "fringed", "hoop"), cut, 0.012
    )


def _jacket(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk, sleeve = body.rng, body.trunk.eased(0.018), body.arm.eased(0.01)
    yield trunk.shell(0.24, span=(20, 340)) + sleeve.shell(relief=creased(0.003)), cloth.main
    yield trunk.piping(both([(0.24, 20), (0.6, 20), (1.0, 20)])), cloth.metal
    yield trims.lapels(trunk, 0.45, 30, 44), cloth.leather
    yield from collars.standing(body, cloth.main, cloth.metal, 0.09, 0.05, 55, radius=0.09)
    fringe = trims.blade(rng.uniform("fringe", 0.08, 0.17), 0.018).placed(pitch=-0.5)
    yield sleeve.studded(fringe, np.linspace(0.24, 0.95, 20), 135), cloth.second
    side = rng.sign("side")
    if rng.chance("duster", 0.5):
        cut = Cut(
            rng.uniform("hem", 0.7, 0.95), (28, rng.uniform("flare", 8, 26), 20), 35, pleats=8, depth=0.035
        )
        yield drapery.skirt(trunk, cloth.piped(cloth.main, cloth.leather), cut, ease=0.01)
    else:
        yield trunk.piping([(0.25, 20), (0.25, 340)], 0.012, count=25), cloth.leather
        scarf = cloth.bordered(cloth.accent, cloth.second, 0.1, "pointed")
        yield drapery.ribbons(trunk.at(0.2, 100 * side), "hips", scarf, 0.5, 0.1, 0.4)
    yield trims.sash(trunk, side, 0.07, 0.026), cloth.accent
    yield from belongings.guitar(trunk, cloth, side)
    if rng.chance("studs", body.wardrobe.form.profile.notch_depth):
        yield from collars.pauldrons(body, cloth.leather, cloth.metal, 0.14, 1, 0.2, 0.08)
