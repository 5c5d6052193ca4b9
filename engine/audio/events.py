"""Builds, drops, breaks, silences and swells."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from songstage.engine.audio.curve_tools import Array, runs, span_means
from songstage.engine.audio.dynamics import Dynamics, bass_arrives, relative_decibels
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.score import Event, Section
from songstage.engine.audio.signals import HIGH, LOW, MID, RATE

_SHORTEST_SILENCE = 0.3  # seconds
_DROP_ENERGY = 0.55  # of the section that a drop opens
_BUILD_RISE = 4.0  # dB that the middle and the top gain over a build
_BUILD_SECONDS = (3.0, 32.0)
_BREAK_DEPTH = 6.0  # dB under the music on both sides
_BREAK_SECONDS = (3.0, 64.0)


def find_events(dynamics: Dynamics, grid: Grid, sections: tuple[Section, ...], swells: Array) -> list[Event]:
    duration = sections[-1].end
    events = [*_silences(dynamics, grid, duration), *(Event(kind="swell", start=at, end=at) for at in swells)]
    # Whole bars are compared, so that a drum pattern is not taken for a change in level.
    steps = grid.downbeats if grid.bpm else np.arange(0, duration, 2.0)
    edges = np.unique(np.round([*steps, *(section.start for section in sections), duration], 4))
    levels = relative_decibels(span_means(dynamics.power, edges, RATE))
    opening = int(np.searchsorted(edges, dynamics.sounding.argmax() / RATE - 0.1))
    if grid.bpm:
        events += _breaks(edges, levels)
    arrivals = bass_arrives(dynamics, edges)
    builds: list[Event] = []
    for before, section in reversed(list(pairwise(sections))):
        at = int(np.abs(edges[:-1] - section.start).argmin())
        if grid.bpm and at > opening and section.energy >= _DROP_ENERGY and arrivals[at]:
            events.append(Event(kind="drop", start=section.start, end=section.start))
        if section.energy > before.energy and not (builds and builds[-1].start < section.start):
            builds += _build(edges[opening : at + 1], levels[:, opening:at], before)
    return events + builds


def _silences(dynamics: Dynamics, grid: Grid, duration: float) -> Iterator[Event]:
    """The gap between two beats of a drum machine does not count."""
    shortest = min(duration / 2, max(_SHORTEST_SILENCE, 60 / grid.bpm if grid.bpm else 0))
    for start, end in runs(~dynamics.sounding) / RATE:
        if end - start >= shortest:
            yield Event(kind="silence", start=start, end=min(end, duration))


def _build(edges: Array, levels: Array, section: Section) -> Iterator[Event]:
    """The longest steady rise that ends with `section`. The last may be a held breath before the drop."""
    upper = (levels[MID] + levels[HIGH]) / 2
    if len(upper) < 3:
        return
    if upper[-1] < upper[-2]:
        upper = upper[:-1]
    for first in range(np.searchsorted(edges, edges[-1] - _BUILD_SECONDS[1]), len(upper) - 2):
        steps = np.diff(upper[first:])
        rise = steps.sum()
        # It starts by rising, seldom falls back, and is not one step up.
        steady = steps[0] > steps.mean() / 4 and np.abs(steps).sum() < 1.4 * rise and steps.max() < 0.7 * rise
        if steady and rise >= _BUILD_RISE and edges[-1] - edges[first] >= _BUILD_SECONDS[0]:
            # The first bar is only the level that the rise starts from, if the section opens after it.
            start = section.start if edges[first + 1] == section.start else edges[first]
            yield Event(kind="build", start=start, end=section.end)
            return


def _breaks(edges: Array, levels: Array) -> Iterator[Event]:
    """Stretches where the music, or its bass, falls well below what comes before and after."""
    body = (levels[LOW] + levels.mean(axis=0)) / 2
    near = np.searchsorted(edges, [edges[:-1] - _BREAK_SECONDS[1], edges[1:] + _BREAK_SECONDS[1]])
    rim = [
        min(body[low : at + 1].max(), body[at:high].max(), np.percentile(body[low:high], 65))
        for at, (low, high) in enumerate(near.T)
    ]
    for first, last in runs(body < np.array(rim) - _BREAK_DEPTH):
        if last - first > 1 and _BREAK_SECONDS[0] <= edges[last] - edges[first] <= _BREAK_SECONDS[1]:
            yield Event(kind="break", start=edges[first], end=edges[last])
