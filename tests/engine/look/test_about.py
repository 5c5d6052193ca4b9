from collections import Counter

import pytest
from staging import song, summary

from songstage.engine.actors.archetypes import plans_of
from songstage.engine.actors.cast import cast_actors
from songstage.engine.actors.kit.bases import TAGS
from songstage.engine.direction.directors import director_for
from songstage.engine.direction.plan import direct
from songstage.engine.direction.steering import Repertoire, SectionSteering, Steering
from songstage.engine.locations.catalog import location_cards
from songstage.engine.look.about import read_about
from songstage.engine.look.identify import identify, restyled
from songstage.engine.look.identity import Identity
from songstage.engine.look.phrases import meant_by, words_of
from songstage.engine.look.theme import NO_THEME
from songstage.engine.look.vocabulary import entries, grammar
from songstage.engine.look.worlds import WORLDS
from songstage.engine.scenes.catalog import card_named, cards
from songstage.engine.scenes.tagged import shown_by, tagged

SEEDS = range(4)
METAL = {
    "tempo": 170,
    "noisiness": 0.9,
    "dynamic_range": 0.1,
    "mood": 0.2,
    "electronic": 0.35,
    "harshness": 0.9,
}
TRANCE = METAL | {"tempo": 145, "mood": 0.5, "electronic": 0.9, "harshness": 0.55}
FOLK = {"tempo": 90, "noisiness": 0.3, "mood": 0.75, "electronic": 0.15, "harshness": 0.2, "space": 0.3}


def described(text, seed=0, heard=TRANCE):
    return identify(summary(**heard), seed, "song", read_about(text).theme)


def shots_of(identity, **steering):
    return direct(song()[0], identity, cards(), Steering(**steering)).shots


def share(shots, scenes):
    return sum(shot.end - shot.start for shot in shots if shot.scene in scenes) / shots[-1].end


@pytest.mark.parametrize(
    ("text", "wanted", "refused"),
    [
        ("folk, warm, a lake at dawn, no sci-fi", "folk warm lake dawn", "sci-fi"),
        ("WOLVES & Butterflies!! Café", "wolf moth cafe", ""),
        ("burning cities, darker, dreamily, starring", "fire city dark dreamy stars", ""),
        ("Hip Hop / lofi; sun-rise", "hip-hop lo-fi dawn", ""),
        ("black metal", "metal", ""),
        ("a forest without rain or snow", "forest", "rain snow"),
        ("no rain, snow or fog, warm", "warm", "rain snow fog"),
        ("no rain, snow", "snow", "rain"),
        ("nothing scary. Not too fast but bright", "happy", "eerie fast"),
        ("nothing but stars", "stars", ""),
        ("a city with no people at night", "city night", "person"),
        ("I don\N{RIGHT SINGLE QUOTATION MARK}t want a robot or a spaceship", "", "robot spaceship"),
        ("a starless night, neon-free", "night", "stars neon"),
        ("cool and modern, no hard cuts", "modern", "fast"),
        ("1959, 1984, the 1990s, 2024, 3000", "period synthwave nostalgic sci-fi", ""),
        ("staring, caring, a corner, being", "", ""),
        ("sealed in, hounded, bearing it", "", ""),
        ("seals, howling", "whale wolf", ""),
        ("she doesn't stop until the ocean", "sea", ""),
        ("parking garages, my boss, her own house", "street person home", ""),
    ],
)
def test_a_text_is_read_as_people_type_it(text, wanted, refused):
    reading = read_about(text)
    assert (list(reading.wanted), list(reading.refused)) == (wanted.split(), refused.split())


def test_wording_and_unknown_words_do_not_change_the_theme():
    one, other = (
        read_about("a red and black lake at dawn"),
        read_about("Sunrise; ponds, black, xyzzy, CRIMSON"),
    )
    assert one.theme.digest() == other.theme.digest()
    assert (one.unknown, other.unknown) == ([], ["xyzzy"])
    assert read_about("xyzzy 湖").theme == NO_THEME


def test_lyrics_are_weighed_by_count_and_never_negate():
    reading = read_about(
        "no snow", lyrics="no river, no river, no river, no river\nrock the desert snow xyzzy"
    )
    assert reading.theme.tags["river"] == 2 * reading.theme.tags["desert"]
    assert ({*reading.wanted}, reading.theme.avoided, reading.unknown) == ({"river", "desert"}, ("snow",), [])


