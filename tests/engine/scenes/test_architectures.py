from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from staging import baked, climax_take, identity_of, summary

from songstage.engine.actors.buildings.styles import STYLES
from songstage.engine.actors.cast import cast_actors
from songstage.engine.actors.library.building import PLANS
from songstage.engine.actors.mesh.validation import random_identity
from songstage.engine.colour import LUMA_WEIGHTS
from songstage.engine.look.about import read_about
from songstage.engine.look.identify import identify
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.catalog import stage
from songstage.engine.scenes.sets import town


@pytest.fixture(scope="module")
def renderer(device):
    renderer = Renderer(device, (426, 240), "draft")
    yield renderer
    renderer.release()


def built_as(plan, scene):
    take = climax_take(identity_of(0, world="nocturne"), scene=scene)
    actor = take.actors["building"].model_copy(update={"plan": plan})
    return replace(
        take, actors=take.actors | {"building": actor}, bodies=take.bodies | {"building": baked(actor)}
    )


def picture(renderer, take):
    renderer.draw_frames(take, stage(take), take.shot.start + 1, 1 / 30)
    return renderer.rgb() @ LUMA_WEIGHTS


def architecture(identity):
    return next(actor.plan for actor in cast_actors(identity).actors if actor.role == "building")


def test_every_architecture_has_a_style_and_none_takes_most_songs():
    chosen = [architecture(random_identity(seed)) for seed in range(60)]
    assert PLANS.keys() == STYLES.keys()
    assert {*chosen} >= {*PLANS} - {"quarter"}
    assert max(map(chosen.count, chosen)) < len(chosen) / 3


@pytest.mark.parametrize(
    ("about", "plan"),
    [
        ("an art deco city", "deco"),
        ("cyberpunk streets", "neon"),
        ("the streets of an old town", "gables"),
        ("a street in kyoto", "eaves"),
        ("a bazaar in morocco", "domes"),
        ("an industrial city", "slabs"),
        ("hip hop in brooklyn", "tenements"),
    ],
)
def test_about_chooses_the_architecture(about, plan):
    assert architecture(identify(summary(), 0, "song", read_about(about).theme)) == plan


def test_architectures_differ_in_grey_within_the_budget(renderer):
    skylines = {}
    for plan in PLANS:
        skylines[plan] = picture(renderer, built_as(plan, "street"))[:140]
        assert renderer.cost.draw_calls <= 300
        assert renderer.cost.triangles <= 120_000
    for one, other in combinations(skylines, 2):
        assert (np.abs(skylines[one] - skylines[other]) > 12).mean() > 0.4, (one, other)


@pytest.mark.parametrize("plan", ["gables", "neon", "eaves"])
def test_culling_drops_buildings_but_none_that_shows(renderer, monkeypatch, plan):
    take = built_as(plan, "city")
    culled, triangles = picture(renderer, take), renderer.cost.triangles
    monkeypatch.setattr(town, "showing", lambda eye, heading, lots, *heights: np.ones(len(lots), bool))
    assert (np.abs(picture(renderer, take) - culled) > 8).mean() < 0.001
    assert triangles < renderer.cost.triangles


def test_a_flight_meets_no_wires_or_walkways():
    for plan in PLANS:
        take = built_as(plan, "city")
        for batch in stage(take)(take.shot.start).batches:
            from_streets = np.abs((batch.matrices[:, :2, 3] + town.BLOCK / 2) % town.BLOCK - town.BLOCK / 2)
            if batch.is_building and (from_streets < 1).any():
                assert batch.piece.meshes[0]["position"][:, 2].min() >= town.HEADROOM
