from fractions import Fraction

import numpy as np
import pytest
from scipy.io import wavfile

from songstage.pipeline.media.mux import mux
from songstage.pipeline.media.segment import encode_segment
from songstage.pipeline.media.soundtrack import encode_soundtrack


@pytest.fixture
def deliver(tmp_path):
    """Makes an MP4 from chunks (lists of yuv frames) and a song, as delivery does."""

    def deliver(chunks, song, *, fps=Fraction(30), first_frame=0, quality="draft", name="out.mp4", tags=None):
        rows, width = chunks[0][0].shape
        segments = (encode_segment(chunk, (width, rows * 2 // 3), fps, quality) for chunk in chunks)
        soundtrack = encode_soundtrack(song, first_frame / fps, sum(map(len, chunks)) / fps)
        mux(segments, soundtrack, fps, tmp_path / name, tags or {})
        return tmp_path / name

    return deliver


@pytest.fixture
def write_song(tmp_path):
    """Writes samples shaped (n,) or (n, channels), from -1 to 1, as a 16-bit WAV."""

    def write_song(samples, rate=44_100):
        wavfile.write(tmp_path / "song.wav", rate, np.rint(samples * 32767).astype(np.int16))
        return tmp_path / "song.wav"

    return write_song


@pytest.fixture
def tone(write_song):
    """Two seconds of mono at half of full scale."""
    return write_song(0.5 * np.sin(2 * np.pi * 440 * np.arange(88_200) / 44_100))
