"""Scores the flash check on TRACE's labelled clips: `python benchmarks/flash_patterns.py ARCHIVE [--list]`.

ARCHIVE is a tar file of the data of traceRERC/pse-test-media. Each clip is scored twice: from the RGB of the
pixels that a chunk samples, and from whole yuv420p frames, as a chunk has them. The colours lie within a
level of WCAG's thresholds, and rounding them to yuv420p takes some across, so the labels describe the first.

Not every label follows from WCAG's text. So each clip also gets a reference verdict, from every pixel, with
WCAG's own window and area and none of the measure's code.
"""

import csv
import json
import sys
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from songstage.engine.metrics.flash import measure_flash
from songstage.engine.metrics.reduce import sample_frame, sample_places

FPS, MOST_FLASHES = 30, 3
WINDOW = (256, 341)
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


class Clip(NamedTuple):
    regions: NDArray[np.uint8]  # for each pixel, a bit for each layer that covers it
    colours: NDArray[np.uint8]  # (frame, region, RGB)


class Verdicts(NamedTuple):
    """Whether the clip fails."""

    label: bool
    reference: bool
    rgb: bool
    yuv_reference: bool  # of the colours as yuv420p has them
    yuv: bool


@lru_cache(8)
def mask_of(path: Path) -> NDArray[np.uint8]:
    return np.array(Image.open(path).convert("RGBA"))[..., 3] // 128


def read_clip(description: dict[str, Any], folder: Path) -> Clip:
    layers = description["pattern"]
    regions = sum(mask_of((folder / layer["spatial"]).resolve()) << bit for bit, layer in enumerate(layers))
    tables = [
        list(csv.reader((folder / layer["temporal_color"]).read_text().split()))[1:] for layer in layers
    ]
    background = [int(level) for level in description["bgcolor"].strip("()").split(",")[:3]]
    colours = np.full((max(map(len, tables)), 2 ** len(layers), 3), background, np.uint8)
    for bit, table in enumerate(tables):
        covered = np.arange(2 ** len(layers)) >> bit & 1 == 1
        for frame, shown in enumerate(colours):
            *rgb, alpha = map(int, table[min(frame, len(table) - 1)][1:5])
            if alpha:
                shown[covered] = rgb
    return Clip(np.asarray(regions), colours)


def to_yuv(regions: NDArray[np.uint8], colours: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Limited-range BT.709, with chroma from the first pixel of each four."""
    red, _, blue = rgb = colours.T / 255
    y = XYZ[1] @ rgb
    levels = np.rint([16 + 219 * y, 128 + 224 * (blue - y) / 1.8556, 128 + 224 * (red - y) / 1.5748])
    luma, cb, cr = levels.astype(np.uint8)
    planes = luma.take(regions), cb.take(regions[::2, ::2]), cr.take(regions[::2, ::2])
    return np.concatenate(planes, axis=None).reshape(-1, regions.shape[1])


def fails_by_the_text(clip: Clip) -> bool:
    """More than three flashes in a second, over more than a quarter of a window."""
    encoded = clip.colours / 255
    light = np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    for kind in general_turns, red_turns:
        flashing = np.array([too_many(kind(series)) for series in light.swapaxes(0, 1)])
        if not flashing.any():
            continue
        sums = np.pad(flashing[clip.regions].cumsum(0, np.int32).cumsum(1), ((1, 0), (1, 0)))
        strips = sums[WINDOW[0] :] - sums[: -WINDOW[0]]
        if (strips[:, WINDOW[1] :] - strips[:, : -WINDOW[1]]).max() > np.prod(WINDOW) / 4:
            return True
    return False


def general_turns(light: NDArray[np.float64]) -> list[int]:
    level = light @ XYZ[1]
    return turns(level, lambda a, b: abs(level[a] - level[b]) >= 0.1 and min(level[a], level[b]) < 0.8)


def red_turns(light: NDArray[np.float64]) -> list[int]:
    light = light + 1e-9
    x, y, z = XYZ @ light.T
    uv, share = (4 * x + 9j * y) / (x + 15 * y + 3 * z), light[:, 0] / light.sum(axis=1)
    return turns(share, lambda a, b: abs(uv[a] - uv[b]) > 0.2 and max(share[a], share[b]) >= 0.8)


def turns(level: NDArray[np.float64], far_enough: Callable[[int, int], bool]) -> list[int]:
    """The frames that are far enough from any since the last turn, in the opposite direction to it."""
    found, way = [0], 0
    for frame in range(len(level)):
        for earlier in range(found[-1], frame):
            if (now := np.sign(level[frame] - level[earlier])) != way and far_enough(frame, earlier):
                found, way = [*found, frame], now
                break
    return found[1:]


def too_many(frames: Sequence[int]) -> bool:
    return any(last - first < FPS for first, last in zip(frames, frames[2 * MOST_FLASHES :], strict=False))


def rounded(clip: Clip) -> Clip:
    flat = np.zeros((2, 2), np.uint8)
    colours = [sample_frame(to_yuv(flat, colour[None]))[0, 0] for colour in clip.colours.reshape(-1, 3)]
    return Clip(clip.regions, np.reshape(colours, clip.colours.shape))


def fails_the_check(frames: NDArray[np.uint8]) -> bool:
    return measure_flash(frames, Fraction(FPS)).worst > MOST_FLASHES


def judge(path: Path) -> Verdicts:
    description = json.loads(path.read_text())
    clip = read_clip(description, path.parent)
    rgb = clip.colours[:, clip.regions[sample_places(*clip.regions.shape)]]
    distinct, order = np.unique(clip.colours, axis=0, return_inverse=True)
    yuv = np.array([sample_frame(to_yuv(clip.regions, colours)) for colours in distinct])[order.ravel()]
    return Verdicts(
        description["expected_result"]["wcag2_2"].startswith("fail"),
        fails_by_the_text(clip),
        fails_the_check(rgb),
        fails_by_the_text(rounded(clip)),
        fails_the_check(yuv),
    )


def report(title: str, clips: dict[str, Verdicts], verdict: str) -> None:
    failing = sum(clip.label for clip in clips.values())
    wrong = {name: clip.label for name, clip in clips.items() if getattr(clip, verdict) != clip.label}
    passes = [name for name, label in wrong.items() if label]
    print(
        f"{title}: {len(passes)} false passes of {failing}, "
        f"{len(wrong) - len(passes)} false failures of {len(clips) - failing}"
    )
    for name in wrong if "--list" in sys.argv else ():
        print(f"    {name} is labelled {'fail' if wrong[name] else 'pass'}")


def main(archive: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, tarfile.open(archive) as tar:
        tar.extractall(folder, filter="data")
        paths = sorted(Path(folder).glob("**/video_creation/*/*.json"))
        clips = {f"{path.parent.name}/{path.stem}": judge(path) for path in paths}
    report("the reference, all labels", clips, "reference")
    for verdict, reference in ("rgb", "reference"), ("yuv", "yuv_reference"):
        sound = {name: clip for name, clip in clips.items() if clip.label == getattr(clip, reference)}
        report(f"the check on {verdict}, all labels", clips, verdict)
        report(f"the check on {verdict}, labels that the reference confirms", sound, verdict)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
