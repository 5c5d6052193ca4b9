"""`songstage keep`: saves a song's look, cast and shots to a file that later builds follow."""

import os

from songstage.engine.errors import UserError
from songstage.pipeline.bank.renames import remember
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.files import write_bytes
from songstage.pipeline.base.progress import counted
from songstage.pipeline.film.kept.writing import kept_text
from songstage.pipeline.film.steps.actors import cast_of
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.previews.seeds import at_seed


def keep_film(request: Request, *, reseeded: bool, replace: bool) -> None:
    """Rewrites an already kept film with its present shots, or with those of a new seed if `reseeded`."""
    film = request.film()
    path = film.home / film.settings.kept_file(film.slug)
    shown = os.path.relpath(path)
    if film.kept and not replace:
        raise UserError(f"{film.slug} is kept already, in {shown}; --replace writes over that file")
    if reseeded:
        film = at_seed(film, request.params.settings(film.slug).seed)
    shots, actors = plan_of(film).shots, cast_of(film).actors
    write_bytes(path, kept_text(film).encode())
    if request.bank:
        remember(request.bank.root)
    print(f"kept {counted(len(shots), 'shot')} and {counted(len(actors), 'actor')} in {shown}")
