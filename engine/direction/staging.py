"""What the story puts in a shot, besides the lead and its action."""

from typing import Literal

from songstage.engine.direction.actions import ACTIONS
from songstage.engine.direction.card import Share
from songstage.engine.spec import Spec

# Afloat before the lead, in its hands, at its feet, over its head, with its company, or out of sight.
Whereabouts = Literal["ahead", "held", "ground", "above", "theirs", "gone"]
PAIRED = "rival", "companion"  # the companies of one, whom the lead faces


class Staging(Spec):
    """One episode of a story. It may run over several shots, and each pair is its start and its end."""

    episode: str = ""
    part: tuple[Share, Share] = (0.0, 1.0)  # of the episode, that this shot shows
    motif: str = ""  # the thing that the story is about
    motif_at: tuple[Whereabouts, Whereabouts] = ("gone", "gone")
    piece: str = ""  # the set piece
    grown: tuple[Share, Share] = (0.0, 0.0)  # how far it has grown, opened or been lit
    company: str = ""  # who else is there
    their_action: str = ""
    gloom: tuple[Share, Share] = (0.0, 0.0)  # how cold and stormy the place is
    away: bool = False  # whether the lead faces the back of the set, where the set piece is
    slow: bool = False  # whether time slows, and catches up by the cut

    def offers(self, action: str) -> tuple[str, ...]:
        """Return which of the things that a camera move may need a shot of the lead's `action` has."""
        attends = self.company in PAIRED or self.away or "ahead" in self.motif_at
        return ("travel",) if ACTIONS[action].travels else ("other",) * attends
