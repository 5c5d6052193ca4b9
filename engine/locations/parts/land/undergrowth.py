"""What lies and grows on the ground: ferns, tufts, flowers, boulders, logs and toadstools."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors


def leafy(texture: Texture, translucency: float = 0.75) -> Material:
    """White, so that tints give the colour."""
    return Material((1, 1, 1), roughness=0.95, translucency=translucency, texture=texture)


def arched_card(width: float, start: float, end: float, rows: int = 5) -> Mesh:
    """A strip a metre long that runs toward x, whose slope falls from `start` to `end` radians."""
    slope = np.linspace(start, end, rows - 1)
    spine = np.pad(vectors(np.cos(slope), 0, np.sin(slope)).cumsum(axis=0), ((1, 0), (0, 0))) / (rows - 1)
    along = np.linspace(0, 1, rows)[:, None]
    across = np.array([-0.5, 0.5]) * np.where(along < 1, 1, 0.3)  # a frond is narrow at its tip
    mesh = shapes.surface(spine[:, None] + vectors(0, -width * across, 0))
    return mesh.mapped(vectors(0.5 + across, along, 0).reshape(-1, 3)[:, :2])


def fern(rng: Rng, fronds: int = 8, rows: int = 5) -> Mesh:
    """About a metre in radius, and 0.6 high."""
    index = np.arange(fronds)
    lift, bank, size = draws(rng, "fronds", (3, fronds))
    mesh = arched_card(0.42, 1.0, -0.45, rows).placed(
        heading=GOLDEN_ANGLE * index, pitch=0.5 * lift - 0.1, bank=0.8 * bank - 0.4, scale=0.7 + 0.45 * size
    )
    reach = np.linalg.norm(mesh.points, axis=1)
    return mesh.tinted(0.35 + 0.8 * reach[:, None]).swaying(0.05 * reach**2)


def tufts(rng: Rng, count: int, radius: float, sway: float = 0.1, width: float = 1.0) -> Mesh:
    """A round patch of upright cards about a metre high, which are darker at the foot."""
    index = np.arange(count)
    turn, lean, size, tone = draws(rng, "tufts", (4, count))
    at = polar(GOLDEN_ANGLE * index, radius * np.sqrt((index + 0.5) / count), -0.03)
    mesh = shapes.card(width, 1).placed(
        at, heading=TAU * turn, pitch=0.5 * lean - 0.25, scale=0.75 + 0.4 * size
    )
    up = mesh.vertices["uv"][:, 1]
    shade = lerp(0.3, 1.3, up) * np.repeat(0.8 + 0.4 * tone, 4)
    return mesh.tinted(shade[:, None]).swaying(sway * up)


def turf(rng: Rng, count: int = 70) -> Mesh:
    """Short blades, each one triangle, within about half a metre."""
    x, y, turn, lean, size = draws(rng, "turf", (5, count), -1, 1)
    blade = Mesh.of([(0, -0.06, 0), (0, 0.06, 0), (0, 0, 1)], (0.8, 0, 0.6), 0, (0, 1, 2), [(0, 1, 2)])
    blade = blade.tinted([[0.45], [0.45], [1.3]]).swaying([0, 0, 0.025])
    return blade.placed(
        polar(np.pi * x, 0.4 * np.sqrt(np.abs(y))),
        heading=np.pi * turn,
        pitch=0.6 * lean,
        scale=0.12 + 0.05 * size,
    )


def flowers(
    rng: Rng,
    count: int,
    radius: float,
    colour: ArrayLike,
    petals: int,
    cup: float,
    head: float,
    dark_heart: bool = True,
) -> Mesh:
    """A patch of stalks up to a metre high. `cup` is the petals' slope, and `head` their length."""
    petal = shapes.surface(
        vectors(
            np.array([[0.1], [0.7], [1]]),
            np.array([[0.1], [1], [0.5]]) * (2.6 / petals, -2.6 / petals),
            np.array([[0], [0], [0.14]]),
        )
    )
    ring = petal.tinted(np.repeat([0.5, 1, 1.15], 2)[:, None] * colour).placed(
        heading=TAU * np.arange(petals) / petals, pitch=cup
    )
    heart = shapes.lathe([(0.26, 0.08), (0, 0.26)], 5).tinted(
        (0.02, 0.02, 0.02) if dark_heart else (0.9, 0.5, 0.03)
    )
    turn, tall, nod = draws(rng, "flowers", (3, count))
    feet = polar(GOLDEN_ANGLE * np.arange(count), radius * np.sqrt((np.arange(count) + 0.5) / count))
    tops = feet + polar(TAU * turn, 0.12, 0.6 + 0.4 * tall)
    stalks = shapes.tube(
        np.stack([feet, lerp(feet, tops, np.array([0.2, 0.2, 0.6])), tops], axis=1), 0.007, 3
    )
    heads = (ring + heart).placed(
        tops, heading=TAU * turn, pitch=-0.2 - 0.8 * nod, scale=head * (0.8 + 0.4 * nod)
    )
    mesh = heads + stalks.tinted((0.06, 0.09, 0.02))
    return mesh.swaying(0.1 * mesh.points[:, 2] ** 2)


