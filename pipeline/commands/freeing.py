"""`songstage gc`."""

from songstage.pipeline.progress import counted, sized
from songstage.pipeline.store import Store
from songstage.pipeline.sweep import parse_size, sweep, total


def free_store(keep: str, *, dry_run: bool) -> None:
    store = Store()
    swept = sweep(store.folder, parse_size(keep, "--keep"), building=False, dry_run=dry_run)
    whole = sum(file.is_whole for file in swept.freed)
    what = counted(whole, "result")
    if unfinished := len(swept.freed) - whole:
        what += f" and {counted(unfinished, 'unfinished file')}"
    print(f"{'Would free' if dry_run else 'Freed'} {sized(total(swept.freed))}: {what}.")
    in_use = f", of which a running build is using {sized(total(swept.in_use))}" if swept.in_use else ""
    holds = "would hold" if dry_run else "holds"
    print(f"The store at {store.root} {holds} {sized(total(swept.kept))}{in_use}.")
