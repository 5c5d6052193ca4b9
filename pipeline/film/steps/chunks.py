"""Splits a video into chunks, gives each a unit, and chooses the one renderer that draws them all."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from songstage.engine.direction.loop import Loop
from songstage.engine.direction.shot import Shot
from songstage.engine.render.budget import worker_memory
from songstage.engine.scenes.calmed import Steps
from songstage.engine.scenes.runs import LONGEST_RUN, runs_of
from songstage.engine.spec import Spec
from songstage.pipeline.base.code_hash import code_stamp
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.executor.cluster import perform, remote_pool, scheduler_address
from songstage.pipeline.executor.runner import CachedRunner
from songstage.pipeline.executor.scheduler import RendererBalancer
from songstage.pipeline.executor.units import Lazy, Unit
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import (
    drawing_seconds,
    drawing_task,
    film_digest,
    full_setup,
    overlap,
    scene_files,
    scene_stamps,
    shot_frames,
    single_takes,
    take_digest,
    take_of,
    transitions_of,
)
from songstage.pipeline.store.store import Files

CHUNK = drawing_task("songstage.pipeline.tasks.chunk", "Rendering")
RENDERER = drawing_task("songstage.pipeline.tasks.gl_context", "Opening GL")

LONGEST_PRORES = 1  # seconds. A chunk is held in memory, and ProRes takes 110 MB at 4K.


class ChunkOptions(Spec):
    """How a format's chunks differ from the video's, besides in size and lettering."""

    loop: Loop | None = None  # in place of the plan's shots
    prores: bool = False
    instead: Shot | None = None  # replaces the shot, for frames that all belong to one

    @property
    def shot(self) -> Shot | None:
        return self.loop.shot if self.loop else self.instead

    def reach(self, chunk: range) -> range:
        """The frames of the song that a chunk reads."""
        return self.loop.frames if self.loop else chunk


PLAIN = ChunkOptions()


class ChunkList(Spec):
    """A video's chunks. It is stored, so that a finished video is found without GL and on any machine."""

    renderer: str
    chunks: tuple[tuple[int, int, str], ...]  # first frame, stop, and the digest of the take
    # Of calming, by the first frame of each calmed shot. A transition's only step replaces it with a cut.
    steps: dict[int, int] = Field(default_factory=dict)
    limit: float | None = None  # of flashes a second, for which they were calmed


@dataclass(frozen=True, eq=False)
class ChunkedVideo:
    """A video, or an excerpt of one, as chunks of one renderer."""

    film: Film
    frames: range
    key: str  # of `chunk_list` in the store
    chunk_list: ChunkList
    options: ChunkOptions = PLAIN
    drawn_to_calm: int = 0  # chunks, by this process

    def chunks(self) -> dict[range, Unit]:
        return {
            range(first, stop): self._chunk(first, stop, take) for first, stop, take in self.chunk_list.chunks
        }

    def digest(self) -> str:
        return data_digest([unit.key for unit in self.chunks().values()])

    def shots(self) -> list[tuple[range, Shot]]:
        return shots_of(self.film, self.options)

    def transitions(self) -> dict[range, Shot]:
        return {} if self.options.shot else transitions_of(self.film)

    def steps_at(self, frame: int) -> Steps:
        """How `frame` is calmed, whether it shows one shot or two."""
        own = self.step_at(frame)
        if not (span := next((span for span in self.transitions() if frame in span), None)):
            return Steps(own)
        return (
            Steps(own, cut=True)
            if span.start in self.chunk_list.steps
            else Steps(own, self.step_at(span.stop))
        )

    def step_at(self, frame: int) -> int:
        """The calming step of the shot that shows `frame`, or 0 if it is not calmed."""
        if not (steps := self.chunk_list.steps):
            return 0
        return next((steps.get(span.start, 0) for span, _ in self.shots() if frame in span), 0)

    def with_steps(self, steps: Mapping[int, int], limit: float | None = None) -> "ChunkedVideo":
        calming = {"steps": dict(sorted(steps.items())), "limit": limit}
        return replace(self, chunk_list=self.chunk_list.model_copy(update=calming))

    def keep(self) -> None:
        """Stores the chunk list, for `last_chunked_video` to find."""
        self.film.runner.store.put(self.key, self.files())

    def single_takes(self, frames: Iterable[int]) -> Lazy:
        """The calmed take of each of `frames`, as a unit's input."""
        steps = {frame: self.steps_at(frame) for frame in frames}
        takes = single_takes(self.film, steps)
        return Lazy(
            data_digest(takes.digest, list(steps.values()), code_stamp(Steps.__module__)),
            lambda: {frame: steps[frame].take(take) for frame, take in takes.load().items()},
        )

    def frame_data(self, chunk: Unit, group: str = "frames.zarr") -> dict[str, NDArray[np.uint8]]:
        """A chunk's arrays with a row for each frame: `hashes` and `reduced`, or those of another group."""
        from songstage.pipeline.base.zarr_io import from_zarr

        return from_zarr(group, self.film.runner.fetch(chunk))

    def reduced_frames(self) -> Lazy:
        """The small copy of every frame, as a unit's input, read one chunk at a time."""
        chunks = self.chunks().values()
        return Lazy(
            self.digest(), lambda: (frame for chunk in chunks for frame in self.frame_data(chunk)["reduced"])
        )

    def samples(self, frames: range) -> Lazy:
        """The flash samples of `frames`, as a unit's input. A loop is read twice, to cover its join."""
        chunks = [
            (chunk, max(frames.start - span.start, 0), min(frames.stop, span.stop) - span.start)
            for span, chunk in self.chunks().items()
            if span.start < frames.stop and frames.start < span.stop
        ] * (2 if self.options.loop else 1)

        def read() -> Iterator[NDArray[np.uint8]]:
            for chunk, first, stop in chunks:
                yield from self.frame_data(chunk, "samples.zarr")["samples"][first:stop]

        return Lazy(data_digest([(chunk.key, first, stop) for chunk, first, stop in chunks]), read)

    def seconds_left(self) -> float:
        """The estimated seconds to draw the chunks that the store lacks."""
        return sum(unit.seconds for unit in self.chunks().values() if unit.key not in self.film.runner.store)

    def files(self) -> Files:
        return {"chunk-list.json": self.chunk_list.model_dump_json().encode()}

    def _chunk(self, first: int, stop: int, take: str) -> Unit:
        setup, options = full_setup(self.film), self.options
        steps, shots = self.steps_at(first), 1 + any(first in span for span in self.transitions())
        unusual = {"loop": options.loop, "prores": options.prores, "steps": any(steps) and steps}
        inputs = {
            "take": Lazy(take, lambda: take_of(self.film, options.reach(range(first, stop)), options.shot)),
            "first": first,
            "stop": stop,
            "fps": self.film.fps,
            "setup": setup,
            "renderer": self.chunk_list.renderer,
            **{name: value for name, value in unusual.items() if value},
        }
        return CHUNK.unit(
            inputs,
            seconds=drawing_seconds(shots * (stop - first), setup),
            memory=worker_memory(setup[0]),
            name=f"frames {first} to {stop - 1} of {self.film.slug}",
        )


