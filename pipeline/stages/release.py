"""Makes each song's formats. DVC leaves data/release in place, so one that fails keeps its earlier file."""

from songstage.pipeline.bank import Bank
from songstage.pipeline.film import Film
from songstage.pipeline.formats.folder import Order
from songstage.pipeline.formats.writing import Writer
from songstage.pipeline.history import VIDEO
from songstage.pipeline.ledger import Ledger
from songstage.pipeline.progress import say
from songstage.pipeline.shelf import shelf
from songstage.pipeline.stages.deliver import orphans
from songstage.pipeline.stages.render import tally


def run(bank: Bank) -> None:
    gate = bank.params.gate.flash
    ledger, writer = Ledger(bank), Writer(bank.workshop, gate)
    with shelf(bank, "release", after="delivery") as out:
        orders = out.each(Order)
        due = out.each(lambda film: orders[film.slug].due(ledger, gate))
        out.each(lambda film: writer.cut(due[film.slug]))
        writer.draw()

        def deliver(film: Film) -> None:
            order = orders[film.slug]
            order.deliver(ledger, due[film.slug], writer)
            if film.settings.release.formats:
                out.results[film.slug] = {"release": list(ledger.formats(film.slug))}
            order.check()

        out.each(deliver)
        unsafe = [file for file, line in ledger.lines.items() if line.flashes > gate.max_per_second]
        ledger.withdraw(file for file in {*orphans(bank, ledger), *unsafe} if file[1] != VIDEO)
    if writer.reels:
        say(f"formats: {tally(writer.made, writer.reels.values())}")
