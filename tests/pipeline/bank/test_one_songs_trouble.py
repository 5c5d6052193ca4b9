"""A mistake under one song or album, or a song that has left, stops no other song."""

import json
import shutil

import pytest


@pytest.fixture
def songs(bank):
    for seed, name in enumerate(["good.wav", "bad.wav", "LP/a.wav"]):
        bank.add(name, seconds=1, seed=seed)
    return bank.root / "data/songs"


@pytest.mark.parametrize(
    ("params", "slug", "cause"),
    [
        ("songs: {bad: {world: nocturn}}", "bad", "songs.bad.world: there is no world called 'nocturn'"),
        ("songs: {bad: {sections: {0: {scene: asembly}}}}", "bad", "there is no scene called 'asembly'"),
        ("songs: {bad: {actors: {chorus: nobody}}}", "bad", "there is no actor called 'nobody'"),
        ("albums: {lp: {scenes: {avoid: [rose]}}}", "lp/a", "albums.lp.scenes.avoid: there is no scene"),
    ],
)
def test_a_mistyped_name_sets_only_its_songs_aside(bank, songs, songstage, params, slug, cause):
    bank.set_params(params)
    built = bank.build(last="analyze")
    assert built.status == 0 and f"skipping {slug}: " in built.err and cause in built.err
    assert {*json.loads((bank.root / "data/analysis/_index.json").read_text())["songs"]} == (
        {"good", "bad", "lp/a"} - {slug}
    )
    assert songstage("plan", "good").status == 0
    songstage("plan", slug).refused(cause)


def test_status_and_a_named_build_go_on_and_dvc_hears_of_the_mending(bank, songs, songstage):
    def stamp(params):
        bank.set_params(params)
        assert bank.build(last="stamp").status == 0
        return (bank.root / "data/stamps/analyze.json").read_bytes()

    assert stamp("songs: {bad: {world: nocturne}}") != stamp("songs: {bad: {world: nocturn}}")
    status = json.loads(songstage("status", "--json").out)["songs"]
    assert "nocturn" in status["bad"]["problem"] and status["good"]["render"]
    built = songstage("build", "bad", "good")
    assert built.status and "bad: songs.bad.world" in built.err and "1 song failed" in built.err
    assert list(bank.videos) == ["good.mp4"]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_keys_of_what_has_left_are_named_and_a_mistyped_slug_is_refused(bank, songs, songstage, is_damaged):
    params = "albums: {lp: {seed: 2}}\nsongs: {bad: {seed: 1}"
    bank.set_params(params + "}")
    if is_damaged:
        (songs / "bad.wav").write_bytes(b"no sound")
    assert bank.build(last="stamp").status == 0
    (songs / "bad.wav").unlink()
    shutil.rmtree(songs / "LP")
    for result in bank.build(last="analyze"), songstage("status"), songstage("plan", "good"):
        assert result.status == 0
        assert result.err.count("songs.bad is not used") == result.err.count("albums.lp is not used") == 1
    bank.set_params(params + ", godo: {seed: 1}}")
    for result in bank.build(), songstage("build"), songstage("status"), songstage("build", "good"):
        result.refused("songs.godo matches no song")
