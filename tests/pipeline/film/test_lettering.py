"""Titles and lyrics, through the command line."""

import pickle
import re
import shutil

import av
import numpy as np
import pytest
from PIL import Image

from songstage.engine.text.fonts import SERIF
from songstage.pipeline.assets.models import Models
from songstage.pipeline.assets.text_inputs import lettering_files, title_and_artist
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import Lettering, Params
from songstage.pipeline.film import captions
from songstage.pipeline.film.captions import captions_of, poster_at, titled_from, without_captions
from songstage.pipeline.film.frame_inputs import film_digest, full_setup, take_of
from songstage.pipeline.film.input_files import input_hashes
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.tasks.gl_context import draw

TINY = "--size", "128x72", "--fps", "2", "--quality", "draft"
LRC = "[00:10.00]First line\n[00:12.00]\n[00:15.00]Second lime\n[00:17.00]\n"


@pytest.fixture
def tagged(tmp_path, write_song, monkeypatch):
    """Writes the same 28 seconds of sound under any tags."""
    monkeypatch.chdir(tmp_path)
    source = write_song(tmp_path / "source/sound.wav", seconds=28)

    def write(name="Song.flac", codec="flac", **tags):
        with av.open(source) as sound, av.open(tmp_path / name, "w") as file:
            file.metadata.update(tags)
            stream = file.add_stream(codec, rate=48000, layout="mono")
            for frame in (*sound.decode(audio=0), None):
                file.mux(stream.encode(frame))
        return tmp_path / name

    return write


def film_of(song):
    film = Request.of([str(song)], Overrides()).film()
    changes = {"size": (128, 72), "fps": film.fps / 15, "quality": "draft"}
    return film.with_settings(picture=film.settings.picture.model_copy(update=changes))


def drawn(film, frame, frames=None):
    take = pickle.loads(pickle.dumps(take_of(film, frames or range(frame, frame + 1))))
    return draw(take, frame, film.fps, full_setup(film)).rgb()


def still(songstage, song, *options):
    result = songstage("still", song, "--at", 4, "-o", "still.png", *TINY, *options)
    assert result.status == 0, result.err
    return np.asarray(Image.open("still.png"))


@pytest.mark.parametrize(
    ("name", "codec"), [("a.mp3", "mp3"), ("a.opus", "libopus"), ("a.m4a", "aac"), ("a.wav", "pcm_s16le")]
)
def test_tags_are_found_in_every_kind_of_file_and_params_win(tagged, name, codec):
    song = tagged(name, codec, title="Été 夜 ", artist="One;Two")
    assert title_and_artist(song, Lettering()) == ("Été 夜", "One, Two")
    assert title_and_artist(song, Lettering(title="Mine", artist="")) == ("Mine", "")


def test_only_a_title_makes_titles_and_never_the_files_name(songstage, tagged):
    bare = still(songstage, tagged())
    assert captions_of(film_of(tagged(artist="Them"))) == ()
    titled = still(songstage, tagged(title="Night", artist="Them"))
    assert not np.array_equal(titled, bare)
    assert np.array_equal(still(songstage, "Song.flac", "--set", "titles=false"), bare)
    by_params = "--set", "songs.song.title=Night", "--set", "artist=Them"
    assert np.array_equal(still(songstage, tagged(), *by_params), titled)


def test_a_retag_or_a_corrected_line_redraws_only_the_chunks_that_show_it(songstage, tagged, own_store):
    song = tagged(title="Nihgt")
    lyrics = song.with_suffix(".LRC")
    lyrics.write_text(LRC)

    def redrawn():
        result = songstage("video", song, "-o", "out.mp4", *TINY)
        return int(re.search(r"rendered (\d+) of", result.err)[1])

    def showing(*captions):
        return sum(any(it.shows(frames[0] / 2, frames[-1] / 2) for it in captions) for frames in chunks)

    total, film = redrawn(), film_of(song)
    chunks, (opening, closing, _, second) = chunked_video(film).chunks(), captions_of(film)
    lyrics.write_text(LRC.replace("lime", "line"))
    assert 0 < redrawn() == showing(second) <= 2
    tagged(title="Night")
    assert 0 < redrawn() == showing(opening, closing) <= total - 3
    lyrics.write_text(LRC.replace("lime", "line"), "utf-16", newline="\r\n")
    assert redrawn() == 0

    film = film_of(song)
    [frames] = [frames for frames in chunks if 8 in frames]
    assert np.array_equal(still(songstage, song), drawn(film, 8, frames))


