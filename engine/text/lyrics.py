"""Reading timed lyrics from LRC, SubRip and WebVTT files."""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from songstage.engine.errors import UserError
from songstage.engine.text.wording import tidy

TIME = r"\d+(?::\d\d?){1,2}(?:[.,]\d+|:\d{2,3})?"
LINE_STAMP = re.compile(rf"\s*\[\s*({TIME})\s*\]")
WORD_STAMP = re.compile(rf"[<\[]\s*({TIME})\s*[>\]]")
BROKEN_STAMP = re.compile(r"[<\[]\s*\d+\s*:\s*\d|\d:\d\d[.,]\d+[>\]]")
OFFSET = re.compile(r"\[\s*offset\s*:(.*?)\]", re.IGNORECASE)
# Tags such as [ar:Someone], headings such as [Chorus], and comments.
ASIDE = re.compile(
    r"\[\s*[a-z#]+\s*:(?!.*\[\d+:\d).*\]|(?:\[\s*[^\W\d][^\]]*\]\s*)+|(?:#|//).*", re.IGNORECASE
)
# On a timed line, words in brackets may be sung, so only the name of a song's part counts as a heading.
PART = (
    r"\[\s*(?:(?:pre|post|final|last|repeat|guitar|piano|drum|bass|sax|instrumental)[ -]?)?"
    r"(?:intro|verse|chorus|refrain|hook|bridge|break|breakdown|build|drop|interlude|instrumental|music|solo"
    r"|outro|coda|end|verso|coro|estribillo|puente|refrão|couplet|pont|strophe|strofa|ritornello"
    r"|куплет|припев|間奏|间奏|副歌)(?:[\s\d(),x\xd7]|\b[ivab]+\b)*(?:[:\u2013-][^\]]*)?\]"
)
FIRST_HEADINGS, LATER_HEADINGS = (re.compile(rf"{at}\s*{PART}:?", re.IGNORECASE) for at in ("^", r"\n"))
SPAN = re.compile(rf"({TIME})\s*(?:-+|[\u2013\u2014])\s?>\s*({TIME})(?:\s.*)?")
BROKEN_SPAN = re.compile(r"\d.*-->|\d+:\d\d:\d\d[,.]\d")
MARKUP = re.compile(
    r"<rt\b[^>]*>[^<]*|</?(?:[bcisuv]|font|span|em|strong|lang|ruby|rt)\b[^>]*>|\{\\[^}]*\}|\{/?[biu]\}",
    re.IGNORECASE,
)
WEBVTT_ASIDE = re.compile(r"(?i:WEBVTT)\b|NOTE(?: |$)|(?:STYLE|REGION)$")
ROW_BREAK = re.compile(r"<br\s*/?>|\\N", re.IGNORECASE)


@dataclass(frozen=True)
class Lyric:
    number: int  # of its line in the file
    start: float
    end: float | None  # None unless the file gives it
    text: str  # empty where the singing stops
    words: tuple[tuple[int, float], ...] = ()  # each timed word's index in `text`, and its time

    def shifted(self, seconds: float) -> "Lyric":
        words = tuple((index, time + seconds) for index, time in self.words)
        return replace(self, start=self.start + seconds, end=self.end and self.end + seconds, words=words)


def read_lyrics(content: bytes, suffix: str, duration: float) -> list[Lyric]:
    """The lines that start within a song of `duration` seconds, in order of time."""
    text = content.decode(json.detect_encoding(content), "replace")  # tells UTF-8, 16 and 32 apart
    lines = [tidy(line).strip("\ufeff ") for line in re.split(r"\r*\n|\r", text)]
    if not any(lines):
        raise UserError("it is empty; save it again")
    if suffix.lower() == ".vtt":
        lines = list(_webvtt_cues(lines))
    for number, line in enumerate(lines, 1):
        if "\N{REPLACEMENT CHARACTER}" in line and not ASIDE.fullmatch(line):
            raise UserError(f"line {number} is not Unicode; save the file as UTF-8")
    lyrics = list(_lrc(lines, duration) if suffix.lower() == ".lrc" else _subrip(lines))
    # Late lines at the end are dropped, as the song may have been cut. One among earlier lines is a typo.
    sung = {lyric.number: lyric.start for lyric in sorted(lyrics, key=lambda it: -it.start) if lyric.text}
    late = min((number for number, start in sung.items() if start >= duration), default=None)
    if late and (late == min(sung) or any(number > late and sung[number] < duration for number in sung)):
        raise UserError(
            f"line {late} is at {sung[late]:g} s, after the song's {duration:.1f} s; correct its time"
        )
    return sorted((lyric for lyric in lyrics if lyric.start < duration), key=lambda lyric: lyric.start)


def _lrc(lines: list[str], duration: float) -> Iterator[Lyric]:
    _refuse_hours(lines, duration)
    early = _offset(lines)
    for number, line in enumerate(lines, 1):
        starts = []
        while stamp := LINE_STAMP.match(line):
            starts.append(_seconds(stamp[1], number, hours=False))
            line = line[stamp.end() :]
        if not starts and (stamp := WORD_STAMP.match(line)):
            starts.append(_seconds(stamp[1], number, hours=False))
        if starts:
            sung = re.sub(r"^\s*v\d+:", "", line)  # which voice of a duet
            lyric = _with_words(number, min(starts), None, sung, hours=False)
            yield from (lyric.shifted(start - lyric.start - early) for start in dict.fromkeys(starts))
        elif line and not ASIDE.fullmatch(line):
            raise UserError(
                f"line {number}, {_quoted(line)}, has no time; start it like [01:23.45], or remove it"
            )


