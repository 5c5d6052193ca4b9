from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from staging import summary

from songstage.engine.audio.score import Summary
from songstage.engine.look.about import read_about
from songstage.engine.look.colours import palette_from
from songstage.engine.look.identify import identify, restyled
from songstage.engine.look.palette import Palette, short_way
from songstage.engine.look.worlds import WORLDS
from songstage.engine.metrics.census import SEEDS
from songstage.engine.rng import Rng

# What is heard in twelve real songs of unlike genres, in the order of `Summary`'s fields. The first is metal.
HEARD = (
    (170, 0.9, 0.97, 0.69, 0.13, 0.66, 0.25, 0.15, 1, 0.04, 0.34),
    (120, 0.18, 0.35, 0.55, 0.64, 0.23, 0.71, 0.75, 0.04, 0, 0.55),
    (95, 0.43, 0.57, 0.4, 0.58, 0.51, 0.31, 0.9, 0.15, 0, 0.48),
    (0, 0.19, 0.42, 0.19, 0.95, 0.15, 0.23, 0, 0.07, 0, 0.82),
    (107, 0.81, 0.56, 0.77, 0.43, 0.84, 0.44, 0.62, 0.19, 0.43, 0),
    (146, 0.75, 0.82, 1, 0.35, 1, 0.31, 0.8, 0.44, 0.15, 0),
    (113, 0.69, 0.45, 0.37, 0.73, 0.36, 0.39, 0, 0.14, 0.01, 0.34),
    (108, 0.55, 0.17, 0.36, 0.97, 0.34, 0.49, 0.23, 0, 0, 0.57),
    (88, 0.66, 0.54, 0.62, 0.1, 0.56, 0.97, 0.39, 0.17, 0, 0.27),
    (92, 0.74, 0.57, 0.63, 0.6, 0.53, 0.96, 0.07, 0.22, 0, 0.26),
    (130, 0.21, 0.51, 0.54, 0.55, 0.45, 0.62, 0.9, 0.12, 0, 0.19),
    (95, 0.76, 0.35, 0.21, 0.76, 0.28, 1, 0, 0.08, 0, 0.54),
)
SONGS = [Summary(**dict(zip(Summary.model_fields, heard, strict=True))) for heard in HEARD]
CHIPTUNE = summary(tempo=150, brightness=0.8, busyness=0.8, mood=0.8, electronic=0.95, harshness=0.35)


@cache
def census(song):
    return [identify(song, seed, str(song.tempo)) for seed in range(SEEDS)]


def shares(songs):
    worlds = [identity.world for song in songs for identity in census(song)]
    return {world: count / len(worlds) for world, count in Counter(worlds).items()}


def described(text, seed=0):
    return identify(summary(), seed, "song", read_about(text).theme)


def places(palette):
    return list(dict.fromkeys(palette.at_place(Rng(seed)) for seed in range(30)))


def test_no_world_takes_a_fifth_of_songs_nor_half_of_the_fast_ones_and_most_are_lit():
    every, palette = shares(SONGS), palette_from(["teal"])
    assert every.keys() == WORLDS.keys()
    assert max(every.values()) <= 0.2
    assert max(shares([song for song in SONGS if song.tempo >= 140]).values()) < 0.5
    assert 0.62 < sum(every[name] for name, it in WORLDS.items() if not it.light(palette, 1).drawn) < 0.78


def test_a_medium_goes_to_the_songs_that_it_suits():
    assert shares([CHIPTUNE])["pixelart"] > 0.6
    assert shares(SONGS[:1]).keys() == {"eclipse", "monochrome"}


@pytest.mark.parametrize(
    ("text", "world"),
    [
        ("an ink wash of a lake at night", "inkwash"),
        ("a paper cutout forest at dawn", "papercut"),
        ("pixel art, a city at sunset", "pixelart"),
        ("8-bit", "pixelart"),
        ("a linocut of a fire", "monochrome"),
    ],
)
def test_a_medium_can_be_asked_for(text, world):
    assert described(text).world == world


def test_palettes_vary_and_follow_the_mood():
    palettes = [identity.palette for song in SONGS for identity in census(song)]
    assert len({(it.shade // 30, it.light // 30, it.accent // 30) for it in palettes}) > 100
    assert sum(abs(short_way(it.shade, 315)) < 30 for it in palettes) < len(palettes) / 8
    metal = [identity.palette.colour_tags() for identity in census(SONGS[0])]
    assert metal.count(("red",)) > SEEDS / 3


def test_places_have_their_own_colours_and_one_accent():
    palette = restyled(described(""), "afterglow", ()).palette
    found = places(palette)
    assert len(found) >= 4
    assert {it.accent for it in found} == {palette.accent}
    for one, other in combinations(found, 2):
        turns = abs(short_way(one.shade, other.shade)), abs(short_way(one.light, other.light))
        assert max(turns) > 25 or one.colour_tags() != other.colour_tags()


@pytest.mark.parametrize("seed", range(6))
def test_no_place_has_a_colour_that_is_avoided(seed):
    found = places(described("no blue or purple", seed).palette)
    assert not {tag for it in found for tag in it.colour_tags()} & {"blue", "purple"}


def test_places_only_reweight_the_users_colours():
    own = palette_from(["navy", "orange", "pink"])
    found = places(own)
    assert len(found) > 2
    assert {it.model_copy(update={"strengths": own.strengths}) for it in found} == {own}


def test_a_palette_that_was_stored_without_relatives_still_changes_with_the_place():
    stored = Palette(shade=290, light=35, accent=205, saturation=1, far_shade=262, far_light=310)
    assert len(places(stored)) > 2


@pytest.mark.parametrize("name", WORLDS)
def test_a_location_is_always_lit(name):
    world, palette = WORLDS[name], palette_from(["teal", "gold"])
    own, located = world.light(palette, 0.5), world.light_for_location(palette, 0.5)
    assert not located.printed
    assert located.medium == "print" if own.printed else located == own
