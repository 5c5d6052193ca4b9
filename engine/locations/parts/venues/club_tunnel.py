"""A tunnel of neon portals in the song's profile."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.venues import led_walls
from songstage.engine.locations.parts.venues.club_views import MARKS, club_vantages, wet_floor
from songstage.engine.locations.parts.venues.hardware import BLACK, EMITTER, disc, lit, shadowless
from songstage.engine.locations.parts.venues.show import (
    Fitting,
    Gels,
    coloured_rims,
    dark_hall,
    follow_spot,
    venue,
)
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import spots
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

AXIS = 1.25  # metres above the floor


def tunnel(site: Site) -> Place:
    rng, gels, profile = site.rng, Gels.of(site), led_walls.emblem(site.identity.protagonist.profile)
    radius, gap = rng.uniform("radius", 2.7, 3.1), rng.uniform("gap", 1.9, 2.6)
    angle = np.linspace(0, TAU, 8 * profile.sides + 1)
    outline = led_walls.profile_outline(profile, 8)

    # A bay's section, from its far end: x, the distance out from the neon, and the neon's light there.
    x, out, spill = np.array([
        (-gap - 0.2, 0.95, 0.2), (-0.65 * gap, 0.55, 0.06), (-0.3 * gap, 0.5, 0.25), (-0.3, 0.45, 0.6),
        (-0.25, 0.12, 0.8), (-0.08, 0.06, 2.0), (-0.08, 0.28, 0.8), (-0.08, 1.6, 0.0),
    ]).T  # fmt: skip
    bay = shapes.surface((radius + out)[:, None, None] * outline + vectors(x, 0, 0)[:, None])
    uv = np.stack(
        np.broadcast_arrays(profile.sides * angle / TAU, np.linspace(0, 1, len(x))[:, None]), axis=-1
    )
    bay = bay.mapped(uv.reshape(-1, 2)).tinted(spill.repeat(len(angle))[:, None])
    panelling = EMITTER.but(texture=_panelling())

    sides = outline[:-1].reshape(profile.sides, 8, 3)
    style = rng.pick("neon", ("whole", "double", "broken"))
    if style == "broken":
        neon = shapes.tube(radius * sides[:, 1:], 0.05, 5)
    else:
        neon = shapes.tube(
            np.multiply.outer([radius, radius - 0.16][: 1 + (style == "double")], outline), 0.03, 5
        )
    clips = shapes.box((0.2, 0.16, 0.3)).placed(radius * sides[:, 0] * 0.98, bank=-angle[:-1:8])

    number = np.arange(-5, 13)
    x = -gap * (number + 0.7)
    bend, twist = rng.uniform("bend", -0.001, 0.001), 0.16 * profile.tilt * rng.chance("twisted", 0.65)
    behind = np.minimum(x, 0)
    centres = vectors(x, bend * behind**2, AXIS)
    bays = placed(
        centres, heading=2 * bend * behind, bank=twist * number + np.pi * rng.chance("flat top", 0.4)
    )
    colours = gels.blend(np.interp(number, (-4, rng.uniform("colour turn", -1, 1), 4, 9), (0.5, 1, 0.5, 0)))
    shown = np.where(number % 2, lerp(0.15, 1.0, smoothstep(0.2, 0.6, site.shot.tension)), 1.0)

    along = np.arange(-18.0, 5, 0.22)[:, None]
    edge = vectors(along, bend * np.minimum(along, 0) ** 2 + 0.76 * radius * SIDES, 0)
    meter_poses = placed(edge, heading=-0.9 * SIDES)
    pitch = np.broadcast_to(abs(along / 8 % 2 - 1), edge.shape[:2])
    bar, end = shapes.tube(vectors(0, 0, [0, 0.6, 0.97, 1]), (0.018, 0.018, 0.018, 0), 5), centres[-1]
    bar = bar.tinted(0.04 + bar.points[:, 2:] ** 3)

    def moving(cue: Cue) -> list[Part]:
        level = cue.playing * shown * (0.55 + 0.9 * cue.chase(-number) + 0.25 * cue.kick * (abs(number) < 2))
        tall = 0.05 + 0.8 * cue.loudness(pitch) ** 2
        return [
            lit(neon, bays, colours, 4.5 * level),
            lit(bay, bays, colours, 0.15 * level, panelling),
            lit(bar, meter_poses @ placed(stretch=vectors(1, 1, tall)), gels.beam, 1.6),
            spots(
                end + vectors(4, 0, 0),
                centres[-5],
                (1 + 0.3 * cue.bass) * gels.beam,
                0.5,
                scatter=0.55,
                on_surfaces=False,
            ),
        ]

    fittings: list[Fitting] = [
        wet_floor(0.45),
        shadowless(clips, BLACK, bays),
        lit(disc(radius + 1, segments=48), placed(end - (1, 0, 0)), gels.beam, 0.7),
        coloured_rims(gels),
        moving,
        follow_spot((3.5, 1.5 * rng.sign("key side"), 3.2)),
        Particles(
            120,
            (-14, -2.5, 0),
            (8, 2.5, 4),
            3 * gels.beam,
            0.006,
            (0.5 + 3 * site.shot.tension, 0, 0.05),
            streak=0.05,
        ),
    ]
    hall = dark_hall(site, (0, 0, 0), gels.wash, fog=0.03, indoor_fog=0.1 * gels.beam)
    return venue(
        site,
        fittings,
        **hall,
        key_azimuth=1.9 * rng.sign("key side"),
        vantages=club_vantages(site),
        marks=MARKS,
        mirror=0.2,
        shadow_radius=7,
    )


@cache
def _panelling() -> Texture:
    column, row = np.floor(4 * U), np.floor(7 * V)
    seam = smoothstep(
        0.015, 0.04, np.minimum(np.minimum(4 * U % 1, -4 * U % 1), np.minimum(7 * V % 1, -7 * V % 1))
    )
    vent = (Rng(0).field("vent", column, row) < 0.3) * smoothstep(-0.3, 0.3, np.sin(24 * TAU * U))
    tone = (0.6 + 0.7 * Rng(0).field("plate", column, row)) * (1 - 0.7 * vent) * (1 + 0.12 * noise("mottle"))
    return Texture.of(tone * (0.1 + 0.9 * seam))
