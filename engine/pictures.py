"""Pillow helpers for the user's images, such as logos and covers."""

import io
from collections.abc import Sequence
from contextlib import suppress

from PIL import Image, ImageCms

from songstage.engine.errors import UserError

_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx")


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """`image` converted from its ICC `profile` to sRGB, as RGBA. A damaged or unsuited profile is ignored."""
    if profile:
        srgb, mode = ImageCms.createProfile("sRGB"), "RGBA" if image.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert("RGBA")


def unreadable(name: str, content: bytes, formats: Sequence[str]) -> UserError:
    """The error to raise for a file that Pillow cannot read as any of `formats`."""
    if content[4:8] == b"ftyp" and any(brand in content[8:40] for brand in _HEIC_BRANDS):
        return UserError(f"{name} is a HEIC picture, which cannot be read; export it as JPEG or PNG")
    return UserError(f"{name} is damaged, or is none of {', '.join(formats)}")
