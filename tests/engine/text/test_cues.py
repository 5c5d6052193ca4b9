"""WebVTT, headings, and cues that overlap."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from songstage.engine.text.lyrics import Lyric, read_lyrics
from songstage.engine.text.style import Page
from songstage.engine.text.subtitles import SHORTEST, Subtitles

VTT = """WEBVTT - a song
Kind: captions

STYLE
::cue { color: red }

NOTE checked by
two of us

first verse
00:02.000 --> 00:04.000 align:start line:90%
<v.loud Ann>Caf&eacute; <c.yellow>au</c> <00:03.000>lait</v>

NOTE the second is late

2
00:00:05.000 --> 00:00:07.000
<ruby>夜<rt>よる</rt></ruby>
NOTE to self
"""


def read(text, suffix):
    return read_lyrics(text.encode(), suffix, duration=200)


def captions(lyrics):
    return list(Subtitles(lyrics, None, Page.of((1920, 1080)), (), printed=False).between(-np.inf, np.inf))


def lines_at(shown, time):
    """When each line that is fully shown was sung."""
    return [round(mark.lit_at + 0.07, 2) for it in shown if it.opacity(time) > 0.99 for mark in it.marks]


def test_webvtt_reads_like_subrip():
    first, second = read(VTT, ".vtt")
    assert (first.start, first.end, first.text, first.words) == (2, 4, "Café au lait", ((0, 2), (8, 3)))
    assert (second.start, second.end, second.text) == (5, 7, "夜\nNOTE to self")


@pytest.mark.parametrize(
    ("text", "suffix", "sung"),
    [
        ("[00:02.00][Chorus]", ".lrc", ""),
        ("[00:02.00] [Verse 1: Ann]", ".lrc", ""),
        ("[00:02.00][Chorus] La la [la]", ".lrc", "La la [la]"),
        ("[00:02.00]<00:02.00>[Chorus] <00:03.00>La", ".lrc", "La"),
        ("[00:02.00][PRE-CHORUS x2]", ".lrc", ""),
        ("[00:02.00][Break my heart]", ".lrc", "[Break my heart]"),
        ("00:02,0 --> 00:04,0\n[Verse II]\nOne\n[Guitar solo]: Two", ".srt", "One\nTwo"),
    ],
)
def test_a_timed_heading_is_not_sung(text, suffix, sung):
    lyrics = read(text, suffix)
    assert [lyric.text for lyric in lyrics] == [sung]
    assert len(captions(lyrics)) == bool(sung)


def test_a_cue_stays_through_one_that_overlaps_it():
    shown = captions([Lyric(1, 0.2, 4.5, "Lead holds this line"), Lyric(2, 1.2, 1.8, "(ooh)")])
    assert [lines_at(shown, time) for time in (0.5, 1.5, 3.2, 4.5, 5)] == [
        [0.2],
        [0.2, 1.2],
        [0.2],
        [0.2],
        [],
    ]


@pytest.mark.parametrize("other", [Lyric(2, 0.5, 0.9, "(ooh)"), Lyric(2, 1.2, 1.8, "")])
def test_a_cue_outlasts_a_quick_or_an_empty_one(other):
    assert 0.2 in lines_at(captions([Lyric(1, 0.2, 4.5, "Lead"), other]), 4.4)


def test_a_cue_that_is_timed_loosely_makes_way_for_the_next():
    assert lines_at(captions([Lyric(1, 1, 3.1, "One"), Lyric(2, 3, 5, "Two")]), 3.05) == [3]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(1, 100), st.integers(1, 80)), max_size=3, unique_by=lambda it: it[0]))
def test_any_three_cues_show_throughout_and_never_change_fast_enough_to_flash(spans):
    lyrics = [Lyric(1, start / 10, (start + length) / 10, "I") for start, length in sorted(spans)]
    shown = captions(lyrics)
    for one, following in pairwise(shown):
        assert following.start >= max(one.end, one.start + SHORTEST) - 1e-9
    for lyric in lyrics:
        for tenth in range(round(10 * lyric.start), round(10 * lyric.end) - 4):
            [caption] = [it for it in shown if it.start <= tenth / 10 + 0.001 < it.end]
            assert lyric.start in [round(mark.lit_at + 0.07, 2) for mark in caption.marks]
