import hashlib
import json
import struct
import sys

import numpy as np
import pytest
import trimesh
from actor_samples import actor, as_file, corners_of, overlap, placed_corners, silhouette
from trimesh.visual.material import PBRMaterial

from songstage.engine.actors.bake import bake
from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.io import model_reader
from songstage.engine.actors.io.model_files import MOST_MEGABYTES, model_file
from songstage.engine.actors.io.model_reader import read_model
from songstage.engine.actors.kit.massing import TRIANGLES, massing
from songstage.engine.actors.library.imported import FIGURE_TRIANGLES
from songstage.engine.actors.mesh.surface import closed
from songstage.engine.actors.mesh.triangles import areas_of
from songstage.engine.actors.mesh.validation import faults, random_identity
from songstage.engine.actors.shapes import Shapes
from songstage.engine.errors import UserError
from songstage.engine.rng import Rng

moved = trimesh.transformations.translation_matrix


def exported(mesh, suffix):
    data = mesh.export(file_type=suffix[1:])
    return data.encode() if isinstance(data, str) else data


def baked(data, suffix):
    file, models = as_file(data, suffix)
    return bake(actor("imported", "figure", file), models)


def edited_glb(**changes):
    data = exported(trimesh.creation.box(), ".glb")
    (length,) = struct.unpack_from("<I", data, 12)
    header = json.dumps(json.loads(data[20 : 20 + length]) | changes).encode()
    rest = header.ljust(-(-len(header) // 4) * 4), data[20 + length :]
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + sum(map(len, rest)), len(rest[0]), b"JSON") + b"".join(
        rest
    )


def ball(keep=lambda centres: slice(None), flip=slice(0)):
    sphere = trimesh.creation.icosphere(2)
    faces = sphere.faces.copy()
    faces[flip] = faces[flip, ::-1]
    return trimesh.Trimesh(sphere.vertices, faces[keep(sphere.triangles_center)], process=False)


def confetti():
    random = np.random.default_rng(0)
    corners = random.uniform(-1, 1, (900, 1, 3)) + random.uniform(-0.2, 0.2, (900, 3, 3))
    return trimesh.Trimesh(corners.reshape(-1, 3), np.arange(2700).reshape(-1, 3), process=False)


AWKWARD = {
    "inside out": ball(flip=slice(None)),
    "wound both ways": ball(flip=slice(None, None, 3)),
    "open bowl": ball(keep=lambda centres: centres[:, 2] < 0.4),
    "boxes that share an edge": trimesh.creation.box() + trimesh.creation.box(transform=moved((1, 1, 0))),
    "loose triangles": confetti(),
}


@pytest.mark.parametrize(
    ("suffix", "up", "front"),
    [(".glb", (0, 1, 0), (0, 0, 1)), (".obj", (0, 1, 0), (0, 0, 1)), (".stl", (0, 0, 1), (0, -1, 0))],
)
def test_a_model_stands_on_the_ground_and_faces_forward(suffix, up, front):
    up, front = np.array(up), np.array(front)
    trunk = trimesh.creation.box(100 + 900 * up)
    nose = trimesh.creation.box(20 + 200 * np.abs(front), moved(400 * up + 150 * front))
    body = baked(exported((trunk + nose).apply_translation((5e3, 7e3, -9e3)), suffix), suffix)
    points = placed_corners(body.pieces["figure"]).reshape(-1, 3)
    assert (points[:, 2].min(), points[:, 2].max()) == pytest.approx((0, 1), abs=1e-4)
    assert points[points[:, 0].argmax(), 2] == pytest.approx(0.9, abs=0.02)
    assert faults(body, "imported") == []


def test_the_scene_graph_places_parts_and_materials_are_mapped():
    scene = trimesh.Scene()
    scene.graph.update("neck", matrix=moved((0, 2, 0)))
    parts = [("cloth", 2, None, np.eye(4), None), ("brass", 1, None, np.diag([-1, 1, 1, 1]), "neck")]
    for name, size, emitted, matrix, parent in [*parts, ("lamp", 0.4, (1, 0, 0), moved((0, 1, 0)), "neck")]:
        box = trimesh.creation.box([size] * 3)
        box.visual = trimesh.visual.TextureVisuals(material=PBRMaterial(name=name, emissiveFactor=emitted))
        scene.add_geometry(box, transform=matrix, parent_node_name=parent)
    body = baked(exported(scene, ".glb"), ".glb")
    heights = placed_corners(body.pieces["figure"])[..., 2].ravel()
    material = body.pieces["figure"].meshes[0]["material"]
    middles = [4.2 * heights[material == each].mean() - 1 for each in (BODY, TRIM, GLOW)]
    assert middles == pytest.approx([0, 2, 3], abs=0.05)
    assert faults(body, "imported") == []


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_meshes_are_closed_and_seen_from_every_side(name):
    data = exported(AWKWARD[name], ".stl")
    assert faults(baked(data, ".stl"), "imported") == []
    surface = read_model(data, ".stl")
    corners = corners_of(closed(surface))
    facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 0] > 0
    assert overlap(silhouette(corners[facing]), silhouette(surface.points[surface.faces])) > 0.95