def fallen_leaves(rng: Rng, count: int = 22) -> Mesh:
    """Curled, and strewn over about a square metre."""
    leaf = shapes.surface([[(-1, 0, 0.3), (-0.1, -0.6, 0.3)], [(-0.1, 0.6, 0.5), (1, 0, 0.1)]])
    x, y, turn, tone = draws(rng, "fallen", (4, count), -1, 1)
    strewn = leaf.placed(vectors(0.6 * x, 0.6 * y, 0.01), heading=TAU * turn, pitch=0.3 * tone, scale=0.05)
    return strewn.tinted(np.repeat(0.6 + 0.3 * tone, 4)[:, None])


def log(rng: Rng, length: float, radius: float) -> Mesh:
    """Lying along x about the origin, with splintered ends and the stubs of branches."""
    along, angle = np.linspace(-0.5, 0.5, 14)[[0, *range(14), 13], None], np.linspace(0, TAU, 17)
    solid = np.pad(np.ones((14, 1)), ((1, 1), (0, 0)), constant_values=0.01)
    splinters = (
        smoothstep(0.45, 0.5, np.abs(along))
        * np.sign(along)
        * solid
        * rng.field("splinters", np.arange(17) % 16)
    )
    points = vectors(length * along + 1.3 * radius * splinters, np.cos(angle), np.sin(angle))
    points[..., 1:] *= (radius * solid * (1 - 0.3 * along + 0.14 * smooth_noise(rng, points, 1.1)))[..., None]
    at, turn = draws(rng, "stubs", (2, 5, 1), -1, 1)
    out = radius * np.array([0.5, 1.5, 2.3, 2.9])
    stubs = vectors(
        0.4 * length * at + 0.15 * out**2 / radius, out * np.sin(1.4 * turn), out * np.cos(1.4 * turn)
    )
    return shapes.surface(points) + shapes.tube(stubs, radius * np.array([0.3, 0.17, 0.13, 0.02]), 6)


def toadstools(rng: Rng, count: int = 5) -> Mesh:
    """A cluster up to a metre high, brightest at the rims of its caps."""
    stem = shapes.lathe([(0.08, 0), (0.05, 0.3), (0.045, 0.85)], 5).tinted(0.12)
    cap = shapes.lathe([(0.04, 0.84), (0.34, 0.76), (0.29, 0.88), (0.17, 0.97), (0, 1)], 12)
    cap = cap.tinted(lerp(1, 0.04, smoothstep(0.76, 0.92, cap.points[:, 2:])))
    turn, size = GOLDEN_ANGLE * np.arange(count), np.linspace(1, 0.35, count)
    at = polar(turn, (1.1 - size) * draws(rng, "spread", count, 0.6, 1.1))
    return joined([stem, cap]).placed(at, heading=turn, pitch=-0.4 * (1.2 - size), scale=size)


def bush(rng: Rng, cards: int) -> Mesh:
    """Cards a metre long that fan out from the origin into a dome."""
    index = np.arange(cards)
    fan = placed(heading=GOLDEN_ANGLE * index, pitch=1.05 * np.sqrt((index + 0.5) / cards))
    mesh = shapes.card(0.95, 1).transformed(fan @ placed(heading=draws(rng, "twist", cards, -0.9, 0.9)))
    return mesh.tinted(0.45 + 0.9 * mesh.points[:, 2:].clip(0)).swaying(0.06 * mesh.vertices["uv"][:, 1])


def ribbons(paths: ArrayLike, across: ArrayLike) -> Mesh:
    """Strips along `paths` (..., n, 3), reaching `across` to each side. Each shows a whole texture."""
    grids = np.asarray(paths)[..., None, :] + np.asarray(across)[..., None, :] * np.array([[-1], [1]])
    u, v = np.meshgrid([0.005, 0.995], np.linspace(0.005, 0.995, grids.shape[-3]))
    uv = np.broadcast_to(np.stack([u, v], axis=-1), (*grids.shape[:-1], 2))
    return shapes.surface(grids).mapped(uv.reshape(-1, 2))


@cache
def blades(count: int, width: float, segments: int = 5) -> Mesh:
    """Grass or reeds, 1 high."""
    rng, along = Rng(count).fork("tuft"), np.linspace(0, 1, segments + 1)
    bearing, height, bend = (
        draws(rng, name, count, *span)[:, None]
        for name, span in (("bearing", (0, TAU)), ("height", (0.45, 1.1)), ("bend", (0.05, 0.55)))
    )
    spine = polar(bearing, bend * (0.3 + 0.9 * along**2.5), height * (along - 0.4 * bend * along**4))
    mesh = ribbons(spine, polar(3 * bearing + along, width * (1.02 - along**2.5)))
    return mesh.swaying(0.12 * mesh.points[:, 2] ** 2).tinted(0.35 + mesh.points[:, 2:])
