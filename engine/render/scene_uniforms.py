"""The defines and uniforms that shader and particle scenes get. shaders/lib/house.glsl declares them."""

import math
from functools import lru_cache
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.kit.assembly_rows import FIELD_DEFINES, field_uniforms
from songstage.engine.audio.signals import BASS, PARTS, RATE, Signals
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.look.identity import Lattice
from songstage.engine.look.palette import Palette
from songstage.engine.render.view import View
from songstage.engine.rng import Rng
from songstage.engine.scenes.params import BANDS, driven, heard, phases
from songstage.engine.scenes.stack import ShaderLayer, Stack, ground_luminance
from songstage.engine.scenes.take import SIGNAL_MARGIN, Take

WRAP = 1024  # the period of phases and positions: at 1024, float32 still resolves 1/8000
WAVEFORM_REACH = round(SIGNAL_MARGIN * RATE) - 1  # waveform samples on each side of the current time
# The stops of `ramp`: lightness, chroma, and the hue from the palette's shade (0) to its light (1).
RAMP = (0.15, 0.04, 0), (0.32, 0.09, 0.1), (0.52, 0.13, 0.45), (0.74, 0.13, 0.9), (0.95, 0.04, 1)


def declarations(card: SceneCard) -> str:
    """GLSL declarations of a card's params, phases and textures."""
    rates = [name for name, param in card.params.items() if param.rate]
    lines = [
        f"uniform struct {block.title()}s {{ float {', '.join(names)}; }} {block};"
        for block, names in (("param", list(card.params)), ("phase", rates))
        if names
    ]
    lines += [f"uniform sampler2D {name};" for name in card.textures]
    lines += ['#include "assembly_field.glsl"'] * ("field" in card.consumes)
    return "\n".join(lines)


def defines_of(take: Take, card: SceneCard) -> dict[str, object]:
    """What is fixed for a song becomes a define, so that the compiler drops the branches not taken."""
    printed, lattices = take.shot.lighting.printed, get_args(Lattice)
    return {
        "PRINTED": str(printed).lower(),
        f"FILL_{take.identity.ink.fill.upper()}": (printed or "ink" in card.consumes) and 1,
        "LATTICE": lattices.index(take.identity.lattice),
        **{f"LATTICE_{name.upper()}": number for number, name in enumerate(lattices)},
        **{f"CONSUMES_{name.upper()}": 1 for name in card.consumes},
        **(FIELD_DEFINES if "field" in card.consumes else {}),
        "WRAP": float(WRAP),
        "WAVEFORM_RATE": float(RATE),
        "WAVEFORM_REACH": WAVEFORM_REACH,
    }


def shared_uniforms(take: Take, stack: Stack, view: View, t: float) -> dict[str, Any]:
    """The uniforms that all layers share at `t` seconds into the song. See docs/reference/shaders.md."""
    return _music(take, t) | _song(take) | _framing(stack, view) | _colours(take.identity.palette)


def layer_uniforms(take: Take, layer: ShaderLayer, t: float) -> dict[str, Any]:
    """One layer's params, phases and opacity at `t` seconds into the song."""
    params = driven(layer.card, layer.params, take.rhythm, t)
    run = phases(layer.card, params, take.rhythm, t)
    return {
        **{f"param.{name}": value for name, value in params.items()},
        **{f"phase.{name}": value % WRAP for name, value in run.items()},
        **(field_uniforms(take.identity.protagonist) if "field" in layer.card.consumes else {}),
        "opacity": layer.opacity,
    }


def part_uniforms(rhythm: Rhythm, t: float) -> dict[str, Any]:
    """What a scene that consumes `parts` gets at `t` seconds into the song."""
    signals = rhythm.signals
    values = {f"music.{name}": getattr(signals, name)(t) for name in ("minor", "voice", "fill", "stop")}
    for part, name in enumerate(PARTS):
        values |= {f"{name}.struck": rhythm.struck(part, t), f"{name}.count": signals.count(part, t) % WRAP}
        if part >= BASS:
            values |= {f"{name}.pitch": signals.pitch(part, t), f"{name}.held": rhythm.held(part, t)}
    return values | {
        "music.phrase": signals.phrase(t) % WRAP,
        "music.key": signals.key,
        "music.minor_key": float(signals.mode == "minor"),
        "strokes": [heard(rhythm, "stroke", band, t) for band in BANDS],
    }


