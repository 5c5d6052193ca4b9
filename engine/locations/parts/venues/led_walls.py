"""Screens: a wall of moving pictures in the song's profile, and meters that show the spectrum."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import Points
from songstage.engine.locations.parts.venues.hardware import EMITTER, lit
from songstage.engine.locations.parts.venues.show import Fitting, Gels
from songstage.engine.locations.place import Part
from songstage.engine.look.form import Profile
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import Matrices, placed, vectors

CORE = 0.5  # the share of a screen's radius that is plain, so that the lead stands out against it
PICTURES = ("rings", "rays", "scales")


def emblem(profile: Profile) -> Profile:
    """A sharp triangle or diamond, or else a circle. Anything between looks like a coarse mesh."""
    sharp = profile.sides <= 4 and profile.roundness < 0.6
    return profile.model_copy(update={"roundness": 0.0} if sharp else {"roundness": 1.0, "sides": 8})


def profile_radius(profile: Profile, angle: ArrayLike) -> Any:
    """The distance to the profile's outline, 1 at its sides' middles, at angles from its upper corner."""
    wedge = TAU / profile.sides
    return lerp(1 / np.cos(np.asarray(angle) % wedge - wedge / 2), 1.0, profile.roundness)


def profile_outline(profile: Profile, points_a_side: int) -> Points:
    """A closed path about x, from the upper corner toward y."""
    angle = np.linspace(0, TAU, points_a_side * profile.sides + 1)
    return profile_radius(profile, angle)[:, None] * vectors(0, np.sin(angle), np.cos(angle))


def radiating(profile: Profile, gels: Gels, radius: float, picture: str, centre: ArrayLike) -> Fitting:
    """A screen in the shape of the profile, hot at its centre. Its picture flows outward."""
    angle = np.linspace(0, TAU, 12 * profile.sides + 1)
    outline = radius * profile_outline(profile, 12) * (1, -1, 1)
    out = np.linspace(1, CORE, 14)[:, None]
    u, v = (grid.ravel() for grid in np.broadcast_arrays(profile.sides * angle / TAU, out))
    screen = shapes.surface(out[..., None] * outline).tinted(
        gels.blend(smoothstep(0.2, 0.9, v)) * 1.6 * (1.15 - v[:, None]) ** 1.5
    )
    screen = screen.mapped(np.column_stack([u + 0.6 * profile.tilt * v * (picture == "rays"), 2.2 * v**0.7]))
    inward = np.array([CORE, CORE - 0.015, CORE - 0.03, 0.28, 0.001])[:, None, None]
    shades = lerp(gels.beam, 1.0, np.array([[0.2], [0.2], [0], [0.03], [0.3]])) * [
        [4],
        [4],
        [0.3],
        [0.85],
        [1.7],
    ]
    core = shapes.surface(inward * outline).tinted(shades.repeat(len(angle), axis=0))
    material, pose = EMITTER.but(texture=_picture(picture), flow=(0.04, 0.12)), placed(centre)

    def moving(cue: Cue) -> list[Part]:
        level = lerp(0.5, 1, cue.playing) * (0.85 + 0.12 * cue.chord)
        return [lit(screen, pose, 1.0, level, material), lit(core, pose, 1.0, level)]

    return moving


def meters(
    poses: Matrices, pitch: ArrayLike, colours: ArrayLike, size: tuple[float, float], cells: int
) -> Fitting:
    """Columns of `size` (width, height) that face x, lit as high as their `pitch`, 0 to 1, is loud."""
    poses, level = poses.reshape(-1, 1, 4, 4), np.arange(cells) / cells
    cell: Mesh = shapes.card(size[0], 0.72 * size[1] / cells)
    matrices = poses @ placed(vectors(0, 0, size[1] * level))
    tints = np.broadcast_to(colours, (len(poses), cells, 3)).reshape(-1, 3)

    def moving(cue: Cue) -> list[Part]:
        top = 0.12 + 0.88 * cue.loudness(np.ravel(pitch))[:, None]
        return [lit(cell, matrices, tints, (0.008 + 0.3 * smoothstep(0.06, -0.06, level - top)).ravel())]

    return moving


@cache
def _picture(name: str) -> Texture:
    fold = abs(2 * U - 1)
    ring = {
        "rings": 2 * V,
        "rays": 2 * U + 0.06 * np.sin(TAU * V),
        "scales": 2 * V + abs(2 * (2 * U % 1) - 1),
    }[name] % 1
    band = smoothstep(0, 0.03, ring) * (1 - ring) ** 1.5 + 0.7 * smoothstep(0.04, 0.015, abs(ring - 0.55))
    return Texture.of((0.1 + 1.3 * band) * (1 + 0.1 * noise("mottle")) * (0.85 + 0.15 * fold))
