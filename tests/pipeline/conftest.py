"""Tiny songs, and banks of them whose stages run in this process."""

import json
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import pytest
import tiny_song
from threadpoolctl import threadpool_limits

from songstage.pipeline import cli
from songstage.pipeline.assets.allowed_code import allow
from songstage.pipeline.bank.stage_stamps import STAGE_PARAMS
from songstage.pipeline.tasks import body, studies
from songstage.pipeline.tasks.gl_context import with_live_gl_context


@pytest.fixture(scope="session")
def write_song():
    return tiny_song.write_song


@pytest.fixture(scope="session")
def song(tmp_path_factory):
    return tiny_song.write_song(tmp_path_factory.mktemp("songs") / "A Song.wav")


@dataclass
class Result:
    status: int
    out: str
    err: str

    def refused(self, *words):
        """Asserts that the command failed with one line, which holds all of `words`."""
        assert self.status != 0
        assert len(self.err.splitlines()) == 1, self.err
        assert all(word in self.err for word in words), self.err


@pytest.fixture(autouse=True)
def one_thread_for_sums():
    """As `cli.main` arranges. More threads only slow such small matrices."""
    with threadpool_limits(1, "blas"):
        yield


@pytest.fixture(scope="session", autouse=True)
def shipped_actors_are_baked_once():
    """Many tests give one song an empty store. Its units still run, and test_bake shows that bakes repeat."""
    run, baked = body.run, {}

    def remembered(actor, model, **own):
        if model or own:
            return run(actor, model, **own)
        if actor.digest() not in baked:
            baked[actor.digest()] = run(actor, model)
        return dict(baked[actor.digest()])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(body, "run", remembered)
        yield


@pytest.fixture(scope="session", autouse=True)
def studies_draw_two_scenes():
    """They need no more, and all of them take 3 s a song. The builds of test_repro draw every scene."""
    run = studies.run

    def shortened(takes, **inputs):
        return run({subject: takes[subject] for subject in sorted(takes)[:2]}, **inputs)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(studies, "run", shortened)
        yield


@pytest.fixture
def small_redraws(monkeypatch):
    """For a test that ignores the gate on sizes, whose large frames take 3 s a song."""
    monkeypatch.setattr("songstage.pipeline.film.steps.determinism.SMALL_SIDE", 72)


@pytest.fixture(scope="module", autouse=True)
def own_gl_context():
    """Lets go of the pipeline's context if another module's tests have since taken this thread over."""
    with_live_gl_context(lambda: None)


@pytest.fixture
def songstage(capsys, tmp_path, monkeypatch):
    """The command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        status = cli.run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run


class InProcessBank:
    """Runs the stages in order, without DVC, so that a test can plant a fault in the renderer."""

    def __init__(self, root: Path, songstage):
        self.root, self._songstage = root, songstage
        (root / "dvc.yaml").write_bytes(
            files("songstage.pipeline.bank.templates").joinpath("dvc.yaml").read_bytes()
        )
        self.set_params("")
        allow(root)  # as `init` does

    def set_params(self, text, fps=10):
        tiny = f"render: {{size: 128x72, fps: {fps}, quality: draft}}\n"
        (self.root / "params.yaml").write_text(tiny + text, encoding="utf-8")

    def add(self, name, **song):
        return tiny_song.write_song(self.root / "data/songs" / name, **song)

    def build(self, first="stamp", last="gate"):
        stages = ["stamp", *STAGE_PARAMS]
        log = ""
        for stage in stages[stages.index(first) : stages.index(last) + 1]:
            result = self._songstage("stage", stage)
            log += result.err
            if result.status:
                break
        return Result(result.status, result.out, log)

    @property
    def videos(self):
        folder = self.root / "data/videos"
        return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

    @property
    def metrics(self):
        return json.loads((self.root / "reports/metrics.json").read_text())


@pytest.fixture
def own_store(tmp_path_factory, monkeypatch):
    """For a test that counts work, or that would leave faulty frames behind."""
    store = tmp_path_factory.mktemp("store")
    monkeypatch.setenv("SONGSTAGE_STORE", str(store))
    return store


@pytest.fixture
def bank(tmp_path, songstage, own_store):
    return InProcessBank(tmp_path, songstage)
