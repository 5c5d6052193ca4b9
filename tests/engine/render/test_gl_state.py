"""GL's error flags stay clear, so that a real error shows, and the memory budget covers what is made."""

import math
from dataclasses import replace
from types import SimpleNamespace

import moderngl
import pytest
from staging import climax_take, identity_of, middle

from songstage.engine.render import budget
from songstage.engine.render.device import Canary, open_device
from songstage.engine.render.renderer import Renderer


@pytest.fixture
def gl():
    device = open_device()
    yield device
    device.context.release()


@pytest.mark.parametrize("scene", ["assembly", "marbling"])
def test_replacing_a_renderer_raises_no_gl_error(gl, scene):
    take = climax_take(identity_of(1), scene=scene)
    for _ in range(2):
        renderer = Renderer(gl, (64, 36), "draft")
        renderer.draw(take, middle(take.shot), 1 / 30)
        renderer.release()
        assert gl.context.error == "GL_NO_ERROR"
    assert gl.canary.alive()
    assert gl.context.error == "GL_NO_ERROR"


def test_a_fatal_error_shows_behind_another(gl):
    flags = ["GL_INVALID_OPERATION", "GL_OUT_OF_MEMORY"]

    class Driver(SimpleNamespace):
        """GL may keep several flags, and gives one of them for each glGetError."""

        error = property(lambda _: flags.pop(0) if flags else "GL_NO_ERROR")

    canary = Canary(Driver(framebuffer=gl.context.framebuffer, renderbuffer=gl.context.renderbuffer))
    assert not canary.alive()
    assert canary.alive()


def test_the_gpu_budget_covers_the_textures_of_a_layered_frame(gl, monkeypatch):
    sizes = []

    def count(name, bytes_of):
        make = getattr(moderngl.Context, name)

        def counted(*arguments, **options):
            sizes.append(bytes_of(made := make(*arguments, **options)))
            return made

        monkeypatch.setattr(moderngl.Context, name, counted)

    count("texture", lambda it: math.prod(it.size) * it.components * int(it.dtype[1]))
    count("depth_texture", lambda it: 4 * math.prod(it.size))
    count("depth_renderbuffer", lambda it: 4 * math.prod(it.size))
    count("buffer", lambda it: it.size)
    layers = ["solo", "particles", "activity-line"]
    take = climax_take(identity_of(1), scene="marbling", layers=layers, trails=0.2)

    def used(size):
        sizes.clear()
        renderer = Renderer(gl, size, "final")
        renderer._quality = replace(renderer._quality, samples=1)  # more would only take longer
        renderer.draw(take, take.shot.start, 1 / 30)
        renderer.release()
        return sum(sizes)

    small, large = used((240, 240)), used((480, 480))
    a_pixel = (large - small) / (480**2 - 240**2)
    print(f"{a_pixel:.0f} bytes a pixel, and {small - a_pixel * 240**2:.0f} besides")
    at_4k = small + a_pixel * 3840 * 2160
    assert at_4k + budget.ATLAS_BYTES < budget.gpu_memory(budget.worker_memory((3840, 2160))) < 2 * at_4k
