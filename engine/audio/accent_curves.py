"""The strokes that large things may follow: those that were played, thinned so that they cannot flash.

Thinning weighs a stroke against others that a chunk's window of signals may not hold, so it is done here,
once for the song. `Rhythm` turns these curves into motion.
"""

from bisect import bisect, insort
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from songstage.engine.audio.curve_tools import Array, smooth
from songstage.engine.audio.part_curves import envelope, inside
from songstage.engine.audio.score import Score
from songstage.engine.audio.signals import RATE, stored
from songstage.engine.easing import ease_out

# The most accents in so many seconds. WCAG allows three flashes in one second; the rest is room for motion.
BURST, SUSTAINED = (3, 1.1), (8, 3.8)
_TOGETHER, _APART = 0.04, 0.11  # seconds: nearer strokes are one accent, and further ones can be two
_IMPACT_GAP = 1.4  # seconds, so that a drummer who keeps time on the crash does not shake the camera
_NEAR = 2.5  # seconds from a stroke within which its drum counts as playing
_STAND_IN = 0.7  # the strength of what stands in for a drum
_CROWDED = 0.25  # the strength of a backbeat that the kicks leave no room for: half the height
_ACCENT_DECAY, _IMPACT_DECAY, _LONGEST_SURGE = 0.32, 0.5, 0.55  # seconds
_FREEZE_PHASE = 0.2  # beats before a missed beat. Held on a whole number, a count's floor would flicker.


class Strokes(NamedTuple):
    """Each is shaped (stroke,), in order of time."""

    times: Array
    strengths: Array

    def where(self, kept: Array) -> "Strokes":
        return Strokes(self.times[kept], self.strengths[kept])


def accent_curves(score: Score, length: int) -> dict[str, Array]:
    """By the name of its reader in `Signals`, each curve with `length` samples."""
    times = np.arange(length) / RATE
    stops = [event for event in score.events if event.kind == "stop"]
    low, mid, high = _bands(score)
    impacts = _impacts(score)
    kicks, snares = _sharing(low, mid, score, impacts.times)
    accents = kicks, snares, _among(high, _chosen(high, score))
    large, small, drumming = (
        smooth(np.maximum(_distance(times, each.times) < _NEAR, inside(stops, times)), RATE)
        for each in (_merged(low, mid), high, _merged(_drum(score, "kick"), _drum(score, "snare")))
    )
    curves: dict[str, Array | list[Array]] = {
        "accent": [envelope(it.times, np.sqrt(it.strengths), _ACCENT_DECAY, times) for it in accents],
        "played": [large, large, small],
        "drumming": drumming,
        "surge": [_surge(kicks, times), _surge(_merged(kicks, snares), times)],
        "impact": envelope(*impacts, _IMPACT_DECAY, times),
        "missed": _missed(np.array(score.beats), inside(stops, np.add(score.beats, _TOGETHER)), times),
    }
    return {name: stored(np.transpose(curve), np.int32) for name, curve in curves.items()}


def _bands(score: Score) -> tuple[Strokes, Strokes, Strokes]:
    """The kick, the snare and the hats. Where one has stopped playing, another part stands in for it."""
    kick, snare, hat = (_drum(score, name) for name in ("kick", "snare", "hat"))
    bass, chords, lead = (
        Strokes(np.array([it.start for it in line]), np.array([getattr(it, "strength", 1.0) for it in line]))
        for line in (score.bass, score.chords, score.lead)
    )

    def without(playing: Strokes, part: Strokes) -> Strokes:
        times, strengths = part.where(_distance(part.times, playing.times) > _NEAR)
        return Strokes(times, _STAND_IN * strengths)

    low = _merged(kick, without(_merged(kick, snare), bass))
    return low, _merged(snare, without(snare, _merged(chords, kick))), _merged(hat, without(hat, lead))


def _sharing(low: Strokes, mid: Strokes, score: Score, impacts: Array) -> tuple[Strokes, Strokes]:
    """The accents of the kick and of the snare, which may light the same places and so share one allowance.

    The kick chooses first, or the snares on the beat would leave no room for its syncopations.
    """
    kicks = _chosen(_without_weak_beats(low, score), score, impacts, (BURST, SUSTAINED))
    fits = _distance(mid.times, np.array(_chosen(mid, score, kicks))) <= _TOGETHER
    mid = Strokes(mid.times, np.where(fits, 1, _CROWDED) * mid.strengths)
    mid = mid.where(fits | (_distance(mid.times, np.array(score.beats)) < _TOGETHER))
    return _among(low, kicks), _among(mid, _chosen(mid, score))


