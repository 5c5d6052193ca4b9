"""A folder of stems beside a song, from finding it to rebuilding its video."""

import json
import shutil
import unicodedata

import numpy as np
import pytest
from scipy.signal import resample_poly
from support.audio_files import write_audio
from support.multitrack import multitrack
from support.synthetic_music import RATE

from songstage.pipeline.assets.songs import find_songs, stems_beside
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.steps.actors import cast_of
from songstage.pipeline.film.steps.analyze import analysis_unit, score_of
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of

FILES = {"01 Kick In.wav": "kick", "Drums/Snr Top.wav": "snare"}


def add(folder, title="Tune", seconds=4, seed=0, files=FILES):
    """Writes a song and its stems, and returns their folder."""
    band, stems = multitrack(seconds, seed), folder / f"{title} stems"
    for name, track in files.items():
        (stems / name).parent.mkdir(parents=True, exist_ok=True)
        write_audio(stems / name, band.tracks[track], RATE)
    write_audio(folder / f"{title}.wav", band.mix, RATE)
    return stems


def film(name="tune"):
    return Request.of([name], Overrides()).film()


def analysed(bank):
    index = json.loads((bank.root / "data/analysis/_index.json").read_text())
    return {slug: entry["key"] for slug, entry in index["entries"].items()}


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


@pytest.mark.parametrize(
    "folder",
    [
        *("My Café stems", "my_café_STEMS", "My Café - Stems", "My Café (stems)", "MyCafé stems"),
        *(
            "My Café.wav stems",
            "My CaféStems",
            unicodedata.normalize("NFD", "My Café\xa0stems "),
        ),
    ],
)
def test_a_folder_is_found_as_people_type_it_and_holds_no_songs(tmp_path, folder):
    touch(tmp_path, "LP/My Café.wav", f"LP/{folder}/Kick.wav", f"LP/{folder}/Vox/Lead.wav")
    assert list(find_songs([tmp_path])) == ["lp/my-café"]
    assert len(stems_beside(tmp_path / "LP/My Café.wav")) == 1


def test_an_album_that_ends_in_stems_stays_an_album(tmp_path):
    touch(tmp_path, "Flower Stems/Bass.wav", "Flower.txt", "Flowers.wav", "LP/Flower.wav")
    assert list(find_songs([tmp_path])) == ["flower-stems/bass", "flowers", "lp/flower"]


@pytest.mark.slow
def test_a_command_says_once_what_it_took_and_aligns_it(songstage, tmp_path):
    stems, band = add(tmp_path, seconds=12), multitrack()
    late = np.pad(resample_poly(band.tracks["kick"], 147, 80), (88_200, 0))
    write_audio(stems / "01 Kick In.wav", late, 44_100)
    write_audio(stems / "Tom.wav", np.zeros(RATE), RATE)
    touch(stems, "Click.wav", "Tom.wav.asd", "._Bass.wav", "notes.txt")
    write_audio(tmp_path / "Tune.mp3", resample_poly(band.mix, 2, 1), 48_000, "libmp3lame")
    for _ in ("made", "cached"):
        result = songstage("analyze", "Tune.mp3", "--json")
        assert [line for line in result.err.splitlines() if line.startswith("tune: ")] == [
            "tune: took from Tune stems: 01 Kick In.wav (moved 2.000 s earlier) for the kick; "
            "Drums/Snr Top.wav for the snare",
            "tune: passed over in Tune stems: Click.wav (a click or a guide); Tom.wav (silent)",
        ]
    assert json.loads(result.out)["hits"]["kick"] == pytest.approx(band.times["kick"], abs=0.02)
    songstage("analyze", "Tune.mp3", "--clicks", stems / "Tom.wav", "--force").refused("song's stems")


@pytest.mark.slow
def test_stems_change_the_timing_and_never_the_cast(bank):
    files = FILES | {"Bass.wav": "bass", "Vox.wav": "voice", "Keys.wav": "keys", "Toms.wav": "hat"}
    stems = add(bank.root / "data/songs", seconds=24, files=files)

    def decisions(film):
        shots = [(shot.start, shot.end, shot.scene) for shot in plan_of(film).shots]
        return score_of(film).hits, identity_of(film), cast_of(film), shots

    hits, *chosen = decisions(film())
    shutil.rmtree(stems)
    estimated, *chosen_without = decisions(film())
    assert hits != estimated and chosen == chosen_without


