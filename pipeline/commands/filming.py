"""Videos outside DVC: `songstage video`, and `songstage build` with songs named."""

from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.captions import lyrics_beside
from songstage.pipeline.film import Film
from songstage.pipeline.flashes import calmed
from songstage.pipeline.formats.folder import Order
from songstage.pipeline.formats.writing import Writer
from songstage.pipeline.ledger import Ledger
from songstage.pipeline.outputs import Output
from songstage.pipeline.params import FORMAT_OF, FlashGate
from songstage.pipeline.problems import song_problem
from songstage.pipeline.progress import counted, say
from songstage.pipeline.request import Request
from songstage.pipeline.stages.deliver import deliver, write_video
from songstage.pipeline.stages.render import Reel, reel_of, tally


def make_video(request: Request, out: Output, start: float, end: float | None) -> None:
    request.check_output(out, ".mp4")
    film = request.film()
    reel = reel_of(film, film.excerpt(start, end))
    made = _render(reel)
    reel = calmed(reel, request.params.gate.flash)
    with out.writing() as path:
        write_video(reel, request.params.gate.flash, path)
    say(tally(made, [reel]))


def deliver_songs(request: Request, bank: Bank) -> None:
    """One song after another, so that the first is there soonest. The rest of the bank is left as it is."""
    ledger, reels, made, failed = Ledger(bank), [], 0, 0
    ledger.tidy()
    # Before any work, since a build may fail or be cancelled.
    ledger.keep_inputs(
        path.absolute() for song in request.songs.values() for path in (song, *lyrics_beside(song))
    )
    for slug in request.songs:
        try:
            reel = reel_of(request.film(slug))
            reels.append(reel)
            made += _render(reel)
            reel = reels[-1] = calmed(reel, request.params.gate.flash)
            deliver(ledger, reel, request.params.gate.flash)
            print(bank.video(slug).relative_to(bank.root), flush=True)
            made += _release(bank, ledger, reel.film, request.params.gate.flash, reels)
        except Exception as error:
            say(f"{slug}: {song_problem(error)}")
            failed += 1
    say(tally(made, reels))
    if failed:
        raise UserError(f"{counted(failed, 'song')} failed")


def _release(bank: Bank, ledger: Ledger, film: Film, gate: FlashGate, reels: list[Reel]) -> int:
    """Adds its formats' reels to `reels`, and says how many chunks it drew."""
    writer, order = Writer(film.workshop, gate), Order(film)
    order.deliver(ledger, order.due(ledger, gate), writer)
    reels += writer.reels.values()
    for name in ledger.formats(film.slug):
        if FORMAT_OF[name] not in order.problems:
            print(ledger.path(film.slug, name).relative_to(bank.root), flush=True)
    order.check()
    return writer.made


def _render(reel: Reel) -> int:
    say(f"{reel.film.slug}: drawn by {reel.cutting.renderer}")
    return reel.film.workshop.make(reel.chunks().values())
