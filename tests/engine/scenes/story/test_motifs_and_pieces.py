from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from staging import climax_take, identity_of

from songstage.engine.direction.blocking import Blocking
from songstage.engine.direction.camera import Subject
from songstage.engine.direction.staging import Staging
from songstage.engine.direction.stories import STORIES
from songstage.engine.discovery import names_in
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.locations.place import Place
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Illumination
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.story.additions import PIECES, piece_in
from songstage.engine.scenes.story.motif import MOTIFS, motif_in
from songstage.engine.scenes.story.parts.growth import Growth
from songstage.engine.scenes.story.parts.siting import plot_for
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import placed

SEEDS, SECONDS = range(4), 12.0
FACE, GRIP = np.array([0, 0, 1.7]), np.array([0.45, 0, 1.2])
LEAD = Blocking(
    heading=0.0,
    travels=False,
    feet=lambda t: np.zeros(3),
    body=lambda t: Subject(np.array([0, 0, 1.05]), 1.1),
    face=lambda t: FACE,
    grip=lambda t: GRIP,
    chest=lambda t: placed((0, 0, 1.35)),
)
each_piece = pytest.mark.parametrize("piece", names_in(PIECES))


@cache
def take_of(seed):
    return climax_take(identity_of(seed, world="nocturne"), scene="performance")


@cache
def space_of(room=None):
    """An open floor, or a room of this size about the lead."""
    mesh = shapes.box(room).flipped() if room else shapes.plane(30, 30)
    light = Illumination(key=(1, 1, 1), above=(0, 0, 0), below=(0, 0, 0), haze=0.01)
    sky = take_of(0).shot.lighting
    return FreeSpace(
        Place(parts=[Prop(mesh, Material())], sky=sky, illumination=light, key_azimuth=0, vantages=())
    )


def setting_of(song, staging, seconds=SECONDS, **changes):
    take, space = take_of(song), space_of()
    shot = take.shot.model_copy(
        update={"start": 20.0, "end": 20 + seconds, "staging": Staging(**staging), **changes}
    )
    return Setting(replace(take, shot=shot), space.place, space, LEAD)


def props_in(parts):
    worn = [prop for part in parts if isinstance(part, Batch) for prop in part.props]
    return [part for part in parts if isinstance(part, Prop)] + worn


def shape_of(parts):
    """The places of all copies, and the sums of their meshes' points."""
    return np.concatenate([[*it.copies.ravel(), abs(it.mesh.points).sum()] for it in props_in(parts)])


def is_finite(prop):
    arrays = prop.copies, prop.colours, prop.mesh.points, prop.mesh.normals, prop.mesh.vertices["tint"]
    return all(np.isfinite(it).all() for it in arrays) and prop.colours.min(initial=0) >= 0


def test_every_story_names_motifs_and_a_piece_that_exist():
    assert {story.piece for story in STORIES.values()} <= set(names_in(PIECES))
    assert {motif for story in STORIES.values() for motif in story.motifs} <= set(names_in(MOTIFS))


@each_piece
@pytest.mark.parametrize("grown", [(0, 0.3), (0.15, 1), (1, 0)])
def test_a_piece_is_finite_and_within_its_budget(piece, grown):
    for seed in SEEDS:
        addition, counts = piece_in(setting_of(seed, {"piece": piece, "grown": grown})), set()
        for t in 19.5, 20, 20.4, 26, 32.5:
            parts = addition.parts(t)
            props, lights = props_in(parts), [it for it in parts if isinstance(it, np.ndarray)]
            assert all(map(is_finite, props))
            # A colossus has its lead's triangles, of which there are up to 35,000.
            assert sum(len(it.copies) * len(it.mesh.faces) for it in props) < (
                39_000 if piece == "colossus" else 33_000
            )
            assert sum(it["on_surfaces"].sum() for it in lights) <= 2
            assert addition.subject(t).radius > 0
            solids = addition.solids(t)
            assert (np.linalg.norm(solids[:, :3] - FACE, axis=1) > solids[:, 3]).all()
            counts.add(sum(isinstance(it, Particles) for it in parts))
        assert len(counts) == 1  # a group of particles is seeded by its place in the list


