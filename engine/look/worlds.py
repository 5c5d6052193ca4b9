"""Lighting worlds. Each lights a palette at any tension, from 0 (dormant) to 1 (the climax)."""

from collections.abc import Callable
from dataclasses import dataclass

from songstage.engine.curves import lerp
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette


@dataclass(frozen=True)
class World:
    light: Callable[[Palette, float], Lighting]
    suits: dict[str, float]
    schemes: tuple[tuple[float, float, float], ...]  # shade, light and accent hues that work in it


def nocturne(palette: Palette, tension: float) -> Lighting:
    """A moon over wet ground; what glows carries the picture."""
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.15, 0.19, tension), 0.045, 0),
        sky_colour=tone(lerp(0.24, 0.34, tension), 0.07, 0.4),
        horizon_colour=tone(lerp(0.38, 0.56, tension), lerp(0.06, 0.1, tension), 1),
        halo_colour=tone(0.75, 0.09, 1, lerp(0.35, 0.7, tension)),
        cloud_colour=tone(0.22, 0.04, 0.2),
        cloud_cover=0.42,
        cloud_streak=1.6,
        star_power=1.0,
        key_colour=tone(0.9, 0.06, 1, lerp(1.2, 2.0, tension)),
        key_elevation=lerp(0.15, 0.24, tension),
        fill_colour=tone(0.55, 0.09, 0.1),
        disc_colour=tone(0.96, 0.035, 1, 1.5),
        disc_radius=0.05,
        disc_bite=(lerp(0.3, 2.0, tension**2), 0.97),
        ridge_colour=tone(0.2, 0.045, 0.3),
        ridge_height=0.06,
        fog_density=0.006,
        fog_height=14,
        shaft_power=0.25,
        bloom_power=0.5,
        ground_colour=tone(0.33, 0.04, 0.4),
        ground_wetness=0.7,
        ground_relief=0.3,
        body_colour=tone(0.45, 0.05, 0.2),
        trim_colour=tone(0.85, 0.03, 1),
        glow_colour=palette.accent_tone(0.74, 0.19, 3.6),
        gloss=0.75,
    )


def haze(palette: Palette, tension: float) -> Lighting:
    """A low sun through dust, with long shadows over dunes."""
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.28, 0.42, tension), 0.07, 0),
        sky_colour=tone(lerp(0.45, 0.62, tension), 0.1, lerp(0.35, 0.6, tension)),
        horizon_colour=tone(lerp(0.66, 0.8, tension), 0.11, lerp(0.8, 1, tension)),
        halo_colour=tone(0.86, 0.12, 1.05, lerp(0.55, 0.9, tension)),
        cloud_colour=tone(lerp(0.38, 0.5, tension), 0.08, 0.3),
        cloud_cover=0.42,
        cloud_streak=2.4,
        key_colour=tone(0.87, 0.12, 1, lerp(2.2, 4.0, tension)),
        key_elevation=lerp(0.1, 0.19, tension),
        fill_colour=tone(0.55, 0.07, 0),
        disc_colour=tone(0.96, 0.07, 1.1, 3.0),
        disc_radius=0.032,
        ridge_colour=tone(lerp(0.4, 0.52, tension), 0.08, 0.4),
        ridge_height=0.075,
        fog_density=0.009,
        fog_height=11,
        shaft_power=1.0,
        bloom_power=0.35,
        ground_colour=tone(0.55, 0.09, 0.7),
        ground_wetness=0.12,
        ground_relief=1.0,
        body_colour=tone(0.42, 0.05, 0.4),
        trim_colour=tone(0.8, 0.1, 1),
        glow_colour=palette.accent_tone(0.86, 0.13, 2.8),
        gloss=0.5,
    )


def afterglow(palette: Palette, tension: float) -> Lighting:
    """A vast sun sinking into a saturated sky, over black glass."""
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.16, 0.22, tension), 0.08, 0),
        sky_colour=tone(lerp(0.28, 0.42, tension), lerp(0.11, 0.16, tension), lerp(0.15, 0.4, tension)),
        horizon_colour=tone(lerp(0.5, 0.68, tension), 0.18, lerp(0.6, 0.85, tension)),
        halo_colour=tone(0.72, 0.18, 1, lerp(0.3, 0.55, tension)),
        cloud_colour=tone(0.27, 0.1, 0.2),
        cloud_cover=0.36,
        cloud_streak=4.0,
        star_power=0.7,
        key_colour=tone(0.78, 0.16, 1, 2.6),
        key_elevation=lerp(0.06, 0.15, tension),
        fill_colour=tone(0.55, 0.14, -0.15),
        disc_colour=tone(0.86, 0.15, 1.25, lerp(0.8, 1.2, tension)),
        disc_radius=0.125,
        ridge_colour=tone(0.22, 0.08, 0.1),
        ridge_height=0.055,
        fog_density=0.004,
        fog_height=10,
        shaft_power=0.3,
        bloom_power=0.45,
        ground_colour=tone(0.27, 0.07, 0),
        ground_wetness=0.88,
        ground_relief=0.15,
        body_colour=tone(0.36, 0.06, 0),
        trim_colour=tone(0.82, 0.04, 0.3),
        glow_colour=palette.accent_tone(0.84, 0.15, 2.6),
        gloss=0.9,
    )


