"""A body at rest as binary glTF, in metres, painted as its world lights it."""

import numpy as np
import trimesh
from trimesh.visual.material import PBRMaterial

from songstage.engine.actors.body import Body
from songstage.engine.actors.spec import ActorSpec, X
from songstage.engine.curves import TAU
from songstage.engine.look.identity import Identity
from songstage.engine.look.worlds import WORLDS
from songstage.engine.transforms import rotation, scaling


def to_glb(spec: ActorSpec, body: Body, identity: Identity) -> bytes:
    lighting = WORLDS[identity.world].light(identity.palette, 1.0)
    y_up = rotation(X, -TAU / 4)
    grounded = y_up @ scaling(spec.scale)
    scene = trimesh.Scene()
    for index, paint in enumerate(spec.palette_map):
        colour = np.array(getattr(lighting, f"{paint}_colour"))
        colour /= max(1.0, colour.max())
        material = PBRMaterial(
            name=paint,
            baseColorFactor=[*colour, 1.0],
            emissiveFactor=colour * (paint == "glow"),
            metallicFactor=0.0,
            roughnessFactor=1 - 0.8 * lighting.gloss,
        )
        for name, piece in body.pieces.items():
            corners = piece.meshes[0][piece.meshes[0]["material"] == index]
            if not len(corners):
                continue
            mesh = trimesh.Trimesh(
                corners["position"],
                np.arange(len(corners)).reshape(-1, 3),
                vertex_normals=corners["normal"],
                visual=trimesh.visual.TextureVisuals(material=material),
                process=False,
            )
            label = f"{name}-{paint}"
            scene.geometry[label] = mesh
            for copy, mount in enumerate(piece.mounts):
                scene.graph.update(f"{label}-{copy}", matrix=grounded @ mount, geometry=label)
    return trimesh.exchange.gltf.export_glb(scene, include_normals=True)
