"""A film's outline: its few editable decisions, from which plan.py derives the cameras and the lighting."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from songstage.engine.actors.spec import State
from songstage.engine.direction.actions import DANCE
from songstage.engine.direction.card import PERFORMANCE, LocationCard, SceneCard
from songstage.engine.direction.casting import themed
from songstage.engine.direction.edits import edited
from songstage.engine.direction.layering import check_layering
from songstage.engine.direction.locating import (
    check_locations,
    pinned,
    stand_in,
)
from songstage.engine.direction.shot import CUT, TRACK, Act, Size
from songstage.engine.direction.staging import Staging
from songstage.engine.direction.steering import SectionSteering, Steering
from songstage.engine.errors import UserError
from songstage.engine.look.identity import Identity
from songstage.engine.rng import Rng
from songstage.engine.spec import Real, Spec
from songstage.engine.spelling import unknown

ON_BEAT = 0.05  # seconds


class Pulse(Spec):
    """The beat grid: the part of a score that planning a shot needs."""

    duration: float
    bpm: Real
    metre: int
    beats: tuple[Real, ...]
    downbeats: tuple[Real, ...]

    def delayed(self, seconds: float, duration: float) -> "Pulse":
        """Return the grid `seconds` later in a recording of `duration`. A beat just before 0 moves to 0."""
        beats, downbeats = (
            tuple(max(time + seconds, 0) for time in times if -0.05 < time + seconds < duration)
            for times in (self.beats, self.downbeats)
        )
        return Pulse(duration=duration, bpm=self.bpm, metre=self.metre, beats=beats, downbeats=downbeats)

    def id_at(self, t: float) -> str:
        """Return the id of a shot that starts at `t`: b17 on bar 17, b17-3 on its third beat, else t83."""
        bar = bisect_right(self.downbeats, t + ON_BEAT)
        beats = [beat for beat in self.beats if bar and self.downbeats[bar - 1] <= beat <= t + ON_BEAT]
        if not beats or t - beats[-1] > ON_BEAT:
            return f"t{int(t)}"
        return f"b{bar}" + f"-{len(beats)}" * (len(beats) > 1)

    def beat_seconds(self, start: float, end: float) -> float:
        """Return the median length of a beat between two times, or 0 without a pulse."""
        if len(self.beats) < 2:
            return 0.0
        first, last = bisect_left(self.beats, start), bisect_left(self.beats, end)
        gaps = np.diff(self.beats[max(first - 1, 0) : last + 1])
        return float(np.median(gaps)) if gaps.size else 60 / self.bpm


class Cue(Spec):
    """The outline of one shot, which lasts until the next cue starts."""

    id: str = ""
    start: Real
    scene: str
    location: str | None = None
    size: Size
    move: str = TRACK
    action: str = DANCE
    transition: str = CUT
    staging: Staging = Staging()
    reroll: int = 0
    nudge: tuple[Real, Real] = (0.0, 0.0)
    shift: Real = 0.0  # beats by which the user has moved its start
    merged: tuple[str, ...] = ()  # the ids of the shots that the user has joined to it
    lock: int | None = None  # the reroll of its section at which the user has locked it
    act: Act
    state: State
    tension: Real
    rise: Real  # of the tension, over the shot
    journey: Real  # how far the palette is from its home hues, 0 to 1
    drop: bool  # whether the shot starts on a drop
    overlays: tuple[str, ...] = ()


class Passage(Spec):
    """The cues of one section."""

    label: str
    reroll: int = 0
    cues: tuple[Cue, ...]

    def place(self, rng: Rng, lock: int | None = None) -> Rng:
        """Return the layout's generator, which sections with one label share unless one is rerolled."""
        place, reroll = rng.fork(f"place {self.label}"), self.reroll if lock is None else lock
        return place.fork(f"reroll {reroll}") if reroll else place

    def showing(self, scenes: Sequence[str]) -> "Passage":
        """Return a copy with one of `scenes` in each cue."""
        cues = (cue.model_copy(update={"scene": scene}) for cue, scene in zip(self.cues, scenes, strict=True))
        return self.model_copy(update={"cues": tuple(cues)})


class Outline(Spec):
    """A whole film's cues, by section. `climax` is the time at which the climax begins."""

    director: str
    story: str = ""
    intensity: float | None = None
    climax: Real
    pulse: Pulse
    passages: tuple[Passage, ...]

    @property
    def cues(self) -> list[Cue]:
        return [cue for passage in self.passages for cue in passage.cues]

    def with_cues(self, cues: Sequence[tuple[int, Cue]]) -> "Outline":
        """Return a copy with these cues, each of which comes with the number of its section."""
        passages = (
            passage.model_copy(update={"cues": tuple(cue for section, cue in cues if section == number)})
            for number, passage in enumerate(self.passages)
        )
        return self.model_copy(update={"passages": tuple(passages)})


