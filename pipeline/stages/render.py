"""Cuts each video into chunks, draws those that the store lacks, and calms the shots that flash."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from songstage.engine.direction.calming import STEPS, Calming
from songstage.engine.direction.loop import Loop
from songstage.engine.direction.shot import Shot
from songstage.engine.render.budget import worker_memory
from songstage.engine.scenes.runs import LONGEST_RUN, runs_of
from songstage.engine.spec import Spec
from songstage.pipeline.ahead import working_ahead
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
    scene_stamps,
    shot_frames,
    single_takes,
    take_digest,
    take_of,
)
from songstage.pipeline.progress import say
from songstage.pipeline.shelf import PACKED, shelf
from songstage.pipeline.stamps import code_stamp
from songstage.pipeline.store import Files, pack
from songstage.pipeline.units import Lazy, Place, Task, Unit
from songstage.pipeline.workshop import Workshop

CHUNK = Task("songstage.pipeline.tasks.chunk", "Rendering", Place.ANYWHERE, scene_files)
RENDERER = Task("songstage.pipeline.tasks.renderer", "Opening GL", Place.ANYWHERE)

LONGEST_PRORES = 1  # seconds. A chunk is held in memory, and ProRes takes 110 MB at 4K.


class Treatment(Spec):
    """How a format's chunks differ from the video's, besides in size and lettering."""

    loop: Loop | None = None  # in place of the plan's shots
    prores: bool = False
    instead: Shot | None = None  # in place of the one shot that its frames are of

    @property
    def shot(self) -> Shot | None:
        return self.loop.shot if self.loop else self.instead

    def reach(self, chunk: range) -> range:
        """The frames of the song that a chunk reads."""
        return self.loop.frames if self.loop else chunk


PLAIN = Treatment()


class Cutting(Spec):
    """Kept in the store, so that a finished video is found without GL and stays valid on any machine."""

    renderer: str
    chunks: tuple[tuple[int, int, str], ...]  # first frame, stop, and the digest of the take
    steps: dict[int, int] = Field(default_factory=dict)  # of calming, by the first frame of each calmed shot
    limit: float | None = None  # of flashes a second, for which they were calmed


@dataclass(frozen=True, eq=False)
class Reel:
    """A video, or an excerpt of one, as chunks of one renderer."""

    film: Film
    frames: range
    key: str  # of the cutting
    cutting: Cutting
    treatment: Treatment = PLAIN
    drawn_to_calm: int = 0  # chunks, by this process

    def chunks(self) -> dict[range, Unit]:
        return {
            range(first, stop): self._chunk(first, stop, take) for first, stop, take in self.cutting.chunks
        }

    def digest(self) -> str:
        return data_digest([unit.key for unit in self.chunks().values()])

    def shots(self) -> list[tuple[range, Shot]]:
        return shots_of(self.film, self.treatment)

    def step_at(self, frame: int) -> int:
        """How far the shot that shows a frame is calmed."""
        steps = self.cutting.steps
        return (
            next((steps.get(span.start, 0) for span, _ in self.shots() if frame in span), 0) if steps else 0
        )

    def with_steps(self, steps: Mapping[int, int], limit: float | None = None) -> "Reel":
        calming = {"steps": dict(sorted(steps.items())), "limit": limit}
        return replace(self, cutting=self.cutting.model_copy(update=calming))

    def keep(self) -> None:
        """Makes it the one that `last_reel` finds."""
        self.film.workshop.store.put(self.key, self.files())

    def single_takes(self, frames: Iterable[int]) -> Lazy:
        """The takes that some scattered frames were drawn from, as a unit's input."""
        steps = {frame: self.step_at(frame) for frame in frames}
        takes = single_takes(self.film, steps)
        return Lazy(
            data_digest(takes.digest, list(steps.values()), code_stamp(Calming.__module__)),
            lambda: {
                frame: replace(take, shot=STEPS[steps[frame]].shot(take.shot))
                for frame, take in takes.load().items()
            },
        )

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

    def samples(self, frames: range) -> Lazy:
        """Likewise, the samples of some of its frames.

        A loop goes round twice, so that every second across its join is there.
        """
        chunks = [
            (chunk, max(frames.start - span.start, 0), min(frames.stop, span.stop) - span.start)
            for span, chunk in self.chunks().items()
            if span.start < frames.stop and frames.start < span.stop
        ] * (2 if self.treatment.loop else 1)

        def read() -> Iterator[NDArray[np.uint8]]:
            from songstage.pipeline.arrays import from_zarr

            for chunk, first, stop in chunks:
                yield from from_zarr("samples.zarr", self.film.workshop.fetch(chunk))["samples"][first:stop]

        return Lazy(data_digest([(chunk.key, first, stop) for chunk, first, stop in chunks]), read)

    def seconds_left(self) -> float:
        """The work in those chunks that the store lacks."""
        return sum(
            unit.seconds for unit in self.chunks().values() if unit.key not in self.film.workshop.store
        )

    def files(self) -> Files:
        return {"cutting.json": self.cutting.model_dump_json().encode()}

    def _chunk(self, first: int, stop: int, take: str) -> Unit:
        setup, treatment = full_setup(self.film), self.treatment
        unusual = {"loop": treatment.loop, "prores": treatment.prores, "step": self.step_at(first)}
        inputs = {
            "take": Lazy(
                take, lambda: take_of(self.film, treatment.reach(range(first, stop)), treatment.shot)
            ),
            "first": first,
            "stop": stop,
            "fps": self.film.fps,
            "setup": setup,
            "renderer": self.cutting.renderer,
            **{name: value for name, value in unusual.items() if value},
        }
        return CHUNK.unit(
            inputs,
            seconds=drawing_seconds(stop - first, setup),
            memory=worker_memory(setup[0]),
            name=f"frames {first} to {stop - 1} of {self.film.slug}",
        )


