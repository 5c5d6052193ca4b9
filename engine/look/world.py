"""What a lighting world declares, and the helpers that worlds share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.look.harmony import Gamut
from songstage.engine.look.lighting import Lighting, Medium
from songstage.engine.look.palette import Palette
from songstage.engine.look.theme import Tags
from songstage.engine.spec import Triple


@dataclass(frozen=True)
class World:
    """A family of lighting set-ups, with the palettes that suit it."""

    light: Callable[[Palette, float], Lighting]  # for a palette and a tension
    about: str
    suits: dict[str, float]  # the personality that it fits best
    gamut: Gamut
    tags: Tags = ()  # its hour, its medium and its mood
    lead_in_trim: bool = False  # swaps the protagonist's body and trim colours
    share: float = 1.0  # scales its chance, so that no world takes too many songs
    print_inks: Callable[[Palette], tuple[Triple, ...]] | None = None  # as media/print.glsl takes them

    def light_for_location(self, palette: Palette, tension: float) -> Lighting:
        """Return `light`, except that a printed world lights a location, and then prints the picture."""
        if not self.print_inks:
            return self.light(palette, tension)
        return clear_lighting(palette, tension, chroma=0.3, medium="print", inks=self.print_inks(palette))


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


def clear_lighting(
    palette: Palette,
    tension: float,
    *,
    medium: Medium,
    inks: tuple[Triple, ...],
    chroma: float,
    night: float = 0.0,
) -> Lighting:
    """Return side light and clear shapes for a medium to redraw, with the sun and what glows in the accent.

    `chroma` scales every other colour's, and `night`, from 0 to 1, darkens the sky.
    """

    def tone(lightness: float, own_chroma: float, toward_light: float, power: float = 1.0) -> Triple:
        return palette.tone(lightness, chroma * own_chroma, toward_light, power)

    return Lighting(
        medium=medium,
        inks=inks,
        zenith_colour=tone(lerp(0.5, 0.2, night), 0.12, 0),
        sky_colour=tone(lerp(0.68, 0.36, night), 0.13, lerp(0.1, 0.25, tension)),
        horizon_colour=tone(lerp(0.86, 0.76, night), lerp(0.08, 0.14, tension), 1),
        halo_colour=tone(0.86, 0.1, 1, 0.1),
        cloud_colour=tone(lerp(0.9, 0.62, night), 0.06, 1),
        cloud_cover=0.33,
        cloud_streak=3.0,
        star_power=night,
        key_colour=tone(0.94, 0.07, 1, lerp(2.6, 3.6, tension)),
        key_elevation=0.2,
        key_aside=0.25,
        fill_colour=tone(0.66, 0.07, 0),
        disc_colour=palette.accent_tone(0.6, 0.24),
        disc_radius=lerp(0.06, 0.12, tension),
        ridge_colour=tone(0.36, 0.09, 0.1),
        ridge_height=0.1,
        fog_density=0.003,
        fog_height=10,
        bloom_power=0.12,
        ground_colour=tone(lerp(0.72, 0.5, night), 0.1, 0.2),
        ground_wetness=0.15,
        ground_relief=0.2,
        body_colour=tone(0.42, 0.1, 0),
        trim_colour=tone(0.92, 0.05, 1),
        glow_colour=palette.accent_tone(0.66, 0.21, 1.8),
        gloss=0.25,
    )


def traits(
    angular: float, intricate: float, solid: float, radiant: float, **genre: float
) -> dict[str, float]:
    return {"angular": angular, "intricate": intricate, "solid": solid, "radiant": radiant, **genre}
