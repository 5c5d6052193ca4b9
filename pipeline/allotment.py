"""Shares songs out among unlike renderers, since the whole of a video is drawn by one."""

from collections import defaultdict
from collections.abc import Mapping


class Allotment:
    def __init__(self) -> None:
        self._loads: dict[str, float] = defaultdict(float)
        self._chosen: dict[str, str] = {}

    def choose(self, video: str, left: Mapping[str, float], capacities: Mapping[str, int]) -> str:
        """The renderer with the least of the video `left` to draw; among equals, the first to finish it."""
        if video not in self._chosen:  # two files of one recording are drawn once
            name = min(
                left, key=lambda name: (left[name], (self._loads[name] + left[name]) / capacities[name])
            )
            self._chosen[video] = name
            self._loads[name] += left[name]
        return self._chosen[video]
