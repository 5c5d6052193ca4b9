"""Saves an image as PNG or JPEG, or encodes it as a data URL."""

import base64
import io
from pathlib import Path

from PIL import Image

from songstage.pipeline.base.files import staged

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg")


def save_image(image: Image.Image, path: Path) -> None:
    with staged(path) as temporary:
        if path.suffix.lower() == ".png":
            image.save(temporary, "PNG", compress_level=3)
        else:
            image.convert("RGB").save(temporary, "JPEG", quality=92, subsampling="4:4:4")


def data_url(image: Image.Image) -> str:
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=85)
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"
