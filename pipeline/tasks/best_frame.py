"""Draws some frames small, and picks the one that would best stand for the film."""

from collections.abc import Mapping
from fractions import Fraction

from songstage.engine.colour import Pixels
from songstage.engine.direction.passage import appeal
from songstage.engine.direction.shot import Shot
from songstage.engine.metrics.appeal import clutter, frame_appeal
from songstage.engine.scenes.take import Take
from songstage.pipeline.tasks.gl_context import Setup, draw

STORY_WEIGHT = 0.5  # of what the plan says of a shot, against what its pixels do


def run(takes: Mapping[int, Take], fps: Fraction, setup: Setup, titled: bool) -> dict[str, bytes]:
    def merit(frame: int) -> float:
        take = takes[frame]
        rgb = draw(take, frame, fps, setup).rgb()
        spoilt = clutter(_behind_title(rgb, take.shot)) if titled else 0
        return round(frame_appeal(rgb) + STORY_WEIGHT * appeal(take.shot) - spoilt, 2)

    return {"frame.txt": str(max(takes, key=merit)).encode()}


def _behind_title(rgb: Pixels, shot: Shot) -> Pixels:
    """The top of the frame, across from the subject."""
    rows, columns, _ = rgb.shape
    width = min(columns, round(0.85 * rows))
    return (
        rgb[: round(0.42 * rows), -width:]
        if shot.framing.anchor[0] < 0
        else rgb[: round(0.42 * rows), :width]
    )
