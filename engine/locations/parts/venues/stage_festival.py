"""A festival in a field: arches with sails or bunting, festoons and flags, and a big wheel behind."""

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import SIDES, evenly, rods, slung
from songstage.engine.locations.parts.venues import pyrotechnics, rigging, stage_lights
from songstage.engine.locations.parts.venues.audience import (
    audience,
    distant_audience,
    rows_round,
    standing_room,
)
from songstage.engine.locations.parts.venues.fairground import SAILCLOTH, big_wheel, fairground
from songstage.engine.locations.parts.venues.hardware import PAINT, lit, shadowless
from songstage.engine.locations.parts.venues.show import (
    TUNGSTEN,
    WHITE,
    Fitting,
    Gels,
    coloured_rims,
    follow_spot,
    venue,
)
from songstage.engine.locations.parts.venues.stage_arena import band, kit_pose
from songstage.engine.locations.parts.venues.stage_views import FRONT, MARKS, PIT, stage_vantages
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.scenery import Illumination
from songstage.engine.spec import Triple
from songstage.engine.transforms import placed, vectors

NIGHT = np.array([0.001, 0.004, 0.018])


def bunting(site: Site, gels: Gels, arches: np.ndarray) -> list[Fitting]:
    """Strings of pennants and bulbs between two arches (2, points, 3), with the sky behind them."""
    strings = slung(arches[0, 2:-2:2], arches[1, 2:-2:2], site.rng.uniform("sag", 0.2, 0.7), 19)
    at = strings[:, 1::2].reshape(-1, 3)
    pennant = shapes.surface(vectors(0, np.outer([0.01, 0.2], SIDES), np.array([[-0.5], [0]])))
    pennant, colours = pennant.swaying(-0.2 * pennant.points[:, 2]), gels.blend(np.arange(len(at)) % 3 / 2)
    return [
        shadowless(shapes.tube(strings, 0.012, 3), PAINT, placed(), 0.02),
        lit(pennant, placed(at), colours, 0.8, SAILCLOTH.but(glow=1)),
        stage_lights.bulbs(strings[:, ::2], radius=0.055),
    ]


def sails(site: Site, gels: Gels, arches: np.ndarray) -> list[Fitting]:
    """Pleated sails between two arches (2, points, 3). Each lights up with its band of the spectrum."""
    # How many there are, how blunt their tips are, and how long every second one is.
    count, tip, shorter = site.rng.pick(
        "sails", ((9, 1.0, 1.0), (13, 1.6, 0.8), (11, 9.0, 0.95), (17, 0.3, 0.65))
    )
    length = np.resize([1.3, 1.3 * shorter], count)[:, None, None, None]
    inner, outer = (shapes.curve(arch, 8 * count + 1) for arch in arches)
    ribs = 8 * np.arange(count)[:, None, None] + np.arange(9)
    along, across = np.linspace(0, 1, 12)[:, None, None], np.linspace(-1, 1, 9)[:, None]
    pleat = np.arange(9)[:, None] % 2
    sheets = lerp(inner[ribs], outer[ribs], length * along) + (0.4 * (across**2 - 1) - 0.07 * pleat) * (
        1,
        0,
        0,
    )
    sheets = lerp(sheets[:, :, 4:5], sheets, 1.01 - along ** (3 * tip))
    fade = lerp(1.0, 0.12, along) * (1 - 0.6 * pleat) * (1 - 0.4 * abs(across))
    cloths = [
        shapes.surface(sheet).tinted(
            (fade * gels.blend(np.sqrt(along[..., 0]) * (1 if n % 2 else 0.5))).reshape(-1, 3)
        )
        for n, sheet in enumerate(sheets)
    ]
    spars = shapes.tube(sheets[:, :, [0, 4, 8]].swapaxes(1, 2) + vectors(0.03, 0, 0), 0.03, 3)
    pitch, material = abs(np.linspace(-0.8, 0.8, count)), SAILCLOTH.but(glow=1)

    def moving(cue: Cue) -> list[Part]:
        levels = 0.85 + 0.7 * cue.loudness(pitch)
        return [
            lit(sail, np.eye(4), 1.0, level, material) for sail, level in zip(cloths, levels, strict=True)
        ]

    return [shadowless(spars, PAINT, placed(), 0.02), moving]


