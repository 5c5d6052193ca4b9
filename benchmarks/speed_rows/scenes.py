"""Every scene to H.264 on all cores."""

from speed_rows.bench import Figure
from speed_rows.drawing import heaviest_stretch, warm_workers

LEAST = 12  # frames a second


def every_scene(bench):
    picture, rates = bench.picture("1280x720", 30, "draft"), {}
    with warm_workers(bench.cores) as workers:
        for scene in bench.scenes():
            film = bench.film(picture, scene)
            rates[scene] = workers.rate(film, heaviest_stretch(film, bench.frames(12 * bench.cores)))
            bench.note(scene, f"{rates[scene]:.1f} frames/s")
    slowest = min(rates, key=rates.get)
    yield Figure(
        f"the slowest of {len(rates)} scenes at its tensest shot, {picture}",
        f"{rates[slowest]:.1f} frames/s (`{slowest}`)",
        target=f"{LEAST} frames/s",
        met=rates[slowest] >= LEAST,
    )
