"""A room without walls: lanterns and threads of light hang in a vault over a walkway across black water."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts import led_walls
from songstage.engine.locations.parts.audience import clear_of
from songstage.engine.locations.parts.club_views import MARKS, club_vantages
from songstage.engine.locations.parts.hardware import BRASS, EMITTER, lit, loose, rods
from songstage.engine.locations.parts.show import SIDES, WHITE, Cue, Gels, dark_hall, follow_spot, venue
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import V
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.particles import Particles
from songstage.engine.transforms import placed, vectors

# Outlines of (radius, z), which hang from z = 1.
SHADES = {
    "globe": [(0, -1), (0.7, -0.7), (1, 0), (0.7, 0.7), (0.12, 1)],
    "barrel": [(0, -1.6), (0.7, -1.35), (0.8, -0.3), (0.7, 0.75), (0.12, 1)],
    "spindle": [(0, -2.2), (0.45, -1.4), (0.7, -0.5), (0.45, 0.3), (0.12, 1)],
}
FINE_WITHIN = 7.0  # metres of the lead


def lantern(shade: str, fine: bool) -> Mesh:
    """Of radius 1, and brightest round its bulb."""
    mesh = shapes.lathe(shapes.curve(SHADES[shade], 11 if fine else 5), 14 if fine else 6)
    height = mesh.points[:, 2:]
    return mesh.tinted(0.06 + 1.6 * np.sin(np.pi * (1 - height) / np.ptp(height)) ** 6)


def infinity_room(site: Site) -> Place:
    rng, gels, vantages = site.rng, Gels.of(site), club_vantages(site, 1.5, 2.4)
    index = np.arange(760)
    x, y = 7 - 34 * rng.field("x", index) ** 1.25, 2 * rng.field("y", index) - 1
    y *= 7 - 0.45 * np.minimum(x, 0)
    vault = 0.5 + rng.uniform("vault", 2.6, 3.2) * np.sqrt((1 - (y / 3.2) ** 2).clip(0))
    at = vectors(x, y, vault + (4.5 - 0.15 * np.minimum(x, 0)) * rng.field("z", index) ** 1.7)
    at = at[clear_of(vantages, at, 0.9) | (at[:, 2] > 3.0)]
    index, distance = np.arange(len(at)), np.linalg.norm(at, axis=1)
    poses = placed(at, scale=lerp(0.08, 0.2, rng.field("size", index) ** 2))
    shade, near = rng.pick("shade", tuple(SHADES)), distance < FINE_WITHIN
    groups = (lantern(shade, True), near), (lantern(shade, False), ~near)
    colours = lerp(gels.blend((smoothstep(4, 17, distance) + 0.7 * rng.field("hue", index) ** 4).clip(0, 1)), 1.0, 0.05)
    own, haloed = rng.field("own", index), np.flatnonzero((distance < 10) & (at[:, 0] < 2) & (at[:, 2] < 4.5))[:24]
    cord = rods((0, 0, 1), (0, 0, 70), 0.025, 3) + shapes.lathe([(0.22, 0.9), (0.18, 1.25), (0, 1.3)], 6)

    threaded = at[(own < 0.45) & (distance > 5)] + (0.4, 0.3, 0)
    thread = shapes.tube(vectors(0, 0, [0, 9]), 0.016, 3)
    threads = placed(threaded * (1, 1, 0.9), stretch=vectors(1, 1, 0.7 + rng.field("thread", np.arange(len(threaded)))))
    falling = EMITTER.but(texture=_drips(), size=(1, 4), flow=(0, -0.2))

    angle = np.linspace(0, TAU, 97)
    ring = led_walls.profile_radius(site.identity.protagonist.profile, angle)[:, None] * vectors(0, np.sin(angle), np.cos(angle))
    halo = shapes.surface(np.array([0.001, 0.6, 0.85, 0.97, 1.0, 1.04, 1.25, 1.7, 2.6])[:, None, None] * ring)
    halo = halo.tinted((np.array([[0.12], [0.2], [0.45], [1.0], [6.0], [0.5], [0.12], [0.03], [0]]) * gels.blend([1, 1, 0.7, 0.5, 0, 0.5, 0.8, 1, 1])).repeat(len(angle), axis=0))
    kerb = shapes.box((0.5, 0.04, 0.03))
    kerbs = vectors(np.arange(-15, 9, 0.7)[:, None], 2.2 * SIDES, 0)

    def moving(cue: Cue) -> list[Part]:
        level = 0.5 + 4 * cue.chase(0.6 * distance + 1.5 * own) + 2.5 * cue.loudness(own) ** 2
        swung = placed(vectors(0.04 * np.sin(0.7 * cue.clock + TAU * own), 0, 0)) @ poses
        return [
            *(lit(mesh, swung[chosen], colours[chosen], cue.playing * level[chosen]) for mesh, chosen in groups),
            loose(cord, BRASS, swung[near], 0.4),
            lit(thread, threads, lerp(gels.wash, 1.0, 0.15), 1.5 + cue.lead, falling),
            lamps(at[haloed], level[haloed, None] * colours[haloed], 0.3, scatter=5, on_surfaces=False),
            lit(kerb, placed(kerbs), gels.accent, 1.2 + 2 * cue.kick),
            lit(halo, placed((-16, 0, 1.8), scale=3.4), 1.0, 0.9 + 0.15 * cue.chord),
            lamps(vectors(-1.6, 2.2 * SIDES, 2.6), (1.5 + 0.5 * cue.bass) * np.array([gels.beam, gels.wash]), 2.2, scatter=0),
        ]

    fittings = [
        loose(shapes.plane(200, 200, 4), materials.water((0.5, 0.5, 0.5)).but(metal=1, bump=0.3), placed()),
        moving,
        follow_spot((4, 2 * rng.sign("key side"), 4)),
        Particles(2500, (-40, -35, 0), (-8, 35, 22), 4 * lerp(gels.wash, WHITE, 0.3), 0.03, wander=0.03),
    ]
    hall = dark_hall(site, 0.8 * lerp(gels.beam, WHITE, 0.4), gels.wash)
    return venue(site, fittings, **hall, key_azimuth=2.0 * rng.sign("key side"), vantages=vantages, marks=MARKS, mirror=0.2, shadow_radius=6)


@cache
def _drips() -> Texture:
    return Texture.of(0.03 + 1.9 * (1 - V) ** 5 * smoothstep(0, 0.02, V))
