"""What is played, as it shows in the pixels."""

from dataclasses import replace

import numpy as np
import pytest
from staging import climax_take, identity_of

from songstage.engine.audio.signals import Signals
from songstage.engine.metrics.reduce import reduce_frame
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.sources import Sources
from songstage.pipeline.authoring.bench.synthetic_band import Band

pytestmark = pytest.mark.slow

FPS = 20
# At 120 BPM: kicks on the downbeat and after the second and third beats, and a snare on the fourth.
SYNCOPATED = Band(kick="x.....x...x.....", snare="............x...", hat="x.")
OFF_BEAT_KICKS, EMPTY_BEATS = (0.75, 1.25), (0.5, 1.0)  # seconds into the bar
DISC = "cover(length(at.frame) - 0.2 - 0.6 * ({}), frame_pixel)"


@pytest.fixture(scope="module")
def renderer(device):
    return Renderer(device, (192, 108), "draft")


def in_second_bar(scene, seed=0):
    """A take that has landed its drop, and the time of a bar line in it."""
    take = climax_take(identity_of(seed), band=SYNCOPATED, scene=scene)
    return replace(take, shot=take.shot.model_copy(update={"winds_up": False})), take.shot.start + 2


def own_shader(light, card="", before=""):
    take, bar = in_second_bar("corolla")
    head = f'/* card\nfamily = "minimal"\nabout = ""\n{card}\n*/\n{before}\n'
    text = f"{head}vec4 scene(Point at) {{ return vec4(vec3(0.5 * {light}), 1.0); }}"
    return replace(
        take, shot=take.shot.showing("own"), sources=Sources({"scenes/own.glsl": text.encode()})
    ), bar


def picture(renderer, take, t):
    renderer.draw(take, t, 1 / FPS)
    return reduce_frame(renderer.yuv()).astype(float)


def change(renderer, take, times):
    """Mean levels a frame, over the two frames that begin with each of `times`."""
    clips = [[picture(renderer, take, t + frame / FPS) for frame in (-1, 0, 1)] for t in times]
    return np.abs(np.diff(clips, axis=1)).mean()


def on_the_grid(take):
    """The same song as if no stroke had been heard, so that only its beat is followed."""
    curves = take.signals.curves
    unheard = {name: 0 * curves[name] for name in ("played", "drumming", "struck")}
    return replace(take, signals=Signals(curves | unheard))


def kicks_over_empty_beats(renderer, take, bar):
    kicks, empty = (change(renderer, take, np.add(bar, times)) for times in (OFF_BEAT_KICKS, EMPTY_BEATS))
    return kicks / max(empty, 0.01)


@pytest.mark.parametrize(("scene", "seed"), [("assembly", 0), ("pylon-field", 1), ("corolla", 2)])
def test_our_scenes_move_on_syncopated_kicks_and_rest_on_beats_without_one(renderer, scene, seed):
    take, bar = in_second_bar(scene, seed)
    assert kicks_over_empty_beats(renderer, take, bar) > 1.5
    assert kicks_over_empty_beats(renderer, on_the_grid(take), bar) < 0.7


@pytest.mark.parametrize(
    ("value", "card"),
    [
        ("accent.x", ""),
        ("kick.struck", 'consumes = ["parts"]'),
        ("param.size", '[params]\nsize = { range = [0, 1], default = 0, about = "", drive = "struck.kick" }'),
    ],
)
def test_a_disc_that_answers_to_the_kick_swells_on_each_and_on_nothing_else(renderer, value, card):
    take, bar = own_shader(DISC.format(value), card)
    lit = np.array([picture(renderer, take, bar + frame / FPS).mean() for frame in range(-1, 2 * FPS - 1)])
    assert (np.flatnonzero(np.diff(lit) > 1) / FPS).tolist() == [0, *OFF_BEAT_KICKS]


def test_a_shader_reads_the_spectrum_from_low_to_high(renderer):
    take, bar = own_shader("step(1.0 - at.uv.y, spectrum(at.uv.x))", 'consumes = ["spectrum"]')
    heights = (picture(renderer, take, bar + 0.75).mean(axis=2) > 100).mean(axis=0)
    expected = np.interp((np.arange(48) + 0.5) / 48, np.linspace(0, 1, 24), take.signals.spectrum(bar + 0.75))
    assert np.ptp(expected) > 0.2 and np.abs(heights - expected).max() < 0.07


def test_a_shader_that_does_not_ask_for_the_parts_may_use_their_names(renderer):
    names = "kick, snare, hat, tom, crash, bass, chord, lead, music, strokes, spectrum, Drum, Pitched, Music"
    take, bar = own_shader("1.0", before=f"float {names}, spectrum_bands;")
    assert picture(renderer, take, bar).mean() > 100
