"""Finds the colours of a cover."""

import io
import json
import warnings

import numpy as np
from PIL import Image

from songstage.engine.errors import UserError
from songstage.engine.look.colours import colours_of
from songstage.engine.pictures import in_srgb, unreadable

FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "AVIF")
SIDE = 128  # pixels, whatever the aspect ratio, since only colours are counted


def run(image: tuple[str, bytes]) -> dict[str, bytes]:
    name, content = image
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            small = _small(Image.open(io.BytesIO(content), formats=FORMATS))
    except Image.DecompressionBombError:
        most = 2 * (Image.MAX_IMAGE_PIXELS or 0) // 10**6
        raise UserError(f"{name} has more than {most} million pixels; save a smaller copy") from None
    except (OSError, SyntaxError, ValueError):
        raise unreadable(name, content, FORMATS) from None
    return {"colours.json": json.dumps(colours_of(np.asarray(small).reshape(-1, 4))).encode()}


def _small(image: Image.Image) -> Image.Image:
    """Shrinks the image to SIDE by SIDE, in sRGB with alpha."""
    profile = image.info.get("icc_profile")
    image.draft(None, (4 * SIDE, 4 * SIDE))
    coloured = Image.getmodebase(image.mode) != "L"
    if image.mode not in ("RGB", "RGBA", "CMYK") or image.has_transparency_data:
        image = image.convert("RGBA")
    image = image.resize((SIDE, SIDE), Image.Resampling.BOX)
    return in_srgb(image, profile if coloured else None)
