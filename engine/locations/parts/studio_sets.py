"""Five sets for a studio. The lead stands at the origin, with a plain shape behind it."""

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts import balloons as balloon
from songstage.engine.locations.parts import houseplants
from songstage.engine.locations.parts import sculptures as piece
from songstage.engine.locations.parts.finishes import IRON, chrome, gloss
from songstage.engine.locations.parts.forms import QUARTER, SIDES, archway, ball, block, puck, rectangle, rod
from songstage.engine.locations.parts.giant_flowers import bloom, flower_bed
from songstage.engine.locations.parts.group import Band, Group, grouped, still
from songstage.engine.locations.parts.patterns import chequered, dashed, gridded, pool_water, striped, stucco, terrazzo
from songstage.engine.locations.parts.paints import CHALK, GOLD, SILVER, Scheme
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

GREEN = np.array([0.01, 0.26, 0.13])
PODIUM = 0.16  # metres: the height of the island in the pool
INLAY = 0.004  # metres: a pattern on the floor is low enough to mirror what stands on it


def memphis(rng: Rng, scheme: Scheme) -> Group:
    """Patterned flats, totems and squiggles."""
    if rng.chance("rainbow", 0.5):
        centre = grouped(gloss(piece.bent_tube(1.55 + 0.4 * it, 3.2 + 0.4 * it, 0.2), scheme.cycle(it)) for it in range(3))
        centre += piece.light_box(shapes.slab([archway(1.5, 0, 3.2)], 0.1), scheme)
    else:
        centre = (piece.light_box(piece.disc(2.0), scheme) + striped(piece.hoop(2.1, 0.16), CHALK)).placed((0, 0, 1.8))
    peak = rng.uniform("peak", 3.6, 4.8)
    flats = [
        gridded(shapes.slab([rectangle(1.26, 0, rng.uniform("grid", 3.4, 4.6))], 0.15), CHALK),
        dashed(shapes.slab([archway(1.3, 0, rng.uniform("arch", 3.6, 4.6))], 0.15), scheme.second),
        stucco(shapes.slab([[(-1.9, 0), (1.9, 0), (0.3, peak)]], 0.3), scheme.bold),
        stucco(piece.stairs(6, 0.5, 0.5, 0.6).placed((0, -1.5, 0)), scheme.deep),
    ]
    spots = np.array([(-4.2, 2.7, 0), (-4.2, -2.8, 0), (-4.9, 5.2, 0), (-4.9, -5.2, 0)])
    order = np.argsort(rng.field("flats", np.arange(4)))
    totems = [(-1.7, 3.3, 4), (-2.3, -3.9, 5), (-2.6, 6.3, 3)]
    return grouped(
        centre.placed((-3.2, 0, 0)),
        (flats[it].placed(at, heading=-0.06 * at[1]) for it, at in zip(order, spots, strict=True)),
        (piece.totem(rng.fork(f"totem {y}"), scheme, count).placed((x, y, 0), heading=y) for x, y, count in totems),
        chequered(shapes.plane(3.9, 11.7).placed((0.6, 0, INLAY / 2), heading=rng.uniform("runner", 0.3, 0.7)), CHALK),
        gloss(_inlay(1.75), scheme.bold),
        piece.hopping_ball(0.55).placed((-0.9, -2.6, 0)),
        piece.on_plinth(piece.glass_ball(0.38), 0.36, 0.6).placed((0.6, 3.9, 0)),
        gloss(piece.squiggle(2.6, 3, 0.12), scheme.second).placed((1.4, -4.2, 0.33), heading=0.5),
        striped(shapes.lathe([(0, 0), (0.45, 0), (0, 1.3)], 40), CHALK).placed((-0.9, -5.8, 0)),
        piece.sprinkles(rng, scheme, _overhead(rng, 20)),
        _foreground(scheme),
    )


