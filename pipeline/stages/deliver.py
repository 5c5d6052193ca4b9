"""Puts each video that passes the flash check in data/videos. A song that fails keeps its earlier video."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.delivery import deliver, is_delivered, orphans
from songstage.pipeline.bank.history import VIDEO
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.film.steps.flash import calmed, check_flashes
from songstage.pipeline.film.steps.mux import soundtrack_unit


def run(bank: Bank) -> None:
    gate, ledger = bank.params.gate.flash, Ledger(bank)
    bank.data("videos").mkdir(exist_ok=True)
    ledger.tidy()
    with stage_output(bank, "delivery", after="flash") as out:
        videos = out.each(lambda film: calmed(chunked_video(film), gate))
        current = out.each(lambda film: is_delivered(ledger, videos[film.slug]))
        out.each(lambda film: check_flashes(videos[film.slug], gate))
        out.make(lambda film: {} if current[film.slug] else {"sound": soundtrack_unit(videos[film.slug])})
        out.each(lambda film: deliver(ledger, videos[film.slug], gate, current=current[film.slug]))
        # The delivered video is removed if it is the same one that has just failed the check.
        ledger.withdraw((slug, VIDEO) for slug in out.problems if current.get(slug))
        ledger.withdraw(file for file in orphans(bank, ledger) if file[1] == VIDEO)
