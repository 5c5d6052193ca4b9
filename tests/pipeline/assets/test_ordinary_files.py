"""What lies beside songs, and what a build says of it."""

import io
import json
import tracemalloc
import wave

import numpy as np
import pytest
from PIL import Image

from songstage.engine.errors import UserError
from songstage.engine.text.logo import read_logo
from songstage.pipeline.assets.text_inputs import lyrics_beside
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.captions import captions_digest, captions_in
from songstage.pipeline.film.frame_inputs import film_digest
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.tasks import swatches

TINY = "--size", "128x72", "--fps", "2", "--quality", "draft"
CUE = "00:00:00.200 --> 00:00:01.500\nHello\n"


def with_old_title(song):
    info = b"INFOINAM\6\0\0\0Caf\xe9\0\0"
    content = song.read_bytes()[8:] + b"LIST" + len(info).to_bytes(4, "little") + info
    song.write_bytes(b"RIFF" + len(content).to_bytes(4, "little") + content)
    return song


@pytest.mark.parametrize(
    ("names", "taken"),
    [
        (["song.vtt"], ["song.vtt"]),
        (["Song.EN.srt"], ["Song.EN.srt"]),
        (["song.wav.pt-BR.vtt"], ["song.wav.pt-BR.vtt"]),
        (["song.eng.vtt", "song.eng.srt"], ["song.eng.srt"]),
        (["song.en.lrc", "song.srt", "song.vtt"], ["song.srt"]),
        (["song.en.srt", "song.de.srt"], []),
        (["song.de.lrc", "song.de.flac", "song.en.srt"], ["song.en.srt"]),
        (["song.old.srt", "song.v2.lrc", "song.live.lrc"], []),
    ],
)
def test_which_lyrics_a_song_takes(tmp_path, names, taken):
    for name in names:
        (tmp_path / name).touch()
    assert [path.name for path in lyrics_beside(tmp_path / "song.wav")] == taken


def test_a_command_draws_what_it_can_and_says_what_it_left_out(songstage, write_song, tmp_path):
    def still(*options):
        result = songstage("still", "song.wav", "--at", 1, "-o", "out.png", *TINY, *options)
        assert result.status == 0, result.err
        return result.err, Image.open("out.png").tobytes()

    song = write_song(tmp_path / "song.wav", seconds=2)
    _, bare = still()
    with_old_title(song)
    for language in ("de", "en"):
        (tmp_path / f"song.{language}.vtt").write_text(f"WEBVTT\n\n{CUE}")
    said, picture = still()
    assert picture == bare
    assert said.count("set `songs.song.title`") == said.count("song.de.vtt and song.en.vtt") == 1
    (tmp_path / "song.de.vtt").unlink()
    said, picture = still("--set", "titles=false")
    assert picture != bare
    assert "left out" not in said


def test_a_build_names_once_each_file_that_it_passes_over(bank):
    song = with_old_title(bank.add("night.wav", seconds=2))
    bank.add("day.bwf", seconds=2, seed=1)
    unused = {
        "night.bwf": "another file is the song",
        "night.wav.bak": "not a song",
        "notes.txt": "not a song",
        "nihgt.lrc": "lyrics that no song takes",
        "broken.wma": "no sound",
    }
    for name in [*unused, ".DS_Store"]:
        song.with_name(name).write_bytes(song.read_bytes() if name.startswith("night") else b"Words")
    song.with_name("night.en.srt").write_text(CUE)
    Image.new("RGB", (8, 8), "red").save(song.with_name("art.png"))
    bank.set_params("cover: data/songs/art.png")
    result = bank.build(last="identity")
    assert list(json.loads((bank.root / "data/identity/_index.json").read_text())["songs"]) == [
        "day",
        "night",
    ]
    for name, reason in unused.items():
        [line] = [line for line in result.err.splitlines() if name in line]
        assert reason in line
    assert not any(name in result.err for name in ("art.png", "night.en.srt", ".DS_Store", "day.bwf"))
    assert result.err.count("set `songs.night.title`") == 1


def test_one_frame_of_long_lyrics_holds_only_its_own_lines(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with wave.open("song.wav", "wb") as file:
        file.setparams((1, 2, 1000, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(np.arange(120_000))).astype("<i2").tobytes())
    lines = [
        f"[{at // 60}:{at % 60:02}]Some song goes on, so {at} goes as goes {at + 1}" for at in range(120)
    ]

    def film_with(lines):
        (tmp_path / "song.lrc").write_text("\n".join(lines))
        film = Request.of(["song.wav"], Overrides()).film()
        plan_of(film)
        return film

    captions_digest(film_with(lines[:10]))  # loads the fonts
    film = film_with(lines)
    tracemalloc.start()
    captions_digest(film)
    [caption] = captions_in(film, range(1815, 1816))[:1]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(lines) * sum(len(mark.outline) for mark in caption.marks) / 2
    assert film_digest(film) != film_digest(film_with([*lines[:-1], lines[-1] + "!"]))


def test_a_damaged_colour_profile_is_read_as_srgb():
    image = Image.new("RGB", (16, 16), (200, 40, 90))
    image.save(plain := io.BytesIO(), "JPEG")
    image.save(damaged := io.BytesIO(), "JPEG", icc_profile=b"not a profile" * 20)
    assert swatches.run(("art", damaged.getvalue())) == swatches.run(("art", plain.getvalue()))
    assert read_logo("art", damaged.getvalue()) == read_logo("art", plain.getvalue())


@pytest.mark.parametrize("read", [read_logo, lambda *image: swatches.run(image)])
def test_a_heic_picture_is_called_one(read):
    with pytest.raises(UserError, match=r"art\.jpg is a HEIC picture.*JPEG or PNG"):
        read("art.jpg", b"\0\0\0\x1cftypheic\0\0\0\0mif1heicmiaf" + bytes(100))
