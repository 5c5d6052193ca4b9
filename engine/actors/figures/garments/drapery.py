"""What hangs loose: skirts, coat tails, capes, mantles, scarves and ribbons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.figures.cloth import Cloth
from songstage.engine.actors.figures.garments.body import WAIST
from songstage.engine.actors.figures.garments.limb import Limb
from songstage.engine.easing import lerp
from songstage.engine.modelling.material import Material
from songstage.engine.transforms import vectors

# Degrees from straight down, from the top to the hem.
STRAIGHT, A_LINE, BELL = (26, 8, 6, 6, 6), (32, 19, 17, 17, 18), (68, 36, 18, 9, 6)
TRUMPET, TUTU = (28, 3, 2, 22, 48), (72, 62, 50, 40, 30)


@dataclass(frozen=True)
class Cut:
    """The pattern of a hanging garment."""

    length: float  # metres that the hem is below the top
    leans: Sequence[float] = A_LINE
    opening: float = 0.0  # degrees to either side of the front
    train: float = 0.0  # the share by which the back is longer than the front
    slant: float = 0.0  # and the left than the right
    corners: float = 0.0  # and the front and the back than the sides
    pleats: int = 12
    depth: float = 0.05  # metres, of the pleats at the hem
    tiers: int = 1
    repeats: int = 16  # of its texture


def skirt(trunk: Limb, material: Material, cut: Cut, level: float = WAIST, ease: float = 0.0) -> Cloth:
    cloth = _hung(trunk, level, material, cut, "hips")
    return replace(cloth, over=("legs",), ease=ease, lag=0.14 + 0.16 * cut.length, wind=0.06, flutter=0.018)


def apron(trunk: Limb, material: Material, cut: Cut, level: float = WAIST, above: float = 0.0) -> Cloth:
    """A skirt that opens behind. Its hem lies `above` metres outside a skirt of the same line."""
    cloth = skirt(trunk, material, cut, level)
    points = cloth.points * (-1, 1, 1) + vectors(trunk.at(level, [0, 180])[:, 0].sum(), 0, 0)
    return replace(
        cloth,
        points=points,
        wind=cloth.wind / 2,
        flutter=0.008,
        folds=np.add(cloth.folds, above * cloth.along[..., 0] ** 0.5),
    )


def cape(trunk: Limb, material: Material, cut: Cut, ease: float = 0.03) -> Cloth:
    """From the shoulders, behind the arms."""
    cloth = _hung(trunk, 0.99, material, cut, "chest")
    return replace(cloth, ease=ease, lag=0.34, wind=0.3 * cut.length, flutter=0.05)


def mantle(trunk: Limb, material: Material, cut: Cut, ease: float = 0.008) -> Cloth:
    """From the neck, over the arms, which lift it."""
    cloth = _hung(trunk, 1.06, material, cut, "chest")
    return replace(cloth, over=("trunk", "arms"), ease=ease, lag=0.16, wind=0.03, flutter=0.012)


def ribbons(
    roots: ArrayLike, bone: str, material: Material, length: ArrayLike, width: float, wind: float
) -> Cloth:
    """Twisting strips from `roots` (n, 3). A `wind` of 0 lets them hang, and 1 holds them level."""
    roots = np.reshape(roots, (-1, 1, 1, 3))
    down, across = np.linspace(0, 1, 19)[:, None], np.linspace(-0.5, 0.5, 3)
    lengths = np.reshape(length, (-1, 1, 1))
    bearing = np.arctan2(roots[..., 1], roots[..., 0])
    twist = bearing + np.pi / 2 + 2.4 * wind * down**0.7
    lean = lerp(0.15, 1.5, wind) * lerp(0.8, 1.1, np.arange(len(roots))[::-1, None, None] / len(roots))
    half, out = width * across * lerp(0.5, 1, down**0.4), np.sin(lean) * lengths * down
    x, y = out * np.cos(bearing) + half * np.cos(twist), out * np.sin(bearing) + half * np.sin(twist)
    points = roots + vectors(x, y, -np.cos(lean) * lengths * down + 1.2 * half * wind * down**0.3)
    longest = float(lengths.max())
    return Cloth(points, bone, material, 0.4, 0.35 * longest, 0.2 * wind * longest, ease=0.03, repeats=1)


def _hung(trunk: Limb, level: float, material: Material, cut: Cut, bone: str) -> Cloth:
    """Each tier hangs from the top, and the shorter ones lie outside."""
    across = np.linspace(0, 1, (6 if cut.tiers == 1 else 4) * cut.pleats + 1)
    down = np.linspace(0, 1, 14 if cut.tiers == 1 else 10)[:, None] ** 1.25
    tier = np.arange(cut.tiers)[:, None, None]
    degrees = lerp(cut.opening, 360 - cut.opening, across)
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))

    def lean_at(share: Any) -> Any:
        return np.radians(np.interp(share, np.linspace(0, 1, len(cut.leans)), cut.leans))

    share = down * (1 - tier / (cut.tiers + 0.25))
    length = cut.length / np.cos(lean_at(down)).mean()
    length *= 1 - cut.train * (1 + cosine) / 2 - abs(cut.slant) * (1 - np.sign(cut.slant) * sine) / 2
    steps = length * (1 - cut.corners * np.abs(sine)) * np.diff(share, axis=1, prepend=0)
    out, drop = ((steps * it(lean_at(share))).cumsum(axis=1) for it in (np.sin, np.cos))
    points = trunk.at(level, degrees, 0.004) + vectors(out * cosine, out * sine, -drop)

    phase = cut.pleats * across + 0.22 * np.sin(4 * np.pi * across + 2 * down + tier) * np.sin(np.pi * across)
    crest = np.sin(np.pi * phase) ** 2
    folds = cut.depth * share**0.7 * (crest + tier * lerp(0.5, 1, down) * 0.9) + 0.005 * tier
    shade = (1 - 0.45 * (1 - crest) ** 1.5 * down**0.4)[..., None]
    return Cloth(points, bone, material, folds=folds, tint=shade, repeats=cut.repeats)
