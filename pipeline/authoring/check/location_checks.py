"""The checks of a location. Those that the lead alone would pass are made without it."""

from dataclasses import dataclass, replace
from typing import ClassVar

from songstage.engine.colour import Pixels
from songstage.engine.locations.clearance import obstructions
from songstage.engine.scenes.catalog import stage
from songstage.engine.scenes.frame import Frame
from songstage.engine.scenes.located import located
from songstage.engine.scenes.take import Take
from songstage.pipeline.authoring.check.findings import Finding, found
from songstage.pipeline.authoring.check.fixture import MOMENT
from songstage.pipeline.authoring.check.frame_cache import FPS, VISIBLE, change
from songstage.pipeline.authoring.check.inputs import contrasts
from songstage.pipeline.authoring.check.scene_checks import OFF_THE_BEAT, SceneChecks

INPUTS = ("low", "mid", "high", "beat", "parts", "spectrum")


@dataclass
class LocationChecks(SceneChecks):
    MOST_TRIANGLES: ClassVar[int] = 400_000

    def moves(self) -> Finding:
        moved = change(*(self._without_lead(self.lit.take, t) for t in (MOMENT, OFF_THE_BEAT)))
        fault = "under a still camera only the lead moves: return something from `moving`, or add particles"
        return found(f"by {moved:.1f} levels in {OFF_THE_BEAT - MOMENT:.1f} s", [fault] * (moved < VISIBLE))

    def answers(self) -> Finding:
        wide = self.lit.with_shot(size="wide")
        answered = [
            name
            for name in INPUTS
            if any(
                change(self._without_lead(one.take), self._without_lead(other.take)) >= VISIBLE
                for one, other in contrasts(wide, name)
            )
        ]
        fault = "nothing in it follows the music: light or move something by `site.rhythm` in `moving`"
        return found(", ".join(answered), [fault] * (not answered))

    def framing(self) -> Finding:
        place = located(self.lit.take).place
        faults = (f"{fault}: move it, or them" for fault in obstructions(place, MOMENT))
        return found(f"{len(place.vantages)} vantages", faults)

    def _without_lead(self, take: Take, t: float = MOMENT) -> Pixels:
        frame_at = stage(take)
        camera = frame_at(MOMENT).camera

        def empty(moment: float) -> Frame:
            frame = frame_at(moment)
            still = replace(camera, lens=0.5, nudge=(0, 0), roll=0, warp=0)
            return replace(frame, camera=still, batches=[], lamp=replace(frame.lamp, power=0))

        self.frames.small.draw_frames(take, empty, t, 1 / FPS)
        return self.frames.small.rgb()
