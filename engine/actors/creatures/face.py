"""The eyes, jewels and horns of any head. A head's frame has x along its muzzle, and it is about 1 long."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.creatures.coat import ALMOND, Skin, graded
from songstage.engine.actors.creatures.hides import GLOSS
from songstage.engine.actors.creatures.sculpt import Points, in_frame
from songstage.engine.actors.creatures.species import INK, Creature, Livery
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.shapes import curve, sphere, torus, tube
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, aimed, apply, normalised, vectors


@dataclass(frozen=True)
class Face:
    creature: Creature
    livery: Livery
    skin: Skin
    frame: Matrices  # from the head's frame to the body's

    def add(self, material: Material, mesh: Mesh, *, mirror: bool = True) -> None:
        """Adds a mesh that is in the head's frame."""
        self.creature.add(material, mesh.transformed(self.frame), "head", mirror=mirror)

    def line(
        self,
        material: Material,
        controls: Any,
        width: float,
        lift: float = 0.004,
        tint: ArrayLike = 1.0,
        outline: ArrayLike = ALMOND,
    ) -> None:
        size = self.frame[1, 1]
        mesh = self.skin.inlay(apply(self.frame, controls), size * width, size * lift, outline)
        self.creature.add(material, mesh.tinted(tint), "head")

    def eyes(self, inner: ArrayLike, outer: ArrayLike, width: float, scale: float = 1.0) -> None:
        """Glowing almonds between two corners, each in a dark rim, under a metal lid and with a pupil."""
        ends = self.skin.nearest(apply(self.frame, np.array([inner, outer])))[0]
        centre, normal, _ = self.skin.nearest(ends.mean(axis=0))
        size, width = self.frame[1, 1], scale * width
        middle, along = in_frame(self.frame, centre), scale * in_frame(self.frame, ends).T @ (-0.5, 0.5)
        up = width * normalised(np.cross(along, normal @ self.frame[:3, :3]))
        up *= np.sign(up[2])
        rim = middle + np.outer((-1.6, 0.2, 2.1), along) + np.outer((-0.3, 0, 0.2), up)
        self.line(GLOSS, rim, 1.45 * width, 0.003, INK, (0.05, 0.8, 1, 0.85, 0.4, 0.02))
        self.line(self.livery.glow, [middle - along, middle + along], width, 0.45 * width)
        lid = middle + np.outer((-1.5, -0.6, 0.6, 2.6), along) + np.outer((0, 1.0, 1.15, 0.9), up)
        self.line(self.livery.metal, lid, 0.42 * width, 0.6 * width)
        pupil = sphere(width * size, 12).placed(stretch=(0.3, 0.42, 0.75))
        at = centre + 0.75 * width * size * normal
        self.creature.add(GLOSS, pupil.transformed(aimed(at, at + normal)).tinted(INK), "head")

    def round_eyes(self, at: ArrayLike, radius: float) -> None:
        """Glowing discs, each in a metal ring and with a pupil."""
        centre, normal, _ = self.skin.nearest(apply(self.frame, at))
        mount = aimed(centre, centre + normal, scale=radius * self.frame[1, 1])
        for material, mesh in (
            (self.livery.metal, torus(1.05, 0.16, 20, 5).placed(pitch=np.pi / 2)),
            (self.livery.glow, sphere(1, 16).placed(stretch=(0.45, 1, 1))),
            (GLOSS, sphere(0.68, 16).placed((0.25, 0, 0), stretch=(0.5, 1, 1)).tinted(INK)),
        ):
            self.creature.add(material, mesh.transformed(mount), "head")

    def diadem(self, rng: Rng, brow: ArrayLike, size: float = 1.0) -> None:
        """A jewel on the forehead at `brow`, from which metal leaves spread."""
        at, count = np.asarray(brow), rng.pick("leaves", (2, 3, 4))
        angle = np.linspace(0.25, rng.uniform("spread", 0.9, 1.4), count)[:, None]
        reach = size * np.array([0.04, 0.13, 0.24]) * (1.1 - 0.25 * angle)
        bend = angle * np.array([1.5, 1.1, 0.8])
        self.line(
            self.livery.metal, at + vectors(-reach * np.cos(bend), reach * np.sin(bend), 0), 0.016 * size
        )
        setting = at + size * vectors([0.24, 0, -0.09], 0, [-0.06, 0, 0])
        self.line(self.livery.metal, setting, 0.04 * size, outline=(0.02, 0.15, 0.4, 1, 0.8, 0.02))
        jewel = at + size * vectors([0.06, -0.05], 0, 0)
        self.line(self.livery.glow, jewel, 0.022 * size, 0.018 * size)


def horn(controls: ArrayLike, radius: float, count: int = 16, rings: float = 0.0) -> Mesh:
    """It tapers to a point. `rings` is the depth of its ridges."""
    girth = graded((1, 0.85, 0.68, 0.45, 0.02), count) * (1 + rings * (np.arange(count) % 2))
    return tube(curve(controls, count), radius * girth, 7)


def antler(rng: Rng, length: float, sweep: float, girth: float = 1.0) -> tuple[Mesh, Points]:
    """The left antler, from the origin up and `sweep` radians back, and the tips of its tines."""
    wide, back = rng.uniform("wide", 0.42, 0.62), rng.uniform("back", 0.2, 0.36)
    controls = vectors(
        back * np.array([0, -0.4, -0.95, -1, -0.55]),
        wide * np.array([0, 0.4, 0.85, 1, rng.uniform("crown", 0.55, 0.9)]),
        [0, 0.18, 0.42, 0.72, 1],
    )
    beam, count = curve(controls, 41), rng.pick("tines", (4, 5, 6))
    share = np.linspace(0.1, 0.78, count)
    root = beam[(40 * share).astype(int)]
    along = normalised(beam[(40 * share).astype(int) + 1] - root)
    inward = np.arange(count) % 2
    out = normalised(vectors(1 - 0.75 * inward * share / 0.6, 0.3 - 1.1 * inward * share, 0.1))
    reach = (0.17 + 0.16 * np.sin(np.pi * share) + 0.08 * rng.field("tine", range(count)))[:, None]
    tip = root + reach * (0.72 * out + vectors(0, 0, 0.78))
    tines = np.stack([root - 0.02 * along, root + reach * (0.48 * out + 0.22 * along), tip], axis=1)
    meshes = [horn(tine, 0.024 * girth * (1 - 0.45 * at), 8) for tine, at in zip(tines, share, strict=True)]
    mesh = joined([horn(controls, 0.033 * girth, 20), *meshes]).placed(pitch=sweep, scale=length)
    cos, sin = np.cos(sweep), np.sin(sweep)
    return mesh, length * np.vstack([tip, beam[-1]]) @ np.array([(cos, 0, sin), (0, 1, 0), (-sin, 0, cos)])
