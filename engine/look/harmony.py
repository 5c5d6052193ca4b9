"""Generates palettes by rules of harmony in OKLCH, within what a world allows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from songstage.engine.easing import lerp
from songstage.engine.look.palette import Palette, short_way
from songstage.engine.look.personality import Personality, affinity
from songstage.engine.look.theme import Tags, Theme
from songstage.engine.rng import Rng
from songstage.engine.spec import Triple

Arc = tuple[float, float]  # the hues from the first up to the second, in degrees. Either may pass 360

CANDIDATES = 60
RELATIVES = 6
LEAST_FIT = 0.04  # of a relative, as a share of the best
WARMEST, COLDEST, PURPLE = 60, 255, 315
MUDDY: Arc = (45, 150)  # as a shade: there is no dark yellow
SICKLY: Arc = (92, 165)  # as a light or an accent
BONE: Arc = (70, 90)
WARM: Arc = (20, 88)
EMBER: Arc = (345, 405)  # as a shade, it takes any warm accent
LEAST_ACCENT_GAP = 50  # degrees from a coloured shade


@dataclass(frozen=True)
class Harmony:
    """How the shade is made from the light."""

    turn: tuple[float, float]  # the least and the most degrees from the light toward blue
    strengths: tuple[float, float] | None  # of shade and light. None passes through the hues between them
    suits: dict[str, float]
    tags: Tags = ()
    lights: Arc = (0, 360)


HARMONIES = {
    "ramp": Harmony((45, 105), None, {"electronic": 0.6}, ("dreamy", "psychedelic")),
    "contrast": Harmony((135, 215), (0.95, 1.05), {"mood": 0.6}, ("happy", "epic"), WARM),
    "tonal": Harmony((10, 55), (0.8, 1.0), {"mood": 0.45}, ("nostalgic",)),
    "silver": Harmony((140, 220), (0.75, 0.3), {"mood": 0.35, "harshness": 0.25}, ("sad",), BONE),
    "charcoal": Harmony((150, 210), (0.1, 1.1), {"mood": 0.25, "harshness": 0.7}, ("dark", "angry", "metal")),
    "bone": Harmony((0, 0), (0.0, 0.3), {"mood": 0.25, "harshness": 0.7}, ("dark", "metal"), BONE),
}


@dataclass(frozen=True)
class Gamut:
    """The palettes that work in a world."""

    harmonies: dict[str, float]  # weights, by the names in HARMONIES
    lights: Arc = (0, 360)
    shades: Arc = (0, 360)
    accents: Arc = (0, 360)


ANY = Gamut(dict.fromkeys(HARMONIES, 1.0))


def generate_palette(
    gamut: Gamut, personality: Personality, theme: Theme, saturation: float, rng: Rng
) -> Palette | None:
    """Draw a palette, and its relatives for other places. None if the theme avoids all that the gamut has."""
    drawn = dict(enumerate(_candidates(gamut, saturation, rng)))
    tags = {
        index: _tags(name, it) if theme.tags or theme.avoided else () for index, (name, it) in drawn.items()
    }
    weights = {
        index: gamut.harmonies[name] * _fit(HARMONIES[name], palette, personality)
        for index, (name, palette) in drawn.items()
        if theme.allows(tags[index])
    }
    if not weights:
        return None
    wanted = theme.shortlist({index: tags[index] for index in weights})
    home = drawn[rng.weighted("home", {index: weights[index] for index in wanted})][1]
    family = [home]
    fitting = {index: it for index, it in weights.items() if it >= LEAST_FIT * max(weights.values())}
    for index in rng.ranked("relatives", fitting):
        other = drawn[index][1].model_copy(update={"accent": home.accent})
        if len(family) <= RELATIVES and _accent_shows(other) and all(_differ(other, it) for it in family):
            family.append(other)
    return home.model_copy(update={"relatives": tuple(family[1:] or family)})


def _candidates(gamut: Gamut, saturation: float, rng: Rng) -> Iterator[tuple[str, Palette]]:
    """Draw palettes with the names of their harmonies, and drop those that break a rule."""
    names = list(gamut.harmonies)
    for index in range(CANDIDATES):
        draw, name = rng.fork(f"candidate {index}"), names[index % len(names)]
        harmony = HARMONIES[name]
        light = draw.uniform("light", *min(gamut.lights, harmony.lights, key=_span)) % 360
        cooler = math.copysign(1, short_way(light, COLDEST))
        shade = (light + cooler * draw.uniform("turn", *harmony.turn)) % 360
        strengths: Triple | None = None
        if harmony.strengths:
            strengths = (harmony.strengths[0] * draw.uniform("shade", 0.7, 1.15), harmony.strengths[1], 1.1)
        elif _within(light + short_way(light, shade) / 2, SICKLY):
            strengths = (0.7, 0.9, 1.1)  # mixes through grey, and not through lime
        # The far hues are cooler, so that a film warms toward its climax.
        palette = Palette(
            shade=shade,
            light=light,
            accent=_accent(gamut, shade, light, draw),
            saturation=saturation,
            far_shade=(shade + lerp(0.1, 0.3, draw.uniform("far")) * short_way(shade, COLDEST)) % 360,
            far_light=(light + draw.uniform("far light", -25, 5)) % 360,
            strengths=strengths,
        )
        shade_fits = _is_grey(palette) or (_within(shade, gamut.shades) and not _within(shade, MUDDY))
        if shade_fits and not _within(light, SICKLY) and _accent_shows(palette):
            yield name, palette


def _accent(gamut: Gamut, shade: float, light: float, rng: Rng) -> float:
    """Draw a hue, favouring warm ones and those far from both others. On black and bone it is mostly red."""
    hues = (rng.uniform(f"accent {index}", *gamut.accents) % 360 for index in range(8))
    weights = {
        hue: (20 + min(abs(short_way(hue, shade)), abs(short_way(hue, light)), 70))
        * (0.2 + _nearness(hue, 40, 55) + _nearness(hue, 200, 25))
        * (0.02 if _within(hue, SICKLY) or _within(hue, (240, 335)) else 1)
        for hue in hues
    }
    return rng.weighted("accent", weights)


def _fit(harmony: Harmony, palette: Palette, personality: Personality) -> float:
    """A bright mood favours warm light, and a harsh sound red. Purple, where most ramps pass, is rare."""
    warmth = math.cos(math.radians(palette.light - WARMEST))
    purple = _nearness(palette.shade + short_way(palette.shade, palette.light) / 2, PURPLE, 45)
    weight = affinity(personality, harmony.suits) ** 0.7 * (1 - 0.9 * purple * (not palette.strengths))
    weight *= 2 ** (warmth * (0.5 + 4 * max(personality.mood - 0.45, personality.harshness - 0.55)))
    weight *= 1 - 0.85 * _nearness(palette.light, PURPLE, 50)
    return weight * (1 + 12 * max(0, personality.harshness - 0.6) * _nearness(palette.accent, 27, 15))


def _tags(harmony: str, palette: Palette) -> Tags:
    hues = [palette.light] if _is_grey(palette) else [palette.light, palette.shade]
    warm = [abs(short_way(hue, WARMEST)) < 90 for hue in hues]
    temperature = ("warm",) if warm[0] else () if any(warm) else ("cold",)
    return *HARMONIES[harmony].tags, *temperature, *palette.colour_tags()


def _accent_shows(palette: Palette) -> bool:
    ember = _within(palette.shade, EMBER) and _within(palette.accent, WARM)
    return ember or _is_grey(palette) or abs(short_way(palette.accent, palette.shade)) >= LEAST_ACCENT_GAP


def _differ(one: Palette, other: Palette) -> bool:
    if _is_grey(one) != _is_grey(other):
        return True
    shades = 0 if _is_grey(one) else abs(short_way(one.shade, other.shade))
    return max(shades, abs(short_way(one.light, other.light))) > 28


def _is_grey(palette: Palette) -> bool:
    return palette.strengths is not None and palette.strengths[0] < 0.2


def _within(hue: float, arc: Arc) -> bool:
    return (hue - arc[0]) % 360 <= _span(arc)


def _span(arc: Arc) -> float:
    return arc[1] - arc[0]


def _nearness(hue: float, centre: float, width: float) -> float:
    return math.exp(-((short_way(hue, centre) / width) ** 2))
