"""Fills, rolls, stops and entries: where the band leaves its groove, and comes back."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

from songstage.engine.audio.curve_tools import Array, runs, smooth
from songstage.engine.audio.dynamics import Dynamics, relative_decibels
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.score import Event, Hits
from songstage.engine.audio.signals import LOW, RATE

_GROOVE_BARS = 6  # on each side of a bar, which say what is usual in it
_FEWEST_STROKES = 3  # that a fill adds to the groove
_STOP_DEPTH = 13.0  # dB under the music on both sides
_STOP_SECONDS = (0.35, 4.5)
_FALL = 0.5  # seconds within which a stop reaches its depth
_HOLD = 20  # frames
_MOST_STOPS, _PASSAGE = 3, 10.0  # more gaps within these seconds either way are the music's own rhythm
_TACET = 4.0  # seconds without drums, after which their return is an entry


def find_fills(hits: Hits, grid: Grid) -> Iterator[Event]:
    """Beats that lead to a bar line with more snare and tom strokes than the bars around them have there.

    One that lasts over a bar is a roll.
    """
    strokes, beats = np.sort([*hits.snare, *hits.tom]), grid.beats
    strokes = strokes[np.diff(strokes, prepend=-1) > 0.03]  # a snare and a tom together are one stroke
    if len(beats) < 2 * grid.metre or len(strokes) < _FEWEST_STROKES:
        return
    firsts = np.searchsorted(strokes, beats - 0.04)
    counts, reach = np.diff(firsts), _GROOVE_BARS * grid.metre
    around = sliding_window_view(np.pad(1.0 * counts, reach, constant_values=np.nan), 2 * reach + 1)
    added = counts - np.nanmedian(around[:, :: grid.metre], axis=1)
    leads = np.isin(beats[1:], grid.downbeats)
    for first, last in runs((added >= 1) & (counts >= 2) | (added >= 1) & (np.roll(added, -1) >= 1)):
        # It may rest for the beat before the bar line, or run on for one after it.
        ends = last - 2 + np.flatnonzero(leads[max(last - 2, 0) : last + 1]) + (last < 2) + 1
        if len(ends) and ends[-1] > first and added[first : ends[-1]].clip(0).sum() >= _FEWEST_STROKES:
            long = ends[-1] - first > grid.metre
            yield Event(kind="roll" if long else "fill", start=strokes[firsts[first]], end=beats[ends[-1]])


def find_stops(hits: Hits, dynamics: Dynamics, grid: Grid) -> Iterator[Event]:
    """Rare gaps in the band's sound, each with the entry that ends it, and the drums' own entries."""
    drums = np.sort([*hits.kick, *hits.snare, *hits.tom])
    gaps = [gap for gap in _gaps(dynamics, grid) if _count(drums, gap[0] + 0.1, gap[1] - 0.1) <= 1]
    starts = np.array([start for start, _ in gaps])
    stops = [gap for gap in gaps if _count(starts, gap[0] - _PASSAGE, gap[0] + _PASSAGE) <= _MOST_STOPS]
    entries = [end for _, end in stops]
    for earlier, time in pairwise([0, *drums]):
        returns = time - earlier >= _TACET and _count(drums, time, time + _TACET) >= 4
        if returns and all(abs(time - entry) > 1 for entry in entries):
            entries.append(time)
    yield from (Event(kind="stop", start=start, end=end) for start, end in stops)
    yield from (Event(kind="entry", start=time, end=time) for time in entries)


def _gaps(dynamics: Dynamics, grid: Grid) -> Iterator[tuple[float, float]]:
    """Short, sudden dips in level. The bass counts as much as all the rest, so a singer may go on."""
    if not grid.bpm:  # the pauses of free music are part of it
        return
    power = smooth(dynamics.power, 5)
    level = (relative_decibels(power[LOW]) + relative_decibels(power.sum(axis=0))) / 2
    # The peak of the last moment, so that the gaps between notes do not count.
    peak = ndimage.maximum_filter1d(level, _HOLD + 1, origin=_HOLD // 2)
    depth = ndimage.grey_closing(peak, round(_STOP_SECONDS[1] * RATE), mode="nearest") - peak
    shortest, end = max(_STOP_SECONDS[0], 0.9 * 60 / grid.bpm), 0.0
    for first, last in runs(depth > _STOP_DEPTH):
        sudden = (depth[first - round(_FALL * RATE) : first] < _STOP_DEPTH / 2).any()
        start = (first - _HOLD) / RATE
        if sudden and start > end and last / RATE - start >= shortest and last < len(depth) - 0.1 * RATE:
            end = _on_beat((last + 2) / RATE, grid.beats)
            yield start, end


def _count(times: Array, start: float, end: float) -> int:
    return int(np.searchsorted(times, end) - np.searchsorted(times, start))


def _on_beat(time: float, beats: Array) -> float:
    near = beats[np.abs(beats - time) < 0.07]
    return float(near[0]) if len(near) else time
