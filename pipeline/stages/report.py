"""Writes reports/: the HTML page, the metrics as JSON, and the plots for DVC."""

import shutil

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import films_in, read_index
from songstage.pipeline.base.files import write_bytes, write_json
from songstage.pipeline.reports.checks import song_checks
from songstage.pipeline.reports.likeness import write_likeness_assets
from songstage.pipeline.reports.metrics import gather, headline, song_summary
from songstage.pipeline.reports.page import report_page, write_song_assets
from songstage.pipeline.reports.record import (
    FOLDERS,
    RECORD,
    BuildRecord,
    SongRecord,
    earlier_video,
    params_record,
    song_record,
)
from songstage.pipeline.reports.templating import template_text


def run(bank: Bank) -> None:
    for folder in map(bank.report, FOLDERS):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)  # on Windows, an open file stops its removal
    metrics, gate, films = gather(bank), bank.params.gate, films_in(bank, "composition")
    delivered, songs, portraits = read_index(bank, "delivery")["songs"], {}, {}
    for slug, figures in metrics["songs"].items():
        if film := films.get(slug):
            songs[slug] = song_record(bank, film, figures, delivered=slug in delivered)
            portraits[slug] = write_song_assets(bank, film, song_checks(figures, gate))
        else:
            songs[slug] = SongRecord(problem=figures["problem"], earlier_video=earlier_video(bank, slug))

    write_json(bank.report("metrics.json"), metrics)
    write_json(bank.report("headline.json"), headline(metrics))
    write_json(bank.report("songs.json"), {s: song_summary(f, gate) for s, f in metrics["songs"].items()})
    record = BuildRecord(params=params_record(bank.params, films.values()), songs=songs)
    write_json(bank.report(RECORD), record.model_dump())
    write_bytes(bank.report("assets/curves.vl.json"), template_text("curves.vl.json").encode())
    likeness = write_likeness_assets(bank, metrics)
    write_bytes(bank.report("index.html"), report_page(bank, metrics, songs, portraits, likeness))
