"""Listing runs no code, and code that came with a clone runs only once its bank is allowed."""

import json
import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from compared_banks import call, new_bank
from manual import CHECKOUT
from studio_client import running_studio

from songstage.pipeline.assets.allowed_code import is_allowed
from songstage.pipeline.base.vcs import DVC

SMALL = "render: {size: 64x36, fps: 2, quality: draft}\ntitles: false\n"
WITNESS = "import pathlib\npathlib.Path({!r}).touch()\nfrom songstage.engine.api import *\n"
SCENE = """ABOUT = "A ring."
CARD = Card(about=ABOUT, roles=("protagonist",), tension=1 / 3,
            params={"wide": Param(range=(0, 2), default=1, about="Metres.")})
def stage(take):
    rig = Rig(take.shot, take.subject("protagonist"), 0)
    def frame(t):
        batches, lamp = take.troupe("protagonist", t, (0, 0, 0)), take.lamp("protagonist", t)
        return Frame(rig.camera(take.rhythm, t), 0, batches, lamp, take.markings("none", 1, t))
    return frame
"""
ACTOR = 'PLANS = {"bud": BodyPlan(lambda shop: {"box": Manifold.cube((1, 1, 1))}, [], {})}\n'


@pytest.fixture
def witness(tmp_path):
    """A file that exists once any of the code has run."""
    return tmp_path / "ran"


@pytest.fixture
def add_code(witness):
    def add(root):
        for name, text in (("scenes/ring.py", SCENE), ("actors/bud.py", ACTOR)):
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_text(WITNESS.format(str(witness)) + text)

    return add


@pytest.fixture(scope="module")
def made_here(tmp_path_factory, write_song):
    with pytest.MonkeyPatch.context() as patch:
        root = new_bank(tmp_path_factory.mktemp("allowed") / "origin", patch)
        write_song(root / "data/songs/a.wav", seconds=2)
        (root / "params.yaml").write_text(SMALL + "scene: solo\n")
        call(root, "git", "add", ".")
        call(root, "git", "commit", "-m", "Add a song")
    return root


@pytest.fixture
def clone(made_here, songstage, tmp_path, monkeypatch):
    call(tmp_path, "git", "clone", made_here, "clone")
    monkeypatch.chdir(tmp_path / "clone")
    return tmp_path / "clone"


@pytest.fixture
def runs(songstage, add_code, witness, monkeypatch):
    """Whether the code of a bank runs. The code is new each time, since a process runs a card only once."""

    def runs(root):
        monkeypatch.chdir(root)
        add_code(root)
        with (root / "scenes/ring.py").open("a") as file:
            file.write(f"# {root.name} {len(asked)}\n")
        asked.append(root)
        witness.unlink(missing_ok=True)
        result = songstage("plan", "a", "--scene=ring")
        assert witness.exists() == (result.status == 0) == ("songstage allow" not in result.err), result.err
        return witness.exists()

    asked = []
    return runs


def test_listing_runs_nothing_and_shows_what_a_card_writes_out(songstage, add_code, witness, tmp_path):
    add_code(tmp_path)
    Path("scenes/made.py").write_text(WITNESS.format(str(witness)) + "CARD = make()\n")
    assert "A ring." in songstage("scenes").out
    made, ring = (card for card in json.loads(songstage("scenes", "--json").out) if card["own"])
    assert (ring["roles"], ring["params"]["wide"]["range"], ring["tension"]) == (
        ["protagonist"],
        [0, 2],
        None,
    )
    assert (made["name"], made["about"], made["roles"]) == ("made", "", None)
    assert not witness.exists()


@pytest.mark.parametrize("params", ["scene: ring", "actors: {chorus: bud}"])
def test_no_command_runs_a_clones_code_until_it_is_allowed(clone, songstage, add_code, witness, params):
    add_code(clone)
    Path("params.yaml").write_text(SMALL + params)
    commands = ["status", "sheet a -o s.png", "still a --at 1 -o s.png", "video a -o v.mp4", "build a"]
    commands += ["keep a", "bench ring", "bench bud", "check", "check ring", "gallery"]
    for command in (*commands, "plan a" if "scene" in params else "cast a"):
        result = songstage(*command.split())
        assert result.status, command
        assert all(word in result.err for word in ("scenes/ring.py", "actors/bud.py", "songstage allow"))
    stages = ("stamp", "demo", "analyze", "identity", "actors", "bake", "direct")
    failed = next(result for stage in stages if (result := songstage("stage", stage)).status)
    assert "songstage allow" in failed.err  # as a failure of the stage, which DVC does not record
    assert not witness.exists()

    assert "scenes/ring.py" in songstage("allow").out
    assert songstage("build", "a").status == 0
    assert witness.exists()
    assert ".songstage" not in call(clone, "git", "status", "--short")


