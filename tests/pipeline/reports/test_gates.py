"""Each gate fails for a fault planted in the renderer, and bad songs fail without stopping good ones."""

import itertools
import re

import numpy as np
import pytest

from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.catalog import cards


@pytest.fixture
def plant(monkeypatch):
    """Passes every picture through `fault(picture, t)`: RGB, or else the luma that is encoded."""
    draw, read_rgb, read_yuv = Renderer.draw, Renderer.rgb, Renderer.yuv_later

    def plant(*, rgb=lambda picture, t: picture, luma=lambda picture, t: picture):
        def timed_draw(self, take, t, frame_seconds):
            self.t = t
            draw(self, take, t, frame_seconds)

        def faulty_yuv(self):
            planes = read_yuv(self)()
            height = len(planes) * 2 // 3
            planes[:height] = luma(planes[:height], self.t)
            return lambda: planes

        monkeypatch.setattr(Renderer, "draw", timed_draw)
        monkeypatch.setattr(Renderer, "rgb", lambda self: rgb(read_rgb(self), self.t))
        monkeypatch.setattr(Renderer, "yuv_later", faulty_yuv)

    return plant


def failures(result):
    assert result.status == 1, result.err
    return "\n".join(line for line in result.err.splitlines() if "should be" in line)


def own_strobe(bank, seconds):
    """A scene of the user's, in which two halves swap every so many seconds, so the mean never changes."""
    (bank.root / "scenes").mkdir()
    (bank.root / "scenes/strobe.glsl").write_text(
        '/* card\nfamily = "minimal"\nabout = "A strobe."\n*/\nvec4 scene(Point at) { return vec4(vec3('
        f"mod(floor((song_time + 0.01) / {seconds}) + step(0.5, at.uv.x), 2.0)), 1.0); }}\n"
    )
    return "scene: strobe\n"


def test_one_dark_section_and_one_blown_out_frame_fail_composition(bank, plant, small_redraws):
    bank.add("a.wav")
    scene = next(card.name for card in cards() if not card.dark)
    bank.set_params(f"scene: {scene}\nsongs: {{a: {{section_times: [6]}}}}", fps=2)
    plant(rgb=lambda picture, t: picture * 0 if t < 6 else picture | 255 if 8.5 < t < 9.5 else picture)
    failed = failures(bank.build())
    assert "a: composition: lit share is" in failed
    assert "lit share in the darkest section is 0.0% at" in failed
    assert "worst clipped share is 100.0%" in failed
    assert "median" not in failed
    assert "✕ fail" in (bank.root / "reports/index.html").read_text("utf-8")

    bank.set_params(f"scene: {scene}\nsongs: {{a: {{section_times: [6]}}}}\ngate: {{enforce: false}}", fps=2)
    lenient = bank.build()
    assert lenient.status == 0
    assert "gate.enforce is off" in lenient.err


def test_one_picture_for_everything_fails_variety(bank, plant, monkeypatch, small_redraws):
    bank.set_params("", fps=2)
    bank.add("a.wav")
    bank.add("b.wav", seed=1, seconds=4)

    def gradient(picture, t):
        picture[:] = np.linspace(60, 260, len(picture)).clip(0, 255)[:, None, None]
        return picture

    plant(rgb=gradient)
    failed = failures(result := bank.build())
    assert "the bank: variety: distance between songs is 0" in failed
    assert "a: variety: distance between seeds is 0" in failed
    assert "a: variety: distance along the video is 0" in failed
    assert "a: composition: median clipped share" in failed
    assert bank.metrics["identity_effect"]["mean"] == 0
    named, _, sheet = result.err.partition("; see ")
    assert named.endswith("the closest songs are a and b, 0.00 apart without colour")
    assert (bank.root / sheet.splitlines()[0]).is_file()
    page = (bank.root / "reports/index.html").read_text("utf-8")
    for part, picture, tiles in (("closest", "closest-songs.jpg", 3), ("identity", "least-moved.jpg", 2)):
        shown = re.search(f'id="{part}".*?</(section|article)>', page, re.DOTALL)[0]
        assert re.findall(f'href="#song-(.)".*?{picture}', shown, re.DOTALL) == ["a", "b"] * tiles

    monkeypatch.setenv("DVC_EXP_NAME", "trial")
    assert "add `-S gate.enforce=false`" in bank.build("gate").err


