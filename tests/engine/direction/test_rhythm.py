from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from staging import PLAIN, identity_of, song, takes_of

from songstage.engine.audio.score import Event
from songstage.engine.audio.signals import BASS, HIGH, KICK, LOW, MID, SNARE
from songstage.engine.direction.card import Param, SceneCard
from songstage.engine.direction.loop import plan_loop
from songstage.engine.render.scene_uniforms import part_uniforms
from songstage.engine.scenes.looping import at_turn
from songstage.engine.scenes.take import SIGNAL_MARGIN
from songstage.pipeline.authoring.bench.synthetic_band import Band
from songstage.pipeline.authoring.bench.synthetic_song import BAND
from songstage.pipeline.authoring.check.stress_song import STRESS_BAND

BAR = 52.0  # a bar line of a tense section, at 120 BPM
SILENT = Band(chord=".")
EVENTS = (
    Event(kind="fill", start=BAR + 1, end=BAR + 2),
    Event(kind="stop", start=BAR + 2.1, end=BAR + 4),
    Event(kind="entry", start=BAR + 4, end=BAR + 4),
)


def take_of(band=PLAIN, bpm=120.0, events=(), **steering):
    takes = takes_of(identity_of(0), bpm, band, events, scene="corolla", **steering)
    take = next(take for take in takes if take.shot.end > BAR)
    return replace(take, shot=take.shot.model_copy(update={"lands_drop": False, "winds_up": False}))


def peaks(curve, start=BAR, seconds=2):
    """Seconds from `start` at which the curve peaks."""
    times = np.arange(-1, 100 * seconds + 1) / 100
    values = np.array([curve(start + t) for t in times])
    return times[1:-1][(values[1:-1] > values[:-2] + 0.02) & (values[1:-1] >= values[2:])].tolist()


def test_each_band_follows_its_own_drum():
    rhythm = take_of(Band(kick="x.....x.........", snare="....x.......x...", hat="..x.")).rhythm
    heard = [peaks(lambda t, band=band: rhythm.accent(band, t)) for band in (LOW, MID, HIGH)]
    assert heard == [[0, 0.75], [0.5, 1.5], [0.25, 0.75, 1.25, 1.75]]


@pytest.mark.parametrize("seed", range(4))
def test_accents_are_thinned_to_three_a_second_and_strokes_are_not(seed):
    kick, snare = ("".join(np.random.default_rng([seed, drum]).choice([*"x."], 32)) for drum in (0, 1))
    take = take_of(Band(kick=kick, snare=snare))
    rhythm = take.rhythm
    low, mid = (peaks(lambda t, band=band: rhythm.accent(band, t), seconds=4) for band in (LOW, MID))
    full = [t for t in mid if take.signals.accent(MID, BAR + t) > 0.55]
    for accents in np.array(mid), np.union1d(low, full):
        assert len(accents) >= 4 and (accents[3:] - accents[:-3]).min() > 1.05
    assert len(peaks(lambda t: rhythm.stroke(LOW, t), seconds=4)) == kick.count("x")


def test_a_backbeat_and_the_kicks_between_its_beats_all_keep_their_accents():
    rhythm = take_of(Band(kick="x.....x.x.x.....", snare="....x.......x...")).rhythm
    assert peaks(lambda t: rhythm.accent(LOW, t)) == [0, 0.75, 1, 1.25]
    assert peaks(lambda t: rhythm.accent(MID, t)) == [0.5, 1.5]


def test_a_blast_beat_keeps_an_accent_on_each_bar_line():
    rhythm = take_of(STRESS_BAND, bpm=200.0).rhythm
    assert rhythm.accent(LOW, 48 + 1.2 * np.arange(8)).min() > 0.5


@pytest.mark.parametrize(
    ("band", "expected"), [(Band(bass="x.....x........."), [0, 0.75]), (SILENT, [0, 0.5, 1, 1.5])]
)
def test_without_drums_the_low_band_follows_the_bass_or_else_the_beat(band, expected):
    rhythm = take_of(band).rhythm
    assert peaks(lambda t: rhythm.accent(LOW, t)) == expected
    assert peaks(lambda t: rhythm.step(t + 0.01) - rhythm.step(t)) == [0, 0.5, 1, 1.5]


