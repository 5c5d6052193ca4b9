"""The kit bases that are built round the z axis, and are meant to be seen from any side."""

from dataclasses import replace

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.kit.strokes import Base, Stroke, gem, heart, rib, turned


def _crystal(length: float, radius: float, lean: float, azimuth: float, paint: int = BODY) -> Stroke:
    shaft = turned((0, 0, paint), (0.7 * length, radius, paint), (length, 0, paint))
    return replace(shaft.rolled(lean, (0.004 * lean, -0.62)), azimuth=azimuth, straight=True)


def _funnel(height: float, radius: float, drop: float) -> Stroke:
    lip = (height - 0.07, 0.93 * radius, TRIM), (height, radius, BODY)
    return turned((height - drop, 0, BODY), *lip, (height - 0.03, 0, BODY))


# fmt: off
VESSELS = {
    "lantern": Base(
        [
            turned((0.3, 0, BODY), (0.3, 0.58, TRIM), (0.37, 0.55, BODY), (0.62, 0.16, BODY), (1, 0, BODY)),
            turned(
                (-1, 0, TRIM), (-0.74, 0.1, BODY), (-0.52, 0.36, TRIM), (-0.45, 0.36, BODY),
                (-0.45, 0, BODY),
            ),
            rib((0.25, -0.6, 0), (0.3, -0.42, 0.035), (0.39, 0.27, 0.04), (0.38, 0.42, 0), copies="ring"),
            heart(-0.04, 0.2, 0.3, 0.36),
        ],
        {"angular": 0.4, "radiant": 0.35},
        ("lantern", "home"),
        waist=-0.8,
    ),
    "bell": Base(
        [
            turned(
                (-0.25, 0, BODY), (-0.46, 0.6, TRIM), (-0.36, 0.56, BODY), (-0.1, 0.38, BODY),
                (0.36, 0.3, BODY), (0.54, 0.16, TRIM), (0.56, 0, TRIM),
            ),
            rib((0.03, 0.48, 0), (0.19, 0.74, 0.045), (0.02, 1, 0), copies="pair", paint=TRIM, depth=1.5),
            heart(-0.72, 0.16, 0.32, 0.28),
        ],
        {"angular": 0.2, "solid": 0.6},
        ("bell", "church"),
        face=0.16,
        stretch=(0.41, 0.55),
    ),
    "bud": Base(
        [
            rib(
                (0.02, -0.6, 0), (0.32, -0.34, 0.05), (0.46, 0.06, 0.075), (0.3, 0.56, 0.045), (0.14, 1, 0),
                copies="ring", lining=TRIM, depth=2.2,
            ),
            turned((-1, 0, TRIM), (-0.66, 0.07, TRIM), (-0.54, 0.17, TRIM), (-0.42, 0, TRIM)),
            heart(0.02, 0.2, 0.6, 0.3),
        ],
        {"angular": 0.2, "solid": 0.4, "harshness": 0.25},
        ("flower", "nature"),
        waist=-0.68,
    ),
    "hourglass": Base(
        [
            turned(
                (-1, 0, BODY), (-0.86, 0.5, TRIM), (-0.76, 0.52, BODY), (-0.42, 0.26, BODY),
                (-0.14, 0, BODY),
            ),
            turned((0.14, 0, BODY), (0.42, 0.26, BODY), (0.76, 0.52, TRIM), (0.86, 0.5, BODY), (1, 0, BODY)),
            rib((0.42, -0.8, 0), (0.43, 0, 0.04), (0.42, 0.8, 0), copies="ring", paint=TRIM),
            heart(0, 0.14, 0.15, 0.15),
        ],
        {"angular": 0.55, "solid": 0.65},
        ("hourglass", "time"),
        notched=2,
    ),
    "chalice": Base(
        [
            turned(
                (-0.42, 0, BODY), (-0.14, 0.34, BODY), (0.3, 0.52, TRIM), (0.38, 0.56, TRIM),
                (0.2, 0, TRIM),
            ),
            turned(
                (-1, 0, BODY), (-0.95, 0.38, TRIM), (-0.88, 0.33, BODY), (-0.72, 0.09, BODY),
                (-0.25, 0, BODY),
            ),
            gem(-0.5, 0.14, 0.09, 0.09),
            heart(0.58, 0.17, 0.42, 0.2),
        ],
        {"angular": 0.3, "intricate": 0.35},
        ("ritual", "drink"),
        waist=-0.5,
        face=0.16,
        stretch=(0.12, 0.31),
    ),
    "cluster": Base(
        [
            _crystal(1.62, 0.25, 0, 0),
            _crystal(1.2, 0.18, 27, 0),
            _crystal(1.0, 0.17, 33, 165),
            _crystal(0.8, 0.13, 42, 90, TRIM),
            replace(_crystal(0.85, 0.13, 36, 265, GLOW), is_heart=True),
            gem(-0.6, 0.28, 0.12, 0.4),
        ],
        {"angular": 0.8, "solid": 0.7},
        ("crystal", "ice", "cave"),
        stretch=(0.52, 0.68),
    ),
    "cage": Base(
        [
            rib(
                (0.3, -0.74, 0), (0.5, -0.5, 0.05), (0.52, 0.12, 0.058), (0.33, 0.54, 0.05), (0, 0.72, 0),
                copies="ring", depth=1.4,
            ),
            turned(
                (-1, 0, BODY), (-0.8, 0.14, BODY), (-0.66, 0.5, TRIM), (-0.58, 0.5, BODY),
                (-0.58, 0, BODY),
            ),
            gem(0.74, 0.13, 0.26, 0.12),
            heart(-0.05, 0.23, 0.38, 0.38),
        ],
        {"solid": 0.2, "intricate": 0.55},
        ("cage",),
        waist=0.1,
    ),
    "obelisk": Base(
        [
            replace(
                turned(
                    (-1, 0, BODY), (-0.62, 0.4, TRIM), (-0.55, 0.4, BODY), (0.2, 0.25, TRIM), (0.2, 0, TRIM),
                ),
                straight=True,
            ),
            turned((0.5, 0, TRIM), (0.5, 0.3, TRIM), (0.55, 0.29, BODY), (0.68, 0.13, BODY), (1, 0, BODY)),
            heart(0.35, 0.19, 0.15, 0.15),
        ],
        {"angular": 0.65, "solid": 0.85},
        ("monolith", "ruins"),
        waist=0.35,
        face=-0.04,
        stretch=(0.39, 0.54),
    ),
    "vortex": Base(
        [
            _funnel(0.52, 0.6, 0.5), _funnel(0, 0.42, 0.46), _funnel(-0.47, 0.25, 0.53),
            heart(0.72, 0.16, 0.28, 0.18),
        ],
        {"angular": 0.55, "intricate": 0.6},
        ("spiral", "wind"),
        notched=2,
    ),
    "parasol": Base(
        [
            turned(
                (0.42, 0, BODY), (0.26, 0.64, TRIM), (0.35, 0.62, BODY), (0.66, 0.38, BODY),
                (0.8, 0.07, TRIM), (1, 0, TRIM),
            ),
            turned((-1, 0, BODY), (-0.62, 0.15, TRIM), (-0.52, 0.1, BODY), (-0.14, 0, BODY)),
            rib((0.5, -0.3, 0), (0.5, -0.1, 0.045), (0.5, 0.24, 0), copies="ring", paint=TRIM),
            heart(0.08, 0.19, 0.24, 0.22),
        ],
        {"angular": 0.15, "pace": 0.25, "harshness": 0.25},
        ("mushroom", "rain"),
    ),
    "crown": Base(
        [
            rib(
                (0.24, -0.62, 0), (0.36, -0.36, 0.06), (0.47, 0.02, 0.05), (0.66, 0.56, 0),
                copies="ring", lining=TRIM, depth=1.9,
            ),
            turned(
                (-1, 0, BODY), (-0.7, 0.2, BODY), (-0.6, 0.42, TRIM), (-0.5, 0.44, BODY), (-0.44, 0, BODY),
            ),
            gem(0.66, 0.09, 0.34, 0.1, BODY),
            heart(0.2, 0.19, 0.3, 0.42),
        ],
        {"angular": 0.7, "intricate": 0.5},
        ("crown", "castle"),
    ),
}
# fmt: on
