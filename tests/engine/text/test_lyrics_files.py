import unicodedata

import pytest

from songstage.engine.errors import UserError
from songstage.engine.text.lyrics import read_lyrics

LRC = "[ti:Été]\n[00:12.50]Café au lait\n[00:16.20]Second line\n"
SRT = "1\n00:00:12,500 --> 00:00:15,000\nCafé au lait\n\n2\n00:00:16,200 --> 00:00:19,000\nSecond line\n"
SUNG = [(12.5, "Café au lait"), (16.2, "Second line")]


def read(text, suffix=".lrc"):
    return read_lyrics(text if isinstance(text, bytes) else text.encode(), suffix, duration=200)


def sung(text, suffix=".lrc"):
    return [(round(lyric.start, 3), lyric.text) for lyric in read(text, suffix)]


@pytest.mark.parametrize(("text", "suffix"), [(LRC, ".lrc"), (SRT, ".SRT")])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", " \t\n\n"),
        lambda text: text.replace(" ", "\xa0").rstrip() + "\x1a",
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_however_it_was_saved_a_file_reads_the_same(text, suffix, saved):
    assert sung(saved(text), suffix) == SUNG


@pytest.mark.parametrize(
    "text",
    [
        "[0:12.5] Café  au lait\n[00:16.200]Second line",
        "[00:12,50]Café au lait\n[00:16:20]Second line",
        "[00:00:12.50]Café au lait\n[00:00:16.20]Second line",
        "[00:16.20]Second line\n[Chorus]\n# a note\n[00:12.50]Café au lait",
        "[offset:+500]\n[00:13]Café au lait\n[00:16.70]Second line",
        "[00:12]Café au lait\n[00:15.70]Second line\n[OFFSET: -500]",
        "[ar:A [b] c]\n[length: 03:20]\n[00:12.50]v1: Café au lait\n[00:16.20]Second line\n[04:00]Late",
        "[ar:Café]\n".encode("cp1252") + LRC.encode(),
    ],
)
def test_lrc_as_people_write_it(text):
    assert sung(text) == SUNG


@pytest.mark.parametrize(
    "text",
    [
        SRT.replace("Café", '{\\an8}<font color="#fff"><I>Caf&eacute;</I></font>'),
        SRT.replace(",", ".").replace("00:00:", "00:").replace(" --> ", "->"),
        SRT.replace("15,000", "15,000  X1:10 X2:20").replace("\n\n", "\n"),
        SRT.removeprefix("1\n").replace("\n2\n", "\n"),
    ],
)
def test_subrip_as_people_write_it(text):
    assert sung(text, ".srt") == SUNG
    assert [lyric.end for lyric in read(text, ".srt")] == [15, 19]


def test_subrip_keeps_rows_and_what_only_looks_like_markup_or_a_number():
    text = SRT.replace("Café au lait", "I <3 rock&notes\nat 10:30").replace("Second line", "1999")
    assert sung(text, ".srt") == [(12.5, "I <3 rock&notes\nat 10:30"), (16.2, "1999")]


@pytest.mark.parametrize("line", ["<00:10.00>one <00:10.50> two<00:11.00>", "one [00:10.50]two[00:11.00]"])
def test_a_repeated_line_takes_its_words_times_along(line):
    first, rest, again = read(f"[00:10.00][01:10.00]{line}\n[00:20]")
    assert (first.text, first.words, first.end) == ("one two", ((0, 10), (4, 10.5)), 11)
    assert (again.start, again.words, again.end) == (70, ((0, 70), (4, 70.5)), 71)
    assert (rest.start, rest.text) == (20, "")


@pytest.mark.parametrize(
    ("text", "suffix", "message"),
    [
        (LRC.encode("cp1252"), ".lrc", "line 2 is not Unicode; save the file as UTF-8"),
        (LRC + "forgotten words", ".lrc", "line 4, 'forgotten words', has no time"),
        (LRC + "[00:2o.00]slip", ".lrc", "line 4, .* has no time"),
        (LRC + "[00:75.00]slip", ".lrc", "line 4 has 00:75.00"),
        (LRC + "[00:20]one <00:21.00 two", ".lrc", "line 4 has a broken time"),
        (LRC + "[00:20]<00:22>one <00:21>two", ".lrc", "line 4 times a word before"),
        (LRC.replace("00:12", "10:12"), ".lrc", "line 2 is at 612.5 s, after the song"),
        ("[00:00:15]one\n[00:01:20]two", ".lrc", "line 1: .* seconds or in hundredths"),
        (LRC + "[offset:0.5]", ".lrc", "line 4, .* whole milliseconds"),
        ("[offset:5]\n[offset:6]", ".lrc", "line 2, .* second offset"),
        (" \n", ".lrc", "empty"),
        (SRT.replace("--> 00:00:19,000", "-->"), ".srt", "line 6, .* is unclear"),
        (SRT.replace("19,000", "10,000"), ".srt", "line 6 ends before it starts"),
        ("My song\n" + SRT, ".srt", "line 1, 'My song', comes before any time"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(text, suffix, message):
    with pytest.raises(UserError, match=message):
        read(text, suffix)
