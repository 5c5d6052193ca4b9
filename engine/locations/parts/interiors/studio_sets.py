"""Four sets for a studio. The lead stands at the origin, with a plain shape behind it."""

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors import balloons, sculptures
from songstage.engine.locations.parts.interiors.finishes import IRON, chrome, gloss
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, puck, rod
from songstage.engine.locations.parts.interiors.giant_flowers import bloom, flower_bed
from songstage.engine.locations.parts.interiors.group import Group, grouped
from songstage.engine.locations.parts.interiors.paints import CHALK, GOLD, GREEN, SILVER, Scheme
from songstage.engine.locations.parts.interiors.patterns import (
    chequered,
    dashed,
    gridded,
    striped,
    stucco,
)
from songstage.engine.locations.parts.interiors.sculptures import INLAY
from songstage.engine.locations.parts.outlines import archway, rectangle
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors


def memphis(rng: Rng, scheme: Scheme) -> Group:
    """Patterned flats, totems and squiggles."""
    if rng.chance("rainbow", 0.35):
        centre = grouped(
            gloss(sculptures.bent_tube(1.55 + 0.4 * it, 3.2 + 0.4 * it, 0.2), scheme.cycle(it))
            for it in range(3)
        )
        centre += sculptures.light_box(archway(1.5, 0, 3.2), scheme) + sculptures.marquee(
            archway(1.25, 0, 2.9), 21
        ).placed((0.12, 0, 0))
    else:
        outline = rng.pick(
            "centre",
            [
                sculptures.circle(2.0, 1.6),
                sculptures.polygon(4, 2.8) + np.array([0, 1.4]),
                sculptures.polygon(3, 3.6) + np.array([0, 1.1]),
            ],
        )
        centre = sculptures.framed(outline, scheme, rng.pick("frame", [striped, gloss]))
    peak = rng.uniform("peak", 3.6, 4.8)
    flats = [
        gridded(shapes.slab([rectangle(1.26, 0, rng.uniform("grid", 3.4, 4.6))], 0.15), CHALK),
        dashed(shapes.slab([archway(1.3, 0, rng.uniform("arch", 3.6, 4.6))], 0.15), scheme.second),
        stucco(shapes.slab([[(-1.9, 0), (1.9, 0), (0.3, peak)]], 0.3), scheme.bold),
        stucco(sculptures.stairs(6, 0.5, 0.5, 0.6).placed((0, -1.5, 0)), scheme.deep),
    ]
    spots = np.array([(-4.2, 2.7, 0), (-4.2, -2.8, 0), (-4.9, 5.2, 0), (-4.9, -5.2, 0)])
    order = np.argsort(rng.field("flats", np.arange(4)))
    totems = [
        (
            rng.uniform(f"x {y}", -2.4, -1.0),
            y + rng.uniform(f"y {y}", 0, 1.2),
            rng.pick(f"count {y}", [2, 4, 5]),
        )
        for y in (3.2, -4.6)
    ]
    floors = [
        chequered(shapes.plane(3.9, 11.7).placed(heading=rng.uniform("runner", 0.3, 0.9)), CHALK),
        dashed(
            sculptures.inlay(3.6).mapped(sculptures.inlay(3.6).points[:, :2]).placed((0, 0, -INLAY)), CHALK
        ),
        striped(shapes.plane(3, 2.2).placed(heading=0.8, scale=2.4), CHALK),
    ]
    return grouped(
        centre.placed((-3.2, 0, 0)),
        (flats[it].placed(at, heading=-0.06 * at[1]) for it, at in zip(order, spots, strict=True)),
        (
            sculptures.totem(rng.fork(f"totem {y}"), scheme, count).placed((x, y, 0), heading=y)
            for x, y, count in totems
        ),
        rng.pick("floor", floors).placed((0.6, 0, INLAY / 2)),
        gloss(sculptures.inlay(1.75), 0.8 * scheme.bold),
        sculptures.hopping_ball(0.55).placed((-0.9, -2.6, 0)),
        sculptures.on_plinth(sculptures.glass_ball(0.38), 0.36, 0.6).placed((0.6, 3.9, 0)),
        gloss(sculptures.squiggle(2.6, 3, 0.12), scheme.second).placed((1.4, -4.2, 0.33), heading=0.5),
        sculptures.sprinkles(rng, scheme, _overhead(rng, 8)),
    )


