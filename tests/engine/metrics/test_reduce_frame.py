import numpy as np
import pytest

from songstage.engine.metrics.reduce import reduce_frame


def to_yuv(rgb):
    r, g, b = np.moveaxis(rgb / 255, -1, 0)
    y = 0.2126 * r + 0.7152 * g + 0.0722 * b
    planes = 16 + 219 * y, 128 + 224 * (b - y)[::2, ::2] / 1.8556, 128 + 224 * (r - y)[::2, ::2] / 1.5748
    return np.rint(np.concatenate([p.ravel() for p in planes])).astype(np.uint8).reshape(-1, rgb.shape[1])


@pytest.mark.parametrize(
    ("size", "cells"),
    [((1280, 720), (27, 48)), ((32, 18), (27, 48)), ((360, 640), (48, 27)), ((2, 2), (36, 36))],
)
def test_the_grid_depends_only_on_the_shape(size, cells):
    assert reduce_frame(to_yuv(np.zeros((size[1], size[0], 3)))).shape == (*cells, 3)


def test_colours_come_back_in_their_places():
    colours = np.array([[[255, 0, 0], [0, 255, 0], [0, 0, 255]], [[0, 0, 0], [255, 255, 255], [90, 140, 30]]])
    colours = np.concatenate([colours, colours[:1, ::-1]])
    small = reduce_frame(to_yuv(colours.repeat(90, axis=0).repeat(160, axis=1)))
    assert np.abs(small - colours.repeat(9, axis=0).repeat(16, axis=1)).max() <= 2


def test_a_cell_holds_the_mean_light_and_not_the_mean_level():
    stripes = np.zeros((432, 768, 3))
    stripes[:, np.arange(768) % 16 < 8] = 255
    assert (reduce_frame(to_yuv(stripes)) == 188).all()  # half of white's light


def test_levels_outside_the_legal_range_do_not_wrap():
    planes = np.full((54, 64), 128, np.uint8)
    planes[:36, :32], planes[:36, 32:] = 0, 255
    small = reduce_frame(planes)
    assert (small[:, :24] == 0).all() and (small[:, 24:] == 255).all()
