"""`songstage allow`: permits the code of the current bank or folder to run, and lists its files."""

from songstage.pipeline.assets.allowed_code import allow
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.plugins import local_plugins
from songstage.pipeline.bank.stage_commands import files_with_commands


def allow_code() -> None:
    code = local_plugins()
    bank = Bank.around(code.root)
    files = [*code.entries, *(files_with_commands(bank) if bank else ())]
    allow(code.root)
    print(f"Allowed the code in {code.root}, and any that it gets later.", *files, sep="\n  ")
