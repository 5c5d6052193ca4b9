"""The long dragon and the serpent, which coil in the air."""

from functools import partial

import numpy as np

from songstage.engine.actors.creatures.beast_head import EAR_ROOT, JAW_HINGE, face_paint, features, skull
from songstage.engine.actors.creatures.beast_shapes import HeadShape
from songstage.engine.actors.creatures.coat import FEATHER, FLAME, LENS, VANE, Skin, blades, painted
from songstage.engine.actors.creatures.face import Face, horn
from songstage.engine.actors.creatures.hides import GLOSS, PLUMAGE, combed, scaly
from songstage.engine.actors.creatures.sculpt import Mass, in_frame, sculpted
from songstage.engine.actors.creatures.skeleton import Bone, Pose, Skeleton
from songstage.engine.actors.creatures.species import IVORY, Colour, Creature, Cue, Livery, varied
from songstage.engine.actors.creatures.spine import Spine, hull
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.modelling.shapes import curve, sphere
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, apply, normalised, placed, vectors

SPINE = Spine(4.6, 30)
GIRTH = np.array([0.72, 0.85, 1, 1, 0.95, 0.8, 0.6, 0.36, 0.05])  # at even steps
HEAD_AT = np.array([0.65, 0, 1.65])
CURL = 6.6  # radians that it turns through when it lies
LEG_LINKS = 7, 18
# The coil, as radians of pitch and of heading at even steps from the head.
COIL = curve(
    [(0.15, 0), (1.5, 0), (2.0, 0.1), (0.9, 0.2), (-0.4, 0.3), (-1.45, 0.1),
     (-1.25, -0.2), (0.1, -0.5), (1.35, -0.5), (0.6, -0.2), (-1.4, 0.2)],
    SPINE.links,
).T  # fmt: skip
DRAGON = HeadShape(
    size=0.64,
    nod=0.1,
    skull=1.0,
    muzzle=0.5,
    snout=0.115,
    ear=(0.34, 0.08, 1.25),
    grazer=True,
    horns=("prongs",),
)
SERPENT = HeadShape(size=0.5, nod=0.05, skull=1.15, muzzle=0.3, snout=0.085, ear=(0, 0, 0), grazer=True)
SNAKE_SKULL = (
    Mass([(-0.1, 0, -0.03, 0.19), (0.15, 0, -0.03, 0.16), (0.52, 0, -0.06, 0.075)], width=1.4),
    Mass([(0.12, 0.14, 0.07, 0.045), (0.36, 0.1, 0.04, 0.03)], 0.03),
)


def serpent(head: HeadShape, rng: Rng, livery: Livery) -> Creature:
    """One with ears is a dragon, and has legs, a mane and whiskers. One without has a hood."""
    head, radius = varied(head, rng, size=0.06, muzzle=0.1, snout=0.08), rng.uniform("girth", 0.115, 0.135)
    frame = placed((0.03, 0, 0.02), pitch=-head.nod, scale=head.size)
    ear, nose = apply(frame, [EAR_ROOT, (0.7, 0, 0)])
    legs = [Bone("leg", "spine", SPINE.joints[link], nose, paired=True, link=link) for link in LEG_LINKS]
    skeleton = Skeleton(
        [
            *SPINE.bones(),
            Bone("head", "spine", (0, 0, 0), nose, link=0),
            Bone("jaw", "head", apply(frame, JAW_HINGE), nose),
            Bone("ear", "head", ear, nose, paired=True),
            Bone("whisker", "head", nose, ear, paired=True),
            *legs,
        ]
    )
    creature = Creature(skeleton, partial(_coil, skeleton), chest=LEG_LINKS[0])
    coat = livery.coat(rng, (0.02, 0.2, 0.14), (0.4, 0.025, 0.02), (0.02, 0.08, 0.3))
    pale, dark = lerp(coat, IVORY, 0.7), 0.45 * coat

    x, girth = np.linspace(0, -SPINE.length, len(GIRTH)), radius * GIRTH
    stations = np.column_stack([x, 0 * x, girth, 0.92 * girth])
    body = hull(stations, 90, 16, 12)
    SPINE.add(
        creature, scaly(), body.tinted(lerp(coat, dark, smoothstep(0, 1, body.normals[:, 2:]))), mirror=False
    )
    x, _, girth, _ = curve(stations, 130).T[..., None]
    angle, plate = np.linspace(-0.95, 0.95, 7), np.arange(130)[:, None] % 2
    girth = girth * (1.0 + 0.08 * plate)
    belly = vectors(x - 0.025 * plate, -0.94 * girth * np.sin(angle), -girth * np.cos(angle))
    SPINE.add(creature, livery.metal, painted(belly, (0.55 + 0.45 * plate)[..., None]), mirror=False)

    ridges = [
        Mass([(x, 0, 0.1 - 0.14 * x, 0.04), (x - 0.04, 0.07, 0.06 - 0.1 * x, 0.03)], 0.015)
        for x in (0.4, 0.49, 0.58)
    ]
    masses = [*skull(head), *ridges] if head.ear[0] else SNAKE_SKULL
    skin = sculpted([mass.moved(frame) for mass in masses], head.size / 36)
    skin = skin.tinted(face_paint(head, in_frame(frame, skin.points), coat, pale, dark))
    creature.add(scaly(), combed(skin, apply(frame, (1.1, 0, 0)), 24, 30), "head")
    face = Face(creature, livery, Skin(skin), frame)
    features(face, head, rng, coat, pale, dark)
    for along, length in [(0.16, 0.12), (0.05, 0.06), (-0.04, 0.05), (-0.12, 0.04)][
        : 4 if head.ear[0] else 1
    ]:
        fang = np.array([(0, 0.095, -0.09), (0.01, 0.108, -0.12 - length / 2), (-0.01, 0.1, -0.13 - length)])
        face.add(GLOSS, horn(fang + vectors(head.muzzle + along, 0, 0), 0.018, 5).tinted(IVORY))
    lock = livery.accent if np.linalg.norm(normalised(coat) - normalised(livery.accent)) > 0.5 else IVORY
    hair = [0.4 * lock, lock, lerp(lock, IVORY, 0.7)]
    if head.ear[0]:
        _mane(face, head, rng, hair)
        _crest(creature, radius, rng, hair)
        _legs(creature, livery, coat, hair)
    else:
        _hood(creature, livery, rng, coat)
    return creature


