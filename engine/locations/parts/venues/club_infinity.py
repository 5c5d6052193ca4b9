"""A room without walls: paper lanterns hang over black water, before a huge low sun."""

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import rods
from songstage.engine.locations.parts.venues import stage_lights
from songstage.engine.locations.parts.venues.club_views import MARKS, club_vantages
from songstage.engine.locations.parts.venues.hardware import BRASS, lit, shadowless
from songstage.engine.locations.parts.venues.show import (
    TUNGSTEN,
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
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import placed, vectors

# Outlines of (radius, z), which hang from z = 1.
SHADES = {
    "globe": [(0, -1), (0.7, -0.7), (1, 0), (0.7, 0.7), (0.12, 1)],
    "barrel": [(0, -1.6), (0.7, -1.35), (0.8, -0.3), (0.7, 0.75), (0.12, 1)],
    "spindle": [(0, -2.2), (0.55, -1.5), (0.8, -0.6), (0.6, 0.3), (0.12, 1)],
}
SUN = -16.0  # its x
FINE_WITHIN = 9.0  # metres of the lead


def lantern(shade: str, fine: bool) -> Mesh:
    """Of radius 1, and brightest where its bulb shows through toward x."""
    mesh = shapes.lathe(shapes.curve(SHADES[shade], 13 if fine else 8), 20 if fine else 10)
    height = mesh.points[:, 2:]
    waist = np.sin(np.pi * (1 - height) / np.ptp(height)) ** 2
    return mesh.tinted((waist * (0.25 + 1.1 * waist * mesh.normals[:, :1].clip(0) ** 4)) ** (1, 1.25, 1.5))


def hanging_places(site: Site) -> np.ndarray:
    """Lanterns (n, 3) at all depths, which leave the sun clear from the front."""
    index = np.arange(round(site.rng.uniform("lanterns", 55, 80)))
    x = lerp(1.5, SUN + 2, site.rng.field("depth", index))
    turn = 1.45 * (2 * (index * 0.618 % 1) - 1)
    radius = (2.9 - 0.24 * x) * (1 + 0.8 * site.rng.field("out", index) ** 1.5)
    return vectors(x, 1.15 * radius * np.sin(turn), 0.5 + radius * np.cos(turn))


def sun(gels: Gels) -> Mesh:
    """A disc of radius 1 that faces x and deepens toward the water, in a wide glow."""
    ring = shapes.arc(1, 0, TAU, 96)[:, [2, 1, 0]]
    face = shapes.surface(np.linspace(0.001, 1, 8)[:, None, None] * ring)
    rise = smoothstep(-0.6, 1, face.points[:, 2:])
    face = face.tinted(lerp(0.55 * gels.beam**1.6, 1.15 * lerp(gels.beam, WHITE, 0.12), rise))
    out = np.geomspace(1, 6, 12)
    glow = shapes.surface(out[:, None, None] * ring)
    return face + glow.tinted(0.3 * gels.wash * (out**-2.2 - out[-1] ** -2.2).repeat(len(ring))[:, None])


def infinity_room(site: Site) -> Place:
    rng, gels = site.rng, Gels.of(site)
    at = hanging_places(site)
    index, distance = np.arange(len(at)), np.linalg.norm(at, axis=1)
    poses = placed(at, scale=lerp(0.19, 0.3, rng.field("size", index)))
    shade, near = rng.pick("shade", tuple(SHADES)), distance < FINE_WITHIN
    groups = (lantern(shade, True), near), (lantern(shade, False), ~near)
    own, faded = rng.field("own", index), np.exp(-distance / 14)
    cord = rods((0, 0, 1), (0, 0, 70), 0.02, 3) + shapes.lathe([(0.22, 0.9), (0.18, 1.15), (0, 1.2)], 10)
    disc, radius = sun(gels), rng.uniform("sun", 4.2, 5.2)

    def moving(cue: Cue) -> list[Part]:
        level = faded * (1.5 + 2 * cue.chase(at[:, 0]) + 1.5 * cue.loudness(own) ** 2)
        swung = placed(vectors(0.04 * np.sin(0.7 * cue.clock + TAU * own), 0, 0.08 * cue.lead)) @ poses
        return [
            *(lit(mesh, swung[chosen], TUNGSTEN, cue.playing * level[chosen]) for mesh, chosen in groups),
            shadowless(cord, BRASS, swung[near], 0.4),
            lit(disc, placed((SUN, 0, 0.55 * radius), scale=radius), 1.0, 0.9 + 0.08 * cue.bass),
        ]

    water = materials.water((0.45, 0.45, 0.45)).but(metal=1, bump=0.15)
    fittings: list[Fitting] = [
        shadowless(shapes.plane(200, 200, 4), water, placed()),
        moving,
        coloured_rims(gels),
        *stage_lights.light_banks(site, gels),
        follow_spot((4, 2 * rng.sign("key side"), 4)),
    ]
    hall = dark_hall(site, 0.8 * lerp(gels.beam, WHITE, 0.4), gels.wash)
    return venue(
        site,
        fittings,
        **hall,
        key_azimuth=2.0 * rng.sign("key side"),
        vantages=club_vantages(site),
        marks=MARKS,
        mirror=0.2,
        shadow_radius=6,
    )
