"""Streets of brick houses: a crossroads with a corner shop, and a ball court under a mural."""

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.interiors.forms import ball
from songstage.engine.locations.parts.interiors.group import Group, grouped
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.urban import city, frontages, murals, overhead, roof_fittings, skyline
from songstage.engine.locations.parts.urban import street_furniture as furniture
from songstage.engine.locations.parts.urban.ball_court import COURT, fence, hoop, painted_floor
from songstage.engine.locations.parts.urban.finishes import (
    CREAM,
    STONE,
    WARM,
    asphalt,
    boxes,
    brick,
    by_day,
    concrete,
    painted,
    spill,
    tiles,
)
from songstage.engine.locations.parts.urban.terrace import BRICKS, Terrace, wall_grid
from songstage.engine.locations.parts.urban.traffic import parked
from songstage.engine.locations.place import Place, Vantage
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling.lights import Lights, spots
from songstage.engine.transforms import apply, placed, vectors

KERB, HOUSES, KERB_HEIGHT = 5.4, 8.8, 0.13  # y of the kerbs and of the fronts, and z of the pavement
CROSSING = (-7.0, 6.0)  # x of the fronts on the cross street
SIDE_VANTAGES = (
    Vantage("wide", (3.6, 4.6, 0.9), (4.4, 3.9, 0.9), 0.52, (0.2, -0.4), 0.15),
    Vantage("wide", (6.6, 0.8, 3.4), (5.8, -0.4, 3.7), 0.5, (0, -0.35), 0.1),
)
SUMMER, AUTUMN = ((0.05, 0.14, 0.02), (0.2, 0.3, 0.04)), ((0.5, 0.12, 0.02), (0.65, 0.36, 0.04))


def corner(site: Site) -> Place:
    rng, side, colours = site.rng, city.side_of(site), city.neon_colours(site)
    (back, front), road = CROSSING, asphalt(wet=not by_day(site))
    stripes, dashes = np.arange(-4.5, 4.6, 1.0), np.arange(-60, 30, 4.0)
    dashes = dashes[(dashes < back - 2) | (dashes > front + 2)]
    posts = vectors(
        [back + 2.4, -17, -27, front], (KERB + 0.5) * side * np.array([-1, 1, -1, 1]), KERB_HEIGHT
    )
    lamps, light = _street_lamps(site, posts)
    left, right = vectors([[-9, -13], [-12, -9]], HOUSES * SIDES[:, None], 7.2)
    street = grouped(
        city.ground(road, 0.15),
        city.markings((2.6, 0.5), vectors([[back + 1.4], [front - 1.4]], stripes, 0), 0.55, road),
        city.markings((2.2, 0.14), vectors(dashes, 0, 0), (0.7, 0.45, 0.05), road),
        (_block(site, colours, end, wall) for end in (-1, 1) for wall in (-1, 1)),
        lamps,
        _trees(
            site, vectors([-13, -22, -21, -31, 12], (KERB + 0.8) * side * np.array([-1, 1, -1, 1, -1]), 0)
        ),
        parked(site, "car", (-10.5, side * (KERB - 1.4), 0), -0.06 * side, running=True),
        parked(site, "second car", (-14, -side * (KERB - 1.2), 0), np.pi),
        parked(site, "third car", (0.6, -side * 7.2, 0), side * np.pi / 2),
        furniture.traffic_light().placed((back + 2.6, side * (KERB + 0.4), 0), heading=np.pi * (side > 0)),
        furniture.hydrant().placed((back + 2.7, -side * (KERB + 1.3), KERB_HEIGHT)),
        furniture.dustbin().placed((back + 1.6, side * (KERB + 2.2), KERB_HEIGHT)),
        furniture.cone().placed(vectors([-2.6, -1.7], side * np.array([3.7, 4.3]), 0)),
        furniture.manhole().placed((1.6, 1.9 * side, 0)),
        overhead.cloths(rng, left, right, colours, pennants=True)
        if rng.chance("flags", 0.5)
        else overhead.bulbs(left, right, 21),
        _street_end(site, colours),
        _other_ends(site, colours),
    )
    return _outdoors(site, street, light, (0.12, 0.24), (-1.9, 0.6))


def court(site: Site) -> Place:
    rng, side, colours = site.rng, city.side_of(site), city.neon_colours(site)
    (length, width), floor = COURT, asphalt(wet=not by_day(site))
    lamps, light = _street_lamps(site, vectors([-8, -4, 6], (width + 0.6) * side * np.array([1, -1, 1]), 0))
    rows = (
        Terrace(rng.fork("left"), [(-40, side * 16), (20, side * 16)], (2, 3)),
        Terrace(rng.fork("right"), [(-14, -side * 11), (20, -side * 11)], (1, 3)),
        Terrace(rng.fork("front"), [(20, -side * 11), (20, side * 16)], (2, 3)),
    )
    ends = vectors([[length + 2], [-length - 3]], (width + 1) * SIDES, 0)
    yard = grouped(
        city.ground(floor, 0.13),
        painted_floor(site, colours),
        hoop(colours[1]).placed((length + 0.3, 0, 0), heading=np.pi),
        hoop(colours[1]).placed((-4.6, 5.3 * side, 0), heading=-0.8 * side),
        spill((-2.6, 3.4 * side, 3.6), 1.2 * CREAM, 1.5),
        _gable(site, colours).placed((-length - 3.5, -3.5 * side, 0)),
        (fence(*pair) for pair in (ends[0], ends[:, 0], ends[:, 1])),
        (row.stood(_homes(site, row, colours)) for row in rows),
        lamps,
        _trees(site, vectors([-9, 1, -19, 9], side * np.array([9, 9, 8.5, -8.6]), 0)),
        parked(site, "car", (-4.5, side * 11, 0), 0.0, running=True),
        furniture.bench().placed(
            vectors([-2, -6.5], (width + 0.2) * side * SIDES, 0), heading=-side * SIDES * np.pi / 2
        ),
        (furniture.crates() + furniture.boombox().placed((0, 0.25, 0.82))).placed(
            (-3.2, -4.6 * side, 0), heading=0.6 * side
        ),
        furniture.dustbin().placed((-11.5, 5.5 * side, 0)),
        painted(ball(0.14, 12), furniture.ORANGE, placed((-1.6, 3.3 * side, 0.14))),
        skyline.towers(site, colours, 70),
    )
    return _outdoors(site, yard, light, (-0.55, 0.36), (-2.1, 0.7))