def balloon_set(rng: Rng, scheme: Scheme) -> Group:
    """A garland of balloons, in a field of balls."""
    radius = rng.uniform("radius", 2.1, 2.4)
    turn = np.linspace(-0.6, rng.pick("sweep", [2.5, 3.75]), 9)
    path = vectors(-2.9, radius * np.cos(turn), 1.5 + radius * np.sin(turn))
    path = np.concatenate([[(-1.8, radius + 1.2, 0.2)], path])
    bunches = balloons.bunch(rng, scheme, 3.6).placed(
        [(-2.2, -3.9, 0), (-3.2, 4.9, 0), (-3.6, -6.5, 0)], scale=(0.95, 1.15, 1.25)
    )
    return grouped(
        sculptures.light_box(sculptures.circle(radius, 1.5), scheme).placed((-3.3, 0, 0)),
        sculptures.marquee(sculptures.circle(radius - 0.15, 1.5), 40).placed((-3.2, 0, 0)),
        gloss(sculptures.inlay(1.9), scheme.second),
        balloons.garland(rng, scheme, path),
        balloons.ball_field(rng, scheme, 2.5),
        rng.pick("overhead", [bunches, balloons.canopy(scheme)]),
    )


def op_art(rng: Rng, scheme: Scheme) -> Group:
    """Rings that circle each other, rays on the floor, and turning discs."""
    tones = np.array([CHALK, IRON, CHALK, scheme.bold, CHALK, IRON, CHALK, scheme.second])
    outline = rng.pick(
        "outline", [sculptures.circle(1.55, 0), sculptures.polygon(4, 2.0), sculptures.circle(1.8, 0)]
    )

    def ring(number: int) -> Group:
        def circle(cue: Cue, _: np.ndarray) -> Matrices:
            angle, offset = 0.35 * cue.step, 0.075 * (7 - number)
            return placed(
                (0, offset * np.cos(angle), 0.5 * offset * np.sin(angle)), scale=1 + 0.02 * cue.kick
            )

        face = (
            stucco(shapes.slab([outline * (1 + 0.21 * number)], 0.12), tones[number])
            if number
            else sculptures.light_box(outline, scheme)
        )
        return face.driven(circle).placed((-3.2 - 0.16 * number, 0, 1.35))

    blades, twist = rng.pick("blades", [6, 8]), rng.uniform("twist", 1.0, 2.2)
    face = _rays(blades, 1, twist).placed((0.06, 0, 0), pitch=-QUARTER)
    wheel = (
        gloss(sculptures.disc(1.0, 0.1), CHALK)
        + gloss(face, IRON)
        + chrome(sculptures.hoop(1.0, 0.06), GOLD)
        + gloss(ball(0.2, 20), scheme.bold)
    )
    hubs = np.array([(-2.6, 4.5, 3.0), (-2.2, -4.3, 2.6), (-1.2, 5.6, 1.3), (-3.6, -6.3, 3.8)])
    hubs[:, 2] *= 0.75 + 0.5 * rng.field("hubs", np.arange(4))
    poles = rod(np.stack([hubs * (1, 1, 0), hubs], axis=1) - (0.1, 0, 0), 0.04, sides=8)
    turning = wheel.driven(lambda cue, it: placed(bank=0.2 * cue.step * (-1) ** it))
    pillars = np.array([(-1.2, 3.2, 0), (-0.6, -3.3, 0), (-1.6, -6.0, 0)])
    return grouped(
        map(ring, range(rng.pick("rings", [6, 8]))),
        gloss(sculptures.inlay(6.8).placed((0, 0, -INLAY / 2)), CHALK),
        gloss(
            _rays(rng.pick("rays", [10, 14]), 6.8, rng.pick("swirl", [0, 1.2, -1.2])).placed((0, 0, INLAY)),
            scheme.deep,
        ),
        gloss(sculptures.inlay(1.5).placed((0, 0, INLAY)), scheme.bold),
        turning.placed(hubs, heading=-0.08 * hubs[:, 1], scale=(1.15, 1.05, 0.75, 1.0)),
        chrome(poles, SILVER),
        striped(puck(0.36, 1.26, 0.03, 36), CHALK).placed(pillars),
        sculptures.hopping_ball(0.45).placed(pillars[0] + (0, 0, 1.26)),
        sculptures.hopping_ball(0.42, scheme.second).placed(pillars[1:] + np.array([0, 0, 1.26])),
        sculptures.mobile(rng, scheme).placed([(0.2, -2.6, 4.7), (-1.5, 0.6, 7.0)]),
    )


