"""Rigged characters: any export of one moves alike, its feet stay put, and it joins the crowd's tiers."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from mannequin import mannequin
from staging import climax_take, identity_of

from songstage.engine.actors.body import BODY, TRIM
from songstage.engine.actors.characters.bake import bake_character
from songstage.engine.actors.characters.character import PHASES, TRIANGLES, Character
from songstage.engine.actors.characters.clips import stance_of
from songstage.engine.actors.characters.figure import Clip
from songstage.engine.actors.characters.skeleton import Bone, bone_called
from songstage.engine.errors import UserError
from songstage.engine.render.atlas import SHEETS, SPAN, Atlas, AtlasKey
from songstage.engine.render.budget import ATLAS_BYTES
from songstage.engine.render.device import open_device
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.library.street import stage
from songstage.engine.transforms import apply


@cache
def character(**export):
    return Character.from_arrays(str(export), bake_character(mannequin(**export)))


def points(figure, clip, phase, close=True):
    (part,) = figure.parts(np.array([clip]), np.array([phase]), close)
    return part.piece.meshes[1]["position"]


@pytest.mark.parametrize(
    "name", ["mixamorig:LeftUpLeg", "mixamorig1_LeftUpLeg", "Armature|LeftUpLeg.001", "left_up_leg_055"]
)
def test_a_bone_is_known_whatever_surrounds_its_name(name):
    assert bone_called(name) is Bone.LeftUpLeg


@pytest.mark.parametrize(
    "export",
    [{"prefix": "", "droop": 0.8}, {"prefix": "mixamorig1_", "suffix": "_07", "unit": 100, "twisted": True}],
)
def test_every_export_of_a_character_moves_alike(export):
    for clip in Clip:
        ours, theirs = (points(each, clip, 0.3) for each in (character(), character(**export)))
        assert np.linalg.norm(ours[::7, None] - theirs, axis=2).min(axis=1).max() < 0.004


def test_it_stands_on_the_ground_and_fits_a_tile_in_every_pose():
    assert np.ptp(points(character(), Clip.BOW, 0)[:, 2]) == pytest.approx(1, abs=0.015)
    for clip in Clip:
        for phase in np.arange(12) / 12:
            posed = points(character(), clip, phase)
            assert abs(posed[:, 2].min()) < 0.012, (clip, phase)
            assert np.linalg.norm(posed - (0, 0, 0.5), axis=1).max() < SPAN / 2


def test_a_planted_foot_does_not_slide_and_stays_on_its_leg():
    figure, tracks = character(), []
    ankle = figure.skeleton.joints[Bone.LeftFoot]
    for phase in np.arange(PHASES) / PHASES:
        moves = figure.skeleton.posed(stance_of(Clip.WALK, phase))
        assert np.linalg.norm(np.subtract(*apply(moves[[Bone.LeftLeg, Bone.LeftFoot]], ankle))) < 0.004
        toe = apply(moves[Bone.LeftFoot], (ankle[0] + figure.skeleton.toes, ankle[1], 0))
        tracks.append(toe + np.array([2 * figure.stride * phase, 0, 0]))
    assert np.ptp(tracks[: PHASES // 2 + 1], axis=0).max() < 1e-9
    assert np.ptp(tracks, axis=0)[0] > 1.9 * figure.stride


def test_a_heavy_one_is_merged_and_reduced():
    heavy = character(sides=24, rings=12)
    for skin, most in zip(heavy.skins, TRIANGLES, strict=True):
        assert most / 2 < len(skin.faces) <= most
        assert set(skin.materials) == {BODY, TRIM}
    light, reduced = points(character(), Clip.SIT, 0), points(heavy, Clip.SIT, 0, close=False)
    assert np.abs(np.ptp(light, axis=0) - np.ptp(reduced, axis=0)).max() < 0.04


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda gltf: gltf["nodes"][-2].pop("skin"), "has no skin"),
        (lambda gltf: gltf["nodes"][7].update(name="elbow.L"), "lacks LeftForeArm:"),
        (lambda gltf: gltf["nodes"][7].update(translation=[0, 0, 0]), "does not fit"),
        (lambda gltf: gltf["nodes"][5].update(children=[0]), "damaged"),
        (lambda gltf: gltf.update(extensionsRequired=["KHR_draco_mesh_compression"]), "Draco"),
        (lambda gltf: gltf["buffers"][0].update(uri="beside.bin"), "another file"),
        (lambda gltf: gltf["accessors"][0].update(count=10**9), "over 500,000 triangles"),
        (lambda gltf: gltf["accessors"][0].update(count=10**5), "damaged"),
    ],
)
def test_a_bad_file_gets_its_cause(edit, cause):
    with pytest.raises(UserError, match=cause):
        bake_character(mannequin(edit=edit))


def test_eight_characters_fill_a_street_within_the_budgets():
    device = open_device()
    figures = tuple(replace(character(sides=24, rings=12), digest=str(number)) for number in range(8))
    walkers = climax_take(identity_of(1, world="nocturne"), scene="street")
    take, t = replace(walkers, characters=figures), walkers.shot.start + 1
    assert set(stage(take)(t).impostors.posed.figure) == set(range(8))
    renderer, pictures = Renderer(device, (426, 240), "draft"), []
    for each in (take, replace(take, characters=(character(),) * 8), take):
        renderer.draw(each, t, 1 / 30)
        pictures.append(renderer.rgb())
    assert renderer.cost.draw_calls <= 300 and renderer.cost.triangles <= 200_000
    renderer.release()
    assert np.array_equal(pictures[0], pictures[2]) and not np.array_equal(*pictures[:2])

    atlas = Atlas(device, AtlasKey(figures, 0, 0, 0), 96)
    assert sum(4 * np.prod(atlas.uniforms[name].size) for name in SHEETS) <= ATLAS_BYTES
    atlas.release()
    device.context.release()