def _mane(face: Face, head: HeadShape, rng: Rng, colours: list[Colour]) -> None:
    share, angle = np.linspace(0, 1, 9), np.linspace(-1.4, 1.45, 9)[:, None]
    for layer in range(3):
        size, wave = rng.field("mane", np.arange(2)[:, None], range(9), layer)[..., None]
        turn = angle + 0.17 * (layer % 2) + 0.13 * share * np.sin(TAU * (share + wave))
        reach = 0.16 + (0.34 - 0.07 * layer) * share * (0.7 + 0.5 * size) + 0.04 * np.sin(TAU * share)
        x = 0.03 - 0.09 * layer - (0.4 + 0.2 * layer + 0.2 * size) * share**1.3
        paths = vectors(x, reach * np.cos(turn), reach * np.sin(turn) - 0.04)
        face.add(PLUMAGE, blades(paths, vectors(0.5, np.cos(turn), np.sin(turn)), 0.062, colours=colours))
    tip, fan = 0.2 + head.muzzle, np.linspace(0, 1, 4)[:, None]
    brows = vectors(
        0.3 - (0.36 + 0.1 * fan) * share, 0.09 + 0.22 * share, 0.1 + (0.08 + 0.2 * fan) * share**1.5
    )
    face.add(face.livery.metal, blades(brows, (0.4, 0.6, 0.6), 0.028, FLAME, LENS))
    beard = vectors(
        tip - 0.05 - 0.1 * fan - 0.2 * share**2, 0.01 + 0.05 * fan, -0.16 - (0.3 - 0.1 * fan) * share
    )
    face.creature.add(
        PLUMAGE, blades(beard, (0.5, 1, 0), 0.04, colours=colours).transformed(face.frame), "jaw"
    )
    path = [
        (0, 0.08, -0.03),
        (0.06, 0.3, 0.03),
        (-0.1, 0.55, -0.14),
        (-0.35, 0.75, -0.1),
        (-0.45, 0.95, 0.14),
        (-0.7, 1.05, 0.2),
    ]
    whisker = horn(np.array(path) + vectors(tip, 0, 0), 0.015, 28)
    face.creature.add(face.livery.metal, whisker.transformed(face.frame), "whisker")


def _crest(creature: Creature, radius: float, rng: Rng, colours: list[Colour]) -> None:
    """Flames along the back, and a plume on the tail."""
    share, along = np.linspace(0, 1, 6), np.linspace(0.06, 0.95, 56)[:, None]
    top = radius * np.interp(along, np.linspace(0, 1, len(GIRTH)), GIRTH)
    height = rng.uniform("crest", 0.11, 0.17) * (0.7 + 0.6 * rng.field("flame", range(56))[:, None])
    flames = vectors(-SPINE.length * along - 0.2 * share**1.6, 0, 0.85 * top + height * share)
    SPINE.add(
        creature, PLUMAGE, blades(flames, (0, 1, 0), 0.04, FLAME, LENS * (1, 0.6), colours), mirror=False
    )
    share, (size, turn) = (
        np.linspace(0, 1, 9),
        rng.field("plume", np.arange(2)[:, None], range(14))[..., None],
    )
    out = vectors(0, np.cos(TAU * turn), np.sin(TAU * turn))
    reach = (0.2 * share * (1.3 - size) + 0.03 * np.sin(TAU * share))[..., None]
    plume = vectors(0.2 - SPINE.length - (0.35 + 0.3 * size) * share, 0, 0) + reach * out
    SPINE.add(creature, PLUMAGE, blades(plume, out, 0.05, colours=colours), mirror=False)


