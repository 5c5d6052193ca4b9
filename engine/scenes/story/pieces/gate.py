"""A great shut door, whose leaves swing open on a stair that climbs into light."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.land.arrays import Points
from songstage.engine.locations.parts.lines import SIDES, evenly, rods, upright_arc
from songstage.engine.locations.parts.outlines import Outline
from songstage.engine.locations.parts.venues.hardware import lit
from songstage.engine.locations.place import Part
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.growth import Growth
from songstage.engine.scenes.story.parts.light import glow, outburst, rays
from songstage.engine.scenes.story.parts.signs import ring_of_signs, script
from songstage.engine.scenes.story.parts.siting import plot_for
from songstage.engine.scenes.story.parts.style import Style
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import normalised, placed, translation, vectors

SILL, LINTEL = 0.045, 0.78  # the opening's foot and top, in heights of the gate
SWING = 2.2  # radians
DEPTH = 0.13  # of the gatehouse, in which the way beyond is built in false perspective
STAGES = 12  # of that way
VANISHING = np.array([0, 0.42])


def stage(setting: Setting) -> Addition:
    take, style = setting.take, Style.of(setting.take, "gate")
    outline = _opening(style)
    half, middle = outline[:, 0].max(), (0, 0, VANISHING[1])
    plot = plot_for(setting.space, tallest=9.5, width=2 * half + 0.35, depth=half + 0.07)
    to_world, stone = plot.to_world, materials.masonry(0.13 * style.heat(0.25) + 0.13).but(size=0.42)
    house, trim, lamps_on = _gatehouse(style, outline)
    way, (panel, relief, inlay) = _way(style, outline), _leaf(style, outline)
    signs = ring_of_signs((0.115, 0), (0.165, 0)).placed(pitch=-np.pi / 2)
    timber = materials.brushed(0.1 * style.heat(0.3) + 0.03).but(metal=0.5)
    through = plot.at(style.draws("rays", (16, 3), (0, -0.7 * half, 0.15), (0, 0.7 * half, 0.68)))
    source = plot.at((-0.3, 0, 0.5))

    def parts(t: float) -> list[Part]:
        growth = Growth.at(take, t)
        opened, waking = growth.climax, growth.between(0.25, 1.6, 2.2) * growth.throb
        hinges = placed(vectors(0, half * SIDES, 0), heading=SIDES * growth.between(0, 0.05, SWING))
        # The right leaf is the left one turned about, and both faces of a leaf are alike.
        leaves = to_world @ hinges @ placed(heading=np.array([np.pi, 0])) @ translation((0, -half, 0))
        light, breath = (
            style.heat(0.75) * growth.throb,
            0.85 + 0.15 * np.sin(growth.clock + np.arange(len(through))),
        )
        ends = through + (through - source) * (0.05 + 2.4 * opened * breath[:, None])
        seal = to_world @ placed(
            (0.03, 0, 0.42), bank=0.1 * growth.clock * take.shot.liveliness, scale=1 + 3.3 * opened
        )
        return [
            Prop(house, stone, to_world),
            Prop(trim, style.metal, to_world, glow=2.0),
            lit(lamps_on, to_world, style.heat(0.55), waking),
            lit(way, to_world, 1.0, 1.05 * growth.throb),
            Prop(panel, timber, leaves),
            Prop(relief, style.metal, leaves, glow=2.0),
            lit(inlay, leaves, style.heat(0.55), waking),
            lit(
                signs,
                seal @ translation((-0.02 * opened, 0, 0)),
                style.heat(0.6),
                0.85 * waking,
                script(style),
            ),
            rays(through, ends, 0.07 * plot.height, style.heat(0.75), 0.4 * opened),
            glow(
                setting.place,
                plot.at((0.2, 0, 0.35)),
                growth.between(0.1, 0.3, 1.3) * light,
                0.4 * plot.height,
                0.003,
            ),
            Particles(
                260,
                plot.at((0, -half, 0.05)),
                plot.at((1.1, half, 0.7)),
                4 * style.heat(0.8),
                0.014,
                (1.6, 0, 0.1),
                0.4,
                0.05,
                opened,
            ),
            *outburst(style, plot.at(middle), 0.7 * plot.height, growth.since),
        ]

    solids = plot.spheres(vectors(-0.12, half * SIDES * 0.8, np.array([[0.15], [0.45], [0.75]])), 0.2)
    return Addition(parts, lambda t: plot.subject(1.0, half + 0.2), lambda t: solids)


def _opening(style: Style) -> Outline:
    """From the right foot, over the top, to the left foot."""
    rng = style.rng
    half, along = rng.uniform("half", 0.21, 0.27), np.linspace(0, 1, 13)
    spring, turn = LINTEL - 1.35 * half, np.pi / 2 * along
    tops = {
        "round": vectors(half * np.cos(turn), LINTEL - half + half * np.sin(turn), 0),
        "pointed": vectors(
            half * (2 * np.cos(turn / 1.5) - 1),
            lerp(spring, LINTEL, np.sin(turn / 1.5) / np.sin(np.pi / 3)),
            0,
        ),
        "ogee": vectors(
            half * np.cos(turn) ** 2 * (1 + 0.9 * along**2), lerp(spring - 0.05, LINTEL, along), 0
        ),
        "stepped": vectors(
            half * (1 - np.arange(8) // 2 / 4.5), lerp(spring, LINTEL, (np.arange(8) + 1) // 2 / 4), 0
        ),
    }
    top = rng.pick("top", list(tops.values()))[:, :2]
    right = np.concatenate([[(half, SILL)], top[top[:, 0] > 1e-3], [(0, LINTEL)]])
    return np.concatenate([right, right[-2::-1] * (-1, 1)])


def _widened(outline: Outline, by: float) -> Outline:
    """About the middle of the sill."""
    return (outline - (0, SILL)) * (1 + by / outline[:, 0].max(), 1 + by / (LINTEL - SILL)) + (0, SILL)


def _upright(outline: Outline, x: ArrayLike = 0.0) -> Points:
    return vectors(x, outline[..., 0], outline[..., 1])


def _gatehouse(style: Style, outline: Outline) -> tuple[Mesh, Mesh, Mesh]:
    """Its stone, its metal, and what glows on it."""
    rng, half = style.rng, outline[:, 0].max()
    orders = [
        shapes.slab([_widened(outline, by + 0.04) - (0, 1e-3), _widened(outline, by)], DEPTH + out).placed(
            ((out - DEPTH) / 2, 0, 0)
        )
        for by, out in ((0, 0.015), (0.04, 0.04), (0.08, 0.02))
    ]
    back = shapes.slab([_widened(outline, 0.1)], 0.02).placed((-DEPTH, 0, 0))
    steps = [
        shapes.box((0.3 + 0.07 * it, 2 * half + 0.42 + 0.05 * it, 0.2), 0.003).placed(
            (-0.02, 0, SILL * (1 - it / 3) - 0.2)
        )
        for it in range(3)
    ]
    tall, sides = rng.uniform("posts", 0.45, 0.72), rng.pick("sides", (4, 8, 16))
    post = shapes.lathe(
        [
            (0.06, 0),
            (0.06, 0.12),
            (0.043, 0.14),
            (0.032, tall),
            (0.052, tall + 0.02),
            (0.052, tall + 0.035),
            (0, tall + 0.035),
        ],
        sides,
    )
    posts = vectors(0.03, (half + 0.18) * SIDES, 0)
    orbs = shapes.sphere(0.03, rng.pick("orbs", (4, 12))).placed(
        posts + vectors(0, 0, tall + 0.085), stretch=(1, 1, 1.5)
    )

    rim = evenly(_upright(_widened(outline, 0.12)), rng.uniform("spacing", 0.035, 0.06))
    rim = rim[rim[:, 2] > 0.5]
    longer = 1 + 0.7 * (np.arange(len(rim)) % 2) + 1.2 * np.exp(-((rim[:, 1] / 0.1) ** 2))
    outward = normalised(rim - (0, 0, 0.4)) * rng.uniform("crest", 0.035, 0.05) * longer[:, None]
    crest = shapes.tube(
        rim[:, None] + outward[:, None] * np.array([[-0.2], [0.3], [1]]), np.array([0.006, 0.013, 0]), 4
    )
    mouldings = [
        _line(_upright(_widened(outline, by), out), 0.005)
        for by, out in ((0.002, 0.016), (0.04, 0.04), (0.08, 0.04), (0.12, 0.02))
    ]
    studs = shapes.sphere(0.008, 6).placed(evenly(_upright(_widened(outline, 0.06), 0.04), 0.05))
    return joined([*orders, back, *steps, post.placed(posts)]), joined([crest, *mouldings]), studs + orbs


def _leaf(style: Style, outline: Outline) -> tuple[Mesh, Mesh, Mesh]:
    """The leaf on the side of y: its panel, its metalwork, and what glows in it."""
    rng, half = style.rng, outline[:, 0].max()
    shape = np.concatenate([outline[outline[:, 0] >= 0], [(0, SILL)]]) + np.array([0.001, 0])
    faces, centre = vectors(0.009 * SIDES, 0, 0), np.array([0, 0, 0.42])
    angle = np.linspace(-1.4, 1.4, rng.pick("spokes", (5, 7, 9)))
    spokes = centre + np.array([0.035, 0.1])[:, None, None] * vectors(0, np.cos(angle), np.sin(angle))
    arcs = centre + upright_arc((0.105, 0.175), -np.pi / 2, np.pi / 2, 17)
    rows = np.array([0.09, 0.15, 0.21])
    relief = joined(
        [
            _line(
                _upright(
                    lerp(shape[[*range(len(shape)), 0]], np.array([half / 2, 0.4]), np.array([0.14, 0.04]))
                ),
                0.005,
            ),
            shapes.tube(arcs, 0.005, 4),
            rods(vectors(0, 0.01, rows), vectors(0, half - 0.01, rows), 0.004),
            shapes.sphere(0.007, 6).placed(vectors(0, half * np.linspace(0.2, 0.8, 4), rows[:, None] + 0.03)),
        ]
    )
    inlay = rods(spokes[0], spokes[1], 0.003) + shapes.tube(
        centre + upright_arc(0.025, -np.pi / 2, np.pi / 2, 9), 0.006, 4
    )
    return shapes.slab([shape], 0.018), relief.placed(faces), inlay.placed(faces)


def _way(style: Style, outline: Outline) -> Mesh:
    """Arches and steps that dwindle and brighten."""
    stage, edge = np.arange(STAGES)[:, None], np.array([0.0, 1.0])
    closed = np.concatenate([outline, outline[:1]])
    size = np.where(stage + edge < STAGES, 0.86 ** (stage + edge), 1e-3)[..., None, None]
    x = -0.012 - 0.8 * DEPTH * (stage + edge)[..., None] / STAGES
    arches = shapes.surface(_upright(VANISHING + 1.02 * size * (closed - VANISHING), x))
    heat = 0.24 + 0.78 * stage / STAGES + 0.3 * (0.5 - edge)
    tints = style.heat(heat) * (1 + 1.2 * (stage / STAGES) ** 3)[..., None]
    return arches.tinted(tints.repeat(len(closed), axis=1).reshape(-1, 3))


def _line(path: Points, radius: float) -> Mesh:
    return rods(path[:-1], path[1:], radius)
