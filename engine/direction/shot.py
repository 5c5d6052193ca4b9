"""A fully resolved shot, which is all that a frame needs from the plan."""

import math
from typing import Any, Literal

import numpy as np
from pydantic import Field

from songstage.engine.actors.spec import State
from songstage.engine.direction.actions import ACTIONS, DANCE
from songstage.engine.direction.card import Blend, Share
from songstage.engine.direction.staging import Staging
from songstage.engine.easing import lerp, ramp, smoothstep
from songstage.engine.look.identity import Impact
from songstage.engine.look.lighting import Lighting
from songstage.engine.spec import Real, Spec

Size = Literal["wide", "medium", "close"]
Gaze = Literal["snap", "glide", "drift", "settle"]  # how a camera move is eased
Act = Literal["opening", "journey", "climax", "resolution"]

TRACK, CUT = "track", "cut"
SHORTEST_PHRASE = 3.4  # seconds
WAIT = 0.3  # the share of an episode's spare time that passes before its action


class Layer(Spec):
    """A scene laid over all that comes before it in a shot."""

    scene: str
    blend: Blend = "normal"
    opacity: Share = 1.0
    params: dict[str, Real] = Field(default_factory=dict)


class Framing(Spec):
    """The camera's placement and move, relative to the scene's subject."""

    fill: Real  # the subject's radius, in halves of the frame's short side
    lens: Real  # tangent of half the field of view across that side
    azimuth: Real
    pitch: Real  # 0 is from the ground, and 1 from high above
    anchor: tuple[Real, Real]  # the subject's place on screen, from -1 to 1 across the room that it has
    gaze: Gaze
    orbit: Real  # change of azimuth over the shot
    push: Real  # share of the distance closed over the shot
    crane: Real  # change of pitch over the shot
    sway: Real  # scales the hand-held drift
    roll: Real
    key_bearing: Real  # of the key light, from straight behind the subject
    aperture: Real  # blur of the horizon, as a share of the maximum
    nudge: tuple[Real, Real] = (0.0, 0.0)  # the user's offset of the subject, in halves of the short side
    under_title: bool = False  # if so, even a location's vantage yields to `anchor` and `fill`

    @property
    def side(self) -> float:
        """1 if the subject is right of the frame's centre, and -1 if it is left."""
        return float(np.sign(self.anchor[0]))


class Shot(Spec):
    """One scene under one camera move and one lighting, from `start` to `end`."""

    id: str = ""  # where it was first planned to start, as in b17 for bar 17
    start: Real
    end: float
    section: int
    scene: str
    location: str | None = None  # for a scene that plays in one
    size: Size
    move: str = TRACK  # of the camera, in a location
    action: str = DANCE
    transition: str = CUT  # into this shot. It ends at `start`
    lead: bool = True  # whether the protagonist is on screen
    staging: Staging = Staging()
    act: Act
    state: State
    tension: Real
    tension_rise: Real  # over the shot
    seed: int  # seeds what belongs to this shot alone
    place: int  # seeds the layout, and is shared by a section's repeats
    visit: int  # how many earlier sections have the same label
    framing: Framing
    lighting: Lighting
    journey: Real = 0.0  # how far the palette is from its home hues, 0 to 1
    beat_seconds: Real  # 0 without a pulse
    metre: int = 4
    steps_per_bar: int  # 0 steps on every beat; fast music takes fewer steps, to avoid flashing
    accents_per_bar: int  # likewise
    impact: Impact
    lands_drop: bool  # it starts on a drop
    winds_up: bool  # the next shot does
    liveliness: Real  # 0 to 1; scales all motion that follows the beat
    haste: Real  # 0 to 1; scales every speed
    fade_in: Real  # seconds
    fade_out: Real
    params: dict[str, Real] = Field(default_factory=dict)  # of its scene; any that is missing has its default
    layers: tuple[Layer, ...] = ()  # from the bottom up
    trails: Real = 0.0  # seconds that a streak of light takes to fade
    motion_blur: Real = 0.0  # the same, for everything that moves

    def __hash__(self) -> int:
        return hash((self.start, self.scene, self.seed))

    @property
    def scenes(self) -> tuple[str, ...]:
        return self.scene, *(layer.scene for layer in self.layers)

    @property
    def title(self) -> str:
        """What it shows, in a word: its location, or else its scene."""
        return self.location or self.scene

    def showing(self, scene: str, location: str | None = None) -> "Shot":
        """Return a copy that shows only `scene`, with default params, under the same camera and lighting."""
        plain = {"params": {}, "layers": (), "trails": 0.0, "motion_blur": 0.0}
        return self.model_copy(update=plain | {"scene": scene, "location": location})

    def reframed(self, **changes: Any) -> "Shot":
        """Return a copy with these fields of its framing replaced. They are not validated or rounded."""
        return self.model_copy(update={"framing": self.framing.model_copy(update=changes)})

    @property
    def phrase_seconds(self) -> float:
        """The length of the shortest power of two bars that is long enough to fly a turn in."""
        bar = self.metre * self.beat_seconds
        return bar * 2 ** math.ceil(math.log2(SHORTEST_PHRASE / bar)) if bar else 2 * SHORTEST_PHRASE

    def progress(self, t: float) -> float:
        """Return 0 at the shot's start and 1 at its end, unclamped."""
        return (t - self.start) / (self.end - self.start)

    def episode_progress(self, t: Any) -> Any:
        """Return 0 at the start of the shot's episode and 1 at its end, unclamped."""
        return lerp(*self.staging.part, self.progress(t))

    @property
    def episode_seconds(self) -> float:
        first, last = self.staging.part
        return (self.end - self.start) / max(last - first, 1e-3)

    def acted(self, t: Any, action: str | None = None) -> Any:
        """Return 0 before an action that is done once and 1 after it. It hurries only if time is short."""
        share = min(1.0, (ACTIONS[action or self.action].seconds or math.inf) / self.episode_seconds)
        return ramp(0, share, self.episode_progress(t) - WAIT * (1 - share))

    def tension_at(self, t: float) -> float:
        return float(ramp(0, 1, self.tension + self.tension_rise * (self.progress(t) - 0.5)))

    def fading(self, t: float) -> bool:
        return self.exposure(t) < 1

    def exposure(self, t: float) -> float:
        """Return the fades' factor on the picture. A fade-in starts at 0.45, so frame 0 is not black."""
        opened = lerp(0.45, 1.0, smoothstep(0, self.fade_in, t - self.start)) if self.fade_in else 1.0
        closed = smoothstep(0, self.fade_out, self.end - t) ** 2 if self.fade_out else 1.0
        return float(opened * closed)


class Plan(Spec):
    """All the shots of a film, in order, and the time at which its climax begins."""

    director: str
    story: str = ""
    logline: str = ""  # the story, in a line
    climax: Real
    shots: tuple[Shot, ...]
