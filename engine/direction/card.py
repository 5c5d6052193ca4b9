"""What a scene declares about itself, so that it can be cast, steered and checked without being run."""

from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from songstage.engine.spec import Real, Spec

if TYPE_CHECKING:  # params are read with this module, and without numpy
    from songstage.engine.look.identity import Identity
    from songstage.engine.rng import Rng

Kind = Literal["model", "particles", "shader"]
Family = Literal["stage", "field", "travel", "geometric", "organic", "tunnel", "tiling", "minimal", "overlay"]
Blend = Literal["normal", "add", "screen", "multiply", "overlay", "soft-light", "luma-key", "depth"]
Trait = Literal["angular", "intricate", "solid", "radiant", "pace", "steadiness"]
# The house supplies `waveform`, `field`, `depth` and `previous` only to a scene that names them.
Input = Literal[
    "low", "mid", "high", "beat", "tension", "lattice", "ink", "waveform", "field", "depth", "previous"
]
Signal = Literal[
    "level.low", "level.mid", "level.high",
    "hit.low", "hit.mid", "hit.high",
    "presence.low", "presence.mid", "presence.high",
    "accent.low", "accent.mid", "accent.high",
]  # fmt: skip
Clock = Literal["time", "steps", "low", "mid", "high"]
Share = Annotated[Real, Field(ge=0, le=1)]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]

GROUND_COVERAGE = 0.95  # the least of a frame that a scene must cover to be the ground of a stack
LONGEST_SETTLE = 2.0  # seconds for which an earlier frame may still show


class Param(Spec):
    range: tuple[Real, Real]
    default: Real
    about: str
    rate: bool = False  # its scene also gets a phase: the rate times its `clock`
    clock: Clock = "time"  # seconds, steps of the beat, or a band's running sum
    # A signal lifts it from moment to moment. The rest hold for a shot, and move it either way.
    drive: Signal | Trait | Literal["tension", "seed"] | None = None
    swing: Annotated[Real, Field(ge=-1, le=1)] = 0.5  # the share of its range that the drive spans
    worlds: dict[str, Real] = Field(default_factory=dict)  # its default in each of these

    @model_validator(mode="after")
    def _holds_its_default(self) -> Self:
        if not self.range[0] <= self.default <= self.range[1] or self.range[0] == self.range[1]:
            raise ValueError("its range should run from low to high, and hold its default")
        return self

    @property
    def signal(self) -> tuple[str, str] | None:
        """The curve and the band that drive it, if any do."""
        curve, _, band = (self.drive or "").partition(".")
        return (curve, band) if band else None

    def moved(self, value: float, by: float) -> float:
        low, high = self.range
        return min(max(value + self.swing * (high - low) * by, low), high)


class SceneCard(Spec):
    name: str
    kind: Kind = "model"
    family: Family
    about: str
    roles: tuple[str, ...] = ()
    params: dict[Name, Param] = Field(default_factory=dict)
    consumes: tuple[Input, ...] = ()
    traits: tuple[Trait, ...] = ()  # those that change its picture

    cast: bool = True  # whether directors may choose it; any scene plays when it is named
    suits: dict[Trait, Real] = Field(default_factory=dict)  # the personality that it fits best
    tension: Real = 0.5  # where in a story it belongs
    also_at: Real | None = None  # a second such place, for a scene that suits both extremes
    repertoire: Real = 0.65  # the share of songs that use it, so that songs differ in what they show
    worlds: dict[str, Share] = Field(default_factory=dict)  # how welcome it is in each; 1 if not named
    often: Share = 0.4  # the share of a song's places that get it, if it is an overlay
    dark: bool = False
    resembles: str | None = None  # a scene in so like a setting that a film counts the two as one
    hosts: Share = 0.0  # how often the protagonist is laid over it, if it is a shader

    blend: Blend = "normal"  # as a layer, unless another is asked for
    coverage: Share | None = None  # of the frame, as measured; never declared
    size: Annotated[Real, Field(ge=0.1, le=1)] = 1.0  # at which a shader is drawn, against the frame's
    detail: bool = False  # a shader of reduced size also has a function that runs at full size
    count: Annotated[int, Field(ge=1, le=100_000)] = 1000  # of particles
    settle: Annotated[Real, Field(gt=0, le=LONGEST_SETTLE)] = 1.0  # seconds, if it reads the previous frame
    textures: dict[Name, str] = Field(default_factory=dict)  # a sampler's name, and its image file

    @property
    def ground(self) -> bool:
        """Whether it can be the bottom of a stack. Until it is measured, its blend has to tell."""
        if self.kind != "shader":
            return self.kind == "model"
        if {"depth", "previous"} & set(self.consumes):
            return False
        return self.blend == "normal" if self.coverage is None else self.coverage >= GROUND_COVERAGE

    def misfit(self, tension: float) -> float:
        return min(abs(tension - own) for own in (self.tension, self.also_at) if own is not None)

    def resolve(self, identity: "Identity", tension: float, place: "Rng") -> dict[str, float]:
        """Its params for one shot."""
        personality = identity.personality
        held = personality.model_dump() | personality.temperament.model_dump() | {"tension": tension}

        def drive(name: str, param: Param) -> float:
            if param.drive == "seed":
                return place.uniform(f"param {self.name} {name}")
            return held.get(param.drive or "", 0.5)

        return {
            name: it.moved(it.worlds.get(identity.world, it.default), drive(name, it) - 0.5)
            for name, it in self.params.items()
        }