def test_a_fill_winds_up_a_stop_freezes_and_an_entry_strikes():
    take, plain = take_of(events=EVENTS), take_of()
    rhythm = take.rhythm
    assert plain.rhythm.wind_up(BAR + 1.9) == 0 < rhythm.wind_up(BAR + 1.3) < rhythm.wind_up(BAR + 1.9)
    stopped = BAR + np.linspace(2.6, 3.85, 50)
    for curve in rhythm.clock, rhythm.step, rhythm.count:
        assert np.ptp(curve(stopped)) < 0.002
    assert np.ptp(np.floor(rhythm.count(stopped))) == 0
    assert rhythm.hush(BAR + 3) == 1 and rhythm.accent(LOW, stopped).max() == 0
    assert rhythm.count(BAR + 4.5) == pytest.approx(plain.rhythm.count(BAR + 4.5) - 3)
    assert rhythm.impact(BAR + 4) > 1.5 * plain.rhythm.impact(BAR + 4) > 0


def test_a_camera_that_surges_never_goes_backward():
    rhythm, times = take_of(Band(kick="x..x..xx.x......"), events=EVENTS).rhythm, BAR + np.arange(600) / 100
    assert np.diff([t + 0.8 * rhythm.surge(t) * rhythm.shot.beat_seconds for t in times]).min() > 0


def test_calm_motion_weakens_every_pulse():
    def swings(rhythm):
        times = BAR + np.arange(200) / 100
        curves = rhythm.struck(KICK, times), rhythm.held(BASS, times), rhythm.stroke(LOW, times)
        slow = [[rhythm.spectrum(t)[0], rhythm.surge(t), rhythm.impact(t)] for t in times]
        return np.abs(np.diff([*curves, *np.transpose(slow)])).max(axis=1)

    assert (swings(take_of(BAND, motion="calm").rhythm) < 0.35 * swings(take_of(BAND).rhythm)).all()


def test_a_part_is_a_clock_that_advances_by_one_on_each_stroke():
    turn = Param(range=(0, 2), default=1, about="", rate=True, clock="snare")
    card, take = SceneCard(name="", family="stage", about="", params={"hop": turn}), take_of()
    first, second = (take.phases(card, BAR + t)["hop"] / take.shot.haste for t in (0.5, 1.5))
    assert second - first == pytest.approx(1)


def everything(take, t):
    rhythm = take.rhythm
    curves = rhythm.spectrum(t), rhythm.surge(t), rhythm.impact(t), rhythm.wind_up(t), rhythm.clock(t)
    return np.concatenate([*part_uniforms(rhythm, t).values(), *curves, rhythm.opening(t)], axis=None)


@pytest.mark.parametrize("motion", ["full", "calm"])
def test_a_window_of_signals_gives_the_same_values(motion):
    take = take_of(BAND, events=EVENTS, motion=motion)
    assert (take.signals.key, take.signals.mode) == (9, "minor")
    for t in BAR + np.arange(0, 5, 0.37):
        near = replace(take, signals=take.signals.window(t - SIGNAL_MARGIN, t + SIGNAL_MARGIN))
        assert np.array_equal(everything(near, t), everything(take, t))


def test_a_loop_plays_its_bars_forward_and_comes_round():
    take = take_of(BAND, events=EVENTS)
    loop = plan_loop(song(120.0, BAND, EVENTS)[0], [take.shot], [], Fraction(30), at=BAR)
    take = replace(take, shot=loop.shot)
    first, last = (everything(*at_turn(take, loop, turn)) for turn in (0, 1 - 1e-9))
    assert np.allclose(first, last, atol=1e-4)
    for turn in np.arange(40) / 40:
        looped, t = at_turn(take, loop, turn)
        playing = BAR + (0.125 + turn * loop.seconds) % loop.seconds
        assert looped.signals.struck(SNARE, t) == pytest.approx(take.signals.struck(SNARE, playing))
        assert looped.rhythm.spectrum(t) == pytest.approx(take.signals.spectrum(playing))
