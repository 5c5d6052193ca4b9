"""Shortcuts that save work or memory do so, and change no result."""

import pytest

from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.frame_inputs import actors_in, shot_at
from songstage.pipeline.film.steps.bake import body_units
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.previews.seeds import representative_frames, take_frames
from songstage.pipeline.store.store import Store, digest_in, files_digest, is_intact, pack
from songstage.pipeline.tasks import gl_context as gl

FILES = {"a.json": b"{}", "b.zarr/c/0": bytes(range(40))}


def film_of(song, *sets):
    tiny = "render.size=128x72", "render.fps=10", "render.quality=draft"
    return Request.of([str(song)], Overrides(sets=(*tiny, *sets))).film()


def test_an_entry_that_is_copied_unopened_has_no_byte_changed(tmp_path):
    packed = pack("key", FILES)
    assert is_intact("key", packed) and not is_intact("other", packed)
    assert digest_in(packed) == files_digest(FILES)
    for index in range(len(packed)):
        assert not is_intact("key", packed[:index] + bytes([packed[index] ^ 1]) + packed[index + 1 :])
    store = Store(tmp_path)
    store.put("key", FILES)
    assert store.packed("key") == packed
    store.path("key").write_bytes(packed + b"\0")
    assert store.packed("key") is None
    assert "key" not in store


@pytest.mark.slow
def test_a_take_bakes_only_the_bodies_that_it_shows(songstage, own_store, song):
    film = film_of(song, "scene=assembly")
    take_frames(film, pixels=64 * 36, count=1)
    [frame] = representative_frames(film, 1)
    baked = {role for role, unit in body_units(film).items() if unit.key in film.runner.store}
    assert baked == actors_in(film, shot_at(film, frame)).keys() < body_units(film).keys()


@pytest.mark.slow
def test_a_worker_keeps_its_renderer_through_a_song_and_no_further(songstage, song):
    if not gl.device().info.software:
        pytest.skip("a GPU keeps it throughout")

    def draw(seed, frame):
        [unit] = chunked_video(film_of(song, f"seed={seed}"), range(frame, frame + 1)).chunks().values()
        return unit.run(), gl.renderer_for(unit.inputs["setup"])

    (files, first), (_, same), (_, other), (again, _) = draw(0, 9), draw(0, 90), draw(1, 9), draw(0, 9)
    assert first is same is not other
    assert again == files
