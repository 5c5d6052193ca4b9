"""What grows on the sea bed: kelp, grass, corals and sponges. Each stands on z = 0."""

from functools import cache

import numpy as np

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import draws, polar
from songstage.engine.locations.parts.land.picture import Picture, bent
from songstage.engine.locations.parts.land.undergrowth import leafy, ribbons
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.noise import gap_between_cells, smooth_noise
from songstage.engine.rng import Rng
from songstage.engine.transforms import normalised, vectors

KELP_HEIGHT = 12.0


@cache
def kelp(shape: int, segments: int) -> Mesh:
    """A stipe with blades that stream along x. `segments` is the number along each blade."""
    rng, count = Rng(shape).fork("kelp"), 44

    def stipe(share: np.ndarray) -> np.ndarray:
        bend = 7 * share + 2 * shape
        return vectors(0.22 * np.sin(bend) + 1.6 * share**3, 0.2 * np.cos(0.8 * bend), KELP_HEIGHT * share)

    along = np.linspace(0, 1, segments + 1)
    roots = stipe(np.linspace(0.02, 1, count))[:, None]
    bearing = (GOLDEN_ANGLE * np.arange(count) + draws(rng, "turn", count))[:, None]
    length, droop = (
        draws(rng, "length", count, 1.0, 1.8)[:, None],
        draws(rng, "droop", count, 0, 0.8)[:, None],
    )
    ripple = 0.05 * np.sin(8 * along + bearing)
    reach = polar(bearing, 0.5 * along**0.8, 0.8 * along - droop * along**2 + ripple)
    spine = roots + length[..., None] * (reach + vectors(0.35 * along**2, 0, 0))
    twist = bearing + 2.2 * along
    width = 0.1 * length * np.sin(np.pi * (0.02 + 0.97 * along) ** 0.75) ** 0.9
    across = normalised(np.cross(np.gradient(spine, axis=1), polar(twist, 1, 0.3))) * width[..., None]
    blades = ribbons(spine, across)
    blades = blades.tinted(draws(rng, "age", count, 0.6, 1.3).repeat(2 * len(along))[:, None])
    plant = blades + shapes.tube(stipe(np.linspace(-0.03, 1, 4 * segments)), 0.022, 3).tinted(0.4)
    share = plant.points[:, 2:].clip(0) / KELP_HEIGHT
    return plant.swaying(0.8 * share[:, 0] ** 0.7).tinted(0.55 + 0.9 * share)


@cache
def staghorn(sides: int = 5) -> Mesh:
    """Branching coral with pale tips, about 1 high."""
    rng, tubes = Rng(0).fork("staghorn"), []
    start, way = np.zeros((6, 3)), polar(GOLDEN_ANGLE * np.arange(6), np.linspace(0.2, 1.3, 6), 0.8)
    for level, (length, radius) in enumerate([(0.42, 0.05), (0.32, 0.04), (0.26, 0.032)]):
        count, way = len(start), normalised(way)
        end = start + length * way * draws(rng, f"length {level}", count, 0.7, 1.25)[:, None]
        shares, radii = ((0, 0.85, 1), (1, 0.75, 0.1)) if level == 2 else ((0, 1.05), (1, 0.8))
        path = lerp(start[:, None], end[:, None], np.array(shares)[:, None])
        tubes.append(shapes.tube(path, radius * np.array(radii), sides))
        fork = polar(draws(rng, f"fork {level}", count, 0, TAU), 0.6)[:, None] * np.array([[1], [-0.8]])
        start, way = end.repeat(2, axis=0), (way[:, None] + fork + (0, 0, 0.35)).reshape(-1, 3)
    mesh = joined(tubes)
    return mesh.tinted(0.25 + 1.3 * np.linalg.norm(mesh.points, axis=1, keepdims=True) ** 2)


@cache
def plates(segments: int = 28) -> Mesh:
    """Table coral in three wavy tiers, about 1 in radius."""
    turn = np.linspace(0, TAU, segments + 1)
    radius, z = np.array([(0.12, -0.4), (0.3, -0.1), (1, 0.03), (0.94, 0.08), (0.01, 0)]).T[..., None]
    outline = 1 + 0.1 * np.sin(3 * turn) + 0.06 * np.sin(7 * turn + 1)
    plate = shapes.surface(polar(turn, radius * outline, z + 0.05 * radius**2 * np.sin(5 * turn)))
    plate = plate.mapped(plate.points[:, :2]).tinted(np.repeat([0.2, 0.4, 1.8, 1.1, 0.6], len(turn))[:, None])
    at = [(0, 0, 0.25), (0.4, 0.2, 0.52), (-0.1, -0.25, 0.74)]
    return plate.placed(at, heading=(0, 2, 4), pitch=(0.08, -0.1, 0.12), scale=(1, 0.72, 0.5))


