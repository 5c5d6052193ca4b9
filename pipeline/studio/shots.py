"""What the page needs to edit single shots: their cues on the beat grid, and their alternatives."""

from functools import lru_cache
from typing import Any

from songstage.engine.direction.edits import unheeded
from songstage.engine.direction.outline import steered
from songstage.engine.direction.plan import plan_from_outline
from songstage.engine.direction.recutting import SHORTEST_SHOT, Beats
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.steering import FARTHEST_NUDGE, ShotSteering, Steering
from songstage.engine.errors import UserError
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.film.edited_shots import Draft, draft_of
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import shot_frames
from songstage.pipeline.film.kept.writing import kept_text

_SHOWN = {"id", "start", "end", "section", "location", "size", "move", "action", "transition"}


def cuts_of(film: Film, look: str) -> dict[str, Any]:
    """Returns the shots and the beats. `look` is a digest of all else that a shot's picture depends on."""
    draft = draft_of(film)
    outline = steered(*draft)
    beats = Beats.of(outline.pulse)
    cues, drafted = ({cue.id: cue for cue in each.cues} for each in (outline, draft.outline))

    def described(frames: range, shot: Shot) -> dict[str, Any]:
        cue, unedited = cues[shot.id], drafted.get(shot.id)
        return {
            **shot.model_dump(include=_SHOWN),
            **cue.model_dump(include={"reroll", "nudge", "shift", "merged"}),
            "first": frames.start,
            "stop": frames.stop,
            "key": data_digest(look, shot.digest()),
            "scene": shot.title,
            "episode": shot.staging.episode,
            "aside": shot.framing.anchor[0],
            "planned": beats.planned(cue),
            "origin": beats.origin(cue),
            "locked": cue.lock is not None,
            "drafted": unedited and {"locked": unedited.lock is not None},  # None if params split it off
        }

    return {
        "shots": [described(*span) for span in shot_frames(film)],
        "beats": beats.times.tolist(),
        "bars": outline.pulse.downbeats,
        "limits": {"shortest": SHORTEST_SHOT, "nudge": FARTHEST_NUDGE},
        "unheeded": list(unheeded(outline, draft.steering)),
    }


def alternatives_of(film: Film, name: str, rerolls: range, look: str) -> list[dict[str, Any]]:
    """Returns the move and the size that each reroll would give a shot, and its picture's cache key."""
    found = []
    for reroll in rerolls:
        draft = _rerolled(film, name, reroll)
        if not (cue := next((cue for cue in steered(*draft).cues if cue.id == name), None)):
            raise UserError(f"there is no shot {name}")
        others = draft.steering.model_copy(update={"shots": {}})
        key = data_digest(look, others.digest(), cue.digest())
        found.append({"reroll": reroll, "move": cue.location and cue.move, "size": cue.size, "key": key})
    return found


@lru_cache(1)
def rerolled_shot(film: Film, name: str, reroll: int) -> Shot:
    return next(shot for shot in plan_from_outline(*_rerolled(film, name, reroll)).shots if shot.id == name)


def unedited_film(film: Film) -> str:
    """Returns the film as a kept file, without the pins and edits that params go on applying to it."""
    unpinned = Steering().model_dump(include={"shots", "sections", "scene", "location", "intensity"})
    return kept_text(film.with_settings(steering=film.settings.steering.model_copy(update=unpinned)))


def _rerolled(film: Film, name: str, reroll: int) -> Draft:
    """The film as it is once that alternative is picked, which also unpins the shot's move and size."""
    draft = draft_of(film)
    shots = draft.steering.shots
    asked = shots.get(name, ShotSteering()).model_copy(update={"reroll": reroll, "move": None, "size": None})
    return draft._replace(steering=draft.steering.model_copy(update={"shots": shots | {name: asked}}))
