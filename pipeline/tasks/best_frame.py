"""Draws some frames small, and picks the one that would best stand for the film."""

from collections.abc import Mapping
from fractions import Fraction

from songstage.engine.direction.passage import appeal
from songstage.engine.metrics.appeal import frame_appeal
from songstage.engine.scenes.take import Take
from songstage.pipeline.tasks.renderer import Setup, draw

STORY_WEIGHT = 0.5  # of what the plan says of a shot, against what its pixels do


def run(takes: Mapping[int, Take], fps: Fraction, setup: Setup) -> dict[str, bytes]:
    def merit(frame: int) -> float:
        take = takes[frame]
        return round(frame_appeal(draw(take, frame, fps, setup).rgb()) + STORY_WEIGHT * appeal(take.shot), 2)

    return {"frame.txt": str(max(takes, key=merit)).encode()}
