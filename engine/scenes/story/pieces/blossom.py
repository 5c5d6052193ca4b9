"""A wave of giant luminous flowers, which open over the ground from the lead's feet outward."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.camera import Subject
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, ramp, smoothstep
from songstage.engine.locations.parts.land.arrays import Points, polar
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.venues.hardware import lit
from songstage.engine.locations.place import Part
from songstage.engine.modelling import shapes
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.growth import Growth
from songstage.engine.scenes.story.parts.light import glow, outburst
from songstage.engine.scenes.story.parts.petals import LEAF, coloured, corolla_of, stamens, veined
from songstage.engine.scenes.story.parts.siting import Plot, on_ground, plot_for
from songstage.engine.scenes.story.parts.style import WARM_WHITE, Style
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import placed, scaling, translation, vectors

SMALL, LARGE = 70, 11  # flowers. The large ones stand on stems behind the lead
RADIUS = 6.5  # metres


def stage(setting: Setting) -> Addition:
    take, space, style = setting.take, setting.space, Style.of(setting.take, "blossom")
    plot, corolla = plot_for(space, tallest=5.6, width=1.3, depth=0.35, further=0.8), corolla_of(style)
    feet, heads, sizes = (
        np.concatenate(it) for it in zip(_giants(style, plot), _carpet(style, setting), strict=True)
    )
    feet = on_ground(space, feet)
    giant, count = np.arange(len(feet)) < LARGE, len(feet)
    late = np.linalg.norm((feet - plot.mark)[:, :2], axis=1) / RADIUS
    turn, tone = style.draws("flowers", (2, count))
    # The giants face the front, and the others the sky.
    facing = placed(
        heading=np.where(giant, -0.1 * heads[:, 1], TAU * turn), pitch=np.where(giant, -1.2, -0.3)
    )
    facing = facing @ placed(heading=TAU * turn)
    fine, coarse = (coloured(style, corolla.petal(*it)) for it in ((5, 4), (3, 2)))
    up = np.linspace(0, 1, 9)
    stem = shapes.tube(
        vectors(-0.1 * np.sin(np.pi * up), 0.04 * np.sin(TAU * up), up), lerp(0.022, 0.012, up), 5
    )
    stem += LEAF.petal().placed(
        vectors(-0.07, 0, [0.15, 0.3]), heading=1.3 * SIDES, pitch=0.6, bank=0.7 * SIDES, scale=0.36
    )
    stem, centre, bead = stem.tinted(0.1 + 0.5 * stem.points[:, 2:]), stamens(10), shapes.sphere(0.13, 4)
    ripe = lerp(0.55, 1.1, tone)[:, None] * lerp(0.7, 1.15, corolla.inner)
    # Those at the height of the lead are dimmer, so that it stands out against them.
    ripe *= np.where(giant, lerp(0.45, 1.1, ramp(1.5, 3, heads[:, 2])), 0.85)[:, None]
    tints = lerp(1.0, WARM_WHITE**2, style.draws("warm", (count, 1, 1))).repeat(len(corolla.inner), axis=1)

    def parts(t: float) -> list[Part]:
        growth = Growth.at(take, t)
        front = growth.between(0.25, 0.6, 1.75) - late - 0.3 * giant
        risen, swell = smoothstep(0, 0.3, front), np.sin(TAU * late - 0.25 * np.pi * take.rhythm.step(t))
        opened = smoothstep(0.1, 0.65, front) * (0.95 + 0.05 * swell)
        stalks = risen[:, None] * heads * (1 + 0.02 * np.sin(0.8 * growth.clock + 9 * turn)[:, None])
        flowers = translation(feet + stalks) @ facing @ scaling(sizes * risen * lerp(0.6, 1, opened))
        petals, power = flowers[:, None] @ corolla.poses(opened), ripe * (1 + 0.15 * swell)[:, None]
        stems = translation(feet) @ scaling(stalks[:, 2])
        stems[:, :3, 2] = stalks
        large, small = giant & (risen > 0), ~giant & (risen > 0)
        light = style.heat(0.6) * growth.throb
        return [
            *(
                Prop(
                    mesh,
                    veined(1.25),
                    petals[it],
                    tints[it].reshape(-1, 3),
                    power[it].ravel(),
                    casts_shadow=False,
                )
                for mesh, it in ((fine, large), (coarse, small))
            ),
            Prop(stem, veined(0.7), stems[large], style.heat(0.55)),
            lit(centre, flowers[large], WARM_WHITE, 3.0),
            lit(bead, flowers[small] @ translation((0, 0, 0.12)), WARM_WHITE, 3.0),
            glow(
                setting.place,
                plot.mark + vectors(-1, 0, 1.0),
                growth.between(0.1, 0.3, 0.6) * light,
                growth.between(1.0, 1.4, 2.6),
                0.008,
            ),
            Particles(
                380,
                plot.mark + vectors(-5, -5, 0),
                plot.mark + vectors(4, 5, 4.5),
                4 * style.heat(0.8),
                0.012,
                (0, 0, 0.3),
                0.3,
                opacity=growth.between(0, 0.1, 1),
            ),
            *outburst(style, plot.mark + vectors(0, 0, 0.3), RADIUS, growth.since, level=True),
        ]

    def solids(t: float) -> NDArray[np.float64]:
        return np.column_stack([feet + heads, 0.8 * sizes])[: LARGE * (Growth.at(take, t).climax > 0)]

    def subject(t: float) -> Subject:
        climax = Growth.at(take, t).climax
        return plot.subject(lerp(0.2, 1, climax), 0.7 * climax)

    return Addition(parts, subject, solids)


def _giants(style: Style, plot: Plot) -> tuple[Points, Points, Any]:
    """Feet, heads above them, and radii: one great flower behind the lead, in an arch of lesser ones."""
    index = np.arange(LARGE)
    across = (index + 1) // 2 * (-1) ** index / (LARGE // 2)
    high = (
        np.where((index + 1) // 2 % 2, 0.35, 1)
        * (1 - 0.35 * abs(across))
        * style.draws("high", LARGE, 0.65, 0.85)
    )
    sizes = np.where(index, style.draws("size", LARGE, 0.12, 0.19), style.rng.uniform("greatest", 0.3, 0.38))
    high[0], aside = 0.62, 0.3 * np.sign(across) + 0.48 * across
    feet = plot.at(vectors(0.25 * across**2 - 0.2 * (high - 0.4), 0.85 * aside, 0))
    return feet, plot.height * vectors(0.06, 0.15 * aside, high), plot.height * sizes


def _carpet(style: Style, setting: Setting) -> tuple[Points, Points, Any]:
    """The same for those that lie on the ground, in a spiral. They are lower in front, and avoid the set."""
    index = np.arange(SMALL)
    distance = lerp(0.8, RADIUS, (index / SMALL) ** 0.85)
    feet = np.asarray(setting.place.mark) + polar(
        GOLDEN_ANGLE * index + style.rng.uniform("spiral", 0, TAU), distance
    )
    sizes = (
        (0.24 + 0.06 * distance)
        * style.draws("small", SMALL, 0.75, 1.25)
        * lerp(1.25, 0.8, ramp(-2, 2, feet[:, 0]))
    )
    clear = ~setting.space.solid(on_ground(setting.space, feet) + vectors(0, 0, 0.6))
    return feet[clear], vectors(0, 0, 0.12 + 0.3 * sizes)[clear], sizes[clear]
