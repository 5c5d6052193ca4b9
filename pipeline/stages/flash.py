"""Reads what is kept of every frame: for flashes, and for how the picture moves with the beat."""

import json

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.film.steps.flash import flash_of, flash_unit
from songstage.pipeline.film.steps.sync import sync_unit


def run(bank: Bank) -> None:
    with stage_output(bank, "flash", after="chunks") as out:
        videos = out.each(chunked_video)
        out.materialise(lambda film: {"flash": flash_unit(videos[film.slug])})
        out.materialise(lambda film: {"sync": sync_unit(videos[film.slug])})

        def figures(film: Film) -> dict[str, object]:
            video = videos[film.slug]
            sync = json.loads(bank.runner.fetch(sync_unit(video))["sync.json"])
            return {"flash": flash_of(video).model_dump(), "sync": sync}

        out.results = out.each(figures)
