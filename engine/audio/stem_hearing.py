"""What is played, heard in a song's stems in place of its mix."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from songstage.engine.audio.curve_tools import Array, peaks, shifted, smooth
from songstage.engine.audio.drums import _GAP, DRUM_HZ, _amplitude, _strengths, _times, find_strokes
from songstage.engine.audio.grid import Grid
from songstage.engine.audio.harmony import find_chords, note_amplitudes
from songstage.engine.audio.lines import BASS_LINE, LEAD_LINE, Line, find_notes, find_phrases
from songstage.engine.audio.network import probabilities
from songstage.engine.audio.onsets import find_onsets
from songstage.engine.audio.performance import Performance, _hits, _spans
from songstage.engine.audio.score import Note
from songstage.engine.audio.signals import RATE
from songstage.engine.audio.spectra import SILENCE, Spectra

# By role: each of DRUM_HZ's drums alone, "drums" for a whole kit, "bass", "voice", "lead" for a lead
# instrument, and "harmony" for all else that has a pitch. Each is lined up with the mix, and as long.
Stems = Mapping[str, Spectra]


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


def solo_strokes(drum: str, bands: Array) -> tuple[Array, Array]:
    """Times and strengths on a track of one drum alone, where every clear rise is a stroke.

    Other drums leak into its microphone, so a rise has to be a fair share of its hard strokes.
    """
    amplitude = _amplitude(bands, DRUM_HZ[drum])
    rise = (amplitude - 1.3 * shifted(amplitude, range(-6, -1)).max(axis=0)).clip(0) * (
        amplitude > SILENCE**0.5
    )
    rise[:2] = amplitude[:2]
    frames = peaks(rise, _GAP, 0.05 * rise.max())
    frames = frames[rise[frames] > 0.15 * np.percentile(rise[frames], 90)] if len(frames) else frames
    return _times(rise, frames), _strengths(amplitude, frames)
