"""Decodes a song to 16-bit WAV, in which every browser seeks exactly, with the same timing as the engine."""

import math
import wave
from pathlib import Path

import numpy as np

from songstage.engine.audio.decode import stereo_blocks
from songstage.pipeline.base.files import staged

RATE = 48_000
WINDOW = RATE // 100  # samples for each reading of the level
COLUMNS = 1600


def write_sound(song: Path, out: Path) -> list[float]:
    """Writes the WAV, and returns the RMS levels of up to `COLUMNS` equal parts, with the loudest at 1."""
    powers, rest = [], np.zeros(0, np.float32)
    with staged(out) as temporary, wave.open(str(temporary), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        for block in stereo_blocks(song, RATE):
            file.writeframesraw((32767 * block.T.clip(-1, 1)).round().astype(np.int16).tobytes())
            rest = np.concatenate([rest, np.square(block).mean(axis=0)])
            whole = len(rest) // WINDOW * WINDOW
            powers.append(rest[:whole].reshape(-1, WINDOW).mean(axis=1))
            rest = rest[whole:]
    power = np.concatenate([*powers, [rest.sum() / WINDOW]])
    levels = [math.sqrt(part.mean()) for part in np.array_split(power, min(COLUMNS, len(power)))]
    loudest = max(levels) or 1
    return [round(level / loudest, 3) for level in levels]
