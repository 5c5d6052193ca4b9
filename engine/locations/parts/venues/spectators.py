"""The meshes of people in a crowd. Each stands on z = 0 and faces x, and arms are apart so that they move."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

SHOULDER = np.array([0.0, 0.175, 1.39])
SKIN = np.array([0.26, 0.16, 0.11])

# Sections, from the bottom up: z, half the width, half the depth, and the centre's x.
TORSO = [
    (0.8, 0.16, 0.1, 0), (0.95, 0.17, 0.115, 0), (1.1, 0.15, 0.105, 0.005), (1.29, 0.18, 0.12, 0.01),
    (1.4, 0.205, 0.095, 0), (1.455, 0.14, 0.07, -0.01), (1.495, 0.05, 0.048, -0.01),
]  # fmt: skip
HEAD = [
    (1.46, 0.052, 0.052, -0.01), (1.525, 0.046, 0.052, 0), (1.555, 0.059, 0.082, 0.022),
    (1.62, 0.074, 0.095, 0.016), (1.69, 0.074, 0.094, 0.01), (1.735, 0.05, 0.065, 0.005), (1.75, 0, 0, 0.005),
]  # fmt: skip
CROWN = [(1.675, 0.086, 0.107, 0.002), (1.74, 0.066, 0.085, 0.008), (1.772, 0, 0, 0.008)]
HAIR = {
    "short": [(1.57, 0.04, 0.04, -0.035), (1.62, 0.074, 0.075, -0.02), *CROWN],
    "long": [(1.27, 0.07, 0.015, -0.115), (1.44, 0.115, 0.055, -0.07), (1.58, 0.1, 0.085, -0.03), *CROWN],
    "bob": [(1.52, 0.07, 0.06, -0.03), (1.55, 0.108, 0.09, -0.025), *CROWN],
    "curls": [
        (1.56, 0.05, 0.05, -0.04), (1.63, 0.12, 0.105, -0.03), (1.73, 0.13, 0.135, -0.01),
        (1.8, 0.085, 0.09, -0.01), (1.825, 0, 0, -0.01),
    ],
}  # fmt: skip
# The hair, its colour, how uneven it is, and the colour of the shirt.
STYLES = {
    "short": ("short", (0.03, 0.02, 0.015), 0.05, (0.2, 0.2, 0.22)),
    "long": ("long", (0.2, 0.11, 0.04), 0.06, (0.04, 0.04, 0.05)),
    "bun": ("short", (0.07, 0.03, 0.015), 0.02, (0.22, 0.06, 0.05)),
    "cap": ("short", (0.08, 0.08, 0.1), 0.0, (0.03, 0.03, 0.03)),
    "curls": ("curls", (0.025, 0.018, 0.015), 0.08, (0.06, 0.1, 0.16)),
    "bob": ("bob", (0.04, 0.025, 0.02), 0.04, (0.1, 0.11, 0.08)),
}
# The lengths of the fingers, from the first to the little one.
FINGERS = {"open": (0.085, 0.095, 0.088, 0.07), "horns": (0.09, 0, 0, 0.075), "point": (0.095, 0, 0, 0)}


@cache
def body(style: str, fine: bool) -> Mesh:
    cut, hair_colour, uneven, shirt = STYLES[style]
    sides = 12 if fine else 7
    hair = _lofted(HAIR[cut], sides + 4, 9 if fine else 5, uneven)
    if style == "bun":
        hair += shapes.sphere(0.05, 10 if fine else 8).placed((-0.065, 0, 1.78))
    elif style == "cap":
        hair += shapes.sphere(0.085, 10 if fine else 5).placed((0.11, 0, 1.685), stretch=(1.1, 0.9, 0.12))
    head = _lofted(HEAD, sides, 9 if fine else 4)
    if fine:
        head += shapes.sphere(0.02, 6).placed((0.108, 0, 1.615), stretch=(0.9, 0.75, 1.5))
        head += shapes.sphere(0.026, 6).placed(vectors(0, [-0.076, 0.076], 1.625), stretch=(0.7, 0.4, 1.1))
    leg = vectors(
        [(0.2, 0.09, 0.07, 0.15, 0), (0, -0.12, -0.13, 0.04, 0)],
        np.outer([-1, 1], [0.22, 0.19, 0.18, 0.15, 0.075]),
        [0.03, 0.06, 0.16, 0.5, 0.92],
    )
    legs = shapes.tube(leg, (0.005, 0.055, 0.046, 0.068, 0.095), 7 if fine else 4)
    torso = _lofted(TORSO, sides if fine else 6, 10 if fine else 5)
    return joined([torso.tinted(shirt), head.tinted(SKIN), hair.tinted(hair_colour), legs.tinted(0.035)])


@cache
def arm(hand: str, fine: bool) -> Mesh:
    """Raised from a shoulder at the origin, with its elbow out along y."""
    # y, z and the radius: shoulder, biceps, elbow, forearm, wrist.
    joints = [
        (-0.05, -0.07, 0.045),
        (0.03, 0.12, 0.051),
        (0.07, 0.27, 0.037),
        (0.055, 0.37, 0.039),
        (0.01, 0.54, 0.023),
    ]
    y, z, radius = shapes.curve(joints, 9 if fine else 3).T
    limb = shapes.tube(vectors(0, y, z), radius, 8 if fine else 4)
    palm = [
        (0.52, 0.024, 0.02, 0),
        (0.575, 0.043, 0.024, 0),
        (0.625, 0.044, 0.028, 0.004),
        (0.65, 0.005, 0.005, 0.01),
    ]
    parts = [limb, _lofted(palm, 8 if fine else 4, 6 if fine else 3).placed((0, 0.005, 0))]
    if hand in FINGERS:
        length, across = np.array(FINGERS[hand]), np.linspace(-0.026, 0.036, 4)
        length, across = length[length > 0, None], across[length > 0, None]
        along = np.array([0, 0.55, 0.92, 1] if fine else [0, 1])
        paths = vectors(0.012 * along**2, across * (1 + 7 * length * along), 0.615 + (length + 0.012) * along)
        parts.append(
            shapes.tube(paths, (0.012, 0.01, 0.008, 0.001) if fine else (0.014, 0.007), 5 if fine else 3)
        )
    if fine:
        out = 0.035 if hand == "open" else 0.0
        thumb = vectors([0, 0.012, 0.02], [-0.01, -0.042 - out / 2, -0.035 - out], [0.55, 0.585, 0.625])
        parts.append(shapes.tube(thumb, (0.018, 0.013, 0.007), 5))
    return _sleeved(joined(parts))


@cache
def bent_arm(fine: bool) -> Mesh:
    """Hanging from a shoulder at the origin, with its fist before the chest."""
    # x, z and the radius: shoulder, biceps, elbow, forearm, wrist, fist.
    joints = [
        (0, 0.055, 0.004), (0, 0.0, 0.058), (-0.02, -0.13, 0.054), (-0.01, -0.28, 0.04), (0.1, -0.25, 0.038),
        (0.22, -0.17, 0.024), (0.28, -0.13, 0.044), (0.32, -0.1, 0.004),
    ]  # fmt: skip
    x, z, radius = shapes.curve(joints, 15 if fine else 8).T
    limb = shapes.tube(vectors(x, 0, z), radius, 7 if fine else 3)
    return _sleeved(limb)


@cache
def phone() -> Mesh:
    """In the fist of a raised arm. Both faces show a bright stage, since an arm may be turned round."""
    screen = shapes.surface(vectors(0.005, [-0.028, 0, 0.028], np.array([[0.008], [0.05], [0.122]])))
    screen = screen.tinted(np.array([0.03, 0.05, 0.03, 0.5, 1.6, 0.5, 0.2, 0.3, 0.2])[:, None])
    return (shapes.box((0.008, 0.066, 0.13)).tinted(0.003) + screen.placed(heading=(0, np.pi))).placed(
        (0, 0, 0.62)
    )


@cache
def distant_row() -> Texture:
    """A cut-out of people side by side, 4.4 m wide and 2.3 m high."""
    z, y = (np.indices((128, 256)) + 0.5) * np.array([2.3 / 128, 4.4 / 256])[:, None, None]
    cover, tint = np.zeros(z.shape, bool), np.ones(z.shape)
    for person in range(9):
        rng = Rng(person)
        across, up = (
            y - 0.35 - 0.46 * person - rng.uniform("place", -0.08, 0.08),
            z / rng.uniform("size", 0.87, 1.04),
        )
        head = np.hypot(across / 0.09, (up - 1.64) / 0.125) < 1
        shape = head | ((across / 0.23) ** 4 + (up / 1.48) ** 16 < 1) | (abs(across) < 0.05) & (up < 1.6)
        for side in (-1, 1):
            if rng.chance(f"arm {side}", 0.3):
                line = across - side * (0.19 + rng.uniform("lean", -0.1, 0.2) * (up - 1.4))
                shape |= (abs(line) < 0.05 - 0.04 * (up - 1.3)) & (up > 1.3) & (up < 2.0)
                shape |= np.hypot(line / 0.045, (up - 2.0) / 0.07) < 1
        tint = np.where(shape, rng.uniform("tone", 0.4, 1.6) * (up.clip(0, 1.7) / 1.7) ** 6, tint)
        cover |= shape
    return Texture.of(tint, cover=cover)


def _sleeved(limb: Mesh) -> Mesh:
    return limb.tinted(np.where(np.linalg.norm(limb.points, axis=1, keepdims=True) < 0.17, 0.05, SKIN))


def _lofted(sections: ArrayLike, sides: int, rows: int, uneven: float = 0.0) -> Mesh:
    z, width, depth, x = shapes.curve(sections, rows).T[..., None]
    angle = np.linspace(0, TAU, sides + 1)
    swell = 1 + uneven * (
        2 * Rng(0).field("tuft", np.arange(rows)[:, None], np.arange(sides + 1) % sides) - 1
    )
    width, depth = (swell * np.maximum(half, shapes.POLE) for half in (width, depth))
    return shapes.surface(vectors(x + depth * np.cos(angle), width * np.sin(angle), z))
