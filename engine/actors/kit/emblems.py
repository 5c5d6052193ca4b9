"""The flat kit bases, which are meant to be seen from the front."""

from dataclasses import replace

import numpy as np

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.kit.strokes import Base, Copies, Stroke, gem, heart, rib, turned


def _ray(
    degrees: float,
    reach: tuple[float, float, float],
    width: float,
    hub: float = 0.0,
    paint: int = BODY,
    copies: Copies = "pair",
) -> Stroke:
    """A rib pointing away from height `hub` on the axis. `reach` is where it starts, is widest and ends."""
    spine = zip((0, 0, 0), reach, (0, width, 0), strict=True)
    return rib(*spine, copies=copies, paint=paint).rolled(degrees, (0, hub))


def _whorl() -> Stroke:
    share = np.linspace(0, 1, 10)
    angle, radius = np.radians(-400 + 520 * share), 0.2 * 3.1**share
    width = np.append(0, 0.3 * radius[1:] - 0.02)
    spine = zip(0.08 - radius * np.sin(angle), 0.3 + radius * np.cos(angle), width, strict=True)
    return rib(*spine, (-0.22, -0.55, 0.13), (0.1, -1, 0), lining=TRIM, depth=1.5)


_LID = rib(
    (0.7, 0.01, 0),
    (0.36, 0.25, 0.07),
    (0, 0.35, 0.09),
    (-0.36, 0.25, 0.07),
    (-0.7, 0.01, 0),
    lining=TRIM,
    depth=2,
)
_BOLT = rib((-0.24, -1, 0), (0.36, -0.06, 0.17), (0.42, 0.36, 0), lining=TRIM, depth=1.3)

