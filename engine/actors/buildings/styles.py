"""How each architecture's walls are patterned and coloured. Lengths are in metres, and colours linear."""

from dataclasses import dataclass, replace
from typing import Any

from songstage.engine.rng import Rng
from songstage.engine.spec import Triple

HALF_LOT, SHOP_WIDTH, SHOP_HEIGHT = 9.0, 6.0, 5.0  # facade.glsl has the same values
SHOPFRONT = "shopfront"  # the piece that faces the ground floor of every building
CANDLE, TUNGSTEN, DAYLIGHT = (1.0, 0.4, 0.1), (1.0, 0.54, 0.21), (0.62, 0.85, 1.0)
CYAN, MAGENTA = (0.06, 0.6, 1.0), (1.0, 0.1, 0.5)
IRON = (0.022, 0.022, 0.026)


@dataclass(frozen=True)
class FacadeStyle:
    """Windows lie on a grid of bays and storeys above the shops, so a wall should end on that grid."""

    bay: float
    storey: float
    window: tuple[float, float]  # half its width and height
    panes: tuple[float, float]  # across and up
    walls: tuple[Triple, Triple]  # each building's colour lies between these
    trim: Triple
    roof: Triple
    rooms: tuple[Triple, Triple]  # the light of most rooms, and of the rest
    towers: float  # the share of the lots that have one
    furniture: Triple = IRON
    lamps: Triple | None = None  # by default, cyan or magenta, whichever is less like the world's glow
    occupied: float = 0.4  # the share of the rooms that are lit
    arch: float = 0.0  # 1 rounds the heads of windows and shops
    surround: float = 0.0  # the width of a pale stone frame round each window
    blocks: tuple[float, float] = (1.5, 0.75)  # the length and height of a wall's bricks or panels
    joints: tuple[float, float] = (0.04, 0.04)  # the widths of the upright and the level lines between them
    bond: float = 0.5  # the share of a block by which each course is shifted
    relief: float = 0.45  # how much darker the joints are; negative for pale piers
    timbered: bool = False  # whether the joints are beams in the trim's colour
    terraced: float = 0.0  # how much the colour differs between neighbours on one lot
    floodlight: float = 0.0
    tiles: float = 1.0  # the depth of the ribs on a roof
    angled_windows: bool = False  # whether walls that are not square to the street have windows too

    def height(self, storeys: float) -> float:
        """Return the height of the top of that many storeys above the shops."""
        return SHOP_HEIGHT + storeys * self.storey


STYLES = {
    "deco": FacadeStyle(
        bay=1.5,
        storey=3.4,
        window=(0.42, 0.95),
        panes=(1, 2),
        blocks=(1.5, 3.4),
        joints=(0.66, 0),
        bond=0,
        relief=-0.9,
        floodlight=1.0,
        tiles=0,
        towers=0.26,
        walls=((0.11, 0.075, 0.045), (0.035, 0.04, 0.05)),
        trim=(0.3, 0.22, 0.11),
        roof=(0.1, 0.2, 0.17),
        rooms=(TUNGSTEN, (1.0, 0.72, 0.4)),
        lamps=(1.0, 0.72, 0.38),
    ),
    "neon": FacadeStyle(
        bay=1.5,
        storey=3.0,
        window=(0.71, 1.05),
        panes=(1, 1),
        blocks=(3, 3),
        bond=0,
        occupied=0.27,
        tiles=0,
        towers=0.26,
        walls=((0.05, 0.06, 0.08), (0.025, 0.025, 0.035)),
        trim=(0.04, 0.045, 0.055),
        roof=IRON,
        rooms=((0.3, 0.6, 0.9), (0.95, 0.45, 0.6)),
    ),
    "gables": FacadeStyle(
        bay=2.0,
        storey=3.0,
        window=(0.48, 0.75),
        panes=(2, 3),
        timbered=True,
        terraced=1,
        surround=0.08,
        towers=0.13,
        blocks=(2 / 3, 3),
        joints=(0.15, 0.5),
        bond=0,
        walls=((0.36, 0.27, 0.17), (0.27, 0.14, 0.09)),
        trim=(0.05, 0.028, 0.018),
        roof=(0.2, 0.06, 0.035),
        rooms=(CANDLE, TUNGSTEN),
        lamps=TUNGSTEN,
        floodlight=0.25,
    ),
    "eaves": FacadeStyle(
        bay=3.0,
        storey=4.4,
        window=(1.1, 0.85),
        panes=(6, 3),
        timbered=True,
        occupied=0.62,
        towers=0.17,
        blocks=(3, 4.4),
        joints=(0.45, 1.3),
        bond=0,
        walls=((0.36, 0.31, 0.24), (0.12, 0.07, 0.04)),
        trim=(0.24, 0.028, 0.016),
        roof=(0.05, 0.075, 0.085),
        rooms=(TUNGSTEN, CANDLE),
        lamps=(0.9, 0.12, 0.035),
        floodlight=0.3,
    ),
    "domes": FacadeStyle(
        bay=3.0,
        storey=4.2,
        window=(0.62, 1.25),
        panes=(3, 6),
        arch=1,
        surround=0.24,
        terraced=0.3,
        towers=0.3,
        blocks=(1.2, 0.6),
        walls=((0.44, 0.31, 0.18), (0.38, 0.19, 0.11)),
        trim=(0.42, 0.34, 0.24),
        tiles=0,
        roof=(0.04, 0.3, 0.32),
        rooms=(CANDLE, TUNGSTEN),
        lamps=(1.0, 0.55, 0.18),
        floodlight=0.7,
    ),
    "slabs": FacadeStyle(
        bay=3.0,
        storey=3.0,
        window=(1.25, 0.62),
        panes=(2, 1),
        blocks=(3, 1.5),
        bond=0,
        tiles=0,
        towers=0.22,
        walls=((0.22, 0.22, 0.21), (0.13, 0.135, 0.14)),
        trim=(0.24, 0.235, 0.22),
        roof=(0.15, 0.15, 0.15),
        rooms=((0.7, 0.9, 0.75), TUNGSTEN),
        lamps=DAYLIGHT,
        occupied=0.33,
        furniture=(0.2, 0.2, 0.19),
    ),
    "tenements": FacadeStyle(
        bay=2.0,
        storey=3.2,
        window=(0.5, 0.9),
        panes=(1, 2),
        surround=0.14,
        terraced=0.35,
        towers=0.16,
        blocks=(0.6, 0.2),
        walls=((0.3, 0.09, 0.05), (0.17, 0.1, 0.065)),
        trim=IRON,
        roof=(0.08, 0.06, 0.05),
        rooms=(TUNGSTEN, DAYLIGHT),
        lamps=(1.0, 0.55, 0.2),
    ),
    "quarter": FacadeStyle(
        bay=1.5,
        storey=2.7,
        window=(0.55, 0.65),
        panes=(1, 1),
        arch=1,
        angled_windows=True,
        towers=0.3,
        walls=((0.2, 0.2, 0.23), (0.09, 0.09, 0.12)),
        trim=(0.1, 0.1, 0.12),
        roof=(0.1, 0.1, 0.12),
        rooms=(TUNGSTEN, DAYLIGHT),
        floodlight=0.4,
    ),
}


