"""What a lighting world declares, and the helpers that worlds share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from songstage.engine.easing import smoothstep
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.theme import Tags
from songstage.engine.spec import Triple


@dataclass(frozen=True)
class Scheme:
    """Hues that work in a world. The names of its colours are tags too, and need not be listed."""

    hues: tuple[float, ...]  # shade, light, accent, far shade, far light
    tags: Tags = ()
    suits: dict[str, float] = field(default_factory=dict)
    strengths: Triple | None = None  # as in `Palette`, for a scheme with black or grey in it


@dataclass(frozen=True)
class World:
    """A family of lighting set-ups, with the palettes that suit it."""

    light: Callable[[Palette, float], Lighting]  # for a palette and a tension
    about: str
    suits: dict[str, float]  # the personality that it fits best
    schemes: tuple[Scheme, ...]
    tags: Tags = ()  # its hour, its medium and its mood
    lead_in_trim: bool = False  # swaps the protagonist's body and trim colours


def climax_share(tension: float) -> float:
    """Return 0 up to a middling tension, rising to 1 at the climax. Pale worlds deepen their sky by it."""
    return float(smoothstep(0.55, 1.0, tension))


def printed_lighting(*, paper: Triple, ink: Triple, **inks: Any) -> Lighting:
    """Return the lighting of flat inks on `paper`. `inks` sets the remaining fields."""
    return Lighting(
        printed=True,
        ink_colour=ink,
        horizon_colour=paper,
        halo_colour=paper,
        cloud_cover=0.42,
        cloud_streak=6,
        key_colour=paper,
        key_elevation=0.22,
        fill_colour=paper,
        ridge_height=0.075,
        fog_density=0.005,
        fog_height=12,
        bloom_power=0,
        ground_colour=paper,
        ground_wetness=0,
        ground_relief=0,
        gloss=0,
        **inks,
    )


def traits(
    angular: float, intricate: float, solid: float, radiant: float, **genre: float
) -> dict[str, float]:
    return {"angular": angular, "intricate": intricate, "solid": solid, "radiant": radiant, **genre}
