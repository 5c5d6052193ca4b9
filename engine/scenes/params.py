"""Evaluates a scene's params at a time."""

from collections.abc import Mapping

from songstage.engine.audio.signals import HIGH, LOW, MID, PARTS
from songstage.engine.direction.card import Clock, SceneCard
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp, ratchet

BANDS = {"low": LOW, "mid": MID, "high": HIGH}


def shot_values(card: SceneCard, given: Mapping[str, float]) -> dict[str, float]:
    """Return each param's `given` value, or else its default, clamped to its range."""
    return {name: param.moved(given.get(name, param.default), 0) for name, param in card.params.items()}


def driven(card: SceneCard, given: Mapping[str, float], rhythm: Rhythm, t: float) -> dict[str, float]:
    """Return each param's value at `t`, after its signal has moved it."""
    values = shot_values(card, given)
    for name, param in card.params.items():
        if param.signal:
            values[name] = param.moved(values[name], heard(rhythm, *param.signal, t))
    return values


def phases(card: SceneCard, values: Mapping[str, float], rhythm: Rhythm, t: float) -> dict[str, float]:
    """Return each rate param's value times its clock at `t`, slowed by the shot's haste."""
    clocks = {name: _clock(rhythm, param.clock, t) for name, param in card.params.items() if param.rate}
    return {name: values[name] * rhythm.shot.haste * clock for name, clock in clocks.items()}


def heard(rhythm: Rhythm, curve: str, source: str, t: float) -> float:
    """Return the named curve of the named band or part at `t`, 0 to 1. Pulses are weaker in calm motion."""
    index = BANDS[source] if source in BANDS else PARTS.index(source)
    if curve in ("accent", "stroke", "struck", "held"):
        return float(getattr(rhythm, curve)(index, t))
    calming = rhythm.shot.liveliness if curve == "hit" else 1.0
    return calming * float(getattr(rhythm.signals, curve)(index, t))


def _clock(rhythm: Rhythm, clock: Clock, t: float) -> float:
    if clock == "time":
        return float(rhythm.clock(t))
    if clock in PARTS:
        count = rhythm.signals.count(PARTS.index(clock), t)
        return float(lerp(count, ratchet(count), rhythm.shot.liveliness))
    return float(rhythm.step(t) if clock == "steps" else rhythm.signals.travel(BANDS[clock], t))
