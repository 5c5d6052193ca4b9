"""What every built-in location must hold to."""

from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from staging import climax_take, identity_of, middle, takes_of

from songstage.engine.direction.shot import Size
from songstage.engine.direction.vantage import Vantage
from songstage.engine.locations.catalog import LOCATION_FILES, location_card
from songstage.engine.locations.clearance import crosses, obstructions
from songstage.engine.locations.plugins import parts_fault
from songstage.engine.look.vocabulary import entries
from songstage.engine.look.worlds import WORLDS
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.located import located
from songstage.engine.scenes.take import SIGNAL_MARGIN
from songstage.engine.transforms import placed

SEEDS = range(4)
every_location = pytest.mark.parametrize("name", LOCATION_FILES)


def layout(place):
    return [part.copies.round(3).tobytes() for part in place.parts if isinstance(part, Prop)]


@every_location
def test_each_song_gets_a_sound_place_of_its_own(name):
    assert {*location_card(name).tags} <= {*entries()}
    layouts = []
    for seed in SEEDS:
        take = climax_take(identity_of(seed, world=list(WORLDS)[3 * seed % len(WORLDS)]), location=name)
        place, t = located(take).place, middle(take.shot)
        assert not parts_fault([*place.parts, *place.moving(t)])
        assert {vantage.size for vantage in place.vantages} == {*get_args(Size)}
        assert not list(obstructions(place, t)), seed
        layouts.append(layout(place))
    assert all(one != other for one, other in combinations(layouts, 2))


@every_location
def test_a_frame_is_the_same_whichever_chunk_draws_it(device, name):
    take = next(takes_of(identity_of(2), location=name))
    renderer, t = Renderer(device, (136, 240), "draft"), middle(take.shot)

    def drawn(take, *times):
        for time in times:
            renderer.draw(take, time, 1 / 30)
        return renderer.rgb()

    alone = drawn(replace(take, signals=take.signals.window(t - SIGNAL_MARGIN, t + SIGNAL_MARGIN)), t)
    assert np.array_equal(alone, drawn(take, t - 1, t))
    assert alone.std() > 8
    renderer.release()


def test_a_prop_in_the_way_is_found():
    take = climax_take(identity_of(0), location="nave")
    wall = Prop(shapes.box((0.2, 2, 3)), Material(), placed((3, 0, 0)))
    assert crosses([wall], np.array([(5.0, 0, 1), (5, 4, 1), (2, 0, 1)]), np.array([0.0, 0, 1])).tolist() == [
        True,
        False,
        False,
    ]
    vantages = [
        Vantage("wide", (5, -1, 1), (5, 1, 1)),
        Vantage("wide", (2, 0, 1), (4, 0, 1)),
        Vantage("close", (2, 0, 1), (2, 1, 1)),
    ]
    place = replace(located(take).place, parts=[wall], moving=lambda t: [], vantages=vantages, mark=(0, 0, 0))
    assert list(obstructions(place, 0)) == [
        "from vantage 0, props hide most of the lead",
        "vantage 1 runs through a prop",
    ]
