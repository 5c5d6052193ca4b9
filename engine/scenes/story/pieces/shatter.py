"""Dark crystals that hem the lead in, crack with light, and burst into shards that stay hanging."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import Points, polar
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.venues.hardware import lit
from songstage.engine.locations.place import Part
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.facets import Triangles, flat, triangles_of
from songstage.engine.scenes.story.parts.growth import Growth
from songstage.engine.scenes.story.parts.light import glow, outburst, spanning, sunburst
from songstage.engine.scenes.story.parts.siting import Plot, plot_for
from songstage.engine.scenes.story.parts.style import Style, luminous
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import Matrices, apply, normalised, placed, rotation, vectors

THICKNESS = 0.16  # of a shard, against its breadth
BLADE = np.array([[1, 0.3, 0, 0], [0, 1, 0, 0], [0, 0, 0.5, 0], [0, 0, 0, 1]])  # a shard that points along x
FRONT = 0.75  # radians either side of x that are kept clear, so that the lead can be seen


def stage(setting: Setting) -> Addition:
    take, style = setting.take, Style.of(setting.take, "shatter")
    plot = plot_for(setting.space, tallest=7.0, width=1.0, depth=0.25, further=0.6)
    corners = _crystals(style, plot)
    centres, count = corners.mean(axis=1), len(corners)
    first, second = (corners[:, it] - corners[:, 0] for it in (1, 2))
    normal = np.cross(first, second)
    breadth = np.linalg.norm(normal, axis=1) ** 0.5
    shapes_of = np.tile(np.eye(4), (count, 1, 1))
    shapes_of[:, :3, :3] = np.stack(
        [first, second, normalised(normal) * THICKNESS * breadth[:, None]], axis=-1
    )
    face, rim = _shard()

    heart = plot.at((0, 0, 0.36))
    away = np.linalg.norm(centres - heart, axis=1) / plot.height
    cracks_at = 1.1 * away + style.draws("cracks", count, -0.12, 0.3)
    flights = _flights(style, plot, centres, heart)
    spin, tone = style.draws("spin", (3, count), -1, 1), style.draws("tone", count)
    lengths = plot.height * (0.035 + 0.2 * style.draws("length", (count, 1)) ** 5)
    tints, lights = style.heat(0.16 * tone**2), style.heat(0.4 + 0.4 * tone)

    def parts(t: float) -> list[Part]:
        growth = Growth.at(take, t)
        burst, clock = growth.climax, growth.clock
        cracked = smoothstep(0, 0.2, 0.75 * growth.promise + 4 * burst - cracks_at)
        heading, pitch, bank = 1.6 * burst * spin
        at = centres + burst * flights * (1 + 0.015 * np.sin(0.5 * clock + 9 * spin.T))

        tumbling = placed(at, heading=heading, pitch=pitch, bank=bank, scale=1 - 0.04 * cracked) @ shapes_of
        # They come to rest as blades that point away from where it burst.
        blades = spanning(at, at + lengths * normalised(at - heart), 0.3 * lengths[:, 0])
        turned = rotation((1, 0, 0), 3 * spin[0] + 0.3 * spin[1] * clock)
        poses = lerp(tumbling, blades @ turned @ BLADE, smoothstep(0.25, 0.9, burst))
        shining = burst * (tone > 0.3) * (0.75 + 0.25 * np.sin(clock + 9 * spin[0]))
        light = style.heat(0.62) * growth.throb
        return [
            Prop(
                face,
                luminous(0.3, 0.12, metal=0.2),
                poses,
                lerp(tints, lights, shining[:, None]),
                1 + 2.8 * shining,
            ),
            lit(rim, poses, lights, (0.03 + 2.6 * cracked) * growth.throb),
            sunburst(
                style,
                heart + vectors(0.1 * plot.height, 0, 0),
                growth.between(0.1, 0.45, 1.0) * plot.height,
                clock,
                growth.between(0, 0.16, 0.4),
                26,
            ),
            glow(
                setting.place,
                heart + vectors(0.15 * plot.height, 0, 0),
                growth.between(0.08, 0.4, 0.9) * light,
                0.35 * plot.height,
                0.014,
            ),
            Particles(
                380,
                plot.at((-0.2, -0.7, 0)),
                plot.at((0.7, 0.7, 1.0)),
                4 * light,
                0.012,
                (0, 0, 0.03),
                0.15,
                opacity=burst,
                sprite="flake",
            ),
            *outburst(style, heart, plot.height, growth.since),
        ]

    def solids(t: float) -> NDArray[np.float64]:
        whole = Growth.at(take, t).climax < 0.3
        return plot.spheres(vectors(-0.05, [-0.3, 0, 0.3, 0], [0.18, 0.2, 0.18, 0.6]), 0.2)[: 4 * whole]

    return Addition(parts, lambda t: plot.subject(0.95, lerp(0.5, 0.8, Growth.at(take, t).climax)), solids)


def _crystals(style: Style, plot: Plot) -> Triangles:
    """A fan of pointed prisms behind the lead, and lesser ones that lean in from both sides."""
    rng = style.rng
    across = np.linspace(-1, 1, rng.pick("prisms", (5, 7, 9)))
    length = (
        plot.height
        * (1 - rng.uniform("fall", 0.3, 0.55) * abs(across))
        * style.draws("long", len(across), 0.8, 1.05)
    )
    feet = plot.at(vectors(0.1 * across**2 - 0.05 * (np.arange(len(across)) % 2), 0.33 * across, -0.06))
    fan = placed(feet, bank=-rng.uniform("splay", -0.1, 0.55) * across, scale=length)
    bearing = np.outer(SIDES, np.linspace(FRONT + 0.35, 2.3, rng.pick("claws", (3, 4)))).ravel()
    tall = min(plot.height, 4.2) * (0.12 + 0.3 * abs(bearing)) * style.draws("tall", len(bearing), 0.85, 1.1)
    claws = placed(
        plot.mark + polar(bearing, 2.1, -0.3),
        heading=bearing,
        pitch=rng.uniform("lean", 0.15, 0.38),
        scale=tall,
    )
    girths = rng.uniform("girth", 0.085, 0.11) * (7 / len(across)) ** 0.5, 0.075
    return np.concatenate([_prisms(style, fan, girths[0], 6), _prisms(style, claws, girths[1], 4)])


def _prisms(style: Style, poses: Matrices, girth: float, rows: int) -> Triangles:
    """Their faces are flat, and are divided unevenly into shards."""
    up = np.linspace(0, 1, rows + 1)[:, None]
    inner = (up > 0) & (up < 1 - 1.5 / rows)
    jitter = style.draws(f"breaks {rows}", (len(poses), rows + 1, 5), -0.45, 0.45)[..., [*range(5), 0]]
    z = up + inner * jitter / rows
    radius = girth * np.minimum(0.75 + 0.3 * z, (1 - z) * rows)
    bearing = np.linspace(0, TAU, 6) + style.draws("turn", (len(poses), 1, 1), 0, TAU)
    return triangles_of(apply(poses[:, None, None], polar(bearing, radius, z**0.9 * (1 + 0.08 * (up == 1)))))


def _flights(style: Style, plot: Plot, centres: Points, heart: Points) -> Points:
    """From where each shard starts to where it hangs: outward, above the ground, and clear of the lead."""
    ways = normalised((centres - heart) * (0.4, 1, 1) + style.draws("scatter", centres.shape, -0.5, 0.5))
    ends = centres + (0.7, 1.4, 1) * ways * plot.height * style.draws("far", (len(centres), 1), 0.05, 0.34)
    ends[:, 2] = plot.mark[2] + 0.6 + abs(ends[:, 2] - plot.mark[2])
    ahead, aside, up = (ends - plot.mark).T
    in_the_way = (ahead > -1.2) & (up < 3)
    ends[:, 1] += in_the_way * np.sign(aside) * 1.6 * np.exp(-0.5 * abs(aside))
    return ends - centres


@cache
def _shard() -> tuple[Mesh, Mesh]:
    """Both faces of a triangle with unit sides along x and y, about its centre, and the border round them."""
    edge = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 0)]) - np.array([1, 1, 0]) / 3
    inner, peak = 0.9 * edge, np.tile([0, 0, 0.35], (4, 1))
    halves = [triangles_of(np.stack(rows)) for rows in ((inner, peak), (-peak, inner), (edge, inner))]
    face = flat(np.concatenate(halves[:2]))
    face = face.tinted(np.repeat([1.3, 0.5, 0.85, 0.6, 1.2, 0.8], 3)[:, None])
    return face, flat(np.concatenate([halves[2], halves[2][:, ::-1]]))
