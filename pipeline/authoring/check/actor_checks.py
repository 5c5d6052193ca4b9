"""The checks that are specific to actors. For the others, the actor plays the protagonist of a scene."""

from dataclasses import replace
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.bake import bake
from songstage.engine.actors.body import Body
from songstage.engine.actors.mesh.validation import BUDGETS, budgets_of, faults, triangles_at
from songstage.engine.actors.spec import ActorSpec, Joint, State
from songstage.pipeline.authoring.check.findings import Finding, found, skipped
from songstage.pipeline.authoring.check.fixture import MOMENT
from songstage.pipeline.authoring.check.scene_checks import SceneChecks

MIN_MOVEMENT = 0.002  # of the body's size
PLACED_BY_SCENES = ("relic", "tracery", "rock", "wreck", "building")  # archetypes of separate pieces
DEFAULT_BUDGET = "monolith"  # a user's actor gets this one's, since either may be the protagonist


class ActorChecks(SceneChecks):
    MIN_DISTANCE = 0.1

    def renders(self) -> Finding:
        drawn = super().renders()
        # `budget` reports the triangle counts.
        mesh_faults = [it for it in faults(self._body, DEFAULT_BUDGET) if "triangles" not in it]
        advice = (
            "make each part closed and thick enough to see, and paint one that every level keeps with GLOW"
        )
        return found(drawn.figure, (*drawn.faults, *(f"{it}: {advice}" for it in mesh_faults[:1])))

    def moves(self) -> Finding:
        if self._spec.archetype in PLACED_BY_SCENES:
            return skipped("scenes place its pieces")
        moved = float(np.ptp(self._poses(self._spec.rig), axis=0).max())
        fault = "its pieces never move: give its rig a `turn`, a `slide` or an `orbit`"
        return found(f"by {moved:.2f} of its size", [fault] * (moved < MIN_MOVEMENT))

    def repeats(self) -> Finding:
        if _equal_bodies(self._body, bake(self._spec, own=self.candidate.entry.sources.own)):
            return super().repeats()
        return found("", ["built again, it is another body: draw from `shop.rng`, and read no clock"])

    def answers(self) -> Finding:
        """Every joint of the rig must move something."""
        rig, whole = self._spec.rig, self._poses(self._spec.rig)
        inert = [
            f"the {joint.kind} of {joint.piece!r} on `{joint.drive}` moves nothing: check its axis"
            for joint in rig
            if joint.range
            and np.allclose(whole, self._poses(tuple(_frozen(it, joint) for it in rig)), atol=1e-5)
        ]
        drives = ", ".join(dict.fromkeys(joint.drive for joint in rig))
        return found(drives, inert) if rig else skipped("it has no rig")

    def framing(self) -> Finding:
        return skipped("its scenes frame it")

    def budget(self) -> Finding:
        """Limits the triangles at each level of detail. Draw calls and time are checked in scenes."""
        archetype = self._spec.archetype
        limits = budgets_of(archetype if archetype in BUDGETS else DEFAULT_BUDGET, self._spec.role)
        counts = [triangles_at(self._body, level) for level in range(len(limits))]
        advice = "use fewer copies and ornaments as `shop.level` rises"
        excesses = (
            f"it has {count:,} triangles at level {level}, and {most:,} is the limit: {advice}"
            for level, (count, most) in enumerate(zip(counts, limits, strict=True))
            if count > most
        )
        return found(f"{', '.join(map(str, counts))} triangles", excesses)

    def appearance(self) -> NDArray[np.bool_]:
        """Returns its silhouette, without its faint glow. Colour is ignored, since all actors share it."""
        return self._added(self.lit).max(axis=2) > 16

    @staticmethod
    def distance(one: NDArray[np.bool_], other: NDArray[np.bool_]) -> float:
        """Returns the Jaccard distance of two silhouettes."""
        return float((one ^ other).sum() / max((one | other).sum(), 1))

    @property
    def _spec(self) -> ActorSpec:
        return self.lit.take.actors["protagonist"]

    @property
    def _body(self) -> Body:
        return self.lit.take.bodies["protagonist"]

    def _poses(self, rig: tuple[Joint, ...]) -> NDArray[np.float64]:
        """Returns the matrices of `rig` alone, in each state and at three times, shaped (pose, element)."""
        take, poses = self.lit.take, []
        motion = self._spec.motion.model_copy(update={"bob": 0, "turn": 0})
        spec = self._spec.model_copy(update={"rig": rig, "motion": motion, "scale": 1})
        for state in get_args(State):
            shot = take.shot.model_copy(update={"state": state})
            posed = replace(take, shot=shot, actors={"it": spec}, bodies={"it": self._body})
            for t in MOMENT + np.array([0, 0.23, 0.7]):
                troupe = posed.troupe("it", t, (0, 0, 0), covered=t / 9)
                poses.append(np.concatenate([batch.matrices for batch in troupe], axis=None))
        return np.array(poses)


def _frozen(joint: Joint, which: Joint) -> Joint:
    return joint.model_copy(update={"range": 0}) if joint is which else joint


def _equal_bodies(one: Body, other: Body) -> bool:
    first, second = one.arrays(), other.arrays()
    return first.keys() == second.keys() and all(np.array_equal(first[name], second[name]) for name in first)
