"""Reads the user's logo: rotated by its EXIF tag, trimmed, and scaled down to what a frame can need."""

import io
import warnings
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from PIL import Image, ImageOps

from songstage.engine.errors import UserError
from songstage.engine.pictures import in_srgb, unreadable

FORMATS = ("PNG", "JPEG", "WEBP")
LONGEST_SIDE = 1024  # pixels
MOST_PIXELS = 150_000_000


@dataclass(frozen=True)
class Logo:
    png: bytes = field(repr=False)
    aspect: float  # width over height
    plain: bool  # all black or all white on a transparent ground, so it is drawn in the text's colour


@lru_cache(2)
def read_logo(name: str, content: bytes) -> Logo:
    try:
        image = _upright(content)
    except Image.DecompressionBombError:
        raise UserError(
            f"{name} is over the limit of {MOST_PIXELS // 10**6} megapixels; save it smaller"
        ) from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises any of these
        raise unreadable(name, content, FORMATS) from None
    if not (box := image.getchannel("A").point(lambda alpha: 255 * (alpha > 8)).getbbox()):
        raise UserError(f"{name} is wholly transparent")
    pixels = np.asarray(image)
    solid = pixels[pixels[..., 3] >= pixels[..., 3].max() * 0.9, :3]
    plain = len(solid) < image.width * image.height and (solid.max() < 64 or solid.min() > 224)
    image = image.crop(box)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    image.info.clear()
    image.save(png := io.BytesIO(), "PNG", compress_level=3)
    return Logo(png.getvalue(), image.width / image.height, bool(plain))


def _upright(content: bytes) -> Image.Image:
    """Decodes to sRGB with alpha, rotated by its EXIF tag."""
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image: Image.Image = Image.open(io.BytesIO(content), formats=FORMATS)
    if image.width * image.height > MOST_PIXELS:
        raise Image.DecompressionBombError
    profile = image.info.get("icc_profile")
    image.draft(None, (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))  # a JPEG can be decoded small
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # converting would clip it
        image = image.point(lambda level: level / 257)
    if image.mode != "CMYK":
        image, profile = image.convert("RGBA"), image.mode in ("RGB", "RGBA", "P") and profile
    image = image.reduce(max(1, max(image.size) // (2 * LONGEST_SIDE)))
    return in_srgb(image, profile)
