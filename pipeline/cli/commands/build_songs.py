"""Videos outside DVC: `songstage video`, and `songstage build` with songs named."""

from collections.abc import Sequence

from songstage.engine.errors import UserError
from songstage.pipeline.assets.text_inputs import lyrics_beside
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.delivery import deliver
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.bank.passed_over import passed_over
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.bank.version_lock import check_version
from songstage.pipeline.base.errors import song_problem
from songstage.pipeline.base.progress import counted, say
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import FORMAT_OF, FlashGate
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.steps.chunks import ChunkedVideo, chunked_video, tally
from songstage.pipeline.film.steps.flash import calmed
from songstage.pipeline.formats.format_set import FormatSet
from songstage.pipeline.formats.writing import Writer


def deliver_songs(request: Request, bank: Bank) -> None:
    """One song after another, so that the first is there soonest. The rest of the bank is left as it is."""
    ledger, videos, made, failed = Ledger(bank), [], 0, 0
    ledger.tidy()
    # Before any work, since a build may fail or be cancelled.
    ledger.keep_inputs(
        path.absolute() for song in request.songs.values() for path in (song, *lyrics_beside(song))
    )
    for slug in request.songs:
        try:
            chunked = chunked_video(request.film(slug))
            videos.append(chunked)
            made += _render(chunked)
            chunked = videos[-1] = calmed(chunked, request.params.gate.flash)
            deliver(ledger, chunked, request.params.gate.flash)
            print(bank.video(slug).relative_to(bank.root), flush=True)
            made += _release(bank, ledger, chunked.film, request.params.gate.flash, videos)
        except Exception as error:
            say(f"{slug}: {song_problem(error)}")
            failed += 1
    say(tally(made, videos))
    if failed:
        raise UserError(f"{counted(failed, 'song')} failed")


def _release(bank: Bank, ledger: Ledger, film: Film, gate: FlashGate, videos: list[ChunkedVideo]) -> int:
    """Adds its formats' reels to `reels`, and says how many chunks it drew."""
    writer, format_set = Writer(film.runner, gate), FormatSet(film)
    format_set.deliver(ledger, format_set.due(ledger, gate), writer)
    videos += writer.videos.values()
    for name in ledger.formats(film.slug):
        if FORMAT_OF[name] not in format_set.problems:
            print(ledger.path(film.slug, name).relative_to(bank.root), flush=True)
    format_set.check()
    return writer.made


def _render(chunked: ChunkedVideo) -> int:
    say(f"{chunked.film.slug}: drawn by {chunked.chunk_list.renderer}")
    return chunked.film.runner.make(chunked.chunks().values())


def build_songs(names: Sequence[str], overrides: Overrides) -> None:
    bank = Bank.here()
    check_version(bank)
    request = Request.of(names, overrides)
    folders = [folder.resolve() for folder in bank.song_folders(request.params)]
    for path in request.songs.values():
        if not any(path.parent.resolve().is_relative_to(folder) for folder in folders):
            raise UserError(f"{path} is not in data/songs; copy it there, or use `songstage video`")
    for line in passed_over(bank, request.params):
        say(line)
    from songstage.pipeline.cli.commands.build_songs import deliver_songs

    deliver_songs(request, bank)
