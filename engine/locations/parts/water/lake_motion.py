"""What moves on the lake, and which instrument each thing follows."""

from dataclasses import replace

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LEAD, LOW, MID
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.garlands import paper_lantern, slack
from songstage.engine.locations.parts.land.layout import Layout, Moving
from songstage.engine.locations.parts.land.open_air import FLAME, swell
from songstage.engine.locations.parts.water import landing, lanterns
from songstage.engine.locations.parts.water.landing import DECK, WEATHERED
from songstage.engine.locations.parts.water.shores import Shore
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors


def boats(site: Site, shore: Shore) -> Moving:
    """They rock in time, and further while the bass plays."""

    def moving(t: float) -> list[Part]:
        sway = 0.025 + 0.04 * swell(site, BASS, t)
        rocked: list[Part] = []
        for boat in shore.boats:
            phase = np.pi / 2 * site.rhythm.count(t) + boat.copies[:, 0, 3]
            roll = placed(
                bank=sway * np.sin(phase),
                pitch=0.3 * sway * np.cos(0.5 * phase),
                heading=0.04 * np.sin(0.2 * t),
            )
            rocked.append(replace(boat, matrices=boat.copies @ roll))
        return rocked

    return moving


def string(site: Site, shore: Shore, paper: bool) -> Moving:
    """Lights on a cord. The melody brightens those at its pitch, as do the hats. The snare swings them."""
    rhythm, tops = site.rhythm, shore.posts
    poles = shapes.tube(
        np.stack([tops * (1, 1, 0), tops + vectors(0, 0, 0.2)], axis=1), np.array([0.06, 0.04]), 7
    )
    rigging = Prop(
        poles + shapes.tube(slack(tops[:-1], tops[1:], 0.65, 14), 0.008, 3).tinted(0.1),
        landing.TIMBER,
        tint=WEATHERED,
    )
    at = slack(tops[:-1], tops[1:], 0.65, 10 if paper else 14)[:, 1:-1].reshape(-1, 3)
    index, mesh = np.arange(len(at)), paper_lantern(1.2).placed(scale=0.28) if paper else lanterns.bulb()
    colours = np.where(index[:, None] % 3 == 1, lerp(FLAME, site.accent(0.75, 0.2), 0.9), FLAME)

    def moving(t: float) -> list[Part]:
        note = np.cos(np.pi * (index - rhythm.signals.pitch(LEAD, t)) / 12) ** 8 * rhythm.held(LEAD, t)
        swing = (0.08 + 0.2 * rhythm.accent(MID, t)) * np.sin(2 * t + index)
        glow = (0.8 + 0.9 * note + 0.3 * (index % 2) * rhythm.accent(HIGH, t)) * (1 - 0.6 * rhythm.hush(t))
        # The poles stay out of the probe this way. The water would mirror them from it at the wrong size.
        return [rigging, Prop(mesh, lanterns.LIT, placed(at, bank=swing), colours, glow, casts_shadow=False)]

    return moving


def warm_lights(site: Site, lake: Layout, shore: Shore, fireflies: int) -> Moving:
    """Storm lanterns flare on the kick, windows warm with the voice, and fireflies glint on the hats."""
    rhythm, night = site.rhythm, 1 - 0.6 * site.daylight
    standing = lake.at([1.6, -1.3], [-1.3, 1.6], DECK)
    panes = materials.glowing(FLAME, 2.2)

    def moving(t: float) -> list[Part]:
        flare, sung = 0.8 + 0.5 * rhythm.accent(LOW, t), rhythm.signals.voice(t - np.linspace(0, 1, 8)).mean()
        glint = night * (5 + 6 * rhythm.accent(HIGH, t)) * lerp(FLAME, np.array([0.8, 1, 0.2]), 0.5)
        parts: list[Part] = [
            Prop(lanterns.storm_lantern(), lanterns.LIT, placed(standing), FLAME, flare, casts_shadow=False),
            lamps(standing + vectors(0, 0, 0.3), night * flare * 1.6 * FLAME, 0.8),
            Prop(shore.windows, panes, glow=0.8 + 0.5 * sung, casts_shadow=False),
        ]
        if fireflies:
            parts.append(
                Particles(
                    int(fireflies * night),
                    (-14, -11, 0.2),
                    (4, 11, 3.5),
                    glint,
                    0.011,
                    (0.03, 0.05, 0.02),
                    0.6,
                )
            )
        if shore.beacon is not None:
            sweep = polar(0.45 * rhythm.clock(t) + np.array([0, np.pi]), 18, 0.6)
            parts.append(
                spots(shore.beacon, shore.beacon + sweep, 14 * night * FLAME**0.4, 0.075, on_surfaces=False)
            )
        return parts

    return moving


def ripples(site: Site, water: Material) -> Moving:
    """Rings that spread from the stage, one for each step."""
    radius = np.linspace(1.035, 0.965, 5)
    ring = shapes.lathe(np.column_stack([radius, 0.006 * (1 - np.cos(np.linspace(0, TAU, 5)))]), 48)

    def moving(t: float) -> list[Part]:
        age = (site.rhythm.step(t) / 2 % 1 + np.arange(3)) / 3
        size = 2.4 + 4.5 * age
        poses = placed((0, 0, 0.001), stretch=vectors(size, size, 0.02 + np.sin(np.pi * age)))
        return [Prop(ring, water, poses, casts_shadow=False, reflected=False)]

    return moving


def floating(site: Site, lake: Layout, count: int, rising: bool) -> Moving:
    """Lanterns on the water, each glowing with a band of the spectrum, and others that rise."""
    rng, rhythm = lake.rng.fork("floating"), site.rhythm
    homes = np.concatenate(
        [lake.scattered("near", count // 2, 3.8, 10), lake.scattered("far", count, 8, 30, 0, 0.9)]
    )
    homes = homes[homes[:, 2] == 0]
    phase, band = draws(rng, "phase", len(homes), 0, TAU), draws(rng, "band", len(homes), 0, 24).astype(int)
    colours = lake.tints("floating", len(homes), [FLAME, FLAME, FLAME**1.4, site.accent(0.75, 0.17)])
    aloft = int(rising * lerp(30, 150, site.shot.tension))
    columns: Points = polar(
        np.pi + draws(rng, "bearing", aloft, -1, 1), draws(rng, "distance", aloft, 14, 60)
    )
    start = draws(rng, "start", aloft)

    def moving(t: float) -> list[Part]:
        poses = placed(
            homes + polar(phase + 0.06 * t, 0.4), heading=phase + 0.1 * t, bank=0.05 * np.sin(1.6 * t + phase)
        )
        parts: list[Part] = [
            Prop(
                lanterns.floating_lantern(),
                lanterns.LIT,
                poses,
                colours,
                0.4 + 0.6 * rhythm.spectrum(t)[band],
                casts_shadow=False,
            )
        ]
        if aloft:
            risen = (start + 0.008 * rhythm.clock(t)) % 1
            size = smoothstep(0, 0.05, risen) * smoothstep(1, 0.85, risen) + 1e-3
            poses = placed(
                columns + vectors(0, 5 * risen, 2 + 30 * risen), scale=size, bank=0.1 * np.sin(t + 9 * start)
            )
            chord = swell(site, CHORD, t)
            parts.append(
                Prop(
                    lanterns.sky_lantern(), lanterns.LIT, poses, FLAME, 0.9 + 0.5 * chord, casts_shadow=False
                )
            )
        return parts

    return moving
