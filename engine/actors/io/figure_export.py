"""Writes a figure to glTF as a skin, with an animation for each of its actions."""

from collections.abc import Iterator

import numpy as np

from songstage.engine.actors.figures.actions import acted, fitted
from songstage.engine.actors.figures.cloth import DELAYS, Cloth, draped
from songstage.engine.actors.figures.costume import Costume
from songstage.engine.actors.figures.moves import table
from songstage.engine.actors.figures.poses import AT_EASE, Poses, solve
from songstage.engine.actors.figures.skeleton import BONES, PARENTS, SIDES
from songstage.engine.actors.figures.walk import GAIT_POSES, STRIDE
from songstage.engine.actors.gait import GAITS
from songstage.engine.actors.io.gltf_writer import TO_GLTF, Gltf
from songstage.engine.easing import smoothstep
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, scaling

RATE = 24  # keys a second
BEAT = 0.4  # seconds
STEP = 1.25  # a step's time, against the gait's quickest
WITH_THIGHS = 0.7  # how far a skirt's hem follows them


def skinned_props(gltf: Gltf, costume: Costume, scale: float) -> Iterator[Prop]:
    """Adds the skin and its animations, and yields the meshes that it moves, at ease and in glTF's axes."""

    def frames(poses: Poses) -> Matrices:
        return scaling(scale) @ solve(costume.build, poses) @ scaling(1 / scale)

    joints = gltf.skin(BONES, PARENTS, frames(AT_EASE))
    for name, poses in _actions():
        gltf.animation(name, joints, PARENTS, frames(fitted(poses, costume.build)), RATE)
    at_ease, to_gltf = solve(costume.build, np.tile(AT_EASE, (len(DELAYS), 1))), TO_GLTF @ scaling(scale)
    for mesh, material in costume.parts:
        yield Prop(mesh.posed(costume.skinning(at_ease[0])).transformed(to_gltf), material)
    for cloth in costume.cloths:
        yield Prop(
            _bound(cloth, draped(cloth, costume.build, at_ease, 0)).transformed(to_gltf), cloth.material
        )


def _actions() -> Iterator[tuple[str, Poses]]:
    for name, move in table("actions").items():
        yield name, acted(name, np.linspace(0, 1, round(RATE * BEAT * move["beats"]) + 1))
    for name in "walk", "carry", "trudge", "run":
        steps = np.linspace(0, 2, round(RATE * 2 * STEP * GAITS[name].quickest) + 1)
        yield name, GAIT_POSES[name](steps, STRIDE * GAITS[name].stride)


def _bound(cloth: Cloth, mesh: Mesh) -> Mesh:
    """A skin cannot drape it, so it follows its bone, and a skirt also the thighs."""
    legs = WITH_THIGHS * (cloth.bone == "hips") * smoothstep(0, 0.5, cloth.distances).ravel()
    left = smoothstep(-0.15, 0.15, mesh.points[:, 1])
    bones = [BONES.index(it) for it in (cloth.bone, *(f"{side}_upper_leg" for side in SIDES))]
    return mesh.skinned(bones, np.column_stack([1 - legs, legs * left, legs * (1 - left)]))
