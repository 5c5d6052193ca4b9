"""Paint for a mask. Its left half is drawn from the front, in (y, z), and the right half mirrors it."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFilter

from songstage.engine.actors.figures.cloth import Points
from songstage.engine.actors.figures.heads.parts import CENTIMETRE, pointed
from songstage.engine.easing import TAU
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import normalised

CORNER, EXTENT = np.array([-0.5, -11.0]), np.array([12.0, 34.0])  # of the drawing
TEXELS = 24  # to a centimetre
OVERSAMPLING = 3


class Paint:
    def __init__(self, ground: ArrayLike) -> None:
        width, height = (TEXELS * EXTENT).astype(int)
        self._image = Image.new("RGB", (width, height), _encoded(ground))

    def fill(self, outline: ArrayLike, colour: ArrayLike, blur: float = 0.0, opacity: float = 1.0) -> None:
        """A polygon (n, 2)."""
        texels = TEXELS * (np.asarray(outline) - CORNER)
        margin = 2 + 3 * blur * TEXELS
        low, high = (texels.min(axis=0) - margin).astype(int), (texels.max(axis=0) + margin).astype(int)
        fine = 1 if blur else OVERSAMPLING
        cover = Image.new("L", tuple(fine * (high - low)))
        ImageDraw.Draw(cover).polygon((fine * (texels - low)).ravel().tolist(), round(255 * opacity))
        cover = cover.filter(ImageFilter.GaussianBlur(blur * TEXELS)) if blur else cover.reduce(fine)
        self._image.paste(_encoded(colour), tuple(low), cover)

    def between(
        self, lower: ArrayLike, upper: ArrayLike, colour: ArrayLike, blur: float = 0.0, opacity: float = 1.0
    ) -> None:
        """The area between two splines that run the same way."""
        self.fill(np.vstack([shapes.curve(lower, 32), shapes.curve(upper, 32)[::-1]]), colour, blur, opacity)

    def stroke(
        self,
        controls: ArrayLike,
        width: float,
        colour: ArrayLike,
        widest: float = 0.4,
        blur: float = 0.0,
        opacity: float = 1.0,
    ) -> None:
        """A brush stroke along a spline, pointed at both ends."""
        path = shapes.curve(controls, 48)
        aside = (
            normalised(np.gradient(path, axis=0))[:, ::-1]
            * (1, -1)
            * pointed(48, widest)[:, None]
            * width
            / 2
        )
        self.fill(np.vstack([path + aside, (path - aside)[::-1]]), colour, blur, opacity)

    def spot(
        self, centre: ArrayLike, radii: ArrayLike, colour: ArrayLike, blur: float = 0.0, opacity: float = 1.0
    ) -> None:
        self.fill(
            shapes.arc(1, 0, TAU, 32)[:, :2] * np.asarray(radii) + np.asarray(centre), colour, blur, opacity
        )

    def over(self, mesh: Mesh, weathered: bool = False) -> tuple[Mesh, Material]:
        """The mesh, painted and glazed, or else matt and pitted."""
        tint = (np.asarray(self._image, np.float32) / 255) ** 2
        if weathered:
            grain = np.tile(materials.noise("bone", 10, 1.3), (4, 2))[: tint.shape[0], : tint.shape[1]]
            texture = Texture.of(
                tint * (1 + 0.07 * grain[..., None]), height=0.0004 * grain + 0.006 * tint[..., 0]
            )
        else:
            texture = Texture.of(tint)
        material = Material(
            (1, 1, 1), 0.55 if weathered else 0.25, texture=texture, size=tuple(CENTIMETRE * EXTENT)
        )
        return mesh.mapped(np.column_stack([np.abs(mesh.points[:, 1]), mesh.points[:, 2]]) - CORNER), material


def scroll(centre: ArrayLike, radius: float, start: float, turns: float, count: int = 28) -> Points:
    """A spiral (count, 2) that winds in from the angle `start`, anticlockwise if `turns` is positive."""
    along = np.linspace(0, 1, count)
    angle = start + TAU * turns * along
    return np.asarray(centre) + (radius * 0.14**along)[:, None] * np.column_stack(
        [np.cos(angle), np.sin(angle)]
    )


def _encoded(colour: ArrayLike) -> tuple[int, ...]:
    return tuple(round(255 * it) for it in np.sqrt(np.clip(colour, 0, 1) * np.ones(3)))
