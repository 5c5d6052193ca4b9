"""Draws some frames small, and picks the one that would make the best poster."""

from collections.abc import Mapping
from fractions import Fraction

from songstage.engine.colour import Pixels
from songstage.engine.direction.passage import appeal
from songstage.engine.direction.shot import Shot
from songstage.engine.metrics.appeal import clutter, frame_appeal
from songstage.engine.scenes.take import Take
from songstage.pipeline.tasks.gl_context import Setup, draw

PLAN_WEIGHT = 0.5  # of a shot's appeal in the plan, against the appeal of its pixels


def run(takes: Mapping[int, Take], fps: Fraction, setup: Setup, titled: bool) -> dict[str, bytes]:
    def rating(frame: int) -> float:
        take = takes[frame]
        rgb = draw(take, frame, fps, setup).rgb()
        penalty = clutter(_behind_title(rgb, take.shot)) if titled else 0
        return round(frame_appeal(rgb) + PLAN_WEIGHT * appeal(take.shot) - penalty, 2)

    return {"frame.txt": str(max(takes, key=rating)).encode()}


def _behind_title(rgb: Pixels, shot: Shot) -> Pixels:
    """The part of the frame that the title covers: the top corner away from the subject."""
    rows, columns, _ = rgb.shape
    width = min(columns, round(0.85 * rows))
    top = rgb[: round(0.42 * rows)]
    return top[:, -width:] if shot.framing.anchor[0] < 0 else top[:, :width]
