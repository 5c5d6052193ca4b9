from fractions import Fraction

import numpy as np
import pytest
from coloraide import Color
from staging import GROUNDS, SCENES, identity_of, plan_of, takes_of

from songstage.engine.actors.cast import cast_actors
from songstage.engine.direction.directors import DIRECTORS
from songstage.engine.direction.steering import Repertoire, SectionSteering
from songstage.engine.errors import UserError
from songstage.engine.look.colours import colours_of, palette_from
from songstage.engine.look.identify import restyled, with_company_cast
from songstage.engine.look.palette import short_way
from songstage.engine.look.worlds import WORLDS
from songstage.engine.metrics.flash import measure_flash
from songstage.engine.metrics.reduce import sample_frame
from songstage.engine.render.device import open_device
from songstage.engine.render.renderer import Renderer


def cut(plan):
    return [(shot.start, shot.scene, shot.size, shot.seed) for shot in plan.shots]


def lights(colours):
    """The lightness, chroma and hue of every colour that any world makes of them."""
    palette = palette_from(colours)
    for world in WORLDS.values():
        for tension, journey in (0.1, 1.0), (1.0, 0.0):
            for name, value in world.light(palette.travelled(journey), tension):
                if name.endswith("_colour") and any(value):
                    yield Color("srgb-linear", np.divide(value, max(1, *value))).convert("oklch").coords()


@pytest.mark.parametrize("seed", range(4))
def test_avoiding_a_scene_changes_only_the_shots_that_showed_it(seed):
    plain = plan_of(seed)
    barred = plain.shots[0].scene
    for before, after in zip(
        plain.shots, plan_of(seed, scenes=Repertoire(avoid=[barred])).shots, strict=True
    ):
        assert after.scene != barred
        same = {"start", "end", "size", "tension", "seed"} if before.scene == barred else None
        assert after.model_dump(include=same) == before.model_dump(include=same)


@pytest.mark.parametrize("seed", range(4))
def test_every_scene_to_use_is_shown_and_no_other_even_after_a_reroll(seed):
    wanted = Repertoire(use=SCENES[:3], avoid=SCENES[:1])
    assert {shot.scene for shot in plan_of(seed, scenes=wanted).shots} == set(SCENES[1:3])
    rerolls = {section: SectionSteering(reroll=section + 1) for section in range(7)}
    assert {shot.scene for shot in plan_of(seed, scenes=wanted, sections=rerolls).shots} <= set(SCENES[1:3])


def test_a_pin_beats_avoid_and_no_scene_at_all_is_refused():
    pinned = plan_of(
        0, scenes=Repertoire(avoid=["assembly"]), sections={2: SectionSteering(scene="assembly")}
    )
    assert {shot.section for shot in pinned.shots if shot.scene == "assembly"} == {2}
    with pytest.raises(UserError, match="leave no scene"):
        plan_of(0, scenes=Repertoire(avoid=GROUNDS))


def test_a_director_sets_the_pace():
    plans = {director.name: plan_of(0, director=director.name) for director in DIRECTORS}
    assert [plan.director for plan in plans.values()] == list(plans)
    assert len(plans["kinetic"].shots) > 1.5 * len(plans["contemplative"].shots)
    assert plans[plan_of(0).director] == plan_of(0)


def test_intensity_moves_the_tension_and_leaves_the_cut():
    low, own, high = (plan_of(2, intensity=intensity) for intensity in (0, 0.5, 1))
    assert own == plan_of(2)
    assert cut(low) == cut(own) == cut(high)
    for quiet, plain, loud in zip(low.shots, own.shots, high.shots, strict=True):
        assert quiet.tension <= plain.tension < loud.tension <= 1
        assert quiet.liveliness < plain.liveliness == loud.liveliness == 1
    assert max(high.shots, key=lambda shot: shot.tension).act == "climax"


def test_the_most_that_can_be_asked_for_does_not_flash():
    device, fps = open_device(), Fraction(30)
    renderer = Renderer(device, (128, 72), "draft")
    for world, colours in ("afterglow", ["red"]), ("poster", ["black", "white"]):
        takes = takes_of(restyled(identity_of(1), world, colours), 200.0, intensity=1, director="kinetic")
        take = next(take for take in takes if take.shot.lands_drop)
        frames = []
        for frame in range(45):
            renderer.draw(take, take.shot.start + frame / 30, 1 / 30)
            frames.append(sample_frame(renderer.yuv()))
        assert measure_flash(frames, fps).worst <= 3
    device.context.release()


@pytest.mark.parametrize("world", WORLDS)
def test_a_world_or_colours_leave_the_bodies_alone(world):
    own = identity_of(5)
    assert restyled(own, own.world, ()) == own
    for colours in (), ("teal",):
        other = restyled(own, world, colours)
        assert other.world == world
        assert other.model_copy(update={"world": own.world, "palette": own.palette}) == own


def test_a_company_has_one_cast_whatever_the_song():
    def cast(seed, *company):
        return cast_actors(with_company_cast(identity_of(seed, world="haze"), *company).as_cast())

    assert cast(0, "album", 0) == cast(1, "album", 0)
    assert cast(0, "album", 0) not in (cast(0, "other", 0), cast(0, "album", 1))


@pytest.mark.parametrize("colours", [["black"], ["white"], ["black", "grey", "white"]])
def test_greys_give_no_colour(colours):
    assert max(chroma for _, chroma, _ in lights(colours)) < 0.02


@pytest.mark.parametrize("colours", [["blue", "orange"], ["magenta", "#39ff14"], ["black", "red"]])
def test_no_world_shows_a_hue_that_the_artist_did_not_choose(colours):
    chosen = [Color(colour).convert("oklch")["h"] for colour in colours if colour != "black"]
    vivid = [hue for _, chroma, hue in lights(colours) if chroma > 0.08]
    strays = np.array([[abs(short_way(hue, own)) for own in chosen] for hue in vivid])
    assert strays.min(axis=1).max() < 40
    assert (strays.min(axis=0) < 5).all()


def test_a_small_vivid_mark_on_a_dull_cover_becomes_the_accent():
    pixels = np.tile(np.array([20, 30, 70, 255], np.uint8), (10_000, 1))
    pixels[:150] = 255, 120, 0, 255
    pixels[150:5000] = 0, 255, 0, 0  # transparent
    assert colours_of(pixels) == ("#141e46", "#141e46", "#ff7800")
