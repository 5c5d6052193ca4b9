"""Casts each song's actors."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.film.steps.actors import cast_unit


def run(bank: Bank) -> None:
    with stage_output(bank, "actors", after="identity") as out:
        out.materialise(lambda film: {"": cast_unit(film)})
