"""Sculpted couture of cones, discs and spheres, inside a hooped skirt of light."""

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import backpieces, collars, drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import WAIST, Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import both
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import porcelain, visor
from songstage.engine.modelling import shapes

TAGS = ("person", "electronic", "geometric", "alien", "disco", "minimal", "modern", "prism", "chrome")
SUITS = {"electronic": 0.85, "harshness": 0.1, "mood": 0.55, "space": 0.35}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0, 0.25), broad=(0, 0.6))
    cloth = textiles_of(wardrobe, ("pale black", "black pale", "pale dark", "dark pale"), "vinyl")
    heads = visor.head, porcelain.head
    return body.wearing(cloth, heads, _suit(body, cloth), _shoulders(body, cloth), _skirt(body, cloth))


def _suit(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.004)
    yield trunk.shell() + body.arm.shell() + body.leg.shell(0.3), cloth.main
    yield (
        trims.placket(trunk, WAIST, 1.0, (3, 14, 38, 55)),
        cloth.printed(cloth.second, cloth.main, "hoop", 0.022),
    )
    yield trunk.piping(both([(WAIST, 4), (0.53, 16), (0.77, 40), (1.0, 58)]), out=0.003), cloth.glow
    yield trunk.band(0.26, 0.36, 0.01), cloth.metal
    yield from collars.standing(body, cloth.metal, cloth.glow, 0.08, 0.012, 4, radius=0.058)
    yield body.arm.band(0.02, 0.42, 0.002, rng.pick("cuffs", (0.06, -0.07, 0.015))), cloth.accent
    yield from extremities.gloves(body, cloth.second, 0.9)
    yield from extremities.boots(
        body.leg.eased(0.004), rng.pick("boots", (0.42, 0.68)), cloth.accent, cloth.metal, 0.02
    )
    last = extremities.Last(0.2, 0.042, 0.6, 0.08, 0.045)
    yield from extremities.shoes(body, last, cloth.accent, cloth.metal)


def _shoulders(body: Body, cloth: Textiles) -> Pieces:
    rng = body.rng
    match rng.pick("shoulders", ("spheres", "points", "dish", "pleats")):
        case "spheres":
            radius = rng.uniform("spheres", 0.1, 0.13)
            at = body.arm.at(0.92, 90, -0.015)
            yield body.arm.bind(shapes.sphere(radius, 20).placed(at)), cloth.second
            yield body.arm.bind(shapes.torus(1.25 * radius, 0.005, 24, 4).placed(at, bank=-0.5)), cloth.glow
        case "points":
            size = rng.uniform("points", 0.15, 0.2)
            yield from collars.pauldrons(body, cloth.second, cloth.glow, size, 2, 1.2)
        case "dish":
            yield from collars.standing(
                body, cloth.accent, cloth.glow, rng.uniform("dish", 0.2, 0.34), 0.33, 70, 0, 0.09
            )
        case _:
            yield from backpieces.rays(
                body.trunk, cloth.second, rng.uniform("pleats", 0.5, 0.62), 0.15, 17, 1.6
            )


def _skirt(body: Body, cloth: Textiles) -> Pieces:
    rng = body.rng
    length, line = rng.pick(
        "line", ((0.3, (58, 58)), (0.62, (75, 50, 15, -15)), (0.9, (28, 28)), (0.95, drapery.BELL))
    )
    cage = Cut(length, line, slant=rng.pick("slant", (0, 0, 0.35, -0.35)), pleats=8, depth=0, repeats=12)
    yield drapery.skirt(body.trunk, cloth.hooped(2 + round(5 * length)), cage, ease=0.035)
    under = Cut(
        length * rng.uniform("under", 0.6, 1), [0.6 * max(it, 8) for it in line], pleats=18, depth=0.02
    )
    yield drapery.skirt(body.trunk, cloth.piped(cloth.main, cloth.accent), under)
