"""A scene's card: the metadata by which it is chosen, steered and checked without being run."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from songstage.engine.spec import Real, Spec

if TYPE_CHECKING:  # params are read with this module, and without numpy
    from songstage.engine.look.identity import Identity
    from songstage.engine.look.theme import Theme
    from songstage.engine.rng import Rng

Kind = Literal["model", "particles", "shader"]
Family = Literal["stage", "field", "travel", "geometric", "organic", "tunnel", "tiling", "minimal", "overlay"]
Blend = Literal["normal", "add", "screen", "multiply", "overlay", "soft-light", "luma-key", "depth"]
Trait = Literal[
    "angular", "intricate", "solid", "radiant", "pace", "steadiness",
    "mood", "electronic", "harshness", "swing", "space",
]  # fmt: skip
# The renderer supplies those of the second row only to a scene that lists them.
Input = Literal[
    "low", "mid", "high", "beat", "tension", "lattice", "ink",
    "parts", "spectrum", "waveform", "field", "depth", "previous",
]  # fmt: skip
Signal = Literal[
    "level.low", "level.mid", "level.high",
    "hit.low", "hit.mid", "hit.high",
    "presence.low", "presence.mid", "presence.high",
    "accent.low", "accent.mid", "accent.high",
    "struck.kick", "struck.snare", "struck.hat", "struck.tom", "struck.crash",
    "struck.bass", "struck.chord", "struck.lead", "held.bass", "held.chord", "held.lead",
]  # fmt: skip
Clock = Literal[
    "time", "steps", "low", "mid", "high", "kick", "snare", "hat", "tom", "crash", "bass", "chord", "lead"
]
Share = Annotated[Real, Field(ge=0, le=1)]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]

PERFORMANCE = "performance"  # the scene that a location gets, unless another is asked for
GROUND_COVERAGE = 0.95  # the share of the frame that a scene must cover to be the bottom layer
LONGEST_SETTLE = 2.0  # seconds for which an earlier frame may still show


class Param(Spec):
    """A number that a scene exposes to the user and to the music."""

    range: tuple[Real, Real]
    default: Real
    about: str
    rate: bool = False  # if true, the scene also gets a phase: the value times its `clock`
    clock: Clock = "time"  # seconds, steps of the beat, a band's running sum, or a part's strokes
    # A signal raises the value frame by frame. Any other drive moves it up or down once for a whole shot.
    drive: Signal | Trait | Literal["tension", "seed"] | None = None
    swing: Annotated[Real, Field(ge=-1, le=1)] = 0.5  # the share of its range that the drive spans
    worlds: dict[str, Real] = Field(default_factory=dict)  # a different default in each of these worlds

    @model_validator(mode="after")
    def _check_range(self) -> Self:
        if not self.range[0] <= self.default <= self.range[1] or self.range[0] == self.range[1]:
            raise ValueError("its range should run from low to high, and hold its default")
        return self

    @property
    def signal(self) -> tuple[str, str] | None:
        """The names of the curve and the band or part that drive it, or None if its drive is not a signal."""
        curve, _, band = (self.drive or "").partition(".")
        return (curve, band) if band else None

    def moved(self, value: float, by: float) -> float:
        """Return `value` moved by `by` swings, and clamped to the range."""
        low, high = self.range
        return min(max(value + self.swing * (high - low) * by, low), high)


class SceneCard(Spec):
    """What a scene declares about itself. docs/reference/shaders.md describes the keys."""

    name: str
    kind: Kind = "model"
    family: Family
    about: str
    roles: tuple[str, ...] = ()
    params: dict[Name, Param] = Field(default_factory=dict)
    consumes: tuple[Input, ...] = ()
    traits: tuple[Trait, ...] = ()  # the personality traits that change its picture

    cast: bool = True  # whether directors may choose it; any scene plays when it is named
    suits: dict[Trait, Real] = Field(default_factory=dict)  # the personality that it fits best
    tags: tuple[str, ...] = ()  # what it shows, by which `about` asks for it or rules it out
    variants: dict[str, dict[Name, Real]] = Field(default_factory=dict)  # params that make it show a tag
    tension: Real = 0.5  # the tension that it suits best
    also_at: Real | None = None  # a second such tension, for a scene that suits both extremes
    repertoire: Real = 0.65  # the share of songs that use it; with 0, only those whose `about` names it
    worlds: dict[str, Share] = Field(default_factory=dict)  # its weight in each world; 1 if not listed
    often: Share = 0.4  # of an overlay: the share of a song's section labels that get it
    dark: bool = False
    located: bool = False  # whether it plays in a location, rather than bringing its own place
    resembles: str | None = None  # a scene that looks so similar that casting counts the two as one
    hosts: Share = 0.0  # of a shader: the chance that the protagonist is laid over it

    blend: Blend = "normal"  # as a layer, unless another is asked for
    coverage: Share | None = None  # of the frame, as measured; never declared
    size: Annotated[Real, Field(ge=0.1, le=1)] = 1.0  # a shader's resolution, as a share of the frame's
    detail: bool = False  # whether a shader of reduced size also has a function that runs at full size
    count: Annotated[int, Field(ge=1, le=100_000)] = 1000  # of particles
    settle: Annotated[Real, Field(gt=0, le=LONGEST_SETTLE)] = 1.0  # seconds, if it reads the previous frame
    textures: dict[Name, str] = Field(default_factory=dict)  # a sampler's name, and its image file

    @model_validator(mode="after")
    def _check_variants(self) -> Self:
        for tag, values in self.variants.items():
            for name, value in values.items():
                if (
                    name not in self.params
                    or not self.params[name].range[0] <= value <= self.params[name].range[1]
                ):
                    raise ValueError(f"variants.{tag}.{name} should be one of its params, within its range")
        return self

    @property
    def shown(self) -> dict[str, Any]:
        """The fields of a shot that shows it."""
        return {"scene": self.name, "location": None}

    @property
    def label(self) -> str:
        """What lists call its kind."""
        return self.kind

    @property
    def all_tags(self) -> tuple[str, ...]:
        return *self.tags, *self.variants

    @property
    def ground(self) -> bool:
        """Whether it can be the bottom layer. An unmeasured shader is judged by its blend."""
        if self.kind != "shader":
            return self.kind == "model"
        if {"depth", "previous"} & set(self.consumes):
            return False
        return self.blend == "normal" if self.coverage is None else self.coverage >= GROUND_COVERAGE

    def misfit(self, tension: float) -> float:
        """Return the distance from `tension` to the nearest tension that the scene suits."""
        return min(abs(tension - own) for own in (self.tension, self.also_at) if own is not None)

    def resolve(self, identity: "Identity", tension: float, place: "Rng") -> dict[str, float]:
        """Return its params for one shot, with every drive applied except the signals."""
        fixed = identity.personality.traits() | {"tension": tension}

        def drive(name: str, param: Param) -> float:
            if param.drive == "seed":
                return place.uniform(f"param {self.name} {name}")
            return fixed.get(param.drive or "", 0.5)

        return {
            name: it.moved(it.worlds.get(identity.world, it.default), drive(name, it) - 0.5)
            for name, it in self.params.items()
        } | self._variant(identity.theme)

    def _variant(self, theme: "Theme") -> dict[str, float]:
        """Return the params of the variant that fits best. If one is avoided, the defaults might show it."""
        best = max(
            theme.allowed({tag: (tag,) for tag in self.variants}),
            key=lambda tag: theme.fit([tag]),
            default="",
        )
        return self.variants[best] if theme.fit([best]) or not theme.allows(self.variants) else {}


class LocationCard(SceneCard):
    """What a location declares about itself. It competes for shots as a scene does."""

    name: str = ""  # that of its file
    family: Family = "stage"
    repertoire: Real = 1.0

    @property
    def shown(self) -> dict[str, Any]:
        return {"scene": PERFORMANCE, "location": self.name}

    @property
    def label(self) -> str:
        return "location"
