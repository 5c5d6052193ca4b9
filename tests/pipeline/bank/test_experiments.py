"""The commands of comparing.md with the real DVC, and what an experiment's copy of a bank is given."""

import json
import re

from compared_banks import build, call, new_bank, record
from manual import run_page

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.experiments import copy_untracked_inputs


def test_the_manuals_commands_run_and_read_well(tmp_path, monkeypatch, write_song):
    root = new_bank(tmp_path / "bank", monkeypatch)
    song = write_song(root / "data/songs/My Song.wav", seconds=2)  # which git never hears of
    audio = song.read_bytes()
    build(root)
    record(root)

    log = run_page("comparing.md", root)
    printed = dict(re.findall(r"^\+ (.*)\n((?:(?!\+ ).*\n)*)", log, re.MULTILINE))
    assert re.search(r"songs.my-song.sections.0.reroll +- +1", printed["dvc params diff"])
    assert 1 <= printed["dvc metrics diff"].count("reports/headline.json") <= 7
    assert "my-song.along_video" in printed["dvc metrics diff --targets reports/songs.json"]
    table = next(text for command, text in printed.items() if command.startswith("dvc exp show"))
    assert re.search(r"\[motion-2\].*\d.*calm", table), table
    assert max(map(len, table.splitlines())) < 160
    # Had the copies no song, there would be nothing to differ.
    assert log.count("my-song  differs throughout") == 2

    plots = (root / "reports/plots/index.html").read_text("utf-8")
    spec = json.loads(re.search(r"var spec = (.*);", plots)[1])
    assert {row["rev"] for row in spec["data"]["values"]} == {"HEAD", "workspace"}
    assert set(spec["repeat"]) < set(spec["data"]["values"][0])
    assert len(re.findall(r'<img src=".*my-song.jpg"', plots)) == 2
    assert song.read_bytes() == audio
    assert (
        call(root, "git", "ls-files", "--others", "--exclude-standard")
        == "data/songs/My Song.wav\nsongs.lock\n"
    )


def test_a_copy_gets_the_untracked_files_that_a_build_reads_and_no_others(tmp_path, monkeypatch):
    original, copy = tmp_path / "bank", tmp_path / "bank/.dvc/tmp/exps/copy"
    wanted = ["data/songs/é/[a].wav", "data/songs/é/[a].lrc", "art/hero.glb", "folk/ann.glb"]
    for name in (*wanted, "notes.txt", "data/songs/added-since.wav", "kit/under-dvc.glb", "../library.wav"):
        (original / name).parent.mkdir(parents=True, exist_ok=True)
        (original / name).write_text(name)
    (original / "data/songs/link.wav").symlink_to("../../../library.wav")
    call(original, "git", "init", "--quiet")
    call(original, "git", "add", "data/songs/added-since.wav")
    copy.mkdir(parents=True)
    (copy / "kit.dvc").touch()
    (copy / "params.yaml").write_text("songs: {é/a: {protagonist: art/hero.glb, crowd: folk/}}", "utf-8")
    monkeypatch.setenv("DVC_ROOT", str(original))

    copy_untracked_inputs(Bank(copy))
    found = {path.relative_to(copy).as_posix() for path in copy.rglob("*") if path.is_file()}
    assert found == {*wanted, "data/songs/link.wav", "kit.dvc", "params.yaml"}
    assert not any((copy / name).samefile(original / name) for name in wanted)
    assert (copy / "data/songs/link.wav").readlink() == tmp_path / "library.wav"
