"""The lines of the battery that are an actor's own. For the rest it stands in for the protagonist."""

from dataclasses import replace
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import Body
from songstage.engine.actors.mesh.validation import BUDGETS, faults, triangles_at
from songstage.engine.actors.spec import ActorSpec, Joint, State
from songstage.pipeline.authoring.check.findings import Finding, found, skipped
from songstage.pipeline.authoring.check.fixture import MOMENT
from songstage.pipeline.authoring.check.scene_checks import SceneChecks

LEAST_MOVE = 0.002  # of the body's size
LOOSE = ("relic", "tracery", "rock", "wreck", "building")  # sets of pieces, which scenes place one by one
OWN_LIKE = "monolith"  # whose budget a user's actor has, since it too may be the protagonist


class ActorChecks(SceneChecks):
    LEAST_DISTANCE = 0.1

    def renders(self) -> Finding:
        drawn = super().renders()
        unsound = [
            it for it in faults(self._body, OWN_LIKE) if "triangles" not in it
        ]  # `budget` counts those
        advice = (
            "make each part closed and thick enough to see, and paint one that every level keeps with GLOW"
        )
        return found(drawn.figure, (*drawn.faults, (unsound and f"{unsound[0]}: {advice}") or None))

    def moves(self) -> Finding:
        if self._spec.archetype in LOOSE:
            return skipped("scenes place its pieces")
        moved = float(np.ptp(self._poses(self._spec.rig), axis=0).max())
        fault = "its pieces never move: give its rig a `turn`, a `slide` or an `orbit`"
        return found(f"by {moved:.2f} of its size", [fault] * (moved < LEAST_MOVE))

    def repeats(self) -> Finding:
        if _same(self._body, self.candidate.bake(self._spec)):
            return super().repeats()
        return found("", ["built again, it is another body: draw from `shop.rng`, and read no clock"])

    def answers(self) -> Finding:
        """What an actor declares is the drive of each of its joints."""
        rig, whole = self._spec.rig, self._poses(self._spec.rig)
        deaf = [
            f"the {joint.kind} of {joint.piece!r} on `{joint.drive}` moves nothing: check its axis"
            for joint in rig
            if joint.range
            and np.allclose(whole, self._poses(tuple(_stilled(it, joint) for it in rig)), atol=1e-5)
        ]
        return (
            found(", ".join(dict.fromkeys(joint.drive for joint in rig)), deaf)
            if rig
            else skipped("it has no rig")
        )

    def framing(self) -> Finding:
        return skipped("its scenes frame it")

    def budget(self) -> Finding:
        """Its draws and its time are counted in the scenes that call on it."""
        limits = BUDGETS.get(self._spec.archetype, BUDGETS[OWN_LIKE])
        counts = [triangles_at(self._body, level) for level in range(len(limits))]
        advice = "use fewer copies and ornaments as `shop.level` rises"
        return found(
            f"{', '.join(map(str, counts))} triangles",
            (
                f"it has {count:,} triangles at level {level}, and {most:,} is the limit: {advice}"
                for level, (count, most) in enumerate(zip(counts, limits, strict=True))
                if count > most
            ),
        )

    def look(self) -> NDArray[np.bool_]:
        """Its silhouette, less the faint edge of its glow. All actors share their paints."""
        return self._added(self.lit).max(axis=2) > 16

    @staticmethod
    def distance(one: NDArray[np.bool_], other: NDArray[np.bool_]) -> float:
        """The share of two silhouettes that only one of them covers."""
        return float((one ^ other).sum() / max((one | other).sum(), 1))

    @property
    def _spec(self) -> ActorSpec:
        return self.lit.take.actors["protagonist"]

    @property
    def _body(self) -> Body:
        return self.lit.take.bodies["protagonist"]

    def _poses(self, rig: tuple[Joint, ...]) -> NDArray[np.float64]:
        """(pose, number): in each state and at several times, under the rig alone."""
        take, poses = self.lit.take, []
        motion = self._spec.motion.model_copy(update={"bob": 0, "turn": 0})
        spec = self._spec.model_copy(update={"rig": rig, "motion": motion, "scale": 1})
        for state in get_args(State):
            posed = replace(
                take,
                shot=take.shot.model_copy(update={"state": state}),
                actors={"it": spec},
                bodies={"it": self._body},
            )
            for t in MOMENT + np.array([0, 0.23, 0.7]):
                troupe = posed.troupe("it", t, (0, 0, 0), covered=t / 9)
                poses.append(np.concatenate([batch.matrices for batch in troupe], axis=None))
        return np.array(poses)


def _stilled(joint: Joint, which: Joint) -> Joint:
    return joint.model_copy(update={"range": 0}) if joint is which else joint


def _same(one: Body, other: Body) -> bool:
    first, second = one.arrays(), other.arrays()
    return first.keys() == second.keys() and all(np.array_equal(first[name], second[name]) for name in first)
