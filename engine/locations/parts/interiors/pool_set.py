"""A studio set round a pool."""

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors import balloons, houseplants, sculptures
from songstage.engine.locations.parts.interiors.finishes import chrome, gloss
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, puck
from songstage.engine.locations.parts.interiors.group import Group, grouped, still
from songstage.engine.locations.parts.interiors.paints import CHALK, GREEN, SILVER, Scheme
from songstage.engine.locations.parts.interiors.patterns import (
    pool_water,
    striped,
    stucco,
    terrazzo,
    tiled,
)
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import archway
from songstage.engine.modelling import shapes
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

PODIUM = 0.16  # metres: the height of the island


def pool(rng: Rng, scheme: Scheme) -> Group:
    """Arches and stairs, round an island in a pool."""
    half, height = rng.uniform("arch", 1.35, 1.7), rng.uniform("height", 3.7, 4.3)
    bays = [
        archway(0.62, 0.01, 2.7) + np.array([half + 1.25 + 1.7 * it, 0])
        for it in range(rng.pick("bays", [2, 3]))
    ]
    end = bays[-1][0, 0] + 0.5
    crown = archway(half + 0.55, 0, height + 0.55)[1:-1]
    outline = [
        (end, 0),
        (end, 3.3),
        (half + 0.55, 3.3),
        *crown[crown[:, 1] > 3.3],
        (-half - 0.55, 3.3),
        (-half - 0.55, 0),
    ]
    nested = (
        stucco(
            shapes.slab(
                [archway(half + 0.3, 0, height + 0.3), archway(half - 0.2 * it, 0.01, height - 0.2 * it)],
                0.35,
            ),
            colour,
        ).placed((-3.3 - 0.4 * it, 0, 0))
        for it, colour in ((1, CHALK), (2, scheme.second))
    )
    steps, tread, rise = 9, 0.33, 0.3
    flight = tiled(sculptures.stairs(steps, tread, rise, 1.3), CHALK)
    tower = stucco(
        shapes.slab([archway(1.0, 0, 5.6), archway(0.55, 2.72, 5.1), archway(0.5, 0.01, 2.0)], 1.3),
        scheme.second,
    )

    def descend(cue: Cue, it: np.ndarray) -> Matrices:
        down = (cue.step / 2 + 3 * it) % steps
        arc, size = 4 * (down % 1) * (1 - down % 1), np.minimum(down, steps - down).clip(0, 0.5) / 0.5
        return placed(
            vectors(tread * (steps - down - 0.5), 0, rise * (steps - down) + 0.35 * arc + 0.24),
            scale=size + 1e-3,
        )

    flight += gloss(ball(0.24, 28), scheme.bold).driven(descend).placed(np.zeros((3, 3)), heading=QUARTER)
    wing = (flight + tower.placed((-1.2, steps * tread - 0.5, 0))).placed(
        (-2.6, -half - 0.2, 0), stretch=(1, -1, 1)
    )
    wings = wing + wing.placed(stretch=(1, -1, 0.8)) if rng.chance("two flights", 0.35) else wing
    rails = sculptures.bent_tube(0.3, 0.9, 0.028).placed(vectors(0.3 * SIDES, 0, 0))
    ring = shapes.torus(0.42, 0.17, 40, 12)
    floats = striped(ring, CHALK).driven(_bob).placed((1.3, -3.2, 0.06)) + gloss(ring, scheme.bold).driven(
        _bob
    ).placed((2.4, 2.7, 0.06))
    palms = (
        (
            gloss(sculptures.column(0.36, 0.8), CHALK)
            + houseplants.palm(rng.fork(f"palm {y}"), size, GREEN, 11).placed((0, 0, 0.7))
        ).placed((x, y, 0))
        for x, y, size in ((-1.4, 4.8, 3.0), (0.6, -4.7, 2.4))
    )
    water = np.array([0.04, 0.55, 0.7])
    return grouped(
        tiled(
            shapes.slab([outline, archway(half, 0.01, height), *bays], 0.55).placed((-3.3, 0, 0)), scheme.bold
        ),
        nested,
        sculptures.light_box(archway(half, 0, height), scheme).placed((-4.35, 0, 0)),
        sculptures.marquee(archway(half + 0.25, 0, height + 0.25), 23).placed((-3.0, 0, 0)),
        wings,
        still(
            Prop(
                sculptures.inlay(4.9).placed((1.5, 0, 0)),
                pool_water(lerp(water, scheme.second, 0.15)),
                casts_shadow=False,
                reflected=False,
            )
        ),
        gloss(shapes.torus(5.0, 0.16, 96, 10).placed((1.5, 0, 0), stretch=(1, 1, 0.6)), CHALK),
        gloss(sculptures.inlay(1.5).placed((0, 0, PODIUM)), scheme.bold),
        terrazzo(
            puck(2.0, PODIUM, 0.04, 72)
            + puck(0.42, 0.1, 0.03, 32).placed(
                [(2.6, -0.5, 0), (3.6, -0.9, 0), (4.6, -0.7, 0), (-2.6, 0, 0)]
            ),
            CHALK,
        ),
        chrome(rails.placed((0.6, 4.9, 0)), SILVER),
        floats,
        palms,
        chrome(ball(0.6, 48), SILVER).driven(_bob).placed((-1.2, 3.0, 0.42)),
        gloss(ball(0.3, 32), scheme.second).driven(_bob).placed([(-0.2, 3.5, 0.2), (3.0, -2.6, 0.2)]),
        balloons.clouds(rng),
    )


def _bob(cue: Cue, it: np.ndarray) -> Matrices:
    sway = np.sin(1.3 * cue.clock + 2 * it)
    return placed(
        vectors(0.1 * sway, 0, 0.06 * cue.kick + 0.04 * cue.bass),
        heading=0.2 * cue.clock,
        bank=0.05 * sway,
    )
