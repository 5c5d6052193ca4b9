"""Finds the bank's songs and analyses each: its score and its signals."""

from songstage.engine.errors import UserError
from songstage.pipeline.assets.songs import find_songs, only_file
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import stage_output
from songstage.pipeline.base.files import read_json
from songstage.pipeline.film.film import Film, recording_unit
from songstage.pipeline.film.steps.analyze import analysis_unit, report_stems


def run(bank: Bank) -> None:
    # Read from the stamp, since checking names here would put every scene into this stage's code hash.
    mistakes = read_json(bank.data("stamps/analyze.json"))["params"].get("mistakes", {})
    with stage_output(bank, "analysis", after=None) as out:
        paths, recordings = {}, {}
        for slug, files in find_songs(bank.song_folders(bank.params)).items():
            with out.isolate_song(slug):
                if slug in mistakes:
                    raise UserError(mistakes[slug])
                paths[slug] = bank.root / only_file(slug, [path.relative_to(bank.root) for path in files])
                recordings[slug] = recording_unit(paths[slug])
        bank.runner.make(recordings.values())
        for slug, unit in recordings.items():
            with out.isolate_song(slug):
                settings = bank.params.settings(slug)
                out.films[slug] = Film.of(bank.runner, slug, paths[slug], settings, bank.models, unit)
        out.materialise(lambda film: {"": analysis_unit(film)})
        out.each(report_stems)
