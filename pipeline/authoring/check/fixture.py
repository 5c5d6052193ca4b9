"""A scene posed so that one thing at a time can be changed: a still camera, and nothing else that moves."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from songstage.engine.audio.signals import Signals
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.shot import Layer, Shot
from songstage.engine.rng import Rng
from songstage.engine.scenes.sources import Sources, scene_source
from songstage.engine.scenes.stack import roles_in
from songstage.engine.scenes.take import Take
from songstage.pipeline.authoring.bench.fixture import BenchFixture

MOMENT = 86 + 2 / 30  # a frame of the made-up song's loudest section, as a bar's first beat dies away
STILL_CAMERA = {
    **dict.fromkeys(("orbit", "push", "crane", "sway", "roll", "aperture"), 0.0),
    **{"fill": 0.6, "lens": 0.4, "azimuth": 0.7, "pitch": 0.15, "anchor": (0.4, 0.1)},
}

# What a layer is laid over, so that whatever moves or answers is the layer.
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
    staging: BenchFixture
    shot: Shot
    sources: Sources
    beneath: str | None = None  # the scene that it is laid over
    params: dict[str, float] = field(default_factory=dict)  # in place of those that the song gives it

    @classmethod
    def of(
        cls, card: SceneCard, staging: BenchFixture, shot: Shot, sources: Sources, beneath: str | None
    ) -> "CheckFixture":
        return cls(card, staging, shot, Sources({**sources.own, scene_source(BLANK): _BLANK_SOURCE}), beneath)

    def stilled(self) -> "CheckFixture":
        """In its shot's light and place in the story, but about `MOMENT` and under the still camera."""
        lead_in = 0.2 if "previous" in self.card.consumes else 3  # feedback draws every frame since the cut
        return self.framed(**STILL_CAMERA).directed(
            start=MOMENT - lead_in,
            end=MOMENT + 5,
            size="medium",
            impact="overlay",  # the one kind that leaves the camera alone
            lands_drop=False,
            winds_up=False,
        )

    @cached_property
    def take(self) -> Take:
        card, staging = self.card, self.staging
        params = card.resolve(staging.identity, self.shot.tension, Rng(self.shot.place))
        layer = Layer(scene=card.name, blend=card.blend, params=params | self.params)
        stack = (
            {"scene": self.beneath, "params": {}, "layers": (layer,)}
            if self.beneath
            else {"scene": card.name, "params": layer.params, "layers": ()}
        )
        plain = dict.fromkeys(("trails", "motion_blur", "fade_in", "fade_out"), 0.0)
        shot = self.shot.model_copy(update=stack | plain)
        actors = {role: staging.actor(role) for role in roles_in(shot, self.sources)}
        bodies = {role: staging.body(actor) for role, actor in actors.items()}
        return Take(shot, staging.identity, actors, bodies, staging.signals, sources=self.sources)

    @cached_property
    def bare(self) -> Take:
        """What lies beneath it, alone."""
        return replace(self.take, shot=self.take.shot.model_copy(update={"layers": ()}))

    def directed(self, **changes: Any) -> "CheckFixture":
        return replace(self, shot=self.shot.model_copy(update=changes))

    def framed(self, **changes: Any) -> "CheckFixture":
        return self.directed(framing=self.shot.framing.model_copy(update=changes))

    def styled(self, **changes: Any) -> "CheckFixture":
        """With another identity, and the same actors."""
        identity = self.staging.identity.model_copy(update=changes)
        return replace(self, staging=replace(self.staging, identity=identity))

    def hearing(self, signals: Signals) -> "CheckFixture":
        return replace(self, staging=replace(self.staging, signals=signals))