def festival(site: Site) -> Place:
    rng, gels, vantages, side = site.rng, Gels.of(site), stage_vantages(site), site.rng.sign("key side")
    turn, point = np.linspace(0, np.pi, 33), rng.uniform("point", -0.12, 0.35)
    arch = vectors(0, np.cos(turn), np.sin(turn) * (1 + point * (1 - abs(np.cos(turn)))))
    inner, outer = rng.uniform("opening", 3.4, 4.6) * arch - (6.2, 0, 0), arch * (1, 8.2, 6.6) - (3.2, 0, 0)
    posts = vectors([13, 17, 19, 19, 17, 13], [13, 9, 3.5, -3.5, -9, -13], 4.2)
    festoons = slung(outer[[6, 10, 14, 18, 22, 26]], posts, 1.3, 40)
    heads = outer[6:27:3] * (1, 0.92, 0.92)
    lighting, day = site.shot.lighting, site.daylight
    fittings = [
        *band(site, gels, 9),
        *rng.pick("roof", (sails, sails, bunting))(site, gels, np.stack([inner, outer]) - (0.4, 0, 0)),
        *big_wheel((-75, rng.uniform("wheel", 9, 15) * side, 13.5), gels),
        *fairground(site, gels),
        rigging.trusses(inner, outer),
        rigging.line_arrays(vectors(-2.2, 7.4 * SIDES, 5.2), 8),
        stage_lights.bulbs(evenly(inner, 0.3) + vectors(0.35, 0, 0), radius=0.06),
        stage_lights.bulbs(festoons - (0, 0, 0.06), radius=0.055),
        shadowless(
            shapes.tube(festoons[:, ::3], 0.008, 3) + rods(posts, posts * (1, 1, -1), 0.06),
            PAINT,
            placed(),
            0.02,
        ),
        *stage_lights.moving_heads(site, heads[::-1], (0.05, 0, -1), [lerp(gels.beam, WHITE, 0.3)]),
        *stage_lights.moving_heads(
            site, vectors(-5.2, [-7.5, -5.5, -3, 3, 5.5, 7.5], 0.36), (0.1, 0, 1), [gels.wash], 1.5
        ),
        audience(site, standing_room(rng, (FRONT + 0.9, -6), (9.5, 6), PIT), vantages),
        distant_audience(site, rows_round([11, 12.5, 14.5, 17, 20, 24, 28, 33], PIT + 0.1 * np.arange(8))),
        Particles(400, (11, -22, 0.4), (32, 22, 1.1), (4, 4.2, 5), 0.022, wander=0.1),
        follow_spot((9, -5 * side, 7), scatter=0),
        lamps(
            vectors(-1.8, 4.6 * SIDES, 2.8),
            1.4 * lerp(np.array([gels.accent, gels.wash]), WHITE, 0.3),
            2.4,
            scatter=0,
        ),
        coloured_rims(gels),
        lamps((6, 0, 3.5), 0.5 * TUNGSTEN, 3.5, scatter=0),
        *pyrotechnics.confetti(site, gels, 9),
    ]
    # The camera exposes for the stage, so the sky is deeper than the world's.
    names = "zenith_colour", "sky_colour", "horizon_colour", "cloud_colour", "ridge_colour"
    deepened = {name: _deepened(getattr(lighting, name), day) for name in names}
    sky = deepened["sky_colour"]
    illumination = Illumination(
        key=0.16 * np.array(lighting.key_colour),
        above=0.45 * sky + 0.04 * gels.wash,
        below=0.1 * sky,
        fill=0.3 * np.array(lighting.fill_colour),
        haze=lerp(0.02, 0.01, day),
    )
    return venue(
        site,
        fittings,
        sky=site.sky(fog_density=0.004, **deepened),
        illumination=illumination,
        key_azimuth=np.pi + (0.12 + lighting.key_aside) * side,
        vantages=vantages,
        marks=MARKS,
        drums=kit_pose(site),
        mirror=0.3,
        shadow_radius=13,
    )


def _deepened(colour: Triple, daylight: float) -> Colour:
    """Darker and more saturated."""
    peak = max(*colour, 1e-6)
    return 0.62 * peak * (np.array(colour) / peak) ** 1.6 + (1 - daylight) * NIGHT
