"""The most rewarding path through a table of states."""

import numpy as np

from songstage.engine.audio.spectra import Array


def best_path(rewards: Array, costs: Array) -> Array:
    """One state a step, given `rewards` shaped (step, state) and `costs` shaped (to state, from state)."""
    came_from = np.zeros(rewards.shape, np.int16)
    states = np.arange(rewards.shape[1])
    total = rewards[0]
    for step in range(1, len(rewards)):
        options = (total - total.max()) - costs
        came_from[step] = options.argmax(axis=1)
        total = options[states, came_from[step]] + rewards[step]
    path = np.full(len(rewards), total.argmax())
    for step in range(len(rewards) - 1, 0, -1):
        path[step - 1] = came_from[step, path[step]]
    return path
