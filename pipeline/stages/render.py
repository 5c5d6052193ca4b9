"""Draws the chunks that the store lacks, and calms the shots that flash."""

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.base.progress import say
from songstage.pipeline.executor.scheduler import RendererBalancer
from songstage.pipeline.executor.units import Unit
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.steps.chunks import chunked_video, tally
from songstage.pipeline.film.steps.flash import calmed, calmed_shots
from songstage.pipeline.store.store import PACKED, pack


def run(bank: Bank) -> None:
    with stage_output(bank, "chunks", after="plans") as out:
        videos, balancer = {}, RendererBalancer()
        # The longest first, so that short songs are left to even out the renderers' loads.
        for film in sorted(out.films.values(), key=lambda film: -film.duration):
            with out.isolate_song(film.slug):
                videos[film.slug] = chunked_video(film, balancer=balancer)
        for renderer in sorted({video.chunk_list.renderer for video in videos.values()}):
            say(f"drawn by {renderer}")

        def entries(film: Film) -> dict[str, Unit]:
            return {f"{frames.start:07}{PACKED}": unit for frames, unit in videos[film.slug].chunks().items()}

        made = out.make(entries)
        videos |= out.each(lambda film: calmed(videos[film.slug], bank.params.gate.flash))
        out.materialise(entries)
        for slug in out.films:
            key = videos[slug].key
            out.place_packed(f"{slug}/chunk-list{PACKED}", key, pack(key, videos[slug].files()))
            out.results[slug] = {
                "renderer": videos[slug].chunk_list.renderer,
                "chunks": len(videos[slug].chunk_list.chunks),
                "calmed": calmed_shots(videos[slug]),
            }
    say(tally(made, videos.values()))
