import numpy as np
import pytest
from support.audio_files import write_audio
from support.mastering import remastered
from support.multitrack import blocks, multitrack
from support.synthetic_music import RATE

from songstage.engine.audio.analysis import hear
from songstage.engine.audio.spectra import measure_spectra
from songstage.engine.audio.stem_alignment import find_offsets, placed
from songstage.engine.audio.stem_files import StemFile, line_up
from songstage.engine.errors import UserError


def offsets(mix, tracks, single_drums=()):
    return find_offsets(blocks(mix), {name: blocks(track) for name, track in tracks.items()}, single_drums)


@pytest.mark.parametrize("loops", [False, True])
@pytest.mark.slow
def test_stems_with_a_count_in_and_a_trimmed_tail_are_found_in_a_master(loops):
    band = multitrack(24, loops=loops)
    tracks = {name: np.pad(track, (4 * RATE, 0))[: -RATE // 2] for name, track in band.tracks.items()}
    found = offsets(remastered(band.mix[None], RATE, silence=0.3), tracks)
    assert found == pytest.approx(dict.fromkeys(tracks, -3.7), abs=0.003)


@pytest.mark.parametrize("loops", [False, True])
@pytest.mark.slow
def test_each_file_may_start_at_its_own_first_sound(loops):
    tracks = dict(multitrack(24, loops=loops).tracks)
    tracks["kick"] = tracks["kick"] * (np.arange(24 * RATE) > 4.2 * RATE)
    firsts = {name: np.flatnonzero(track)[0] for name, track in tracks.items()}
    found = offsets(sum(tracks.values()), {name: np.trim_zeros(track) for name, track in tracks.items()})
    assert found == pytest.approx({name: first / RATE for name, first in firsts.items()}, abs=0.003)


@pytest.mark.slow
def test_a_loop_that_is_cut_short_starts_with_the_other_stems():
    band = multitrack(24, loops=True)
    mix = band.mix + np.random.default_rng(0).normal(size=24 * RATE) * np.linspace(0.02, 0, 24 * RATE)
    tracks = {"snare": band.tracks["snare"][: 14 * RATE], "voice": band.tracks["voice"]}
    found = offsets(mix, {name: np.pad(track, (RATE, 0)) for name, track in tracks.items()})
    assert found == pytest.approx({"snare": -1, "voice": -1}, abs=0.003)


def test_a_drone_as_long_as_the_song_starts_with_it():
    drone = 0.1 * np.sin(2 * np.pi * 220 * np.arange(12 * RATE) / RATE)
    assert offsets(multitrack().mix + drone, {"pad": drone}) == {"pad": 0}


def test_a_silent_stem_has_no_offset_and_neither_has_what_a_separator_leaves():
    band = multitrack()
    found = offsets(band.mix, {"empty": np.zeros(100), "residue": band.mix / 1000, "hat": band.tracks["hat"]})
    assert found == {"empty": None, "residue": None, "hat": 0}


@pytest.mark.parametrize(
    ("track", "cause"),
    [
        (lambda: multitrack(24, seed=1).tracks["snare"], "another song"),
        (lambda: multitrack(24, bpm=123).tracks["snare"], "tempo"),
        (lambda: multitrack(24, bpm=123, loops=True).tracks["snare"], "tempo"),
        (
            lambda: np.delete(multitrack(24).tracks["snare"], slice(8 * RATE, 12 * RATE)),
            r"edit.*near 1\d s",
        ),
    ],
)
@pytest.mark.slow
def test_a_stem_that_does_not_belong_is_refused_by_name(track, cause):
    mix = multitrack(24).mix + multitrack(24, loops=True).tracks["snare"]
    with pytest.raises(UserError, match=rf"^Snr\.wav .*{cause}"):
        offsets(mix, {"Hat.wav": multitrack(24).tracks["hat"], "Snr.wav": track()})


def test_a_drum_that_was_replaced_by_a_sample_is_known_by_its_onsets():
    band = multitrack()
    replaced = {"snare": multitrack(seed=1).tracks["snare"]}
    assert offsets(band.mix, replaced, ["snare"]) == {"snare": 0}
    with pytest.raises(UserError, match="not heard"):
        offsets(band.mix, {"snare": multitrack(seed=1, bpm=104).tracks["snare"]}, ["snare"])


@pytest.mark.parametrize("offset", [-9, -1.25, 0, 0.5, 2.25, 9])
def test_a_placed_stem_is_as_long_as_the_song(offset):
    track, samples = 1 + np.arange(2.0 * RATE), 3 * RATE + 7
    pieces = [blocks(piece)[0] for piece in np.array_split(track, 3)]
    padded = np.pad(track, 20 * RATE)[round((20 - offset) * RATE) :][:samples]
    assert np.array_equal(np.hstack(list(placed(pieces, offset, samples)))[1], padded)


def lined_up(folder, roles):
    band = multitrack()
    song = write_audio(folder / "song.wav", band.mix, RATE)
    paths = (write_audio(folder / f"{name}.wav", band.tracks[name], RATE) for name in roles)
    return line_up(song, [StemFile(path.name, path, roles[path.stem]) for path in paths])


def test_files_of_one_role_are_summed(tmp_path):
    stems, _ = lined_up(tmp_path, {"kick": "drums", "snare": "clap", "hat": "overheads"})
    kit = sum(multitrack().tracks[name] for name in ("kick", "snare", "hat"))
    assert list(stems) == ["drums"] and np.abs(np.hstack(list(stems["drums"])) - kit).max() < 1e-3


def test_claps_alone_are_not_the_snare(tmp_path):
    assert lined_up(tmp_path, {"snare": "clap"}) == ({}, [(None, 0)])


@pytest.fixture(scope="module")
def score_with():
    spectra = measure_spectra(blocks(multitrack().mix))
    return lambda **stems: hear(spectra, stems={role: blocks(it) for role, it in stems.items()})[0]


@pytest.mark.slow
def test_stems_replace_the_estimates(score_with):
    tracks, times = multitrack()
    score = score_with(harmony=tracks["keys"], **{name: tracks[name] for name in (*times, "voice")})
    for drum in ("kick", "snare", "hat"):
        assert getattr(score.hits, drum) == pytest.approx(times[drum], abs=0.02)
    assert [note.start for note in score.bass] == pytest.approx(times["bass"], abs=0.04)
    [sung] = score.singing
    assert (sung.start, sung.end) == pytest.approx((4, 8), abs=0.15)
    assert {note.pitch for note in score.lead} == {67, 69, 71, 72, 74, 76}


@pytest.mark.slow
def test_a_kit_gives_every_drum_and_a_solo_gives_the_lead(score_with):
    tracks, times = multitrack()
    score = score_with(drums=tracks["kick"] + tracks["snare"] + tracks["hat"], lead=tracks["voice"])
    assert score.hits.kick == pytest.approx(times["kick"], abs=0.03)
    assert score.hits.snare == pytest.approx(times["snare"], abs=0.03)
    assert {note.pitch for note in score.lead if 4 < note.start < 7.9} == {67, 69, 71, 72, 74, 76}


@pytest.mark.slow
def test_a_stem_replaces_no_more_than_it_covers(score_with):
    tracks, early = multitrack().tracks, np.arange(12 * RATE) < 3 * RATE
    mix = score_with()
    score = score_with(overheads=tracks["hat"], harmony=tracks["keys"] * early, tom=tracks["snare"] / 10)
    assert mix.hits.kick and (score.hits.kick, score.hits.snare) == (mix.hits.kick, mix.hits.snare)
    assert (score.bass, score.lead, score.singing) == (mix.bass, mix.lead, mix.singing)
    assert score.chords[-1] == mix.chords[-1] and not score.hits.tom
