"""Places the shot's camera move in a location."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from songstage.engine.actors.spec import FIGURE
from songstage.engine.direction.brief import Brief
from songstage.engine.direction.camera import Camera, Subject
from songstage.engine.direction.camera_path import RUN_UP, CameraPath, Moment, eased
from songstage.engine.direction.moves import MOVES
from songstage.engine.direction.shot import TRACK
from songstage.engine.easing import lerp
from songstage.engine.scenes.story.fitting import Fitting
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import vectors

MOMENTS = np.r_[-RUN_UP, np.linspace(0, 1, 18)]  # the shares of a shot at which a path is checked
SPOILT = 2.4  # the cost from which another move is tried
LAST_RESORTS = "push", TRACK, "overhead"
UPRIGHT = 0.4  # the upward share of the spine
HANDS, AHEAD = 0.36, 5.0  # metres: the radius about the grip, and how far the lead looks at nothing


@dataclass(frozen=True, eq=False)
class Cast:
    """Everything that is staged in a shot. `other` is what the lead attends to, and is one of the rest."""

    setting: Setting
    company: Addition | None = None
    piece: Addition | None = None
    motif: Addition | None = None
    other: Addition | None = None

    @property
    def additions(self) -> list[Addition]:
        return [it for it in (self.company, self.piece, self.motif) if it]

    @property
    def figure(self) -> bool:
        return self.setting.take.actors["protagonist"].archetype == FIGURE

    def at(self, t: float) -> Moment:
        lead = self.setting.lead
        body, face = lead.body(t), lead.face(t)
        bust = Subject(face - vectors(0, 0, 0.1), 0.48 if self.figure else 0.55)
        things = self.other, self.company, self.motif, self.piece
        other, *rest = (it.subject(t) if it and it.subject else None for it in things)
        ahead = Subject(body.centre + vectors(np.cos(lead.heading), np.sin(lead.heading), 0.1) * AHEAD, 0.5)
        progress, hands = eased(self.setting.take.shot, t), Subject(lead.grip(t), HANDS)
        return Moment(progress, float(lead.feet(t)[2]), body, bust, hands, other or ahead, *rest)


def camera_in(cast: Cast, rehearsal: Cast) -> tuple[Callable[[float], Camera], Camera]:
    """Return the camera that follows `cast`, and the one half way through `rehearsal`.

    That is the same cast without the music, and the path is chosen for it. A frame may read only the music
    near it, so a path that was chosen with the music could differ between the chunks of one shot.
    """
    path, shot = fitted_path(rehearsal), cast.setting.take.shot

    def camera(of: Cast, t: float) -> Camera:
        return path.camera(of.setting.take.rhythm, t, of.at(t))

    return partial(camera, cast), camera(rehearsal, (shot.start + shot.end) / 2)


def fitted_path(cast: Cast) -> CameraPath:
    setting, shot = cast.setting, cast.setting.take.shot
    times = lerp(shot.start, shot.end, MOMENTS)
    (x, _, _), (y, _, _), (_, _, spine) = setting.lead.chest((shot.start + shot.end) / 2)[:3, :3]
    brief = Brief(
        shot=shot,
        moments=[cast.at(t) for t in times],
        heading=np.arctan2(y, x) if spine < UPRIGHT and np.hypot(x, y) > 0.5 else setting.lead.heading,
        travels=setting.lead.travels,
        figure=cast.figure,
        has_other=bool(cast.other and cast.other.subject),
        vantages=setting.place.vantages,
    )
    solids = [np.concatenate([np.empty((0, 4)), *(it.solids(t) for it in cast.additions)]) for t in times]
    fitting = Fitting(brief, setting.space, solids)
    if shot.framing.under_title:
        return fitting.best([replace(it, holds=lambda at: ()) for it in MOVES[TRACK].paths(brief)])[1]
    cost, path = fitting.best(MOVES[shot.move].paths(brief))
    for name in LAST_RESORTS:
        if cost > SPOILT and name != shot.move:
            instead = fitting.best(MOVES[name].paths(brief))
            cost, path = instead if instead[0] < cost - 0.8 else (cost, path)
    return path
