"""`Film`: one song with its settings and models, from which each step derives its units."""

import json
import math
import os
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from songstage.engine.errors import UserError
from songstage.pipeline.assets.models import Model, Models
from songstage.pipeline.assets.plugins import ACTORS, SCENES, Plugins
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import data_digest, file_digest, texts_in
from songstage.pipeline.base.progress import say
from songstage.pipeline.config.schema import Settings
from songstage.pipeline.executor.runner import CachedRunner
from songstage.pipeline.executor.units import MEGABYTE, Lazy, Place, Task, Unit

if TYPE_CHECKING:
    from songstage.pipeline.film.kept.retime import KeptFilm

RECORDING = Task("songstage.pipeline.tasks.fingerprint", "Reading songs", Place.HOST)

# How many films' scores, plans and the like stay in memory. Work goes film by film, so a few are enough.
FILM_CACHE_SIZE = 4
DIGEST_CACHE_SIZE = 4096  # digests are small, and costly to compute


@dataclass(frozen=True, eq=False)
class SongInputs:
    """A song's file, settings and models: all that is known before its audio is read."""

    slug: str
    path: Path
    settings: Settings
    protagonist: Model | None
    kit: tuple[Model, ...]
    crowd: tuple[Model, ...]
    home: Path  # the bank, or the working folder

    @property
    def kept_file(self) -> str | None:
        """The path of its kept film from `home`, if params name one or one exists."""
        name = self.settings.kept_file(self.slug)
        return name if self.settings.kept or os.path.lexists(self.home / name) else None


@dataclass(frozen=True, eq=False)
class Film(SongInputs):
    """The input of every step. Slug and path are in no key, so renaming or retagging a song costs nothing."""

    runner: CachedRunner
    fingerprint: str
    duration: float
    uses_kept: bool = True

    def __post_init__(self) -> None:
        """A kept film overrides the seed and the corrections to the analysis."""
        if kept := self.kept:
            settled = {
                "seed": kept.document.seed,
                "corrections": kept.corrections or self.settings.corrections,
            }
            object.__setattr__(self, "settings", self.settings.model_copy(update=settled))

    @classmethod
    def of(
        cls, runner: CachedRunner, slug: str, path: Path, settings: Settings, models: Models, recording: Unit
    ) -> "Film":
        return cls(
            slug,
            path,
            settings,
            *models.under(settings),
            runner,
            *fingerprint_and_duration(runner, recording),
        )

    def with_settings(self, **changes: Any) -> "Film":
        """A copy with some settings changed. Changing the seed also drops the kept film."""
        uses_kept = self.uses_kept and "seed" not in changes
        return replace(self, settings=self.settings.model_copy(update=changes), uses_kept=uses_kept)

    def warn_about_kept(self, asked: Settings) -> None:
        """Prints which of the `asked` settings the kept film overrides, and whether it was retimed."""
        for line in self.kept.warnings(asked) if self.kept else ():
            say(f"{self.slug}: {line}")

    @cached_property
    def kept(self) -> "KeptFilm | None":
        if not (self.uses_kept and (name := self.kept_file)):
            return None
        from songstage.pipeline.film.kept.retime import load_kept

        return load_kept(self, name)

    @cached_property
    def code(self) -> Plugins:
        """The user's scenes and actors. Each stays as it was first read, so keys and work agree."""
        actors = [f"{ACTORS}/{name}" for name in texts_in(self.settings.actors.model_dump())]
        return Plugins(self.home, [*(f"{SCENES}/{name}" for name in self.asked_scenes), *actors])

    @property
    def asked_scenes(self) -> set[str]:
        """Every text in its steering params that could name a scene to show."""
        unshown: dict[str, Any] = {
            "director": True,
            "plot": True,
            "motion": True,
            "shots": {"__all__": {"size", "move", "action", "transition"}},
            "scenes": {"avoid"},
            "locations": {"avoid"},
        }
        return {*texts_in(self.settings.steering.model_dump(exclude=unshown))}

    @property
    def audio(self) -> Lazy:
        """The song's path as a unit's input."""

        def unchanged_path() -> Path:
            if fingerprint_and_duration(self.runner, recording_unit(self.path)) != (
                self.fingerprint,
                self.duration,
            ):
                raise BuildError(f"{self.path} changed during the build; run it again")
            return self.path

        return Lazy(data_digest(self.fingerprint, self.duration), unchanged_path)

    @property
    def fps(self) -> Fraction:
        return self.settings.picture.fps

    @property
    def frames(self) -> range:
        """The frame numbers that cover the whole song."""
        return range(max(1, math.ceil(self._in_frames(self.duration))))

    def time_of(self, frame: int) -> float:
        return float(frame / self.fps)

    def frame_at(self, seconds: float, option: str) -> int:
        if not 0 <= seconds <= self.duration:
            raise UserError(f"{option} {seconds:g} is outside the song, which lasts {self.duration:.2f} s")
        return min(math.floor(self._in_frames(seconds)), self.frames[-1])

    def excerpt(self, start: float, end: float | None) -> range:
        """From the frame at `start` up to the frame at `end`, so that excerpts end to end share none."""
        first = self.frame_at(start, "--from")
        if end is not None and not end > start:
            raise UserError(f"--to {end:g} should come after --from {start:g}")
        if end is None or end >= self.duration:
            return self.frames[first:]
        return range(first, max(first + 1, self.frame_at(end, "--to")))

    def _in_frames(self, seconds: float) -> float:
        return round(seconds * self.fps, 6)  # 4.1 x 30 is just under 123 in floating point


def recording_unit(path: Path) -> Unit:
    """The unit that fingerprints a song, keyed by its bytes, which are quicker to hash than to decode."""
    try:
        content = Lazy(file_digest(path), lambda: path)
    except OSError as error:
        raise UserError(f"{path.name} cannot be read: {error.strerror}") from None
    return RECORDING.unit({"path": content}, seconds=0.01 + 0.03 * path.stat().st_size / MEGABYTE)


def fingerprint_and_duration(runner: CachedRunner, recording: Unit) -> tuple[str, float]:
    found = json.loads(runner.fetch(recording)["recording.json"])
    return found["fingerprint"], found["duration"]
