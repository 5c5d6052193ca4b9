"""Renders and delivers some songs of a bank without DVC, for `songstage build SONG`."""

from songstage.engine.errors import UserError
from songstage.pipeline.assets.text_inputs import lyrics_beside
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.delivery import deliver
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.errors import song_problem
from songstage.pipeline.base.progress import counted, say
from songstage.pipeline.config.schema import FORMAT_OF, FlashGate
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.steps.chunks import ChunkedVideo, chunked_video, tally
from songstage.pipeline.film.steps.flash import calmed
from songstage.pipeline.formats.format_set import FormatSet
from songstage.pipeline.formats.writing import Writer


def deliver_songs(request: Request, bank: Bank) -> None:
    """Finishes each song before the next, so that the first is ready soonest. Other songs are untouched."""
    ledger, videos, made, failed = Ledger(bank), [], 0, 0
    ledger.tidy()
    # Copy the inputs to history/ first, since the build may fail or be cancelled.
    ledger.keep_inputs(
        path.absolute() for song in request.songs.values() for path in (song, *lyrics_beside(song))
    )
    for slug in request.songs:
        try:
            chunked = chunked_video(request.film(slug))
            videos.append(chunked)
            made += draw_chunks(chunked)
            chunked = videos[-1] = calmed(chunked, request.params.gate.flash)
            deliver(ledger, chunked, request.params.gate.flash)
            print(bank.video(slug).relative_to(bank.root), flush=True)
            made += _deliver_formats(bank, ledger, chunked.film, request.params.gate.flash, videos)
        except Exception as error:
            say(f"{slug}: {song_problem(error)}")
            failed += 1
    say(tally(made, videos))
    if failed:
        raise UserError(f"{counted(failed, 'song')} failed")


def _deliver_formats(
    bank: Bank, ledger: Ledger, film: Film, gate: FlashGate, videos: list[ChunkedVideo]
) -> int:
    """Delivers a song's formats, appends their videos to `videos`, and returns the number of chunks drawn."""
    writer, format_set = Writer(film.runner, gate), FormatSet(film)
    format_set.deliver(ledger, format_set.due(ledger, gate), writer)
    videos += writer.videos.values()
    for name in ledger.formats(film.slug):
        if FORMAT_OF[name] not in format_set.problems:
            print(ledger.path(film.slug, name).relative_to(bank.root), flush=True)
    format_set.check()
    return writer.made


def draw_chunks(chunked: ChunkedVideo) -> int:
    """Draws the chunks that the store lacks, and returns their number. The studio parses the log line."""
    say(f"{chunked.film.slug}: drawn by {chunked.chunk_list.renderer}")
    return chunked.film.runner.make(chunked.chunks().values())
