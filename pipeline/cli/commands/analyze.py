"""`songstage analyze`: prints a song's tempo, key, parts and sections, and writes its plot or click track."""

from collections import Counter

from songstage.engine.audio.score import Score
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.base.files import staged
from songstage.pipeline.base.images import IMAGE_SUFFIXES
from songstage.pipeline.base.printing import print_json, print_table
from songstage.pipeline.base.progress import clock, counted
from songstage.pipeline.film.steps.analyze import score_of, signals_of
from songstage.pipeline.previews.analysis import plot_analysis, write_clicks

_COUNTED_EVENTS = ("fill", "roll", "stop", "entry")  # too many to list


def show_analysis(request: Request, as_json: bool, plot: Output | None, clicks: Output | None) -> None:
    if plot:
        request.check_output(plot, *IMAGE_SUFFIXES)
    if clicks:
        request.check_output(clicks, ".wav")
    film = request.film()
    score = score_of(film)
    if plot:
        plot.save_image(plot_analysis(score, signals_of(film), film.slug))
    if clicks:
        with clicks.writing() as path, staged(path) as temporary:
            write_clicks(film.path, score, temporary)
    if as_json:
        print_json(score)
    else:
        _describe(film.slug, score)


def _describe(slug: str, score: Score) -> None:
    pulse = f"{score.bpm:.1f} bpm in {score.metre}, {counted(len(score.downbeats), 'bar')}"
    heard = f"{pulse}, confidence {score.confidence:.2f}" if score.bpm else "no pulse"
    key = f"{score.key} {score.mode}" if score.key else "no key"
    print(f"{slug}: {clock(score.duration)}, {heard}, {key}")
    traits = (f"{name.replace('_', ' ')} {value:.2f}" for name, value in score.summary if name != "tempo")
    print(", ".join(traits))
    print(_drums(score))
    print(_notes(score), "\n")
    rows = [
        (number, f"{section.start:.2f}", f"{section.end:.2f}", section.label, f"{section.energy:.2f}")
        for number, section in enumerate(score.sections)
    ]
    print_table([("section", "start", "end", "label", "energy"), *rows])
    if events := [event for event in score.events if event.kind not in _COUNTED_EVENTS]:
        print("\n" + ", ".join(f"{event.kind} at {clock(event.start)}" for event in events))


def _drums(score: Score) -> str:
    strokes = [f"{drum} {len(times):,}" for drum, times in score.hits if times]
    kinds = Counter(event.kind for event in score.events)
    events = [counted(kinds[kind], kind) for kind in ("fill", "roll", "stop") if kinds[kind]]
    return "; ".join(
        filter(None, [f"strokes: {', '.join(strokes)}" if strokes else "no drums", ", ".join(events)])
    )


def _notes(score: Score) -> str:
    lines = {"bass note": score.bass, "chord": score.chords, "lead note": score.lead, "phrase": score.phrases}
    sung = sum(span.end - span.start for span in score.singing)
    counts = ", ".join(counted(len(line), name) for name, line in lines.items() if line) or "no notes"
    return f"{counts}; " + (f"singing for {clock(sung)}" if sung else "no singing")
