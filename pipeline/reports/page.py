"""reports/index.html and its files: each video beside its structure, its curves and its checks."""

from collections.abc import Mapping, Sequence
from typing import Any

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.history import Delivery, History
from songstage.pipeline.bank.ledger import VIDEO_IDS, Ledger
from songstage.pipeline.base.files import write_bytes
from songstage.pipeline.base.images import save_image
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import shot_at
from songstage.pipeline.film.steps.analyze import score_of
from songstage.pipeline.film.steps.chunks import ChunkedVideo, chunked_video
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of
from songstage.pipeline.reports.checks import Check, bank_checks, failures, song_checks
from songstage.pipeline.reports.curves import charts, curves_of, to_csv
from songstage.pipeline.reports.pictures import Strip, filmstrip, poster, strip_of, video_frames
from songstage.pipeline.reports.record import SongRecord
from songstage.pipeline.reports.templating import fill

EVIDENCE_SIDE = 384


def report_page(
    bank: Bank,
    metrics: Mapping[str, Any],
    songs: Mapping[str, SongRecord],
    portraits: Mapping[str, Any],
    likeness: Mapping[str, Any],
) -> bytes:
    gate, delivered, entries = bank.params.gate, Ledger(bank).videos, []
    for slug, figures in metrics["songs"].items():
        record, checks = songs[slug], song_checks(figures, gate)
        failed = [check for check in checks if check.failed]
        entry = {"slug": slug, "record": record, "figures": figures, "checks": checks, "failures": failed}
        entry["failed"] = bool(failed or record.problem)
        entry["video_id"] = _measured_id(bank, slug, record, delivered.get(slug))
        entries.append(entry | portraits.get(slug, {}))
    return fill(
        "report.html",
        metrics=metrics,
        checks=bank_checks(metrics["between_songs"], gate),
        songs=entries,
        likeness=likeness,
        flash_limit=gate.flash.max_per_second,
        failures=failures,
        video_ids=VIDEO_IDS,
    )


def _measured_id(bank: Bank, slug: str, song: SongRecord, present: Delivery | None) -> str:
    """Returns the id of the video that was measured, which a concurrent build may have moved to history/."""
    if song.video and not (present and present.making and present.making.key == song.video):
        earlier = (kept.video for kept in History(bank).all() if kept.slug == slug)
        present = next((line for line in earlier if line.making and line.making.key == song.video), None)
    return present.id if present else ""


def write_song_assets(bank: Bank, film: Film, checks: Sequence[Check]) -> dict[str, Any]:
    """Writes a song's pictures and curves, and returns the other values that its part of the page needs."""
    chunked, slug, score, plan = chunked_video(film), film.slug, score_of(film), plan_of(film)
    curves = curves_of(chunked)
    write_bytes(bank.report(f"curves/{slug}.csv"), to_csv(curves))
    save_image(poster(chunked), bank.report(f"assets/{slug}/poster.jpg"))
    failed = [check for check in checks if check.failed and check.moments]
    return {
        "settings": film.settings,
        "pulse": f"{score.bpm:.0f} bpm in {score.metre}" if score.bpm else "no pulse",
        "palette": identity_of(film).palette,
        "climax": plan.climax,
        "charts": list(charts([curves], film.duration)),
        "strip": _save_strip(bank, film, filmstrip(film), f"filmstrips/{slug}.jpg"),
        "evidence": {
            check.name: _save_strip(
                bank, film, _evidence(chunked, check), f"assets/{slug}/failure-{number}.jpg"
            )
            for number, check in enumerate(failed)
        },
    }


def _evidence(chunked: ChunkedVideo, check: Check) -> Strip:
    film = chunked.film
    frames = {min(round(moment * film.fps), film.frames[-1]) for moment in check.moments}
    return strip_of(film, video_frames(chunked, frames, EVIDENCE_SIDE))


def _save_strip(bank: Bank, film: Film, strip: Strip, name: str) -> dict[str, Any]:
    save_image(strip.image, bank.report(name))
    tiles = [
        {
            "corner": corner,
            "time": film.time_of(frame),
            # The middle of the frame, since a browser rounds a frame's start down into the one before.
            "seek": round(film.time_of(frame) + film.time_of(1) / 2, 4),
            "scene": shot_at(film, frame).title,
            "section": shot_at(film, frame).section,
        }
        for frame, corner in strip.corners.items()
    ]
    return {"file": name, "size": strip.image.size, "tile": strip.tile, "tiles": tiles}
