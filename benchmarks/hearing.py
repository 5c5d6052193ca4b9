"""How well and how cheaply songstage hears, beside stock librosa.

    python benchmarks/hearing.py accuracy FOLDER [--speed 1.1] [--no-librosa]
    python benchmarks/hearing.py cost SONG [--minutes 3 --minutes 60]

FOLDER holds songs, each with a NAME.beats: one beat a line, in seconds, then its place in the bar if known.
"""

import multiprocessing
import sys
import tempfile
import time
import wave
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated

import numpy as np
import psutil
import typer

from songstage.engine.audio.analysis import analyze, hear
from songstage.engine.audio.curve_tools import Array
from songstage.engine.audio.decode import AUDIO_SUFFIXES, stereo_blocks
from songstage.engine.audio.spectra import SAMPLE_RATE, measure_spectra

WINDOW = 0.07  # seconds either side of a true beat, as in mir_eval
COLUMNS = ("true BPM", "BPM", "beat F", "error ms", "bias ms", "downbeat F", "librosa F", "librosa ms")

app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def accuracy(
    folder: Path,
    speed: Annotated[float, typer.Option(help="Play every song this much faster and higher.")] = 1.0,
    librosa: bool = True,
) -> None:
    """Beat and downbeat F-measures, and the median timing error of the beats that were found."""
    songs = [
        path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in AUDIO_SUFFIXES and path.with_suffix(".beats").exists()
    ]
    if not songs:
        raise typer.BadParameter(f"no song in {folder} has a .beats file")
    print(f"{'song':32}" + "".join(f"{column:>12}" for column in COLUMNS))
    rows = []
    for song in songs:
        rows.append(score_song(song, speed, librosa))
        print_row(song.stem, rows[-1])
    means = np.ma.masked_invalid(rows).mean(axis=0).filled(np.nan)
    print_row("mean", [np.nan, np.nan, *means[2:]])


@app.command()
def cost(song: Path, minutes: Annotated[list[float] | None, typer.Option()] = None) -> None:
    """CPU time with loading librosa, and peak memory, on SONG looped into a 44.1 kHz stereo WAV."""
    for length in minutes or (3, 60):
        with tempfile.TemporaryDirectory() as folder:
            looped = Path(folder, "looped.wav")
            write_looped(song, looped, length * 60)
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                seconds, peak = fresh.submit(measure_cost, looped).result()
        print(f"{length:g} minutes: {seconds:.2f} s, {peak / 1e6:.0f} MB")


def score_song(song: Path, speed: float, with_librosa: bool) -> list[float]:
    lines = [line.split() for line in song.with_suffix(".beats").read_text().splitlines() if line.strip()]
    truth = np.array([float(line[0]) for line in lines]) / speed
    ones = truth[[len(line) > 1 and float(line[1]) == 1 for line in lines]]
    score, _ = hear(measure_spectra(stereo_blocks(song, round(SAMPLE_RATE / speed))))
    beats = np.array(score.beats)
    row = [60 / np.median(np.diff(truth)), score.bpm, f_measure(truth, beats), *timing(truth, beats)]
    row.append(f_measure(ones, np.array(score.downbeats)) if len(ones) else np.nan)
    if not with_librosa:
        return [*row, np.nan, np.nan]
    stock = stock_beats(song, speed)
    return [*row, f_measure(truth, stock), timing(truth, stock)[0]]


def stock_beats(song: Path, speed: float) -> Array:
    import librosa  # slow, so only when it is asked for

    mono = np.hstack([block.mean(axis=0) for block in stereo_blocks(song, round(22050 / speed))])
    return librosa.beat.beat_track(y=mono, sr=22050, units="time")[1]


def f_measure(truth: Array, found: Array) -> float:
    """Inside the span of the annotation, and without the first five seconds."""
    import mir_eval  # kept out of the process whose memory is measured

    inside = found[(found >= truth[0] - WINDOW) & (found <= truth[-1] + WINDOW)]
    return mir_eval.beat.f_measure(mir_eval.beat.trim_beats(truth), mir_eval.beat.trim_beats(inside), WINDOW)


def timing(truth: Array, found: Array) -> tuple[float, float]:
    """The median size and the median of the errors in milliseconds, over beats within the window."""
    errors = np.array([beat - truth[np.abs(truth - beat).argmin()] for beat in found])
    errors = 1000 * errors[np.abs(errors) <= WINDOW]
    return (np.median(np.abs(errors)), np.median(errors)) if len(errors) else (np.nan, np.nan)


def print_row(name: str, values: list[float]) -> None:
    cells = (
        "" if np.isnan(value) else f"{value:.{3 if column.endswith('F') else 1}f}"
        for column, value in zip(COLUMNS, values, strict=True)
    )
    print(f"{name[:32]:32}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def write_looped(song: Path, path: Path, seconds: float) -> None:
    left = round(seconds * 44100)
    with wave.open(str(path), "wb") as out:
        out.setparams((2, 2, 44100, 0, "NONE", ""))
        while left:
            for block in stereo_blocks(song, 44100):
                out.writeframes((block.T[:left].clip(-1, 1) * 32767).astype(np.int16).tobytes())
                left = max(0, left - block.shape[1])


def measure_cost(song: Path) -> tuple[float, int]:
    start = time.process_time()
    analyze(song)
    return time.process_time() - start, peak_memory()


def peak_memory() -> int:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    app()