def test_the_vocabulary_and_the_declared_tags_agree():
    known = entries()
    words = [word for tag, it in known.items() for word in (tag, *it.words)]
    counts = Counter(map(words_of, [*words, *(word for _, listed in grammar() for word in listed)]))
    assert [word for word, count in counts.items() if count > 1] == []
    assert {
        tag for it in known.values() for tag in (*it.like, *it.suggests, *it.covers, *it.hides, *it.excludes)
    } <= {*known}
    assert {tag for things in tagged().values() for tags in things.values() for tag in tags} <= {*known}
    for tag in known:
        theme = read_about(tag).theme
        assert theme.colours or any(map(shown_by, theme.tags)) or theme.traits, tag


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_named_shows(seed):
    identity = described("a stag by a lake at night in the rain, red and black", seed)
    shots = shots_of(identity)
    assert (cast_actors(identity).actors[0].plan, identity.world) == ("stag", "nocturne")
    assert identity.palette.colour_tags() == ("red",)
    for shot in shots:
        tags = card_named(shot.scene).tags
        assert {"water", "river"} & {*tags} or (
            shot.lighting.ground_wetness > 1 and {"plain", "portrait", "march"} & {*tags}
        )
        assert [it.params["weather"] for it in shot.layers if it.scene == "particles"] == [2]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("text", "scenes"),
    [
        ("a lake", {"terrain", "rift"}),
        ("downtown", {"city", "street"}),
        ("a desert highway", {"synthwave-corridor"}),
        ("a desert highway, no neon or synthwave", {"synthwave-corridor"}),
        ("running", {"synthwave-corridor"}),
    ],
)
def test_a_named_place_opens_the_film_and_fills_much_of_it(text, scenes, seed):
    shots = shots_of(described(text, seed, METAL))
    assert shots[0].scene in scenes
    assert share(shots, scenes) > 0.25


