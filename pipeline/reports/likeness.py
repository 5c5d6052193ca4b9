"""The report's pictures of what songs share: the closest two, and the subjects that identity moves least."""

from collections.abc import Mapping, Sequence
from typing import Any

from PIL import Image, ImageOps

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import films_in
from songstage.pipeline.base.images import save_image
from songstage.pipeline.base.progress import clock
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import shot_at, spread
from songstage.pipeline.film.steps.census import distinct, study_pictures
from songstage.pipeline.film.steps.probes import probe_pictures
from songstage.pipeline.reports.checks import CLOSEST_SONGS, Figures
from songstage.pipeline.reports.pictures import Tile, sheet_of

LEAST_MOVED = "assets/_bank/least-moved.jpg"
SONGS_SHOWN = 6
TILE = 256, 144


def write_likeness_assets(bank: Bank, metrics: Figures) -> dict[str, Any]:
    """Writes each sheet that was measured, and returns what the page needs to show it."""
    films, sheets = films_in(bank, "variety"), {}
    if not (closest := metrics["closest_songs"])["reason"]:
        sheets["closest"] = _save(bank, CLOSEST_SONGS, _closest(films, closest))
    if subjects := metrics["identity_effect"]["least_moved"]:
        sheets["least_moved"] = _save(bank, LEAST_MOVED, _least_moved(films, subjects))
    return sheets


def _closest(films: Mapping[str, Film], closest: Figures) -> list[list[Tile]]:
    """A row for each match. The two videos may differ in shape, so each frame is padded."""
    pair = [(films[slug], probe_pictures(films[slug])) for slug in closest["songs"]]
    return [
        [
            Tile(
                ImageOps.pad(Image.fromarray(probes[frame]), TILE),
                film.slug,
                f"{clock(film.time_of(frame))} {shot_at(film, frame).title}",
            )
            for (film, probes), frame in zip(pair, match["frames"], strict=True)
        ]
        for match in closest["matches"]
    ]


def _least_moved(films: Mapping[str, Film], subjects: Sequence[str]) -> list[list[Tile]]:
    """A row for each subject, in songs that are taken evenly from the bank and not for their likeness."""
    songs = sorted(distinct(films.values()), key=lambda film: film.slug)
    shown = {songs[n].slug: study_pictures(songs[n]) for n in spread(range(len(songs)), SONGS_SHOWN)}
    return [
        [Tile(Image.fromarray(pictures[subject]), slug, subject) for slug, pictures in shown.items()]
        for subject in subjects
    ]


def _save(bank: Bank, name: str, rows: Sequence[Sequence[Tile]]) -> dict[str, Any]:
    tiles = [tile for row in rows for tile in row]
    image, corners = sheet_of(tiles, columns=len(rows[0]))
    save_image(image, bank.report(name))
    shown = [
        {"corner": corner, "slug": tile.label, "note": tile.note}
        for tile, corner in zip(tiles, corners, strict=True)
    ]
    return {
        "file": name,
        "size": image.size,
        "tile": tiles[0].picture.size,
        "columns": len(rows[0]),
        "tiles": shown,
    }
