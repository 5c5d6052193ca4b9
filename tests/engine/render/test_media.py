from dataclasses import replace
from fractions import Fraction
from typing import get_args

import numpy as np
import pytest
from staging import climax_take, identity_of, middle

from songstage.engine.colour import LINEAR_LIGHT, encoded
from songstage.engine.look.identify import restyled
from songstage.engine.look.lighting import Medium
from songstage.engine.look.worlds import WORLDS
from songstage.engine.metrics.flash import measure_flash
from songstage.engine.metrics.reduce import sample_frame
from songstage.engine.render.renderer import Renderer

WORLD_OF = dict(
    zip(get_args(Medium), ("inkwash", "papercut", "pixelart", "monochrome", "poster"), strict=True)
)


@pytest.fixture(scope="module")
def renderers(device):
    made = [Renderer(device, size, "draft") for size in ((432, 240), (864, 480))]
    yield made
    for renderer in made:
        renderer.release()


def take_in(medium, **options):
    identity = restyled(identity_of(2), WORLD_OF[medium], ())
    take = climax_take(identity, scene="procession", **options)
    lighting = WORLDS[identity.world].light_for_location(identity.palette, 1)
    assert lighting.medium == medium
    return replace(take, shot=take.shot.model_copy(update={"lighting": lighting}))


def drawn(renderer, take, t):
    renderer.draw(take, t, 1 / 30)
    return renderer.rgb()


@pytest.mark.parametrize("medium", WORLD_OF)
def test_a_medium_is_one_picture_at_any_size(renderers, medium):
    take = take_in(medium)
    lights = (LINEAR_LIGHT[drawn(it, take, middle(take.shot))] for it in renderers)
    small, large = (
        255 * encoded(light.reshape(30, side, 54, side, 3).mean(axis=(1, 3)))
        for light, side in zip(lights, (8, 16), strict=True)
    )
    assert np.abs(small - large).mean() < 6 < small.std() / 4


def test_pixel_art_does_not_flash(renderers):
    take, samples = take_in("pixel_art", bpm=200.0), []
    for frame in range(34):
        renderers[0].draw(take, take.shot.start + frame / 30, 1 / 30)
        samples.append(sample_frame(renderers[0].yuv()))
    assert measure_flash(samples, Fraction(30)).worst <= 3


def test_a_medium_fades_with_its_paper(renderers):
    take = take_in("ink_wash")
    fading = replace(take, shot=take.shot.model_copy(update={"fade_in": 1.0}))
    full, faded = (LINEAR_LIGHT[drawn(renderers[0], it, take.shot.start)].mean() for it in (take, fading))
    assert faded / full == pytest.approx(fading.shot.exposure(take.shot.start), abs=0.05)


def test_pixel_art_is_whole_cells_of_its_inks(device):
    renderer, take = Renderer(device, (640, 360), "draft"), take_in("pixel_art")
    cells = drawn(renderer, take, middle(take.shot)).reshape(180, 2, 320, 2, 3)
    renderer.release()
    assert np.ptp(cells, axis=(1, 3)).max() == 0
    assert 8 < len(np.unique(cells[:, 0, :, 0].reshape(-1, 3), axis=0)) < len(take.shot.lighting.inks)


def test_a_location_that_is_drawn_small_is_painted_at_full_size(device):
    renderer = Renderer(device, (720, 720), "draft")
    take = climax_take(restyled(identity_of(2), "pixelart", ()), location="nave")
    renderer.draw(take, middle(take.shot), 1 / 30)
    cells = renderer.yuv()[:720].reshape(180, 4, 180, 4)
    renderer.release()
    assert np.ptp(cells, axis=(1, 3)).max() == 0
    assert cells.std() > 15


def test_a_medium_shows_in_a_frame_that_is_supersampled_past_its_rows(device):
    take, renderer = take_in("ink_wash"), Renderer(device, (400, 226), "draft")
    assert drawn(renderer, take, middle(take.shot)).std() > 20
    renderer.release()
