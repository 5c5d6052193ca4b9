import json
import struct

import numpy as np
import pytest
from actor_samples import actor
from scipy.spatial.transform import Rotation
from staging import identity_of

from songstage.engine.actors.bake import bake
from songstage.engine.actors.figures.skeleton import FIGURE_HEIGHT
from songstage.engine.actors.io.glb_export import to_glb
from songstage.engine.actors.spec import FIGURE
from songstage.engine.direction.actions import ACTIONS
from songstage.engine.transforms import apply, translation

WIDTHS, TYPES = {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}, {5126: "<f4", 5121: "u1"}


def test_a_figures_glb_plays_its_actions():
    spec = actor(FIGURE, "pilot", "lyre", 1)
    glb = to_glb(spec, bake(spec), identity_of(1))
    [size] = struct.unpack_from("<I", glb, 12)
    tree, binary = json.loads(glb[20 : 20 + size]), glb[28 + size :]
    animations, [skin] = {it["name"]: it for it in tree["animations"]}, tree["skins"]
    assert animations.keys() == ACTIONS.keys() - {"dance", "play", "leap"}

    def read(index):
        it = tree["accessors"][index]
        start, width = tree["bufferViews"][it["bufferView"]]["byteOffset"], WIDTHS[it["type"]]
        return np.frombuffer(binary, TYPES[it["componentType"]], it["count"] * width, start).reshape(
            -1, width
        )

    def heights(name):
        """Of the first mesh in an animation's last pose, as a player would work them out."""
        nodes, frames = [dict(it) for it in tree["nodes"]], {}
        for channel in animations[name]["channels"]:
            keys = read(animations[name]["samplers"][channel["sampler"]]["output"])
            nodes[channel["target"]["node"]][channel["target"]["path"]] = keys[-1].copy()

        def visit(index, parent):
            own = translation(nodes[index].get("translation", (0, 0, 0)))
            own[:3, :3] = Rotation.from_quat(nodes[index]["rotation"]).as_matrix()
            frames[index] = parent @ own
            for child in nodes[index].get("children", ()):
                visit(child, frames[index])

        visit(tree["scenes"][0]["nodes"][0], np.eye(4))
        unbinding = read(skin["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
        bones = np.array([frames[it] for it in skin["joints"]]) @ unbinding
        mesh = {name: read(it) for name, it in tree["meshes"][0]["primitives"][0]["attributes"].items()}
        blended = np.einsum("vk,vkij->vij", mesh["WEIGHTS_0"], bones[mesh["JOINTS_0"]])
        metres = FIGURE_HEIGHT / spec.scale
        return metres * apply(blended, mesh["POSITION"])[:, 1], metres * mesh["POSITION"][:, 1]

    assert np.subtract(*heights("stand")) == pytest.approx(0, abs=0.1)
    assert heights("fall")[0].max() < 0.7 < 1.3 < heights("fall")[1].max()
    assert heights("transform")[0].min() > 0.6
