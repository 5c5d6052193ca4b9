"""`songstage compare`: prints what differs between two builds, and writes a page of paired frames."""

from collections.abc import Sequence

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.base.printing import print_table
from songstage.pipeline.base.progress import counted, progress, say
from songstage.pipeline.base.slugs import slugify
from songstage.pipeline.reports.builds import BuildSnapshot
from songstage.pipeline.reports.comparison import (
    Change,
    add_frames,
    compare_song,
    headline_changes,
    param_changes,
)
from songstage.pipeline.reports.record import FOLDERS
from songstage.pipeline.reports.revisions import Revision
from songstage.pipeline.reports.templating import fill

# Pairs of frames for each song. A large bank gets fewer, to keep the page small.
PAIRS, FEWEST_PAIRS, PAIRS_ON_A_PAGE = 6, 2, 200
SECONDS_A_PAIR = 0.2


def compare(
    names: tuple[str, str], wanted: Sequence[str], times: Sequence[float], asked: Output | None
) -> None:
    bank = Bank.here()
    out = _checked_output(bank, asked) if asked else Output(bank.report("compare.html"), force=True)
    first, second = [Revision.named(bank.root, name) for name in names]
    old, new = builds = BuildSnapshot(first), BuildSnapshot(second)
    slugs = _chosen_slugs(sorted({*old.songs, *new.songs}), wanted)
    songs = [compare_song(builds, slug, always_show=bool(wanted or times)) for slug in slugs]
    shown = [song for song in songs if any(song.videos)]
    for time in times:
        if not any(0 <= time < song.duration for song in shown):
            raise UserError(f"--at {time:g} is outside every video")

    pairs = min(PAIRS, max(FEWEST_PAIRS, PAIRS_ON_A_PAGE // (len(shown) or 1) // 2 * 2))
    cost = SECONDS_A_PAIR * (len(times) or pairs)
    with progress("Reading frames", [cost] * len(shown)) as advance:
        for song in shown:
            add_frames(song, sorted(set(times)), pairs)
            advance(cost)
    params, headline = param_changes(builds), headline_changes(builds)
    changed = [song for song in songs if song.differs]
    page = fill("compare.html", builds=builds, params=params, headline=headline, songs=songs, changed=changed)
    out.save_bytes(page)

    _print_changes(("param", *names), params)
    _print_changes(("metric", *names, "change"), headline or [])
    if changed:
        print_table((song.slug, song.verdict) for song in changed)
    print(f"{len(changed)} of {counted(len(songs), 'song')} changed")
    for build in {build.name: build for build in builds if build.unreported}.values():
        newer = ", ".join(build.unreported)
        say(f"no metrics are compared, since the report of {build.name} is not of the video of {newer}")
    if not (changed or params):
        say("an edit shows here once it has been built")
    say(f"see {out}")


def _checked_output(bank: Bank, out: Output) -> Output:
    place, reports = out.path.resolve(), bank.report("").resolve()
    protected = [bank.data(""), bank.data("songs"), *(reports / name for name in ("index.html", *FOLDERS))]
    if any(place.is_relative_to(path.resolve()) for path in protected):
        raise UserError(f"{out} is among the bank's songs or built files; choose another place")
    out.check(".html")
    return out


def _chosen_slugs(slugs: list[str], wanted: Sequence[str]) -> list[str]:
    chosen = ["/".join(map(slugify, name.split("/"))) for name in wanted]
    for name, slug in zip(wanted, chosen, strict=True):
        if slug not in slugs:
            raise UserError(f"neither side has a song called {name}{nearest(slug, slugs)}")
    return list(dict.fromkeys(chosen)) or slugs


def _print_changes(heads: Sequence[str], changes: Sequence[Change]) -> None:
    if changes:
        print_table([heads, *((change.name, *change.texts)[: len(heads)] for change in changes)])
        print()
