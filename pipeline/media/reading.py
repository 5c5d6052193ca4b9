"""Reads tags and frames from finished videos and segments, and finds where two videos differ."""

import hashlib
import io
import math
from collections.abc import Collection, Iterable
from fractions import Fraction
from itertools import islice
from pathlib import Path

import av
from av.container import InputContainer
from PIL import Image

TimeSpan = tuple[Fraction, Fraction]  # from and to, in seconds


def read_video_key(path: Path) -> str | None:
    with _open(path) as video:
        return video.metadata.get("songstage_key")


def segment_pictures(segment: bytes, numbers: Collection[int], longest_side: int) -> dict[int, Image.Image]:
    """Decodes the frames of a segment that have these `numbers`, counted from its start."""
    with av.open(io.BytesIO(segment), "r", format="mp4") as video:
        frames = enumerate(islice(video.decode(video=0), max(numbers) + 1))
        return {number: _picture(frame, longest_side) for number, frame in frames if number in numbers}


def video_pictures(path: Path, times: Iterable[float], longest_side: int) -> list[Image.Image | None]:
    """Returns the frame showing at each time in seconds, or None for a time past the end."""
    pictures = []
    with _open(path) as video:
        stream = video.streams.video[0]
        fps, tick = stream.average_rate, stream.time_base
        assert fps and tick  # an MP4 states both
        for time in times:
            pts = round(math.floor(round(time * fps, 6)) / fps / tick)
            video.seek(pts, stream=stream)
            frame = next((frame for frame in video.decode(stream) if (frame.pts or 0) >= pts), None)
            pictures.append(_picture(frame, longest_side) if frame else None)
    return pictures


def differing_spans(first: Path, second: Path) -> list[TimeSpan]:
    """Returns where two videos' pictures differ. It decodes nothing, since equal chunks have equal bytes."""
    spans: list[TimeSpan] = []
    for (start, end), _ in sorted(_groups(first) ^ _groups(second)):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _groups(path: Path) -> set[tuple[TimeSpan, bytes]]:
    """Returns the span and the hash of each closed group of pictures (GOP)."""
    starts, digests, end = [], [], Fraction(0)
    with _open(path) as video:
        for packet in video.demux(video=0):
            if packet.pts is not None:
                if packet.is_keyframe:
                    starts.append(packet.pts * packet.time_base)
                    digests.append(hashlib.sha256())
                digests[-1].update(bytes(packet))
                end = max(end, (packet.pts + (packet.duration or 0)) * packet.time_base)
    spans = zip(starts, [*starts[1:], end], strict=True)
    return {(span, digest.digest()) for span, digest in zip(spans, digests, strict=True)}


def _open(path: Path) -> InputContainer:
    # Without "file:", FFmpeg reads a name with a colon in it as a network address.
    return av.open(f"file:{path}", "r", format="mp4")


def _picture(frame: av.VideoFrame, longest_side: int) -> Image.Image:
    picture = frame.to_image(src_colorspace="ITU709", interpolation="BICUBIC")
    picture.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    return picture
