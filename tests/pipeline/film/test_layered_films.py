"""Layers as a user asks for them, from params to frames and keys."""

import numpy as np
import pytest

from songstage.engine.errors import UserError
from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.frame_inputs import frames_drawn, shot_frames, take_of
from songstage.pipeline.tasks.gl_context import draw

TYPED = """
layers: particles
params: {particles: {size: 2, wind: 1}}
songs:
  a:
    params: {particles: {size: 0.5}}
    trails: 0.5
    sections:
      1: {layers: [solo, {scene: light-bed, blend: add, opacity: 0.5}]}
      2: {layers: none, trails: 0}
"""


def test_layers_and_params_are_read_as_typed_and_the_nearest_wins(tmp_path):
    (path := tmp_path / "params.yaml").write_text(TYPED)
    steering = load_params(path, Overrides(sets=("params.light-bed.glow=1.5",))).settings("a").steering
    assert [layer.scene for layer in steering.layers] == ["particles"]
    assert steering.params == {"particles": {"size": 0.5, "wind": 1}, "light-bed": {"glow": 1.5}}
    first, second = steering.sections.values()
    assert [(it.scene, it.blend, it.opacity) for it in first.layers] == [
        ("solo", None, 1),
        ("light-bed", "add", 0.5),
    ]
    assert (steering.trails, first.trails, second.trails, second.layers) == (0.5, None, 0, ())


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("trails=9", "trails should be less than or equal to 2"),
        ("layers={scene: particles, blend: sceen}", "layers.0.blend should be 'normal', "),
        ("layers=[{blend: add}]", "layers.0.scene is missing"),
        ("params.particles=3", "params.particles should hold keys and values"),
    ],
)
def test_a_slip_is_named(setting, message):
    with pytest.raises(UserError, match=message):
        load_params(None, Overrides(sets=(setting,)))


def test_a_still_with_trails_is_the_frame_of_the_video(write_song, tmp_path):
    song = write_song(tmp_path / "a.wav", seconds=8)
    sets = ("scene=light-bed", "layers=activity-line", "trails=1", "render.fps=3", "titles=false")
    film = Request.of([str(song)], Overrides(sets=sets)).film()
    setup, frames = ((240, 240), "draft", film.settings.picture.effects), shot_frames(film)[0][0]
    whole = take_of(film, frames)
    video = [draw(whole, frame, film.fps, setup).rgb() for frame in frames]
    still = take_of(film, frames[-1:])
    assert frames_drawn(film, [frames[-1]]) > 3
    assert still.signals.first == whole.signals.first
    assert np.array_equal(draw(still, frames[-1], film.fps, setup).rgb(), video[-1])