# Other ways to face each architecture. They keep its grid, so they fit the same meshes.
_BRICK: dict[str, Any] = {
    "blocks": (0.6, 0.2),
    "joints": (0.04, 0.04),
    "bond": 0.5,
    "relief": 0.45,
    "timbered": False,
}
_PLASTER: dict[str, Any] = {"joints": (0, 0), "timbered": False, "terraced": 1}
FACINGS: dict[str, tuple[dict[str, Any], ...]] = {
    "deco": (
        {"blocks": (3, 3.4), "joints": (0, 1.1), "window": (0.68, 0.8), "trim": (0.1, 0.22, 0.2)},
        _BRICK | {"walls": ((0.26, 0.13, 0.06), (0.3, 0.23, 0.15)), "window": (0.4, 1.2), "arch": 1},
    ),
    "neon": (
        {"window": (0.72, 0.35), "occupied": 0.5, "rooms": (DAYLIGHT, TUNGSTEN)},
        {"window": (0.4, 0.4), "occupied": 0.55, "rooms": (CANDLE, CYAN), "joints": (0.3, 0.3), "relief": -1},
    ),
    "gables": (
        _BRICK | {"walls": ((0.22, 0.06, 0.035), (0.1, 0.06, 0.045)), "window": (0.6, 1.0), "surround": 0.16},
        _PLASTER | {"walls": ((0.36, 0.24, 0.12), (0.2, 0.25, 0.25)), "arch": 1, "roof": (0.05, 0.06, 0.08)},
    ),
    "eaves": (
        {"trim": (0.035, 0.022, 0.015), "window": (1.2, 1.1), "panes": (10, 1), "lamps": TUNGSTEN},
        {"roof": (0.3, 0.17, 0.03), "window": (0.8, 0.9), "panes": (4, 4), "arch": 1},
    ),
    "domes": (
        _PLASTER
        | {"walls": ((0.42, 0.41, 0.38), (0.3, 0.35, 0.42)), "terraced": 0.2, "roof": (0.02, 0.08, 0.4)},
        {"blocks": (9, 1.05), "joints": (0, 0.5), "roof": (0.5, 0.3, 0.05), "window": (0.95, 1.3)},
    ),
    "slabs": (
        {"window": (0.3, 1.1), "panes": (1, 1), "blocks": (0.5, 3), "joints": (0.15, 0.04), "occupied": 0.6},
        {"window": (1.0, 1.0), "panes": (2, 2), "surround": 0.25, "lamps": CANDLE, "rooms": (TUNGSTEN, CYAN)},
    ),
    "tenements": (
        {
            "window": (0.7, 1.15),
            "panes": (3, 4),
            "arch": 1,
            "walls": ((0.14, 0.05, 0.035), (0.07, 0.06, 0.06)),
        },
        _PLASTER | {"walls": ((0.3, 0.24, 0.16), (0.16, 0.22, 0.2)), "panes": (2, 2), "surround": 0.22},
    ),
}


def style_of(plan: str, seed: int) -> FacadeStyle:
    """Return a body plan's style, in one of its facings. A user's own plan is painted like `quarter`."""
    facing = Rng(seed).pick("facing", ({}, *FACINGS.get(plan, ())))
    return replace(STYLES.get(plan, STYLES["quarter"]), **facing)