# fmt: off
EMBLEMS = {
    "trident": Base(
        [
            rib(
                (0, -0.46, 0), (0.36, -0.3, 0.09), (0.52, 0.04, 0.085), (0.44, 0.4, 0.07), (0.56, 0.78, 0),
                copies="pair", lining=TRIM, depth=1.3,
            ),
            turned((0.08, 0, BODY), (0.42, 0.06, TRIM), (0.52, 0.16, BODY), (1, 0, BODY)),
            turned((-1, 0, BODY), (-0.56, 0.09, TRIM), (-0.44, 0.16, TRIM), (-0.3, 0, TRIM)),
            heart(-0.08, 0.14, 0.2, 0.18),
        ],
        {"angular": 0.8, "pace": 0.6, "harshness": 0.7},
        ("sea", "demon", "weapon"),
        waist=-0.66,
    ),
    "crescent": Base(
        [
            rib(
                (-0.4, -1, 0), (0.02, -0.86, 0.075), (0.33, -0.5, 0.15), (0.44, 0, 0.19),
                (0.33, 0.5, 0.15), (0.02, 0.86, 0.075), (-0.4, 1, 0),
                lining=TRIM, depth=1.2,
            ),
            gem(0.46, 0.06, 0.2, 0.1, out=-0.2),
            gem(-0.46, 0.06, 0.1, 0.2, out=-0.2),
            heart(0, 0.2, 0.28, 0.28, out=-0.2),
        ],
        {"angular": 0.25, "radiant": 0.3},
        ("moon", "night"),
    ),
    "mask": Base(
        [
            rib(
                (0, 0.1, 0), (0.32, 0.34, 0.13), (0.52, 0.62, 0.08), (0.44, 1, 0),
                copies="pair", lining=TRIM, depth=1.5,
            ),
            rib(
                (0.03, -1, 0), (0.17, -0.52, 0.1), (0.33, -0.2, 0.14), (0.6, 0.16, 0),
                copies="pair", depth=1.6,
            ),
            rib((0, -0.5, 0), (0, 0.16, 0.09), (0, 0.4, 0), paint=TRIM, depth=2.8),
            rib((0.07, -0.06, 0), (0.26, 0.04, 0.05), (0.47, 0.22, 0), copies="pair", paint=GLOW, depth=2),
            heart(0.62, 0.11, 0.24, 0.18),
        ],
        {"angular": 0.75, "radiant": 0.25},
        ("mask", "skull", "demon"),
    ),
    "star": Base(
        [
            _ray(0, (0.2, 0.38, 1), 0.14, copies="one"),
            _ray(180, (0.2, 0.38, 1), 0.14, copies="one"),
            _ray(90, (0.19, 0.33, 0.72), 0.12),
            replace(_ray(90, (0.24, 0.3, 0.46), 0.055, paint=TRIM), azimuth=90),
            _ray(42, (0.27, 0.38, 0.66), 0.055, paint=TRIM),
            _ray(138, (0.27, 0.38, 0.66), 0.055, paint=TRIM),
            heart(0, 0.18, 0.19, 0.19),
        ],
        {"angular": 0.6, "radiant": 0.7},
        ("stars", "sun"),
        notched=2,
        stretch=(0.5, 0.8),
    ),
    "shell": Base([_whorl(), heart(0.3, 0.11, 0.13, 0.13, out=0.08)], {"angular": 0.15, "intricate": 0.6},
        ("beach", "sea", "underwater")),
    "key": Base(
        [
            rib(
                (0, 0.12, 0), (0.3, 0.3, 0.08), (0.4, 0.58, 0.085), (0.26, 0.84, 0.06), (0.02, 1, 0),
                copies="pair", lining=TRIM, depth=1.4,
            ),
            turned(
                (-1, 0, BODY), (-0.88, 0.09, BODY), (-0.02, 0.08, TRIM), (0.06, 0.18, TRIM),
                (0.22, 0, TRIM),
            ),
            rib((0, -0.78, 0), (0.36, -0.78, 0.1), (0.48, -0.78, 0), paint=TRIM),
            rib((0, -0.5, 0), (0.26, -0.5, 0.085), (0.37, -0.5, 0), paint=TRIM),
            heart(0.56, 0.16, 0.21, 0.21),
        ],
        {"intricate": 0.65, "solid": 0.5},
        ("key", "home"),
        waist=-0.15,
    ),
    "lyre": Base(
        [
            rib(
                (0, -0.74, 0), (0.38, -0.56, 0.11), (0.5, -0.16, 0.1), (0.3, 0.38, 0.065),
                (0.34, 0.76, 0.06), (0.58, 1, 0),
                copies="pair", lining=TRIM, depth=1.5,
            ),
            rib((-0.5, 0.58, 0), (0, 0.58, 0.055), (0.5, 0.58, 0), paint=TRIM),
            rib((0.24, -0.62, 0), (0.19, 0, 0.022), (0.14, 0.6, 0), copies="pair", paint=TRIM),
            gem(-0.74, 0.2, 0.16, 0.26),
            rib((0, 0.06, 0), (0, 0.4, 0.02), (0, 0.6, 0), paint=TRIM),
            heart(-0.22, 0.12, 0.26, 0.26),
        ],
        {"angular": 0.2, "intricate": 0.55, "electronic": 0.25},
        ("classical", "folk", "instrument"),
    ),
    "anchor": Base(
        [
            rib(
                (0, -0.88, 0), (0.3, -0.72, 0.1), (0.52, -0.38, 0.11), (0.58, 0.08, 0),
                copies="pair", lining=TRIM, depth=1.3,
            ),
            turned((-1, 0, BODY), (-0.74, 0.15, BODY), (0.44, 0.07, BODY), (0.56, 0, BODY)),
            rib((-0.42, 0.32, 0), (0, 0.32, 0.08), (0.42, 0.32, 0), paint=TRIM, depth=1.6),
            heart(0.76, 0.17, 0.24, 0.2),
        ],
        {"solid": 0.75, "pace": 0.3},
        ("boat", "sea"),
    ),
    "axe": Base(
        [
            rib(
                (0.14, 0.34, 0), (0.22, 0.34, 0.11), (0.4, 0.34, 0.22), (0.53, 0.34, 0.5), (0.68, 0.34, 0),
                copies="pair", lining=TRIM, depth=0.26,
            ),
            turned(
                (-1, 0, TRIM), (-0.82, 0.13, TRIM), (-0.72, 0.075, BODY), (-0.05, 0.1, BODY),
                (0.14, 0, BODY),
            ),
            gem(0.66, 0.09, 0.34, 0.1),
            heart(0.34, 0.13, 0.2, 0.2),
        ],
        {"angular": 0.85, "solid": 0.75, "harshness": 0.8},
        ("weapon", "metal", "war"),
        waist=-0.5,
        notched=2,
    ),
    "eye": Base(
        [
            _ray(0, (0.46, 0.58, 1), 0.11, copies="one"),
            _ray(180, (0.46, 0.62, 1), 0.11, copies="one"),
            _LID,
            _LID.rolled(180),
            _ray(34, (0.5, 0.58, 0.86), 0.06, paint=TRIM),
            heart(0, 0.19, 0.21, 0.21),
        ],
        {"intricate": 0.3, "radiant": 0.5},
        ("eye", "psychedelic"),
        notched=2,
    ),
    "fan": Base(
        [
            _ray(0, (0.2, 1.2, 1.6), 0.15, -0.6, copies="one"),
            _ray(17, (0.22, 1.1, 1.45), 0.13, -0.6),
            _ray(35, (0.22, 0.85, 1.12), 0.11, -0.6, TRIM),
            gem(-0.8, 0.09, 0.06, 0.2),
            heart(-0.58, 0.16, 0.18, 0.16),
        ],
        {"intricate": 0.7, "radiant": 0.7},
        ("japan", "jazz"),
        notched=2,
        stretch=(0.35, 0.65),
    ),
    "bolt": Base(
        [
            replace(_BOLT, straight=True),
            replace(_BOLT.rolled(180), straight=True),
            heart(0, 0.14, 0.3, 0.3).rolled(16),
        ],
        {"angular": 0.9, "pace": 0.8, "electronic": 0.7},
        ("storm", "electronic"),
        notched=2,
        stretch=(0.25, 0.62),
    ),
    "comet": Base(
        [
            rib(
                (0.18, 0.36, 0), (0.1, 0.18, 0.15), (-0.08, -0.36, 0.1), (-0.44, -1, 0),
                lining=TRIM, depth=1.3,
            ),
            rib((0.5, 0.56, 0), (0.47, 0.24, 0.085), (0.36, -0.16, 0.06), (0.12, -0.66, 0), depth=1.4),
            rib((-0.6, -0.36, 0), (-0.32, 0.08, 0.06), (-0.14, 0.46, 0.085), (-0.02, 0.74, 0), depth=1.4),
            heart(0, 0.22, 0.36, 0.24).rolled(20, (0.24, 0.66)),
        ],
        {"pace": 0.7, "solid": 0.4},
        ("space",),
        stretch=(0.45, 0.8),
    ),
    "moth": Base(
        [
            rib(
                (0.1, 0, 0), (0.4, 0.36, 0.2), (0.52, 0.68, 0.14), (0.66, 1, 0),
                copies="pair", lining=TRIM, depth=0.6,
            ),
            rib(
                (0.3, -1, 0), (0.3, -0.62, 0.07), (0.36, -0.34, 0.16), (0.1, -0.06, 0),
                copies="pair", depth=0.7,
            ),
            rib((0.02, 0.36, 0), (0.07, 0.66, 0.025), (0.2, 0.9, 0), copies="pair", paint=TRIM),
            gem(-0.3, 0.08, 0.16, 0.42),
            heart(0.1, 0.13, 0.24, 0.22),
        ],
        {"solid": 0.3, "intricate": 0.7},
        ("moth", "insect", "animal"),
    ),
    "flame": Base(
        [
            rib(
                (0, -1, 0), (0.36, -0.68, 0.12), (0.42, -0.2, 0.15), (0.12, 0.3, 0.14),
                (-0.04, 0.66, 0.07), (0.12, 1, 0),
                lining=TRIM, depth=1.5,
            ),
            rib(
                (0.05, -0.96, 0), (0.38, -0.66, 0.1), (0.47, -0.26, 0.1), (0.34, 0.08, 0.06),
                (0.42, 0.42, 0),
                lining=TRIM, depth=1.5, azimuth=180,
            ),
            heart(-0.46, 0.18, 0.5, 0.24, out=-0.04),
        ],
        {"angular": 0.35, "pace": 0.65},
        ("fire",),
    ),
}
# fmt: on
