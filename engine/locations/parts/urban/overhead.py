"""What is strung across a street or a roof: cables, bulbs, lanterns, flags and washing."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.forms import ball
from songstage.engine.locations.parts.interiors.group import Group, animated
from songstage.engine.locations.parts.land.garlands import paper_lantern
from songstage.engine.locations.parts.lines import Points, slung
from songstage.engine.locations.parts.urban.finishes import CABLE, CREAM, IRON, WARM, painted, spill
from songstage.engine.locations.parts.venues.hardware import lit
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import shapes
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

SAG = 0.55  # metres


def cables(starts: Points, ends: Points, sag: ArrayLike = SAG, radius: float = 0.013) -> Group:
    return painted(shapes.tube(slung(starts, ends, sag, 11), radius, 3), 0.5 * IRON, None, CABLE)


def bulbs(starts: Points, ends: Points, count: int = 13) -> Group:
    """`count` on each cable. A chase runs along them with the hats."""
    at = slung(starts, ends, SAG, count + 2)[:, 1:-1] - (0, 0, 0.07)
    prop, place = lit(ball(0.055, 6), placed(at), WARM, 1.0), np.arange(at.size // 3)

    def chasing(cue: Cue, _: Matrices) -> list[Part]:
        return [replace(prop, glow=cue.playing * (55 + 80 * cue.chase(place)))]

    pools = spill(at[:, count // 4 :: count // 2], 0.4 * WARM, 3.2)
    return cables(starts, ends, radius=0.009) + pools + animated(chasing)


def lanterns(starts: Points, ends: Points, colour: Colour, count: int = 7) -> Group:
    """Paper ones, which swing. They follow the kick and the snare in turn."""
    at = slung(starts, ends, SAG, count + 2)[:, 1:-1].reshape(-1, 3)
    index = np.arange(len(at))
    paper = np.where(index[:, None] % 3, colour, WARM)

    def swinging(cue: Cue, _: Matrices) -> list[Part]:
        poses = placed(at, bank=0.08 * np.sin(1.7 * cue.t + 2.1 * index), scale=0.48)
        level = cue.playing * (2.0 + 1.4 * np.where(index % 2, cue.snare, cue.kick))
        return [lit(paper_lantern(), poses, paper, level)]

    return cables(starts, ends) + spill(at[1::3], 0.5 * colour, 2.2) + animated(swinging)


def cloths(rng: Rng, starts: Points, ends: Points, colours: Colour, pennants: bool) -> Group:
    """Pennants, or else washing. Both sway."""
    count = 24 if pennants else 11
    pegs = slung(starts, ends, SAG, count + 1)
    left, right = pegs[:, :-1].reshape(-1, 1, 1, 3), pegs[:, 1:].reshape(-1, 1, 1, 3)
    size, dye = (rng.field(name, np.arange(len(left))) for name in ("size", "dye"))
    down, across = np.linspace(1, 0, 3)[:, None], np.linspace(-0.42, 0.42, 2 if pennants else 3)
    drop = (0.45 + 0 * size if pennants else 0.45 + 0.75 * size**2)[:, None, None] * down
    share = 0.5 + across * (1 - 0.98 * down * pennants)
    points = lerp(left, right, share[..., None]) - vectors(0, 0, drop)
    dyes = np.array([CREAM, *lerp(0.7 * colours, CREAM, 0.12)])
    each = share.size
    mesh = shapes.surface(points).swaying(np.broadcast_to(0.2 * drop, points.shape[:-1]).ravel())
    mesh = mesh.tinted(dyes[(len(dyes) * dye).astype(int)].repeat(each, axis=0))
    return cables(starts, ends, radius=0.008) + painted(mesh, 1.0, None, _CLOTH)


_CLOTH = CABLE.but(translucency=0.6, roughness=1)
