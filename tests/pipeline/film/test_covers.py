import io
import json
from pathlib import Path

import av
import numpy as np
import pytest
from coloraide import Color
from PIL import Image, ImageCms

from songstage.engine.errors import UserError
from songstage.pipeline.tasks import swatches


def art(main="#1f4fa0", mark="#ff7a00", side=240):
    image = Image.new("RGB", (side, side), main)
    image.paste(mark, (0, 0, side // 2, side // 4))
    return image


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def with_art(path, picture):
    """The same short FLAC each time, with a PNG in it."""
    t = np.arange(2 * 8000) / 8000
    frame = av.AudioFrame.from_ndarray((8000 * np.sin(1400 * t))[None].astype(np.int16), "s16", "mono")
    frame.sample_rate, frame.pts = 8000, 0
    file = io.BytesIO()
    with av.open(file, "w", format="flac") as container:
        stream = container.add_stream("flac", rate=8000, layout="mono", format="s16")
        container.mux([*stream.encode(frame), *stream.encode(None)])
    png = saved(picture, "PNG")
    block = b"".join(n.to_bytes(4) for n in (3, 9)) + b"image/png" + bytes(20) + len(png).to_bytes(4) + png
    flac = file.getvalue()  # its first block, of 34 bytes, has to stay first
    Path(path).write_bytes(flac[:42] + b"\6" + len(block).to_bytes(3) + block + flac[42:])


def colours(content):
    return json.loads(swatches.run(("art", content))["colours.json"])


def in_a_clear_frame():
    framed = Image.new("RGBA", (480, 480), (0, 255, 0, 0))
    framed.paste(art(), (120, 120))
    return saved(framed, "PNG")


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(art().rotate(90), "JPEG", exif=exif)


SAVINGS = {
    "cmyk": lambda: saved(art().convert("CMYK"), "JPEG"),
    "alpha": in_a_clear_frame,
    "rotated": turned,
    "large": lambda: saved(art(side=4000), "JPEG"),
    "indexed": lambda: saved(art().quantize(), "GIF"),
    "webp": lambda: saved(art(), "WEBP", quality=95),
    "profile": lambda: saved(
        art(), "TIFF", icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    ),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_cover_has_its_colours_however_it_was_saved(saving):
    found = colours(SAVINGS[saving]())
    for colour, wanted in zip(found, ("#1f4fa0", "#ff7a00", "#ff7a00"), strict=True):
        assert Color(colour).delta_e(wanted, method="ok") < 0.03


@pytest.mark.parametrize("mode", ["1", "L", "I;16", "LA", "RGBA"])
def test_a_grey_or_blank_cover_is_grey(mode):
    assert colours(saved(Image.new(mode, (9, 9)), "PNG")) == ["#808080"]


@pytest.mark.parametrize("content", [b"", b"<svg/>", saved(art(), "PNG")[:200]], ids=len)
def test_what_is_no_image_is_named(content):
    with pytest.raises(UserError, match="art is damaged, or is none of JPEG"):
        colours(content)


def test_a_vast_cover_is_refused_before_it_is_read():
    header = saved(Image.new("RGB", (1, 1)), "BMP")
    with pytest.raises(UserError, match="million pixels"):
        colours(header[:18] + 2 * (30_000).to_bytes(4, "little") + header[26:])


def test_art_in_the_song_or_beside_it_changes_the_palette_and_not_the_cast(songstage):
    with_art("song.flac", art())
    art().save("front.png")
    plain, embedded, named = (
        json.loads(songstage("cast", "song.flac", "--json", "--set", setting).out)
        for setting in ("colours=auto", "colours=cover", "cover=front.png")
    )
    assert embedded == named
    assert embedded["identity"].pop("palette")["accent"] == pytest.approx(50, abs=3)
    assert plain["identity"].pop("palette")["accent"] != pytest.approx(50, abs=3)
    assert embedded == plain


def test_no_picture_is_written_over_the_cover(songstage, song):
    art().save("front.png")
    songstage("takes", song, "--set", "cover=front.png", "-o", "./front.png").refused("is a cover")


def test_a_missing_cover_is_named(songstage, song):
    songstage("cast", song, "--set", "colours=cover").refused("A Song.wav holds no art", "`cover`")
    songstage("cast", song, "--set", "cover=gone.png").refused("gone.png cannot be read")
