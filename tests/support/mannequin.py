"""Rigged characters made of tubes, in the many ways that exporters write the same one."""

import json
import struct

import numpy as np
from scipy.spatial.transform import Rotation


def bones_of(droop):
    """Name, parent, place and girth: in metres, y up, facing +z, with the arms `droop` below a T."""
    bones = [
        ("Hips", None, (0, 0.98, 0), 0.14),
        ("Spine", "Hips", (0, 1.08, 0), 0.13),
        ("Spine1", "Spine", (0, 1.3, 0), 0.17),
        ("Neck", "Spine1", (0, 1.5, 0), 0.05),
        ("Head", "Neck", (0, 1.58, 0), 0.1),
        ("HeadTop_End", "Head", (0, 1.8, 0), 0.07),
    ]
    for side, x in (("Left", 1), ("Right", -1)):
        shoulder, along = np.array([0.18 * x, 1.44, 0]), np.array([x * np.cos(droop), -np.sin(droop), 0])
        bones += [
            (f"{side}Arm", "Spine1", shoulder, 0.055),
            (f"{side}ForeArm", f"{side}Arm", shoulder + 0.28 * along, 0.045),
            (f"{side}Hand", f"{side}ForeArm", shoulder + 0.54 * along, 0.035),
            (f"{side}HandIndex1", f"{side}Hand", shoulder + 0.68 * along, 0.03),
            (f"{side}UpLeg", "Hips", (0.1 * x, 0.93, 0), 0.07),
            (f"{side}Leg", f"{side}UpLeg", (0.1 * x, 0.5, 0), 0.07),
            (f"{side}Foot", f"{side}Leg", (0.1 * x, 0.05, 0), 0.05),
            (f"{side}ToeBase", f"{side}Foot", (0.1 * x, 0.05, 0.18), 0.05),
        ]
    return bones


def mannequin(
    prefix="mixamorig:", suffix="", droop=0.0, unit=1.0, twisted=False, sides=8, rings=2, edit=None
):
    """`twisted` gives every bone axes of its own, and turns and moves the whole."""
    bones, chunks = bones_of(droop), []
    names = [bone[0] for bone in bones]
    gltf = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "materials": [{}, {}]}

    def stored(array, kind, component):
        view = {"buffer": 0, "byteOffset": sum(map(len, chunks)), "byteLength": array.nbytes}
        at = {"bufferView": len(chunks), "count": len(array), "type": kind, "componentType": component}
        gltf["bufferViews"].append(view), gltf["accessors"].append(at), chunks.append(array.tobytes())
        return len(chunks) - 1

    places = np.tile(np.eye(4), (len(bones), 1, 1))
    places[:, :3, 3] = unit * np.array([bone[2] for bone in bones])
    if twisted:
        places[:, :3, :3] = Rotation.random(len(bones), 1).as_matrix()
    nodes, primitives = [{"name": prefix + name + suffix, "children": []} for name in names], []
    for index, (name, parent, end, girth) in enumerate(bones):
        above = names.index(parent) if parent else None
        local = np.linalg.inv(places[above]) @ places[index] if parent else places[index]
        turn = Rotation.from_matrix(local[:3, :3]).as_quat()
        nodes[index] |= {"translation": local[:3, 3].tolist(), "rotation": turn.tolist()}
        if parent:
            nodes[above]["children"].append(index)
        if parent and not name.endswith(("tArm", "UpLeg")):
            points, faces = tube(
                np.array(bones[above][2]), np.array(end), bones[above][3], girth, sides, rings
            )
            first = np.tile([1, 0, 0, 0], (len(points), 1))
            attributes = {
                "POSITION": stored((unit * points).astype("f4"), "VEC3", 5126),
                "JOINTS_0": stored((above * first).astype("u1"), "VEC4", 5121),
                "WEIGHTS_0": stored(first.astype("f4"), "VEC4", 5126),
            }
            indices = stored(faces.ravel().astype("u4"), "SCALAR", 5125)
            trim = parent.endswith(("Head", "Hand", "Foot"))
            primitives.append({"attributes": attributes, "indices": indices, "material": int(trim)})
    binds = stored(np.linalg.inv(places).swapaxes(1, 2).astype("f4"), "MAT4", 5126)
    root = {"name": "Armature", "children": [0, len(nodes)]}
    if twisted:
        root |= {"rotation": [0.5, 0.5, 0.5, 0.5], "translation": [3, -2, 1], "scale": [0.01] * 3}
    gltf |= {
        "nodes": [*nodes, {"name": "Body_Head", "mesh": 0, "skin": 0}, root],
        "meshes": [{"primitives": primitives}],
        "skins": [{"joints": list(range(len(bones))), "inverseBindMatrices": binds}],
        "buffers": [{"byteLength": sum(map(len, chunks))}],
    }
    if edit:
        edit(gltf)
    text, binary = json.dumps(gltf).encode(), b"".join(chunks)
    text += b" " * (-len(text) % 4)
    head = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(binary), len(text), b"JSON")
    return head + text + struct.pack("<I4s", len(binary), b"BIN\0") + binary


def tube(start, end, first, last, sides, rings):
    along = (end - start) / np.linalg.norm(end - start)
    across = np.cross(along, (0, 1, 0) if along[2] else (0, 0, 1))
    turn, share = np.arange(sides)[:, None] * 2 * np.pi / sides, np.linspace(0, 1, rings)[:, None, None]
    ring = np.cos(turn) * across + np.sin(turn) * np.cross(along, across)
    points = start + share * (end - start) + (first + share * (last - first)) * ring
    here = np.arange(rings * sides).reshape(rings, sides)
    beside, tips = np.roll(here, -1, axis=1), np.full((2, sides), here.size) + np.array([[0], [1]])
    faces = [
        (here[:-1], beside[:-1], beside[1:]),
        (here[:-1], beside[1:], here[1:]),
        (beside[0], here[0], tips[0]),
        (here[-1], beside[-1], tips[1]),
    ]
    ends = [start - 0.01 * along, end + 0.01 * along]
    return np.vstack([points.reshape(-1, 3), ends]), np.vstack(
        [np.stack(it, -1).reshape(-1, 3) for it in faces]
    )
