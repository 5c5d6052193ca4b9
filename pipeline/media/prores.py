"""Encodes frames as a segment of ProRes 422 HQ."""

import io
from collections.abc import Iterable, Iterator
from fractions import Fraction

import av
import numpy as np
from numpy.typing import NDArray

from songstage.engine.colour import LUMA_WEIGHTS
from songstage.pipeline.media.segment import tag_bt709

# Full-range 8-bit RGB to limited-range 10-bit BT.709, in fixed point so that every CPU agrees.
_BLUE, _RED = ((np.eye(3)[index] - LUMA_WEIGHTS) / (1 - LUMA_WEIGHTS[index]) for index in (2, 0))
_TO_YUV = np.rint(np.array([876 * LUMA_WEIGHTS, 448 * _BLUE, 448 * _RED]) / 255 * 2**16).astype(np.int32)


def encode_prores(frames: Iterable[NDArray[np.uint8]], size: tuple[int, int], fps: Fraction) -> bytes:
    """Encodes 8-bit RGB `frames`, each shaped (row, column, channel), and returns a MOV file's bytes."""
    segment = io.BytesIO()
    with av.open(segment, "w", format="mov") as container:
        stream = container.add_stream("prores_ks", rate=fps, options={"profile": "hq", "threads": "1"})
        assert isinstance(stream, av.VideoStream)
        (stream.width, stream.height), stream.pix_fmt = size, "yuv422p10le"
        tag_bt709(stream.codec_context)
        for number, rgb in enumerate(frames):
            frame, codec = av.VideoFrame(*size, "yuv422p10le"), stream.codec_context
            for plane, values in zip(frame.planes, _planes(rgb), strict=True):
                rows = np.zeros((plane.height, plane.line_size // 2), "<u2")
                rows[:, : plane.width] = values
                plane.update(rows.tobytes())
            # Each ProRes frame states its own colours.
            frame.colorspace, frame.color_range = codec.colorspace, codec.color_range
            frame.color_primaries, frame.color_trc = codec.color_primaries, codec.color_trc
            frame.pts, frame.time_base = number, 1 / fps
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return segment.getvalue()


def _planes(rgb: NDArray[np.uint8]) -> Iterator[NDArray[np.int32]]:
    luma, *chroma = np.einsum("pc,yxc->pyx", _TO_YUV, rgb.astype(np.int32))
    yield 64 + ((luma + 2**15) >> 16)
    for plane in chroma:
        # Sited on the left column: a 1-2-1 filter across.
        padded = np.pad(plane, ((0, 0), (1, 0)), "edge")
        yield 512 + ((padded[:, :-1:2] + 2 * padded[:, 1::2] + padded[:, 2::2] + 2**17) >> 18)
