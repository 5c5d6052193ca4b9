"""`songstage bench`: draws one scene or actor to a contact sheet or a clip, once or at every save."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from songstage.engine.actors.spec import State
from songstage.engine.colour import Pixels
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.steering import Steering
from songstage.engine.errors import UserError
from songstage.engine.plugin_loader import blaming
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.rehearsal import rehearsal
from songstage.engine.scenes.take import Take
from songstage.engine.scenes.turntable import turntable
from songstage.pipeline.assets.plugins import ACTORS, SCENES, Bundle
from songstage.pipeline.authoring.bench.action import BenchAction
from songstage.pipeline.authoring.bench.fixture import BenchFixture
from songstage.pipeline.authoring.bench.options import BenchOptions
from songstage.pipeline.authoring.bench.sheet import BenchTile, bench_sheet
from songstage.pipeline.authoring.bench.stats import stats_of
from songstage.pipeline.authoring.catalog import find_entry
from songstage.pipeline.authoring.watch import files_under, signature
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.plugins import local_plugins
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.base.images import IMAGE_SUFFIXES
from songstage.pipeline.base.printing import print_json, print_table
from songstage.pipeline.base.progress import say
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.plugin_scenes import card_in
from songstage.pipeline.media.segment import encode_segment
from songstage.pipeline.tasks.gl_context import Setup, renderer_for, with_live_gl_context

ONE_FRAME, ONE_OF_MANY = 960 * 540, 426 * 240  # pixels, unless a size is asked for
GRID_STEPS = 3
TENSIONS: dict[State, float] = {"rest": 0.2, "build": 0.55, "peak": 0.95, "break": 0.15}
HEADING = 0.6  # radians, to show an actor's front and one side
ZOOM_OUT = 1.15  # leaves more room around an actor than the cast sheet does
ACTING_HEADING = 1.1
CLIP = ".mp4"
POLL_SECONDS = 0.05


@dataclass(frozen=True)
class TileRequest:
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
        self._entry, self._options = find_entry(name, local_plugins(name)), options
        self._typed, self._flags = name, dict(overrides.flags)
        self.out = out or Path(f"{self._entry.name}.bench.png")
        self._output = Output(self.out, force)
        request.check_output(self._output, *IMAGE_SUFFIXES, *[CLIP] * bool(options.action))
        self._slug = next(iter(request.songs), "")
        self._settings = request.params.settings(self._slug)
        self._fixture = self._make_fixture()
        self._t = self._fixture.showpiece if options.at is None else options.at
        if not 0 <= self._t <= (duration := self._fixture.duration):
            raise UserError(f"--at {self._t:g} is outside the song, which lasts {duration:.2f} s")
        over = options.over and min(options.over, duration)
        self._action = BenchAction(options.action, self._t, over) if options.action else None

    def run(self, *, watch: bool, as_json: bool) -> None:
        """Draws the sheet once or, with `watch`, after every save until Ctrl-C."""
        if not watch:
            self._draw(as_json)
            say(f"drew {self.out}")
            return
        say(f"watching {self._entry.relative_path}; Ctrl-C ends it")
        with suppress(KeyboardInterrupt):
            for _ in self._saves():
                began = time.monotonic()
                try:
                    self._draw(as_json)
                    say(f"drew {self.out} in {time.monotonic() - began:.2f} s")
                except UserError as error:
                    say(f"error: {error}")

    def _draw(self, as_json: bool) -> None:
        """Writes the sheet and prints its statistics. After an error the previous sheet remains."""
        entry, code = self._entry, local_plugins(self._typed)
        bundle = entry.read(code)
        self._fixture = replace(self._fixture, code=code)
        if any((entry.root / name).resolve() == self.out.resolve() for name in bundle.files):
            raise UserError(f"{self.out} is a file that {bundle.entry} reads; choose another output")
        card = None if entry.is_actor else card_in(entry.name, bundle, code)
        requests, columns = self._tile_requests(card)
        if self._action and self.out.suffix.lower() == CLIP:
            with blaming(bundle.entry, bundle.files):
                clip = with_live_gl_context(partial(self._clip, bundle, requests[0], self._action))
            self._output.save_bytes(clip)
            return
        setup = self._setup(len(requests), square=not card)
        with blaming(bundle.entry, bundle.files):
            pictures = with_live_gl_context(lambda: [self._picture(bundle, it, setup) for it in requests])
        tiles = [BenchTile(it.label, rgb, stats_of(rgb)) for it, rgb in zip(requests, pictures, strict=True)]
        facts = f"{self._fixture.identity.world} world", f"seed {self._settings.seed}"
        self._output.save_image(bench_sheet(entry.name, facts, tiles, columns))
        if as_json:
            print_json([{"label": tile.label, **dict(tile.stats)} for tile in tiles])
        else:
            print_table((tile.label, *tile.stats.lines()) for tile in tiles)

    def _saves(self) -> Iterator[None]:
        """Yields at once, and then whenever a file that the scene or actor may read has changed."""
        entry, seen = self._entry, None
        folders = [entry.root / name for name in sorted({SCENES, ACTORS, entry.path.parent.name})]
        while True:
            if (now := signature(it for it in files_under(folders) if it != self.out.absolute())) != seen:
                seen = now
                yield
            time.sleep(POLL_SECONDS)

    def _make_fixture(self) -> BenchFixture:
        if self._slug:
            # Drop the song's choice of scenes, so that the bench can start while this scene is broken.
            steering = self._settings.steering.model_dump(include={"director", "intensity", "motion"})
            return BenchFixture.of(self._request.film().with_settings(steering=Steering(**steering)))
        look = self._settings.look
        colours = look.colours if isinstance(look.colours, tuple) else ()
        return BenchFixture.synthetic(self._settings.seed, look.world, colours or ())

    def _tile_requests(self, card: SceneCard | None) -> tuple[list[TileRequest], int]:
        options, known = self._options, card.params if card else {}
        for name in (*options.params, *options.grid):
            if name not in known:
                raise UserError(f"{self._entry.name} has no param called {name!r}{nearest(name, known)}")
        for name, value in options.params.items():
            low, high = known[name].range
            if not low <= value <= high:
                raise UserError(f"--param {name}={value:g} is outside its range, {low:g} to {high:g}")
        axes = [np.linspace(*known[name].range, GRID_STEPS).round(4).tolist() for name in options.grid]
        grid = [options.params | dict(zip(options.grid, values, strict=True)) for values in product(*axes)]
        times = self._times()
        states: Sequence[State | None] = options.states or [None]
        requests = [TileRequest(t, state, params) for state, params, t in product(states, grid, times)]
        is_square = options.grid and len(times) == 1
        return requests, GRID_STEPS if is_square else min(len(requests), _columns(len(times)))

    def _times(self) -> list[float]:
        """Returns the times of the tiles. A strip spans the current shot, or `--over` seconds from `--at`."""
        if self._action:
            return self._action.times(self._options.strip)
        if (count := self._options.strip) == 1:
            return [self._t]
        t, shot, over = self._t, self._fixture.shot_at(self._t), self._options.over
        start, end = (t, min(t + over, self._fixture.duration)) if over else (shot.start, shot.end)
        return np.linspace(start, end, count, endpoint=False).tolist()

    def _setup(self, pictures: int, *, square: bool) -> Setup:
        picture = self._settings.picture
        width, height = picture.size
        if "render.size" not in self._flags:
            shape, pixels = 1 if square else width / height, ONE_FRAME if pictures == 1 else ONE_OF_MANY
            width, height = (2 * round(math.sqrt(pixels * side) / 2) for side in (shape, 1 / shape))
        quality = picture.quality if "render.quality" in self._flags else "draft"
        return (width, height), quality, picture.effects

    def _picture(self, bundle: Bundle, wanted: TileRequest, setup: Setup) -> Pixels:
        fps, renderer = self._settings.picture.fps, renderer_for(setup)
        t = float(math.floor(round(wanted.t * fps, 6)) / fps)  # rounded down to a frame, as in a video
        self._drawer(bundle, wanted, renderer)(t)
        return renderer.rgb()

    def _clip(self, bundle: Bundle, wanted: TileRequest, action: BenchAction) -> bytes:
        size, quality, _ = setup = self._setup(1, square=self._entry.is_actor)
        fps, renderer = self._settings.picture.fps, renderer_for(setup)
        draw = self._drawer(bundle, wanted, renderer)

        def frames() -> Iterator[Pixels]:
            for t in action.times(round(float(fps) * (action.end - action.start)) + 1):
                draw(t)
                yield renderer.yuv()

        return encode_segment(frames(), size, fps, quality)

    def _drawer(self, bundle: Bundle, wanted: TileRequest, renderer: Renderer) -> Callable[[float], None]:
        fixture, entry, action = self._fixture, self._entry, self._action
        at, changes = (action.start, action.changes) if action else (wanted.t, {})
        if wanted.state:
            changes |= {"state": wanted.state, "tension": TENSIONS[wanted.state], "tension_rise": 0}
        if not entry.is_actor:
            take = fixture.take(entry.name, at, bundle, params=wanted.params, **changes)
            return lambda t: renderer.draw(take, t, float(1 / self._settings.picture.fps))
        take = fixture.take_of_actor(entry.name, at, bundle, self._options.plan, **changes)
        frames = (
            rehearsal(take, entry.name, ACTING_HEADING)
            if action
            else partial(_turntable_frame, take, entry.name)
        )
        return lambda t: renderer.draw_frames(take, frames, t, 0)


def _turntable_frame(take: Take, role: str, t: float) -> Frame:
    frame = turntable(take, role, t, HEADING)
    return replace(frame, camera=replace(frame.camera, lens=ZOOM_OUT * frame.camera.lens))


def _columns(times: int) -> int:
    return 4 if times == 1 else times if times <= 4 else 3 if times % 3 == 0 and times < 12 else 4
