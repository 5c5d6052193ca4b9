"""The observation deck of a space station: a ribbed hall with a great window at its end."""

from typing import Any

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts import outlines
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.forms import QUARTER, block
from songstage.engine.locations.parts.land.arrays import Points, polar
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.outlands import signs
from songstage.engine.locations.parts.outlands.plating import plating
from songstage.engine.locations.parts.venues.hardware import PAINT, lit, shadowless
from songstage.engine.locations.parts.venues.show import Fitting
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import aimed, placed, vectors

WINDOW, BULKHEAD = -14.0, 16.0  # the x of its ends
HALF, HIGH = 9.0, 10.5  # metres


def observation_deck(site: Site) -> list[Fitting]:
    rng, (first, second) = site.rng, signs.neon_colours(site)
    hull = lerp(0.11, 0.22, site.daylight) * rng.uniform("hull", 0.8, 1.5)
    facets = rng.pick("facets", (4, 5, 7, 16))
    turn = np.linspace(-0.35, np.pi + 0.35, facets + 1)
    section = np.column_stack([HALF * np.cos(turn), (HIGH - 2.6) * np.sin(turn) + 2.6])
    ribs = vectors(np.linspace(WINDOW + 1, BULKHEAD - 1, rng.pick("ribs", (6, 8))), 0, 0)
    inner = (section - (0, 2.6)) * 0.92 + (0, 2.3)
    rib = shapes.slab([np.concatenate([section, inner[::-1]])], 0.7)
    strips = rods(
        vectors(0.37 * SIDES[:, None], *inner[:-1].T), vectors(0.37 * SIDES[:, None], *inner[1:].T), 0.035
    )
    corners = vectors(0, *section.T)
    stringers = rods(corners + vectors(WINDOW, 0, 0), corners + vectors(BULKHEAD, 0, 0), 0.14)
    dado = block((BULKHEAD - WINDOW, 1.2, 1.3), vectors((WINDOW + BULKHEAD) / 2, (HALF - 0.5) * SIDES, 0))
    roof = block((BULKHEAD - WINDOW, 8, 0.3), ((WINDOW + BULKHEAD) / 2, 0, section[:, 1].max() - 0.6))
    frame, glow = _great_window(rng, section)
    door = outlines.rounded([(2, 0), (2.4, 3), (1.4, 4.4), (-1.4, 4.4), (-2.4, 3), (-2, 0)], 0.3)
    bulkhead = shapes.slab([section], 0.4).placed((BULKHEAD, 0, 0))
    leaves = shapes.slab([door], 0.5).placed((BULKHEAD - 0.05, 0, 0)).tinted(0.25)
    glow += rods((BULKHEAD - 0.32, 0, 0), (BULKHEAD - 0.32, 0, 4.4), 0.03)
    glow += shapes.tube(vectors(BULKHEAD - 0.25, *door.T), 0.06, 4)
    guides = (
        block((1.1, 0.07, 0.006)),
        placed(vectors(np.arange(BULKHEAD - 1, WINDOW, -1.6), 3.4 * SIDES[:, None], 0)),
    )
    index, poses = np.arange(guides[1].size // 16), placed(ribs)
    return [
        Prop(
            joined([rib.placed(ribs), stringers, dado, roof, frame, bulkhead, leaves]),
            plating(5.0).but(metal=0.5),
            tint=hull,
        ),
        shadowless(
            shapes.plane(BULKHEAD - WINDOW, 2 * HALF),
            plating(6.0).but(roughness=0.2, glow=0),
            placed(((WINDOW + BULKHEAD) / 2, 0, 0)),
            0.5 * hull,
        ),
        signs.neon(glow, placed(), 0.4 * lerp(second, 1, 0.3)),
        lambda cue: [
            lit(strips, poses, lerp(second, 1, 0.15), 0.7 + 0.3 * cue.chord),
            lit(*guides, first, 2 + 4 * cue.chase(index)),
        ],
        *_consoles(
            vectors(np.array([[-9.5], [-4.5], [3], [9]]), 6.2 * SIDES, 0).reshape(-1, 3), first, second
        ),
        lamps(
            vectors([-6, -6, 7], [-5, 5, 0], [3, 3, 6]),
            0.7 * np.array([first, second, second]),
            [2.6, 2.6, 4],
            scatter=0.4,
        ),
    ]


def _great_window(rng: Rng, section: Any) -> tuple[Mesh, Mesh]:
    """The end wall with its mullions, and the strip of light round its opening."""
    sides, middle = rng.pick("window", (6, 8, 48, 48)), np.array([0, 4.3])
    turn = TAU * np.arange(sides + 1) / sides + (np.pi / 8 if sides == 8 else 0)
    opening = np.column_stack([7.2 * np.cos(turn), 4.9 * np.sin(turn)]) + middle
    rim = vectors(WINDOW + 0.3, *opening.T)
    centre = vectors(WINDOW + 0.3, *middle)
    eye = lerp(centre, rim, rng.uniform("eye", 0.6, 0.75))
    every = max(sides // 12, 1)
    wall = shapes.slab([outlines.rectangle(HALF + 0.3, -2, HIGH + 0.3), opening[:-1]], 0.4).placed(
        (WINDOW, 0, 0)
    )
    bars = (
        rods(eye[::every], rim[::every], 0.09)
        + rods(eye[:-1], eye[1:], 0.09)
        + rods(rim[:-1], rim[1:], 0.3, 6)
    )
    light = lerp(centre, rim, 0.97) + np.array([0.3, 0, 0])
    return wall + bars, rods(light[:-1], light[1:], 0.04)


def _consoles(feet: Points, first: Colour, second: Colour) -> list[Fitting]:
    """Desks whose screens show the spectrum. Over the furthest two turn globes of light."""
    poses = aimed(feet, feet * (1, 0, 0) + (5, 0, 0))
    desk = block((0.5, 1.5, 0.9), bevel=0.08) + block((0.9, 2.2, 0.14), (0.1, 0, 0.9), 0.05, pitch=-0.3)
    desk += block((0.08, 2, 0.9), (-0.35, 0, 1.1), 0.03).tinted(0.2)
    keys = block((0.08, 0.12, 0.02), vectors([[-0.1], [0.1], [0.3]], np.linspace(-0.9, 0.9, 9), 0.14)).placed(
        (0.1, 0, 0.9), pitch=-0.3
    )
    bars, bar = vectors(-0.3, np.linspace(-0.85, 0.85, 12), 1.2), shapes.card(0.11, 1)
    latitudes = np.linspace(-1, 1, 5)[:, None]
    globe = shapes.torus(1, 0.012, 24, 3).placed(heading=np.arange(5) * np.pi / 5, bank=QUARTER)
    globe += shapes.tube(polar(np.linspace(0, TAU, 25), np.cos(latitudes), np.sin(latitudes)), 0.012, 3)

    def moving(cue: Cue) -> list[Part]:
        levels = placed(
            bars, stretch=vectors(1, 1, 0.08 + 0.62 * cue.loudness(np.linspace(0, 1, 12)).clip(0, 1))
        )
        turning = placed(feet[:2] + np.array([0, 0, 3.1]), heading=0.3 * cue.clock, bank=0.3, scale=0.85)
        return [lit(bar, poses[:, None] @ levels, second, 2.5), lit(globe, turning, first, 3 + 2 * cue.lead)]

    return [Prop(desk, PAINT, poses, 0.15), lit(keys, poses, first, 2.5), moving]
