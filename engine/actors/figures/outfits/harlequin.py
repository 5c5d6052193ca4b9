"""Motley: a ruff, a doublet of diamonds, puffed sleeves and curled shoes."""

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import collars, drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import WAIST, Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import gathered
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import porcelain
from songstage.engine.actors.figures.skeleton import SIDES
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material

TAGS = ("person", "playful", "mask", "happy", "chaotic", "psychedelic", "pop")
SUITS = {"electronic": 0.5, "harshness": 0.25, "mood": 0.9, "space": 0.35}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0, 0.75), broad=(0, 0.6))
    cloth = textiles_of(wardrobe, ("dark pale", "bright pale", "black pale", "mid pale"), "satin")
    motif = body.rng.pick("motley", ("diamond", "diamond", "stripe", "dot"))
    motley = cloth.printed(cloth.main, cloth.second, motif, (0.085, 0.13 if motif == "diamond" else 0.085))
    return body.wearing(
        cloth,
        [porcelain.head],
        _doublet(body, cloth, motley),
        _hose(body, cloth, motley),
        _back(body, cloth),
        neck=cloth.second,
    )


def _doublet(body: Body, cloth: Textiles, motley: Material) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.008)
    yield trunk.shell(), motley
    yield trunk.studded(shapes.sphere(0.022, 8), [0.46, 0.62, 0.78], 0, 0.012), cloth.accent
    yield trunk.band(0.25, 0.35, 0.012), cloth.accent
    yield from trims.jewel(trunk, WAIST, 0.024, cloth.metal, cloth.glow, out=0.012)
    radius = rng.uniform("ruff", 0.15, 0.27)
    yield from collars.ruff(body, cloth.second, radius)
    puff, low = rng.uniform("puff", 0.035, 0.065), rng.pick("sleeve", (0.66, 0.5, 0.08))
    sleeve = body.arm.eased({low: 0, low + 0.16: puff, 0.9: puff if low > 0.1 else 0.01, 1.08: 0.012})
    yield sleeve.shell(low, relief=gathered(0.007, 7), columns=28, rows=13), cloth.accent
    yield body.arm.shell(high=low + 0.05), motley
    yield body.arm.ring(low, 0.007, 0.003), cloth.metal
    yield body.arm.band(0.0, 0.08, 0.004, -0.035), cloth.second
    yield from extremities.gloves(body, cloth.second)


def _back(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.01)
    pointed = cloth.bordered(cloth.accent, cloth.second, 0.07, "pointed")
    match rng.pick("back", ("ribbons", "cape", "collar", "bow")):
        case "ribbons":
            yield drapery.ribbons(
                trunk.at(0.95, [120, 150, 210, 240]), "chest", pointed, [1, 0.8, 0.9, 1.1], 0.08, 0.7
            )
        case "cape":
            cut = Cut(
                rng.uniform("cape", 0.6, 0.9),
                (45, 38, 36),
                95,
                slant=0.3 * rng.sign("side"),
                pleats=7,
                repeats=9,
            )
            yield drapery.cape(trunk, pointed, cut)
        case "collar":
            yield from collars.standing(
                body, cloth.accent, cloth.metal, rng.uniform("collar", 0.3, 0.4), 0.36, 85, 6, 0.1
            )
        case _:
            yield trunk.studded(trims.bow(rng.uniform("bow", 0.3, 0.42)), 0.45, 180, 0.08), cloth.accent


def _hose(body: Body, cloth: Textiles, motley: Material) -> Pieces:
    rng, leg = body.rng, body.leg
    for side, material in zip(SIDES, (motley, rng.pick("other leg", (motley, cloth.accent))), strict=True):
        yield leg.on(side).shell(), material
    last = extremities.Last(0.27, 0.042, 1, 0.045, 0.01, rng.uniform("curl", 0.05, 0.11))
    yield from extremities.shoes(body, last, cloth.accent, cloth.metal)
    yield leg.band(0.03, 0.11, 0.004, 0.03), cloth.accent
    points = cloth.bordered(cloth.accent, cloth.second, 0.2, "pointed")
    if rng.chance("tutu", 0.4):
        cut = Cut(rng.uniform("tutu", 0.22, 0.34), drapery.TUTU, pleats=14, tiers=3)
    else:
        low, puff = rng.pick("breeches", (0.7, 0.48, 0.14)), rng.uniform("bloom", 0.04, 0.07)
        breeches = leg.eased({low: 0, low + 0.12: puff, 0.88: 0.8 * puff, 1.08: 0.005})
        yield breeches.shell(low, relief=gathered(0.008, 7), columns=28, rows=12), cloth.main
        yield leg.ring(low, 0.008, 0.004), cloth.metal
        cut = Cut(0.18, drapery.TUTU, pleats=8, depth=0.015, repeats=12)
    yield drapery.skirt(body.trunk, points, cut)
