"""A shot, wholly resolved: a frame needs nothing else from the plan."""

import math
from typing import Literal

from pydantic import Field

from songstage.engine.actors.spec import State
from songstage.engine.direction.card import Blend, Share
from songstage.engine.easing import lerp, ramp, smoothstep
from songstage.engine.look.identity import Impact
from songstage.engine.look.lighting import Lighting
from songstage.engine.spec import Real, Spec

Size = Literal["wide", "medium", "close"]
Gaze = Literal["snap", "glide", "drift", "settle"]
Act = Literal["opening", "journey", "climax", "resolution"]

SHORTEST_PHRASE = 3.4  # seconds


class Layer(Spec):
    """A scene laid over all that comes before it in a shot."""

    scene: str
    blend: Blend = "normal"
    opacity: Share = 1.0
    params: dict[str, Real] = Field(default_factory=dict)


class Framing(Spec):
    """The camera, relative to whatever the scene makes its subject. Angles are in radians."""

    fill: Real  # the subject's radius, in halves of the frame's short side
    lens: Real  # tangent of half the field of view across that side
    azimuth: Real
    pitch: Real  # 0 is from the ground, 1 from high above
    anchor: tuple[Real, Real]  # where the subject sits, from -1 to 1 across the room it has
    gaze: Gaze
    orbit: Real  # turned over the shot
    push: Real  # share of the distance closed over the shot
    crane: Real  # change of pitch over the shot
    sway: Real
    roll: Real
    key_bearing: Real  # of the key light, from straight behind the subject
    aperture: Real  # blur of the horizon, as a share of the most there can be


class Shot(Spec):
    start: Real
    end: float
    section: int
    scene: str
    size: Size
    act: Act
    state: State
    tension: Real
    tension_rise: Real  # over the shot
    seed: int
    place: int  # seeds the layout, and is shared by a section's repeats
    visit: int  # how many times this place has been seen before
    framing: Framing
    lighting: Lighting
    beat_seconds: Real  # 0 without a pulse
    metre: int = 4
    steps_per_bar: int  # 0 steps on every beat; fast music takes fewer, to stay safe to watch
    accents_per_bar: int  # likewise
    impact: Impact
    lands_drop: bool
    winds_up: bool
    liveliness: Real  # scales everything that jumps with the music
    haste: Real  # scales every speed
    fade_in: Real  # seconds
    fade_out: Real
    params: dict[str, Real] = Field(default_factory=dict)  # of its scene; any that is missing has its default
    layers: tuple[Layer, ...] = ()  # from the bottom up
    trails: Real = 0.0  # seconds that a streak of light takes to die away
    motion_blur: Real = 0.0  # likewise, for all that moves

    def __hash__(self) -> int:
        return hash((self.start, self.scene, self.seed))

    @property
    def scenes(self) -> tuple[str, ...]:
        return self.scene, *(layer.scene for layer in self.layers)

    def showing(self, scene: str) -> "Shot":
        """Another scene alone, at its defaults, under the same camera and light."""
        plain = {"scene": scene, "params": {}, "layers": (), "trails": 0.0, "motion_blur": 0.0}
        return self.model_copy(update=plain)

    @property
    def phrase_seconds(self) -> float:
        """The shortest run of 1, 2, 4 or 8 bars that is long enough to turn a corner in."""
        bar = self.metre * self.beat_seconds
        return bar * 2 ** math.ceil(math.log2(SHORTEST_PHRASE / bar)) if bar else 2 * SHORTEST_PHRASE

    def progress(self, t: float) -> float:
        return (t - self.start) / (self.end - self.start)

    def tension_at(self, t: float) -> float:
        return float(ramp(0, 1, self.tension + self.tension_rise * (self.progress(t) - 0.5)))

    def fading(self, t: float) -> bool:
        return self.exposure(t) < 1

    def exposure(self, t: float) -> float:
        """A video opens out of a half light, so its first frame can be its thumbnail, and closes to black."""
        opened = lerp(0.45, 1.0, smoothstep(0, self.fade_in, t - self.start)) if self.fade_in else 1.0
        closed = smoothstep(0, self.fade_out, self.end - t) ** 2 if self.fade_out else 1.0
        return float(opened * closed)


class Plan(Spec):
    director: str
    climax: Real
    shots: tuple[Shot, ...]
