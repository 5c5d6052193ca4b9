"""An arena: a screen in the song's profile between meters, under trusses, before tiers of people."""

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.lines import SIDES, evenly
from songstage.engine.locations.parts.venues import backline, led_walls, pyrotechnics, rigging, stage_lights
from songstage.engine.locations.parts.venues.audience import (
    audience,
    distant_audience,
    rows_round,
    standing_room,
)
from songstage.engine.locations.parts.venues.drum_kit import drum_kit
from songstage.engine.locations.parts.venues.hardware import lit
from songstage.engine.locations.parts.venues.show import (
    WHITE,
    Fitting,
    Gels,
    coloured_rims,
    dark_hall,
    follow_spot,
    venue,
)
from songstage.engine.locations.parts.venues.stage_views import FRONT, MARKS, PIT, stage_vantages
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.particles import Particles
from songstage.engine.transforms import Matrices, aimed, placed, vectors


def kit_pose(site: Site) -> Matrices:
    side = site.rng.sign("kit side")
    return placed((-3.6, 3.7 * side, 0.55), heading=-0.3 * side, scale=1.12)


def band(site: Site, gels: Gels, half: float) -> list[Fitting]:
    """The deck, with a kit on one side and amplifiers on the other."""
    kit = kit_pose(site)
    side, (x, y, height) = np.sign(kit[1, 3]), kit[:3, 3]
    riser = placed((x, y, 0), heading=-0.3 * side) @ placed((-0.4, 0, 0))
    amps = placed(
        vectors(-3.8 + 0.25 * np.arange(3), -side * (3.3 + 0.83 * np.arange(3)), 0), heading=0.3 * side
    )
    return [
        *backline.deck(-7.5, FRONT, half, PIT, backline.gloss(), gels.wash),
        backline.inlay(led_walls.emblem(site.identity.protagonist.profile), gels.beam),
        *backline.riser(riser, (2.0, 2.9, height), 2, gels.accent),
        *drum_kit(kit, 0.5 * gels.accent, gels.beam),
        *backline.amp_stacks(amps, (1, 2, 2)),
        *backline.guitars(
            placed(vectors([-2.8, -2.3], [-3.4 * side, -5.4 * side], 0), heading=0.4 * side), 0.6 * gels.beam
        ),
        *backline.flight_cases(
            placed(vectors([-2.0, -1.2], [6.6 * side, -6.9 * side], 0), heading=(0.4, -0.2))
        ),
        *backline.monitors(vectors(2.5, [-5.0, -3.3, 3.3, 5.0], 0), site.rng),
        backline.microphones(vectors(1.5, 4.2 * SIDES, 0)),
    ]


def stands(site: Site, gels: Gels) -> list[Fitting]:
    """Tiers of people and their phones, with bands of light along the balconies and lamps in the roof."""
    tier = np.arange(12)
    rows = np.concatenate(
        [rows_round([11, 12.5, 14, 16, 18.5, 21], PIT), rows_round(26 + 1.3 * tier, 0.5 + 1.15 * tier)]
    )
    ribbons = shapes.tube(
        np.stack(
            [shapes.arc(radius, -1.4, 1.4, 30) + vectors(0, 0, z) for radius, z in ((25, 1.2), (30, 7.5))]
        ),
        0.09,
        4,
    )
    roof = shapes.arc(20, -0.75, 0.75, 7) * 0.85 + vectors(0, 0, 8)
    towers = shapes.arc(22, -0.62, 0.62, 3) + vectors(0, 0, 4.5)
    return [
        distant_audience(site, rows, gels.wash),
        rigging.trusses(roof + vectors(0, 0, 0.6), side=0.6),
        lit(ribbons, placed(), gels.accent, 0.9, reflected=False),
        Particles(600, (22, -32, 1), (25, 32, 13), (4, 4.2, 5), 0.03, wander=0.15),
        Particles(250, (11, -20, 0.4), (22, 20, 0.9), (4, 4.2, 5), 0.022, wander=0.1),
        *stage_lights.moving_heads(site, roof, (-0.25, 0, -1), [gels.beam, gels.accent], 2.5),
        spots((26, 0, 2), (20, 0, 0.5), gels.wash, 1.2, scatter=1.2, on_surfaces=False),
        *stage_lights.blinders(aimed(towers, (0, 0, 2), scale=1.8), 2, 4),
    ]


