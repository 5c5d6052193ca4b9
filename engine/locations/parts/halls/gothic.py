"""The stonework of a gothic church: piers, arcades, windows and ribbed vaults."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.halls import tracery
from songstage.engine.locations.parts.halls.tracery import moulding
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import Outline, arch, circle, opening, rectangle
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

STONES = (0.5, 0.44, 0.35), (0.42, 0.2, 0.13), (0.16, 0.165, 0.19), (0.55, 0.55, 0.55)
AISLE = 3.4  # metres wide
WALL = 0.3  # metres thick at a window: little, so that slanting light passes


@dataclass(frozen=True)
class Church:
    """Its proportions. Each wall's mesh faces x about the origin."""

    half: float  # of the nave's width
    bay: float
    pier_height: float
    shafts: int  # round a pier
    lights: int  # in a window
    spokes: int  # in a rose

    @staticmethod
    def drawn(rng: Rng) -> "Church":
        sizes = rng.uniform("width", 4.2, 5.9), rng.uniform("bay", 3.9, 4.7), rng.uniform("piers", 3.4, 6.0)
        counts = rng.pick("shafts", (4, 8, 8)), rng.pick("lights", (2, 3)), rng.pick("spokes", (8, 10, 12))
        return Church(*sizes, *counts)

    @property
    def piers(self) -> NDArray[np.float64]:
        """Each pair's x, from the altar's end."""
        return self.bay * (np.arange(-3, 5) - 0.5)

    @property
    def gallery(self) -> float:
        """The height of the top of the arcade."""
        return self.pier_height + 0.8 * self.bay

    @property
    def spring(self) -> float:
        """The height at which the vault starts."""
        return self.gallery + 3.4

    @property
    def top(self) -> float:
        return self.spring + 1.3 * self.half

    @property
    def rose(self) -> tuple[float, float]:
        """Its height and its radius."""
        return self.spring - 0.9, self.half - 1.05

    @property
    def clerestory(self) -> tuple[float, float, float]:
        """An upper window's half width, sill and spring."""
        return self.bay / 2 - 0.65, self.gallery + 1.9, self.spring + 1.3

    @property
    def aisle_window(self) -> tuple[float, float, float]:
        return self.bay / 2 - 0.9, 1.8, self.pier_height + 0.4

    def along_sides(self, x: NDArray[np.float64], out: float = 0.0) -> Matrices:
        """Poses (x, 2) that face the middle, `out` metres outside the line of the piers."""
        return placed(vectors(x[:, None], (self.half + out) * SIDES, 0), heading=-SIDES * np.pi / 2)

    def pier(self, segments: int) -> Mesh:
        """A cluster of shafts, with a base and a capital."""
        top = self.pier_height
        outline = [(0.78, 0.45), (0.76, 0.58), (0.62, 0.68), (0.66, 0.78), (0.56, 0.88), (0.56, top - 0.7)]
        outline += [(0.63, top - 0.64), (0.57, top - 0.56), (0.66, top - 0.3), (0.8, top - 0.16)]
        cluster = shapes.lathe(
            outline, segments, lambda a: 0.7 + 0.3 * np.abs(np.cos(self.shafts * a / 2)) ** 0.6
        )
        plinth = shapes.lathe([(0.9, 0), (0.9, 0.36), (0.8, 0.46), (0, 0.46)], 8)
        abacus = shapes.lathe([(0, top - 0.17), (0.86, top - 0.17), (0.86, top), (0, top)], 8)
        return cluster + plinth + abacus

    def wall_shafts(self) -> Mesh:
        """The shafts that run from a pier up to the vault."""
        top = self.spring
        shaft = shapes.lathe([(0.12, self.pier_height), (0.12, top - 0.4), (0.22, top), (0, top)], 6)
        return shaft.placed([(0.55, 0, 0), (0.38, 0.24, 0), (0.38, -0.24, 0)])

    def arcade(self) -> Mesh:
        """One bay: a moulded arch, under a gallery of small ones."""
        half, foot = self.bay / 2, self.pier_height
        curve = arch(half - 0.45, foot)
        wall = shapes.slab([[*rectangle(half, foot, self.gallery), *curve[::-1]]], 0.7)
        rolls = moulding(curve, 0.11, 0.33) + moulding(arch(half - 0.2, foot), 0.07, 0.37, 4)
        niches = [
            opening(0.26, 0.2, 0.95, 0.8, 3) + np.array([y, 0]) for y in (half - 0.85) * np.linspace(-1, 1, 4)
        ]
        gallery = shapes.slab([rectangle(half, 0, 1.6), *niches], 0.25).placed((0.2, 0, 0))
        dark = shapes.box((0.1, self.bay, 1.6)).placed((-0.2, 0, 0)).tinted(0.15)
        ledges = shapes.box((0.9, self.bay, 0.1)).placed(vectors(0, 0, [0, 1.55]))
        return wall + rolls + (gallery + dark + ledges).placed((0, 0, self.gallery))

    def window_wall(self, half: float, low: float, high: float, window: tuple[float, float, float]) -> Mesh:
        wall = shapes.slab([rectangle(half, low, high), opening(*window)], WALL)
        return wall + tracery.lancet_tracery(*window, self.lights) + moulding(opening(*window), 0.07, 0.15, 4)

    def end_windows(self) -> list[Outline]:
        """Five lancets that follow the curve of the rose above them."""
        height, radius = self.rose
        across = 0.42 * radius * np.arange(-2, 3)
        springs = height - np.sqrt((radius + 1.2) ** 2 - across**2) - 0.1
        return [
            opening(0.16 * radius, 2.0, z, 0.9, 5) + np.array([y, 0])
            for y, z in zip(across, springs, strict=True)
        ]

    def end_wall(self, outline: Outline) -> Mesh:
        """A wall with a rose window over lancets."""
        height, radius = self.rose
        wall = shapes.slab([outline, circle(radius) + np.array([0, height]), *self.end_windows()], WALL)
        rims = joined(shapes.torus(radius + out, 0.12, 48, 5) for out in (0.03, 0.35))
        rose = tracery.rose_tracery(radius, self.spokes) + rims.placed((0.15, 0, 0), pitch=np.pi / 2)
        return joined(
            [wall, rose.placed((0, 0, height)), *(moulding(it, 0.08, 0.15) for it in self.end_windows())]
        )

    def vault(self) -> tuple[Mesh, Mesh]:
        """One bay's webs, and its ribs."""
        across, rise = arch(1, 0, 0.35, 7).T
        z, along, wide = self.spring + self.half * rise * 0.97, self.bay / 2, self.half
        outward = lerp(np.abs(across), 1, np.array([[0], [1]]))
        main = shapes.surface(vectors(along * outward, wide * across, z))
        side = shapes.surface(vectors(along * across, wide * outward, z)).flipped()
        webs = (main + side).placed(heading=[0, np.pi]).flipped()
        x = along * np.array([across, -across, np.ones_like(across), 0.5 + 0.5 * np.abs(across)])
        x = np.concatenate([x, -x[-1:]])
        ribs = shapes.tube(
            vectors(x, (wide - 0.35) * across, z - 0.08), np.array([[0.12, 0.12, 0.2, 0.07, 0.07]]).T, 4
        )
        ridge = shapes.tube(vectors(along * SIDES, 0, z.max() - 0.08), 0.1, 4)
        return webs, ribs + ridge + shapes.sphere(0.32, 8).placed((0, 0, z.max() - 0.15))
