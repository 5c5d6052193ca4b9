"""Reads a GLB, OBJ or STL as a Surface. trimesh gets no resolver, so it opens no file that a model names."""

import io
import json
import re
import struct
from typing import Any

import numpy as np
import trimesh
from numpy.typing import NDArray
from trimesh.exchange import gltf, obj, stl

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.io.model_files import MOST_TRIANGLES, NO_TRIANGLES, NOT_FINITE, TOO_MANY
from songstage.engine.actors.mesh.surface import Surface, welded
from songstage.engine.actors.mesh.triangles import areas_of
from songstage.engine.errors import UserError

FLATTEST = 1e-3  # the least ratio of thickness to length
MOST_GLOW, LEAST_BODY = 0.3, 0.5  # shares of the whole area
COMPRESSIONS = {"KHR_draco_mesh_compression": "Draco", "EXT_meshopt_compression": "meshopt"}

# Rows: the file's directions that become forward, left and up.
Y_UP = np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0)])
Z_UP = np.array([(0, -1, 0), (1, 0, 0), (0, 0, 1)])


def read_model(data: bytes, suffix: str) -> Surface:
    """The model upright, facing along x and centred, with a longest side of 2."""
    try:
        with np.errstate(all="ignore"):
            by_material = _by_material(_scene(data, suffix))
    except UserError:
        raise
    except Exception as error:  # trimesh raises whatever its parsing runs into
        raise UserError(f"the model is damaged, or is no {suffix[1:].upper()} file") from error
    if not by_material:
        raise UserError(NO_TRIANGLES)
    corners = np.concatenate([corners for corners, _ in by_material]) @ (Z_UP if suffix == ".stl" else Y_UP).T
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    if not (high - low).max():
        raise UserError("the model has no size: all its points are in one place")
    corners = (corners - (low + high) / 2) * 2 / (high - low).max()
    group = np.repeat(np.arange(len(by_material)), [len(corners) for corners, _ in by_material])
    glowing = np.array([lit for _, lit in by_material])
    surface = welded(corners, materials_by_area(np.bincount(group, areas_of(corners)), glowing)[group])
    if not len(surface.faces) or _is_flat(surface.points):
        raise UserError("the model is flat: give it some thickness")
    return surface


def _scene(data: bytes, suffix: str) -> trimesh.Scene:
    if suffix == ".glb":
        checked_glb_json(data)
    load: Any = {".glb": gltf.load_glb, ".obj": obj.load_obj, ".stl": stl.load_stl}[suffix]
    loaded = load(io.BytesIO(data))
    if "geometry" not in loaded:  # one mesh, or a cloud of points
        loaded = {"geometry": {"model": loaded}}
    loaded["geometry"] = {
        name: {key: mesh[key] for key in ("vertices", "faces", "visual") if key in mesh} | {"process": False}
        for name, mesh in loaded["geometry"].items()
    }
    return trimesh.load_scene(loaded) if loaded["geometry"] else trimesh.Scene()


def checked_glb_json(data: bytes) -> dict[str, Any]:
    """A GLB's JSON chunk. Refuses a file that trimesh would read as zeros, or would fill the memory with."""
    (length,) = struct.unpack_from("<I", data, 12)
    header = json.loads(data[20 : 20 + length])
    for extension, name in COMPRESSIONS.items():
        if extension in header.get("extensionsRequired", ()):
            raise UserError(f"the model is {name}-compressed: export it without compression")
    if any(not buffer.get("uri", "data:").startswith("data:") for buffer in header.get("buffers", ())):
        raise UserError("the model keeps its geometry in another file: export it as one GLB")
    if sum(accessor["count"] for accessor in header.get("accessors", ())) > 20 * MOST_TRIANGLES:
        raise UserError(TOO_MANY)
    return header


def _by_material(scene: trimesh.Scene) -> list[tuple[NDArray[np.float64], bool]]:
    """For each material, its triangles' corners where the scene graph puts them, and whether it glows."""
    nodes = [scene.graph[node] for node in sorted(scene.graph.nodes_geometry)]
    placed = [(matrix, scene.geometry[name]) for matrix, name in nodes]
    placed = [(matrix, mesh) for matrix, mesh in placed if len(getattr(mesh, "faces", ()))]
    if sum(len(mesh.faces) for _, mesh in placed) > MOST_TRIANGLES:
        raise UserError(TOO_MANY)
    by_material: dict[int, tuple[list[NDArray[Any]], bool]] = {}
    for matrix, mesh in placed:
        points = np.asarray(mesh.vertices) @ matrix[:3, :3].T + matrix[:3, 3]
        corners = points[mesh.faces]
        if not np.isfinite(corners.astype(np.float32)).all():
            raise UserError(NOT_FINITE)
        # An OBJ's materials are in another file, but it still comes as one mesh for each.
        material = getattr(mesh.visual, "material", None) if mesh.visual.defined else None
        key = id(mesh if material is None else material)
        by_material.setdefault(key, ([], _glows(material)))[0].append(corners)
    return [(np.concatenate(corners), lit) for corners, lit in by_material.values()]


def _glows(material: Any) -> bool:
    factor, texture = (getattr(material, name, None) for name in ("emissiveFactor", "emissiveTexture"))
    emission = 0 if factor is None else factor.max()
    return glows(getattr(material, "name", None) or "", emission, textured=texture is not None)


def glows(name: str, emission: float, *, textured: bool) -> bool:
    """Whether a file's material is GLOW. An emissive texture lights only spots, so it does not count."""
    return (emission > 0.1 and not textured) or bool(re.search("glow|emiss|neon", name, re.IGNORECASE))


def materials_by_area(areas: NDArray[Any], glowing: NDArray[np.bool_]) -> NDArray[Any]:
    """Maps each of a file's materials, given its area and whether it glows, to BODY, TRIM or GLOW.

    The largest are BODY until they cover LEAST_BODY. Nothing glows if that would cover over MOST_GLOW.
    """
    glowing = glowing & (areas[glowing].sum() <= MOST_GLOW * areas.sum())
    matt = np.where(glowing, 0, areas)
    order = np.argsort(-matt, kind="stable")
    covered_before = (np.cumsum(matt[order]) - matt[order])[np.argsort(order)]
    return np.where(glowing, GLOW, np.where(covered_before < LEAST_BODY * matt.sum(), BODY, TRIM))


def _is_flat(points: NDArray[np.float64]) -> bool:
    thinnest = np.linalg.eigh(np.cov(points.T))[1][:, 0]
    return bool(np.ptp(points @ thinnest) < 2 * FLATTEST)
