"""The street grid of an endless city. A cell is one block, with a street along each side.

Offsets are from the middle of a street, and markings.glsl has the same values.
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
SIDES = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])  # the outward normal of each side of a block


def is_main(street: ArrayLike) -> Any:
    """Return which streets are main streets. A street's number is its offset from the origin in blocks."""
    return np.asarray(street) % MAIN_EVERY == 0


def beside(cells: NDArray[Any], side: NDArray[Any], along: ArrayLike, out: ArrayLike) -> NDArray[np.float64]:
    """Return (n, 2) points by a `side` of each cell: `along` from its middle, and `out` from mid-street."""
    facing = SIDES[side]
    inward, along = BLOCK / 2 - np.asarray(out)[..., None], np.asarray(along)[..., None]
    return BLOCK * (cells + 0.5) + inward * facing + along * facing[..., ::-1] * (-1, 1)


def at_height(places: NDArray[Any], height: ArrayLike = 0.0) -> NDArray[np.float64]:
    """Return (n, 2) `places` as (n, 3) points."""
    return vectors(places[:, 0], places[:, 1], height)


def daylight(shot: Shot) -> float:
    """Return the time of day, from 0 (night) in quiet shots to 1 (day) in tense ones."""
    return float(smoothstep(0.1, 0.55, shot.tension))


def city_light(shot: Shot) -> Lighting:
    """Return the shot's lighting at that time of day, with wet paving and fog as tall as the towers."""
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
            "key_colour": tuple(dusk * np.array(lighting.key_colour)),
            "zenith_colour": tuple(dusk * np.array(lighting.zenith_colour)),
            "key_elevation": min(lighting.key_elevation, 0.2),
            "ground": "slate",
            "ground_wetness": max(lighting.ground_wetness, 0.76),
            "ground_relief": 0.15,
            "vein_colour": (0, 0, 0),
            "gloss": 0.4 * lighting.gloss,
        }
    return lighting.model_copy(update=changes)
