"""A scene in a fixed shot, so that a check can change one input at a time and compare the pictures."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from songstage.engine.audio.signals import Signals
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.plan import moved
from songstage.engine.direction.shot import Layer, Shot
from songstage.engine.rng import Rng
from songstage.engine.scenes.sources import Sources, scene_source
from songstage.engine.scenes.take import Take
from songstage.pipeline.authoring.bench.fixture import BenchFixture

MOMENT = 86 + 2 / 30  # seconds: in the synthetic song's loudest section, just after a downbeat
STILL_CAMERA = {
    **dict.fromkeys(("orbit", "push", "crane", "sway", "roll", "aperture"), 0.0),
    **{"fill": 0.6, "lens": 0.4, "azimuth": 0.7, "pitch": 0.15, "anchor": (0.4, 0.1)},
}

# A flat grey scene to draw layers over, so that every change in the picture comes from the layer.
BLANK = "check blank"
_BLANK_SOURCE = b"""/* card
family = "minimal"
about = "Grey."
*/
vec4 scene(Point at) { return vec4(vec3(0.12), 1.0); }
"""


@dataclass(frozen=True, eq=False)
class CheckFixture:
    card: SceneCard
    song: BenchFixture
    shot: Shot
    sources: Sources
    beneath: str | None = None  # the scene to draw it over, if it is a layer
    params: dict[str, float] = field(default_factory=dict)  # overrides of the scene's params

    @classmethod
    def of(
        cls, card: SceneCard, song: BenchFixture, shot: Shot, sources: Sources, beneath: str | None
    ) -> Self:
        return cls(card, song, shot, Sources({**sources.own, scene_source(BLANK): _BLANK_SOURCE}), beneath)

    def with_still_camera(self) -> Self:
        """Moves the shot to `MOMENT` and fixes its camera. Its lighting and tension stay."""
        lead_in = 0.2 if "previous" in self.card.consumes else 3  # feedback draws every frame since the cut
        return self.with_framing(**STILL_CAMERA).with_shot(
            start=MOMENT - lead_in,
            end=MOMENT + 5,
            size="medium",
            impact="overlay",  # the only kind that does not shake the camera
            lands_drop=False,
            winds_up=False,
        )

    @cached_property
    def take(self) -> Take:
        card, song = self.card, self.song
        params = card.resolve(song.identity, self.shot.tension, Rng(self.shot.place))
        layer = Layer(scene=card.name, blend=card.blend, params=params | self.params)
        stack = (
            {"scene": self.beneath, "params": {}, "layers": (layer,)}
            if self.beneath
            else {"params": layer.params}
        )
        plain = dict.fromkeys(("fade_in", "fade_out"), 0.0)
        return song.take_of_shot(
            moved(self.shot, song.identity, **card.shown).model_copy(update=stack | plain), self.sources
        )

    @cached_property
    def background(self) -> Take:
        """The same take without the layer under test."""
        return replace(self.take, shot=self.take.shot.model_copy(update={"layers": ()}))

    def with_shot(self, **changes: Any) -> Self:
        return replace(self, shot=self.shot.model_copy(update=changes))

    def with_framing(self, **changes: Any) -> Self:
        return self.with_shot(framing=self.shot.framing.model_copy(update=changes))

    def with_identity(self, **changes: Any) -> Self:
        """Changes fields of the identity, without casting the actors again."""
        identity = self.song.identity.model_copy(update=changes)
        return replace(self, song=replace(self.song, identity=identity))

    def with_signals(self, signals: Signals) -> Self:
        return replace(self, song=replace(self.song, signals=signals))
