"""Each format, small and at its real size: how long it takes, and how much memory."""

from pathlib import Path

import av

from speed_rows.bench import LONG_SONG, SHORT_SONG, Figure, Picture, length_of
from speed_rows.processes import empty_store, memories, timed, watching

# The file of each, and the `render.size` that gives it its largest.
FORMATS = {
    "youtube": ("youtube.mp4", "3840x2160"),
    "short": ("short.mp4", "1920x1080"),
    "square": ("square.mp4", "1920x1080"),
    "canvas": ("canvas.mp4", "1920x1080"),
    "master": ("master.mov", "1920x1080"),
    "cover": ("cover.png", "1920x1080"),
}
SMALL = "426x240"


def every_format(bench):
    for name, length in ("small", SHORT_SONG), ("large", LONG_SONG):
        song, store, figures = bench.song_of(length, name), empty_store(), []
        options = "--seed", bench.options.seed, "--set", f"songs.{name}.title=A Song of Some Length"
        timed("songstage", "still", song, "--at", 0, "--size", SMALL, "-o", "heard.png", *options, **store)
        for form, (file, size) in FORMATS.items():
            picture = bench.picture(size if name == "large" else SMALL, 30, "draft")
            out = Path(f"{name}-{file}")
            arguments = "--format", form, "-o", out, *picture.flags, *_excerpt(bench, form, song, picture)
            with watching(lambda: [sum(size for _, size in memories())]) as sizes:
                run = timed("songstage", "video", song, *arguments, *options, **store)
            made, memory = _described(out), f"{max(sizes) / 1e6:.0f} MB"
            bench.note(out.name, f"{made}: {run}, {memory}")
            figures.append(f"`{form}`, {made}: {run.seconds:.1f} s, {memory}")
        yield Figure(f"each format of a song of {length_of(song):.0f} s, `draft`", "; ".join(figures))


def _excerpt(bench, form: str, song: Path, picture: Picture) -> tuple[object, ...]:
    """A Canvas chooses its own bars, and a cover chooses from the whole song."""
    start = length_of(song) // 2
    end = start + bench.frames(picture.fps) / picture.fps
    return () if form in ("canvas", "cover") else ("--from", start, "--to", end)


def _described(file: Path) -> str:
    """By decoding all of it."""
    with av.open(file) as container:
        sizes = [f"{frame.width}x{frame.height}" for frame in container.decode(video=0)]
    return sizes[0] if len(sizes) == 1 else f"{len(sizes)} frames of {sizes[0]}"
