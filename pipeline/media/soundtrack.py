"""Encodes a song, or part of it, as AAC in an MP4. It is encoded in one piece, so it has no joins."""

import io
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from songstage.engine.audio.decode import Block, stereo_blocks
from songstage.engine.easing import smoothstep

SAMPLE_RATE = 48_000
BIT_RATE = 320_000

# The edit list hides the encoder's lead-in and padding. By default it is rounded to milliseconds.
EXACT_EDITS = {"movie_timescale": str(SAMPLE_RATE)}

# At this bit rate the fast coder is both quicker and closer to the song than the default, provided that it
# may not swap bands for noise (pns) or for panned mono (is).
_AAC = {"aac_coder": "fast", "aac_pns": "0", "aac_is": "0"}


def encode_soundtrack(song_path: Path, start: Fraction, duration: Fraction, fade: float = 0) -> bytes:
    """Encodes `duration` seconds from `start`, to the nearest sample, with silence past the song's end.

    The sound fades out over the last `fade` seconds.
    """
    first, count = round(start * SAMPLE_RATE), max(1, round(duration * SAMPLE_RATE))
    soundtrack = io.BytesIO()
    with av.open(soundtrack, "w", format="mp4", container_options=EXACT_EDITS) as container:
        stream = container.add_stream("aac", rate=SAMPLE_RATE, options=_AAC, layout="stereo")
        stream.bit_rate = BIT_RATE
        written = 0
        for block in _excerpt(song_path, first, count):
            left = (count - written - np.arange(block.shape[1])) / SAMPLE_RATE
            faded = block * smoothstep(0, fade, left) if fade else block
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(faded, np.float32), "fltp", "stereo")
            frame.sample_rate, frame.pts, frame.time_base = SAMPLE_RATE, written, Fraction(1, SAMPLE_RATE)
            container.mux(stream.encode(frame))
            written += frame.samples
        container.mux(stream.encode(None))
    return soundtrack.getvalue()


def _excerpt(song_path: Path, skip: int, count: int) -> Iterator[Block]:
    """Yields `count` samples after `skip`. Decodes from the start, since lossy files seek inexactly."""
    for block in stereo_blocks(song_path, SAMPLE_RATE):
        wanted = block[:, skip : skip + count]
        skip = max(0, skip - block.shape[1])
        count -= wanted.shape[1]
        if wanted.size:
            yield wanted
        if not count:
            return
    yield np.zeros((2, count), np.float32)