def located_shots(text, seed, heard):
    return direct(song()[0], described(text, seed, heard), cards(), Steering(), location_cards()).shots


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("text", "location"),
    [("a forest without snow", "forest"), ("a lake, no boats", "lake"), ("God carried me", "nave")],
)
def test_a_location_that_is_asked_for_is_the_one_seen_most(text, location, seed):
    seconds = Counter()
    for shot in located_shots(text, seed, FOLK):
        seconds[shot.title] += shot.end - shot.start
    assert seconds[location] >= 0.8 * max(seconds.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_feeling_leaves_out_the_locations_that_do_not_suit_it(seed):
    assert {shot.title for shot in located_shots("heartbreak", seed, TRANCE)} == {"room", "lake", "forest"}


@pytest.mark.parametrize("seed", SEEDS)
def test_an_abstract_body_leads_only_when_it_is_asked_for(seed):
    def archetype(text):
        return cast_actors(described(text, seed)).actors[0].archetype

    assert {archetype(text) for text in ("a sunny castle", "stars", "holy")} <= {"figure", "creature"}
    assert archetype("abstract shapes") == "geodesic"
    assert archetype("a jellyfish") == "monolith"


@pytest.mark.parametrize("seed", range(8))
def test_what_is_negated_is_never_cast(seed):
    identity = described("no sci-fi, animals, water or purple. Without rain. Not fast", seed)
    shots = shots_of(
        identity, sections={2: SectionSteering(reroll=1)}, scenes=Repertoire(avoid=("assembly",))
    )
    actors = cast_actors(identity).actors
    shown = {
        *WORLDS[identity.world].tags,
        *identity.palette.colour_tags(),
        *director_for(identity).tags,
        *(tag for shot in shots for scene in shot.scenes for tag in card_named(scene).tags),
        *(tag for it in actors if it.role != "vehicle" for tag in plans_of(it.archetype)[it.plan].tags),
        *(tag for it in actors for tag in TAGS[it.kit]),
    }
    assert not shown & {
        "sci-fi",
        "space",
        "animal",
        "flight",
        "glider",
        "water",
        "river",
        "pool",
        "purple",
        "fast",
    }
    assert all(shot.lighting.ground_wetness == 0 for shot in shots)
    assert all(it.params.get("weather") != 2 for shot in shots for it in shot.layers)


def test_a_film_is_made_even_if_everything_is_negated():
    identity = described(". ".join(f"no {tag}" for tag in entries()))
    assert shots_of(identity) and cast_actors(identity)


def test_one_colour_joins_those_of_a_place():
    assert "yellow" not in described("turquoise").palette.colour_tags()
    assert {"teal", "yellow"} <= {*described("turquoise, tropical").palette.colour_tags()}


def test_a_named_colour_owns_the_film_unless_it_is_a_hint_or_a_creatures():
    def sky(text):
        return read_about(text).theme.colours[:2]

    assert sky("neon, blue") == 2 * entries()["blue"].colours
    assert sky("a red fox in a forest") == sky("a forest, a hint of red") == sky("a forest")
    assert read_about("a forest, a hint of red").theme.colours[2:] == entries()["red"].colours
    assert sky("a psychedelic forest") == sky("psychedelic")


@pytest.mark.parametrize("seed", SEEDS)
def test_weather_chooses_neither_the_hour_nor_the_colours_of_a_place(seed):
    plain, stormy = described("a garden", seed), described("a garden in a storm", seed)
    assert (stormy.world, stormy.palette, stormy.weather) == ("gallery", plain.palette, ("rain", "storm"))
    assert described("a garden at night", seed).world == "nocturne"


def test_passing_weather_comes_only_in_tense_shots():
    identity = described("a garden, a passing storm")
    shots = shots_of(identity)
    wet = [shot.tension for shot in shots if any(it.params.get("weather") == 2 for it in shot.layers)]
    assert identity.weather == ()
    assert 0 < len(wet) < len(shots) / 2
    assert min(wet) >= 0.6


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("text", ["a jazz club at sunset", "1959, a club at sunset"])
def test_a_genre_or_an_era_keeps_out_what_contradicts_it(text, seed):
    identity = described(text, seed)
    assert identity.world != "afterglow"
    assert not share(shots_of(identity), {"synthwave-corridor", "void", "wreckage", "transit"})


def test_what_is_asked_for_is_never_a_contradiction():
    assert share(shots_of(described("jazz in space")), {"void", "wreckage", "transit"}) > 0.25
    assert share(shots_of(described("cosy, mountains")), {"terrain", "rift"}) > 0.25


@pytest.mark.parametrize("seed", SEEDS)
def test_a_room_is_near_and_lamplit(seed):
    identity = described("a coffee shop with cats", seed)
    shots, lead = shots_of(identity), cast_actors(identity).actors[0]
    assert not [shot for shot in shots if card_named(shot.scene).family == "travel"]
    assert sum(shot.size == "wide" for shot in shots[1:-1]) < len(shots) / 5
    assert lead.plan != "stag"
    assert lead.kit in ("lantern", "chalice")


def test_only_a_typo_gets_a_suggestion():
    typos = {"forrest": "forest", "mountian": "mountain", "cemetary": "cemetery", "catedral": "cathedral"}
    assert {word: meant_by(word) for word in typos} == typos
    assert not [*filter(None, map(meant_by, ["lil", "boss", "passing", "foster", "wafer"]))]


def test_params_win_over_the_description():
    identity = restyled(described("night, red, slow, no space"), "gallery", ["teal"])
    plan = direct(song()[0], identity, cards(), Steering(scene="void", director="kinetic"))
    assert (identity.world, identity.palette.colour_tags(), plan.director) == (
        "gallery",
        ("teal",),
        "kinetic",
    )
    assert {shot.scene for shot in plan.shots} == {"void"}


def test_the_audio_alone_separates_genres():
    def worlds(heard):
        return Counter(described("", seed, heard).world for seed in range(20))

    assert worlds(METAL)["eclipse"] + worlds(METAL)["monochrome"] >= 18
    assert worlds(TRANCE)["afterglow"] >= 12
    assert not {*worlds(FOLK)} & {"eclipse", "afterglow", "monochrome", "pixelart"}
    for seed in range(8):
        assert not share(shots_of(described("", seed, FOLK)), {"wreckage", "void", "synthwave-corridor"})


def test_an_identity_that_was_stored_without_a_theme_opens():
    stored = described("").model_dump(exclude={"theme", "ground", "weather"})
    for trait in ("mood", "electronic", "harshness", "swing", "space"):
        del stored["personality"][trait]
    identity = Identity.model_validate(stored)
    assert (identity.theme, identity.ground, identity.weather) == (NO_THEME, None, ())
