"""The units of the stages after `render` that read no chunk. `ahead.py` runs this as a process."""

import os
import threading
from collections.abc import Iterator
from contextlib import suppress

from songstage.pipeline.bank import Bank
from songstage.pipeline.film import Film
from songstage.pipeline.probes import probes_unit
from songstage.pipeline.shelf import films_on
from songstage.pipeline.stages.deliver import soundtrack_unit
from songstage.pipeline.stages.determinism import can_redraw, redraw_unit
from songstage.pipeline.stages.render import last_reel
from songstage.pipeline.stages.variety import variants
from songstage.pipeline.survey import census_unit, distinct, studies_unit
from songstage.pipeline.units import Unit


def lay_groundwork(bank: Bank) -> None:
    films = films_on(bank, "plans").values()
    compared = len(distinct(films)) > 1
    for film in films:
        with suppress(Exception):  # the stage that needs the unit meets the same error, and reports it
            for unit in _units(film, compared=compared):
                bank.workshop.make([unit])


def _units(film: Film, *, compared: bool) -> Iterator[Unit]:
    if reel := last_reel(film, film.frames):
        yield soundtrack_unit(reel)
        yield from (probes_unit(other, film) for other in variants(film).values())
        yield census_unit(film)
        if can_redraw(reel):
            yield redraw_unit(reel)
        if compared:
            yield studies_unit(film)


def _end_with_input() -> None:
    """Standard input closes however the stage ends. A store entry is whole or absent, so none is harmed."""
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_input, daemon=True).start()
    lay_groundwork(Bank.here())
