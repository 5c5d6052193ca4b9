"""Each kind of forest, meadow, dunes, lake and sea bed."""

import numpy as np
import pytest
from staging import climax_take, identity_of, middle

from songstage.engine.locations.library import dunes, forest, lake, meadow, undersea
from songstage.engine.locations.parts.land.seasons import SEASONS, season_of
from songstage.engine.locations.site import Site
from songstage.engine.look.about import read_about
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.located import located

ASKED_BY = {
    forest: {"birch": "birch woods", "redwood": "redwoods", "oak": "an oak", "bamboo": "a bamboo forest"},
    meadow: {"wildflowers": "wildflowers", "wheat": "a wheat field", "lavender": "lavender fields"},
    dunes: {"ruins": "ruins in the desert", "camp": "an oasis", "snow": "a blizzard"},
    lake: {"northern": "a mountain lake", "bayou": "a swamp", "festival": "lanterns", "harbour": "a harbour"},
    undersea: {
        "kelp": "seaweed",
        "reef": "a coral reef",
        "wreck": "a shipwreck",
        "temple": "an underwater temple",
        "abyss": "the deep sea",
    },
}
KINDS = [(it.__name__.split(".")[-1], kind, ASKED_BY[it][kind]) for it in ASKED_BY for kind in it.KINDS]


def take_about(text, location):
    return climax_take(identity_of(5, theme=read_about(text).theme), location=location)


@pytest.mark.parametrize(("location", "kind", "text"), KINDS)
def test_words_choose_a_kind_that_is_sound(monkeypatch, location, kind, text):
    chosen, choose = [], Site.kind
    monkeypatch.setattr(Site, "kind", lambda site, kinds: chosen.append(choose(site, kinds)) or chosen[-1])
    take = take_about(text, location)
    place, t = located(take).place, middle(take.shot)
    assert chosen == [kind]
    # A zero normal or a flattened copy is shaded as NaN, which bloom spreads into a black block.
    for prop in (part for part in (*place.parts, *place.moving(t)) if isinstance(part, Prop)):
        assert (np.abs(np.linalg.det(prop.copies)) > 1e-12).all()
        for mesh in filter(None, (prop.mesh, prop.coarse)):
            assert (np.linalg.norm(mesh.normals[mesh.faces], axis=-1) > 0.5).all()


def test_winter_woods_are_still_under_snow_at_the_climax():
    take = take_about("winter woods", "forest")
    assert season_of(Site(take.identity, take.shot, take.rhythm)) is SEASONS["snow"]
