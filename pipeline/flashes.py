"""The flash check on a reel. Our shots that fail it are calmed, and a scene of the user's is refused."""

import json
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from songstage.engine.direction.calming import LAST_STEP, STEPS
from songstage.engine.direction.shot import Shot
from songstage.engine.errors import UserError
from songstage.engine.metrics.flash import Flash, frames_in_a_second
from songstage.engine.scenes.catalog import scene_names
from songstage.pipeline.params import FlashGate
from songstage.pipeline.progress import clock, say
from songstage.pipeline.stages.render import Reel, Treatment, chunks_of
from songstage.pipeline.units import Place, Task, Unit

FLASH = Task("songstage.pipeline.tasks.flash", "Counting flashes", Place.CLIENT)


class _Part(NamedTuple):
    """Some frames of one shot."""

    frames: range
    shot: Shot
    first: int  # frame of the whole shot, by which a cutting knows it


class _Blame(NamedTuple):
    """For one stretch of flashing."""

    frames: range
    ours: list[_Part]  # to be calmed
    own_scenes: list[str]  # or else the user's, to be refused


def flash_unit(reel: Reel, frames: range | None = None) -> Unit:
    """Of some of its `frames` alone, or else of all."""
    frames = frames or reel.frames
    inputs = {"frames": reel.samples(frames), "first": frames.start, "fps": reel.film.fps}
    return FLASH.unit(inputs, seconds=len(frames) / 1500)


def flash_of(reel: Reel, frames: range | None = None) -> Flash:
    return Flash.model_validate_json(reel.film.workshop.fetch(flash_unit(reel, frames))["flash.json"])


def flash_counts(reel: Reel) -> list[float]:
    """For each frame, the most flashes, general or red, in the second that it ends."""
    return json.loads(reel.film.workshop.fetch(flash_unit(reel))["counts.json"])


def calmed(reel: Reel, gate: FlashGate) -> Reel:
    """The reel, drawn, with each of our shots calmed by as many steps as it takes to pass the check.

    `reel_of` gives this one from now on. It fails the check only if a scene of the user's flashes.
    """
    limit, workshop, before = gate.max_per_second, reel.film.workshop, reel.cutting
    if before.limit not in (None, limit):
        reel = reel.with_steps({})
    while True:
        reel = replace(reel, drawn_to_calm=reel.drawn_to_calm + workshop.make(reel.chunks().values()))
        blames = _blames(reel, limit)
        if not blames or any(blame.own_scenes for blame in blames):
            break
        steps = {part.first: reel.step_at(part.first) + 1 for blame in blames for part in blame.ours}
        reel = reel.with_steps(reel.cutting.steps | steps, limit)
    if reel.cutting != before:
        reel.keep()
        for shot in calmed_shots(reel):
            span = f"{clock(shot['start'])} to {clock(shot['end'])}"
            size = "x".join(map(str, reel.film.settings.picture.size))
            say(
                f"{reel.film.slug}: calmed {shot['scene']} from {span}, which flashed at {size}: {shot['by']}"
            )
    return reel


def calmed_shots(reel: Reel) -> list[dict[str, Any]]:
    """As the report's metrics list them."""
    time_of = reel.film.time_of
    return [
        {
            "start": round(time_of(part.frames.start), 4),
            "end": round(time_of(part.frames.stop), 4),
            "scene": part.shot.scene,
            "step": step,
            "by": str(STEPS[step]),
        }
        for part in _parts(reel, reel.frames)
        if (step := reel.step_at(part.first))
    ]


