"""`songstage bench`: the pictures that were asked for, drawn once or at every save."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from songstage.engine.actors.spec import State
from songstage.engine.colour import Pixels
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.steering import Steering
from songstage.engine.errors import UserError
from songstage.engine.plugin_loader import blaming
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.take import Take
from songstage.engine.scenes.turntable import turntable
from songstage.pipeline.assets.plugins import Bundle
from songstage.pipeline.authoring.bench.fixture import BenchFixture
from songstage.pipeline.authoring.bench.options import BenchOptions
from songstage.pipeline.authoring.bench.sheet import Tile, bench_sheet
from songstage.pipeline.authoring.bench.stats import stats_of
from songstage.pipeline.authoring.bench.target import BenchTarget
from songstage.pipeline.authoring.watch import files_under, signature
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.plugins import code_here
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.base.images import IMAGE_SUFFIXES
from songstage.pipeline.base.printing import print_json, print_table
from songstage.pipeline.base.progress import say
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.plugin_scenes import card_in
from songstage.pipeline.tasks.gl_context import Setup, renderer_for, with_live_gl_context

ONE_FRAME, ONE_OF_MANY = 960 * 540, 426 * 240  # pixels, unless a size is asked for
GRID_STEPS = 3
TENSIONS: dict[State, float] = {"rest": 0.2, "build": 0.55, "peak": 0.95, "break": 0.15}
HEADING = 0.6  # radians: an actor shows its front and a flank
ROOM = 1.15  # round an actor, against the cast sheet's
LOOK_EVERY = 0.05  # seconds


@dataclass(frozen=True)
class Pose:
    """What one picture shows."""

    t: float
    state: State | None
    params: dict[str, float]

    @property
    def label(self) -> str:
        values = (f"{name}={value:g}" for name, value in self.params.items())
        return "   ".join(filter(None, (f"{self.t:.2f} s", self.state, *values)))


class Bench:
    def __init__(
        self,
        name: str,
        song: str | None,
        overrides: Overrides,
        options: BenchOptions,
        out: Path | None,
        force: bool,
    ):
        self._request = request = Request.of([song] if song else [], overrides)
        self._target, self._options = BenchTarget.named(name, code_here(name)), options
        self._typed, self._flags = name, dict(overrides.flags)
        self.out = out or Path(f"{self._target.name}.bench.png")
        self._output = Output(self.out, force)
        request.check_output(self._output, *IMAGE_SUFFIXES)
        self._slug = next(iter(request.songs), "")
        self._settings = request.params.settings(self._slug)
        self._fixture = self._staged()
        self._t = self._fixture.showpiece if options.at is None else options.at
        if not 0 <= self._t <= self._fixture.duration:
            raise UserError(
                f"--at {self._t:g} is outside the song, which lasts {self._fixture.duration:.2f} s"
            )

    def draw(self) -> list[Tile]:
        """Writes the sheet, or raises and leaves the last one as it is."""
        code = code_here(self._typed)
        bundle = self._target.bundle(code)
        self._fixture = replace(self._fixture, code=code)
        if any((self._target.root / name).resolve() == self.out.resolve() for name in bundle.files):
            raise UserError(f"{self.out} is a file that {bundle.entry} reads; choose another output")
        card = card_in(self._target.name, bundle, code) if self._target.kind == "scene" else None
        poses, columns = self._poses(card)
        setup = self._setup(len(poses), square=not card)
        with blaming(bundle.entry, bundle.files):
            pictures = with_live_gl_context(lambda: [self._picture(bundle, pose, setup) for pose in poses])
        tiles = [Tile(pose.label, rgb, stats_of(rgb)) for pose, rgb in zip(poses, pictures, strict=True)]
        facts = f"{self._fixture.identity.world} world", f"seed {self._settings.seed}"
        self._output.save_image(bench_sheet(self._target.name, facts, tiles, columns))
        return tiles

    def watch(self, as_json: bool) -> None:
        """Until Ctrl-C."""
        say(f"watching {self._target.entry}; Ctrl-C ends it")
        for _ in self._saves():
            began = time.monotonic()
            try:
                report(self.draw(), as_json)
                say(f"drew {self.out} in {time.monotonic() - began:.2f} s")
            except UserError as error:
                say(f"error: {error}")

    def _saves(self) -> Iterator[None]:
        seen = None
        while True:
            files = files_under(self._target.folders())
            if (now := signature(path for path in files if path != self.out.absolute())) != seen:
                seen = now
                yield
            time.sleep(LOOK_EVERY)

    def _staged(self) -> BenchFixture:
        if self._slug:
            # Without its wishes for scenes, so that the one on the bench may be broken at first.
            wishes = self._settings.steering.model_dump(include={"director", "intensity", "motion"})
            return BenchFixture.of(self._request.film().with_settings(steering=Steering(**wishes)))
        look = self._settings.look
        colours = look.colours if isinstance(look.colours, tuple) else ()
        return BenchFixture.synthetic(self._settings.seed, look.world, colours or ())

    def _poses(self, card: SceneCard | None) -> tuple[list[Pose], int]:
        options, known = self._options, card.params if card else {}
        for name in (*options.params, *options.grid):
            if name not in known:
                raise UserError(f"{self._target.name} has no param called {name!r}{nearest(name, known)}")
        for name, value in options.params.items():
            low, high = known[name].range
            if not low <= value <= high:
                raise UserError(f"--param {name}={value:g} is outside its range, {low:g} to {high:g}")
        axes = [np.linspace(*known[name].range, GRID_STEPS).round(4).tolist() for name in options.grid]
        grid = [options.params | dict(zip(options.grid, values, strict=True)) for values in product(*axes)]
        times = self._times()
        poses = [
            Pose(t, state, params) for state in options.states or [None] for params in grid for t in times
        ]
        return poses, GRID_STEPS if options.grid and len(times) == 1 else min(
            len(poses), _columns(len(times))
        )

    def _times(self) -> list[float]:
        """A strip covers the shot at that moment, or the seconds after it."""
        if (count := self._options.strip) == 1:
            return [self._t]
        shot, over = self._fixture.shot_at(self._t), self._options.over
        start, end = (
            (self._t, min(self._t + over, self._fixture.duration)) if over else (shot.start, shot.end)
        )
        return np.linspace(start, end, count, endpoint=False).tolist()

    def _setup(self, pictures: int, *, square: bool) -> Setup:
        picture = self._settings.picture
        width, height = picture.size
        if "render.size" not in self._flags:
            shape, pixels = 1 if square else width / height, ONE_FRAME if pictures == 1 else ONE_OF_MANY
            width, height = (2 * round(math.sqrt(pixels * side) / 2) for side in (shape, 1 / shape))
        return (
            (width, height),
            picture.quality if "render.quality" in self._flags else "draft",
            picture.effects,
        )

    def _picture(self, bundle: Bundle, pose: Pose, setup: Setup) -> Pixels:
        fixture, target, renderer = self._fixture, self._target, renderer_for(setup)
        fps = self._settings.picture.fps
        t = float(math.floor(round(pose.t * fps, 6)) / fps)  # on a frame, as in a video
        mood: dict[str, Any] = (
            {"state": pose.state, "tension": TENSIONS[pose.state], "tension_rise": 0} if pose.state else {}
        )
        if target.kind == "scene":
            take = fixture.take(target.name, pose.t, bundle, params=pose.params, **mood)
            renderer.draw(take, t, float(1 / fps))
        else:
            take = fixture.take_of_actor(target.name, pose.t, bundle, self._options.plan, **mood)
            renderer.draw_frames(take, partial(_shown, take, target.name), t, 0)
        return renderer.rgb()


def _shown(take: Take, role: str, t: float) -> Frame:
    frame = turntable(take, role, t, HEADING)
    return replace(frame, camera=replace(frame.camera, lens=ROOM * frame.camera.lens))


def report(tiles: list[Tile], as_json: bool) -> None:
    if as_json:
        print_json([{"label": tile.label, **dict(tile.figures)} for tile in tiles])
    else:
        print_table((tile.label, *tile.figures.lines()) for tile in tiles)


def _columns(times: int) -> int:
    return 4 if times == 1 else times if times <= 4 else 3 if times % 3 == 0 and times < 12 else 4
