"""`songstage stage`: runs one stage. It is the command that dvc.yaml calls."""

from importlib import import_module

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.stage_output import adopt
from songstage.pipeline.bank.stage_stamps import STAGE_PARAMS, stage_module, stage_stamp
from songstage.pipeline.bank.version_lock import check_version
from songstage.pipeline.base.errors import BuildError, nearest
from songstage.pipeline.base.files import read_json


def run_stage(name: str) -> None:
    stages = ["stamp", *STAGE_PARAMS]
    if name not in stages:
        raise UserError(f"there is no stage called {name}{nearest(name, stages)}")
    bank = Bank.here()
    if name == "stamp":  # the other stages check their stamps instead
        check_version(bank)
    # With a stale stamp, DVC would cache this run's outputs under the wrong inputs.
    stamp = bank.data(f"stamps/{name}.json")
    if name != "stamp" and read_json(stamp) != stage_stamp(name, bank.params, bank.models):
        raise BuildError("a model or songstage's code changed during the build; run it again")
    adopt(bank)
    import_module(stage_module(name)).run(bank)
