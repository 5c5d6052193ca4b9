"""Tracery: a slender upright ring, facing along x, for scenes to frame things with."""

from songstage.engine.actors.body import GLOW
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces
from songstage.engine.actors.mesh.solids import skin
from songstage.engine.actors.shapes import Shapes, polygon
from songstage.engine.transforms import vectors


def ring(shop: Shapes) -> Pieces:
    y, z = polygon(100).T[..., None]
    out, forward = 0.01 * polygon(3).T
    shape = skin(vectors(forward, y * (1 + out), z * (1 + out)), GLOW, looped=True)
    return {"ring": Mounted(shape)}


PLANS = {"ring": BodyPlan(ring, (), {}, has_front=True)}
