"""Segments and a soundtrack into the finished MP4, without encoding either again."""

import heapq
import io
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer, OutputContainer
from av.stream import Stream

from songstage.pipeline.media.segment import REORDER_DEPTH
from songstage.pipeline.media.soundtrack import EXACT_EDITS

# The index goes first, so that playing can start before the download ends. Without `use_metadata_tags`,
# FFmpeg drops the tags that it does not know.
_OPTIONS = {"movflags": "+faststart+use_metadata_tags", **EXACT_EDITS}

# YouTube and Instagram ask for no edit lists. Frames that are decoded early then need negative offsets.
_UPLOAD_OPTIONS = _OPTIONS | {"movflags": _OPTIONS["movflags"] + "+negative_cts_offsets", "use_editlist": "0"}

# A packet, and when it is decoded, in seconds.
Timed = tuple[Fraction, av.Packet]
# Adds a stream to a file, and gives its packets.
Track = Callable[[OutputContainer], Iterator[Timed]]


class Chapter(NamedTuple):
    start: int  # milliseconds
    end: int
    title: str


def mux(
    segments: Iterable[bytes],
    soundtrack: bytes | None,
    fps: Fraction,
    out_path: Path,
    metadata: Mapping[str, str],
    *,
    for_upload: bool = False,
    chapters: Sequence[Chapter] = (),
) -> None:
    """Writes `segments` end to end, holding one or two at a time. All have one size, rate and quality."""
    tracks = [picture_track(segments, Fraction(fps), REORDER_DEPTH)]
    if soundtrack:
        tracks.append(_sound_track(soundtrack, lead_in=not for_upload))
    write_tracks(tracks, out_path, "mp4", _UPLOAD_OPTIONS if for_upload else _OPTIONS, metadata, chapters)


def write_tracks(
    tracks: Sequence[Track],
    path: Path,
    container: str,
    options: dict[str, str],
    metadata: Mapping[str, str],
    chapters: Sequence[Chapter] = (),
) -> None:
    # Without "file:", FFmpeg reads a name with a colon in it as a network address.
    with av.open(f"file:{path}", "w", format=container, container_options=options) as out:
        out.metadata.update(sorted(metadata.items()))
        tick = Fraction(1, 1000)
        out.set_chapters(
            [
                {"id": number, "start": start, "end": end, "time_base": tick, "metadata": {"title": title}}
                for number, (start, end, title) in enumerate(chapters)
            ]
        )
        for _, packet in heapq.merge(*(track(out) for track in tracks), key=lambda timed: timed[0]):
            out.mux_one(packet)


def picture_track(segments: Iterable[bytes], fps: Fraction, reorder_depth: int) -> Track:
    segments = iter(segments)
    first = next(segments, None)
    if first is None:
        raise ValueError("a video needs at least one segment")

    def add(out: OutputContainer) -> Iterator[Timed]:
        with _read(first) as pictures:
            video = out.add_stream_from_template(pictures.streams.video[0], opaque=True)
        video.time_base = 1 / fps
        return _joined(itertools.chain([first], segments), fps, video, reorder_depth)

    return add


def _sound_track(soundtrack: bytes, *, lead_in: bool) -> Track:
    """The lead-in keeps its negative times, from which FFmpeg writes the edit list that skips it.

    With no such list it would make the sound late, so it is left out, and the first 21 ms fade in.
    """

    def add(out: OutputContainer) -> Iterator[Timed]:
        with _read(soundtrack) as sound:
            audio = out.add_stream_from_template(sound.streams.audio[0], opaque=True)
        return (timed for timed in _copied(soundtrack, audio) if lead_in or timed[0] >= 0)

    return add


def _read(media: bytes) -> InputContainer:
    return av.open(io.BytesIO(media), "r", format="mp4")


def _packets(container: InputContainer) -> Iterator[av.Packet]:
    return (packet for packet in container.demux() if packet.size)


def _joined(segments: Iterable[bytes], fps: Fraction, video: Stream, reorder_depth: int) -> Iterator[Timed]:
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
                decoded = start + index - reorder_depth
                packet.stream, packet.time_base = video, 1 / fps
                packet.pts, packet.dts, packet.duration = start + int(shown[index]), decoded, 1
                yield decoded / fps, packet
        start += len(packets)


def _copied(soundtrack: bytes, audio: Stream) -> Iterator[Timed]:
    with _read(soundtrack) as sound:
        for packet in _packets(sound):
            assert packet.dts is not None  # an MP4 times every packet
            packet.stream = audio
            yield packet.dts * packet.time_base, packet
