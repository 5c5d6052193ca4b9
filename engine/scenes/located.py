"""Builds a shot's location, and puts a scene's camera and actors in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.camera import Camera
from songstage.engine.direction.card import LocationCard
from songstage.engine.direction.shot import Shot
from songstage.engine.locations.catalog import LOCATION_FILES, build_location
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.plugins import build_own_location
from songstage.engine.locations.site import Site
from songstage.engine.modelling.lights import all_lights
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop, seen_from
from songstage.engine.modelling.scenery import Scenery
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import NO_MARKINGS, Batch, Frame, Lamp, Shadowed
from songstage.engine.scenes.plugins import python_card, python_entry
from songstage.engine.scenes.take import Take

DRIFTING = 0.15  # metres a second: slower particles have no evident direction
PROBE_HEIGHT = 1.4  # metres above the lead's mark


@dataclass(frozen=True)
class Located:
    place: Place
    falling: bool  # whether to show rain and the like, which would rise where time runs backward

    def frames(self, eye: NDArray[np.float64], lens: float) -> Callable[..., Frame]:
        """Returns a maker of frames, whose detail suits a camera near `eye`."""
        place, mark = self.place, np.asarray(self.place.mark, np.float64)
        scenery = Scenery(
            seen_from(_of_kind(Prop, place.parts), eye, lens),
            all_lights(_of_kind(np.ndarray, place.parts)),
            place.illumination,
            mark + np.array([0, 0, PROBE_HEIGHT]),
            place.mirror,
            place.wind * (0.4 if place.sky.medium else 1),
        )
        shadowed = Shadowed(mark, place.shadow_radius, 0.5 * place.shadow_radius)

        def frame(
            t: float, camera: Camera, batches: list[Batch], lamp: Lamp, added: Sequence[Part | Batch] = ()
        ) -> Frame:
            moving = [*added, *place.moving(t)]
            particles = _of_kind(Particles, [*place.parts, *moving])
            return Frame(
                camera,
                place.key_azimuth,
                [*batches, *_of_kind(Batch, added)],
                lamp,
                NO_MARKINGS,
                lighting=place.sky,
                shadowed=shadowed,
                props=_of_kind(Prop, moving),
                lights=all_lights(_of_kind(np.ndarray, moving)),
                particles=[it for it in particles if self.falling or np.linalg.norm(it.velocity) < DRIFTING],
                scenery=scenery,
                lead_feet=mark,
            )

        return frame


def located(take: Take) -> Located:
    name = location_of(take.shot)
    site = Site(take.identity, take.shot.model_copy(update={"location": name}), take.rhythm)
    entry = python_entry(name, take.sources)
    if entry and isinstance(python_card(name, entry, take.sources), LocationCard):
        place = build_own_location(entry, take.sources.own, site)
    else:
        place = build_location(name, site)
    return Located(place, falling=not take.reverses)


def location_of(shot: Shot) -> str:
    """The shot's location. A scene that is benched, or laid over another, may have been given none."""
    return shot.location or Rng(shot.place).weighted("location", dict.fromkeys(LOCATION_FILES, 1.0))


def _of_kind(kind: type, parts: Sequence[Part | Batch]) -> list[Any]:
    return [part for part in parts if isinstance(part, kind)]
