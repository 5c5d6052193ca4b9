"""Reads a description, a song's lyrics and its tags into a `Theme`, by the vocabulary alone."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from songstage.engine.look.phrases import mentions, tag_of
from songstage.engine.look.theme import NAMED, Theme
from songstage.engine.look.vocabulary import Entry, entries

LIKE, SUGGESTS = 0.8, 0.4  # the share of a tag's weight that it passes to each
MOST_SUGGESTED = 0.6  # below NAMED
FAINTEST = 0.2  # a tag that weighs less is dropped
LEAST_FOR_TRAITS = 0.45  # a lighter tag moves no trait, and brings no colours
FAINT = 0.4  # the share of its weight that a tag keeps after "a hint of"
MOST_SUNG = 8  # tags
MOST_COLOURS = 3
NEUTRALS = ("black", "white", "brown")
OWN = Entry(kind="own", weight=1.5)  # a tag that only the user's scenes or actors have


class Reading(NamedTuple):
    theme: Theme
    wanted: dict[str, str]  # the first words that named each tag
    refused: dict[str, str]  # likewise, for those that are negated
    unknown: list[str]


def read_about(
    text: str, *, lyrics: str = "", genre: str = "", title: str = "", own_tags: Iterable[str] = ()
) -> Reading:
    """Read a description and what a song says of itself. Only the description can negate, or be unknown."""
    own_tags = sorted(own_tags)
    said = list(mentions(text, own_tags))
    refused = {it.tag: it.words for it in reversed(said) if it.tag and it.negated}
    wanted: dict[str, str] = {}
    shares: dict[str, float] = {}
    for mention in (*said, *mentions(genre, own_tags)):
        if mention.tag and not mention.negated:
            wanted.setdefault(mention.tag, mention.words)
            shares[mention.tag] = max(FAINT if mention.faint else 1.0, shares.get(mention.tag, 0))
    faint = {tag for tag, share in shares.items() if share < 1}
    for own_words in (title, lyrics):
        for tag, (words, share) in _sung(own_words, own_tags).items():
            wanted.setdefault(tag, words)
            shares[tag] = max(share, shares.get(tag, 0))
    theme = _theme(shares, faint, refused, own_tags)
    return Reading(
        theme,
        {tag: words for tag, words in wanted.items() if tag not in theme.avoided},
        dict(reversed(refused.items())),
        list(dict.fromkeys(it.words for it in said if not it.tag)),
    )


def entry_of(tag: str) -> Entry:
    return entries().get(tag, OWN)


def _sung(text: str, own_tags: list[str]) -> dict[str, tuple[str, float]]:
    """Return the commonest tags, with a word for each and a share from 0 to 1 that grows with its count."""
    # In a lyric, rock, house and soul are not genres.
    found = [it for it in mentions(text, own_tags) if it.tag and entry_of(it.tag).kind != "genres"]
    counts = Counter(it.tag or "" for it in found)
    commonest = sorted(counts, key=lambda tag: (-counts[tag], tag))[:MOST_SUNG]
    words = {it.tag: it.words for it in reversed(found)}
    # Rounded, so that correcting one word seldom recasts the film.
    return {tag: (words[tag], round((counts[tag] / max(counts.values())) ** 0.5, 1)) for tag in commonest}


def _theme(
    shares: Mapping[str, float], faint: set[str], refused: Iterable[str], own_tags: list[str]
) -> Theme:
    avoided = _covered(refused, kept=shares)
    named = {tag: share * entry_of(tag).weight for tag, share in shares.items() if tag not in avoided}
    avoided |= _contradicted(_spread(named, avoided, suggested=0))
    weights = _spread(named, avoided)
    hidden = {it for tag, weight in weights.items() if weight >= NAMED for it in entry_of(tag).hides}
    weights = _spread(named, avoided | hidden)
    # The user's files may give a tag any of its words.
    for word in own_tags:
        if (tag := tag_of(word)) in avoided:
            avoided.add(word)
        elif tag in weights:
            weights[word] = weights[tag]
    return Theme(
        tags=dict(sorted(weights.items())),
        avoided=tuple(sorted(avoided)),
        traits=_traits(weights, refused),
        colours=_colours(weights, faint),
        passing=tuple(sorted(_passing(named, faint, avoided))),
    )


def _covered(refused: Iterable[str], kept: Iterable[str]) -> set[str]:
    """Return the refused tags and all that they cover, except what is asked for, as in "stars, no space"."""
    found, waiting = set(), [*refused]
    while waiting:
        found.add(tag := waiting.pop())
        waiting += {*entry_of(tag).covers} - found - {*kept}
    return found


def _contradicted(asked: Mapping[str, float]) -> set[str]:
    """Return what the asked tags exclude, as jazz does sci-fi, unless it is asked for: "jazz in space"."""
    excluded = {
        it for tag, weight in asked.items() if weight >= LEAST_FOR_TRAITS for it in entry_of(tag).excludes
    }
    families = (_covered([tag], kept=()) for tag in excluded)
    return {tag for family in families if family.isdisjoint(asked) for tag in family}


def _passing(named: Mapping[str, float], faint: set[str], avoided: set[str]) -> set[str]:
    """Return the weather that is asked for only faintly."""
    slight = _spread({tag: named[tag] for tag in faint & {*named}}, avoided, suggested=0)
    firm = _spread({tag: named[tag] for tag in {*named} - faint}, avoided, suggested=0)
    return {tag for tag in {*slight} - {*firm} if entry_of(tag).kind == "weather"}


def _spread(named: Mapping[str, float], avoided: set[str], suggested: float = SUGGESTS) -> dict[str, float]:
    """Return the named tags and all that they lead to, each with the weight of its heaviest route."""
    weights: dict[str, float] = {}
    waiting = [*named.items()]
    while waiting:
        tag, weight = waiting.pop()
        if tag not in avoided and weight >= FAINTEST and weight > weights.get(tag, 0):
            weights[tag], entry = weight, entry_of(tag)
            waiting += [(other, LIKE * weight) for other in entry.like]
            waiting += [(other, min(suggested * weight, MOST_SUGGESTED)) for other in entry.suggests]
    return weights


def _traits(weights: Mapping[str, float], refused: Iterable[str]) -> dict[str, float]:
    """Return each trait's mean target. A negated mood aims a little beyond the middle, on the other side."""
    targets = [
        (entry_of(tag).traits, weight)
        for tag, weight in sorted(weights.items())
        if weight >= LEAST_FOR_TRAITS
    ]
    for entry in map(entry_of, sorted(refused)):
        if entry.kind == "moods":
            targets.append(({name: 0.75 - value / 2 for name, value in entry.traits.items()}, entry.weight))
    return {
        name: sum(weight * it[name] for it, weight in targets if name in it)
        / sum(weight for it, weight in targets if name in it)
        for name in sorted({name for it, _ in targets for name in it})
    }


