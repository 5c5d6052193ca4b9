"""The user's own protagonist and kit: tracked by content, and named when they are at fault."""

import json
import pickle
from pathlib import Path

import pytest
import trimesh

from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.executor.units import Unit, run_task
from songstage.pipeline.film.steps.bake import body_units

OWN = "songs.a-song.protagonist="


def write_model(path, height=3):
    Path(path).parent.mkdir(exist_ok=True)
    trimesh.creation.cone(1, height, sections=6).export(path)


def problems(bank, shelf):
    return json.loads((bank.root / "data" / shelf / "_index.json").read_text())["problems"]


def test_an_edit_costs_the_songs_that_use_it_and_a_new_name_nothing(bank, monkeypatch):
    ran, run = [], Unit.run
    monkeypatch.setattr(Unit, "run", lambda unit: ran.append(unit) or run(unit))

    def build(name):
        ran.clear()
        bank.set_params(f"songs: {{a: {{protagonist: {name}}}}}")
        assert bank.build(last="bake").status == 0
        assert not problems(bank, "bodies")
        return [unit.task.module.rpartition(".")[2] for unit in ran]

    def stamps():
        return {path.stem: path.read_bytes() for path in Path("data/stamps").iterdir()}

    bank.add("a.wav", seconds=2)
    bank.add("b.wav", seconds=2, seed=1)
    write_model("hero.glb")
    build("hero.glb")
    before = stamps()
    write_model("hero.glb", height=5)
    assert build("hero.glb") == ["cast", "body"]
    changed = {stage for stage, stamp in stamps().items() if stamp != before[stage]}
    assert {"actors", "bake", "render"} <= changed and not {"analyze", "identity"} & changed
    Path("hero.glb").rename("Other name.GLB")
    assert not build("Other name.GLB")

    write_model("Other name.GLB", height=2)
    bank.build("actors").refused("changed during the build")


def test_a_bad_model_stops_only_the_songs_that_use_it(bank, songstage):
    for seed, name in enumerate("abc"):
        bank.add(f"{name}.wav", seconds=2, seed=seed)
    Path("torn.glb").write_bytes(b"glTF")
    bank.set_params("songs: {a: {protagonist: torn.glb}, b: {protagonist: gone.obj}}")
    write_model("kit/spire.stl")
    for stray in ("notes.txt", "._spire.stl", "spire.mtl"):
        Path("kit", stray).write_text("no model")
    assert bank.build(last="bake").status == 0
    assert problems(bank, "bodies") == {
        "a": "torn.glb: the model is damaged, or is no GLB file",
        "b": "gone.obj: no such model file",
    }
    assert "kit/spire.stl" in songstage("cast", "c").out

    Path("kit/empty.obj").touch()
    drew = {seed: songstage("cast", "c", "--seed", seed).out for seed in range(12)}
    spared, struck = (next(s for s in drew if name in drew[s]) for name in ("spire.stl", "empty.obj"))
    assert songstage("still", "c", "--at", 1, "-o", "c.png", "--seed", spared).status == 0
    songstage("still", "c", "--at", 1, "-o", "c.png", "--seed", struck).refused("kit/empty.obj", "is empty")


def test_without_a_bank_the_path_is_from_the_working_folder(songstage, song):
    write_model("bodies/protagonist.glb")
    write_model("kit/ignored.stl")
    told = songstage("cast", song, "--set", OWN + "bodies/protagonist.glb").out
    assert "bodies/protagonist.glb" in told and "ignored" not in told
    replacing = songstage("cast", song, "--set", OWN + "bodies/protagonist.glb", "--glb", "bodies")
    replacing.refused("one of your own models")
    with Path("huge.stl").open("wb") as file:
        file.truncate(65 * 2**20)
    songstage("cast", song, "--set", OWN + "huge.stl").refused("huge.stl", "64 MB")


def test_a_worker_gets_the_bytes_that_were_keyed(songstage, song):
    write_model("hero.obj")
    unit = body_units(Request.of([str(song)], Overrides(sets=(OWN + "hero.obj",))).film())["protagonist"]
    here, call_arguments = unit.run(), pickle.loads(pickle.dumps(unit.call_arguments()))
    Path("hero.obj").write_text("edited")
    assert run_task(*call_arguments) == here
    with pytest.raises(BuildError, match=r"hero\.obj changed"):
        unit.call_arguments()
