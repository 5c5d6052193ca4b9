"""How well songstage hears what is played, against annotations beside each song in FOLDER.

python benchmarks/hearing_parts.py drums FOLDER     NAME.hits: seconds, then KD, SD, HH or another drum
python benchmarks/hearing_parts.py singing FOLDER   NAME.words: the second at which each word starts
python benchmarks/hearing_parts.py pitch FOLDER     NAME.notes: start, end, channel and MIDI number
python benchmarks/hearing_parts.py feel FOLDER      no annotations: the table of each song's measures
"""

from collections.abc import Callable, Sequence
from pathlib import Path

import mir_eval
import numpy as np
import typer

from songstage.engine.audio.analysis import analyze
from songstage.engine.audio.curve_tools import Array
from songstage.engine.audio.decode import AUDIO_SUFFIXES
from songstage.engine.audio.harmony import KEY_PROFILES, MODES
from songstage.engine.audio.score import NOTE_NAMES, Note, Score, Span

STEP = 0.05  # seconds between the moments that are compared

app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def drums(folder: Path) -> None:
    """F-measures within 50 ms. A song without the drum is left out of its mean."""
    table(folder, ".hits", ("kick F", "snare F", "hat F"), drum_scores)


@app.command()
def singing(folder: Path) -> None:
    """The share heard as singing of the first half second of each word, and of the time far from words."""
    table(folder, ".words", ("in words", "in breaks"), singing_scores)


@app.command()
def pitch(folder: Path) -> None:
    """The share of time with the right note or chord, where the MIDI notes leave no doubt."""
    table(folder, ".notes", ("bass", "any octave", "lead played", "chord", "key"), pitch_scores)


@app.command()
def feel(folder: Path) -> None:
    names = ("tempo", "mood", "electronic", "harshness", "swing", "space", "brightness", "busyness")

    def measures(score: Score, _: Path) -> list[float]:
        sung = sum(span.end - span.start for span in score.singing) / score.duration
        return [
            *(getattr(score.summary, name) for name in names),
            len(score.hits.kick) / score.duration,
            sung,
        ]

    table(folder, None, (*names, "kicks/s", "sung"), measures)


def table(folder: Path, suffix: str | None, columns: Sequence[str], row: Callable[..., list[float]]) -> None:
    songs = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in AUDIO_SUFFIXES]
    truths = {song: truth for song in songs if (truth := song.with_suffix(suffix or song.suffix)).exists()}
    if not truths:
        raise typer.BadParameter(f"no song in {folder} has a {suffix} file")

    def show(name: str, values: Sequence[float]) -> None:
        print(
            f"{name[:28]:28}" + "".join(" " * 12 if np.isnan(it) else f"{it:12.2f}" for it in values),
            flush=True,
        )

    print(f"{'song':28}" + "".join(f"{column:>12}" for column in columns))
    rows = []
    for song, truth in truths.items():
        rows.append(row(analyze(song)[0], truth))
        show(song.stem, rows[-1])
    show("mean", np.ma.masked_invalid(rows).mean(axis=0).filled(np.nan))


def drum_scores(score: Score, truth: Path) -> list[float]:
    times, names = np.loadtxt(truth, str, unpack=True)
    pairs = zip(("KD", "SD", "HH"), (score.hits.kick, score.hits.snare, score.hits.hat), strict=True)
    return [
        mir_eval.onset.f_measure(np.sort(times[names == name].astype(float)), np.array(found), 0.05)[0]
        if name in names
        else np.nan
        for name, found in pairs
    ]


def singing_scores(score: Score, truth: Path) -> list[float]:
    words = np.array([-np.inf, *np.loadtxt(truth, usecols=0, comments=None), np.inf])
    times = np.arange(0, score.duration, STEP)
    following = np.searchsorted(words, times)
    since, until = times - words[following - 1], words[following] - times
    sung = during(score.singing, [1] * len(score.singing), times) == 1
    return [sung[since < 0.5].mean(), sung[(since > 3) & (until > 0.5)].mean()]


def pitch_scores(score: Score, truth: Path) -> list[float]:
    times = np.arange(0, score.duration, STEP)
    roll = np.zeros((132, len(times)), bool)
    for start, end, _, number in np.loadtxt(truth):
        roll[int(number), (times >= start) & (times < end)] = True
    lowest, bass, lead = roll.argmax(axis=0), pitches(score.bass, times), pitches(score.lead, times)
    has_bass = roll.any(axis=0) & (lowest >= 28) & (lowest < 53)
    classes = roll.reshape(-1, 12, len(times)).any(axis=0)
    # Chord numbers are the root, plus 12 if minor. A moment counts if just that triad's notes sound.
    triads = np.array(
        [np.isin((np.arange(12) - root) % 12, (0, third, 7)) for third in (4, 3) for root in range(12)]
    )
    plain = (triads[:, :, None] == classes).all(axis=1)
    chords = during(score.chords, [it.root + 12 * (it.mode == "minor") for it in score.chords], times)
    # The files state no key, so it is the one whose profile fits the written notes best.
    profiles = [np.roll(profile, tonic) for profile in KEY_PROFILES for tonic in range(12)]
    mode, tonic = divmod(np.corrcoef(classes.sum(axis=1), profiles)[0, 1:].argmax(), 12)
    return [
        share(bass == lowest, has_bass),
        share((bass >= 0) & ((bass - lowest) % 12 == 0), has_bass),
        share(roll[lead, np.arange(len(times))], (lead >= 0) & roll.any(axis=0)),
        share(chords == plain.argmax(axis=0), plain.any(axis=0)),
        float((score.key, score.mode) == (NOTE_NAMES[tonic], MODES[mode])),
    ]


def share(right: Array, counted: Array) -> float:
    return right[counted].mean() if counted.sum() * STEP >= 3 else np.nan


def pitches(notes: Sequence[Note], times: Array) -> Array:
    return during(notes, [note.pitch for note in notes], times)


def during(spans: Sequence[Span], values: Sequence[int], times: Array) -> Array:
    """At each time, the value of the span that holds it, or -1."""
    result = np.full(len(times), -1)
    for span, value in zip(spans, values, strict=True):
        result[(times >= span.start) & (times < span.end)] = value
    return result


if __name__ == "__main__":
    app()
