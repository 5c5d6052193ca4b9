"""Every key of params.yaml, with its default and its limits."""

import re
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, NonNegativeInt, PlainSerializer, PlainValidator

from songstage.engine.audio.corrections import Corrections
from songstage.engine.direction.steering import Effects, SectionSteering, Steering
from songstage.engine.spec import Spec

SHORTEST_SIDE, LONGEST_SIDE = 16, 8192
SLOWEST_FPS, FASTEST_FPS = 1, 120
WCAG_FLASHES = 3


def _size(value: Any) -> tuple[int, int]:
    text = "x".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    match = re.fullmatch(r"\s*(\d+)\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d+)\s*", text)
    if not match:
        raise ValueError("should be WIDTHxHEIGHT, such as 1920x1080")
    width, height = map(int, match.groups())
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (width, height)):
        raise ValueError(f"should be from {SHORTEST_SIDE} to {LONGEST_SIDE} pixels a side")
    if width % 2 or height % 2:
        raise ValueError(f"should have even sides for H.264, such as {width // 2 * 2}x{height // 2 * 2}")
    return width, height


def _fps(value: Any) -> Fraction:
    text = str(value).replace(" ", "")
    if not re.fullmatch(r"-?\d+(\.\d*|/0*[1-9]\d*)?", text):
        raise ValueError("should be a number or a ratio, such as 30 or 30000/1001")
    rate = Fraction(text)
    if not SLOWEST_FPS <= rate <= FASTEST_FPS:
        raise ValueError(f"should be from {SLOWEST_FPS} to {FASTEST_FPS} fps")
    # 29.97 and 23.98 are how people say the NTSC rates.
    ntsc = (Fraction(whole * 1000, 1001) for whole in (24, 30, 48, 60, 120))
    return next((exact for exact in ntsc if abs(exact - rate) < 0.005), rate.limit_denominator(1001))


Size = Annotated[tuple[int, int], BeforeValidator(_size)]
Fps = Annotated[Fraction, PlainValidator(_fps), PlainSerializer(str)]
Share = Annotated[float, Field(ge=0, le=1)]
Motion = Literal["full", "calm"]


class Picture(Spec):
    """The `render` section."""

    size: Size = (1920, 1080)
    fps: Fps = Fraction(30)
    quality: Literal["draft", "standard", "final"] = "standard"
    effects: Effects = Effects()


class CompositionGate(Spec):
    min_lit: Share = 0.88
    min_lit_darkest_section: Share = 0.43
    min_dark_lit: Share = 0.30
    min_dark_lit_darkest_section: Share = 0.10
    max_clipped_median: Share = 0.005
    max_clipped: Share = 0.21


class VarietyGate(Spec):
    min_between_songs: Share = 0.10
    min_between_seeds: Share = 0.05
    min_along_video: Share = 0.03


class DeterminismGate(Spec):
    max_size_difference: Annotated[float, Field(ge=0)] = 4.0
    max_size_shift: Annotated[float, Field(ge=0)] = 0.25


class FlashGate(Spec):
    max_per_second: Annotated[float, Field(ge=0, le=WCAG_FLASHES)] = WCAG_FLASHES


class Gate(Spec):
    enforce: bool = True
    composition: CompositionGate = CompositionGate()
    variety: VarietyGate = VarietyGate()
    determinism: DeterminismGate = DeterminismGate()
    flash: FlashGate = FlashGate()


class SongParams(Corrections):
    """What is left unset comes from the top level."""

    seed: int | None = None
    scene: str | None = None
    motion: Motion | None = None
    protagonist: Annotated[str, Field(min_length=1)] | None = None
    sections: dict[NonNegativeInt, SectionSteering] = Field(default_factory=dict)
    render: Picture = Picture()


class Settings(Spec):
    """The params of one song's video, with its overrides applied."""

    seed: int
    protagonist: str | None  # the path of a model
    corrections: Corrections
    steering: Steering
    picture: Picture


class Params(Spec):
    seed: int = 0
    scene: str | None = None
    motion: Motion = "full"
    render: Picture = Picture()
    gate: Gate = Gate()
    demo: bool = False
    songs: dict[str, SongParams] = Field(default_factory=dict)

    def settings(self, slug: str) -> Settings:
        song = self.songs.get(slug, SongParams())
        picture = self.render.model_dump() | song.render.model_dump(exclude_unset=True)
        picture["effects"] = self.render.effects.model_dump() | picture["effects"]
        return Settings(
            seed=self.seed if song.seed is None else song.seed,
            protagonist=song.protagonist,
            corrections=Corrections(**song.model_dump(include=set(Corrections.model_fields))),
            steering=Steering(
                scene=song.scene or self.scene,
                motion=song.motion or self.motion,
                sections=dict(sorted(song.sections.items())),
            ),
            picture=Picture(**picture),
        )