def test_the_studio_lists_a_clones_scenes_and_draws_them_once_allowed(clone, songstage, add_code, witness):
    add_code(clone)
    with running_studio(clone) as studio:
        scenes = studio.get("outline", song="a").json()["scenes"]
        assert {"name": "ring", "about": "A ring.", "param": "scene"} in scenes
        Path("params.yaml").write_text(SMALL + "scene: ring")
        studio.get("state")
        assert "songstage allow" in studio.get("frame", song="a", frame=1).problem
        assert not witness.exists()
        assert songstage("allow").status == 0
        assert studio.get("frame", song="a", frame=1).status == 200


def test_building_a_clone_or_adding_to_it_allows_no_code_that_comes_later(clone, songstage, runs):
    assert songstage("build", "a").status == 0
    assert songstage("new", "scene", "comet").status == 0
    assert songstage("plan", "a", "--scene=comet").status == 0
    assert not runs(clone)


def test_a_bank_made_here_is_allowed_with_its_experiments_but_no_other_copy(made_here, runs, tmp_path):
    copy = shutil.copytree(made_here, tmp_path / "unzipped")
    assert not runs(copy)
    assert not runs(shutil.copytree(made_here, copy / ".dvc/tmp/exps/one"))
    for place, expected in ((".dvc/tmp/exps/one", True), ("inside", False)):
        call(made_here, "git", "clone", ".", place)
        assert runs(made_here / place) == expected


def test_a_bank_stays_allowed_when_moved_but_a_clone_in_its_place_is_not(clone, made_here, songstage, runs):
    assert songstage("allow").status == 0
    assert runs(clone.rename(clone.with_name("moved")))
    call(made_here, "git", "clone", ".", clone)
    assert not runs(clone)


def test_a_clone_cannot_pass_for_songstages_checkout(clone, runs):
    assert is_allowed(CHECKOUT)
    (clone / "pipeline/bank/templates").mkdir(parents=True)
    shutil.copy("dvc.yaml", "pipeline/bank/templates")
    assert not runs(clone)


@pytest.mark.parametrize("built_here", [True, False])
def test_a_bank_that_0_2_built_here_is_allowed(clone, songstage, runs, built_here, monkeypatch):
    monkeypatch.setattr(
        "songstage.pipeline.assets.allowed_code.WRITING_SECONDS", 1800
    )  # however slow this machine is
    assert songstage("build", "a").status == 0
    [path] = clone.glob("history/a/*.json")
    record = {key: json.loads(path.read_text())[key] for key in ("format", "slug", "songstage", "video")}
    # As 0.2.0 leaves it, or as a copy made an hour later is.
    written = datetime.now(UTC) - timedelta(hours=not built_here)
    path.write_text(json.dumps(record | {"time": written.isoformat()}))
    assert runs(clone) == built_here
    assert songstage("build", "a", "--seed=1").status == 0
    shutil.rmtree("history")
    assert runs(clone) == built_here


def test_outside_a_bank_only_what_is_typed_or_made_by_new_runs(songstage, add_code, witness, tmp_path, song):
    add_code(tmp_path)
    shutil.copy("actors/bud.py", "actors/solo.py")
    assert "songstage allow" in songstage("gallery").err
    songstage("bench", "solo").refused("actors/solo.py", "songstage allow")  # meant for our scene
    assert not witness.exists()
    assert songstage("bench", "ring", "--size=64x36").status == 0
    assert songstage("cast", song, "--set=actors.chorus=bud").status == 0
    assert songstage("keep", song, "--scene=ring").status == 0
    songstage("plan", song).refused("scenes/ring.py", "songstage allow")  # a kept film may have come with it
    assert songstage("new", "scene", "comet").status == 0
    shutil.rmtree("kept")
    assert songstage("keep", song, "--scene=comet").status == 0
    assert "comet" in songstage("plan", song).out


@pytest.mark.parametrize("name", ["dvc.yaml", "kit/dvc.yaml"])
def test_a_clones_own_stage_commands_are_code_too(clone, songstage, name):
    text = Path("dvc.yaml").read_text().replace("songstage stage demo", "echo songstage stage demo")
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    songstage("build").refused(name, "songstage allow")


def test_a_clones_python_files_do_not_stand_in_for_dvc(clone, witness):
    Path("dvc.py").write_text(f"open({str(witness)!r}, 'w')")
    subprocess.run([*DVC, "--version"], check=True, capture_output=True)
    assert not witness.exists()
