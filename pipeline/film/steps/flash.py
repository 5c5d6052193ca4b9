"""The flash check. A built-in scene that fails it is calmed, and a user's scene that fails is refused."""

import json
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from songstage.engine.direction.calming import LAST_STEP, STEPS
from songstage.engine.direction.shot import Shot
from songstage.engine.errors import UserError
from songstage.engine.metrics.flash import Flash, frames_in_a_second
from songstage.engine.scenes.catalog import scene_names
from songstage.pipeline.base.progress import clock, say
from songstage.pipeline.config.schema import FlashGate
from songstage.pipeline.executor.units import Place, Task, Unit
from songstage.pipeline.film.frame_inputs import overlap
from songstage.pipeline.film.steps.chunks import ChunkedVideo, ChunkOptions, chunks_of

FLASH = Task("songstage.pipeline.tasks.flash", "Counting flashes", Place.CLIENT)


class _ShotSpan(NamedTuple):
    frames: range
    shot: Shot
    first: int  # the whole shot's first frame, which is its key in `ChunkList.steps`


class _FlashCause(NamedTuple):
    frames: range
    to_calm: list[int]  # shots and transitions, by their keys in `ChunkList.steps`
    user_scenes: list[str]  # to refuse; empty if there are shots to calm


def flash_unit(video: ChunkedVideo, frames: range | None = None) -> Unit:
    """The unit that counts flashes in `frames`, or in the whole video."""
    frames = frames or video.frames
    inputs = {"frames": video.samples(frames), "first": frames.start, "fps": video.film.fps}
    return FLASH.unit(inputs, seconds=len(frames) / 1500)


def flash_of(video: ChunkedVideo, frames: range | None = None) -> Flash:
    return Flash.model_validate_json(video.film.runner.fetch(flash_unit(video, frames))["flash.json"])


def flash_counts(video: ChunkedVideo) -> list[float]:
    """For each frame, the most flashes, general or red, in the second that it ends."""
    return json.loads(video.film.runner.fetch(flash_unit(video))["counts.json"])


def calmed(video: ChunkedVideo, gate: FlashGate) -> ChunkedVideo:
    """Draws the video, calms each built-in shot until it passes the check, and stores the chunk list.

    The result fails the check only if a user's scene flashes.
    """
    limit, runner, before = gate.max_per_second, video.film.runner, video.chunk_list
    if before.limit not in (None, limit):
        video = video.with_steps({})
    while True:
        video = replace(video, drawn_to_calm=video.drawn_to_calm + runner.make(video.chunks().values()))
        causes = _causes(video, limit)
        if not causes or any(cause.user_scenes for cause in causes):
            break
        steps = {
            first: video.chunk_list.steps.get(first, 0) + 1 for cause in causes for first in cause.to_calm
        }
        video = video.with_steps(video.chunk_list.steps | steps, limit)
    if video.chunk_list != before:
        video.keep()
        for shot in calmed_shots(video):
            what = f"{shot['scene']} from {clock(shot['start'])} to {clock(shot['end'])}"
            size = "x".join(map(str, video.film.settings.picture.size))
            say(f"{video.film.slug}: calmed {what}, which flashed at {size}: {shot['by']}")
    return video


def calmed_shots(video: ChunkedVideo) -> list[dict[str, Any]]:
    """The times, scene and step of each calmed shot or transition, for the report's metrics."""
    time_of, steps = video.film.time_of, video.chunk_list.steps
    shots = [(span, shot.scene, str(STEPS[steps.get(span.start, 0)])) for span, shot in video.shots()]
    transitions = [(span, shot.transition, "a cut") for span, shot in video.transitions().items()]
    return [
        {
            "start": round(time_of(frames.start), 4),
            "end": round(time_of(frames.stop), 4),
            "scene": name,
            "step": step,
            "by": remedy,
        }
        for span, name, remedy in sorted(shots + transitions, key=lambda each: each[0].start)
        if (step := steps.get(span.start)) and (frames := overlap(span, video.frames))
    ]


