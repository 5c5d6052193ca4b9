"""How long commands keep their user waiting."""

import shlex
from pathlib import Path
from statistics import median

from typer.main import get_command

from songstage.pipeline.cli import app
from speed_rows.bench import LONG_SONG, SHORT_SONG, Figure, clip, length_of
from speed_rows.builds import build_cold
from speed_rows.processes import empty_store, timed

# In a built bank of short songs. SONG is one from outside, new to the first command that names it.
EXAMPLES = """
    doctor
    scenes
    looks
    status
    build
    history
    publish -o manifest.json
    publish --bundle -o bundle.json
    reproduce manifest.json --songs data/songs -o rebuilt
    compare workspace workspace
    build clip-0 --seed 99
    upgrade
    analyze SONG
    analyze SONG --plot plot.png --clicks clicks.wav
    cast SONG
    cast SONG --sheet cast.png --glb bodies
    plan SONG
    still SONG --at 1 -o still.png
    export SONG --at 1 --scene assembly -o shot.glb
    video SONG --to 2 -o video.mp4
    sheet SONG -o sheet.png
    takes SONG --count TAKES -o takes.png
    check SCENES
    new scene mine
    new actor beast
    bench mine
    bench beast
    keep clip-0
    init ANOTHER
    gc
"""
WHOLE_CATALOGUE = ["gallery"]  # which has no smaller input
TIMED_ELSEWHERE = {"studio"}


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
    lines, few = [line.strip() for line in EXAMPLES.strip().splitlines()], bench.options.scenes
    yield _commands(bench, lines, songs=1, length=SHORT_SONG, takes=2, scenes=["assembly"])
    lines += [] if few else WHOLE_CATALOGUE
    songs, takes = (2, 2) if bench.options.quick else (10, 24)
    yield _commands(bench, lines, songs=songs, length=LONG_SONG, takes=takes, scenes=few or [])
    public = {name for name, command in get_command(app).commands.items() if not command.hidden}
    if left := public - {line.split()[0] for line in lines} - TIMED_ELSEWHERE:
        bench.note("not timed", ", ".join(sorted(left)))


def _commands(bench, lines: list[str], *, songs: int, length: float, takes: int, scenes: list[str]) -> Figure:
    picture, seconds, failed = bench.picture("426x240", 5, "draft"), {}, []
    clips = [clip(bench.song, 30 + 4 * index, 4, Path(f"clip-{index}.wav")) for index in range(songs)]
    build, song = build_cold(bench, clips, picture), bench.song_of(length, "song")
    meanings = {"SONG": [song], "TAKES": [takes], "SCENES": scenes, "ANOTHER": [f"{build.bank}-another"]}
    for line in lines:
        arguments = [part for word in shlex.split(line) for part in meanings.get(word, [word])]
        try:
            run = timed("songstage", *arguments, cwd=build.bank, **build.store)
        except ChildProcessError as error:
            failed.append(arguments[0])
            bench.note(f"{songs}: {line}", f"failed: {str(error).splitlines()[-1]}")
        else:
            seconds[line] = run.seconds
            bench.note(f"{songs}: {line}", str(run))
    slowest = sorted(seconds, key=seconds.get)[:-5:-1]
    return Figure(
        f"{len(seconds)} commands, in a bank of {songs}, on a song of {length_of(song):.0f} s, {picture}",
        f"median {median(seconds.values()):.1f} s; "
        + ", ".join(f"`{line.split()[0]}` {seconds[line]:.1f} s" for line in slowest)
        + "".join(f"; `{name}` failed" for name in failed),
        met=False if failed else None,
    )
