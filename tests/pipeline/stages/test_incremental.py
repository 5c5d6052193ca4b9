"""Counts the work that each kind of change costs, and checks what a failed build leaves."""

import json
import re
import shutil
import zipfile
from collections import Counter

import pytest
import zarr
from random_edits import soak

from songstage.pipeline.base.zarr_io import from_zarr
from songstage.pipeline.executor.units import Unit

FEW_FRAMES = "render: {size: 32x18, fps: 2, quality: draft}\n"
SECTIONS = "songs:\n  a:\n    section_times: [6]\n"


@pytest.fixture
def work(bank, songstage, monkeypatch):
    """Builds up to delivery, and counts the units that ran, by task. `status` must foresee the chunks."""
    ran, run = [], Unit.run
    bank.set_params = lambda text: (bank.root / "params.yaml").write_text(FEW_FRAMES + text)
    bank.set_params("")
    monkeypatch.setattr(Unit, "run", lambda unit: ran.append(unit) or run(unit))

    def build(foreseen=True):
        estimate = json.loads(songstage("status", "--json").out)["chunks"]
        ran.clear()
        result = bank.build(last="deliver")
        assert result.status == 0, result.err
        counts = Counter(unit.task.module.rpartition(".")[2] for unit in ran)
        del counts["gl_context"]
        assert re.search(rf"rendered {counts['chunk']} of \d+ chunks", result.err)
        if foreseen:
            assert f"rendered {estimate['render']} of {estimate['of']} chunks" in result.err
        build.chunks = [(unit.inputs["first"], unit.inputs["stop"]) for unit in ran if "take" in unit.inputs]
        return counts

    return build


def frame_hashes(bank, slug):
    chunks = json.loads((bank.root / "data/chunks/_index.json").read_text())["entries"]
    hashes = []
    for name in sorted(name for name in chunks if re.fullmatch(rf"{slug}/\d+\.zip", name)):
        with zipfile.ZipFile(bank.root / "data/chunks" / name) as chunk:
            files = {member: chunk.read(member) for member in chunk.namelist()}
        hashes += map(bytes, from_zarr("frames.zarr", files)["hashes"])
    return hashes


def test_a_sections_scene_the_quality_a_new_song_and_undoing_them(bank, work):
    def set_song(text):
        bank.set_params("songs:\n  a:\n    section_times: [3]\n" + text)

    bank.add("a.wav", seconds=6)
    set_song("    sections: {0: {scene: procession}}")
    work()
    original, hashes = bank.videos, frame_hashes(bank, "a")

    set_song("    sections: {0: {scene: rose-window}}")
    assert work().keys() == {"plan", "chunk", "flash", "sync"}
    cut = work.chunks[-1][1]
    assert work.chunks[0][0] == 0 < cut < len(hashes) == 12
    assert [old == new for old, new in zip(hashes, frame_hashes(bank, "a"), strict=True)] == [
        frame >= cut for frame in range(12)
    ]

    bank.set_params("songs: {a: {section_times: [3], render: {quality: standard}}}")
    assert work().keys() - {"plan"} == {"chunk", "flash", "sync"}

    set_song("    sections: {0: {scene: procession}}")
    assert not work()
    assert bank.videos == original

    added = bank.add("b.wav", seconds=1, seed=1)
    counts = work()
    assert sum(stop - first for first, stop in work.chunks) == 2
    assert [counts[task] for task in ("fingerprint", "analysis", "identity", "cast", "plan")] == [1] * 5
    assert bank.videos["a.mp4"] == original["a.mp4"]

    added.unlink()
    assert not work()
    assert bank.videos == original


@pytest.mark.parametrize("seed", [0, 1])
def test_after_random_edits_a_build_equals_a_clean_one(tmp_path, write_song, seed):
    assert len(list(soak(tmp_path, write_song, seed, edits=6, check_every=6, last="deliver"))) == 6


def test_changes_cost_only_what_they_touch(bank, work):
    song = bank.add("a.wav")
    bank.set_params(SECTIONS)
    assert work()["chunk"] >= 3
    original = bank.videos["a.mp4"]
    assert zarr.open_group(bank.root / "data/analysis/a/signals.zarr", mode="r")["level"].shape[1] == 3

    bank.set_params(SECTIONS + "gate: {composition: {min_lit: 0.5}}")
    assert not work()

    with song.open("ab") as file:
        file.write(b"id3 \x04\0\0\0tags")
    assert work() == {"fingerprint": 1}

    bank.set_params(SECTIONS + "    sections: {1: {reroll: 1}}")
    assert work().keys() == {"plan", "chunk", "flash", "sync"}
    assert (work.chunks[0][0], work.chunks[-1][1]) == (12, 24)
    assert bank.videos["a.mp4"] != original

    bank.set_params(SECTIONS + "    render: {size: 24x24}")
    assert work().keys() == {"chunk", "flash", "sync"}

    bank.set_params(SECTIONS.replace("a:", "album/b:"))
    song.with_name("Album").mkdir()
    song = song.rename(song.with_name("Album") / "B.wav")
    assert not work()
    assert bank.videos == {"album/b.mp4": original}

    (bank.root / "data/videos/mine.mp4").write_bytes(b"the user's own")
    bank.set_params("")
    song.unlink()
    assert not work()
    assert list(bank.videos) == ["mine.mp4"]


def test_a_lost_store_is_refilled_from_the_outs_and_damage_is_repaired(bank, work, own_store):
    bank.add("a.wav", seconds=6)
    work()
    original = bank.videos

    shutil.rmtree(own_store)
    assert work() == {"fingerprint": 1}

    shutil.rmtree(own_store)
    for damaged in ("data/chunks/a/0000000.zip", "data/videos/a.mp4", "data/plans/a/plan.json"):
        (bank.root / damaged).write_bytes((bank.root / damaged).read_bytes()[:-9])
    assert work(foreseen=False) == {"fingerprint": 1, "plan": 1, "chunk": 1, "soundtrack": 1}

    for entry in own_store.rglob("*.zip"):
        entry.write_bytes(entry.read_bytes()[:-1])
    assert work(foreseen=False)["analysis"] == 1
    assert bank.videos == original


def test_a_finished_video_needs_no_gl_and_a_changed_one_is_redrawn_whole_elsewhere(bank, work, monkeypatch):
    bank.add("a.wav")
    bank.set_params(SECTIONS)
    work()
    monkeypatch.setattr("songstage.pipeline.tasks.gl_context.renderer_name", lambda: "another card")
    assert not work()
    assert "drawn elsewhere" in bank.build("variety").err + str(bank.metrics)
    bank.set_params(SECTIONS + "    sections: {1: {reroll: 1}}")
    work(foreseen=False)  # only GL can say that the card is another
    assert sum(stop - first for first, stop in work.chunks) == 24


def test_an_interrupted_build_keeps_the_video_and_the_finished_chunks(bank, work, monkeypatch):
    bank.add("a.wav")
    work()
    original, run, started = bank.videos, Unit.run, []

    def interrupted(unit):
        if "take" in unit.inputs:
            started.append(unit)
            if len(started) == 2:
                raise KeyboardInterrupt
        return run(unit)

    bank.set_params("seed: 1")
    with monkeypatch.context() as patch:
        patch.setattr(Unit, "run", interrupted)
        assert bank.build().status == 130
    assert bank.videos == original
    work()
    assert work.chunks[0][0] == started[1].inputs["first"] > 0
