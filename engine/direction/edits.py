"""Applies the user's edits to single shots. Each changes its own shot, and no other."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from songstage.engine.direction.card import PERFORMANCE, SceneCard
from songstage.engine.direction.moves import MOVES
from songstage.engine.direction.recutting import SHORTEST_SHOT, UNFRAMED, part_id, recut
from songstage.engine.direction.steering import SectionSteering, ShotSteering, Steering
from songstage.engine.errors import UserError
from songstage.engine.rng import Rng
from songstage.engine.spelling import closest

if TYPE_CHECKING:  # outline.py imports this module
    from songstage.engine.direction.outline import Cue, Outline

_PINS = {"size", "move", "action", "transition", "nudge"}


def edited(
    steered: Callable[[Steering], "Outline"],
    steering: Steering,
    cards: Sequence[SceneCard],
    rng: Rng,
    stand_in: Callable[[Rng], str],
) -> "Outline":
    """Return `steered(steering)` with the edits to its shots. One that fits no shot is left out. Idempotent.

    `steered` applies all the rest of a steering, and `stand_in` chooses a location.
    """
    outline = recut(steered(steering), steering.shots)
    located = [card.name for card in cards if card.located]

    @cache
    def at_reroll(number: int, reroll: int) -> "Outline":
        section = steering.sections.get(number, SectionSteering()).model_copy(update={"reroll": reroll})
        earlier = steering.model_copy(update={"sections": steering.sections | {number: section}})
        return recut(steered(earlier), steering.shots)

    cues = []
    for number, passage in enumerate(outline.passages):
        for index, cue in enumerate(passage.cues):
            asked = steering.shots.get(cue.id, ShotSteering())
            if asked.lock is False:
                cue = cue.model_copy(update={"lock": None})
            elif cue.lock is not None and asked.lock_reroll in (0, cue.lock):  # it is as it was locked
                cue = at_reroll(number, 0).passages[number].cues[index]
            elif asked.lock:
                held = at_reroll(number, asked.lock_reroll).passages[number]
                cue = held.cues[index].model_copy(update={"lock": held.reroll})
            changes = _rerolled(cue, asked.reroll, rng) | _placed(cue, asked, located)
            cue = cue.model_copy(update=changes | asked.model_dump(include=_PINS, exclude_none=True))
            if cue.scene in located and not cue.location:
                cue = cue.model_copy(update={"location": stand_in(passage.place(rng, cue.lock))})
            cues.append((number, cue))
    return outline.with_cues(cues)


def _rerolled(cue: "Cue", reroll: int, rng: Rng) -> dict[str, Any]:
    """Return another move and size, unless the cue has this reroll already. Rerolls take moves in turn."""
    if reroll in (0, cue.reroll) and cue.reroll != UNFRAMED:
        return {}
    has = None, *cue.staging.offers(cue.action)
    sizes = {name: [size for size in move.sizes if size != cue.size] for name, move in MOVES.items()}
    weights = {name: float(it.needs in has and name != cue.move) for name, it in MOVES.items() if sizes[name]}
    moves = rng.ranked(f"moves {cue.id}", weights)
    move = moves[reroll % len(moves)]
    return {"reroll": reroll, "move": move, "size": rng.pick(f"size {cue.id} {reroll}", sizes[move])}


def _placed(cue: "Cue", asked: ShotSteering, located: Sequence[str]) -> dict[str, Any]:
    """Return the scene and the location. A location alone brings a scene that plays in one."""
    scene = asked.scene or (PERFORMANCE if asked.location and cue.scene not in located else cue.scene)
    if asked.location and scene not in located:
        raise UserError(
            f"shots.{cue.id}: the scene {scene} has a place of its own, so it cannot play in the location "
            f"{asked.location}: set only one of `scene` and `location`"
        )
    return {"scene": scene, "location": (asked.location or cue.location) if scene in located else None}


def unheeded(outline: "Outline", steering: Steering) -> Iterator[str]:
    """Yield a message for each edit that an edited outline does not show."""
    cues = {cue.id: cue for cue in outline.cues}
    made = {*cues, *(name for cue in outline.cues for name in cue.merged)}
    no_room = f"is not used, since the cut would pass another, or come within {SHORTEST_SHOT} s of it"
    for name, asked in steering.shots.items():
        if name not in made:
            near = _nearest(name, outline)
            yield f"shots.{name} is not used, since there is no such shot; the nearest is {near}"
            continue
        if any(part_id(name, beats) not in made for beats in asked.split):
            yield f"shots.{name}.split {no_room}"
        if asked.merge and name in cues:
            yield f"shots.{name}.merge is not used on the film's first shot, or a section's only one"
        elif name in cues and asked.shift not in (None, cues[name].shift):
            yield f"shots.{name}.shift {no_room}"


def _nearest(name: str, outline: "Outline") -> str:
    """Return the id of the shot that starts nearest to where `name` would, or else one spelt like it."""
    cues, bars = outline.cues, outline.pulse.downbeats
    if not (parts := re.match(r"([bt]?)(\d+)", name.lower())):
        return closest(name, [cue.id for cue in cues]) or cues[0].id
    number = int(parts[2])
    time = bars[min(max(number, 1), len(bars)) - 1] if bars and parts[1] != "t" else number
    return min(cues, key=lambda cue: abs(cue.start - time)).id
