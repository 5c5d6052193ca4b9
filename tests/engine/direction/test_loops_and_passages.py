from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from staging import SCENES, climax_take, identity_of, middle, plan_of, song, takes_of

from songstage.engine.direction.camera import APP_BOTTOM, APP_RIGHT, APP_TOP
from songstage.engine.direction.loop import plan_loop
from songstage.engine.direction.passage import strongest_passage
from songstage.engine.metrics.appeal import frame_appeal
from songstage.engine.scenes.catalog import cards, stage
from songstage.engine.scenes.looping import at_turn

FPS = Fraction(30)


@pytest.mark.parametrize("scene", SCENES)
def test_a_tall_frame_keeps_its_subject_clear_of_the_apps_buttons(scene):
    takes = list(takes_of(identity_of(4), scene=scene))
    for size in ("wide", "medium", "close"):
        for take in [take for take in takes if take.shot.size == size][:3]:
            camera = stage(take)(middle(take.shot)).camera
            axes, lens = camera.view(9 / 16)
            *place, depth = axes @ (camera.subject.centre - camera.position)
            # A close shot crops its subject, whose heart is what must show. No body fills its sphere.
            reach = camera.subject.radius * (0.45 if size == "close" else 0.85)
            (left, bottom), (right, top) = (
                (np.add(place, way * reach) / depth / lens + 1) / 2 for way in (-1, 1)
            )
            assert left > 0 and right < 1 - APP_RIGHT and bottom > APP_BOTTOM and top < 1 - APP_TOP


@pytest.mark.parametrize(("scene", "bpm"), [*((scene, 120.0) for scene in SCENES), ("rose-window", 200.0)])
def test_any_scene_comes_round_to_where_it_began(scene, bpm):
    take = climax_take(identity_of(4), bpm=bpm, scene=scene)
    loop = plan_loop(song(bpm)[0], [take.shot], [], FPS)
    take = replace(take, shot=loop.shot)

    def everything_at(turn):
        looped, t = at_turn(take, loop, turn)
        frame = stage(looped)(t)
        camera, wave = frame.camera, np.cos(2 * np.pi * frame.markings.wave)
        arrays = [camera.position, *camera.view(9 / 16), frame.lamp.power, frame.markings.power, wave]
        return np.concatenate(
            [*arrays, *(a for batch in frame.batches for a in (batch.matrices, batch.glow))], None
        )

    first = everything_at(0)
    assert np.allclose(everything_at(1 - 1e-9), first, atol=1e-4)
    assert not np.array_equal(everything_at(0.5), first)


@pytest.mark.parametrize("bpm", [45.0, 61.0, 120.0, 200.0])
@pytest.mark.parametrize("fps", [FPS, Fraction(24000, 1001)])
def test_a_loop_is_whole_bars_of_a_scene_that_stands(bpm, fps):
    score = song(bpm)[0]
    loop = plan_loop(score, plan_of(1, score, scene="rift").shots, cards(), fps)
    assert 3 <= loop.count / fps <= 8
    assert loop.bars >= 1 and abs(loop.count - loop.bars * 240 / bpm * fps) <= 1
    assert loop.start in score.downbeats
    assert next(card for card in cards() if card.name == loop.shot.scene).family != "travel"


def test_the_strongest_passage_runs_from_bar_to_bar_of_a_chorus():
    score, shots = song()[0], plan_of(1).shots
    start, end = strongest_passage(score, shots, 60, None, None)
    assert (start, end) == (120, 144)
    assert strongest_passage(score, shots, 60, 10.7, 15) == (10, 24)
    assert strongest_passage(score, shots, 60, 160, None) == (160, 168)
    assert strongest_passage(score, shots, 60, 10, 0.5) == (10, 10.5)
    start, end = strongest_passage(score, shots, 59.9, None, 60)
    assert end - start == 58


def test_a_bold_frame_beats_a_flat_a_black_and_a_blown_one():
    y, x = np.mgrid[:72, :128]
    disc = (np.hypot(x - 80, y - 36) < 25)[..., None]
    bold, flat, black, blown = (
        frame_appeal(np.where(disc, *colours).astype("u1"))
        for colours in [
            ((240, 190, 90), (20, 30, 80)),
            ((110, 110, 120), (100, 100, 110)),
            ((240, 190, 90), (0, 0, 0)),
            ((20, 30, 80), (255, 255, 255)),
        ]
    )
    assert bold > max(flat, black, blown) + 0.2
