"""Plain copies of costumes, for extras: coarse, dyed toward one colour, and in only three materials."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.figures.cloth import Cloth
from songstage.engine.actors.figures.costume import Costume
from songstage.engine.colour import LUMA_WEIGHTS
from songstage.engine.easing import lerp
from songstage.engine.modelling.material import BRIGHTEST_TINT, Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.simplify import simplified

MATTE = Material((1, 1, 1), roughness=0.6, translucency=0.05)
METAL = Material((1, 1, 1), roughness=0.35, metal=0.8)
GLOWING = Material((1, 1, 1), glow=3)
FINER = 0.4  # scales the error of what glows, since eyes are small and must stay
ON_THE_BACK = -0.14  # metres forward: what is further back is carried there, and is left off
OWN_COLOUR = 0.25  # the share that shows through the dye
MIDDLE = 0.12  # the luminance that takes the dye's own


def plain(costume: Costume, dye: ArrayLike, error: float) -> Costume:
    """Within `error` metres of `costume`. Of its cloths it keeps a skirt, or else a mantle."""
    groups: dict[Material, list[Mesh]] = {}
    for mesh, material in costume.parts:
        if mesh.points[:, 0].mean() < ON_THE_BACK:
            continue
        mesh, shiny = mesh.tinted(_mean_colour(material)), material.metal > 0.5 or material.opacity < 1
        if material.glow:
            groups.setdefault(GLOWING, []).append(mesh.tinted(material.glow / GLOWING.glow))
        else:
            dyed = mesh.tinted(_dyeing(mesh.vertices["tint"], dye))
            groups.setdefault(METAL if shiny else MATTE, []).append(dyed)
    parts = [
        (simplified(joined(meshes), error * (FINER if material.glow else 1)), material)
        for material, meshes in groups.items()
    ]
    skirts = [it for it in costume.cloths if it.bone == "hips" and not it.material.glow]
    mantles = [it for it in costume.cloths if "arms" in it.over]
    return Costume(costume.build, parts, [_coarse(it, dye) for it in (skirts or mantles)[:1]])


def _coarse(cloth: Cloth, dye: ArrayLike) -> Cloth:
    """With about half its rows and columns."""
    shape = cloth.points.shape
    rows, columns = (np.linspace(0, it - 1, it // 2 + 1).round().astype(int) for it in shape[-3:-1])

    def thinned(values: ArrayLike) -> NDArray[np.float64]:
        return np.broadcast_to(values, shape)[..., rows[:, None], columns, :]

    return replace(
        cloth,
        points=thinned(cloth.points),
        folds=thinned(np.asarray(cloth.folds)[..., None])[..., 0],
        tint=thinned(cloth.tint) * _dyeing(_mean_colour(cloth.material), dye),
    )


def _dyeing(colours: NDArray[np.float64], dye: ArrayLike) -> NDArray[np.float64]:
    """The factors that dye `colours` (..., 3). Light and dark stay apart, but by less."""
    colours = colours.clip(1e-4)
    luminance = (colours @ LUMA_WEIGHTS)[..., None]
    own = colours / luminance * np.dot(dye, LUMA_WEIGHTS)
    return lerp(np.asarray(dye), own, OWN_COLOUR) * (luminance / MIDDLE) ** 0.7 / colours


def _mean_colour(material: Material) -> NDArray[np.float64]:
    texels = (material.texture.tint[::4, ::4, :3] / 255) ** 2 * BRIGHTEST_TINT if material.texture else None
    return np.asarray(material.colour) * (np.ones(3) if texels is None else texels.mean(axis=(0, 1)))
