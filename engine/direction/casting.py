"""Which scene each shot shows. Every scene runs its own race, so a new one changes only what it wins."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from songstage.engine.direction.directors import Director
from songstage.engine.direction.shot import SceneCard
from songstage.engine.direction.story import Story
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.rng import Rng

LONGEST_STAY = 16.0  # seconds in one place before a cutaway
CUTAWAY_SECONDS = 11.0


def cast_scenes(
    story: Story,
    identity: Identity,
    director: Director,
    cards: Sequence[SceneCard],
    spans: Sequence[tuple[float, float]],
    rng: Rng,
) -> list[str]:
    """Sections with one label share a home scene and always open in it. A long stay cuts away to a second."""
    sections = story.score.sections
    homes: dict[str, str] = {}
    seconds: dict[str, str] = {}
    used: Counter[str] = Counter()
    for index, section in enumerate(sections):
        if section.label in homes:
            continue
        pairs = [(first.label, second.label) for first, second in pairwise(sections)]
        beside = {homes.get(label) for pair in pairs if section.label in pair for label in pair}
        weights = {
            card.name: director.families[card.family]
            * (1 if rng.chance(f"repertoire {card.name}", card.repertoire) else 1e-5)
            * (0.3 + affinity(identity.personality, card.suits))
            * 2 ** (-6 * (card.tension - story.levels[index]) ** 2)
            * (0.005 if card.name in beside else 1)
            * 0.06 ** (used[card.name] - min(used[other.name] for other in cards))
            for card in cards
        }
        ranked = rng.ranked(f"scene {section.label}", weights)
        homes[section.label], seconds[section.label] = ranked[0], ranked[1 % len(ranked)]
        used[ranked[0]] += 1

    scenes = []
    for label, run in groupby(spans, lambda span: sections[story.section_at(sum(span) / 2)].label):
        stayed = away = 0.0
        for start, end in run:
            opens_section = abs(sections[story.section_at((start + end) / 2)].start - start) < 0.05
            # A climax in the place where the film began needs somewhere new to go.
            breaks_out = story.act((start + end) / 2) == "climax" and homes[label] == homes[sections[0].label]
            if opens_section or (not breaks_out and (stayed < LONGEST_STAY or away >= CUTAWAY_SECONDS)):
                scenes.append(homes[label])
                stayed, away = (0 if away else stayed) + end - start, 0
            else:
                scenes.append(seconds[label])
                away += end - start
    return scenes
