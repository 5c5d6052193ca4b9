"""Whether each of a song's downloads is what a build would make now."""

from pathlib import Path

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.delivery import is_delivered
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.config.schema import FORMAT_OF, FlashGate
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.formats.format_set import FormatSet


def current_files(bank: Bank, film: Film, gate: FlashGate) -> dict[Path, bool]:
    """By the resolved path of each file that a build could have made. A format need not be ticked now."""
    ledger = Ledger(bank)
    paths = [path for name in FORMAT_OF if (path := ledger.path(film.slug, name)).is_file()]
    release = film.settings.release.model_copy(update={"formats": tuple(FORMAT_OF[it.name] for it in paths)})
    format_set = FormatSet(film.with_settings(release=release))
    current = format_set.keys.keys() - {piece.name for piece in format_set.due(ledger, gate)}
    found = {path.resolve(): path.name in current for path in paths}
    return found | {bank.video(film.slug).resolve(): is_delivered(ledger, chunked_video(film))}
