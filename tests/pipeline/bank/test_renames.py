import json
import shutil

import pytest

from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.config.load import Overrides


@pytest.fixture
def songs(bank):
    for seed, name in enumerate(["one.wav", "two.wav", "LP/a.wav", "LP/b.wav"]):
        bank.add(name, seconds=1, seed=seed)
    bank.set_params("songs: {one: {seed: 7}}\nalbums: {lp: {one_cast: true, world: poster}}")
    assert bank.build(last="stamp").status == 0
    return bank.root / "data/songs"


def settings(bank, slug):
    return load_params(bank.root / "params.yaml", Overrides()).settings(slug)


def test_overrides_follow_a_song_into_a_folder_in_a_fresh_clone_and_on_to_a_new_master(
    bank, songs, own_store
):
    (songs / "one.wav").rename(songs / "LP/First.wav")
    shutil.rmtree(own_store)
    shutil.rmtree(bank.root / "data/stamps")
    assert "songs.one applies to lp/first" in bank.build(last="stamp").err
    assert (settings(bank, "lp/first").seed, settings(bank, "lp/first").look.world) == (7, "poster")
    assert json.loads((bank.root / "data/stamps/params.json").read_text())["songs"] == {
        "lp/first": {"seed": 7}
    }

    bank.add("LP/First.wav", seconds=1, gain=0.5)
    assert "now applies to a new recording of lp/first" in bank.build(last="stamp").err
    assert settings(bank, "lp/first").seed == 7


def test_keys_under_the_new_name_go_over_those_that_followed(bank, songs):
    (songs / "one.wav").rename(songs / "uno.wav")
    bank.set_params("songs: {uno: {world: haze}, one: {seed: 7, world: poster}}")
    assert (settings(bank, "uno").seed, settings(bank, "uno").look.world) == (7, "haze")


def test_songs_that_swap_names_are_not_guessed_at(bank, songs):
    for old, new in ("one", "x"), ("two", "one"), ("x", "two"):
        (songs / f"{old}.wav").rename(songs / f"{new}.wav")
    bank.build(last="stamp").refused("songs.one could be for two or one", "songs.lock")
    bank.set_params("songs: {two: {seed: 7}}")
    assert bank.build(last="stamp").status == 0


def test_another_recording_under_another_name_gets_nothing(bank, songs):
    (songs / "one.wav").unlink()
    bank.add("one v2.wav", seconds=1, seed=9)
    assert "its song has left the bank; the nearest is one-v2" in bank.build(last="stamp").err
    assert settings(bank, "one-v2").seed == 0


def test_a_renamed_album_keeps_its_params_and_its_cast(bank, songs):
    before = settings(bank, "lp/a")
    (songs / "LP").rename(songs / "Debut")
    assert settings(bank, "debut/a") == before


def test_a_song_that_leaves_an_album_does_not_take_it_along(bank, songs):
    bank.add("EP/c.wav", seconds=1, seed=8)
    (songs / "LP/a.wav").rename(songs / "EP/a.wav")
    shutil.rmtree(songs / "LP")
    assert "albums.lp is not used" in bank.build(last="stamp").err
    assert settings(bank, "ep/a").look.world is None


def test_a_kept_film_follows_its_song_or_says_that_it_is_lost(bank, songs, songstage):
    songstage("keep", "two", "--seed", 5)
    plan = songstage("plan", "two", "--json").out
    (songs / "two.wav").rename(songs / "second.wav")
    assert songstage("plan", "second", "--json").out == plan
    (songs / "second.wav").unlink()
    bank.add("two final.wav", seconds=1, seed=1, gain=0.5)
    said = bank.build(last="stamp").err
    assert "kept/two.yaml is not used" in said and "nearest is two-final" in said


def test_one_cast_is_shared_and_outlasts_other_songs(bank, songs, songstage):
    def actors(slug):
        return json.loads(songstage("cast", slug, "--json").out)["actors"]

    shared = actors("lp/b")
    assert actors("lp/a") == shared != actors("two")
    (songs / "LP/a.wav").unlink()
    bank.add("LP/0 intro.wav", seconds=1, seed=6)
    assert actors("lp/b") == shared


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("world=nocturn", "world: there is no world called 'nocturn'; the nearest is nocturne"),
        ("songs.a-song.director=kinetik", "the nearest is kinetic"),
        ("scenes.avoid=[rose]", "scenes.avoid: there is no scene called 'rose'; the nearest is rose-window"),
        ("songs.a-song.sections.9.reroll=1", "there is no section 9"),
    ],
)
def test_an_unknown_name_gets_the_nearest(songstage, song, setting, words):
    result = songstage("plan", song, "--set", setting)
    assert result.status and words in result.err and "the nearest is" in result.err


def test_lyrics_follow_a_renamed_song_until_it_has_others(bank, songstage):
    def still(slug):
        result = songstage("still", slug, "--at", 1, "-o", "a.png")
        assert result.status == 0, result.err
        return result.err, (bank.root / "a.png").read_bytes()

    song = bank.add("Demo.wav", seconds=2)
    _, wordless = still("demo")
    song.with_suffix(".lrc").write_text("[00:00.20]la la la")
    _, worded = still("demo")
    song = song.rename(song.with_name("Single.wav"))
    said, picture = still("single")
    assert picture == worded != wordless and "Demo.lrc applies to single" in said

    bank.add("Single.wav", seconds=2, gain=0.5)  # a new master
    assert settings(bank, "single").lettering.lyrics_file == "data/songs/Demo.lrc"
    song.with_suffix(".lrc").write_text("[00:00.20]other words")
    assert settings(bank, "single").lettering.lyrics_file is None
