"""What a film is about, as weighted tags, and how options that declare tags are chosen by it."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from pydantic import Field

from songstage.engine.spec import Real, Spec

T = TypeVar("T")
Tags = tuple[str, ...]

NAMED = 0.7  # the least fit of a thing that the description names, or of the nearest picture to it
SUITED = 0.5  # the same, for a thing that has a mood or a genre that it names
FURTHER_TAGS = 0.25  # what each matching tag counts for, after the heaviest
NEAR_BEST = 0.85  # the share of the best fit that still makes the shortlist


class Theme(Spec):
    """The meaning of a description. It holds none of the words, so two wordings give one film."""

    tags: dict[str, Real] = Field(default_factory=dict)  # weights, about 1 for a place that is named
    avoided: Tags = ()
    traits: dict[str, Real] = Field(default_factory=dict)  # targets for the personality
    colours: tuple[str, ...] = ()  # CSS, as `palette_from` takes them
    passing: Tags = ()  # weather that comes only in the tensest passages

    def fit(self, tags: Iterable[str]) -> float:
        """Return how much a thing with these tags is wanted: 0 if not at all, and about 1 if it is named."""
        heaviest, *further = sorted((0.0, *(self.tags.get(tag, 0.0) for tag in set(tags))), reverse=True)
        return heaviest + FURTHER_TAGS * sum(further)

    def allows(self, tags: Iterable[str]) -> bool:
        return set(self.avoided).isdisjoint(tags)

    def allowed(self, options: Mapping[T, Tags]) -> list[T]:
        """Return the options without an avoided tag or, if there are none, those with the fewest."""
        faults = {option: len({*tags} & {*self.avoided}) for option, tags in options.items()}
        return [option for option, count in faults.items() if count == min(faults.values())]

    def shortlist(self, options: Mapping[T, Tags]) -> list[T]:
        """Return the allowed options that fit about best. The audio and the seed choose among them."""
        fits = {option: self.fit(options[option]) for option in self.allowed(options)}
        return [option for option, fit in fits.items() if fit >= NEAR_BEST * max(fits.values())]


NO_THEME = Theme()
