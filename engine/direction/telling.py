"""Chooses a film's story, and lays its episodes over the shots. The shots between them are performance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.casting import location_weight, named_locations
from songstage.engine.direction.shot import Shot, Size
from songstage.engine.direction.staging import Staging, Whereabouts
from songstage.engine.direction.stories import STORIES, Episode, Stop, Story
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.look.theme import NAMED
from songstage.engine.rng import Rng
from songstage.engine.spelling import unknown

NO_STORY = "none"
FITTING_ODDS = 1e3  # for a story with a fit of 1. Its first tag counts twice
UNLIKELY = 0.02  # the weight of a location that has none of a place's tags
SECONDS_A_SHOT, LONGEST_EPISODE = 3.5, 14.0  # an episode lasts about the first for each shot that it lists
SHORTEST_TOLD = 0.9  # seconds: a briefer shot is part of a burst, and shows no episode if that can be avoided
UNEVENNESS = 0.6  # the cost of a stretch of performance that is twice as long as the mean
LONE_SHOT = 1.0  # the cost of one that is a single shot
# These follow "in the".
PLACE_WORDS = {"undersea": "deep", "lake": "lakeside", "stage": "concert hall", "downtown": "city"}

Span = tuple[float, float]


class Told(NamedTuple):
    """One shot of an episode."""

    episode: Episode
    angle: tuple[Size, tuple[str, ...]] | None  # None after the shots that the episode lists
    staging: Staging


def story_for(identity: Identity, asked: str | None) -> str:
    """Return the name of the story that is `asked` for, or else of one that suits the song. "" is none."""
    if asked and asked not in (NO_STORY, *STORIES):
        raise unknown("story", asked, "stories", STORIES)
    if asked:
        return asked * (asked != NO_STORY)
    theme, tags = identity.theme, {name: story.tags for name, story in STORIES.items()}
    named = {name: own[:1] for name, own in tags.items() if theme.fit(own[:1]) >= NAMED}
    weights = {
        name: affinity(identity.personality, STORIES[name].suits) ** 0.55
        * FITTING_ODDS ** (min(theme.fit(tags[name]), 1) + theme.fit(tags[name][:1]))
        for name in theme.allowed(named or tags)
    }
    return Rng(identity.seed).weighted("story", weights)


def places_for(story: Story, identity: Identity, locations: Sequence[SceneCard], rng: Rng) -> dict[Stop, str]:
    """Return a location for each of the story's places. They differ, unless `about` names fewer."""
    named = named_locations(locations, identity)
    places: dict[Stop, str] = {}
    for stop in "goal", "home", "road":
        free = [card for card in locations if card.name not in places.values()] or locations
        free = [card for card in named if card in free] or named or free
        weights = {
            card.name: (UNLIKELY + len({*card.all_tags} & {*story.places[stop]}))
            * location_weight(card, identity) ** 0.9
            for card in free
        }
        places[stop] = rng.weighted(f"place {stop}", weights)
    return places


