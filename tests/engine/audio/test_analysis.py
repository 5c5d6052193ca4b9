"""Structure, signals and summary, and songs that are hardly songs."""

import wave

import numpy as np
import pytest
from audio_files import write_audio
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import signal
from synthetic_music import RATE, band, following, heard, metronome, place, pluck, steady
from threadpoolctl import threadpool_limits

from songstage.engine.audio.analysis import analyze, hear
from songstage.engine.audio.corrections import Corrections
from songstage.engine.audio.score import Score
from songstage.engine.audio.signals import HIGH, LOW, MID
from songstage.engine.audio.spectra import measure_spectra
from songstage.engine.errors import UserError
from songstage.pipeline.demo.songs import DEMO_SONGS
from songstage.pipeline.previews.analysis import plot_analysis, write_clicks

BANDS = (LOW, MID, HIGH)


@pytest.fixture(scope="module")
def demos(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demos")
    for name, song in DEMO_SONGS.items():
        song.write(folder / f"{name}.flac")
    return {name: analyze(folder / f"{name}.flac") for name in DEMO_SONGS}


def events(score, kind):
    return [(event.start, event.end) for event in score.events if event.kind == kind]


def hit_times(signals, band):
    return signal.find_peaks(np.pad(signals.curves["hit"][:, band], 1))[0] / 100 - 0.01


def assert_well_formed(score, signals):
    assert Score.model_validate_json(score.model_dump_json()) == score
    edges = [0, *(section.end for section in score.sections)]
    assert [section.start for section in score.sections] == edges[:-1]
    assert edges[-1] == score.duration
    assert np.all(np.diff(edges) > 0)
    assert all(0 <= section.energy <= 1 for section in score.sections)
    assert all(0 <= event.start <= event.end <= score.duration for event in score.events)
    assert np.all(np.diff(score.beats) > 0)
    assert all(0 <= beat <= score.duration for beat in score.beats)
    assert set(score.downbeats) <= set(score.beats)
    for name in ("level", "hit", "presence", "pulse"):
        assert 0 <= signals.curves[name].min() <= signals.curves[name].max() <= 1000
    for name in ("beat", "bar", "travel"):
        assert np.all(np.diff(signals.curves[name], axis=0) >= 0)


@pytest.mark.parametrize("name", DEMO_SONGS)
def test_the_demo_songs_are_heard_as_they_were_written(demos, name):
    song, (score, signals) = DEMO_SONGS[name], demos[name]
    assert_well_formed(score, signals)
    assert score.metre == song.metre
    assert score.beats == pytest.approx(song.beats, abs=0.01)
    assert score.downbeats == pytest.approx(song.downbeats, abs=0.01)
    assert [part.start for part in score.sections] == pytest.approx(
        [part.start for part in song.sections], abs=0.01
    )
    assert [part.label for part in score.sections] == [part.label for part in song.sections]
    assert np.ptp([part.energy for part in score.sections]) > 0.4


def test_a_break_builds_to_a_drop(demos):
    score, _ = demos["neon-mile"]
    _, build, drop, _ = score.sections
    assert events(score, "drop") == [(drop.start, drop.start)]
    assert events(score, "build") == events(score, "break") == [(build.start, build.end)]
    assert drop.energy == 1


def test_the_summary_tells_a_waltz_from_rock(demos):
    waltz, rock = (demos[name][0].summary for name in ("paper-lanterns", "rust-belt"))
    for trait in ("brightness", "noisiness", "loudness", "busyness"):
        assert getattr(rock, trait) > getattr(waltz, trait) + 0.2


def test_compression_lowers_the_dynamic_range():
    track = band(steady(120, 20), "trance")
    track *= np.linspace(0.1, 1, len(track))
    assert heard(np.tanh(100 * track))[0].summary.dynamic_range < heard(track)[0].summary.dynamic_range - 0.4


def test_a_long_loop_is_cut_into_phrases_that_share_a_label():
    score, _ = heard(band(steady(120, 130)))
    assert {section.label for section in score.sections} == {"A"}
    assert all(8 <= section.end - section.start <= 42 for section in score.sections)
    assert all(score.downbeats.index(section.start) % 4 == 0 for section in score.sections[1:])
    assert min(section.energy for section in score.sections) > 0.8
    assert score.events == ()


def test_music_without_a_pulse_is_cut_on_its_swells():
    t = np.arange(60 * RATE) / RATE
    entries = {0: 220, 13: 330, 31: 880, 47: 147}
    track = sum(
        0.2 * np.interp(t - start, (0, 1.5, 14), (0, 1, 0.02)) * np.sin(2 * np.pi * pitch * t)
        for start, pitch in entries.items()
    )
    score, _ = heard(track)
    starts = [section.start for section in score.sections]
    assert score.beats == ()
    swells = [start for start, _ in events(score, "swell")]
    assert swells == pytest.approx(list(entries), abs=1)
    assert len(starts) >= 3
    assert set(starts[1:]) <= set(swells)


def test_a_silence_is_an_event_but_the_gap_between_clicks_is_not():
    beats = steady(100, 30, start=0)
    score, _ = heard(metronome(beats[(beats < 12.1) | (beats > 14.9)]))
    assert events(score, "silence") == [pytest.approx((12.05, 15), abs=0.05)]


def test_given_section_times_move_only_to_a_bar_line_close_by():
    score, _ = heard(band(steady(120, 24)), Corrections(section_times=(15.3, 0, 8.6)))
    assert [section.start for section in score.sections] == pytest.approx([0, 8.5, 15.3], abs=0.003)


@pytest.mark.parametrize(("pitch", "register"), [(60, LOW), (800, MID), (6000, HIGH)])
def test_hits_peak_on_the_onset_in_their_own_band_and_release(pitch, register):
    times = np.array([0.5, 1.37, 2.9, 3.41, 5.0])
    t = np.arange(RATE // 2) / RATE
    track = np.zeros(6 * RATE)
    place(track, times, 0.5 * np.exp(-t / 0.05) * np.sin(2 * np.pi * pitch * t))
    _, signals = heard(track)
    assert hit_times(signals, register) == pytest.approx(times, abs=0.0101)
    assert signals.hit(register, times + 0.01).min() > 0.7
    assert np.all(np.diff(signals.hit(register, np.arange(1.39, 1.65, 0.01))) < 0)
    assert not signals.hit(register, times + 0.34).any()
    assert signals.presence(register, 3) == max(signals.presence(other, 3) for other in BANDS)


def test_hits_pass_over_ghost_notes():
    track = np.zeros(10 * RATE)
    place(track, np.arange(0.5, 9), 0.3 * pluck([440], 0.05))
    place(track, np.arange(1, 9), 0.015 * pluck([440], 0.05))
    assert hit_times(heard(track)[1], MID) == pytest.approx(np.arange(0.5, 9), abs=0.0101)


@pytest.mark.parametrize("per_second", [3.1, 4, 8, 13])
def test_never_more_than_three_hits_in_a_second(per_second):
    t = np.arange(10 * RATE) / RATE
    _, signals = heard(np.random.default_rng(0).normal(0, 0.2, len(t)) * (t * per_second % 1 < 0.3))
    for register in BANDS:
        times = hit_times(signals, register)
        assert len(times) >= 10
        assert (times[3:] - times[:-3]).min() > 1


def test_counts_are_whole_on_beats_and_go_on_past_the_ends():
    score, signals = heard(np.pad(band(following(lambda t: 100 + t, 25)), 2 * RATE))
    assert_well_formed(score, signals)
    assert signals.beat(score.beats) == pytest.approx(np.arange(len(score.beats)), abs=0.002)
    assert signals.bar(score.downbeats) == pytest.approx(np.arange(len(score.downbeats)), abs=0.002)
    assert signals.beat(0) == pytest.approx(-2.5 * 100.5 / 60, abs=0.05)
    assert signals.beat(score.duration) > len(score.beats) + 3
    assert signals.travel(LOW, 20) == pytest.approx(
        signals.level(LOW, np.arange(0, 20, 0.01)).sum() / 100, abs=0.02
    )


def test_a_quiet_master_moves_as_much_as_a_loud_one():
    track = band(steady(124, 20))
    (loud, loud_signals), (quiet, quiet_signals) = heard(track), heard(track / 50)
    assert quiet.beats == pytest.approx(loud.beats, abs=0.001)
    assert quiet.summary.loudness < loud.summary.loudness
    for name in ("level", "hit", "presence"):
        assert loud_signals.curves[name].max() > 400
        assert np.abs(loud_signals.curves[name] - quiet_signals.curves[name]).mean() < 2


def test_channels_in_opposite_phase_do_not_cancel():
    track = band(steady(124, 12))
    assert heard(np.array([track, -track]))[0] == heard(track)[0]


def test_results_do_not_depend_on_threads_or_block_sizes():
    track = np.tile(band(steady(124, 12)).astype(np.float32), (2, 1))
    results = []
    for count in (1, 37):
        with threadpool_limits(min(count, 4)):
            score, signals = hear(measure_spectra(np.array_split(track, count, axis=1)))
        results.append((score, signals.digest()))
    assert results[0] == results[1]


@pytest.mark.parametrize(
    "samples", [np.zeros(1), np.zeros(240_000), np.full(240_000, 0.5), np.full(999, np.nan)], ids=len
)
def test_silence_gives_zeros(tmp_path, samples):
    score, signals = analyze(write_audio(tmp_path / "still.wav", samples, 48000, "pcm_f32le"))
    assert_well_formed(score, signals)
    assert not any(curve.any() for curve in signals.curves.values())
    assert not any(score.summary.model_dump().values())
    assert [section.energy for section in score.sections] == [0]
    assert len(events(score, "silence")) == 1


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(
    length=st.one_of(st.integers(1, 3000), st.integers(1, 12 * RATE), st.sampled_from([5 * RATE, 10 * RATE])),
    lead_in=st.sampled_from([0, 4 * RATE]),
    corrections=st.builds(
        Corrections,
        bpm=st.none() | st.floats(20, 400),
        first_downbeat=st.none() | st.floats(0, 3),
        metre=st.none() | st.integers(2, 12),
        section_times=st.lists(st.floats(0, 6), max_size=1).map(tuple),
    ),
)
def test_any_clip_with_any_corrections(length, lead_in, corrections):
    track = np.pad(np.resize(band(steady(120, 2.1, start=0))[: 2 * RATE], length), (lead_in, 0))
    try:
        score, signals = heard(track, corrections)
    except UserError as error:
        assert "first_downbeat" in str(error) or "section_times" in str(error)
    else:
        assert_well_formed(score, signals)


def test_the_plot_shows_repeats_in_one_colour(demos):
    score, signals = demos["rust-belt"]
    image = plot_analysis(score, signals, "夜\n<b>" * 40)
    middles = [(section.start + section.end) / 2 / score.duration for section in score.sections]
    colours = [image.getpixel((110 + 1650 * middle, 227)) for middle in middles]
    assert [colours.index(colour) for colour in colours] == [0, 1, 2, 0, 1]


@pytest.mark.parametrize("length", [1, RATE])
def test_the_plot_of_next_to_nothing(length):
    assert plot_analysis(*heard(np.zeros(length)), "").size == (1800, 1780)


def test_clicks_fall_on_the_beats_and_are_higher_on_downbeats(demos, tmp_path):
    score, _ = demos["neon-mile"]
    song = write_audio(tmp_path / "song.wav", np.full(10 * 44100, 0.5))
    write_clicks(song, score, tmp_path / "clicks.wav")
    with wave.open(str(tmp_path / "clicks.wav")) as file:
        clicks = np.frombuffer(file.readframes(file.getnframes()), np.int16)[::2] / 32767 - 0.25
    assert len(clicks) == 10 * 44100
    loud = np.flatnonzero(np.abs(clicks) > 0.05)
    starts = loud[np.diff(loud, prepend=-9999) > 1000]
    assert starts / 44100 == pytest.approx([beat for beat in score.beats if beat < 10], abs=0.0005)
    pitches = [100 * np.abs(np.fft.rfft(clicks[start : start + 441])).argmax() for start in starts[:5]]
    assert pitches == [2000, 1200, 1200, 1200, 2000]