def _legs(creature: Creature, livery: Livery, coat: Colour, hair: list[Colour]) -> None:
    arm = (
        [(0, 0.07, 0, 0.075), (-0.07, 0.16, -0.03, 0.068), (-0.15, 0.22, -0.1, 0.042)],
        [(-0.15, 0.22, -0.1, 0.042), (0.02, 0.25, -0.27, 0.032)],
    )
    limb, share = sculpted([Mass(it, 0.015) for it in arm], 0.024).tinted(coat), np.linspace(0, 1, 6)
    claw = horn([(0, 0, 0), (0.07, 0, 0.015), (0.125, 0, -0.02), (0.135, 0, -0.08)], 0.02, 8)
    claws = claw.placed((0.02, 0.25, -0.27), heading=[-0.75, 0, 0.75, np.pi], pitch=-0.5)
    tuft = vectors(
        -0.14 - 0.25 * share, 0.22 + 0.03 * share, np.linspace(-0.08, 0.14, 4)[:, None] * share**1.5 - 0.1
    )
    for index, link in enumerate(LEG_LINKS):
        for material, mesh in (
            (scaly(), combed(limb, (0, -0.1, 0.3), 24, 26)),
            (livery.metal, claws),
            (PLUMAGE, blades(tuft, (0, 1, 0), 0.03, colours=hair)),
        ):
            creature.add(material, creature.skeleton.strung(mesh.placed(SPINE.joints[link]), "leg", index))


def _hood(creature: Creature, livery: Livery, rng: Rng, coat: Colour) -> None:
    share, along = np.linspace(0, 1, 7), np.linspace(0, 1, 15)[:, None]
    reach = 0.1 + rng.uniform("hood", 0.3, 0.4) * np.sin(np.pi * (0.12 + 0.86 * along) ** 0.75)
    for material, length, lift, colours in (
        (PLUMAGE, 1.0, 0.0, [0.4 * coat, coat, livery.accent]),
        (livery.metal, 0.62, -0.025, [(1, 1, 1), (1, 1, 1)]),
    ):
        out = length * reach * share
        ribs = vectors(-0.12 - 0.75 * along + out * (0.35 - 0.6 * along), out, 0.04 + lift - 0.5 * out**2)
        SPINE.add(creature, material, blades(ribs, (0, 0, 1), 0.046 * length, FEATHER, VANE, colours))
        if length == 1:
            SPINE.add(creature, livery.glow, sphere(0.016, 6).placed(ribs[:, -2]))


def _coil(skeleton: Skeleton, cue: Cue) -> Matrices:
    """Waves run down it from the head. On its spot it is coiled, and roars at the end of a phrase."""
    back, free, it = SPINE.shares, not (cue.flying or cue.pace), cue.posture
    loose, roar = smoothstep(-0.05, 0.25, back), free * cue.flourish(0.06)
    swell = loose * (0.16 + 0.14 * cue.energy if free else 0.62) * (1 - 0.9 * it.low)
    pitch = free * COIL[0] + swell * cue.wave(4, 2.2 * back)
    heading = free * (COIL[1] + 0.3 * cue.drift(9, 0.6 * back)) + 0.7 * swell * cue.wave(8, 1.6 * back)
    # On the floor it is curled flat, with only its neck raised.
    neck = smoothstep(0, 0.05, back) * smoothstep(0.26, 0.1, back) * (1 + it.neck) * (1 - it.fallen)
    pitch = lerp(pitch * (1 - 0.3 * max(it.spread, 0)), 0.9 * neck, it.low)
    heading = lerp(heading, CURL * back**1.2 * (1 - 0.5 * it.fallen) + 0.05 * cue.drift(4.1, back), it.low)
    sway = (1 - it.low) * vectors(
        0.07 * cue.wave(8, 0.3), 0.12 * cue.drift(9, 0.2), 0.05 * cue.wave(4, 0.1) + 0.15 * roar
    )
    at, held = (HEAD_AT + sway, 0) if free else (vectors(1.8, 0, 1.2) + sway, 1)
    at = at + free * vectors(-0.35 * it.pitch, 0, 0.3 * it.pitch + (1.0 if it.neck < 0 else 0.2) * it.neck)
    pose = Pose(skeleton)
    pose.turn(
        "head",
        0.35 * free * cue.glance(),
        0.5 * roar
        - 0.2 * free
        + 0.12 * cue.hit
        + 0.05 * (1 - it.low) * cue.wave(2)
        + 0.7 * it.neck * (1 - it.low * (it.neck < 0)),
        0.12 * cue.glance(0.15) + it.roll,
    )
    pose.turn("jaw", pitch=-0.06 - 0.45 * max(roar, cue.voice))
    pose.turn("whisker", 0.15 * cue.wave(4, 0.3), 0.2 * cue.wave(4, 0.45), 0.1 * cue.drift(2.7))
    pose.turn(
        "leg",
        pitch=0.4 * (1 - it.low) * cue.wave(4, np.array([0.2, 0.7])) - 0.5 * (not free),
        bank=0.12 * cue.wave(4) + 0.8 * it.low,
    )
    return it.tilted(at, 0.35 * (1 - it.low), 0) @ pose.bones(SPINE.bent(at, heading, pitch, held=held))
