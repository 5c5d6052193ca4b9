"""A city of sandstone: arcades and battlements, under tiled domes and minarets, with palms at the kerb."""

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import Pieces
from songstage.engine.actors.buildings import parts as kit
from songstage.engine.actors.buildings.parts import (
    WALL,
    WHOLE,
    Parts,
    about,
    block,
    box,
    moved,
    on_sides,
    up_to,
)
from songstage.engine.actors.buildings.styles import STYLES
from songstage.engine.actors.mesh.solids import skin
from songstage.engine.actors.shapes import Shapes, Station, polygon
from songstage.engine.easing import GOLDEN_ANGLE, lerp
from songstage.engine.transforms import vectors

STYLE = STYLES["domes"]


def _dome(shop: Shapes, radius: float, foot: float, drum: float) -> Parts:
    """Return a pointed dome on a drum. The rounder the song's forms, the more it swells like an onion."""
    rings = round((5.5, 3.5, 2)[shop.level] * radius**0.4) + 1
    angle = np.linspace(-lerp(0.15, 0.6, shop.profile.roundness), np.pi / 2 - 0.06, rings)
    girth, spring = radius * np.cos(angle), foot + drum
    height = spring + radius * (np.sin(angle) - np.sin(angle[0]) + 0.4 * (1 - np.cos(angle.clip(0))) ** 4)
    shell: list[Station] = [(z, r, BODY) for z, r in zip(height, girth, strict=True)]
    neck = 0.96 * girth[0]
    base: list[Station] = [
        (foot, neck, BODY),
        (spring - 0.09 * radius, neck, TRIM),
        (spring - 0.02, 1.1 * neck, TRIM),
    ]
    light = box(
        (neck - 0.3, neck + 0.06), about(0, 0.07 * radius), (foot + 0.3 * drum, spring - 0.22 * radius), GLOW
    )
    lights = [light.rotate((0, 0, 30 * step + 15)) for step in range(12 * (radius > 5))]
    return [kit.turned(shop, [*base, *shell, (height[-1] + 0.6 * radius, 0, TRIM)]), *up_to(shop, 1, lights)]


def _minaret(shop: Shapes, foot: float, top: float) -> Parts:
    stations: list[Station] = [(foot, 1.5 if shop.level < 2 else 1.2, BODY)]
    for share, radius in ((0.55, 1.5), (0.85, 1.2))[shop.level // 2 :]:
        z = lerp(foot, top, share)
        stations += [(z - 0.8, radius, TRIM), (z, radius + 0.9, TRIM), (z + 0.9, radius + 0.9, TRIM)]
        stations += [(z + 0.95, radius - 0.3, GLOW), (z + 2.2, radius - 0.3, BODY)]
    return [kit.turned(shop, [*stations, (top, 0.9, BODY)]), *_dome(shop, 1.35, top - 0.1, 0.6)]


def _walls(shop: Shapes, storeys: int) -> tuple[Parts, float]:
    """Return a block with a battlement, a wooden oriel on each front and awnings, and its height."""
    top = STYLE.height(storeys)
    merlon = [(-0.5, top + 0.4), (-0.5, top + 1.1), (0, top + 1.7), (0.5, top + 1.1), (0.5, top + 0.4)]
    merlons = [
        kit.prism((WALL - 0.3, WALL + 0.1), merlon, TRIM).translate((0, y, 0))
        for y in np.arange(-8.25, 9, 1.5)
    ]
    y, low, high = shop.rng.pick("oriel", (-4.5, -1.5, 4.5)), STYLE.height(0) + 0.4, STYLE.height(1)
    hood = kit.squared(shop, [(high, 1.9, BODY), (high + 0.5, 1.0, BODY), (high + 1.6, 0, BODY)])
    oriel = [box((WALL, WALL + 1.2), about(y, 1.5), (low, high), BODY), hood.translate((WALL, y, 0))]
    cornice = block(WALL + 0.25, (top - 0.1, top + 0.45), TRIM)
    fronts = on_sides(up_to(shop, 0, merlons) + up_to(shop, 1, oriel))
    return [block(WALL, (0, top)), cornice, *fronts, *kit.awnings(shop, 0.4)], top


def house(shop: Shapes, variant: int) -> Parts:
    parts, top = _walls(shop, 2 + variant % 2)
    if variant < 2:
        above = box((-WALL, 3), WHOLE if variant else (-WALL, 3), (top, top + STYLE.storey), BODY)
        return [*parts, above, *moved(_dome(shop, 2.5, top, 2.6), 6, 6)]
    return parts + moved(_dome(shop, shop.rng.uniform("dome", 3.8, 4.8), top, 2.0), 3, 3)


def tower(shop: Shapes, variant: int) -> Parts:
    parts, top = _walls(shop, 3 + variant // 2)
    minaret = moved(_minaret(shop, top, top + shop.rng.uniform("minaret", 26, 38)), 7, 7)
    if variant == 0:
        return parts + minaret
    great = moved(_dome(shop, 6.2 + variant, top, 3.5 * variant + 1), -1, -1)
    return parts + great + minaret * (variant - 1)


def palm(shop: Shapes) -> Parts:
    up = np.linspace(0, 1, (7, 4, 3)[shop.level])
    trunk = kit.tube(vectors(0.9 * up**2, 0, 7.5 * up), lerp(0.26, 0.15, up), sides=(8, 4, 3)[shop.level])
    fronds = []
    for index in range((15, 9, 6)[shop.level]):
        along = np.linspace(0, 1, (8, 4, 3)[shop.level])[:, None]
        lift, girth = lerp(0.6, 4.2, index * 0.382 % 1), np.sin(np.pi * along**0.7)
        y, z = girth * (-0.3, 0, 0.3), lift * along - 2.6 * along**2 + girth * (-0.14, 0.06, -0.14)
        frond = skin(vectors(3.3 * along, y, z), TRIM)
        fronds.append(frond.rotate((0, 0, np.degrees(index * GOLDEN_ANGLE))).translate((0.9, 0, 7.5)))
    return [trunk, *fronds]


def _pendant(shop: Shapes) -> Manifold:
    stations = [(0, 0, TRIM), (0.2, 0.17, GLOW), (0.5, 0.3, GLOW), (0.75, 0.2, TRIM), (1.3, 0, TRIM)]
    return shop.lathe(stations, polygon(6))


def build(shop: Shapes) -> Pieces:
    lamp = [*palm(shop), _pendant(shop).translate((0.75, 0, 3.9))]
    span = kit.festoon(shop, _pendant(shop), 9, (0,))
    return kit.district(shop, house, tower, lamp=lamp, stall=kit.stall(shop), span=span)
