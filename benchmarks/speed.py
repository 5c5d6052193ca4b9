"""Measures songstage's speed against its peers and its targets, and prints a Markdown table.

Each row is printed as it ends, and its details go to stderr. The defaults are short: speed.md in the docs
has the options that make a row whole. It needs Linux.
"""

import argparse
import json
import os
import sys
import tempfile
import time
import traceback
from contextlib import chdir
from dataclasses import asdict
from pathlib import Path

import platformdirs
from speed_rows import commands, formats, listening, live, scaling, scenes, shader, songs, studio, three
from speed_rows.bench import Bench, Figure, NotMeasured

ROWS = {
    "latency": commands.latency,
    "analyze": listening.against_librosa,
    "engine": live.engine_alone,
    "three": three.against_three,
    "shader": shader.against_shaderflow,
    "scenes": scenes.every_scene,
    "locations": scenes.every_location,
    "songs": songs.whole_songs,
    "measures": songs.measures,
    "repro": songs.cold_build,
    "ceiling": songs.against_encoders,
    "workers": scaling.workers,
    "growth": scaling.growth,
    "commands": commands.every_command,
    "formats": formats.every_format,
    "studio": studio.every_action,
}
GROUPS = {
    "cpu": ("latency", "analyze", "three", "shader", "scenes", "locations", "songs", "measures", "workers"),
    "features": ("commands", "formats", "studio"),
    "gpu": ("engine", "repro", "ceiling", "workers", "growth"),
}
QUICK = {"frames": 4, "size": "128x72", "fps": 2, "cut": 6, "base": 2, "scenes": ["assembly"]}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, metavar="SONGS_FOLDER")
    add(
        "--rows",
        nargs="+",
        choices=[*ROWS, *GROUPS],
        default=ROWS,
        metavar="ROW",
        help=" ".join(ROWS | GROUPS),
    )
    add(
        "--quick", action="store_true", help="tiny sizes, and GPU rows on any device: only shows that it runs"
    )
    add("--json", type=Path, metavar="FILE", help="write the figures and their details, after each row")
    add("--seed", type=int, default=0)
    add("--songs", type=int, default=1, metavar="N", help="how many a whole build has (1)")
    add("--length", type=float, metavar="S", help="build those nearest this length (180; 45 at 720p)")
    add("--cut", type=float, metavar="S", help="use only the first seconds of every song")
    add(
        "--scenes",
        nargs="+",
        metavar="NAME",
        help="only these, in three, scenes, engine, workers and `check`",
    )
    add("--frames", type=int, metavar="N", help="of each scene, or for each worker or encoder")
    add("--size", metavar="WxH", help="in place of each row's own")
    add("--fps", type=int, help="in place of each row's own")
    add("--base", type=float, default=6, metavar="S", help="the length that `growth` multiplies by ten (6)")
    add("--angle", default="gl-egl", help="Chromium's back end (gl-egl)")
    add("--keep", type=Path, metavar="DIR", help="work there, and leave the videos of both sides to look at")
    add("--cache", type=Path, default=platformdirs.user_cache_path("songstage-speed"), metavar="DIR")
    if parser.parse_args().quick:
        parser.set_defaults(**QUICK)
    return parser.parse_args()


def measure(name: str, bench: Bench) -> list[Figure]:
    try:
        with chdir(tempfile.mkdtemp(prefix=f"{name}-", dir=bench.folder)):
            return list(ROWS[name](bench))
    except NotMeasured as reason:
        return [Figure(name, f"not measured: {reason}")]
    except Exception as error:
        traceback.print_exc()
        return [Figure(name, f"failed: {type(error).__name__}", met=False)]


def main() -> None:
    options = parse()
    names = dict.fromkeys(row for asked in options.rows for row in GROUPS.get(asked, [asked]))
    # Compile caches are warm, and nothing from outside limits either side.
    for variable in (
        "PYTHONDONTWRITEBYTECODE",
        "LP_NUM_THREADS",
        "SONGSTAGE_WORKERS",
        "DASK_SCHEDULER_ADDRESS",
    ):
        os.environ.pop(variable, None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(options.cache.resolve() / "bytecode")
    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, (options.keep or Path(scratch)).resolve())
        print(
            "| work | figure | against | ratio | target | met | hardware |\n" + "|---" * 7 + "|", flush=True
        )
        for name in names:
            started, figures = time.perf_counter(), measure(name, bench)
            for figure in figures:
                print(figure.markdown(bench.hardware), flush=True)
            took = round(time.perf_counter() - started, 1)
            print(f"({name} took {took} s)", file=sys.stderr)
            results[name] = {
                "took": took,
                "figures": list(map(asdict, figures)),
                "details": bench.take_notes(),
            }
            if options.json:
                record = {"command": sys.argv, "hardware": bench.hardware, "rows": results}
                options.json.write_text(json.dumps(record, indent=1))


if __name__ == "__main__":
    main()
