"""The user's scenes in kept films and in a Canvas, and the keys that cover them. Nothing is drawn."""

from pathlib import Path

from songstage.engine.scenes.catalog import cards
from songstage.pipeline.assets.models import Models
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import Params
from songstage.pipeline.film.input_files import input_hashes
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.formats.catalog import pieces_of


def canvas():
    [clip] = pieces_of(Request.of(["a"], Overrides()).film(), "canvas")
    return clip


def test_a_film_kept_in_the_users_scene_loops_that_scene(bank, songstage):
    bank.add("a.wav", seconds=1)
    songstage("new", "scene", "mine")
    assert songstage("keep", "a", "--scene", "mine").status == 0
    assert canvas().options.shot.scene == "mine"


def test_a_scene_that_only_the_canvas_shows_is_in_its_key(bank, songstage):
    bank.add("a.wav", seconds=1)
    songstage("new", "scene", "mine")
    flight = next(card.name for card in cards() if card.family == "travel")
    bank.set_params(f"songs: {{a: {{scenes: {{use: [mine]}}, sections: {{0: {{scene: {flight}}}}}}}}}")
    before = canvas()
    assert {shot.scene for shot in plan_of(before.film).shots} == {flight}
    assert before.options.shot.scene == "mine"
    key, scene = before.key, Path("scenes/mine.glsl")
    assert canvas().key == key
    scene.write_text(scene.read_text() + "// edited\n")
    assert canvas().key == key
    scene.write_text(scene.read_text() + "const float EDITED = 1.0;\n")
    assert canvas().key != key


def test_a_kept_film_saved_as_utf16_still_stamps_its_scene(bank, songstage):
    bank.add("a.wav", seconds=1)
    songstage("new", "scene", "mine")
    songstage("keep", "a", "--scene", "mine")
    kept = Path("kept/a.yaml")
    kept.write_text(kept.read_text("utf-8"), "utf-16")
    assert canvas().options.shot.scene == "mine"
    assert "scenes/mine.glsl" in input_hashes(Params(), Models(Path.cwd(), has_kit=True), ["scenes"])
