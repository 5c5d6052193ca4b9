"""Writes binary glTF 2.0. trimesh's writer has no lights, and allows only one material to a mesh."""

import json
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

from songstage.engine.transforms import Matrices

TO_GLTF = np.eye(4)[[1, 2, 0, 3]]  # in glTF, y is up and z is forward
LIGHTS, STRENGTH = "KHR_lights_punctual", "KHR_materials_emissive_strength"
FLOAT, UNSIGNED_INT, UNSIGNED_BYTE, VERTICES, INDICES = 5126, 5125, 5121, 34962, 34963  # GL enums
SHEAR = 1e-6  # the cosine between two axes that still counts as a right angle

Json = dict[str, Any]


class Gltf:
    """Takes metres, linear RGB and z up, which the root node turns to y up. An int result is a glTF index."""

    def __init__(self, name: str, **extras: Any) -> None:
        self._name, self._extras = name, extras
        self._lists: dict[str, list[Json]] = {}
        self._known: dict[str, int] = {}
        self._placed: list[int] = []
        self._skinned: list[int] = []
        self._binary = bytearray()

    def geometry(
        self, positions: NDArray[Any], normals: NDArray[Any], skin: NDArray[Any] | None = None
    ) -> Json:
        """A primitive without a material, from arrays (3 * triangles, 3). Equal vertices are merged.

        `skin` is packed as in a `Mesh`.
        """
        units = normals / np.linalg.norm(normals, axis=1, keepdims=True)
        corners = np.column_stack([positions, units, *([] if skin is None else [skin])])
        vertices, indices = np.unique(corners.astype("<f4"), axis=0, return_inverse=True)
        points, directions, packed = np.split(vertices, [3, 6], axis=1)
        bounds = {"min": points.min(axis=0).tolist(), "max": points.max(axis=0).tolist()}
        attributes = {
            "POSITION": self._accessor(points, VERTICES, type="VEC3", componentType=FLOAT, **bounds),
            "NORMAL": self._accessor(directions, VERTICES, type="VEC3", componentType=FLOAT),
        }
        if skin is not None:
            joints = (packed / 2 + 0.01).astype("u1")
            weights = (packed - 2 * joints).clip(0).astype("<f4")
            weights /= weights.sum(axis=1, keepdims=True)
            attributes |= {
                "JOINTS_0": self._accessor(
                    joints * (weights > 0), VERTICES, type="VEC4", componentType=UNSIGNED_BYTE
                ),
                "WEIGHTS_0": self._accessor(weights, VERTICES, type="VEC4", componentType=FLOAT),
            }
        order = self._accessor(indices.astype("<u4"), INDICES, type="SCALAR", componentType=UNSIGNED_INT)
        return {"attributes": attributes, "indices": order}

    def skin(self, names: Sequence[str], parents: Sequence[int], frames: Matrices) -> list[int]:
        """Adds the file's one skin, bound at its joints' unscaled `frames`, and returns their nodes."""
        joints = [
            self._add("nodes", {"name": name, "translation": own[:3, 3].tolist(), **_turned(own[:3, :3])})
            for name, own in zip(names, _local(frames, parents), strict=True)
        ]
        for joint, parent in zip(joints, parents, strict=True):
            carrier = self._lists["nodes"][joints[parent]]
            (self._placed if parent < 0 else carrier.setdefault("children", [])).append(joint)
        unbinding = np.linalg.inv(TO_GLTF @ frames).swapaxes(1, 2).astype("<f4")
        matrices = self._accessor(unbinding, None, type="MAT4", componentType=FLOAT)
        self._add("skins", {"joints": joints, "inverseBindMatrices": matrices})
        return joints

    def wear(self, name: str, mesh: int) -> None:
        """Adds a node for a mesh that the skin moves. No parent can turn it, so it has glTF's axes."""
        self._skinned.append(self._add("nodes", {"name": name, "mesh": mesh, "skin": 0}))

    def animation(
        self, name: str, joints: Sequence[int], parents: Sequence[int], frames: Matrices, rate: float
    ) -> None:
        """`frames` are (key, joint, 4, 4), at `rate` keys a second."""
        samplers: list[Json] = []
        times, channels = (np.arange(len(frames)) / rate).astype("<f4"), []
        clock = self._accessor(
            times, None, type="SCALAR", componentType=FLOAT, min=[0], max=[float(times[-1])]
        )
        for joint, own in zip(joints, _local(frames, parents).swapaxes(0, 1), strict=True):
            turns = Rotation.from_matrix(own[:, :3, :3]).as_quat()
            turns[1:] *= np.cumprod(np.copysign(1, (turns[1:] * turns[:-1]).sum(axis=1)))[
                :, None
            ]  # the short way
            for path, values in ("translation", own[:, :3, 3]), ("rotation", turns):
                keys = self._accessor(
                    values.astype("<f4"), None, type=f"VEC{values.shape[1]}", componentType=FLOAT
                )
                channels.append({"sampler": len(samplers), "target": {"node": joint, "path": path}})
                samplers.append({"input": clock, "output": keys})
        self._add("animations", {"name": name, "samplers": samplers, "channels": channels})

    def material(
        self, name: str, albedo: ArrayLike, gloss: float, emission: ArrayLike = (0, 0, 0), metal: float = 0
    ) -> int:
        surface = {
            "baseColorFactor": [*_within_one(albedo)[0], 1],
            "metallicFactor": metal,
            "roughnessFactor": float(np.clip(1 - 0.8 * gloss, 0, 1)),
        }
        colour, strength = _within_one(emission)
        material = {"name": name, "pbrMetallicRoughness": surface, "emissiveFactor": colour}
        if strength > 1:
            material["extensions"] = {STRENGTH: {"emissiveStrength": strength}}
        return self._once("materials", material)

    def mesh(self, name: str, parts: Sequence[tuple[Json, int]]) -> int:
        """`parts` pairs each result of `geometry` with a result of `material`."""
        primitives = [geometry | {"material": material} for geometry, material in parts]
        return self._once("meshes", {"name": name, "primitives": primitives})

    def place(self, name: str, matrix: Matrices, **content: Any) -> None:
        """Adds a node. glTF forbids shear, so a sheared `matrix` is split by SVD into two nested nodes."""
        axes, sizes = matrix[:3, :3], np.linalg.norm(matrix[:3, :3], axis=0)
        if sizes.all() and np.allclose((axes / sizes).T @ (axes / sizes), np.eye(3), rtol=0, atol=SHEAR):
            turn = axes / sizes
        else:
            turn, sizes, first = np.linalg.svd(axes)
            content = {"children": [self._add("nodes", {"name": name, **_turned(first), **content})]}
        node = {"name": name, "translation": matrix[:3, 3].tolist(), **_turned(turn, sizes), **content}
        self._placed.append(self._add("nodes", node))

    def light(self, name: str, kind: str, matrix: Matrices, light: ArrayLike, **fields: Any) -> None:
        """Adds a light of a KHR_lights_punctual `kind`. A directional one shines along its own -z."""
        colour, intensity = _within_one(light)
        index = self._add(
            "lights", {"name": name, "type": kind, "color": colour, "intensity": intensity} | fields
        )
        self.place(name, matrix, extensions={LIGHTS: {"light": index}})

    def camera(self, matrix: Matrices, **perspective: float) -> None:
        """Adds a camera that looks along its own -z, with y up. `perspective` holds glTF's own fields."""
        index = self._add("cameras", {"type": "perspective", "perspective": perspective})
        self.place("camera", matrix, camera=index)

    def glb(self) -> bytes:
        root = {"name": self._name, **_turned(TO_GLTF[:3, :3]), "children": self._placed}
        tree: Json = {"asset": {"version": "2.0", "generator": "songstage"}, "scene": 0, **self._lists}
        tree["scenes"] = [{"nodes": [len(tree["nodes"]), *self._skinned], "extras": self._extras}]
        tree |= {"nodes": [*tree["nodes"], root], "buffers": [{"byteLength": len(self._binary)}]}
        if "lights" in tree:
            tree["extensions"] = {LIGHTS: {"lights": tree.pop("lights")}}
        if used := {name for part in (tree, *tree["materials"]) for name in part.get("extensions", ())}:
            tree["extensionsUsed"] = sorted(used)
        text = json.dumps(tree, separators=(",", ":"), allow_nan=False).encode()
        chunks = (b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self._binary)
        content = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(content)) + content

    def _accessor(self, array: NDArray[Any], target: int | None, **about: Any) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": array.nbytes}
        view |= {"target": target} if target else {}
        self._binary += array.tobytes()
        index = self._add("bufferViews", view)
        return self._add("accessors", {"bufferView": index, "count": len(array), **about})

    def _add(self, kind: str, item: Json) -> int:
        self._lists.setdefault(kind, []).append(item)
        return len(self._lists[kind]) - 1

    def _once(self, kind: str, item: Json) -> int:
        if (key := json.dumps([kind, item])) not in self._known:
            self._known[key] = self._add(kind, item)
        return self._known[key]


def _local(frames: Matrices, parents: Sequence[int]) -> Matrices:
    """Each of `frames` (..., joint, 4, 4) in its parent's."""
    carriers = np.where(np.less(parents, 0)[:, None, None], np.eye(4), frames[..., parents, :, :])
    return np.linalg.inv(carriers) @ frames


def _turned(turn: NDArray[Any], sizes: ArrayLike = (1, 1, 1)) -> Json:
    """A node's rotation and scale. A reflection is written as a rotation with every scale negative."""
    sign = np.sign(np.linalg.det(turn))
    rotation = Rotation.from_matrix(sign * turn).as_quat().clip(-1, 1)
    return {"rotation": rotation.tolist(), "scale": (sign * np.asarray(sizes)).tolist()}


def _within_one(light: ArrayLike) -> tuple[list[float], float]:
    """Splits RGB into a colour within 0..1, as glTF requires, and a multiplier."""
    light = np.maximum(light, 0.0)
    factor = max(1.0, float(light.max()))
    return (light / factor).tolist(), factor