def check_flashes(reel: Reel, gate: FlashGate) -> None:
    """Refuses a reel that fails. One from `calmed` does so only for a scene of the user's."""
    if blames := _blames(reel, gate.max_per_second):
        blame = next((blame for blame in blames if blame.own_scenes), blames[0])
        flash = flash_of(reel, None if reel.treatment.loop else blame.frames)
        advice = (
            f"it comes from your scene {' or '.join(blame.own_scenes)}, which songstage does not alter; "
            f"mend it, and try it with `songstage check {blame.own_scenes[0]}`"
            if blame.own_scenes
            else "the shot has not been calmed; run `songstage build`"
        )
        raise UserError(
            f"the video fails the flash check, with {flash.worst:g} flashes in the second from "
            f"{clock(flash.worst_at)} (at most {gate.max_per_second:g}): {advice}"
        )


def _blames(reel: Reel, limit: float) -> list[_Blame]:
    counts = flash_counts(reel)
    if reel.treatment.loop:  # one shot, which is read twice round
        return [_blame(reel, reel.frames, limit)] if max(counts) > limit else []
    # A transition in a second's first frame is a change from the frame before it.
    second = frames_in_a_second(reel.film.fps)
    failing = {
        frame
        for index, count in enumerate(counts)
        if count > limit
        for frame in reel.frames[max(0, index - second) : index + 1]
    }
    runs = (list(run) for fails, run in groupby(reel.frames, failing.__contains__) if fails)
    return [_blame(reel, range(run[0], run[-1] + 1), limit) for run in runs]


def _blame(reel: Reel, stretch: range, limit: float) -> _Blame:
    """The shots that fail alone. If it takes a cut to fail, the one of ours that flashes most."""
    parts = _parts(reel, stretch)
    if len(parts) == 1:
        flashes, failing = {}, parts
    else:
        flashes = {part: flash_of(reel, part.frames).worst for part in parts}
        failing = [part for part in parts if flashes[part] > limit]
    if own := [scene for part in failing for scene in _own_scenes_to_blame(reel, part, limit)]:
        return _Blame(stretch, [], list(dict.fromkeys(own)))

    def can_be_calmed(part: _Part) -> bool:
        return part.shot.scene in scene_names() and reel.step_at(part.first) < LAST_STEP

    if ours := [*filter(can_be_calmed, failing)]:
        return _Blame(stretch, ours, [])
    own = [part.shot.scene for part in parts if part.shot.scene not in scene_names()]
    # Dimming a steady shot is no cure for the user's scene beside it.
    if ours := [part for part in parts if can_be_calmed(part) and (flashes[part] or not own)]:
        return _Blame(stretch, [max(ours, key=lambda part: (flashes[part], -reel.step_at(part.first)))], [])
    if own:
        return _Blame(stretch, [], list(dict.fromkeys(own)))
    # All here are too dim to flash, so this is the end of a fall from a brighter shot before them.
    earlier = _parts(reel, range(reel.frames.start, stretch.stop))
    last = next(part for part in reversed(earlier) if reel.step_at(part.first) < LAST_STEP)
    return _Blame(stretch, [last], []) if can_be_calmed(last) else _Blame(stretch, [], [last.shot.scene])


def _own_scenes_to_blame(reel: Reel, part: _Part, limit: float) -> list[str]:
    """Of a part that fails. The user's layers over a scene of ours are to blame if it passes without them."""
    shot = part.shot
    own = [scene for scene in shot.scenes if scene not in scene_names()]
    if not own or shot.scene in own:
        return own
    layers = tuple(layer for layer in shot.layers if layer.scene not in own)
    treatment = Treatment(instead=shot.model_copy(update={"layers": layers}))
    cutting = reel.cutting.model_copy(update={"chunks": chunks_of(reel.film, part.frames, treatment)})
    bare = replace(reel, frames=part.frames, cutting=cutting, treatment=treatment)
    reel.film.workshop.make(bare.chunks().values())
    return [] if flash_of(bare).worst > limit else own


def _parts(reel: Reel, frames: range) -> list[_Part]:
    return [
        _Part(part, shot, span.start)
        for span, shot in reel.shots()
        if (part := range(max(span.start, frames.start), min(span.stop, frames.stop)))
    ]
