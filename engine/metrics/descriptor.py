"""Describes a picture in a few hundred numbers, and measures the distance between two pictures."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from songstage.engine.colour import LUMA_WEIGHTS, Pixels
from songstage.engine.spec import Real, Spec

SIDE = 96  # every picture is first brought to SIDE x SIDE, so that its size does not matter
LAYOUT_CELLS, STRUCTURE_CELLS = 8, 3
EDGE_SCALES = (0.7, 2.0)  # in pixels of that square
DIRECTIONS = 4
COLOUR_LEVELS = 5  # along each of red, green and blue
# Contrast below these shares of white is damped, so that noise in a flat frame does not count as content.
FAINT_LAYOUT, FAINT_EDGES = 0.02, 0.002
PARTS = ("layout", "structure", "colour")

Floats = NDArray[np.float64]


class Descriptor(Spec):
    """Each part is scaled so that the Euclidean distance between two pictures runs from 0 to 1."""

    layout: tuple[Real, ...]  # where it is light and dark, whatever the exposure
    structure: tuple[Real, ...]  # histograms of oriented gradients, after Dalal and Triggs (2005)
    colour: tuple[Real, ...]  # an RGB histogram, after Swain and Ballard (1991)


def describe(rgb: Pixels) -> Descriptor:
    """The descriptor of a frame of any size. Its `layout` and `structure` depend only on luma."""
    picture = resize(rgb.transpose(2, 0, 1), SIDE) / 255
    grey = np.tensordot(LUMA_WEIGHTS, picture, 1)
    return Descriptor(
        layout=_layout(grey).tolist(),
        structure=edge_histogram(grey, STRUCTURE_CELLS).tolist(),
        colour=_colour(picture).tolist(),
    )


def distances(some: Sequence[Descriptor], others: Sequence[Descriptor]) -> Floats:
    """The distance of each of `some` from each of `others`, in each of PARTS: (parts, some, others)."""
    from scipy.spatial.distance import cdist  # slow to import, and most readers of a descriptor need none

    return np.array(
        [cdist([getattr(d, part) for d in some], [getattr(d, part) for d in others]) for part in PARTS]
    )


def _layout(grey: Floats) -> Floats:
    cells = resize(grey, LAYOUT_CELLS).ravel()
    # Opposite unit vectors are 2 apart.
    return (cells - cells.mean()) / np.hypot(cells.std(), FAINT_LAYOUT) / LAYOUT_CELLS / 2


def edge_histogram(grey: Floats, cells: int) -> Floats:
    """Edge strength by (scale, direction, row, column), flattened, then a bin that a flat frame fills."""
    from scipy.ndimage import gaussian_filter

    angles = np.pi * np.arange(DIRECTIONS).reshape(-1, 1, 1) / DIRECTIONS
    strengths = []
    for scale in EDGE_SCALES:
        down, across = np.gradient(gaussian_filter(grey, scale))
        tuning = np.cos(np.arctan2(down, across) - angles) ** 6
        strengths.append(resize(scale * np.hypot(down, across) * tuning, cells))
    edges = np.ravel(strengths)
    return _hellinger(np.append(edges / edges.size, FAINT_EDGES / DIRECTIONS))


def _colour(picture: Floats) -> Floats:
    # Each value is shared between its two nearest levels, so a slight tint moves the histogram slightly.
    places = picture.reshape(3, 1, -1) * (COLOUR_LEVELS - 1)
    red, green, blue = np.maximum(0, 1 - np.abs(places - np.arange(COLOUR_LEVELS)[:, None]))
    return _hellinger(((red[:, None] * green) @ blue.T).ravel())


def _hellinger(histogram: Floats) -> Floats:
    """Maps a histogram so that Euclidean distance is Hellinger distance: 1 when two share no bin."""
    return np.sqrt(histogram / histogram.sum() / 2)


def resize(planes: NDArray[np.number], side: int) -> Floats:
    """(..., h, w) -> (..., side, side), by the mean over each new pixel's area."""

    def overlaps(length: int) -> Floats:
        edges = np.linspace(0, length, side + 1)[:, None]
        return np.diff(np.clip(edges - np.arange(length), 0, 1), axis=0) * side / length

    return overlaps(planes.shape[-2]) @ planes.astype(np.float64, order="C") @ overlaps(planes.shape[-1]).T
