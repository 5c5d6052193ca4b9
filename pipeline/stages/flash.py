"""Measures each video's flashes, and how its picture moves with the beat."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.film.steps.flash import flash_of, flash_unit
from songstage.pipeline.film.steps.sync import sync_of, sync_unit


def run(bank: Bank) -> None:
    with stage_output(bank, "flash", after="chunks") as out:
        videos = out.each(chunked_video)
        out.materialise(lambda film: {"flash": flash_unit(videos[film.slug])})
        out.materialise(lambda film: {"sync": sync_unit(videos[film.slug])})
        out.results = out.each(
            lambda film: {
                "flash": flash_of(videos[film.slug]).model_dump(),
                "sync": sync_of(videos[film.slug]),
            }
        )
