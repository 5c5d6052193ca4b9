"""Skylines, grounds and weather, with their tags. A ground or a weather changes any world's lighting."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from songstage.engine.easing import lerp
from songstage.engine.look.lighting import Lighting, Skyline
from songstage.engine.look.personality import Personality
from songstage.engine.look.theme import Tags, Theme
from songstage.engine.spec import Triple

GroundName = Literal["water", "sand", "snow", "ice", "grass", "lava", "earth"]
WeatherName = Literal[
    "clear", "stars", "clouds", "rain", "storm", "snow", "fog", "moon", "sun", "underwater",
    "starless", "no-disc"
]  # fmt: skip

LEAST_FIT = 0.35  # a place may bring its ground and its weather, and a genre's hints may not
DARKENING = ("rain", "storm")


@dataclass(frozen=True)
class Horizon:
    tags: Tags
    weight: Callable[[Personality], float]


@dataclass(frozen=True)
class Condition:
    tags: Tags
    changes: Callable[[Lighting], dict[str, Any]]
    removes: Tags = ()  # what worlds have of their own. Avoiding one of these brings it in


def _mixed(colour: Triple, other: Triple, share: float) -> tuple[float, ...]:
    return tuple(lerp(one, two, share) for one, two in zip(colour, other, strict=True))


def _scaled(colour: Triple, factor: float) -> tuple[float, ...]:
    return tuple(factor * channel for channel in colour)


def _ground(texture: str, colour: Iterable[float], wetness: float, relief: float) -> dict[str, Any]:
    surface = {"ground_colour": tuple(colour), "ground_wetness": wetness, "ground_relief": relief}
    return {"ground": texture, "vein_colour": (0, 0, 0), **surface}


def _overcast(light: Lighting, cover: float, dimmed: float) -> dict[str, Any]:
    """Cloud that hides the stars, and scales the sky and the sun by `dimmed`."""
    sources = ("sky_colour", "horizon_colour", "halo_colour", "cloud_colour", "disc_colour")
    dim = {name: _scaled(getattr(light, name), dimmed) for name in sources}
    return dim | {"cloud_cover": cover, "cloud_streak": 1.2, "star_power": 0}


def _fog(light: Lighting, density: float, height: float) -> dict[str, Any]:
    return {"fog_density": density, "fog_height": height, "shaft_power": max(light.shaft_power, 0.7)}


def _underwater(light: Lighting) -> dict[str, Any]:
    """Deep, even fog under a high light, with nothing in the sky."""
    sky = {
        "cloud_cover": 0,
        "star_power": 0,
        "disc_colour": (0, 0, 0),
        "disc_bite": (0, 0),
        "ridge_height": 0.02,
    }
    water = {"zenith_colour": light.horizon_colour, "horizon_colour": light.sky_colour}
    return _fog(light, 0.014, 80) | sky | water | {"key_elevation": 0.6}


SKYLINES: dict[Skyline, Horizon] = {
    "hills": Horizon(("hills", "meadow", "nature", "lake"), lambda it: 1.5 - it.angular - it.harshness / 2),
    "peaks": Horizon(("mountains", "snow", "volcano", "epic"), lambda it: 0.2 + it.space),
    "mesas": Horizon(("desert", "canyon", "western"), lambda it: it.solid),
    "spires": Horizon(("gothic", "ruins", "alien", "cave"), lambda it: it.angular * (0.5 + it.harshness)),
    "sea": Horizon(("sea", "island", "beach"), lambda it: 0.8 * (1 - it.solid)),
}

# Colours are albedos, so the world's light still tints them.
GROUNDS: dict[GroundName, Condition] = {
    "water": Condition(
        ("water",),
        lambda it: _ground("slate", _scaled(it.zenith_colour, 0.5), 1.3, 0.1) | {"chop": 2.7},
    ),
    "sand": Condition(
        ("sand",),
        lambda it: _ground("dunes", _mixed(it.ground_colour, (0.55, 0.34, 0.15), 0.75), 0, 1),
    ),
    "snow": Condition(("snow",), lambda it: _ground("dunes", (0.78, 0.82, 0.88), 0, 0.45)),
    "ice": Condition(
        ("ice",),
        lambda it: _ground("plates", (0.5, 0.66, 0.78), 0.5, 0.3) | {"vein_colour": (0.2, 0.26, 0.3)},
    ),
    "grass": Condition(
        ("grass",),
        lambda it: _ground("slate", _mixed(it.ground_colour, (0.07, 0.17, 0.035), 0.9), 0, 1),
    ),
    "lava": Condition(
        ("lava",),
        lambda it: _ground("plates", (0.02, 0.016, 0.016), 0.1, 0.8) | {"vein_colour": (2.0, 0.5, 0.08)},
    ),
    "earth": Condition(
        ("wasteland",),
        lambda it: _ground("plates", _mixed(it.ground_colour, (0.16, 0.12, 0.09), 0.7), 0, 0.8),
        removes=("water",),
    ),
}

# Applied in this order, so that of two that change one thing the later wins.
WEATHERS: dict[WeatherName, Condition] = {
    "clear": Condition(
        ("clear",), lambda it: {"cloud_cover": 0.1, "fog_density": 0.6 * it.fog_density}, ("clouds", "fog")
    ),
    "stars": Condition(("stars",), lambda it: {"cloud_cover": 0.15, "star_power": 2.4 * it.star_power}),
    "clouds": Condition(("clouds",), lambda it: _overcast(it, 0.62, 0.9)),
    "rain": Condition(("rain",), lambda it: _overcast(it, 0.64, 0.75)),
    "storm": Condition(("storm",), lambda it: _overcast(it, 0.74, 0.55)),
    "snow": Condition(("snow",), lambda it: _fog(it, max(it.fog_density, 0.006), 20)),
    "fog": Condition(("fog",), lambda it: _fog(it, 0.016, 16)),
    "moon": Condition(("moon",), lambda it: {"disc_radius": max(it.disc_radius, 0.085), "disc_bite": (0, 0)}),
    "sun": Condition(("sun",), lambda it: {"disc_radius": max(it.disc_radius, 0.06), "key_aside": 0.2}),
    "underwater": Condition(("underwater",), _underwater),
    "starless": Condition((), lambda it: {"star_power": 0}, ("stars",)),
    "no-disc": Condition((), lambda it: {"disc_radius": 0.001, "disc_colour": (0, 0, 0)}, ("sun", "moon")),
}


def ground_for(theme: Theme) -> GroundName | None:
    """Return the ground that fits the theme best, or None to keep the world's own."""
    return max(_wanted(GROUNDS, theme), key=lambda name: theme.fit(GROUNDS[name].tags), default=None)


def weather_for(theme: Theme) -> tuple[WeatherName, ...]:
    """Return the weather of the whole film. Rain that only passes does not darken it."""
    return tuple(it for it in _wanted(WEATHERS, theme) if it not in DARKENING or it not in theme.passing)


def under(lighting: Lighting, ground: GroundName | None, weather: Iterable[WeatherName]) -> Lighting:
    """Return the lighting with this ground and this weather. A printed world keeps its paper and inks."""
    if lighting.printed:
        return lighting
    for condition in (*([GROUNDS[ground]] if ground else ()), *(WEATHERS[name] for name in weather)):
        lighting = Lighting(**lighting.model_dump() | condition.changes(lighting))
    return lighting


def _wanted(conditions: dict[Any, Condition], theme: Theme) -> list[Any]:
    return [
        name
        for name, it in conditions.items()
        if theme.allows(it.tags) and (theme.fit(it.tags) >= LEAST_FIT or not theme.allows(it.removes))
    ]
