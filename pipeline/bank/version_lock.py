"""songstage.lock: the version that builds a bank, and the templates from which its files began."""

from importlib.resources import files

from pydantic import BaseModel, ValidationError

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.base.files import write_bytes, write_json
from songstage.pipeline.base.version import Version, running

LOCK = "songstage.lock"
ATTRIBUTES = ".gitattributes"

# The files that `songstage upgrade` keeps up to date, and their templates.
REFRESHED = {
    "dvc.yaml": "dvc.yaml",
    ATTRIBUTES: "gitattributes",
    ".dvcignore": "dvcignore",
    "data/.gitignore": "data-gitignore",
    "reports/.gitignore": "reports-gitignore",
}


class Lock(BaseModel):
    """Ignores unknown keys, so that a later version's lock can still be read."""

    format: int = 1
    songstage: Version
    templates: dict[str, list[str]]  # as lines; any difference from these is the user's edit


def template(name: str) -> str:
    return files("songstage.pipeline.bank.templates").joinpath(name).read_text("utf-8")


def add_attributes(bank: Bank) -> None:
    """Appends songstage's lines to .gitattributes, where the last line that matches wins."""
    path = bank.root / ATTRIBUTES
    own = path.read_bytes().splitlines() if path.exists() else []
    write_bytes(path, b"".join(line + b"\n" for line in own) + template(REFRESHED[ATTRIBUTES]).encode())


def read_lock(bank: Bank) -> Lock | None:
    try:
        return Lock.model_validate_json((bank.root / LOCK).read_text("utf-8-sig"))
    except (FileNotFoundError, UnicodeError, ValidationError):
        return None


def write_lock(bank: Bank) -> None:
    templates = {name: template(source).splitlines() for name, source in REFRESHED.items()}
    write_json(bank.root / LOCK, Lock(songstage=running(), templates=templates).model_dump())


def version_of(bank: Bank) -> Version | None:
    """The version that builds the bank, or None if it is not known."""
    if bank.is_checkout:
        return running()
    lock = read_lock(bank)
    return lock.songstage if lock else None


def check_version(bank: Bank) -> None:
    """Raises if another version builds the bank. A bank that was never built is locked to this one."""
    if bank.is_checkout:
        return
    upgrade = "run `songstage upgrade`, which keeps today's videos in history/"
    if built := version_of(bank):
        if not running().continues(built):
            raise UserError(
                f"this bank is built by {built}, and this is {running()}, which may draw other videos. "
                f"To go on, {upgrade}. To go back, {built.install}"
            )
    elif (bank.root / LOCK).exists() or bank.ledger_file.exists():
        raise UserError(
            f"{LOCK} is missing or damaged, so the version that built this bank is not known. "
            f"Take it back from git if it is there, or else {upgrade}"
        )
    else:
        write_lock(bank)
