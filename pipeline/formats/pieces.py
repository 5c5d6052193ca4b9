"""The three kinds of file in a release: video, still and text. Each has a key that needs no drawing."""

import io
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image

from songstage.engine.direction.passage import appeal, framed_for_title
from songstage.engine.render.budget import worker_memory
from songstage.pipeline.base.code_hash import code_stamp
from songstage.pipeline.base.files import data_digest, staged, write_bytes
from songstage.pipeline.base.images import save_image
from songstage.pipeline.config.schema import FlashGate
from songstage.pipeline.executor.scheduler import RendererBalancer
from songstage.pipeline.executor.units import Lazy, Task
from songstage.pipeline.film.captions import captions_of, poster_at, without_captions
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import (
    before_transition,
    drawing_seconds,
    drawing_task,
    film_digest,
    frames_drawn,
    full_setup,
    scene_files,
    shot_frames,
    single_takes,
    small_setup,
    spread,
)
from songstage.pipeline.film.steps.chunks import (
    PLAIN,
    ChunkedVideo,
    ChunkOptions,
    chunk_list_key,
    chunked_video,
)
from songstage.pipeline.film.steps.flash import check_flashes
from songstage.pipeline.film.steps.mux import segments_of, soundtrack_unit, tags_of
from songstage.pipeline.film.steps.probes import PIXELS
from songstage.pipeline.media.master import mux_master
from songstage.pipeline.media.mux import Chapter, mux

BEST_FRAME = drawing_task("songstage.pipeline.tasks.best_frame", "Choosing a frame")
STILL = drawing_task("songstage.pipeline.tasks.still", "Drawing a still")

SHOTS_TRIED, FRAMES_A_SHOT = 12, 2


@dataclass(frozen=True)
class VideoPiece:
    name: str
    film: Film
    frames: range
    options: ChunkOptions = PLAIN
    fade: float = 0.0  # seconds over which its sound fades out
    chapters: tuple[Chapter, ...] = ()

    @property
    def key(self) -> str:
        """Excludes the renderer, so that a finished file stays valid on any machine."""
        chunk_list = chunk_list_key(self.film, self.frames, self.options)
        return data_digest(_code(), chunk_list, self.film.audio.digest, self.fade, self.chapters)

    def chunked(self, balancer: RendererBalancer | None = None) -> ChunkedVideo:
        return chunked_video(self.film, self.frames, balancer, self.options)

    def write(self, video: ChunkedVideo, gate: FlashGate, path: Path) -> None:
        film, tags = self.film, tags_of(video)
        check_flashes(video, gate)
        with staged(path) as temporary:
            segments = segments_of(video)
            if self.options.prores:
                mux_master(segments, film.audio.load(), self.frames, film.fps, temporary, tags)
                # ProRes chunks are huge, so backdate them to be the first that gc evicts.
                for chunk in video.chunks().values():
                    with suppress(OSError):
                        os.utime(film.runner.store.path(chunk.key), (0, 0))
            else:
                unit = None if self.options.loop else soundtrack_unit(video, self.fade)
                sound = film.runner.fetch(unit)["soundtrack.m4a"] if unit else None
                mux(segments, sound, film.fps, temporary, tags, for_upload=True, chapters=self.chapters)


@dataclass(frozen=True)
class StillPiece:
    name: str
    film: Film
    frames: range  # the frames to choose from

    @property
    def key(self) -> str:
        picture = self.film.settings.picture.digest()
        return data_digest(_code(), film_digest(self.film), picture, self.frames.start, self.frames.stop)

    def write(self, path: Path) -> None:
        frame = self.best_frame()
        png = self._drawn(STILL, poster_at(self.film, frame), [frame])["still.png"]
        if self.name.lower().endswith(".png"):
            write_bytes(path, png)
        else:
            save_image(Image.open(io.BytesIO(png)), path)

    def best_frame(self) -> int:
        film, wanted = without_captions(self.film), self.frames
        if len(wanted) == 1:
            return wanted[0]
        parts = [
            (part, shot)
            for frames, shot in shot_frames(film)
            if (part := range(max(frames.start, wanted.start), min(frames.stop, wanted.stop)))
        ]
        tried = [
            (max(before_transition(film, frame), part.start), shot)
            for part, shot in sorted(parts, key=lambda pair: -appeal(pair[1]))[:SHOTS_TRIED]
            for frame in spread(part, FRAMES_A_SHOT)
        ]
        frames = [frame for frame, shot in tried if not shot.fading(film.time_of(frame))] or [tried[0][0]]
        return int(self._drawn(BEST_FRAME, film, frames)["frame.txt"])

    def _drawn(self, task: Task, film: Film, frames: list[int]) -> dict[str, bytes]:
        setup = small_setup(film, PIXELS) if task is BEST_FRAME else full_setup(film)
        takes = single_takes(film, frames)
        titled = bool(captions_of(poster_at(self.film, frames[0])))
        if titled and len(set(setup[0])) == 1:
            takes = _under_a_title(takes)
        unit = task.unit(
            {"takes": takes, "fps": film.fps, "setup": setup}
            | ({"titled": titled} if task is BEST_FRAME else {}),
            seconds=0.1 + drawing_seconds(frames_drawn(film, frames), setup),
            memory=worker_memory(setup[0]),
            name=f"{self.name} of {film.slug}",
        )
        return film.runner.fetch(unit)


@dataclass(frozen=True)
class TextPiece:
    name: str
    text: str

    @property
    def key(self) -> str:
        return data_digest(self.text)

    def write(self, path: Path) -> None:
        write_bytes(path, self.text.encode())


ReleaseFile = VideoPiece | StillPiece | TextPiece


def _under_a_title(takes: Lazy) -> Lazy:
    return Lazy(
        data_digest(takes.digest, code_stamp(framed_for_title.__module__)),
        lambda: {
            frame: replace(take, shot=framed_for_title(take.shot)) for frame, take in takes.load().items()
        },
    )


def _code() -> str:
    return code_stamp(__name__, scene_files())
