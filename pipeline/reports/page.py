"""reports/index.html: one file that needs no network, with each video beside its structure and its checks."""

import base64
import io
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import jinja2
from PIL import Image

from songstage.pipeline.arrays import from_zarr
from songstage.pipeline.bank import Bank
from songstage.pipeline.film import Film
from songstage.pipeline.footage import shot_at, spread
from songstage.pipeline.probes import probes_unit
from songstage.pipeline.progress import clock
from songstage.pipeline.reports.checks import bank_checks, song_checks
from songstage.pipeline.section_colours import section_colours
from songstage.pipeline.shelf import films_on, read_index
from songstage.pipeline.stages.actors import base_name, cast_of
from songstage.pipeline.stages.analyze import score_of
from songstage.pipeline.stages.direct import plan_of
from songstage.pipeline.stages.identity import identity_of

THUMBNAILS = 12


def report_page(bank: Bank, metrics: Mapping[str, Any]) -> str:
    gate, films = bank.params.gate, films_on(bank, "variety")
    delivered = read_index(bank, "delivery")["songs"]
    # A generator, so that only one song's frames are unpacked at a time.
    songs = (
        {
            "slug": slug,
            "figures": figures,
            "checks": song_checks(figures, gate),
            "delivered": slug in delivered,
        }
        | (_portrait(films[slug]) if slug in films else {})
        for slug, figures in metrics["songs"].items()
    )
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["clock"] = clock
    template = files("songstage.pipeline.templates").joinpath("report.html").read_text("utf-8")
    return environment.from_string(template).render(
        summary=metrics["bank"],
        census=metrics["census"],
        decomposition=metrics["decomposition"],
        checks=bank_checks(metrics["between_songs"], gate),
        contents={
            slug: "problem" in figures or any(check.failed for check in song_checks(figures, gate))
            for slug, figures in metrics["songs"].items()
        },
        songs=songs,
    )


def _portrait(film: Film) -> dict[str, Any]:
    score = score_of(film)
    return {
        "settings": film.settings,
        "score": score,
        "colours": section_colours(score),
        "identity": identity_of(film),
        "actors": [(actor, base_name(film, actor)) for actor in cast_of(film).actors],
        "plan": plan_of(film),
        "strip": _strip(film),
    }


def _strip(film: Film) -> list[dict[str, Any]]:
    pictures = from_zarr("probes.zarr", film.workshop.fetch(probes_unit(film)))
    frames = sorted(map(int, pictures))
    strip = []
    for frame in spread(frames, min(THUMBNAILS, len(frames))):
        jpeg = io.BytesIO()
        Image.fromarray(pictures[str(frame)]).save(jpeg, "JPEG", quality=85)
        picture = base64.b64encode(jpeg.getvalue()).decode()
        strip.append({"time": film.time_of(frame), "shot": shot_at(film, frame), "jpeg": picture})
    return strip
