"""Lighting worlds. Each lights a palette at any tension, from 0 (dormant) to 1 (the climax)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from songstage.engine.curves import lerp, smoothstep
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.spec import Triple


@dataclass(frozen=True)
class World:
    light: Callable[[Palette, float], Lighting]
    suits: dict[str, float]
    schemes: tuple[tuple[float, ...], ...]  # hues that work in it: shade, light, accent, far shade, far light
    lead_in_trim: bool = False  # the protagonist swaps its paints, where the body colour would be lost


def _peak(tension: float) -> float:
    """Mostly kept for the climax. A pale world cannot grow brighter for it, so its sky deepens instead."""
    return float(smoothstep(0.55, 1.0, tension))


def nocturne(palette: Palette, tension: float) -> Lighting:
    """A moon over wet ground; what glows carries the picture."""
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.15, 0.19, tension), 0.045, 0),
        sky_colour=tone(lerp(0.23, 0.38, tension), lerp(0.055, 0.085, tension), 0.4),
        horizon_colour=tone(lerp(0.38, 0.63, tension), lerp(0.06, 0.1, tension), 1),
        halo_colour=tone(0.75, 0.09, 1, lerp(0.35, 0.7, tension)),
        cloud_colour=tone(0.22, 0.04, 0.2),
        cloud_cover=0.42,
        cloud_streak=1.6,
        star_power=1.0,
        key_colour=tone(0.9, 0.06, 1, lerp(1.2, 2.0, tension)),
        key_elevation=lerp(0.15, 0.24, tension),
        fill_colour=tone(0.62, 0.06, 0.3),
        disc_colour=tone(0.96, 0.035, 1, 2.4),
        disc_radius=0.05,
        disc_bite=(0.25 + 0.4 * tension if tension < 0.9 else 2.0, 0.97),
        ridge_colour=tone(0.2, 0.045, 0.3),
        ridge_height=0.075,
        fog_density=0.006,
        fog_height=14,
        shaft_power=0.25,
        bloom_power=0.5,
        ground_colour=tone(0.28, 0.04, 0.4),
        ground_wetness=0.7,
        ground_relief=0.3,
        body_colour=tone(0.42, 0.05, 0.2),
        trim_colour=tone(0.95, 0.015, 1),
        glow_colour=palette.accent_tone(0.68, 0.21, 5.5),
        gloss=0.75,
    )


def haze(palette: Palette, tension: float) -> Lighting:
    """A low sun through dust, with long shadows over dunes."""
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.2, 0.44, tension), 0.07, 0),
        sky_colour=tone(lerp(0.34, 0.64, tension), lerp(0.07, 0.11, tension), lerp(0.35, 0.6, tension)),
        horizon_colour=tone(lerp(0.56, 0.82, tension), 0.11, lerp(0.8, 1, tension)),
        halo_colour=tone(0.86, 0.12, 1.05, lerp(0.35, 0.85, tension)),
        cloud_colour=tone(lerp(0.28, 0.5, tension), 0.08, 0.3),
        cloud_cover=0.42,
        cloud_streak=2.4,
        key_colour=tone(0.87, 0.12, 1, lerp(1.4, 4.2, tension)),
        key_elevation=lerp(0.085, 0.19, tension),
        fill_colour=tone(0.55, 0.07, 0),
        disc_colour=tone(0.96, 0.07, 1.1, 3.0),
        disc_radius=0.032,
        ridge_colour=tone(lerp(0.3, 0.52, tension), 0.08, 0.4),
        ridge_height=0.09,
        fog_density=0.008,
        fog_height=11,
        shaft_power=1.0,
        bloom_power=0.35,
        ground_colour=tone(0.5, 0.1, 0.8),
        ground="dunes",
        ground_wetness=0,
        ground_relief=1.0,
        body_colour=tone(0.29, 0.04, 0.2),
        trim_colour=tone(0.62, 0.1, 1),
        glow_colour=palette.accent_tone(0.8, 0.16, 4.0),
        gloss=0.5,
    )


def afterglow(palette: Palette, tension: float) -> Lighting:
    """A vast sun sinking into a saturated sky, over black glass."""
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(lerp(0.18, 0.28, tension), 0.09, 0),
        sky_colour=tone(lerp(0.28, 0.5, tension), lerp(0.09, 0.16, tension), lerp(0.15, 0.4, tension)),
        horizon_colour=tone(lerp(0.44, 0.7, tension), 0.18, lerp(0.6, 0.85, tension)),
        halo_colour=tone(0.72, 0.18, 1, lerp(0.3, 0.55, tension)),
        cloud_colour=tone(0.27, 0.1, 0.2),
        cloud_cover=0.36,
        cloud_streak=4.0,
        star_power=0.7,
        key_colour=tone(0.78, 0.16, 1, 2.6),
        key_elevation=lerp(0.06, 0.15, tension),
        fill_colour=tone(0.62, 0.09, -0.15),
        disc_colour=tone(0.84, 0.16, 1.4, lerp(0.6, 0.85, tension)),
        disc_radius=0.125,
        ridge_colour=tone(0.22, 0.08, 0.1),
        ridge_height=0.055,
        fog_density=0.004,
        fog_height=10,
        shaft_power=0.3,
        bloom_power=0.45,
        ground_colour=tone(0.23, 0.07, 0),
        ground_wetness=0.88,
        ground_relief=0.15,
        body_colour=tone(0.33, 0.05, 0),
        trim_colour=tone(0.85, 0.03, 0.6),
        glow_colour=palette.accent_tone(0.74, 0.17, 3.4),
        gloss=0.9,
    )


def gallery(palette: Palette, tension: float) -> Lighting:
    """Porcelain bodies in clear side light. It starts almost white, and colour floods in with the song."""
    tone, peak = palette.tone, _peak(tension)
    return Lighting(
        zenith_colour=tone(lerp(0.66, 0.36, tension) - 0.09 * peak, lerp(0.06, 0.15, tension), 0),
        sky_colour=tone(lerp(0.82, 0.58, tension) - 0.07 * peak, lerp(0.04, 0.14, tension), 0),
        horizon_colour=tone(lerp(0.94, 0.86, tension) - 0.12 * peak, 0.02 + 0.04 * tension + 0.08 * peak, 1),
        halo_colour=tone(0.92 - 0.06 * peak, 0.04 + 0.07 * peak, 1, 0.2 + 0.9 * peak),
        cloud_colour=tone(0.88 - 0.45 * peak, 0.02 + 0.08 * peak, 0.2),
        cloud_cover=0.27,
        cloud_streak=2.0,
        key_colour=tone(0.96 - 0.04 * peak, 0.045 + 0.04 * peak, 1.05, 5.0 + 1.5 * peak),
        key_elevation=lerp(0.3, 0.2, tension),
        key_aside=1.4,
        fill_colour=tone(lerp(0.62, 0.56, tension), 0.05 + 0.09 * peak, 0),
        disc_colour=tone(1.0, 0.02, 1, 0.6 + 2 * peak),
        disc_radius=0.02,
        ridge_colour=tone(0.6 - 0.3 * peak, 0.09, 0.15),
        ridge_height=0.05,
        fog_density=0.0022,
        fog_height=18,
        bloom_power=0.12 + 0.25 * peak,
        ground_colour=tone(lerp(0.88, 0.78, tension), lerp(0.012, 0.06, tension**1.5), 1),
        ground_wetness=0.2,
        ground_relief=0.25,
        body_colour=tone(0.97, 0.02, 1),
        trim_colour=tone(0.38 - 0.07 * peak, 0.16, 0),
        glow_colour=palette.accent_tone(0.66, 0.21, 1.6 + 2 * peak),
        gloss=0.3,
    )


def saltflat(palette: Palette, tension: float) -> Lighting:
    """A sheet of still water that doubles a clouded morning, from the cold before dawn to a blaze."""
    tone, peak = palette.tone, _peak(tension)
    dawn = float(smoothstep(0.05, 0.45, tension))
    blaze = float(smoothstep(0.8, 0.92, tension))  # no shot lies between, where the hues would turn to mud
    warmth = lerp(0.12, 1, dawn)
    horizon = lerp(0.7, 0.9, tension) - 0.06 * peak, lerp(0.06, 0.075, dawn) + 0.09 * peak
    return Lighting(
        zenith_colour=tone(lerp(0.31, 0.52, tension) - 0.06 * peak, lerp(0.08, 0.13, tension), 0),
        sky_colour=tone(lerp(0.5, 0.77, tension), lerp(0.08, 0.12, tension), lerp(0.06, 1, blaze)),
        horizon_colour=tone(*horizon, warmth),
        halo_colour=tone(0.92 - 0.1 * peak, 0.07 + 0.09 * peak, 1, lerp(0.25, 0.5, dawn) + 0.4 * peak),
        cloud_colour=tone(lerp(0.56, 0.88, tension) - 0.3 * peak, 0.05 + 0.05 * peak, 0.15),
        cloud_cover=0.5,
        key_colour=tone(0.94 - 0.08 * peak, 0.06 + 0.07 * peak, 1, lerp(2.0, 3.2, tension)),
        key_elevation=lerp(0.09, 0.3, tension) - 0.14 * peak,
        key_aside=0.75 - 0.5 * peak,
        fill_colour=tone(0.68 + 0.06 * peak, 0.06, blaze),
        disc_colour=tone(0.98, 0.03, 1, 2.5),
        disc_radius=0.02,
        ridge_colour=tone(0.5, 0.07, 0.1),
        ridge_height=0.045,
        fog_density=0.0035,
        fog_height=10,
        shaft_power=0.2,
        bloom_power=0.2,
        ground_colour=tone(0.72, 0.06, blaze),
        ground="plates",
        vein_colour=tone(0.9, 0.02, 1, 0.35),
        ground_wetness=1.0,
        ground_relief=0.12,
        body_colour=palette.accent_tone(0.52, 0.18),
        trim_colour=tone(0.3, 0.03, 0),
        glow_colour=tone(0.9, 0.1, 1.0, 2.0),
        gloss=0.55,
    )


def eclipse(palette: Palette, tension: float) -> Lighting:
    """A black sun and a burning horizon, over cooled slag."""
    tone = palette.tone
    return Lighting(
        zenith_colour=tone(0.15, 0.02, 0),
        sky_colour=tone(lerp(0.21, 0.3, tension), lerp(0.03, 0.08, tension), 0.35),
        horizon_colour=tone(lerp(0.46, 0.68, tension), lerp(0.12, 0.19, tension), 1),
        halo_colour=tone(0.66, 0.19, 1.1, lerp(0.45, 0.9, tension)),
        cloud_colour=tone(0.17, 0.02, 0.3),
        cloud_cover=0.55,
        cloud_streak=1.2,
        star_power=0.2,
        key_colour=tone(0.76, 0.16, 1.15, lerp(2.0, 3.4, tension)),
        key_elevation=0.22,
        fill_colour=tone(0.58, 0.05, -1.5),
        disc_colour=tone(0.88, 0.12, 1.3, 3.0),
        disc_radius=0.085,
        disc_bite=(lerp(0.06, 0.015, tension), 0.96),
        ridge_colour=tone(0.17, 0.03, 0.6),
        ridge_height=0.12,
        fog_density=0.005,
        fog_height=8,
        shaft_power=0.6,
        bloom_power=0.5,
        ground_colour=tone(0.26, 0.015, 0),
        ground="plates",
        vein_colour=palette.accent_tone(0.62, 0.2, lerp(0.3, 2.2, tension)),
        ground_wetness=0.3,
        ground_relief=0.8,
        body_colour=tone(0.34, 0.012, 0),
        trim_colour=tone(0.76, 0.02, 1),
        glow_colour=palette.accent_tone(0.7, 0.19, 5.0),
        gloss=0.8,
    )


def poster(palette: Palette, tension: float) -> Lighting:
    """Three inks on warm paper, under a sun that swells with the song."""
    tone = palette.tone
    return _printed(
        paper=tone(lerp(0.93, 0.9, tension), lerp(0.02, 0.06, tension), 1),
        ink=tone(0.22, 0.04, 0),
        zenith_colour=tone(lerp(0.72, 0.55, tension), 0.08, 0),
        sky_colour=tone(lerp(0.9, 0.8, tension), lerp(0.025, 0.15, tension**2), 1),
        cloud_colour=tone(0.97, 0.015, 1),
        disc_colour=palette.accent_tone(0.64, 0.21),
        disc_radius=lerp(0.07, 0.21, tension),
        ridge_colour=tone(0.5, 0.06, 0),
        body_colour=tone(0.47, 0.1, 0),
        trim_colour=tone(0.86, 0.15, 1),
        glow_colour=palette.accent_tone(0.68, 0.21),
    )


def cyanotype(palette: Palette, tension: float) -> Lighting:
    """Pale lines on paper soaked in one deep dye."""
    tone = palette.tone
    return _printed(
        paper=tone(lerp(0.3, 0.52, tension), lerp(0.08, 0.13, tension), 0.6),
        ink=tone(0.13, 0.04, 0),
        zenith_colour=tone(0.18, 0.06, 0),
        sky_colour=tone(lerp(0.23, 0.36, tension), 0.1, 0.2),
        cloud_colour=tone(lerp(0.42, 0.56, tension), 0.1, 1),
        star_power=1.0,
        disc_colour=palette.accent_tone(0.78, 0.15),
        disc_radius=lerp(0.05, 0.14, tension),
        ridge_colour=tone(0.24, 0.08, 0),
        body_colour=tone(0.92, 0.03, 1),
        trim_colour=tone(0.68, 0.11, 1),
        glow_colour=palette.accent_tone(0.74, 0.19),
    )


def _printed(*, paper: Triple, ink: Triple, **inks: Any) -> Lighting:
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


def _traits(angular: float, intricate: float, solid: float, radiant: float) -> dict[str, float]:
    return {"angular": angular, "intricate": intricate, "solid": solid, "radiant": radiant}


WORLDS = {
    "nocturne": World(
        nocturne,
        _traits(0.25, 0.12, 0.25, 0.38),
        (
            (250, 200, 38, 285, 270),
            (272, 250, 65, 245, 205),
            (240, 192, 25, 270, 260),
            (290, 268, 185, 255, 225),
        ),
        lead_in_trim=True,
    ),
    "haze": World(
        haze,
        _traits(0.42, 0.36, 0.4, 0.45),
        (
            (10, 72, 70, 290, 15),
            (255, 60, 45, 268, 20),
            (300, 40, 65, 255, 335),
            (25, 58, 200, 320, 25),
            (245, 225, 40, 275, 265),
        ),
    ),
    "afterglow": World(
        afterglow,
        _traits(0.74, 0.82, 0.55, 0.5),
        (
            (290, 35, 205, 262, 310),
            (270, 355, 185, 245, 275),
            (315, 52, 225, 275, 340),
            (270, 205, 350, 300, 290),
        ),
    ),
    "gallery": World(
        gallery,
        _traits(0.46, 0.6, 0.35, 0.62),
        ((262, 38, 42, 250, 80), (250, 72, 28, 265, 10), (210, 18, 58, 235, 75), (240, 25, 55, 215, 70)),
        lead_in_trim=True,
    ),
    "saltflat": World(
        saltflat,
        _traits(0.32, 0.28, 0.15, 0.74),
        ((250, 65, 28, 262, 35), (218, 58, 30, 250, 40), (232, 58, 18, 255, 40), (235, 200, 20, 262, 250)),
    ),
    "eclipse": World(
        eclipse,
        _traits(0.9, 0.6, 0.85, 0.35),
        ((345, 35, 55, 280, 350), (325, 40, 68, 295, 5), (300, 12, 30, 262, 300), (250, 200, 30, 280, 265)),
    ),
    "poster": World(
        poster,
        _traits(0.48, 0.48, 0.76, 0.45),
        ((225, 88, 32, 255, 30), (265, 78, 10, 230, 35), (175, 85, 42, 225, 40), (285, 45, 28, 250, 90)),
    ),
    "cyanotype": World(
        cyanotype,
        _traits(0.58, 0.16, 0.52, 0.36),
        (
            (262, 240, 50, 290, 290),
            (215, 180, 30, 255, 245),
            (350, 20, 75, 295, 320),
            (300, 320, 45, 260, 255),
        ),
    ),
}
