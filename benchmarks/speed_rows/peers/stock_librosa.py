"""Beats, chroma, MFCCs and segments of a song, with librosa's defaults."""

import sys

import librosa
import numpy as np

sound, rate = librosa.load(sys.argv[1])
tempo, beats = librosa.beat.beat_track(y=sound, sr=rate)
chroma = librosa.feature.chroma_stft(y=sound, sr=rate)
timbre = librosa.feature.mfcc(y=sound, sr=rate)
by_beat = librosa.util.sync(np.vstack([chroma, timbre]), beats)
print(tempo, librosa.segment.agglomerative(by_beat, min(8, by_beat.shape[1])))
