"""What a location is built from: the song, the world's light and the shot."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.colour import LUMA_WEIGHTS
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.direction.shot import Shot
from songstage.engine.easing import ramp
from songstage.engine.look.identity import Identity
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.palette import Palette
from songstage.engine.look.personality import affinity
from songstage.engine.look.theme import Tags
from songstage.engine.rng import Rng

Colour = NDArray[np.float64]  # (3,) linear


@dataclass(frozen=True, eq=False)
class Site:
    identity: Identity
    shot: Shot
    rhythm: Rhythm

    @property
    def rng(self) -> Rng:
        """The same in every shot of a song, so that the film returns to the same place."""
        return Rng(self.identity.seed).fork(f"location {self.shot.location}")

    @cached_property
    def palette(self) -> Palette:
        return self.identity.palette_at(self.shot.journey, self.shot.location)

    @property
    def daylight(self) -> float:
        """0 in a world of night, and 1 in one of day."""
        return float(ramp(0.04, 0.3, np.dot(self.shot.lighting.sky_colour, LUMA_WEIGHTS)))

    def kind(self, kinds: dict[str, tuple[Tags, dict[str, float]]]) -> str:
        """Chooses among `{name: (tags, traits that it suits)}`: by `about`, and then by the song."""
        listed = self.identity.theme.shortlist({name: tags for name, (tags, _) in kinds.items()})
        weights = {name: affinity(self.identity.personality, kinds[name][1]) ** 0.5 for name in listed}
        return self.rng.weighted("kind", weights)

    def wants(self, *tags: str) -> bool:
        """Whether `about` asks for any of these."""
        return self.identity.theme.fit(tags) > 0.3

    def shade(self, lightness: float, chroma: float = 0.08) -> Colour:
        """The palette's hue for shadows, at an OKLCH lightness and chroma."""
        return np.array(self.palette.tone(lightness, chroma, 0))

    def light(self, lightness: float, chroma: float = 0.08) -> Colour:
        """The palette's hue for light."""
        return np.array(self.palette.tone(lightness, chroma, 1))

    def accent(self, lightness: float = 0.7, chroma: float = 0.2) -> Colour:
        """The palette's accent, which the lead also glows in."""
        return np.array(self.palette.accent_tone(lightness, chroma))

    def sky(self, **changes: Any) -> Lighting:
        """The world's sky and fog, with `changes` to the fields of `Lighting`."""
        plain = {name: np.asarray(value).tolist() for name, value in changes.items()}
        return Lighting.model_validate(self.shot.lighting.model_dump() | {"shaft_power": 0} | plain)

    def indoors(self, outside: ArrayLike, density: float, **changes: Any) -> Lighting:
        """One colour beyond the openings, and even fog that halves light in 1 / `density` metres."""
        colours = dict.fromkeys(("zenith_colour", "sky_colour", "horizon_colour", "ridge_colour"), outside)
        black = dict.fromkeys(("halo_colour", "disc_colour"), (0, 0, 0))
        empty = {"cloud_cover": -1, "star_power": 0, "disc_bite": (0, 0), "bloom_power": 0.5}
        return self.sky(**colours | black | empty | {"fog_density": density, "fog_height": 1e3} | changes)
