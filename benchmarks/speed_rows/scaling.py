"""How time and memory grow: with workers, with a song's length, and with the number of songs."""

from pathlib import Path

from speed_rows.bench import Figure, clip
from speed_rows.builds import build_cold
from speed_rows.drawing import heaviest_stretch, warm_workers

COUNTS = (1, 2, 4, 8, 16)
FLAT = 1.15  # memory that grows by less


def workers(bench):
    """Every worker draws the same stretch, so each count takes about as long."""
    picture = (
        bench.picture("1920x1080", 60, "standard")
        if bench.has_gpu
        else bench.picture("1280x720", 30, "draft")
    )
    film, rates = bench.film(picture, bench.scenes()[0]), {}
    frames = heaviest_stretch(film, bench.frames(90 if bench.has_gpu else 30))
    for count in [count for count in COUNTS if count <= bench.cores]:
        with warm_workers(count) as workers:
            rates[count] = workers.rate_of(film, [frames] * count)
        bench.note(f"{count} workers", f"{rates[count]:.1f} frames/s")
    shares = [rate / (count * rates[1]) for count, rate in rates.items()]
    yield Figure(
        f"{', '.join(map(str, rates))} workers, {picture}",
        ", ".join(f"{rate:.1f}" for rate in rates.values()) + " frames/s",
        "linear",
        ", ".join(f"{share:.0%}" for share in shares),
        "90%",
        min(shares) >= 0.9,
    )


def growth(bench):
    """So that memory compares, every build has workers on a GPU, and none has any elsewhere."""
    base, gpu = bench.options.base, bench.has_gpu
    picture = bench.picture("1280x720", 60, "draft") if gpu else bench.picture("426x240", 10, "draft")
    limit = {} if gpu else {"SONGSTAGE_WORKERS": "1"}

    def build(name: str, seconds: float, count: int):
        songs = [
            clip(bench.song, 30 + index * base, seconds, Path(f"{name}-{index}.wav"))
            for index in range(count)
        ]
        built = build_cold(bench, songs, picture, **limit)
        bench.note(name, f"{built.run}; render {built.stages['render']:.1f} s, {built.memory / 1e6:.0f} MB")
        return built

    small = build("base", base, 1)
    for name, seconds, count in ("length", 10 * base, 1), ("songs", base, 10):
        large = build(name, seconds, count)
        time, memory = large.run.seconds / small.run.seconds, large.memory / small.memory
        yield Figure(
            f"cold `dvc repro` of ten times the {name}, {picture}",
            f"{large.run.seconds:.1f} s, {large.memory / 1e6:.0f} MB",
            f"one song of {base:g} s: {small.run.seconds:.1f} s, {small.memory / 1e6:.0f} MB",
            f"{time:.1f}x, {memory:.2f}x",
            "11x the time, flat memory",
            time <= 11 and memory <= FLAT,
        )
