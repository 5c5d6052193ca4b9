"""The user's own scenes and actors in the pipeline: tracked by hash, run from bytes, and blamed by line."""

import json
import pickle
import shutil
from pathlib import Path

import av
import pytest
from manual import run_page
from PIL import Image

from songstage.engine.plugin_loader import run_plugin
from songstage.pipeline.assets.plugins import Plugins
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.experiments import copy_untracked_inputs
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.vcs import ask_git
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.executor.units import run_task
from songstage.pipeline.film.frame_inputs import shot_at
from songstage.pipeline.film.steps.actors import cast_of
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.film.steps.direct import plan_of

SMALL = "render: {size: 64x36, fps: 2, quality: draft}\ntitles: false\n"
WASH = """/* card
family = "minimal"
about = "A wash."
textures = { paper = "paper.png" }
*/
#include "parts/tint.glsl"
vec4 scene(Point at) { return vec4(TINT * read(paper, at.uv).rgb, 1.0); }
"""
RING = """from songstage.engine.api import *
from sizes import SIZE
CARD = Card(about="A ring.", roles=("protagonist", "bud"))
def stage(take):
    rig = Rig(take.shot, take.subject("protagonist"), 0)
    def frame(t):
        batches = take.troupe("bud", t, (0, 0, 0), scale=SIZE)
        return Frame(rig.camera(take.rhythm, t), 0, batches, take.lamp("bud", t), take.markings("none", 1, t))
    return frame
"""
BUD = """from songstage.engine.api import *
def build(shop):
    return {"box": Manifold.cube((1, 1, float(read("height.txt"))))}
PLANS = {"bud": BodyPlan(build, [turn("box", Z, "spin", 1)], {})}
"""
FILES = {
    "scenes/wash.glsl": WASH,
    "scenes/parts/tint.glsl": "const float TINT = 0.5;\n",
    "scenes/ring.py": RING,
    "scenes/sizes.py": "SIZE = 1\n",
    "scenes/broken.py": "CARD = (\n",
    "actors/bud.py": BUD,
    "actors/height.txt": "2",
}
SECTIONS = (
    "songs: {a: {section_times: [3, 6], sections: {0: {scene: wash}, 1: {scene: ring}, 2: {scene: solo}}}}"
)


@pytest.fixture
def own(bank):
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    Image.new("RGB", (2, 2), "orange").save("scenes/paper.png")
    bank.add("a.wav", seconds=9)
    return bank


def film(params=None, slug="a"):
    if params is not None:
        Path("params.yaml").write_text(SMALL + params)
    return Request.of([slug], Overrides()).film()


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))


def test_an_edit_reaches_only_the_chunks_that_show_it_and_dvc_hears_of_it(own):
    def state():
        assert own.build(last="stamp").status == 0
        now = film()
        chunks = {
            unit.key: shot_at(now, frames.start).scene for frames, unit in chunked_video(now).chunks().items()
        }
        assert {*chunks.values()} == {"wash", "ring", "solo"}
        return chunks, Path("data/stamps/render.json").read_text()

    def costs():
        nonlocal keys, stamp
        earlier, stamped, (keys, stamp) = keys, stamp, state()
        redrawn = {scene for key, scene in keys.items() if key not in earlier}
        assert (stamp != stamped) == bool(redrawn)
        return redrawn

    film(SECTIONS)
    keys, stamp = state()
    edit("scenes/parts/tint.glsl", "0.5", "0.6")
    assert costs() == {"wash"}
    Image.new("RGB", (2, 2), "teal").save("scenes/paper.png")
    assert costs() == {"wash"}
    edit("scenes/sizes.py", "1", "2")
    assert costs() == {"ring"}
    edit("actors/height.txt", "2", "3")
    assert costs() == {"ring"}
    edit("scenes/broken.py", "(", "[")
    assert not costs()


def test_a_warm_worker_needs_no_disk_and_keeps_no_stale_copy(own):
    def parcels():
        return [
            pickle.dumps(unit.call_arguments()) for unit in chunked_video(film(SECTIONS)).chunks().values()
        ][:2]

    before = parcels()
    edit("scenes/parts/tint.glsl", "0.5", "0.1")
    edit("scenes/sizes.py", "1", "0.2")
    after = parcels()
    shutil.rmtree("scenes"), shutil.rmtree("actors")
    for old, new in zip(before, after, strict=True):
        first, edited, again = (run_task(*pickle.loads(it))["segment.mp4"] for it in (old, new, old))
        assert first == again != edited


