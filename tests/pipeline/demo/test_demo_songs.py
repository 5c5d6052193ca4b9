from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.signal import welch

from songstage.engine.audio.decode import probe, stereo_blocks
from songstage.pipeline.demo.dsp import RATE, samples
from songstage.pipeline.demo.songs import DEMO_SONGS
from songstage.pipeline.demo.track import StepGrid, Track, hertz

each_song = pytest.mark.parametrize("name", DEMO_SONGS)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    for name, song in DEMO_SONGS.items():
        song.write(folder / f"{name}.flac")
    return {name: folder / f"{name}.flac" for name in DEMO_SONGS}


@pytest.fixture(scope="module")
def sounds(files):
    return {name: np.hstack(list(stereo_blocks(path, RATE))) for name, path in files.items()}


def spectrum(sound):
    """Decibels in each third of an octave from 40 Hz to 13 kHz."""
    hz, power = welch(sound.mean(axis=0), RATE, nperseg=8192)
    return 10 * np.log10(np.histogram(hz, 40 * 2 ** (np.arange(26) / 3), weights=power)[0] + 1e-7)


def unlikeness(one, other):
    return np.abs(spectrum(one) - spectrum(other)).mean()


@each_song
def test_the_known_facts_fit_the_file(files, name):
    song = DEMO_SONGS[name]
    assert probe(files[name]).duration == pytest.approx(song.duration, abs=1e-9)
    assert (song.sections[0].start, song.sections[-1].end) == (0, song.duration)
    assert all(one.end == other.start in song.downbeats for one, other in pairwise(song.sections))
    assert np.diff(song.downbeats) == pytest.approx(song.metre * 60 / song.bpm)


@each_song
def test_is_mastered_in_stereo_and_dies_away(sounds, name):
    sound = sounds[name]
    assert 0.4 < np.abs(sound).max() < 0.9
    assert 0.3 < np.corrcoef(sound)[0, 1] < 0.9
    assert sound[0].std() == pytest.approx(sound[1].std(), rel=0.12)
    assert np.abs(sound[:, -samples(0.02) :]).max() < 0.001


@each_song
def test_notes_start_on_the_known_beats(sounds, name):
    energy = np.append(0, np.cumsum(np.diff(sounds[name].mean(axis=0).astype(float)) ** 2))
    beats = np.array([samples(beat) for beat in DEMO_SONGS[name].beats[1:]])
    span, offsets = samples(0.008), np.arange(-samples(0.2), samples(0.2), 44)
    at = beats[:, None] + offsets
    rise = np.log((energy[at + span] - energy[at]) / (energy[at] - energy[at - span])).mean(axis=0)
    assert abs(offsets[rise.argmax()]) < samples(0.005)


@each_song
def test_sections_sound_alike_only_where_they_share_a_label(sounds, name):
    parts = [(s.label, sounds[name][:, samples(s.start) :][:, : 5 * RATE]) for s in DEMO_SONGS[name].sections]
    pairs = [(a == b, unlikeness(one, other)) for (a, one), (b, other) in combinations(parts, 2)]
    assert 2 * max(gap for same, gap in pairs if same) < min(gap for same, gap in pairs if not same)


def test_the_drop_is_the_loudest_section(sounds):
    groove, build, drop, _ = (
        sounds["neon-mile"][:, samples(s.start) : samples(s.end)].std()
        for s in DEMO_SONGS["neon-mile"].sections
    )
    assert drop > 1.5 * max(groove, build)


def test_the_songs_are_unlike(sounds):
    assert min(unlikeness(one, other) for one, other in combinations(sounds.values(), 2)) > 2


def test_the_bytes_repeat(files, tmp_path):
    DEMO_SONGS["rust-belt"].write(tmp_path / "again.flac")
    assert (tmp_path / "again.flac").read_bytes() == files["rust-belt"].read_bytes()


def test_notation_holds_rests_and_stacks_chords():
    track = Track(StepGrid(bar=1, duration=3))
    track.play(lambda hz, held: np.full(samples(held), hz), [1], "A4 - . A3+A2 | - .")
    quarters = track.sound[0, RATE // 8 :: RATE // 4]
    assert list(quarters) == [0, 0, 0, 0, 440, 440, 0, 330, 330, 330, 0, 0]
    assert hertz("C4") == pytest.approx(261.63, abs=0.01) and hertz("A#2") == hertz("Bb2")
