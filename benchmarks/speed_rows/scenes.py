"""Every scene and location to H.264 on all cores."""

from songstage.engine.locations.catalog import LOCATION_FILES
from speed_rows.bench import Figure
from speed_rows.drawing import heaviest_stretch, warm_workers

LEAST = {"scene": 12, "location": 10}  # frames a second


def every_scene(bench):
    yield _slowest(bench, "scene", bench.scenes())


def every_location(bench):
    yield _slowest(bench, "location", LOCATION_FILES)


def _slowest(bench, kind, names):
    picture, rates = bench.picture("1280x720", 30, "draft"), {}
    with warm_workers(bench.cores) as workers:
        for name in names:
            film = bench.film(picture, None, f"{kind}={name}")
            rates[name] = workers.rate(film, heaviest_stretch(film, bench.frames(12 * bench.cores)))
            bench.note(name, f"{rates[name]:.1f} frames/s")
    slowest = min(rates, key=rates.get)
    return Figure(
        f"the slowest of {len(rates)} {kind}s at its tensest shot, {picture}",
        f"{rates[slowest]:.1f} frames/s (`{slowest}`)",
        target=f"{LEAST[kind]} frames/s",
        met=rates[slowest] >= LEAST[kind],
    )
