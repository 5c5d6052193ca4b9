"""Builds, drops, breaks, silences and swells."""

from collections.abc import Iterator

import numpy as np

from songstage.engine.audio.curve_tools import (
    Array,
    runs,
    span_means,
)
from songstage.engine.audio.dynamics import Dynamics, find_silences, relative_decibels
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.score import Event, Section
from songstage.engine.audio.signals import HIGH, LOW, MID, RATE

_DROP_BASS = 6.0  # dB that the bass gains at a drop
_DROP_ENERGY = 0.6  # of the section that a drop opens
_BUILD_RISE = 4.0  # dB that the middle and the top gain over a build
_BUILD_SECONDS = (3.0, 32.0)
_BREAK_DEPTH = 6.0  # dB under the music on both sides
_BREAK_SECONDS = (1.5, 45.0)


def find_events(
    dynamics: Dynamics, grid: Grid, sections: tuple[Section, ...], swells: Array
) -> tuple[Event, ...]:
    duration = sections[-1].end
    events = [
        Event(kind="silence", start=start, end=min(end, duration)) for start, end in find_silences(dynamics)
    ]
    events += [Event(kind="swell", start=time, end=time) for time in swells]
    # Whole bars are compared, so that a drum pattern is not taken for a change in level.
    steps = grid.downbeats if len(grid.downbeats) > 1 else np.arange(0, duration, 2.0)
    edges = np.unique(np.round([*steps, *(section.start for section in sections), duration], 4))
    if len(edges) > 2:
        levels = relative_decibels(span_means(dynamics.power, edges, RATE))
        events += _breaks(edges, levels)
        for before, section in zip(sections, sections[1:], strict=False):
            first, at = np.searchsorted(edges, (before.start, section.start))
            if len(grid.beats) and section.energy >= _DROP_ENERGY and _drops(levels, at):
                events.append(Event(kind="drop", start=section.start, end=section.start))
            if section.energy > before.energy:
                events += _build(edges[first : at + 1], levels[:, first:at])
    return tuple(sorted(events, key=lambda event: (event.start, event.end, event.kind)))


def _drops(levels: Array, at: int) -> bool:
    """Whether the bass arrives with this bar, in strength, and stays."""
    after = levels[LOW, at : at + 2].min()
    return (
        after - levels[LOW, max(at - 2, 0) : at].mean() >= _DROP_BASS
        and after >= np.percentile(levels[LOW], 90) - 4
    )


def _build(edges: Array, levels: Array) -> Iterator[Event]:
    """The longest steady rise that ends with these bars. The last may be a held breath before the drop."""
    upper = (levels[MID] + levels[HIGH]) / 2
    for first in range(len(upper) - 1):
        rising = upper[first:-1] if upper[-1] < upper[-2] and len(upper) - first > 3 else upper[first:]
        rise = rising[-1] - rising[0]
        straight = np.linspace(rising[0], rising[-1], len(rising))
        lasts = _BUILD_SECONDS[0] <= edges[-1] - edges[first] <= _BUILD_SECONDS[1]
        if lasts and rise >= _BUILD_RISE and np.abs(rising - straight).max() <= 0.25 * rise:
            yield Event(kind="build", start=edges[first], end=edges[-1])
            return


def _breaks(edges: Array, levels: Array) -> Iterator[Event]:
    """Stretches where the music, or its bass, falls well below what comes before and after."""
    body = (levels[LOW] + levels.mean(axis=0)) / 2
    near = np.searchsorted(edges, [edges[:-1] - _BREAK_SECONDS[1], edges[1:] + _BREAK_SECONDS[1]])
    rim = [
        min(body[low : at + 1].max(), body[at:high].max(), np.percentile(body[low:high], 70))
        for at, (low, high) in enumerate(near.T)
    ]
    for first, last in runs(body < np.array(rim) - _BREAK_DEPTH):
        if _BREAK_SECONDS[0] <= edges[last] - edges[first] <= _BREAK_SECONDS[1]:
            yield Event(kind="break", start=edges[first], end=edges[last])
