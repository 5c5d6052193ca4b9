"""The plan of an endless city. Streets cross at every multiple of a block, and a cell holds one block.

Distances are in metres from the middle of a street, and markings.glsl draws the same ones.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.shot import Shot
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.look.lighting import Lighting
from songstage.engine.transforms import vectors

BLOCK = 64.0
KERB, FOOTPATH, FRONTAGE = 7.0, 10.2, 14.0  # the road's edge, the middle of the footpath, and the walls
LOT = BLOCK / 2 - FRONTAGE  # a block is two lots by two
MAIN_EVERY = 3  # streets
SIDES = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])  # of a block, by the way that each faces


def is_main(street: ArrayLike) -> Any:
    """By its number: its distance from the origin, in blocks."""
    return np.asarray(street) % MAIN_EVERY == 0


def beside(cells: NDArray[Any], side: NDArray[Any], along: ArrayLike, out: ArrayLike) -> NDArray[np.float64]:
    """Points by one side of each block: `along` from its middle, and `out` from the middle of the street."""
    facing = SIDES[side]
    inward, along = BLOCK / 2 - np.asarray(out)[..., None], np.asarray(along)[..., None]
    return BLOCK * (cells + 0.5) + inward * facing + along * facing[..., ::-1] * (-1, 1)


def at_height(places: NDArray[Any], height: ArrayLike = 0.0) -> NDArray[np.float64]:
    return vectors(places[:, 0], places[:, 1], height)


def daylight(shot: Shot) -> float:
    """The time of day, from 0 to 1. The city sleeps through the quiet passages, and wakes with the story."""
    return float(smoothstep(0.1, 0.55, shot.tension))


def city_light(shot: Shot) -> Lighting:
    """The shot's light at that time of day, on wet paving, with haze as deep as the towers."""
    lighting = shot.lighting
    changes: dict[str, Any] = {
        "fog_height": 70,
        "fog_start": 45,
        "fog_density": lerp(1.6, 1.0, shot.haste) * lerp(lighting.fog_density, 0.003, 0.75),
        "ridge_height": 0.4 * lighting.ridge_height,
    }
    if not lighting.printed:
        dusk = lerp(0.45, 1.0, daylight(shot))
        changes |= {
            name: tuple(dusk * np.array(getattr(lighting, name))) for name in ("key_colour", "zenith_colour")
        }
        changes |= {
            "key_elevation": min(lighting.key_elevation, 0.2),
            "ground": "slate",
            "ground_wetness": max(lighting.ground_wetness, 0.76),
            "ground_relief": 0.15,
            "vein_colour": (0, 0, 0),
            "gloss": 0.4 * lighting.gloss,
        }
    return lighting.model_copy(update=changes)
