"""Models of a giant's skeleton."""

from collections.abc import Iterator

import numpy as np

from songstage.engine.actors.body import GLOW
from songstage.engine.easing import TAU, lerp
from songstage.engine.rng import Rng
from songstage.engine.scenes.flights.lofts import Solid, curve, divided, lathe, tube
from songstage.engine.transforms import rotation, translation, vectors


def rib_pair(rng: Rng, level: int, crest: float) -> Iterator[Solid]:
    """A vertebra 1 above the origin, and ribs that curve down to the ground about 0.75 to either side."""
    sides = (9, 6, 5)[level]
    centrum = vectors([-0.16, -0.13, -0.08, 0, 0.08, 0.13, 0.16], 0, 1.06)
    yield tube(centrum, (0.05, 0.095, 0.075, 0.062, 0.075, 0.095, 0.05), sides)
    spine = curve(
        [(0, 0, 1.08), (0.02, 0, 1.1 + 0.4 * crest), (0.12, 0, 1.2 + crest * rng.uniform("spine", 0.7, 1))],
        level,
    )
    yield tube(spine, np.linspace(0.05, 0.008, len(spine)), sides)
    for side in (1, -1):
        bow = rng.uniform(f"bow {side}", 0.82, 0.92)
        corners = [
            (0, 0.04, 1.06),
            (0, 0.3, 1.13),
            (0.05, 0.68, 0.95),
            (0.12, bow, 0.55),
            (0.18, bow - 0.04, 0.2),
            (0.22, 0.7, -0.08),
        ]
        path = curve(corners[: 4 if rng.chance(f"snapped {side}", 0.12) else 6], level) * (1, side, 1)
        yield tube(
            path, np.interp(np.linspace(0, 1, len(path)), (0, 0.15, 0.4, 1), (0.05, 0.03, 0.04, 0.014)), sides
        )


def skull(rng: Rng, level: int) -> Iterator[Solid]:
    """A long horned skull that gapes toward +x, with its jaw on the ground."""
    sides, gape = (14, 9, 6)[level], translation((-0.6, 0, 0.3)) @ rotation((0, 1, 0), -0.4)
    x, radius = divided(
        [(-0.2, 0.08), (-0.05, 0.24), (0.2, 0.27), (0.42, 0.2), (0.6, 0.15), (1.1, 0.11), (1.3, 0.04)],
        3 - level,
    ).T
    upper = [tube(vectors(x, 0, radius), radius, sides)]
    for side in (1, -1):
        jaw = curve(
            [
                (-0.65, 0.2 * side, 0.3),
                (-0.45, 0.25 * side, 0.03),
                (0.2, 0.15 * side, 0.02),
                (0.65, 0.03 * side, 0.06),
            ],
            level,
        )
        yield tube(jaw, np.linspace(0.08, 0.04, len(jaw)), sides)
        horn = curve(
            [
                (0.05, 0.15 * side, 0.42),
                (-0.15, 0.45 * side, 0.55),
                (-0.1, 0.6 * side, 0.9),
                (0.15, 0.45 * side, 1.1),
            ],
            level,
        )
        turn = np.linspace(0, TAU, sides + 1)
        brow = vectors(
            0.33 + 0.11 * np.cos(turn), side * (0.22 - 0.04 * np.cos(turn)), 0.29 + 0.085 * np.sin(turn)
        )
        upper += [tube(horn, np.linspace(0.075, 0.004, len(horn)), sides), tube(brow, 0.025, 5)]
        upper.append(tube([(0.33, 0, 0.29), (0.33, 0.22 * side, 0.29)], 0.085, 8, GLOW))
        for share in np.linspace(0, 1, (9, 7, 4)[level]):
            long, y = 0.09 + 0.12 * share**4, side * lerp(0.12, 0.04, share)
            upper.append(
                lathe([(0.002, -long), (0.028, 0.06)], 5).moved(translation((lerp(0.5, 1.2, share), y, 0)))
            )
            yield lathe([(0.024, 0), (0.002, long + 0.04)], 5).moved(
                translation((lerp(-0.1, 0.58, share), 1.4 * y, 0.04))
            )
    yield from (it.moved(gape) for it in upper)
