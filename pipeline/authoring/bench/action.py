"""The shot in which the bench plays an action, and the times at which it draws it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from songstage.engine.direction.actions import ACTIONS
from songstage.engine.direction.staging import Staging

REPEATING = 4.8  # seconds, for an action that has no end


@dataclass(frozen=True)
class BenchAction:
    name: str
    start: float
    over: float | None

    @property
    def end(self) -> float:
        return self.start + (self.over or ACTIONS[self.name].seconds or REPEATING)

    @property
    def changes(self) -> dict[str, Any]:
        """To a shot."""
        return {"action": self.name, "start": self.start, "end": self.end, "staging": Staging()}

    def times(self, count: int) -> list[float]:
        """From its first pose to its last."""
        return np.linspace(self.start, self.end, count).tolist()