def gallery(palette: Palette, tension: float) -> Lighting:
    """Porcelain bodies on a coloured floor, in clear side light."""
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.42, 0.52, tension), lerp(0.07, 0.12, tension), 0),
        sky_colour=tone(lerp(0.58, 0.68, tension), lerp(0.06, 0.1, tension), 0.1),
        horizon_colour=tone(lerp(0.78, 0.88, tension), 0.05, 0.9),
        halo_colour=tone(0.9, 0.05, 1, 0.3),
        cloud_colour=tone(lerp(0.74, 0.88, tension), 0.03, 0.7),
        cloud_cover=0.25,
        cloud_streak=2.0,
        key_colour=tone(0.96, 0.04, 1.1, lerp(2.3, 3.0, tension)),
        key_elevation=lerp(0.3, 0.5, tension),
        key_aside=1.35,
        fill_colour=tone(0.62, 0.07, 0),
        disc_colour=tone(1.0, 0.02, 1, 2.0),
        disc_radius=0.02,
        ridge_colour=tone(0.6, 0.08, 0.5),
        ridge_height=0.04,
        fog_density=0.003,
        fog_height=18,
        bloom_power=0.15,
        ground_colour=tone(0.76, lerp(0.06, 0.11, tension), 1),
        ground_wetness=0.05,
        ground_relief=0.3,
        body_colour=tone(0.94, 0.012, 1),
        trim_colour=tone(0.42, 0.16, 0),
        glow_colour=palette.accent_tone(0.68, 0.2, 1.5),
        gloss=0.3,
    )


def saltflat(palette: Palette, tension: float) -> Lighting:
    """A sheet of still water that doubles a wide, clouded morning."""
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.34, 0.48, tension), lerp(0.06, 0.11, tension), 0),
        sky_colour=tone(lerp(0.54, 0.7, tension), lerp(0.06, 0.09, tension), 0.08),
        horizon_colour=tone(lerp(0.76, 0.89, tension), lerp(0.07, 0.045, tension), 1),
        halo_colour=tone(0.92, 0.07, 1, 0.5),
        cloud_colour=tone(lerp(0.62, 0.8, tension), 0.05, 0.6),
        cloud_cover=0.5,
        key_colour=tone(0.94, 0.06, 1, lerp(2.0, 3.0, tension)),
        key_elevation=lerp(0.14, 0.3, tension),
        key_aside=0.75,
        fill_colour=tone(0.68, 0.06, 0),
        disc_colour=tone(0.98, 0.03, 1, 2.5),
        disc_radius=0.02,
        ridge_colour=tone(0.5, 0.07, 0.1),
        ridge_height=0.045,
        fog_density=0.0035,
        fog_height=10,
        shaft_power=0.2,
        bloom_power=0.2,
        ground_colour=tone(0.6, 0.05, 0),
        ground_wetness=1.0,
        ground_relief=0.12,
        body_colour=palette.accent_tone(0.52, 0.18),
        trim_colour=tone(0.3, 0.03, 0),
        glow_colour=tone(0.92, 0.1, 1.1, 2.2),
        gloss=0.55,
    )


def eclipse(palette: Palette, tension: float) -> Lighting:
    """A black sun and a burning horizon, over cooled slag."""
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(0.15, 0.02, 0),
        sky_colour=tone(lerp(0.2, 0.29, tension), lerp(0.03, 0.085, tension), 0.6),
        horizon_colour=tone(lerp(0.42, 0.58, tension), lerp(0.12, 0.19, tension), 1),
        halo_colour=tone(0.66, 0.19, 1.1, lerp(0.4, 0.9, tension)),
        cloud_colour=tone(0.17, 0.02, 0.3),
        cloud_cover=0.55,
        cloud_streak=1.2,
        star_power=0.2,
        key_colour=tone(0.76, 0.16, 1.15, lerp(2.0, 3.4, tension)),
        key_elevation=0.22,
        fill_colour=tone(0.54, 0.04, -0.6),
        disc_colour=tone(0.88, 0.12, 1.3, 3.0),
        disc_radius=0.085,
        disc_bite=(lerp(0.06, 0.015, tension), 0.96),
        ridge_colour=tone(0.17, 0.03, 0.6),
        ridge_height=0.1,
        fog_density=0.007,
        fog_height=8,
        shaft_power=0.6,
        bloom_power=0.5,
        ground_colour=tone(0.33, 0.015, 0),
        ground_wetness=0.42,
        ground_relief=0.8,
        body_colour=tone(0.38, 0.012, 0),
        trim_colour=tone(0.76, 0.02, 1),
        glow_colour=palette.accent_tone(0.78, 0.17, 3.4),
        gloss=0.8,
    )


WORLDS = {
    "nocturne": World(
        nocturne,
        {"radiant": 0.35, "pace": 0.3},
        ((250, 200, 40), (275, 235, 70), (225, 170, 15), (295, 255, 185)),
    ),
    "haze": World(
        haze,
        {"radiant": 0.55, "angular": 0.35},
        ((345, 65, 85), (300, 45, 75), (215, 120, 85), (285, 10, 60)),
    ),
    "afterglow": World(
        afterglow,
        {"intricate": 0.7, "pace": 0.65},
        ((285, 20, 200), (265, 350, 175), (300, 40, 215), (250, 170, 345)),
    ),
    "gallery": World(
        gallery,
        {"radiant": 0.65, "intricate": 0.6},
        ((262, 25, 40), (215, 80, 28), (290, 350, 55), (245, 175, 30)),
    ),
    "saltflat": World(
        saltflat,
        {"radiant": 0.7, "solid": 0.3},
        ((250, 50, 28), (220, 85, 35), (280, 20, 262), (235, 10, 15)),
    ),
    "eclipse": World(
        eclipse,
        {"angular": 0.85, "radiant": 0.25},
        ((340, 30, 55), (0, 48, 75), (300, 5, 25), (230, 165, 135)),
    ),
}