def check_flashes(video: ChunkedVideo, gate: FlashGate) -> None:
    """Raises if the video fails the flash check."""
    if causes := _causes(video, gate.max_per_second):
        cause = next((cause for cause in causes if cause.user_scenes), causes[0])
        flash = flash_of(video, None if video.options.loop else cause.frames)
        advice = (
            f"it comes from your scene {' or '.join(cause.user_scenes)}, which songstage does not alter; "
            f"mend it, and try it with `songstage check {cause.user_scenes[0]}`"
            if cause.user_scenes
            else "the shot has not been calmed; run `songstage build`"
        )
        raise UserError(
            f"the video fails the flash check, with {flash.worst:g} flashes in the second from "
            f"{clock(flash.worst_at)} (at most {gate.max_per_second:g}): {advice}"
        )


def _causes(video: ChunkedVideo, limit: float) -> list[_FlashCause]:
    counts = flash_counts(video)
    if video.options.loop:  # one shot, which is read twice round
        return [_cause(video, video.frames, limit)] if max(counts) > limit else []
    # A swing in a second's first frame is a change from the frame before it.
    second = frames_in_a_second(video.film.fps)
    failing = {
        frame
        for index, count in enumerate(counts)
        if count > limit
        for frame in video.frames[max(0, index - second) : index + 1]
    }
    runs = (list(run) for fails, run in groupby(video.frames, failing.__contains__) if fails)
    return [_cause(video, range(run[0], run[-1] + 1), limit) for run in runs]


def _cause(video: ChunkedVideo, stretch: range, limit: float) -> _FlashCause:
    """Picks the shots that fail alone, or else the transitions, or else the shot that flashes most."""
    parts = _parts(video, stretch)
    transitions = [span.start for span in _shown_transitions(video) if overlap(span, stretch)]
    if len(parts) == 1 and not transitions:
        flashes, failing = {}, parts
    else:
        flashes = {part: flash_of(video, part.frames).worst for part in parts}
        failing = [part for part in parts if flashes[part] > limit]
    if own := [scene for part in failing for scene in _flashing_user_scenes(video, part, limit)]:
        return _FlashCause(stretch, [], list(dict.fromkeys(own)))

    def can_be_calmed(part: _ShotSpan) -> bool:
        return part.shot.scene in scene_names() and video.step_at(part.first) < LAST_STEP

    if firsts := [part.first for part in failing if can_be_calmed(part)] or transitions:
        return _FlashCause(stretch, firsts, [])
    own = [part.shot.scene for part in parts if part.shot.scene not in scene_names()]
    # Dimming a steady shot would not fix the user's scene beside it.
    if to_calm := [part for part in parts if can_be_calmed(part) and (flashes[part] or not own)]:
        worst = max(to_calm, key=lambda part: (flashes[part], -video.step_at(part.first)))
        return _FlashCause(stretch, [worst.first], [])
    if own:
        return _FlashCause(stretch, [], list(dict.fromkeys(own)))
    # All here are too dim to flash, so this is the end of a fall from a brighter shot before them.
    earlier = _parts(video, range(video.frames.start, stretch.stop))
    last = next(part for part in reversed(earlier) if video.step_at(part.first) < LAST_STEP)
    return (
        _FlashCause(stretch, [last.first], [])
        if can_be_calmed(last)
        else _FlashCause(stretch, [], [last.shot.scene])
    )


def _flashing_user_scenes(video: ChunkedVideo, part: _ShotSpan, limit: float) -> list[str]:
    """The user's scenes that make a part fail. Layers count only if it passes without them."""
    shot = part.shot
    own = [scene for scene in shot.scenes if scene not in scene_names()]
    if not own or shot.scene in own:
        return own
    layers = tuple(layer for layer in shot.layers if layer.scene not in own)
    options = ChunkOptions(instead=shot.model_copy(update={"layers": layers}))
    chunk_list = video.chunk_list.model_copy(update={"chunks": chunks_of(video.film, part.frames, options)})
    bare = replace(video, frames=part.frames, chunk_list=chunk_list, options=options)
    video.film.runner.make(bare.chunks().values())
    return [] if flash_of(bare).worst > limit else own


def _shown_transitions(video: ChunkedVideo) -> list[range]:
    return [span for span in video.transitions() if span.start not in video.chunk_list.steps]


def _parts(video: ChunkedVideo, frames: range) -> list[_ShotSpan]:
    """The stretches of `frames` that show one shot alone."""
    stops = {span.stop: span.start for span in _shown_transitions(video)}
    return [
        _ShotSpan(part, shot, span.start)
        for span, shot in video.shots()
        if (part := overlap(range(span.start, stops.get(span.stop, span.stop)), frames))
    ]
