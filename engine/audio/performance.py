"""What is played: the drums, the bass, the chords, the lead and the voice, from a mix or from its stems."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from songstage.engine.audio.curve_tools import Array, runs, smooth
from songstage.engine.audio.drums import DRUM_HZ, find_strokes, solo_strokes
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.harmony import find_chords, note_amplitudes
from songstage.engine.audio.lines import BASS_LINE, LEAD_LINE, Line, find_notes, find_phrases
from songstage.engine.audio.network import probabilities
from songstage.engine.audio.onsets import Onsets, find_onsets
from songstage.engine.audio.score import Chord, Hits, Note, Span
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import SILENCE, Spectra
from songstage.engine.spec import Spec

# By role: each of DRUM_HZ's drums alone, "drums" for a whole kit, "bass", "voice", "lead" for a lead
# instrument, and "harmony" for all else that has a pitch. Each is lined up with the mix, and as long.
Stems = Mapping[str, Spectra]

_SINGING, _SURELY_SINGING = 0.5, 0.85  # probabilities, over about a second
_BREATH, _SHORTEST_SINGING = 0.5, 0.5  # seconds


class Performance(Spec):
    """The fields of `Score` that stems may change."""

    hits: Hits
    hit_strengths: Hits
    bass: tuple[Note, ...]
    chords: tuple[Chord, ...]
    lead: tuple[Note, ...]
    phrases: tuple[Span, ...]
    singing: tuple[Span, ...]


def hear_mix(
    spectra: Spectra, heard: Mapping[str, Array], notes: Array, onsets: Onsets, grid: Grid
) -> Performance:
    """`heard` is the network's probabilities, and `notes` is from `note_amplitudes`."""
    lead = find_notes(notes, onsets, LEAD_LINE)
    voice = smooth(heard["voice"], RATE)
    # Strings and lead guitars pass for a voice now and then, but a singer is often beyond doubt.
    has_singer = (voice > _SURELY_SINGING).sum() > 0.35 * (voice > _SINGING).sum()
    return Performance(
        **_hits(find_strokes(heard, spectra.bands)),
        bass=find_notes(notes, onsets, BASS_LINE),
        chords=find_chords(notes, grid, spectra.duration),
        lead=lead,
        phrases=find_phrases(lead),
        singing=_spans((smooth(heard["voice"], RATE / 2) > _SINGING) & has_singer),
    )


def with_stems(mix: Performance, stems: Stems, grid: Grid) -> Performance:
    """Each part is heard in its stem where it has one, and is otherwise left as it was heard in the mix."""
    strokes = {drum: (times, getattr(mix.hit_strengths, drum)) for drum, times in mix.hits}
    if kit := stems.get("drums"):
        strokes = find_strokes(probabilities(kit.bands), kit.bands)
    strokes |= {drum: solo_strokes(drum, stems[drum].bands) for drum in DRUM_HZ if drum in stems}
    found: dict[str, Any] = dict(mix) | _hits(strokes)
    if "bass" in stems:
        found["bass"] = _notes(stems["bass"], BASS_LINE)
    if "harmony" in stems:
        notes = np.sum([note_amplitudes(stems[it]) for it in ("harmony", "bass") if it in stems], axis=0)
        found["chords"] = find_chords(notes, grid, stems["harmony"].duration)
    lead: list[Note] = []
    if "voice" in stems:
        power = smooth(stems["voice"].power(), 0.1 * RATE)
        found["singing"] = _spans(power > max(0.003 * np.percentile(power, 98), SILENCE))
        lead += _notes(stems["voice"], LEAD_LINE._replace(pitches=range(40, 85), tilt=1))
    if "lead" in stems:  # the instrument leads where the singer rests
        sung = found["singing"] if "voice" in stems else ()
        played = _notes(stems["lead"], LEAD_LINE._replace(tilt=1))
        lead += [
            it for it in played if not any(it.end + 0.1 > at.start and it.start < at.end + 0.1 for at in sung)
        ]
    if "voice" in stems or "lead" in stems:
        lead.sort(key=lambda note: note.start)
        found |= {"lead": lead, "phrases": find_phrases(lead)}
    return Performance(**found)


def _notes(stem: Spectra, line: Line) -> tuple[Note, ...]:
    return find_notes(note_amplitudes(stem), find_onsets(stem), line)


def _hits(strokes: Mapping[str, tuple[Array, Array]]) -> dict[str, Hits]:
    return {
        name: Hits(**{drum: tuple(pair[index]) for drum, pair in strokes.items()})
        for index, name in enumerate(("hits", "hit_strengths"))
    }


def _spans(active: Array) -> tuple[Span, ...]:
    """The runs of `active`, joined across breaths."""
    for first, last in runs(~active):
        active[first:last] = first > 0 and last < len(active) and last - first < _BREATH * RATE
    spans = runs(active).clip(0, len(active) - 1) / RATE
    return tuple(Span(start=start, end=end) for start, end in spans if end - start >= _SHORTEST_SINGING)
