"""Opening a song's file safely, and telling its audio from padding, junk and damage."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate, islice
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

import av
from av.audio.stream import AudioStream
from av.container import InputContainer

from songstage.engine.audio.headers import ends_early, mp3_seconds
from songstage.engine.errors import UserError

LONGEST = 3 * 3600  # seconds

# FFmpeg picks a demuxer by content, and these would open the files or addresses that a file names.
_REFERRING = ("concat", "dash", "hls", "image2", "imf", "sdp", "vobsub", "webm_dash_manifest")
_DEMUXERS = sorted(
    name
    for name in av.formats_available
    if (kind := av.ContainerFormat(name)).is_input and not kind.no_file and name not in _REFERRING
)
_OPTIONS = {"format_whitelist": ",".join(_DEMUXERS), "protocol_whitelist": "none"}
# Containers that count their audio's samples, and those that give the length of the whole file, roughly.
# For any other, FFmpeg's length may be a guess from the bit rate.
_COUNTING = ("aiff", "ape", "flac", "mov", "ogg", "tak", "tta", "w64", "wav", "wv")
_ROUNDING = ("asf", "caf", "matroska")
_LONGEST_JUNK = 0.25  # seconds: padding, or bytes of a tag that happen to decode, never last longer
_CLEAN_START, _FIRST_PACKETS = 0.5, 2000  # so many seconds, within so many packets
_OPUS_RATE = 48000


class Decoded(NamedTuple):
    frame: av.AudioFrame
    packet: av.Packet  # that it came from

    @property
    def seconds(self) -> float:
        return self.frame.samples / self.frame.sample_rate


@contextmanager
def open_audio(path: Path) -> Iterator[tuple[bool, Iterator[Decoded]]]:
    """Whether the file's audio is lossless, and its frames. Any failure is a `UserError`."""
    with reading(path) as file:
        if ends_early(file):
            raise UserError(f"{path.name} is damaged: the file is cut short")
        counted = mp3_seconds(file)
        with container_in(file) as container:
            if not (stream := _audio_stream(container)):
                raise UserError(f"{path.name} holds no audio that can be decoded")
            kind, codec = _kind(container), stream.codec_context.codec
            promised = counted if kind in ("mp3", "aac") else _stated_seconds(container, stream)
            _check_length(path, promised)
            # WavPack also has a lossy mode, and decodes both to the same samples on any CPU.
            lossless = codec.name == "wavpack" or (codec.lossless and not codec.lossy)
            exact = kind not in _ROUNDING
            packets = _until_junk(container.demux(stream)) if kind == "wv" else container.demux(stream)
            frames = _decoded(path, packets, stream)
            if promised and exact and codec.canonical_name in ("aac", "mp3"):
                frames = _unpadded(frames, round(promised * stream.rate))
            yield lossless, _checked(path, frames, promised, 0.01 if lossless and exact else _LONGEST_JUNK)


def sound_in(path: Path) -> Literal["audio", "video"] | None:
    """What kind of file it is, if it has sound. Only its start is read."""
    with suppress(UserError), reading(path) as file, container_in(file) as container:
        stream = _audio_stream(container)
        if stream and (_kind(container) in _COUNTING + _ROUNDING or _starts_cleanly(path, container, stream)):
            is_art = (it.disposition & it.disposition.attached_pic for it in container.streams.video)
            return "audio" if all(is_art) else "video"
    return None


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


def _kind(container: InputContainer) -> str:
    return container.format.name.partition(",")[0]


def _starts_cleanly(path: Path, container: InputContainer, stream: AudioStream) -> bool:
    """Raw MP3 and the like have no signature, and FFmpeg finds a frame or two of them in many a file."""
    frames = _decoded(path, islice(container.demux(stream), _FIRST_PACKETS), stream)
    return any(seconds > _CLEAN_START for seconds in accumulate(decoded.seconds for decoded in frames))


def _audio_stream(container: InputContainer) -> AudioStream | None:
    """The first that there is a decoder for."""
    return next((stream for stream in container.streams.audio if stream.codec_context is not None), None)


def _stated_seconds(container: InputContainer, stream: AudioStream) -> float:
    """0 if the file does not say."""
    if _kind(container) in _COUNTING:
        seconds = float((stream.duration or 0) * (stream.time_base or 0))
    elif _kind(container) in _ROUNDING and len(container.streams) == 1:
        seconds = ((container.duration or 0) - max(container.start_time or 0, 0)) / av.time_base
    else:
        return 0.0
    # An Opus stream's length includes its pre-skip, which the decoder drops.
    skipped = stream.codec_context.delay if stream.codec_context.codec.canonical_name == "opus" else 0
    return max(seconds - skipped / _OPUS_RATE, 0.0)


def _until_junk(packets: Iterator[av.Packet]) -> Iterator[av.Packet]:
    """FFmpeg fails at an ID3v1 tag after WavPack's last block. An earlier failure leaves the song short."""
    with suppress(av.InvalidDataError):
        yield from packets


def _decoded(path: Path, packets: Iterator[av.Packet], stream: AudioStream) -> Iterator[Decoded]:
    """What cannot be decoded is junk before or after the audio, and damage within it."""
    if stream.codec_context.name == "flac":
        stream.codec_context.options = {"err_detect": "crccheck+explode"}
    elif stream.codec_context.name == "alac" and stream.container.format.name == "caf":
        # The last frame has no padding, yet FFmpeg would trim as much from it as the file says it lacks.
        stream.codec_context.options = {"flags2": "+skip_manual"}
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
