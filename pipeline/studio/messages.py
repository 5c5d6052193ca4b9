"""Rewords error messages for the page, replacing each key of params.yaml with the name of its control."""

import re

CONTROLS = {
    "location": "Location",
    "world": "World",
    "story": "Story",
    "director": "Director",
    "intensity": "Intensity",
    "colours": "Colours",
    "cover": "Cover",
    "title": "Title",
    "artist": "Artist",
    "logo": "Logo",
    "font": "Font",
    "formats": "Formats",
    "render.size": "Size",
    "render.quality": "Quality",
}
SETTINGS = {
    "titles: false": "unticking “Show titles”",
    "lyrics: false": "unticking “Show lyrics”",
    "motion: calm": "“Calm motion”",
}

_KEYS = "|".join(map(re.escape, CONTROLS))
_OWN_KEY = re.compile(rf"\bsongs\.[^.\s]+\.({_KEYS})(?=[: ])")
_REROLL = re.compile(r"`songs\.[^.\s]+\.sections\.(\d+)\.reroll: \d+`")
_PHRASES = SETTINGS | {key: f"“{control}”" for key, control in CONTROLS.items()}


def worded(problem: str) -> str:
    problem = _REROLL.sub(r"“Reroll” on section \1", problem)
    problem = _OWN_KEY.sub(lambda match: _PHRASES[match[1]], problem)
    return re.sub(r"`([^`]+)`", lambda match: _PHRASES.get(match[1], match[0]), problem)
