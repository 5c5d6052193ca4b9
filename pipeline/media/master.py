"""Muxes a master for video editors: ProRes segments, and the song's own samples as PCM."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path

import av
from av.container import OutputContainer

from songstage.engine.audio.container import open_audio
from songstage.pipeline.media.mux import Timed, interleave, open_output, video_packets

# By the decoder's sample format. Lossy songs decode to floats, which may pass full scale.
_PCM = {"u8": "pcm_u8", "s16": "pcm_s16le", "s32": "pcm_s32le", "flt": "pcm_f32le", "dbl": "pcm_f64le"}


def mux_master(
    segments: Iterable[bytes], song: Path, frames: range, fps: Fraction, path: Path, tags: Mapping[str, str]
) -> None:
    """Writes a MOV file, with at most two segments in memory and the sound streamed."""
    with open_output(path, "mov", {"movflags": "+use_metadata_tags"}, tags) as out:
        sound = _pcm_packets(out, song, frames.start / fps, frames.stop / fps)
        interleave(out, video_packets(out, segments, fps, 0), sound)


def _pcm_packets(out: OutputContainer, song: Path, start: Fraction, end: Fraction) -> Iterator[Timed]:
    first = next(_packed(song))
    rate, kind = first.sample_rate, first.format.name
    # FFmpeg decodes 24-bit samples into the top of 32 bits.
    is_24 = kind == "s32" and not any((frame.to_ndarray().view("i4") & 0xFF).any() for frame in _packed(song))
    stream = out.add_stream("pcm_s24le" if is_24 else _PCM[kind], rate=rate, layout=first.layout)
    assert isinstance(stream, av.AudioStream)
    skip, stop, written = round(start * rate), round(end * rate), 0
    for whole in _packed(song):
        samples = whole.to_ndarray().reshape(whole.samples, -1)[max(skip, 0) : stop]
        if len(samples):
            frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), kind, first.layout.name)
            frame.sample_rate, frame.pts, frame.time_base = rate, written, Fraction(1, rate)
            yield from ((Fraction(written, rate), packet) for packet in stream.encode(frame))
            written += len(samples)
        skip, stop = skip - whole.samples, stop - whole.samples
        if stop <= 0:
            return


def _packed(song: Path) -> Iterator[av.AudioFrame]:
    """Yields the song's frames with interleaved samples. If its format changes, converts to the first."""
    with open_audio(song) as (_, decoded):
        wanted = None
        frames = (each.frame for each in decoded)
        for _, run in itertools.groupby(frames, lambda f: (f.sample_rate, f.layout.name, f.format.name)):
            head = next(run)
            wanted = wanted or (head.format.packed, head.layout, head.sample_rate)
            converter = av.AudioResampler(*wanted)
            for frame in itertools.chain([head], run, [None]):
                yield from converter.resample(frame)
