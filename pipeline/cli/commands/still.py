"""`songstage still`: draws one frame of a video, or a cover or thumbnail."""

from dataclasses import replace

from PIL import Image

from songstage.engine.errors import UserError
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.images import IMAGE_SUFFIXES
from songstage.pipeline.film.frame_inputs import full_setup, take_of
from songstage.pipeline.formats.catalog import STILLS, pieces_of, thumbnail_of
from songstage.pipeline.formats.writing import Writer
from songstage.pipeline.tasks.gl_context import draw, with_live_gl_context


def make_still(request: Request, seconds: float, out: Output) -> None:
    request.check_output(out, *IMAGE_SUFFIXES)
    film = request.film()
    frame = film.frame_at(seconds, "--at")
    take = take_of(film, range(frame, frame + 1))
    picture = with_live_gl_context(lambda: draw(take, frame, film.fps, full_setup(film)).rgb())
    out.save_image(Image.fromarray(picture))


def make_poster(request: Request, name: str, seconds: float | None, out: Output) -> None:
    if name not in STILLS:
        raise UserError(f"a still's format is {' or '.join(STILLS)}, not {name}")
    request.check_output(out, *IMAGE_SUFFIXES)
    film, frames = request.film(), None
    if seconds is not None:
        frame = film.frame_at(seconds, "--at")
        frames = range(frame, frame + 1)
    still = pieces_of(film, "cover", frames)[0] if name == "cover" else thumbnail_of(film, frames)
    with out.writing() as path:
        Writer(request.runner, request.params.gate.flash).write(replace(still, name=path.name), path)