def test_they_play_when_named_and_are_cast_only_when_added(own):
    def seen(params):
        films = [film(f"seed: {seed}\n{params}") for seed in range(8)]
        scenes = {shot.scene for each in films for shot in plan_of(each).shots}
        return scenes | {(actor.role, actor.archetype) for each in films for actor in cast_of(each).actors}

    lead, chorus = ("protagonist", "actors/bud.py"), ("chorus", "actors/bud.py")
    mine = {"wash", "ring", lead, chorus}
    assert not seen("scenes: {avoid: broken}\nparams: {broken: {glow: 1}}") & mine
    assert seen("scene: wash\nactors: {chorus: bud}") & mine == {"wash", chorus}
    assert {layer.scene for shot in plan_of(film("layers: wash")).shots for layer in shot.layers} >= {"wash"}
    edit("scenes/ring.py", "about=", "tension=0, also_at=1, about=")
    added = seen("scenes: {add: ring}\nactors: {add: bud}")
    assert added & mine == {"ring", lead}
    assert any(name not in mine for name in added if isinstance(name, str) or name[0] == "protagonist")


def test_a_kept_film_holds_them_without_params(own, songstage):
    film("scene: ring\nactors: {chorus: bud}")
    assert songstage("keep", "a").status == 0
    kept = film("")
    assert {shot.scene for shot in plan_of(kept).shots} == {"ring"}
    assert "actors/bud.py" in [actor.archetype for actor in cast_of(kept).actors]
    own.build(last="stamp")
    assert "scenes/sizes.py" in Path("data/stamps/render.json").read_text()
    assert "actors/height.txt" in Path("data/stamps/bake.json").read_text()


def test_a_location_of_ones_own_is_pinned_added_kept_and_tracked(own, songstage):
    def places(params):
        return {shot.location for seed in range(6) for shot in plan_of(film(f"seed: {seed}\n{params}")).shots}

    def keys():
        return {unit.key for unit in chunked_video(film("")).chunks().values()}

    assert songstage("new", "location", "cove").status == 0
    assert "cove" not in places("") and "cove" in places("locations: {add: cove}")
    assert "cove" in [it["name"] for it in json.loads(songstage("looks", "--json").out)["locations"]]
    film("location: cove")
    assert songstage("keep", "a").status == 0
    assert {shot["location"] for shot in json.loads(songstage("plan", "a", "--json").out)["shots"]} == {
        "cove"
    }
    before = keys()
    assert {shot.location for shot in plan_of(film("")).shots} == {"cove"}
    edit("scenes/cove.py", '"close"', '"medium"')
    assert not before & keys()
    failed = songstage("still", "a", "--at", "1", "-o", "a.png")
    assert failed.status == 1 and "scenes/cove.py:8: it has no close vantage" in failed.err


def test_a_broken_file_stops_only_the_song_that_names_it(own, songstage):
    own.add("b.wav", seconds=2, seed=1)
    film("scene: wash\nsongs: {a: {scene: broken}}")
    assert "skipping a: scenes/broken.py:1: SyntaxError" in own.build(last="deliver").err
    assert list(own.videos) == ["b.mp4"]
    listed = songstage("scenes", "--json")
    assert [card["name"] for card in json.loads(listed.out) if card["own"]] == ["ring", "wash"]
    assert listed.err.startswith("skipping scenes/broken.py:1") and len(listed.err.splitlines()) == 1
    Path("scenes/void.py").write_text(RING)
    songstage("plan", "b", "--scene", "void").refused("scenes/void.py", "rename")


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("scenes/ring.py", "scale=SIZE", "scale=SIZ", ["scenes/ring.py:7: NameError"]),
        ("scenes/ring.py", 'troupe("bud"', 'troupe("chorus"', ["scenes/ring.py:7:", "roles of its card"]),
        ("scenes/ring.py", '"bud"))', '"bug"))', ["scenes/ring.py:", "'bug'", "nearest is bud"]),
        ("scenes/ring.py", "about=", "abuot=", ["scenes/ring.py:3:", "about"]),
        ("scenes/ring.py", "0, batches", "0, [batches]", ["scenes/ring.py:6:", "flat list"]),
        ("scenes/ring.py", "    return frame", "", ["scenes/ring.py:4:", "should return"]),
        ("scenes/sizes.py", "1", "float('nan')", ["scenes/ring.py:6:", "finite"]),
        ("scenes/sizes.py", "1", "1 / 0", ["scenes/sizes.py:1: ZeroDivisionError"]),
        ("scenes/sizes.py", "1", "open('params.yaml')", ["scenes/sizes.py:1:", "read("]),
        ("actors/bud.py", 'turn("box"', 'turn("lid"', ["actors/bud.py:2:", "'lid'"]),
        ("actors/bud.py", '"spin"', '"spun"', ["actors/bud.py:4:", "drive"]),
        ("actors/bud.py", "height.txt", "width.txt", ["actors/bud.py:3:", "actors/width.txt"]),
        ("actors/height.txt", "2", "0", ["actors/bud.py:2:", "no volume"]),
        ("scenes/parts/tint.glsl", "0.5", "oops", ["scenes/parts/tint.glsl:1:", "oops"]),
    ],
)
def test_an_error_is_one_line_that_names_the_users_own(own, songstage, name, old, new, words):
    edit(name, old, new)
    songstage("bench", "wash" if name.endswith(".glsl") else "ring", "--size=64x36").refused(*words)


