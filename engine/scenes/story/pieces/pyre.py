"""An altar that is cold, then holds a small fire, and then a pillar of fire inside rings of turning signs."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.venues.hardware import EMITTER, lit
from songstage.engine.locations.place import Part
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import noise
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.facets import faceted
from songstage.engine.scenes.story.parts.fire import fire, tongue
from songstage.engine.scenes.story.parts.growth import Growth, pace_of
from songstage.engine.scenes.story.parts.light import glow, outburst
from songstage.engine.scenes.story.parts.signs import ring_of_signs, script
from songstage.engine.scenes.story.parts.siting import plot_for
from songstage.engine.scenes.story.parts.style import Style
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import placed, vectors

HEARTH, BOWL = 0.19, 0.125  # the height and the radius of the fire's bed, in heights of the pillar
TONGUES = 30
CARD = shapes.card(1, 1)


def stage(setting: Setting) -> Addition:
    take, style = setting.take, Style.of(setting.take, "pyre")
    plot = plot_for(
        setting.space, tallest=9.0, width=0.55, depth=0.27, aside=1.2 * style.rng.sign("side"), further=1.0
    )
    rng, to_world = style.rng, plot.to_world
    stone, metal, inscription = _altar(style)
    altar = [
        Prop(stone, materials.stone((0.2, 0.18, 0.17)).but(size=0.25), to_world),
        Prop(metal, style.metal, to_world),
    ]
    flowing = _licks().but(flow=(0.0, 0.32 * pace_of(take.shot)))
    column, band = _column(style), ring_of_signs((1, -0.1), (1, 0.1), 4)
    level = np.linspace(0, 1, rng.pick("rings", (3, 4, 5)))
    radii = rng.pick(
        "radii", (lerp(0.24, 0.52, level), lerp(0.46, 0.22, level), 0.26 + 0.24 * np.sin(np.pi * level))
    )
    sizes = style.draws("tongues", TONGUES, 0.55, 1.25)
    tilt, ways = rng.uniform("tilt", 0.08, 0.35), (-1) ** np.arange(len(level))
    index, hearth, hand = np.arange(TONGUES), plot.at((0, 0, HEARTH)), rng.sign("hand")

    def parts(t: float) -> list[Part]:
        growth = Growth.at(take, t)
        lit_up, tall, clock = smoothstep(0, 0.4, growth.promise), growth.climax, growth.clock
        blaze = plot.height * lit_up * growth.between(0.08, 0.26, 0.45)
        age = (0.28 * clock + index / TONGUES) % 1
        around = hand * (GOLDEN_ANGLE * index + 4 * age)
        size = tall * np.sin(np.pi * age) ** 0.5 * sizes
        licks = placed(
            polar(around, 0.075 + 0.05 * age, HEARTH + 0.8 * tall * age),
            heading=around,
            pitch=-0.12,
            bank=-0.45 * hand,
            stretch=vectors(1, 0.2 * size + 1e-4, 0.36 * size + 1e-4),
        )
        pillar = placed(
            (0, 0, HEARTH),
            heading=0.4 * hand * clock,
            stretch=vectors(1, 1, 1.15) * tall ** np.array([0.3, 0.3, 1]) + 1e-4,
        )
        wide = radii * smoothstep(0, 0.5, tall - 0.45 * level) + 1e-4
        rings = placed(
            vectors(0, 0, HEARTH + tall * lerp(0.2, 0.72, level)),
            heading=0.1 * clock + 2 * level,
            pitch=tilt * ways,
            scale=wide,
        ) @ placed(heading=0.12 * ways * clock)
        light = style.heat(0.55) * growth.throb
        return [
            *altar,
            lit(inscription, to_world, style.heat(0.55), growth.between(0.15, 1.8, 2.5), script(style)),
            lit(CARD, to_world @ licks, 1.0, lerp(1.7, 0.8, age), tongue(style)),
            fire(
                style,
                hearth,
                plot.height * BOWL * lerp(0.5, 1.15, growth.promise) * lit_up + 1e-4,
                blaze + 1e-4,
                clock,
                14,
            ),
            lit(column, to_world @ pillar, 1.0, 1.25 * growth.throb, flowing),
            lit(band, to_world @ rings, style.heat(0.62), 1.7 * growth.throb, script(style)),
            glow(
                setting.place,
                hearth + vectors(0, 0, 0.5 * blaze),
                lit_up * growth.between(0.3, 0.6, 1.0) * light,
                0.4 * plot.height * lerp(0.6, 1, tall),
                0.01,
            ),
            Particles(
                420,
                plot.at((-0.25, -0.35, HEARTH)),
                plot.at((0.25, 0.35, 1.1)),
                6 * style.heat(0.6),
                0.016,
                (0, 0, 2.4),
                0.5,
                0.05,
                growth.between(0, 0.08, 1),
            ),
            *outburst(style, hearth, 0.8 * plot.height, growth.since, level=True),
        ]

    def solids(t: float) -> NDArray[np.float64]:
        tall = Growth.at(take, t).climax
        return plot.spheres(
            vectors(0, 0, 0.03 + tall * np.array([0, 0.35, 0.6, 0.85])), (0.22, 0.12, 0.12, 0.12)
        )

    return Addition(parts, lambda t: plot.subject(Growth.at(take, t).between(0.3, 0.45, 1.05)), solids)


def _altar(style: Style) -> tuple[Mesh, Mesh, Mesh]:
    """Steps and a pedestal; a bowl with horns; and a band of signs."""
    rng = style.rng
    sides, horns = rng.pick("sides", (4, 6, 8, 32)), rng.pick("horns", (4, 6, 8))
    steps = [
        (radius - 0.035 * step, z)
        for step in range(3)
        for radius, z in ((0.26, 0.02 * step - 0.2 * (step == 0)), (0.26, 0.02 * step + 0.02))
    ]
    outline = np.array([*steps, (0.11, 0.06), (0.085, 0.075), (0.085, 0.125), (0.11, 0.135), (0, 0.135)])
    stone = faceted(shapes.lathe(outline, sides)).placed(heading=np.pi / sides)
    bowl = shapes.lathe(
        [
            (0.04, 0.135),
            (0.09, 0.152),
            (BOWL + 0.01, HEARTH - 0.008),
            (BOWL + 0.022, HEARTH + 0.004),
            (BOWL, HEARTH + 0.004),
            (0, HEARTH - 0.015),
        ],
        32,
    )
    out, up = rng.uniform("out", 0.1, 0.22), rng.uniform("up", 0.28, 0.4)
    horn = shapes.tube(
        shapes.curve([(0.15, 0, 0.05), (0.135, 0, 0.13), (0.19, 0, 0.22), (out + 0.04, 0, up)], 14),
        np.linspace(0.016, 0.001, 14),
        6,
    )
    metal = bowl + horn.placed(heading=TAU * (np.arange(horns) + 0.5) / horns)
    return stone, metal, ring_of_signs((0.088, 0.08), (0.088, 0.12), 1)


def _column(style: Style) -> Mesh:
    """Three twisted shells, each hotter than the one outside it."""
    up, around = np.linspace(0, 1, 25)[:, None], np.linspace(0, 1, 17)
    waist, shell = style.rng.uniform("waist", 0.1, 0.45), np.array([0.45, 0.75, 1.0])[:, None, None]
    radius = 0.85 * BOWL * shell * (1 - waist * np.sin(np.pi * up**0.6)) * (1 - up**5) + 1e-3
    points = polar(TAU * around + 4 * up + 5 * shell, radius, up) + polar(7 * up, 0.018 * up)
    uv = vectors(around + 0 * shell, 1.3 * up / shell + shell, 0)[..., :2]
    heat = np.broadcast_to(1.45 - 1.1 * shell - 0.15 * up, points.shape[:-1])
    return shapes.surface(points).mapped(uv.reshape(-1, 2)).tinted(style.heat(heat.ravel()))


@cache
def _licks() -> Material:
    licks = noise("pillar licks", 5, 1.9, stretch=3.0)
    texture = Texture.of((0.6 + 0.55 * licks).clip(0.35, 2), cover=smoothstep(-0.1, 0.3, licks))
    return EMITTER.but(texture=texture)
