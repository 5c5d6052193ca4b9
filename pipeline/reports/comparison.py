"""What differs between two builds of a bank, from the files that each stored. Nothing is drawn."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from songstage.pipeline.base.images import data_url
from songstage.pipeline.base.progress import clock
from songstage.pipeline.media.reading import TimeSpan, differing_spans, video_pictures
from songstage.pipeline.reports.builds import BuildSnapshot
from songstage.pipeline.reports.curves import Chart, charts
from songstage.pipeline.reports.record import SongRecord, files_record

PICTURE_SIDE = 640
NAMED_SPANS = 3


@dataclass(frozen=True)
class Change:
    """A param, metric or fact that differs between the two sides. None means that a side lacks it."""

    name: str
    old: Any
    new: Any

    @property
    def texts(self) -> tuple[str, ...]:
        """The old value, the new value and their difference, as text."""
        numbers = all(type(value) in (int, float) for value in (self.old, self.new))
        return _text(self.old), _text(self.new), f"{round(self.new - self.old, 6):+g}" if numbers else ""


def changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Change]:
    every = (Change(name, old.get(name), new.get(name)) for name in {**old, **new})
    return [change for change in every if change.old != change.new]


def _text(value: Any) -> str:
    return "-" if value is None else value if isinstance(value, str) else json.dumps(value)


def param_changes(builds: tuple[BuildSnapshot, BuildSnapshot]) -> list[Change]:
    """Compares the two reports' params. For a song built since its report, its video's params are used."""
    old, new = (dict(build.record.params) for build in builds)
    for slug in sorted({slug for build in builds for slug in build.unreported}):
        before, after = (build.params_of(slug) for build in builds)
        for values, own, build in zip((old, new), (before, after), builds, strict=True):
            for key in [key for key in values if key.startswith(f"songs.{slug}.")]:
                del values[key]
            if before and after:
                values |= own or {}
            if (unreported := build.unreported.get(slug)) and unreported.making:
                values |= files_record(unreported.making.files)
    return changes(old, new)


def headline_changes(builds: tuple[BuildSnapshot, BuildSnapshot]) -> list[Change] | None:
    """Compares the headline metrics. Returns None if either side's report is out of date."""
    return None if any(build.unreported for build in builds) else changes(*(it.headline for it in builds))


@dataclass
class SongComparison:
    slug: str
    sides: list[SongRecord | None]  # None where the bank has no such song
    verdict: str
    changes: list[Change]
    duration: float
    spans: list[TimeSpan] = field(default_factory=list)  # where the pictures differ
    videos: list[Path | None] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    charted: list[int] = field(default_factory=list)  # the sides that have a line in each chart
    frames: list[tuple[float, Sequence[str | None]]] = field(default_factory=list)  # time, and both pictures

    @property
    def differs(self) -> bool:
        old, new = self.sides
        if not (old and new):
            return True
        return old.problem != new.problem or bool(old.video) != bool(new.video) or bool(self.spans)

    @property
    def is_shown(self) -> bool:
        return self.differs or bool(self.changes or self.frames)


def compare_song(
    builds: tuple[BuildSnapshot, BuildSnapshot], slug: str, *, always_show: bool
) -> SongComparison:
    sides = [build.songs.get(slug) for build in builds]
    changed = changes(*(build.described(slug) for build in builds)) if all(sides) else []
    if any(slug in build.unreported for build in builds):  # skip what one side has not measured
        changed = [change for change in changed if None not in (change.old, change.new)]
    duration = max(side.duration for side in sides if side)
    song = SongComparison(slug, sides, "", changed, duration)
    # A key covers every frame, so videos with equal keys need not be read, or even be present.
    if builds[0].key(slug) != builds[1].key(slug) or always_show:
        song.videos = [build.video(slug) for build in builds]
        if curves := {side: found for side, build in enumerate(builds) if (found := build.curves(slug))}:
            song.charted, song.charts = list(curves), list(charts(list(curves.values()), duration))
        if all(song.videos):
            song.spans = differing_spans(*filter(None, song.videos))
    song.verdict = _verdict(builds, song)
    return song


def add_frames(song: SongComparison, times: Sequence[float], count: int) -> None:
    """Adds pairs of frames at `times` or, without any, at `count` times spread over the differing spans."""
    spans = [(float(start), float(end)) for start, end in song.spans] or [(0, song.duration)]
    times = [time for time in times or _spread(spans, count) if time < song.duration]
    sides = [video_pictures(it, times, PICTURE_SIDE) if it else [None] * len(times) for it in song.videos]
    for time, *pictures in zip(times, *sides, strict=True):
        song.frames.append((time, [picture and data_url(picture) for picture in pictures]))


def _spread(spans: Sequence[tuple[float, float]], count: int) -> list[float]:
    """Returns `count` times, evenly spaced over the joined spans and rounded down to hundredths."""
    step = sum(end - start for start, end in spans) / count
    times, ahead = set(), step / 2
    for start, end in spans:
        while ahead < end - start:
            times.add(math.floor(round(100 * (start + ahead), 6)) / 100)
            ahead += step
        ahead -= end - start
    return sorted(times)


def _verdict(builds: tuple[BuildSnapshot, BuildSnapshot], song: SongComparison) -> str:
    present = [(build.name, side) for build, side in zip(builds, song.sides, strict=True) if side]
    remarks = [f"only in {present[0][0]}"] if len(present) == 1 else []
    remarks += [f"failed in {name}" for name, side in present if side.problem]
    remarks += [f"no video in {name}" for name, side in present if not (side.problem or side.video)]
    if remarks or not song.spans:
        return ", ".join(remarks) or "the same pictures"
    share = sum(end - start for start, end in song.spans) / song.duration
    if share > 0.999:
        return "differs throughout"
    if len(song.spans) > NAMED_SPANS:
        return f"differs in {len(song.spans)} places, {share:.0%} of the video"
    places = (f"from {clock(float(start))} to {clock(math.ceil(end))}" for start, end in song.spans)
    return f"differs {' and '.join(places)}"
