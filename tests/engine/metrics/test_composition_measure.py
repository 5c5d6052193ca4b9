import numpy as np
import pytest

from songstage.engine.metrics.composition import Probe, Shares, frame_shares, measure_composition


def probe(time, lit=1.0, clipped=0.0, **flags):
    return Probe(time=time, section=time // 10, shares=Shares(lit=lit, clipped=clipped), **flags)


@pytest.mark.parametrize(
    ("colour", "lit", "clipped"),
    [(8, 0, 0), (9, 1, 0), (249, 1, 0), (250, 1, 1), ((255, 255, 0), 1, 0), ((0, 0, 100), 0, 0)],
)
def test_black_and_white_are_read_from_luma(colour, lit, clipped):
    assert frame_shares(np.full((4, 4, 3), colour, np.uint8)) == Shares(lit=lit, clipped=clipped)


def test_single_blown_pixels_count():
    frame = np.full((90, 160, 3), 60, np.uint8)
    frame[::2, ::2] = 255
    assert frame_shares(frame).clipped == 0.25


def test_a_small_probe_finds_the_share_that_a_large_frame_has(picture):
    small, large = (frame_shares(picture(height, tint=(1.2, 1.2, 1.2))).clipped for height in (90, 360))
    assert large > 0.02
    assert small == pytest.approx(large, rel=0.15)


def test_a_dark_section_shows_behind_a_good_mean():
    probes = [probe(time) for time in range(0, 90, 5)] + [probe(90, lit=0.3), probe(95, lit=0.1)]
    coverage = measure_composition(probes).coverage
    assert (coverage.mean, coverage.darkest) == (0.92, 0.2)
    assert (coverage.darkest_section, coverage.darkest_at) == (9, 95)


def test_one_blown_frame_shows_behind_a_good_median():
    probes = [probe(time, clipped=0.6 if time == 7 else 0.001) for time in range(24)]
    clipping = measure_composition(probes).clipping
    assert (clipping.median, clipping.worst, clipping.worst_at) == (0.001, 0.6, 7)


def test_fades_are_left_out():
    fades = [probe(0, lit=0, fading=True), probe(9, clipped=1, fading=True)]
    assert measure_composition([*fades, probe(5)]) == measure_composition([probe(5)])
    only_fades = measure_composition(fades)
    assert only_fades.coverage is None and only_fades.clipping is None and "fade" in only_fades.reason


def test_dark_scenes_are_covered_apart_but_may_not_clip():
    composition = measure_composition([probe(1), probe(2, lit=0.2, clipped=0.1, dark=True)])
    assert (composition.coverage.mean, composition.dark_coverage.mean) == (1, 0.2)
    assert composition.clipping.worst == 0.1
    assert measure_composition([probe(1)]).dark_coverage is None