@pytest.mark.slow
def test_a_faulty_stem_sets_only_its_song_aside(bank, songstage):
    songs = bank.root / "data/songs"
    stems, twice, damaged = (add(songs, title) for title in ("Tune", "Twice", "Damaged"))
    add(songs / "LP", "Good")
    write_audio(stems / "Hat.wav", multitrack(5, seed=3, bpm=97).tracks["hat"], RATE)
    shutil.copytree(twice, songs / "twice_stems")
    (damaged / "Drums/Snr Top.wav").write_bytes(b"no sound")
    built = bank.build(last="analyze")
    assert built.status == 0 and list(analysed(bank)) == ["lp/good"]
    assert built.err.count("lp/good: took from Good stems") == 1 and "passed over" not in built.err
    assert "skipping tune: Tune stems/Hat.wav is not heard in the song" in built.err
    assert "skipping twice: Twice stems and twice_stems are both stems" in built.err
    assert "skipping damaged: Damaged stems/Drums/Snr Top.wav is damaged" in built.err
    songstage("build", stems / "Hat.wav").refused("is a stem, not a song")


@pytest.mark.slow
def test_editing_a_stem_redoes_only_its_song_and_renaming_one_redoes_nothing(bank, songstage):
    stems = add(bank.root / "data/songs")
    add(bank.root / "data/songs", "Other", seed=1)
    bank.build(last="analyze")
    before = analysed(bank)
    (stems / "01 Kick In.wav").rename(stems / "Z BD.wav")
    touch(stems, "Master.wav")
    assert analysis_unit(film()).key == before["tune"]
    stamp = (bank.root / "data/stamps/render.json").read_bytes()
    write_audio(stems / "Z BD.wav", multitrack(4).tracks["kick"][: 3 * RATE], RATE)
    built = bank.build(last="analyze")
    assert "Z BD.wav for the kick" in built.err
    assert [slug for slug, key in analysed(bank).items() if key != before[slug]] == ["tune"]
    assert (bank.root / "data/stamps/render.json").read_bytes() != stamp


@pytest.mark.slow
def test_stems_follow_a_renamed_song_and_are_no_album_when_it_leaves(bank):
    songs = add(bank.root / "data/songs").parent
    bank.build(last="analyze")
    key = analysed(bank)["tune"]
    (songs / "Tune.wav").rename(songs / "Single.wav")
    for _ in range(2):
        assert "data/songs/Tune stems/ applies to single" in bank.build(last="analyze").err
        assert analysed(bank) == {"single": key}
    (songs / "Single.wav").unlink()
    for _ in range(2):
        assert "stems that no song takes: Tune stems" in bank.build(last="analyze").err
        assert analysed(bank) == {}


@pytest.mark.parametrize("folder", ["../outside", "nowhere"])
def test_params_may_name_only_a_folder_in_the_bank(bank, songstage, folder):
    bank.add("Tune.wav", seconds=1)
    bank.set_params(f"songs: {{tune: {{stems_folder: {folder}}}}}")
    songstage("analyze", "tune").refused(folder, "a folder in the bank")


@pytest.mark.slow
def test_stems_are_in_the_manifest_and_in_history(bank, songstage, tmp_path_factory):
    stems = add(bank.root / "data/songs", seconds=2)
    assert bank.build(last="deliver").status == 0 and list(bank.videos) == ["tune.mp4"]
    assert songstage("publish", "-o", "m.json").status == 0
    assert {*json.loads((bank.root / "m.json").read_text())["songs"]["tune"]["files"]} == {
        f"data/songs/Tune stems/{name}" for name in FILES
    }
    rebuild = "reproduce", "m.json", "--songs", "data/songs", "-o", tmp_path_factory.mktemp("out")
    assert "byte for byte" in songstage(*rebuild).out

    shutil.rmtree(stems)
    assert "differs at analyze: its input data/songs/Tune stems/" in songstage(*rebuild).err
    assert "Kick In.wav has left the bank" in songstage("history", "tune").err
    (stems.parent / "Tune.wav").rename(stems.parent / "Single.wav")
    [video] = json.loads(songstage("history", "single", "--json").out)
    assert songstage("history", "single", "--restore", video["id"]).status == 0
    assert list(find_songs([stems.parent])) == ["single"]
    assert all((stems.parent / "Single stems" / name).is_file() for name in FILES)
