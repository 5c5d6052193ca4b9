"""A bank has the same bytes in every clone, whatever git is told to do with line ends."""

import json
import subprocess
from pathlib import Path

import pytest

OWN = {"data/songs/a.lrc": b"[00:01]la\r\n", "scenes/a.glsl": b"// a\n// b\n", "kept/a.yaml": b"a: 1\n"}
ATTRIBUTES = b"* text=auto\r\n*.wav filter=lfs"


def git(*arguments):
    settings = ("core.autocrlf=true", "user.name=A", "user.email=a@example.com")
    subprocess.run(["git", *(word for it in settings for word in ("-c", it)), *arguments], check=True)


def assert_a_clone_is_the_same(clone):
    for name, content in OWN.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    git("add", ".")
    git("commit", "--quiet", "-m", "Add a song")
    git("clone", "--quiet", ".", clone)
    for name in (*OWN, "dvc.yaml", "params.yaml"):
        assert (clone / name).read_bytes() == Path(name).read_bytes()


def test_init_adds_to_the_attributes_that_a_folder_has(songstage, tmp_path_factory):
    Path(".gitattributes").write_bytes(ATTRIBUTES)
    assert songstage("init", ".").status == 0
    assert Path(".gitattributes").read_bytes().splitlines()[:2] == ATTRIBUTES.splitlines()
    assert_a_clone_is_the_same(tmp_path_factory.mktemp("clone"))


@pytest.mark.parametrize("own", [None, ATTRIBUTES])
def test_an_upgrade_gives_an_earlier_bank_its_attributes_once(bank, songstage, tmp_path_factory, own):
    git("init", "--quiet")
    bank.build(last="stamp")
    lock = json.loads(Path("songstage.lock").read_text())
    lock["templates"].pop(".gitattributes", None)
    Path("songstage.lock").write_text(json.dumps(lock))
    if own:
        Path(".gitattributes").write_bytes(own)
    assert "commit songstage.lock, .gitattributes" in songstage("upgrade").err
    written = Path(".gitattributes").read_bytes()
    assert set((own or b"").splitlines()) < set(written.splitlines())
    assert songstage("upgrade").status == 0
    assert Path(".gitattributes").read_bytes() == written
    assert_a_clone_is_the_same(tmp_path_factory.mktemp("clone"))