def reel_of(
    film: Film, frames: range | None = None, allotment: Allotment | None = None, treatment: Treatment = PLAIN
) -> Reel:
    """The reel as it was last drawn if all of it is in the store, or else as it would be drawn now.

    Reels that are to be drawn at the same time share an `allotment`.
    """
    frames = frames or film.frames
    if (last := last_reel(film, frames, treatment)) and not last.seconds_left():
        return last
    key, capacities = cutting_key(film, frames, treatment), renderers(film.workshop)
    chunks = chunks_of(film, frames, treatment)
    reels = {
        name: Reel(film, frames, key, Cutting(renderer=name, chunks=chunks), treatment) for name in capacities
    }
    if last and last.cutting.renderer in reels:
        reels[last.cutting.renderer] = last  # with its calming
    left = {name: reel.seconds_left() for name, reel in reels.items()}
    reel = reels[(allotment or Allotment()).choose(key, left, capacities)]
    reel.keep()
    return reel


def last_reel(film: Film, frames: range, treatment: Treatment = PLAIN) -> Reel | None:
    """As it was last cut, finished or not. Needs no GL."""
    key = cutting_key(film, frames, treatment)
    files = film.workshop.store.get(key)
    return (
        Reel(film, frames, key, Cutting.model_validate_json(files["cutting.json"]), treatment)
        if files
        else None
    )


def drawn_by(film: Film) -> str | None:
    reel = last_reel(film, film.frames)
    return reel.cutting.renderer if reel else None


def cutting_key(film: Film, frames: range, treatment: Treatment) -> str:
    cutting_code = code_stamp(__name__, scene_files())
    return data_digest(
        cutting_code,
        film_digest(film),
        film.settings.picture.digest(),
        frames.start,
        frames.stop,
        treatment.digest(),
        # A loop may show a scene that the film does not.
        *(scene_stamps(film, treatment.shot) if treatment.shot else ()),
    )


def chunks_of(film: Film, frames: range, treatment: Treatment) -> tuple[tuple[int, int, str], ...]:
    return tuple(
        (part.start, part.stop, take_digest(film, treatment.reach(part), treatment.shot))
        for part in cut(film, frames, treatment)
    )


def shots_of(film: Film, treatment: Treatment) -> list[tuple[range, Shot]]:
    return [(treatment.loop.frames, treatment.loop.shot)] if treatment.loop else shot_frames(film)


def cut(film: Film, wanted: range, treatment: Treatment = PLAIN) -> Iterator[range]:
    """Splits each shot evenly, so a chunk depends on no other shot and an excerpt shares all but its ends."""
    longest = LONGEST_PRORES if treatment.prores else LONGEST_RUN
    for frames, _ in shots_of(film, treatment):
        for run in runs_of(frames, film.fps, longest):
            if chunk := range(max(run.start, wanted.start), min(run.stop, wanted.stop)):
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


def tally(made: int, reels: Collection[Reel]) -> str:
    needed = {unit.key for reel in reels for unit in reel.chunks().values()}
    more = sum(reel.drawn_to_calm for reel in reels)
    return f"rendered {made} of {len(needed)} chunks" + (f", and {more} to calm shots" if more else "")


def run(bank: Bank) -> None:
    from songstage.pipeline.flashes import calmed, calmed_shots  # which imports this module

    with shelf(bank, "chunks", after="plans") as out:
        reels, allotment = {}, Allotment()
        # The longest first, so that short songs are left to even out the renderers' loads.
        for film in sorted(out.films.values(), key=lambda film: -film.duration):
            with out.blaming(film.slug):
                reels[film.slug] = reel_of(film, allotment=allotment)
        for renderer in sorted({reel.cutting.renderer for reel in reels.values()}):
            say(f"drawn by {renderer}")

        def entries(film: Film) -> dict[str, Unit]:
            return {f"{frames.start:07}{PACKED}": unit for frames, unit in reels[film.slug].chunks().items()}

        chunks = [unit for units in out.each(entries).values() for unit in units.values()]
        with working_ahead(bank.root, [unit for unit in chunks if unit.key not in bank.workshop.store]):
            made = out.make(entries)
            reels |= out.each(lambda film: calmed(reels[film.slug], bank.params.gate.flash))
            out.stock(entries)
        for slug in out.films:
            key = reels[slug].key
            out.place_packed(f"{slug}/cutting{PACKED}", key, pack(key, reels[slug].files()))
            out.results[slug] = {
                "renderer": reels[slug].cutting.renderer,
                "chunks": len(reels[slug].cutting.chunks),
                "calmed": calmed_shots(reels[slug]),
            }
    say(tally(made, reels.values()))
