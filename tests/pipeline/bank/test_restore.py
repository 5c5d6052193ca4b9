"""What was built comes back whole: the right video, its formats, and the song that it was made from."""

import json
import shutil
import subprocess
from pathlib import Path

from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.reproduce.manifest import PackedArray


def built(songstage, *arguments):
    result = songstage("build", *arguments, "--fps", 2, "--size", "64x36")
    assert result.status == 0, result.err
    return present()


def present():
    return {path.name: path.read_bytes() for path in Path("data").glob("[vr]*/**/[!_]*.*")}


def test_previous_is_the_video_that_was_just_replaced(bank, songstage):
    bank.add("a.wav", seconds=1)
    loved = built(songstage, "a")
    for seed in (1, 2):
        assert built(songstage, "a", "--seed", seed) != loved
        assert songstage("history", "a", "--restore", "previous").status == 0
        assert present() == loved


def test_formats_come_back_with_their_video_and_none_is_taken_away(bank, songstage):
    bank.add("a.wav", seconds=2)
    built(songstage, "a", "--seed", 5)
    bank.set_params("formats: [master, cover]\ncover_at: 1.5")
    first = built(songstage, "a")
    bank.set_params("formats: [master, cover]")
    second = built(songstage, "a", "--seed", 1)
    assert first.keys() == {"a.mp4", "master.mov", "cover.png"}

    assert songstage("history", "a", "--restore", "previous").status == 0
    assert present() == first
    assert songstage("publish", "-o", "run.json").status == 0
    assert "making" not in songstage("build", "a").err and present() == first

    # A video from before there were formats.
    bare, _, other = json.loads(songstage("history", "a", "--json").out)
    assert "has no master or cover" in songstage("history", "a", "--restore", bare["id"]).err
    assert load_params(Path("params.yaml"), Overrides()).settings("a").release.formats == ("master", "cover")
    assert built(songstage, "a").keys() == first.keys()

    master = next(file for file in other["formats"] if file["name"] == "master.mov")
    assert master["id"] in songstage("history", "a").out
    assert songstage("history", "a", "--restore", master["id"], "-o", "old.mov").status == 0
    assert Path("old.mov").read_bytes() == second["master.mov"]


def test_formats_are_published_and_reproduced(bank, songstage):
    bank.add("a.wav", seconds=1)
    bank.set_params("formats: [youtube, master]")
    files = built(songstage, "a")
    publish = "publish", "-o", "run.json", "--fps", 2, "--size", "64x36"
    assert songstage(*publish).status == 0

    def reproduce(change):
        manifest = json.loads(Path("run.json").read_text())
        change(manifest["songs"]["a"])
        Path("changed.json").write_text(json.dumps(manifest))
        shutil.rmtree("out", ignore_errors=True)
        return songstage("reproduce", "changed.json", "--songs", "data/songs", "-o", "out")

    def elsewhere(record):
        record["renderer"] = "another card"
        master, still = record["formats"]["master.mov"], record["formats"]["thumbnail.jpg"]
        master["sha256"] = still["sha256"] = "0" * 64
        record["formats"] = {"master.mov": master, "thumbnail.jpg": still}
        still["probes"] = PackedArray.of(PackedArray(**still["probes"]).unpacked() // 2).model_dump()

    assert reproduce(lambda record: None).out.count("byte for byte") == 4
    assert {path.name: path.read_bytes() for path in Path("out").glob("a.*")} == {
        name if name == "a.mp4" else f"a.{name}": content for name, content in files.items()
    }
    result = reproduce(elsewhere)
    assert "a.master.mov: matches within tolerance" in result.out
    assert result.status and "a probe of thumbnail.jpg is off" in result.err
    assert not Path("out/a.thumbnail.jpg").exists()

    Path("data/release/a/master.mov").write_text("graded")
    songstage(*publish).refused("master.mov", "altered")


def test_a_song_that_an_experiment_deletes_comes_back_with_its_lyrics(bank, songstage):
    def call(line):
        subprocess.run(line.split(), check=True)

    bank.add("old.wav", seconds=1)
    Path("data/.gitignore").write_text("/*\n!/.gitignore\n!/songs.dvc\n")
    for line in ("git init -q", "dvc init -q", "dvc add -q --no-relink data/songs"):
        call(line)
    song = bank.add("New Song.wav", seconds=2, seed=1)
    song.with_suffix(".lrc").write_text("[00:00.50]la la")
    inputs = {path: path.read_bytes() for path in Path("data/songs").iterdir()}
    videos = built(songstage, "new-song")

    call("dvc checkout -q --force data/songs.dvc")  # as `dvc exp apply` ends
    assert not song.exists()
    assert "New Song.lrc has left the bank" in songstage("history").err
    assert (
        "gives new-song that video's params" in songstage("history", "new-song", "--restore", "previous").err
    )
    assert {path: path.read_bytes() for path in Path("data/songs").iterdir()} == inputs
    assert present() == videos


def test_a_build_that_overtakes_another_loses_no_line_of_the_ledger(bank, songstage, monkeypatch):
    from songstage.pipeline.media import mux

    bank.add("one.wav", seconds=1)
    bank.add("two.wav", seconds=1, seed=1)
    bank.set_params("formats: [square]")
    original = mux.mux

    def overtaken(*arguments, **options):
        monkeypatch.setattr(mux, "mux", original)
        original(*arguments, **options)
        subprocess.run(["songstage", "build", "two", "--fps", "2", "--size", "64x36"], check=True)

    monkeypatch.setattr(mux, "mux", overtaken)
    built(songstage, "one")
    assert [*json.loads(Path("data/delivery/ledger.json").read_text())["videos"]] == ["one", "two"]
    assert [*json.loads(Path("data/release/_ledger.json").read_text())["songs"]] == ["one", "two"]


def test_formats_in_a_format_1_ledger_are_kept_by_the_upgrade(bank, songstage):
    bank.add("a.wav", seconds=1)
    bank.set_params("formats: [master]")
    files = built(songstage, "a")
    shutil.rmtree("history")
    ledger = Path("data/release/_ledger.json")
    line = json.loads(ledger.read_text())["songs"]["a"]["master.mov"]
    old = {"key": "other code", "sha256": line["sha256"], "flashes": 0.0}
    ledger.write_text(json.dumps({"format": 1, "songs": {"a": {"master.mov": old}}}))

    assert "edited" not in songstage("upgrade").err.partition("this bank")[0]
    built(songstage, "a", "--seed", 1)
    assert songstage("history", "a", "--restore", "previous").status == 0
    assert present() == files
