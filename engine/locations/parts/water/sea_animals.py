"""Fish, jellyfish, a whale and a manta. Each faces x. The functions of time only pose cached meshes."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import Points, polar
from songstage.engine.locations.parts.land.undergrowth import ribbons
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

SCALES = Material((1, 1, 1), roughness=0.4, translucency=0.5, glow=0.1)


def school(
    frame: Matrices,
    count: int,
    radius: float,
    length: float,
    colour: ArrayLike,
    swum: float,
    step: float,
    deep: bool = False,
) -> Prop:
    """A shoal that wheels about the z axis of `frame`. `swum` is in metres, and it veers at each `step`."""
    lag, out, up, size = Rng(count).field("fish", np.arange(4)[:, None], np.arange(count))
    angle = TAU * lag**1.5 + swum / radius
    veer = np.cos(np.pi * (step - 0.25 * lag))
    width = 0.35 + 0.65 * np.sin(np.pi * lag)
    distance = radius * (1 + 0.5 * width * (out - 0.5)) - 0.4 * length * veer
    height = radius * (0.55 * width * (up - 0.5) + 0.14 * np.sin(2 * angle))
    heading = angle + np.pi / 2 + 0.35 * veer + 0.1 * np.sin(9 * swum + 40 * size)
    poses = placed(
        polar(angle, distance, height),
        heading=heading,
        pitch=0.28 * np.cos(2 * angle),
        bank=0.3 * veer,
        scale=length * (0.7 + 0.6 * size),
    )
    return Prop(_fish(deep), SCALES, frame @ poses, colour, casts_shadow=False)


def jellyfish(poses: Matrices, colours: ArrayLike, squeeze: Points, glow: ArrayLike) -> list[Prop]:
    """Bells of unit radius, each contracted by `squeeze` (n,), from 0 to 1."""
    bell = poses @ placed(stretch=vectors(1 - 0.2 * squeeze, 1 - 0.2 * squeeze, 1 + 0.25 * squeeze))
    trail = poses @ placed(stretch=vectors(1 - 0.2 * squeeze, 1 - 0.2 * squeeze, 1))
    clear = Material((0.5, 0.5, 0.5), roughness=0.5, glow=3.0, opacity=0.2)
    return [
        Prop(_tentacles(), clear.but(opacity=0.3), trail, colours, glow),
        Prop(_bell(), clear, bell, colours, glow),
    ]


def whale(pose: Matrices, stroke: float) -> list[Prop]:
    """A humpback of unit half length. `stroke` is the phase of its tail."""
    pose = pose @ placed(pitch=0.035 * np.sin(stroke))
    skin = Material((0.03, 0.07, 0.12), roughness=0.55, glow=0.15, texture=_pleats())
    fins = placed(
        (0.36, 0.12, -0.1), heading=0.7, bank=-0.65 + 0.2 * np.sin(stroke + 1), stretch=(0.55, 0.68, 0.6)
    )
    flukes = placed((-0.95, 0, -0.155), pitch=0.35 * np.sin(stroke - 1) + 0.1)
    flukes = flukes @ placed(heading=0.35, bank=-0.1, stretch=(0.8, 0.4, 0.5))
    limbs = np.stack([fins, flukes])
    mirror = np.diag([1.0, -1, 1, 1])
    fin_skin = skin.but(texture=None, colour=(0.04, 0.09, 0.14))
    return [
        Prop(_whale_body(), skin, pose, casts_shadow=False),
        Prop(_fin(1), fin_skin, pose @ limbs, casts_shadow=False),
        Prop(_fin(-1), fin_skin, pose @ mirror @ limbs @ mirror, casts_shadow=False),
    ]


def mantas(poses: Matrices, strokes: Points) -> list[Prop]:
    """Of unit half span."""
    skin = Material((0.07, 0.09, 0.12), roughness=0.6, translucency=0.05)
    beat = placed(stretch=vectors(1, 1, 0.15 + 0.6 * np.sin(strokes)))
    return [
        Prop(_manta_wings(), skin, poses @ beat, casts_shadow=False),
        Prop(_manta_body(), skin, poses, casts_shadow=False),
    ]


@cache
def _fish(deep: bool) -> Mesh:
    """Of unit length: slim with a dark back, or deep and barred."""
    stations = np.array([(-0.33, 0.02), (-0.05, 0.1), (0.2, 0.115), (0.4, 0.07), (0.5, 0.005)])
    x, girth = shapes.curve(stations, 13 if deep else 5).T
    body = shapes.tube(vectors(x, 0, 0), girth, 8 if deep else 4).placed(stretch=(1, 0.5, 1))
    tail = vectors([[-0.55, -0.3], [-0.44, -0.28], [-0.55, -0.3]], 0, np.outer([-1, 0, 1], [0.12, 0.01]))
    fish = body + shapes.surface(tail)
    if not deep:
        return fish.tinted(lerp(1.1, 0.3, smoothstep(0, 0.1, fish.points[:, 2:])))
    fins = shapes.surface(
        vectors([[-0.3, 0.1], [-0.2, 0.25], [-0.3, 0.2]], 0, np.outer([-1, 0, 1], [0.14, 0.12]))
    )
    bars = np.where(np.cos(20 * (body.points[:, :1] - 0.28)) > 0.7, 0.06, 1)
    return joined([body.tinted(bars), shapes.surface(tail), fins.tinted(0.6)]).placed(stretch=(1, 1, 1.9))


@cache
def _bell() -> Mesh:
    down, turn = np.linspace(1.95, 0.02, 11)[:, None], np.linspace(0, TAU, 33)
    ribs = np.cos(8 * turn) * (down / 1.95) ** 2
    bell = shapes.surface(
        polar(turn, np.sin(down) * (1 + 0.03 * ribs), 0.75 * np.cos(down) + 0.04 * ribs + 0.27)
    )
    stripes = 0.3 + 0.9 * np.cos(8 * turn).clip(0) ** 4 + 0.8 * np.exp(-2 * down) + 3 * (down > 1.9)
    heart = shapes.lathe(
        shapes.curve([(0.15, 0.1), (0.4, 0.42), (0.3, 0.66), (0, 0.72)], 7),
        24,
        lambda a: 1 + 0.15 * np.cos(4 * a),
    )
    return heart.tinted(2.2) + bell.tinted(stripes.reshape(-1, 1))


@cache
def _tentacles() -> Mesh:
    strands = []
    for count, points, rim, length, width, waves in (
        (14, 14, 0.88, 5.5, 0.026, 7),
        (4, 30, 0.16, 4.2, 0.17, 9),
    ):
        along, turn = np.linspace(0, 1, points), GOLDEN_ANGLE * np.arange(count)[:, None]
        wave = polar(waves * along + 3 * turn, 0.3 * along**0.7)
        path = wave + polar(turn, rim * (1 - 0.5 * along), -length * along * (0.8 + 0.2 * np.sin(5 * turn)))
        strand = ribbons(path, polar(turn + 2.4 * waves * along, width * (1.05 - along)))
        share = np.tile(along.repeat(2), count)
        strands.append(strand.swaying(0.25 * share).tinted((1.2 - share)[:, None]))
    return joined(strands)


@cache
def _whale_body() -> Mesh:
    # x, the back, the belly and the half width.
    stations = [
        (-1, -0.04, -0.05, 0.005), (-0.8, 0.03, -0.05, 0.02), (-0.5, 0.11, -0.09, 0.07),
        (-0.15, 0.16, -0.17, 0.14), (0.2, 0.165, -0.22, 0.175), (0.52, 0.125, -0.22, 0.16),
        (0.78, 0.075, -0.15, 0.115), (0.94, 0.04, -0.06, 0.06), (0.99, 0.002, -0.002, 0.002),
    ]  # fmt: skip
    x, back, belly, half = shapes.curve(stations, 41).T[..., None]
    turn = np.linspace(0, TAU, 25)
    hump = 0.05 * np.exp(-(((x + 0.36) / 0.05) ** 2)) * np.cos(turn).clip(0) ** 12
    z = lerp(belly, back, 0.5 + 0.5 * np.cos(turn)) + hump - 0.13 * x.clip(-1, 0) ** 2
    mesh = shapes.surface(vectors(x, -half * np.sin(turn), z))
    return mesh.mapped(vectors(turn / TAU, 0.5 + 0.49 * x, 0)[..., :2].reshape(-1, 2))


@cache
def _pleats() -> Texture:
    throat = smoothstep(0.27, 0.24, np.abs(U - 0.5)) * smoothstep(0.35, 0.6, V)
    grooves = throat * np.cos(22 * TAU * U)
    mouth = smoothstep(0.012, 0.004, np.abs(np.abs(U - 0.5) - 0.31 + 3 * (0.85 - V).clip(0) ** 2)) * (
        V > 0.72
    )
    return Texture.of((0.3 + 0.06 * noise("mottle") + throat * (0.8 + 0.6 * grooves)) * (1 - 0.9 * mouth))


@cache
def _fin(side: int) -> Mesh:
    """Reaches 1 along y, or against it, and is swept back."""
    span, turn = np.linspace(0, 1, 16)[:, None], np.linspace(0, TAU, 9)
    chord = 0.125 * np.sin(np.pi * (0.15 + 0.849 * span)) ** 0.7
    knobs = 0.008 * np.cos(15 * np.pi * span) * np.cos(turn).clip(0)
    fin = shapes.surface(
        vectors(chord * np.cos(turn) + knobs - 0.2 * span**2.5, span, -0.2 * chord * np.sin(turn))
    )
    return fin.placed(stretch=(1, side, 1))


@cache
def _manta_wings() -> Mesh:
    y, chord = np.linspace(-1, 1, 33), np.linspace(0, 1, 4)[:, None]
    out = np.abs(y)
    front, back = (
        0.42 - 0.22 * out - 0.4 * out**2.5,
        -0.22 - 0.28 * (1 - out) ** 2.5 + 0.1 * np.sin(np.pi * out),
    )
    return shapes.surface(vectors(lerp(back, front, chord), y, 0.4 * out**2))


@cache
def _manta_body() -> Mesh:
    body = shapes.sphere(1, 14).placed(stretch=(0.46, 0.24, 0.075))
    tail = shapes.tube(
        shapes.curve([(-0.4, 0, 0), (-0.8, 0, 0.02), (-1.3, 0, -0.04)], 6), np.linspace(0.03, 0.008, 6), 4
    )
    horn = shapes.tube(
        shapes.curve([(0.33, 0.13, 0), (0.5, 0.15, -0.01), (0.6, 0.1, -0.04)], 5),
        [0.04, 0.04, 0.035, 0.025, 0],
        6,
    )
    return body + tail + horn.placed(stretch=[(1, 1, 1), (1, -1, 1)])
