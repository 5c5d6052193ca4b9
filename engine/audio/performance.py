"""What is played: the drums, the bass, the chords, the lead and the voice, from a mix or from its stems."""

from collections.abc import Mapping

from songstage.engine.audio.curve_tools import Array, runs, smooth
from songstage.engine.audio.drums import find_strokes
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.harmony import find_chords
from songstage.engine.audio.lines import BASS_LINE, LEAD_LINE, find_notes, find_phrases
from songstage.engine.audio.onsets import Onsets
from songstage.engine.audio.score import Chord, Hits, Note, Span
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import Spectra
from songstage.engine.spec import Spec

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
    singing = active_spans((smooth(heard["voice"], RATE / 2) > _SINGING) & has_singer)
    return Performance(
        **hit_fields(find_strokes(heard, spectra.bands)),
        bass=find_notes(notes, onsets, BASS_LINE),
        chords=find_chords(notes, grid, spectra.duration),
        lead=lead,
        phrases=find_phrases(lead, singing),
        singing=singing,
    )


def hit_fields(strokes: Mapping[str, tuple[Array, Array]]) -> dict[str, Hits]:
    return {
        name: Hits(**{drum: tuple(pair[index]) for drum, pair in strokes.items()})
        for index, name in enumerate(("hits", "hit_strengths"))
    }


def active_spans(active: Array) -> tuple[Span, ...]:
    """The runs of `active`, joined across breaths."""
    for first, last in runs(~active):
        active[first:last] = first > 0 and last < len(active) and last - first < _BREATH * RATE
    spans = runs(active).clip(0, len(active) - 1) / RATE
    return tuple(Span(start=start, end=end) for start, end in spans if end - start >= _SHORTEST_SINGING)
