"""Gathers what the stages measured into reports/metrics.json: a few headline figures, then each song's."""

from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

from songstage.pipeline.bank import Bank
from songstage.pipeline.reports.checks import bank_checks, song_checks
from songstage.pipeline.shelf import WHOLE_BANK, read_index

SHELVES = ("chunks", "flash", "delivery", "variety", "composition", "determinism")


def gather(bank: Bank) -> dict[str, Any]:
    indexes = {name: read_index(bank, name) for name in SHELVES}
    whole_bank = indexes["variety"]["results"].pop(WHOLE_BANK)
    between_songs = whole_bank["between_songs"]
    songs = {
        slug: {"duration": round(song["duration"], 4)} for slug, song in indexes["chunks"]["songs"].items()
    }
    for index in indexes.values():
        for slug, figures in index["results"].items():
            songs[slug] |= figures
        for slug, problem in index["problems"].items():
            songs.setdefault(slug, {}).setdefault("problem", problem)

    gate = bank.params.gate
    checks = bank_checks(between_songs, gate) + [
        c for song in songs.values() for c in song_checks(song, gate)
    ]

    def over_songs(combine: Callable[[Iterable[float]], float], path: str) -> float | None:
        values: list[Any] = list(songs.values())
        for key in path.split("."):
            values = [part[key] for part in values if part.get(key) is not None]
        return round(combine(values), 4) if values else None

    summary = {
        "songs": len(songs),
        "videos": len(indexes["delivery"]["songs"]),
        "failed_songs": sum("problem" in song for song in songs.values()),
        "failed_checks": sum(check.failed for check in checks),
        "lit": over_songs(fmean, "composition.coverage.mean"),
        "clipped": over_songs(max, "composition.clipping.worst"),
        "flashes": over_songs(max, "flash.general"),
        "red_flashes": over_songs(max, "flash.red"),
        "sync": over_songs(fmean, "sync.ratio"),
        "variety_between_songs": between_songs["mean"],
        "variety_between_seeds": over_songs(fmean, "variety.between_seeds.mean"),
        "variety_along_video": over_songs(fmean, "variety.along_video.mean"),
    }
    return {"bank": summary, **whole_bank, "songs": dict(sorted(songs.items()))}
