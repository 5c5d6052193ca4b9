"""A room without walls: lanterns and threads of light hang in a vault over a walkway across black water."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.venues import led_walls, stage_lights
from songstage.engine.locations.parts.venues.club_views import MARKS, club_vantages
from songstage.engine.locations.parts.venues.hardware import BRASS, EMITTER, lit, shadowless
from songstage.engine.locations.parts.venues.show import (
    WHITE,
    Fitting,
    Gels,
    coloured_rims,
    dark_hall,
    follow_spot,
    venue,
)
from songstage.engine.locations.place import Part, Place, Vantage
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import V
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.particles import Particles
from songstage.engine.transforms import placed, vectors

# Outlines of (radius, z), which hang from z = 1.
SHADES = {
    "globe": [(0, -1), (0.7, -0.7), (1, 0), (0.7, 0.7), (0.12, 1)],
    "barrel": [(0, -1.6), (0.7, -1.35), (0.8, -0.3), (0.7, 0.75), (0.12, 1)],
    "spindle": [(0, -2.2), (0.55, -1.5), (0.8, -0.6), (0.6, 0.3), (0.12, 1)],
}
UNDER_THE_LANTERNS = Vantage("wide", (6.4, -1.2, 2.6), (7.0, -0.2, 2.6), 0.46, (0.1, -0.3), 0.15)
FINE_WITHIN = 7.5  # metres of the lead


def lantern(shade: str, fine: bool) -> Mesh:
    """Of radius 1, and brightest where its bulb shows through toward x."""
    mesh = shapes.lathe(shapes.curve(SHADES[shade], 9 if fine else 5), 12 if fine else 6)
    height = mesh.points[:, 2:]
    waist = np.sin(np.pi * (1 - height) / np.ptp(height)) ** 2
    return mesh.tinted(waist * (0.12 + 1.5 * waist * mesh.normals[:, :1].clip(0) ** 8))


def hanging_places(site: Site) -> np.ndarray:
    """Lanterns (n, 3) in arches, in a spiral or in a rolling canopy, all over a clear way along x."""
    row, column = np.indices((21, 25)).reshape(2, -1)
    x, across = 5.5 - row, (column + row % 2 / 2) / 12.25 - 1
    layout = site.rng.pick("layout", ("arches", "spiral", "canopy"))
    if layout == "canopy":
        y = 8.5 * across
        z = (
            0.9
            + 3.4 * np.exp(-((y / 3.6) ** 2))
            + 0.12 * y**2 * smoothstep(4, 9, abs(y))
            + 0.4 * np.sin(0.7 * x + y)
        )
        return vectors(x, y, z)
    arms = site.rng.sign("twist") * site.rng.uniform("arms", 1.5, 5)
    radius = 3.5 + 1.3 * (row % 3 if layout == "arches" else (arms * across + row / 4) % 2)
    return vectors(x, radius * np.sin(1.5 * across), 0.3 + 0.95 * radius * np.cos(1.5 * across))


def infinity_room(site: Site) -> Place:
    rng, gels, vantages = site.rng, Gels.of(site), club_vantages(site, UNDER_THE_LANTERNS)
    at = hanging_places(site)
    index, distance = np.arange(len(at)), np.linalg.norm(at, axis=1)
    poses = placed(at, scale=lerp(0.11, 0.16, rng.field("size", index)))
    shade, near = rng.pick("shade", tuple(SHADES)), (distance < FINE_WITHIN) & (abs(at[:, 0]) < 4.2)
    groups = (lantern(shade, True), near), (lantern(shade, False), ~near)
    colours = lerp(gels.blend(np.interp(at[:, 0], (-13, -6, -1), (1, 0.5, 0))), 1.0, 0.03)
    own = rng.field("own", index)
    cord = rods((0, 0, 1), (0, 0, 70), 0.025, 3) + shapes.lathe([(0.22, 0.9), (0.18, 1.25), (0, 1.3)], 6)

    thread, strand = shapes.tube(vectors(0, 0, [0, 12]), 0.02, 3), np.arange(150)
    round_the_room = shapes.arc(1, 0.9, TAU - 0.9, len(strand) - 1) * (19, 10, 0)
    threads = placed(round_the_room, stretch=vectors(1, 1, 0.7 + rng.field("thread", strand)))
    falling = EMITTER.but(texture=_drips(), size=(1, 6), flow=(0, -0.15))

    ring = led_walls.profile_outline(site.identity.protagonist.profile, 12)
    halo = shapes.surface(np.array([0.001, 0.6, 0.85, 0.97, 1.0, 1.04, 1.25, 1.7, 2.6])[:, None, None] * ring)
    halo = halo.tinted(
        (
            np.array([[2.2], [1.0], [0.45], [0.6], [5.0], [0.5], [0.12], [0.03], [0]])
            * gels.blend([0, 0.1, 0.3, 0.5, 0.5, 0.6, 0.8, 1, 1])
        ).repeat(len(ring), axis=0)
    )
    portal = rng.uniform("portal", 2.4, 4.6)
    kerb = shapes.box((0.5, 0.04, 0.03))
    kerbs = vectors(np.arange(-15, 9, 0.7)[:, None], 2.2 * SIDES, 0)

    def moving(cue: Cue) -> list[Part]:
        level = 0.6 + 3.5 * cue.chase(at[:, 0]) + 2 * cue.loudness(abs(at[:, 1]) / 7) ** 2
        swung = placed(vectors(0.04 * np.sin(0.7 * cue.clock + TAU * own), 0, 0)) @ poses
        return [
            *(
                lit(mesh, swung[chosen], colours[chosen], cue.playing * level[chosen])
                for mesh, chosen in groups
            ),
            shadowless(cord, BRASS, swung[near], 0.4),
            lit(thread, threads, gels.wash, 1.0 + 0.8 * cue.lead, falling),
            lit(kerb, placed(kerbs), gels.accent, 0.6 + 1.5 * cue.kick),
            lit(halo, placed((-16, 0, 1.4), scale=portal), 1.0, 0.9 + 0.15 * cue.bass),
        ]

    fittings: list[Fitting] = [
        shadowless(
            shapes.plane(200, 200, 4), materials.water((0.5, 0.5, 0.5)).but(metal=1, bump=0.3), placed()
        ),
        moving,
        coloured_rims(gels),
        *stage_lights.light_banks(site, gels),
        follow_spot((4, 2 * rng.sign("key side"), 4)),
        Particles(1200, (-40, -35, 0), (-8, 35, 22), 2.5 * lerp(gels.wash, WHITE, 0.3), 0.03, wander=0.03),
    ]
    hall = dark_hall(site, 0.8 * lerp(gels.beam, WHITE, 0.4), gels.wash)
    return venue(
        site,
        fittings,
        **hall,
        key_azimuth=2.0 * rng.sign("key side"),
        vantages=vantages,
        marks=MARKS,
        mirror=0.2,
        shadow_radius=6,
    )


@cache
def _drips() -> Texture:
    return Texture.of(0.03 + 1.9 * (1 - V) ** 5 * smoothstep(0, 0.02, V))
