import io
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image
from staging import climax_take, identity_of, song, takes_of

from songstage.engine.colour import LINEAR_LIGHT, LUMA_WEIGHTS
from songstage.engine.look.worlds import WORLDS
from songstage.engine.metrics.determinism import compare_sizes
from songstage.engine.metrics.flash import measure_flash
from songstage.engine.render.captions import Captioner
from songstage.engine.text.logo import read_logo
from songstage.engine.text.lyrics import Lyric
from songstage.engine.text.raster import WORDS, rasterise
from songstage.engine.text.style import Page
from songstage.engine.text.subtitles import Subtitles
from songstage.engine.text.titles import Credits, poster_card, title_card, title_spans

WIDE, TALL, SQUARE = (960, 540), (540, 960), (540, 540)
LONG = 'Concerto No. 1 in E major, Op. 8, RV 269, "La primavera": I. Allegro (Live at the Old Town Hall)'


def logo():
    Image.new("RGB", (300, 70), "orange").save(file := io.BytesIO(), "PNG")
    return read_logo("logo.png", file.getvalue())


@pytest.fixture(scope="module")
def take():
    return climax_take(identity_of(0, world="poster"), scene="rift")


def laid(device, take, captions, behind, times):
    """The frames that captions make of a picture that stands still."""
    rgba = np.dstack([behind, np.full(behind.shape[:2], 255)]).astype(np.uint8)
    picture = device.context.texture(behind.shape[1::-1], 4)
    captioner, frames = Captioner(device, picture), []
    for t in times:
        picture.write(rgba.tobytes())
        captioner.draw(replace(take, captions=tuple(captions)), t)
        frames.append(np.frombuffer(picture.read(), np.uint8).reshape(rgba.shape)[..., :3])
    captioner.release()
    picture.release()
    return frames


def flat(size, grey):
    return np.full((*size[::-1], 3), grey)


def sung(take, size, *lyrics, titles=()):
    return list(
        Subtitles(lyrics, None, Page.of(size), titles, take.shot.lighting.drawn).between(-np.inf, np.inf)
    )


def card(take, size, credits):
    return title_card(credits, take.identity, [take.shot], Page.of(size), (10, 16))


def ink(caption, size):
    """How much of each pixel of the frame it covers."""
    raster, covered = rasterise(caption, size), np.zeros(size[::-1])
    x, y, width, height = raster.region
    covered[y : y + height, x : x + width] = raster.logo[..., 3] + raster.cues[..., WORDS:].sum(axis=2)
    return covered


def extent(caption, size):
    """Left, top, right and bottom, as shares of the frame."""
    rows, columns = np.nonzero(ink(caption, size))
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) / (*size, *size)


@pytest.mark.parametrize("world", WORLDS)
def test_words_can_be_read_over_any_colour(device, world):
    first, *later = takes_of(identity_of(1, world=world))
    blocks = np.random.default_rng(0).choice([0, 60, 128, 200, 255], (54, 96, 3))
    behind = blocks.repeat(10, axis=0).repeat(10, axis=1)
    for take in (first, max(later, key=lambda take: take.shot.tension)):
        [plain] = sung(take, WIDE, Lyric(1, 10, 16, "Hold the line"))
        [timed] = sung(take, WIDE, Lyric(1, 10, 16, "Hold the line", ((0, 15), (5, 15.5))))
        for caption, least in ((plain, 4.5), (timed, 3), (card(take, WIDE, Credits("Hold", "Them")), 3)):
            unlit = [mark.model_copy(update={"lit_at": 99}) for mark in caption.marks]
            bare = caption.model_copy(update={"marks": tuple(unlit), "unlit": 0})
            pictures = [laid(device, take, [shown], behind, [13])[0] for shown in (caption, bare)]
            light = np.sort(
                [LINEAR_LIGHT[it[ink(caption, WIDE) > 0.999]] @ LUMA_WEIGHTS for it in pictures], axis=0
            )
            assert ((light[1] + 0.05) / (light[0] + 0.05)).min() >= least


def test_a_picture_that_is_dark_enough_gets_words_and_no_shade(device):
    take = climax_take(identity_of(0, world="nocturne"))
    caption, behind = card(take, WIDE, Credits("Night", "")), flat(WIDE, 30)
    before, during, after = laid(device, take, [caption], behind, [10, 13, 16])
    assert np.array_equal(before, behind)
    assert np.array_equal(after, behind)
    assert np.array_equal(during[ink(caption, WIDE) == 0], behind[ink(caption, WIDE) == 0])
    assert during.max() > 230


