"""Exports bodies as binary glTF, in metres, with the colours of their world."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from songstage.engine.actors.body import Body, Piece
from songstage.engine.actors.creatures.catalog import props_of
from songstage.engine.actors.creatures.species import Cue
from songstage.engine.actors.figures.dressing import costume_of
from songstage.engine.actors.figures.skeleton import FIGURE_HEIGHT
from songstage.engine.actors.io.figure_export import skinned_props
from songstage.engine.actors.io.gltf_writer import Gltf, Json
from songstage.engine.actors.spec import CREATURE, FIGURE, ActorSpec, Paint
from songstage.engine.look.identity import Identity
from songstage.engine.look.lighting import Lighting
from songstage.engine.look.worlds import WORLDS
from songstage.engine.modelling.prop import Prop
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


def add_prop(gltf: Gltf, prop: Prop, name: str = "prop", *, worn: bool = False) -> None:
    """Adds each copy in its mean colour. Textures are left out, and with them whatever one cuts out.

    One that is `worn` is moved by the file's skin.
    """
    mesh, material = prop.mesh if prop.bones is None else prop.mesh.posed(prop.bones), prop.material
    if (material.texture and material.texture.cutout) or material.opacity < 1 or not len(prop.copies):
        return
    corners = mesh.vertices[mesh.faces.ravel()]
    geometry = gltf.geometry(corners["position"], corners["normal"] + 1e-9, corners["skin"] if worn else None)
    for matrix, (*tint, glow) in zip(prop.copies, prop.colours, strict=True):
        colour = np.round(corners["tint"].mean(axis=0) * material.colour * tint, 2)
        emission, gloss = round(material.glow * glow, 1) * colour, (1 - material.roughness) / 0.8
        finish = gltf.material(name, colour, gloss, emission, material.metal)
        index = gltf.mesh(name, [(geometry, finish)])
        if worn:
            gltf.wear(name, index)
        else:
            gltf.place(name, matrix, mesh=index)


def to_glb(spec: ActorSpec, body: Body, identity: Identity) -> bytes:
    """A GLB of the body at rest: one mesh for each piece, and a node for each copy. A figure has a skin."""
    gltf = Gltf(spec.role)
    if spec.archetype == FIGURE:
        for prop in skinned_props(gltf, costume_of(spec, identity), spec.scale / FIGURE_HEIGHT):
            add_prop(gltf, prop, spec.plan, worn=True)
        return gltf.glb()
    if spec.archetype == CREATURE:
        for prop in props_of(spec, identity, Cue(), 1):
            add_prop(gltf, replace(prop, matrices=scaling(spec.scale) @ prop.matrices), spec.plan)
        return gltf.glb()
    materials = GltfMaterials(gltf, WORLDS[identity.world].light(identity.palette, 1.0))
    for name, piece in body.pieces.items():
        mesh = materials.mesh(name, piece, spec.palette_map)
        for mount in piece.mounts:
            gltf.place(name, scaling(spec.scale) @ mount, mesh=mesh)
    return gltf.glb()
