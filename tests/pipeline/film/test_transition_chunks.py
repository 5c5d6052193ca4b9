"""A transition is a chunk of its own, the same in every command, and gives way to a cut if it flashes."""

import json
from pathlib import Path

import numpy as np
import pytest

from songstage.engine.metrics.determinism import frame_hash
from songstage.engine.render.renderer import Renderer
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.frame_inputs import full_setup, shot_frames, take_of, transitions_of
from songstage.pipeline.film.steps.chunks import PLAIN, chunked_video, chunks_of
from songstage.pipeline.film.steps.flash import calmed, calmed_shots, flash_of
from songstage.pipeline.film.steps.probes import probe_frames
from songstage.pipeline.tasks.gl_context import draw

SECTIONS = {0: {"scene": "light-bed", "layers": []}, 1: {"scene": "marbling", "layers": []}}


@pytest.fixture
def film_with(bank):
    """Makes a film of two shots, with these edits to the second."""
    bank.add("a.wav", seconds=4)

    def film(shots, fps):
        song = {"section_times": [2], "sections": SECTIONS, "shots": shots}
        bank.set_params("titles: false\nsongs: " + json.dumps({"a": song}), fps)
        return Request.of(["a"], Overrides()).film()

    [_, (_, second)] = shot_frames(film({}, 10))
    return lambda fps=10, **edits: film({second.id: edits}, fps)


def test_only_the_transition_has_both_shots_in_its_key(film_with):
    films = film_with(transition="wipe"), film_with(transition="wipe", reroll=1)
    [frames] = transitions_of(films[0])
    before, after = (chunks_of(film, film.frames, PLAIN) for film in films)
    assert [chunk[:2] for chunk in before] == [(0, frames.start), (frames.start, 20), (20, 40)]
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, False]
    assert not set(frames) & set(probe_frames(films[0]))
    assert not transitions_of(film_with(transition="match"))


def test_a_still_and_an_excerpt_show_the_videos_frames(film_with):
    film = film_with(transition="through")
    [frames] = transitions_of(film)
    frame = frames[-3]

    def hash_in(video):
        [(span, chunk)] = [item for item in video.chunks().items() if frame in item[0]]
        return video.frame_data(chunk)["hashes"][frame - span.start].tobytes().hex()

    def still(shot=None):
        take = take_of(film, range(frame, frame + 1), shot)
        return frame_hash(draw(take, frame, film.fps, full_setup(film)).yuv())

    assert still() == hash_in(chunked_video(film)) == hash_in(chunked_video(film, range(frame, 25)))
    assert still() != still(shot_frames(film)[0][1])


def test_a_transition_that_flashes_becomes_a_cut_and_no_shot_is_dimmed(film_with, monkeypatch, songstage):
    def strobe(self, take, t, frame_seconds):
        self.luma = 235 if take.incoming and round(t / frame_seconds) % 2 else 60

    def planes(self):
        luma = self.luma
        return lambda: np.repeat(np.uint8([luma, luma, 128]), 36 * 128).reshape(-1, 128)

    monkeypatch.setattr(Renderer, "draw", strobe)
    monkeypatch.setattr(Renderer, "yuv_later", planes)
    film = film_with(20, transition="dissolve")
    video = calmed(chunked_video(film), Request.of(["a"], Overrides()).params.gate.flash)
    assert [(it["scene"], it["by"]) for it in calmed_shots(video)] == [("dissolve", "a cut")]
    assert flash_of(video).worst == 0

    assert songstage("build", "a").status == songstage("publish", "-o", "run.json").status == 0
    assert (
        "byte for byte" in songstage("reproduce", "run.json", "--songs", Path("data/songs"), "-o", "out").out
    )
