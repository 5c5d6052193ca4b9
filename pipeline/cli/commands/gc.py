"""`songstage gc`: deletes the least recently used results from the store, and prints what was freed."""

from songstage.pipeline.base.progress import counted, sized
from songstage.pipeline.store.gc import collect_garbage, parse_size, total
from songstage.pipeline.store.store import Store


def free_store(keep: str, *, dry_run: bool) -> None:
    store = Store()
    result = collect_garbage(store.folder, parse_size(keep, "--keep"), building=False, dry_run=dry_run)
    whole = sum(file.is_whole for file in result.freed)
    what = counted(whole, "result")
    if unfinished := len(result.freed) - whole:
        what += f" and {counted(unfinished, 'unfinished file')}"
    print(f"{'Would free' if dry_run else 'Freed'} {sized(total(result.freed))}: {what}.")
    in_use = f", of which a running build is using {sized(total(result.in_use))}" if result.in_use else ""
    holds = "would hold" if dry_run else "holds"
    print(f"The store at {store.root} {holds} {sized(total(result.kept))}{in_use}.")
