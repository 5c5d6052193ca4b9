"""A village dancer: an embroidered skirt and apron, a laced bodice, full sleeves and a shawl."""

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import WAIST, Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import gathered
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import beast, porcelain
from songstage.engine.modelling import shapes

TAGS = ("person", "folk", "village", "meadow", "garden", "flower", "nostalgic", "lullaby")
SUITS = {"electronic": 0.05, "harshness": 0.2, "mood": 0.7, "space": 0.25}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0.05, 0.6), broad=(0, 0.3))
    cloth = textiles_of(wardrobe, ("bright pale", "dark pale", "deep pale", "black pale"))
    return body.wearing(
        cloth, [porcelain.head, beast.head], _blouse(body, cloth), _skirts(body, cloth), neck=cloth.second
    )


def _blouse(body: Body, cloth: Textiles) -> Pieces:
    rng, bodice = body.rng, body.trunk.eased(0.009)
    stitched = cloth.printed(cloth.accent, cloth.second, cloth.motif, 0.045)
    yield body.trunk.shell(WAIST, relief=gathered(0.002, 9)), cloth.second
    yield bodice.shell(0.2, 0.78, span=(14, 346)), cloth.main
    yield bodice.piping([(0.78, 14), (0.78, 346)], 0.006, count=25), cloth.accent
    yield trims.lacing(bodice, 0.38, 0.76, 15, 4, 0), cloth.accent
    yield bodice.band(0.25, 0.37, 0.01), stitched
    beads = np.linspace(-75, 75, 11)
    yield bodice.studded(shapes.sphere(0.011, 6), 0.9 + 0.13 * (beads / 75) ** 2, beads), cloth.accent
    yield from trims.jewel(bodice, 0.85, 0.016, cloth.metal, cloth.glow)
    puff, fullest = rng.uniform("puff", 0.03, 0.06), rng.pick("fullest", (0.25, 0.75))
    sleeve = body.arm.eased({0.08: 0.002, fullest: puff, 1.05: 0.012})
    yield sleeve.shell(0.06, relief=gathered(0.005, 6), columns=24, rows=17), cloth.second
    yield sleeve.band(0.62, 0.7, 0.007) + body.arm.band(0, 0.1, 0.008), stitched
    yield from extremities.gloves(body, cloth.second, 0.9)
    ties = cloth.bordered(cloth.accent, cloth.second, 0.08, "pointed")
    wrap = rng.pick("wrap", ("shawl", "bow", "streamers"))
    if wrap == "streamers":
        roots = bodice.at(0.98, [105, 125, 235, 255])
        yield drapery.ribbons(roots, "chest", ties, [0.9, 1.1, 1.05, 0.85], 0.08, 0.75)
    elif wrap == "shawl":
        cut = Cut(rng.uniform("length", 0.5, 0.7), (40, 22, 12), 40, train=0.55, pleats=8, depth=0.02)
        yield drapery.mantle(bodice, cloth.bordered(cloth.accent, cloth.second, 0.14, "fringed"), cut, 0.018)
    else:
        yield bodice.studded(trims.bow(0.17), WAIST + 0.04, 180, 0.04), cloth.accent
        yield drapery.ribbons(bodice.at(0.36, [170, 190], 0.05), "hips", ties, [0.9, 0.75], 0.09, 0.95)


def _skirts(body: Body, cloth: Textiles) -> Pieces:
    rng = body.rng
    yield body.leg.shell(0.25, rows=10), cloth.second
    yield from extremities.boots(body.leg.eased(0.005), 0.32, cloth.accent, cloth.leather, 0.004)
    yield from extremities.shoes(body, extremities.BOOT, cloth.accent, cloth.leather, cloth.second)
    length, tiers = rng.uniform("hem", 0.45, 0.98), rng.pick("tiers", (1, 2))
    line = rng.pick("line", ((62, 40, 28, 22, 20), (42, 30, 28, 28, 30), (32, 14, 11, 11, 14)))
    cut = Cut(length, line, pleats=16, depth=0.04, tiers=tiers, repeats=22)
    yield drapery.skirt(body.trunk, cloth.bordered(cloth.main, cloth.second, 0.17, field="dot"), cut)
    cut = Cut(0.68 * length, line[:4], 135, pleats=4, depth=0.015, repeats=5)
    yield drapery.apron(
        body.trunk,
        cloth.bordered(cloth.second, cloth.accent, 0.2, "scalloped"),
        cut,
        above=0.03 + 0.03 * tiers,
    )
