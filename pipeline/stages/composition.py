"""Measures how much of each video's frame is lit, and how much is blown out, and follows it through time."""

from typing import Any

from songstage.engine.metrics.composition import Probe, measure_composition
from songstage.pipeline.bank import Bank
from songstage.pipeline.film import Film
from songstage.pipeline.footage import card_of, shot_at
from songstage.pipeline.probes import probes_of, probes_unit
from songstage.pipeline.reports.curves import curves_unit
from songstage.pipeline.shelf import PACKED, shelf
from songstage.pipeline.stages.render import reel_of


def figures(film: Film) -> dict[str, Any]:
    probes, drawn = [], probes_of(film)
    for probe in drawn:
        shot, time = shot_at(film, probe["frame"]), film.time_of(probe["frame"])
        dark = card_of(film, shot).dark
        probes.append(Probe(time=time, section=shot.section, shares=probe["shares"], dark=dark))
    worst = {name: max((it["cost"][name] for it in drawn), default=0) for name in ("draw_calls", "triangles")}
    return {"composition": measure_composition(probes).model_dump(), "worst_view": worst}


def run(bank: Bank) -> None:
    with shelf(bank, "composition", after="chunks") as out:
        out.make(lambda film: {"probes": probes_unit(film)})
        out.stock(lambda film: {"curves" + PACKED: curves_unit(reel_of(film))})
        out.results = out.each(figures)
