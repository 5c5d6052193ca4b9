"""Segments and a soundtrack into the finished MP4, without encoding either again."""

import heapq
import io
import itertools
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.stream import Stream

from songstage.pipeline.media.segment import REORDER_DEPTH
from songstage.pipeline.media.soundtrack import EXACT_EDITS

# The index goes first, so that playing can start before the download ends. Without `use_metadata_tags`,
# FFmpeg drops the tags that it does not know.
_OPTIONS = {"movflags": "+faststart+use_metadata_tags", **EXACT_EDITS}

# A packet, and when it is decoded, in seconds.
Timed = tuple[Fraction, av.Packet]


def mux(
    segments: Iterable[bytes], soundtrack: bytes, fps: Fraction, out_path: Path, metadata: Mapping[str, str]
) -> None:
    """Writes `segments` end to end, holding one or two at a time. All have one size, rate and quality."""
    segments = iter(segments)
    first = next(segments, None)
    if first is None:
        raise ValueError("a video needs at least one segment")
    # Without "file:", FFmpeg reads a name with a colon in it as a network address.
    with (
        _read(first) as pictures,
        _read(soundtrack) as sound,
        av.open(f"file:{out_path}", "w", format="mp4", container_options=_OPTIONS) as out,
    ):
        out.metadata.update(sorted(metadata.items()))
        video = out.add_stream_from_template(pictures.streams.video[0], opaque=True)
        video.time_base = 1 / Fraction(fps)
        audio = out.add_stream_from_template(sound.streams.audio[0], opaque=True)
        tracks = _joined(itertools.chain([first], segments), Fraction(fps), video), _copied(sound, audio)
        for _, packet in heapq.merge(*tracks, key=lambda timed: timed[0]):
            out.mux_one(packet)


def _read(media: bytes) -> InputContainer:
    return av.open(io.BytesIO(media), "r", format="mp4")


def _packets(container: InputContainer) -> Iterator[av.Packet]:
    return (packet for packet in container.demux() if packet.size)


def _joined(segments: Iterable[bytes], fps: Fraction, video: Stream) -> Iterator[Timed]:
    """Times every packet afresh, in whole frames.

    A segment says only in which order its frames are shown. Its own decoding times would overlap those of
    its neighbours when it is shorter than the reordering.
    """
    start = 0
    for segment in segments:
        with _read(segment) as container:
            if container.streams.video[0].codec_context.extradata != video.codec_context.extradata:
                raise ValueError(f"the segment at frame {start} has another size, rate or quality")
            packets = list(_packets(container))
            shown = np.array([packet.pts for packet in packets]).argsort().argsort()
            for index, packet in enumerate(packets):
                decoded = start + index - REORDER_DEPTH
                packet.stream, packet.time_base = video, 1 / fps
                packet.pts, packet.dts, packet.duration = start + int(shown[index]), decoded, 1
                yield decoded / fps, packet
        start += len(packets)


def _copied(sound: InputContainer, audio: Stream) -> Iterator[Timed]:
    """The lead-in keeps its negative times, from which FFmpeg writes the edit list that skips it."""
    for packet in _packets(sound):
        assert packet.dts is not None  # an MP4 times every packet
        packet.stream = audio
        yield packet.dts * packet.time_base, packet
