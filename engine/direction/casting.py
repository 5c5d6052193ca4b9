"""Which scene each shot shows. Every scene runs its own race, so a new one changes only what it wins."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.directors import Director
from songstage.engine.direction.story import Story
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.rng import Rng

LONGEST_STAY = 16.0  # seconds in one place before a cutaway
CUTAWAY_SECONDS = 11.0

Part = tuple[str, str]  # a section's label, and a scene that it shows


def cast_scenes(
    story: Story,
    identity: Identity,
    director: Director,
    cards: Sequence[SceneCard],
    spans: Sequence[tuple[float, float]],
    rng: Rng,
) -> list[str]:
    """Sections with one label share a home scene and always open in it. A long stay cuts away to a second.

    Neighbouring sections share neither, so a boundary always shows. One scene is kept for the climax alone.
    """
    sections = story.score.sections
    shaders = [card for card in cards if card.cast and card.ground and card.kind == "shader"]
    cards = [card for card in cards if card.cast and card.kind == "model"]
    labels = [section.label for section in sections]
    setting = {card.name: card.resembles or card.name for card in cards}
    used: Counter[str] = Counter()

    def choose(name: str, tension: float, avoided: Collection[str | None], fussiness: float = 8) -> str:
        least, shunned = (
            min(used[each] for each in setting.values()),
            {setting[each] for each in avoided if each},
        )
        weights = {
            card.name: _merit(card, identity, director, tension, rng, fussiness)
            * (1e-12 if setting[card.name] in shunned else 1)
            * 0.03 ** min(used[setting[card.name]] - least, 2)
            for card in cards
        }
        chosen = rng.weighted(name, weights)
        used[setting[chosen]] += 1
        return chosen

    def neighbours(label: str) -> list[str]:
        return [each for pair in pairwise(labels) if label in pair for each in pair]

    spectacle, peak = choose("spectacle", 1.0, (), fussiness=30), story.section_at(story.climax[0])
    # A climax that is a place of its own opens there. A chorus returns home first, and then breaks out.
    homes = {labels[peak]: spectacle} if peak and labels.count(labels[peak]) == 1 else {}
    for label, level in zip(labels, story.levels, strict=True):
        if label not in homes:
            homes[label] = choose(f"scene {label}", level, {spectacle, *map(homes.get, neighbours(label))})
    seconds: dict[str, str] = {}

    def cutaway(label: str) -> str:
        if label not in seconds:
            near = [scenes.get(each) for each in (label, *neighbours(label)) for scenes in (homes, seconds)]
            seconds[label] = choose(f"cutaway {label}", story.levels[labels.index(label)], {spectacle, *near})
        return seconds[label]

    scenes = []
    for label, run in groupby(spans, lambda span: labels[story.section_at(sum(span) / 2)]):
        stayed, away, section = 0.0, 0.0, -1
        for start, end in run:
            before, section = section, story.section_at((start + end) / 2)
            opens = section != before
            if not opens and story.act((start + end) / 2) == "climax" and homes[label] != spectacle:
                scenes.append(spectacle if away < LONGEST_STAY else homes[label])
                away = (away + end - start) * (away < LONGEST_STAY)
            elif opens or stayed < LONGEST_STAY or away >= CUTAWAY_SECONDS:
                scenes.append(homes[label])
                stayed, away = (0 if away else stayed) + end - start, 0
            else:
                scenes.append(cutaway(label))
                away += end - start
    parts = [
        (labels[story.section_at(sum(span) / 2)], scene) for span, scene in zip(spans, scenes, strict=True)
    ]
    abstract = _abstracted(story, identity, director, shaders, parts, spans, spectacle, rng)
    return [abstract.get(part, part[1]) for part in parts]


def _abstracted(
    story: Story,
    identity: Identity,
    director: Director,
    shaders: Sequence[SceneCard],
    parts: Sequence[Part],
    spans: Sequence[tuple[float, float]],
    spectacle: str,
    rng: Rng,
) -> dict[Part, str]:
    """Shaders take over some parts whole, and no shader takes two. The opening and the climax are kept."""
    seconds: dict[Part, float] = {}
    moments: dict[Part, float] = {}
    for part, (start, end) in zip(parts, spans, strict=True):
        seconds[part] = seconds.get(part, 0) + end - start
        moments.setdefault(part, (start + end) / 2)
    # Named by their order in a section, and not by their scenes, so that a new model scene moves no draw.
    names = {
        part: f"{part[0]} {sum(it[0] == part[0] for it in list(seconds)[:index])}"
        for index, part in enumerate(seconds)
    }
    peak = next(
        (part for part, (_, end) in zip(parts, spans, strict=True) if end > story.climax[0]), parts[0]
    )
    free = {
        name: part for part, name in names.items() if part not in (parts[0], peak) and part[1] != spectacle
    }

    abstract: dict[Part, str] = {}
    wanted = director.abstraction * story.score.duration
    for name in rng.ranked("abstract", dict.fromkeys(free, 1.0)):
        part = free[name]
        tension, unused = (
            story.tension(moments[part]),
            [it for it in shaders if it.name not in abstract.values()],
        )
        merits = {card.name: _merit(card, identity, director, tension, rng) for card in unused}
        if seconds[part] < 2 * wanted and any(merits.values()):  # which brings the film nearer to its share
            abstract[part] = rng.weighted(f"shader {name}", merits)
            wanted -= seconds[part]
    return abstract


def _merit(
    card: SceneCard, identity: Identity, director: Director, tension: float, rng: Rng, fussiness: float = 8
) -> float:
    return (
        director.families.get(card.family, 1)
        * (1 if rng.chance(f"repertoire {card.name}", card.repertoire) else 1e-4)
        * (0.3 + affinity(identity.personality, card.suits))
        * 2 ** (-fussiness * card.misfit(tension) ** 2)
        * card.worlds.get(identity.world, 1)
    )