def _colours(weights: Mapping[str, float], faint: set[str]) -> tuple[str, ...]:
    """Return the colours that are named or, failing those, the colours of the heaviest tag that has some."""
    coloured = {tag: entry for tag, entry in entries().items() if entry.colours and tag in weights}
    names = [tag for tag, it in coloured.items() if it.kind == "colours" and weights[tag] >= NAMED]
    hints = [it.colours[-1] for tag, it in coloured.items() if it.kind == "colours" and tag in faint]
    bids = {
        tag: weights[tag] * it.colour_weight
        for tag, it in coloured.items()
        if it.kind != "colours" and weights[tag] >= LEAST_FOR_TRAITS
    }
    # Of equals the last wins, so that snow colours a place.
    setting = entry_of(max(reversed(bids), key=bids.__getitem__, default=""))
    colours = tuple(dict.fromkeys(colour for tag in names for colour in coloured[tag].colours))
    if len(colours) == 1 and setting.colours:
        colours = _joined(colours[0], setting.colours, yields=names[0] in NEUTRALS or setting.kind == "hours")
    colours = colours[:MOST_COLOURS] or setting.colours
    return (*(colours * 2)[:2], hints[0]) if colours and hints else colours


def _joined(colour: str, setting: tuple[str, ...], *, yields: bool) -> tuple[str, ...]:
    """Return a palette of one colour, in which the setting's light glows.

    One that `yields` replaces only the setting's nearest: "green hills at sunset" is not a green film.
    """
    from coloraide import Color

    if not yields:
        return colour, colour, setting[1]
    nearest = min(setting[:2], key=lambda it: Color(it).distance(colour, space="oklab"))
    return tuple(colour if it == nearest else it for it in setting)
