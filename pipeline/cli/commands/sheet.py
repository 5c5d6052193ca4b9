"""`songstage sheet`: draws a labelled filmstrip of a whole video."""

from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.images import IMAGE_SUFFIXES
from songstage.pipeline.previews.filmstrip import filmstrip
from songstage.pipeline.tasks.gl_context import with_live_gl_context


def make_sheet(request: Request, out: Output) -> None:
    request.check_output(out, *IMAGE_SUFFIXES)
    film = request.film()
    out.save_image(with_live_gl_context(lambda: filmstrip(film)))
