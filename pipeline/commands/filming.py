"""Videos outside DVC: `songstage video`, and `songstage build` with songs named."""

from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.film import Film
from songstage.pipeline.formats.folder import FORMAT_OF, Order, ReleaseFolder
from songstage.pipeline.formats.writing import Writer
from songstage.pipeline.ledger import Ledger
from songstage.pipeline.params import FlashGate
from songstage.pipeline.problems import song_problem
from songstage.pipeline.progress import counted, say
from songstage.pipeline.request import Request
from songstage.pipeline.stages.deliver import deliver, write_video
from songstage.pipeline.stages.render import Reel, reel_of, tally


def make_video(request: Request, out: Path, start: float, end: float | None) -> None:
    request.check_output(out, ".mp4")
    film = request.film()
    reel = reel_of(film, film.excerpt(start, end))
    made = _render(reel)
    write_video(reel, request.params.gate.flash, out)
    say(tally(made, [reel]))


def deliver_songs(request: Request, bank: Bank) -> None:
    """One song after another, so that the first is there soonest. The rest of the bank is left as it is."""
    ledger, reels, made, failed = Ledger(bank), [], 0, 0
    for slug in request.songs:
        try:
            reel = reel_of(request.film(slug))
            reels.append(reel)
            made += _render(reel)
            deliver(ledger, reel, request.params.gate.flash)
            print(bank.video(slug).relative_to(bank.root), flush=True)
            made += _release(bank, reel.film, request.params.gate.flash, reels)
        except Exception as error:
            say(f"{slug}: {song_problem(error)}")
            failed += 1
    say(tally(made, reels))
    if failed:
        raise UserError(f"{counted(failed, 'song')} failed")


def _release(bank: Bank, film: Film, gate: FlashGate, reels: list[Reel]) -> int:
    """Adds its formats' reels to `reels`, and says how many chunks it drew."""
    folder, writer, order = ReleaseFolder(bank, gate), Writer(film.workshop, gate), Order(film)
    folder.deliver(order, folder.due(order), writer)
    reels += writer.reels.values()
    for path in folder.files(film.slug):
        if FORMAT_OF[path.name] not in order.problems:
            print(path.relative_to(bank.root), flush=True)
    order.check()
    return writer.made


def _render(reel: Reel) -> int:
    say(f"{reel.film.slug}: drawn by {reel.cutting.renderer}")
    return reel.film.workshop.make(reel.chunks().values())