def _outdoors(
    site: Site, group: Group, light: Lights, moon: tuple[float, float], sun: tuple[float, float]
) -> Place:
    return city.city_place(
        site,
        group,
        [light],
        SIDE_VANTAGES,
        **city.open_air(site, fog=0.006, moon=moon, sun=sun),
        mirror=0.3,
    )


def _street_lamps(site: Site, feet: np.ndarray) -> tuple[Group, Lights]:
    """They lean over the x axis. The first two also cast cones of light."""
    headings = -np.sign(feet[:, 1]) * np.pi / 2
    heads = apply(placed(feet, heading=headings), furniture.LAMP_HEAD)[:2]
    cones = spots(heads, heads * (1, 0.8, 0), lerp(1.6, 0.4, site.daylight) * WARM, 0.75, scatter=0.7)
    return furniture.street_lamp(site.rng.chance("ornate", 0.5)).placed(feet, heading=headings), cones


def _trees(site: Site, feet: np.ndarray) -> Group:
    autumn = site.wants("autumn") or site.rng.chance("autumn", 0.4)
    return furniture.street_trees(site.rng, feet, AUTUMN if autumn else SUMMER)


def _homes(site: Site, row: Terrace, colours: Colour) -> Group:
    return row.shell(lerp(0.45, 0.12, site.daylight)) + frontages.stoops(row, colours) + row.fire_escapes(0.3)


def _block(site: Site, colours: Colour, end: int, wall: int) -> Group:
    """The one toward the signs `end` of x and `wall` of y. Shops or a mural face the cross street."""
    rng, x = site.rng.fork(f"block {end} {wall}"), CROSSING[end > 0]
    far, y = (24.0 if end > 0 else -46.0), wall * HOUSES
    homes, shops = (Terrace(rng.fork(str(it)), [(x, y), it], (1, 3)) for it in ((far, y), (x, y + 14 * wall)))
    if end < 0 and wall != city.side_of(site):
        face = _gable(site, colours, 12.0, 10.5).placed((x + 0.02, y + 6 * wall, 0))
    else:
        signs = frontages.hung_signs(shops, colours, 2)
        face = shops.stood(shops.shell(0.4) + frontages.shopfronts(shops, colours, 0.85) + signs)
    low, high = (x - end * 3, wall * KERB), (far, wall * 24)
    slab = boxes(
        (*np.abs(np.subtract(high, low)), KERB_HEIGHT - 0.01), (*np.mean([low, high], axis=0), 0), STONE
    )
    pavement = city.paving(low, high, KERB_HEIGHT, tiles(1.2, 0.7), 0.7 * STONE)
    return face + homes.stood(_homes(site, homes, colours)) + slab + pavement


def _street_end(site: Site, colours: Colour) -> Group:
    """What the street leads to: a bridge, a railway or a spire."""
    view, side = site.rng.pick("view", ("bridge", "railway", "spire")), city.side_of(site)
    towers = skyline.towers(site, colours, 70)
    if view == "railway":
        return towers + skyline.elevated_railway(site, (0.03, 0.09, 0.07), KERB + 1.2).placed((-25, 0, 0))
    if view == "bridge":
        return towers + skyline.bridge(80).placed((-105, 37 * side, 9), heading=0.35 * side)
    return towers + skyline.landmark(site, colours).placed((-170, 12 * side, -18))


def _other_ends(site: Site, colours: Colour) -> Group:
    """Houses across the three other ways."""
    ends = [(26, -12), (26, 12)], [(-12, 26), (12, 26)], [(-12, -26), (12, -26)]
    rows = (Terrace(site.rng.fork(f"end {index}"), it, (1, 3)) for index, it in enumerate(ends))
    return grouped(row.stood(row.shell(0.45) + frontages.stoops(row, colours)) for row in rows)


def _gable(site: Site, colours: Colour, width: float = 17.0, height: float = 9.5) -> Group:
    """A wall with a mural, lit at the top. Its foot is left dark, since the lead is seen against it."""
    rng, y = site.rng.fork("gable"), width * np.array([-0.33, 0, 0.33])
    return (
        painted(wall_grid(12, 8), BRICKS[0], placed(stretch=(1, width, height)), brick())
        + boxes((7, width - 0.05, height), (-3.52, 0, 0), BRICKS[0], brick())
        + boxes((7.4, width + 0.3, 0.25), (-3.5, 0, height), STONE, concrete())
        + murals.mural(rng, colours, width - 1, height - 1).placed((0, 0, 0.3))
        + murals.fat_letters(rng, colours).placed(vectors(0.12, y[::2], 1.2), scale=1.2)
        + spill(vectors(2.2, y, height - 2.5), 0.8 * lerp(WARM, 1, 0.6), 3.5)
        + roof_fittings.water_tower().placed((-3, y[0], height), scale=0.8)
    )
