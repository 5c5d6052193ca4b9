"""A transition leads from one picture to the next by the bar line, and its frames are pure."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from staging import climax_take, identity_of

from songstage.engine.direction.calming import STEPS
from songstage.engine.direction.staging import Staging
from songstage.engine.direction.transitions import (
    TRANSITIONS,
    transition_frames,
    transition_progress,
    transition_seconds,
)
from songstage.engine.metrics.flash import measure_flash
from songstage.engine.metrics.reduce import sample_frame
from songstage.engine.render import renderer as renderer_module
from songstage.engine.render.renderer import Renderer
from songstage.engine.render.scenery import SceneryCache
from songstage.engine.render.transitions import BOTH_SHOW
from songstage.engine.scenes.calmed import Steps

DRAWN = [name for name, kind in TRANSITIONS.items() if kind.beats]
CUT_AT = 52.0


@cache
def take_of(world, **steering):
    return changed(climax_take(identity_of(2, world=world), **steering), staging=Staging())


def changed(take, **changes):
    return replace(take, shot=take.shot.model_copy(update=changes))


def joined(kind, before=None, after=None):
    before, after = (
        before or take_of("gallery", scene="solo"),
        after or take_of("nocturne", scene="light-bed"),
    )
    incoming = changed(after, start=CUT_AT, end=CUT_AT + 4, transition=kind)
    return replace(changed(before, start=CUT_AT - 4, end=CUT_AT), incoming=incoming)


def time_at(take, progress):
    return CUT_AT - (1 - progress) * transition_seconds(take.shot, take.incoming.shot)


def drawn(renderer, take, t):
    renderer.draw(take, t, 1 / 30)
    return renderer.rgb().astype(float)


@pytest.fixture(scope="module", params=[(426, 240), (240, 426)], ids=["wide", "tall"])
def either_way_up(device, request):
    yield (renderer := Renderer(device, request.param, "draft"))
    renderer.release()


@pytest.fixture(scope="module")
def renderer(device):
    yield (renderer := Renderer(device, (240, 240), "draft"))
    renderer.release()


@given(
    st.sampled_from(list(TRANSITIONS)),
    st.tuples(*[st.floats(0.2, 10)] * 2),
    st.just(0.0) | st.floats(0.25, 1.2),
    st.sampled_from([Fraction(10), Fraction(24), Fraction(30_000, 1001), Fraction(60)]),
)
def test_a_transition_ends_at_the_cut_and_leaves_most_of_the_shot(kind, lengths, beat, fps):
    shot, cut = take_of("gallery", scene="solo").shot, 10 + lengths[0]
    before = shot.model_copy(update={"start": 10, "end": cut, "beat_seconds": beat})
    after = shot.model_copy(update={"start": cut, "end": cut + lengths[1], "transition": kind})
    frames = transition_frames(before, after, fps)
    assert frames.stop == round(cut * fps) and len(frames) <= 0.4 * min(lengths) * fps + 1
    assert bool(frames) == (kind in DRAWN) or min(lengths) < 1
    assert transition_progress(before, after, float((frames.start - 1) / fps)) == 0
    assert all(transition_progress(before, after, float(frame / fps)) < 1 for frame in frames)


@pytest.mark.parametrize("kind", DRAWN)
def test_it_leaves_one_shot_and_reaches_the_other_without_a_jump(either_way_up, kind):
    take = joined(kind)

    def difference(first, second):
        return np.abs(drawn(either_way_up, *first) - drawn(either_way_up, *second)).mean()

    alone, early, late = replace(take, incoming=None), time_at(take, 1e-3), time_at(take, 1 - 1e-3)
    assert difference((take, early), (alone, early)) < 0.3
    assert difference((take, late), (take.incoming, late)) < 0.3
    half_way = time_at(take, 0.55)
    assert min(difference((take, half_way), (shot, half_way)) for shot in (alone, take.incoming)) > 5
    for edge in set(BOTH_SHOW[kind]) - {0, 1}:  # where one shot starts or stops being drawn
        assert difference(*((take, time_at(take, edge + step)) for step in (-1e-4, 1e-4))) < 0.3


@pytest.mark.parametrize("kind", DRAWN)
def test_between_a_bright_and_a_dark_shot_it_does_not_flash(renderer, kind):
    take, frames = joined(kind), []
    for frame in transition_frames(take.shot, take.incoming.shot, Fraction(20)):
        renderer.draw(take, frame / 20, 1 / 20)
        frames.append(sample_frame(renderer.yuv()))
    assert measure_flash(frames, Fraction(20)).worst <= 2


def test_calm_motion_turns_a_whip_into_a_dissolve(renderer):
    whip = Steps(incoming=3).take(joined("whip"))
    t, shots = time_at(whip, 0.5), (replace(whip, incoming=None), whip.incoming)
    pictures = np.array([drawn(renderer, shot, t) for shot in shots])
    mixed = drawn(renderer, whip, t)
    assert (mixed >= pictures.min(axis=0) - 1).all() and (mixed <= pictures.max(axis=0) + 1).all()


def test_dimming_passes_steadily_from_one_step_to_the_next():
    take = joined("dissolve")
    levels = [Steps(6, 1).calming_at(take, time_at(take, it)).brightness for it in np.linspace(0, 1, 9)]
    assert levels == pytest.approx(np.linspace(STEPS[6].brightness, STEPS[1].brightness, 9))


def test_trails_are_the_same_in_sequence_and_alone(renderer):
    trailing = changed(take_of("nocturne", scene="solo"), trails=0.1)
    take = joined("whip", changed(trailing, seed=1), trailing)
    take = changed(take, start=CUT_AT - 0.8)
    frames = transition_frames(take.shot, take.incoming.shot, Fraction(30))
    in_sequence = {frame: drawn(renderer, take, frame / 30) for frame in frames}
    middle = frames[len(frames) // 2]
    assert np.array_equal(drawn(renderer, replace(take), middle / 30), in_sequence[middle])


def test_each_location_is_staged_and_shadowed_once(renderer, monkeypatch):
    calls = []
    for owner, name in (renderer_module, "stage_stack"), (SceneryCache, "_draw_probe"):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, f=original: calls.append(f.__name__) or f(*args))
    take = joined("dissolve", take_of("haze", location="studio"), take_of("inkwash", location="studio"))
    pictures = [drawn(renderer, take, time_at(take, progress)) for progress in (0.2, 0.5, 0.8, 0.2)]
    assert sorted(calls) == ["_draw_probe"] * 2 + ["stage_stack"] * 2
    assert np.array_equal(pictures[0], pictures[-1]) and not np.array_equal(pictures[0], pictures[1])
