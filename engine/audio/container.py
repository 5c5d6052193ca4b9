"""Opening a song's file safely, and telling its audio from padding, junk and damage."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import av
from av.audio.stream import AudioStream

from songstage.engine.errors import UserError

LONGEST = 3 * 3600  # seconds

# FFmpeg picks a demuxer by content, and some (playlists, concat lists) open other files or URLs.
_DEMUXERS = "wav,w64,aiff,flac,mp3,mov,aac,ogg"
_LONGEST_JUNK = 0.25  # seconds: padding, or bytes of a tag that happen to decode, never last longer
_OGG_HEADER = 27
_OGG_LONGEST_PAGE = _OGG_HEADER + 255 * 256
_PIPED_SIZE = 0x7F000000  # writers that cannot seek back leave a size at least this large


@contextmanager
def open_audio(path: Path) -> Iterator[AudioStream]:
    """The file's first audio stream. Any failure to read it, here or in the block, is a `UserError`."""
    try:
        # FFmpeg gets a file and not a name, in which it would read `a:b.wav` as a protocol.
        with path.open("rb") as file:
            if not file.peek(1):
                raise UserError(f"{path.name} is empty")
            if _ends_early(file):
                raise UserError(f"{path.name} is damaged: the file is cut short")
            file.seek(0)
            options = {"format_whitelist": _DEMUXERS, "protocol_whitelist": "none"}
            with av.open(file, "r", container_options=options, metadata_errors="replace") as container:
                streams = container.streams.audio
                if not streams or streams[0].codec_context is None:
                    raise UserError(f"{path.name} holds no audio that can be decoded")
                _check_length(path, _promised_seconds(streams[0]) or 0)
                yield streams[0]
    except av.FFmpegError as error:
        raise UserError(f"{path.name} is damaged or is not an audio file") from error
    except OSError as error:
        raise UserError(f"{path.name} cannot be read: {error.strerror}") from error


def is_lossless(stream: AudioStream) -> bool:
    codec = stream.codec_context.codec
    return codec.lossless and not codec.lossy


def read_frames(
    path: Path, stream: AudioStream, on_packet: Callable[[Any], None] | None = None
) -> Iterator[av.AudioFrame]:
    """The song's decoded frames, checked against the length that its header states."""
    promised = _promised_seconds(stream)
    frames = _decoded(path, stream, on_packet)
    if promised and stream.codec_context.codec.canonical_name in ("aac", "mp3"):
        frames = _unpadded(frames, round(promised * stream.rate))
    seconds = 0.0
    for frame in frames:
        seconds += frame.samples / frame.sample_rate
        _check_length(path, seconds)
        yield frame
    if not seconds:
        raise UserError(f"{path.name} holds no audio that can be decoded")
    if promised and seconds < promised - (0.01 if is_lossless(stream) else _LONGEST_JUNK):
        raise UserError(f"{path.name} is damaged: only {seconds:.1f} s of {promised:.1f} s can be decoded")


def _decoded(
    path: Path, stream: AudioStream, on_packet: Callable[[Any], None] | None
) -> Iterator[av.AudioFrame]:
    """What cannot be decoded is junk before or after the audio, and damage within it."""
    if stream.codec_context.name == "flac":
        stream.codec_context.options = {"err_detect": "crccheck+explode"}
    seconds = 0.0
    since_failure: float | None = None
    assert isinstance(stream.container, av.container.InputContainer)
    for packet in stream.container.demux(stream):
        try:
            frames = packet.decode()
        except av.FFmpegError:
            since_failure = 0.0 if seconds else None
            continue
        length = sum(frame.samples / frame.sample_rate for frame in frames)
        if since_failure is not None:
            since_failure += length
            if since_failure > _LONGEST_JUNK:
                raise UserError(f"{path.name} is damaged at {seconds:.1f} s")
            continue
        seconds += length
        if on_packet and packet.size:
            on_packet(packet)
        for frame in frames:
            frame.pts = None
            yield frame


def _unpadded(frames: Iterator[av.AudioFrame], samples: int) -> Iterator[av.AudioFrame]:
    """Drops what follows the first `samples`, unless there is so much that the header must be wrong."""
    excess: list[av.AudioFrame] = []
    for frame in frames:
        if frame.samples <= samples and not excess:
            samples -= frame.samples
            yield frame
            continue
        excess.append(frame)
        if sum(held.samples for held in excess) - samples > _LONGEST_JUNK * frame.sample_rate:
            yield from excess
            yield from frames
            return
    if excess and samples:
        queue = av.AudioFifo()
        queue.write(excess[0])
        yield from queue.read_many(samples)[:1]


def _check_length(path: Path, seconds: float) -> None:
    if seconds > LONGEST + 0.1:  # a codec's padding does not count against a song
        raise UserError(f"{path.name} is longer than the limit of {LONGEST // 3600} hours")


def _promised_seconds(stream: AudioStream) -> float | None:
    """The length that the header states, or None where FFmpeg could only guess it from the bit rate."""
    demuxer = stream.container.format.name
    # An MP3 starts after 0 only if it has the info frame, which also counts its frames.
    guessed = demuxer == "aac" or (demuxer == "mp3" and not stream.start_time)
    if guessed or stream.duration is None or stream.time_base is None:
        return None
    return float(stream.duration * stream.time_base)


def _ends_early(file: BinaryIO) -> bool:
    """Whether a WAV or Ogg file stops mid-chunk. FFmpeg takes what is left of these for the whole song."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    magic = file.read(12)
    if magic.startswith(b"RIFF"):
        while len(header := file.read(8)) == 8:
            length = int.from_bytes(header[4:], "little")
            if header.startswith(b"data"):
                return size - file.tell() < length < _PIPED_SIZE
            file.seek(length + length % 2, os.SEEK_CUR)
    elif magic.startswith(b"OggS"):
        file.seek(max(0, size - _OGG_LONGEST_PAGE))
        _, found, rest = file.read().rpartition(b"OggS\0")
        page = found + rest
        if found:
            segments = page[_OGG_HEADER - 1] if len(page) >= _OGG_HEADER else 0
            return len(page) < _OGG_HEADER + segments + sum(page[_OGG_HEADER : _OGG_HEADER + segments])
    return False
