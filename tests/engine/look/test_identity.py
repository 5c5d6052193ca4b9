from typing import get_args

import numpy as np
import pytest
from coloraide import Color
from staging import identity_of, summary

from songstage.engine.actors.cast import cast_actors
from songstage.engine.actors.mesh.validation import random_identity
from songstage.engine.actors.spec import Cast, ModelFile
from songstage.engine.look.identify import identify
from songstage.engine.look.identity import Identity, Lattice
from songstage.engine.look.palette import Palette
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng


@pytest.mark.parametrize(
    ("trait", "leaning", "opposite"),
    [
        ("angular", {"noisiness": 0.9, "tempo": 170}, {"noisiness": 0.1, "tempo": 70}),
        ("intricate", {"brightness": 0.9, "busyness": 0.9}, {"brightness": 0.1, "busyness": 0.1}),
        ("solid", {"dynamic_range": 0.1}, {"dynamic_range": 0.9}),
    ],
)
def test_the_audio_sets_a_trait_and_the_seed_only_varies_it(trait, leaning, opposite):
    high, low = (
        [getattr(identify(summary(**heard), seed, "song").personality, trait) for seed in range(30)]
        for heard in (leaning, opposite)
    )
    assert min(high) > max(low)
    assert len(set(high)) > 20


def test_specs_survive_json_and_follow_the_audio_and_the_seed():
    identity = identify(summary(), 1, "song")
    assert Identity.model_validate_json(identity.model_dump_json()) == identity
    cast = cast_actors(identity)
    assert Cast.model_validate_json(cast.model_dump_json()).digest() == cast.digest()
    others = identify(summary(), 2, "song"), identify(summary(), 1, "another")
    assert identity == identify(summary(), 1, "song")
    assert identity not in others


def test_every_world_lattice_and_archetype_is_drawn_and_a_cast_is_one_family():
    identities = [random_identity(seed) for seed in range(200)]
    casts = [cast_actors(identity).actors for identity in identities]
    assert {identity.world for identity in identities} == set(WORLDS)
    assert {identity.lattice for identity in identities} == set(get_args(Lattice))
    assert {cast[0].archetype for cast in casts} == {"figure", "creature"}
    assert all(len({actor.form.profile for actor in cast}) == 1 for cast in casts)
    assert all(len({actor.kit for actor in cast}) <= 3 for cast in casts)


def test_the_users_models_take_their_roles_and_leave_the_other_plans_alone():
    hero, base = (ModelFile(suffix=".glb", sha256=digit * 64) for digit in "12")
    plain, own = cast_actors(identity_of(3)).actors, cast_actors(identity_of(3), [base], hero).actors
    assert (own[0].archetype, own[0].kit) == ("imported", hero)
    assert own[1].kit == base
    assert [actor.plan for actor in own[1:3]] == [actor.plan for actor in plain[1:3]]


def test_hues_ease_the_short_way_round():
    palette = Palette(shade=350, light=30, accent=200, saturation=1, far_shade=0, far_light=0)
    assert Color("srgb-linear", palette.tone(0.7, 0.1, 0.5)).convert("oklch")["hue"] == pytest.approx(
        10, abs=0.5
    )


def test_a_new_option_never_reorders_the_others():
    for seed in range(50):
        before = Rng(seed).ranked("draw", {"a": 1, "b": 2, "c": 3})
        after = Rng(seed).ranked("draw", {"a": 1, "new": 2, "b": 2, "c": 3})
        assert [option for option in after if option != "new"] == before


def test_draws_follow_their_weights_and_a_cell_ignores_its_company():
    wins = [Rng(seed).weighted("draw", {"a": 1, "b": 3}) for seed in range(2000)]
    assert wins.count("b") / len(wins) == pytest.approx(0.75, abs=0.03)
    field = Rng(1).field("height", np.arange(-500, 500), 7)
    assert field[503] == Rng(1).field("height", 3, 7)
    assert (field.mean(), field.std()) == pytest.approx((0.5, 12**-0.5), abs=0.03)
