"""Bakes every actor to meshes."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.film.steps.bake import body_entries


def run(bank: Bank) -> None:
    with stage_output(bank, "bodies", after="actors") as out:
        out.materialise(body_entries)
