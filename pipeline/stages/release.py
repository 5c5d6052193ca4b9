"""Makes each song's formats. DVC leaves data/release in place, so one that fails keeps its earlier file."""

from songstage.pipeline.bank import Bank
from songstage.pipeline.files import UNFINISHED
from songstage.pipeline.film import Film
from songstage.pipeline.formats.folder import Order, ReleaseFolder
from songstage.pipeline.formats.writing import Writer
from songstage.pipeline.progress import say
from songstage.pipeline.shelf import shelf
from songstage.pipeline.stages.render import tally


def run(bank: Bank) -> None:
    gate = bank.params.gate.flash
    folder, writer = ReleaseFolder(bank, gate), Writer(bank.workshop, gate)
    for leftover in folder.root.rglob(f".*{UNFINISHED}"):
        leftover.unlink()
    with shelf(bank, "release", after="delivery") as out:
        orders = out.each(Order)
        due = out.each(lambda film: folder.due(orders[film.slug]))
        out.each(lambda film: writer.cut(due[film.slug]))
        writer.draw()

        def deliver(film: Film) -> None:
            order = orders[film.slug]
            folder.deliver(order, due[film.slug], writer)
            if film.settings.release.formats:
                out.results[film.slug] = {"release": [path.name for path in folder.files(film.slug)]}
            order.check()

        out.each(deliver)
        folder.keep_only({*out.films, *out.problems})
    if writer.reels:
        say(f"formats: {tally(writer.made, writer.reels.values())}")
