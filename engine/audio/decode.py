"""Songs as streams of samples, and the fingerprint that names a recording."""

import hashlib
import itertools
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from songstage.engine.audio.container import Decoded, open_audio
from songstage.engine.spec import Spec

# A file with one of these names is meant as a song, so it is an error if it cannot be decoded.
USUAL_SUFFIXES = (".aac", ".aif", ".aifc", ".aiff", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav")
# For choosing among files by name. Decoding goes by content, and takes more than these.
AUDIO_SUFFIXES = (
    *USUAL_SUFFIXES,
    *(".ac3", ".amr", ".ape", ".au", ".bwf", ".caf", ".dff", ".dsf", ".dts", ".eac3", ".m4b", ".m4r", ".mka"),
    *(".mp2", ".mpc", ".rf64", ".shn", ".spx", ".tak", ".tta", ".w64", ".wave", ".weba", ".wma", ".wv"),
    *(".3gp", ".asf", ".avi", ".flv", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts"),
    *(".mxf", ".ogv", ".ts", ".vob", ".webm", ".wmv"),
)

Block = NDArray[np.float32]

_BLOCK = 1 << 16  # samples
_LOUDEST = 16.0  # float files may pass full scale, but not by more than 24 dB
_HALF_POWER = math.sqrt(0.5)
# Each speaker's share of the left and right channel, as in ITU-R BS.775. Others count as centre.
_PANS = {
    "FL": (1.0, 0.0),
    "FR": (0.0, 1.0),
    "LFE": (0.0, 0.0),
    **dict.fromkeys(("BL", "SL", "FLC"), (_HALF_POWER, 0.0)),
    **dict.fromkeys(("BR", "SR", "FRC"), (0.0, _HALF_POWER)),
}


class Recording(Spec):
    fingerprint: str  # of the audio alone: the same whatever the file's name or tags
    duration: float  # seconds, as decoded


def probe(path: Path) -> Recording:
    """Reads the whole song, so a file that passes can be decoded.

    Lossless files are fingerprinted by their samples, so WAV, AIFF and FLAC copies agree. Lossy ones are
    fingerprinted by their packets, since their decoders differ in the last bit between CPUs.
    """
    digest = hashlib.sha256()
    duration = 0.0

    def hashing_packets(frames: Iterable[Decoded]) -> Iterator[Decoded]:
        for decoded in frames:
            digest.update(bytes(decoded.packet))
            yield decoded

    with open_audio(path) as (lossless, frames):
        for (rate, layout, kind), run in itertools.groupby(
            frames if lossless else hashing_packets(frames), _shape
        ):
            digest.update(f"{rate} {layout.nb_channels}".encode())
            count = 0
            for samples in _batches(run, "dbl" if kind.startswith(("flt", "dbl")) else "s32"):
                count += len(samples)
                if lossless:
                    digest.update(samples.astype(samples.dtype.newbyteorder("<"), copy=False).data)
            duration += count / rate
    return Recording(fingerprint=digest.hexdigest(), duration=duration)


def stereo_blocks(path: Path, rate: int) -> Iterator[Block]:
    """The song at `rate`, as blocks shaped (2, samples), from its time 0 with the encoder's delay removed.

    Mono keeps its level in both channels. Surround is mixed down so that it cannot clip.
    """
    with open_audio(path) as (_, frames):
        for (native_rate, layout, _), run in itertools.groupby(frames, _shape):
            speakers = _speakers(layout)
            blocks = (_to_stereo(samples, speakers) for samples in _batches(run, "flt"))
            yield from blocks if native_rate == rate else _resampled(blocks, native_rate, rate)


def _shape(decoded: Decoded) -> tuple[int, av.AudioLayout, str]:
    """What may change where two files were joined end to end."""
    frame = decoded.frame
    return frame.sample_rate, frame.layout, frame.format.name


def _batches(frames: Iterable[Decoded], sample_format: str) -> Iterator[NDArray[Any]]:
    """Frames of one shape, gathered into arrays shaped (samples, channel)."""
    converter = av.AudioResampler(sample_format, frame_size=_BLOCK)
    for frame in itertools.chain((decoded.frame for decoded in frames), [None]):
        for batch in converter.resample(frame):
            yield batch.to_ndarray().reshape(batch.samples, -1)


def _speakers(layout: av.AudioLayout) -> list[str]:
    """Channel names. A file that names none has the usual ones for their number."""
    names = [channel.name for channel in layout.channels]
    if "NONE" in names and len(names) <= 8:
        return [channel.name for channel in av.AudioLayout(f"{len(names)}c").channels]
    return names


def _to_stereo(samples: Block, speakers: list[str]) -> Block:
    channels = np.nan_to_num(samples.T, nan=0, posinf=0, neginf=0).clip(-_LOUDEST, _LOUDEST)
    if len(speakers) <= 2:
        return np.ascontiguousarray(channels[[0, -1]])
    pans = np.array([_PANS.get(name, (_HALF_POWER, _HALF_POWER)) for name in speakers], np.float32)
    return np.einsum("cs,cn->sn", pans / pans.sum(axis=0).max(), channels, order="C")


def _resampled(blocks: Iterable[Block], native_rate: int, rate: int) -> Iterator[Block]:
    resampler = av.AudioResampler("fltp", "stereo", rate)

    def convert(block: Block) -> list[Block]:
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(block), "fltp", "stereo")
        frame.sample_rate = native_rate
        return [
            converted.to_ndarray().astype(np.float32, copy=False) for converted in resampler.resample(frame)
        ]

    taken = given = 0
    for block in blocks:
        taken += block.shape[1]
        for converted in convert(block):
            given += converted.shape[1]
            yield converted
    # Flushing loses a clip shorter than the filter, so the last sample is held to push the rest out.
    tail = np.hstack(convert(block[:, -1:].repeat(256 + native_rate // 10, axis=1)))
    yield tail[:, : max(1, round(taken * rate / native_rate)) - given]
