"""What differs between two builds of a bank, from the files that each stored. Nothing is drawn."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from av import FFmpegError

from songstage.engine.errors import UserError
from songstage.pipeline.images import data_address
from songstage.pipeline.media.reading import Span, differing_spans, video_key, video_pictures
from songstage.pipeline.progress import clock
from songstage.pipeline.reports.curves import Chart, Curves, charts, from_csv
from songstage.pipeline.reports.record import FORMAT, Record, Song
from songstage.pipeline.reports.revisions import Revision

PICTURE_SIDE = 640
NAMED_SPANS = 3


@dataclass(frozen=True)
class Move:
    """A param, a figure or a fact that is not the same on both sides. None is a side that lacks it."""

    name: str
    old: Any
    new: Any

    @property
    def texts(self) -> tuple[str, ...]:
        """Of the two values, and of the step from one to the other."""
        numbers = all(type(value) in (int, float) for value in (self.old, self.new))
        return _text(self.old), _text(self.new), f"{round(self.new - self.old, 6):+g}" if numbers else ""


def moves(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Move]:
    return [
        Move(name, old.get(name), new.get(name)) for name in {**old, **new} if old.get(name) != new.get(name)
    ]


def _text(value: Any) -> str:
    return "-" if value is None else value if isinstance(value, str) else json.dumps(value)


class Build:
    """One side of a comparison."""

    def __init__(self, revision: Revision) -> None:
        self.revision, self.name = revision, revision.name
        try:
            record = self._json("reports/assets", "record.json")
            if record["format"] != FORMAT:
                raise UserError(f"{self.name} was built by a songstage whose reports this one cannot read")
            self.record = Record.model_validate(record)
            self.headline, self.figures = (
                self._json("reports/headline.json"),
                self._json("reports/songs.json"),
            )
        except (KeyError, TypeError, ValueError):
            raise UserError(f"the reports of {self.name} are damaged; run `songstage build`") from None

    def key(self, slug: str) -> str | None:
        return self.record.songs.get(slug, Song()).video

    def video(self, slug: str) -> Path | None:
        if not self.key(slug):
            return None
        path = self.revision.file("data/videos", f"{slug}.mp4")
        try:
            is_reported = video_key(path) == self.key(slug)
        except FFmpegError:
            is_reported = False
        # Or its frames would be shown under params and figures that are not theirs.
        if not is_reported:
            raise UserError(
                f"{slug}.mp4 in {self.name} is not the video of its report; run `songstage build`"
            )
        return path

    def curves(self, slug: str) -> Curves:
        return from_csv(self.revision.file("reports/curves", f"{slug}.csv").read_bytes())

    def described(self, slug: str) -> dict[str, Any]:
        song = self.record.songs[slug]
        return dict(song.facts) | dict(song.cast) | self.figures[slug]

    def _json(self, *name: str) -> Any:
        return json.loads(self.revision.file(*name).read_bytes())


@dataclass
class SongComparison:
    slug: str
    sides: list[Song | None]  # None where the bank has no such song
    verdict: str
    moves: list[Move]
    duration: float
    spans: list[Span] = field(default_factory=list)  # where the pictures differ
    videos: list[Path | None] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    frames: list[tuple[float, Sequence[str | None]]] = field(
        default_factory=list
    )  # a time, and each side's picture

    @property
    def differs(self) -> bool:
        old, new = self.sides
        return not (old and new) or old.problem != new.problem or bool(self.spans)

    @property
    def is_shown(self) -> bool:
        return self.differs or bool(self.moves or self.frames)


def compare_song(builds: tuple[Build, Build], slug: str, *, always_show: bool) -> SongComparison:
    sides = [build.record.songs.get(slug) for build in builds]
    moved = moves(*(build.described(slug) for build in builds)) if all(sides) else []
    duration = max(side.duration for side in sides if side)
    song = SongComparison(slug, sides, "", moved, duration)
    # A key covers every frame, so two videos that share one need not be read, or even be here.
    if builds[0].key(slug) != builds[1].key(slug) or always_show:
        song.videos = [build.video(slug) for build in builds]
    if filmed := [build for build, video in zip(builds, song.videos, strict=False) if video]:
        song.charts = list(charts([build.curves(slug) for build in filmed], duration))
    if len(filmed) == 2:
        song.spans = differing_spans(*filter(None, song.videos))
    song.verdict = _verdict(builds, song)
    return song


def add_frames(song: SongComparison, times: Sequence[float], count: int) -> None:
    """At `times`, or else at `count` moments spread over whatever differs."""
    times = times or _spread(
        [(float(start), float(end)) for start, end in song.spans] or [(0, song.duration)], count
    )
    times = [time for time in times if time < song.duration]
    sides = [
        video_pictures(video, times, PICTURE_SIDE) if video else [None] * len(times) for video in song.videos
    ]
    for time, *pictures in zip(times, *sides, strict=True):
        song.frames.append((time, [picture and data_address(picture) for picture in pictures]))


def _spread(spans: Sequence[tuple[float, float]], count: int) -> list[float]:
    """The middles of equal parts of the spans, as if they lay end to end. In hundredths, as shown."""
    step = sum(end - start for start, end in spans) / count
    times, ahead = set(), step / 2
    for start, end in spans:
        while ahead < end - start:
            times.add(math.floor(round(100 * (start + ahead), 6)) / 100)
            ahead += step
        ahead -= end - start
    return sorted(times)


def _verdict(builds: tuple[Build, Build], song: SongComparison) -> str:
    present = [(build.name, side) for build, side in zip(builds, song.sides, strict=True) if side]
    remarks = [f"only in {present[0][0]}"] if len(present) == 1 else []
    remarks += [f"failed in {name}" for name, side in present if side.problem]
    if remarks or not song.spans:
        return ", ".join(remarks) or "the same pictures"
    share = sum(end - start for start, end in song.spans) / song.duration
    if share > 0.999:
        return "differs throughout"
    if len(song.spans) > NAMED_SPANS:
        return f"differs in {len(song.spans)} places, {share:.0%} of the video"
    return "differs " + " and ".join(
        f"from {clock(float(start))} to {clock(math.ceil(end))}" for start, end in song.spans
    )
