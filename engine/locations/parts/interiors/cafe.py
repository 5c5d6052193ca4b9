"""A furnished cafe, at real size. The lead stands at the origin, with the window behind it."""

import numpy as np

from songstage.engine.locations.parts.interiors import belongings, furniture, houseplants, room_lamps
from songstage.engine.locations.parts.interiors.finishes import CREAM
from songstage.engine.locations.parts.interiors.forms import QUARTER
from songstage.engine.locations.parts.interiors.group import Group, grouped
from songstage.engine.locations.parts.interiors.pictures import gallery
from songstage.engine.locations.parts.interiors.room_decor import (
    Decor,
    ceiling_lights,
    near_end,
)
from songstage.engine.locations.parts.interiors.room_shell import (
    BRICK,
    Shell,
    bricks,
    grid_bars,
    plastered,
    window,
)
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import archway, rectangle
from songstage.engine.transforms import vectors


def cafe(decor: Decor) -> Group:
    """A bar along one side, tables along the other, and a shop front on the street."""
    rng, wood, paint = decor.rng, decor.wood, decor.paint
    shell = Shell(rng.uniform("width", 3.1, 3.3), 3.25)
    bays, half, columns = rng.pick(
        "bays", [((-1.85, 0, 1.85), 0.82, 1), ((0.0,), 2.0, 3), ((-1.55, 0, 1.55), 0.66, 1)]
    )
    bay = (
        archway(half, 0.55, 2.95, min(half, 0.8)) if rng.chance("arched", 0.6) else rectangle(half, 0.55, 2.9)
    )
    floors = [shell.tiles(0.33 * CREAM, 0), shell.tiles(0.33 * CREAM, QUARTER / 2), shell.floor(0.7 * wood)]
    setting = grouped(
        furniture.round_table(0.36, 0.74, CREAM),
        furniture.bentwood_chair(0.6 * wood).placed([(0.58, 0.1, 0), (-0.55, -0.1, 0)], heading=(3.4, 0.3)),
    )
    tables = np.array([(-1.3, 1.65, 0), (-0.1, shell.half - 0.7, 0), (1.95, shell.half - 0.55, 0)])
    beside = [
        setting.placed(tables[1], heading=0.2)
        + room_lamps.candles(tables[1:2] + np.array([0, 0, 0.74]), np.array([0.1])),
        shell.right(furniture.piano(0.5 * wood), -0.1),
        furniture.sofa(rng, 3, decor.cloth, wood).placed((0, shell.half - 0.5, 0), heading=-QUARTER),
    ]
    bar = 1.25 - shell.half
    return grouped(
        shell.walls(
            [bay + np.array([it, 0]) for it in bays],
            *rng.pick("walls", [(bricks, BRICK), (plastered, 0.6 * decor.cloth + 0.04)]),
        ),
        rng.pick("floor", floors).unreflected(),
        shell.ceiling(0.5 * paint, 0.5 * wood).unreflected(),
        shell.panelling(1.1, paint),
        shell.back(window(bay, grid_bars(bay, columns, (2.15,)), 0.4 * paint, decor.rain), bays),
        shell.right(decor.sign(["cup", "cup", "moon"], 0.85).placed(scale=1.3), -1.35, 2.0),
        shell.left(furniture.back_bar(rng, 3.6, 0.5 * wood), 0).unreflected(),
        furniture.counter(3.2, paint, wood).placed((0.1, bar, 0), heading=QUARTER),
        furniture.stool(decor.cloth).placed(vectors(np.arange(-1.1, 1.5, 0.75), bar + 0.42, 0)),
        decor.cat().placed((0.3, bar - 0.06, 1.05), heading=QUARTER),
        belongings.record_player(rng, wood, decor.neon).placed((-0.9, bar - 0.2, 1.05), heading=QUARTER),
        room_lamps.pendant(1.1, paint).placed(vectors(np.array([-1.1, 0, 1.1]), bar, shell.height)),
        room_lamps.lamplight(1.1).placed((0, bar + 0.45, 1.9)),
        setting.placed(tables[::2], heading=(1.3, -0.2)),
        rng.pick("beside", beside),
        room_lamps.candles(tables[::2] + np.array([0, 0, 0.74]), np.full(2, 0.1)),
        room_lamps.pendant(1.2, paint).placed(tables + np.array([0, 0, shell.height])),
        room_lamps.lamplight(0.95).placed(tables[1] + (0, 0, 1.8)),
        shell.right(gallery(rng, 9), 0.6, 1.9).unreflected(),
        shell.right(belongings.clock(), 2.3, 2.2),
        decor.plant(-1.7, shell.half - 0.45, 1.5),
        houseplants.hanging_ivy(rng, 0.7).placed(
            vectors(-1.75, rng.uniform("ivy", 0.95, 1.5) * SIDES, shell.height)
        ),
        ceiling_lights(decor, shell, 3.0, 0.028).unreflected(),
        near_end(decor, shell).unreflected(),
    )
