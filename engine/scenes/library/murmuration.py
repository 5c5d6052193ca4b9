"""The swarm circles in a wide ribbon, gathers into the protagonist's form, and scatters again."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from songstage.engine.actors.body import Body
from songstage.engine.actors.spec import Z
from songstage.engine.audio.signals import LOW, MID
from songstage.engine.direction.camera import Rig, Subject
from songstage.engine.direction.card import SceneCard
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.rng import Rng
from songstage.engine.scenes.frame import Batch, Frame, FrameAt
from songstage.engine.scenes.groups.flock import clear_of_subject, flock_batches
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import apply, rotation, scaling, translation, vectors

CARD = SceneCard(
    name="murmuration",
    family="stage",
    about="The swarm wheels in sheets, gathers into the protagonist's form, and scatters.",
    roles=("protagonist", "swarm", "pylon"),
    consumes=("low", "mid", "beat", "tension", "lattice"),
    suits={"solid": 0.3, "angular": 0.35, "harshness": 0.25},
    tags=("plain", "portrait", "swarm"),
    tension=0.3,
    repertoire=0.5,
)

GATHERING_SECONDS = 6.0  # at the quickest
MEMBERS = (380, 600)
PYLON_SPACING, PYLON_RANGE = 62.0, (35.0, 300.0)


def stage(take: Take) -> FrameAt:
    shot, rng, view = take.shot, Rng(take.shot.place), Rng(take.shot.seed)
    subject = take.subject("protagonist")
    # The flyers are too small to see in a really wide shot, and would flicker in a really close one.
    framed = replace(subject, radius=subject.radius * {"wide": 0.8, "medium": 1.0, "close": 1.45}[shot.size])
    rig = Rig(shot, framed, shot.framing.azimuth)
    spec = take.actors["protagonist"]
    facing = rig.azimuth + take.best_side("protagonist")

    heart = take.bodies["protagonist"].pieces.get("heart")  # never scatters

    member = np.arange(round(lerp(*MEMBERS, take.growth)))
    perches = spec.scale * _on_surface(take.bodies["protagonist"], member, rng) + (0, 0, spec.placement.hover)
    along, across, depth = (rng.field(name, member) for name in ("along", "across", "depth"))
    gathers = shot.winds_up or (not shot.lands_drop and view.chance("gathers", 0.6))

    least = 0.2 * shot.tension**2  # the least progress; a tenser shot scatters less of the body
    span = min(1 - least, (shot.end - shot.start) * shot.haste / GATHERING_SECONDS)
    least = view.uniform("least", least, min(1 - span, 0.5))  # a short shot shows only part of a gathering

    pylons = layout.lattice_points(take.identity.lattice, PYLON_SPACING, PYLON_RANGE[1], rng)
    pylons = pylons[(np.linalg.norm(pylons, axis=1) > PYLON_RANGE[0]) & layout.ahead(rig, pylons, 0)]
    pylons = pylons[layout.out_of_the_way(rig, pylons, 4, take.size("pylon")[2])]
    level = layout.detail_in_shot(rig, pylons, take.size("pylon")[2])
    lag = np.linalg.norm(pylons, axis=1) / 300

    def ribbon(flown: float) -> NDArray[np.float64]:
        """Return each flyer's position on a ribbon that has looped `flown` radians round the subject."""
        angle = flown + 0.92 * TAU * along
        folding = 0.42 + 0.26 * np.sin(2 * angle + 0.7 * flown)
        width = np.sin(np.pi * along) ** 0.6 * (across - 0.5) * folding
        twist = 1.5 * angle + 0.45 * flown
        radius = 1.15 + 0.35 * np.sin(2 * angle - 0.6 * flown) + width * np.cos(twist) + 0.1 * depth
        rise = 0.1 + 0.42 * np.sin(angle + 0.3 * flown) + width * np.sin(twist)
        return subject.centre + subject.radius * vectors(radius * np.cos(angle), radius * np.sin(angle), rise)

    def frame(t: float) -> Frame:
        camera = rig.camera(take.rhythm, t)
        progress = least + span * (shot.progress(t) if gathers else 1 - shot.progress(t))
        flown = (0.14 * take.rhythm.clock(t) + 0.25 * take.signals.travel(MID, t)) * shot.haste
        # The ribbon lands head first and the body grows solid inside it, while its tail flies on.
        landed = smoothstep(0, 0.2, min(1.9 * progress, 1.0) - 1.1 * (1 - along) - 0.15)[:, None]
        perched = apply(rotation(Z, take.heading("protagonist", t, facing)), perches)
        perched += (perched - subject.centre) * 0.1 * take.rhythm.stroke(LOW, t - 0.15 * depth)[:, None]
        airborne = ribbon(flown)
        here = lerp(airborne, perched, landed)
        course = ribbon(flown + 0.01) - airborne
        lamp = take.lamp("protagonist", t)
        grown = max(float(smoothstep(0.5, 0.66, progress)), 1e-3)
        solid = [
            _heart_alone(batch, subject, 1 - grown)
            if batch.piece is heart and not batch.costume
            else _scaled(batch, lamp.position, grown)
            for batch in take.troupe("protagonist", t, (0, 0, 0), heading=facing)
        ]
        size = lerp(1.0, 1.8, depth) * lerp(1, 0.6 * (1 - grown), landed[:, 0])
        size *= lerp(1, clear_of_subject(here, subject, camera), grown)
        flock = flock_batches(take, t, here, course, size, 1 - along, camera)
        scenery = take.troupe("pylon", t, pylons, heading=rig.azimuth, level=level, lag=lag)
        return Frame(camera, rig.key_azimuth, solid + flock + scenery, lamp, take.markings("rings", 9.0, t))

    return frame


def _scaled(batch: Batch, about: NDArray[np.float64], factor: float) -> Batch:
    transform = translation(about) @ scaling(factor) @ translation(-about)
    return replace(batch, matrices=transform @ batch.matrices)


def _heart_alone(batch: Batch, subject: Subject, share: float) -> Batch:
    """Centre and enlarge the heart by `share`, so that the shot has a subject while the body is gone."""
    if len(batch.matrices) > 1:
        return batch
    (matrix,) = batch.matrices
    radius = batch.piece.radius * np.linalg.norm(matrix[:3, 0])
    swollen = _scaled(batch, matrix[:3, 3], lerp(1, 0.55 * subject.radius / radius, share))
    return replace(swollen, matrices=translation(share * (subject.centre - matrix[:3, 3])) @ swollen.matrices)


def _on_surface(body: Body, member: NDArray[np.int64], rng: Rng) -> NDArray[np.float64]:
    """Return a point for each member, sampled uniformly by area on the body at rest (Turk, 1990)."""
    triangles = np.concatenate([piece.corners_at_rest().reshape(-1, 3, 3) for piece in body.pieces.values()])
    sides = triangles[:, 1:] - triangles[:, :1]
    area = np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1).cumsum()
    chosen = np.searchsorted(area, area[-1] * (member + 0.5) / len(member))
    weights = np.column_stack([rng.field("u", member), rng.field("v", member)])
    weights = np.where(weights.sum(axis=1, keepdims=True) > 1, 1 - weights, weights)
    return triangles[chosen, 0] + np.einsum("mk,mkc->mc", weights, sides[chosen])