def _offset(lines: list[str]) -> float:
    """The file's [offset:] tag, as seconds by which every line comes earlier."""
    offset = None
    for number, line in enumerate(lines, 1):
        if (tag := OFFSET.search(line)) and tag[1].strip():
            if not (value := re.fullmatch(r"([+-]?\d+)(?:ms)?", tag[1].replace(" ", ""))):
                raise UserError(
                    f"line {number}, {tag[0]}, is unclear; give whole milliseconds, like [offset:+250]"
                )
            if offset not in (None, int(value[1])):
                raise UserError(f"line {number}, {tag[0]}, is a second offset; keep one")
            offset = int(value[1])
    return (offset or 0) / 1000


def _refuse_hours(lines: list[str], duration: float) -> None:
    """Many programs write [01:23:45] for [01:23.45]. Raises if all such stamps also fit the song as h:m:s."""
    stamps = {
        (number, stamp): _seconds(stamp, number, hours=True) if int(stamp[-2:]) < 60 else duration
        for number, line in enumerate(lines, 1)
        for stamp in WORD_STAMP.findall(line)
        if re.fullmatch(r"\d+:\d\d:\d\d", stamp) and stamp.strip("0:")
    }
    if stamps and max(stamps.values()) < duration:
        number, stamp = next(iter(stamps))
        raise UserError(
            f"line {number}: [{stamp}] could end in seconds or in hundredths; write it like [01:23.45]"
        )


def _webvtt_cues(lines: list[str]) -> Iterator[str]:
    """Blanks WebVTT's header, notes, styles and cue names, so that the rest reads as SubRip."""
    aside = False
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        if not line or SPAN.fullmatch(line) or "-->" in line:
            aside = False
        elif not before:
            aside = bool(WEBVTT_ASIDE.match(line) or SPAN.fullmatch(after))
        yield "" if aside else line


def _subrip(lines: list[str]) -> Iterator[Lyric]:
    cues: list[tuple[int, re.Match[str], list[str]]] = []
    filled = [(number, line) for number, line in enumerate(lines, 1) if line]
    for (number, line), (next_number, following) in zip(filled, [*filled[1:], (0, "")], strict=False):
        if span := SPAN.fullmatch(line):
            cues.append((number, span, []))
        elif BROKEN_SPAN.match(line):
            raise UserError(
                f"line {number}, {_quoted(line)}, is unclear; write it like 00:01:23,450 --> 00:01:25,000"
            )
        elif (
            line.isdigit()
            and (SPAN.match(following) or BROKEN_SPAN.match(following))
            and (next_number == number + 1 or not cues or cues[-1][2])
        ):
            pass  # the next cue's number, unless it is all that this cue says
        elif cues:
            cues[-1][2].append(line)
        else:
            raise UserError(f"line {number}, {_quoted(line)}, comes before any time; time it, or remove it")
    for number, span, rows in cues:
        start, end = (_seconds(time, number, hours=True) for time in span.groups())
        if end < start:
            raise UserError(f"line {number} ends before it starts; correct its times")
        yield _with_words(number, start, end, "\n".join(rows), hours=True)


def _with_words(number: int, start: float, end: float | None, line: str, *, hours: bool) -> Lyric:
    """Parses one line's text: strips markup and headings, and collects the words' time stamps."""
    lead, *rest = WORD_STAMP.split(ROW_BREAK.sub("\n", MARKUP.sub("", line)))
    times = [start, *(_seconds(stamp, number, hours=hours) for stamp in rest[::2])]
    if times[1:] != sorted(times[1:]):
        raise UserError(f"line {number} times a word before the one that it follows; correct its times")
    text, words = "", []
    for time, piece in zip(times, [lead, *rest[1::2]], strict=True):
        if BROKEN_STAMP.search(piece):
            raise UserError(f"line {number} has a broken time in {_quoted(piece)}; write it like <01:23.45>")
        if not text:
            piece = FIRST_HEADINGS.sub("", piece)
        piece = LATER_HEADINGS.sub("\n", piece)
        if piece.strip():
            words.append((len(text), time))
        # Only whole entities, or "rock&notes" would lose letters.
        piece = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), piece)
        rows = (tidy(row) for row in (text + piece).split("\n"))
        text = re.sub(r"\s*\n\s*", "\n", "\n".join(rows)).lstrip()
    if end is None and rest and not rest[-1].strip():
        end = times[-1]
    return Lyric(number, start, end, text.rstrip(), tuple(words) if len(words) > 1 else ())


def _seconds(stamp: str, number: int, *, hours: bool) -> float:
    """Parses a time stamp. In a:b:c without decimals, c is a fraction unless the format has `hours`."""
    if stamp.count(":") == 2 + hours and not re.search("[.,]", stamp):
        stamp = ".".join(stamp.rsplit(":", 1))
    parts = [float(part) for part in stamp.replace(",", ".").split(":")]
    if parts[-1] > 60:  # some programs round up to 60
        raise UserError(f"line {number} has {stamp}, with over 60 seconds; correct its time")
    return sum(part * 60**place for place, part in enumerate(reversed(parts)))


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")
