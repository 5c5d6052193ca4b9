"""`songstage still`, `sheet` and `takes`. They draw in this process, on all of its threads."""

from PIL import Image

from songstage.pipeline.commands.printing import print_table
from songstage.pipeline.footage import full_setup, take_of
from songstage.pipeline.images import IMAGE_SUFFIXES
from songstage.pipeline.outputs import Output
from songstage.pipeline.request import Request
from songstage.pipeline.sheet import filmstrip
from songstage.pipeline.takes import picking_line, takes_sheet
from songstage.pipeline.tasks.renderer import draw, on_sound_device


def make_still(request: Request, seconds: float, out: Output) -> None:
    request.check_output(out, *IMAGE_SUFFIXES)
    film = request.film()
    frame = film.frame_at(seconds, "--at")
    take = take_of(film, range(frame, frame + 1))
    picture = on_sound_device(lambda: draw(take, frame, film.fps, full_setup(film)).rgb())
    out.save_image(Image.fromarray(picture))


def make_sheet(request: Request, out: Output) -> None:
    request.check_output(out, *IMAGE_SUFFIXES)
    film = request.film()
    out.save_image(on_sound_device(lambda: filmstrip(film)))


def make_takes(request: Request, count: int, out: Output) -> None:
    request.check_output(out, *IMAGE_SUFFIXES)
    film = request.film()
    seeds = range(film.settings.seed, film.settings.seed + count)
    out.save_image(on_sound_device(lambda: takes_sheet(film, seeds)))
    print_table((f"seed {seed}", picking_line(film, seed)) for seed in seeds)
