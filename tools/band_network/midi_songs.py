"""Plays the packages' MIDI files into songs whose beats and notes are known, for benchmarks/hearing.py.

python tools/band_network/midi_songs.py ROOT FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import soundfile
import sources

from songstage.engine.audio.spectra import SAMPLE_RATE

SECONDS = 50

if __name__ == "__main__":
    root, folder = map(Path, sys.argv[1:])
    for path in sources.midi_files(root):
        notes, programs, beats = sources.read_midi(path)
        length = min(SECONDS, beats[-1])
        notes = [note._replace(end=min(note.end, length)) for note in notes if note.start < length]
        beats = beats[beats < length]
        phases = np.interp([note.start for note in notes], beats, np.arange(len(beats))) % 1
        if len(beats) < 20 or not notes or np.mean(np.minimum(phases, 1 - phases) < 0.06) < 0.27:
            continue  # it was not played to its own grid
        audio, song = sources.synthesise(root, "TimGM6mb.sf2", notes, programs, length), folder / path.name
        soundfile.write(song.with_suffix(".wav"), 0.7 * audio / np.abs(audio).max(), SAMPLE_RATE)
        np.savetxt(song.with_suffix(".beats"), np.c_[beats, np.arange(len(beats)) % 4 + 1], "%.4f %d")
        np.savetxt(
            song.with_suffix(".notes"), [note[:4] for note in notes if note.channel != 9], "%.3f %.3f %d %d"
        )