@cache
def dome(segments: int = 20) -> Mesh:
    """Brain coral, about 1 in radius."""
    down, turn = np.linspace(2.0, 0.01, segments // 2)[:, None], np.linspace(0, TAU, segments + 1)
    outward = polar(turn, np.sin(down), np.cos(down))
    mesh = shapes.surface(outward * (0.6 + 0.08 * smooth_noise(Rng(0), outward, 0.8))[..., None])
    return mesh.mapped(0.6 * polar(turn, down)[..., :2].reshape(-1, 2)).tinted(0.6 + mesh.points[:, 2:])


@cache
def sponges(sides: int = 10) -> Mesh:
    """A bunch of open tubes, about 1 high."""
    outline = [(0.04, -0.1), (0.1, 0.3), (0.115, 0.75), (0.1, 1), (0.075, 1), (0.05, 0.7)]
    tube = shapes.lathe(outline, sides)
    inside = np.hypot(*tube.points[:, :2].T) < 0.06
    tube = tube.tinted(np.where(inside, 0.05, 0.3 + 1.2 * tube.points[:, 2] ** 3)[:, None])
    turn = GOLDEN_ANGLE * np.arange(5)
    return tube.placed(
        polar(turn, 0.09), heading=turn, pitch=-0.05 - 0.09 * np.arange(5), scale=1.1 - turn / 17
    )


@cache
def anemone(arms: int = 32) -> Mesh:
    """Soft arms with bright tips, about 1 across."""
    index, along = np.arange(arms)[:, None], np.array([0, 0.4, 0.7, 0.94, 1])
    splay = np.sqrt((index + 0.5) / arms)
    bearing = GOLDEN_ANGLE * index + 0.8 * along**2 * np.sin(index)
    path = polar(bearing, splay * (0.12 + 0.42 * along**1.4), (0.62 - 0.3 * splay**2) * along**0.8)
    mesh = shapes.tube(path, np.array([0.03, 0.02, 0.016, 0.026, 0.008]), 3)
    share = np.tile(along.repeat(4), arms)
    return mesh.swaying(0.1 * share**2).tinted((0.07 + 1.6 * share**7)[:, None])


@cache
def glowing_pens() -> Mesh:
    """Three dark stalks, up to 1 high, each with a row of bright beads."""
    turn, along = GOLDEN_ANGLE * np.arange(3)[:, None], np.linspace(0, 1, 10)
    paths = polar(turn, 0.25 * along**3 + 0.05 * along, (1 - 0.08 * turn) * (along - 0.12 * along**5))
    beads = shapes.sphere(0.011, 5).placed(paths[:, 4:], scale=0.4 + 1.2 * along[4:] ** 3).tinted(2)
    mesh = beads + shapes.tube(paths, 0.004, 3).tinted(0.04)
    return mesh.swaying(0.3 * mesh.points[:, 2] ** 2)


@cache
def fan() -> Mesh:
    """A cupped sheet, 1 high, for `fan_material`."""
    u, v = np.meshgrid(*2 * [np.linspace(0.005, 0.995, 4)])
    mesh = shapes.surface(vectors(0.6 * (u - 0.5) ** 2 + 0.1 * v**2, 1.15 * (u - 0.5), v))
    return mesh.mapped(np.column_stack([u.ravel(), v.ravel()])).swaying(0.1 * v.ravel() ** 2)


@cache
def starfish() -> Mesh:
    outline = [(1, 0), (0.85, 0.1), (0.4, 0.2), (0, 0.24)]
    return shapes.lathe(outline, 20, lambda angle: 0.34 + 0.66 * np.abs(np.cos(2.5 * angle)) ** 4)


@cache
def kelp_material() -> Material:
    ribs = noise("wrinkles", 5, 1.5, stretch=7)
    tint = (1 + 0.2 * ribs) * (0.7 + 1.2 * np.abs(U - 0.5))
    return Material((1, 1, 1), roughness=0.9, translucency=0.9, texture=Texture.of(tint))


@cache
def polyp_material() -> Material:
    polyps = smoothstep(0, 0.5, gap_between_cells(U, V, 16))
    texture = Texture.of((0.6 + 0.55 * polyps) * (1 + 0.12 * noise("mottle")), height=0.008 * polyps)
    return Material((1, 1, 1), roughness=0.85, texture=texture, size=0.8)


@cache
def maze_material() -> Material:
    folds = np.cos(2.6 * noise("maze", 16, 7))
    texture = Texture.of(0.85 + 0.35 * folds, height=0.004 * folds)
    return Material((1, 1, 1), roughness=0.85, texture=texture, size=1.3)


@cache
def fan_material() -> Material:
    picture = Picture("fan", 1.0)
    start, angle = np.full(3, 0.5 + 0j), np.array([-0.55, 0, 0.55])
    for level in range(9):
        length, *forks = draws(picture.rng, f"level {level}", (3, len(angle)))
        out = start + 0.2j * 0.85**level * np.exp(1j * angle) * (0.6 + 0.6 * length) - (0.5 + 0.5j)
        end = 0.5 + 0.5j + out / np.maximum(np.abs(out) / 0.49, 1)
        picture.stems(bent(start, end - start, 0, 2), 0.028 * 0.78**level + 0.003, 0.4 + 0.13 * level)
        turns = lerp(0.1, 0.65, np.column_stack(forks)) * (-1, 1)
        start, angle = end.repeat(2), (0.9 * angle[:, None] + turns).ravel()
    return leafy(picture.texture(), 0.8)
