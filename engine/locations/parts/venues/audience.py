"""A crowd that jumps, sways and raises its arms, each person in their own time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.direction.vantage import Vantage
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import SIDES, Points
from songstage.engine.locations.parts.venues import spectators
from songstage.engine.locations.parts.venues.hardware import lit, shadowless
from songstage.engine.locations.parts.venues.show import Audience, Fitting, Gels
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.rng import Rng
from songstage.engine.transforms import aimed, normalised, placed, translation, vectors

PEOPLE = Material((1, 1, 1), roughness=0.72)
MOST_FINE = 28  # people drawn in full detail: those in the foreground
ELBOW_ROOM = 0.75  # metres from a vantage to the nearest head


def standing_room(rng: Rng, low: ArrayLike, high: ArrayLike, floor: float, spacing: float = 0.72) -> Points:
    """Places (n, 3) in uneven, staggered rows between two corners (x, y)."""
    row, seat = np.indices(np.ceil(np.subtract(high, low) / spacing).astype(int).tolist()).reshape(2, -1)
    x, y = row + 0.7 * rng.field("x", row, seat), seat + row % 2 / 2 + 0.6 * rng.field("y", row, seat) - 0.5
    return vectors(spacing * x, spacing * y, floor) + np.append(low, 0)


def clear_of(vantages: Sequence[Vantage], places: Points, margin: float) -> NDArray[np.bool_]:
    """Whether each place is `margin` metres, in plan, from every low vantage's line to the lead."""
    eyes = _eyes(vantages)
    lines = eyes[eyes[:, 2] < 2.2, None, :2] * np.linspace(0, 1, 14)[:, None]
    return _nearest(places[:, :2], lines.reshape(-1, 2)) > margin


def audience(
    site: Site,
    places: Points,
    vantages: Sequence[Vantage],
    *,
    hands: Sequence[str] = ("open", "fist", "point"),
    phones: float = 0.15,
    eagerness: float = 1.0,
) -> Fitting:
    """People who face the lead. `eagerness` scales their jumps, and how many arms are up."""
    places = places[_nearest(places + vectors(0, 0, 1.7), _eyes(vantages)) > ELBOW_ROOM]
    eyes, heads = _eyes([it for it in vantages if it.size == site.shot.size]), places + vectors(0, 0, 1.7)
    fine = _nearest(heads, eyes - 2.4 * normalised(eyes)).argsort(kind="stable").argsort() < MOST_FINE
    in_the_way = _nearest(heads, eyes - 0.7 * normalised(eyes)) < 1.25
    mirrored = not places[:, 2].any()
    rng, person = site.rng.fork("audience"), np.arange(len(places))
    size, build, tone, late, keen, phase, turn = (
        rng.field(name, person) for name in ("size", "build", "tone", "late", "keen", "phase", "turn")
    )
    heading = np.arctan2(-places[:, 1], -places[:, 0]) + (3 if mirrored else 1) * (turn - 0.5)
    stretch = vectors(1, lerp(0.9, 1.12, build), 1) * lerp(0.88, 1.06, size)[:, None]
    tone = lerp(0.15, 0.6, tone)[:, None]
    energy = eagerness * lerp(0.3, 1.0, site.shot.tension)
    jump = 0.03 * eagerness + 0.2 * energy * smoothstep(1 - energy, 1.3 - energy, keen)
    styles = np.array(list(spectators.STYLES))[
        (len(spectators.STYLES) * rng.field("style", person)).astype(int)
    ]
    bodies = [(spectators.body(*key), chosen) for key, chosen in _groups(styles, fine)]

    owner, side = person.repeat(2), np.tile(SIDES, len(person))
    raised = ~in_the_way[owner] & (rng.field("raised", owner, side) < 0.75 * energy * (0.25 + keen[owner]))
    filming = raised & (rng.field("phone", owner, side) < phones)
    shown = np.array(hands)[(len(hands) * rng.field("hand", owner)).astype(int)]
    shown = np.where(raised, np.where(filming, "fist", shown), "bent")
    arms = [
        (spectators.bent_arm(near) if hand == "bent" else spectators.arm(hand, near), chosen)
        for (hand, near), chosen in _groups(shown, fine[owner])
    ]
    # A raised right arm is the left one's mesh, turned half round.
    turned = np.where(raised, side, 1)
    shoulders = placed(spectators.SHOULDER * vectors(1, side, 1), heading=(turned < 0) * np.pi)
    waves = min(eagerness, 1) * np.where(filming, 0.2, 1.0)
    reach = np.where(raised, 0.6, -0.9) * rng.field("reach", owner, side) + 0.1
    out = np.where(raised, 0.35, -0.6 * side) * rng.field("out", owner, side)
    screens = lerp(Gels.of(site).blend(turn[owner[filming]]), 1.0, 0.2)
    liveliness = site.shot.liveliness

    def moving(cue: Cue) -> list[Part]:
        beat = cue.step - 0.3 * late
        bounce = liveliness * cue.playing * np.abs(np.sin(np.pi * beat))
        sway = np.sin(0.25 * TAU * beat + 3 * phase) + 0.5 * np.sin(cue.clock * (0.6 + late) + TAU * turn)
        lift = vectors(0, 0, jump * bounce - 0.02)
        people = placed(
            places + lift,
            heading=heading + 0.12 * sway,
            pitch=0.04 * bounce - 0.03,
            bank=(0.015 + 0.04 * eagerness) * sway,
            stretch=stretch,
        )
        pitch = reach + waves * (0.25 - 0.4 * bounce[owner] - 0.2 * cue.wind_up)
        limbs = (
            people[owner]
            @ shoulders
            @ placed(pitch=-turned * pitch, bank=0.14 * waves * turned * sway[owner] - out)
        )
        return [
            *(shadowless(mesh, PEOPLE, people[chosen], tone[chosen], mirrored) for mesh, chosen in bodies),
            *(shadowless(mesh, PEOPLE, limbs[chosen], tone[owner[chosen]]) for mesh, chosen in arms),
            lit(spectators.phone(), limbs[filming], screens, 1.3, reflected=False),
        ]

    return Audience(places, moving)


