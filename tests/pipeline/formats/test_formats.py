"""Every format, through the commands, checked by decoding it."""

import json
import shutil
import wave
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image

from songstage.engine.render.renderer import Renderer
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.formats import catalog

TINY = "--size", "128x72", "--fps", "2", "--quality", "draft"


def pictures(path):
    with av.open(str(path)) as video:
        frames = video.decode(video=0)
        return np.array([frame.to_ndarray(format="rgb24", src_colorspace="ITU709") for frame in frames], int)


def sound(path):
    with av.open(str(path)) as video:
        return np.hstack([frame.to_ndarray()[0] for frame in video.decode(audio=0)])


def test_a_bank_gets_every_format_and_loses_none(bank, songstage):
    def build(formats, more=""):
        params = f"render: {{size: 128x72, fps: 3, quality: draft}}\nformats: [{formats}]\n{more}"
        Path("params.yaml").write_text(params + "gate: {enforce: false}\n")
        return bank.build(last="release")

    def files():
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    song, folder = bank.add("album/a.wav", seconds=4), Path("data/release/album/a")
    result = build("youtube, short, square, canvas, master, cover")
    assert result.status == 0, result.err
    shapes = {path.name: pictures(path).shape[1:3] for path in folder.iterdir()}
    assert shapes == {
        "youtube.mp4": (72, 128),
        "thumbnail.jpg": (72, 128),
        "short.mp4": (128, 72),
        "square.mp4": (72, 72),
        "canvas.mp4": (106, 60),
        "master.mov": (72, 128),
        "cover.png": (300, 300),
    }
    main = pictures("data/videos/album/a.mp4")
    assert np.array_equal(pictures(folder / "youtube.mp4"), main)
    with Image.open(folder / "cover.png") as cover:
        assert (cover.format, cover.mode, cover.info["srgb"]) == ("PNG", "RGB", 0)
    assert Image.open(folder / "thumbnail.jpg").format == "JPEG"
    assert songstage("still", "album/a", "--at", 2, "-o", "still.png").status == 0
    drawn = np.asarray(Image.open("still.png"))
    assert np.abs(pictures(folder / "master.mov")[6] - drawn).mean() < np.abs(main[6] - drawn).mean()
    with wave.open(str(song)) as file:
        assert sound(folder / "master.mov").tobytes() == file.readframes(file.getnframes())

    # With nothing changed nothing is drawn.
    made = files()
    assert "formats:" not in build("youtube, short, square, canvas, master, cover").err
    assert files() == made

    # One that fails keeps its file and stops no other. One that is dropped or edited goes to history.
    (folder / "thumbnail.jpg").write_bytes(b"retouched")
    result = build("youtube, short", "short: {start: 99}\n")
    assert "short: short.start 99 is outside the song" in result.err and "your edited thumbnail" in result.err
    assert files() == {name: made[name] for name in ("youtube.mp4", "thumbnail.jpg", "short.mp4")}
    kept = {path.read_bytes() for path in Path("history/album/a/_formats").iterdir()}
    assert kept == {b"retouched", *made.values()}

    shutil.rmtree(folder)
    result = songstage("build", "album/a", "--set", "formats=[square]")
    assert result.out.split() == ["data/videos/album/a.mp4", "data/release/album/a/square.mp4"]
    assert files() == {"square.mp4": made["square.mp4"]} and "rendered 0 of" in result.err

    status = json.loads(songstage("status", "--json", "--set", "formats=[square,master]", "--seed", 1).out)
    assert status["formats"]["render"] >= 5 and "release" in status["stages"]

    song.unlink()
    assert build("").status == 0 and not Path("data/release/album").exists()


def test_youtube_draws_nothing_that_the_video_has(songstage, song):
    excerpt = song, *TINY, "--from", 1, "--to", 2
    assert songstage("video", *excerpt, "-o", "a.mp4").status == 0
    result = songstage("video", *excerpt, "--format", "youtube", "-o", "b.mp4")
    assert result.out.split() == ["b.mp4", "b-thumbnail.jpg"] and "rendered 0 of" in result.err


def test_a_short_opens_on_a_bar_with_its_title_and_fades(songstage, song):
    options = song, *TINY, "--format", "short", "--set", "short.start=4.4", "--set", "short.seconds=5"
    assert songstage("video", *options, "-o", "plain.mp4").status == 0
    assert songstage("video", *options, "-o", "a.mp4", "--set", "songs.a-song.title=Hello").status == 0
    frames, heard = pictures("a.mp4"), np.abs(sound("a.mp4"))
    assert frames.shape == (8, 128, 72, 3)
    assert heard[:4800].max() > 0.3 > 10 * heard[4 * 48_000 - 2400 :].max()
    assert np.abs(frames - pictures("plain.mp4"))[4, 15:50].max() > 60


