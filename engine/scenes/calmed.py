"""Applies the steps of calming to a take, which in a transition has two shots with a step each."""

from dataclasses import replace
from typing import NamedTuple

from songstage.engine.direction.calming import STEPS, Calming
from songstage.engine.direction.transitions import transition_progress
from songstage.engine.easing import lerp
from songstage.engine.scenes.take import Take


class Steps(NamedTuple):
    """Indices of `STEPS`, for a shot and for the next. With `cut`, the transition is not shown."""

    own: int = 0
    incoming: int = 0
    cut: bool = False

    def take(self, take: Take) -> Take:
        """Return the take with each shot's motion calmed."""
        incoming = Steps(self.incoming).take(take.incoming) if take.incoming and not self.cut else None
        return replace(take, shot=STEPS[self.own].shot(take.shot), incoming=incoming)

    def calming_at(self, take: Take, t: float) -> Calming:
        """Return what to do to a frame's pixels. In a transition, it passes from one step to the other."""
        own, incoming = STEPS[self.own], STEPS[self.incoming]
        if not take.incoming or own == incoming:
            return own
        progress = transition_progress(take.shot, take.incoming.shot, t)
        brightness = float(lerp(own.brightness, incoming.brightness, progress))
        return (own if progress < 0.5 else incoming)._replace(brightness=brightness)


UNCALMED = Steps()
