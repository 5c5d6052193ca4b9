"""Measures each video's exposure, and its curves over time."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.film.steps.composition import figures
from songstage.pipeline.film.steps.probes import probes_unit
from songstage.pipeline.reports.curves import curves_unit
from songstage.pipeline.store.store import PACKED


def run(bank: Bank) -> None:
    with stage_output(bank, "composition", after="chunks") as out:
        out.make(lambda film: {"probes": probes_unit(film)})
        out.materialise(lambda film: {"curves" + PACKED: curves_unit(chunked_video(film))})
        out.results = out.each(figures)
