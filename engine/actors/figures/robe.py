"""A hooded robe, which only extras wear."""

from functools import partial

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import collars, drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import WAIST, Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import gathered
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import hood


def dress(wardrobe: Wardrobe) -> Costume:
    body, cloth = body_of(wardrobe, weight=(0.3, 0.6), broad=(0.8, 1)), textiles_of(wardrobe, ["mid pale"])
    return body.wearing(cloth, [partial(hood.head, hooded=True)], _robe(body, cloth))


def _robe(body: Body, cloth: Textiles) -> Pieces:
    trunk, sleeve = (
        body.trunk.eased({0: 0.015, WAIST: 0.055, 0.7: 0.03, 1: 0.02}),
        body.arm.eased({0.05: 0.075, 0.6: 0.026, 1: 0.014}),
    )
    yield trunk.shell(relief=gathered(0.004, 7)), cloth.main
    yield trims.lapels(trunk, WAIST, 14, 26, 0.012), cloth.second
    yield trunk.ring(WAIST, 0.012, 0.006), cloth.second
    yield from trims.jewel(trunk, 0.68, 0.022, cloth.metal, cloth.glow, out=0.016)
    yield from collars.cowl(body, cloth.main)
    yield sleeve.shell(0.16), cloth.main
    yield sleeve.shell(0.05, 0.16), cloth.second
    yield body.arm.shell(high=0.3), cloth.leather
    yield from extremities.gloves(body, cloth.leather)
    yield body.leg.shell(), cloth.leather
    yield from extremities.shoes(body, extremities.BOOT, cloth.leather, cloth.leather)
    cut = Cut(1.2 * body.build.leg, (10, 7, 7, 7, 10), pleats=10, depth=0.06)
    yield drapery.skirt(trunk, cloth.bordered(cloth.main, cloth.second, 0.09), cut, ease=0.02)
