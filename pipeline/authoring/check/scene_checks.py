"""The checks of a scene. `ActorChecks` and `LocationChecks` inherit those that also apply to them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from songstage.engine.colour import Pixels
from songstage.engine.direction.card import Param
from songstage.engine.look.worlds import WORLDS
from songstage.engine.metrics.composition import frame_shares
from songstage.engine.metrics.descriptor import describe, distances
from songstage.engine.metrics.determinism import compare_sizes
from songstage.engine.metrics.flash import measure_flash
from songstage.engine.metrics.reduce import sample_frame
from songstage.engine.scenes.runs import first_drawn
from songstage.engine.scenes.stack import settle_seconds
from songstage.engine.scenes.take import SIGNAL_MARGIN, Take
from songstage.pipeline.authoring.check import framing_check
from songstage.pipeline.authoring.check.candidates import LIT, PRINTED, Candidate
from songstage.pipeline.authoring.check.findings import Finding, found, skipped
from songstage.pipeline.authoring.check.fixture import BLANK, MOMENT, CheckFixture
from songstage.pipeline.authoring.check.frame_cache import FPS, SIZE, VISIBLE, FrameCache, change
from songstage.pipeline.authoring.check.inputs import contrasts
from songstage.pipeline.authoring.check.lint import lint
from songstage.pipeline.config.schema import Gate
from songstage.pipeline.tasks.redraw import softened

GATE = Gate()  # the default limits, whatever a bank's params say
OFF_THE_BEAT = MOMENT + 0.7
# (world, quiet shot, time) in which to look for the effect of an input or a param
CONDITIONS = (LIT, False, MOMENT), (LIT, False, OFF_THE_BEAT), (PRINTED, False, MOMENT), (LIT, True, MOMENT)
MIN_EDGE = 3  # levels between adjacent rows: more than the vignette and the dither make
GATE_SIZE = 960, 540
FLASH_FRAMES = 40
MOST_DRAWS, MOST_TIME = 200, 3.0  # time is a multiple of the reference scene's


@dataclass
class SceneChecks:
    """Each name in `LINES` is a method here that returns a `Finding`."""

    MIN_DISTANCE: ClassVar[float] = GATE.variety.min_between_seeds
    MOST_TRIANGLES: ClassVar[int] = 200_000

    candidate: Candidate
    frames: FrameCache
    others: Callable[[], dict[str, Any]]
    reference: Callable[[], Take]

    def renders(self) -> Finding:
        """The picture must not be flat, dark or blown out, at the climax or the opening of any world."""
        faults = (
            f"in {world}, {'in the opening' if quiet else 'at the climax'}, {fault}"
            for world in WORLDS
            for quiet in (False, True)
            if (fault := self._picture_fault(self._posed(world, quiet), gated=True))
        )
        return found(f"in {len(WORLDS)} worlds", [next(faults, None)])

    def moves(self) -> Finding:
        first = self.frames.picture(self.lit.take)
        moved = change(first, self.frames.picture(self.lit.take, OFF_THE_BEAT))
        fault = "under a still camera nothing moves: move something with a rate param, or with the time"
        return found(f"by {moved:.1f} levels in {OFF_THE_BEAT - MOMENT:.1f} s", [fault] * (moved < VISIBLE))

    def repeats(self) -> Finding:
        """A frame must be identical after another frame, staged again, or with only its chunk's signals."""
        frames, take = self.frames, self.lit.take
        first = frames.picture(take)
        frames.afresh(take, OFF_THE_BEAT)
        settle = settle_seconds(take.shot, take.sources)
        earliest = first_drawn(take.shot, round(MOMENT * FPS), Fraction(FPS), settle)
        near = take.signals.window(earliest / FPS - SIGNAL_MARGIN, MOMENT + SIGNAL_MARGIN)
        again = (
            (take, "after a later one: keep nothing from frame to frame, and work it out from `t`"),
            (replace(take), "staged anew: draw from `Rng`, and read no clock"),
            (replace(take, signals=near), f"in its chunk: read the music within {SIGNAL_MARGIN:g} s of `t`"),
        )
        faults = (f"a frame is different {how}" for it, how in again if change(first, frames.afresh(it)))
        return found("bit for bit", [next(faults, None)])

    def differs(self) -> Finding:
        others = {name: look for name, look in self.others().items() if name != self.candidate.name}
        if not others:
            return skipped("there is no other")
        own = self.appearance()
        apart, closest = min((self.distance(own, look), name) for name, look in others.items())
        fault = f"it looks like {closest} ({apart:.3f} apart, under {self.MIN_DISTANCE}): change its shapes"
        return found(f"by {apart:.2f} from {closest}", [fault] * (apart < self.MIN_DISTANCE))

    def params(self) -> Finding:
        if not (params := self.candidate.card.params):
            return skipped("it has none")
        return found(", ".join(params), [self._param_fault(name, param) for name, param in params.items()])

    def flash(self) -> Finding:
        take, renderer = self.candidate.stressed(self.beneath, FLASH_FRAMES / FPS).take, self.frames.small
        first = round(take.shot.start * FPS)

        def samples() -> Iterator[Pixels]:
            for frame in range(first, first + FLASH_FRAMES):
                renderer.draw(take, frame / FPS, 1 / FPS)
                yield sample_frame(renderer.yuv())

        worst, most = measure_flash(samples(), Fraction(FPS)).worst, GATE.flash.max_per_second
        fault = (
            f"in a fast song it flashes {worst:g} times a second, and {most:g} is the limit: drive large "
            "things by `accent` and `steps` in place of `level`, `hit`, `struck` and `beats`, and slow or "
            "soften patterns that scroll"
        )
        return found(f"{worst:g} a second", [fault] * (worst > most))

    def answers(self) -> Finding:
        card = self.candidate.card
        if not (declared := (*card.traits, *card.consumes)):
            return skipped("it declares no traits or inputs")
        ignored = [name for name in declared if not self._any_differ(partial(contrasts, declared=name))]
        advice = "read it, or take it out of the card"
        faults = (f"`{name}` is declared but changes nothing: {advice}" for name in ignored)
        return found(", ".join(declared), faults)

    def framing(self) -> Finding:
        shares = {
            "shift": framing_check.shift_followed(self.frames, self.lit),
            "scale": framing_check.scale_followed(self.frames, self.lit),
        }
        advice = {
            "model": "take the camera from `Rig(take.shot, ...)`",
            "shader": "draw with `at.p` or `at.ray`, since `at.frame` and `at.uv` are fixed to the frame",
            "particles": "place them in the world, and not along the camera's axes",
        }[self.candidate.card.kind]
        lost = [name for name, share in shares.items() if share < framing_check.MIN_FOLLOWED]
        figure = ", ".join(f"{name} {share:.0%}" for name, share in shares.items())
        return found(figure, [f"it does not follow the framing's {' or '.join(lost)}: {advice}"] * bool(lost))

    def resolution(self) -> Finding:
        """The picture must look the same at twice the size. Only a failure is tried again at `GATE_SIZE`."""
        take, gate = self.lit.take, GATE.determinism
        for size in SIZE, GATE_SIZE:
            match = compare_sizes(
                *(softened(self.frames.sized(take, size, scale), scale) for scale in (1, 2))
            )
            differs = match.difference > gate.max_size_difference or match.shift > gate.max_size_shift
            if not differs:
                break
        figure = f"{match.difference:.1f} levels, {match.shift:.2f} pixels"
        fault = (
            f"at twice the size it is another picture (by {figure}): use a pixel's width only to smooth "
            "an edge, and fade out what is finer than one"
        )
        return found(figure, [fault] * differs)

    def budget(self) -> Finding:
        take = self.widest
        self.frames.afresh(take)
        cost = self.frames.small.cost
        ratio = self.frames.seconds(take) / self.frames.seconds(reference := self.reference())
        against = f"times the time of {reference.shot.scene}"
        lighter = "draw fewer bodies, and far ones at a coarser `level`"
        is_shader = self.candidate.card.kind == "shader"
        quicker = "take fewer steps, or give its card a `size` below 1" if is_shader else lighter
        limits = (
            (cost.draw_calls, MOST_DRAWS, "draws", "give each troupe many places, in one call"),
            (cost.triangles, self.MOST_TRIANGLES, "triangles", lighter),
            (round(ratio, 1), MOST_TIME, against, quicker),
        )
        faults = (
            f"it takes {spent:,} {what}, and {most:,} is the limit: {how}"
            for spent, most, what, how in limits
            if spent > most
        )
        return found(", ".join(f"{spent:,} {what}" for spent, _, what, _ in limits), faults)

    def lint(self) -> Finding:
        return lint(self.candidate.entry, self.candidate.card)

    def appearance(self) -> Any:
        """Returns the descriptor that `distance` compares. For a layer, it describes what the layer adds."""
        if not self.beneath:
            return describe(self.frames.picture(self.lit.take))
        added = self._added(self.lit)
        return describe((255 * np.sqrt(added / max(added.max(), 1))).astype(np.uint8))

    @staticmethod
    def distance(one: Any, other: Any) -> float:
        return float(distances([one], [other]).mean())

    @cached_property
    def beneath(self) -> str | None:
        """The scene to draw a layer over: a blank, or `solo` if the layer only alters what is beneath it."""
        card = self.candidate.card
        if card.ground and not self.candidate.entry.is_actor:
            return None
        if not {"depth", "previous"} & {*card.consumes}:
            return BLANK
        over_blank = self.candidate.posed(LIT, BLANK)
        edges = np.diff(self._added(over_blank), axis=0)
        return BLANK if np.abs(edges).max() > MIN_EDGE else "solo"

    @cached_property
    def lit(self) -> CheckFixture:
        return self.candidate.posed(LIT, self.beneath)

    @property
    def widest(self) -> Take:
        """A wide shot at the climax, which is the most costly to draw."""
        return self.lit.with_framing(fill=0.45, lens=0.5).with_shot(size="wide").take

    def _posed(self, world: str, quiet: bool = False) -> CheckFixture:
        is_lit = (world, quiet) == (LIT, False)
        return self.lit if is_lit else self.candidate.posed(world, self.beneath, quiet)

    def _any_differ(self, pairs: Callable[[CheckFixture], Iterable[Sequence[CheckFixture]]]) -> bool:
        """Whether any pair's pictures differ: on or off the beat, in a printed world, or in a quiet shot."""
        return any(
            change(self.frames.picture(one.take, t), self.frames.picture(other.take, t)) >= VISIBLE
            for world, quiet, t in CONDITIONS
            for one, other in pairs(self._posed(world, quiet))
        )

    def _param_fault(self, name: str, param: Param) -> str | None:
        values = np.linspace(*param.range, 3).tolist()
        lit = {value: replace(self.lit, params={name: value}) for value in values}
        for value, fixture in lit.items():
            if fault := self._picture_fault(fixture, gated=False):
                return f"with `{name}` at {value:g}, {fault}, or narrow the range"

        def ends(half: tuple[float, float], fixture: CheckFixture) -> Iterator[list[CheckFixture]]:
            yield [lit[it] if fixture is self.lit else replace(fixture, params={name: it}) for it in half]

        for low, high in pairwise(values):
            if not self._any_differ(partial(ends, (low, high))):
                return f"`{name}` changes nothing from {low:g} to {high:g}: read it, or narrow its range"
        return None

    def _added(self, fixture: CheckFixture) -> NDArray[np.int16]:
        picture = self.frames.picture
        return np.abs(picture(fixture.take).astype(np.int16) - picture(fixture.background))

    def _picture_fault(self, fixture: CheckFixture, *, gated: bool) -> str | None:
        """Says what is wrong with the picture. With `gated`, one that is too dark or faint fails too."""
        picture, gate = self.frames.picture(fixture.take), GATE.composition
        shares, dark = frame_shares(picture), fixture.card.dark
        if shares.clipped > gate.max_clipped:
            return f"{shares.clipped:.0%} of the frame is blown out to white: dim it"
        if fixture.beneath:
            faint = gated and change(picture, self.frames.picture(fixture.background)) < VISIBLE
            return "nothing of it shows: give it more light or coverage" if faint else None
        if picture.std(axis=(0, 1)).max() < 1:
            return "the frame is one flat colour: look for a division by zero"
        min_lit = gate.min_dark_lit_darkest_section if dark else gate.min_lit_darkest_section
        if gated and shares.lit < min_lit:
            advice = "light it" if dark else "light it, or declare it `dark`"
            return f"only {shares.lit:.0%} of the frame is above black: {advice}"
        return None
