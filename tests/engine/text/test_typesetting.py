import io
import unicodedata

import numpy as np
import pytest
from PIL import Image

from songstage.engine.errors import UserError
from songstage.engine.text import fonts
from songstage.engine.text.fonts import NOTO, SANS, SERIF, Fonts, UserFont
from songstage.engine.text.logo import LONGEST_SIDE, read_logo
from songstage.engine.text.raster import coverage
from songstage.engine.text.typesetting import TextStyle, set_rows
from songstage.engine.text.wording import can_be_capitals, punctuated

OWN = UserFont("mine.ttf", SANS.read_bytes())


def rows(text, font=SANS, width=9.0, tracking=0.0):
    return set_rows(text, TextStyle(Fonts.for_text(text, font, 500), 0.1, tracking), width, 1.0)


def left_to_right(text):
    [row] = rows(text)
    return "".join(text[index] for _, index in sorted(row.glyphs, key=lambda glyph: glyph[0][..., 0].mean()))


def broken(text, width):
    firsts = [min(index for _, index in row.glyphs) for row in rows(text, width=width)]
    return [text[first:stop].strip() for first, stop in zip(firsts, [*firsts[1:], None], strict=True)]


def square(low, high):
    corners = np.array([(low, low), (high, low), (high, high), (low, high)], float)
    return np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)


def test_coverage_is_area_with_holes_cut_and_overlaps_counted_once():
    assert coverage(square(0.5, 4.25), 8, 8).sum() == pytest.approx(3.75**2)
    assert coverage(np.concatenate([square(1, 7), square(3, 5)[:, ::-1]]), 8, 8).sum() == 36 - 4
    assert coverage(np.concatenate([square(1, 5), square(3, 7)]), 8, 8).sum() == 16 + 16 - 4


def test_right_to_left_text_runs_backwards_around_numbers_and_latin_words():
    assert left_to_right("אבג 12 דה") == "הד12גבא"
    assert left_to_right("אב ok (go)") == "ok(go)בא"
    assert left_to_right("go אבג!") == "goגבא!"


def test_arabic_letters_join_whatever_the_tracking():
    [row] = rows("سلم", tracking=0.2)
    spans = sorted((edges[..., 0].min(), edges[..., 0].max()) for edges, _ in row.glyphs)
    assert len(spans) == 3
    assert spans[0][1] >= spans[1][0]
    assert spans[1][1] >= spans[2][0]


def test_an_accent_is_the_same_composed_or_not():
    composed, apart = (rows(unicodedata.normalize(form, "Việt été"), SERIF)[0] for form in ("NFC", "NFD"))
    assert np.array_equal(*(np.concatenate([edges for edges, _ in row.glyphs]) for row in (composed, apart)))


@pytest.mark.parametrize(
    "text", ["夜に駆ける", "사랑해", "月亮代表我的心", "नमस्ते", "สวัสดี", "Ελλάδα", "♪🔥", "ሰላም"]
)
@pytest.mark.parametrize("font", [SANS, SERIF], ids=["sans", "serif"])
def test_the_worlds_scripts_need_no_font_of_the_users(text, font):
    [row] = rows(text, font)
    assert len({edges.shape for edges, _ in row.glyphs}) > 1  # empty boxes would be all alike


def test_a_word_never_mixes_fonts_and_han_takes_its_countrys_forms():
    assert Fonts.for_text("Été", SANS, 500).first == SANS
    assert Fonts.for_text("Việt", SANS, 500).first == NOTO
    variants = [Fonts.for_text(text, SANS, 500).han for text in ("骨の", "骨 뼈", "骨头", "骨頭", "駅")]
    assert variants == [fonts.JAPANESE, fonts.KOREAN, fonts.SIMPLIFIED, fonts.TRADITIONAL, fonts.JAPANESE]
    assert len(rows("Night 夜", OWN)[0].glyphs) == 6


@pytest.mark.parametrize(
    ("text", "font", "message"),
    [
        ("Tibet ཀ", SANS, r"U\+0F40 TIBETAN LETTER KA\); set `font`"),
        ("Việt", OWN, r"mine.ttf has no 'ệ' \(U\+1EC7"),
        ("Caf\ufffd", SANS, "not saved as Unicode"),
        ("Title", UserFont("web.woff2", b"wOF2"), "web.woff2 .* not a TrueType or OpenType font"),
        ("Title", UserFont("half.ttf", OWN.content[:9000]), "half.ttf is damaged"),
        ("la " * 101, SANS, "limit of 300"),
    ],
    ids=range(6),
)
def test_what_cannot_be_set_is_named(text, font, message):
    with pytest.raises(UserError, match=message):
        rows(text, font)


def test_rows_balance_and_break_where_a_reader_would():
    assert broken("one two six ten red fox", 0.9) == ["one two six", "ten red fox"]
    assert broken("Sky Vibe - High Tide", 0.6) == ["Sky Vibe -", "High Tide"]
    assert broken("東京、さよなら。", 0.7) == ["東京、", "さよなら。"]
    assert broken("Unbreakable", 0.3) == ["Unbreakable"]
    endless = rows("m" * 200, width=0.5)
    assert sum(len(row.glyphs) for row in endless) == 200
    assert max(row.width for row in endless) <= 0.5


def test_punctuation_is_a_printers_and_a_names_case_is_kept():
    assert punctuated("'Cause \"it's\" rock 'n' roll") == "\u2019Cause “it\u2019s” rock \u2019n\u2019 roll"
    assert punctuated('12" Mix') == '12" Mix'
    assert can_be_capitals("Après Ski")
    assert not any(map(can_be_capitals, ("deadmau5", "MacLeod", "Şiir", "Ελλάδα")))


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return read_logo("logo", file.getvalue())


def pixels(logo):
    return np.asarray(Image.open(io.BytesIO(logo.png)))


def test_a_logo_is_trimmed_upright_and_no_larger_than_needed():
    mark = Image.new("RGBA", (100, 100))
    mark.paste("black", (10, 20, 70, 40))
    assert (saved(mark, "PNG").aspect, saved(mark, "PNG").plain) == (3, True)
    mark.paste("red", (10, 20, 20, 40))
    assert not saved(mark, "PNG").plain

    photo, exif = Image.new("RGB", (6000, 3000), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 3000, 3000))
    exif[0x0112] = 6  # the camera was on its side
    upright = pixels(saved(photo, "JPEG", exif=exif))
    assert upright.shape == (LONGEST_SIDE, LONGEST_SIDE // 2, 4)
    assert upright[0, 0, 0] > 240 > upright[-1, 0, 0]


@pytest.mark.parametrize(
    ("mode", "colour", "kind"),
    [("I;16", 0x8080, "PNG"), ("LA", (128, 255), "PNG"), ("CMYK", (127, 127, 127, 0), "JPEG")],
)
def test_a_logo_keeps_its_tones_in_any_mode(mode, colour, kind):
    assert pixels(saved(Image.new(mode, (8, 8), colour), kind))[0, 0] == pytest.approx(
        (128, 128, 128, 255), abs=2
    )


def test_a_logo_that_cannot_be_shown_is_named():
    with pytest.raises(UserError, match=r"logo\.svg is damaged, or is none of PNG"):
        read_logo("logo.svg", b"<svg/>")
    with pytest.raises(UserError, match="wholly transparent"):
        saved(Image.new("RGBA", (8, 8)), "PNG")
    with pytest.raises(UserError, match="limit of 150 megapixels"):
        saved(Image.new("1", (13_000, 12_000)), "PNG")
