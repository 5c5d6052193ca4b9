"""How directors cast shaders and overlays, and what users may ask of them."""

from statistics import fmean

import pytest
from staging import identity_of, plan_of, song

from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.plan import direct
from songstage.engine.direction.steering import Repertoire, Steering
from songstage.engine.errors import UserError
from songstage.engine.scenes.catalog import cards

MODELS = [card for card in cards() if card.kind == "model"]
OVERLAYS = [card for card in cards() if not card.ground]
SHADERS = [
    SceneCard(name=f"shader-{index}", kind="shader", family="tunnel", about="", hosts=0.5)
    for index in range(6)
]


def shots_with(seed, *more):
    return direct(song()[0], identity_of(seed), [*MODELS, *more], Steering()).shots


def layers_of(shot):
    return [layer.scene for layer in shot.layers]


def test_shaders_get_about_a_sixth_of_a_film_and_leave_the_other_shots_alone():
    shares, hosted = [], []
    for seed in range(12):
        pairs = list(zip(shots_with(seed), shots_with(seed, *SHADERS), strict=True))
        taken = [after for before, after in pairs if before != after]
        assert all(shot.scene.startswith("shader") and shot.start > 0 for shot in taken)
        shares.append(sum(shot.end - shot.start for shot in taken) / song()[0].duration)
        hosted += [layers_of(shot) == ["solo"] for shot in taken]
    assert 0.12 < fmean(shares) < 0.21 and max(shares) < 0.37
    assert 0.2 < fmean(hosted) < 0.8


def test_overlays_change_nothing_but_layers_and_the_line_is_rare():
    seen = []
    for seed in range(20):
        shots = shots_with(seed, *OVERLAYS)
        assert tuple(shot.model_copy(update={"layers": ()}) for shot in shots) == shots_with(seed)
        assert not any(shot.trails or shot.motion_blur for shot in shots)
        seen += map(layers_of, shots)
    particles, line = (fmean(name in names for names in seen) for name in ("particles", "activity-line"))
    assert 0 < line < 0.12 < particles < 0.5


def test_the_weather_follows_the_world():
    def weather(world):
        plan = direct(song()[0], identity_of(0, world=world), cards(), Steering(layers=["particles"]))
        return plan.shots[0].layers[0].params["weather"]

    assert [weather(world) for world in ("haze", "eclipse", "nocturne")] == [0, 1, 2]


def test_a_section_beats_its_song_and_changes_nothing_else():
    own = {"scene": "assembly", "layers": "particles", "params": {"particles": {"size": 2, "wind": 1}}}
    asked = {
        "layers": ["particles", {"scene": "light-bed", "opacity": 0.5, "params": {"glow": 0.5}}],
        "params": {"particles": {"size": 0.5}},
        "trails": 1,
    }
    for before, after in zip(
        plan_of(0, **own).shots, plan_of(0, **own, sections={2: asked}).shots, strict=True
    ):
        assert (before == after) == (before.section != 2)
        if after.section == 2:
            particles, mist = after.layers
            assert (particles.params["size"], particles.params["wind"], after.trails) == (0.5, 1, 1)
            assert (mist.blend, mist.opacity, mist.params["glow"]) == ("screen", 0.5, 0.5)


def test_the_protagonist_stays_over_a_shader_unless_it_is_sent_away():
    def shown(**steering):
        return {name for shot in plan_of(0, scene="light-bed", **steering).shots for name in layers_of(shot)}

    assert shown(layers=["particles"]) == {"solo", "particles"}
    assert shown(layers=[]) == set()
    assert shown(layers=["murmuration"]) == {"murmuration"}
    assert shown(scenes=Repertoire(avoid=["solo", *(card.name for card in OVERLAYS)])) == set()


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"layers": ["particle"]}, "layers.0: there is no scene called 'particle'; did you mean 'particles'"),
        ({"params": {"particles": {"rain": 1}}}, "no param called 'rain'; it has weather, "),
        ({"params": {"particles": {"size": 9}}}, "params.particles.size should be from 0.5 to 2.5, not 9"),
        ({"sections": {1: {"params": {"nope": {}}}}}, "sections.1.params: there is no scene called 'nope'"),
        ({"layers": {"scene": "particles", "blend": "depth"}}, "only a model scene can blend by depth"),
        ({"layers": {"scene": "solo", "blend": "depth", "opacity": 0.5}}, "its opacity should be 1"),
    ],
)
def test_a_wrong_wish_is_named(asked, message):
    with pytest.raises(UserError, match=message):
        plan_of(0, **asked)
