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

from songstage.pipeline.bank.stage_stamps import STAGE_PARAMS, stage_module
from songstage.pipeline.base.code_hash import reachable
from songstage.pipeline.base.parsed_source import parse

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
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.frame_inputs import shot_at
from songstage.pipeline.film.steps import analyze, bake, chunks

film = Request.of(sys.argv[1:2], Overrides(sets=sys.argv[2:])).film()
keys = {"analysis": analyze.analysis_unit(film).key}
keys["bodies"] = [unit.key for unit in bake.body_units(film).values()]
for frames, unit in chunks.chunked_video(film).chunks().items():
    keys.setdefault(shot_at(film, frames.start).scene, []).append(unit.key)
print(json.dumps(keys))
"""

REACHED = """
import json, sys
from pathlib import Path
from songstage.pipeline.base.code_hash import reachable

starts = [Path(name).resolve() for name in sys.argv[1:]]
scenes = frozenset({starts[0].parent})
print(json.dumps([[path.name for path in reachable(start, scenes)] for start in starts]))
"""
EDIT = "\nEDITED = 1\n"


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


def python_with(installed, script, *arguments):
    environment = os.environ | {"PYTHONPATH": str(installed.parent)}
    return python(script, *arguments, cwd=installed.parent, env=environment)


def keys_of(song, installed, *sets):
    return python_with(installed, KEYS, song, *(f"songs.a-song.{setting}" for setting in sets))


def append(path, text):
    with path.open("a") as file:
        file.write(text)


def test_a_shader_and_its_includes_count_only_for_that_scene(installed):
    (scenes := installed / "shaders/scenes").joinpath("own").mkdir()
    texts = {"a": '#include "own/x.glsl"', "b": "", "own/x": '#include "y.glsl"', "own/y": ""}
    for name, text in texts.items():
        (scenes / f"{name}.glsl").write_text(text)
    (loader := installed / "loader.py").write_text('files("songstage.shaders")')
    a, b, shared = map(set, python_with(installed, REACHED, scenes / "a.glsl", scenes / "b.glsl", loader))
    assert (a, b) == ({"a.glsl", "x.glsl", "y.glsl"}, {"b.glsl"})
    assert "house.glsl" in shared
    assert not shared & {"a.glsl", "y.glsl", "coverage.json"}


def test_an_edit_changes_only_the_keys_that_read_it_and_a_comment_none(song, installed):
    sets = ["section_times=[6]", "sections.0.scene=assembly", "sections.1.scene=city"]

    def changed_by(text, *patterns):
        nonlocal before
        for path in (path for pattern in patterns for path in installed.glob(pattern)):
            append(path, text)
        earlier, before = before, keys_of(song, installed, *sets)
        return {name for name in before if before[name] != earlier[name]}

    before = keys_of(song, installed, *sets)
    for path in installed.rglob("*.glsl"):
        append(path, "\n// edited\n/* and again */\n")
    assert not changed_by('\n# songstage.engine.api\n"""Edited."""\n', "**/*.py")
    assert changed_by(EDIT, "engine/scenes/sets/town.py", "engine/scenes/library/rift.py") == {"city"}
    # The same meshes and signals come out, so no chunk is drawn again.
    assert changed_by(EDIT, "engine/actors/bake.py", "engine/audio/analysis.py") == {"analysis", "bodies"}
    assert changed_by("const float EDITED = 1.0;\n", "shaders/lib/common.glsl") == {"assembly", "city"}


def test_a_new_world_or_scene_changes_only_the_shots_that_it_wins(song, installed):
    sets = ["section_times=[3, 6, 9]", "sections.0.scene=assembly", "world=haze"]
    before = keys_of(song, installed, *sets)
    shutil.copy(installed / "engine/look/worlds/nocturne.py", installed / "engine/look/worlds/dusk.py")
    scene = (installed / "engine/scenes/library/procession.py").read_text()
    for name in ("parade", "pageant"):
        (installed / f"engine/scenes/library/{name}.py").write_text(
            scene.replace('"procession"', f'"{name}"')
        )
    after = keys_of(song, installed, *sets)
    shots = after.keys() - {"analysis", "bodies"}
    kept = {key for scene in shots - {"parade", "pageant"} for key in after[scene]}
    assert kept and kept <= {key for scene in before.keys() - {"analysis", "bodies"} for key in before[scene]}
    assert "parade" in keys_of(song, installed, "world=dusk", "scene=parade")


@pytest.mark.parametrize(
    ("name", "one", "other", "alike"),
    [
        ("a.py", "def f(a):\n  'Doc.'\n  return (a+1)  # why", "def f(a):\r\n    return a + 1\r\n", True),
        ("a.py", "x = 1", "x = 1.0", False),
        ("a.py", "x = '# one'", "x = '# two'", False),
        ("a.py", "x = f'{a}b'", "x = f'{a!r}b'", False),
        ("a.py", "{**a, b: c}", "{b: a, **c}", False),
        ("a.glsl", "float a; // one\n/* two */\n", "float a;\r\n", True),
        ("a.glsl", "/* card\nsize = 1\n*/", "/* card\nsize = 2\n*/", False),
        ("a.glsl", "#define A 1\nB", "#define A 1 B", False),
    ],
)
def test_what_counts_as_an_edit(name, one, other, alike):
    assert (parse(name, one.encode()).digest == parse(name, other.encode()).digest) == alike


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
    append(installed / "engine/scenes/library/rose_window.py", EDIT)
    made = new_entries()
    assert 0 < made.count("segment.mp4") < chunks
    assert not [name for name in made if name.startswith(("score.json", "body.zarr"))]


@pytest.mark.parametrize(
    "module",
    ["cli", "cli.commands.build", "cli.commands.stage", "stages.stamp", "stages.demo", "stages.gate"],
)
def test_what_runs_every_time_imports_nothing_heavy(module):
    script = f"import json, sys, songstage.pipeline.{module}; print(json.dumps(list(sys.modules)))"
    assert not {"av", "distributed", "librosa", "moderngl", "numpy", "zarr"} & set(python(script))
