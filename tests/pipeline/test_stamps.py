"""Code stamps miss no file, and an edit costs only the work that reads the edited file."""

import json
import os
import pkgutil
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

import pytest

from songstage.engine.scenes.catalog import cards, scene_file
from songstage.pipeline.stage_stamps import STAGE_PARAMS, stage_module
from songstage.pipeline.stamps import reachable

TASKS = [
    f"songstage.pipeline.tasks.{m.name}"
    for m in pkgutil.iter_modules([str(files("songstage.pipeline.tasks"))])
]

LOADED = """
import importlib, json, sys
loaded = {}
for name in sys.argv[1:]:
    for ours in [module for module in sys.modules if module.startswith("songstage.")]:
        del sys.modules[ours]
    importlib.import_module(name)
    loaded[name] = [module.__file__ for ours, module in sys.modules.items() if ours.startswith("songstage.")]
print(json.dumps(loaded))
"""

KEYS = """
import json, sys
from songstage.pipeline.footage import shot_at
from songstage.pipeline.params_file import Overrides
from songstage.pipeline.request import Request
from songstage.pipeline.stages import analyze, bake, render

film = Request.of(sys.argv[1:2], Overrides(sets=sys.argv[2:])).film()
keys = {"analysis": analyze.analysis_unit(film).key}
keys["bodies"] = [unit.key for unit in bake.body_units(film).values()]
for frames, unit in render.reel_of(film).chunks().items():
    keys.setdefault(shot_at(film, frames.start).scene, []).append(unit.key)
print(json.dumps(keys))
"""


def python(script, *arguments, **options):
    return json.loads(subprocess.check_output([sys.executable, "-c", script, *arguments], **options))


def test_a_stamp_covers_every_module_that_python_loads():
    loaded = python(LOADED, *TASKS, *map(stage_module, STAGE_PARAMS))
    assert len(loaded) > 20
    for module, paths in loaded.items():
        assert {Path(path).resolve() for path in paths} <= reachable(module), module


@pytest.mark.parametrize(
    ("task", "package", "pattern"),
    [
        ("chunk", "shaders", "*.glsl"),
        ("probes", "shaders", "*.glsl"),
        ("cast", "engine.actors.library", "*.py"),
        ("body", "engine.actors.library", "*.py"),
    ],
)
def test_a_stamp_covers_files_that_are_loaded_by_name(task, package, pattern):
    wanted = set(Path(str(files(f"songstage.{package}"))).resolve().rglob(pattern))
    assert wanted and wanted <= reachable(f"songstage.pipeline.tasks.{task}")


@pytest.fixture
def installed(tmp_path):
    """A copy of songstage to edit, which Python finds with `tmp_path` on its path."""
    for package in ("engine", "pipeline", "shaders"):
        shutil.copytree(str(files(f"songstage.{package}")), tmp_path / "songstage" / package)
    return tmp_path / "songstage"


def test_an_edit_changes_only_the_keys_that_read_it(song, installed, tmp_path):
    first, second = (card.name for card in cards()[:2])
    sets = ["section_times=[6]", f"sections.0.scene={first}", f"sections.1.scene={second}"]

    def keys():
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return python(
            KEYS, song, *(f"songs.a-song.{setting}" for setting in sets), cwd=tmp_path, env=environment
        )

    def changed_by(path, comment="# edited"):
        nonlocal before
        with (installed / path).open("a") as file:
            file.write(f"\n{comment}\n")
        earlier, before = before, keys()
        return {name for name in before if before[name] != earlier[name]}

    before = keys()
    assert changed_by(f"engine/scenes/{scene_file(second).name}") == {second}
    assert changed_by("shaders/common.glsl", "// edited") == {first, second}
    # The same meshes and signals come out, so no chunk is drawn again.
    assert changed_by("engine/actors/bake.py") == {"bodies"}
    assert changed_by("engine/audio/analysis.py") == {"analysis"}


def test_an_edit_of_one_scene_redraws_only_the_chunks_that_show_it(
    write_song, installed, own_store, tmp_path
):
    song = write_song(tmp_path / "a.wav", seconds=6)
    sets = ["section_times=[3]", "sections.0.scene=procession", "sections.1.scene=rose-window"]
    command = ["songstage", "video", song, "-o", "a.mp4", "--size=32x18", "--fps=2", "--quality=draft"]
    command += [f"--set=songs.a.{setting}" for setting in sets]

    def new_entries():
        before = set(own_store.rglob("*.zip"))
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}, check=True)
        return [name for path in set(own_store.rglob("*.zip")) - before for name in ZipFile(path).namelist()]

    chunks = new_entries().count("segment.mp4")
    with (installed / "engine/scenes/rose_window.py").open("a") as file:
        file.write("\n# edited\n")
    made = new_entries()
    assert 0 < made.count("segment.mp4") < chunks
    assert not [name for name in made if name.startswith(("score.json", "body.zarr"))]


@pytest.mark.parametrize("module", ["cli", "commands.building", "stages.stamp", "stages.demo", "stages.gate"])
def test_what_runs_every_time_imports_nothing_heavy(module):
    script = f"import json, sys, songstage.pipeline.{module}; print(json.dumps(list(sys.modules)))"
    assert not {"av", "distributed", "librosa", "moderngl", "numpy", "zarr"} & set(python(script))
