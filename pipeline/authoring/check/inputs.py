"""For each trait and input that a card can declare, pairs of fixtures that differ only in that input."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import FULL_SCALE, RATE, SPECTRUM_BANDS, Signals, stored
from songstage.engine.direction.rhythm import DRUMS
from songstage.engine.look.form import form_of, profile_of
from songstage.engine.look.identity import Lattice
from songstage.engine.look.personality import Temperament
from songstage.engine.rng import Rng
from songstage.engine.scenes.params import BANDS
from songstage.engine.scenes.sources import Sources, scene_source
from songstage.pipeline.authoring.check.fixture import MOMENT, CheckFixture

# Changing these inputs would also change the picture beneath, so the shader gets a constant instead.
STUBS = {"depth": "#define scene_depth(uv) 1e4\n", "previous": "#define previous(uv) vec3(0.0)\n"}
# Values for the parts' curves that differ from 0, also as a phase or within the octave.
PLAYING: dict[str, ArrayLike] = {
    "struck": 1, "held": 1, "count": 5.4, "pitch": (43, 7, 79), "minor": 1, "phrase": 1.4,
    "voice": 1, "key": (7, 2),
}  # fmt: skip


def contrasts(fixture: CheckFixture, declared: str) -> Iterator[tuple[CheckFixture, CheckFixture]]:
    """The scene reacts to the input `declared` if the pictures of any pair differ."""
    identity, signals = fixture.song.identity, fixture.song.signals
    match declared:
        case "low" | "mid" | "high":
            silent, loud = (_with_constant_band(signals, BANDS[declared], level) for level in (0, 1))
            yield fixture.with_signals(silent), fixture.with_signals(loud)
        case "beat":
            beat = signals.curves["beat"] + round(1.4 * FULL_SCALE)
            counts = {"beat": beat, "bar": beat // fixture.shot.metre}
            moved = {name: np.roll(signals.curves[name], RATE // 3, axis=0) for name in ("accent", "surge")}
            yield fixture, fixture.with_signals(Signals(signals.curves | counts | moved))
        case "parts":
            yield _holding(fixture, **dict.fromkeys(PLAYING, 0)), _holding(fixture, **PLAYING)
            # Without liveliness, a fill or a stop leaves the camera and the lights alone.
            still = fixture.with_shot(liveliness=0)
            yield _holding(still, fill=0, stop=0), _holding(still, fill=0.8, stop=1)
        case "spectrum":
            yield (
                _holding(fixture, spectrum=0),
                _holding(fixture, spectrum=np.linspace(1, 0.4, SPECTRUM_BANDS)),
            )
        case "tension":
            yield fixture, fixture.with_shot(tension=0.1)
        case "lattice":
            others = (name for name in get_args(Lattice) if name != identity.lattice)
            yield from ((fixture, fixture.with_identity(lattice=name)) for name in others)
        case "ink":
            inks = {"fill": "flat", "line_weight": 0.9}, {"fill": "halftone", "line_weight": 1.7}
            fine, bold = (fixture.with_identity(ink=identity.ink.model_copy(update=ink)) for ink in inks)
            yield fine, bold
        case "waveform":
            now = np.abs(np.arange(len(signals.curves["level"])) / RATE - MOMENT) < 0.1
            level = signals.curves["level"] * now[:, None]
            yield fixture, fixture.with_signals(Signals(signals.curves | {"level": level}))
        case "field":
            forms = (
                form_of(identity.personality, identity.protagonist.profile, Rng(seed)) for seed in (0, 1)
            )
            yield from ((fixture, fixture.with_identity(protagonist=form)) for form in forms)
        case "depth" | "previous":
            if fixture.card.kind != "model":
                file, sources = scene_source(fixture.card.name), fixture.sources
                stubbed = (STUBS[declared] + sources.text(file)).encode()
                original = replace(fixture, beneath="solo")
                yield original, replace(original, sources=Sources({**sources.own, file: stubbed}))
        case trait:
            yield _with_trait(fixture, trait, 0.05), _with_trait(fixture, trait, 0.95)


def _holding(fixture: CheckFixture, **values: ArrayLike) -> CheckFixture:
    """Holds each named curve at a value."""
    curves = fixture.song.signals.curves
    held = {
        name: np.broadcast_to(stored(value, np.int32), curves[name].shape) for name, value in values.items()
    }
    return fixture.with_signals(Signals(curves | held))


def _with_constant_band(signals: Signals, band: int, level: float) -> Signals:
    curves = {name: signals.curves[name].copy() for name in ("level", "hit", "presence", "accent", "struck")}
    for name, curve in curves.items():
        curve[:, DRUMS[band] if name == "struck" else band] = level * FULL_SCALE
    return Signals(signals.curves | curves | {"travel": curves["level"].cumsum(axis=0)})


def _with_trait(fixture: CheckFixture, trait: str, value: float) -> CheckFixture:
    """Sets a trait and rebuilds the shaders' form. Actors stay, or all model scenes would seem to react."""
    identity = fixture.song.identity
    personality, rng = identity.personality, Rng(identity.seed)
    if trait in Temperament.model_fields:
        temperament = personality.temperament.model_copy(update={trait: value})
        personality = personality.model_copy(update={"temperament": temperament})
    else:
        personality = personality.model_copy(update={trait: value})
    form = form_of(personality, profile_of(personality, rng.fork("profile")), rng.fork("protagonist"))
    return fixture.with_identity(personality=personality, protagonist=form)
