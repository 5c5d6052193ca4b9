"""`songstage upgrade`: moves a bank to the running version, and keeps its videos and the user's edits."""

import io
from collections.abc import Iterator
from itertools import permutations
from typing import Any

from ruamel.yaml import YAML, CommentedSeq, YAMLError

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.bank.version_lock import LOCK, REFRESHED, read_lock, template, write_lock
from songstage.pipeline.base.files import write_bytes
from songstage.pipeline.base.progress import counted, say
from songstage.pipeline.base.version import running

_ABSENT = object()
_OUTS = ("outs", "metrics", "plots")  # a stage may name a file under only one of these


def upgrade(bank: Bank) -> None:
    if bank.is_checkout:
        say("this is songstage's own checkout, which always builds with the code as it is")
        return
    lock = read_lock(bank)
    old = lock.templates if lock else {}
    # Everything that can be refused comes before anything is written.
    texts = {name: _refreshed(bank, name, old.get(name, [])) for name in REFRESHED}

    ledger, videos = Ledger(bank), bank.data("videos")
    slugs = sorted(path.relative_to(videos).with_suffix("").as_posix() for path in videos.rglob("*.mp4"))
    # Without a readable ledger, any of them may have been delivered by songstage.
    delivered = [slug for slug in slugs if slug in ledger.videos or not ledger.videos]
    for slug in delivered:
        ledger.keep(slug)
    for name, text in texts.items():
        if text is not None:
            write_bytes(bank.root / name, text.encode())
            say(f"refreshed {name}")
    write_lock(bank)
    changed = [LOCK, *(name for name, text in texts.items() if text is not None)]
    say(
        f"this bank is now built by {running()}, and history/ holds its {counted(len(delivered), 'video')}; "
        f"run `songstage build`, and commit {', '.join(changed)}"
    )


def _refreshed(bank: Bank, name: str, old: list[str]) -> str | None:
    """The file's text with the template's changes since `old` merged in, or None if it needs none."""
    path, new = bank.root / name, template(REFRESHED[name])
    if not path.exists():
        return new if new.splitlines() != old else None
    try:
        text = path.read_text("utf-8-sig")
        lines = text.splitlines()
        if new.splitlines() in (lines, old):
            return None
        if lines == old:
            return new
        if path.suffix == ".yaml":
            return _merged_yaml(name, text, "\n".join(old), new)
    except (UnicodeError, YAMLError) as error:
        raise UserError(
            f"{name} cannot be read, so nothing was changed: {' '.join(str(error).split())}"
        ) from None
    added = [line for line in new.splitlines() if line not in (*old, *lines)]
    return "\n".join([*lines, *added, ""]) if added else None


def _merged_yaml(name: str, own: str, old: str, new: str) -> str | None:
    """A three-way merge by key and not by line, since `dvc stage add` reformats the whole file."""
    yaml, plain = YAML(), YAML(typ="safe", pure=True)
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    document = yaml.load(own)
    if not isinstance(document, dict) or not isinstance(document.get("stages"), dict):
        raise YAMLError("it should hold stages")
    for key in _merge(document, plain.load(old) or {}, yaml.load(new)):
        say(f"{name}: you and songstage have both changed {key}, and yours stays")
    for stage, wanted in plain.load(new)["stages"].items():
        _drop_moved_outs(document["stages"].get(stage) or {}, wanted)
    merged = io.StringIO()
    yaml.dump(document, merged)
    return None if plain.load(merged.getvalue()) == plain.load(own) else merged.getvalue()


def _merge(own: dict[str, Any], old: dict[str, Any], new: dict[str, Any], path: str = "") -> Iterator[str]:
    """Applies to `own` the changes from `old` to `new`, and yields the keys that conflict."""
    for key in {**new, **old}:
        mine, before, after = (side.get(key, _ABSENT) for side in (own, old, new))
        if after in (before, mine):
            continue
        if isinstance(mine, dict) and isinstance(after, dict):
            yield from _merge(mine, before if isinstance(before, dict) else {}, after, f"{path}{key}.")
        elif isinstance(mine, CommentedSeq) and isinstance(after, list):
            _merge_items(mine, before if isinstance(before, list) else [], after)
        elif mine != before:
            yield f"{path}{key}"
        elif after is _ABSENT:
            del own[key]
        else:
            own[key] = after


def _merge_items(own: CommentedSeq, old: list[Any], new: list[Any]) -> None:
    """Compares items by path, since DVC refuses an out that is listed twice, even with other options."""
    for item in old:
        if item not in new and item in own:
            own.remove(item)
    for item in new:
        if item not in old and _item_path(item) not in map(_item_path, own):
            own.append(item)
            own.fa.set_block_style()  # the item may bring a comment


def _drop_moved_outs(own: dict[str, Any], new: dict[str, Any]) -> None:
    """Removes an out from its old list, where the merge leaves it if the old template is not known."""
    for key, other in permutations(_OUTS, 2):
        moved = {*map(_item_path, new.get(key, ()))} & {*map(_item_path, own.get(key) or ())}
        for item in [item for item in own.get(other) or () if _item_path(item) in moved]:
            own[other].remove(item)


def _item_path(item: Any) -> Any:
    return next(iter(item), None) if isinstance(item, dict) else item
