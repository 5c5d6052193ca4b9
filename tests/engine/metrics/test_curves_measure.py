"""Curves follow a video through time, and agree with the flash check."""

from fractions import Fraction

import numpy as np
import pytest

from songstage.engine.metrics.curves import measure_curves
from songstage.engine.metrics.flash import count_flashes, measure_flash


def frames_of(colours):
    return [np.full((27, 48, 3), colour, np.uint8) for colour in colours]


def test_a_cut_moves_brightness_and_only_a_fade_counts_as_change():
    frames = frames_of([51] * 15 + [102] * 5 + list(range(104, 124, 2)))
    moments = list(measure_curves(frames, [0] * 30, Fraction(10), step=1, cuts={15}))
    assert [(m.seconds, m.brightness, m.change) for m in moments] == [
        (0, 0.2, 0),
        (1, 0.3, 0),
        (2, 0.4431, 2),
    ]


@pytest.mark.parametrize("lit", [255, (120, 0, 0)])
def test_flashes_rise_and_fall_and_peak_at_the_gated_figure(lit):
    frames, fps = frames_of([0] * 20 + [lit, 0] * 4 + [0] * 22), Fraction(10)
    counts = map(max, count_flashes(frames, fps))
    flashes = [moment.flashes for moment in measure_curves(frames, counts, fps, step=1, cuts=())]
    assert flashes == [0, 0, 4, 3.5, 0]
    assert measure_flash(frames, fps).worst == 4
