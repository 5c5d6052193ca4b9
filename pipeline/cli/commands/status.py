"""`songstage status`: what a build would do. It draws nothing, and writes nothing."""

import shutil
from typing import Any

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.bank.validate import check_names
from songstage.pipeline.bank.version_lock import check_version
from songstage.pipeline.base.printing import print_json, print_table
from songstage.pipeline.base.progress import clock, counted, sized
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.status.estimate import Estimate
from songstage.pipeline.status.reasons import CODE_CHANGED, Staleness
from songstage.pipeline.store.gc import disk_around, size_limit, stored_in, total

SECONDS_A_STAGE, SECONDS_A_STAGE_A_SONG = 1.5, 0.05  # to start it, and to copy and hash its outs
MAX_LINES = 12  # of reasons, and of songs


def show_status(overrides: Overrides, *, as_json: bool) -> None:
    (print_json if as_json else _print)(status_of(Bank.here(), overrides))


def status_of(bank: Bank, overrides: Overrides) -> dict[str, Any]:
    check_version(bank)
    params = load_params(bank.params_file, overrides)
    check_names(params, bank)
    staleness = Staleness(bank, params)
    estimate = Estimate(bank, params, staleness.songs_seem_unchanged())
    stages = staleness.stages(estimate.song_changes())
    why = list(dict.fromkeys(reason for reasons in stages.values() for reason in reasons))
    songs = estimate.songs.values()
    if "render" in stages:
        estimate.count_chunks(CODE_CHANGED in why)
    if "release" in stages:
        estimate.count_formats()
    missing = {key for song in songs for key in song.missing}
    needed = {key for song in songs for key in song.chunks}
    total_chunks = len(needed if "render" in stages else estimate.last_build_chunk_keys())
    seconds, results, videos = estimate.cost()
    store = estimate.store
    return {
        "why": why,
        "stages": list(stages),
        "chunks": {"render": len(missing), "of": total_chunks, "exact": all(song.exact for song in songs)},
        "formats": {
            "render": len({key for clip in estimate.formats for key in clip.missing}),
            "exact": estimate.formats_are_known,
        },
        "songs": {
            slug: {"problem": song.problem}
            if song.problem
            else {"render": len(song.missing), "of": len(song.chunks), "exact": song.exact}
            for slug, song in estimate.songs.items()
            if song.problem or song.missing
        },
        "seconds": round(seconds + len(stages) * (SECONDS_A_STAGE + SECONDS_A_STAGE_A_SONG * len(songs))),
        "pace_measured": estimate.throughput.is_known,
        # Each of the bank's outs is also in DVC's cache, and each video in history/.
        "bank": {"adds": round(2 * results + 3 * videos), "free": shutil.disk_usage(bank.root).free},
        "store": {
            "adds": round(results) + store.bytes_to_adopt(),
            "free": shutil.disk_usage(disk_around(store.root)).free,
            "holds": total(list(stored_in(store.folder))),
            "limit": size_limit(),
            "path": str(store.root),
        },
    }


def _print(status: dict[str, Any]) -> None:
    chunks, store = status["chunks"], status["store"]
    failed_first = sorted(status["songs"].items(), key=lambda item: "problem" not in item[1])
    songs = [f"{slug}: {song.get('problem') or _chunk_count(song)}" for slug, song in failed_first]
    time = f"about {clock(status['seconds'])}"
    if chunks["render"]:
        measured = status["pace_measured"]
        time += ", at this machine's own pace" if measured else ", a guess until more is drawn here"
    rows = {
        "why": status["why"] or ["nothing has changed"],
        "stages": [", ".join(status["stages"]) or "none"],
        "render": [_chunk_count(chunks), *(f"  {line}" for line in songs)],
        "formats": _formats(status["formats"]),
        "time": [time] if status["stages"] else [],
        "disk": [_growth(name, status[name]) for name in ("bank", "store") if status[name]["adds"]],
        "store": [f"{sized(store['holds'])} in {store['path']}, with a limit of {sized(store['limit'])}"],
    }
    print_table(
        ("" if index else label, line)
        for label, lines in rows.items()
        for index, line in enumerate(_truncated(lines))
    )


def _chunk_count(chunks: dict[str, Any]) -> str:
    count = f"{chunks['render']} of {chunks['of']} chunks"
    return count if chunks["exact"] else f"about {count} (an estimate)"


def _formats(formats: dict[str, Any]) -> list[str]:
    more = [counted(formats["render"], "more chunk")] if formats["render"] else []
    return more if formats["exact"] else [*more, "those of songs that have yet to be heard are not counted"]


def _growth(name: str, place: dict[str, Any]) -> str:
    room = "but only" if place["adds"] > place["free"] else "and"
    return f"about {sized(place['adds'])} more in the {name}, {room} {sized(place['free'])} is free"


def _truncated(lines: list[str]) -> list[str]:
    hidden = len(lines) - MAX_LINES
    return [*lines[:MAX_LINES], f"and {hidden} more, which --json lists"] if hidden > 1 else lines