def laid_over(
    story: Story, motif: str, spans: Sequence[Span], keep: Sequence[float], climax: int, share: float
) -> dict[int, Told]:
    """Return the story's shots, by their index in `spans`. They are about `share` of all.

    The film opens and ends with the story, and the set piece starts with the shot `climax`. `keep` is how
    much each shot is wanted for performance.
    """
    after = len(spans) - climax
    ending = min(after // 2, max(len(story.ending), round(0.3 * after)))
    told: dict[int, Told] = {}

    def tell(name: str, episode: Episode, first: int, count: int) -> None:
        start, end = spans[first][0], spans[first + count - 1][1]
        for index, span in enumerate(spans[first : first + count]):
            part = [(time - start) / (end - start) for time in span]
            angle = episode.shots[index] if index < len(episode.shots) else None
            told[first + index] = Told(episode, angle, _staging(story, motif, name, episode, part))

    seconds = np.diff(spans).ravel()
    needed = sum(episode.spare < 2 for episode in story.before.values())
    # In a short song the story takes more than its share, rather than lose its main episodes.
    counts = _counts(
        story.before, max(round(share * climax), min(needed, round(1.6 * share * climax))), seconds[:climax]
    )
    gains = np.where(seconds < SHORTEST_TOLD, 5, keep)[:climax]
    starts = _starts(list(counts.values()), [story.before[name].follows for name in counts], gains)
    for (name, count), first in zip(counts.items(), starts, strict=True):
        tell(name, story.before[name], first, count)
    peak = _counts(story.climax, after - ending, seconds[climax:][:4])
    close = _counts(story.ending, ending, seconds[-4:])
    for episodes, counts, first in (
        (story.climax, peak, climax),
        (story.ending, close, len(spans) - sum(close.values())),
    ):
        for name, count in counts.items():
            tell(name, episodes[name], first, count)
            first += count
    return told


def aftermath(story: Story, motif: str) -> Staging:
    """Return the staging of performance after the climax, in which what it changed stays changed."""
    *_, last = story.climax.values()
    above: Whereabouts = "above" if last.motif[1] in ("above", "held") else "gone"
    return Staging(motif=motif, motif_at=(above, above), piece=story.piece, grown=(1, 1))


def motif_for(story: Story, identity: Identity) -> str:
    return Rng(identity.seed).weighted("motif", dict.fromkeys(identity.theme.shortlist(story.motifs), 1.0))


def logline(story: Story, shots: Sequence[Shot]) -> str:
    """Return the story in a line, with the places and the motif that `shots` show. Else ""."""
    episodes = story.before | story.climax | story.ending
    told = [shot for shot in shots if shot.staging.episode in episodes]
    if not told:
        return ""
    places = {episodes[shot.staging.episode].at: shot.title for shot in reversed(told)}
    named = {stop: PLACE_WORDS.get(name := places.get(stop, told[0].title), name) for stop in story.places}
    return story.line.format(motif=told[0].staging.motif, **named)


def _staging(story: Story, motif: str, name: str, episode: Episode, part: Sequence[float]) -> Staging:
    return Staging(
        episode=name,
        part=(part[0], part[1]),
        motif=motif,
        motif_at=episode.motif,
        piece=story.piece if episode.grown else "",
        grown=episode.grown or (0, 0),
        **episode.model_dump(include={"company", "their_action", "gloom", "away", "slow"}),
    )


def _counts(episodes: dict[str, Episode], shots: int, seconds: np.ndarray) -> dict[str, int]:
    """Share up to `shots` shots, which last about `seconds`, among the episodes that there is room for."""
    kept = sorted(episodes, key=lambda name: episodes[name].spare)[:shots]
    counts = dict.fromkeys(kept, 1)
    usual = float(np.median(seconds)) if kept else 1.0
    listed = {name: len(episodes[name].shots) for name in kept}
    most = {
        name: min(max(it, SECONDS_A_SHOT * it / usual), LONGEST_EPISODE / usual)
        for name, it in listed.items()
    }
    turns = range(2, int(max(most.values(), default=0)) + 1)
    spare = [name for turn in turns for name in kept if turn <= most[name]]
    for name in spare[: shots - len(kept)]:
        counts[name] += 1
    return {name: counts[name] for name in episodes if name in counts}


def _starts(counts: Sequence[int], follows: Sequence[bool], gains: np.ndarray) -> list[int]:
    """Return each episode's first shot: 0 for the first, and the last ends with the last of `gains`.

    The gaps between them take as much gain as they can while staying even, by dynamic programming over the
    number of shots left out so far.
    """
    if len(counts) < 2:
        return [0] * len(counts)
    left = len(gains) - sum(counts)
    gap = np.arange(left + 1) - np.arange(left + 1)[:, None]  # (left out before the gap, and after it)
    mean = max(left / max(follows[1:].count(False), 1), 1)
    total, ends = np.append(0, np.cumsum(gains)), np.cumsum(counts)
    best, choices = np.where(np.arange(left + 1), -np.inf, 0), []
    for end, joined in zip(ends, follows[1:], strict=False):
        taken = total[end : end + left + 1]
        cost = 100 * gap if joined else UNEVENNESS * (gap - mean) ** 2 / mean + LONE_SHOT * (gap == 1)
        merit = np.where(gap < 0, -np.inf, best[:, None] + taken - taken[:, None] - cost).round(6)
        best = merit.max(axis=0)
        choices.append(merit.argmax(axis=0))
    skipped = [left]
    for choice in reversed(choices):
        skipped.append(choice[skipped[-1]])
    return (ends - counts + skipped[::-1]).tolist()
