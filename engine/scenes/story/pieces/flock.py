"""Luminous birds, butterflies or fish, which gather and then spiral round the lead in a great vortex."""

from typing import Any

import numpy as np

from songstage.engine.direction.camera import Subject
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import Points, polar
from songstage.engine.locations.place import Part
from songstage.engine.scenes.story.parts.flyers import FLYERS
from songstage.engine.scenes.story.parts.growth import Growth
from songstage.engine.scenes.story.parts.light import glow, outburst, sparks
from songstage.engine.scenes.story.parts.style import Style
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import aimed, vectors

COUNT, FIRST, PROMISED = 440, 4, 46  # in all, when it is dormant, and before the climax
CLIMB_SECONDS = 30.0
STEP = 0.1  # seconds, over which a flyer's heading is taken


def stage(setting: Setting) -> Addition:
    take, lead, style = setting.take, setting.lead, Style.of(setting.take, "flock")
    rng, mark = style.rng, np.asarray(setting.place.mark)
    flyer = FLYERS[
        "fish" if setting.place.underwater else rng.weighted("kind", {"bird": 5, "butterfly": 3, "fish": 1})
    ](style)
    tallest = min(7.0, 0.95 * min(setting.space.headroom(mark + vectors(x, 0, 0)) for x in (0, -1)))
    arms, turns, flare = (
        rng.pick("arms", (1, 2, 3)),
        rng.uniform("turns", 2.4, 3.2),
        rng.uniform("flare", 0.55, 0.75),
    )
    closing = rng.uniform("closing", 1.1, 2.7)  # it is a funnel, or closes again at the top
    hand, index = rng.sign("hand"), np.arange(COUNT)
    start, tone, wing = style.draws("flyers", (3, COUNT))
    scatter = style.draws("scatter", (COUNT, 3), -1, 1) * style.draws("stray", (COUNT, 1), 0.4, 1.1) ** 2
    tints = style.heat(0.42 + 0.45 * tone**2)
    sizes = flyer.size * (0.65 + 0.9 * wing**2) * (1.35 * (index % 2) if style.inked else 1)

    def extent(growth: Growth) -> tuple[float, float]:
        """The vortex's height, and its greatest radius."""
        return growth.between(2.2, min(3.0, tallest), tallest), growth.between(
            1.6, 2.0, 1.2 + flare * tallest
        )

    def stream(growth: Growth, up: Any, arm: Any, clock: Any) -> Points:
        """Points on the vortex's arms. It leans back, so that most of it is behind the lead."""
        tall, wide = extent(growth)
        bearing = hand * (TAU * (arm + turns * up) / arms + 0.36 * clock + 0.6 * growth.climax)
        return polar(bearing, lerp(1.35, wide, np.sin(closing * up) ** 1.6), 0.15 + tall * up) - vectors(
            0.4 * wide * up, 0, 0
        )

    def parts(t: float) -> list[Part]:
        growth, feet = Growth.at(take, t), lead.feet(t)
        clocks = growth.clock + np.array([[0], [STEP]])
        # There are more near the top, where the way round is longer.
        up = ((start + growth.clock / CLIMB_SECONDS) % 1 + np.array([[0], [STEP / CLIMB_SECONDS]])) ** 0.7
        come = smoothstep(0, 1, (growth.between(FIRST, PROMISED, 1.7 * COUNT) - index) / (2 + 0.3 * index))
        wander = scatter * (0.25 + 0.95 * up[..., None]) + 0.1 * np.sin(clocks[..., None] + 9 * scatter)
        # Each comes in from outside the vortex.
        here, next_place = feet + (stream(growth, up, index % arms, clocks) + wander) * (
            1 + np.outer(1 - come, (0.4, 0.4, 0))
        )
        size = (
            come
            * sizes
            * lerp(0.6, 1.0 + 0.06 * tallest * growth.climax, up[0])
            * smoothstep(0.5, 0.44, abs(up[0] - 0.5))
        )
        ahead, _, above = (here - feet).T
        size *= 1 - smoothstep(-1.0, 0.0, ahead) * smoothstep(3.1, 2.4, above)  # none hides the lead
        shown = size > 1e-3
        poses = aimed(
            here[shown], next_place[shown], bank=-hand * (0.3 + 0.7 * tone[shown]), scale=size[shown]
        )
        tall, wide = extent(growth)
        rising = (np.linspace(0, 1, 120 // arms)[:, None] + 0.03 * growth.clock) % 1 + np.array(
            [0, 0.014 * arms]
        )[:, None, None]
        tails, heads = feet + stream(growth, rising, np.arange(arms), growth.clock)
        return [
            *flyer.props(poses, growth.clock + 9 * wing[shown], tints[shown] * growth.throb),
            sparks(tails, heads, 0.028 * growth.climax * np.sin(np.pi * rising[0]), style.heat(0.8), 3.0),
            glow(
                setting.place,
                feet + vectors(-0.4, 0, 0.5 + 0.5 * tall),
                growth.between(0.05, 0.25, 0.7) * style.heat(0.62),
                0.7 * wide,
                0.012,
            ),
            *outburst(style, feet + vectors(0, 0, 0.3), tallest, growth.since, level=True),
        ]

    def subject(t: float) -> Subject:
        tall, wide = extent(Growth.at(take, t))
        return Subject(lead.feet(t) + vectors(0, 0, 0.48 * tall), max(0.62 * tall, 0.9 * wide))

    return Addition(parts, subject)
