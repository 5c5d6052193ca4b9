from dataclasses import replace

import av
import numpy as np
import pytest
from staging import SCENES, climax_take, identity_of, middle, takes_of

from songstage.engine.direction.steering import Effects
from songstage.engine.look.palette import Palette
from songstage.engine.look.worlds import WORLDS
from songstage.engine.render.renderer import Renderer

SIZE = (426, 242)  # not a whole number of work groups, or of packed samples


@pytest.fixture(scope="module")
def renderer(device):
    return Renderer(device, SIZE, "draft")


def drawn(renderer, take, t=None):
    renderer.draw(take, middle(take.shot) if t is None else t, 1 / 30)
    return renderer.rgb().astype(float)


def drawn_once(device, take, size=SIZE, quality="draft", **effects):
    renderer = Renderer(device, size, quality, Effects(**effects))
    picture = drawn(renderer, take)
    renderer.release()
    return picture


@pytest.mark.parametrize("world", WORLDS)
def test_every_scene_shows_in_every_world(renderer, world):
    pictures = [drawn(renderer, climax_take(identity_of(2, world=world), scene=scene)) for scene in SCENES]
    for picture in pictures:
        luma = picture @ (0.2126, 0.7152, 0.0722)
        assert np.mean(luma > 8) > 0.95
        assert np.mean(luma >= 250) < 0.02
        assert luma.std() > 15
    assert min(np.abs(a - b).mean() for index, a in enumerate(pictures) for b in pictures[:index]) > 3


@pytest.mark.parametrize("world", WORLDS)
def test_the_overlays_show_and_the_light_bed_is_lit_in_every_world(renderer, world):
    def shown(scene, *layers):
        return drawn(renderer, climax_take(identity_of(2, world=world), scene=scene, layers=layers))

    bare = shown("solo")
    for overlay in "particles", "activity-line":
        assert 0.002 < np.mean(np.abs(shown("solo", overlay) - bare).max(axis=2) > 12) < 0.3
    luma = shown("light-bed") @ (0.2126, 0.7152, 0.0722)
    assert np.mean(luma > 16) > 0.4 and np.mean(luma >= 250) < 0.02 and luma.std() > 15


def test_a_frame_does_not_depend_on_what_was_drawn_before(renderer):
    take = climax_take(identity_of(1, world="nocturne"), scene="assembly")
    first = drawn(renderer, take)
    drawn(renderer, climax_take(identity_of(2, world="poster"), scene="procession"))
    drawn(renderer, climax_take(identity_of(2), scene="light-bed", layers=["solo", "particles"]))
    assert np.array_equal(drawn(renderer, take), first)


def test_the_planes_are_the_same_picture_in_bt709(renderer):
    # The standards agree on greys and differ most on greens, so the picture is green wherever it looks.
    green = Palette(shade=150, light=140, accent=145, saturation=1.3, far_shade=150, far_light=140)
    picture = drawn(renderer, climax_take(identity_of(1, world="afterglow", palette=green), scene="rift"))
    frame = av.VideoFrame.from_ndarray(renderer.yuv(), "yuv420p")

    def error(colorspace):
        return np.abs(frame.reformat(format="rgb24", src_colorspace=colorspace).to_ndarray() - picture).mean()

    assert error("itu709") < 0.6 * error("itu601")
    assert renderer.yuv()[: SIZE[1]] == pytest.approx(
        16 + 219 / 255 * picture @ (0.2126, 0.7152, 0.0722), abs=0.51
    )


def test_a_thumbnail_is_a_larger_frame_shrunk(device):
    take = climax_take(identity_of(1, world="haze"))
    large = drawn_once(device, take, (448, 252))
    assert drawn_once(device, take, (64, 36)) == pytest.approx(
        large.reshape(36, 7, 64, 7, 3).mean(axis=(1, 3)), abs=0.51
    )


@pytest.mark.parametrize("quality", ["standard", "final"])
def test_quality_buys_samples_and_not_another_picture(device, renderer, quality):
    take = climax_take(identity_of(1, world="haze"), scene="assembly")
    difference = drawn_once(device, take, quality=quality) - drawn(renderer, take)
    # Samples may sharpen and smooth within a pixel or two, so pictures are compared at half the size.
    halved = difference.reshape(SIZE[1] // 2, 2, SIZE[0] // 2, 2, 3).mean(axis=(1, 3))
    assert 0 < np.abs(halved).mean() < 3
    assert abs(difference.mean()) < 1


@pytest.mark.parametrize("effect", Effects.model_fields)
def test_each_effect_has_a_switch(device, renderer, effect):
    take = next(
        take
        for take in takes_of(
            identity_of(1, world="haze" if effect == "haze" else "gallery"), scene="assembly"
        )
        if take.shot.size == "close"
    )
    assert np.abs(drawn_once(device, take, **{effect: False}) - drawn(renderer, take)).max() > 8


def test_every_fill_and_edge_draws_differently(device):
    renderer = Renderer(device, (640, 360), "draft")
    for world, field, styles in (
        ("poster", "fill", ("flat", "hatch", "stipple", "halftone", "hollow")),
        ("nocturne", "edge", ("bevel", "ink", "light")),
    ):
        take = climax_take(identity_of(1, world=world), scene="rose-window")
        inks = [take.identity.ink.model_copy(update={field: style}) for style in styles]
        pictures = [
            drawn(renderer, replace(take, identity=take.identity.model_copy(update={"ink": ink})))
            for ink in inks
        ]
        assert min(np.abs(a - b).mean() for index, a in enumerate(pictures) for b in pictures[:index]) > 0.2
    renderer.release()


def test_calm_motion_moves_less(renderer):
    def change(**steering):
        take = climax_take(identity_of(1, world="haze"), scene="assembly", **steering)
        pictures = [drawn(renderer, take, take.shot.start + frame / 30) for frame in range(16)]
        return np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3)).max()

    assert change(motion="calm") < 0.7 * change()
