"""Exports bodies as binary glTF, in metres, with the colours of their world."""

from collections.abc import Sequence

import numpy as np

from songstage.engine.actors.body import Body, Piece
from songstage.engine.actors.io.gltf_writer import Gltf, Json
from songstage.engine.actors.spec import ActorSpec, Paint
from songstage.engine.look.identity import Identity
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.worlds import WORLDS
from songstage.engine.spec import Triple
from songstage.engine.transforms import scaling


class GltfMaterials:
    """Adds meshes and materials to a Gltf. A piece's geometry is written once, however it is coloured."""

    def __init__(self, gltf: Gltf, lighting: Lighting) -> None:
        self._gltf, self._lighting = gltf, lighting
        self._geometries: dict[tuple[Piece, int], dict[int, Json]] = {}

    def mesh(
        self, name: str, piece: Piece, paints: Sequence[Paint | Triple], level: int = 0, glow: float = 1.0
    ) -> int:
        """The mesh's index. `paints` gives each material a colour: the world's by name, or linear RGB."""
        if (piece, level) not in self._geometries:
            corners = piece.meshes[level]
            parts = {
                int(index): corners[corners["material"] == index] for index in np.unique(corners["material"])
            }
            self._geometries[piece, level] = {
                index: self._gltf.geometry(part["position"], part["normal"]) for index, part in parts.items()
            }
        geometries = self._geometries[piece, level].items()
        primitives = [(shape, self._material(paints[index], glow)) for index, shape in geometries]
        return self._gltf.mesh(name, primitives)

    def _material(self, paint: Paint | Triple, glow: float) -> int:
        lighting = self._lighting
        if not isinstance(paint, str):
            return self._gltf.material("paint", paint, lighting.gloss)
        colour = np.array(getattr(lighting, f"{paint}_colour"))
        return self._gltf.material(paint, colour, lighting.gloss, glow * colour * (paint == "glow"))


def to_glb(spec: ActorSpec, body: Body, identity: Identity) -> bytes:
    """A GLB of the body at rest: one mesh for each piece, and a node for each copy."""
    gltf = Gltf(spec.role)
    materials = GltfMaterials(gltf, WORLDS[identity.world].light(identity.palette, 1.0))
    for name, piece in body.pieces.items():
        mesh = materials.mesh(name, piece, spec.palette_map)
        for mount in piece.mounts:
            gltf.place(name, scaling(spec.scale) @ mount, mesh=mesh)
    return gltf.glb()
