"""Outfits: sound meshes, their budget, distinct silhouettes, and cloth that swings and covers the legs."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw
from staging import identity_of

from songstage.engine.actors.figures.cloth import DELAYS, draped
from songstage.engine.actors.figures.costume import Wardrobe
from songstage.engine.actors.figures.outfits import OUTFITS
from songstage.engine.actors.figures.poses import AT_EASE, pose_of, solve
from songstage.engine.actors.figures.skeleton import BONES, SIDES
from songstage.engine.actors.finishes import finishes_of
from songstage.engine.look.personality import affinity
from songstage.engine.modelling.mesh import joined
from songstage.engine.rng import Rng

SEEDS = range(4)
STRETCHES = {
    "wide": pose_of({"feet": [0, 0.55, 0, 30], "hips": [0, 0, -0.25]}),
    "lunge": pose_of({"left_foot": [0.55], "right_foot": [-0.5], "hips": [0, 0, -0.2]}),
    "kick": pose_of({"left_foot": [0.6, 0.1, 0.55]}),
    "side kick": pose_of({"right_foot": [0, 0.7, 0.5]}),
    "knee": pose_of({"left_foot": [0.15, 0.1, 0.45]}),
}


@cache
def costume_of(name, seed):
    identity = identity_of(seed)
    wardrobe = Wardrobe(Rng(seed).fork(name), identity.protagonist, identity.palette, finishes_of(identity))
    return OUTFITS[name].dress(wardrobe)


def held(costume, pose):
    return solve(costume.build, np.tile(pose, (len(DELAYS), 1)))


def whole(costume, pose=AT_EASE):
    props = costume.props(held(costume, pose), 0, 1)
    return joined(it.mesh if it.bones is None else it.mesh.posed(it.bones) for it in props)


def silhouette(costume):
    """From the front, in pixels of 2 cm."""
    mesh, image = whole(costume), Image.new("1", (120, 120))
    draw = ImageDraw.Draw(image)
    corners = (50 * mesh.points[:, 1:] + (60, 0)).astype(int)[mesh.faces].reshape(-1, 6)
    for triangle in np.unique(corners, axis=0).tolist():
        draw.polygon(triangle, 1)
    return np.array(image)


def crosses(start, end, mesh):
    """Whether the segment passes through a triangle."""
    a, b, c = (mesh.points[mesh.faces] - start).swapaxes(0, 1)
    turns = np.array([np.cross(*edge) @ (end - start) for edge in ((a, b), (b, c), (c, a))])
    normal = np.cross(b - a, c - a)
    parted = (normal * a).sum(axis=1) * (normal * (a - end + start)).sum(axis=1) < 0
    return (parted & ((turns > 0).all(axis=0) | (turns < 0).all(axis=0))).any()


@pytest.mark.parametrize("name", OUTFITS)
def test_meshes_are_finite_and_bound(name):
    for costume in (costume_of(name, seed) for seed in SEEDS):
        skin = joined(mesh for mesh, _ in costume.parts).vertices["skin"]
        bones = (skin / 2 + 0.01).astype(int)
        assert bones.min() >= 0
        assert bones.max() < len(BONES)
        assert np.allclose((skin - 2 * bones).sum(axis=1), 1, atol=1e-4)
        mesh = whole(costume, STRETCHES["kick"])
        assert all(np.isfinite(mesh.vertices[it]).all() for it in ("position", "normal", "uv", "tint"))


@pytest.mark.parametrize("name", OUTFITS)
def test_a_figure_stands_on_the_floor_within_its_budget(name):
    for mesh in (whole(costume_of(name, seed)) for seed in SEEDS):
        assert abs(mesh.points[:, 2].min()) < 0.01
        assert 1.6 < mesh.points[:, 2].max() < 2.3
        assert len(mesh.faces) < 36_000  # with its head


@pytest.mark.parametrize("name", OUTFITS)
def test_an_outfit_is_repeatable(name):
    assert np.array_equal(
        whole(costume_of(name, 0)).vertices, whole(costume_of.__wrapped__(name, 0)).vertices
    )


def test_forty_seeds_give_forty_silhouettes():
    shapes = [silhouette(costume_of(name, seed)) for seed in SEEDS for name in OUTFITS]
    assert len(shapes) >= 40
    assert max((a & b).sum() / (a | b).sum() for a, b in combinations(shapes, 2)) < 0.9


def test_metal_is_given_the_reaper():
    metal = identity_of(0).personality.model_copy(update={"harshness": 0.9, "mood": 0.3, "electronic": 0.3})
    assert max(OUTFITS, key=lambda name: affinity(metal, OUTFITS[name].SUITS)) == "reaper"


@pytest.mark.parametrize("pose", STRETCHES)
@pytest.mark.parametrize("name", ["gown", "folk", "masquer"])
def test_legs_stay_inside_a_skirt(name, pose):
    for costume in (costume_of(name, seed) for seed in SEEDS):
        history = held(costume, STRETCHES[pose])
        cloth = next(it for it in costume.cloths if it.over == ("legs",))
        joints = dict(zip(BONES, history[0, :, :3, 3], strict=True))
        skirt = draped(cloth, costume.build, history, 0)
        for side in SIDES:
            hip, knee, ankle = (joints[f"{side}_{it}"] for it in ("upper_leg", "lower_leg", "foot"))
            assert not crosses(hip, knee, skirt)
            assert not crosses(knee, ankle, skirt)


def test_a_hem_trails_a_step_then_overshoots_and_settles():
    costume = costume_of("gown", 0)
    cloth = replace(next(it for it in costume.cloths if it.over == ("legs",)), wind=0, flutter=0)

    def hem_against_hips(seconds):
        history = held(costume, AT_EASE)
        history[seconds >= DELAYS, :, 1, 3] += 0.1
        points = draped(cloth, costume.build, history, 0).points.reshape(cloth.sheets.shape)
        return points[0, -1, :, 1].mean() - 0.1

    offsets = np.array([hem_against_hips(it) for it in DELAYS])
    offsets -= offsets[-1]
    assert offsets[0] < -0.04
    assert offsets.max() > 0.005
    assert abs(offsets[-2]) < 0.01
