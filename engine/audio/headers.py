"""What a file's own headers know and FFmpeg does not report."""

import os
import re
from collections.abc import Iterator
from typing import BinaryIO

_OGG_HEADER = 27
_OGG_LONGEST_PAGE = _OGG_HEADER + 255 * 256
_PIPED_SIZE = 0x7F000000  # writers that cannot seek back leave a size at least this large
# An MP3 frame's header and side information, the info tag with all four of its fields, and the encoder's.
_MP3_INFO = re.compile(rb"\xff(..).{10,35}?(?:Xing|Info)\0\0\0\x0f(.{4}).{108}(.{21})(.{3})", re.DOTALL)


def riff_chunks(file: BinaryIO) -> Iterator[tuple[bytes, int]]:
    """The name and length of each of a WAV's chunks, with the file at its content."""
    file.seek(0)
    if file.read(12).startswith(b"RIFF"):
        while len(header := file.read(8)) == 8 and header[:4].strip(b"\0"):
            start, length = file.tell(), int.from_bytes(header[4:], "little")
            yield header[:4], length
            file.seek(start + length + length % 2)


def ends_early(file: BinaryIO) -> bool:
    """Whether a WAV or Ogg file stops mid-chunk. FFmpeg takes what is left of these for the whole song."""
    size = file.seek(0, os.SEEK_END)
    for name, length in riff_chunks(file):
        if name == b"data":
            return size - file.tell() < length < _PIPED_SIZE
    file.seek(0)
    if file.read(4) == b"OggS":
        file.seek(max(0, size - _OGG_LONGEST_PAGE))
        _, found, rest = file.read().rpartition(b"OggS\0")
        page = found + rest
        if found:
            segments = page[_OGG_HEADER - 1] if len(page) >= _OGG_HEADER else 0
            return len(page) < _OGG_HEADER + segments + sum(page[_OGG_HEADER : _OGG_HEADER + segments])
    return False


def mp3_seconds(file: BinaryIO) -> float:
    """The length counted in an MP3's info frame, less the encoder's delay and padding; 0 if it has none."""
    file.seek(0)
    while (tag := file.read(10)).startswith(b"ID3"):
        file.seek(
            sum(byte << shift for byte, shift in zip(tag[6:], (21, 14, 7, 0), strict=False)), os.SEEK_CUR
        )
    if not (info := _MP3_INFO.match(tag + file.read(256))):
        return 0.0
    header, frames, encoder, gaps = info.groups()
    version = header[0] >> 3 & 3  # 3 is MPEG 1, 2 is MPEG 2 and 0 is MPEG 2.5
    rate = (44100, 48000, 32000, 44100)[header[1] >> 2 & 3] // (4, 4, 2, 1)[version]
    samples = int.from_bytes(frames) * (1152 if version == 3 else 576)
    if encoder.startswith((b"LAME", b"Lavf", b"Lavc")):
        samples -= sum(divmod(int.from_bytes(gaps), 1 << 12))
    return max(samples, 0) / rate
