"""The walls, windows and curtains of a room, and places on its walls."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.interiors.finishes import (
    BRASS,
    IRON,
    WHITE,
    Finish,
    finish,
    gloss,
    luminous,
    matte,
    metal,
    sheer,
    wooden,
)
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, block, rod
from songstage.engine.locations.parts.interiors.group import Group, grouped
from songstage.engine.locations.parts.interiors.rainy_view import wet_glass
from songstage.engine.locations.parts.interiors.room_lamps import WARM
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import rectangle
from songstage.engine.modelling import materials, shapes
from songstage.engine.transforms import vectors

BACK, FRONT = -2.1, 4.9  # x of the window's wall, and of the wall behind the camera

BRICK = np.array([0.31, 0.15, 0.09])

bricks = finish(lambda: materials.masonry(WHITE, 0.1).but(projected=True, bump=1.5))
plastered = finish(lambda: materials.plaster(WHITE).but(projected=True))
boarded = finish(lambda: materials.planks(WHITE, 0.16).but(projected=True, roughness=0.6))
floorboards = finish(lambda: materials.planks(WHITE, 0.15).but(roughness=0.33))


@dataclass(frozen=True)
class Shell:
    """Left and right are as the camera sees them, when it looks at the window."""

    half: float  # of the width
    height: float

    def back(self, thing: Group, y: ArrayLike, z: float = 0.0) -> Group:
        return thing.placed(vectors(BACK, y, z))

    def front(self, thing: Group, y: ArrayLike, z: float = 0.0) -> Group:
        return thing.placed(vectors(FRONT, y, z), heading=np.pi)

    def left(self, thing: Group, x: ArrayLike, z: float = 0.0) -> Group:
        return thing.placed(vectors(x, -self.half, z), heading=QUARTER)

    def right(self, thing: Group, x: ArrayLike, z: float = 0.0) -> Group:
        return thing.placed(vectors(x, self.half, z), heading=-QUARTER)

    def walls(
        self, openings: list[np.ndarray], surface: Finish, colour: ArrayLike, eaves: float = 0
    ) -> Group:
        """`openings` are outlines of (y, z) in the back wall. The sides end at `eaves`, if it is given."""
        outline = rectangle(self.half + 0.15, -0.2, (eaves or self.height) + 0.05)
        outline = np.insert(outline, 2, (0, self.height + 0.2), axis=0)
        ends = shapes.slab([outline, *openings], 0.16).placed((BACK - 0.08, 0, 0))
        ends += shapes.slab([outline], 0.16).placed((FRONT + 0.08, 0, 0))
        sides = block(
            (FRONT - BACK, 0.2, eaves or self.height),
            vectors((BACK + FRONT) / 2, (self.half + 0.1) * SIDES, 0),
        )
        return surface(ends + sides, colour)

    def floor(self, wood: ArrayLike) -> Group:
        return floorboards(
            shapes.plane(2 * self.half, FRONT - BACK).placed(((BACK + FRONT) / 2, 0, 0), heading=QUARTER),
            wood,
        )

    def tiles(self, colour: ArrayLike, turn: float) -> Group:
        """A glossy chequered floor."""
        x, y = np.indices((28, 28))
        squares = shapes.plane(0.395, 0.395).placed(0.4 * vectors(x - 13.5, y - 13.5, 0))
        squares = squares.tinted(np.where((x + y) % 2, 0.04, 1).repeat(4).reshape(-1, 1))
        grout = matte(shapes.plane(12, 12).placed((0, 0, -0.004)), IRON)
        return (gloss(squares.placed(heading=turn), colour) + grout).placed(((BACK + FRONT) / 2, 0, 0))

    def ceiling(self, colour: ArrayLike, wood: ArrayLike) -> Group:
        lid = block((FRONT - BACK, 2 * self.half, 0.2), ((BACK + FRONT) / 2, 0, self.height))
        beams = block(
            (0.14, 2 * self.half, 0.18),
            vectors(np.arange(BACK + 0.7, FRONT, 1.1), 0, self.height - 0.18),
            0.012,
        )
        return boarded(lid, colour) + wooden(beams, wood)

    def panelling(self, height: float, colour: ArrayLike) -> Group:
        """Rails and stiles along both sides."""
        rails = block((0.05, FRONT - BACK, (0.09)), vectors(0.02, 0, np.array([0.0, height])), 0.012)
        stiles = block((0.03, 0.08, height), vectors(0.02, np.arange(-3.4, 3.5, 0.52), 0))
        run = matte(rails + stiles + block((0.02, FRONT - BACK, height)).tinted(0.75), colour)
        return self.left(run, (BACK + FRONT) / 2) + self.right(run, (BACK + FRONT) / 2)


def window(outline: np.ndarray, bars: list[ArrayLike], paint: ArrayLike, light: ArrayLike) -> Group:
    """A frame round `outline`, which is convex, with wet glass. `bars` are paths of (y, z)."""
    middle = (outline.min(axis=0) + outline.max(axis=0)) / 2
    extent = outline.max(axis=0) - middle
    outer, inner = (middle + (outline - middle) * (1 + margin / extent) for margin in (0.08, -0.045))
    casing = shapes.slab([outer, inner], 0.2)
    glazing = (matte(rod(vectors(-0.04, *np.transpose(bar)), 0.021, sides=4), paint) for bar in bars)
    rim = inner[[*range(len(inner)), 0]]
    pane = shapes.surface(vectors(-0.09, *np.stack([rim, 0 * rim + middle]).transpose(2, 0, 1)))
    glass = wet_glass(pane.mapped(pane.points[:, 1:]).with_normals((1, 0, 0)), light)
    return grouped(matte(casing, paint), glazing, glass).placed((-0.07, 0, 0))


def grid_bars(outline: np.ndarray, columns: int, heights: ArrayLike) -> list[ArrayLike]:
    """Upright and level bars that span a symmetrical `outline`, which starts at its lower right corner."""
    y, z = outline[outline[:, 0] >= -1e-6].T
    uprights = y.max() * np.linspace(-1, 1, columns + 1)[1:-1]
    tops = np.interp(np.abs(uprights), y[:0:-1], z[:0:-1])
    spans = np.interp(np.asarray(heights), z, y)
    level = [[(-half, at), (half, at)] for half, at in zip(spans, np.asarray(heights), strict=True)]
    return [*([(at, z[0]), (at, top)] for at, top in zip(uprights, tops, strict=True)), *level]


def curtains(half: float, height: float, width: float, colour: ArrayLike, tied: bool) -> Group:
    """A pair on a pole, whose outer edges are `half` from the middle. They stir in the draught."""
    across, up = np.linspace(0, 1, 43), np.linspace(0.02, 1, 14)[:, None]
    gathered = (
        lerp(0.42, 0.3, smoothstep(0, 0.35, up)) + 0.7 * np.sin(QUARTER * ((up - 0.35) / 0.65).clip(0))
        if tied
        else 0.85 + 0.15 * up
    )
    folds = np.sin(40 * across + 1.2 * np.sin(9 * across + 2 * up))
    drape = shapes.surface(vectors(0.16 + 0.05 * folds, half - width * gathered * (1 - across), height * up))
    drape = drape.swaying(0.025 * (1 - drape.points[:, 2] / height)).tinted(
        (0.8 + 0.2 * folds).reshape(-1, 1)
    )
    ends = vectors(0.16, (half + 0.1) * SIDES, height)
    pole = rod(ends, 0.016) + ball(0.04, 10).placed(ends)
    return sheer(drape.placed(stretch=vectors(1, SIDES, 1)), colour) + metal(pole, BRASS)


def blind(half: float, top: float, drop: float, colour: ArrayLike) -> Group:
    """A Venetian blind, partly lowered and a little askew."""
    down = np.arange(0, drop, 0.085)
    return matte(
        block((0.07, 2 * half, 0.008), vectors(0.08, 0, top - down), pitch=-0.3, bank=0.03 * down), colour
    )


def door(paint: ArrayLike) -> Group:
    """Its glass shows a lit hall."""
    leaf = block((0.05, 1.1, 2.2), (0.02, 0, 0), 0.01) + block(
        (0.02, 0.32, 0.7), vectors(0.05, 0.2 * SIDES, 0.2), 0.008
    )
    panes = block((0.01, 0.33, 0.28), vectors(0.05, 0.19 * SIDES, np.array([[1.1], [1.42], [1.74]])))
    return (
        matte(leaf, paint) + luminous(panes, 0.9 * WARM) + metal(ball(0.03, 8).placed((0.09, 0.45, 1)), BRASS)
    )
