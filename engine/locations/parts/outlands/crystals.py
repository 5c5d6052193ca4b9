"""An alien world: crystals that shine, ribs of stone, and rocks that float."""

import numpy as np

from songstage.engine.audio.signals import BASS
from songstage.engine.easing import GOLDEN_ANGLE, TAU
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.land import rocks
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.outlands import signs
from songstage.engine.locations.parts.outlands.surroundings import off_the_lane
from songstage.engine.locations.parts.venues.hardware import shadowless
from songstage.engine.locations.parts.venues.show import Fitting
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors


def crystal_field(site: Site, land: Layout, rock: Colour) -> list[Fitting]:
    rng, side, colours = land.rng, land.side, np.array(signs.neon_colours(site))
    giants = land.at([-8, -13, 1, -25, 14, 9], [-7, 9, 10.5, -15, -9, 14])
    others = off_the_lane(land, land.scattered("crystals", 95, 4, 70, crowding=1.9), 1.0, 1.2)
    others = others[np.abs(others[:, 1]) > -0.2 * others[:, 0]]  # the view behind the lead stays open
    at = np.concatenate([giants, others])
    size = np.append(
        draws(rng, "giants", 6, 3.2, 6),
        np.hypot(*others.T[:2]) * draws(rng, "crystals", len(others), 0.05, 0.17),
    )
    poses, cluster = land.planted("crystals", at, size, 0.2), _cluster(rng)
    tints = colours[(np.arange(len(at)) % 3 == 1).astype(int)]
    facets, delay = Material((0.5, 0.5, 0.5), 0.15, 0.3, glow=3.2), np.hypot(*at.T[:2]).clip(0, 40) / 30
    stone = materials.stone(rock).but(size=4.0, projected=True)

    def shining(cue: Cue) -> list[Part]:
        """Each bass note spreads outward."""
        bass = site.rhythm.held(BASS, cue.t - delay - np.linspace(0, 0.4, 5)[:, None]).mean(axis=0)
        return [Prop(cluster, facets, poses, tints, 0.8 + 0.5 * bass)]

    return [
        shining,
        # Their bases stay still, and keep cameras out of them.
        Prop(rocks.boulder(1, 10), stone, poses @ placed(stretch=(0.42, 0.42, 0.2))),
        lamps(giants[:3] * (0.8, 0.7, 1) + (0, 0, 1.5), 0.9 * tints[:3], 2.6, scatter=0.5),
        _ribs(land, stone),
        _floating(land, stone),
        lambda cue: [
            Particles(
                260,
                (-14, -12, 0),
                (9, 12, 7),
                colours[1] * (2.5 + 4 * cue.hat),
                0.014,
                (0, 0.05 * side, 0.12),
                0.5,
            )
        ],
    ]


def _cluster(rng: Rng) -> Mesh:
    """Pointed prisms up to 1 high, with flat faces, which are brightest at their tips."""
    sides, girth = rng.pick("sides", (4, 5, 6)), rng.uniform("girth", 0.07, 0.12)
    radius, z = np.array([(0.7, -0.1), (1, 0.8), (1, 0.8), (0.01, 1)]).T[..., None]
    face = shapes.surface(polar(np.array([0, TAU / sides]), girth * radius, z))
    face = face.tinted(np.array([0.01, 0.01, 0.4, 0.4, 1.1, 1.1, 2, 2])[:, None])
    prism = joined(
        face.tinted(0.2 + 0.8 * (it * 0.618 % 1)).placed(heading=TAU * it / sides) for it in range(sides)
    )
    index = np.arange(11)
    return prism.placed(
        polar(GOLDEN_ANGLE * index, 0.05 * np.sqrt(index)),
        heading=GOLDEN_ANGLE * index,
        pitch=-rng.uniform("splay", 0.15, 0.3) * np.sqrt(index),
        scale=draws(rng, "prisms", 11, 0.8, 1.1) / (1 + 0.17 * index),
    )


def _ribs(land: Layout, stone: Material) -> Prop:
    """Arches, or pairs of horns that lean together. Two stand over the lane."""
    rng, share = land.rng, np.linspace(0, 1, 30)
    whole = rng.chance("arches", 0.5)
    turn = share * (np.pi if whole else 1.25)
    path = vectors(
        0.8 * np.sin(5 * share), 6 * np.cos(turn), rng.uniform("ribs", 5.8, 7.5) * np.sin(turn) - 0.6
    )
    radius = 1.15 - 0.7 * np.sin(turn) if whole else 1.1 * (1 - share) ** 0.7 + 0.02
    feet = land.at([-16, -55, -12, 20], [0, -34, 42, 0])
    poses = placed(feet, heading=draws(rng, "rib turns", 4, -0.4, 0.4) - (0, 0, land.side, 0), scale=2.3)
    return Prop(
        rocks.crag(rng, path, radius, 14),
        stone,
        poses if whole else poses[:, None] @ placed(heading=(0, np.pi)),
    )


def _floating(land: Layout, stone: Material) -> Fitting:
    """They rise and sink slowly."""
    at = land.scattered("floating", 22, 16, 80)
    distance, index = np.hypot(*at.T[:2]), np.arange(len(at))
    at[:, 2] += distance * draws(land.rng, "afloat", len(at), 0.2, 0.55)
    size, rock = distance * draws(land.rng, "floating", len(at), 0.012, 0.05), rocks.boulder(2, 12)

    def moving(cue: Cue) -> list[Part]:
        heave = vectors(0, 0, 0.4 * size * np.sin(0.4 * cue.t + index))
        return [
            shadowless(
                rock, stone, placed(at + heave, heading=index + 0.05 * cue.t, scale=size, stretch=(1, 1, 1.5))
            )
        ]

    return moving
