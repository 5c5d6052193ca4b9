"""Three furnished rooms, at real size. The lead stands at the origin, with the window behind it."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.locations.parts.interiors import belongings, furniture, houseplants, room_lamps
from songstage.engine.locations.parts.interiors.finishes import CREAM, IRON, matte, wooden
from songstage.engine.locations.parts.interiors.fireplace import MANTEL, fireplace
from songstage.engine.locations.parts.interiors.forms import QUARTER, block, rod
from songstage.engine.locations.parts.interiors.group import Group, grouped
from songstage.engine.locations.parts.interiors.pictures import gallery, picture
from songstage.engine.locations.parts.interiors.room_decor import (
    Decor,
    ceiling_lights,
    near_end,
    seat_with_cat,
)
from songstage.engine.locations.parts.interiors.room_shell import (
    BACK,
    BRICK,
    FRONT,
    Shell,
    blind,
    boarded,
    bricks,
    curtains,
    grid_bars,
    plastered,
    window,
)
from songstage.engine.locations.parts.interiors.rugs import rug
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import archway, rectangle
from songstage.engine.modelling import shapes
from songstage.engine.transforms import vectors


def loft(decor: Decor) -> Group:
    """A bedroom and study, with a factory window."""
    rng, wood = decor.rng, decor.wood
    shell, half = Shell(rng.uniform("width", 2.75, 3.0), 3.15), rng.uniform("window", 1.45, 1.75)
    arched = rng.chance("arched", 0.6)
    opening = (
        archway(half, 0.6, 2.95, rng.uniform("rise", 0.4, 1.2)) if arched else rectangle(half, 0.6, 2.85)
    )
    bars = grid_bars(
        opening, rng.pick("columns", [3, 5]), rng.pick("transoms", [(1.1, 2.3), (1.15, 1.7, 2.25)])
    )
    shades = Group() if arched else blind(half, 2.85, 0.7, 0.4 * CREAM)
    bare = rng.chance("brick", 0.45)
    surface = bricks if bare else rng.pick("painted", [bricks, plastered])
    shift = rng.uniform("desk", 0.1, 0.5)
    corner = [
        furniture.bed(rng, decor.cloth, wood).placed((BACK + 0.25, shell.half - 0.75, 0)),
        furniture.sofa(rng, 3, decor.cloth, wood).placed((-0.95, shell.half - 0.6, 0), heading=-1.45),
    ]
    desk = grouped(
        furniture.table(0.65, 1.4, 0.75, wood).placed((0.35, 0, 0)),
        room_lamps.shaded_lamp(0.42, 0.17, 0.85).placed((0.35, 0.45, 0.75)),
        belongings.book_pile(rng, 5).placed((0.3, -0.45, 0.75)),
        furniture.bentwood_chair(0.5 * wood).placed((0.85, -0.1, 0), heading=2.6),
        (furniture.shelf(rng.fork(f"shelf {z}"), 1.4, wood).placed((0, 0, z)) for z in (1.55, 1.98)),
        houseplants.ivy(rng, 0.7).placed((0.2, -0.8, 1.98)),
    )
    return grouped(
        shell.walls([opening], surface, BRICK if bare else 1.5 * decor.paint),
        shell.floor(wood),
        shell.ceiling(0.6 * wood, 0.5 * wood),
        shell.back(window(opening, bars, IRON, decor.rain) + shades, 0),
        shell.back(curtains(half + 0.35, 2.92, 0.55, decor.cloth, tied=False), 0),
        seat_with_cat(decor, 2 * half - 0.5),
        rng.pick("corner", corner),
        shell.back(decor.sign(["moon", "heart"], 0.7), shell.half - 0.5, 1.85),
        shell.right(gallery(rng, 6), -0.9, 1.75),
        shell.right(furniture.sideboard(rng, wood, decor.neon), 1.25),
        shell.right(furniture.shelf(rng, 1.3, wood), 1.25, 1.6),
        room_lamps.shaded_lamp(1.55, 0.24, 1.0).placed((0.3, shell.half - 0.4, 0)),
        shell.back(furniture.bookcase(rng, 0.8, 7, wood), 0.5 - shell.half),
        shell.left(desk, -0.9 + shift),
        shell.left(belongings.guitar(), 0.15 + shift),
        shell.left(furniture.bookcase(rng.fork("second"), 1.1, 4, wood), 1.1 + shift),
        shell.left(room_lamps.shaded_lamp(0.3, 0.13, 0).placed((0.2, 0, 0)), 1.1 + shift, 1.55),
        decor.plant(-1.35, -1.55, 1.5),
        houseplants.hanging_ivy(rng, 0.85).placed([(-1.5, 1.25, shell.height), (1.5, -1.6, shell.height)]),
        room_lamps.paper_lantern(0.24, 0.6).placed((0.6, 1.5, shell.height)),
        ceiling_lights(decor, shell, 2.9, 0.016),
        belongings.floor_clutter(rng).placed((0.5, -1.7, 0), heading=0.5),
        rug(rng, 3.0, 2.5).placed((0.3, -0.1, 0), heading=rng.uniform("askew", -0.15, 0.15)),
        near_end(decor, shell),
    )


def attic(decor: Decor) -> Group:
    """Under the rafters, with a window in the gable and a skylight in the slope."""
    rng, wood = decor.rng, decor.wood
    shell, eaves = Shell(3.0, rng.uniform("ridge", 3.9, 4.3)), 1.15
    slope, length = np.arctan2(shell.height - eaves, shell.half), np.hypot(shell.height - eaves, shell.half)
    bars: list[ArrayLike]
    if rng.chance("round", 0.65):
        circle = shapes.arc(1.22, 0, 2 * np.pi, 48)[:, :2]
        opening, spokes = circle[:-1] + np.array([0, 1.8]), circle[3 : -1 : rng.pick("spokes", [4, 6])]
        bars = [
            0.6 * circle + (0, 1.8),
            *(np.outer((0.6, 1), spoke) + np.array([0, 1.8]) for spoke in spokes),
        ]
    else:
        opening = np.array([(1.6, 0.6), (1.6, 1.9), (0, shell.height - 0.65), (-1.6, 1.9), (-1.6, 0.6)])
        bars = grid_bars(opening, 3, (1.1, 2.3))
    # Each slope is built as a wall that faces x, and then leaned in from its eaves.
    outline, skylight = rectangle((FRONT - BACK) / 2, 0, length + 0.1), rectangle(0.86, 0.55, 2.3)
    along = np.array([-3.3, -2.3, -1.3, -0.4, 0.45, 1.3, 2.3, 3.3])
    rafter = wooden(block((0.16, 0.11, length), (0.08, 0, 0), 0.01), 0.6 * wood)
    plain = rafter.placed(vectors(0, along, 0)) + boarded(shapes.slab([outline], 0.1), 1.3 * wood)
    glazed = rafter.placed(vectors(0, along[along != 2.3], 0)) + boarded(
        shapes.slab([outline, skylight + np.array([2.3, 0])], 0.1), 1.3 * wood
    )
    glazed += window(skylight, grid_bars(skylight, 2, (1.4,)), 0.5 * wood, decor.rain).placed((0.07, 2.3, 0))
    bed = furniture.bed(rng, decor.cloth, wood).placed(
        (BACK + 0.05, 0.75 - shell.half, 0), stretch=(1, 1, 0.8)
    )
    couch = furniture.sofa(rng, 2, decor.paint + 0.05, wood).placed((-0.85, -2.3, 0), heading=1.2)
    hooks = vectors(BACK + 0.15, np.linspace(-2.7, 2.7, 7), 0)
    hooks[:, 2] = shell.height - 0.3 - np.tan(slope) * np.abs(hooks[:, 1])
    return grouped(
        shell.walls([opening], *rng.pick("gable", [(bricks, BRICK), (boarded, decor.paint)]), eaves),
        shell.floor(wood),
        shell.left(glazed.placed(pitch=slope - QUARTER), (BACK + FRONT) / 2, eaves),
        shell.right(plain.placed(pitch=slope - QUARTER), (BACK + FRONT) / 2, eaves),
        wooden(
            block((0.1, 2.2, 0.15), vectors((BACK + FRONT) / 2 + along[1:5], 0, shell.height - 1.0), 0.01),
            0.6 * wood,
        ),
        shell.back(window(opening, bars, 0.4 * wood, decor.rain), 0),
        seat_with_cat(decor, 2.4),
        rng.pick("under the skylight", [bed, couch]),
        furniture.round_table(0.25, 0.45, wood).placed((0.35, -2.3, 0)),
        room_lamps.shaded_lamp(0.38, 0.18, 0.95).placed((0.35, -2.3, 0.45)),
        shell.left(furniture.sideboard(rng, wood, decor.neon), 1.5),
        (shell.right(furniture.bookcase(rng.fork(f"case {x}"), 1.2, 3, wood), x) for x in (-1.3, 0, 1.3)),
        shell.back(belongings.guitar(), 2.2),
        room_lamps.shaded_lamp(1.3, 0.22, 1.0).placed((-1.4, 1.85, 0)),
        furniture.sofa(rng, 1, decor.cloth, wood).placed((-0.45, 2.05, 0), heading=-0.8),
        decor.plant(-1.45, -1.4, 1.3),
        room_lamps.fairy_lights(hooks, 0.16, decor.bulbs, 0.13),
        room_lamps.fairy_lights(
            [(-0.9, -1.5, 2.55), (-0.9, 1.5, 2.55), (1.0, -1.5, 2.55), (2.0, 1.5, 2.55)], 0.2, decor.bulbs
        ),
        (
            room_lamps.paper_lantern(radius, cord, colour).placed((x, y, shell.height - 1.0))
            for x, y, radius, cord, colour in [
                (0.1, 1.0, 0.22, 0.55, room_lamps.WARM),
                (1, -0.95, 0.17, 0.6, room_lamps.WARM),
                (-0.9, -0.9, 0.14, 0.35, decor.neon),
            ]
        ),
        belongings.floor_clutter(rng).placed((0.65, 1.75, 0), heading=-0.9),
        rug(rng, 2.9, 2.4).placed((0.3, 0, 0), heading=rng.uniform("askew", -0.25, 0.25)),
        near_end(decor, shell),
    )


def parlour(decor: Decor) -> Group:
    """A fire and a piano, in a log cabin or a panelled room."""
    rng, wood = decor.rng, decor.wood
    shell, half = Shell(rng.uniform("width", 2.8, 3.0), 3.3), rng.uniform("window", 1.1, 1.25)
    opening = archway(half, 0.6, 3.0)
    fan = shapes.arc(half, 0, np.pi, 24)[:, :2]
    bars = [*grid_bars(rectangle(half, 0.6, 3 - half), 3, (1.2, 3 - half)), fan / 3 + (0, 3 - half)]
    bars += [np.outer((1 / 3, 1), spoke) + np.array([0, 3 - half]) for spoke in fan[4:-1:4]]
    if rng.chance("casement", 0.45):
        opening = rectangle(half, 0.6, rng.uniform("lintel", 2.5, 2.9))
        bars = grid_bars(opening, 3, (1.15, 1.7, 2.25))
    if rng.chance("logs", 0.5):
        z = np.arange(0.12, shell.height, 0.24)[:, None]
        sides = rod(vectors((BACK, FRONT), shell.half * SIDES[:, None, None], z), 0.135, sides=10)
        ends = rod(vectors(BACK - 0.04, SIDES[:, None, None] * (half + 0.1, shell.half), z), 0.135, sides=10)
        walls = shell.walls([opening], boarded, wood) + wooden(sides + ends, 1.3 * wood)
    else:
        walls = shell.walls([opening], plastered, 1.3 * decor.paint) + shell.panelling(1.0, 0.6 * wood)
    hearth = grouped(
        fireplace(rng, shell.height, wood),
        picture(rng, 0.95, 0.7).placed((0.45, 0, 2.1)),
        room_lamps.candles(
            vectors(0.54, np.array([-0.8, -0.68, -0.58, 0.66, 0.78]), MANTEL),
            np.array([0.2, 0.28, 0.13, 0.16, 0.25]),
        ),
        room_lamps.fairy_lights(
            vectors(0.66, np.linspace(-0.92, 0.92, 4), MANTEL - 0.03), 0.12, decor.bulbs, 0.1, 0.012
        ),
    )
    piano = grouped(
        furniture.piano(rng.pick("piano", [0.6 * wood, 1.2 * wood])),
        room_lamps.shaded_lamp(0.4, 0.18, 0).placed((0.25, 0.5, 1.28)),
        room_lamps.lamplight(0.95).placed((0.65, 0.4, 1.6)),
        belongings.book_pile(rng, 3).placed((0.2, -0.1, 1.28)),
        houseplants.ivy(rng, 0.4).placed((0.25, -0.6, 1.28)),
    )
    ring = shapes.arc(0.42, 0, 2 * np.pi, 8)[:-1] - (0, 0, 0.75)
    hoop = shapes.torus(0.42, 0.02, 32, 5).placed((0, 0, -0.76)) + rod(
        np.stack([0 * ring, ring], axis=1)[::2], 0.006
    )
    return grouped(
        walls,
        shell.floor(0.8 * wood),
        shell.ceiling(0.8 * wood, 0.5 * wood),
        shell.back(window(opening, bars, 0.3 * wood, decor.rain), 0),
        shell.back(curtains(half + 0.4, 3.08, 0.72, 0.7 * decor.cloth, tied=True).placed((0.05, 0, 0)), 0),
        seat_with_cat(decor, 2 * half),
        hearth.placed((BACK + 0.65, 0.45 - shell.half, 0), heading=0.9),
        furniture.sofa(rng, 1, decor.cloth, wood).placed((0.75, 0.75 - shell.half, 0), heading=1.9),
        shell.left(furniture.bookcase(rng.fork("left"), 1.3, 7, 0.7 * wood).placed((0.1, 0, 0)), 0.5),
        shell.left(belongings.clock().placed((0.13, 0, 0)), 1.7, 2.0),
        shell.back(furniture.bookcase(rng, 1.05, 7, 0.7 * wood).placed((0.08, 0, 0)), shell.half - 0.72),
        shell.right(piano.placed((0.13, 0, 0)), -0.35),
        shell.right(gallery(rng, 7).placed((0.13, 0, 0)), 0.1, 2.2),
        shell.right(furniture.sideboard(rng, wood, decor.neon).placed((0.13, 0, 0)), 1.4),
        decor.plant(-1.35, 1.5, 1.4),
        (matte(hoop, IRON) + room_lamps.candles(ring, np.full(8, 0.14))).placed(
            [(0.2, 0.9, shell.height), (1.7, -0.25, shell.height + 0.1)]
        ),
        rug(rng, 3.2, 2.7).placed((0.3, 0, 0)),
        near_end(decor, shell),
    )
