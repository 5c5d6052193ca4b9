"""A rave in a warehouse: light through a fan, a window or a door, a ceiling of moving tubes, and lasers."""

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import SIDES, rods, upright_arc
from songstage.engine.locations.parts.outlines import rectangle
from songstage.engine.locations.parts.venues import backline, rigging, stage_lights
from songstage.engine.locations.parts.venues.audience import audience, clear_of, standing_room
from songstage.engine.locations.parts.venues.club_views import (
    MARKS,
    club_vantages,
    wet_floor,
)
from songstage.engine.locations.parts.venues.hardware import BLACK, disc, lit, shadowless, turned_forward
from songstage.engine.locations.parts.venues.show import (
    WHITE,
    Fitting,
    Gels,
    coloured_rims,
    dark_hall,
    follow_spot,
    venue,
)
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import spots
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

FAN = np.array([-10.0, 0, 3.7])
HALF, EAVES = 9.0, 7.0


def shed(site: Site, gels: Gels, opening: np.ndarray) -> list[Fitting]:
    """Brick walls with windows, a steel frame, and ducts. The gable has an `opening` (n, 3)."""
    brick, steel = (
        materials.masonry((0.2, 0.12, 0.09), 0.14),
        materials.brushed((0.16, 0.16, 0.17)).but(metal=0.3),
    )
    x = np.arange(-7.0, 12, site.rng.uniform("bay", 3.6, 4.6))
    girder = shapes.box((0.06, 0.34, EAVES)).placed(vectors(0.17 * SIDES, 0, 0)) + shapes.box(
        (0.3, 0.05, EAVES)
    )
    y = np.linspace(-HALF, HALF, 13)
    chord, rafter = vectors(0, y, EAVES), vectors(0, y, EAVES + 2.4 * (1 - abs(y) / HALF) + 0.3)
    roof = (
        rods(chord[0], chord[-1], 0.09, 4)
        + rods(rafter[[0, -1]], rafter[6], 0.09, 4)
        + rods(chord[:-1], rafter[1:], 0.04, 4)
    )
    roof += rods(chord, rafter, 0.04, 4) + rods(
        vectors(0, 5.6 * SIDES, 5.6), vectors(0, 4.2 * SIDES, EAVES), 0.06, 4
    )
    panes = shapes.card(0.4, 0.55).placed(vectors(0, 0.46 * np.arange(-2, 3), 0.62 * np.arange(4)[:, None]))
    panes = panes.tinted((0.25 + site.rng.field("pane", np.arange(20)) ** 2).repeat(4)[:, None])
    in_sides = placed(vectors(x[:, None] + 2, (HALF - 0.2) * SIDES, 3.4), heading=-np.pi / 2 * SIDES)
    windows = np.concatenate([*in_sides, placed(vectors(FAN[0] + 0.25, 6.6 * SIDES, 3.9))])
    gable = shapes.slab([[(-20, -1), (20, -1), (20, 18), (-20, 18)], opening[:, 1:]], 0.4)
    ducts = rods(vectors(-11, [-6.6, 6.6, 7.3], 6.2), vectors(14, [-6.6, 6.6, 7.3], 6.2), 0.28, 10)
    return [
        Prop(gable, brick, placed((FAN[0], 0, 0))),
        shadowless(shapes.box((40, 0.3, 10)), brick, placed(vectors(5, HALF * SIDES, 0))),
        Prop(girder, steel, placed(vectors(x[:, None], 5.6 * SIDES, 0))),
        shadowless(roof.placed(vectors(x, 0, 0)) + ducts, steel, placed()),
        lit(panes, windows, lerp(gels.wash, WHITE, 0.1 + 0.3 * site.daylight), 0.25 + 0.3 * site.daylight),
        lit(
            rods((0, 0, 1.2), (0, 0, 3.6), 0.03),
            placed(vectors(x[:, None] + 0.22, 5.5 * SIDES, 0)),
            gels.accent,
            5,
        ),
    ]


def fan(site: Site) -> tuple[np.ndarray, list[Fitting]]:
    """Its outline, and its blades and guard."""
    count, along = site.rng.pick("blades", (4, 5, 7)), np.linspace(0, 1, 8)[:, None]
    radius, turn = (
        0.3 + 2.1 * along,
        0.5 * along**2 + 1.5 / count * np.linspace(-1, 1, 3) * (1 - 0.3 * along**6),
    )
    blade = shapes.surface(vectors(0, radius * np.sin(turn), radius * np.cos(turn))).placed(
        bank=TAU * np.arange(count) / count
    )
    guard = shapes.tube(upright_arc([1.2, 1.9, 2.5], 0, TAU, 49), np.array([[0.02], [0.02], [0.16]]), 5)
    guard += rods((0, 0, 0), upright_arc(2.5, 0, TAU, 9)[:-1], 0.025) + turned_forward(
        [(0.45, 0), (0.4, 0.25), (0, 0.4)]
    )
    return FAN + upright_arc(2.5, 0, TAU, 49)[:-1], [
        Prop(guard, BLACK, placed(FAN + vectors(0.3, 0, 0))),
        lambda cue: [Prop(blade, BLACK, placed(FAN, bank=0.35 * cue.clock))],
    ]


