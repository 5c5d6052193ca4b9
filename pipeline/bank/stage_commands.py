"""A dvc.yaml is code too: `dvc repro` gives each stage's command to a shell."""

import re

from songstage.engine.errors import UserError
from songstage.pipeline.assets.allowed_code import NotAllowedError, is_allowed
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.config.load import parse_yaml

_OUR_COMMAND = re.compile(r"songstage stage [a-z]+")


def check_stage_commands(bank: Bank) -> None:
    if not is_allowed(bank.root) and (files := files_with_commands(bank)):
        raise NotAllowedError(bank.root, files)


def files_with_commands(bank: Bank) -> list[str]:
    """Each dvc.yaml that may run more than our stages. DVC follows a dependency into any folder's."""
    names = (path.relative_to(bank.root).as_posix() for path in sorted(bank.root.rglob("dvc.yaml")))
    return [name for name in names if not _is_ours((bank.root / name).read_bytes())]


def _is_ours(text: bytes) -> bool:
    try:
        stages = parse_yaml(text, "dvc.yaml")["stages"].values()
        return all(_OUR_COMMAND.fullmatch(stage["cmd"]) for stage in stages)
    except (UserError, AttributeError, KeyError, TypeError):
        return False
