"""Plate armour, a tabard and a cape."""

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import backpieces, collars, drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import WAIST, Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import both
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import helm
from songstage.engine.actors.figures.skeleton import SIDES
from songstage.engine.modelling.material import Material

TAGS = ("person", "warrior", "castle", "war", "epic", "fantasy", "weapon", "march")
SUITS = {"electronic": 0.2, "harshness": 0.55, "space": 0.75, "mood": 0.35}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0.2, 1), broad=(0.5, 1))
    cloth = textiles_of(wardrobe, ("pale dark", "deep pale", "dark pale"))
    grey = body.rng.pick("steel", (0.55, 0.4, 0.18))
    steel = Material((0.96 * grey, grey, 1.08 * grey), roughness=0.3, metal=0.8)
    return body.wearing(cloth, [helm.head], _armour(body, cloth, steel), _heraldry(body, cloth))


def _armour(body: Body, cloth: Textiles, steel: Material) -> Pieces:
    rng, arm, leg = body.rng, body.arm, body.leg
    cuirass = body.trunk.eased({WAIST: 0.008, 0.65: 0.028, 1: 0.012})
    yield (
        body.trunk.shell(high=0.4) + arm.shell(rows=12, columns=8) + leg.shell(rows=12, columns=8),
        cloth.leather,
    )
    yield cuirass.shell(WAIST, relief=lambda _, angle: 0.012 * (1 - abs(angle) / 40).clip(0)), steel
    yield cuirass.piping(both([(0.36, 70), (0.46, 35), (0.62, 0)]), 0.005, 0.006, 8), cloth.metal
    yield cuirass.piping(both([(0.98, 60), (0.9, 35), (0.86, 0)]), 0.005, 0.006, 8), cloth.metal
    yield from trims.jewel(cuirass, 0.74, 0.036, cloth.metal, cloth.glow, out=0.01)
    yield from trims.belt(cuirass, cloth.leather, cloth.metal)
    for lame in range(3):
        yield (
            cuirass.eased(0.016).band(0.16 - 0.11 * lame, 0.28 - 0.11 * lame, 0.004 + 0.005 * lame, -0.02),
            steel,
        )
    yield from collars.cowl(body, cloth.accent, 0.028, 2)

    yield arm.band(0.02, 0.42, 0.008, 0.008) + arm.band(0.58, 0.86, 0.01), steel
    yield arm.band(0.0, 0.14, 0.011, 0.025), cloth.metal
    yield leg.band(0.02, 0.45, 0.01) + leg.band(0.56, 0.88, 0.01, dip=-0.03), steel
    yield leg.ring(0.03, 0.006, 0.01), cloth.metal
    cop = trims.button(0.056, 10) + trims.spike(rng.uniform("cops", 0.035, 0.09), 0.025)
    yield (
        arm.studded(cop, 0.5, 180) + leg.studded(cop.placed(stretch=(1, 1.05, 1.4)), 0.505, 0, 0.008),
        cloth.metal,
    )
    yield from extremities.gloves(body, steel, 1.2)
    yield from extremities.shoes(
        body, extremities.Last(0.24, 0.052, 0.85, 0.055), steel, cloth.leather, cloth.metal
    )
    for side in SIDES:
        size = rng.uniform("pauldron", 0.17, 0.23) * (
            0.75 if rng.pick("lesser", (*SIDES, "", "")) == side else 1
        )
        yield from collars.pauldrons(
            body, steel, cloth.metal, size, 3, rng.uniform("sweep", 0, 0.8), sides=(side,)
        )


def _heraldry(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.012)
    hem = rng.pick("dags", ("plain", "pointed", "scalloped"))
    woven = cloth.bordered(cloth.main, cloth.second, 0.11, hem, cloth.motif)
    length = rng.uniform("tabard", 0.5, 0.95)
    if rng.chance("surcoat", 0.6):
        yield drapery.skirt(
            trunk, woven, Cut(length, drapery.STRAIGHT, 14, pleats=9, depth=0.025), 0.2, 0.005
        )
    else:
        yield drapery.apron(
            trunk, woven, Cut(length, drapery.STRAIGHT, 146, pleats=2, depth=0.015, repeats=3), 0.2
        )
    back = rng.pick("back", ("cape", "cape", "sword", "wings"))
    if back == "wings":
        yield from backpieces.wings(
            trunk, cloth.second, cloth.metal, rng.uniform("span", 0.7, 0.9), rng.uniform("raised")
        )
        return
    cut = Cut(rng.uniform("cape", 0.9, 1.4), (25, 14, 14), 100, pleats=7, depth=0.07, repeats=10)
    yield drapery.cape(trunk, cloth.bordered(cloth.accent, cloth.second, 0.08, hem), cut, 0.04)
    if back == "sword":
        yield from backpieces.sword(trunk.eased(0.03), cloth, rng.sign("side"))
