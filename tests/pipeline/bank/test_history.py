"""No delivered video is lost, and each can be brought back."""

import json
import shutil
from pathlib import Path

import pytest

from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.bank.restore import restore_params
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import Params


def deliver(bank):
    result = bank.build(last="deliver")
    assert result.status == 0, result.err
    return result


def listed(songstage, *song):
    return json.loads(songstage("history", *song, "--json").out)


def test_an_earlier_video_comes_back_with_its_params_and_stays(bank, songstage):
    bank.add("a.wav", seconds=1)
    bank.set_params("seed: 3  # the good one\n")
    deliver(bank)
    loved = bank.videos
    bank.set_params("seed: 4  # for all\nsongs: {a: {motion: calm}}\n")
    assert songstage("build", "a").status == 0
    later = bank.videos
    assert later != loved

    first, second = listed(songstage, "data/songs/a.wav")
    assert [(kept["params"]["seed"], kept["current"]) for kept in (first, second)] == [(3, False), (4, True)]
    rows = songstage("history", "a").out.splitlines()
    assert "seed=3" in rows[1] and "render.size=128x72" in rows[1] and "motion=calm" in rows[2]

    assert songstage("gc").status == 0
    assert "gives a that video's params" in songstage("history", "a", "--restore", first["id"][:6]).err
    assert bank.videos == loved
    assert "seed: 4  # for all" in Path("params.yaml").read_text()
    deliver(bank)
    assert bank.videos == loved
    assert songstage("history", "a", "--restore", second["id"], "-o", "later.mp4").status == 0
    assert Path("later.mp4").read_bytes() == later["a.mp4"]

    Path("mine.mp4").write_text("mine")
    songstage("history", "a", "--restore", second["id"], "-o", "mine.mp4").refused("already exists")
    songstage("history", "a", "--restore", "xyz").refused("no video xyz")
    songstage("history", "aa").refused("the nearest is a")
    songstage("video", "a", "-o", second["path"]).refused("holds the earlier videos")
    Path(second["path"]).write_bytes(b"rot")
    songstage("history", "a", "--restore", second["id"]).refused("damaged")
    assert bank.videos == loved


def test_a_video_outlives_renaming_editing_pruning_and_its_song(bank, songstage):
    song = bank.add("a.wav", seconds=1)
    deliver(bank)
    original = bank.videos["a.mp4"]
    song = song.rename(song.with_name("b.wav"))
    deliver(bank)
    copies = list(Path("history").rglob("*.mp4"))
    assert len(copies) == 2 and copies[0].samefile(copies[1])
    assert [kept["slug"] for kept in listed(songstage, "b")] == ["b"]

    # In place, as a tag editor does it.
    with Path("data/videos/b.mp4").open("ab") as file:
        file.write(b"tags")
    deliver(bank)
    assert [Path(kept["path"]).read_bytes() for kept in listed(songstage, "b")] == [
        original,
        original + b"tags",
    ]

    shutil.rmtree("history")
    song.unlink()
    assert "only in history" in deliver(bank).err
    assert not bank.videos
    [kept] = listed(songstage, "b")
    songstage("history", "b", "--restore", kept["id"]).refused("not in the bank now", "-o")
    songstage("history", "b", "--restore", kept["id"], "-o", "b.mp4")
    assert Path("b.mp4").read_bytes() == original


def test_a_video_that_cannot_be_kept_is_not_replaced(bank):
    bank.add("a.wav", seconds=1)
    deliver(bank)
    original = bank.videos
    shutil.rmtree("history")
    Path("history").write_text("in the way")
    bank.set_params("seed: 1")
    assert bank.build(last="deliver").status == 1
    assert bank.videos == original


def test_a_ledger_from_elsewhere_removes_nothing_outside_the_videos(bank):
    outside = bank.root / "holiday.mp4"
    outside.write_text("mine")
    line = {"sha256": "0" * 64}
    Path("data/delivery").mkdir(parents=True)
    bank.build(last="stamp")
    ledger = {"videos": {"../../holiday": line, str(bank.root / "holiday"): line}}
    Path("data/delivery/ledger.json").write_text(json.dumps(ledger))
    deliver(bank)
    assert outside.read_text() == "mine"


@pytest.mark.parametrize(
    ("text", "wanted", "possible"),
    [
        ("", {"seed": 2}, True),
        ("\ufeffscene: assembly\r\nsongs:\r\n  # none yet\r\n", {}, True),
        ("songs:\n  01: {bpm: 90, sections: {1: {reroll: 2}}}\n", {"render": {"fps": "29.97"}}, True),
        ("songs: {01: {seed: 1}}", {"songs": {"01": {"sections": {2: {"scene": "assembly"}}}}}, True),
        ("songs: {01: &both {seed: 1}, other: *both}", {"seed": 2}, False),
    ],
)
def test_params_are_restored_for_that_song_alone_or_not_at_all(tmp_path, text, wanted, possible):
    path, settings = tmp_path / "params.yaml", Params(**wanted).settings("01")
    path.write_bytes(text.encode())
    other = load_params(path, Overrides()).settings("other")
    assert restore_params(path, "01", settings.model_dump(mode="json")) == possible
    params = load_params(path, Overrides())
    assert (params.settings("01") == settings, params.settings("other")) == (possible, other)
