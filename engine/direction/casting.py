"""Chooses each shot's scene. Each scene has its own random draw, so a new one changes only what it wins."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from songstage.engine.direction.card import LocationCard, SceneCard
from songstage.engine.direction.directors import Director
from songstage.engine.direction.tension import Arc
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity, split_affinity
from songstage.engine.look.scenery import GROUNDS
from songstage.engine.look.theme import NAMED, SUITED, Tags
from songstage.engine.rng import Rng

LONGEST_STAY = 16.0  # seconds in one scene before a cutaway
CUTAWAY_SECONDS = 11.0
OPEN_GROUND = "plain"  # the tag of a scene that stands on the film's own ground, whatever that is
GROUND_SHARE = 0.55  # how much of that ground's fit it gets, so that a scene that is named comes first
OTHER_GENRE = 0.08  # an affinity below which a film would sooner repeat a scene, as a folk song has for space
NAMED_ODDS = 1e5  # for a scene that the theme names: enough to outweigh repetition, but not a neighbour
LOCATION_ODDS = 2.0  # against a scene with a place of its own, which differs less from song to song
LOCATIONS_A_FILM = 5  # so that a film returns to its places, and another film has others
PLAIN_ODDS = 0.1  # for a scene on open ground, which differs least
WORLD_STYLES = ("synthwave", "neon")  # tags that a scene has only in a world that has them
# Tags of what a location may have in it, which do not ask for that location.
DRESSING = {
    *(
        "lantern",
        "fire",
        "lava",
        "drink",
        "flower",
        "tree",
        "palm",
        "crowd",
        "instrument",
        "cat",
        "fish",
        "time",
    ),
    *("rain", "wind", "water", "reflection", "indoors", "nature", "neon", "chrome", "pastel", "japan", "car"),
    *("spring", "summer", "autumn", "village", "mirrorball", "stars", "sunset", "plain", "crystal", "alien"),
}
HALLS = ("concert",), ("club",)
QUIET = "sad", "lonely", "calm", "ambient", "sacred", "lullaby"
LIVELY = "dance", "happy", "concert", "club", "rave", "crowd", "fast"

SectionScene = tuple[str, str]  # a section's label, and a scene that it shows


def cast_scenes(
    arc: Arc,
    identity: Identity,
    director: Director,
    cards: Sequence[SceneCard],
    spans: Sequence[tuple[float, float]],
    rng: Rng,
) -> list[str]:
    """Return a scene's name for each (start, end) in `spans`.

    Sections with the same label open in the same home scene, and cut away to a second scene after a long
    stay. Neighbouring sections share neither, so every boundary shows, unless the theme names that location.
    One scene is reserved for the climax.
    """
    sections = arc.score.sections
    named = {card.name for card in cards if _fit(card, identity) >= NAMED}
    shaders = [card for card in cards if card.kind == "shader" and card.name not in named]
    cards = [card for card in cards if card not in shaders] or cards
    shaders = [card for card in shaders if _in_repertoire(card, identity, rng)]
    stays = {card.name for card in cards if card.name in named and isinstance(card, LocationCard)}
    labels = [section.label for section in sections]
    setting = {card.name: card.name if card.name in named else card.resembles or card.name for card in cards}
    used: Counter[str] = Counter()

    def choose(name: str, tension: float, avoided: Collection[str | None], selectivity: float = 8) -> str:
        # Named scenes take turns among themselves, and so do the others.
        least = {
            scene: min(used[setting[it]] for it in setting if (it in named) == (scene in named))
            for scene in setting
        }
        excluded = {setting[each] for each in avoided if each}
        weights = {
            card.name: _weight(card, identity, director, tension, rng, selectivity)
            * (1e-18 if setting[card.name] in excluded else 1)
            * 0.03 ** min(used[setting[card.name]] - least[card.name], 2)
            for card in cards
        }
        chosen = rng.weighted(name, weights)
        used[setting[chosen]] += 1
        return chosen

    def neighbours(label: str) -> list[str]:
        return [each for pair in pairwise(labels) if label in pair for each in pair]

    climax_scene, peak = choose("spectacle", 1.0, (), selectivity=30), arc.section_at(arc.climax[0])
    reserved: str | None = climax_scene
    if any(card.name == climax_scene and _fit(card, identity) >= SUITED for card in cards):
        reserved = None  # it should be seen from the start
        used.clear()
    # A climax whose label occurs once opens in that scene. A repeated one opens at home and then cuts to it.
    homes = {labels[peak]: climax_scene} if peak and labels.count(labels[peak]) == 1 else {}
    for label, level in zip(labels, arc.levels, strict=True):
        if label not in homes:
            avoided = {reserved, *map(homes.get, neighbours(label))} - stays
            homes[label] = choose(f"scene {label}", level, avoided)
    cutaways: dict[str, str] = {}

    def cutaway(label: str) -> str:
        if label not in cutaways:
            near = [scenes.get(each) for each in (label, *neighbours(label)) for scenes in (homes, cutaways)]
            level = arc.levels[labels.index(label)]
            cutaways[label] = choose(f"cutaway {label}", level, {reserved, *near})
        return cutaways[label]

    def label_of(span: tuple[float, float]) -> str:
        return labels[arc.section_at(sum(span) / 2)]

    scenes = []
    for label, run in groupby(spans, label_of):
        stayed, away, section = 0.0, 0.0, -1
        for start, end in run:
            before, section = section, arc.section_at((start + end) / 2)
            opens = section != before
            if not opens and arc.act((start + end) / 2) == "climax" and homes[label] != climax_scene:
                scenes.append(climax_scene if away < LONGEST_STAY else homes[label])
                away = (away + end - start) * (away < LONGEST_STAY)
            elif opens or stayed < LONGEST_STAY or away >= CUTAWAY_SECONDS:
                scenes.append(homes[label])
                stayed, away = (0 if away else stayed) + end - start, 0
            else:
                scenes.append(cutaway(label))
                away += end - start
    parts = list(zip(map(label_of, spans), scenes, strict=True))
    abstract = _shader_replacements(arc, identity, director, shaders, parts, spans, climax_scene, rng)
    return [abstract.get(part, part[1]) for part in parts]


def themed(cards: Sequence[SceneCard], identity: Identity) -> list[SceneCard]:
    """Return the scenes that the theme allows. Once it asks for some places, others are left out."""
    allowed = identity.theme.allowed({card.name: _shown(card, identity) for card in cards})
    cards = [card for card in cards if card.name in allowed]
    suited = [card for card in cards if _fit(card, identity) >= SUITED]
    locations = sum(isinstance(card, LocationCard) for card in suited)
    if not _ground_fit(identity) and locations < 2 and all(_fit(card, identity) < NAMED for card in cards):
        return cards
    if locations >= 3:  # enough for a film
        return [card for card in cards if card in suited or not card.tags]
    return [card for card in cards if _fit(card, identity) or OPEN_GROUND in card.tags or not card.tags]


def repertoire(cards: Sequence[SceneCard], identity: Identity, added: Collection[str]) -> list[SceneCard]:
    """Return what a film may show: locations, the scenes that are `added`, and those that it needs.

    It needs a scene for a named thing that no location shows, and any scene if it has no location.
    """
    cards = themed([card for card in cards if card.cast and card.ground], identity)
    cards = [card for card in cards if card.repertoire or _fit(card, identity) >= NAMED] or cards
    if not (locations := [card for card in cards if isinstance(card, LocationCard)]):
        return cards
    covered = {tag for card in locations for tag in card.all_tags}
    needed = [
        card for card in cards if any(identity.theme.fit([it]) >= NAMED for it in {*card.all_tags} - covered)
    ]
    return [card for card in cards if card in (*locations, *needed) or card.name in added]


def location_weight(card: SceneCard, identity: Identity) -> float:
    """Return how well a location suits the song and its theme."""
    suited = affinity(identity.personality, card.suits) ** 1.5 * card.worlds.get(identity.world, 1)
    return suited * NAMED_ODDS ** _fit(card, identity)


def named_locations(cards: Sequence[SceneCard], identity: Identity) -> list[SceneCard]:
    """Return as few locations as show the places that `about` names, the most fitting first."""
    wanted = {tag for tag, weight in identity.theme.tags.items() if weight >= NAMED} - DRESSING
    named: list[SceneCard] = []
    while showing := [it for it in cards if isinstance(it, LocationCard) and wanted & {*it.all_tags}]:
        # A location's first tag is the place that it is, so that counts for more.
        best = max(showing, key=lambda it: _fit(it, identity) + 0.5 * (it.all_tags[0] in wanted))
        named.append(best)
        wanted -= {*best.all_tags}
    return named


def venues(
    cards: Sequence[SceneCard], identity: Identity, taken: Collection[str], rng: Rng, *, has_band: bool
) -> list[SceneCard]:
    """Return where the performance is: in the scenes, and in locations other than those `taken`.

    A film whose places are named stays in them, and adds only a stage or a club that suits its genre.
    Otherwise a song that `has_band` always has a stage.
    """
    scenes = [card for card in cards if not isinstance(card, LocationCard)]
    if named := named_locations(cards, identity):
        halls = [card for card in cards if card not in named and card.tags[:1] in HALLS]
        halls = [card for card in halls if identity.theme.fit({*card.tags} - DRESSING) >= SUITED]
        best = sorted(halls, key=lambda card: -location_weight(card, identity))[: not is_quiet(identity)]
        return [*scenes, *named, *best]
    weights = {card.name: location_weight(card, identity) ** 1.5 for card in cards if card not in scenes}
    others = [name for name in rng.ranked("locations", weights) if name not in taken]
    if has_band:
        others.sort(key=lambda name: not any(it.name == name and it.tags[:1] == HALLS[0] for it in cards))
    chosen = others[: LOCATIONS_A_FILM - len(taken)]
    return [card for card in cards if card in scenes or card.name in chosen] or [*cards]


def is_quiet(identity: Identity) -> bool:
    """Whether `about` asks for a film without crowds."""
    return identity.theme.fit(QUIET) >= max(SUITED, identity.theme.fit(LIVELY))


def _shown(card: SceneCard, identity: Identity) -> Tags:
    """Return the tags that can rule a scene out. A road that is named is still a road without its neon."""
    if isinstance(card, LocationCard) and identity.theme.fit(card.tags) >= NAMED:
        return card.tags[:1]  # the rest are what it can show, and a forest without snow is still a forest
    own = tuple(tag for tag in card.tags if tag not in WORLD_STYLES)
    return own if identity.theme.fit(own) >= NAMED else card.tags


def _fit(card: SceneCard, identity: Identity) -> float:
    return identity.theme.fit(card.all_tags) + GROUND_SHARE * _ground_fit(identity) * (
        OPEN_GROUND in card.tags
    )


def _ground_fit(identity: Identity) -> float:
    return identity.theme.fit(GROUNDS[identity.ground].tags) if identity.ground else 0.0


def _shader_replacements(
    arc: Arc,
    identity: Identity,
    director: Director,
    shaders: Sequence[SceneCard],
    parts: Sequence[SectionScene],
    spans: Sequence[tuple[float, float]],
    climax_scene: str,
    rng: Rng,
) -> dict[SectionScene, str]:
    """Return a different shader for each of some parts. The opening and the climax keep their scenes."""
    seconds: dict[SectionScene, float] = {}
    moments: dict[SectionScene, float] = {}
    for part, (start, end) in zip(parts, spans, strict=True):
        seconds[part] = seconds.get(part, 0) + end - start
        moments.setdefault(part, (start + end) / 2)
    # A part's draw is named by its order in its section, so that a new model scene changes no draw.
    names = {
        part: f"{part[0]} {sum(it[0] == part[0] for it in list(seconds)[:index])}"
        for index, part in enumerate(seconds)
    }
    late = (part for part, (_, end) in zip(parts, spans, strict=True) if end > arc.climax[0])
    kept = parts[0], next(late, parts[0])
    free = {name: part for part, name in names.items() if part not in kept and part[1] != climax_scene}

    abstract: dict[SectionScene, str] = {}
    wanted = director.abstraction * arc.score.duration
    for name in rng.ranked("abstract", dict.fromkeys(free, 1.0)):
        part = free[name]
        tension = arc.tension(moments[part])
        unused = [it for it in shaders if it.name not in abstract.values()]
        weights = {card.name: _weight(card, identity, director, tension, rng) for card in unused}
        if seconds[part] < 2 * wanted and any(weights.values()):  # this gets nearer to the wanted total
            abstract[part] = rng.weighted(f"shader {name}", weights)
            wanted -= seconds[part]
    return abstract


def _in_repertoire(card: SceneCard, identity: Identity, rng: Rng) -> bool:
    return bool(_fit(card, identity)) or rng.chance(f"repertoire {card.name}", card.repertoire)


def _weight(
    card: SceneCard, identity: Identity, director: Director, tension: float, rng: Rng, selectivity: float = 8
) -> float:
    fit, (form, genre) = _fit(card, identity), split_affinity(identity.personality, card.suits)
    if isinstance(card, LocationCard):  # which is among the song's few already
        odds, genre = LOCATION_ODDS, max(genre, 2 * OTHER_GENRE)
    else:
        odds = director.families.get(card.family, 1) * (PLAIN_ODDS if OPEN_GROUND in card.tags else 1)
    return (
        odds
        * (1 if _in_repertoire(card, identity, rng) else 1e-4)
        * (0.3 + form)
        * (1 if fit >= NAMED else genre if genre > OTHER_GENRE else 1e-9)
        * NAMED_ODDS ** min(fit, 1.2)
        * 2 ** (-selectivity * card.misfit(tension) ** 2)
        * card.worlds.get(identity.world, 1)
    )
