"""Plate armour, a tabard and a cape."""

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
from songstage.engine.actors.figures.garments.limb import both, gathered
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import helm
from songstage.engine.actors.figures.skeleton import SIDES
from songstage.engine.modelling.material import Material

TAGS = ("person", "warrior", "castle", "war", "epic", "fantasy", "weapon", "march")
SUITS = {"electronic": 0.2, "harshness": 0.62, "mood": 0.45, "space": 0.75}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0, 0.9), broad=(0.5, 1))
    cloth = textiles_of(wardrobe, ("pale dark", "deep pale", "dark pale"))
    grey = body.rng.pick("steel", (0.55, 0.4, 0.18))
    steel = Material((0.96 * grey, grey, 1.08 * grey), roughness=0.3, metal=0.8)
    return body.wearing(cloth, [helm.head], _armour(body, cloth, steel), _heraldry(body, cloth))


def _armour(body: Body, cloth: Textiles, steel: Material) -> Pieces:
    rng, arm, leg = body.rng, body.arm, body.leg
    cuirass = body.trunk.eased({WAIST: 0.004, 0.45: 0.008, 0.68: 0.03, 1: 0.008})
    yield (
        body.trunk.shell(high=0.4) + arm.shell(rows=12, columns=8) + leg.shell(rows=12, columns=8),
        cloth.leather,
    )
    yield cuirass.shell(WAIST, relief=lambda _, angle: 0.012 * (1 - abs(angle) / 40).clip(0)), steel
    ribs = [both([(it, 75), (it + 0.04, 36), (it + 0.16, 0)]) for it in (0.34, 0.41, 0.48)]
    yield cuirass.piping(ribs, 0.004, 0.004, 8), cloth.metal
    yield cuirass.piping(both([(0.98, 60), (0.9, 35), (0.86, 0)]), 0.005, 0.006, 8), cloth.metal
    yield from trims.jewel(cuirass, 0.74, 0.036, cloth.metal, cloth.glow, out=0.01)
    yield from trims.belt(cuirass, cloth.leather, cloth.metal)
    for lame in range(3):
        yield (
            cuirass.eased(0.016).band(
                0.16 - 0.11 * lame, 0.28 - 0.11 * lame, 0.002 + 0.004 * lame, -0.016, 0.04
            ),
            steel,
        )
    yield from collars.cowl(body, cloth.accent, 0.028, 2)

    fluting = gathered(0.002, 7)
    for limb, low, high in (arm, 0.04, 0.43), (arm, 0.58, 0.86), (leg, 0.03, 0.44), (leg, 0.57, 0.88):
        plate = limb.eased({low: 0.007, (low + high) / 2: 0.018, high: 0.013})
        yield plate.shell(low, high, fluting, rows=6, columns=21), steel
        yield plate.ring(high if low < 0.5 else low, 0.005), cloth.metal
    yield arm.band(0.0, 0.14, 0.011, 0.025), cloth.metal
    yield leg.band(0.44, 0.5, 0.008, -0.012, 0.02) + leg.band(0.5, 0.56, 0.008, 0.012, -0.02), steel
    fin = trims.blade(rng.uniform("fins", 0.08, 0.2), 0.075, 0).placed(pitch=1.15)
    yield arm.studded(fin, 0.36, 125, 0.008) + leg.studded(fin, 0.46, 90, 0.008), cloth.metal
    cop = trims.button(0.046, 10) + trims.spike(rng.uniform("cops", 0.035, 0.09), 0.025)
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
        yield drapery.skirt(trunk, woven, Cut(length, drapery.STRAIGHT, 14, pleats=9, depth=0.025), 0.2, 0.03)
    else:
        yield drapery.apron(
            trunk, woven, Cut(length, drapery.STRAIGHT, 146, pleats=2, depth=0.015, repeats=3), 0.2, 0.03
        )
    back = rng.pick("back", ("cape", "cape", "sword", "wings"))
    if back == "wings":
        yield from backpieces.wings(
            trunk, cloth.second, cloth.metal, rng.uniform("span", 0.6, 0.8), rng.uniform("raised")
        )
        return
    cut = Cut(rng.uniform("cape", 0.9, 1.4), (25, 14, 14), 100, pleats=7, depth=0.07, repeats=10)
    yield drapery.cape(trunk, cloth.bordered(cloth.accent, cloth.second, 0.08, hem), cut, 0.04)
    if back == "sword":
        yield from belongings.sword(trunk.eased(0.03), cloth, rng.sign("side"))
