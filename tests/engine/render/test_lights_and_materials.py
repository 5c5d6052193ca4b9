"""Each term of the lighting alone, on a small set: a floor, a ball, and a camera on the x axis."""

from dataclasses import replace

import numpy as np
import pytest
from staging import climax_take, identity_of

from songstage.engine.colour import LINEAR_LIGHT
from songstage.engine.direction.camera import Camera, Subject
from songstage.engine.errors import UserError
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import all_lights, lamps, spots
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Gobo, Illumination, Scenery
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.catalog import stage
from songstage.engine.scenes.frame import NO_MARKINGS, Frame, Lamp, Shadowed
from songstage.engine.transforms import placed

SIZE, T = (240, 240), 50.0
CENTRE, BLACK, RED, GREEN = np.array([0, 0, 1.0]), (0, 0, 0), (1, 0, 0), (0, 1, 0)
CAMERA = Camera(np.array([6, 0, 2.0]), Subject(CENTRE, 1), 0.5, (0, 0), (0, 0), 0, 0, 0)
MATTE = Material((0.5, 0.5, 0.5), roughness=1)
FLOOR = Prop(shapes.plane(40, 40), MATTE)


def ball(material, at=CENTRE, radius=0.8):
    return Prop(shapes.sphere(radius, 48), material, placed(at))


def at(picture, point):
    """The linear colour at which a point shows."""
    axes, lens = CAMERA.view(1)
    right, up, depth = axes @ (point - CAMERA.position)
    column, row = (120 + 120 * np.array([right, -up]) / depth / lens).astype(int)
    return LINEAR_LIGHT[picture[row, column]]


@pytest.fixture(scope="module")
def take():
    return climax_take(identity_of(1, world="nocturne"), scene="solo")


@pytest.fixture(scope="module")
def renderer(device):
    return Renderer(device, SIZE, "draft")


@pytest.fixture(scope="module")
def draw(renderer, take):
    sky = Site(take.identity, take.shot, take.rhythm).indoors(BLACK, 0, key_elevation=0.8, bloom_power=0)

    def draw(props, lights=(), moving=(), particles=(), mirror=None, t=T, **illumination):
        light = Illumination(**dict.fromkeys(("key", "above", "below"), BLACK) | illumination)
        scenery = Scenery(tuple(props), all_lights(lights), light, CENTRE + np.array([0, 0, 1]), mirror)
        frame = Frame(
            CAMERA, np.pi / 2, [], Lamp(CENTRE, 1, 0), NO_MARKINGS, sky, shadowed=Shadowed(CENTRE, 12, 6)
        )
        frame = replace(frame, scenery=scenery, props=moving, particles=particles)
        renderer.draw_frames(take, lambda _: frame, t, 1 / 30)
        return renderer.rgb()

    return draw


def test_a_lamp_gives_its_colour_at_its_reach_and_a_spot_only_inside_its_cone(draw):
    assert at(draw([FLOOR], [lamps((0, 0, 2), (0.4, 0.4, 0.4), 2)]), (0, 0, 0)) == pytest.approx(
        [0.22] * 3, abs=0.03
    )
    picture = draw([FLOOR], [spots((0, 0, 4), (0, 0, 0), GREEN, 0.2)])
    assert at(picture, (0, 0, 0))[1] > 0.4 and at(picture, (0, 1.2, 0)).max() < 0.01


def test_a_beam_shows_in_haze_and_ends_at_what_is_in_front_of_it(draw):
    beam = [spots((-2, 0, 6), (-2, 0, 0), GREEN, 0.15, on_surfaces=False)]
    clear, hazy = draw([ball(MATTE)], beam), draw([ball(MATTE)], beam, haze=0.1)
    assert at(clear, (-2, 0, 3))[1] < 0.005 and at(hazy, (-2, 0, 3))[1] > 0.1
    assert at(hazy, (-2, 1.5, 3))[1] < 0.005 and at(hazy, CENTRE)[1] < 0.005


