from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from actor_samples import corners_of, overlap, silhouette

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.kit.bases import BASES, SUITS
from songstage.engine.actors.kit.massing import TRIANGLES, hull, massing
from songstage.engine.actors.mesh.solids import extent_of, materials_of
from songstage.engine.actors.mesh.triangles import areas_of
from songstage.engine.actors.mesh.validation import random_identity
from songstage.engine.actors.shapes import Shapes
from songstage.engine.look.form import Profile
from songstage.engine.look.personality import affinity
from songstage.engine.rng import Rng

MIDDLING = Profile(sides=5, roundness=0.2, elongation=0.5, tilt=0, notch_count=0, notch_depth=0.8, hollow=0.5)
EXTREMES = {
    "sides": (3, 6),
    "roundness": (0, 1),
    "elongation": (0, 1),
    "tilt": (-0.8, 0.8),
    "notch_count": (0, 4),
    "hollow": (0, 1),
}


def shop_for(base, level=0, **changes):
    form = random_identity(0).protagonist
    bare = form.assembly.model_copy(update={"parts": form.assembly.parts[:1]})
    form = form.model_copy(update={"profile": MIDDLING.model_copy(update=changes), "assembly": bare})
    return Shapes(form, Rng(0), level, base)


def views(shop):
    corners = corners_of(massing(shop, 2))
    return np.array([silhouette(corners, azimuth) for azimuth in (0, 0.9)])


def area_of(shape, material):
    return areas_of(corners_of(shape))[materials_of(shape.to_mesh64()) == material].sum()


def test_no_two_bases_share_a_silhouette():
    seen = {name: views(shop_for(name)) for name in BASES}
    assert len(seen) >= 18
    alike = [pair for pair in combinations(seen, 2) if overlap(*map(seen.get, pair)) > 0.7]
    assert not alike


def test_every_base_suits_some_personality():
    personality = random_identity(0).personality
    assert all(0 < affinity(personality, wanted) <= 1 for wanted in SUITS.values())


@pytest.mark.parametrize("base", BASES)
def test_massing_fits_its_budgets_and_always_glows(base):
    for seed in range(3):
        form = random_identity(seed + 3 * list(BASES).index(base)).chorus
        for level, budget in enumerate(TRIANGLES):
            shape = massing(Shapes(form, Rng(0), level, base), 1)
            points = corners_of(shape).reshape(-1, 3)
            assert shape.num_tri() <= budget
            assert area_of(shape, GLOW) > 0.005
            assert np.hypot(*points[:, :2].T).max() <= (0.5 if level else 0.4001)
            assert np.ptp(points[:, 2]) >= (0.65 if level else 0.999)


@pytest.mark.parametrize("base", BASES)
def test_body_is_the_main_material(base):
    shape = massing(shop_for(base), 1)
    assert area_of(shape, BODY) > max(area_of(shape, TRIM), area_of(shape, GLOW))
    assert area_of(shape, TRIM) > 0


@pytest.mark.parametrize("base", BASES)
def test_coarse_levels_keep_the_silhouette(base):
    finest, middle, coarsest = (views(shop_for(base, level)) for level in range(3))
    assert overlap(finest, middle) > 0.65
    assert overlap(finest, coarsest) > 0.4


@pytest.mark.parametrize("base", BASES)
def test_every_part_of_the_profile_moves_the_silhouette(base):
    moved = {
        trait: 1 - overlap(*(views(shop_for(base, **{trait: value})) for value in values))
        for trait, values in EXTREMES.items()
    }
    assert min(moved.values()) > 0.01, moved


def test_the_assembly_adds_accents():
    bare = shop_for("key")
    for seed in range(5):
        form = bare.form.model_copy(update={"assembly": random_identity(seed).chorus.assembly})
        added = any(part.join != "carve" for part in form.assembly.parts[1:])
        assert (massing(replace(bare, form=form), 1).num_tri() > massing(bare, 1).num_tri()) == added


@pytest.mark.parametrize("base", ["moth", "bell"])
def test_a_hull_has_the_size_asked_for(base):
    assert extent_of(hull(shop_for(base), 1.1, 0.4, 0.2)) == pytest.approx((1.1, 0.4, 0.2))


@pytest.mark.parametrize("level", [1, 2])
def test_coarse_linings_are_about_as_large_as_fine_ones(level):
    for make in (
        lambda shop: shop.blade(1, 0.1, lean=(20, -20), inside=GLOW),
        lambda shop: shop.hoop(1, 0.1, 0.1),
    ):
        fine, coarse = (area_of(make(shop_for("key", at)), GLOW) for at in (0, level))
        assert 0.6 < coarse / fine < 1.4
