"""A shot of ours that flashes is calmed on every way to a video, and a scene of the user's is refused."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest

from songstage.engine.direction.calming import STEPS
from songstage.engine.metrics.flash import measure_flash
from songstage.engine.metrics.reduce import sample_frame
from songstage.engine.render.renderer import Renderer

TWO_SHOTS = "titles: false\nsongs: {a: {section_times: [2], sections: {0: {scene: %s}, 1: {%s}}}}\n"
OURS = TWO_SHOTS % ("light-bed", "scene: light-bed")
SCENE = '/* card\nfamily = "minimal"\nabout = "Mine."\n*/\nvec4 scene(Point at) { return %s; }\n'
STROBE = "vec4(vec3(mod(floor(10.0 * song_time + 0.5), 2.0)), 1.0)"


@pytest.fixture
def paint(monkeypatch):
    """Makes each frame one flat `luma(shot, frame)`, and lists the frames that are drawn."""
    drawn = []

    def paint(luma):
        def draw(self, take, t, frame_seconds):
            drawn.append(round(t / frame_seconds))
            self.luma = luma(take.shot, drawn[-1])

        def yuv_later(self):
            width, height = self._targets.named["delivered"].size
            planes = np.full((height * 3 // 2, width), 128, np.uint8)
            planes[:height] = self.luma
            return lambda: planes

        def rgb(self):
            width, height = self._targets.named["delivered"].size
            return np.full((height, width, 3), round((self.luma - 16) * 255 / 219), np.uint8)

        for method in draw, yuv_later, rgb:
            monkeypatch.setattr(Renderer, method.__name__, method)
        return drawn

    return paint


@pytest.fixture
def song(bank):
    bank.set_params(OURS)
    return bank.add("a.wav", seconds=4)


def faint_strobe(shot, frame):
    """In the second shot. It is a tenth of white's light at 90% brightness, and less at 80%."""
    return 106 if shot.section == 1 and frame % 2 else 16


def lively_strobe(shot, frame):
    return 235 if shot.section == 1 and frame % 2 and shot.liveliness > 0.2 else 60


def decoded(path):
    with av.open(str(path)) as video:
        return [frame.to_ndarray(format="yuv420p") for frame in video.decode(video=0)]


def lumas(path):
    return np.array([planes[0, 0] for planes in decoded(path)], int)


def flashes(path):
    return measure_flash(map(sample_frame, decoded(path)), Fraction(10)).worst


def own_scene(name, colour):
    Path("scenes").mkdir(exist_ok=True)
    Path(f"scenes/{name}.glsl").write_text(SCENE % colour)


def test_the_stages_calm_one_shot_say_so_once_and_record_it(bank, song, paint, songstage, own_store):
    drawn = paint(lively_strobe)
    bank.set_params(OURS + "gate: {enforce: false}")
    built = bank.build()
    assert built.status == 0, built.err
    assert built.err.count("calmed") == 1 and "a: calmed light-bed from 0:02 to 0:04" in built.err
    assert "rendered 2 of 2 chunks, and 3 to calm shots" in built.err
    assert json.loads(songstage("status", "--json").out)["chunks"]["render"] == 0
    figures = bank.metrics["songs"]["a"]
    assert figures["calmed"] == [{"start": 2, "end": 4, "scene": "light-bed", "step": 3, "by": "calm motion"}]
    assert figures["flash"]["general"] == figures["determinism"]["differing"] == 0
    assert np.abs(lumas("data/videos/a.mp4") - 60).max() <= 1

    # As in a clone, which has the stages' outputs and no store.
    videos = bank.videos
    drawn.clear()
    shutil.rmtree(own_store)
    again = bank.build(last="deliver")
    assert (again.status, drawn, bank.videos) == (0, [], videos) and "calmed" not in again.err
    assert songstage("build", "a").status == 0 and not drawn


def test_a_built_song_is_dimmed_no_more_than_it_needs_and_reproduces(bank, song, paint, songstage):
    paint(faint_strobe)
    built = songstage("build", "a")
    assert built.status == 0 and "80% brightness" in built.err
    assert abs(lumas("data/videos/a.mp4").max() - 88) <= 1 and flashes("data/videos/a.mp4") == 0

    assert songstage("publish", "-o", "run.json").status == 0
    assert json.loads(Path("run.json").read_text())["songs"]["a"]["calmed"] == {"20": 2}
    assert "byte for byte" in songstage("reproduce", "run.json", "--songs", song.parent, "-o", "out").out


@pytest.mark.parametrize(
    "options",
    [
        ("-o", "b.mp4", "--from", 2.5),
        ("-o", "b.mp4", "--format", "square"),
        ("-o", "b.mov", "--format", "master"),
    ],
    ids=["excerpt", "square", "master"],
)
def test_excerpts_and_formats_are_calmed(song, paint, songstage, options):
    paint(faint_strobe)
    result = songstage("video", song, *options)
    assert result.status == 0, result.err
    assert abs(lumas(options[1]).max() - 88) <= 1


def test_flashes_that_straddle_a_cut_calm_the_shot_that_has_most(song, paint, songstage):
    paint(lambda shot, frame: 106 if frame in (16, 18, 20, 22, 24) else 16)
    result = songstage("video", song, "-o", "b.mp4")
    assert result.status == 0 and result.err.count("calmed") == 1 and "from 0:02" in result.err
    assert flashes("b.mp4") <= 3 and abs(lumas("b.mp4")[16] - 106) <= 1


def test_the_limit_in_force_decides_whatever_was_built_before(bank, song, paint, songstage):
    paint(lambda shot, frame: 235 if frame // 2 % 2 else 16)

    def video(limit):
        bank.set_params(OURS + f"gate: {{flash: {{max_per_second: {limit}}}}}")
        assert songstage("build", "a").status == 0
        assert flashes("data/videos/a.mp4") <= limit
        return bank.videos

    assert video(3) != video(0)
    assert video(3) and lumas("data/videos/a.mp4").max() > 230


def test_nothing_can_flash_at_the_last_step():
    planes = np.random.default_rng(0).integers(16, 236, (20, 3, 1), np.uint8)
    planes[:2] = [[[16], [128], [128]], [[235], [128], [128]]]
    frames = [np.repeat(frame, (36, 9, 9), axis=0).repeat(64, axis=1) for frame in planes]
    assert measure_flash(map(sample_frame, frames), Fraction(20)).red
    assert measure_flash((sample_frame(STEPS[-1].yuv(frame)) for frame in frames), Fraction(20)).worst == 0


@pytest.mark.parametrize("second", ["scene: mine", "scene: light-bed, layers: [mine]"])
def test_the_users_scene_is_refused_by_name(bank, song, songstage, second):
    own_scene("mine", STROBE)
    bank.set_params(TWO_SHOTS % ("light-bed", second))
    result = songstage("video", song, "-o", "b.mp4")
    assert result.status == 1 and "your scene mine" in result.err.splitlines()[-1]
    assert "calmed" not in result.err and not Path("b.mp4").exists()


@pytest.mark.parametrize(
    "scenes", [("mine", "scene: light-bed"), ("light-bed", "scene: light-bed, layers: [mine]")]
)
def test_the_users_steady_scene_is_not_blamed_for_ours(bank, song, paint, songstage, scenes):
    own_scene("mine", "vec4(0.1)")
    bank.set_params(TWO_SHOTS % scenes)
    paint(faint_strobe)
    result = songstage("video", song, "-o", "b.mp4")
    assert result.status == 0 and result.err.count("calmed") == 1 and flashes("b.mp4") == 0
