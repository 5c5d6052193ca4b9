"""Muxes video segments and a soundtrack into an MP4, without encoding either again."""

import heapq
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer, OutputContainer

from songstage.pipeline.media.segment import REORDER_DEPTH
from songstage.pipeline.media.soundtrack import EXACT_EDITS

# The index goes first, so that playing can start before the download ends. Without `use_metadata_tags`,
# FFmpeg drops the tags that it does not know.
_OPTIONS = {"movflags": "+faststart+use_metadata_tags", **EXACT_EDITS}

# YouTube and Instagram ask for no edit lists. Frames that are decoded early then need negative offsets.
_UPLOAD_OPTIONS = _OPTIONS | {"movflags": _OPTIONS["movflags"] + "+negative_cts_offsets", "use_editlist": "0"}

Timed = tuple[Fraction, av.Packet]  # a packet's decoding time in seconds, and the packet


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
    """Writes `segments` end to end, with at most two in memory. All must have one size, rate and quality."""
    with open_output(out_path, "mp4", _UPLOAD_OPTIONS if for_upload else _OPTIONS, metadata) as out:
        tick = Fraction(1, 1000)
        out.set_chapters(
            [
                {"id": number, "start": start, "end": end, "time_base": tick, "metadata": {"title": title}}
                for number, (start, end, title) in enumerate(chapters)
            ]
        )
        sound = _sound_packets(out, soundtrack, lead_in=not for_upload) if soundtrack else ()
        interleave(out, video_packets(out, segments, Fraction(fps), REORDER_DEPTH), sound)


def open_output(path: Path, kind: str, options: dict[str, str], tags: Mapping[str, str]) -> OutputContainer:
    # Without "file:", FFmpeg reads a name with a colon in it as a network address.
    out = av.open(f"file:{path}", "w", format=kind, container_options=options)
    out.metadata.update(sorted(tags.items()))
    return out


def interleave(out: OutputContainer, *tracks: Iterable[Timed]) -> None:
    """Muxes in decoding order. Every track is started, and so adds its stream, before the first write."""
    for _, packet in heapq.merge(*tracks, key=lambda timed: timed[0]):
        out.mux_one(packet)


def video_packets(
    out: OutputContainer, segments: Iterable[bytes], fps: Fraction, reorder_depth: int
) -> Iterator[Timed]:
    """Adds a video stream to `out`, and yields the segments' packets with new timestamps, in whole frames.

    Only the display order is taken from a segment. Its own decoding times would overlap its neighbours'
    if it were shorter than `reorder_depth`.
    """
    video, start = None, 0
    for segment in segments:
        with _read(segment) as container:
            if video is None:
                video = out.add_stream_from_template(container.streams.video[0], opaque=True)
                video.time_base = 1 / fps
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
    if video is None:
        raise ValueError("a video needs at least one segment")


def _sound_packets(out: OutputContainer, soundtrack: bytes, *, lead_in: bool) -> Iterator[Timed]:
    """Adds an audio stream to `out`, and yields the soundtrack's packets.

    The encoder's lead-in has negative times, from which FFmpeg writes an edit list that skips it. Without
    an edit list it would delay the sound, so it is dropped, and the first 21 ms fade in.
    """
    with _read(soundtrack) as sound:
        audio = out.add_stream_from_template(sound.streams.audio[0], opaque=True)
        for packet in _packets(sound):
            assert packet.dts is not None  # an MP4 times every packet
            packet.stream = audio
            if lead_in or packet.dts >= 0:
                yield packet.dts * packet.time_base, packet


def _read(media: bytes) -> InputContainer:
    return av.open(io.BytesIO(media), "r", format="mp4")


def _packets(container: InputContainer) -> Iterator[av.Packet]:
    return (packet for packet in container.demux() if packet.size)
