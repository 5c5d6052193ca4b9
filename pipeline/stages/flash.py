"""Reads what is kept of every frame: for flashes, and for how the picture moves with the beat."""

import json

from songstage.pipeline.bank import Bank
from songstage.pipeline.film import Film
from songstage.pipeline.flashes import flash_of, flash_unit
from songstage.pipeline.shelf import shelf
from songstage.pipeline.stages.analyze import score_of
from songstage.pipeline.stages.direct import plan_of
from songstage.pipeline.stages.render import Reel, reel_of
from songstage.pipeline.units import Place, Task, Unit

SYNC = Task("songstage.pipeline.tasks.sync", "Measuring sync", Place.CLIENT)


def sync_unit(reel: Reel) -> Unit:
    film = reel.film
    cuts = [shot.start for shot in plan_of(film).shots]
    inputs = {"frames": reel.reduced_frames(), "fps": film.fps, "beats": score_of(film).beats, "cuts": cuts}
    return SYNC.unit(inputs, seconds=len(reel.frames) / 10_000)


def run(bank: Bank) -> None:
    with shelf(bank, "flash", after="chunks") as out:
        reels = out.each(reel_of)
        out.stock(lambda film: {"flash": flash_unit(reels[film.slug])})
        out.stock(lambda film: {"sync": sync_unit(reels[film.slug])})

        def figures(film: Film) -> dict[str, object]:
            reel = reels[film.slug]
            sync = json.loads(bank.workshop.fetch(sync_unit(reel))["sync.json"])
            return {"flash": flash_of(reel).model_dump(), "sync": sync}

        out.results = out.each(figures)