@pytest.mark.parametrize("still", [True, False])
def test_props_cast_shadows_on_surfaces_and_in_the_air(draw, still):
    casters = {"props": [FLOOR, ball(MATTE)]} if still else {"props": [FLOOR], "moving": [ball(MATTE)]}
    picture = draw(**casters, key=(1, 1, 1))
    assert at(picture, (0, -1.1, 0)).max() < 0.01 and at(picture, (0, 1.1, 0)).min() > 0.3
    roof = Prop(shapes.plane(60, 60), MATTE, placed((0, 0, 6)))
    assert (
        draw([roof], key=(1, 1, 1), shafts=0.02).mean() < 2 < 40 < draw([], key=(1, 1, 1), shafts=0.02).mean()
    )


def test_a_gobo_tints_the_key(draw):
    tinted = at(draw([FLOOR], key=(1, 1, 1), gobo=Gobo(Texture.of(np.full((4, 4, 3), GREEN)), 2)), (0, 0, 0))
    assert tinted[1] > 0.3 and tinted[0] < 0.01


def test_light_shines_through_a_leaf_and_not_through_a_board(draw):
    def lit_from_behind(material):
        return at(draw([Prop(shapes.card(2, 2), material)], [lamps((-1, 0, 1), (1, 1, 1), 1)]), CENTRE).max()

    assert lit_from_behind(MATTE) < 0.01 < 0.2 < lit_from_behind(materials.foliage((0.5, 0.5, 0.5)))


@pytest.mark.parametrize("side", [(9, 0, 2), (0, 9, 2), (0, -9, 2), (0, 0, 11)])
def test_metal_reflects_its_surroundings_where_they_are(draw, side):
    lamp = ball(materials.glowing(GREEN, 1), side, 2.5)
    toward, view = (it / np.linalg.norm(it) for it in (side - np.array([0, 0, 2]), CAMERA.position - CENTRE))
    facing = CENTRE + 0.8 * (toward + view) / np.linalg.norm(toward + view)
    assert at(draw([lamp], moving=[ball(materials.polished())]), facing)[1] > 0.5
    assert at(draw([lamp], moving=[ball(MATTE)]), facing)[1] < 0.01


def test_a_floor_mirrors_and_glass_is_seen_through(draw):
    props = [replace(FLOOR, material=materials.polished()), ball(materials.glowing(GREEN, 0.5))]
    assert at(draw(props, mirror=0), -CENTRE)[1] > 0.3
    pane = Prop(shapes.card(2, 3), materials.glass().but(opacity=0.3), placed((2, 0, 0)))
    assert 0.2 < at(draw([*props, pane]), CENTRE)[1] < 0.9 * at(draw(props), CENTRE)[1]


def test_a_texture_holds_still_on_a_moving_prop(draw):
    def stone(y):
        picture = draw(
            [],
            moving=[Prop(shapes.card(3, 3), materials.stone().but(size=1), placed((0, y, 0)))],
            above=(2, 2, 2),
        )
        return [at(picture, (0, y + across, up))[1] for across in np.linspace(-1, 1, 9) for up in (0.5, 1, 2)]

    assert np.corrcoef(stone(0), stone(0.7))[0, 1] > 0.7


def test_particles_fall_and_hide_behind_props(draw):
    snow = [Particles(300, (-3, -2, 0), (-2, 2, 3), (1, 1, 1), radius=0.04, velocity=(0, 0, -1), wander=0)]
    assert not np.array_equal(draw([], particles=snow), draw([], particles=snow, t=T + 0.2))
    assert draw([Prop(shapes.card(20, 20), MATTE, placed((0, 0, -5)))], particles=snow).max() <= 1


def test_too_many_lights_are_refused(draw):
    with pytest.raises(UserError, match="33 lights, and may have 32"):
        draw([FLOOR], [lamps(np.zeros((33, 3)), RED, 1)])


def test_a_scene_on_the_plain_can_have_props_and_lights(renderer, take):
    frame = stage(take)(T)

    def green(**added):
        renderer.draw_frames(take, lambda _: replace(frame, **added), T, 1 / 30)
        return renderer.rgb()[..., 1].mean()

    assert green(lights=lamps((0, 0, 6), (0, 3, 0), 10)) > green() + 5
    assert green(props=[ball(materials.glowing(GREEN), (0, 0, 8), 6)]) > green() + 5
