"""A beast's head, in its own frame: x runs along the muzzle from the middle of the skull."""

import numpy as np

from songstage.engine.actors.creatures.beast_shapes import HeadShape
from songstage.engine.actors.creatures.coat import LENS, Tufts, blades, graded, painted
from songstage.engine.actors.creatures.face import Face, antler, horn
from songstage.engine.actors.creatures.hides import GLOSS, HIDE, PLUMAGE
from songstage.engine.actors.creatures.sculpt import Mass, Points, sculpted
from songstage.engine.actors.creatures.species import INK, Colour, mixed
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.modelling.shapes import curve, sphere, tube
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

JAW_HINGE = 0.08, 0.0, -0.14
EAR_ROOT = -0.07, 0.13, 0.13
# Round an ear from one rim, over the hollow, and back behind it.
EAR_ACROSS = np.array([-1, -0.7, 0, 0.7, 1, 0.85, 0, -0.85, -1])
EAR_OUT = np.array([0.35, 0.1, -0.35, 0.1, 0.35, -0.3, -0.8, -0.3, 0.35])


def skull(shape: HeadShape) -> list[Mass]:
    wide, tip, snout = shape.skull, 0.2 + shape.muzzle, shape.snout
    mid, drop = (0.25 + tip) / 2, -0.045 if shape.grazer else -0.075
    nose = [
        (tip - 0.01, 0.55 * snout, drop + 0.35 * snout, 0.5 * snout),
        (tip - 0.1, 0.4 * snout, drop, 0.04),
    ]
    nostril = [
        (tip + 0.5 * snout, 0.7 * snout, drop + 0.3 * snout, 0.02),
        (tip - 0.01, snout, drop + 0.06, 0.018),
    ]
    bridge = [(0.17, 0, drop + 0.04, 0.15), (mid, 0, drop + 0.01, 0.6 * snout + 0.045), (tip, 0, drop, snout)]
    lip = [(0.25, 0.05, -0.11, 0.075), (tip - 0.02, 0.42 * snout, drop - 0.35 * snout, 0.72 * snout)]
    return [
        Mass([(-0.02, 0, 0, 0.215), (0.14, 0, 0, 0.195)], 0.06, wide),
        Mass(bridge, 0.05, 0.92),
        Mass([(0.02, 0.08 * wide, -0.125, 0.155), (0.24, 0.075 * wide, -0.095, 0.085)], 0.04, 0.85 * wide),
        Mass(lip, 0.03),
        Mass([(0.13, 0.135 * wide, 0.11, 0.055), (0.275, 0.075 * wide, 0.085, 0.04)], 0.04),
        Mass([(0.32, 0.185 * wide, 0.035, 0.04), (0.23, 0.225 * wide, 0.045, 0.035)], -0.04),
        *([Mass(nose, 0.025), Mass(nostril, -0.02)] if shape.grazer else []),
    ]


def face_paint(shape: HeadShape, points: Points, colour: Colour, pale: Colour, dark: Colour) -> Colour:
    """`colour` (n, 3) with a pale chin and brows, and a dark muzzle. `points` are in the head's frame."""
    tip = 0.2 + shape.muzzle
    chin = Mass([(-0.1, 0.1, -0.27, 0.24), (0.25, 0.08, -0.2, 0.17), (tip, 0.04, -0.19, 0.13)])
    brow = Mass([(0.29, 0.09, 0.1, 0.03), (0.17, 0.17, 0.13, 0.035)])
    muzzle = Mass([(tip + 0.1, 0, -0.05, 0.15), (tip + 0.1, 0, -0.1, 0.15)])
    bridge = Mass([(0.05, 0, 0.22, 0.06), (tip, 0, 0.03, 0.05)])
    return mixed(
        colour,
        (
            pale,
            chin.cover(points, 0.035) * (0.35 * smoothstep(0, 0.25, points[:, :1]) if shape.grazer else 1),
        ),
        (pale, 0.6 * brow.cover(points, 0.025)),
        (dark, 0.55 * bridge.cover(points, 0.05)),
        (dark, muzzle.cover(points, 0.07) * shape.grazer),
    )


