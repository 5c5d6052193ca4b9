"""A world's lighting, changed for open space or for a flight's own ground."""

from typing import Any, Literal

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.look.lighting import Ground, Lighting, Skyline
from songstage.engine.scenes.flights.route import Route
from songstage.engine.spec import Triple

FLAME = np.array([3.4, 1.0, 0.18])

Backdrop = Literal["stars", "moon", "giant", "ringed", "horizon", "cloud sea"]
# The range of the planet's angular radius. Among the stars it looks like one of them.
PLANET_RADII: dict[Backdrop, tuple[float, float]] = {
    "stars": (0.0008, 0.0008),
    "moon": (0.09, 0.17),
    "giant": (0.42, 0.62),
    "ringed": (0.28, 0.38),
    "horizon": (1.0, 1.3),
    "cloud sea": (1.5, 1.55),
}


def over_water(route: Route, *, mist: float, skyline: Skyline, haze: float = 1.0) -> Lighting:
    """Return the lighting for water, which reflects the sky between dark shapes."""
    lighting = route.take.shot.lighting
    water = {
        "ground": "slate",
        "ground_colour": tuple(0.4 * np.array(lighting.zenith_colour) + 0.012),
        "ground_wetness": 1.3,  # above 1, no patch is left dry
        "ground_relief": 0.1,
        "chop": 2.7,
    }
    return _misty(lighting, water, mist, skyline, haze)


def over_ground(
    route: Route, texture: Ground, colour: Triple, *, mist: float, skyline: Skyline, haze: float = 1.0
) -> Lighting:
    """Return the lighting for dry ground of this natural `colour`."""
    dry = {"ground": texture, "ground_colour": route.paint(colour), "ground_wetness": 0, "ground_relief": 0.8}
    return _misty(route.take.shot.lighting, dry, mist, skyline, haze)


def _misty(
    lighting: Lighting, ground: dict[str, Any], mist: float, skyline: Skyline, haze: float
) -> Lighting:
    """The fog's density halves every `mist` metres up. It starts far away, so that each ridge is paler."""
    changes: dict[str, Any] = {
        "fog_start": 70,
        "fog_height": mist,
        "fog_density": haze * lerp(lighting.fog_density, 0.004, 0.75) * (0.5 if lighting.printed else 1),
        "skyline": skyline,
    }
    if not lighting.printed:
        changes |= {"vein_colour": (0, 0, 0), "gloss": 0.35 * lighting.gloss} | ground
    return lighting.model_copy(update=changes)


def in_space(route: Route, backdrops: dict[Backdrop, float], *, haze: float, **changes: Any) -> Lighting:
    """Return the lighting with no ground, before the one of the weighted `backdrops` that the song draws."""
    lighting = route.take.shot.lighting
    backdrop = route.song.weighted("backdrop", backdrops)
    open_space = {
        "boundless": True,
        "planet_radius": route.song.uniform("planet", *PLANET_RADII[backdrop]),
        "ringed": backdrop == "ringed" and not route.at_climax,  # rings would cross the colossus
        "key_elevation": 0.1,
        "ground_wetness": 0,
        "cloud_cover": 0.5,
        "fog_height": 1e6,
        "fog_start": 70,
        "fog_density": haze * (0.001 if lighting.printed else 0.003),
        "disc_radius": min(lighting.disc_radius, 0.13),
    }
    return lighting.model_copy(update=open_space | changes)


def at_night(route: Route, lighting: Lighting) -> Lighting:
    """Return the lighting under a night sky in any world. Only the horizon keeps the world's colours."""
    tone, glow = route.take.identity.palette.tone, np.array(lighting.glow_colour)
    empty = lighting.boundless and lighting.planet_radius < 0.2  # the key's halo must then fill the sky
    changes = {
        "halo_colour": tuple((1.6 if empty else 0.7) * np.array(lighting.halo_colour)),
        "fill_colour": tuple(1.3 * np.array(lighting.fill_colour)),
        "zenith_colour": tone(0.27 if empty else 0.18, 0.06, 0),
        "sky_colour": tone(0.36, 0.09, 0.05),
        "star_power": 1.6,
    }
    lit = {"glow_colour": tuple(glow * max(1, 2.5 / glow.max())), "bloom_power": 0.45}
    return lighting.model_copy(update=changes | ({} if lighting.printed else lit))


def softened(route: Route, lighting: Lighting, surroundings: Triple) -> Lighting:
    """Return the lighting with a weaker key, and more fill: what `surroundings` of this colour reflect.

    Under a strong key, near faces in light and in shade would flash as they pass.
    """
    if lighting.printed:
        return lighting
    key = np.array(lighting.key_colour)
    fill = lighting.fill_colour + 0.22 * key * route.paint(surroundings)
    return lighting.model_copy(
        update={"key_colour": tuple(key * min(1, 2.2 / key.max())), "fill_colour": tuple(fill)}
    )


def with_flame(route: Route, lighting: Lighting) -> Lighting:
    """Return the lighting with a glow near the colour of fire, unless inks or named colours decide it."""
    if lighting.printed or route.take.identity.theme.colours:
        return lighting
    return lighting.model_copy(
        update={"glow_colour": tuple(lerp(np.array(lighting.glow_colour), FLAME, 0.9))}
    )
