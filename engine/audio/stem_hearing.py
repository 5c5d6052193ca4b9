"""What is played, heard in a song's stems in place of its mix."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from scipy import ndimage

from songstage.engine.audio.curve_tools import Array, peaks, shifted, smooth, values_at
from songstage.engine.audio.drums import (
    DRUM_HZ,
    STROKE_GAP,
    SURE,
    drum_amplitude,
    find_strokes,
    stroke_strengths,
    stroke_times,
)
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.harmony import find_chords, note_amplitudes
from songstage.engine.audio.lines import BASS_LINE, LEAD_LINE, Line, find_notes, find_phrases
from songstage.engine.audio.network import probabilities
from songstage.engine.audio.onsets import find_onsets
from songstage.engine.audio.performance import Performance, active_spans, hit_fields
from songstage.engine.audio.score import Note, Span
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import SILENCE, Spectra, measure_bands, measure_spectra

# By role: each of DRUM_HZ's drums alone, "drums" for a whole kit, "overheads" for its cymbals, "bass",
# "voice", "lead" for a lead instrument, and "harmony" for all else that has a pitch. Each is blocks shaped
# (2, samples) at SAMPLE_RATE, lined up with the mix and as long. They are read once, one role at a time.
Stems = Mapping[str, Iterable[Array]]

Strokes = dict[str, tuple[Array, Array]]  # times and strengths, by drum
S = TypeVar("S", bound=Span)

_VOICE_LINE = LEAD_LINE._replace(pitches=range(40, 85), tilt=0.85)
_SOLO_LINE = LEAD_LINE._replace(tilt=1)
_AUDIBLE = 0.003  # power against a part's loud moments, under which it rests
_TOGETHER = 0.03  # seconds between two strokes that sound as one


def with_stems(mix: Performance, stems: Stems, grid: Grid) -> Performance:
    """Each part is heard in its stem where it has one, and is otherwise left as it was heard in the mix."""
    found = hit_fields(_strokes(mix, stems)) | _accompaniment(mix, stems, grid) | _lead(mix, stems)
    return Performance.model_validate(dict(mix) | found)


def _strokes(mix: Performance, stems: Stems) -> Strokes:
    strokes = {
        drum: (np.array(times), np.array(getattr(mix.hit_strengths, drum))) for drum, times in mix.hits
    }
    if "drums" in stems:
        strokes = _kit_strokes(measure_bands(stems["drums"]), strokes)
    elif "overheads" in stems:  # these may be sampled cymbals, without the hi-hat
        found = _kit_strokes(measure_bands(stems["overheads"]), strokes)
        strokes |= {drum: found[drum] for drum in ("hat", "crash") if len(found[drum][0])}
    strokes |= {drum: solo_strokes(drum, measure_bands(stems[drum])) for drum in DRUM_HZ if drum in stems}
    if "tom" in stems:  # toms are seldom played, so their microphones may hold little but the other drums
        times, strengths = strokes["tom"]
        leaked = _coincide(times, np.sort([*strokes["kick"][0], *strokes["snare"][0]]))
        if leaked.sum() > 0.8 * len(times):
            strokes["tom"] = times[~leaked], strengths[~leaked]
    return strokes


def _kit_strokes(bands: Array, estimates: Strokes) -> Strokes:
    """Nothing masks a stroke in a kit's own stem, so a doubtful one counts only if the mix has it too."""
    heard, strokes = probabilities(bands), {}
    for drum, (times, strengths) in find_strokes(heard, bands).items():
        is_sure = values_at(ndimage.maximum_filter1d(heard[drum], 5), times, RATE) > SURE
        kept = is_sure | _coincide(times, estimates[drum][0])
        strokes[drum] = times[kept], strengths[kept]
    return strokes


def _coincide(times: Array, others: Array) -> Array:
    """Whether each of `times` has one of the sorted `others` with it."""
    return np.searchsorted(others, times + _TOGETHER) > np.searchsorted(others, times - _TOGETHER)


def _accompaniment(mix: Performance, stems: Stems, grid: Grid) -> dict[str, Any]:
    found: dict[str, Any] = {}
    bass: Array | float = 0.0
    if "bass" in stems:
        spectra = measure_spectra(stems["bass"])
        bass = note_amplitudes(spectra)
        found["bass"] = find_notes(bass, find_onsets(spectra), BASS_LINE)
    if "harmony" in stems:
        spectra = measure_spectra(stems["harmony"])
        playing = _sounding(spectra)
        chords = find_chords(note_amplitudes(spectra) + bass, grid, spectra.duration)
        chords = tuple(it for it in chords if _overlaps(it, playing))
        # An instrument without a stem may have the chords where these rest.
        found["chords"] = _filled(chords, mix.chords, 0)
    return found


def _lead(mix: Performance, stems: Stems) -> dict[str, Any]:
    if "voice" not in stems and "lead" not in stems:
        return {}
    lead: tuple[Note, ...] = ()
    singing = mix.singing
    if "voice" in stems:
        spectra = measure_spectra(stems["voice"])
        singing = _sounding(spectra)
        lead = _notes(spectra, _VOICE_LINE)
    if "lead" in stems:
        played = _notes(measure_spectra(stems["lead"]), _SOLO_LINE)
        if "voice" in stems:  # the instrument leads where the singer rests
            lead = _filled(lead, [it for it in played if not _overlaps(it, singing, 0.1)], 0)
        else:  # a solo does not stand for a singer who has no stem
            lead = _filled(played, [it for it in mix.lead if _overlaps(it, singing)], 0.5)
    return {"lead": lead, "phrases": find_phrases(lead, singing), "singing": singing}


def _notes(stem: Spectra, line: Line) -> tuple[Note, ...]:
    return find_notes(note_amplitudes(stem), find_onsets(stem), line)


def _sounding(stem: Spectra) -> tuple[Span, ...]:
    power = smooth(stem.power(), 0.1 * RATE)
    return active_spans(
        power > max(_AUDIBLE * np.percentile(power, 98), 0.1 * _AUDIBLE * power.max(), SILENCE)
    )


def _overlaps(span: Span, others: Sequence[Span], margin: float = 0) -> bool:
    """`others` are in order, and do not overlap each other."""
    following = bisect_right(others, span.start - margin, key=lambda other: other.end)
    return following < len(others) and others[following].start < span.end + margin


def _filled(spans: Sequence[S], others: Sequence[S], margin: float) -> tuple[S, ...]:
    """`spans`, with those of `others` that fall in their gaps."""
    between = (it for it in others if not _overlaps(it, spans, margin))
    return tuple(sorted([*spans, *between], key=lambda span: span.start))


def solo_strokes(drum: str, bands: Array) -> tuple[Array, Array]:
    """Times and strengths on a track of one drum alone, where every clear rise is a stroke.

    Other drums leak into its microphone, so a rise has to be a fair share of its hard strokes.
    """
    amplitude = drum_amplitude(bands, DRUM_HZ[drum])
    rise = (amplitude - 1.3 * shifted(amplitude, range(-6, -1)).max(axis=0)).clip(0) * (
        amplitude > SILENCE**0.5
    )
    rise[:2] = amplitude[:2]
    frames = peaks(rise, STROKE_GAP, 0.05 * rise.max())
    frames = frames[rise[frames] > 0.15 * np.percentile(rise[frames], 90)] if len(frames) else frames
    return stroke_times(rise, frames), stroke_strengths(amplitude, frames)
