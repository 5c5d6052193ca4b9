"""Refuses a dvc.yaml with foreign commands in a bank that is not allowed, since DVC gives them to a shell."""

import re

from songstage.engine.errors import UserError
from songstage.pipeline.assets.allowed_code import NotAllowedError, is_allowed
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.config.load import parse_yaml

_STAGE_COMMAND = re.compile(r"songstage stage [a-z]+")


def check_stage_commands(bank: Bank) -> None:
    if not is_allowed(bank.root) and (files := files_with_commands(bank)):
        raise NotAllowedError(bank.root, files)


def files_with_commands(bank: Bank) -> list[str]:
    """Each dvc.yaml, in any folder of the bank, that may run something other than `songstage stage`."""
    names = (path.relative_to(bank.root).as_posix() for path in sorted(bank.root.rglob("dvc.yaml")))
    return [name for name in names if not _runs_only_stages((bank.root / name).read_bytes())]


def _runs_only_stages(text: bytes) -> bool:
    try:
        stages = parse_yaml(text, "dvc.yaml")["stages"].values()
        return all(_STAGE_COMMAND.fullmatch(stage["cmd"]) for stage in stages)
    except (UserError, AttributeError, KeyError, TypeError):
        return False