def features(face: Face, shape: HeadShape, rng: Rng, coat: Colour, pale: Colour, dark: Colour) -> None:
    wide, tip, snout = shape.skull, 0.2 + shape.muzzle, shape.snout
    if shape.grazer:
        face.eyes((0.3, 0.15 * wide, 0.02), (0.16, 0.21 * wide, 0.055), 0.032, shape.eye)
    else:
        face.eyes((0.33, 0.085 * wide, 0.015), (0.25, 0.18 * wide, 0.06), 0.028, shape.eye)
        nose = sphere(1, 14).placed(
            (tip + 0.72 * snout, 0, 0.35 * snout - 0.075), stretch=(0.04, 0.056, 0.038)
        )
        face.add(GLOSS, nose.tinted(INK), mirror=False)
        lips = vectors(
            tip + snout * np.array([1, 0.8, 0, -1, -2.2]),
            snout * np.array([0, 0.45, 1.1, 1.15, 1.25]),
            -0.075 - snout * np.array([0.1, 0.75, 0.85, 0.85, 0.9]),
        )
        face.line(GLOSS, lips, 0.009, 0.002, INK, (0.6, 1, 1, 0.8, 0.1))
        _brow_locks(face, shape, rng)
        _cheek_locks(face, shape, pale)
    face.diadem(rng, (0.2, 0, 0.2))
    cheek = np.array([(0.26, 0.16, -0.04), (0.12, 0.23, -0.04), (-0.04, 0.23, 0.03)]) * (1, wide, 1)
    face.line(face.livery.metal, [cheek, cheek * (0.8, 1, 1) - (0.02, 0, 0.055)], 0.011)

    low = -0.09 - 0.72 * snout + 0.025 * shape.grazer
    jaw = Mass([(0.1, 0, -0.16, 0.1), (tip - 0.02, 0, low, 0.58 * snout)], width=1.1)
    chin = sculpted([jaw], 0.035).tinted(mixed(coat, (dark, 0.7)) if shape.grazer else pale)
    face.creature.add(HIDE, chin.transformed(face.frame), "jaw")
    if shape.ear[0]:
        _ears(face, shape, coat, pale, dark)
    _horns(face, shape, rng)


def _brow_locks(face: Face, shape: HeadShape, rng: Rng) -> None:
    """Short fur that sweeps back from the eyes, over the crown and the cheeks."""
    crown = Mass([(0.14, 0, -0.02, 0.22), (-0.12, 0, -0.04, 0.24), (-0.3, 0, -0.16, 0.24)], width=shape.skull)
    tufts = Tufts(
        (0.08, 0.85), 4, 9, 0.42, 0.034 * shape.size, 0.14 * shape.cheeks * shape.size, (0.02, 0.85), 0.03
    )
    face.creature.add(PLUMAGE, face.skin.locks(crown.moved(face.frame), tufts, rng.fork("brow")), "head")


def _cheek_locks(face: Face, shape: HeadShape, colour: Colour) -> None:
    angle, share = np.linspace(-1.0, 0.35, 6)[:, None], np.linspace(0, 1, 6)
    reach = 0.17 + shape.cheeks * share**1.4 * np.cos(angle + 0.4)
    paths = vectors(0.1 - 0.3 * share, shape.skull * reach * np.cos(angle), reach * np.sin(angle) - 0.06)
    layers = np.array([paths, paths * (1, 1.12, 1.08) - (0.09, 0, 0.02)])
    facing = vectors(0.6, np.cos(angle), np.sin(angle))
    face.add(PLUMAGE, blades(layers, facing, 0.05).tinted(colour))
    if shape.whiskers:
        droop = np.linspace(-0.12, 0.05, 4)[:, None]
        whiskers = vectors(
            0.44 - 0.12 * share**2, 0.09 + 0.3 * share, droop * (share + 0.15) - 0.09 - 0.04 * share**2
        )
        face.add(face.livery.metal, tube(whiskers, 0.004 * (1.1 - share), 3))


