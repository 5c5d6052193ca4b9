"""An oversized puffer or hoodie, baggy trousers and big trainers."""

import numpy as np

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.garments import belongings, collars, drapery, extremities, trims
from songstage.engine.actors.figures.garments.body import WAIST, Body, Pieces, body_of
from songstage.engine.actors.figures.garments.drapery import Cut
from songstage.engine.actors.figures.garments.limb import both, creased, quilted
from songstage.engine.actors.figures.garments.textiles import Textiles, textiles_of
from songstage.engine.actors.figures.heads import street
from songstage.engine.modelling.material import Material

TAGS = ("person", "hip-hop", "rave", "bass-music", "street", "lo-fi", "pop", "club", "chiptune")
SUITS = {"electronic": 0.8, "harshness": 0.5, "mood": 0.5, "space": 0.15}


SOLE = Material((0.65, 0.65, 0.62))


def dress(wardrobe: Wardrobe) -> Costume:
    body = body_of(wardrobe, weight=(0, 0.9), broad=(0.1, 0.8))
    puffer = body.rng.chance("puffer", 0.6)
    schemes = ("bright dark", "bright pale", "pale dark", "bright black", "black pale")
    cloth = textiles_of(wardrobe, schemes, "vinyl" if puffer else "wool")
    top = _puffer if puffer else _hoodie
    return body.wearing(cloth, [street.head], top(body, cloth), _trousers(body, cloth), _extras(body, cloth))


def _puffer(body: Body, cloth: Textiles) -> Pieces:
    rng = body.rng
    bulk, hem = rng.uniform("bulk", 0.025, 0.07), rng.pick("hem", (0.0, 0.18, 0.36))
    trunk = body.trunk.eased({0: 0.6 * bulk, WAIST: bulk + 0.025, 0.75: 0.8 * bulk, 1.05: 0.01})
    yield trunk.shell(hem, relief=quilted(0.02, 0.18), rows=34, span=(14, 346), columns=24), cloth.main
    yield trunk.piping(both([(hem, 14), (0.5, 14), (1.04, 14)]), 0.009, 0.008), cloth.accent
    yield (
        body.trunk.eased({0: 0.01, WAIST: 0.02}).shell(0.1),
        cloth.printed(cloth.second, cloth.accent, "hoop", 0.07),
    )
    sleeve = body.arm.eased({0.05: 0.006, 0.25: 0.8 * bulk, 0.8: 0.8 * bulk, 1.05: 0.4 * bulk})
    yield sleeve.shell(0.05, relief=quilted(0.016, 0.17), rows=36, columns=12), cloth.main
    yield sleeve.ring(0.68, 0.007, 0.004), cloth.glow
    yield from collars.cowl(body, cloth.main, 0.042, 2)


def _hoodie(body: Body, cloth: Textiles) -> Pieces:
    bulk = body.rng.uniform("bulk", 0.035, 0.06)
    trunk = body.trunk.eased({-0.05: 0.02, WAIST: bulk + 0.03, 0.75: 0.7 * bulk, 1.05: 0.008})
    yield trunk.shell(0, relief=creased(0.005, 3)), cloth.main
    yield trunk.band(-0.04, 0.06), cloth.accent
    yield trims.placket(trunk, 0.13, 0.4, (42, 42, 26), 0.012), cloth.main
    yield trunk.band(0.58, 0.76, 0.007), cloth.printed(cloth.accent, cloth.second, cloth.motif, 0.09)
    yield trunk.piping(both([(1.02, 22), (0.85, 14), (0.6, 15)]), 0.004, 0.014), cloth.glow
    sleeve = body.arm.eased({0.05: 0.006, 0.22: bulk, 0.8: 0.7 * bulk, 1.05: 0.012})
    yield sleeve.shell(0.05, relief=creased(0.006), rows=26), cloth.main
    yield sleeve.piping([[(0.1, it), (0.6, it), (1.04, it)] for it in (80, 100)], 0.005, 0.004), cloth.accent
    yield from collars.cowl(body, cloth.main, 0.036, 2)


def _trousers(body: Body, cloth: Textiles) -> Pieces:
    rng, bag = body.rng, body.rng.uniform("bag", 0.04, 0.065)
    hem, ease = rng.pick(
        "trousers",
        (
            (0.08, {0.08: 0.004, 0.22: bag + 0.01, 0.6: bag, 1: 0.008}),  # gathered at the ankle
            (0.05, {0.05: bag + 0.035, 0.6: 0.7 * bag, 1: 0.008}),  # flared
            (0.44, {0.44: bag + 0.01, 1: 0.008}),  # shorts
        ),
    )
    leg = body.leg.eased(ease)
    yield body.trunk.eased(0.006).shell(high=0.2), cloth.second
    yield leg.shell(hem, relief=creased(0.007, 4), rows=24), cloth.second
    yield leg.band(hem, hem + 0.03, 0.008), cloth.accent
    yield leg.panel(np.linspace(0.58, 0.72, 3)[:, None], np.linspace(45, 115, 4), 0.024), cloth.second
    yield leg.panel([[0.71], [0.75]], np.linspace(42, 118, 4), 0.03), cloth.accent
    yield body.leg.shell(high=hem + 0.06, columns=10), cloth.leather
    last = extremities.Last(0.23, rng.uniform("trainers", 0.06, 0.074), 0, 0.085, 0.04, 0.016)
    yield from extremities.shoes(body, last, cloth.accent, SOLE, cloth.glow)
    yield body.leg.band(0.02, 0.11, 0.016, 0.008, dip=-0.015), cloth.accent


def _extras(body: Body, cloth: Textiles) -> Pieces:
    rng, trunk = body.rng, body.trunk.eased(0.045)
    yield body.arm.band(0.0, 0.08, 0.008), cloth.accent
    yield from extremities.gloves(body, cloth.leather, 1.1)
    yield trims.chain(trunk, [(1.0, -40), (0.8, -20), (0.7, 0), (0.8, 20), (1.0, 40)], 16, 0.01), cloth.metal
    if carried := rng.pick("carried", (belongings.speaker, belongings.skateboard, None)):
        yield from carried(trunk.eased(0.01), cloth, rng.sign("side"))
    tails = rng.pick("tails", ("coat", "shirt", "straps"))
    if tails == "coat":
        cut = Cut(rng.uniform("coat", 0.7, 0.95), (24, 14, 16), 50, pleats=7, depth=0.04)
        yield drapery.skirt(body.trunk.eased(0.025), cloth.piped(cloth.main, cloth.accent), cut, 0.4, 0.03)
    elif tails == "shirt":
        cut = Cut(rng.uniform("shirt", 0.4, 0.6), drapery.STRAIGHT, 70, pleats=6, depth=0.03)
        yield drapery.skirt(
            body.trunk, cloth.bordered(cloth.accent, cloth.leather, 0.1, field="check"), cut, 0.18, 0.025
        )
    else:
        straps = cloth.bordered(cloth.accent, cloth.second, 0.08)
        yield drapery.ribbons(
            body.trunk.at(0.05, [105, 125, 245], 0.03), "hips", straps, [0.6, 0.45, 0.55], 0.04, 0.3
        )