def test_helpers_are_imported_as_python_would_from_files_as_people_save_them(tmp_path):
    files = {
        "a.py": "import random, lib.deep\nfrom lib import near\nfrom . import flat\n"
        "SUM = lib.deep.A + near.B + flat.C",
        "lib/deep.py": "from .near import B\nA = 10 * B",
        "lib/near.py": "\ufeffB = 2\r\n# \xe9\r\n",
        "flat.py": "from __future__ import annotations\nimport dataclasses\n"
        "@dataclasses.dataclass\nclass K:\n    c: int = 100\nC = K().c",
        "random.py": "raise SystemExit",
        "a/frame 1.txt": "",
        "a/.DS_Store": "",
    }
    for name, text in files.items():
        (tmp_path / "scenes" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "scenes" / name).write_bytes(text.encode())
    bundle = Plugins(tmp_path, ["scenes/a"]).scene("a")
    assert {name.removeprefix("scenes/") for name in bundle.files} == {*files} - {"random.py", "a/.DS_Store"}
    assert run_plugin(bundle.entry, bundle.files)["SUM"] == 122


def test_a_manifest_carries_them_and_runs_them_only_when_told(own, songstage, tmp_path_factory, monkeypatch):
    witness = tmp_path_factory.mktemp("witness") / "ran"
    edit("scenes/sizes.py", "SIZE", f"import pathlib\npathlib.Path({str(witness)!r}).touch()\nSIZE")
    film(SECTIONS + "\nactors: {chorus: bud}")
    assert own.build(last="deliver").status == 0
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    assert songstage("publish", "--bundle", "-o", elsewhere / "m.json").status == 0
    shutil.copytree("data/songs", elsewhere / "songs")
    monkeypatch.chdir(elsewhere)
    listed = json.loads(Path("m.json").read_text())["songs"]["a"]["files"]
    assert {*listed} == {*FILES, "scenes/paper.png"} - {"scenes/broken.py"}

    witness.unlink()
    command = "reproduce", "m.json", "--songs", "songs", "-o", "out"
    songstage(*command).refused("scenes/ring.py", "--run-code")
    assert not witness.exists()
    assert songstage(*command, "--run-code").status == 0
    assert Path("out/a.mp4").read_bytes() == own.videos["a.mp4"]


def test_a_queued_experiment_gets_those_that_git_does_not_track(own, monkeypatch):
    ask_git(own.root, "init")
    copy = own.root / ".dvc/tmp/exps/one"
    copy.mkdir(parents=True)
    shutil.copy("params.yaml", copy)
    monkeypatch.setenv("DVC_ROOT", str(own.root))
    copy_untracked_inputs(Bank(copy))
    assert Plugins(copy).scene("ring").files == Plugins(own.root).scene("ring").files


def test_the_manuals_walk_ends_in_a_video(tmp_path, write_song):
    write_song(tmp_path / "song.wav", seconds=2)
    run_page("scenes.md", tmp_path)
    assert (tmp_path / "album/comet.bench.png").exists()
    with av.open(tmp_path / "album/data/videos/song.mp4") as video:
        assert video.streams.video[0].frames == 20


def test_the_manuals_location_is_drawn(tmp_path, write_song):
    write_song(tmp_path / "song.wav", seconds=2)
    run_page("locations.md", tmp_path)
    assert Image.open(tmp_path / "cove.png").size == (320, 180)
