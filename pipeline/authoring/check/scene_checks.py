"""The lines of the battery that scenes and actors share, and those for scenes. docs/checking.md has each."""

from collections.abc import Callable, Iterator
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

GATE = Gate()  # a bank may loosen its own gates, but the battery is the same for everyone
OFF_THE_BEAT = MOMENT + 0.7
FAINTEST_EDGE = 3  # levels from one row to the next: more than the vignette and the dither make
GATE_SIZE = 960, 540
FLASH_FRAMES = 40
MOST_DRAWS, MOST_TRIANGLES, MOST_TIME = 200, 200_000, 3.0  # the last is against the reference scene


@dataclass
class SceneChecks:
    """Each public method that gives a finding is a line."""

    LEAST_DISTANCE: ClassVar[float] = GATE.variety.min_between_seeds

    candidate: Candidate
    frame_cache: FrameCache
    others: Callable[[], dict[str, Any]]
    reference: Callable[[], Take]

    def renders(self) -> Finding:
        """At the climax and in the opening, in every world."""
        faults = (
            f"in {world}, {'in the opening' if quiet else 'at the climax'}, {fault}"
            for world in WORLDS
            for quiet in (False, True)
            if (fault := self._spoilt(self._posed(world, quiet), gated=True))
        )
        return found(f"in {len(WORLDS)} worlds", [next(faults, None)])

    def moves(self) -> Finding:
        first = self.frame_cache.picture(self.lit.take)
        moved = change(first, self.frame_cache.picture(self.lit.take, OFF_THE_BEAT))
        fault = "under a still camera nothing moves: move something with a rate param, or with the time"
        return found(f"by {moved:.1f} levels in {OFF_THE_BEAT - MOMENT:.1f} s", [fault] * (moved < VISIBLE))

    def repeats(self) -> Finding:
        """As chunks are drawn: after any other frame, or staged anew with only the signals near them."""
        frame_cache, take = self.frame_cache, self.lit.take
        first = frame_cache.picture(take)
        frame_cache.afresh(take, OFF_THE_BEAT)
        earliest = first_drawn(
            take.shot, round(MOMENT * FPS), Fraction(FPS), settle_seconds(take.shot, take.sources)
        )
        near = take.signals.window(earliest / FPS - SIGNAL_MARGIN, MOMENT + SIGNAL_MARGIN)
        again = (
            (take, "after a later one: keep nothing from frame to frame, and work it out from `t`"),
            (replace(take), "staged anew: draw from `Rng`, and read no clock"),
            (replace(take, signals=near), f"in its chunk: read the music within {SIGNAL_MARGIN:g} s of `t`"),
        )
        faults = (f"a frame is different {how}" for it, how in again if change(first, frame_cache.afresh(it)))
        return found("bit for bit", [next(faults, None)])

    def differs(self) -> Finding:
        others = {name: look for name, look in self.others().items() if name != self.candidate.name}
        if not others:
            return skipped("there is no other")
        own = self.look()
        apart, twin = min((self.distance(own, look), name) for name, look in others.items())
        fault = f"it looks like {twin} ({apart:.3f} apart, under {self.LEAST_DISTANCE}): change its shapes"
        return found(f"by {apart:.2f} from {twin}", [fault] * (apart < self.LEAST_DISTANCE))

    def params(self) -> Finding:
        if not (params := self.candidate.card.params):
            return skipped("it has none")
        return found(", ".join(params), [self._param_fault(name, param) for name, param in params.items()])

    def flash(self) -> Finding:
        take, renderer = self.candidate.stressed(self.beneath).take, self.frame_cache.small
        first = round(take.shot.start * FPS)

        def frames() -> Iterator[Pixels]:
            for frame in range(first, first + FLASH_FRAMES):
                renderer.draw(take, frame / FPS, 1 / FPS)
                yield sample_frame(renderer.yuv())

        worst, most = measure_flash(frames(), Fraction(FPS)).worst, GATE.flash.max_per_second
        fault = (
            f"in a fast song it flashes {worst:g} times a second, and {most:g} is the limit: drive large "
            "things by `accent` and `steps` in place of `level`, `hit` and `beats`, and slow or soften "
            "patterns that scroll"
        )
        return found(f"{worst:g} a second", [fault] * (worst > most))

    def answers(self) -> Finding:
        card = self.candidate.card
        if not (declared := (*card.traits, *card.consumes)):
            return skipped("it declares no traits or inputs")
        deaf = [name for name in declared if not self._any_differ(partial(contrasts, declared=name))]
        advice = "read it, or take it out of the card"
        return found(
            ", ".join(declared), (f"`{name}` is declared but changes nothing: {advice}" for name in deaf)
        )

    def framing(self) -> Finding:
        shares = {
            "shift": framing_check.shift_followed(self.frame_cache, self.lit),
            "scale": framing_check.scale_followed(self.frame_cache, self.lit),
        }
        advice = {
            "model": "take the camera from `Rig(take.shot, ...)`",
            "shader": "draw with `at.p` or `at.ray`, since `at.frame` and `at.uv` are fixed to the frame",
            "particles": "place them in the world, and not along the camera's axes",
        }[self.candidate.card.kind]
        lost = [name for name, share in shares.items() if share < framing_check.LEAST_FOLLOWED]
        figure = ", ".join(f"{name} {share:.0%}" for name, share in shares.items())
        return found(figure, [f"it does not follow the framing's {' or '.join(lost)}: {advice}"] * bool(lost))

    def resolution(self) -> Finding:
        """As the determinism gate measures it. Only what fails in a small frame is drawn at its size."""
        take, gate = self.lit.take, GATE.determinism
        for size in SIZE, GATE_SIZE:
            match = compare_sizes(
                *(softened(self.frame_cache.sized(take, size, scale), scale) for scale in (1, 2))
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
        self.frame_cache.afresh(take)
        cost = self.frame_cache.small.cost
        ratio = self.frame_cache.seconds(take) / self.frame_cache.seconds(reference := self.reference())
        against = f"times the time of {reference.shot.scene}"
        cheaper = "take fewer steps, or give its card a `size` below 1"
        lighter = "draw fewer bodies, and far ones at a coarser `level`"
        limits = (
            (cost.draw_calls, MOST_DRAWS, "draws", "give each troupe many places, in one call"),
            (cost.triangles, MOST_TRIANGLES, "triangles", lighter),
            (
                round(ratio, 1),
                MOST_TIME,
                against,
                cheaper if self.candidate.card.kind == "shader" else lighter,
            ),
        )
        return found(
            ", ".join(f"{spent:,} {what}" for spent, _, what, _ in limits),
            (
                f"it takes {spent:,} {what}, and {most:,} is the limit: {how}"
                for spent, most, what, how in limits
                if spent > most
            ),
        )

    def lint(self) -> Finding:
        return lint(self.candidate.entry, self.candidate.card)

    def look(self) -> Any:
        """What `distance` compares. Of a layer it is what the layer adds, at full contrast."""
        if not self.beneath:
            return describe(self.frame_cache.picture(self.lit.take))
        added = self._added(self.lit)
        return describe((255 * np.sqrt(added / max(added.max(), 1))).astype(np.uint8))

    @staticmethod
    def distance(one: Any, other: Any) -> float:
        return float(distances([one], [other]).mean())

    @cached_property
    def beneath(self) -> str | None:
        """A layer is judged over a blank, unless it only works on what lies beneath it."""
        card = self.candidate.card
        if card.ground and not self.candidate.is_actor:
            return None
        if not {"depth", "previous"} & {*card.consumes}:
            return BLANK
        over_blank = self.candidate.posed(LIT, BLANK)
        edges = np.diff(self._added(over_blank), axis=0)
        return BLANK if np.abs(edges).max() > FAINTEST_EDGE else "solo"

    @cached_property
    def lit(self) -> CheckFixture:
        return self.candidate.posed(LIT, self.beneath)

    @property
    def widest(self) -> Take:
        """A wide shot at the climax, which shows the most."""
        return self.lit.framed(fill=0.45, lens=0.5).directed(size="wide").take

    def _posed(self, world: str, quiet: bool = False) -> CheckFixture:
        return (
            self.lit if (world, quiet) == (LIT, False) else self.candidate.posed(world, self.beneath, quiet)
        )

    def _any_differ(
        self, pairs: Callable[[CheckFixture], Iterator[tuple[CheckFixture, CheckFixture]]]
    ) -> bool:
        """Some things show only between beats, only in print, or only while the song is quiet."""
        occasions = (
            (LIT, False, MOMENT),
            (LIT, False, OFF_THE_BEAT),
            (PRINTED, False, MOMENT),
            (LIT, True, MOMENT),
        )
        return any(
            change(self.frame_cache.picture(one.take, t), self.frame_cache.picture(other.take, t)) >= VISIBLE
            for world, quiet, t in occasions
            for one, other in pairs(self._posed(world, quiet))
        )

    def _param_fault(self, name: str, param: Param) -> str | None:
        values = np.linspace(*param.range, 3).tolist()
        lit = {value: replace(self.lit, params={name: value}) for value in values}
        for value, fixture in lit.items():
            if fault := self._spoilt(fixture, gated=False):
                return f"with `{name}` at {value:g}, {fault}, or narrow the range"

        def ends(
            half: tuple[float, float], fixture: CheckFixture
        ) -> Iterator[tuple[CheckFixture, CheckFixture]]:
            one, other = (
                lit[it] if fixture is self.lit else replace(fixture, params={name: it}) for it in half
            )
            yield one, other

        for low, high in pairwise(values):
            if not self._any_differ(partial(ends, (low, high))):
                return f"`{name}` changes nothing from {low:g} to {high:g}: read it, or narrow its range"
        return None

    def _added(self, fixture: CheckFixture) -> NDArray[np.int16]:
        return np.abs(
            self.frame_cache.picture(fixture.take).astype(np.int16) - self.frame_cache.picture(fixture.bare)
        )

    def _shows(self, fixture: CheckFixture) -> bool:
        return (
            change(self.frame_cache.picture(fixture.take), self.frame_cache.picture(fixture.bare)) >= VISIBLE
        )

    def _spoilt(self, fixture: CheckFixture, *, gated: bool) -> str | None:
        """`gated` holds it to what the gates ask of a film. At the end of a param's range it may be faint."""
        picture, gate = self.frame_cache.picture(fixture.take), GATE.composition
        shares, dark = frame_shares(picture), fixture.card.dark
        if shares.clipped > gate.max_clipped:
            return f"{shares.clipped:.0%} of the frame is blown out to white: dim it"
        if fixture.beneath:
            faint = gated and not self._shows(fixture)
            return "nothing of it shows: give it more light or coverage" if faint else None
        if picture.std(axis=(0, 1)).max() < 1:
            return "the frame is one flat colour: look for a division by zero"
        if gated and shares.lit < (
            gate.min_dark_lit_darkest_section if dark else gate.min_lit_darkest_section
        ):
            return (
                f"only {shares.lit:.0%} of the frame is above black: light it"
                + ", or declare it `dark`" * (not dark)
            )
        return None
