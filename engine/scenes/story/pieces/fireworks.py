"""Fountains of sparks behind the lead, shells that burst over them, and confetti."""

import numpy as np

from songstage.engine.easing import TAU, ease_out, lerp, ramp, smoothstep
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.land.arrays import Points
from songstage.engine.locations.place import Part
from songstage.engine.modelling import shapes
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.growth import Growth, is_climax
from songstage.engine.scenes.story.parts.light import directions, glow, sparks
from songstage.engine.scenes.story.parts.siting import on_ground, plot_for
from songstage.engine.scenes.story.parts.style import GOLD, WARM_WHITE, Style
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import placed, vectors

SHELLS, STARS, JETS = 9, 96, 90  # in the air at once; in a shell; in a fountain
SHELL_SECONDS, RISING = 3.8, 0.12  # from one launch of a mortar to its next, and the share before the burst
TRAIL = np.array([0, 0.12, 0.28, 0.5])[:, None, None]  # shares of a burst's life, by which its trails lag
FOUNTAIN_SECONDS = 2.6


def stage(setting: Setting) -> Addition:
    take, style = setting.take, Style.of(setting.take, "fireworks")
    rng, plot = style.rng, plot_for(setting.space, tallest=9.0, width=1.3, depth=0.2, further=1.5)
    across = np.linspace(-1, 1, rng.pick("fountains", (4, 6)))
    reach = min(0.5 * plot.height, 3.6)
    pots = on_ground(setting.space, plot.mark + vectors(-2.0 + 0.7 * across**2, reach * across, 0))
    aims = vectors(0, rng.uniform("splay", -0.2, 0.4) * across, 1)[:, None]
    spray = style.draws("spray", (len(pots), JETS, 3), (-0.14, -0.14, -0.3), (0.14, 0.14, 0.1))
    born = style.draws("born", (len(pots), JETS))
    pot = shapes.lathe([(0.17, -0.2), (0.17, 0.06), (0.08, 0.1), (0.11, 0.3), (0.07, 0.3), (0, 0.2)], 12)
    colours = np.array([style.heat(0.5), style.heat(0.65), GOLD, at_peak(style.palette.tone(0.7, 0.2, 0))])
    colours, gold = (style.heat([0.42] * 4), style.heat(0.42)) if style.inked else (colours, GOLD)
    bold, power = (1.3, 0.4) if style.inked else (1.0, 1.0)
    patterns, index = _patterns(style), np.arange(SHELLS)

    def fountains(growth: Growth) -> Prop:
        age = (growth.clock / FOUNTAIN_SECONDS + born) % 1
        flown = np.stack([(age - 0.16).clip(0), age])[..., None]
        tall = growth.between(0.2, 1.4, 0.5 * plot.height)
        tails, heads = (
            pots[:, None] + (0, 0, 0.3) + tall * (2.6 * flown * (aims + spray) - flown**2 * (0, 0, 1.7))
        )
        return sparks(
            tails,
            heads,
            bold * growth.between(0.006, 0.012, 0.02) * (1 - age**2),
            lerp(gold, gold**2, age[..., None]),
            3.5 * power * growth.throb,
        )

    def shells(growth: Growth) -> tuple[Prop, Prop]:
        """The first of each mortar's shells bursts as the climax starts."""
        seconds, offset = (growth.since, -0.025) if is_climax(take.shot) else (growth.clock, 0.618)
        life = seconds / (SHELL_SECONDS * (0.8 + 0.07 * index)) + RISING + offset * index
        age, launch = life % 1, np.floor(life)
        x, y, z, size, kind, colour = (
            rng.field(it, index, launch) for it in ("x", "y", "z", "size", "kind", "colour")
        )
        side = (index + 1) // 2 * (-1) ** index / (SHELLS // 2)
        centres = plot.at(
            vectors(0.1 - 0.2 * x, 0.65 * side + 0.14 * (y - 0.5), 0.58 + 0.28 * z - 0.15 * abs(side))
        )
        radius = plot.height * (0.2 + 0.14 * size + 0.12 * (index == 0)) * (growth.since > 0)
        burst = ramp(RISING, 1, age)[:, None]
        then = (burst - TRAIL * (0.25 + 1.2 * burst)).clip(0)[..., None]
        stars = patterns[(kind * len(patterns)).astype(int)]
        points = centres[:, None] + radius[:, None, None] * (
            stars * ease_out(then, 4) - then**2 * (0, 0, 0.4)
        )
        fade = smoothstep(0, 0.02, burst) * smoothstep(1, 0.7, burst + 0.1 * np.sin(np.arange(STARS)) * burst)
        tints = colours[(colour * len(colours)).astype(int)][:, None]
        heads = lerp(tints, WARM_WHITE, np.array([0.15, 0, 0])[:, None, None, None])
        width = 0.017 * bold * radius[:, None] * fade * np.array([1, 0.65, 0.4])[:, None, None]
        climbed = ease_out(np.stack([age - 0.04, age]) / RISING, 2)[..., None]
        tails, rockets = lerp(plot.base, centres, climbed)
        return (
            sparks(points[1:], points[:-1], width, heads, power * np.array([3.5, 2.2, 1.4])[:, None, None]),
            sparks(tails, rockets, 0.012 * radius * (age < RISING), gold),
        )

    def parts(t: float) -> list[Part]:
        growth = Growth.at(take, t)
        low, high = plot.mark + vectors(-3, -5, 0), plot.mark + vectors(4, 5, min(plot.height, 6))
        return [
            Prop(pot, style.metal, placed(pots)),
            fountains(growth),
            *shells(growth),
            glow(
                setting.place,
                plot.mark + vectors(-1.6, 0, 1),
                growth.between(0.05, 0.3, 0.7) * growth.throb * GOLD,
                2.0,
                0.0,
            ),
            glow(
                setting.place,
                plot.at((0, 0, 0.7)),
                0.5 * growth.climax * colours[0],
                0.45 * plot.height,
                0.008,
            ),
            *(
                Particles(
                    170,
                    low,
                    high,
                    1.3 * it,
                    0.032,
                    (0.05, 0.1, -0.7),
                    0.4,
                    opacity=growth.climax,
                    sprite="flake",
                )
                for it in colours[1:]
            ),
        ]

    solids = np.column_stack([pots + vectors(0, 0, 0.5), np.full(len(pots), 0.35)])
    return Addition(
        parts,
        lambda t: plot.subject(lerp(0.2, 1.1, Growth.at(take, t).climax ** 0.5), reach / plot.height),
        lambda t: solids,
    )


def _patterns(style: Style) -> Points:
    """Where each kind of shell's stars fly, (kind, star, 3): two spheres, and the song's own figure."""
    angle, points = TAU * np.arange(STARS) / STARS, style.rng.pick("points", (0, 4, 5, 6))
    radius = 1 - 0.5 * abs(np.sin(points * angle / 2)) ** 0.8
    figure = radius[:, None] * vectors(0, np.sin(angle), np.cos(angle))
    layered = directions(STARS) * np.where(np.arange(STARS) % 3, 1, 0.5)[:, None]
    return np.array([directions(STARS), layered, figure])
