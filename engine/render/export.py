"""One moment of a shot as binary glTF: its bodies, props, land, ground, lights and camera. It needs no GL."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.io.glb_export import GltfMaterials, add_prop
from songstage.engine.actors.io.gltf_writer import Gltf
from songstage.engine.direction.steering import Effects
from songstage.engine.render.lights import lights_of
from songstage.engine.render.uniforms import uniforms_of
from songstage.engine.render.view import View
from songstage.engine.scenes.frame import Batch, Frame
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import Matrices, translation

NEAR, FAR = 0.2, 5000.0  # metres
GLOW_STEP = 0.1  # glow is rounded to this, so that similar instances share a material
SKY = ("zenith_colour", "sky_colour", "horizon_colour", "fog_density")  # written as glTF extras


def moment_glb(take: Take, frame: Frame, t: float, size: tuple[int, int], *, ground: bool) -> bytes:
    """The GLB file of `frame`, at `t` seconds. `size` (width, height) sets the camera's aspect ratio."""
    gltf, materials = environment_gltf(take, frame, t, size, ground=ground)
    names = {
        piece: f"{role}-{name}" for role, body in take.bodies.items() for name, piece in body.pieces.items()
    }
    for batch in frame.batches:
        _add_batch(gltf, materials, batch, names.get(batch.piece, batch.skin.lower() or "body"))
    for prop in (*frame.props, *(frame.scenery.props if frame.scenery else ())):
        add_prop(gltf, prop)
    return gltf.glb()


def environment_gltf(
    take: Take, frame: Frame, t: float, size: tuple[int, int], *, ground: bool = True
) -> tuple[Gltf, GltfMaterials]:
    """A glTF scene with only the ground, the lights and the camera, and the materials for adding bodies."""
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
    # Light colours here are the radiance of a white surface. glTF wants irradiance, which is pi times that.
    for name in "key", "fill":
        aim = _light_matrix(values[f"{name}_direction"], over=frame.camera.subject.centre)
        colour = values[f"{name}_light" if frame.scenery else f"{name}_colour"]
        gltf.light(name, "directional", aim, np.pi * np.broadcast_to(colour, 3))
    lamp = frame.lamp
    gltf.light("lamp", "point", translation(lamp.position), np.pi * lamp.reach**2 * values["lamp_colour"])
    for light in lights_of(frame):
        kind = "point" if light["spread"] == np.pi else "spot"
        aim = _light_matrix(-light["direction"], over=light["position"], distance=0)
        cone = {"spot": {"outerConeAngle": min(light["spread"], np.pi / 2)}} if kind == "spot" else {}
        gltf.light(kind, kind, aim, np.pi * light["reach"] ** 2 * light["colour"], **cone)
    if ground and view.has_ground:
        square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])[[0, 1, 2, 0, 2, 3]]
        plain = gltf.geometry(FAR * square, np.tile((0, 0, 1), (6, 1)))
        mesh = gltf.mesh("ground", [(plain, gltf.material("ground", lighting.ground_colour, gloss=0))])
        gltf.place("ground", translation(view.origin * (1, 1, 0)), mesh=mesh)
    return gltf, GltfMaterials(gltf, lighting)


def camera_matrix(view: View) -> Matrices:
    """The (4, 4) camera-to-world matrix in metres. The camera looks along its -z, as in glTF."""
    return _matrix_from_axes(view.axes * [[1], [1], [-1]], view.origin)


def _add_batch(gltf: Gltf, materials: GltfMaterials, batch: Batch, name: str) -> None:
    """Adds each instance at the level of detail at which the video draws it."""
    if batch.costume:
        for prop in batch.props:
            add_prop(gltf, prop, name)
        return
    glows = GLOW_STEP * np.round(batch.glow / GLOW_STEP)
    for index, (matrix, level) in enumerate(zip(batch.matrices, batch.level.astype(int), strict=True)):
        if len(batch.piece.meshes[level]):
            first = batch.paints[0] if batch.dye is None else tuple(batch.dye[index])
            mesh = materials.mesh(name, batch.piece, (first, *batch.paints[1:]), level, glows[index])
            gltf.place(name, matrix, mesh=mesh)


def _light_matrix(toward: NDArray[Any], over: NDArray[Any], distance: float = 50) -> Matrices:
    across = np.cross((1e-9, 0, 1), toward)
    across /= np.linalg.norm(across)
    return _matrix_from_axes([across, np.cross(toward, across), toward], over + distance * toward)


def _matrix_from_axes(axes: ArrayLike, position: ArrayLike) -> Matrices:
    matrix = translation(position)
    matrix[:3, :3] = np.transpose(axes)
    return matrix