def arched_window(site: Site) -> tuple[np.ndarray, list[Fitting]]:
    """Its outline, and its glazing bars. Some panes are boarded up, which breaks the light into rays."""
    half, sill = 2.2, -3.1
    arch = upright_arc(half, 0, np.pi, 25)
    y, z = np.linspace(-half, half, 7), np.linspace(sill, 0, 5)
    bars = rods(vectors(0, y, sill), vectors(0, y, 0), 0.05, 4) + rods(
        vectors(0, -half, z), vectors(0, half, z), 0.04, 4
    )
    bars += rods(0.33 * arch[::3], arch[::3], 0.045, 4) + shapes.tube(
        upright_arc([0.73, 1.47], 0, np.pi, 17), 0.045, 4
    )
    panes = vectors(0, y[:-1] + half / 6, z[:-1, None]).reshape(-1, 3)
    boards = shapes.card(half / 3, -sill / 4).placed(
        panes[np.argsort(site.rng.field("board", np.arange(len(panes))))[:4]]
    )
    outline = np.concatenate([arch, vectors(0, [-half, half], sill)])
    return FAN + outline, [Prop(bars + boards, BLACK, placed(FAN))]


def loading_door(site: Site) -> tuple[np.ndarray, list[Fitting]]:
    """Its outline, and a shutter that is half raised and has lost some slats."""
    half, slat = 2.7, np.arange(11)
    kept = slat[site.rng.field("slat", slat) < 0.75]
    slats = shapes.box((0.1, 2 * half, 0.24)).placed(vectors(0, 0, 3.0 + 0.3 * kept))
    return vectors(FAN[0], *rectangle(half, 0.01, 6.2).T), [Prop(slats, BLACK, placed((FAN[0], 0, 0)))]


def kinetic_ceiling(site: Site, gels: Gels) -> Fitting:
    """Tubes on winches. A wave passes through them, and each row dips with its band of the spectrum."""
    row, column = np.indices((10, 8)).reshape(2, -1)
    x, y = 4 - 1.25 * row, 1.2 * (column - 3.5)
    upright = site.rng.chance("upright tubes", 0.5)
    tube = shapes.tube(vectors(0, 0, [0, 1.2]) if upright else vectors(0, [-0.53, 0.53], 0), 0.026, 5)
    wire, colours = rods((0, 0, 0), (0, 0, 4), 0.004, 3), lerp(gels.blend(row / 9), 1.0, 0.12)

    def moving(cue: Cue) -> list[Part]:
        phase = 0.7 * x + 0.75 * abs(y) - TAU * cue.step / 16
        at = vectors(x, y, 5.0 + 0.6 * np.sin(phase) - 0.3 * cue.loudness(abs(y) / 5) - 0.035 * y**2)
        bank = 0.0 if upright else np.arctan(0.45 * np.sign(y) * np.cos(phase) - 0.07 * y)
        return [
            lit(tube, placed(at, bank=bank), colours, cue.playing * (1.2 + 5 * cue.chase(row))),
            shadowless(wire, BLACK, placed(at)),
        ]

    return moving


def warehouse(site: Site) -> Place:
    rng, gels, vantages = site.rng, Gels.of(site), club_vantages(site)
    places = standing_room(rng, (-4.5, -5.2), (6.5, 5.2), 0.0, 1.05)
    places = places[
        clear_of(vantages, places, 1.25)
        & (abs(places[:, 1]) > 1.9 - 0.2 * np.minimum(places[:, 0], 0))
        & (np.hypot(*places.T[:2]) > 2.8)
    ]
    stacks = placed(vectors(-8.4, np.outer([3.3, 4.5], SIDES), 0), heading=-0.15 * SIDES, scale=1.45)
    opening, filling = rng.pick("opening", (fan, arched_window, loading_door))(site)
    glare = disc(4.2, segments=24)
    glare = glare.tinted(np.where(np.linalg.norm(glare.points, axis=1, keepdims=True) < 1, 1.8, 0.03))
    fittings = [
        wet_floor(0.2),
        *shed(site, gels, opening),
        *filling,
        lit(glare, placed(FAN - (0.6, 0, 0.6)), lerp(gels.beam, WHITE, 0.08), 1.5),
        kinetic_ceiling(site, gels),
        *backline.amp_stacks(stacks, (2, 2, 3, 3), heads=False),
        *backline.flight_cases(placed(vectors(-8.2, [-1.9, 2.0], 0), heading=(0.3, -0.2))),
        rigging.trusses(vectors(-8.5, [-7, 7], 6.8)),
        stage_lights.lasers(
            site, vectors(-8.1, 3.3 * SIDES, 2.4), vectors(1, -0.1 * SIDES, 0.03), [gels.accent]
        ),
        *stage_lights.moving_heads(
            site, vectors(-8.5, [-6, -4.6, -3.2, 3.2, 4.6, 6], 6.2), (0.35, 0, -1), [gels.wash], 1.5
        ),
        audience(site, places, vantages, phones=0.04),
        *stage_lights.light_banks(site, gels),
        coloured_rims(gels),
        follow_spot((5, 3 * rng.sign("key side"), 6)),
        lambda cue: [
            spots(
                vectors(-5, 4.5 * SIDES, 0.3),
                vectors(-5.5, 7 * SIDES, 2.5),
                (2.4 + 0.6 * cue.bass) * gels.wash,
                1.15,
                scatter=0.5,
            )
        ],
        Particles(400, (-10, -3, 0), (5, 3, 5), 2 * WHITE, 0.007, (0.25, 0, 0.03), in_key=0.9),
    ]
    hall = dark_hall(site, 0.7 * lerp(gels.beam, WHITE, 0.15), gels.wash, elevation=0.4, shafts=0.0032)
    return venue(
        site,
        fittings,
        **hall,
        key_azimuth=np.pi,
        vantages=vantages,
        marks=MARKS,
        mirror=0.3,
        shadow_radius=15,
    )
