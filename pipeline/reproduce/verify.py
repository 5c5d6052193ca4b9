"""Rebuilds one video of a manifest, and checks each stage's inputs and outputs against it."""

from collections.abc import Collection, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from songstage.engine.errors import UserError
from songstage.pipeline.assets.models import KIT
from songstage.pipeline.assets.plugins import ACTORS, SCENES
from songstage.pipeline.assets.songs import stems_title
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
    EMBEDDED,
    MACHINE_INPUTS,
    STAGES,
    embedded_files,
    frames_and_probes,
    inputs_of,
    outputs_of,
    params_read,
)
from songstage.pipeline.reproduce.manifest import Artifact, SongManifest

# The root mean square by which a probe frame may differ on another machine, in levels of 255.
TOLERANCE = 1.5

# What the engine can raise on malformed specs from a manifest.
_BAD_DATA = (ArithmeticError, AssertionError, AttributeError, ImportError, LookupError, TypeError, ValueError)


class Rebuild:
    """The film's store must be private, since untrusted specs are put in it under real keys."""

    def __init__(self, film: Film, record: SongManifest) -> None:
        self._film, self._record = film, record
        here = {"renderer": current_renderer(film.runner), **libraries(), **machine()}
        there = {"renderer": record.renderer, **record.libraries, **record.machine}
        self._machine_diff = {name: (there.get(name), here.get(name)) for name in _differing(here, there)}
        self.is_same_machine = not self._machine_diff
        self._worst = 0.0

    def run(self, path: Path) -> str:
        """Writes the video and says how closely it matches, or raises the first difference."""
        for name, (there, here) in self._machine_diff.items():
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
        if stage == "render":  # use the published calming, since rounding could change which shots flash
            chunked_video(self._film).with_steps(self._record.calmed).keep()
        units = STAGES[stage](self._film)
        published = {artifact.name: artifact for artifact in self._record.stages.get(stage, ())}
        for name, unit in units.items():
            if name not in published:
                raise UserError(f"the manifest lacks {name}")
            inputs = inputs_of(stage, self._film, unit, self._record.params)
            ignored = () if self.is_same_machine else MACHINE_INPUTS
            if differing := _differing(inputs, published[name].inputs, ignored):
                raise UserError(f"the input {differing[0]!r} of {name} is not the published one")
        if extra := [name for name in published if name not in units]:
            raise UserError(f"{extra[0]} is in the manifest, and is not made here")

        if stage in EMBEDDED:
            for name, unit in units.items():
                self._use_embedded(unit, published[name])
        elif stage == "deliver":
            self._deliver(path)
        else:
            self._make(units, published)
        if stage == "render":
            self._check_frames()

    def _use_embedded(self, unit: Unit, artifact: Artifact) -> None:
        files = embedded_files(artifact)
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
            if self.is_same_machine and (differing := _differing(outputs_of(files), published[name].outputs)):
                raise UserError(f"{name} gives another {differing[0]} from the same inputs")

    def _check_frames(self) -> None:
        film, record = self._film, self._record
        hashes, probes = frames_and_probes(chunked_video(film))
        rebuilt, expected = np.array(list(probes.values())), record.probes.unpacked()
        if len(hashes) != len(record.frames) or rebuilt.shape != expected.shape:
            raise UserError("the manifest has other frames")
        errors = probe_errors(rebuilt, expected)
        self._worst = errors.max()
        for frame, error in zip(probes, errors, strict=True):
            if error > TOLERANCE:
                raise UserError(
                    f"probe frame {frame}, at {clock(film.time_of(frame))}, is off by {error:.2f} levels, "
                    f"and {TOLERANCE} are allowed"
                )
        for frame, digest in enumerate(hashes):
            if digest != record.frames[frame] and self.is_same_machine:
                raise UserError(f"frame {frame}, at {clock(film.time_of(frame))}, has another hash")

    def _deliver(self, path: Path) -> None:
        chunked, video = chunked_video(self._film), self._record.video
        write_video(chunked, FlashGate(), path)
        if self.is_same_machine and (video_key(chunked), file_digest(path)) != (video.key, video.sha256):
            raise UserError("the video has another hash, from the same frames")


def probe_errors(rebuilt: NDArray[np.uint8], expected: NDArray[np.uint8]) -> NDArray[np.float64]:
    """The root mean square difference of each pair of pictures."""
    return np.sqrt(np.square(rebuilt.astype(float) - expected).mean(axis=(1, 2, 3)))


def stage_reading(name: str, record: SongManifest) -> str:
    """Returns the first stage to read a user's file: by the param that names it, or else by its folder."""
    for stage in STAGES:
        if name in params_read(stage, record.params).values():
            return stage
    if name.rpartition("/")[0] == record.params.get("crowd"):
        return "bake"
    in_folder = f"{record.params.get('stems_folder')}/"
    if name.startswith(in_folder) or any(map(stems_title, name.split("/")[:-1])):
        return "analyze"
    by_folder = {KEPT: "analyze", KIT: "actors", ACTORS: "actors", SCENES: "direct"}
    return by_folder.get(name.partition("/")[0], "render")


def _differing(one: Mapping[str, str], other: Mapping[str, str], ignored: Collection[str] = ()) -> list[str]:
    return [name for name in {**one, **other} if one.get(name) != other.get(name) and name not in ignored]