def pool(rng: Rng, scheme: Scheme) -> Group:
    """Arches and stairs, round an island in a pool."""
    half, height = rng.uniform("arch", 1.35, 1.7), rng.uniform("height", 3.7, 4.3)
    bays = [archway(0.62, 0.01, 2.7) + (half + 1.25 + 1.7 * it, 0) for it in range(rng.pick("bays", [2, 3]))]
    end = bays[-1][0, 0] + 0.5
    crown = archway(half + 0.55, 0, height + 0.55)[1:-1]
    outline = [(end, 0), (end, 3.3), (half + 0.55, 3.3), *crown[crown[:, 1] > 3.3], (-half - 0.55, 3.3), (-half - 0.55, 0)]
    nested = (
        stucco(shapes.slab([archway(half + 0.3, 0, height + 0.3), archway(half - 0.2 * it, 0.01, height - 0.2 * it)], 0.35), colour).placed((-3.3 - 0.4 * it, 0, 0))
        for it, colour in ((1, CHALK), (2, scheme.second))
    )
    steps, tread, rise = 9, 0.33, 0.3
    flight = stucco(piece.stairs(steps, tread, rise, 1.3), CHALK)
    tower = stucco(shapes.slab([archway(1.0, 0, 5.6), archway(0.55, 2.72, 5.1), archway(0.5, 0.01, 2.0)], 1.3), scheme.second)

    def descend(band: Band, it: np.ndarray) -> Matrices:
        down = (band.step / 2 + 3 * it) % steps
        arc, size = 4 * (down % 1) * (1 - down % 1), np.minimum(down, steps - down).clip(0, 0.5) / 0.5
        return placed(vectors(0, tread * (steps - down - 0.5), rise * (steps - down) + 0.35 * arc + 0.24), scale=size + 1e-3)

    flight += gloss(ball(0.24, 28), 1).driven(descend, scheme.cycle([0, 2, 4])).placed(np.zeros((3, 3)))
    rails = piece.bent_tube(0.3, 0.9, 0.028).placed(vectors(0.3 * SIDES, 0, 0))
    ring = shapes.torus(0.42, 0.17, 40, 12)
    floats = striped(ring, CHALK).driven(_bob).placed((1.3, -3.2, 0.06)) + gloss(ring, scheme.bold).driven(_bob).placed((3.3, 1.7, 0.06))
    palms = (
        (gloss(piece.column(0.36, 0.8), CHALK) + houseplants.palm(rng.fork(f"palm {y}"), size, lerp(GREEN, scheme.deep, 0.2), 11).placed((0, 0, 0.7))).placed((x, y, 0))
        for x, y, size in ((-2.4, 4.9, 3.0), (0.2, -5.7, 2.6))
    )
    water = np.array([0.04, 0.55, 0.7])
    return grouped(
        stucco(shapes.slab([outline, archway(half, 0.01, height), *bays], 0.55).placed((-3.3, 0, 0)), scheme.bold),
        nested,
        piece.light_box(shapes.slab([archway(half, 0, height)], 0.1), scheme).placed((-4.4, 0, 0)),
        (flight + tower.placed((-1.2, steps * tread - 0.5, 0))).placed((-2.6, -half - 0.2, 0), stretch=(1, -1, 1)),
        still(Prop(_inlay(4.9).placed((1.5, 0, 0)), pool_water(lerp(water, scheme.second, 0.15)), casts_shadow=False, reflected=False)),
        gloss(shapes.torus(5.0, 0.16, 96, 10).placed((1.5, 0, 0), stretch=(1, 1, 0.6)), CHALK),
        gloss(_inlay(1.3).placed((0, 0, PODIUM)), scheme.second),
        terrazzo(puck(2.0, PODIUM, 0.04, 72) + puck(0.42, 0.1, 0.03, 32).placed([(2.6, -0.5, 0), (3.6, -0.9, 0), (4.6, -0.7, 0), (-2.6, 0, 0)]), CHALK),
        chrome(rails.placed((0.6, 4.9, 0)), SILVER),
        floats,
        palms,
        chrome(ball(0.6, 48), SILVER).driven(_bob).placed((-1.2, 3.0, 0.42)),
        gloss(ball(0.3, 32), scheme.second).driven(_bob).placed([(-0.2, 3.5, 0.2), (3.9, -2.2, 0.2)]),
        piece.mobile(rng, scheme).placed((-1.5, 3.6, 4.7)),
    )


