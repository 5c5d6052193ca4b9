"""Checks params.yaml, and writes each stage's stamp into data/stamps for DVC to depend on."""

import os

from songstage.pipeline.assets.songs import find_songs
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.described import say_what_about_means
from songstage.pipeline.bank.experiments import copy_untracked_inputs
from songstage.pipeline.bank.passed_over import check_file_names, print_warnings
from songstage.pipeline.bank.renames import load_params, remember
from songstage.pipeline.bank.stage_stamps import STAGE_PARAMS, stage_stamp
from songstage.pipeline.bank.validate import check_names, demo_slugs
from songstage.pipeline.base.files import write_json
from songstage.pipeline.config.load import OVERRIDES_VARIABLE, Overrides


def run(bank: Bank) -> None:
    copy_untracked_inputs(bank)
    overrides = Overrides.model_validate_json(os.environ.get(OVERRIDES_VARIABLE, "{}"))
    check_file_names(bank)
    remember(bank.root)
    params = load_params(bank.params_file, overrides)
    check_names(params, bank)
    bank.data("songs").mkdir(parents=True, exist_ok=True)  # git does not keep an empty folder
    print_warnings(bank, params)
    songs = {slug: bank.data(f"demo/{slug}.flac") for slug in demo_slugs(params)}  # which may not exist yet
    songs |= {slug: files[0] for slug, files in find_songs([bank.data("songs")]).items()}
    say_what_about_means(params, bank.models, songs)
    write_json(bank.data("stamps/params.json"), params.model_dump(mode="json", exclude_unset=True))
    for stage in STAGE_PARAMS:
        write_json(bank.data(f"stamps/{stage}.json"), stage_stamp(stage, params, bank.models))
