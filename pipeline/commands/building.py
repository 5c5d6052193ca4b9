"""`songstage build`, and the stages that DVC calls."""

import signal
import subprocess
from collections.abc import Sequence
from importlib import import_module

from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.bank_lock import check_version
from songstage.pipeline.files import read_json
from songstage.pipeline.names import check_names
from songstage.pipeline.params_file import OVERRIDES_VARIABLE, Overrides, load_params
from songstage.pipeline.passed_over import passed_over
from songstage.pipeline.problems import BuildError, nearest
from songstage.pipeline.progress import say
from songstage.pipeline.request import Request
from songstage.pipeline.scaffold import DVC, dvc_environment, track_linked_songs
from songstage.pipeline.shelf import adopt
from songstage.pipeline.stage_commands import check_stage_commands
from songstage.pipeline.stage_stamps import STAGE_PARAMS, stage_module, stage_stamp


def build_bank(overrides: Overrides) -> int:
    """Returns DVC's exit status."""
    bank = Bank.here()
    check_version(bank)
    # The stamp stage checks these too, but here a mistake gets one line and none of DVC's.
    check_names(load_params(bank.params_file, overrides), bank, quiet=True)
    check_stage_commands(bank)
    track_linked_songs(bank)
    environment = dvc_environment() | {OVERRIDES_VARIABLE: overrides.model_dump_json()}
    with subprocess.Popen([*DVC, "repro"], cwd=bank.root, env=environment) as dvc:
        # Ctrl-C reaches the running stage as well, and DVC must outlive it to let go of its locks.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return dvc.wait()
        finally:
            signal.signal(signal.SIGINT, handler)


def build_songs(names: Sequence[str], overrides: Overrides) -> None:
    bank = Bank.here()
    check_version(bank)
    request = Request.of(names, overrides)
    folders = [folder.resolve() for folder in bank.song_folders(request.params)]
    for path in request.songs.values():
        if not any(path.parent.resolve().is_relative_to(folder) for folder in folders):
            raise UserError(f"{path} is not in data/songs; copy it there, or use `songstage video`")
    for line in passed_over(bank, request.params):
        say(line)
    from songstage.pipeline.commands.filming import deliver_songs

    deliver_songs(request, bank)


def run_stage(name: str) -> None:
    stages = ["stamp", *STAGE_PARAMS]
    if name not in stages:
        raise UserError(f"there is no stage called {name}{nearest(name, stages)}")
    bank = Bank.here()
    if name == "stamp":  # every other stage checks its stamp
        check_version(bank)
    # DVC would file this run's outs under the old stamp, and serve them from its cache later.
    stamp = bank.data(f"stamps/{name}.json")
    if name != "stamp" and read_json(stamp) != stage_stamp(name, bank.params, bank.models):
        raise BuildError("a model or songstage's code changed during the build; run it again")
    adopt(bank)
    import_module(stage_module(name)).run(bank)
