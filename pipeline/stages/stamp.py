"""Checks params.yaml, and writes down each stage's code, params and own files for DVC to depend on."""

import os

from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.captions import lettering_remarks
from songstage.pipeline.experiments import bring_untracked
from songstage.pipeline.files import write_json
from songstage.pipeline.names import check_names
from songstage.pipeline.params import Params
from songstage.pipeline.params_file import OVERRIDES_VARIABLE, Overrides, load_params
from songstage.pipeline.passed_over import passed_over
from songstage.pipeline.progress import say
from songstage.pipeline.renames import remember
from songstage.pipeline.songs import find_songs
from songstage.pipeline.stage_stamps import STAGE_PARAMS, stage_stamp


def run(bank: Bank) -> None:
    bring_untracked(bank)
    overrides = Overrides.model_validate_json(os.environ.get(OVERRIDES_VARIABLE, "{}"))
    _check_spelling(bank)
    remember(bank.root)
    params = load_params(bank.params_file, overrides)
    check_names(params, bank)
    bank.data("songs").mkdir(parents=True, exist_ok=True)  # git does not keep an empty folder
    _remark(bank, params)
    write_json(bank.data("stamps/params.json"), params.model_dump(mode="json", exclude_unset=True))
    for stage in STAGE_PARAMS:
        write_json(bank.data(f"stamps/{stage}.json"), stage_stamp(stage, params, bank.models))


def _remark(bank: Bank, params: Params) -> None:
    """Here, since this is the one stage that every build runs."""
    for line in passed_over(bank, params):
        say(line)
    for slug, (song, *_) in find_songs([bank.data("songs")]).items():
        for line in lettering_remarks(slug, song, params.settings(slug).lettering):
            say(line)


def _check_spelling(bank: Bank) -> None:
    """DVC stops at a name that is not UTF-8, as an old zip file leaves them, and does not say which."""
    for path in sorted(bank.data("songs").rglob("*")):
        name = path.relative_to(bank.root).as_posix()
        if (shown := name.encode(errors="replace").decode()) != name:
            raise UserError(f"{shown} has a name that is not UTF-8, which DVC cannot track; rename it")
