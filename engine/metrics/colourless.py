"""Compares pictures by their edges alone, so that a new palette, exposure or mirror image hides no likeness.

Where a picture is light and dark is left out: a pale world inverts it, and the eye still sees one picture.
"""

from collections.abc import Sequence

import numpy as np

from songstage.engine.colour import LUMA_WEIGHTS, Pixels
from songstage.engine.metrics.descriptor import DIRECTIONS, EDGE_SCALES, SIDE, Floats, edge_histogram, resize
from songstage.engine.spec import Real

CELLS = 4  # along each side; a finer grid counts the same shape in a slightly different place as new
FLAT = 1 / 255  # contrast is raised no further than from this, so that a flat frame stays flat

Colourless = tuple[Real, ...]


def describe_colourless(rgb: Pixels) -> Colourless:
    """The edge histogram of a frame of any size, made grey and brought to a fixed contrast."""
    grey = resize(rgb @ LUMA_WEIGHTS, SIDE) / 255
    return tuple(edge_histogram(grey / max(grey.std(), FLAT), CELLS).round(4).tolist())


def colourless_distances(some: Sequence[Colourless], others: Sequence[Colourless]) -> Floats:
    """From 0 to 1, from each of `some` to each of `others` or to its mirror image: (some, others)."""
    from scipy.spatial.distance import cdist  # slow to import

    ours, theirs = np.array(some), np.array(others)
    return np.minimum(cdist(ours, theirs), cdist(ours, theirs[:, _mirrored_bins()]))


def _mirrored_bins() -> Sequence[int]:
    """Where each bin goes in a mirror image: columns reverse, angles negate, and the last bin stays."""
    bins = np.arange(len(EDGE_SCALES) * DIRECTIONS * CELLS**2).reshape(-1, DIRECTIONS, CELLS, CELLS)
    return [*bins[:, -np.arange(DIRECTIONS), :, ::-1].ravel(), bins.size]
