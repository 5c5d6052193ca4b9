"""The user's settings that steer the plan. docs/reference/params.md describes them."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, NonNegativeInt

from songstage.engine.direction.card import LONGEST_SETTLE, Blend, Share
from songstage.engine.spec import Real, Spec

MOST_LAYERS = 6
FARTHEST_NUDGE = 2


class AskedLayer(Spec):
    scene: str
    blend: Blend | None = None  # None uses the scene's own
    opacity: Share = 1.0
    params: dict[str, float] = Field(default_factory=dict)


def _layers(value: Any) -> Any:
    """Expand shorthand: a scene's name alone is a layer, and a single layer needs no list."""
    if value is None or value == "auto":
        return None
    if isinstance(value, str):
        value = [] if value == "none" else [name.strip() for name in value.split(",")]
    listed = value if isinstance(value, list | tuple) else [value]
    if len(listed) > MOST_LAYERS:
        raise ValueError(f"should have at most {MOST_LAYERS} layers")
    return [{"scene": layer} if isinstance(layer, str) else layer for layer in listed]


def _one_or_more(value: Any) -> Any:
    return value.split(",") if isinstance(value, str) else [value] if isinstance(value, int) else value


_AUTO = BeforeValidator(lambda value: None if value == "auto" else value)
DecaySeconds = Annotated[Annotated[float, Field(ge=0, le=LONGEST_SETTLE)] | None, _AUTO]


class Layering(Spec):
    """The layer settings of a song or a section. A section inherits from the song what it leaves unset."""

    layers: Annotated[tuple[AskedLayer, ...] | None, BeforeValidator(_layers)] = None  # None is automatic
    params: dict[str, dict[str, float]] = Field(default_factory=dict)  # by scene
    trails: DecaySeconds = None
    motion_blur: DecaySeconds = None


class SectionSteering(Layering):
    scene: str | None = None
    location: str | None = None
    reroll: int = 0


Pin = Annotated[str | None, _AUTO]
Offset = Annotated[Real, Field(ge=-FARTHEST_NUDGE, le=FARTHEST_NUDGE)]


class ShotSteering(Spec):
    """The edits to one shot. What is None stays as it was planned or kept."""

    reroll: NonNegativeInt = 0
    scene: Pin = None
    location: Pin = None
    size: Pin = None
    move: Pin = None
    action: Pin = None
    transition: Pin = None
    nudge: Annotated[tuple[Offset, Offset] | None, _AUTO] = None  # right and up, as in `Framing`
    shift: Annotated[Real | None, _AUTO] = None  # of its start, in beats
    # The beats after its planned start at which further shots begin.
    split: Annotated[tuple[int, ...], BeforeValidator(_one_or_more)] = ()
    merge: bool = False  # whether the shot before runs on in its place
    lock: Annotated[bool | None, _AUTO] = None  # against its section's reroll
    lock_reroll: int = 0  # the reroll of its section at which it is locked


class Repertoire(Spec):
    """The scenes, or the locations, that may be chosen for a song. One that is pinned is shown regardless."""

    use: tuple[str, ...] = ()  # empty means all
    avoid: tuple[str, ...] = ()
    add: tuple[str, ...] = ()  # those of the user's that may be chosen as well

    def allows(self, scene: str) -> bool:
        return scene not in self.avoid and (scene in (*self.use, *self.add) or not self.use)


class Steering(Layering):
    scene: str | None = None
    location: str | None = None
    scenes: Repertoire = Repertoire()
    locations: Repertoire = Repertoire()
    director: str | None = None
    plot: str | None = None  # the name of a story, or "none". None is automatic
    intensity: float | None = None  # 0 to 1
    motion: Literal["full", "calm"] = "full"
    story: bool = True  # False fixes the tension and the palette, as a baseline for the variety report
    sections: dict[int, SectionSteering] = {}  # noqa: RUF012  (pydantic copies defaults)
    shots: dict[str, ShotSteering] = {}  # noqa: RUF012  (by id)


class Effects(Spec):
    """Switches that turn rendering effects off."""

    depth_of_field: bool = True
    occlusion: bool = True
    haze: bool = True
