"""Tiered halls and pagodas, whose tiled eaves sweep up at the corners and carry paper lanterns."""

from dataclasses import replace

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import Pieces
from songstage.engine.actors.buildings import parts as kit
from songstage.engine.actors.buildings.parts import (
    WALL,
    Parts,
    about,
    block,
    box,
    moved,
    on_sides,
    strut,
    up_to,
)
from songstage.engine.actors.buildings.styles import STYLES
from songstage.engine.actors.mesh.solids import skin
from songstage.engine.actors.shapes import SQUARE, Shapes, Station, along_edges
from songstage.engine.easing import lerp
from songstage.engine.transforms import vectors

STYLE = STYLES["eaves"]
OVERHANG, SWEEP = 2.4, 1.3  # how far the eaves reach, and how far their corners rise
RIDGE = 3.5  # half the length of a hall's ridge


def _roof(shop: Shapes, half: float, foot: float, inner: tuple[float, float], rise: float) -> Manifold:
    """Return a hollow-curved roof, from eaves round a wall of `half` width up to the half extents `inner`."""
    shares = ((0, 0.05, 0.13, 0.27, 0.73, 0.87, 0.95), (0, 0.18, 0.82), (0,))[shop.level]
    x, y = along_edges(SQUARE, *shares).T
    corner = np.abs(x * y) ** 3
    up = np.linspace(0, 1, (5, 4, 3)[shop.level] if rise > 3 else 2)[:, None]
    reach = half + OVERHANG + 0.4 * corner
    z = (
        foot
        + rise * (0.35 * up + 0.65 * up**2)
        + SWEEP * corner * (1 - up) ** 2 * (0.3 if shop.level == 2 else 1)
    )
    slope = vectors(x * lerp(reach, inner[0], up), y * lerp(reach, inner[1], up), z)
    rafters = vectors(x * (half - 0.1), y * (half - 0.1), foot - 0.35)
    under = [rafters, slope[0] - (0, 0, 0.25)][: 2 if shop.level == 0 else 1]
    return skin(np.concatenate([under, slope]), np.array([TRIM] * len(under) + [BODY] * len(slope))[:, None])


def _paper_lantern(shop: Shapes, radius: float) -> Manifold:
    angles = np.linspace(0.5, np.pi - 0.5, (5, 4, 3)[shop.level])
    paper: list[Station] = [(radius * (0.9 - 0.95 * np.cos(it)), radius * np.sin(it), GLOW) for it in angles]
    cap: list[Station] = [(*paper[-1][:2], TRIM), (2.2 * radius, 0, TRIM)]
    return kit.turned(shop, paper[:-1] + cap)


def _tiers(shop: Shapes, tiers: list[tuple[float, int]], ridge: float) -> tuple[Parts, float]:
    """Return a roofed tier for each half width and count of storeys, and the height of the top."""
    parts, foot, count = [], 0.0, 0
    for tier, (half, storeys) in enumerate(tiers):
        count, last = count + storeys, tier == len(tiers) - 1
        top, above = STYLE.height(count), half if last else tiers[tier + 1][0]
        inner, rise = ((ridge + 0.2, 0.2), 0.55 * half + 2) if last else ((above, above), 1.4)
        aloft = replace(shop, level=max(shop.level, tier > 1))  # the upper roofs are far from any camera
        parts += [block(half, (foot, top)), _roof(aloft, half, top - 0.2, inner, rise)]
        hook = half + OVERHANG - 0.2
        hung = _paper_lantern(shop, 0.5).translate((hook, hook, top - 0.5)).rotate((0, 0, -90 * bool(tier)))
        parts += up_to(shop, 1, on_sides([hung], 2 if tier else 1) if tier < 2 else [])
        foot = top
    return parts, foot + rise - 0.2


def _fronts(shop: Shapes) -> Parts:
    row = [_paper_lantern(shop, 0.4).translate((WALL + 1.6, y, 3.85)) for y in (-3, 3)]
    return on_sides(
        up_to(shop, 0, row) + up_to(shop, 1, kit.blade_sign(shop.rng.pick("sign", (-3, 0, 3)), 4, 2))
    )


def house(shop: Shapes, variant: int) -> Parts:
    upper = ([(6, 1)], [(6, 1), (6, 1)], [(9, 1)], [(9, 1), (6, 1)])[variant]
    parts, top = _tiers(shop, [(WALL, 0), (WALL, 1), *upper], RIDGE)
    along = np.linspace(-1, 1, 9)
    beam = kit.tube(vectors((RIDGE + 1) * along, 0, top + 1.2 * along**6), 0.35 - 0.2 * along**4, sides=4)
    return parts + up_to(shop, 1, [beam]) + _fronts(shop)


def tower(shop: Shapes, variant: int) -> Parts:
    count = 2 + variant + shop.rng.pick("tiers", (0, 1))
    parts, top = _tiers(shop, [(WALL, 0), (WALL, 1), *[(6, 1)] * count, *[(3, 1)] * (2 + variant // 2)], 0)
    rings: list[Station] = [
        (top + 0.9 * step, 0.15 + (0.9 - 0.1 * step) * (step % 2), TRIM) for step in range(8)
    ]
    finial = kit.squared(shop, [(top - 1, 0.5, TRIM), *rings[: 8 * (shop.level < 2)], (top + 11, 0, TRIM)])
    return [*parts, finial, *_fronts(shop)]


def lamp(shop: Shapes) -> Parts:
    lantern = _paper_lantern(shop, 0.5).translate((0.9, 0, 4.45))
    return [kit.post(shop, 6), strut((-0.4, 0, 5.5), (1.3, 0, 5.6), 0.08), lantern]


def shrine(shop: Shapes) -> Parts:
    """A stone lantern."""
    stem = [(0, 0.6, TRIM), (0.3, 0.25, TRIM), (1.4, 0.22, TRIM), (1.6, 0.55, TRIM), (1.7, 0.36, GLOW)]
    cap = [(2.25, 0.36, TRIM), (2.3, 0.85, TRIM), (2.55, 0.3, TRIM), (3.1, 0, TRIM)]
    return moved([kit.squared(shop, stem + cap), box(about(0, 0.75), about(0, 0.75), (0, 0.15))], turn=45)


def build(shop: Shapes) -> Pieces:
    span = kit.festoon(shop, _paper_lantern(shop, 0.42), 7, (2, -2))
    return kit.district(shop, house, tower, lamp=lamp(shop), stall=shrine(shop), span=span)
