import io
from functools import cache

import numpy as np
import pytest
import trimesh
from actor_samples import actor
from staging import climax_take, identity_of, summary

from songstage.engine.actors.bake import bake
from songstage.engine.actors.cast import cast_actors
from songstage.engine.actors.creatures import catalog
from songstage.engine.actors.creatures.catalog import SPECIES, creature_of
from songstage.engine.actors.creatures.sculpt import Mass, sculpted
from songstage.engine.actors.io.glb_export import to_glb
from songstage.engine.actors.mesh.validation import random_identity
from songstage.engine.actors.pose import stride_length
from songstage.engine.actors.spec import CREATURE
from songstage.engine.audio.score import Event
from songstage.engine.look.identify import identify
from songstage.engine.look.theme import Theme
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import SKINNED_REACH
from songstage.engine.scenes.animal import Animal
from songstage.engine.transforms import apply

MODES = [{}, {"pace": 1.0}, {"action": "fly"}, {"action": "sing"}]
WALKERS = ["stag", "horse", "wolf", "fox", "cat", "bear", "bison", "crane", "crow", "owl"]
PHRASE = 120, 128  # seconds: four bars of the climax


@cache
def rhythm(events=()):
    return climax_take(identity_of(0), events=events, location="nave").rhythm


def animal(plan, seed=0, events=()):
    return Animal(actor(CREATURE, plan, "lyre", seed), identity_of(seed), rhythm(events))


def track(it, times, **mode):
    """Every 40th vertex in the model's metres, shaped (time, vertex, 3)."""
    whole = joined(prop.mesh for prop in it.props(times[0], 1))
    sample = Mesh(whole.vertices[::40], whole.faces[:0])
    return np.array([sample.posed(it.props(t, 1, **mode)[0].bones).points for t in times])


def test_a_sculpted_sphere_is_round_and_faces_outward():
    half = sculpted([Mass([(0, 0, 0, 0.5), (1e-3, 0, 0, 0.5)])], 0.05)
    assert np.linalg.norm(half.points, axis=1) == pytest.approx(0.5, abs=2e-3)
    assert half.normals == pytest.approx(half.points / 0.5, abs=0.02)
    volume = np.linalg.det(half.points[half.faces]).sum() / 6
    assert volume == pytest.approx(2 / 3 * np.pi * 0.5**3, rel=0.02)


@pytest.mark.parametrize("plan", SPECIES)
def test_meshes_are_sound_repeatable_and_differ_between_seeds(plan):
    def whole(seed):
        catalog._built.cache_clear()
        props = animal(plan, seed).props(PHRASE[0], 1)
        mesh = joined(prop.mesh for prop in props)
        assert len(props) <= 6
        assert len(props[0].bones) <= 48
        assert len(mesh.faces) < 28_000
        assert np.isfinite(mesh.vertices.view("f4")).all()
        assert (mesh.vertices["skin"] % 2).sum(axis=1) == pytest.approx(1, abs=1e-4)
        assert any(prop.material.glow > 1 for prop in props)
        return mesh

    assert whole(1).vertices.tobytes() == whole(1).vertices.tobytes()
    assert len({whole(seed).points.tobytes() for seed in (1, 2, 3)}) == 3


@pytest.mark.parametrize(("seed", "plan"), list(enumerate(SPECIES)))
def test_it_moves_without_pops_above_the_floor_and_within_reach(seed, plan):
    times = np.arange(PHRASE[0] + 4, PHRASE[1], 1 / 16)
    for mode in MODES:
        points = track(animal(plan, seed), times, **mode)
        assert points[..., 2].min() > -0.01, mode
        assert np.linalg.norm(points, axis=-1).max() < SKINNED_REACH, mode
        steps = np.linalg.norm(np.diff(points, axis=0), axis=-1).max(axis=1)
        assert np.median(steps) > 0.005, mode
        # A jump would stay as large however finely it is sampled.
        start = times[steps.argmax()]
        fine = track(animal(plan, seed), np.linspace(start, start + 1 / 16, 9), **mode)
        assert np.linalg.norm(np.diff(fine, axis=0), axis=-1).max() < 0.3 * steps.max(), mode


