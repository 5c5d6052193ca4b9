import wave
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from staging import GROUNDS, SCENES, climax_take, identity_of

from songstage.engine.audio.analysis import analyze
from songstage.engine.direction.plan import direct
from songstage.engine.direction.steering import Steering
from songstage.engine.metrics.flash import measure_flash
from songstage.engine.metrics.reduce import reduce_frame, sample_frame
from songstage.engine.metrics.sync import measure_sync
from songstage.engine.render.device import open_device
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.catalog import cards
from songstage.pipeline.authoring.bench.synthetic_band import Band
from songstage.pipeline.authoring.check.stress_song import STRESS_BAND

FPS = Fraction(30)


@pytest.fixture(scope="module")
def film():
    device = open_device()
    renderer = Renderer(device, (212, 120), "draft")

    def drawn(take, seconds):
        first = round(take.shot.start * FPS)
        frames, samples = [], []
        for frame in range(first, first + round(seconds * FPS)):
            renderer.draw(take, float(frame / FPS), float(1 / FPS))
            frames.append(reduce_frame(planes := renderer.yuv()))
            samples.append(sample_frame(planes))
        return samples, frames, first

    yield drawn
    device.context.release()


@pytest.mark.parametrize("scene", SCENES)
def test_a_blast_beat_at_200_bpm_moves_on_the_beat_and_does_not_flash(film, scene):
    take = climax_take(identity_of(SCENES.index(scene)), bpm=200.0, band=STRESS_BAND, scene=scene)
    samples, frames, first = film(take, 1.8)
    assert measure_flash(samples, FPS).worst <= 3
    beats = (take.shot.start + 0.3 * np.arange(7)).tolist()
    assert measure_sync(frames, FPS, beats=beats, cuts=[], first_frame=first).ratio > 1


@pytest.mark.slow
@pytest.mark.parametrize("scene", ["assembly", "rose-window", *sorted({*GROUNDS} - {*SCENES})])
def test_five_kicks_a_second_do_not_flash(film, scene):
    """They are worse than faster ones, since each has time to decay before the next."""
    band = Band(kick="x.", snare=".x..x.x.", hat="x", crash="x...", bass="x.")
    take = climax_take(identity_of(GROUNDS.index(scene)), bpm=150.0, band=band, scene=scene)
    assert measure_flash(film(take, 1.5)[0], FPS).worst <= 3


@pytest.mark.parametrize("world", ["eclipse", "cyanotype"])
def test_the_light_bed_under_both_overlays_at_their_most_does_not_flash(film, world):
    most = {"light-bed": {"glow": 2, "orbit": 0.4}, "particles": {"amount": 1, "size": 2.5, "speed": 2}}
    layers = ["particles", "activity-line"]
    take = climax_take(
        identity_of(3, world=world),
        bpm=200.0,
        band=STRESS_BAND,
        scene="light-bed",
        layers=layers,
        params=most,
    )
    assert measure_flash(film(take, 1.5)[0], FPS).worst <= 3


def test_noise_bursts_at_8_hz_do_not_flash(film, tmp_path):
    rate = 22050
    bursts = np.random.default_rng(0).uniform(-1, 1, 12 * rate) * (np.arange(12 * rate) * 8 / rate % 1 < 0.5)
    with wave.open(str(tmp_path / "bursts.wav"), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((30000 * bursts).astype("<i2").tobytes())
    score, signals = analyze(tmp_path / "bursts.wav")
    identity = identity_of(0, world="afterglow")
    shot = max(
        direct(score, identity, cards(), Steering(scene="rose-window")).shots, key=lambda shot: shot.tension
    )
    take = replace(climax_take(identity, scene="rose-window"), shot=shot, signals=signals)
    assert measure_flash(film(take, 2)[0], FPS).worst <= 3
