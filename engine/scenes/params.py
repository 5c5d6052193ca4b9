"""A scene's params at one moment."""

from collections.abc import Mapping

from songstage.engine.audio.signals import HIGH, LOW, MID
from songstage.engine.direction.card import Clock, SceneCard
from songstage.engine.direction.rhythm import Rhythm

BANDS = {"low": LOW, "mid": MID, "high": HIGH}


def held(card: SceneCard, given: Mapping[str, float]) -> dict[str, float]:
    """Each as it is given for the shot, or else at its default."""
    return {name: param.moved(given.get(name, param.default), 0) for name, param in card.params.items()}


def driven(card: SceneCard, given: Mapping[str, float], rhythm: Rhythm, t: float) -> dict[str, float]:
    values = held(card, given)
    for name, param in card.params.items():
        if param.signal:
            values[name] = param.moved(values[name], heard(rhythm, *param.signal, t))
    return values


def phases(card: SceneCard, values: Mapping[str, float], rhythm: Rhythm, t: float) -> dict[str, float]:
    """How far each rate has run since the song began, slowed as the shot slows every speed."""
    rates = {name: param for name, param in card.params.items() if param.rate}
    return {
        name: values[name] * rhythm.shot.haste * _clock(rhythm, it.clock, t) for name, it in rates.items()
    }


def heard(rhythm: Rhythm, curve: str, band: str, t: float) -> float:
    if curve == "accent":
        return float(rhythm.accent(BANDS[band], t))
    calming = rhythm.shot.liveliness if curve == "hit" else 1.0
    return calming * float(getattr(rhythm.signals, curve)(BANDS[band], t))


def _clock(rhythm: Rhythm, clock: Clock, t: float) -> float:
    if clock == "time":
        return t
    return float(rhythm.step(t) if clock == "steps" else rhythm.signals.travel(BANDS[clock], t))
