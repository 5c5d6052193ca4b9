"""`songstage video` and `songstage still` with `--format`."""

from dataclasses import replace
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.formats.catalog import pieces_of, thumbnail_of
from songstage.pipeline.formats.writing import Writer
from songstage.pipeline.images import IMAGE_SUFFIXES
from songstage.pipeline.outputs import Output
from songstage.pipeline.params import FILES
from songstage.pipeline.problems import nearest
from songstage.pipeline.progress import say
from songstage.pipeline.request import Request
from songstage.pipeline.stages.render import tally

STILLS = ("cover", "thumbnail")


def make_format(request: Request, asked: str, out: Output, start: float, end: float | None) -> None:
    """The files that go with it are written beside `out`, and named after it."""
    name = next((name for name in FILES if name == asked.lower()), None)
    if not name:
        raise UserError(f"there is no format called {asked}{nearest(asked, FILES)}")
    own = FILES[name][0]
    request.check_output(out, *(IMAGE_SUFFIXES if name in STILLS else [Path(own).suffix]))
    is_excerpt = bool(start) or end is not None
    if is_excerpt and name == "canvas":
        raise UserError("a Canvas is whole bars, so it takes no --from or --to; try `--set canvas.start=S`")
    film, writer = request.film(), Writer(request.workshop, request.params.gate.flash)
    pieces = pieces_of(film, name, film.excerpt(start, end) if is_excerpt else None)
    files = [out, *(out.at(out.path.with_name(f"{out.path.stem}-{piece.name}")) for piece in pieces[1:])]
    for file in files[1:]:
        request.check_output(file, file.path.suffix)
    for piece, file in zip(pieces, files, strict=True):
        with file.writing() as path:
            writer.write(replace(piece, name=path.name), path)
        print(path, flush=True)
    if writer.reels:
        say(tally(writer.made, writer.reels.values()))


def make_poster(request: Request, name: str, seconds: float | None, out: Output) -> None:
    if name not in STILLS:
        raise UserError(f"a still's format is {' or '.join(STILLS)}, not {name}")
    request.check_output(out, *IMAGE_SUFFIXES)
    film, frames = request.film(), None
    if seconds is not None:
        frame = film.frame_at(seconds, "--at")
        frames = range(frame, frame + 1)
    [still] = (
        pieces_of(film, "cover", frames) if name == "cover" else [thumbnail_of(film, frames or film.frames)]
    )
    with out.writing() as path:
        Writer(request.workshop, request.params.gate.flash).write(replace(still, name=path.name), path)
