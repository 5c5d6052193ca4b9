"""Each kind of downtown, and the cars and trains in it."""

import numpy as np
import pytest
from staging import climax_take, identity_of, middle

from songstage.engine.easing import TAU
from songstage.engine.locations.clearance import obstructions
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.locations.library import downtown
from songstage.engine.locations.parts.craft import cars, trains
from songstage.engine.locations.site import Site
from songstage.engine.look.about import read_about
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import apply, placed

ASKED_BY = {
    "alley": "cyberpunk",
    "rooftop": "up on the roof",
    "platform": "the last train",
    "corner": "a taxi",
    "court": "basketball",
}


def site_of(seed, text="", world="nocturne"):
    take = climax_take(identity_of(seed, world=world, theme=read_about(text).theme), location="downtown")
    return Site(take.identity, take.shot, take.rhythm)


def assert_sound(props):
    """A zero normal or a flattened copy is shaded as NaN."""
    for prop in props:
        assert (np.linalg.det(prop.copies) > 1e-12).all()
        assert (np.linalg.norm(prop.mesh.normals[prop.mesh.faces], axis=-1) > 0.5).all()
        assert np.isfinite(prop.mesh.vertices["tint"]).all()


def points_of(props):
    return np.concatenate([apply(it.copies[:, None], it.mesh.points).reshape(-1, 3) for it in props])


@pytest.mark.parametrize("kind", downtown.KINDS)
def test_words_choose_a_kind(kind):
    assert site_of(0, ASKED_BY[kind]).kind(downtown.KINDS) == kind


@pytest.mark.parametrize(("seed", "world"), [(1, "nocturne"), (2, "gallery")])
@pytest.mark.parametrize("kind", downtown.KINDS)
def test_a_kind_is_within_its_budget_and_leaves_a_lane_to_run_in(kind, seed, world):
    site = site_of(seed, world=world)
    place, t = downtown.BUILDERS[kind](site), middle(site.shot)
    parts = [*place.parts, *place.moving(t)]
    props = [part for part in parts if isinstance(part, Prop)]
    assert_sound(props)
    assert sum(len(prop.copies) * len(prop.mesh.faces) for prop in props) <= 110_000
    assert sum(part["on_surfaces"].sum() for part in parts if isinstance(part, np.ndarray)) <= 6
    assert not list(obstructions(place, t))
    space = FreeSpace(place)
    for y in (-2.5, 0, 2.5):
        for heading in (0, np.pi):
            end = space.walk((0, y, 0), heading, 8)[-1]
            assert abs(end[0]) >= 8 and abs(end[2]) < 0.05, (y, heading)


@pytest.mark.parametrize("era", cars.ERAS)
@pytest.mark.parametrize("style", cars.STYLES)
def test_a_car_stands_on_its_wheels_and_rolls_without_slipping(style, era):
    car = cars.car(Rng(3), style, era)
    props = car.props(placed(), (1, 0, 0))
    assert_sound(props)
    assert points_of(props)[:, 2].min() == pytest.approx(0, abs=0.01)

    def wheels(travelled):
        props = car.props(placed((travelled, 0, 0)), 1, travelled=travelled)
        return next(prop for prop in props if prop.mesh is car.wheel).copies

    on_the_road = apply(np.linalg.inv(wheels(0)), wheels(0)[:, :3, 3] * (1, 1, 0))
    assert apply(wheels(0.01), on_the_road) == pytest.approx(apply(wheels(0), on_the_road), abs=1e-3)
    assert wheels(TAU * car.body.wheel)[:, :3, :3] == pytest.approx(wheels(0)[:, :3, :3])


@pytest.mark.parametrize("style", trains.STYLES)
def test_a_train_trails_behind_its_nose_and_clears_a_platform(style):
    props = trains.train(Rng(3), style).props(placed(), (1, 0, 0), 3)
    assert_sound(props)
    x, y, z = points_of(props).T
    assert x.max() < 0.2 and x.min() < -3 * trains.CARRIAGE
    assert abs(y).max() < trains.HALF_WIDTH + 0.1 and z.min() > -0.01
