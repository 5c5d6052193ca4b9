"""What factories are made of: girders, catwalks, pipes, chains and fans, and their worn surfaces."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import aimed, normalised, placed, vectors


def iron(colour: ArrayLike = (0.13, 0.135, 0.15)) -> Material:
    """Painted, and streaked with rust."""
    return Material(colour, roughness=0.42, metal=0.35, texture=_rust(), size=3.0)


def riveted(colour: ArrayLike = (0.13, 0.135, 0.15), size: float = 2.4) -> Material:
    """Plates, two to each `size` metres."""
    return Material(colour, roughness=0.42, metal=0.35, texture=_plates(), size=size)


def striped() -> Material:
    """The yellow and black of a warning."""
    return Material((0.55, 0.33, 0.02), roughness=0.5, texture=_stripes(), size=1.6)


def wet_plates(colour: ArrayLike) -> Material:
    return Material(colour, roughness=0.22, metal=0.15, texture=_plates(), size=3.0, projected=True)


def lattice(length: float, depth: float, chord: float = 0.11) -> Mesh:
    """A braced girder along z from the origin, `depth` across y."""
    count = round(length / depth)
    joints = vectors(0, depth / 2 * np.resize(SIDES, count + 1), np.linspace(0, length, count + 1))
    chords = shapes.box((3 * chord, 1.3 * chord, length)).placed(vectors(0, depth / 2 * SIDES, 0))
    return (
        chords + rods(joints[:-1], joints[1:], 0.55 * chord) + rods(joints, joints * (1, -1, 1), 0.4 * chord)
    )


def railing(path: ArrayLike) -> Mesh:
    """A post at each point of `path` (n, 3), and two rails."""
    path = np.asarray(path)
    return rods(path, path + vectors(0, 0, 1.05), 0.026) + shapes.tube(
        path + vectors(0, 0, [[0.55], [1.05]]), 0.026, 4
    )


def catwalk(length: float) -> Mesh:
    """Along y about the origin, with its deck at z = 0."""
    y = np.linspace(-length / 2, length / 2, round(length / 1.2) + 1)
    rails = joined(railing(vectors(x, y, 0)) for x in 0.55 * SIDES)
    return rails + shapes.box((1.2, length, 0.2)).placed((0, 0, -0.2))


def stairs(rise: float) -> Mesh:
    """A flight that climbs toward -x from the origin."""
    line = vectors(-1.1, 0, 1) * np.linspace(0, rise, round(rise / 0.25))[:, None]
    sides = line[::3] + vectors(0, 0.5 * SIDES[:, None], 0)
    return joined(
        [shapes.box((0.28, 1, 0.04)).placed(line), shapes.tube(sides, 0.09, 4), *map(railing, sides)]
    )


def pipe(corners: ArrayLike, radius: float, sides: int = 10) -> Mesh:
    """A run through `corners` (n, 3), with round bends, and flanges along it."""
    corners = np.asarray(corners, np.float64)
    ways = normalised(np.diff(corners, axis=0))
    share, bend = np.linspace(0, 1, 5)[:, None], 2.2 * radius
    bends = corners[1:-1, None] - bend * (ways[:-1, None] * (1 - share) ** 2 - ways[1:, None] * share**2)
    path = np.concatenate([corners[:1], *bends, corners[-1:]])
    starts, ends = np.concatenate([corners[:1], bends[:, -1]]), np.concatenate([bends[:, 0], corners[-1:]])
    at = lerp(starts, ends, np.array([0.02, 0.5, 0.98])[:, None, None])
    flange = shapes.cylinder(1.25 * radius, 0.06 + 0.2 * radius, sides).placed(pitch=TAU / 4)
    return shapes.tube(path, radius, sides) + flange.transformed(aimed(at, at + ways))


def hanging_chains(hooks: ArrayLike, top: float) -> Prop:
    """A chain from the height `top` down to each of `hooks` (n, 3)."""
    hooks = np.reshape(hooks, (-1, 3))
    link = shapes.torus(0.05, 0.016, 6, 4).placed(pitch=TAU / 4, stretch=(1.7, 1, 1))
    links = link.placed(vectors(0, 0, 0.135 * np.arange(24)), heading=TAU / 4 * np.arange(24) + 0.6)
    curl = [(0, 0, 0), (0, 0, -0.18), (0, 0.12, -0.34), (0, 0, -0.5), (0, -0.14, -0.42), (0, -0.15, -0.28)]
    hook = shapes.tube(shapes.curve(curl, 12), np.interp(range(12), [0, 6, 11], [0.03, 0.045, 0.008]), 6)
    chain = (
        links
        + hook
        + shapes.cylinder(0.13, 0.35, 8).placed((0, 0, 3.1))
        + rods((0, 0, 3.4), (0, 0, top), 0.02)
    )
    chain = chain.swaying(0.06 * (1 - chain.points[:, 2] / top))
    return Prop(chain, iron(), placed(hooks), reflected=False, casts_shadow=False)


@cache
def fan() -> tuple[Mesh, Mesh]:
    """A rotor of radius 1 that faces x, and its housing."""
    blade = shapes.slab([[(-0.06, 0.1), (0.06, 0.1), (0.27, 0.8), (0.14, 0.95), (-0.2, 0.92)]], 0.02)
    hub = shapes.sphere(0.19, 12)
    rings = shapes.torus(1.03, 0.07, 40, 5) + shapes.torus(0.62, 0.012, 32, 3).placed((0, 0, -0.1))
    spokes = rods((0.1, 0, 0), (0.1, 0, 1), 0.018).placed(bank=TAU * np.arange(8) / 8)
    return blade.placed(bank=TAU * np.arange(5) / 5) + hub, rings.placed(pitch=TAU / 4) + spokes


@cache
def drum() -> Mesh:
    z = [0, 0.03, 0.28, 0.3, 0.32, 0.58, 0.6, 0.62, 0.87, 0.9]
    return shapes.lathe([*zip(0.29 + 0.018 * np.resize([1, 0, 0], 10), z, strict=True), (0, 0.88)], 18)


@cache
def valve_wheel() -> Mesh:
    """It faces x."""
    spokes = rods((-0.08, 0, 0), (0, 0, 0.26), 0.016).placed(bank=TAU * np.arange(5) / 5)
    return (
        shapes.torus(0.27, 0.028, 16, 4).placed(pitch=TAU / 4) + spokes + rods((0, 0, 0), (-0.4, 0, 0), 0.04)
    )


def grimy_panes(colour: ArrayLike, glow: float) -> Material:
    """Small panes with the sky behind them, in a texture that is 4 m across."""
    return Material(0.1 * np.asarray(colour), roughness=1, glow=10 * glow, texture=_panes(), size=4.0)


@cache
def _panes() -> Texture:
    frame = smoothstep(0.47, 0.42, np.maximum(np.abs(8 * U % 1 - 0.5), np.abs(6 * V % 1 - 0.5)))
    tone = lerp(0.25, 1.4, Rng(0).field("pane", np.floor(8 * U), np.floor(6 * V)) ** 0.7)
    return Texture.of(frame * tone * (1 + 0.15 * noise("mottle")))


def _rust_tint() -> np.ndarray:
    rust = smoothstep(0.3, 1.6, 0.7 * noise("runs", 4, 1.4, stretch=6) + 0.7 * noise("mottle"))[..., None]
    return lerp(1 + 0.06 * noise("grit", 12, 1.0)[..., None], np.array([1.25, 0.6, 0.3]), rust)


@cache
def _rust() -> Texture:
    return Texture.of(_rust_tint(), roughness=1 + 0.25 * noise("mottle"))


@cache
def _plates() -> Texture:
    x, y = (0.5 - np.abs(2 * it % 1 - 0.5) for it in (U, V))
    face = smoothstep(0, 0.018, np.minimum(x, y))
    to_rivet = np.minimum(
        np.hypot(x - 0.06, (y + 0.0025) % 0.125 - 0.0625), np.hypot(y - 0.06, (x + 0.0025) % 0.125 - 0.0625)
    )
    rivets = smoothstep(0.028, 0.008, to_rivet)
    tone = (
        lerp(0.25, 1, face) * (0.75 + 0.5 * Rng(0).field("plate", np.floor(2 * U), np.floor(2 * V)))
        + 0.5 * rivets
    )
    dry = smoothstep(-0.6, 0.6, noise("patches", 2, 2.5) + 0.3 * noise("mottle"))
    return Texture.of(
        _rust_tint() * tone[..., None], height=0.002 * face + 0.005 * rivets, roughness=0.65 + 0.9 * dry
    )


@cache
def _stripes() -> Texture:
    paint = smoothstep(-0.2, 0.2, np.sin(4 * TAU * (U + V))) * smoothstep(1.6, 0.8, noise("mottle"))
    return Texture.of(lerp(np.array([0.04, 0.06, 1]), 1, paint[..., None]))
