"""A walk down a main street at the height of its crowd, toward the protagonist at the crossing."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from songstage.engine.direction.camera import Subject, handheld_camera
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.course import Points
from songstage.engine.direction.shot import Size
from songstage.engine.easing import lerp
from songstage.engine.modelling.simplify import simplified
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Frame, FrameAt, Shadowed
from songstage.engine.scenes.groups.citizens import is_lively
from songstage.engine.scenes.groups.crowd import CROWD_ROLES, MOST_BODIES, Crowd
from songstage.engine.scenes.groups.lead_lights import lead_lights
from songstage.engine.scenes.sets.streets import BLOCK, MAIN_EVERY, city_light
from songstage.engine.scenes.sets.town import SIGHT, TOWN_ROLES, Town
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="street",
    family="field",
    about="A main street from the height of its crowd, with the protagonist standing at the crossing.",
    roles=("protagonist", *TOWN_ROLES, *CROWD_ROLES),
    suits={"pace": 0.5, "intricate": 0.5, "space": 0.35},
    tags=("city", "street", "crowd"),
    tension=0.5,
    repertoire=0.55,
    resembles="city",
)

# The stretch that the camera may cover, in metres before the crossing. No one crosses the road along it.
STRETCHES: dict[Size, tuple[float, float]] = {"wide": (49, 30), "medium": (36, 21), "close": (42.5, 39)}
SUBJECT_HEIGHTS: dict[Size, float] = {"wide": 0.12, "medium": -0.12, "close": -0.3}  # on screen
BUSKER = 35.0  # metres before the crossing: the subject of a close shot
BUSKER_ASIDE = 2.6  # metres from the middle of the road, so that the shops are behind it
BUSKER_HEIGHT, MONUMENT_RADIUS = 3.0, 6.5
STROLL = 2.0  # metres a second
DISTANT_ERROR = 0.001  # metres at life size by which the lead's meshes are simplified, unless it is close
_simplified = lru_cache(32)(simplified)


def stage(take: Take) -> FrameAt:
    shot, framing = take.shot, take.shot.framing
    crossing, side = _lively_crossing(Rng(shot.place)), framing.side
    close, performs = shot.size == "close", "protagonist" in take.performers
    # A close shot shows a busker: a figure or a creature itself, and otherwise a walker.
    role = "walker" if close and not performs else "protagonist"
    scale = MONUMENT_RADIUS / take.subject("protagonist", whole=True).radius
    at, size = crossing, scale
    if close:
        at, size = crossing - (BUSKER, -side * BUSKER_ASIDE, 0), BUSKER_HEIGHT / take.actors[role].scale
    whole = take.subject(role, size, whole=True)
    subject = Subject(at + whole.centre, whole.radius)

    far, near = STRETCHES[shot.size]
    covered = min(far - near, STROLL * shot.haste * (shot.end - shot.start))
    aside, height = -side * Rng(shot.seed).uniform("aside", 1.2, 2.6), lerp(1.6, 4.5, framing.pitch**2)
    start = lerp(far, near + covered, 0.5)
    path = crossing + vectors(np.array([0, covered]) - start, aside, height)
    anchor = (side * 0.4, SUBJECT_HEIGHTS[shot.size])
    lens, aperture = lerp(0.5, framing.lens, 0.5), framing.aperture * close
    framing = framing.model_copy(update={"lens": lens, "anchor": anchor, "aperture": aperture})
    town, crowd = Town(take, path, flying=False), Crowd(take, height, MOST_BODIES - close)
    lighting = city_light(shot)
    facing = np.pi + take.best_side("protagonist")
    shade = (at[0], at[1], 0.45 * whole.radius) if performs else (crossing[0], crossing[1], 3)

    def actors_at(t: float) -> list[Batch]:
        if performs:  # its reflection and a blob ground it: a true shadow would draw it once more
            lead = take.troupe(role, t, at, heading=facing - 0.4 * side * close, scale=size)
            return [replace(batch if close else _distant(batch), casts_shadow=False) for batch in lead]
        busker = take.troupe(role, t, at, heading=np.pi - 0.7 * side, scale=size) if close else []
        return take.starring(busker) + take.troupe("protagonist", t, crossing, heading=facing, scale=scale)

    def frame(t: float) -> Frame:
        surge = 0.45 * take.rhythm.surge(t) * shot.beat_seconds
        eye = lerp(path[0], path[1], shot.progress(t + surge))
        camera = handheld_camera(take.rhythm, framing, t, eye, subject)
        bodies, impostors = crowd.seen_by(t, camera)
        actors = actors_at(t)
        return Frame(
            camera,
            0.03 * np.sign(framing.key_bearing),
            actors + bodies + town.around(t, camera),
            take.lamp(role, t, at, size),
            take.markings("streets", BLOCK, t, shade=shade),
            lighting=lighting,
            sight=SIGHT,
            shadowed=Shadowed(crossing + vectors(-10, 0, 12), 45, 22),
            impostors=impostors,
            lights=lead_lights(shot, camera, actors[0].costume),
        )

    return frame


def _distant(lead: Batch) -> Batch:
    """Return the lead with fewer triangles. Cloth has no bones and is new in each frame, so it is kept."""
    costume = (
        prop if prop.bones is None else replace(prop, mesh=_simplified(prop.mesh, DISTANT_ERROR))
        for prop in lead.costume
    )
    return replace(lead, costume=tuple(costume))


def _lively_crossing(rng: Rng) -> Points:
    """Return a crossing on a main street, at the end of a block that stays busy at night."""
    cells = np.column_stack([np.arange(256), np.full(256, MAIN_EVERY)])
    x, y = cells[np.argmax(is_lively(rng, cells))]
    return BLOCK * vectors(x + 1, y, 0)
