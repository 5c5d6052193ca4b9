"""The types of params' values, with parsers for the forms in which people type them."""

import re
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

SHORTEST_SIDE, LONGEST_SIDE = 16, 8192
SLOWEST_FPS, FASTEST_FPS = 1, 120
MAX_COLOURS = 3


def _size(value: Any) -> tuple[int, int]:
    text = "x".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    match = re.fullmatch(r"\s*(\d+)\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d+)\s*", text)
    if not match:
        raise ValueError("should be WIDTHxHEIGHT, such as 1920x1080")
    width, height = map(int, match.groups())
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (width, height)):
        raise ValueError(f"should be from {SHORTEST_SIDE} to {LONGEST_SIDE} pixels a side")
    if width % 2 or height % 2:
        raise ValueError(f"should have even sides for H.264, such as {width // 2 * 2}x{height // 2 * 2}")
    return width, height


def _fps(value: Any) -> Fraction:
    text = str(value).replace(" ", "")
    if not re.fullmatch(r"-?\d+(\.\d*|/0*[1-9]\d*)?", text):
        raise ValueError("should be a number or a ratio, such as 30 or 30000/1001")
    rate = Fraction(text)
    if not SLOWEST_FPS <= rate <= FASTEST_FPS:
        raise ValueError(f"should be from {SLOWEST_FPS} to {FASTEST_FPS} fps")
    # 29.97 and 23.98 are how people say the NTSC rates.
    ntsc = (Fraction(whole * 1000, 1001) for whole in (24, 30, 48, 60, 120))
    return next((exact for exact in ntsc if abs(exact - rate) < 0.005), rate.limit_denominator(1001))


def _seconds(value: Any) -> Any:
    """Converts M:SS, such as 1:23.5, to seconds."""
    match = re.fullmatch(r"(\d+):([0-5]\d(\.\d+)?)", str(value))
    return 60 * int(match[1]) + float(match[2]) if match else value


def _listed(value: Any) -> Any:
    """Splits a text at its commas, so that a list needs no brackets."""
    return [item.strip() for item in re.split(r",(?![^(]*\))", value)] if isinstance(value, str) else value


def _description(value: Any) -> Any:
    """Joins a list into one text, since `[folk, warm]` is as natural to type as `folk, warm`."""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    if value is not None and not isinstance(value, str):
        raise ValueError("should be a text, in quotes if it has a colon, such as 'folk: a lake at dawn'")
    return None if value in ("auto", "none") else value


def _colours(value: Any) -> Literal["cover", "song"] | tuple[str, ...]:
    from coloraide import Color

    colours = _listed(value)
    if colours in (["cover"], ["song"]):
        return colours[0]
    if not isinstance(colours, list | tuple) or not all(
        Color.match(str(colour), fullmatch=True) for colour in colours
    ):
        raise ValueError("should be cover, song, or CSS colours such as [teal, '#ff7a00', 'rgb(20 0 60)']")
    if not 1 <= len(colours) <= MAX_COLOURS:
        raise ValueError(f"should have 1 to {MAX_COLOURS} colours")
    return tuple(colours)


# These words undo what an album or the top level has set, which leaving the key out would not.
AUTO = BeforeValidator(lambda value: None if value == "auto" else value)
NO_FILE = BeforeValidator(lambda value: None if value in ("auto", "none") else value)
LISTED = BeforeValidator(_listed)

Size = Annotated[tuple[int, int], BeforeValidator(_size)]
Fps = Annotated[Fraction, PlainValidator(_fps), PlainSerializer(str)]
Share = Annotated[float, Field(ge=0, le=1)]
Moment = Annotated[float, Field(ge=0), BeforeValidator(_seconds)]  # a second of the song
FileName = Annotated[str, Field(min_length=1)]  # from the bank, or from the working folder without one
Description = Annotated[str | None, BeforeValidator(_description)]
Colours = Annotated[
    Literal["cover", "song"] | tuple[str, ...], PlainValidator(_colours), PlainSerializer(lambda it: it)
]