def balloons(rng: Rng, scheme: Scheme) -> Group:
    """A garland of balloons, in a field of balls."""
    radius = rng.uniform("radius", 2.2, 2.6)
    turn = np.linspace(-0.6, rng.pick("sweep", [2.5, 3.75]), 9)
    path = vectors(-2.9, radius * np.cos(turn), 1.7 + radius * np.sin(turn))
    path = np.concatenate([[(-1.8, radius + 1.2, 0.2)], path])
    return grouped(
        piece.light_box(piece.disc(radius), scheme).placed((-3.4, 0, 1.7)),
        gloss(_inlay(1.9), scheme.second),
        balloon.garland(rng, scheme, path),
        balloon.ball_field(rng, scheme, 2.5),
        balloon.bunch(rng, scheme, 4.0).placed([(-2.2, -4.2, 0), (-3.2, 5.6, 0), (-3.6, -7.0, 0)], scale=(0.95, 1.15, 1.25)),
        piece.glass_ball(0.3).placed(_overhead(rng, 6), scale=np.linspace(0.6, 1.4, 6)),
        _foreground(scheme),
    )


def op_art(rng: Rng, scheme: Scheme) -> Group:
    """Rings that circle each other, rays on the floor, and turning discs."""
    tones = np.array([CHALK, IRON, CHALK, scheme.bold, CHALK, IRON, CHALK, scheme.second])

    def ring(number: int) -> Group:
        def circle(band: Band, _: np.ndarray) -> Matrices:
            angle, offset = 0.35 * band.step, 0.075 * (7 - number)
            return placed((0, offset * np.cos(angle), 0.5 * offset * np.sin(angle)), scale=1 + 0.02 * band.kick)

        mesh = piece.disc(1.45 + 0.3 * number, 0.12)
        return (stucco(mesh, tones[number]) if number else piece.light_box(mesh, scheme)).driven(circle).placed((-3.2 - 0.16 * number, 0, 1.6))

    blades, twist = rng.pick("blades", [6, 8]), rng.uniform("twist", 1.0, 2.2)
    face = _rays(blades, 1, twist).placed((0.06, 0, 0), pitch=-QUARTER)
    wheel = gloss(piece.disc(1.0, 0.1), CHALK) + gloss(face, IRON) + chrome(piece.hoop(1.0, 0.06), GOLD) + gloss(ball(0.2, 20), scheme.bold)
    hubs = np.array([(-2.6, 4.5, 3.2), (-2.2, -4.3, 2.5), (-1.2, 5.6, 1.2), (-3.6, -6.3, 4.0)])
    poles = rod(np.stack([hubs * (1, 1, 0), hubs], axis=1) - (0.1, 0, 0), 0.04, sides=8)
    turning = wheel.driven(lambda band, it: placed(bank=0.2 * band.step * (-1) ** it))
    pillars = np.array([(-1.2, 3.2, 0), (-0.6, -3.3, 0), (-1.6, -6.0, 0)])
    return grouped(
        map(ring, range(rng.pick("rings", [6, 8]))),
        gloss(_inlay(6.8).placed((0, 0, -INLAY / 2)), CHALK),
        gloss(_rays(rng.pick("rays", [10, 14]), 6.8, rng.pick("swirl", [0, 1.2, -1.2])).placed((0, 0, INLAY)), scheme.deep),
        gloss(_inlay(1.5).placed((0, 0, INLAY)), scheme.bold),
        turning.placed(hubs, heading=-0.08 * hubs[:, 1], scale=(1.15, 1.05, 0.75, 1.0)),
        chrome(poles, SILVER),
        striped(puck(0.36, 1.26, 0.03, 36), CHALK).placed(pillars),
        piece.hopping_ball(0.45).placed(pillars[0] + (0, 0, 1.26)),
        piece.hopping_ball(0.42, scheme.second).placed(pillars[1:] + (0, 0, 1.26)),
        piece.mobile(rng, scheme).placed((0.2, -2.6, 4.9)),
        _foreground(scheme),
    )


