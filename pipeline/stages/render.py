"""Cuts each video into chunks, and draws those that the store lacks."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from songstage.engine.render.budget import worker_memory
from songstage.engine.spec import Spec
from songstage.pipeline.allotment import Allotment
from songstage.pipeline.bank import Bank
from songstage.pipeline.cluster import perform, remote_crew, scheduler_address
from songstage.pipeline.files import data_digest
from songstage.pipeline.film import Film
from songstage.pipeline.footage import (
    drawing_seconds,
    film_digest,
    full_setup,
    scene_files,
    shot_frames,
    take_digest,
    take_of,
)
from songstage.pipeline.progress import say
from songstage.pipeline.shelf import PACKED, shelf
from songstage.pipeline.stamps import code_stamp
from songstage.pipeline.store import Files
from songstage.pipeline.units import Lazy, Place, Task, Unit
from songstage.pipeline.workshop import Workshop

CHUNK = Task("songstage.pipeline.tasks.chunk", "Rendering", Place.ANYWHERE, scene_files)
RENDERER = Task("songstage.pipeline.tasks.renderer", "Opening GL", Place.ANYWHERE)

LONGEST_CHUNK = 4  # seconds


class Cutting(Spec):
    """Kept in the store, so that a finished video is found without GL and stays valid on any machine."""

    renderer: str
    chunks: tuple[tuple[int, int, str], ...]  # first frame, stop, and the digest of the take


@dataclass(frozen=True, eq=False)
class Reel:
    """A video, or an excerpt of one, as chunks of one renderer."""

    film: Film
    frames: range
    key: str  # of the cutting
    cutting: Cutting

    def chunks(self) -> dict[range, Unit]:
        return {
            range(first, stop): self._chunk(first, stop, take) for first, stop, take in self.cutting.chunks
        }

    def digest(self) -> str:
        return data_digest([unit.key for unit in self.chunks().values()])

    def frame_data(self, chunk: Unit) -> dict[str, NDArray[np.uint8]]:
        """The `hashes` and `reduced` copies of a chunk's frames."""
        from songstage.pipeline.arrays import from_zarr

        return from_zarr("frames.zarr", self.film.workshop.fetch(chunk))

    def reduced_frames(self) -> Lazy:
        """The small copy of every frame, as a unit's input, read one chunk at a time."""
        chunks = self.chunks().values()
        return Lazy(
            self.digest(), lambda: (frame for chunk in chunks for frame in self.frame_data(chunk)["reduced"])
        )

    def seconds_left(self) -> float:
        """The work in those chunks that the store lacks."""
        return sum(
            unit.seconds for unit in self.chunks().values() if unit.key not in self.film.workshop.store
        )

    def files(self) -> Files:
        return {"cutting.json": self.cutting.model_dump_json().encode()}

    def _chunk(self, first: int, stop: int, take: str) -> Unit:
        setup = full_setup(self.film)
        inputs = {
            "take": Lazy(take, lambda: take_of(self.film, range(first, stop))),
            "first": first,
            "stop": stop,
            "fps": self.film.fps,
            "setup": setup,
            "renderer": self.cutting.renderer,
        }
        return CHUNK.unit(
            inputs,
            seconds=drawing_seconds(stop - first, setup),
            memory=worker_memory(setup[0]),
            name=f"frames {first} to {stop - 1} of {self.film.slug}",
        )


def reel_of(film: Film, frames: range | None = None, allotment: Allotment | None = None) -> Reel:
    """The reel as it was last drawn if all of it is in the store, or else as it would be drawn now.

    Reels that are to be drawn at the same time share an `allotment`.
    """
    frames = frames or film.frames
    if (reel := last_reel(film, frames)) and not reel.seconds_left():
        return reel
    key, capacities = _cutting_key(film, frames), renderers(film.workshop)
    chunks = tuple((part.start, part.stop, take_digest(film, part)) for part in cut(film, frames))
    reels = {name: Reel(film, frames, key, Cutting(renderer=name, chunks=chunks)) for name in capacities}
    left = {name: reel.seconds_left() for name, reel in reels.items()}
    reel = reels[(allotment or Allotment()).choose(key, left, capacities)]
    film.workshop.store.put(key, reel.files())
    return reel


def last_reel(film: Film, frames: range) -> Reel | None:
    """As it was last cut, finished or not. Needs no GL."""
    key = _cutting_key(film, frames)
    files = film.workshop.store.get(key)
    return Reel(film, frames, key, Cutting.model_validate_json(files["cutting.json"])) if files else None


def drawn_by(film: Film) -> str | None:
    reel = last_reel(film, film.frames)
    return reel.cutting.renderer if reel else None


def _cutting_key(film: Film, frames: range) -> str:
    cutting_code = code_stamp(__name__, scene_files())
    return data_digest(
        cutting_code, film_digest(film), film.settings.picture.digest(), frames.start, frames.stop
    )


def cut(film: Film, wanted: range) -> Iterator[range]:
    """Splits each shot evenly, so a chunk depends on no other shot and an excerpt shares all but its ends."""
    for frames, _ in shot_frames(film):
        count = math.ceil(len(frames) / (LONGEST_CHUNK * film.fps))
        for first, stop in pairwise(frames.start + part * len(frames) // count for part in range(count + 1)):
            if chunk := range(max(first, wanted.start), min(stop, wanted.stop)):
                yield chunk


@lru_cache(1)
def renderers(workshop: Workshop) -> dict[str, int]:
    """The capacity of each, largest first. Asked where chunks will be drawn, once for each workshop."""
    if address := scheduler_address():
        with remote_crew(address, CHUNK.module) as crew:
            return crew.muster()
    [(_, outcome)] = perform([RENDERER.unit({})])
    if isinstance(outcome, Exception):
        raise outcome
    return {outcome["renderer.txt"].decode(): 1}


def current_renderer(workshop: Workshop) -> str:
    """The one that a lone new video would get."""
    return next(iter(renderers(workshop)))


def tally(made: int, reels: Iterable[Reel]) -> str:
    needed = {unit.key for reel in reels for unit in reel.chunks().values()}
    return f"rendered {made} of {len(needed)} chunks"


def run(bank: Bank) -> None:
    with shelf(bank, "chunks", after="plans") as out:
        reels, allotment = {}, Allotment()
        # The longest first, so that short songs are left to even out the renderers' loads.
        for film in sorted(out.films.values(), key=lambda film: -film.duration):
            with out.blaming(film.slug):
                reels[film.slug] = reel_of(film, allotment=allotment)
        for renderer in sorted({reel.cutting.renderer for reel in reels.values()}):
            say(f"drawn by {renderer}")
        made = out.stock(
            lambda film: {
                f"{frames.start:07}{PACKED}": unit for frames, unit in reels[film.slug].chunks().items()
            }
        )
        for slug in out.films:
            out.place(f"{slug}/cutting{PACKED}", reels[slug].key, reels[slug].files())
            out.results[slug] = {
                "renderer": reels[slug].cutting.renderer,
                "chunks": len(reels[slug].cutting.chunks),
            }
    say(tally(made, reels.values()))
