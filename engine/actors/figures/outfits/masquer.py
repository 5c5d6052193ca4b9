"""A mummer in tiers of feathers or straw, with sashes, bells and ribbons."""

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import backpieces, collars, drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import beast
from songstage.engine.modelling import shapes

TAGS = ("person", "mask", "ritual", "psychedelic", "tropical", "reggae")
SUITS = {"electronic": 0.3, "harshness": 0.25, "mood": 0.2, "space": 0.4}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0.1, 0.9), broad=(0.2, 0.9))
    cloth = textiles_of(wardrobe, ("pale deep", "mid pale", "dark pale", "black pale"))
    return body.wearing(cloth, [beast.head], _beneath(body, cloth), _plumes(body, cloth))


def _beneath(body: Body, cloth: Textiles) -> Pieces:
    trunk, arm, leg = body.trunk.eased(0.006), body.arm.eased(0.004), body.leg.eased(0.004)
    woven = cloth.printed(cloth.second, cloth.main, cloth.motif, 0.07, 0.7)
    yield trunk.shell() + arm.shell() + leg.shell(rows=14, columns=10), woven
    yield trims.sash(trunk, body.rng.sign("side"), 0.14), cloth.accent
    yield trunk.band(0.2, 0.38, 0.016), cloth.accent
    yield trunk.studded(shapes.sphere(0.02, 6), 0.24, np.linspace(-120, 120, 9), 0.03), cloth.metal
    yield from trims.jewel(trunk, 0.62, 0.035, cloth.metal, cloth.glow, out=0.015)
    yield from extremities.gloves(body, cloth.leather)
    yield from extremities.shoes(body, extremities.BOOT, cloth.leather, cloth.second)
    tuft = trims.blade(0.17, 0.06).placed(pitch=-0.85)
    around = np.linspace(0, 360, 9, endpoint=False)
    yield arm.studded(tuft.placed(scale=0.8), 0.28, around), cloth.main
    yield leg.studded(tuft, [[0.24], [0.34]], around + np.array([[0], [20]])), cloth.main
    yield arm.band(0.26, 0.32, 0.01) + leg.band(0.33, 0.37, 0.01), cloth.accent


def _plumes(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.012)
    straw = rng.chance("straw", 0.4)
    length, lift = rng.uniform("plumes", 0.2, 0.34), rng.uniform("lift", 0.1, 0.8)
    yield collars.plumage(trunk, length, 0.035 if straw else 0.08, 30 if straw else 20, lift), cloth.main
    yield collars.plumage(trunk.eased(0.015), 0.6 * length, 0.05, 16, lift + 0.3, 1), cloth.accent
    shaggy = cloth.shaggy(cloth.main, cloth.accent)
    cut = Cut(
        rng.uniform("hem", 0.5, 0.95),
        rng.pick("line", (drapery.A_LINE, drapery.BELL)),
        train=rng.uniform("train", 0, 0.35),
        pleats=10,
        depth=0.04,
        tiers=3,
        repeats=24 if straw else 12,
    )
    yield drapery.skirt(trunk, shaggy, cut)
    match rng.pick("back", ("cloak", "fan", "ribbons")):
        case "cloak":
            cut = Cut(
                rng.uniform("cloak", 0.9, 1.3), (35, 24, 22), 85, pleats=6, tiers=3, repeats=cut.repeats // 2
            )
            yield drapery.cape(trunk, shaggy, cut, 0.08)
        case "fan":
            yield from backpieces.rays(trunk, cloth.accent, rng.uniform("fan", 0.6, 0.8), 0.13, 13, 1.7)
        case _:
            roots = trunk.at(0.97, np.linspace(105, 255, 6), 0.03)
            ribbon = cloth.bordered(cloth.accent, cloth.second, 0.05, "pointed")
            yield drapery.ribbons(roots, "chest", ribbon, [1.1, 1.4, 1.0, 1.3, 0.9, 1.2], 0.06, 0.7)
