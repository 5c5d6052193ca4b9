"""`songstage still`, `sheet` and `takes`. They draw in this process, on all of its threads."""

from pathlib import Path

from PIL import Image

from songstage.pipeline.commands.printing import print_table
from songstage.pipeline.footage import full_setup, take_of
from songstage.pipeline.images import IMAGE_SUFFIXES, save_image
from songstage.pipeline.request import Request
from songstage.pipeline.sheet import filmstrip
from songstage.pipeline.takes import picking_line, takes_sheet
from songstage.pipeline.tasks.renderer import draw, on_sound_device


def make_still(request: Request, seconds: float, out: Path) -> None:
    request.check_output(out, *IMAGE_SUFFIXES)
    film = request.film()
    frame = film.frame_at(seconds, "--at")
    take = take_of(film, range(frame, frame + 1))
    picture = on_sound_device(lambda: draw(take, frame, film.fps, full_setup(film)).rgb())
    save_image(Image.fromarray(picture), out)


def make_sheet(request: Request, out: Path) -> None:
    request.check_output(out, *IMAGE_SUFFIXES)
    film = request.film()
    save_image(on_sound_device(lambda: filmstrip(film)), out)


def make_takes(request: Request, count: int, out: Path) -> None:
    request.check_output(out, *IMAGE_SUFFIXES)
    film = request.film()
    seeds = range(film.settings.seed, film.settings.seed + count)
    save_image(on_sound_device(lambda: takes_sheet(film, seeds)), out)
    print_table((f"seed {seed}", picking_line(film, seed)) for seed in seeds)
