"""Reads a GLB as one skinned mesh, which trimesh cannot do. No file that the GLB names is opened."""

import struct
from base64 import b64decode
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from songstage.engine.actors.characters.character import Skin
from songstage.engine.actors.characters.skeleton import Bone, bone_called
from songstage.engine.actors.io.gltf_writer import Json
from songstage.engine.actors.io.model_files import MOST_TRIANGLES, NO_TRIANGLES, NOT_FINITE, TOO_MANY
from songstage.engine.actors.io.model_reader import checked_glb_json, glows, materials_by_area
from songstage.engine.actors.mesh.triangles import areas_of
from songstage.engine.errors import UserError
from songstage.engine.transforms import Matrices, apply, translation

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}
TRIANGLES, STRIP = 4, 5  # glTF primitive modes: lower ones are points and lines, and 6 is a fan
MOST_NODES = 10_000


class Node(NamedTuple):
    place: Matrices  # from its frame to the scene's
    bone: Bone | None  # its own, or else its nearest ancestor's


def read_character(data: bytes) -> tuple[NDArray[np.float64], Skin]:
    """The joint positions (bone, xyz) and the skin, in the file's own pose, axes and units."""
    try:
        with np.errstate(all="ignore"):
            return _Glb(data).character()
    except (struct.error, ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise UserError("the model is damaged, or is no GLB file") from error


class _Glb:
    def __init__(self, data: bytes) -> None:
        self._json = checked_glb_json(data)
        (length,) = struct.unpack_from("<I", data, 12)
        self._buffers = [
            b64decode(buffer["uri"].partition(",")[2]) if "uri" in buffer else memoryview(data)[28 + length :]
            for buffer in self._json.get("buffers", ())
        ]

    def character(self) -> tuple[NDArray[np.float64], Skin]:
        described = self._json.get("nodes", [])
        if not any("skin" in node and "mesh" in node for node in described):
            raise UserError("the model has no skin: rig it, and export it with its armature")
        if len(described) > MOST_NODES:
            raise UserError(f"the model has over {MOST_NODES:,} nodes: export the character alone")
        nodes = self._nodes()
        # Parents come first, so reversing keeps each bone's topmost node.
        joints = {node.bone: node.place[:3, 3] for node in reversed(nodes.values())}
        if missing := [bone.name for bone in Bone if bone not in joints]:
            more = f" and {len(missing) - 3} more" * (len(missing) > 3)
            raise UserError(
                f"the skeleton lacks {', '.join(missing[:3])}{more}: name its bones as Mixamo does"
            )
        return np.array([joints[bone] for bone in Bone]), self._merged(nodes)

    def _nodes(self) -> dict[int, Node]:
        described, nodes = self._json["nodes"], {}
        joints = {joint for skin in self._json["skins"] for joint in skin["joints"]}
        children = {child for node in described for child in node.get("children", ())}
        roots = [index for index in range(len(described)) if index not in children]
        waiting = [(index, Node(np.eye(4), None)) for index in roots]
        for index, parent in waiting:
            if index in nodes:
                raise ValueError("a node has two parents")
            node = described[index]
            bone = bone_called(node.get("name", "")) if index in joints else None
            nodes[index] = Node(parent.place @ _local(node), parent.bone if bone is None else bone)
            waiting += [(child, nodes[index]) for child in node.get("children", ())]
        return nodes

    def _merged(self, nodes: dict[int, Node]) -> Skin:
        skins, points, triangles = [], 0, 0
        for skin in self._skins(nodes):
            skins.append(skin._replace(faces=skin.faces + points))
            points, triangles = points + len(skin.points), triangles + len(skin.faces)
            if triangles > MOST_TRIANGLES:
                raise UserError(TOO_MANY)
        if not triangles:
            raise UserError(NO_TRIANGLES)
        whole = Skin(*map(np.concatenate, zip(*skins, strict=True)))
        if not (np.isfinite(whole.points.astype(np.float32)).all() and np.isfinite(whole.weights).all()):
            raise UserError(NOT_FINITE)
        used, group = np.unique(whole.materials, return_inverse=True)
        glowing = np.array([index >= 0 and _glows(self._json["materials"][index]) for index in used])
        areas = np.bincount(group, areas_of(whole.points[whole.faces]))
        return whole._replace(materials=materials_by_area(areas, glowing)[group])

    def _skins(self, nodes: dict[int, Node]) -> Iterator[Skin]:
        """Each primitive that is skinned, or attached to a bone as a hat is. Floors and props are skipped."""
        for index, own in nodes.items():
            node = self._json["nodes"][index]
            if "mesh" not in node or ("skin" not in node and own.bone is None):
                continue
            for primitive in self._json["meshes"][node["mesh"]]["primitives"]:
                if primitive.get("mode", TRIANGLES) < TRIANGLES:
                    continue
                attributes = primitive["attributes"]
                used, faces = np.unique(self._faces(primitive), return_inverse=True)
                points, faces = self._read(attributes["POSITION"])[used], faces.reshape(-1, 3)
                if "skin" in node and "JOINTS_0" in attributes:
                    points, weights = self._bound(points, used, attributes, node["skin"], nodes)
                else:
                    points = apply(own.place, points)
                    weights = np.eye(len(Bone))[np.full(len(points), own.bone or Bone.Hips)]
                yield Skin(points, weights, faces, np.full(len(faces), primitive.get("material", -1)))

    def _bound(
        self, points: NDArray[Any], used: NDArray[Any], attributes: Json, index: int, nodes: dict[int, Node]
    ) -> tuple[NDArray[Any], NDArray[Any]]:
        """The points (n, 3) after linear blend skinning, and their weights (n, bone) on each `Bone`."""
        skin = self._json["skins"][index]
        moves = np.array([nodes[joint].place for joint in skin["joints"]])
        bones = np.array([nodes[joint].bone or Bone.Hips for joint in skin["joints"]])
        if "inverseBindMatrices" in skin:
            inverse_binds = self._read(skin["inverseBindMatrices"])[: len(moves)]
            moves = moves @ inverse_binds.reshape(-1, 4, 4).swapaxes(1, 2)
        sets = [each for each in range(4) if f"JOINTS_{each}" in attributes]
        joints, shares = (
            np.hstack([self._read(attributes[f"{name}_{each}"])[used] for each in sets])
            for name in ("JOINTS", "WEIGHTS")
        )
        shares = shares.clip(0).astype(float)
        shares[shares.sum(axis=1) == 0, 0] = 1
        shares /= shares.sum(axis=1, keepdims=True)
        placed, weights = np.zeros(points.shape), np.zeros((len(points), len(Bone)))
        for joint, share in zip((joints * (shares > 0)).T, shares.T, strict=True):
            placed += share[:, None] * apply(moves[joint], points)
            weights[np.arange(len(points)), bones[joint]] += share
        return placed, weights

    def _faces(self, primitive: Json) -> NDArray[Any]:
        if "indices" in primitive:
            order = self._read(primitive["indices"]).ravel().astype(int)
        else:
            order = np.arange(len(self._read(primitive["attributes"]["POSITION"])))
        if (mode := primitive.get("mode", TRIANGLES)) == TRIANGLES:
            return order.reshape(-1, 3)
        first = order[:-2] if mode == STRIP else np.full(len(order) - 2, order[0])
        return np.column_stack([first, order[1:-1], order[2:]])  # `closed` mends their winding

    def _read(self, index: int) -> NDArray[Any]:
        accessor = self._json["accessors"][index]
        kind, shape = accessor["componentType"], (accessor["count"], WIDTHS[accessor["type"]])
        values = self._viewed(accessor, kind, shape) if "bufferView" in accessor else np.zeros(shape)
        if sparse := accessor.get("sparse"):
            rows = self._viewed(sparse["indices"], sparse["indices"]["componentType"], (sparse["count"], 1))
            values = values.copy()
            values[rows.ravel()] = self._viewed(sparse["values"], kind, (len(rows), shape[1]))
        return values / np.iinfo(COMPONENTS[kind]).max if accessor.get("normalized") else values

    def _viewed(self, source: Json, kind: int, shape: tuple[int, int]) -> NDArray[Any]:
        view, component = self._json["bufferViews"][source["bufferView"]], np.dtype(COMPONENTS[kind])
        strides = view.get("byteStride") or shape[1] * component.itemsize, component.itemsize
        start = view.get("byteOffset", 0) + source.get("byteOffset", 0)
        buffer = self._buffers[view["buffer"]]
        # NumPy checks the end of a view, unless its buffer is empty.
        if min(start, *strides) < 0 or not len(buffer):
            raise ValueError("a view lies outside its buffer")
        return np.ndarray(shape, component, buffer, start, strides)


def _local(node: Json) -> Matrices:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    matrix = translation(node.get("translation", (0, 0, 0)))
    turn = Rotation.from_quat(node.get("rotation", (0, 0, 0, 1))).as_matrix()
    matrix[:3, :3] = turn * node.get("scale", (1, 1, 1))
    return matrix


def _glows(material: Json) -> bool:
    emission = max(material.get("emissiveFactor", [0]))
    return glows(material.get("name", ""), emission, textured="emissiveTexture" in material)
