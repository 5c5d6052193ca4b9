"""Plans each song's shots."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.film.edited_shots import warn_about_edits
from songstage.pipeline.film.steps.direct import plan_unit


def run(bank: Bank) -> None:
    with stage_output(bank, "plans", after="bodies") as out:
        out.materialise(lambda film: {"": plan_unit(film)})
        out.each(warn_about_edits)
