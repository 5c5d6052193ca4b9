"""What a window shows on a wet night: water on the glass, and blurred lights beyond it."""

from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.interiors.group import Group, still
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import noise
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Gobo
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

Outlook = Literal["towers", "roofs", "street", "pines"]
ROWS, COLUMNS = 448, 1024
RADIUS, LOWEST, HIGHEST = 7.0, -2.0, 7.6  # metres: the half cylinder that the view is painted on
HORIZON = 150  # the row at about eye level


def wet_glass(panes: Mesh, light: ArrayLike) -> Group:
    """Beads that cling to `panes`, and drops that run down them. Texture coordinates are in metres, v up."""
    return still(
        *(
            Prop(panes, water, tint=np.asarray(light), casts_shadow=False, reflected=False)
            for water in _water()
        )
    )


def view(outlook: Outlook, number: int, colours: ArrayLike) -> Group:
    """A painted half cylinder toward -x. `colours` (3, 3) are those of its sky and two kinds of light."""
    image = _layers(outlook, number) @ np.asarray(colours, np.float32)
    paint = Material((0.02, 0.02, 0.02), roughness=1, glow=75, texture=Texture.of(image / 1.5))
    wall = shapes.surface(
        shapes.arc(RADIUS, 0.75 * TAU, 0.25 * TAU, 24) + vectors(0, 0, [[LOWEST], [HIGHEST]])
    )
    uv = wall.vertices["uv"] / wall.vertices["uv"].max(axis=0)
    return still(Prop(wall.mapped(0.004 + 0.992 * uv), paint, casts_shadow=False))


@cache
def running_water() -> Gobo:
    """The shadows of the water, in the light that comes through it."""
    return Gobo(Texture.of(1 + 0.3 * np.tanh(1.5 * noise("rivulets", 6, 2.4, 4))), 1.6, (0, 0.07))


