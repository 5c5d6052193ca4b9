"""A film's composition metrics, from its probes: how much of the frame is lit, and how much is clipped."""

from typing import Any

from songstage.engine.metrics.composition import Probe, measure_composition
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import card_of, shot_at
from songstage.pipeline.film.steps.probes import probes_of


def figures(film: Film) -> dict[str, Any]:
    probes, drawn = [], probes_of(film)
    for probe in drawn:
        shot, time = shot_at(film, probe["frame"]), film.time_of(probe["frame"])
        dark = card_of(film, shot).dark
        probes.append(Probe(time=time, section=shot.section, shares=probe["shares"], dark=dark))
    worst = {name: max((it["cost"][name] for it in drawn), default=0) for name in ("draw_calls", "triangles")}
    return {"composition": measure_composition(probes).model_dump(), "worst_view": worst}
