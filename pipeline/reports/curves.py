"""Each video's curves: measured once, kept as a CSV file for DVC to plot, and drawn on the pages."""

import csv
import io
import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from songstage.pipeline.executor.units import Place, Task, Unit
from songstage.pipeline.film.frame_inputs import shot_at, shot_frames
from songstage.pipeline.film.steps.chunks import ChunkedVideo
from songstage.pipeline.film.steps.flash import flash_counts

CURVES = Task("songstage.pipeline.tasks.curves", "Measuring curves", Place.CLIENT)

MOST_POINTS, SHORTEST_STEP = 256, 0.5
# The minimum top of each chart's axis, so that a quiet curve looks quiet.
SCALES = {"tension": 1, "brightness": 0.5, "change": 4, "flashes": 4}

Curves = dict[str, list[float]]  # columns: `seconds`, and one for each of SCALES


def curves_unit(video: ChunkedVideo) -> Unit:
    film = video.film
    step = max(SHORTEST_STEP, 2 ** math.ceil(math.log2(max(1, film.duration) / MOST_POINTS)))
    cuts = [frames.start for frames, _ in shot_frames(film)]
    inputs = {"frames": video.reduced_frames(), "fps": film.fps, "step": step, "cuts": cuts}
    return CURVES.unit(inputs | {"flashes": flash_counts(video)}, seconds=len(video.frames) / 2500)


def curves_of(video: ChunkedVideo) -> Curves:
    film = video.film
    moments = json.loads(film.runner.fetch(curves_unit(video))["curves.json"])
    for moment in moments:
        shot = shot_at(film, math.ceil(moment["seconds"] * film.fps))
        moment["tension"] = shot.tension_at(moment["seconds"])
    return {name: [round(moment[name], 3) for moment in moments] for name in ("seconds", *SCALES)}


def to_csv(curves: Curves) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([curves, *zip(*curves.values(), strict=True)])
    return text.getvalue().encode()


def from_csv(content: bytes) -> Curves:
    columns = zip(*csv.reader(content.decode().splitlines()), strict=True)
    return {name: list(map(float, values)) for name, *values in columns}


@dataclass(frozen=True)
class Chart:
    name: str
    top: float  # the value at its upper edge
    peak: float
    lines: list[str]  # SVG points, in a box of 1000 by 100


def charts(videos: Sequence[Curves], duration: float) -> Iterable[Chart]:
    """Yields a chart for each curve, with a line for each of the `videos`."""
    for name, least_top in SCALES.items():
        peak = max(max(curves[name]) for curves in videos)
        top = max(least_top, peak)
        lines = [
            " ".join(
                f"{1000 * seconds / duration:.0f},{100 - 100 * value / top:.0f}"
                for seconds, value in zip(curves["seconds"], curves[name], strict=True)
            )
            for curves in videos
        ]
        yield Chart(name, top, peak, lines)