@each_piece
def test_a_piece_matches_across_a_cut_and_differs_between_songs(piece):
    whole = {"piece": piece, "grown": (0.3, 1)}
    first = shape_of(piece_in(setting_of(0, whole)).parts(28))
    second_half = setting_of(0, whole | {"part": (0.5, 1)}, start=26.0, seed=5)
    assert np.allclose(first, shape_of(piece_in(second_half).parts(28)))
    other = shape_of(piece_in(setting_of(1, whole)).parts(28))
    assert first.shape != other.shape or not np.allclose(first, other, atol=0.05)


@each_piece
def test_a_grown_piece_towers_and_still_moves(piece):
    addition = piece_in(setting_of(0, {"piece": piece, "grown": (1, 1)}))
    assert addition.subject(24).radius > 2.5
    before, after = (shape_of(addition.parts(t)) for t in (24, 24.5))
    assert before.shape != after.shape or not np.allclose(before, after, atol=1e-3)


@pytest.mark.parametrize("seconds", [4, 12, 40])
@pytest.mark.parametrize("first", [0.15, 0.3])
def test_a_climax_bursts_at_once_and_keeps_growing(seconds, first):
    take = setting_of(0, {"grown": (first, 1)}, seconds, liveliness=1.0).take
    climax = [Growth.at(take, t).climax for t in np.linspace(20, 20 + seconds, 41)]
    assert climax[0] == 0 and climax[-1] == pytest.approx(1) and (np.diff(climax) > 0).all()
    assert 0.5 < Growth.at(take, 21).climax < 0.8


def test_a_plot_is_behind_the_lead_and_fits_a_room():
    size = {"tallest": 9.0, "width": 1.0, "depth": 0.2}
    outside, inside = (plot_for(space_of(room), **size) for room in (None, (7, 7, 3.2)))
    assert outside.height == pytest.approx(9) and outside.base[0] < -2
    assert inside.height < 3.7 and -3.5 < inside.base[0] < -1


def test_waning_wings_leave_feathers_on_the_ground():
    def lying(grown):
        feathers = piece_in(setting_of(0, {"piece": "wings", "grown": grown})).parts(31)[0]
        return (abs(feathers.copies[:, 2, 3]) < 0.1).sum()

    assert lying((0.6, 0.3)) > 30 and lying((0.6, 0.6)) == 0


@pytest.mark.parametrize("motif", names_in(MOTIFS))
def test_a_motif_is_near_its_subject_has_one_lamp_and_differs_between_songs(motif):
    found = set()
    for seed in SEEDS:
        addition = motif_in(setting_of(seed, {"motif": motif, "motif_at": ("held", "held")}), None)
        parts, subject = addition.parts(24), addition.subject(24)
        solid = [it for it in props_in(parts) if it.material.opacity == 1]
        assert all(map(is_finite, solid)) and np.allclose(subject.centre, GRIP)
        points = np.concatenate([it.mesh.transformed(it.copies).points for it in solid])
        assert 0.7 < np.quantile(np.linalg.norm(points - GRIP, axis=1), 0.9) / subject.radius < 1.5
        assert sum(len(it) for it in parts if isinstance(it, np.ndarray)) == 1
        found.add(round(float(points.std()), 6))
    assert len(found) == len(SEEDS)


@pytest.mark.parametrize(
    ("last", "near"),
    [("held", GRIP), ("ground", (0.7, 0, 0.2)), ("above", (0, 0, 2.45)), ("theirs", (0, 2.5, 1.4))],
)
def test_a_motif_flies_smoothly_to_its_last_place(last, near):
    company = Addition(lambda t: (), lambda t: Subject(np.array([0, 3, 1.0]), 1.0))
    addition = motif_in(
        setting_of(0, {"motif": "star", "motif_at": ("ahead", last)}, 4, action="take"), company
    )
    path = np.array([addition.subject(t).centre for t in np.linspace(20, 24, 121)])
    assert np.allclose(path[0], (1.1, 0, 1.6), atol=0.1) and np.allclose(path[-1], near, atol=0.1)
    assert np.linalg.norm(np.diff(path, axis=0), axis=1).max() < 0.1


def test_a_motif_that_is_gone_shows_nothing():
    assert motif_in(setting_of(0, {"motif": "star"}), None) is None
    addition = motif_in(setting_of(0, {"motif": "star", "motif_at": ("held", "gone")}, action="fall"), None)
    assert addition.parts(20) and not addition.parts(32)