@pytest.mark.parametrize("plan", WALKERS)
def test_planted_feet_move_back_by_a_stride_in_each_step(plan):
    it = animal(plan, 4)
    skeleton = creature_of(it.spec, it.identity).skeleton
    feet = np.hstack(
        [skeleton[name][-1] for name in (["leg"] if "bird" in SPECIES[plan].tags else ["fore", "hind"])]
    )

    def on_ground(t):
        prop = it.props(t, 1, pace=1.0)[0]
        walked = stride_length(it.spec) * it.rhythm.count(t)
        return it.spec.scale * apply(prop.matrices @ prop.bones[feet], skeleton.joints[feet]) + np.array(
            [walked, 0, 0]
        )

    beats = PHRASE[0] + 0.5 * (np.arange(4)[:, None] + np.linspace(0, 1, 6))
    places = np.array([[on_ground(t) for t in beat] for beat in beats])
    planted = np.linalg.norm(places - places[:, :1], axis=-1).max(axis=1) < 1e-3
    assert np.all(planted.sum(axis=1) == len(feet) / 2)
    assert np.all(planted[1:] != planted[:-1])


@pytest.mark.parametrize("plan", WALKERS)
def test_a_performer_keeps_a_foot_on_the_floor(plan):
    assert track(animal(plan, 5), np.arange(*PHRASE, 0.21))[..., 2].min(axis=1).max() < 0.03


@pytest.mark.parametrize("plan", ["wolf", "crane", "koi", "dragon", "moth"])
def test_a_stop_freezes_it(plan):
    it = animal(plan, events=(Event(kind="stop", start=122, end=124),))
    stopped, playing = track(it, [123, 123.6]), track(it, [121, 121.6])
    assert np.ptp(stopped, axis=0).max() < 0.005
    assert np.ptp(playing, axis=0).max() > 0.05


@pytest.mark.parametrize("plan", SPECIES)
def test_the_heart_is_at_the_head(plan):
    it = animal(plan)
    skeleton, prop = creature_of(it.spec, it.identity).skeleton, it.props(PHRASE[0], 1)[0]
    index = skeleton["head"].item()
    head = apply(prop.matrices @ prop.bones[index], skeleton.joints[index])
    assert head[::2] == pytest.approx(bake(it.spec).pieces["heart"].mounts[0, :3:2, 3], abs=0.14)


def test_its_glb_holds_every_triangle_and_stands_on_the_floor():
    it = animal("stag")
    body = bake(it.spec)
    scene = trimesh.load_scene(io.BytesIO(to_glb(it.spec, body, it.identity)), file_type="glb", process=False)
    assert len(scene.triangles) == sum(len(prop.mesh.faces) for prop in it.props(0, 1))
    assert scene.bounds[:, 1] / it.spec.scale == pytest.approx([0, body.size[2]], abs=0.1)


@pytest.mark.parametrize("plan", SPECIES)
def test_an_animal_that_is_named_leads(plan):
    theme = Theme(tags={SPECIES[plan].tags[0]: 1.8})
    for seed in range(6):
        lead = cast_actors(identify(summary(), seed, "song").model_copy(update={"theme": theme})).actors[0]
        assert (lead.archetype, lead.plan) == (CREATURE, plan)


def test_about_one_song_in_eight_has_a_creature_and_most_are_acoustic():
    identities = [random_identity(seed) for seed in range(400)]
    led = [it for it in identities if cast_actors(it).actors[0].archetype == CREATURE]
    assert 0.09 < len(led) / len(identities) < 0.16
    assert np.mean([it.personality.electronic < 0.5 for it in led]) > 0.6