def test_formats_can_drop_the_words_move_the_title_or_make_a_poster(tagged):
    bare = film_digest(film_of(tagged()))
    song = tagged(title="Night")
    song.with_suffix(".lrc").write_text(LRC)
    film = film_of(song)
    assert film_digest(without_captions(film)) == bare != film_digest(film)
    assert captions_of(titled_from(film, 24))[0].start == 12
    [poster] = captions_of(poster_at(film, 21))
    assert poster.opacity(10.5) == 1
    assert all(mark.lit_at + poster.lighting_up < 10.5 for mark in poster.marks)
    assert not np.array_equal(drawn(poster_at(film, 21), 21), drawn(without_captions(film), 21))


def test_the_users_font_and_logo_are_used_listed_and_stamped(songstage, tagged, tmp_path):
    def stamp(song):
        (songs := tmp_path / "data/songs").mkdir(parents=True, exist_ok=True)
        for path in (song, *tmp_path.glob("*.srt")):
            shutil.copy(path, songs)
        params = Params(font="mine.ttf", logo="logo.png")
        return input_hashes(params, Models(tmp_path, has_kit=True), ["titles"])

    song, lettering = tagged(title="Night"), Lettering(font="mine.ttf", logo="logo.png")
    stamps = [stamp(song)]
    for name, content in (("mine.ttf", SERIF.read_bytes()), ("SONG.srt", b"00:01,0 --> 00:02,0\nHi")):
        (tmp_path / name).write_bytes(content)
        stamps.append(stamp(song))
    Image.new("RGB", (9, 9), "#0f0").save("logo.png")
    stamps += [stamp(tagged(title=title)) for title in ("Day", "Night")]
    assert len(set(map(str, stamps))) == 5
    assert [path.name for path in lettering_files(song, lettering, tmp_path)] == [
        "logo.png",
        "mine.ttf",
        "SONG.srt",
    ]
    own = still(songstage, song, "--set", "font=mine.ttf")
    assert not np.array_equal(own, still(songstage, song))
    assert (still(songstage, song, "--set", "logo=logo.png") == (0, 255, 0)).all(axis=2).sum() > 25


def test_what_cannot_be_shown_is_refused_with_a_way_out(songstage, tagged):
    def attempt(*options):
        return songstage("still", "Song.flac", "--at", 20, "-o", "out.png", *TINY, *options)

    song = tagged(title="ཀ")
    assert attempt("--set", "titles=false").status == 0
    attempt().refused("title", "U+0F40", "`font`", "`titles: false`")
    tagged(title="Night")
    attempt("--set", "font=gone.ttf").refused("gone.ttf")
    song.with_suffix(".lrc").write_text(LRC + "[00:20]ཀ", "utf-8")
    attempt().refused("Song.lrc: line 5", "U+0F40", "`lyrics: false`")
    assert attempt("--set", "lyrics=false").status == 0


def test_lyrics_edited_during_a_build_are_not_drawn_under_the_old_key(tagged):
    song = tagged()
    song.with_suffix(".lrc").write_text(LRC)
    film = film_of(song)
    film_digest(film)
    song.with_suffix(".lrc").write_text(LRC.replace("lime", "line"))
    captions._titles_and_lyrics.cache_clear()  # as other songs' would push them out
    with pytest.raises(BuildError, match="changed during the build"):
        take_of(film, range(30, 31))


def test_a_lettered_bank_passes_its_gates_and_one_unreadable_file_stops_one_song(bank):
    bank.add("good.wav").with_suffix(".lrc").write_text("[00:01]One\n[00:04]Two\n[00:07]Three\n[00:10]Four")
    bank.add("slip.wav", seconds=2, seed=1).with_suffix(".lrc").write_text("[00:01]One\nTwo")
    bank.set_params("artist: Them\nsongs: {good: {title: Night}}")
    result = bank.build()
    assert list(bank.videos) == ["good.mp4"]
    assert "slip.lrc: line 2" in result.err
    assert (bank.metrics["bank"]["failed_songs"], bank.metrics["bank"]["failed_checks"]) == (1, 0)