def flowers(rng: Rng, scheme: Scheme) -> Group:
    """A garden of porcelain flowers round a low sun."""
    index = np.arange(24)
    # An arch of tall ones, a hedge of lower ones at each side, and small ones at the front.
    turn = np.linspace(0.3, np.pi - 0.3, 7)
    arch = vectors(-3.0 - 0.7 * (index[:7] % 2), 3.1 * np.cos(turn), 1.2 + 2.7 * np.sin(turn))
    arch = np.delete(arch, 3, axis=0)
    hedge = [
        (-2.8, 5.6, 3.5),
        (-1.5, 5.0, 1.5),
        (-3.0, 7.4, 2.2),
        (-1.5, 2.3, 0.9),
        (-2.0, 3.7, 1.5),
        (0.8, 3.9, 0.9),
        (3.6, 2.5, 0.55),
        (-4.6, 6.2, 5.0),
    ]
    heads = np.concatenate([arch, hedge, np.array(hedge) * (1, -1, 0.9)])
    heads += 0.6 * (rng.field("stray", index[: len(heads), None], np.arange(3)) - 0.5) * (1, 1, 0.5)
    radii = (0.33 + 0.19 * heads[:, 2]) * (0.85 + 0.35 * rng.field("size", index[: len(heads)]))
    blooms = [
        bloom(rng.pick("daisy", [11, 14]), CHALK, scheme.bold),
        bloom(rng.pick("poppy", [5, 6]), scheme.bold, scheme.deep),
        bloom(rng.pick("cosmos", [7, 9]), scheme.second, CHALK),
    ]
    outline = rng.pick(
        "sun",
        [
            sculptures.circle(1.95, 1.35),
            archway(1.65, -0.2, 3.3),
        ],
    )
    return grouped(
        sculptures.framed(outline, scheme, gloss).placed((-2.6, 0, 0)),
        (
            flower_bed(rng.fork(f"bed {it}"), heads[it::3], radii[it::3], head, GREEN)
            for it, head in enumerate(blooms)
        ),
        gloss(_rays(9, 2.7, 0, petals=True).placed((0, 0, INLAY / 2)), CHALK),
        gloss(sculptures.inlay(1.2), scheme.bold),
        sculptures.hopping_ball(0.4).placed([(-0.6, -3.4, 0), (2.0, 4.6, 0)]),
        balloons.clouds(rng).placed((-0.5, 0, 0.4)),
    )


def _rays(count: int, radius: float, twist: float, petals: bool = False) -> Mesh:
    """Level wedges with equal gaps, or with `petals`, wedges with round ends."""
    along = np.sin(np.linspace(0.02, QUARTER, 20))[:, None]
    width = np.sqrt(1.0001 - along**8) * 1.8 if petals else 1
    angle = twist * along + width * QUARTER / count * np.linspace(1, -1, 3)
    wedge = shapes.surface(radius * along[..., None] * vectors(np.cos(angle), np.sin(angle), 0))
    return wedge.placed(heading=TAU * np.arange(count) / count)


def _overhead(rng: Rng, count: int) -> np.ndarray:
    """Points in the air, above the lead and across the set."""
    index = np.arange(count)
    y = 6.5 * (2 * (index * 0.618 % 1) - 1)
    return vectors(
        -2.5 + 3 * rng.field("deep", index), y, 3.1 + 4.5 * ((index + 0.5) / count) ** 1.6 - 0.08 * np.abs(y)
    )
