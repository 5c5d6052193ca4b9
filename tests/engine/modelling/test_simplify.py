import numpy as np
import pytest

from songstage.engine.modelling import shapes
from songstage.engine.modelling.simplify import simplified
from songstage.engine.transforms import rotation, vectors


def spans(mesh):
    a, b, c = mesh.points[mesh.faces].transpose(1, 0, 2)
    return np.cross(b - a, c - a)


@pytest.mark.parametrize("error", [0.002, 0.004])
def test_a_ball_stays_closed_round_and_facing_out(error):
    ball = shapes.sphere(0.15, 64)
    coarse = simplified(ball, error)
    middles = coarse.points[coarse.faces].mean(axis=1)
    assert len(coarse.faces) < len(ball.faces) / 4
    assert 0.15 - np.linalg.norm(middles, axis=1).min() < 4 * error
    assert ((spans(coarse) * middles).sum(axis=1) > 0).all()
    assert np.abs(spans(coarse).sum(axis=0)).max() < 1e-6, "a crack has opened"
    assert (np.sort(coarse.vertices["corner"][coarse.faces]) == (0, 1, 2)).all()


def test_a_sheet_keeps_its_outline():
    coarse = simplified(shapes.plane(1, 1, 20), 0.002)
    assert len(coarse.faces) < 100
    assert spans(coarse)[:, 2].sum() / 2 == pytest.approx(1, abs=0.01)


def test_a_straight_limb_still_bends_at_its_joint():
    limb = shapes.tube(vectors(0, 0, np.linspace(-0.3, 0.3, 41)), 0.04, 12)
    upper = np.clip(0.5 + limb.points[:, 2:] / 0.1, 0, 1)
    limb = limb.skinned([0, 1], np.hstack([1 - upper, upper]))
    bent = np.array([np.eye(4), rotation((1, 0, 0), 1.5)])
    fine, coarse = limb.posed(bent), simplified(limb, 0.004).posed(bent)
    middles = coarse.points[coarse.faces].mean(axis=1)
    assert len(coarse.faces) < len(fine.faces) / 2
    assert np.linalg.norm(middles[:, None] - fine.points, axis=2).min(axis=1).max() < 0.02
