"""Framed prints, which hang on a wall at x = 0."""

from functools import cache

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.interiors.finishes import (
    BRASS,
    CREAM,
    DYES,
    IRON,
    gloss,
    matte,
)
from songstage.engine.locations.parts.interiors.forms import block
from songstage.engine.locations.parts.interiors.group import Group, grouped, still
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng


def picture(rng: Rng, width: float, height: float) -> Group:
    """A framed print, whose middle is at the origin."""
    frame = block((0.03, width, height), (0.015, 0, -height / 2), 0.006)
    mount = block((0.004, width - 0.05, height - 0.05), (0.031, 0, 0.025 - height / 2))
    sheet = shapes.card(width - 0.12, height - 0.12).placed((0.035, 0, 0.06 - height / 2))
    sheet = sheet.mapped(0.5 + (sheet.vertices["uv"] - 0.5) * (width, height) / max(width, height) * 0.98)
    art = Prop(sheet, _print(int(rng.uniform("print", 0, 12))))
    return gloss(frame, rng.pick("frame", [IRON, 0.4 * BRASS])) + matte(mount, CREAM) + still(art)


def gallery(rng: Rng, count: int) -> Group:
    """Pictures of mixed sizes in two rows, about 0.25 m along the wall for each."""
    return grouped(
        picture(it, it.uniform("width", 0.28, 0.44), it.uniform("height", 0.34, 0.54)).placed(
            (0, 0.25 * (index - (count - 1) / 2), 0.56 * (index % 2 - 0.5)),
            bank=it.uniform("tilt", -0.03, 0.03),
        )
        for index, it in enumerate(rng.fork(f"picture {index}") for index in range(count))
    )


@cache
def _print(number: int) -> Material:
    draw = (_landscape, _sprig, _quarters)[number % 3]
    image = draw(Rng(number), np.roll(DYES[:5], number, axis=0))
    return Material((1, 1, 1), roughness=0.5, texture=Texture.of(image))


def _landscape(rng: Rng, inks: np.ndarray) -> np.ndarray:
    """A sun behind hills."""
    image = lerp(1.5 * inks[0], DYES[2], 0.6 * (1 - V[..., None]))
    image[np.hypot(U - rng.uniform("sun", 0.3, 0.7), V - 0.62) < 0.18] = (0.95, 0.7, 0.4)
    for row in range(3):
        ridge = 0.48 - 0.14 * row + 0.08 * np.sin(rng.uniform(f"pace {row}", 4, 10) * U + 2 * row)
        image[ridge > V] = inks[1 + row] * (1.2 - 0.35 * row)
    return image


def _sprig(rng: Rng, inks: np.ndarray) -> np.ndarray:
    """A stem with pairs of leaves."""
    aside = np.abs(U - 0.5 - rng.uniform("bend", -0.08, 0.08) * np.sin(5 * V))
    rise = (V - 0.8 * aside - 0.2) / 0.13
    leaves = (np.abs(rise % 1 - 0.5) < 0.38 * np.sin(np.pi * np.minimum(aside / 0.22, 1))) & (
        np.abs(rise - 2) < 2
    )
    drawn = leaves | (aside < 0.007) & (np.abs(V - 0.42) < 0.34)
    return np.where(drawn[..., None], 0.7 * inks[0], 1.2 * inks[2])


def _quarters(rng: Rng, inks: np.ndarray) -> np.ndarray:
    """A grid of quarter circles."""
    cell = np.floor(3 * U), np.floor(3 * V)
    x, y = (3 * it % 1 - rng.field(axis, *cell).round() for axis, it in (("x", U), ("y", V)))
    return inks[(5 * rng.field("ink", *cell) + 2 * (np.hypot(x, y) < 1)).astype(int) % 5]
