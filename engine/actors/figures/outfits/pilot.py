"""A flight suit with lines of light, under a cropped jacket or a pressure suit's padding."""

from dataclasses import replace

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import (
    backpieces,
    collars,
    drapery,
    extremities,
    trims,
)
from songstage.engine.actors.figures.garments.body import Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import both, creased, quilted
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import visor
from songstage.engine.modelling import shapes

TAGS = ("person", "astronaut", "robot", "sci-fi", "synthwave", "techno", "trance", "cyberpunk", "neon")
SUITS = {"electronic": 0.9, "harshness": 0.3, "mood": 0.5, "space": 0.6}


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0, 0.7), broad=(0.3, 1))
    cloth = textiles_of(wardrobe, ("bright black", "dark pale", "pale black", "black pale"), "vinyl")
    cloth = replace(cloth, second=cloth.second.but(roughness=0.25, texture=None))
    padding = body.rng.pick("padding", (0.0, 0.0, 0.022))
    return body.wearing(
        cloth, [visor.head], _jacket(body, cloth, padding), _legs(body, cloth, padding), _back(body, cloth)
    )


def _jacket(body: Body, cloth: Textiles, padding: float) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased({0.4: 0.01 + padding, 0.75: 0.02 + padding, 1: 0.01})
    yield body.trunk.shell(0.16, 0.55, quilted(0.006, 0.08), rows=18, columns=20), cloth.leather
    yield body.trunk.eased(0.006).shell(high=0.16), cloth.main
    yield trunk.shell(0.46), cloth.main
    yield trunk.band(0.44, 0.5), cloth.leather
    yield trims.placket(trunk, 0.5, 1.0, (8, 18, 48, 60), 0.008), cloth.second
    yield trunk.piping(both([(0.5, 10), (0.67, 21), (0.84, 50), (1.0, 64)]), 0.005, 0.007), cloth.glow
    yield trunk.piping(both([(0.5, 172), (0.75, 155), (0.98, 120)]), 0.005), cloth.glow
    bars = [both([(it, 0), (it + 0.05, 60 * (it - 0.5))]) for it in (0.72, 0.79, 0.86)]
    yield trunk.piping(bars, 0.005, 0.008, 3), cloth.accent
    yield from trims.belt(body.trunk.eased(0.006), cloth.leather, cloth.metal, 0.16)
    yield body.trunk.studded(shapes.box((0.06, 0.06, 0.08), 0.008), 0.06, [-62, 62], 0.018), cloth.leather
    yield from collars.standing(
        body, cloth.main, cloth.glow, rng.uniform("collar", 0.05, 0.13), 0.05, 35, radius=0.085
    )

    sleeve = body.arm.eased(0.008 + padding)
    yield sleeve.shell(0.1, relief=creased(0.002 + 0.15 * padding)), cloth.main
    yield sleeve.piping([(0.34, 90), (0.7, 90), (1.0, 90)], 0.004, 0.003), cloth.glow
    yield sleeve.band(0.01, 0.32, 0.001, 0.012), cloth.second
    yield sleeve.ring(0.06, 0.005, 0.003), cloth.glow
    yield sleeve.shell(0.42, 0.58, quilted(0.008, 0.04), rows=13, columns=10), cloth.leather
    yield from extremities.gloves(body, cloth.second, 1.1)
    sweep = rng.uniform("sweep", 0, 0.9)
    yield from collars.pauldrons(
        body, cloth.accent, cloth.metal, rng.uniform("pads", 0.11, 0.15) + padding, 1, sweep
    )


def _legs(body: Body, cloth: Textiles, padding: float) -> Pieces:
    leg = body.leg.eased({0: 0.006 + padding, 0.7: 0.004 + padding, 1.05: 0.002})
    yield leg.shell(0.3, relief=creased(0.002 + 0.15 * padding)), cloth.main
    yield leg.piping([(0.55, 60), (0.75, 85), (0.98, 80)], 0.004, 0.003), cloth.glow
    yield (
        leg.panel(
            np.linspace(0.44, 0.6, 5)[:, None], np.outer([20, 50, 55, 35, 4], np.linspace(-1, 1, 5)), 0.014
        ),
        cloth.accent,
    )
    shaft = leg.eased({0: body.rng.uniform("boots", 0.002, 0.022), 0.4: 0.005})
    yield from extremities.boots(shaft, 0.42, cloth.second, cloth.second)
    yield shaft.piping(both([(0.05, 50), (0.14, 12), (0.34, 30)]), count=6), cloth.glow
    yield from extremities.shoes(body, extremities.HEAVY_BOOT, cloth.second, cloth.accent)


def _back(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.02)
    match rng.pick("back", ("thrusters", "thrusters", "halo", "cape")):
        case "thrusters":
            yield from backpieces.thrusters(
                trunk, cloth, rng.uniform("tanks", 0.34, 0.5), rng.uniform("fins", 0.35, 0.75)
            )
        case "halo":
            yield from backpieces.halo(trunk, cloth, rng.uniform("halo", 0.27, 0.36), 5)
        case _:
            cut = Cut(
                rng.uniform("cape", 0.8, 1.3), opening=105, slant=0.4 * rng.sign("side"), pleats=6, repeats=8
            )
            yield drapery.cape(trunk, cloth.bordered(cloth.accent, cloth.main, 0.07), cut)
    if rng.chance("tails", 0.5):
        cut = Cut(rng.uniform("hem", 0.5, 0.85), opening=55, train=0.3, pleats=6, depth=0.02)
        yield drapery.skirt(body.trunk, cloth.bordered(cloth.main, cloth.accent, 0.07), cut, 0.16, 0.02)