def _without_weak_beats(kicks: Strokes, score: Score) -> Strokes:
    """Where kicks come faster than SUSTAINED, every second beat is left to the snare: a regular pattern."""
    most, seconds = SUSTAINED
    padded = np.pad(kicks.times, most, constant_values=(-np.inf, np.inf))
    crowded = np.convolve(padded[most:] - padded[:-most] < seconds, np.ones(most + 1))[most:-most] > 0
    beats = np.array(score.beats)
    bar_starts = np.searchsorted(beats, [0, *score.downbeats])[
        np.searchsorted(score.downbeats, beats, "right")
    ]
    weak = beats[(np.arange(len(beats)) - bar_starts) % 2 == 1]
    return kicks.where(~crowded | (_distance(kicks.times, weak) > _TOGETHER))


def _impacts(score: Score) -> Strokes:
    """Every entry of the band, and the hardest of the crashes round it."""
    entries = np.array([event.start for event in score.events if event.kind == "entry"])
    crashes = _drum(score, "crash")
    both = _merged(Strokes(entries, np.ones(len(entries))), Strokes(crashes.times, 0.7 * crashes.strengths))
    chosen: list[float] = []
    for time in both.times[np.argsort(-both.strengths * _weights(both.times, score), kind="stable")]:
        if _gap(time, chosen) >= _IMPACT_GAP:
            insort(chosen, time)
    return _among(both, chosen)


def _chosen(
    strokes: Strokes,
    score: Score,
    given: Sequence[float] | Array = (),
    limits: Sequence[tuple[int, float]] = (BURST,),
) -> list[float]:
    """The `given` times, and as many of the strokes' as there is room for, the weightiest first."""
    chosen = list(given)
    claims = strokes.strengths * _weights(strokes.times, score)
    for time in strokes.times[np.argsort(-claims, kind="stable")].tolist():
        if _gap(time, chosen) >= _APART and all(_has_room(time, chosen, *limit) for limit in limits):
            insort(chosen, time)
    return chosen


def _has_room(time: float, chosen: list[float], most: int, seconds: float) -> bool:
    place = bisect(chosen, time)
    around = [*chosen[max(place - most, 0) : place], time, *chosen[place : place + most]]
    return all(last - first >= seconds for first, last in zip(around, around[most:], strict=False))


def _weights(times: Array, score: Score) -> Array:
    """More on a beat and most on a bar line, so that what is left of a dense pattern is regular."""
    on = [_distance(times, np.array(marks)) < _TOGETHER for marks in (score.beats, score.downbeats)]
    return 1 + 0.5 * np.sum(on, axis=0)


def _surge(strokes: Strokes, times: Array) -> Array:
    """Seconds by which a clock leads: up to 4 times as fast on a stroke, it then gives that time back."""
    if not len(strokes.times):
        return np.zeros(len(times))
    spans = np.diff(strokes.times, append=np.inf).clip(1 / RATE, _LONGEST_SURGE)
    latest = (np.searchsorted(strokes.times, times, side="right") - 1).clip(0)
    share = ((times - strokes.times[latest]) / spans[latest]).clip(0, 1)
    return (np.sqrt(strokes.strengths) * spans)[latest] * (ease_out(share, 4) - share)


def _missed(beats: Array, stopped: Array, times: Array) -> Array:
    """Rises by 1 over each beat that falls in a stop."""
    if len(beats) < 2:
        return np.zeros(len(times))
    return np.interp(times, beats[1:] - _FREEZE_PHASE * np.diff(beats), np.cumsum(stopped[:-1]))


def _drum(score: Score, name: str) -> Strokes:
    return Strokes(np.array(getattr(score.hits, name)), np.array(getattr(score.hit_strengths, name)))


def _merged(one: Strokes, other: Strokes) -> Strokes:
    both = Strokes(*map(np.concatenate, zip(one, other, strict=True)))
    return both.where(np.argsort(both.times, kind="stable"))


def _among(strokes: Strokes, chosen: list[float]) -> Strokes:
    return strokes.where(_distance(strokes.times, np.array(chosen)) <= _TOGETHER)


def _gap(time: float, chosen: list[float]) -> float:
    place = bisect(chosen, time)
    return min((abs(time - other) for other in chosen[max(place - 1, 0) : place + 1]), default=np.inf)


def _distance(times: Array, marks: Array) -> Array:
    """From each time to the nearest of the sorted `marks`, or infinity if there are none."""
    fenced = np.r_[-np.inf, marks, np.inf]
    after = np.searchsorted(fenced, times)
    return np.minimum(times - fenced[after - 1], fenced[after] - times)
