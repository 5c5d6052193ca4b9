"""A bank: a folder with dvc.yaml, params.yaml and songs, and what its stages have made of them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.assets.models import Models
from songstage.pipeline.base.vcs import bank_root
from songstage.pipeline.config.schema import Params
from songstage.pipeline.executor.runner import CachedRunner


@dataclass(frozen=True)
class Bank:
    root: Path

    @classmethod
    def around(cls, folder: Path) -> "Bank | None":
        return cls(root) if (root := bank_root(folder)) else None

    @classmethod
    def here(cls) -> "Bank":
        if not (bank := cls.around(Path.cwd())):
            raise UserError("this folder is not in a bank; make one with `songstage init DIR`")
        return bank

    @property
    def params_file(self) -> Path:
        return self.root / "params.yaml"

    @property
    def ledger_file(self) -> Path:
        return self.data("delivery/ledger.json")

    @property
    def history(self) -> Path:
        return self.root / "history"

    @property
    def is_checkout(self) -> bool:
        """Whether the bank is songstage's own source tree, where git ties the videos to the code."""
        return (self.root / "pipeline/bank/templates/dvc.yaml").is_file()

    def data(self, name: str) -> Path:
        return self.root / "data" / name

    def report(self, name: str) -> Path:
        return self.root / "reports" / name

    def video(self, slug: str) -> Path:
        return self.data("videos") / f"{slug}.mp4"

    def song_folders(self, params: Params) -> list[Path]:
        return [self.data("songs"), *([self.data("demo")] if params.demo else [])]

    @cached_property
    def params(self) -> Params:
        """The params as the stamp stage read them, so an edit during a build waits for the next build."""
        return Params.model_validate_json(self.data("stamps/params.json").read_bytes())

    @cached_property
    def models(self) -> Models:
        return Models(self.root, has_kit=True)

    @cached_property
    def runner(self) -> CachedRunner:
        return CachedRunner()
