"""The identity effect on real scenes agrees with the eye."""

from dataclasses import replace
from fractions import Fraction

from staging import climax_take, identity_of, middle

from songstage.engine.metrics.colourless import describe_colourless
from songstage.engine.metrics.identity_effect import identity_effect
from songstage.pipeline.film.steps.census import SETUP, standard_shot
from songstage.pipeline.tasks.gl_context import draw


def study(identity, scene):
    take = climax_take(identity, scene=scene)
    second = round(middle(take.shot))
    standard = replace(take, shot=standard_shot(take.shot, second))
    return describe_colourless(draw(standard, 30 * second, Fraction(30), SETUP).rgb())


def test_one_flower_and_one_planet_for_all_songs_move_less_than_each_songs_own_bodies():
    identities = [
        identity_of(seed, world=world) for seed, world in enumerate(("nocturne", "gallery", "haze"))
    ]
    scenes = ("corolla", "transit", "assembly")
    songs = {it.world: {scene: study(it, scene) for scene in scenes} for it in identities}
    moved = identity_effect(songs).subjects
    assert max(moved["corolla"], moved["transit"]) < 0.75 * moved["assembly"], moved
