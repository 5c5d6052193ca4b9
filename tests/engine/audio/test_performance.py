"""What is played: drums, fills and stops, bass, chords, key, the lead, and what the song feels like."""

import subprocess
import sys
from functools import cache

import mir_eval
import numpy as np
import pytest
from synthetic_music import RATE, ROOTS, STYLES, band, heard, place, pluck, steady

from songstage.engine.audio import network
from songstage.engine.audio.corrections import Corrections
from songstage.engine.audio.signals import BASS, CHORD, KICK, LEAD, SPECTRUM_BANDS
from songstage.engine.audio.spectra import measure_bands
from songstage.pipeline.demo import drums
from songstage.pipeline.demo.dsp import RATE as DEMO_RATE

BEATS = steady(110, 20)


def hertz(pitch):
    return 440 * 2 ** ((pitch - 69) / 12)


def sixteenths(beats):
    return np.interp(np.arange(4 * len(beats) - 3) / 4, np.arange(len(beats)), beats)


def written(style, drum, beats=BEATS):
    pattern = STYLES[style].split()[("kick", "snare", "hat").index(drum)]
    return np.array([time for step, time in enumerate(sixteenths(beats)) if pattern[step % 16] == "x"])


def spans(score, *kinds):
    return [(event.start, event.end) for event in score.events if event.kind in kinds]


@cache
def groove(style):
    return heard(band(BEATS, style, bass_seconds=0.25))  # a shorter note this low is a thump, like a kick


