"""`songstage video`: renders one song's video, or one release format of it, without DVC."""

from dataclasses import replace
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.base.images import IMAGE_SUFFIXES
from songstage.pipeline.base.progress import say
from songstage.pipeline.cli.deliver_songs import draw_chunks
from songstage.pipeline.config.schema import FILES
from songstage.pipeline.film.steps.chunks import chunked_video, tally
from songstage.pipeline.film.steps.flash import calmed
from songstage.pipeline.film.steps.mux import write_video
from songstage.pipeline.formats.catalog import STILLS, pieces_of
from songstage.pipeline.formats.writing import Writer


def make_format(request: Request, asked: str, out: Output, start: float, end: float | None) -> None:
    """Writes a format's main file to `out`, and its other files beside it, named after it."""
    name = next((name for name in FILES if name == asked.lower()), None)
    if not name:
        raise UserError(f"there is no format called {asked}{nearest(asked, FILES)}")
    own = FILES[name][0]
    request.check_output(out, *(IMAGE_SUFFIXES if name in STILLS else [Path(own).suffix]))
    is_excerpt = bool(start) or end is not None
    if is_excerpt and name == "canvas":
        raise UserError("a Canvas is whole bars, so it takes no --from or --to; try `--set canvas.start=S`")
    film, writer = request.film(), Writer(request.runner, request.params.gate.flash)
    pieces = pieces_of(film, name, film.excerpt(start, end) if is_excerpt else None)
    files = [out, *(out.at(out.path.with_name(f"{out.path.stem}-{piece.name}")) for piece in pieces[1:])]
    for file in files[1:]:
        request.check_output(file, file.path.suffix)
    for piece, file in zip(pieces, files, strict=True):
        with file.writing() as path:
            writer.write(replace(piece, name=path.name), path)
        print(path, flush=True)
    if writer.videos:
        say(tally(writer.made, writer.videos.values()))


def make_video(request: Request, out: Output, start: float, end: float | None) -> None:
    request.check_output(out, ".mp4")
    film = request.film()
    video = chunked_video(film, film.excerpt(start, end))
    made = draw_chunks(video)
    video = calmed(video, request.params.gate.flash)
    with out.writing() as path:
        write_video(video, request.params.gate.flash, path)
    say(tally(made, [video]))
