"""A giant statue of the lead, which rises from the ground, lights its eyes and opens its arms."""

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.camera import Subject
from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.venues.hardware import lit
from songstage.engine.locations.place import Part
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import spots
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.story.parts.facets import faceted
from songstage.engine.scenes.story.parts.growth import Growth
from songstage.engine.scenes.story.parts.light import glow, outburst, sunburst
from songstage.engine.scenes.story.parts.signs import ring_of_signs, script
from songstage.engine.scenes.story.parts.siting import plot_for
from songstage.engine.scenes.story.parts.statues import statue_of
from songstage.engine.scenes.story.parts.style import WARM_WHITE, Style
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import placed, vectors

RUBBLE = 60


def stage(setting: Setting) -> Addition:
    take, style = setting.take, Style.of(setting.take, "colossus")
    plot = plot_for(setting.space, tallest=10.5, width=1.0, depth=0.32, further=2.0)
    statue, count = statue_of(take, style), style.rng.pick("rays", (12, 16, 24))
    angle = TAU * np.arange(count) / count
    reach = np.array([[1.2], [1.35], [1.8]]) ** (1 - 0.35 * (np.arange(count) % 2))[:, None, None]
    spikes = shapes.tube(
        reach * vectors(0, np.cos(angle), np.sin(angle))[:, None], np.array([0, 0.045, 0]), 4
    )
    halo = ring_of_signs((0.88, 0), (1.12, 0)).placed(pitch=-np.pi / 2)
    rock = faceted(shapes.sphere(1, 6))
    bearing, out, size, lift = style.draws("rubble", (4, RUBBLE))
    stone = materials.stone((0.16, 0.14, 0.13))

    def risen(growth: Growth) -> float:
        return growth.between(-0.55, -0.36, 0.0)

    def parts(t: float) -> list[Part | Batch]:
        growth = Growth.at(take, t)
        sway = 0.02 * growth.climax * np.sin(0.4 * growth.clock)
        to_world = plot.to_world @ placed((0, 0, risen(growth)), heading=sway)
        waking = growth.between(0.05, 1.0, 1.6) * growth.throb
        body, head = statue(to_world, growth.climax, waking, t)
        disc = placed(
            head - (0.13 * plot.height, 0, 0),
            bank=0.06 * growth.clock,
            scale=0.2 * plot.height * growth.between(0.3, 0.5, 1),
        )
        # The broken ground rings it, and some of that floats up with it.
        afloat = growth.climax * (lift > 0.5) * (1.3 * (lift - 0.5) + 0.012 * np.sin(growth.clock + 9 * out))
        at = polar(TAU * bearing, 0.2 + 0.1 * out + 0.7 * afloat, afloat) * (0.7, 1.15, 1)
        rubble = placed(
            at,
            heading=9 * size + 0.3 * (lift > 0.5) * growth.climax,
            pitch=9 * out,
            scale=(0.012 + 0.035 * size**2) * (1 - afloat),
            stretch=(1, 0.8, 0.6),
        )
        light = style.heat(0.62) * growth.throb
        return [
            *body,
            lit(halo, disc, style.heat(0.6), 1.3 * waking, script(style)),
            lit(spikes, disc, style.heat(0.6), 1.1 * waking),
            Prop(rock, stone, plot.to_world @ rubble),
            sunburst(style, disc[:3, 3], 0.85 * plot.height, growth.clock, 0.25 * growth.climax),
            glow(
                setting.place,
                plot.at((0.3, 0.18, 0.08)),
                growth.between(0.1, 0.3, 0.5) * light,
                0.35 * plot.height,
                0.002,
            ),
            spots(
                plot.at((0.45, -0.6, 1.0)), head, growth.between(0.7, 1.1, 1.9) * WARM_WHITE, 0.75, scatter=0
            ),
            Particles(
                300,
                plot.at((-0.2, -0.5, 0)),
                plot.at((0.3, 0.5, 0.9)),
                3 * light,
                0.02,
                (0, 0, 0.8),
                0.3,
                0.05,
                growth.between(0, 0.3, 1),
            ),
            *outburst(style, plot.at((0, 0, 0.2)), 0.9 * plot.height, growth.since),
        ]

    def solids(t: float) -> NDArray[np.float64]:
        return plot.spheres(vectors(0, 0, np.array([0.15, 0.45, 0.75]) + risen(Growth.at(take, t))), 0.22)

    def subject(t: float) -> Subject:
        growth = Growth.at(take, t)
        return plot.subject(1.05 + risen(growth), 0.72 * growth.climax)

    return Addition(parts, subject, solids)