@cache
def _layers(outlook: Outlook, number: int) -> np.ndarray:
    """The amounts (rows, columns, 3) of sky, of warm light and of coloured light."""
    rng = Rng(number).fork(outlook)
    row, column = np.arange(ROWS)[:, None], np.arange(COLUMNS)
    clouds = np.tile(noise("clouds", 3, 2.4, 3).T, (2, 4))[:ROWS]
    sky = (0.3 + 0.9 * np.exp(-(((row - HORIZON - 30) / 130) ** 2))) * (1 + 0.14 * clouds)
    layers = np.stack([sky, 0 * sky, 0.12 * np.exp(-(((row - HORIZON) / 60) ** 2)) + 0 * sky], axis=-1)
    for depth, shade in enumerate((0.6, 0.3, 0.09)):
        it = rng.fork(f"layer {depth}")
        inside = row < _skyline(it, outlook, depth, column)
        mist = shade * (1 + 0.5 * smoothstep(HORIZON + 30, HORIZON - 90, row))
        layers = np.where(inside[..., None], vectors(mist, 0, 0.06 * mist), layers)
        if outlook != "pines":
            cell = (4 + depth) * {"towers": 1, "roofs": 1, "street": 2}[outlook]
            lit = (
                it.field("lit", column // cell, row // (cell + 2))
                * it.field("floor", column // (4 * cell), row // (cell + 2)) ** 0.4
            )
            glass = inside & (column % cell < 0.55 * cell) & (row % (cell + 2) < 0.6 * cell)
            layers[..., 1] += (
                glass * smoothstep(0.65 if outlook == "street" else 0.55, 1, lit) * (0.7 + 0.5 * depth)
            )
    layers = gaussian_filter(layers, (1.3, 1.3, 0))
    _add_bokeh(layers, rng, {"towers": 60, "roofs": 50, "street": 80, "pines": 14}[outlook])
    # A bank of lit mist hides the lights straight behind the lead, and sets off its outline.
    mist = np.exp(-(((column - COLUMNS / 2) / 75) ** 2) - ((row - HORIZON) / 120) ** 2)[..., None]
    layers = lerp(layers, np.array([1.3, 0.16, 0.02]), 0.8 * mist) * lerp(1, np.array([1, 0.4, 0.4]), mist)
    return layers.astype(np.float32)


def _skyline(rng: Rng, outlook: Outlook, depth: int, column: np.ndarray) -> np.ndarray:
    """The top row of one layer in each column."""
    width = (22 + 12 * depth) * {"towers": 1, "roofs": 2, "street": 2.5, "pines": 1}[outlook]
    along = column / width + 0.3 * np.sin(column / width * 1.7 + depth)
    tall, aside = rng.field("tall", np.floor(along)), np.abs(along % 1 - 0.5)
    if outlook == "pines":
        return (
            HORIZON
            - 40
            + (110 + 70 * depth) * (0.35 + tall) * (1 - 2 * aside)
            + 14 * (aside * 14 % 1)
            - 15 * depth
        )
    if outlook == "roofs":
        chimneys = 22 * (np.abs(along % 1 - 0.25) < 0.05)
        return HORIZON + 70 - 32 * depth + 60 * tall - 0.9 * width * aside + chimneys
    crown = 12 * (aside < 0.28) + 25 * (aside < 0.03) * (tall > 0.7)
    return HORIZON + 20 - 45 * depth + (120 + 25 * depth) * tall**2 + crown + 50 * (outlook == "street")


def _add_bokeh(layers: np.ndarray, rng: Rng, count: int) -> None:
    distance = np.hypot(*np.indices((33, 33)) - 16.0)
    for across, up, size, power, hue in rng.field("bokeh", *np.indices((count, 5))):
        radius = 3 + 6 * size**2
        disc = smoothstep(radius + 0.8, radius - 0.8, distance) * (0.8 + 0.2 * distance / radius)
        row, column = int(HORIZON - 100 + 170 * up), int(across * (COLUMNS - 33))
        layers[row : row + 33, column : column + 33, 1 + (hue > 0.65)] += disc * (0.2 + 1.3 * power**3)


@cache
def _water() -> tuple[Material, Material]:
    side = 512
    v, u = (np.indices((side, side)) + 0.5) / side
    rng = Rng(0).fork("rain on glass")

    cover, tint = np.zeros((2, side, side))
    for cells in (17, 29, 41):
        cell = np.floor(cells * u), np.floor(cells * v)
        radius = 0.24 * rng.field(f"radius {cells}", *cell) ** 2 + 1e-3
        x, y = (
            (cells * it % 1 - 0.3 - 0.4 * rng.field(f"{axis} {cells}", *cell)) / radius
            for axis, it in (("x", u), ("y", v))
        )
        bead = smoothstep(1.1, 0.7, np.hypot(x, 0.8 * y)) * (radius > 0.07)
        # A drop shows the view upside down: the bright sky below, and the dark ground above.
        cover, tint = np.maximum(cover, bead), np.where(bead > 0, 0.05 + 1.9 * smoothstep(0.2, -0.8, y), tint)
    beads = Texture.of(np.where(cover > 0, tint, 1), cover=cover)

    lane = np.floor(18 * u)
    above = (v + rng.field("head", lane)) % 1  # the height over the head of the lane's drop
    x = 18 * u % 1 - 0.5 - 0.07 * np.sin(TAU * 3 * v + lane) - 0.04 * np.sin(TAU * 8 * v + 2 * lane)
    head = smoothstep(1.2, 0.7, np.hypot(x / 0.13, (above - 0.012) / 0.007))
    trail = smoothstep(0.075, 0.02, np.abs(x)) * smoothstep(0.7, 0, above) * (above > 0.012)
    runs = Texture.of(1.3 + 0.7 * np.maximum(head, np.tanh(30 * x)), cover=np.maximum(head, 0.45 * trail))

    water = Material((0.05, 0.05, 0.05), roughness=0.6, glow=20, opacity=0.85)
    # The beads are cut out, which is cheaper than a second blended layer.
    return water.but(texture=beads, size=1.1, opacity=1), water.but(
        texture=runs, size=(1.3, 2.4), flow=(0, 0.09)
    )
