"""Seeded edits to a tiny bank, whose incremental build is compared with a clean one."""

import copy
import hashlib
import io
import json
import os
import random
import shutil
from contextlib import chdir, redirect_stderr, redirect_stdout
from importlib.resources import files
from unittest.mock import patch

from songstage.engine.scenes.catalog import cards
from songstage.pipeline import cli
from songstage.pipeline.bank.stage_stamps import STAGE_PARAMS

STAGES = ["stamp", *STAGE_PARAMS]
KEPT_BY_DVC = ("songs", "videos", "delivery")


class Edits:
    """Each public method is one kind of edit."""

    def __init__(self, seed):
        self._random, self._earlier, self._named = random.Random(seed), [], 0
        self.params = {"render": {"size": "32x18", "fps": 2, "quality": "draft"}, "gate": {}, "songs": {}}
        self.songs = {}  # by slug: the seed of its sound, and the bytes of its tags
        self.add()

    def __call__(self):
        before = copy.deepcopy((self.params, self.songs))
        while (self.params, self.songs) == before:
            kind = self._random.choice([name for name in vars(Edits) if not name.startswith("_")])
            getattr(self, kind)()
        if kind != "undo":
            self._earlier.append(before)
        return kind

    def add(self):
        slug = self._name()
        self.songs[slug] = self._random.randrange(4), b""
        self.params["songs"][slug] = {"section_times": [3], "sections": {}}

    def remove(self):
        if len(self.songs) > 1:
            slug = self._slug()
            del self.songs[slug], self.params["songs"][slug]

    def rename(self):
        old, new = self._slug(), self._name()
        self.songs[new], self.params["songs"][new] = self.songs.pop(old), self.params["songs"].pop(old)

    def retag(self):
        slug = self._slug()
        self.songs[slug] = self.songs[slug][0], b"id3 \x04\0\0\0" + self._random.randbytes(4)

    def remix(self):
        slug = self._slug()
        self.songs[slug] = (self.songs[slug][0] + 1) % 4, b""

    def reroll(self):
        self._section()["reroll"] = self._random.randint(1, 3)

    def scene(self):
        self._section()["scene"] = self._random.choice(cards()).name

    def seed(self):
        self._layer()["seed"] = self._random.randint(1, 3)

    def motion(self):
        self._layer()["motion"] = self._random.choice(["calm", "full"])

    def tempo(self):
        self.params["songs"][self._slug()]["bpm"] = self._random.choice([80, 120, 160])

    def picture(self):
        key, values = self._random.choice(
            [("size", ["32x18", "24x24"]), ("fps", [2, 3]), ("quality", ["draft", "standard"])]
        )
        self._layer().setdefault("render", {})[key] = self._random.choice(values)

    def threshold(self):
        self.params["gate"] = {"composition": {"min_lit": self._random.randrange(10) / 10}}

    def undo(self):
        if self._earlier:
            self.params, self.songs = self._earlier.pop()

    def _name(self):
        self._named += 1
        return f"{self._random.choice(['', 'album/'])}song-{self._named}"

    def _slug(self):
        return self._random.choice(sorted(self.songs))

    def _layer(self):
        return self._random.choice([self.params, self.params["songs"][self._slug()]])

    def _section(self):
        return self.params["songs"][self._slug()]["sections"].setdefault(self._random.randrange(2), {})


def soak(folder, write_song, seed, *, edits, check_every, last):
    """Builds up to the stage `last` after each edit, and yields the edit with the build's tally."""
    edit, done = Edits(seed), []
    _build(folder / "incremental", edit, write_song, last)
    for step in range(1, edits + 1):
        done.append(edit())
        tally, outs = _build(folder / "incremental", edit, write_song, last)
        if step % check_every == 0:
            _, clean = _build(folder / f"clean-{step}", edit, write_song, last)
            differing = sorted(name for name in outs | clean if outs.get(name) != clean.get(name))
            assert not differing, f"seed {seed}, after {done}: {differing}"
            assert all(f"data/videos/{slug}.mp4" in outs for slug in edit.songs)
        yield done[-1], tally


def _build(folder, edit, write_song, last):
    bank = folder / "bank"
    shutil.rmtree(bank / "data/songs", ignore_errors=True)
    for slug, (sound, tags) in edit.songs.items():
        with write_song(bank / f"data/songs/{slug}.wav", seconds=6, seed=sound).open("ab") as file:
            file.write(tags)
    for out in (bank / "data").iterdir():
        if out.is_dir() and out.name not in KEPT_BY_DVC:
            shutil.rmtree(out)
    (bank / "dvc.yaml").write_bytes(
        files("songstage.pipeline.bank.templates").joinpath("dvc.yaml").read_bytes()
    )
    (bank / "params.yaml").write_text(json.dumps(edit.params))
    with (
        chdir(bank),
        patch.dict(os.environ, SONGSTAGE_STORE=str(folder / "store"), SONGSTAGE_WORKERS="1"),
        redirect_stdout(io.StringIO()) as printed,
        redirect_stderr(io.StringIO()) as log,
    ):
        assert cli.run(["status", "--json"]) == 0, log.getvalue()
        for stage in STAGES[: STAGES.index(last) + 1]:
            assert cli.run(["stage", stage]) == 0, log.getvalue()
    [tally] = [line for line in log.getvalue().splitlines() if line.startswith("rendered ")]
    estimate = json.loads(printed.getvalue())["chunks"]
    assert not estimate["exact"] or tally == "rendered {render} of {of} chunks".format(**estimate), estimate
    outs = [path for top in ("data", "reports") for path in (bank / top).rglob("*") if path.is_file()]
    digests = {path.relative_to(bank).as_posix(): hashlib.sha256(path.read_bytes()).digest() for path in outs}
    return tally if estimate["exact"] else f"{tally} (status gave an estimate)", digests
