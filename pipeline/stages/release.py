"""Makes each song's release formats in data/release. A format that fails keeps its earlier file."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.delivery import orphans
from songstage.pipeline.bank.history import VIDEO
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.base.progress import say
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.steps.chunks import tally
from songstage.pipeline.formats.format_set import FormatSet
from songstage.pipeline.formats.writing import Writer


def run(bank: Bank) -> None:
    gate = bank.params.gate.flash
    ledger, writer = Ledger(bank), Writer(bank.runner, gate)
    with stage_output(bank, "release", after="delivery") as out:
        format_sets = out.each(FormatSet)
        due = out.each(lambda film: format_sets[film.slug].due(ledger, gate))
        out.each(lambda film: writer.cut(due[film.slug]))
        writer.draw()

        def deliver(film: Film) -> None:
            format_set = format_sets[film.slug]
            format_set.deliver(ledger, due[film.slug], writer)
            if film.settings.release.formats:
                out.results[film.slug] = {"release": list(ledger.formats(film.slug))}
            format_set.check()

        out.each(deliver)
        unsafe = [file for file, it in ledger.lines.items() if it.flashes > gate.max_per_second]
        ledger.withdraw(file for file in {*orphans(bank, ledger), *unsafe} if file[1] != VIDEO)
    if writer.videos:
        say(f"formats: {tally(writer.made, writer.videos.values())}")
