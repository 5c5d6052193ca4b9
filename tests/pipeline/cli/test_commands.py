import json
import os
import re
import subprocess
import sys
import wave
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from songstage.engine.render.renderer import Renderer

TINY = ("--size", "128x72", "--fps", "10", "--quality", "draft")


def chunks_rendered(result):
    assert result.status == 0, result.err
    return tuple(
        map(int, re.fullmatch(r"rendered (\d+) of (\d+) chunks", result.err.splitlines()[-1]).groups())
    )


def test_stills_and_excerpts_are_the_videos_own_frames(songstage, song, own_store, monkeypatch):
    calm = (*TINY, "--set", "motion=calm")  # so that no shot is drawn again for flashing
    drawn, read_yuv = [], Renderer.yuv_later
    monkeypatch.setattr(Renderer, "yuv_later", lambda self: drawn.append(self.rgb()) or read_yuv(self))
    made, needed = chunks_rendered(songstage("video", song, "-o", "whole.mp4", *calm))
    whole = np.array(drawn)
    assert made == needed >= 3
    assert len(whole) == 120

    for seconds, frame in [(0, 0), (4.1, 41), (7.39, 73), (12, 119)]:
        assert songstage("still", song, "--at", seconds, "-o", "still.png", *calm).status == 0
        np.testing.assert_array_equal(Image.open("still.png"), whole[frame])

    drawn.clear()
    made, needed = chunks_rendered(songstage("video", song, "-o", "part.mp4", "--from", 0.75, *calm))
    assert made == 1 < needed
    np.testing.assert_array_equal(drawn, whole[7 : 7 + len(drawn)])
    with av.open("part.mp4") as part:
        assert part.streams.video[0].frames == 113
        assert part.streams.audio[0].duration * part.streams.audio[0].time_base == Fraction("11.3")

    assert chunks_rendered(songstage("video", song, "-o", "again.mp4", *calm))[0] == 0
    assert Path("again.mp4").read_bytes() == Path("whole.mp4").read_bytes()


def test_a_short_excerpt_at_an_ntsc_rate(songstage, song):
    options = ("--from", 2, "--to", 2.5, "--size", "72x128", "--fps", "29.97", "--quality", "draft")
    chunks_rendered(songstage("video", song, "-o", "new/part.mp4", *options))
    with av.open("new/part.mp4") as part:
        video = part.streams.video[0]
        assert (video.frames, video.average_rate, video.height) == (15, Fraction(30000, 1001), 128)


def test_analyze(songstage, song):
    heard = json.loads(songstage("analyze", song, "--json", "--plot", "p.png", "--clicks", "c.wav").out)
    assert heard["duration"] == 12
    assert heard["bpm"] == pytest.approx(120, abs=2)
    assert set(heard["downbeats"]) < set(heard["beats"])
    assert heard["sections"][0].keys() >= {"start", "end", "label", "energy"}
    assert Image.open("p.png").width > 500
    with wave.open("c.wav") as clicks:
        assert clicks.getnframes() / clicks.getframerate() == pytest.approx(12, abs=0.01)
    assert (
        "60.0 bpm in 3"
        in songstage("analyze", song, "--set=songs.a-song.bpm=60", "--set=songs.a-song.metre=3").out
    )


def test_cast(songstage, song):
    cast = json.loads(songstage("cast", song, "--json", "--glb", "bodies").out)
    assert {path.stem: path.read_bytes()[:4] for path in Path("bodies").iterdir()} == {
        actor["role"]: b"glTF" for actor in cast["actors"]
    }
    lead = [cast["actors"][0][key] for key in ("role", "archetype", "plan", "kit")]
    assert lead in [line.split()[:4] for line in songstage("cast", song).out.splitlines()]
    assert json.loads(songstage("cast", song, "--json", "--seed", 1).out)["identity"] != cast["identity"]


def test_the_cast_sheet_turns_every_actor(songstage, song, monkeypatch):
    drawn, read_rgb = [], Renderer.rgb
    monkeypatch.setattr(Renderer, "rgb", lambda self: drawn.append(read_rgb(self)) or drawn[-1])
    monkeypatch.setattr("songstage.pipeline.previews.cast.TILE", 72)
    actors = json.loads(songstage("cast", song, "--json", "--sheet", "cast.png").out)["actors"]
    assert len({tile.tobytes() for tile in drawn}) == 4 * len(actors)
    side = len(drawn[0])
    np.testing.assert_array_equal(
        np.array(Image.open("cast.png"))[100 : 100 + side, 40 : 40 + side], drawn[0]
    )


def test_plan_and_scenes(songstage, song):
    scenes = json.loads(songstage("scenes", "--json").out)
    assert all(scene["name"] in songstage("scenes").out and scene["kind"] for scene in scenes)
    name = scenes[-1]["name"]
    shots = json.loads(songstage("plan", song, "--json", "--scene", name).out)["shots"]
    assert (shots[0]["start"], shots[-1]["end"], {shot["scene"] for shot in shots}) == (0, 12, {name})
    assert name in songstage("plan", song, "--scene", name).out
    assert (
        songstage("plan", song, "--json", "--set", "motion=calm").out != songstage("plan", song, "--json").out
    )


