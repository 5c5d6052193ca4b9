"""What all rows share: the options, the songs, the machine, and the shape of a result."""

import argparse
import os
import re
import sys
import wave
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import av
import numpy as np
from dask.system import CPU_COUNT

from songstage.engine.scenes.catalog import cards
from songstage.pipeline.assets.songs import find_songs
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.film import Film
from songstage.pipeline.tasks.gl_context import device

CLIP_RATE = 44_100
SHORT_SONG, LONG_SONG = 20, 600  # seconds
BARE = ("layers=[]", "titles=false", "lyrics=false")  # what a peer is not asked to draw


class NotMeasured(Exception):
    """With the reason: no GPU, or a peer that cannot be installed."""


@dataclass(frozen=True)
class Figure:
    work: str
    figure: str
    against: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None

    def markdown(self, hardware: str) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        cells = self.work, self.figure, self.against, self.ratio, self.target, verdict, hardware
        return f"| {' | '.join(cells)} |"


@dataclass(frozen=True)
class Picture:
    size: str
    fps: int
    quality: str

    def __str__(self) -> str:
        return f"{self.size} at {self.fps}, `{self.quality}`"

    @property
    def sets(self) -> tuple[str, ...]:
        return tuple(f"render.{key}={value}" for key, value in vars(self).items())

    @property
    def flags(self) -> list[str]:
        return [f"--set={each}" for each in self.sets]


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder, self.cache = options, folder, options.cache.resolve()
        self.cores = CPU_COUNT
        self._lengths = {
            path: length_of(path) for path, *_ in find_songs([options.folder.resolve()]).values()
        }
        if not self._lengths:
            sys.exit(f"there are no songs in {options.folder}")
        self._notes: dict[str, str] = {}
        folder.mkdir(parents=True, exist_ok=True)
        os.environ["SONGSTAGE_STORE"] = str(folder / "store")

    @cached_property
    def hardware(self) -> str:
        about = Path("/proc/cpuinfo")
        model = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
        return f"{self.cores} cores{f' of {model[1]}' if model else ''}, {device().info.renderer}"

    @property
    def has_gpu(self) -> bool:
        return not device().info.software

    def need_gpu(self) -> None:
        if not (self.has_gpu or self.options.quick):
            raise NotMeasured("it needs a GPU")

    def picture(self, size: str, fps: int, quality: str) -> Picture:
        return Picture(self.options.size or size, self.options.fps or fps, quality)

    def frames(self, usual: int) -> int:
        return self.options.frames or usual

    def scenes(self, kind: str | None = None) -> list[str]:
        asked = self.options.scenes
        names = [card.name for card in cards() if kind in (None, card.kind) and not card.located]
        return [name for name in names if not asked or name in asked]

    def songs(self, length: float, count: int = 1) -> list[Path]:
        """Those nearest to a length."""
        nearest = sorted(self._lengths, key=lambda path: abs(self._lengths[path] - length))[:count]
        cut = self.options.cut
        return [clip(path, 0, cut, self.folder / f"{path.stem}.wav") if cut else path for path in nearest]

    @cached_property
    def song(self) -> Path:
        """Of about three minutes."""
        return self.songs(180)[0]

    def song_of(self, seconds: float, name: str) -> Path:
        """In the working folder."""
        return clip(self.song, 30, self.options.cut or seconds, Path(f"{name}.wav").resolve())

    def film(self, picture: Picture, scene: str | None = None, *sets: str) -> Film:
        sets += (*picture.sets, f"seed={self.options.seed}", *([f"scene={scene}"] if scene else []))
        return Request.of([str(self.song)], Overrides(sets=sets)).film()

    def note(self, name: str, value: str) -> None:
        self._notes[name] = value
        print(f"    {name:44} {value}", file=sys.stderr, flush=True)

    def take_notes(self) -> dict[str, str]:
        notes, self._notes = self._notes, {}
        return notes


def length_of(song: Path) -> float:
    with av.open(song) as container:
        return container.duration / av.time_base


def clip(song: Path, start: float, seconds: float, out: Path) -> Path:
    """As a WAV file. A song that is too short goes round again."""
    resampler = av.AudioResampler("s16", "mono", CLIP_RATE)
    with av.open(song) as container:
        parts = [
            part.to_ndarray() for frame in container.decode(audio=0) for part in resampler.resample(frame)
        ]
    wanted = round(start * CLIP_RATE) + np.arange(round(seconds * CLIP_RATE))
    with wave.open(str(out), "wb") as file:
        file.setparams((1, 2, CLIP_RATE, 0, "NONE", ""))
        file.writeframes(np.hstack(parts).take(wanted, mode="wrap").tobytes())
    return out
