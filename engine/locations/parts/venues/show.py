"""What a stage and a club share: the colours of their lights, their air, and the light on the lead."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.rim_lights import rim_lights
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling.lights import Lights, spots
from songstage.engine.modelling.scenery import Illumination

TUNGSTEN = np.array([1.0, 0.56, 0.22])
WHITE = np.array([1.0, 0.93, 0.85])
AMBER, ARC = np.array([1.0, 0.36, 0.06]), np.array([0.25, 0.5, 1.0])
ALIKE = 0.65  # the distance between two colours under which they read as one
PALE = 0.5  # the dimmest channel of a colour that is too near white to wash a room in


@dataclass(frozen=True, eq=False)
class Gels:
    """The colours of the lights, each with a brightest channel of about 1."""

    wash: Colour
    beam: Colour
    accent: Colour

    @staticmethod
    def of(site: Site) -> "Gels":
        tones = site.shade(0.58, 0.24), site.light(0.76, 0.17), site.accent(0.68, 0.24)
        # Gels are purer than paint.
        wash, beam, accent = ((tone.clip(0) / tone.max()) ** 1.6 + 0.003 for tone in tones)
        if wash.min() > PALE:
            wash = accent
        elif not site.identity.palette.named:
            # Colours that are alike would leave one wash, so the beams take a lamp's own colour.
            others = np.array([wash, accent])
            if _distance(beam, others) < ALIKE or (
                beam.min() > PALE / 2 and _distance(wash, others[1:]) < ALIKE
            ):
                beam = max(AMBER, ARC, key=lambda lamp: _distance(lamp, others))
        return Gels(accent, beam, wash) if site.shot.act == "climax" else Gels(wash, beam, accent)

    def blend(self, share: ArrayLike) -> NDArray[np.float64]:
        """Colours (..., 3) from the beam's at 0, through the accent, to the wash at 1."""
        share = np.asarray(share, np.float64)
        stops = np.stack([self.beam, self.accent, self.wash], axis=1)
        mixed = np.stack([np.interp(share, (0, 0.5, 1), channel) for channel in stops], axis=-1)
        # A mix of opposite hues is grey, so the white that mixing adds is taken out again.
        added = mixed.min(axis=-1) - np.interp(share, (0, 0.5, 1), stops.min(axis=0))
        return mixed - 0.85 * added[..., None]


@dataclass(frozen=True, eq=False)
class Audience:
    """A fitting that a camera and the cast must keep out of."""

    feet: NDArray[np.float64]  # (n, 3)
    posed: Callable[[Cue], Sequence[Part]]

    def __call__(self, cue: Cue) -> Sequence[Part]:
        return self.posed(cue)


Fitting = Part | Callable[[Cue], Sequence[Part]]


def venue(site: Site, fittings: Sequence[Fitting], **place: Any) -> Place:
    """A place whose fittings are either fixed parts or functions of the cue."""
    cued = [fitting for fitting in fittings if callable(fitting)]

    def moving(t: float) -> list[Part]:
        cue = Cue.at(site.rhythm, t)
        return [part for fitting in cued for part in fitting(cue)]

    fixed = [fitting for fitting in fittings if not callable(fitting)]
    crowd = [feet for fitting in fittings if isinstance(fitting, Audience) for feet in fitting.feet]
    return Place(parts=fixed, moving=moving, crowd=crowd, dressed=np.pi, **place)


def dark_hall(
    site: Site, key: ArrayLike, wash: Colour, *, elevation: float = 0.7, fog: float = 0.02, **changes: Any
) -> dict[str, Any]:
    """The `sky` and the `illumination`, with `changes`, of a hazy room. It is a little lighter by day."""
    house = 1 + 0.8 * site.daylight
    distance = 0.005 * house * wash
    illumination = Illumination(
        key=key,
        above=house * (0.05 * wash + 0.004),
        below=0.04 * house * wash,
        fill=0.04 * house * lerp(wash, WHITE, 0.5),
        haze=0.02,
        indoor_fog=distance,
    )
    sky = site.indoors(distance, fog, key_elevation=elevation, bloom_power=0.32)
    return {"sky": sky, "illumination": replace(illumination, **changes)}


def follow_spot(at: ArrayLike, colour: Colour = WHITE, scatter: float = 0.0) -> Callable[[Cue], list[Lights]]:
    """A pool of light on the lead, which swells with the voice."""
    spread = 1.7 / np.linalg.norm(np.asarray(at))
    return lambda cue: [spots(at, (0, 0, 1.1), (2.2 + 0.4 * cue.voice) * colour, spread, scatter=scatter)]


def back_light(at: ArrayLike, colour: Colour, scatter: float) -> Lights:
    """A cone from behind, which rims the lead and lights the air that it is seen against."""
    return spots(at, (-0.7, 0, 0.9), 3.5 * colour, 1.6 / np.linalg.norm(np.asarray(at)), scatter=scatter)


def coloured_rims(gels: Gels) -> Callable[[Cue], list[Lights]]:
    """They answer the snare."""
    colours = lerp(np.array([gels.beam, gels.accent]), WHITE, 0.2)
    return lambda cue: [rim_lights((2.8 + 0.5 * cue.snare) * colours)]


def _distance(colour: Colour, others: NDArray[np.float64]) -> float:
    return float(np.linalg.norm(others - colour, axis=1).min())
