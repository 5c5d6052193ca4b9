"""Runs a user's location, and checks what it builds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from songstage.engine.direction.shot import Size
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling.lights import LIGHT
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.plugin_loader import Files, PluginError, blaming, definition_site, run_plugin


def build_own_location(entry: str, files: Files, site: Site) -> Place:
    """Errors, here or in a frame, name the line of the user's file."""
    build = run_plugin(entry, files)["build"]
    with blaming(entry, files):
        place = build(site)
        if fault := _place_fault(place):
            raise PluginError(f"{definition_site(build, entry, files)}: {fault}")

    def moving(t: float) -> Sequence[Part]:
        with blaming(entry, files):
            if fault := parts_fault(parts := list(place.moving(t))):
                raise PluginError(f"{definition_site(place.moving, entry, files)}: at {t:.2f} s, {fault}")
        return parts

    return replace(place, moving=moving)


def parts_fault(parts: Iterable[Any]) -> str | None:
    """Describes what would crash the renderer or draw nothing, or returns None if the parts are valid."""
    for part in parts:
        if isinstance(part, Prop):
            numbers = [*part.spheres, part.colours, np.broadcast_to(part.material.colour, 3)]
        elif isinstance(part, Particles):
            numbers = [np.broadcast_to(it, 3) for it in (part.low, part.high, part.colour, part.velocity)]
        elif getattr(part, "dtype", None) == LIGHT:
            numbers = [part["position"], part["colour"], part["reach"]]
        else:
            return f"a part is a {type(part).__name__}, and should be a Prop, Particles, lamps or spots"
        if not all(np.isfinite(each).all() for each in numbers):
            return "a position, a size or a colour is not a finite number"
    return None


def _place_fault(place: Any) -> str | None:
    if not isinstance(place, Place):
        return f"build returns a {type(place).__name__}, and should return a Place"
    for size in get_args(Size):
        if not any(vantage.size == size for vantage in place.vantages):
            return f"it has no {size} vantage, and needs one of each size"
    return parts_fault(place.parts)
