"""Summarises a master's spectrum as text, which a kept film stores so as to align later masters."""

import base64
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from songstage.engine.audio.alignment import BANDS, trace_of
from songstage.engine.audio.decode import stereo_blocks
from songstage.engine.audio.spectra import SAMPLE_RATE, measure_bands
from songstage.engine.errors import UserError


def run(song: Path) -> dict[str, bytes]:
    trace = trace_of(measure_bands(stereo_blocks(song, SAMPLE_RATE)))
    return {"trace.txt": base64.b64encode(zlib.compress(trace.tobytes(), 9))}


def read_trace(text: str) -> NDArray[np.int8]:
    try:
        return np.frombuffer(zlib.decompress(base64.b64decode(text)), np.int8).reshape(BANDS, -1)
    except (ValueError, zlib.error):
        raise UserError("master.trace is damaged") from None