def spectrum(rhythm: Rhythm, t: float) -> NDArray[np.float32]:
    """Shaped (band, 4): each band's loudness, in every channel."""
    return np.repeat(rhythm.spectrum(t)[:, None], 4, axis=1).astype(np.float32)


def waveform(signals: Signals, t: float) -> NDArray[np.float32]:
    """Shaped (2 * WAVEFORM_REACH + 1, 4): the three bands' levels, then 1 within the song and 0 outside it.

    Rows lie on the signal's own sample grid, so the waveform scrolls without shimmering.
    """
    rows = math.floor(t * RATE) - signals.first + np.arange(-WAVEFORM_REACH, WAVEFORM_REACH + 1)
    within = (rows >= 0) & (rows < len(signals.curves["level"]))
    levels = [signals.level(band, (rows + signals.first) / RATE) * within for band in BANDS.values()]
    return np.column_stack([*levels, within]).astype(np.float32)


def _music(take: Take, t: float) -> dict[str, Any]:
    shot, rhythm = take.shot, take.rhythm
    curves = ("level", "hit", "presence", "accent")
    return {curve: [heard(rhythm, curve, band, t) for band in BANDS] for curve in curves} | {
        "time": t - shot.start,
        "progress": shot.progress(t),
        "song_time": t % WRAP,
        "waveform_offset": t * RATE - math.floor(t * RATE),
        "beats": rhythm.signals.beat(t) % WRAP,
        "bars": rhythm.signals.bar(t) % WRAP,
        "steps": rhythm.step(t) % WRAP,
        "step_seconds": shot.beat_seconds * (shot.metre / shot.steps_per_bar if shot.steps_per_bar else 1),
        "grip": rhythm.grip(t),
        "impact": rhythm.impact(t),
        "wind_up": rhythm.wind_up(t),
        "tension": shot.tension_at(t),
        "growth": take.growth,
        "liveliness": shot.liveliness,
        "haste": shot.haste,
    }


def _song(take: Take) -> dict[str, Any]:
    identity, four = take.identity, np.arange(4)
    traits = dict(identity.personality) | dict(identity.personality.temperament)
    return {f"trait.{name}": value for name, value in traits.items()} | {
        "song_seed": Rng(identity.seed).field("shader", four),
        "place_seed": Rng(take.shot.place).field("shader", four),
        "shot_seed": Rng(take.shot.seed).field("shader", four),
        "ground_luminance": ground_luminance(take),
        "sides": identity.protagonist.profile.sides,
        "roundness": identity.protagonist.profile.roundness,
        "line_weight": identity.ink.line_weight / 500,
    }


def _framing(stack: Stack, view: View) -> dict[str, Any]:
    camera = stack.frame.camera
    subject, short = camera.subject, view.lens.min()
    across, above, depth = view.axes @ (subject.centre - view.origin)
    return {
        "frame_extent": view.lens / short,
        "frame_pixel": 2 / min(view.size),
        "framing_shift": np.array([across, above]) / (depth * short),
        "framing_scale": subject.radius / (depth * short),
        "framing_roll": camera.roll,
        "subject_radius": subject.radius,
        "eye": (view.origin - subject.centre) / subject.radius,
        "floor_height": -subject.centre[2] / subject.radius,
        "camera_place": view.origin % WRAP,
        "has_floor": stack.ground is None and not view.lighting.boundless,
    }


@lru_cache(16)
def _colours(palette: Palette) -> dict[str, Any]:
    return {
        "ramp_colours": [palette.tone(*stop) for stop in RAMP],
        "shade_colour": palette.tone(0.62, 0.14, 0),
        "light_colour": palette.tone(0.8, 0.12, 1),
        "accent_colour": palette.accent_tone(0.72, 0.19),
    }
