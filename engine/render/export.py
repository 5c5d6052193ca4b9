"""One moment of a shot as binary glTF: its bodies, land, ground, lights and camera. It needs no GL."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import Piece
from songstage.engine.actors.io.glb_export import GltfMaterials
from songstage.engine.actors.io.gltf_writer import Gltf
from songstage.engine.direction.steering import Effects
from songstage.engine.render.uniforms import uniforms_of
from songstage.engine.render.view import View
from songstage.engine.scenes.frame import Batch, Frame
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import Matrices, translation

NEAR, FAR = 0.2, 5000.0  # metres
GLOW_STEP = 0.1  # instances that shine this much alike share a material
SKY = ("zenith_colour", "sky_colour", "horizon_colour", "fog_density")  # glTF has none, so they are extras


def moment_glb(take: Take, frame: Frame, t: float, size: tuple[int, int], *, ground: bool) -> bytes:
    gltf, painter = empty_set(take, frame, t, size, ground=ground)
    names = {
        piece: f"{role}-{name}" for role, body in take.bodies.items() for name, piece in body.pieces.items()
    }
    for batch in frame.batches:
        _place(gltf, painter, batch, _name(batch, names))
    return gltf.glb()


def empty_set(
    take: Take, frame: Frame, t: float, size: tuple[int, int], *, ground: bool = True
) -> tuple[Gltf, GltfMaterials]:
    """The ground, the lights and the camera."""
    view = View(frame, take.shot, size, shadow_size=(1, 1))
    lighting, values = view.lighting, uniforms_of(take, frame, view, t, Effects())
    gltf = Gltf(take.shot.scene, **{name: getattr(lighting, name) for name in SKY})
    gltf.camera(
        camera_matrix(view),
        yfov=2 * float(np.arctan(view.lens[1])),
        aspectRatio=size[0] / size[1],
        znear=NEAR,
        zfar=FAR,
    )
    # Our lights are what a white surface gives back, and glTF's are what falls on it.
    for name in "key", "fill":
        aim = _shining_from(values[f"{name}_direction"], over=frame.camera.subject.centre)
        gltf.light(name, "directional", aim, np.pi * np.array(values[f"{name}_colour"]))
    lamp = frame.lamp
    gltf.light("lamp", "point", translation(lamp.position), np.pi * lamp.reach**2 * values["lamp_colour"])
    if ground and not lighting.boundless:
        square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])[[0, 1, 2, 0, 2, 3]]
        plain = gltf.geometry(FAR * square, np.tile((0, 0, 1), (6, 1)))
        mesh = gltf.mesh("ground", [(plain, gltf.material("ground", lighting.ground_colour, gloss=0))])
        gltf.place("ground", translation(view.origin * (1, 1, 0)), mesh=mesh)
    return gltf, GltfMaterials(gltf, lighting)


def camera_matrix(view: View) -> Matrices:
    return _posed(view.axes * [[1], [1], [-1]], view.origin)


def _place(gltf: Gltf, painter: GltfMaterials, batch: Batch, name: str) -> None:
    """Each instance at the detail that the video gives it."""
    glows = GLOW_STEP * np.round(batch.glow / GLOW_STEP)
    for index, (matrix, level) in enumerate(zip(batch.matrices, batch.level.astype(int), strict=True)):
        if len(batch.piece.meshes[level]):
            first = batch.paints[0] if batch.dye is None else tuple(batch.dye[index])
            mesh = painter.mesh(name, batch.piece, (first, *batch.paints[1:]), level, glows[index])
            gltf.place(name, matrix, mesh=mesh)


def _name(batch: Batch, names: dict[Piece, str]) -> str:
    return names.get(batch.piece, batch.skin.lower() or "body")


def _shining_from(toward: NDArray[Any], over: NDArray[Any]) -> Matrices:
    across = np.cross((0, 0, 1), toward)
    across /= np.linalg.norm(across)
    return _posed([across, np.cross(toward, across), toward], over + 50 * toward)


def _posed(axes: ArrayLike, position: ArrayLike) -> Matrices:
    matrix = translation(position)
    matrix[:3, :3] = np.transpose(axes)
    return matrix