def piano(chords, tune=(), cents=0, seconds=2.0):
    """Each chord is struck twice, with its root in the bass. The tune has four notes to a chord."""
    track, tuning = np.zeros(int((len(chords) * seconds + 1.5) * RATE)), 2 ** (cents / 1200)
    for bar, (root, third) in enumerate(chords):
        pitches = [tuning * hertz(pitch) for pitch in (root - 12, root, root + third, root + 7)]
        place(track, 0.5 + seconds * (bar + np.array([0, 0.5])), 0.04 * pluck(pitches, 0.35))
    for step, pitch in enumerate(tune):
        if pitch:
            place(track, [0.5 + step * seconds / 4], 0.12 * pluck([tuning * hertz(pitch)], 0.2)[: RATE // 2])
    return track


@pytest.mark.parametrize("style", ["breaks", "dembow", "rock"])
@pytest.mark.parametrize("drum", ["kick", "snare", "hat"])
def test_strokes_are_heard_where_they_were_played(style, drum):
    score, _ = groove(style)
    found = np.array(getattr(score.hits, drum))
    assert mir_eval.onset.f_measure(written(style, drum), found, 0.025)[0] > (0.8 if drum == "hat" else 0.9)
    assert len(getattr(score.hit_strengths, drum)) == len(found)


def test_the_kick_curve_peaks_on_syncopated_kicks_and_rests_on_beats_without_one():
    _, signals = groove("breaks")
    assert signals.struck(KICK, sixteenths(BEATS)[10::16]).min() > 0.6
    assert signals.struck(KICK, BEATS[2::4]).max() == 0
    assert np.allclose(np.diff(signals.count(KICK, written("breaks", "kick"))), 1, atol=0.05)


def test_a_soft_stroke_has_less_strength():
    track = np.zeros(13 * RATE)
    kick = np.interp(
        np.arange(RATE // 3) * DEMO_RATE / RATE, np.arange(len(sound := drums.kick(55, 0.08))), sound
    )
    place(track, np.arange(0.5, 12, 1), 0.6 * kick)
    place(track, np.arange(1.0, 12, 1), 0.15 * kick)
    strengths = np.array(heard(track)[0].hit_strengths.kick)
    assert len(strengths) == 23
    assert strengths[::2].min() > 0.9 and 0.3 < strengths[1::2].min() <= strengths[1::2].max() < 0.55


def test_a_piano_has_no_drums_and_no_singer_and_its_notes_serve_instead():
    score, signals = heard(piano([(48, 4), (53, 4), (55, 4), (48, 4)] * 2, [72, 76, 79, 76] * 8))
    assert not any(times for _, times in score.hits) and not score.singing
    assert len(score.bass) >= 8
    assert signals.struck(KICK, [note.start for note in score.bass]).min() > 0.3


def test_the_bass_line_is_heard_as_notes():
    score, signals = groove("rock")
    middles = BEATS[2:-4:4]
    roots = [69 + 12 * np.log2(ROOTS[bar % 4] / 440) for bar in range(len(middles))]
    assert np.mean(signals.pitch(BASS, middles + 0.35) == np.round(roots)) > 0.85
    assert all(a.end <= b.start for a, b in zip(score.bass, score.bass[1:], strict=False))


@pytest.mark.parametrize(
    ("chords", "cents", "names", "key"),
    [
        ([(50, 4), (55, 4), (47, 3), (57, 4), (50, 4)], 0, "D G Bm A D", ("D", "major")),
        ([(53, 3), (46, 3), (49, 4), (48, 4), (53, 3)], 0, "Fm Bbm Db C Fm", ("F", "minor")),
        ([(57, 3), (50, 3), (53, 4), (52, 4), (57, 3)], -35, "Am Dm F E Am", ("A", "minor")),
    ],
)
def test_chords_key_and_mode_are_heard_at_any_tuning(chords, cents, names, key):
    score, signals = heard(piano(chords, cents=cents))
    assert [chord.name for chord in score.chords] == names.split()
    assert [chord.start for chord in score.chords[1:]] == pytest.approx([2.5, 4.5, 6.5, 8.5], abs=0.06)
    assert (score.key, score.mode) == key
    assert (signals.pitch(CHORD, 5.5), signals.minor(5.5)) == (chords[2][0] % 12, chords[2][1] == 3)
    assert (score.summary.mood > 0.55) == (key[1] == "major")


def test_the_lead_is_heard_as_notes_in_phrases():
    tune = [72, 74, 76, 79, 77, 76, 0, 0, 0, 0, 0, 0, 79, 77, 74, 71, 72]
    track = np.zeros(10 * RATE)
    for step, pitch in enumerate(tune):
        if pitch:
            place(track, [0.5 + step / 2], 0.2 * pluck([hertz(pitch)], 0.3)[: RATE // 2])
    score, signals = heard(track)
    assert [note.pitch for note in score.lead] == [pitch for pitch in tune if pitch]
    assert [note.start for note in score.lead] == pytest.approx(0.5 + np.flatnonzero(tune) / 2, abs=0.03)
    assert [phrase.start for phrase in score.phrases] == pytest.approx([0.5, 6.5], abs=0.03)
    assert (signals.phrase(5), signals.held(LEAD, 5), signals.pitch(LEAD, 5)) == (1, 0, 76)


def test_a_fill_and_a_stop_are_found_and_the_groove_is_neither():
    beats = steady(110, 44)
    track = band(beats, "rock", bass_seconds=0.25)
    noise = np.random.default_rng(1).normal(size=RATE // 5)
    t = np.arange(len(noise)) / RATE
    snare = (0.2 * noise + 0.3 * np.sin(2 * np.pi * 190 * t)) * np.exp(-t / 0.04)
    place(track, sixteenths(beats)[4 * 30 : 4 * 32], snare)
    track[round((beats[57] - 0.02) * RATE) : round(beats[60] * RATE)] = 0
    score, signals = heard(track)
    assert spans(score, "fill", "roll") == [pytest.approx((beats[30], beats[32]), abs=0.05)]
    assert spans(score, "stop") == [pytest.approx((beats[57], beats[60]), abs=0.25)]
    assert spans(score, "entry") == [pytest.approx((beats[60], beats[60]), abs=0.02)]
    assert signals.fill(beats[[29, 31, 33]]) == pytest.approx([0, 0.5, 0], abs=0.05)
    assert signals.stop(beats[[56, 59, 61]]).tolist() == [0, 1, 0]
    assert not spans(groove("breaks")[0], "fill", "roll", "stop")


@pytest.mark.parametrize("bpm", [185, 210])
def test_a_fast_backbeat_is_not_heard_at_half_tempo(bpm):
    assert heard(band(steady(bpm, 20), "rock"))[0].bpm == pytest.approx(bpm, rel=0.01)


def test_swing_is_heard_in_late_eighths():
    beats = steady(100, 15)

    def swing(share):
        track = np.zeros(16 * RATE)
        place(track, beats, 0.2 * pluck([110, 220], 0.05))
        place(track, beats + share * 0.6, 0.1 * pluck([440], 0.04))
        return heard(track, Corrections(bpm=100))[0].summary.swing

    assert swing(0.5) == 0 and 0.3 < swing(0.6) < 0.8 and swing(2 / 3) > 0.9


def test_distortion_is_harsh_a_hall_is_vast_and_a_loop_is_electronic():
    rng = np.random.default_rng(0)
    dry = piano([(48, 4), (53, 4), (55, 4), (48, 4)] * 2, rng.choice([72, 74, 76, 79, 81], 32))
    hall = rng.normal(size=(2, 3 * RATE)) * np.exp(-np.arange(3 * RATE) / RATE / 0.7) / 100
    wet = np.fft.irfft(np.fft.rfft(dry, 2 * len(dry)) * np.fft.rfft(hall, 2 * len(dry)))[:, : len(dry)]
    plain, vast = (heard(track)[0].summary for track in (dry, wet))
    assert vast.space > plain.space + 0.3
    assert heard(0.5 * np.tanh(100 * band(BEATS, "trance")))[0].summary.harshness > plain.harshness + 0.3
    assert groove("dembow")[0].summary.electronic > vast.electronic + 0.4


def test_the_spectrum_shows_a_tone_in_its_band():
    t = np.arange(4 * RATE) / RATE
    _, signals = heard(0.3 * np.sin(2 * np.pi * np.where(t < 2, 100, 5000) * t))
    assert signals.spectrum(1).shape == (SPECTRUM_BANDS,)
    assert (signals.spectrum(1).argmax(), signals.spectrum(3).argmax()) == (3, 20)


def test_the_network_gives_the_same_result_however_the_song_is_divided(monkeypatch):
    bands = measure_bands([band(BEATS[:8])[None].astype(np.float32)])
    whole = network.probabilities(bands)
    monkeypatch.setattr(network, "_BATCH", 7)
    assert all(np.array_equal(curve, whole[name]) for name, curve in network.probabilities(bands).items())


@pytest.mark.slow
def test_a_render_worker_does_not_load_librosa():
    script = "import sys, songstage.pipeline.tasks.chunk, songstage.pipeline.tasks.still; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "moderngl" in loaded and not {"librosa", "numba"} & set(loaded)