def direction_rng(identity: Identity) -> Rng:
    return Rng(identity.seed).fork("direction")


def steered(
    outline: Outline,
    identity: Identity,
    cards: Sequence[SceneCard],
    steering: Steering,
    locations: Sequence[LocationCard] = (),
) -> Outline:
    """Return the outline with the user's steering applied, changing as little as possible. Idempotent."""
    by_section = partial(_steered_sections, outline, identity, cards, locations=locations)
    somewhere = partial(stand_in, locations, identity, steering)
    return edited(by_section, steering, cards, direction_rng(identity), somewhere)


def _steered_sections(
    outline: Outline,
    identity: Identity,
    cards: Sequence[SceneCard],
    steering: Steering,
    locations: Sequence[LocationCard],
) -> Outline:
    names = [card.name for card in cards]
    _check(steering, len(outline.passages), names)
    check_locations(steering, [card.name for card in locations])
    check_layering(steering, {card.name: card for card in cards})
    allowed, rng = [name for name in names if steering.scenes.allows(name)], direction_rng(identity)
    if not any(steering.locations.allows(card.name) for card in locations):
        allowed = [card.name for card in cards if card.name in allowed and not card.located]
    # Unless `use` lists others, replacements and rerolls are model scenes, so that the actors still appear.
    grounds = [card for card in cards if card.name in allowed and card.ground]
    if steering.scenes.use:
        choices = [card.name for card in grounds] or allowed
    else:
        grounds = themed([card for card in grounds if card.cast], identity)
        choices = [card.name for card in grounds if card.kind == "model"] or [card.name for card in grounds]
    if not choices:
        raise UserError("scenes.use and scenes.avoid leave no scene to show")
    located, passages = [card.name for card in cards if card.located], []
    in_locations = [PERFORMANCE] * (PERFORMANCE in allowed and not steering.scenes.use)
    for number, passage in enumerate(_recast(outline.passages, allowed, choices, rng)):
        asked = steering.sections.get(number, SectionSteering())
        scene, location = pinned(steering, asked, located)
        drawn = None
        if rerolled := asked.reroll not in (0, passage.reroll):
            passage = passage.model_copy(update={"reroll": asked.reroll})
            weights = dict.fromkeys(choices, 1.0) | dict.fromkeys(in_locations, 1e9)
            drawn = passage.place(rng).weighted("scene", weights)
        cues = []
        for cue in passage.cues:
            moves = rerolled and not (cue.staging.episode and cue.location)  # a story keeps its places
            shown, where = scene or (drawn if moves else cue.scene), None
            if shown in located:
                kept = cue.location if not moves and steering.locations.allows(cue.location or "") else None
                # An excluded location has one stand-in throughout.
                draw = rng.fork(f"for {cue.location}") if cue.location and not moves else passage.place(rng)
                where = location or kept or stand_in(locations, identity, steering, draw)
            cues.append(cue.model_copy(update={"scene": shown, "location": where}))
        passages.append(passage.model_copy(update={"cues": tuple(cues)}))
    changes = {
        "director": steering.director or outline.director,
        "intensity": outline.intensity if steering.intensity is None else steering.intensity,
        "passages": tuple(passages),
    }
    return outline.model_copy(update=changes)


def _recast(passages: Sequence[Passage], allowed: list[str], choices: list[str], rng: Rng) -> list[Passage]:
    """Replace each disallowed scene, alike in every repeat, with one that is rarely shown and not nearby."""
    shown = [{cue.scene for cue in passage.cues} for passage in passages]
    parts = {(passage.label, cue.scene, cue.location) for passage in passages for cue in passage.cues}
    used = Counter(scene for _, scene, _ in parts)
    stand_ins = {part: part[1] for part in parts if part[1] in allowed}
    for number, passage in enumerate(passages):
        for cue in passage.cues:
            if (part := (passage.label, cue.scene, cue.location)) not in stand_ins:
                nearby = set().union(*shown[max(number - 1, 0) : number + 2])
                least = min(used[name] for name in choices)
                weights = {name: 0.06 ** (used[name] - least + 2 * (name in nearby)) for name in choices}
                stand_ins[part] = rng.weighted(
                    f"stand-in {passage.label} {cue.location or cue.scene}", weights
                )
                used[stand_ins[part]] += 1
            shown[number].add(stand_ins[part])
    return [it.showing([stand_ins[it.label, cue.scene, cue.location] for cue in it.cues]) for it in passages]


def _check(steering: Steering, sections: int, names: list[str]) -> None:
    pinned = (asked.scene for asked in steering.sections.values())
    for scene in (steering.scene, *pinned, *steering.scenes.use, *steering.scenes.avoid):
        if scene is not None and scene not in names:
            raise unknown("scene", scene, "scenes", names)
    last = sections - 1
    for section in steering.sections:
        if not 0 <= section <= last:
            raise UserError(
                f"there is no section {section}: this song has 0 to {last}; the nearest is {last}"
            )
