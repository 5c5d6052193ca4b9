"""The body that an outfit is cut to: its proportions, its surfaces and its materials."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from songstage.engine.actors.figures.cloth import Cloth
from songstage.engine.actors.figures.costume import Costume, Fabrics, Wardrobe, bound
from songstage.engine.actors.figures.garments.limb import Limb
from songstage.engine.actors.figures.garments.textiles import Textiles
from songstage.engine.actors.figures.skeleton import SIDES, Build
from songstage.engine.easing import lerp
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng

Piece = tuple[Mesh, Material] | Cloth
Pieces = Iterator[Piece]
Head = Callable[[Wardrobe, Build, Fabrics], Costume]
WAIST = 0.3  # its level on the trunk


@dataclass(frozen=True, eq=False)
class Body:
    wardrobe: Wardrobe
    build: Build
    trunk: Limb
    arm: Limb
    leg: Limb

    @property
    def rng(self) -> Rng:
        return self.wardrobe.rng.fork("outfit")

    def wearing(
        self,
        textiles: Textiles,
        heads: Sequence[Head],
        *pieces: Iterable[Piece],
        neck: Material | None = None,
    ) -> Costume:
        """The whole costume, with one of `heads`. Its `neck` is of leather, unless that is given."""
        z = self.build.height_of
        outline = [(0.062, z("neck") - 0.01), (0.044, z("neck") + 0.04), (0.039, z("head") - 0.02)]
        throat = shapes.lathe(shapes.curve([*outline, (0.042, z("head") + 0.04)], 7), 14)
        throat = bound(throat, self.build, "chest", "neck", "head", blend=0.04)
        worn = [(throat, neck or textiles.leather), *(it for group in pieces for it in group)]
        parts = [it for it in worn if not isinstance(it, Cloth)]
        head = self.rng.pick("head", heads)(self.wardrobe, self.build, textiles)
        return Costume(self.build, parts, [it for it in worn if isinstance(it, Cloth)]) + head


def body_of(wardrobe: Wardrobe, weight: tuple[float, float], broad: tuple[float, float]) -> Body:
    """Drawn from two ranges: of thin (0) to heavy (1), and of wide hips (0) to wide shoulders (1)."""
    rng = wardrobe.rng.fork("body")
    tall = lerp(rng.uniform("tall"), wardrobe.form.profile.elongation, 0.25)
    heavy, wide = lerp(*weight, rng.around("weight", 1 - tall, 0.6)), rng.uniform("broad", *broad)
    build = Build(
        leg=lerp(0.84, 1.0, tall),
        torso=lerp(0.5, 0.47, tall),
        neck=lerp(0.125, 0.1, heavy),
        arm=lerp(0.55, 0.62, tall),
        shoulders=0.15 + 0.045 * wide + 0.04 * heavy,
        hips=0.078 + 0.022 * heavy,
    )
    girth, shoulder = lerp(0.9, 1.35, heavy), build.shoulders
    seat, waist = build.hips + girth * lerp(0.085, 0.062, wide), girth * lerp(0.096, 0.115, wide)
    trunk = [
        (-0.18, -0.012, 0.005, 0.005),
        (-0.125, -0.016, 0.054 * girth, 0.66 * seat),
        (-0.01, -0.016, 0.087 * girth, 0.97 * seat),
        (0.15, -0.005, 0.088 * girth, lerp(waist, seat, 0.55)),
        (WAIST + 0.02, 0.006, 0.78 * waist, waist),
        (0.52, 0.012, 0.094 * girth, lerp(waist, shoulder, 0.36)),
        (0.7, 0.014, 0.108 * girth, shoulder - 0.024),
        (0.86, 0.002, 0.088 * girth, shoulder - 0.002),
        (0.965, -0.006, 0.066 * girth, shoulder - 0.004),
        (1.025, -0.008, 0.056, 0.1),
        (1.07, -0.006, 0.04, 0.04),
    ]
    top = girth**0.6 / build.arm  # a metre of the arm's rounded top, in levels
    arm = [(-0.02, 0.025), (0.1, 0.027), (0.34, 0.04), (0.5, 0.036), (0.68, 0.043), (0.88, 0.049)]
    arm += [(1.0, 0.05), (1 + 0.03 * top, 0.037), (1 + 0.044 * top, 0.002)]
    leg = [(-0.02, 0.036), (0.08, 0.034), (0.22, 0.044), (0.36, 0.055), (0.5, 0.05), (0.64, 0.064)]
    leg += [(0.82, 0.079), (0.97, 0.08), (1.08, 0.05), (1.12, 0.002)]

    def limb(outline: Any, bones: tuple[str, ...], end: str, length: float, blend: float) -> Limb:
        level, radius = shapes.curve(outline, 56).T
        radius = radius * lerp(girth**0.4, girth, level.clip(0, 1))
        sections = np.column_stack([level, 0 * level, 1.04 * radius, 0.96 * radius])
        return Limb(build, bones, build.joints[f"left_{end}"], length, sections, 16, blend, SIDES)

    spine = ("hips", "spine", "chest")
    return Body(
        wardrobe,
        build,
        Limb(build, spine, build.joints["hips"], build.torso, shapes.curve(trunk, 56), 28, 0.09),
        limb(arm, ("upper_arm", "lower_arm"), "hand", build.arm, 0.05),
        limb(leg, ("hips", "upper_leg", "lower_leg", "foot"), "foot", build.leg, 0.06),
    )
