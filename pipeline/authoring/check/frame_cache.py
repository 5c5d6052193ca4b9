"""Draws and times frames for `songstage check`. A picture is drawn once, however many checks look at it."""

import time
from collections.abc import Callable

import numpy as np

from songstage.engine.colour import Pixels
from songstage.engine.render.renderer import ALL_EFFECTS, Renderer
from songstage.engine.scenes.take import Take
from songstage.pipeline.authoring.check.fixture import MOMENT
from songstage.pipeline.tasks.gl_context import device, renderer_for

SIZE = 426, 240  # the renderer draws no fewer rows, so a smaller frame would be no quicker
FPS = 30
RENDERERS_KEPT = 4  # two sizes, each at two scales
VISIBLE = 0.5  # levels, as a root mean square: about what 16 levels on a thousandth of the frame come to

Stopwatch = Callable[[Callable[[], object], Take], float]  # the seconds that a take's frame takes to draw


class FrameCache:
    def __init__(self, stopwatch: Stopwatch | None = None) -> None:
        self._stopwatch = stopwatch or _timed
        self._pictures: dict[tuple[Take, float], Pixels] = {}

    @property
    def small(self) -> Renderer:
        return _renderer(SIZE)

    def picture(self, take: Take, t: float = MOMENT) -> Pixels:
        if (take, t) not in self._pictures:
            self._pictures[take, t] = self.afresh(take, t)
        return self._pictures[take, t]

    def afresh(self, take: Take, t: float = MOMENT) -> Pixels:
        return self.sized(take, SIZE, 1, t)

    def sized(self, take: Take, size: tuple[int, int], scale: int, t: float = MOMENT) -> Pixels:
        renderer = _renderer((scale * size[0], scale * size[1]))
        renderer.draw(take, t, 1 / FPS)
        return renderer.rgb()

    def seconds(self, take: Take) -> float:
        """The time of the quickest of three large frames, after one that compiles and uploads."""
        times = iter(MOMENT + np.arange(4) / FPS)

        def next_frame() -> Pixels:
            return self.sized(take, SIZE, 2, next(times))

        next_frame()
        return min(self._stopwatch(next_frame, take) for _ in range(3))

    def clear(self) -> None:
        self._pictures.clear()


def _renderer(size: tuple[int, int]) -> Renderer:
    return renderer_for((size, "draft", ALL_EFFECTS), keep=RENDERERS_KEPT)


def _timed(draw: Callable[[], object], _: Take) -> float:
    """In software GL it measures CPU time, which is steadier since other programs do not add to it."""
    clock = time.process_time if device().info.software else time.perf_counter
    start = clock()
    draw()
    return max(clock() - start, 1e-6)


def change(one: Pixels, other: Pixels) -> float:
    """The root mean square difference between two pictures, in levels of 0 to 255."""
    return float(np.sqrt(np.square(one.astype(np.float32) - other).mean()))