def flowers(rng: Rng, scheme: Scheme) -> Group:
    """A garden of porcelain flowers round a low sun."""
    index = np.arange(22)
    # An arch of tall ones, a hedge of lower ones at each side, and small ones at the front.
    turn = np.linspace(0.3, np.pi - 0.3, 7)
    arch = vectors(-3.0 - 0.7 * (index[:7] % 2), 3.7 * np.cos(turn), 1.3 + 3.0 * np.sin(turn))
    arch = np.delete(arch, 3, axis=0)
    hedge = [(-2.8, 5.6, 3.5), (-1.5, 5.0, 1.5), (-3.0, 7.4, 2.2), (-1.5, 2.7, 0.9), (0.8, 3.9, 0.9), (3.6, 2.5, 0.55), (-4.6, 6.2, 5.0)]
    heads = np.concatenate([arch, hedge, np.array(hedge) * (1, -1, 0.9)])
    heads += 0.6 * (rng.field("stray", index[: len(heads), None], np.arange(3)) - 0.5) * (1, 1, 0.5)
    radii = (0.33 + 0.19 * heads[:, 2]) * (0.85 + 0.35 * rng.field("size", index[: len(heads)]))
    blooms = [
        bloom(rng.pick("daisy", [11, 14]), CHALK, scheme.bold),
        bloom(rng.pick("poppy", [5, 6]), scheme.bold, scheme.deep),
        bloom(rng.pick("cosmos", [7, 9]), scheme.second, CHALK),
    ]
    green = lerp(GREEN, scheme.deep, 0.35)
    return grouped(
        (piece.light_box(piece.disc(2.1), scheme) + chrome(piece.hoop(2.1, 0.07), GOLD)).placed((-2.6, 0, 1.4)),
        (flower_bed(rng.fork(f"bed {it}"), heads[it::3], radii[it::3], head, green) for it, head in enumerate(blooms)),
        gloss(_rays(9, 2.7, 0, petals=True).placed((0, 0, INLAY / 2)), CHALK),
        gloss(_inlay(1.2), scheme.bold),
        piece.hopping_ball(0.4).placed([(-0.6, -3.4, 0), (2.0, 4.6, 0)]),
        piece.glass_ball(0.3).placed([(0.2, 2.9, 0), (2.4, -3.2, 0)]),
    )


def _inlay(radius: float) -> Mesh:
    return shapes.lathe([(radius, INLAY), (0, INLAY)], 96)


def _rays(count: int, radius: float, twist: float, petals: bool = False) -> Mesh:
    """Level wedges with equal gaps, or with `petals`, wedges with round ends."""
    along = np.sin(np.linspace(0.02, QUARTER, 20))[:, None]
    width = np.sqrt(1.0001 - along**8) * 1.8 if petals else 1
    angle = twist * along + width * QUARTER / count * np.linspace(1, -1, 3)
    wedge = shapes.surface(radius * along[..., None] * vectors(np.cos(angle), np.sin(angle), 0))
    return wedge.placed(heading=TAU * np.arange(count) / count)


def _bob(band: Band, it: np.ndarray) -> Matrices:
    sway = np.sin(1.3 * band.clock + 2 * it)
    return placed(vectors(0.1 * sway, 0, 0.06 * band.kick + 0.04 * band.bass), heading=0.2 * band.clock, bank=0.05 * sway)


def _overhead(rng: Rng, count: int) -> np.ndarray:
    """Points in the air, above the lead and across the set."""
    index = np.arange(count)
    y = 6.5 * (2 * (index * 0.618 % 1) - 1)
    return vectors(-2.5 + 3 * rng.field("deep", index), y, 3.1 + 2.6 * (index + 0.5) / count - 0.08 * np.abs(y))


def _foreground(scheme: Scheme) -> Group:
    """Low things for the camera to look past."""
    return grouped(
        piece.hopping_ball(0.42, scheme.second).placed((4.0, 2.5, 0)),
        chrome(ball(0.22, 32).placed((4.5, 1.8, 0.22)), GOLD),
        terrazzo(block((0.6, 0.6, 0.4), (3.7, -2.6, 0), 0.025, heading=0.5), CHALK),
        gloss(piece.hoop(0.26, 0.11).placed((3.7, -2.6, 0.77), heading=0.5), scheme.bold),
    )
