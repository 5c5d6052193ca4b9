"""Small operations on curves, whose last axis is time.

Sums of products use `einsum` rather than BLAS, whose rounding depends on its thread count.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage

Array = NDArray[Any]


def smooth(curve: Array, frames: float) -> Array:
    """A bell-shaped mean over about `frames`, at a cost that does not grow with them."""
    for _ in range(2):
        curve = ndimage.uniform_filter1d(curve, 2 * round(frames / 3) + 1, mode="reflect")
    return curve


def values_at(curve: Array, times: Array, rate: int) -> Array:
    """The frames nearest to `times`."""
    return curve.take(np.round(times * rate).astype(int), axis=-1, mode="clip")


def span_means(curve: Array, times: Array, rate: int) -> Array:
    """The mean between each time and the next."""
    edges = np.round(times * rate).astype(int).clip(0, curve.shape[-1] - 1)
    return np.add.reduceat(curve, edges, axis=-1)[..., :-1] / np.maximum(np.diff(edges), 1)


def shifted(curve: Array, steps: range) -> Array:
    """For each step, the curve that many frames later, holding its ends."""
    return np.array([curve.take(np.arange(curve.shape[-1]) + step, axis=-1, mode="clip") for step in steps])


def lengths(columns: Array) -> Array:
    """The Euclidean length of each column of an array shaped (dimension, n)."""
    return np.sqrt(np.square(columns).sum(axis=0))


def unit(columns: Array) -> Array:
    """Each column scaled to length 1. A column of zeros stays so."""
    return columns / (lengths(columns) + 1e-12)


def peaks(curve: Array, gap: int, least: float) -> Array:
    """Local maxima above `least`, at least `gap` frames apart. Where two are closer, the higher wins."""
    candidates = np.flatnonzero(
        (curve == ndimage.maximum_filter1d(curve, gap // 2 * 2 + 1)) & (curve > least)
    )
    free, chosen = np.ones(len(curve), bool), np.zeros(len(curve), bool)
    for frame in candidates[np.argsort(-curve[candidates], kind="stable")]:
        if free[frame]:
            chosen[frame] = True
            free[max(frame - gap + 1, 0) : frame + gap] = False
    return np.flatnonzero(chosen)


def runs(mask: Array) -> Array:
    """The start and end of each run of true values, shaped (run, 2)."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def value_runs(values: Array) -> Array:
    """The start and end of each run of equal values, shaped (run, 2)."""
    edges = np.flatnonzero(np.diff(values, prepend=np.nan, append=np.nan))
    return np.column_stack([edges[:-1], edges[1:]])


def best_path(rewards: Array, costs: Array, scales: Array | None = None) -> Array:
    """Viterbi: one state a step, given `rewards` shaped (step, state) and `costs` (to state, from state).

    `scales` multiplies the costs of arriving at each step.
    """
    came_from = np.zeros(rewards.shape, np.int16)
    states = np.arange(rewards.shape[1])
    total = rewards[0]
    for step in range(1, len(rewards)):
        options = (total - total.max()) - (costs if scales is None else costs * scales[step])
        came_from[step] = options.argmax(axis=1)
        total = options[states, came_from[step]] + rewards[step]
    path = np.full(len(rewards), total.argmax())
    for step in range(len(rewards) - 1, 0, -1):
        path[step - 1] = came_from[step, path[step]]
    return path


def within(value: ArrayLike, span: ArrayLike) -> float:
    """Where a number lies between the two ends of `span`, clamped to 0 and 1."""
    return float(np.interp(np.asarray(value), np.asarray(span), (0, 1)))
