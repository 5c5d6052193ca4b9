"""`songstage build`: runs `dvc repro` on the whole bank, or builds the named songs without DVC."""

import signal
import subprocess
from collections.abc import Sequence

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.init import track_linked_songs
from songstage.pipeline.bank.passed_over import passed_over
from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.bank.stage_commands import check_stage_commands
from songstage.pipeline.bank.validate import check_names
from songstage.pipeline.bank.version_lock import check_version
from songstage.pipeline.base.progress import say
from songstage.pipeline.base.vcs import DVC, dvc_environment
from songstage.pipeline.config.load import OVERRIDES_VARIABLE, Overrides


def build_bank(overrides: Overrides) -> int:
    """Runs `dvc repro` and returns its exit status."""
    bank = Bank.here()
    check_version(bank)
    # The stamp stage checks these too, but an error found here is not buried in DVC's output.
    check_names(load_params(bank.params_file, overrides), bank, quiet=True)
    check_stage_commands(bank)
    track_linked_songs(bank)
    environment = dvc_environment() | {OVERRIDES_VARIABLE: overrides.model_dump_json()}
    with subprocess.Popen([*DVC, "repro"], cwd=bank.root, env=environment) as dvc:
        # Ctrl-C also reaches DVC and its stage. Wait for DVC to exit, so that it releases its locks.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return dvc.wait()
        finally:
            signal.signal(signal.SIGINT, handler)


def build_songs(names: Sequence[str], overrides: Overrides) -> None:
    # Imported here, since `build_bank` needs neither numpy nor FFmpeg.
    from songstage.pipeline.bank.resolve import Request
    from songstage.pipeline.cli.deliver_songs import deliver_songs

    bank = Bank.here()
    check_version(bank)
    request = Request.of(names, overrides)
    folders = [folder.resolve() for folder in bank.song_folders(request.params)]
    for path in request.songs.values():
        if not any(path.parent.resolve().is_relative_to(folder) for folder in folders):
            raise UserError(f"{path} is not in data/songs; copy it there, or use `songstage video`")
    for line in passed_over(bank, request.params):
        say(line)
    deliver_songs(request, bank)
