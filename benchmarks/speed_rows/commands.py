"""How long commands keep their user waiting."""

import shlex
from pathlib import Path
from statistics import median

from typer.main import get_command

from songstage.pipeline.cli import app
from speed_rows.bench import Figure, clip, length_of
from speed_rows.builds import build_cold
from speed_rows.processes import empty_store, timed

# In a built bank of one short song. SONG is a whole one from outside, new to the first command that names it.
EXAMPLES = """
    doctor
    scenes
    looks
    status
    build
    history
    publish -o manifest.json
    reproduce manifest.json --songs data/songs -o rebuilt
    compare workspace workspace
    upgrade
    analyze SONG
    cast SONG
    plan SONG
    still SONG --at 1 -o still.png
    export SONG --at 1 --scene assembly -o shot.glb
    video SONG --to 2 -o video.mp4
    sheet SONG -o sheet.png
    takes SONG --count 2 -o takes.png
    new scene mine
    bench mine
    keep clip
    init ../another
    gc
"""


def latency(bench):
    picture, length = bench.picture("1280x720", 30, "draft"), length_of(bench.song)

    def still(share: float, store: dict[str, str]) -> float:
        arguments = "--at", share * length, "-o", "still.png", "--seed", bench.options.seed, *picture.flags
        run = timed("songstage", "still", bench.song, *arguments, **store)
        bench.note(f"still at {share:.0%}", str(run))
        return run.seconds

    still(0.49, empty_store())  # warms the compile caches
    store = empty_store()
    first, later = still(0.5, store), median(still(share, store) for share in (0.3, 0.7, 0.9))
    helping = median(timed("songstage", "--help").seconds for _ in range(5))
    for work, seconds, target in (
        (f"the first `still` of a new song ({length:.0f} s), {picture}", first, 10),
        ("the next, in another shot", later, 1.5),
        ("`--help`", helping, 0.3),
    ):
        yield Figure(work, f"{seconds:.2f} s", target=f"{target} s", met=seconds <= target)


def every_command(bench):
    picture, seconds, failed = bench.picture("426x240", 5, "draft"), {}, []
    build = build_cold(bench, [clip(bench.song, 30, 4, Path("clip.wav"))], picture)
    for line in EXAMPLES.strip().splitlines():
        name, *arguments = [bench.song if word == "SONG" else word for word in shlex.split(line)]
        try:
            run = timed("songstage", name, *arguments, cwd=build.bank, **build.store)
        except ChildProcessError as error:
            failed.append(name)
            bench.note(name, f"failed: {str(error).splitlines()[-1]}")
        else:
            seconds[name] = run.seconds
            bench.note(name, str(run))
    public = {name for name, command in get_command(app).commands.items() if not command.hidden}
    bench.note("not timed", ", ".join(sorted(public - {*seconds, *failed})))
    slowest = ", ".join(
        f"`{name}` {seconds[name]:.1f} s" for name in sorted(seconds, key=seconds.get)[:-4:-1]
    )
    yield Figure(
        f"{len(seconds)} commands, once each, {picture}",
        f"median {median(seconds.values()):.1f} s; {slowest}"
        + "".join(f"; `{name}` failed" for name in failed),
        met=False if failed else None,
    )