def side_screens(site: Site, gels: Gels, centre: np.ndarray, radius: float) -> Fitting:
    """Meters beside the screen, which stand in a curve, fan out from it, or lie in tiers."""
    column, colours = np.arange(9)[:, None], gels.blend(np.linspace(1, 0.45, 18))
    layout = site.rng.pick("meters", ("standing", "fanned", "lying"))
    if layout == "standing":
        at = vectors(-6.4 + 0.055 * column**2, (radius + 1.2 + 0.8 * column) * SIDES, 0)
        rake = 1 + site.rng.uniform("rake", -0.05, 0.07) * column
        poses = placed(at, heading=-0.11 * column * SIDES, stretch=vectors(1, 1, rake))
    elif layout == "fanned":
        poses = placed(centre, bank=(1.7 - 0.16 * column) * SIDES) @ placed(
            (-0.2, 0, 1.2 * radius), scale=1.25
        )
    else:
        at = vectors(-6.5, (radius + 0.3) * SIDES, 0.5 + 0.72 * column)
        poses = placed(at, heading=-0.4 * SIDES, bank=-1.35 * SIDES, stretch=(1, 1, 1.5))
    return led_walls.meters(poses, np.broadcast_to(column / 9, poses.shape[:2]), colours, (0.4, 5.6), 18)


def arena(site: Site) -> Place:
    rng, gels, profile, vantages = (
        site.rng,
        Gels.of(site),
        led_walls.emblem(site.identity.protagonist.profile),
        stage_vantages(site),
    )
    radius, centre = (
        rng.uniform("screen", 3.2, 3.8),
        np.array([-6.2, 0, rng.uniform("screen height", 1.6, 1.9)]),
    )
    outline = led_walls.profile_outline(profile, 12)
    frame = centre + vectors(0.3, 0, 0) + (radius + 0.35) * outline

    across = np.linspace(-1, 1, 9)
    rig = rng.pick("rig", ("ring", "chevron", "wave"))
    if rig == "ring":
        upper = vectors(
            -1.5 - 4.2 * np.cos(1.9 * across), 6 * np.sin(1.9 * across), 7.6 - 0.7 * np.cos(1.9 * across)
        )
    else:
        upper = vectors(
            -4.2, 8 * across, 7.9 - 2 * abs(across) if rig == "chevron" else 6.6 + 1.2 * across**2
        )
    heads = shapes.curve(upper, 10) - (0, 0, 0.6)
    lower = vectors(-5.2, [-7.2, -5.6, -4.0, -2.4, 2.4, 4.0, 5.6, 7.2], 0.36)
    front = vectors(0.5, np.linspace(-7.5, 7.5, 6), 7.4)
    side = rng.sign("key side")
    fittings = [
        *band(site, gels, 11),
        *stands(site, gels),
        led_walls.radiating(profile, gels, radius, rng.pick("picture", led_walls.PICTURES), centre),
        side_screens(site, gels, centre, radius),
        stage_lights.bulbs(evenly(frame, 0.35) + vectors(0.3, 0, 0), WHITE, 0.055),
        rigging.trusses(frame, shapes.curve(upper, 25), front + vectors(0, 0, 0.6)),
        rigging.hoists(upper[::2]),
        rigging.line_arrays(vectors(1.2, 8.2 * SIDES, 7.2)),
        *stage_lights.blinders(aimed(front, (14, 0, 0)), 2, 2),
        *stage_lights.moving_heads(site, heads, (0.12, 0, -1), [lerp(gels.beam, WHITE, 0.1), WHITE]),
        *stage_lights.moving_heads(site, lower, (0.1, 0, 1), [gels.wash], 1.5),
        audience(site, standing_room(rng, (FRONT + 0.9, -6), (9.5, 6), PIT), vantages),
        coloured_rims(gels),
        follow_spot((9, -5 * side, 9)),
        lamps(
            vectors(-1.8, 4.6 * SIDES, 2.8),
            0.9 * lerp(gels.wash, WHITE, 0.1),
            2.4,
            scatter=0,
        ),
        spots((1, 0, 4.5), (6.5, 0, 0.3), 1.0 * gels.wash, 1.0, scatter=0),
        *pyrotechnics.confetti(site, gels, 9),
    ]
    hall = dark_hall(site, 1.4 * lerp(gels.beam, WHITE, 0.2), gels.wash)
    return venue(
        site,
        fittings,
        **hall,
        key_azimuth=2.5 * side,
        vantages=vantages,
        marks=MARKS,
        drums=kit_pose(site),
        mirror=0.25,
        shadow_radius=13,
    )
