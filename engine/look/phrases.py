"""Finds the vocabulary's phrases in a text, and which of them are negated or weakened."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from songstage.engine.look.vocabulary import entries, grammar

LONGEST_PHRASE = 4  # words
SHORTEST_STEM = 3  # letters
SHORTEST_TYPO, SHORTEST_FREE_TYPO = 6, 8  # letters. One slip in a shorter word too often makes another word
FIRST_FUTURE_YEAR = 2040

Words = tuple[str, ...]

_CLAUSE_END = re.compile(r"[.;:!?|\n\r()\[\]\u2013\u2014]|\s-+\s")
_FREE_OF = re.compile(r"(\w+)-free\b", re.IGNORECASE)
_ENDINGS = {"s": [""], "es": [""], "ies": ["y"], "ves": ["f", "fe"], "ied": ["y"], "like": [""], "ish": [""]}
_VOWEL_ENDINGS = ("ing", "ed", "y")
# Only adjectives take these, or a corner would be corn.
_ADJECTIVE_ENDINGS = {"ly": [""], "ily": ["y"], "ness": [""], "iness": ["y"], "ier": ["y"], "iest": ["y"]}
_ADJECTIVE_KINDS = ("moods", "colours")
_ONE_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_YEAR = re.compile(r"(1[0-9]{3}|[23][0-9]{3})s?")
_SOLID_KINDS = ("places", "creatures")  # a little fox is no less a fox


class Mention(NamedTuple):
    words: str
    tag: str | None  # None for a word that is not known
    negated: bool
    faint: bool = False  # as in "a hint of rain", and the colour in "a red fox"


class _Phrase(NamedTuple):
    words: str
    role: str  # "tag", "absent" for a tag in a word such as starless, "unknown", or a list of the grammar
    tag: str | None = None


def words_of(text: str) -> Words:
    """Return the words of a text, without case, accents or apostrophes."""
    letters = "".join(
        it for it in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(it)
    )
    return tuple(re.findall(r"[^\W_]+", re.sub("['`\u2018\u2019]", "", letters).replace("&", " and ")))


def tag_of(phrase: str) -> str | None:
    """Return the tag that the whole of `phrase` means, if any."""
    found = _match(words_of(phrase), {})
    return found.tag if found and found.role == "tag" else None


def meant_by(word: str) -> str | None:
    """Return the known word of which `word` is a likely typo, if any."""
    known = [words[0] for words in _tags() if len(words) == 1]
    near = get_close_matches(word, known, cutoff=0.8) if len(word) >= SHORTEST_TYPO else []
    return next((it for it in near if _is_typo(word, it)), None)


def _is_typo(word: str, known: str) -> bool:
    """Whether they differ by a doubled letter, swapped inner letters, or a letter inside a long word."""
    if [it for it, _ in groupby(word)] == [it for it, _ in groupby(known)]:
        return True
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 2))
    if known in swaps:
        return True

    def shortened(text: str) -> set[str]:
        return {text, *(text[:at] + text[at + 1 :] for at in range(3, len(text) - 1))}

    return len(known) >= SHORTEST_FREE_TYPO and not shortened(word).isdisjoint(shortened(known))


def mentions(text: str, own_tags: Iterable[str] = ()) -> Iterator[Mention]:
    """Yield each tag and each unknown word of the text, in order. `own_tags` extend the vocabulary."""
    own = {words_of(tag): tag for tag in own_tags if not tag_of(tag)}
    for clause in _CLAUSE_END.split(_FREE_OF.sub(r"; no \1;", unicodedata.normalize("NFKC", text))):
        items = [list(_phrases(words_of(item), own)) for item in clause.split(",")]
        negated = False
        for index, item in enumerate(items):
            negated, has_object = negated and _continues_list(items[index:]), False
            softened = False
            for phrase, after in pairwise([*item, _Phrase("", "fillers")]):
                if phrase.role == "softeners":
                    softened = True
                elif phrase.role == "negations":
                    negated, has_object = True, False
                elif phrase.role == "contrasts" or (phrase.role == "prepositions" and has_object):
                    negated = False
                elif phrase.words == "or":
                    has_object = False
                elif phrase.role in ("tag", "absent", "unknown"):
                    has_object = True
                    kinds = _kind(phrase.tag), _kind(after.tag)
                    faint = (softened and kinds[0] not in _SOLID_KINDS) or kinds == ("colours", "creatures")
                    softened = False
                    yield Mention(phrase.words, phrase.tag, negated or phrase.role == "absent", faint)


def _kind(tag: str | None) -> str | None:
    return entries()[tag].kind if tag in entries() else None


def _continues_list(items: list[list[_Phrase]]) -> bool:
    """Whether the items after a comma finish a list such as "no rain, snow or fog"."""
    for item in items:
        things = [it.words for it in item]
        if "or" in things:
            return all(it.role != "negations" for it in item[: things.index("or")])
        if len(item) != 1:
            break
    return False


def _phrases(words: Words, own: Mapping[Words, str]) -> Iterator[_Phrase]:
    """Split the words into phrases, taking the longest that is known at each place."""
    while words:
        for length in range(min(LONGEST_PHRASE, len(words)), 0, -1):
            if found := _match(words[:length], own):
                break
        yield found or _Phrase(words[0], "fillers" if words[0].isdigit() or len(words[0]) == 1 else "unknown")
        words = words[length:]


def _match(words: Words, own: Mapping[Words, str]) -> _Phrase | None:
    if not words:
        return None
    text, head, last = " ".join(words), words[:-1], words[-1]
    # "Sun rise" is "sunrise", but "a corn" is no "acorn".
    may_join = not head or (words[0],) not in _roles()

    def exact(ending: str) -> _Phrase | None:
        key = (*head, ending)
        if tag := own.get(key) or _tags().get(key):
            return _Phrase(text, "tag", tag)
        if key in _roles():
            return _Phrase(text, _roles()[key] if ending == last else "fillers")
        tag = _joined_tags().get("".join(key)) if may_join else None
        return _Phrase(text, "tag", tag) if tag else None

    for stem in (last, *_stems(last, _ENDINGS, ())):
        if found := exact(stem):
            return found
    for stem in _stems(last, {}, _VOWEL_ENDINGS):
        if (found := exact(stem)) and (head or _kind(found.tag) != "creatures"):  # "sealed" has no seal in it
            return found
    for stem in _stems(last, _ADJECTIVE_ENDINGS, ("er", "est")):
        if (found := exact(stem)) and _kind(found.tag) in _ADJECTIVE_KINDS:
            return found
    if not head and (year := _YEAR.fullmatch(last)):
        return _Phrase(text, "tag", era) if (era := _era(int(year[1]))) else _Phrase(text, "fillers")
    if last.endswith("less") and not head and (found := _match((last[:-4],), own)) and found.role == "tag":
        return _Phrase(text, "absent", found.tag)
    return None


def _era(year: int) -> str | None:
    """Return the tag of a year's decade. The years round the present have none."""
    if year >= FIRST_FUTURE_YEAR:
        return "sci-fi"
    return _tags().get((f"{max(year, 1900) // 10}0s",))


def _stems(word: str, endings: Mapping[str, list[str]], vowel_endings: Iterable[str]) -> list[str]:
    """Return what the word may be an inflection of."""
    stems = [word[: -len(old)] + it for old, new in endings.items() if word.endswith(old) for it in new]
    for stem in (word.removesuffix(ending) for ending in vowel_endings if word.endswith(ending)):
        # "Staring" is of stare and "starring" of star.
        stems += [f"{stem}e"] if _ONE_SHORT_SYLLABLE.fullmatch(stem) else [stem, f"{stem}e"]
        stems += [stem[:-1]] if stem[-2:-1] == stem[-1:] else []
    return [stem for stem in stems if len(stem) >= SHORTEST_STEM]


@cache
def _tags() -> dict[Words, str]:
    return {words_of(word): tag for tag, entry in entries().items() for word in (tag, *entry.words)}


@cache
def _joined_tags() -> dict[str, str]:
    return {"".join(words): tag for words, tag in _tags().items()}


@cache
def _roles() -> dict[Words, str]:
    return {words_of(word): role for role, words in grammar() for word in words}