@pytest.mark.parametrize("music", ["a beat", "a second of it", "no pulse"])
def test_a_canvas_is_silent_and_its_join_is_a_step_like_any_other(songstage, song, write_song, music):
    if music != "a beat":
        song = (
            write_song(Path("b.wav"), seconds=1)
            if "second" in music
            else write_song(Path("b.wav"), 4, gain=0)
        )
    options = *TINY[:3], "6" if music == "a beat" else "2", *TINY[4:], "--set", "artist=Nobody"
    result = songstage("video", song, *options, "--format", "canvas", "-o", "a.mp4")
    assert result.status == 0, result.err
    with av.open("a.mp4") as video:
        assert [stream.type for stream in video.streams] == ["video"]
        assert 3 <= video.duration / av.time_base <= 8
    frames = pictures("a.mp4")
    join, *steps = np.abs(frames - np.roll(frames, 1, axis=0)).mean(axis=(1, 2, 3))
    assert join <= max(*steps[:2], *steps[-2:])
    assert np.abs(frames[0] - frames[len(frames) // 2]).mean() > 1.5 * join


def test_a_canvas_that_flashes_only_across_its_join_is_calmed(songstage, song, own_store, monkeypatch):
    drawn = []

    def flickering(renderer):
        """Five changes at each end: too few alone."""
        number = len(drawn) % 40
        drawn.append(number)
        planes = np.full((159, 60), 128, np.uint8)
        planes[:106] = 235 if number in (0, 2, 4, 36, 38) else 16
        return planes

    monkeypatch.setattr(Renderer, "draw", lambda *_: None)
    monkeypatch.setattr(Renderer, "yuv_later", lambda self: flickering(self).copy)
    monkeypatch.setattr("songstage.engine.direction.loop.LONGEST", 4.5)
    result = songstage("video", song, *TINY[:3], 10, *TINY[4:], "--format", "canvas", "-o", "a.mp4")
    assert result.status == 0 and "34% brightness" in result.err
    assert len(pictures("a.mp4")) == 40 and pictures("a.mp4").max() < 100


@pytest.mark.parametrize(("size", "youtube", "tall"), [("1920x1080", 1080, 1080), ("4320x4320", 2160, 1080)])
def test_real_sizes_are_the_platforms(songstage, song, size, youtube, tall):
    film = Request.of([str(song)], Overrides(sets=(f"render.size={size}",))).film()
    pieces = [piece for name in catalog.FILES if name != "master" for piece in catalog.pieces_of(film, name)]
    assert {piece.name: piece.film.settings.picture.size for piece in pieces} == {
        "youtube.mp4": (youtube * 16 // 9, youtube),
        "thumbnail.jpg": (1280, 720),
        "short.mp4": (tall, tall * 16 // 9),
        "square.mp4": (tall, tall),
        "canvas.mp4": (594, 1056),
        "cover.png": (3000, 3000),
    }


def test_a_cover_is_of_the_moment_asked_for(songstage, song):
    for name, *options in (("a.png", "--at", 3), ("b.png", "--set", "cover_at=3"), ("c.png", "--at", 9)):
        assert songstage("still", song, *TINY, "--format", "cover", "-o", name, *options).status == 0
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes() != Path("c.png").read_bytes()


def test_a_titled_cover_makes_room_above_its_subject(songstage, song):
    options = song, *TINY, "--format", "cover", "--at", 3
    assert songstage("still", *options, "-o", "a.png").status == 0
    assert songstage("still", *options, "-o", "b.png", "--set", "songs.a-song.title=Hello").status == 0
    plain, titled = (np.asarray(Image.open(name), int) for name in ("a.png", "b.png"))
    assert np.abs(plain - titled)[220:].mean() > 1  # far below the words


def test_mistakes_get_one_line(songstage, song):
    songstage("video", song, "--format", "shorts", "-o", "a.mp4").refused("shorts", "nearest is short")
    songstage("video", song, "--format", "master", "-o", "a.mp4").refused(".mov")
    songstage("video", song, "--format", "canvas", "--from", 2, "-o", "a.mp4").refused("canvas.start")
    songstage("still", song, "--format", "short", "-o", "a.png").refused("cover or thumbnail")
    songstage("still", song, "-o", "a.png").refused("--at")
