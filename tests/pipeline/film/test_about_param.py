import json

import pytest
import soundfile

pytestmark = pytest.mark.slow

AIRSHIP = """
from songstage.engine.api import *
PLANS = {"one": BodyPlan(lambda shop: {"heart": massing(shop, 1)}, (), {}, tags=("zeppelin",))}
"""


def identity_of(songstage, song, *sets):
    result = songstage("cast", song, "--json", *(part for it in sets for part in ("--set", it)))
    assert result.status == 0, result.err
    return json.loads(result.out)["identity"]


def test_a_command_says_once_what_it_understood_and_keeps_json_pure(songstage, song):
    result = songstage(
        "plan", song, "--json", "--set", "about=Wolves at dawn, forrest, a rabbit, a motorbike, no sci-fi"
    )
    assert json.loads(result.out)["shots"]
    assert [line for line in result.err.splitlines() if "about" in line] == [
        "a-song: about: understood: wolves (wolf), dawn, rabbit (critter), motorbike (bike), no sci-fi",
        "a-song: about: not understood: forrest (did you mean forest?)",
        "a-song: about: approximated: motorbike (a ride down a road, with no such vehicle)",
        "a-song: about: nothing to show yet for: rabbit",
    ]
    assert "about" not in songstage("plan", song).err


def test_a_song_overrides_its_album_which_keeps_one_cast(songstage, bank):
    bank.add("album/one.wav"), bank.add("album/two.wav", seed=1)
    bank.set_params(
        "about: dawn\nalbums: {album: {one_cast: true, about: [stag, night]}}\n"
        "songs: {album/two: {about: a robot, at noon}}\n"
    )
    casts = [json.loads(songstage("cast", f"album/{name}", "--json").out) for name in ("one", "two")]
    assert [it["identity"]["world"] for it in casts] == ["nocturne", "gallery"]
    assert [it["actors"][0]["plan"] for it in casts] == ["stag", "stag"]


def test_lyrics_are_an_input_and_a_rewording_changes_nothing(bank):
    lyrics = bank.add("one.wav").with_suffix(".lrc")
    bank.set_params("about: lyrics\nlyrics: false\n")

    def built(words):
        lyrics.write_text(f"[00:01.00]{words}\n")
        log = bank.build(last="identity").err
        assert log.count("about: understood") == 1
        assert "not understood" not in log
        return [
            (bank.root / "data" / it).read_text() for it in ("stamps/identity.json", "identity/_index.json")
        ]

    night, reworded, dawn = map(built, ("la la midnight", "oh tonight", "no sunrise"))
    assert night[0] != dawn[0]
    assert night[1] == reworded[1] != dawn[1]


def test_tags_are_read_and_a_song_without_words_says_so(songstage, song, tmp_path):
    samples, rate = soundfile.read(song)
    with soundfile.SoundFile(tmp_path / "tagged.flac", "w", rate, 1) as file:
        file.title, file.genre = "Snow Xyzzy", "Hip-Hop"
        file.write(samples)
    assert {"snow", "hip-hop"} <= {*identity_of(songstage, "tagged.flac", "about=tags")["theme"]["tags"]}
    result = songstage("plan", song, "--set", "about=lyrics, tags")
    assert result.status == 0
    assert "the song has no: lyrics, genre, title" in result.err


def test_a_kept_film_holds_its_theme(songstage, bank):
    bank.add("one.wav")
    bank.set_params("about: a lake at night\n")
    before = songstage("plan", "one", "--json").out
    assert songstage("keep", "one").status == 0
    assert "not used" not in songstage("plan", "one").err
    bank.set_params("about: desert\n")
    after = songstage("plan", "one", "--json")
    assert after.out == before
    assert "not used, since kept/one.yaml" in after.err


def test_the_users_actor_is_asked_for_by_a_tag_of_its_own(songstage, bank):
    bank.add("one.wav")
    (bank.root / "actors").mkdir()
    (bank.root / "actors/airship.py").write_text(AIRSHIP)
    for seed in range(3):
        for about, leads in ("Zeppelins", True), ("no zeppelin", False):
            bank.set_params(f"seed: {seed}\nabout: {about}\nactors: {{add: [airship]}}\n")
            result = songstage("cast", "one", "--json")
            assert (json.loads(result.out)["actors"][0]["archetype"] == "actors/airship.py") == leads
            assert "not understood" not in result.err


@pytest.mark.parametrize(("name", "archetype"), [("stag", "creature"), ("knight", "figure")])
def test_a_built_in_actor_is_cast_by_its_name(songstage, song, name, archetype):
    lead = json.loads(songstage("cast", song, "--json", "--set", f"actors.protagonist={name}").out)["actors"][
        0
    ]
    assert (lead["archetype"], lead["plan"]) == (archetype, name)
    assert name in songstage("looks").out


def test_looks_lists_the_tags(songstage):
    tags = {it["name"]: it for it in json.loads(songstage("looks", "--json").out)["tags"]}
    assert "terrain scene" in tags["lake"]["shown_by"]
    assert "deer" in tags["stag"]["words"]
