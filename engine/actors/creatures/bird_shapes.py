"""The proportions of each bird. Lengths are in metres."""

from dataclasses import dataclass, replace

from songstage.engine.spec import Triple


@dataclass(frozen=True, kw_only=True)
class BirdShape:
    coats: tuple[Triple, ...]
    height: float  # of the body's middle
    girth: float  # the body's radius
    tilt: float  # radians that the breast is raised
    neck: tuple[tuple[float, float], ...]  # (x, z) from the breast, up to the head
    throat: float  # the neck's radius
    head: float  # its scale: the skull's radius is a quarter of this
    beak: tuple[float, float, float]  # length, depth and hook, in the head's scale
    crest: float  # its length, likewise
    span: float  # of one wing
    flick: float = 0.1  # radians that a feather's tip curls
    tail: float  # its length
    train: float = 0.0  # the length of its streamers
    shank: float  # the legs' radius
    stride: float  # 0 if it never lands
    wader: bool = False  # with a bare neck, which it stretches out in flight
    disc: bool = False  # a flat face, with both eyes in front


CRANE = BirdShape(
    coats=((0.66, 0.63, 0.58), (0.66, 0.63, 0.58), (0.3, 0.33, 0.38)),
    height=1.02,
    girth=0.175,
    tilt=0.35,
    neck=((0.15, 0.13), (0.12, 0.32), (0.07, 0.5), (0.13, 0.64)),
    throat=0.039,
    head=0.27,
    beak=(1.05, 0.08, 0.0),
    crest=1.3,
    span=1.35,
    tail=0.45,
    shank=0.013,
    stride=0.4,
    wader=True,
)
PHOENIX = replace(
    CRANE,
    coats=((0.55, 0.045, 0.015), (0.6, 0.14, 0.015)),
    height=1.3,
    girth=0.15,
    tilt=0.85,
    neck=((0.06, 0.12), (0.01, 0.24), (0.0, 0.35), (0.07, 0.44)),
    throat=0.048,
    head=0.32,
    beak=(0.36, 0.105, 0.14),
    crest=1.4,
    span=1.45,
    flick=0.3,
    train=1.45,
    stride=0.0,
    wader=False,
)
CROW = BirdShape(
    coats=((0.02, 0.022, 0.04), (0.025, 0.02, 0.04), (0.02, 0.03, 0.04)),
    height=0.58,
    girth=0.2,
    tilt=0.6,
    neck=((0.03, 0.06), (0.05, 0.13), (0.07, 0.19), (0.11, 0.25)),
    throat=0.1,
    head=0.46,
    beak=(0.55, 0.095, 0.05),
    crest=0.0,
    span=1.1,
    tail=0.6,
    shank=0.018,
    stride=0.24,
)
OWL = replace(
    CROW,
    coats=((0.3, 0.16, 0.06), (0.5, 0.36, 0.2)),
    height=0.6,
    girth=0.24,
    tilt=1.15,
    neck=((0.0, 0.04), (0.0, 0.09), (0.01, 0.14), (0.02, 0.2)),
    throat=0.17,
    head=0.8,
    beak=(0.11, 0.045, 0.13),
    tail=0.3,
    shank=0.024,
    stride=0.18,
    disc=True,
)
