"""Rebuilds one video of a manifest in a store of its own, and checks each stage against the record."""

from collections.abc import Collection, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from songstage.engine.errors import UserError
from songstage.pipeline.assets.models import KIT
from songstage.pipeline.assets.plugins import ACTORS, SCENES
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import file_digest
from songstage.pipeline.base.platform_info import libraries, machine
from songstage.pipeline.base.progress import clock, counted, say
from songstage.pipeline.config.schema import KEPT, FlashGate
from songstage.pipeline.executor.units import Unit
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.steps.chunks import chunked_video, current_renderer
from songstage.pipeline.film.steps.mux import video_key, write_video
from songstage.pipeline.reproduce.artifacts import (
    CARRIED,
    MACHINE_INPUTS,
    STAGES,
    carried_files,
    frames_and_probes,
    inputs_of,
    outputs_of,
    params_read,
)
from songstage.pipeline.reproduce.manifest import Artifact, Record

# The root mean square by which a probe frame may differ on another machine, in levels of 255.
TOLERANCE = 1.5

# What a stranger's specs can make the engine raise.
_BAD_DATA = (ArithmeticError, AssertionError, AttributeError, ImportError, LookupError, TypeError, ValueError)


class Rebuild:
    """The film's store must be private: it is given the manifest's specs under keys that real work has."""

    def __init__(self, film: Film, record: Record) -> None:
        self._film, self._record = film, record
        here = {"renderer": current_renderer(film.runner), **libraries(), **machine()}
        there = {"renderer": record.renderer, **record.libraries, **record.machine}
        self._unlike = {name: (there.get(name), here.get(name)) for name in _differing(here, there)}
        self.is_same_machine = not self._unlike
        self._worst = 0.0

    def run(self, path: Path) -> str:
        """Writes the video and says how closely it matches, or raises the first difference."""
        for name, (there, here) in self._unlike.items():
            say(f"{self._film.slug}: its {name} was {there or 'absent'}, and here it is {here or 'absent'}")
        for stage in STAGES:
            try:
                self._check_stage(stage, path)
            except BuildError:
                raise
            except UserError as error:
                raise UserError(f"differs at {stage}: {error}") from None
            except (*_BAD_DATA, StopIteration) as error:
                cause = f"the manifest's specs do not fit this code ({type(error).__name__})"
                raise UserError(f"differs at {stage}: {cause}") from None
        if file_digest(path) == self._record.video.sha256:
            return "matches byte for byte"
        return (
            f"matches within tolerance: the worst of {counted(self._record.probes.shape[0], 'probe frame')} "
            f"is off by {self._worst:.2f} levels, and {TOLERANCE} are allowed"
        )

    def _check_stage(self, stage: str, path: Path) -> None:
        if stage == "render":  # carried, since a last bit can tip a shot into flashing
            chunked_video(self._film).with_steps(self._record.calmed).keep()
        units = STAGES[stage](self._film)
        published = {artifact.name: artifact for artifact in self._record.stages.get(stage, ())}
        for name, unit in units.items():
            if name not in published:
                raise UserError(f"the manifest lacks {name}")
            inputs, excused = (
                inputs_of(stage, self._film, unit, self._record.params),
                MACHINE_INPUTS if self._unlike else (),
            )
            if differing := _differing(inputs, published[name].inputs, excused):
                raise UserError(f"the input {differing[0]!r} of {name} is not the published one")
        if extra := [name for name in published if name not in units]:
            raise UserError(f"{extra[0]} is in the manifest, and is not made here")

        if stage in CARRIED:
            for name, unit in units.items():
                self._carry(unit, published[name])
        elif stage == "deliver":
            self._deliver(path)
        else:
            self._make(units, published)
        if stage == "render":
            self._check_frames()

    def _carry(self, unit: Unit, artifact: Artifact) -> None:
        files = carried_files(artifact)
        if differing := _differing(outputs_of(files), artifact.outputs):
            raise UserError(f"the manifest's copy of {differing[0]} is not the one that it has the hash of")
        if differing := _differing(outputs_of(unit.run()), artifact.outputs):
            say(f"{self._film.slug}: {differing[0]} comes out otherwise here, so the manifest's is used")
        self._film.runner.store.put(unit.key, files)

    def _make(self, units: Mapping[str, Unit], published: Mapping[str, Artifact]) -> None:
        runner = self._film.runner
        for task in dict.fromkeys(unit.task for unit in units.values()):
            runner.make(unit for unit in units.values() if unit.task == task)
        for name, unit in units.items():
            files = runner.fetch(unit)
            if not self._unlike and (differing := _differing(outputs_of(files), published[name].outputs)):
                raise UserError(f"{name} gives another {differing[0]} from the same inputs")

    def _check_frames(self) -> None:
        film, record = self._film, self._record
        hashes, probes = frames_and_probes(chunked_video(film))
        ours, theirs = np.array(list(probes.values())), record.probes.unpacked()
        if len(hashes) != len(record.frames) or ours.shape != theirs.shape:
            raise UserError("the manifest has other frames")
        errors = probe_errors(ours, theirs)
        self._worst = errors.max()
        for frame, error in zip(probes, errors, strict=True):
            if error > TOLERANCE:
                raise UserError(
                    f"probe frame {frame}, at {clock(film.time_of(frame))}, is off by {error:.2f} levels, "
                    f"and {TOLERANCE} are allowed"
                )
        for frame, digest in enumerate(hashes):
            if digest != record.frames[frame] and not self._unlike:
                raise UserError(f"frame {frame}, at {clock(film.time_of(frame))}, has another hash")

    def _deliver(self, path: Path) -> None:
        chunked, video = chunked_video(self._film), self._record.video
        write_video(chunked, FlashGate(), path)
        if not self._unlike and (video_key(chunked), file_digest(path)) != (video.key, video.sha256):
            raise UserError("the video has another hash, from the same frames")


def probe_errors(ours: NDArray[np.uint8], theirs: NDArray[np.uint8]) -> NDArray[np.float64]:
    """The root mean square difference of each pair of pictures."""
    return np.sqrt(np.square(ours.astype(float) - theirs).mean(axis=(1, 2, 3)))


def stage_reading(name: str, record: Record) -> str:
    """The first to read one of the user's files. Those that no param names are known by their folders."""
    for stage in STAGES:
        if name in params_read(stage, record.params).values():
            return stage
    if name.rpartition("/")[0] == record.params.get("crowd"):
        return "bake"
    return {KEPT: "analyze", KIT: "actors", ACTORS: "actors", SCENES: "direct"}.get(
        name.partition("/")[0], "render"
    )


def _differing(
    ours: Mapping[str, str], theirs: Mapping[str, str], excused: Collection[str] = ()
) -> list[str]:
    return [name for name in {**ours, **theirs} if ours.get(name) != theirs.get(name) and name not in excused]
