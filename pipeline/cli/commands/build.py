"""`songstage build`, and the stages that DVC calls."""

import signal
import subprocess

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.init import track_linked_songs
from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.bank.stage_commands import check_stage_commands
from songstage.pipeline.bank.validate import check_names
from songstage.pipeline.bank.version_lock import check_version
from songstage.pipeline.base.vcs import DVC, dvc_environment
from songstage.pipeline.config.load import OVERRIDES_VARIABLE, Overrides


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