def test_sheet(songstage, song):
    assert songstage("sheet", song, "-o", "sheet.png").status == 0
    sheet = np.array(Image.open("sheet.png").convert("L"))
    assert sheet.shape[1] > 2000
    assert (sheet > 24).mean() > 0.4


def test_doctor(songstage):
    told = songstage("doctor").out
    assert "OpenGL" in told and "libx264" in told


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("video SONG -o out.mp4 --size 9000x9000", "8192"),
        ("video SONG -o out.mp4 --fps 240", "120"),
        ("video SONG -o out.mp4 --from 13", "outside the song"),
        ("video SONG -o out.mp4 --from 5 --to 4", "should come after"),
        ("video SONG -o out.gif", ".mp4"),
        ("video SONG -o .", "is a folder"),
        ("video SONG", "--out"),
        ("video SONG -o out.mp4 --sede 1", "--seed"),
        ("video missing.wav -o out.mp4", "no file or song called missing.wav"),
        ("still SONG --at -1 -o out.png", "outside the song"),
        ("still SONG --at soon -o out.png", "--at"),
        ("analyze SONG --clicks SONG", "is the song itself"),
        ("cast SONG --sheet out.gif", ".png"),
        ("plan SONG --scene asembly", "the nearest is assembly"),
        ("plan SONG --set songs.a-sogn.seed=1", "the nearest is a-song"),
        ("plan SONG --set seed", "KEY=VALUE"),
        ("build", "songstage init"),
    ],
)
def test_bad_arguments_get_one_line_and_write_nothing(songstage, song, tmp_path, arguments, words):
    songstage(*(song if word == "SONG" else word for word in arguments.split())).refused(words)
    assert not list(tmp_path.iterdir())


def test_an_output_never_replaces_the_song(songstage, song, tmp_path):
    (tmp_path / "link.mp4").symlink_to(song)
    songstage("video", song, "-o", "link.mp4").refused("is the song itself")


def test_in_a_bank_commands_use_its_params_and_slugs(bank, songstage, song, monkeypatch):
    bank.add("Album/01 Intro.wav", seconds=2)
    bank.add("other.wav", seconds=2, seed=1)
    bank.set_params("songs: {album/01-intro: {render: {size: 96x96}}}")
    monkeypatch.chdir(bank.root / "data")
    for name in ("album/01-intro", "songs/Album/01 Intro.wav"):
        assert songstage("still", name, "--at", 1, "-o", "still.png").status == 0
        assert Image.open("still.png").size == (96, 96)
    songstage("still", "othre", "--at", 1, "-o", "still.png").refused("the nearest is other")
    songstage("analyze", "other", "--clicks", "songs/clicks.wav").refused("never writes")
    songstage("build", song).refused("not in data/songs")

    assert chunks_rendered(songstage("build", "album/01-intro")) == (1, 1)
    songstage("video", "album/01-intro", "-o", "alone.mp4")
    assert bank.videos == {"album/01-intro.mp4": Path("alone.mp4").read_bytes()}

    bank.set_params("songs: {otter: {seed: 1}}")
    songstage("build").refused("songs.otter matches no song; the nearest is other")
    bank.build().refused("songs.otter matches no song")


@pytest.mark.parametrize("name", ["params.yaml", "data/analysis/notes.txt", "reports/index.html"])
def test_init_replaces_nothing(songstage, tmp_path, name):
    mine = tmp_path / name
    mine.parent.mkdir(parents=True, exist_ok=True)
    mine.write_text("mine")
    songstage("init", ".").refused("already exists")
    assert {path: path.read_text() for path in tmp_path.rglob("*") if path.is_file()} == {mine: "mine"}


def test_without_gl_the_fix_is_named(song, monkeypatch, own_store, tmp_path):
    monkeypatch.setenv("SONGSTAGE_GL", "banana")
    done = subprocess.run(
        ["songstage", "video", song, "-o", "x.mp4"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("error: SONGSTAGE_GL")
    assert "Traceback" not in done.stderr


def test_a_closed_pipe_is_no_error_worth_telling(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(["songstage", "scenes"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_store_that_cannot_be_written_says_how_to_move_it(songstage, song, monkeypatch):
    monkeypatch.setenv("SONGSTAGE_STORE", str(song))
    songstage("analyze", song).refused("cannot be written", "SONGSTAGE_STORE")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_name_that_dvc_cannot_track_is_shown(bank):
    bank.add(os.fsdecode("café.wav".encode("latin-1")), seconds=1)
    bank.build(last="stamp").refused("data/songs/caf?.wav", "rename it")
