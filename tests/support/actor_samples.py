"""Forms, actors and measures that the actor tests share."""

import hashlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from songstage.engine.actors import library
from songstage.engine.actors.archetypes import plans_of
from songstage.engine.actors.cast import cast_actors
from songstage.engine.actors.mesh.validation import random_identity
from songstage.engine.actors.spec import ModelFile
from songstage.engine.transforms import apply

ARCHETYPES = sorted({path.stem for path in Path(library.__file__).parent.glob("[a-z]*.py")} - {"imported"})
PLANS = [(archetype, plan) for archetype in ARCHETYPES for plan in plans_of(archetype)]


def actor(archetype, plan, kit, seed=0):
    lead = cast_actors(random_identity(seed)).actors[0]
    rig = plans_of(archetype)[plan].rig
    return lead.model_copy(update={"archetype": archetype, "plan": plan, "kit": kit, "rig": rig})


def as_file(data, suffix):
    """A ModelFile, and the `models` that bake takes with it."""
    digest = hashlib.sha256(data).hexdigest()
    return ModelFile(suffix=suffix, sha256=digest), {digest: data}


def corners_of(shape):
    mesh = shape.to_mesh64()
    return mesh.vert_properties[mesh.tri_verts][..., :3]


def placed_corners(piece, level=0):
    return apply(piece.mounts[:, None], piece.meshes[level]["position"]).reshape(-1, 3, 3)


def silhouette(corners, azimuth=0.0, size=96, reach=1.0):
    """Seen level from `azimuth` radians, `reach` each way from the origin. Row 0 is the lowest."""
    fine = 4 * size
    flat = corners @ np.array([[-np.sin(azimuth), 0], [np.cos(azimuth), 0], [0, 1]])
    image = Image.new("L", (fine, fine))
    for triangle in (flat / reach + 1) * fine / 2:
        ImageDraw.Draw(image).polygon(triangle.ravel().tolist(), fill=255)
    return np.array(image.reduce(4)) > 150


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()
