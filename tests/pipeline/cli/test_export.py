"""`songstage export`, read back by trimesh."""

import io
import json
import struct
from pathlib import Path

import numpy as np
import pytest
import trimesh

from songstage.engine.actors.io.gltf_writer import TO_GLTF, Gltf
from songstage.engine.scenes.catalog import stage
from songstage.engine.scenes.groups.lead import points_of
from songstage.engine.transforms import apply, rotation, scaling, translation
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.film.frame_inputs import take_of

TURN, STRETCH = rotation((0, 0.6, 0.8), 1.0), np.diag([1, 2, 3, 1])


def tree_of(glb):
    [length] = struct.unpack_from("<I", glb, 12)
    return json.loads(glb[20 : 20 + length])


def test_a_moment_has_the_frames_bodies_lights_and_camera(songstage, song):
    assert songstage("export", song, "--at", 8, "--scene", "pylon-field", "-o", "shot.glb").status == 0
    film = Request.of([str(song)], Overrides(sets=("scene=pylon-field",))).film()
    frame = stage(take_of(film, range(240, 241)))(8.0)
    bodies = [
        apply(TO_GLTF @ matrix, batch.piece.meshes[int(level)]["position"])
        for batch in frame.batches
        if not batch.costume
        for matrix, level in zip(batch.matrices, batch.level, strict=True)
    ]
    costume = [
        apply(TO_GLTF, points_of(prop)[prop.mesh.faces.ravel()])
        for batch in frame.batches
        for prop in batch.props
        if prop.material.opacity == 1 and not (prop.material.texture and prop.material.texture.cutout)
    ]
    assert bodies and costume
    corners = np.concatenate([*bodies, *costume])
    scene, tree = trimesh.load_scene("shot.glb", process=False), tree_of(Path("shot.glb").read_bytes())
    scene.delete_geometry("ground")
    assert len(scene.triangles) == len(corners) // 3
    np.testing.assert_allclose(scene.triangles.mean(axis=(0, 1)), corners.mean(axis=0), atol=1e-3)
    assert len(tree["meshes"]) < sum("mesh" in node for node in tree["nodes"]) / 2
    assert any(max(material["emissiveFactor"]) > 0 for material in tree["materials"])

    nodes = {node["name"]: node for node in tree["nodes"]}

    def looks_along(name):
        x, y, z, w = nodes[name]["rotation"]
        return -trimesh.transformations.quaternion_matrix((w, x, y, z))[:3, 2]

    axes, lens = frame.camera.view(16 / 9)
    np.testing.assert_allclose(nodes["camera"]["translation"], frame.camera.position)
    np.testing.assert_allclose(looks_along("camera"), axes[2], atol=1e-9)
    assert np.tan(tree["cameras"][0]["perspective"]["yfov"] / 2) == pytest.approx(lens[1])
    x, y, _ = -looks_along("key")
    assert np.cos(np.arctan2(y, x) - frame.key_azimuth) == pytest.approx(1)
    lights = tree["extensions"]["KHR_lights_punctual"]["lights"]
    assert [light["type"] for light in lights] == ["directional", "directional", "point"]


def test_refusals(songstage, song):
    shader = "--scene", "light-bed", "--set", "layers=[]"
    songstage("export", song, "--at", 1, *shader, "-o", "a.glb").refused("light-bed", "shader")
    songstage("export", song, "--at", 1, "-o", "a.obj").refused(".glb")
    songstage("export", song, "--at", 99, "-o", "a.glb").refused("outside the song")
    assert not list(Path().glob("a.*"))


@pytest.mark.parametrize(
    "matrix",
    [
        TURN @ STRETCH,
        STRETCH @ TURN,
        TURN @ scaling(-1),
        -STRETCH @ TURN @ np.diag([1, 1, 1, -1]),
        scaling(0),
    ],
    ids=["stretched", "sheared", "mirrored", "sheared and mirrored", "collapsed"],
)
def test_any_matrix_is_written_as_turns_and_stretches(matrix):
    gltf, matrix, corners = Gltf("test"), translation((1, 2, 3)) @ matrix, np.eye(3)
    triangle = gltf.geometry(corners, np.ones((3, 3))), gltf.material("grey", (0.5, 0.5, 0.5), 0)
    gltf.place("triangle", matrix, mesh=gltf.mesh("triangle", [triangle]))
    assert not any("matrix" in node for node in tree_of(gltf.glb())["nodes"])
    scene = trimesh.load_scene(io.BytesIO(gltf.glb()), file_type="glb", process=False)
    np.testing.assert_allclose(scene.triangles[0], apply(TO_GLTF @ matrix, corners), atol=1e-6)
