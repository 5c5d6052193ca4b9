from dataclasses import replace

import numpy as np
import pytest
from staging import baked, climax_take, identity_of

from songstage.engine.actors.archetypes import plans_of
from songstage.engine.transforms import apply


def starring(archetype, plan, seed=0, **shot):
    take = climax_take(identity_of(seed), scene="procession")
    changes = {"archetype": archetype, "plan": plan, "rig": plans_of(archetype)[plan].rig}
    spec = take.actors["walker"].model_copy(update=changes)
    return replace(
        take, shot=take.shot.model_copy(update=shot), actors={"star": spec}, bodies={"star": baked(spec)}
    )


def track(take, piece, times, *, walking=False):
    """(time, copy, 4, 4)"""
    piece = take.bodies["star"].pieces[piece]
    covered = [take.walked("star", t) if walking else None for t in times]
    troupes = (take.troupe("star", t, (x or 0, 0, 0), covered=x) for t, x in zip(times, covered, strict=True))
    return np.array([next(batch.matrices for batch in troupe if batch.piece is piece) for troupe in troupes])


@pytest.mark.parametrize("plan", plans_of("walker"))
def test_feet_land_on_the_beat_and_stay_planted(plan):
    take = starring("walker", plan)
    beats = 120 + np.arange(4)[:, None] * 0.5 + np.linspace(0, 0.5, 11)
    feet = track(take, "foot", beats.ravel(), walking=True)[..., :3, 3].reshape(4, 11, -1, 3)
    travel = np.linalg.norm(feet - feet[:, :1], axis=-1).max(axis=1)  # (beat, foot)
    planted = travel < 1e-3
    assert np.all(planted.sum(axis=1) == planted.shape[1] / 2)
    assert np.all(planted[1:] != planted[:-1])
    assert travel[~planted].min() > 1


@pytest.mark.parametrize("plan", plans_of("walker"))
def test_legs_stay_joined(plan):
    take = starring("walker", plan)
    pieces, times = take.bodies["star"].pieces, np.linspace(120, 121, 9)
    for upper, lower in (("thigh", "shin"), ("shin", "foot")):
        joint = apply(np.linalg.inv(pieces[upper].mounts), pieces[lower].mounts[:, :3, 3])
        reached = apply(track(take, upper, times, walking=True), joint)
        assert reached == pytest.approx(track(take, lower, times, walking=True)[..., :3, 3], abs=1e-3)


@pytest.mark.parametrize("plan", plans_of("monolith"))
def test_monoliths_open_with_the_story(plan):
    closed, opened = (
        np.concatenate(
            [
                batch.matrices
                for batch in starring("monolith", plan, tension=tension, liveliness=0).troupe(
                    "star", 125, (0, 0, 0)
                )
            ]
        )
        for tension in (0, 1)
    )
    assert np.abs(opened - closed).max() > 0.15


def test_the_geodesic_breathes_as_a_sphere_and_spins_as_a_cube():
    times = np.linspace(124, 126, 9)
    moves = {}
    for state, tension in (("rest", 0.2), ("peak", 1.0)):
        take = starring("geodesic", "faceted", state=state, tension=tension, lands_drop=False, liveliness=0)
        pivot = take.actors["star"].scale * take.bodies["star"].pivot
        tiles = track(take, "tile", times)[..., :3, 3] - pivot
        radius = np.linalg.norm(tiles, axis=-1)
        bearing = np.unwrap(np.arctan2(tiles[:, len(radius[0]) // 2, 1], tiles[:, len(radius[0]) // 2, 0]))
        moves[state] = np.ptp(radius, axis=0).max(), np.ptp(bearing), np.ptp(radius[0]) / radius[0].mean()
    (breath, still, round_), (_, spin, square) = moves["rest"], moves["peak"]
    assert breath > 0.05
    assert still < 1e-3 < 0.2 < spin
    assert round_ < 0.2 < square
