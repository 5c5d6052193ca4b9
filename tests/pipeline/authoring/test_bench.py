"""`songstage new` and `songstage bench`."""

import json
import re
from pathlib import Path

import av
import numpy as np
import pytest
from coloraide import Color
from manual import page_text

from songstage.engine import api
from songstage.pipeline.authoring.bench.stats import stats_of
from songstage.pipeline.cli.commands.new import start

PAGE = page_text("scenes.md")
NAMES = ["comet", "aurora", "night-swim", "glass", "tide", "moth", "parade"]
COMMANDS = {"shader": ["scene"], "model": ["scene", "--model"], "actor": ["actor"]}


@pytest.fixture
def bench(songstage):
    def run(*arguments):
        result = songstage("bench", *arguments, "--size=64x36", "--world=haze", "--json")
        assert result.status == 0, result.err
        return json.loads(result.out)

    return run


def all_differ(tiles):
    return len({(tile["luma"], tile["chroma"]) for tile in tiles}) == len(tiles) > 1


@pytest.mark.parametrize("kind", COMMANDS)
def test_every_start_draws_and_each_name_gets_its_own(songstage, bench, kind):
    for name in NAMES:
        assert songstage("new", *COMMANDS[kind], name).status == 0
    tiles = [tile for name in NAMES for tile in bench(name)]
    assert all_differ(tiles)
    assert all(tile["lit"] > 0.9 and tile["clipped"] < 0.05 for tile in tiles)
    assert start(kind, "comet") == start(kind, "comet")


def test_new_replaces_nothing_and_refuses_names_that_could_not_be_played(songstage):
    songstage("new", "scene", "comet")
    Path("scenes/comet.glsl").write_text("mine")
    for command in COMMANDS.values():
        songstage("new", *command, "comet").refused("scenes/comet.glsl already exists")
    for name in ("../up", "My Scene", "auto", "rift"):
        songstage("new", "scene", name).refused(name)
    assert [path.read_text() for path in Path().glob("[!.]*/*")] == ["mine"]


def test_strips_grids_and_states(songstage, bench):
    songstage("new", "scene", "comet")
    strip = bench("comet", "--at=40", "--over=2", "--strip=4")
    assert [tile["label"] for tile in strip] == ["40.00 s", "40.50 s", "41.00 s", "41.50 s"]
    assert all_differ(strip)
    grid = bench("comet", "--grid=glow,frames")
    assert len(grid) == 9 and all_differ(grid)
    assert bench("comet", "--param=glow=3", "--param=frames=2")[0]["luma"] == grid[6]["luma"]
    assert all_differ(bench("geodesic", "--state=all", "--plan=lattice"))
    for option, words in [
        ("--param=glo=1", "nearest is glow"),
        ("--param=glow=9", "range"),
        ("--param=glow=0", "range"),
        ("--at=999", "outside"),
    ]:
        songstage("bench", "comet", option).refused(words)


def test_it_draws_ours_and_with_a_song(bench, song):
    assert all_differ([*bench("pylon-field"), *bench("pylon-field", "--song", song), *bench("light-bed")])


def test_watching_redraws_at_a_save_and_keeps_the_last_good_picture(songstage, monkeypatch):
    songstage("new", "scene", "comet")
    scene, pictures = Path("scenes/comet.glsl"), []
    text = scene.read_text()
    saves = [
        text.replace("vec4(colour,", "vec4(0.2 * colour,"),
        text.replace("vec4(colour,", "vec4(oops,"),
        text,
    ]

    def between_looks(_):
        pictures.append(Path("comet.bench.png").read_bytes())
        if not saves:
            raise KeyboardInterrupt
        scene.write_text(saves.pop(0))

    monkeypatch.setattr("time.sleep", between_looks)
    result = songstage("bench", "comet", "--watch", "--size=64x36")
    assert result.status == 0 and result.err.count("error: scenes/comet.glsl:") == 1
    assert pictures[3] == pictures[0] != pictures[1] == pictures[2]


def test_chroma_is_that_of_oklch():
    figures = stats_of(np.full((4, 4, 3), (200, 40, 90), np.uint8))
    assert figures.chroma == pytest.approx(Color("rgb(200 40 90)").convert("oklch")["c"], abs=1e-4)


def test_the_manual_lists_the_whole_api_and_its_examples_draw(bench):
    assert not [
        name
        for name in api.__all__
        if not re.search(rf"`[^`\n]*\b{name}\b", PAGE + page_text("locations.md"))
    ]
    examples = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    for path, text in zip((Path("scenes/eight.py"), Path("actors/bud.py")), examples, strict=True):
        path.parent.mkdir()
        path.write_text(text)
    assert all_differ([*bench("eight"), *bench("actors/bud.py")])


def test_an_action_is_played_as_a_strip_or_a_clip(songstage, bench):
    strip = bench("figure", "--plan=knight", "--action=kneel", "--at=40", "--strip=3")
    assert [tile["label"] for tile in strip] == ["40.00 s", "40.90 s", "41.80 s"]
    assert all_differ(strip)
    clip = "creature", "--plan=wolf", "--size=64x36", "--over=0.2", "-o", "run.mp4"
    assert songstage("bench", *clip, "--action=run").status == 0
    with av.open("run.mp4") as container:
        frames = [frame.to_ndarray().tobytes() for frame in container.decode(video=0)]
    assert len(set(frames)) == len(frames) > 4
    songstage("bench", *clip).refused("should end in")
    songstage("bench", "figure", "--action=moonwalk").refused("--action moonwalk")