def distant_audience(site: Site, places: Points, glow: ArrayLike = 0.0) -> Fitting:
    """A cut-out row of people at each of `places` (n, 3), facing the lead, in a light of colour `glow`."""
    places = places[np.argsort(np.linalg.norm(places, axis=1), kind="stable")]
    late, width = (site.rng.field(name, np.arange(len(places))) for name in ("row late", "row width"))
    rows = aimed(
        places, places * (0, 0, 1), stretch=vectors(1, np.where(width < 0.5, -1, 1) * (0.9 + 0.25 * width), 1)
    )
    # The normals lean back, so that light from above falls on them as it does on heads.
    card = shapes.card(4.4, 2.3).with_normals((0.7, 0, 0.7))
    material = Material(
        0.015 + 0.06 * np.broadcast_to(glow, 3),
        roughness=1,
        glow=float(np.max(glow)),
        texture=spectators.distant_row(),
    )
    jump = 0.15 * site.shot.tension * site.shot.liveliness

    def moving(cue: Cue) -> list[Part]:
        lift = jump * np.abs(np.sin(np.pi * (cue.step - 0.5 * late)))
        return [shadowless(card, material, translation(vectors(0, 0, lift - jump)) @ rows)]

    return moving


def rows_round(radii: ArrayLike, heights: ArrayLike, half_angle: float = 1.25) -> Points:
    """Places for `distant_audience`, on arcs about the lead."""
    arcs = [
        shapes.arc(radius, -half_angle, half_angle + 0.07 * (row % 3), round(half_angle * radius / 1.9))
        + vectors(0, 0, z)
        for row, (radius, z) in enumerate(np.broadcast(radii, heights))
    ]
    return np.concatenate(arcs)


def _eyes(vantages: Sequence[Vantage]) -> Points:
    return np.concatenate([np.linspace(np.asarray(it.start), np.asarray(it.end), 5) for it in vantages])


def _nearest(points: Points, others: Points) -> NDArray[np.float64]:
    return np.linalg.norm(points[:, None] - others, axis=-1).min(axis=1)


def _groups(
    names: NDArray[np.str_], fine: NDArray[np.bool_]
) -> list[tuple[tuple[str, bool], NDArray[np.intp]]]:
    """The indices of those that share each name and level of detail."""
    keys = sorted(set(zip(names.tolist(), fine.tolist(), strict=True)))
    return [(key, np.flatnonzero((names == key[0]) & (fine == key[1]))) for key in keys]
