"""Gathers the stages' measurements into full metrics, a summary of each song and a headline for the bank."""

from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import WHOLE_BANK, read_index
from songstage.pipeline.config.schema import Gate
from songstage.pipeline.reports.checks import Figures, bank_checks, song_checks

STAGE_OUTPUTS = ("chunks", "flash", "delivery", "release", "variety", "composition", "determinism")

# DVC shows each metric as a row or a column, so these lists are short. Values are paths in the full metrics.
HEADLINE = {
    "videos": "bank.videos",
    "failed_songs": "bank.failed_songs",
    "failed_checks": "bank.failed_checks",
    "flashes": "bank.flashes",
    "sync": "bank.sync",
    "between_songs": "bank.variety_between_songs",
    "along_video": "bank.variety_along_video",
}
SONG_SUMMARY = {
    "lit": "composition.coverage.mean",
    "flashes": "flash.general flash.red",
    "sync": "sync.ratio",
    "along_video": "variety.along_video.mean",
    "to_climax": "variety.opening_to_climax.mean",
}


def gather(bank: Bank) -> dict[str, Any]:
    indexes = {name: read_index(bank, name) for name in STAGE_OUTPUTS}
    whole_bank = indexes["variety"]["results"].pop(WHOLE_BANK)
    between_songs = whole_bank["between_songs"]
    songs = {slug: {"duration": round(it["duration"], 4)} for slug, it in indexes["chunks"]["songs"].items()}
    for index in indexes.values():
        for slug, figures in index["results"].items():
            songs[slug] |= figures
        for slug, problem in index["problems"].items():
            songs.setdefault(slug, {}).setdefault("problem", problem)

    gate = bank.params.gate
    checks = bank_checks(between_songs, gate)
    checks += [check for song in songs.values() for check in song_checks(song, gate)]

    def over_songs(combine: Callable[[Iterable[float]], float], path: str) -> float | None:
        values = [value for song in songs.values() if (value := _greatest(song, path)) is not None]
        return round(combine(values), 4) if values else None

    summary = {
        "songs": len(songs),
        "videos": len(indexes["delivery"]["songs"]),
        "failed_songs": sum("problem" in song for song in songs.values()),
        "failed_checks": sum(check.failed for check in checks),
        "lit": over_songs(fmean, "composition.coverage.mean"),
        "clipped": over_songs(max, "composition.clipping.worst"),
        "flashes": over_songs(max, SONG_SUMMARY["flashes"]),
        "red_flashes": over_songs(max, "flash.red"),
        "sync": over_songs(fmean, "sync.ratio"),
        "variety_between_songs": between_songs["mean"],
        "variety_between_seeds": over_songs(fmean, "variety.between_seeds.mean"),
        "variety_along_video": over_songs(fmean, "variety.along_video.mean"),
    }
    return {"bank": summary, **whole_bank, "songs": dict(sorted(songs.items()))}


def headline(metrics: Figures) -> dict[str, float]:
    return _picked(metrics, HEADLINE)


def song_summary(song: Figures, gate: Gate) -> dict[str, float]:
    failed = sum(check.failed for check in song_checks(song, gate))
    return {"failed": int("problem" in song), "failed_checks": failed} | _picked(song, SONG_SUMMARY)


def _picked(figures: Figures, paths: dict[str, str]) -> dict[str, float]:
    values = {name: _greatest(figures, path) for name, path in paths.items()}
    return {name: round(value, 3) for name, value in values.items() if value is not None}


def _greatest(figures: Figures, paths: str) -> float | None:
    """Returns the greatest value at the space-separated dotted `paths`, or None if none has one."""
    return max(
        (value for path in paths.split() if (value := _lookup(figures, path)) is not None), default=None
    )


def _lookup(figures: Any, path: str) -> float | None:
    for key in path.split("."):
        figures = figures.get(key) if figures else None
    return figures
