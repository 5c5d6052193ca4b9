"""Loads a plugin archetype, and checks what it builds so that mistakes are reported before baking."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces
from songstage.engine.actors.mesh.solids import solid, unpacked
from songstage.engine.actors.shapes import Shapes
from songstage.engine.actors.spec import Joint
from songstage.engine.plugin_loader import Files, PluginError, blaming, definition_site, run_plugin

# The roles that a plugin may take. In the others, scenes look pieces up by name, which a plugin may lack.
OPEN_ROLES = ("protagonist", "chorus", "pylon", "vehicle", "walker", "swarm")
MOST_TRIANGLES = 200_000


@dataclass(frozen=True)
class PluginArchetype:
    plans: dict[str, BodyPlan]
    roles: tuple[str, ...]  # the roles that it competes for
    stands: bool  # stays on the ground, even in a role that hovers


def load_archetype(entry: str, files: Files) -> PluginArchetype:
    """Runs the file `entry`. The `build` of each plan returned checks its own result."""
    defined = run_plugin(entry, files)
    plans, roles = defined.get("PLANS"), defined.get("ROLES", OPEN_ROLES[:1])
    if not isinstance(plans, dict) or not plans or not all(isinstance(it, BodyPlan) for it in plans.values()):
        raise PluginError(f'{entry}: an actor needs `PLANS = {{"NAME": BodyPlan(build, rig, suits)}}`')
    roles = (roles,) if isinstance(roles, str) else roles
    if not isinstance(roles, tuple | list) or not roles or any(role not in OPEN_ROLES for role in roles):
        raise PluginError(f"{entry}: ROLES should be some of {', '.join(OPEN_ROLES)}")
    for name, plan in plans.items():
        if not isinstance(plan.rig, tuple | list) or not all(isinstance(it, Joint) for it in plan.rig):
            raise PluginError(f"{entry}: the rig of {name} should be a list of joints, such as `turn(...)`")
        if not isinstance(plan.tags, tuple | list) or not all(isinstance(it, str) for it in plan.tags):
            raise PluginError(f'{entry}: the tags of {name} should be a list of words, such as ["moth"]')
    checked = {
        name: replace(plan, rig=tuple(plan.rig), build=partial(_built, entry, files, plan))
        for name, plan in plans.items()
    }
    return PluginArchetype(checked, tuple(roles), bool(defined.get("STANDS")))


def _built(entry: str, files: Files, plan: BodyPlan, shop: Shapes) -> Pieces:
    place = definition_site(plan.build, entry, files)
    with blaming(entry, files):
        pieces = plan.build(shop)
        model = _checked_pieces(pieces, place)
        named = {name for joint in plan.rig for name in (joint.piece, joint.parent) if name}
        if missing := sorted(named - model.keys()):
            raise PluginError(f"{place}: the rig moves {missing[0]!r}, and the pieces are {', '.join(model)}")
        if shop.level and model.keys() != plan.build(replace(shop, level=0)).keys():
            raise PluginError(f"{place}: every level of detail needs the same pieces")
    triangles = sum(piece.shape.num_tri() * piece.mounts.size // 16 for piece in model.values())
    if triangles > MOST_TRIANGLES:
        raise PluginError(
            f"{place}: the body has {triangles:,} triangles, and {MOST_TRIANGLES:,} are allowed"
        )
    if not shop.level and (empty := [name for name, piece in model.items() if not piece.shape.volume() > 0]):
        raise PluginError(f"{place}: the piece {empty[0]!r} has no volume")
    return model


def _checked_pieces(pieces: Any, place: str) -> Pieces:
    if not isinstance(pieces, dict) or not pieces:
        raise PluginError(f"{place}: it should return its pieces, as a dict by name")
    model = {}
    for name, piece in pieces.items():
        piece = Mounted(piece) if isinstance(piece, Manifold) else piece
        if not isinstance(name, str) or not re.fullmatch(r"\w[\w -]*", name):
            raise PluginError(f"{place}: a piece's name should be a plain word, and {name!r} is not")
        if not isinstance(piece, Mounted) or not isinstance(piece.shape, Manifold):
            raise PluginError(f"{place}: the piece {name!r} should be a shape, or `Mounted(shape, mounts)`")
        mounts = np.asarray(piece.mounts, np.float64)
        if mounts.shape[-2:] != (4, 4) or not mounts.size or not (np.abs(np.linalg.det(mounts)) > 0).all():
            raise PluginError(
                f"{place}: the mounts of {name!r} should be 4x4 transforms that leave it some size"
            )
        model[name] = replace(piece, shape=_all_painted(piece.shape), mounts=mounts)
    return model


def _all_painted(shape: Manifold) -> Manifold:
    """Gives BODY to the faces that have no material, such as those of `Manifold.cube()`."""
    points, faces, materials = unpacked(shape)
    known = np.isin(materials, (BODY, TRIM, GLOW))
    return shape if known.all() else solid(points, faces, np.where(known, materials, BODY))
