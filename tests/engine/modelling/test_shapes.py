import numpy as np
import pytest
from manifold3d import Manifold

from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop, seen_from
from songstage.engine.transforms import aimed, apply, placed

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
# Closed meshes, and their volumes.
SOLIDS = {
    "sphere": (shapes.sphere(2, 96), 32 * np.pi / 3),
    "cylinder": (shapes.cylinder(1, 3, 96), 3 * np.pi),
    "torus": (shapes.torus(3, 0.5, 96, 48), 1.5 * np.pi**2),
    "box": (shapes.box((1, 2, 3)), 6),
    "bevelled box": (shapes.box((1, 2, 3), 0.02), 6),
    "moulding": (shapes.sweep(shapes.arc(5, 0, 2 * np.pi, 96), SQUARE), 40 * np.pi),
    "wall": (shapes.slab([2 * SQUARE[:4], SQUARE[:4]], 0.5), 6),
    "solid": (shapes.solid(Manifold.cube((2, 2, 2)) - Manifold.cube((1, 1, 1))), 7),
    "mirrored copies": (shapes.sphere(1, 96).placed([(0, 0, 0), (5, 0, 0)], stretch=(-1, 2, 3)), 16 * np.pi),
}


@pytest.mark.parametrize("name", SOLIDS)
def test_a_shape_faces_outward_and_marks_each_triangles_corners(name):
    mesh, volume = SOLIDS[name]
    corners = mesh.points[mesh.faces].astype(float)
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(volume, rel=0.01)
    facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    assert ((mesh.normals[mesh.faces] * facing[:, None]).sum(axis=-1) > 0).all()
    assert (np.sort(mesh.vertices["corner"][mesh.faces]) == (0, 1, 2)).all()
    assert len(mesh.vertices) < 3 * len(mesh.faces)


def test_a_curve_is_smooth_and_a_corner_is_sharp():
    sphere, cylinder = shapes.sphere(1, 48), shapes.cylinder(1, 1)
    assert np.abs(sphere.normals - sphere.points).max() < 0.07
    assert set(np.round(cylinder.normals[:, 2], 3)) == {-1, 0, 1}


def test_a_spline_passes_through_its_controls():
    controls = np.array([(0, 0, 0), (1, 2, 0), (3, 1, 1), (4, 4, 0)])
    assert np.allclose(shapes.curve(controls, 10)[::3], controls)


def test_aimed_points_x_at_the_target():
    assert np.allclose(apply(aimed((1, 1, 1), (1, 4, 5)), (5, 0, 0)), (1, 4, 5))


def test_detail_follows_size_on_screen_and_the_nearest_is_drawn_first():
    fine, coarse = shapes.sphere(1, 32), shapes.sphere(1, 8)
    tint = np.array([[0.1], [0.2], [0.3]])
    prop = Prop(fine, Material(), placed([(90, 0, 0), (5, 0, 0), (40, 0, 0)]), tint, coarse=coarse)
    near, far = seen_from([prop], np.zeros(3), lens=0.4)
    assert (near.mesh, far.mesh) == (fine, coarse)
    assert far.copies[:, 0, 3].tolist() == [40, 90] and far.colours[:, 0].tolist() == [0.3, 0.1]