def test_a_dense_model_is_reduced_and_keeps_its_shape():
    figure = baked(exported(trimesh.creation.icosphere(6), ".glb"), ".glb").pieces["figure"]
    for mesh, budget in zip(figure.meshes, FIGURE_TRIANGLES, strict=True):
        assert 0.8 * budget < len(mesh) / 3 <= budget
        assert areas_of(mesh["position"].reshape(-1, 3, 3)).sum() == pytest.approx(4 * np.pi, rel=0.04)


@pytest.mark.slow
def test_reduction_does_not_stall_on_faces_that_are_nearly_coplanar():
    ring = trimesh.creation.torus(1, 0.3, major_sections=700, minor_sections=350)
    figure = baked(exported(ring, ".glb"), ".glb").pieces["figure"]
    assert all(len(mesh) for mesh in figure.meshes)


@pytest.mark.parametrize(("seed", "name"), list(enumerate(AWKWARD)))
def test_a_model_serves_as_a_base(seed, name):
    data = exported(AWKWARD[name], ".obj")
    file, models = as_file(data, ".obj")
    body = bake(actor("relic", "still", file, seed), models)
    assert faults(body, "relic") == []
    assert all(
        len(mesh) / 3 <= most for mesh, most in zip(body.pieces["heart"].meshes, TRIANGLES, strict=True)
    )


@pytest.mark.parametrize(
    "change",
    [{"sides": 6}, {"roundness": 1}, {"elongation": 1}, {"tilt": 1}, {"notch_count": 4}, {"hollow": 1}],
    ids=str,
)
def test_the_profile_deforms_a_model_base(change):
    surface, form = (
        read_model(exported(trimesh.creation.capsule(2, 0.8), ".stl"), ".stl"),
        random_identity(0).chorus,
    )
    plain = {"sides": 3, "roundness": 0, "elongation": 0, "tilt": 0, "notch_count": 0, "hollow": 0}
    forms = [
        form.model_copy(update={"profile": form.profile.model_copy(update=plain | c)}) for c in ({}, change)
    ]
    shapes = [corners_of(massing(Shapes(each, Rng(0), 0, closed(surface)), 2)) for each in forms]
    assert overlap(*(np.array([silhouette(shape, at) for at in (0, 1.2)]) for shape in shapes)) < 0.985


TETRAHEDRON = b"v 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n"
REFUSED = [
    (".glb", b"not a model at all, just words", "damaged"),
    (".glb", edited_glb()[:-40], "damaged"),
    (".glb", edited_glb(extensionsRequired=["KHR_draco_mesh_compression"]), "Draco"),
    (".glb", edited_glb(buffers=[{"uri": "shape.bin", "byteLength": 8}]), "another file"),
    (".glb", edited_glb(accessors=[{"count": 10**10, "componentType": 5126, "type": "VEC3"}]), "triangles"),
    (".glb", edited_glb(scenes=[{"nodes": []}]), "no triangles"),
    (".glb", exported(trimesh.PointCloud(np.eye(3)), ".glb"), "only points"),
    (".obj", b"v 0 0 0\nv 1 0 0\nv 0 1 1\n", "only points"),
    (".obj", b"# nothing\n", "no triangles"),
    (".obj", b"v 0 0 0\nf 1 2 3\n", "damaged"),
    (".obj", b"v nan 0 0\n" + TETRAHEDRON, "not finite"),
    (".obj", b"v 1 1 -1\n" + TETRAHEDRON, "flat"),
    (".obj", b"v 1 1 1\n" * 3 + b"f 1 2 3\n", "no size"),
    (".stl", exported(ball(), ".stl")[:-25], "damaged"),
]


@pytest.mark.parametrize(("suffix", "data", "cause"), REFUSED, ids=lambda value: value[:12])
def test_a_bad_model_gets_one_line(suffix, data, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        baked(data, suffix)
    assert "\n" not in str(refusal.value)


def test_instances_count_toward_the_triangle_limit(monkeypatch):
    monkeypatch.setattr(model_reader, "MOST_TRIANGLES", 30)
    with pytest.raises(UserError, match="decimate"):
        baked(edited_glb(nodes=[{"mesh": 0}] * 3, scenes=[{"nodes": [0, 1, 2]}]), ".glb")


def test_files_that_a_model_names_are_not_opened(tmp_path, monkeypatch):
    named = tmp_path / "named-by-a-model"
    named.write_text("newmtl red\nKd 1 0 0\n")
    monkeypatch.chdir(tmp_path)
    opened = []
    sys.addaudithook(
        lambda event, args: event == "open" and named.name in str(args[0]) and opened.append(args)
    )
    for name in (named.name, str(named)):
        baked(f"mtllib {name}\nusemtl red\nv 0 0 0\n".encode() + TETRAHEDRON, ".obj")
        baked(edited_glb(images=[{"uri": name}]), ".glb")
    assert not opened


def test_model_file_knows_a_file_by_its_content(tmp_path):
    (path := tmp_path / "Hero.GLB").write_bytes(b"abc")
    assert dict(model_file(path)) == {"suffix": ".glb", "sha256": hashlib.sha256(b"abc").hexdigest()}


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("a.glb", None, "no such"),
        ("a.glb", 0, "empty"),
        ("a.fbx", 9, "must end in"),
        ("a.stl", MOST_MEGABYTES * 2**20 + 1, "over"),
    ],
)
def test_model_file_refuses_at_once(tmp_path, name, size, cause):
    if size is not None:
        with (tmp_path / name).open("wb") as file:
            file.truncate(size)
    with pytest.raises(UserError, match=cause):
        model_file(tmp_path / name)
