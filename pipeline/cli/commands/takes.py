"""`songstage takes`: draws one song at several seeds, and prints how to choose each."""

from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.images import IMAGE_SUFFIXES
from songstage.pipeline.base.printing import print_table
from songstage.pipeline.previews.seeds import how_to_choose, takes_sheet
from songstage.pipeline.tasks.gl_context import with_live_gl_context


def make_takes(request: Request, count: int, out: Output) -> None:
    request.check_output(out, *IMAGE_SUFFIXES)
    film = request.film()
    seeds = range(film.settings.seed, film.settings.seed + count)
    out.save_image(with_live_gl_context(lambda: takes_sheet(film, seeds)))
    print_table((f"seed {seed}", how_to_choose(film, seed)) for seed in seeds)
