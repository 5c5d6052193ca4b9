"""Draws one frame at full size, as a PNG that says that it is sRGB."""

import io
from collections.abc import Mapping
from fractions import Fraction

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from songstage.engine.scenes.take import Take
from songstage.pipeline.tasks.gl_context import Setup, draw


def run(takes: Mapping[int, Take], fps: Fraction, setup: Setup) -> dict[str, bytes]:
    [(frame, take)] = takes.items()
    png, chunks = io.BytesIO(), PngInfo()
    chunks.add(b"sRGB", b"\0")
    Image.fromarray(draw(take, frame, fps, setup).rgb()).save(png, "PNG", pnginfo=chunks)
    return {"still.png": png.getvalue()}
