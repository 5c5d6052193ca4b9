from fractions import Fraction

import numpy as np
import pytest

from songstage.engine.metrics.sync import measure_sync

FPS = Fraction(30000, 1001)
PERIOD = 60 / 127
BEATS = tuple(0.2 + PERIOD * np.arange(40))
TIMES = np.arange(560) / float(FPS)


def drifting(extra):
    """A wave that always moves, with `extra` levels added to each frame."""
    levels = 90 + 30 * np.sin(np.linspace(0, 2 * np.pi, 48) + 2 * TIMES[:, None]) + np.reshape(extra, (-1, 1))
    return np.broadcast_to(levels.astype(np.uint8)[:, None, :, None], (len(TIMES), 27, 48, 3))


def pulses(late=0.0):
    return 20 * np.exp(-((TIMES - BEATS[0] - late) % PERIOD) / 0.1)


def test_a_picture_that_pulses_on_the_beat():
    assert measure_sync(iter(drifting(pulses())), FPS, beats=BEATS, cuts=()).ratio > 3


def test_pulses_between_the_beats_score_below_one():
    assert measure_sync(drifting(pulses(late=PERIOD / 2)), FPS, beats=BEATS, cuts=()).ratio < 0.6


@pytest.mark.parametrize("frames", [drifting(0), np.zeros((560, 27, 48, 3), np.uint8)])
def test_a_picture_that_ignores_the_music_scores_one(frames):
    assert measure_sync(frames, FPS, beats=BEATS, cuts=()).ratio == pytest.approx(1, abs=0.05)


def test_pulses_on_syncopated_strokes_are_in_time_and_others_are_not():
    strokes = np.add(BEATS, PERIOD / 2).tolist()
    assert measure_sync(drifting(pulses(PERIOD / 2)), FPS, beats=BEATS, cuts=(), strokes=strokes).ratio > 2
    assert measure_sync(drifting(pulses(PERIOD / 4)), FPS, beats=BEATS, cuts=(), strokes=strokes).ratio < 0.6
    ignoring = measure_sync(drifting(0), FPS, beats=BEATS, cuts=(), strokes=strokes)
    assert ignoring.ratio == pytest.approx(1, abs=0.05)


def test_strokes_that_leave_no_room_between_them_are_left_out():
    frames, blast = drifting(pulses()), np.arange(0.2, 19, PERIOD / 8).tolist()
    on_beats = measure_sync(frames, FPS, beats=BEATS, cuts=())
    assert measure_sync(frames, FPS, beats=BEATS, cuts=(), strokes=blast) == on_beats


def test_cuts_on_the_beat_earn_nothing():
    cuts = BEATS[::4]
    shot = np.searchsorted([round(cut * FPS) for cut in cuts], np.arange(len(TIMES)), side="right")
    frames = drifting(shot % 2 * 80)
    assert measure_sync(frames, FPS, beats=BEATS, cuts=()).ratio > 3
    assert measure_sync(frames, FPS, beats=BEATS, cuts=cuts).ratio == pytest.approx(1, abs=0.05)


def test_an_excerpt_is_read_on_the_songs_clock():
    excerpt = drifting(pulses())[106:400]
    assert measure_sync(excerpt, FPS, beats=BEATS, cuts=(0, 18), first_frame=106).ratio > 3
    assert measure_sync(excerpt, FPS, beats=BEATS, cuts=(0, 18)).ratio < 1


@pytest.mark.parametrize(
    ("count", "beats", "why"), [(560, (), "no pulse"), (30, BEATS, "4"), (1, BEATS, "4")]
)
def test_says_why_there_is_no_figure(count, beats, why):
    sync = measure_sync(drifting(0)[:count], FPS, beats=beats, cuts=(0,))
    assert sync.ratio is None and why in sync.reason
