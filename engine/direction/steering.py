"""What the user can ask of the director."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from songstage.engine.direction.card import LONGEST_SETTLE, Blend, Share
from songstage.engine.spec import Spec

MOST_LAYERS = 6


class AskedLayer(Spec):
    scene: str
    blend: Blend | None = None  # else the scene's own
    opacity: Share = 1.0
    params: dict[str, float] = Field(default_factory=dict)


def _layers(value: Any) -> Any:
    """As people type them: a scene's name alone is a layer, and one layer needs no brackets."""
    if value is None or value == "auto":
        return None
    if isinstance(value, str):
        value = [] if value == "none" else [name.strip() for name in value.split(",")]
    listed = value if isinstance(value, list | tuple) else [value]
    if len(listed) > MOST_LAYERS:
        raise ValueError(f"should have at most {MOST_LAYERS} layers")
    return [{"scene": layer} if isinstance(layer, str) else layer for layer in listed]


Lingering = Annotated[
    Annotated[float, Field(ge=0, le=LONGEST_SETTLE)] | None,
    BeforeValidator(lambda value: None if value == "auto" else value),
]


class Layering(Spec):
    """Asked of a song or of a section. What a section leaves unset is the song's."""

    layers: Annotated[tuple[AskedLayer, ...] | None, BeforeValidator(_layers)] = None  # else the director's
    params: dict[str, dict[str, float]] = Field(default_factory=dict)  # by scene
    trails: Lingering = None  # seconds
    motion_blur: Lingering = None


class SectionSteering(Layering):
    scene: str | None = None
    reroll: int = 0


class Repertoire(Spec):
    """The scenes that a song may be given. One that is pinned is shown whatever these say."""

    use: tuple[str, ...] = ()  # none means all
    avoid: tuple[str, ...] = ()
    add: tuple[str, ...] = ()  # the user's own, which join the casting

    def allows(self, scene: str) -> bool:
        return scene not in self.avoid and (scene in (*self.use, *self.add) or not self.use)


class Steering(Layering):
    scene: str | None = None
    scenes: Repertoire = Repertoire()
    director: str | None = None
    intensity: float | None = None  # 0 to 1
    motion: Literal["full", "calm"] = "full"
    story: bool = True  # off holds one tension and one palette, as a baseline for the variety report
    sections: dict[int, SectionSteering] = {}  # noqa: RUF012  (pydantic copies defaults)


class Effects(Spec):
    """Switches for what the story may call for."""

    depth_of_field: bool = True
    occlusion: bool = True
    haze: bool = True
