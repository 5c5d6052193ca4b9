import pytest
from staging import identity_of, plan_of, song

from songstage.engine.direction.plan import direct
from songstage.engine.direction.steering import Steering
from songstage.engine.errors import UserError
from songstage.engine.locations.catalog import LOCATION_FILES, location_cards
from songstage.engine.scenes.catalog import cards

SEEDS = range(12)


def shown(seed=0, **steering):
    return {(shot.section, shot.scene, shot.location) for shot in plan_of(seed, **steering).shots}


def test_a_film_is_all_in_a_few_locations_unless_a_scene_is_added():
    for seed in SEEDS:
        assert {scene for _, scene, _ in shown(seed)} == {"performance"}
        assert 3 <= len({where for *_, where in shown(seed)}) <= 5
    assert any(
        scene == "assembly" for seed in SEEDS for _, scene, _ in shown(seed, scenes={"add": ["assembly"]})
    )


def test_the_nearer_pin_wins():
    pins = shown(location="nave", sections={1: {"scene": "rift"}, 2: {"location": "forest"}})
    assert {(scene, where) for section, scene, where in pins if section not in (1, 2)} == {
        ("performance", "nave")
    }
    assert {it for it in pins if it[0] in (1, 2)} == {(1, "rift", None), (2, "performance", "forest")}
    assert (3, "performance", "nave") in shown(scene="rift", sections={3: {"location": "nave"}})
    assert all(where for *_, where in shown(scene="performance"))


def test_locations_can_be_chosen_avoided_or_turned_off():
    def places(**steering):
        return {where for seed in SEEDS for *_, where in shown(seed, **steering)} - {None}

    assert places(locations={"use": ["nave"]}) == {"nave"}
    assert "nave" not in places(locations={"avoid": ["nave"]})
    assert not places(locations={"avoid": list(LOCATION_FILES)})
    assert not places(scenes={"use": ["rift", "void"]})


@pytest.mark.parametrize(
    ("steering", "words"),
    [
        ({"location": "naves"}, "there is no location 'naves': did you mean 'nave'"),
        ({"location": "nave", "scene": "rift"}, "set only one of `scene` and `location`"),
    ],
)
def test_a_mistake_is_named(steering, words):
    with pytest.raises(UserError, match=words):
        shown(**steering)


def test_a_new_location_changes_no_film_that_it_wins_nothing_of():
    def plan(seed, locations):
        return direct(song()[0], identity_of(seed), cards(), Steering(), locations)

    others = [card for card in location_cards() if card.name != "nave"]
    untouched = [seed for seed in SEEDS if all(where != "nave" for *_, where in shown(seed))]
    assert untouched and all(plan(seed, others) == plan_of(seed) for seed in untouched)
