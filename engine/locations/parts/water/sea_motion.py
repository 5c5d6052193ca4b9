"""What moves under the sea, and which instrument each thing follows."""

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LEAD, LOW
from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.land.layout import Layout, Moving
from songstage.engine.locations.parts.land.open_air import swell
from songstage.engine.locations.parts.water import sea_animals as animals
from songstage.engine.locations.parts.water import sea_beds, sea_plants
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

SHOAL_COLOURS = (0.5, 0.66, 0.8), (0.9, 0.6, 0.08), (0.9, 0.25, 0.1)


def shafts(site: Site, toward_key: Colour, colour: Colour) -> Moving:
    """Beams that fan down from the sun. Each swells with the chords in its turn."""
    rng, count = site.rng.fork("shafts"), 13
    ends = vectors(
        draws(rng, "x", count, -16, -2), np.linspace(-15, 15, count) + draws(rng, "y", count, -1, 1), 0
    )
    ends[count // 2] = -1.5, 0, 0
    spread, phase = draws(rng, "spread", count, 0.01, 0.032), draws(rng, "phase", count, 0, TAU)

    def moving(t: float) -> list[Part]:
        turn = 0.5 + 0.5 * np.sin(phase + 0.5 * t)
        power = (0.4 + 0.6 * turn * (1 + swell(site, CHORD, t))) * 0.022 / spread
        drift = polar(phase + 0.2 * t, 0.6)
        return [spots(42 * toward_key, ends + drift, power[:, None] * colour, spread, on_surfaces=False)]

    return moving


def shoals(site: Site, bed: Layout, luminous: bool) -> Moving:
    """A shoal that wheels behind the lead, and bright fish near the rocks. They turn on the beat."""
    rng, rhythm = bed.rng, site.rhythm
    wheel = placed(
        bed.at(-3, rng.uniform("shoal", -6.5, -3.5), rng.uniform("shoal height", 3.4, 5)),
        pitch=0.25,
        bank=-0.45 * bed.side,
    )
    near = placed(bed.at(-1.5, 3.8, 1.5), bank=0.2)
    count, bright = (
        int(lerp(110, 190, site.shot.tension)),
        lerp(np.array([1, 0.55, 0.03]), site.accent(), 0.3),
    )

    silver = 5 * sea_beds.LIVING_LIGHT if luminous else rng.pick("shoal colour", SHOAL_COLOURS)

    def moving(t: float) -> list[Part]:
        step = float(rhythm.step(t))
        swum = 0.5 * float(rhythm.clock(t)) + 0.15 * step
        return [
            animals.school(wheel, count, 2.6, 0.4, silver, swum, step),
            animals.school(near, 18, 1.5, 0.26, bright, 0.5 * swum, step, deep=True),
        ]

    return moving


def jellies(site: Site, bed: Layout, swarm: bool) -> Moving:
    """They contract on the bass's notes, one after another, and glow while it sounds."""
    rng, rhythm, count = (
        bed.rng.fork("jellies"),
        site.rhythm,
        13 if swarm else bed.rng.pick("jellies", (2, 4, 7)),
    )
    index = np.arange(count)
    y = np.where(index % 3, 1, -1) * draws(rng, "y", count, 2.4 + 0.3 * index, 4 + 0.8 * index)
    homes = bed.at(
        np.where(index % 4 == 1, 9 + 0.4 * index, -1 - 0.8 * index),
        y,
        draws(rng, "z", count, 2.6, 4.4 + 0.6 * index),
    )
    sizes, phase = draws(rng, "size", count, 0.3, 0.5 + 0.02 * index), draws(rng, "phase", count, 0, TAU)
    colours = np.where(swarm & (index[:, None] % 3 == 1), sea_beds.LIVING_LIGHT, site.accent(0.72, 0.2))
    if swarm:
        homes[0], sizes[0] = bed.at(-8, rng.uniform("giant", 3, 8), 7.4), rng.uniform("bell", 1.7, 2.7)
    delays = 0.03 * (index[:, None] % 5) + np.linspace(0, 0.16, 5)

    def moving(t: float) -> list[Part]:
        at = homes + polar(phase + 0.11 * t, 0.4, 0.3 * np.sin(0.23 * t + phase))
        squeeze = 0.3 + 0.3 * np.sin(1.4 * t + phase) + 0.8 * rhythm.struck(BASS, t - delays).mean(axis=1)
        glow = (1.4 if swarm else 0.9) * (1 + 0.35 * rhythm.held(BASS, t - delays).mean(axis=1))
        poses = placed(at, heading=phase, pitch=0.25 * np.sin(phase + 0.15 * t), scale=sizes)
        return [
            *animals.jellyfish(poses, colours, squeeze, glow),
            lamps(at[:1], 0.8 * colours[0], min(3 * sizes[0], 2), scatter=0.2, on_surfaces=swarm),
            lamps(at[1:7], 0.8 * colours[1:7], 1.3 * sizes[1:7], scatter=1.2, on_surfaces=False),
        ]

    return moving


def anemones(site: Site, bed: Layout) -> Moving:
    """They spread on the kick, and the melody lights them by pitch. The hats glint in the bubbles."""
    rhythm, at = site.rhythm, bed.scattered("anemones", 12, 2.8, 7, 0.4)
    poses, order = bed.poses("anemones", at, 0.5, 0.9), np.argsort(np.argsort(at[:, 1])) / len(at)
    soft = Material(site.accent(0.72, 0.17), glow=1.0)
    vents = bed.at([-3, -1, -6], [-2.2, 2.9, 1.5])

    def moving(t: float) -> list[Part]:
        spread = 1 + 0.25 * rhythm.accent(LOW, t)
        note = np.cos(np.pi * (order - rhythm.signals.pitch(LEAD, t) / 12)) ** 8 * rhythm.held(LEAD, t)
        glint = (0.7 + 0.7 * rhythm.accent(HIGH, t)) * np.array([0.8, 1, 1.1])
        opened = poses @ placed(stretch=(spread, spread, 1 / spread))
        return [
            Prop(sea_plants.anemone(), soft, opened, glow=0.5 + 2.5 * note, casts_shadow=False),
            *(
                Particles(
                    110,
                    it - (0.1, 0.1, 0.3),
                    it + vectors(0.1, 0.1, 9),
                    glint,
                    0.018,
                    (0, 0, 0.7),
                    0.18,
                    opacity=0.6,
                    sprite="ring",
                )
                for it in vents
            ),
        ]

    return moving


def visitor(site: Site, bed: Layout, x: float, z: float) -> Moving:
    """A whale or some mantas, which cross behind the lead at the climax and in some other shots."""
    shot, is_whale = site.shot, site.wants("whale") or bed.rng.chance("whale", 0.55)
    if not (shot.act == "climax" or site.wants("whale") or Rng(shot.seed).chance("visitor", 0.75)):
        return lambda t: []

    def moving(t: float) -> list[Part]:
        swum = 0.6 * (t - (shot.start + shot.end) / 2)
        course = placed((x, 1.5 * bed.side, z), heading=bed.side * 1.35, pitch=0.08) @ placed((swum, 0, 0))
        if is_whale:
            return [*animals.whale(course @ placed(scale=5 - 0.35 * x, bank=0.25 * bed.side), 0.7 * t)]
        flight = placed(
            [(0, 0, 0), (-7, 0, -1.5), (7, 0, 1)], heading=-0.7 * bed.side, pitch=0.45, scale=(3.8, 2.4, 2.0)
        )
        return [*animals.mantas(course @ flight, np.arange(3, dtype=np.float64) + 1.1 * t)]

    return moving