def _ears(face: Face, shape: HeadShape, coat: Colour, pale: Colour, dark: Colour) -> None:
    (length, width, splay), share = shape.ear, np.linspace(0, 1, 9)
    outline = (0.45, 0.7, 1, 0.95, 0.6, 0.03) if shape.grazer else (0.9, 1, 0.95, 0.75, 0.45, 0.03)
    size = width * graded(outline if length > 0.25 else (0.8, 0.95, 1, 1, 0.8, 0.05), 9)[:, None]
    grid = vectors(size * EAR_OUT, size * EAR_ACROSS, (length + 0.04) * share[:, None])
    hollow = np.array([0, 0.7, 1, 0.7, 0, 0, 0, 0, 0])[:, None]
    colours = mixed(
        coat,
        (dark, share[:, None, None] ** 3),
        (lerp(dark, face.livery.accent, share[:, None, None]), hollow),
    )
    mount = placed(np.multiply(EAR_ROOT, (1, shape.skull, 1)), bank=-splay, pitch=0.1 + 0.4 * shape.nod)
    fan = np.linspace(-1, 1, 5)[:, None]
    tufts = vectors(
        0.25 * width * share,
        fan * width * (0.3 + 0.3 * share),
        length * (0.15 + share * (0.55 - 0.2 * fan**2)),
    )
    for material, mesh in (
        (HIDE, painted(grid, colours)),
        (face.livery.metal, tube(grid[:, [0, 4]].swapaxes(0, 1), 0.008, 4)),
        (PLUMAGE, blades(tufts[:, ::2], (1, 0, 0), 0.2 * width, colours=[dark, pale])),
    ):
        face.creature.add(material, mesh.placed(heading=0.45).transformed(face.frame @ mount), "ear")


def _sun(face: Face, mount: Matrices) -> None:
    """A glowing ball in a ring of rays, which floats between the antlers."""
    angle, share = np.linspace(0, TAU, 16, endpoint=False)[:, None], np.linspace(0, 1, 5)
    reach = 0.13 + (0.12 + 0.12 * (np.arange(16)[:, None] % 2)) * share
    rays = blades(reach[..., None] * vectors(0, np.cos(angle), np.sin(angle)), (1, 0, 0), 0.02, section=LENS)
    face.add(face.livery.metal, rays.transformed(mount), mirror=False)
    face.add(face.livery.glow, sphere(0.095, 16).transformed(mount), mirror=False)


def _horns(face: Face, shape: HeadShape, rng: Rng) -> None:
    metal, share = face.livery.metal, np.linspace(0, 1, 12)
    match rng.pick("horns", shape.horns):
        case "antlers":
            root = np.array([0.03, 0.085, 0.16])
            mesh, tips = antler(rng, rng.uniform("antlers", 1.55, 1.8), shape.nod)
            face.add(metal, mesh.placed(root))
            face.add(face.livery.glow, sphere(0.022, 6).placed(root + tips))
            if rng.chance("sun", 0.6):
                _sun(face, placed((-0.45, 0, 1.0), pitch=shape.nod))
        case "prongs":
            face.add(
                metal, antler(rng, 0.95, 0.95, 1.6)[0].placed((0, 0.08, 0.15), stretch=(1.15, 0.75, 1.15))
            )
        case "spike":
            axis = curve([(0.13, 0, 0.15), (0.42, 0, 1.0)], 40)
            turn, radius = np.linspace(0, 4 * TAU, 40), np.linspace(0.022, 0, 40)
            for side in (1, -1):
                twist = side * vectors(radius * np.cos(turn), radius * np.sin(turn), 0)
                face.add(metal, tube(axis + twist, 1.5 * radius, 6), mirror=False)
        case "crescents":
            wide = rng.uniform("span", 0.5, 0.7)
            controls = [(0, 0.15, 0.1), (0, 0.8 * wide, 0.12), (-0.1, wide, 0.36), (-0.2, 0.8 * wide, 0.62)]
            face.add(metal, horn(controls, 0.085))
        case "curls":
            angle, reach = 1.1 + 1.1 * TAU * share, 0.3 - 0.13 * share
            path = vectors(
                reach * np.cos(angle) - 0.1, 0.12 + 0.42 * share**0.8, reach * np.sin(angle) - 0.08
            )
            face.add(metal, horn(path, 0.1, 44, 0.16))
