"""Whether each of a song's downloads is what a build would make now."""

from pathlib import Path

from songstage.pipeline.bank import Bank
from songstage.pipeline.film import Film
from songstage.pipeline.formats.folder import FORMAT_OF, Order, ReleaseFolder
from songstage.pipeline.ledger import Ledger
from songstage.pipeline.params import FlashGate
from songstage.pipeline.stages.deliver import is_delivered
from songstage.pipeline.stages.render import reel_of


def current_files(bank: Bank, film: Film, gate: FlashGate) -> dict[Path, bool]:
    """By the resolved path of each file that a build could have made. A format need not be ticked now."""
    paths = [path for name in FORMAT_OF if (path := bank.data("release") / film.slug / name).is_file()]
    release = film.settings.release.model_copy(update={"formats": tuple(FORMAT_OF[it.name] for it in paths)})
    order = Order(film.with_settings(release=release))
    current = order.keys.keys() - {piece.name for piece in ReleaseFolder(bank, gate).due(order)}
    found = {path.resolve(): path.name in current for path in paths}
    return found | {bank.video(film.slug).resolve(): is_delivered(Ledger(bank), reel_of(film))}
