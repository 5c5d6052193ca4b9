"""A body at rest as binary glTF, in metres, painted as its world lights it."""

from typing import Any

import numpy as np
import trimesh
from numpy.typing import NDArray
from trimesh.visual.material import PBRMaterial

from songstage.engine.actors.body import Body
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.look.identity import Identity
from songstage.engine.look.worlds import WORLDS
from songstage.engine.transforms import Matrices, apply, scaling

TO_GLTF = np.eye(4)[[1, 2, 0, 3]]  # in glTF, y is up and z is forward


def to_glb(spec: ActorSpec, body: Body, identity: Identity) -> bytes:
    """One mesh for each piece and material. Copies are written out, since glTF forbids a node that shears."""
    lighting = WORLDS[identity.world].light(identity.palette, 1.0)
    scene = trimesh.Scene()
    for index, paint in enumerate(spec.palette_map):
        colour = np.maximum(getattr(lighting, f"{paint}_colour"), 0.0)
        colour /= max(1.0, colour.max())
        material = PBRMaterial(
            name=paint,
            baseColorFactor=[*colour, 1.0],
            emissiveFactor=colour * (paint == "glow"),
            metallicFactor=0.0,
            roughnessFactor=float(np.clip(1 - 0.8 * lighting.gloss, 0, 1)),
        )
        for name, piece in body.pieces.items():
            corners = piece.meshes[0][piece.meshes[0]["material"] == index]
            if len(corners):
                mesh = _copies(corners, TO_GLTF @ scaling(spec.scale) @ piece.mounts)
                mesh.visual = trimesh.visual.TextureVisuals(material=material)
                scene.add_geometry(mesh, node_name=f"{name}-{paint}", geom_name=f"{name}-{paint}")
    return trimesh.exchange.gltf.export_glb(scene, include_normals=True)


def _copies(corners: NDArray[Any], mounts: Matrices) -> trimesh.Trimesh:
    points = apply(mounts[:, None], corners["position"]).reshape(-1, 3)
    normals = (corners["normal"] @ np.linalg.inv(mounts[:, :3, :3])).reshape(-1, 3)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    return trimesh.Trimesh(
        points, np.arange(len(points)).reshape(-1, 3), vertex_normals=normals, process=False
    )
