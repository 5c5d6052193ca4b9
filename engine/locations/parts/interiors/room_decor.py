"""The colours of one song's room, and the furnishings that several kinds of room share."""

from dataclasses import dataclass

import numpy as np

from songstage.engine.locations.parts.interiors import belongings, furniture, houseplants, room_lamps
from songstage.engine.locations.parts.interiors.finishes import CREAM
from songstage.engine.locations.parts.interiors.group import Group, grouped
from songstage.engine.locations.parts.interiors.pictures import gallery
from songstage.engine.locations.parts.interiors.room_shell import (
    BACK,
    Shell,
    door,
)
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.site import Colour
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors


@dataclass(frozen=True, eq=False)
class Decor:
    rng: Rng
    wood: Colour
    paint: Colour
    cloth: Colour
    neon: Colour
    rain: Colour  # the radiance of water on the glass
    bulbs: Colour  # (n, 3): the colours of fairy lights, in turn

    def cat(self) -> Group:
        return belongings.sleeping_cat(
            self.rng.pick("fur", [(0.75, 0.3, 0.07), (0.8, 0.4, 0.12), (0.7, 0.65, 0.58)])
        ).placed(scale=1.2)

    def plant(self, x: float, y: float, height: float) -> Group:
        return houseplants.floor_plant(self.rng.fork(f"plant {x}"), height).placed((x, y, 0))

    def sign(self, names: list[str], reach: float) -> Group:
        return room_lamps.neon(room_lamps.neon_figure(self.rng.pick("sign", names)), self.neon, reach).placed(
            (0.05, 0, 0)
        )


def seat_with_cat(decor: Decor, width: float) -> Group:
    rng, end = decor.rng.fork("seat"), width / 2
    return grouped(
        furniture.window_seat(rng, width, 0.5 * decor.paint + 0.1 * CREAM, 0.7 * decor.wood),
        belongings.scatter_cushions(rng, [(0.3, 0.22 - end, 0.5), (0.36, 0.5 - end, 0.5)]),
        decor.cat().placed((0.31, end - 0.42, 0.5), stretch=(1, -1, 1)),
        room_lamps.candles(vectors(0.65, end + np.array([-0.1, 0.02, 0.1]), 0), np.array([0.14, 0.26, 0.18])),
        room_lamps.candles(vectors(0.4, np.array([-0.06, 0.03]) + end - 0.95, 0.5), np.array([0.09, 0.15])),
    ).placed((BACK, 0, 0))


def ceiling_lights(decor: Decor, shell: Shell, height: float, size: float) -> Group:
    """Lights that zigzag across the ceiling."""
    along = np.array([-1.8, -1.6, 0.2, 1.2, 2.0, 2.6]) + decor.rng.uniform("strings", -0.1, 0.9) * np.array(
        [0, 1, 1, 0, 0, 0]
    )
    hooks = vectors(along, shell.half * np.resize(SIDES, 6), height)
    return room_lamps.fairy_lights(hooks, decor.rng.uniform("sag", 0.3, 0.45), decor.bulbs, 12 * size, size)


def near_end(decor: Decor, shell: Shell) -> Group:
    """What the camera looks past, and what a lead of metal reflects."""
    rng = decor.rng.fork("near")
    tops = [
        belongings.book_pile(rng, 3).placed((0.05, 0.15, 0))
        + room_lamps.candles(np.array([(-0.24, 0.0, 0), (-0.2, 0.1, 0)]), np.array([0.1, 0.17])),
        belongings.record_player(rng, decor.wood, decor.neon).placed((0, 0.12, 0), heading=-0.5, scale=0.9)
        + room_lamps.candles(np.array([(-0.25, -0.2, 0)]), np.array([0.12])),
        room_lamps.shaded_lamp(0.26, 0.1, 0).placed((-0.1, 0.18, 0))
        + belongings.book_pile(rng, 2).placed((0.18, 0.08, 0)),
    ]
    top = (
        rng.pick("on the table", tops)
        + belongings.mug().placed((0.05, -0.24, 0))
        + room_lamps.lamplight(0.42).placed((0.1, -0.2, 0.45))
    )
    table = rng.pick(
        "table",
        [furniture.round_table(0.42, 0.55, decor.wood), furniture.table(0.65, 0.85, 0.55, decor.wood)],
    )
    foreground = (table + top.placed((0, 0, 0.55))).placed((2.25, 1.35, 0)) + decor.plant(2.6, -1.95, 1.3)
    return grouped(
        foreground,
        furniture.sofa(rng, 2, decor.cloth, decor.wood).placed((4.2, -1.9, 0), heading=2.4),
        shell.front(door(decor.paint), -0.9),
        shell.front(gallery(rng, 4), 0.2, 1.6),
        shell.front(furniture.bookcase(rng, 1.0, 6, decor.wood), 1.25),
        room_lamps.shaded_lamp(1.35, 0.22, 0).placed((4.3, 2.0, 0)),
    )
