"""Opening a song's file safely, and telling its audio from padding, junk and damage."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

import av
from av.audio.stream import AudioStream
from av.container import InputContainer

from songstage.engine.audio.headers import ends_early, mp3_seconds
from songstage.engine.errors import UserError

LONGEST = 3 * 3600  # seconds

# FFmpeg picks a demuxer by content, and some (playlists, concat lists) open other files or URLs.
_OPTIONS = {"format_whitelist": "wav,w64,aiff,flac,mp3,mov,aac,ogg", "protocol_whitelist": "none"}
_LONGEST_JUNK = 0.25  # seconds: padding, or bytes of a tag that happen to decode, never last longer


class Decoded(NamedTuple):
    frame: av.AudioFrame
    packet: av.Packet  # that it came from

    @property
    def seconds(self) -> float:
        return self.frame.samples / self.frame.sample_rate


@contextmanager
def open_audio(path: Path) -> Iterator[tuple[bool, Iterator[Decoded]]]:
    """Whether the file's first audio stream is lossless, and its frames. Any failure is a `UserError`."""
    with reading(path) as file:
        if ends_early(file):
            raise UserError(f"{path.name} is damaged: the file is cut short")
        counted = mp3_seconds(file)
        with container_in(file) as container:
            if not container.streams.audio or container.streams.audio[0].codec_context is None:
                raise UserError(f"{path.name} holds no audio that can be decoded")
            stream = container.streams.audio[0]
            # For raw MP3 and AAC, FFmpeg's length may be a guess from the bit rate.
            promised = counted if container.format.name in ("mp3", "aac") else _stated_seconds(stream)
            _check_length(path, promised)
            codec = stream.codec_context.codec
            lossless = codec.lossless and not codec.lossy
            frames = _decoded(path, container.demux(stream), stream)
            if promised and codec.canonical_name in ("aac", "mp3"):
                frames = _unpadded(frames, round(promised * stream.rate))
            yield lossless, _checked(path, frames, promised, 0.01 if lossless else _LONGEST_JUNK)


def read_tags(path: Path) -> dict[str, str]:
    """By FFmpeg's names for them, in lower case. Ogg keeps them with the stream, not the file."""
    with reading(path) as file, container_in(file) as container:
        places = [*(stream.metadata for stream in container.streams.audio[:1]), container.metadata]
        return {name.lower(): value.strip() for tags in places for name, value in tags.items()}


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            if not file.peek(1):
                raise UserError(f"{path.name} is empty")
            yield file
    except av.FFmpegError as error:
        raise UserError(f"{path.name} is damaged or is not an audio file") from error
    except OSError as error:
        raise UserError(f"{path.name} cannot be read: {error.strerror}") from error


def container_in(file: BinaryIO) -> InputContainer:
    """FFmpeg gets a file and not a name, in which it would read `a:b.wav` as a protocol."""
    file.seek(0)
    return av.open(file, "r", container_options=_OPTIONS, metadata_errors="replace")


def _stated_seconds(stream: AudioStream) -> float:
    return float(stream.duration * stream.time_base) if stream.duration and stream.time_base else 0.0


def _decoded(path: Path, packets: Iterator[av.Packet], stream: AudioStream) -> Iterator[Decoded]:
    """What cannot be decoded is junk before or after the audio, and damage within it."""
    if stream.codec_context.name == "flac":
        stream.codec_context.options = {"err_detect": "crccheck+explode"}
    seconds = 0.0
    since_failure: float | None = None
    for packet in packets:
        try:
            frames = stream.decode(packet)
        except av.FFmpegError:
            # Tags also stand between MP3s that were joined end to end.
            if seconds and not bytes(packet).startswith((b"ID3", b"TAG")):
                since_failure = 0.0
            continue
        for frame in frames:
            frame.pts = None
            decoded = Decoded(frame, packet)
            if since_failure is None:
                seconds += decoded.seconds
                yield decoded
            elif (since_failure := since_failure + decoded.seconds) > _LONGEST_JUNK:
                raise UserError(f"{path.name} is damaged at {seconds:.1f} s")


def _unpadded(frames: Iterator[Decoded], samples: int) -> Iterator[Decoded]:
    """Drops what follows the first `samples`, unless there is so much that the header must be wrong."""
    excess: list[Decoded] = []
    for decoded in frames:
        if decoded.frame.samples <= samples and not excess:
            samples -= decoded.frame.samples
            yield decoded
            continue
        excess.append(decoded)
        if sum(held.seconds for held in excess[1:]) > _LONGEST_JUNK:
            yield from excess
            yield from frames
            return
    if excess and samples:
        queue = av.AudioFifo()
        queue.write(excess[0].frame)
        yield Decoded(queue.read_many(samples)[0], excess[0].packet)


def _checked(path: Path, frames: Iterator[Decoded], promised: float, slack: float) -> Iterator[Decoded]:
    seconds = 0.0
    for decoded in frames:
        seconds += decoded.seconds
        _check_length(path, seconds)
        yield decoded
    if not seconds:
        raise UserError(f"{path.name} holds no audio that can be decoded")
    if seconds < promised - slack:
        raise UserError(f"{path.name} is damaged: only {seconds:.1f} s of {promised:.1f} s can be decoded")


def _check_length(path: Path, seconds: float) -> None:
    if seconds > LONGEST + _LONGEST_JUNK:
        raise UserError(f"{path.name} is longer than the limit of {LONGEST // 3600} hours")