def test_carried_state_and_lengths_in_pixels_fail_determinism(bank, plant):
    bank.set_params("scene: assembly")  # which needs no calming, so that each frame is drawn once
    bank.add("a.wav", seconds=4)
    drawn = itertools.count()

    def stripes_in_pixels(picture, t):
        picture[np.arange(len(picture)) // 12 % 2 == 0] //= 2
        return picture

    plant(luma=lambda picture, t: picture ^ (next(drawn) >= 40), rgb=stripes_in_pixels)
    failed = failures(bank.build())
    assert "count of frames that differ when redrawn is 8" in failed
    assert "difference at twice the size" in failed


def test_a_flashing_video_gets_no_name_even_with_the_gates_off(bank, songstage, small_redraws):
    song = bank.add("a.wav", seconds=4)
    bank.set_params(own_strobe(bank, 0.1) + "gate: {enforce: false}")
    assert "a: flash: general flashes a second is 5" in failures(bank.build())
    page = (bank.root / "reports/index.html").read_text("utf-8")
    assert page.count("assets/a/failure-0.jpg") >= 10  # every frame of that second
    assert "<video" not in page
    assert songstage("build", "a").status == 1
    assert not bank.videos

    alone = songstage("video", song, "-o", "out/a.mp4")
    assert alone.status == 1
    assert "fails the flash check" in alone.err.splitlines()[-1]
    assert "it comes from your scene strobe" in alone.err and "calmed" not in alone.err
    assert not list(bank.root.glob("out/*"))


def test_a_failed_song_keeps_its_earlier_video_unless_that_is_the_one_that_fails(bank):
    song = bank.add("a.wav", seconds=4)
    bank.set_params(scene := own_strobe(bank, 0.25))
    bank.build(last="deliver")
    original, audio = bank.videos, song.read_bytes()
    assert list(original) == ["a.mp4"]

    song.write_bytes(audio[:20])
    assert "its video is from an earlier build" in bank.build().err
    assert bank.videos == original

    song.write_bytes(audio)
    bank.set_params(scene + "gate: {flash: {max_per_second: 1}}")
    bank.build(last="deliver")
    assert not bank.videos


def test_bad_songs_are_named_and_the_others_are_built(bank, small_redraws):
    for name in ("good.wav", "Twin.wav", "twin!.wav", "steered.wav"):
        bank.add(name, seconds=2)
    songs = bank.root / "data/songs"
    for name, content in {
        "empty.mp3": b"",
        "<b>void.flac": b"",
        "text.wav": b"words" * 99,
        "._good.wav": b"",
    }.items():
        (songs / name).write_bytes(content)
    before = {path: path.read_bytes() for path in songs.iterdir()}
    bank.set_params("gate: {enforce: false}\nsongs: {steered: {sections: {9: {reroll: 1}}}}", fps=2)

    assert bank.build(last="report").status == 0
    gate = bank.build("gate")
    lines = dict(line.split(": ", 1) for line in gate.err.splitlines())
    assert gate.status == 1
    assert "empty.mp3 is empty" in lines["empty"]
    assert "<b>void.flac is empty" in lines["b-void"]
    assert "not an audio file" in lines["text"]
    assert "Twin.wav and data/songs/twin!.wav" in lines["twin"]
    assert "9" in lines["steered"]
    assert "5 songs failed" in lines["error"]
    assert list(bank.videos) == ["good.mp4"]
    assert "&lt;b&gt;void.flac" in (bank.root / "reports/index.html").read_text("utf-8")
    assert {path: path.read_bytes() for path in songs.iterdir()} == before


def test_no_songs_silence_a_clip_shorter_than_a_frame_and_copies_all_pass(bank):
    bank.set_params("", fps=2)
    assert "no songs yet" in bank.build().err
    bank.add("silence.wav", seconds=11, gain=0)
    bank.add("silence/again.wav", seconds=11, gain=0)
    bank.add("blip.wav", seconds=0.01)
    result = bank.build()
    assert result.status == 0, result.err
    assert sorted(bank.videos) == ["blip.mp4", "silence.mp4", "silence/again.mp4"]
    assert bank.metrics["songs"]["silence"]["sync"]["reason"] == "the song has no pulse"
