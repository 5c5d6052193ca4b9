"""The lead in stone and metal, one unit high. A figure is buried to its waist."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from songstage.engine.actors.creatures.catalog import SPECIES, props_of
from songstage.engine.actors.creatures.species import Cue
from songstage.engine.actors.figures.cloth import DELAYS
from songstage.engine.actors.figures.dressing import costume_of
from songstage.engine.actors.figures.poses import pose_of, solve
from songstage.engine.actors.figures.skeleton import BONES
from songstage.engine.actors.spec import CREATURE, FIGURE
from songstage.engine.colour import LUMA_WEIGHTS
from songstage.engine.direction.blocking import Point
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.venues.hardware import lit
from songstage.engine.locations.place import Part
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.frame import Batch
from songstage.engine.scenes.story.parts.light import rays
from songstage.engine.scenes.story.parts.style import Style
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import Matrices, apply, placed, scaling, translation, vectors

ROLE = "protagonist"
BURIED, TOP = 1.0, 2.05  # metres of a figure that are under the ground, and that are one unit above it
EYE = np.array([0.033, 0.115])  # out and up from the head's joint
ASLEEP = pose_of({"head": [0, 22], "chest": [0, 10], "arms": [-25, -25, 0.45, 20], "hands": [0, 0, 0.6, 0]})
AWAKE = pose_of({"head": [0, 12], "chest": [0, -4], "hands": [-25, 0, 0.12, 0.3]})
ARMS = ([68, 8, 0.9, 10], [70, 32, 0.86, 10], [62, -18, 0.95, 10])  # level, raised and lowered
STONES = ((0.7, 0.68, 0.64), (0.66, 0.55, 0.4), (0.2, 0.46, 0.38), (0.36, 0.42, 0.55))

# From its pose, how far it has woken, how brightly it glows and the time: its parts, and where its head is.
Statue = Callable[[Matrices, float, float, float], tuple[Sequence[Part | Batch], Point]]


def statue_of(take: Take, style: Style) -> Statue:
    gilded, colour = style.rng.chance("gilded", 0.35), style.rng.pick("stone", STONES)
    stone = materials.marble(colour).but(roughness=0.45, size=0.5)
    metal = style.metal.but(roughness=0.38, metal=0.7, glow=0.07)
    main, trim = (metal, stone) if gilded else (stone, metal)
    carved = partial(_carved, style, main, trim)
    spec = take.actors[ROLE]
    if spec.archetype == FIGURE:
        return _figure(take, style, carved)
    if spec.archetype == CREATURE:
        return _creature(take, carved)

    def form(to_world: Matrices, woken: float, power: float, t: float) -> tuple[list[Batch], Point]:
        size = take.size(ROLE)
        scale = to_world[2, 2] / max(size[2] + spec.placement.hover, 0.9 * size.max())
        batches = take.troupe(ROLE, t, to_world[:3, 3], scale=scale, glow=power, materials=(main, trim))
        return batches, to_world[:3, 3] + take.subject(ROLE, scale, whole=True).centre

    return form


def _figure(take: Take, style: Style, carved: Callable[[Prop, Matrices, float], Prop]) -> Statue:
    costume, head = costume_of(take.actors[ROLE], take.identity), BONES.index("head")
    awake = pose_of({"arms": style.rng.pick("arms", ARMS)}, AWAKE)
    fit = scaling(1 / (TOP - BURIED)) @ translation((0, 0, -BURIED))
    # The eyes are set in whatever part of the mask is foremost there.
    points = np.concatenate([mesh.points for mesh, _ in costume.parts]) - costume.build.joints["head"]
    near = np.linalg.norm(points[:, 1:] - EYE, axis=1) < 0.02
    front = points[near, 0].max(initial=0.06)
    sockets = vectors(front, EYE[0] * SIDES, EYE[1])
    eyes = shapes.sphere(0.022, 10).placed(sockets, bank=0.2 * SIDES, stretch=(0.5, 1, 0.45))

    # Its cloth is draped once, with the arms down, and then moves rigidly with the bone that it hangs from.
    draped, rest = solve(costume.build, AWAKE[None]), translation(-np.array([*costume.build.joints.values()]))
    still = costume.props(draped.repeat(len(DELAYS), axis=0), 0.0, 1.0)
    hung = [BONES.index(cloth.bone) for cloth in costume.cloths]

    def figure(to_world: Matrices, woken: float, power: float, t: float) -> tuple[list[Prop], Point]:
        bones = solve(costume.build, lerp(ASLEEP, awake, smoothstep(0.3, 0.95, woken)))
        skinned = [replace(it, bones=bones @ rest) for it in still[: len(costume.parts)]]
        moves = bones[hung] @ np.linalg.inv(draped[0, hung])
        cloths = [replace(it, matrices=move) for it, move in zip(still[len(skinned) :], moves, strict=True)]
        body, skull = (
            [carved(it, to_world @ fit, power) for it in skinned + cloths],
            to_world @ fit @ bones[head],
        )
        starts, ends = (apply(skull, sockets + vectors(it, 0.3 * it * SIDES, 0)) for it in (-0.02, 0.4))
        gaze = rays(starts, ends, 0.05 * to_world[2, 2], style.heat(0.7), 0.3 * power)
        return [*body, lit(eyes, skull, style.heat(0.7), 6 * power), gaze], apply(skull, (0, 0, EYE[1]))

    return figure


def _creature(take: Take, carved: Callable[[Prop, Matrices, float], Prop]) -> Statue:
    spec = take.actors[ROLE]
    size, head = np.divide([SPECIES[spec.plan].size, SPECIES[spec.plan].head], max(SPECIES[spec.plan].size))
    # It is turned to show its length, with its head above the lead's.
    fit = placed(heading=0.9, scale=min(1 / size[2], 1.25)) @ translation((-0.7 * head[0], 0, 0))

    def creature(to_world: Matrices, woken: float, power: float, t: float) -> tuple[list[Prop], Point]:
        cue = Cue(
            seconds=0.3 * woken * take.shot.episode_progress(t) * take.shot.episode_seconds,
            energy=0.2 * woken,
            voice=0.7 * woken,
        )
        body = [carved(it, to_world @ fit, power) for it in props_of(spec, take.identity, cue, 1.0)]
        return body, apply(to_world @ fit, head)

    return creature


def _carved(
    style: Style, main: Material, trim: Material, prop: Prop, to_world: Matrices, power: float
) -> Prop:
    """What glowed still glows, metal and strong colours become the trim, and all else the main material."""
    worn, colour = prop.material, np.broadcast_to(prop.material.colour, 3)
    if worn.glow > 1:
        material = materials.glowing(style.heat(0.6), 2.0 * power)
    else:
        material = trim if worn.metal > 0.5 or np.ptp(colour) > 0.25 else main
    cutout = {"texture": worn.texture, "size": worn.size} if worn.texture and worn.texture.cutout else {}
    material = material.but(translucency=0.01 * worn.two_sided, **cutout)
    return replace(prop, mesh=_bleached(prop.mesh), material=material, matrices=to_world @ prop.matrices)


@lru_cache(32)
def _bleached(mesh: Mesh) -> Mesh:
    """Its markings, as faint greys."""
    vertices = mesh.vertices.copy()
    vertices["tint"] = (vertices["tint"] @ LUMA_WEIGHTS).clip(0.01)[:, None] ** 0.15
    return replace(mesh, vertices=vertices)
