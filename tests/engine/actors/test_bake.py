import hashlib
import io
import os
import subprocess
import sys
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
import trimesh
from actor_samples import ARCHETYPES, PLANS, actor, as_file, placed_corners

from songstage.engine.actors.bake import bake
from songstage.engine.actors.body import BODY, Body
from songstage.engine.actors.io.glb_export import to_glb
from songstage.engine.actors.kit.bases import BASES
from songstage.engine.actors.mesh.validation import faults, random_identity
from songstage.engine.actors.naming import ARCHETYPES_OF

SAMPLE = [(*plan, base) for plan, base in zip(PLANS, cycle(BASES))] + [
    ("relic", "still", base) for base in BASES
]


@pytest.mark.parametrize(("seed", "case"), list(enumerate(SAMPLE)), ids=str)
def test_every_plan_and_base_bakes_sound(seed, case):
    for role in ("protagonist", "chorus") if case[0] in ARCHETYPES_OF["protagonist"] else ("chorus",):
        assert faults(bake(actor(*case, seed).model_copy(update={"role": role})), case[0], role) == []


def moved(mesh, positions):
    mesh = mesh.copy()
    mesh["position"] = positions
    return mesh


def with_sliver(mesh):
    positions = mesh["position"].copy()
    positions[(positions == positions[0]).all(axis=1)] = (positions[1] + positions[2]) / 2
    return moved(mesh, positions)


def unlit(mesh):
    mesh = mesh.copy()
    mesh["material"] = BODY
    return mesh


@pytest.mark.parametrize(
    ("fault", "spoil"),
    [
        ("not finite", lambda mesh: moved(mesh, np.nan)),
        ("open", lambda mesh: mesh[3:]),
        ("slivers", with_sliver),
        ("crumbs", lambda mesh: np.append(mesh, moved(mesh, 0.002 * mesh["position"] + 0.45))),
        ("crumbs", lambda mesh: mesh[::-1].copy()),
        ("triangles, over", lambda mesh: np.tile(mesh, 30)),
        ("nothing glows", unlit),
    ],
)
def test_the_check_finds_each_fault(fault, spoil):
    body = bake(actor("relic", "still", "bell"))
    ((name, piece),) = body.pieces.items()
    spoilt = replace(piece, meshes=(spoil(piece.meshes[0]), *piece.meshes[1:]))
    assert any(fault in line for line in faults(replace(body, pieces={name: spoilt}), "relic"))


def digests(step):
    """Of one body for each plan, and of a user's model in both its uses, baked forward or backward."""
    model, models = as_file(trimesh.creation.icosphere(3).export(file_type="stl"), ".stl")
    cases = [*SAMPLE[: len(PLANS)], ("imported", "figure", model), ("relic", "still", model)]
    bodies = [bake(actor(*case), models) for case in cases[::step]][::step]
    return [
        hashlib.sha256(b"".join(map(np.ndarray.tobytes, body.arrays().values()))).hexdigest()
        for body in bodies
    ]


def test_bakes_repeat_in_a_fresh_process_and_in_any_order():
    command = [sys.executable, "-c", "import test_bake; print(*test_bake.digests(-1))"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    fresh = subprocess.check_output(command, cwd=Path(__file__).parent, env=environment, text=True)
    assert fresh.split() == digests(1)


def test_a_body_survives_its_arrays():
    body = bake(actor(*SAMPLE[0]))
    np.testing.assert_equal(Body.from_arrays(body.arrays()).arrays(), body.arrays())


def test_a_figures_glb_holds_its_costume_and_stands_on_the_floor():
    spec, identity = actor("figure", dict(PLANS)["figure"], "lyre"), random_identity(0)
    body = bake(spec)
    scene = trimesh.load_scene(io.BytesIO(to_glb(spec, body, identity)), file_type="glb", process=False)
    assert len(scene.triangles) > 10 * body.triangles
    assert scene.bounds[:, 1] / spec.scale == pytest.approx([0, body.size[2]], abs=0.15)


# A skinned actor's GLB holds its skin rather than its baked bounds.
@pytest.mark.parametrize("archetype", [it for it in ARCHETYPES if it not in ("creature", "figure")])
def test_glb_holds_the_body_in_metres_with_y_up(archetype):
    spec = actor(archetype, dict(PLANS)[archetype], "lyre")
    body = bake(spec)
    scene = trimesh.load_scene(
        io.BytesIO(to_glb(spec, body, random_identity(0))), file_type="glb", process=False
    )
    points = spec.scale * np.concatenate([placed_corners(piece) for piece in body.pieces.values()])
    forward, left, up = points.reshape(-1, 3).T
    expected = [[left.min(), up.min(), forward.min()], [left.max(), up.max(), forward.max()]]
    assert len(scene.triangles) == body.triangles
    np.testing.assert_allclose(scene.bounds, expected, atol=1e-4)
    for mesh in scene.geometry.values():
        np.testing.assert_allclose(np.linalg.norm(mesh.vertex_normals, axis=1), 1, atol=1e-4)
    # glTF forbids a node that shears.
    for edge in scene.graph.transforms.edge_data.values():
        axes = edge["matrix"][:3, :3]
        axes = axes / np.linalg.norm(axes, axis=0)
        np.testing.assert_allclose(axes.T @ axes, np.eye(3), atol=1e-4)
