import mir_eval
import numpy as np
import pytest
from synthetic_music import RATE, band, following, heard, metronome, place, pluck, steady

from songstage.engine.audio.corrections import Corrections
from songstage.engine.errors import UserError


def f_measure(truth, found):
    return mir_eval.beat.f_measure(np.asarray(truth), np.asarray(found))


def errors(truth, found):
    return np.array([beat - truth[np.abs(truth - beat).argmin()] for beat in found])


def random_notes(seconds, seed=0):
    rng = np.random.default_rng(seed)
    track = np.zeros(seconds * RATE)
    for time in rng.uniform(0, seconds, 2 * seconds):
        place(track, [time], rng.uniform(0.03, 0.2) * pluck([rng.uniform(100, 900)], 0.2))
    return track


@pytest.mark.parametrize("bpm", [50, 72, 97.3, 120, 150, 180, 200])
def test_a_click_track_is_heard_without_bias(bpm):
    beats = steady(bpm, start=0.337)
    score, _ = heard(metronome(beats))
    assert score.bpm == pytest.approx(bpm, abs=0.05)
    assert score.beats == pytest.approx(beats, abs=0.002)
    assert score.confidence > 0.9


@pytest.mark.parametrize("metre", [3, 4])
def test_a_metronome_s_accents_give_its_bars(metre):
    beats = steady(110)
    track = metronome(beats) / 2
    place(track, beats[1::metre], metronome(np.zeros(1)) / 2)
    score, _ = heard(track)
    assert score.metre == metre
    assert score.downbeats == pytest.approx(beats[1::metre], abs=0.002)


@pytest.mark.parametrize(
    ("style", "bpm"),
    [
        ("house", 124),
        ("trance", 138),
        ("trance", 175),
        ("breaks", 88),
        ("breaks", 132),
        ("dembow", 95),
        ("rock", 165),
    ],
)
def test_dance_music_is_counted_at_its_own_tempo(style, bpm):
    beats = steady(bpm)
    score, _ = heard(band(beats, style))
    assert score.beats == pytest.approx(beats, abs=0.003)
    assert score.downbeats == pytest.approx(beats[::4], abs=0.003)


@pytest.mark.parametrize(
    "tempo",
    [
        pytest.param(lambda t: 100 + 0.6 * t, id="accelerating"),
        pytest.param(lambda t: 110 + 9 * np.sin(t / 3), id="rubato"),
        pytest.param(lambda t: 100 if t < 25 else 135, id="jump"),
        pytest.param(lambda t: 128 if t < 25 else 96, id="jump to three quarters"),
        pytest.param(lambda t: 120 if t < 25 else 123, id="small jump"),
    ],
)
def test_a_changing_tempo_is_followed(tempo):
    beats = following(tempo, 50)
    score, _ = heard(band(beats, "house"))
    assert f_measure(beats, score.beats) > 0.97
    assert f_measure(beats[::4], score.downbeats) > 0.9
    assert np.median(np.abs(errors(beats, score.beats))) < 0.005


def test_an_edit_that_moves_the_music_by_half_a_beat():
    beats = steady(120, 80)
    beats[80:] += 0.25
    assert f_measure(beats, heard(band(beats))[0].beats) > 0.9


def test_three_beats_a_bar_with_a_pickup():
    beats = steady(140)
    score, _ = heard(band(beats, metre=3)[RATE * 7 // 8 :])
    assert score.metre == 3
    assert score.downbeats == pytest.approx(beats[3::3] - 7 / 8, abs=0.003)


def test_the_grid_holds_through_a_gap_and_stays_out_of_the_silence_at_each_end():
    beats = steady(128, 45, start=5)
    track = np.pad(band(beats), (0, 5 * RATE))
    track[20 * RATE : 26 * RATE] = 0
    score, signals = heard(track)
    assert score.beats == pytest.approx(beats, abs=0.003)
    assert signals.pulse(23) < signals.pulse(35) == 1


@pytest.mark.parametrize(
    "track",
    [
        pytest.param(np.random.default_rng(0).normal(0, 0.1, 20 * RATE), id="noise"),
        pytest.param(
            np.sin(np.outer([110, 138.6, 164.8], 2 * np.pi * np.arange(20 * RATE) / RATE)).mean(axis=0),
            id="chord",
        ),
        pytest.param(random_notes(40), id="random notes"),
    ],
)
def test_no_beat_is_invented(track):
    score, signals = heard(track)
    assert (score.bpm, score.confidence, score.beats, score.downbeats) == (0, 0, (), ())
    assert not signals.curves["beat"].any()
    assert not signals.curves["pulse"].any()


@pytest.fixture(scope="module")
def house():
    return band(steady(120, 24))


@pytest.mark.parametrize("bpm", [60, 240, 103])
def test_a_given_tempo_is_used(house, bpm):
    score, _ = heard(house, Corrections(bpm=bpm))
    assert score.bpm == pytest.approx(bpm, abs=0.05)
    assert np.diff(score.beats) == pytest.approx(60 / bpm, abs=0.001)


def test_a_roughly_given_tempo_does_not_drift_off_the_music(house):
    assert heard(house, Corrections(bpm=121))[0].beats == pytest.approx(steady(120, 24), abs=0.003)


@pytest.mark.parametrize(("given", "first"), [(3.02, 3.0), (3.25, 3.25), (0.0, 0.0), (0.2, 0.2)])
def test_a_given_downbeat_starts_the_bars(house, given, first):
    score, _ = heard(house, Corrections(first_downbeat=given))
    assert score.downbeats[0] == pytest.approx(first, abs=0.003)
    assert np.diff(score.downbeats) == pytest.approx(2, abs=0.003)
    assert set(score.downbeats) <= set(score.beats)


@pytest.mark.parametrize("metre", [2, 3, 7])
def test_a_given_metre_holds_for_every_bar(house, metre):
    score, _ = heard(house, Corrections(metre=metre))
    assert score.metre == metre
    assert np.diff(score.downbeats) == pytest.approx(metre / 2, abs=0.003)


def test_a_grid_can_be_given_to_music_without_one():
    score, signals = heard(random_notes(20), Corrections(bpm=90, first_downbeat=1.01, metre=3))
    assert score.downbeats == pytest.approx(np.arange(1.01, 20, 2))
    assert signals.bar(5.01) == 2


@pytest.mark.parametrize(
    ("corrections", "message"),
    [
        (Corrections(first_downbeat=99), "first_downbeat is 99 s, but the song ends at 10.0 s"),
        (Corrections(first_downbeat=1), "set bpm as well"),
        (Corrections(section_times=(5, 99)), "section_times has 99 s"),
        (Corrections(section_times=(5, 5.2)), "shorter than 1 s, at 5.0 s"),
    ],
)
def test_impossible_corrections_are_refused(corrections, message):
    with pytest.raises(UserError, match=message):
        heard(np.zeros(10 * RATE), corrections)
