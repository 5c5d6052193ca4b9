"""Whether each of a song's downloads is what a build would make now."""

from pathlib import Path

from songstage.pipeline.bank import Bank
from songstage.pipeline.film import Film
from songstage.pipeline.formats.folder import Order
from songstage.pipeline.ledger import Ledger
from songstage.pipeline.params import FORMAT_OF, FlashGate
from songstage.pipeline.stages.deliver import is_delivered
from songstage.pipeline.stages.render import reel_of


def current_files(bank: Bank, film: Film, gate: FlashGate) -> dict[Path, bool]:
    """By the resolved path of each file that a build could have made. A format need not be ticked now."""
    ledger = Ledger(bank)
    paths = [path for name in FORMAT_OF if (path := ledger.path(film.slug, name)).is_file()]
    release = film.settings.release.model_copy(update={"formats": tuple(FORMAT_OF[it.name] for it in paths)})
    order = Order(film.with_settings(release=release))
    current = order.keys.keys() - {piece.name for piece in order.due(ledger, gate)}
    found = {path.resolve(): path.name in current for path in paths}
    return found | {bank.video(film.slug).resolve(): is_delivered(ledger, reel_of(film))}
