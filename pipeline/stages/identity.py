"""Chooses each song's identity: its world, palette and style."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.film.steps.identity import identity_unit


def run(bank: Bank) -> None:
    with stage_output(bank, "identity", after="analysis") as out:
        out.each(lambda film: film.warn_about_kept(bank.params.settings(film.slug)))
        out.materialise(lambda film: {"": identity_unit(film)})