def test_words_light_up_as_they_are_sung(device, take):
    [caption] = sung(take, WIDE, Lyric(1, 10, 13, "mmm mmm", ((0, 10), (4, 11))))
    early, late = (
        frame.astype(int) for frame in laid(device, take, [caption], flat(WIDE, 128), [10.5, 11.5])
    )
    changed = np.nonzero(np.abs(late - early).max(axis=(0, 2)) > 20)[0]
    assert WIDE[0] / 2 < changed.min() < changed.max()


@pytest.mark.parametrize("size", [WIDE, TALL, SQUARE])
def test_long_text_fits_clear_of_the_apps_buttons_and_of_other_text(take, size):
    title = card(take, size, Credits(LONG, "The Chamber Players of a Town with a Very Long Name", logo()))
    words = "and a line so long that no one could sing it in a breath, or read it in a glance, goes on"
    beside, alone = sung(take, size, Lyric(1, 12, 14, words), Lyric(2, 20, 22, words), titles=[title])
    poster = poster_card(Credits(LONG, "Them", logo()), take.identity, take.shot, Page.of(size), 12)
    for caption in (title, beside, alone, poster):
        left, top, right, bottom = extent(caption, size)
        assert min(left, top, 1 - right, 1 - bottom) > 0.04
        assert size != TALL or (top > 0.12 and bottom < 0.75 and right < 0.85)
    assert extent(title, size)[3] < extent(beside, size)[1]


@pytest.mark.parametrize("seed", range(4))
def test_titles_come_on_the_bars_and_across_from_the_subject(seed):
    score, takes = song(93.0)[0], list(takes_of(identity_of(seed), 93.0))
    shots = [take.shot for take in takes]
    opening, closing = title_spans(score, shots)
    assert {*opening, closing[0]} <= set(score.downbeats)
    assert (opening[0] < 3, closing[1]) == (True, score.duration)
    for span, shot in ((opening, shots[0]), (closing, shots[-1])):
        left, _, right, _ = extent(
            title_card(Credits(LONG, ""), takes[0].identity, shots, Page.of(WIDE), span), WIDE
        )
        assert right < 0.5 if shot.framing.anchor[0] > 0 else left > 0.5


def test_a_line_does_not_hang_over_a_solo_and_a_blank_one_ends_it(take):
    lyrics = Lyric(1, 10, None, "one"), Lyric(2, 60, None, "two"), Lyric(3, 62, None, "")
    first, second = sung(take, WIDE, *lyrics)
    assert 14 < first.end < 18
    assert 62 <= second.end < 62.5


@pytest.mark.parametrize("world", ["nocturne", "poster", "cyanotype"])
@pytest.mark.parametrize("pace", [0.1, 0.2, 0.85])
def test_fast_lyrics_do_not_flash_and_none_is_dropped(device, world, pace):
    take, size = climax_take(identity_of(0, world=world)), (54, 96)
    texts = ["WWWW MMMM WWWW MMMM", "i"] * 12
    lyrics = [
        Lyric(index, 10 + pace * index, 10 + pace * (index + 0.3), text) for index, text in enumerate(texts)
    ]
    captions = sung(take, size, *lyrics)
    lit = {round(mark.lit_at, 2) for caption in captions for mark in caption.marks}
    assert len(lit) == len(lyrics)
    for grey in (0, 255):
        frames = laid(device, take, captions, flat(size, grey), 9.5 + np.arange(90) / 30)
        assert measure_flash(frames, Fraction(30)).worst <= 3


def test_captions_are_the_same_at_any_size_and_on_either_gl_path(device, take):
    captions = [
        card(take, WIDE, Credits("Title", "Artist", logo())),
        *sung(take, WIDE, Lyric(1, 12, 14, "Words")),
    ]
    small, large = (laid(device, take, captions, flat(size, 150), [13])[0] for size in ((480, 270), WIDE))
    match = compare_sizes(small, large)
    assert match.difference < 0.3
    assert match.shift < 0.02
    old = replace(device, info=device.info.model_copy(update={"path": "fragment"}))
    assert np.abs(laid(old, take, captions, flat(WIDE, 150), [13])[0].astype(int) - large).max() <= 1
