"""What is worn round the neck and on the shoulders."""

from typing import Any

import numpy as np

from songstage.engine.actors.figures.costume import bound, paired
from songstage.engine.actors.figures.garments.body import Body, Pieces
from songstage.engine.actors.figures.garments.limb import Limb
from songstage.engine.actors.figures.garments.trims import blade, spike
from songstage.engine.actors.figures.skeleton import SIDES
from songstage.engine.easing import TAU, lerp
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import aimed, vectors


def standing(
    body: Body,
    material: Material,
    edge: Material,
    height: float,
    flare: float = 0.01,
    opening: float = 12,
    points: int = 0,
    radius: float = 0.068,
) -> Pieces:
    """Open by `opening` degrees to either side in front. With `points` it is ribbed, as a fan is."""
    across, up = np.linspace(0, 1, 4 * points + 1 if points else 21), np.linspace(0, 1, 5)[:, None]
    angle = np.radians(lerp(opening, 360 - opening, across))
    rise = up * (0.7 + 0.3 * np.sin(np.pi * across)) * (1 - 0.22 * np.abs(np.sin(np.pi * points * across)))
    reach = radius + flare * rise**1.5
    grid = _round_neck(body, reach, angle, (height + 0.02) * rise - 0.01)
    yield _on_chest(body, shapes.surface(grid)), material
    rim = shapes.tube(np.concatenate([grid[:-1, 0], grid[-1], grid[-2::-1, -1]]), 0.004, 4)
    if points:
        rim += shapes.tube(grid[:, 4:-1:4].swapaxes(0, 1), 0.0035, 4)
    yield _on_chest(body, rim), edge


def cowl(body: Body, material: Material, thickness: float = 0.03, turns: int = 3) -> Pieces:
    """A scarf that is wound round the neck."""
    turn, angle = np.arange(turns)[:, None], np.linspace(0, TAU, 21)
    reach = 0.052 + thickness * (1.7 - 0.55 * turn)
    height = 0.8 * thickness * turn - 0.022 * np.cos(angle + 0.9 * (turn % 2) - 0.45) + 0.012
    radii = thickness * (1 + 0.2 * np.sin(2 * angle + 2 * turn))
    yield _on_chest(body, shapes.tube(_round_neck(body, reach, angle, height), radii, 7)), material


def ruff(body: Body, material: Material, radius: float, depth: float = 0.022, waves: int = 18) -> Pieces:
    out, angle = np.linspace(0, 1, 3)[:, None], np.linspace(0, TAU, 8 * waves + 1)
    reach = lerp(0.045, radius, out)
    height = 0.055 + depth * lerp(0.4, 1, out) * np.sin(waves * angle) - 0.25 * reach * np.cos(angle)
    # The sideways term closes each wave into a figure of eight.
    grid = _round_neck(body, reach, angle + 0.9 / waves * np.sin(2 * waves * angle), height)
    yield _on_chest(body, shapes.surface(grid)), material


def plumage(trunk: Limb, length: float, width: float, count: int, lift: float = 0.5, rows: int = 3) -> Mesh:
    """Rings of feathers that lie outward over the shoulders. `lift` raises them, from 0 to 1."""
    row = np.arange(rows)[:, None]
    angle = 360 * (np.arange(count) + row / 2) / count
    turn, root = np.radians(angle), trunk.at(1.06 - 0.055 * row, angle, 0.012)
    uneven = np.sin(7.3 * angle + row)
    slope = lerp(-1.3, 0.0, np.sin(turn) ** 2) + lift - 0.22 * row + 0.12 * uneven
    toward = root + vectors(np.cos(turn), np.sin(turn), slope)
    size = (0.8 + 0.3 * np.sin(turn) ** 2) * (1 + 0.12 * uneven)
    feathers = blade(length, width, 0.25).transformed(aimed(root, toward, scale=size))
    return bound(feathers, trunk.build, "chest")


def pauldrons(
    body: Body,
    material: Material,
    edge: Material,
    size: float,
    lames: int = 3,
    sweep: float = 0.0,
    spikes: float = 0.0,
    sides: tuple[str, ...] = SIDES,
) -> Pieces:
    """Overlapping plates, `size` metres across. `sweep` turns their ends up, and `spikes` is a length."""
    out, turn = np.linspace(0, 1, 6)[:, None], np.linspace(-1.75, 1.75, 11)
    dome = np.sin(lerp(0.1, 1.75, out)) ** 0.6
    crest = (1 - np.abs(turn) / 1.75) ** 2
    y = 1.15 * out * (0.75 + 0.25 * np.cos(turn)) + sweep * out**3 * crest * 0.5 - 0.65
    z = dome * 0.55 * np.cos(turn) - 0.3 * out**2 + sweep * out**3 * (0.2 + 0.6 * crest) + 0.06 * crest
    plate = size * vectors(0.68 * dome * np.sin(turn), y, z)
    shoulder = body.build.joints["left_upper_arm"]
    for lame in range(lames):
        pose = {"bank": -0.42 * lame, "scale": 1 - 0.13 * lame}
        at = shoulder + vectors(0, 0.015 + 0.1 * size * lame, 0.012 - 0.22 * size * lame)
        shell = shapes.surface(plate).placed(at, **pose)
        rim = shapes.tube(plate[-1], 0.0055, 4).placed(at, **pose)
        if spikes and not lame:
            roots = at + plate[[2, 3, 4, 3, 3], [5, 5, 5, 3, 7]]
            lengths = np.array([0.7, 1, 0.8, 0.5, 0.5])
            rim += spike(spikes, 0.022).transformed(
                aimed(roots, 2 * roots - at + (0, 0.03, 0.05), scale=lengths)
            )
        bone = "upper_arm" if lame else "chest"  # the top plate stays, so that it never meets the head
        yield paired(shell + shell.flipped(), body.build, bone, sides=sides), material
        yield paired(rim, body.build, bone, sides=sides), edge


def _round_neck(body: Body, reach: Any, angle: Any, height: Any) -> Any:
    return body.build.joints["neck"] + vectors(
        reach * np.cos(angle) - 0.004, 1.08 * reach * np.sin(angle), height
    )


def _on_chest(body: Body, mesh: Mesh) -> Mesh:
    return bound(mesh, body.build, "chest")
