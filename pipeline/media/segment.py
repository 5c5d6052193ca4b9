"""Encodes frames as a segment: a small MP4 of closed-GOP H.264 that joins others without re-encoding."""

import io
import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import av
import numpy as np
from av.video.codeccontext import VideoCodecContext
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc
from numpy.typing import NDArray

PRESET_AND_CRF = {"draft": ("superfast", 21), "standard": ("veryfast", 19), "final": ("medium", 16)}

# A loop's first frame is coded independently of its last, so coarse quantisation would show at the join.
LOOP_CRF = 8
_LOOP_CEILING = {"vbv-maxrate": 8000, "vbv-bufsize": 4000}  # kbit/s and kbit: under 10 MB for 8 s

# How many frames x264 may decode ahead of showing them, with B-frames in a pyramid.
REORDER_DEPTH = 2

_X264 = {
    # The same bytes on every run and CPU.
    "threads": 1,
    "cpu-independent": 1,
    # The same headers whatever the pictures, so that one set serves the whole video.
    "stitchable": 1,
    "open-gop": 0,
    "bframes": 2,  # YouTube asks for this, and for a key frame every half second
    # Segments already begin at cuts.
    "scenecut": 0,
    # More bits for dark, flat areas, where banding shows first.
    "aq-mode": 3,
    # Even quality across a join. The macroblock tree starves a segment's last frames, to which nothing
    # refers, and a much finer first frame would then show as a pulse.
    "mbtree": 0,
    "ipratio": 1.15,
    "pbratio": 1.1,  # the rough search of `veryfast` would dull the B-frames after each key frame
    # Keep faint corrections. Without them rounding in the motion prediction brightens a slow pan by most of
    # a level, which the next key frame takes back all at once.
    "dct-decimate": 0,
    "deadzone-inter": 12,
}


def encoder_name() -> str:
    return f"libx264 in FFmpeg {av.ffmpeg_version_info} (PyAV {av.__version__})"


def x264_settings(fps: Fraction, quality: str) -> dict[str, Any]:
    # With the motion search of `superfast` itself, quality would dip after each key frame.
    search = {"subme": 2} if quality == "draft" else {}
    return _X264 | search | {"keyint": max(2, math.ceil(fps) // 2)}


def tag_bt709(codec: VideoCodecContext) -> None:
    codec.sample_aspect_ratio = Fraction(1)
    codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
    codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709


def encode_segment(
    frames: Iterable[NDArray[np.uint8]],
    size: tuple[int, int],
    fps: Fraction,
    quality: str,
    *,
    loops: bool = False,
) -> bytes:
    """Encodes one or more `frames` of limited-range BT.709 yuv420p planes, shaped (h * 3 // 2, w).

    Each frame is copied before the next is asked for, so the caller may reuse one buffer.
    """
    preset, crf = PRESET_AND_CRF[quality]
    crf = LOOP_CRF if loops else crf
    width, height = size
    segment, x264 = io.BytesIO(), x264_settings(fps, quality)
    x264 |= _LOOP_CEILING if loops else {}
    with av.open(segment, "w", format="mp4") as container:
        options = {
            "preset": preset,
            "crf": str(crf),
            "profile": "high",
            "x264-params": ":".join(f"{key}={value}" for key, value in x264.items()),
        }
        stream = container.add_stream("libx264", rate=fps, options=options)
        stream.width, stream.height, stream.pix_fmt = width, height, "yuv420p"
        tag_bt709(stream.codec_context)

        count = 0
        for planes in frames:
            # PyAV would quietly rescale a frame of another size.
            if planes.shape != (height * 3 // 2, width):
                raise ValueError(f"planes shaped {planes.shape} are not a {width}x{height} frame")
            frame = av.VideoFrame.from_numpy_buffer(np.ascontiguousarray(planes), format="yuv420p")
            frame.pts, frame.time_base = count, 1 / Fraction(fps)
            container.mux(stream.encode(frame))
            count += 1
        if not count:
            raise ValueError("a segment needs at least one frame")
        container.mux(stream.encode(None))
    return segment.getvalue()
