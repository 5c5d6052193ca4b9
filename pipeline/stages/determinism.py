"""Draws a few frames of each video again in a fresh process, and compares them with the video's."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.film.steps.chunks import chunked_video
from songstage.pipeline.film.steps.determinism import can_redraw, figures, redraw_unit


def run(bank: Bank) -> None:
    with stage_output(bank, "determinism", after="chunks") as out:
        videos = out.each(chunked_video)
        out.materialise(
            lambda film: {"": redraw_unit(videos[film.slug])} if can_redraw(videos[film.slug]) else {}
        )
        out.results = out.each(lambda film: figures(videos[film.slug]))
