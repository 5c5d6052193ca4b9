"""The primitives that body plans are built from, styled by one form's profile at one level of detail."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from manifold3d import Manifold
from numpy.typing import ArrayLike, NDArray
from scipy.interpolate import pchip_interpolate

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.mesh.solids import painted, skin
from songstage.engine.easing import TAU, lerp
from songstage.engine.look.form import Form, Profile
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

Station = tuple[float, float, int]  # height, radius, and the material from here to the next

# Cross-sections with a flat inner side. Columns: out, across, and 1 if the edge to the next row is inside.
FINE_KEEL = np.array([(1, 0, 0), (0.1, 1, 0), (-0.6, 0.5, 1), (-0.6, -0.5, 0), (0.1, -1, 0)])
HOOP_KEEL = np.array([(0.6, 1, 0), (-0.6, 0.5, 1), (-0.6, -0.5, 0), (0.6, -1, 0)])
BLADE_KEEL = np.array([(1, 0, 0), (-0.5, 1, 1), (-0.5, -1, 0)])
SMALL = 0.3  # the length, in a body about 2 long, under which a blade needs no more detail in a close-up
SQUARE = np.array([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)])


def polygon(sides: int) -> NDArray[np.float64]:
    """The corners (sides, 2) of a regular polygon of radius 1, anticlockwise from the x axis."""
    angle = TAU * np.arange(sides) / sides
    return np.column_stack([np.cos(angle), np.sin(angle)])


def along_edges(corners: NDArray[Any], *shares: float) -> NDArray[np.float64]:
    """The points (corner * share, 2) at `shares` of the way along each edge of a polygon (corner, 2)."""
    following = np.roll(corners, -1, axis=0)
    return lerp(corners[:, None], following[:, None], np.array(shares)[:, None]).reshape(-1, 2)


@dataclass(frozen=True)
class Shapes:
    """A body plan's `shop` argument. Its solids stand at the origin, and their lengths are in any unit."""

    form: Form
    rng: Rng
    level: int  # 0 is the finest
    kit: str | Manifold = "obelisk"  # the name of a base, or a user's model
    leads: bool = False  # whether it is seen in close-ups

    @property
    def smooth(self) -> bool:
        """Whether curves should show no facets, even when they fill the frame."""
        return self.leads and not self.level

    @property
    def profile(self) -> Profile:
        return self.form.profile

    @property
    def rounded(self) -> bool:
        return self.profile.roundness > 0.5

    def by_intricacy(self, plain: int, ornate: int) -> int:
        return round(lerp(plain, ornate, self.form.intricacy))

    def by_solidity(self, skeletal: float, massive: float) -> float:
        return lerp(massive, skeletal, self.profile.hollow)

    def ornament(self, shape: Manifold, coarsest: int = 0) -> Manifold:
        """`shape` up to the level of detail `coarsest`, and an empty solid at coarser levels."""
        return shape if self.level <= coarsest else Manifold()

    def outline(self) -> NDArray[np.float64]:
        """The profile as a polygon (corner, 2) of radius 1. At level 0 it is chamfered, and may be fluted."""
        corners = polygon(self.profile.sides if self.level < 2 else min(self.profile.sides, 4))
        if self.level:
            return corners
        cut = lerp(0.07, 0.24, self.profile.roundness)
        fluted = self.profile.notch_count >= 3 and self.profile.sides <= 6
        points = along_edges(corners, cut, 0.5, 1 - cut) if fluted else along_edges(corners, cut, 1 - cut)
        if fluted:
            points[1::3] *= 1 - 0.25 * self.profile.notch_depth
        points /= np.linalg.norm(points[0])
        return rounded_off(points, 2 if len(points) < 12 else 1) if self.smooth else points

    def lathe(self, stations: Sequence[Station], outline: NDArray[Any] | None = None) -> Manifold:
        """Sweeps `outline` (corner, 2), by default the profile's, up the z axis through `stations`."""
        height, radius, material = np.array(stations).T[..., None]
        x, y = (self.outline() if outline is None else outline).T
        return skin(vectors(radius * x, radius * y, height), material.astype(int))

    def gem(self, radius: float, above: float, below: float, material: int) -> Manifold:
        """A double pyramid, with its tips `above` and `below` the origin."""
        stations = [(-below, 0, material), (0, radius, material), (above, 0, material)]
        return self.lathe(stations, polygon(min(self.profile.sides, (5, 4, 3)[self.level])))

    def orb(self, radius: float, material: int = GLOW) -> Manifold:
        segments = 32 if self.smooth else ((20, 8, 4) if self.rounded else (8, 8, 4))[self.level]
        return painted(Manifold.sphere(radius, segments), material)

    def hoop(
        self, radius: float, width: float, height: float, *, inside: int = GLOW, outside: int = BODY
    ) -> Manifold:
        """A ring round the z axis, with half extents `width` and `height`."""
        sides = ((48, 16, 6) if radius > 0.3 else (16, 8, 6))[self.level] * (1 + self.smooth)
        x, y = polygon(sides).T[..., None]
        out, up, lined = _keel(HOOP_KEEL if self.level else FINE_KEEL, width, height)
        rings = vectors(x * (radius + out), y * (radius + out), up)
        return skin(rings, np.where(lined, inside, outside), looped=True)

    def blade(
        self,
        length: float,
        width: float,
        *,
        lean: tuple[float, float] = (0, 0),
        girth: Sequence[float] = (0.35, 1, 0.75, 0),
        thickness: float = 0.5,
        inside: int = TRIM,
        outside: int = BODY,
    ) -> Manifold:
        """A curved blade from the origin up, leaning toward x by `lean` degrees at its root and its tip.

        `width` is its half extent in y, `thickness` a ratio to that, and `girth` scales both at even steps.
        """
        bend = abs(lean[1] - lean[0])
        degrees_per_step = (lerp(32, 11, self.profile.roundness), 35, 70)[self.level]
        steps = max(len(girth) - 1 if self.level < 2 else 2, round(bend / degrees_per_step))
        if self.smooth and length > SMALL:
            steps = max(2 * len(girth), round(bend / 7))
        share = np.linspace(0, 1, steps + 1)
        angle = np.radians(lerp(*lean, share))[:, None]
        x, z = arc(length, lean, share).T[..., None]
        stations = np.linspace(0, 1, len(girth))
        size = (
            pchip_interpolate(stations, girth, share) if self.smooth else np.interp(share, stations, girth)
        )[:, None]
        out, across, lined = _keel(BLADE_KEEL if self.level else FINE_KEEL, width * thickness, width)
        if self.level:  # the coarse section's inner side is twice as wide, so only its middle half is lined
            first = (steps + 1) // 4
            lined = lined & np.isin(np.arange(steps + 1), first + np.arange(steps // 2))[:, None]
        rings = vectors(x + size * out * np.cos(angle), size * across, z - size * out * np.sin(angle))
        return skin(rings, np.where(lined, inside, outside))


def rounded_off(corners: NDArray[Any], passes: int) -> NDArray[np.float64]:
    """A polygon (corner, 2) with its corners cut, as in Chaikin's subdivision (1974)."""
    return rounded_off(along_edges(corners, 0.25, 0.75), passes - 1) if passes else corners


def _keel(section: NDArray[Any], depth: float, width: float) -> tuple[NDArray[Any], ...]:
    out, across, lined = section.T
    return depth * out, width * across, lined.astype(bool)


def arc(length: float, lean: tuple[float, float], share: ArrayLike = 1.0) -> NDArray[np.float64]:
    """The (x, z), shaped (..., 2), at `share` (...) of the way along a blade's spine, a circular arc."""
    root, tip = np.radians(lean)
    half_turn = (tip - root) * np.asarray(share) / 2
    chord = length * np.asarray(share) * np.sinc(half_turn / np.pi)
    return np.stack([chord * np.sin(root + half_turn), chord * np.cos(root + half_turn)], axis=-1)
