"""Counts the work that each kind of change costs, and checks what a failed build leaves."""

import re
import shutil
from collections import Counter

import pytest
import zarr

from songstage.pipeline.units import Unit

SECTIONS = "songs:\n  a:\n    section_times: [6]\n"


@pytest.fixture
def work(bank, monkeypatch):
    """Builds up to delivery, and counts the units that ran, by task."""
    ran, run = [], Unit.run
    monkeypatch.setattr(Unit, "run", lambda unit: ran.append(unit) or run(unit))

    def build():
        ran.clear()
        result = bank.build(last="deliver")
        assert result.status == 0, result.err
        counts = Counter(unit.task.module.rpartition(".")[2] for unit in ran)
        del counts["renderer"]
        assert re.search(rf"rendered {counts['chunk']} of \d+ chunks", result.err)
        build.chunks = [(unit.inputs["first"], unit.inputs["stop"]) for unit in ran if "take" in unit.inputs]
        return counts

    return build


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
    assert work() == {"recording": 1}

    bank.set_params(SECTIONS + "    sections: {1: {reroll: 1}}")
    assert work().keys() == {"plan", "chunk", "flash", "sync"}
    assert (work.chunks[0][0], work.chunks[-1][1]) == (60, 120)
    assert bank.videos["a.mp4"] != original

    bank.set_params(SECTIONS + "    render: {size: 96x96}")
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
    assert work() == {"recording": 1}

    shutil.rmtree(own_store)
    for damaged in ("data/chunks/a/0000000.zip", "data/videos/a.mp4", "data/plans/a/plan.json"):
        (bank.root / damaged).write_bytes((bank.root / damaged).read_bytes()[:-9])
    assert work() == {"recording": 1, "plan": 1, "chunk": 1, "soundtrack": 1}

    for entry in own_store.rglob("*.zip"):
        entry.write_bytes(entry.read_bytes()[:-1])
    assert work()["analysis"] == 1
    assert bank.videos == original


def test_a_finished_video_needs_no_gl_and_a_changed_one_is_redrawn_whole_elsewhere(bank, work, monkeypatch):
    bank.add("a.wav")
    bank.set_params(SECTIONS)
    work()
    monkeypatch.setattr("songstage.pipeline.tasks.renderer.renderer_name", lambda: "another card")
    assert not work()
    assert "drawn elsewhere" in bank.build("variety").err + str(bank.metrics)
    bank.set_params(SECTIONS + "    sections: {1: {reroll: 1}}")
    work()
    assert sum(stop - first for first, stop in work.chunks) == 120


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
