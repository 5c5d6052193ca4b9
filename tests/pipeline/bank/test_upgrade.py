"""A bank stays with the version that built it until it is told to move."""

import json
import shutil
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from songstage.pipeline.bank.version_lock import template
from songstage.pipeline.base.version import Version, _public, running

ONE, OTHER = "1" * 40, "2" * 40
ELSEWHERE = {"code": ONE, "origin": ONE, "commit": ONE, "repository": "https://example.com/songstage"}


def edit_lock(change):
    lock = json.loads(Path("songstage.lock").read_text())
    change(lock)
    Path("songstage.lock").write_text(json.dumps(lock))


def test_another_version_stops_until_the_upgrade_which_keeps_the_video(bank, songstage):
    bank.add("a.wav", seconds=1)
    bank.build(last="deliver")
    original = bank.videos
    shutil.rmtree("history")  # as in a clone
    edit_lock(lambda lock: lock["songstage"].update(ELSEWHERE, number="0.0.1", edited=False))
    bank.set_params("seed: 1")
    for result in (songstage("build"), songstage("build", "a"), bank.build()):
        result.refused("0.0.1", "`songstage upgrade`", f"git+https://example.com/songstage@{ONE}")
    assert bank.videos == original

    assert songstage("upgrade").status == 0
    [kept] = json.loads(songstage("history", "a", "--json").out)
    assert (Path(kept["path"]).read_bytes(), kept["songstage"]["number"]) == (original["a.mp4"], "0.0.1")
    assert bank.build(last="deliver").status == 0
    assert bank.videos != original
    assert "drawn by songstage 0.0.1" in songstage("history", "a", "--restore", kept["id"]).err

    Path("songstage.lock").unlink()
    bank.build().refused("songstage.lock is missing", "songstage upgrade")
    Path("songstage.lock").write_text("<<<<<<< HEAD")
    bank.build().refused("damaged")
    assert songstage("upgrade").status == bank.build(last="stamp").status == 0


def test_songstages_own_checkout_needs_no_record(bank):
    Path("pipeline/bank/templates").mkdir(parents=True)
    shutil.copy("dvc.yaml", "pipeline/bank/templates")
    assert bank.build(last="deliver").status == bank.build(last="stamp").status == 0
    assert not Path("songstage.lock").exists()


@pytest.mark.parametrize(
    ("now", "continues"),
    [
        ({"origin": OTHER}, True),  # the same source, installed another way
        ({"code": OTHER}, True),  # edited in place
        ({"code": OTHER, "origin": OTHER}, False),  # a later commit with the same number
        ({"number": "0.2.0"}, False),
    ],
)
def test_what_counts_as_another_version(now, continues):
    built = {"number": "0.1.0", **ELSEWHERE}
    assert Version(**built | now).continues(Version(**built)) == continues


def test_a_version_tells_no_secret_and_no_path():
    assert _public("https://me:token@example.com/a.git") == "https://example.com/a.git"
    assert _public("git@example.com:me/a.git") == "ssh://git@example.com/me/a.git"
    assert _public("/home/me/songstage") is _public("file:///home/me/songstage") is None
    assert str(Path(__file__).parents[3]) not in running().model_dump_json()


def test_an_upgrade_refreshes_dvc_yaml_around_the_users_edits(bank, songstage):
    new = template("dvc.yaml")
    old = new.replace("stage demo", "stage compose").replace("stage flash", "stage strobe")
    old = old.replace("data/stamps/bake.json, ", "data/stamps/oven.json, ")
    old = old.replace("stages:\n", "stages:\n  retired:\n    cmd: songstage stage retired\n")
    bank.build(last="stamp")

    def upgraded(text):
        edit_lock(lambda lock: lock["templates"].update({"dvc.yaml": old.splitlines()}))
        Path("dvc.yaml").write_text(text)
        return songstage("upgrade"), Path("dvc.yaml").read_text()

    assert upgraded(old)[1] == new

    mine = "  upload:  # to the label\n    cmd: ./upload.sh\n    deps: [data/videos]\n"
    edited = old.replace("stages:\n", f"stages:\n{mine}").replace("oven.json, ", "oven.json, notes.txt, ")
    result, text = upgraded(edited.replace("songstage stage strobe", "nice songstage stage strobe"))
    wanted, stages = (YAML(typ="safe").load(each)["stages"] for each in (new, text))
    assert mine in text and stages.keys() == {*wanted, "upload"}
    assert stages["demo"] == wanted["demo"]
    assert sorted(stages["bake"]["deps"]) == sorted([*wanted["bake"]["deps"], "notes.txt"])
    assert stages["flash"]["cmd"].startswith("nice") and "stages.flash.cmd, and yours stays" in result.err

    result, text = upgraded(edited + "  [")
    result.refused("dvc.yaml cannot be read")
    assert text == edited + "  ["


def test_a_bank_without_a_lock_gets_a_dvc_yaml_that_names_no_out_twice(bank, songstage):
    yaml, path = YAML(typ="safe"), Path("dvc.yaml")
    wanted, old = (yaml.load(template("dvc.yaml")) for _ in range(2))
    del old["stages"]["release"], old["stages"]["report"]["plots"]
    metrics = [{"reports/metrics.json": {"cache": False}}, "reports/mine.json"]
    old["stages"]["report"].update(outs=["reports/index.html"], metrics=metrics)
    yaml.dump(old, path)
    Path("songstage.lock").unlink(missing_ok=True)

    assert songstage("upgrade").status == 0
    wanted["stages"]["report"]["metrics"].insert(0, "reports/mine.json")
    assert yaml.load(path) == wanted