def chunked_video(
    film: Film,
    frames: range | None = None,
    balancer: RendererBalancer | None = None,
    options: ChunkOptions = PLAIN,
) -> ChunkedVideo:
    """The video as it was last drawn if the store has all its chunks, or else as it would be drawn now.

    Videos that will be drawn together should share a `balancer`.
    """
    frames = frames or film.frames
    if (last := last_chunked_video(film, frames, options)) and not last.seconds_left():
        return last
    key, capacities = chunk_list_key(film, frames, options), renderers(film.runner)
    chunks = chunks_of(film, frames, options)
    videos = {
        name: ChunkedVideo(film, frames, key, ChunkList(renderer=name, chunks=chunks), options)
        for name in capacities
    }
    if last and last.chunk_list.renderer in videos:
        videos[last.chunk_list.renderer] = last  # with its calming
    left = {name: video.seconds_left() for name, video in videos.items()}
    video = videos[(balancer or RendererBalancer()).choose(key, left, capacities)]
    video.keep()
    return video


def last_chunked_video(film: Film, frames: range, options: ChunkOptions = PLAIN) -> ChunkedVideo | None:
    """The video with its stored chunk list, finished or not, or None. Needs no GL."""
    key = chunk_list_key(film, frames, options)
    if not (files := film.runner.store.get(key)):
        return None
    return ChunkedVideo(film, frames, key, ChunkList.model_validate_json(files["chunk-list.json"]), options)


def drawn_by(film: Film) -> str | None:
    video = last_chunked_video(film, film.frames)
    return video.chunk_list.renderer if video else None


def chunk_list_key(film: Film, frames: range, options: ChunkOptions) -> str:
    return data_digest(
        code_stamp(__name__, scene_files()),
        film_digest(film),
        film.settings.picture.digest(),
        frames.start,
        frames.stop,
        options.digest(),
        # A loop may show a scene that the film does not.
        *(scene_stamps(film, options.shot) if options.shot else ()),
    )


def chunks_of(film: Film, frames: range, options: ChunkOptions) -> tuple[tuple[int, int, str], ...]:
    return tuple(
        (part.start, part.stop, take_digest(film, options.reach(part), options.shot))
        for part in cut(film, frames, options)
    )


def shots_of(film: Film, options: ChunkOptions) -> list[tuple[range, Shot]]:
    return [(options.loop.frames, options.loop.shot)] if options.loop else shot_frames(film)


def cut(film: Film, wanted: range, options: ChunkOptions = PLAIN) -> Iterator[range]:
    """Splits each shot evenly, so a chunk depends on no other shot and an excerpt shares all but its ends.

    A transition is cut off by itself, so that a change to one shot redraws no more of the shot before.
    """
    longest = LONGEST_PRORES if options.prores else LONGEST_RUN
    transitions = {} if options.shot else {span.stop: span.start for span in transitions_of(film)}
    for frames, _ in shots_of(film, options):
        split = transitions.get(frames.stop, frames.stop)
        parts = [overlap(part, wanted) for part in (range(frames.start, split), range(split, frames.stop))]
        for run in runs_of(frames, film.fps, longest):
            yield from filter(None, (overlap(run, part) for part in parts))


@lru_cache(1)
def renderers(runner: CachedRunner) -> dict[str, int]:
    """The capacity of each available renderer, largest first. Asks the workers once for each runner."""
    if address := scheduler_address():
        with remote_pool(address, CHUNK) as pool:
            return pool.discover()
    [(_, outcome)] = perform([RENDERER.unit({})])
    if isinstance(outcome, Exception):
        raise outcome
    return {outcome["renderer.txt"].decode(): 1}


def current_renderer(runner: CachedRunner) -> str:
    """The renderer that a single new video would get."""
    return next(iter(renderers(runner)))


def tally(made: int, videos: Collection[ChunkedVideo]) -> str:
    needed = {unit.key for video in videos for unit in video.chunks().values()}
    more = sum(video.drawn_to_calm for video in videos)
    return f"rendered {made} of {len(needed)} chunks" + (f", and {more} to calm shots" if more else "")
