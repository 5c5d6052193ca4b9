"""The proportions of each four-legged species. Lengths are in metres, for a back about 1 high."""

from dataclasses import dataclass, replace
from typing import Literal

from songstage.engine.spec import Triple


@dataclass(frozen=True, kw_only=True)
class HeadShape:
    size: float  # its length
    nod: float  # radians that the head points down
    skull: float  # scales the head's width
    muzzle: float  # its length and its radius, in lengths of the head
    snout: float
    ear: tuple[float, float, float]  # length and half width in lengths of the head, and radians outward
    grazer: bool = False  # with its eyes at the sides, and open nostrils
    cheeks: float = 0.0  # how far their locks stand out
    eye: float = 1.0  # scales it
    whiskers: bool = False
    horns: tuple[str, ...] = ("",)  # of which the seed picks one


@dataclass(frozen=True, kw_only=True)
class BeastShape:
    coats: tuple[Triple, ...]
    hoofed: bool
    length: float  # from the hips to the shoulders
    chest: float  # radii
    waist: float
    hump: float = 0.0  # over the shoulders
    limb: float  # scales the legs' girth
    hock: float  # its height
    neck: float  # its length
    carriage: float  # radians that the neck rises
    throat: float  # the neck's radius behind the head
    head: HeadShape
    tail: Literal["brush", "hair", "whip", "scut"]
    tail_length: float
    ruff: float  # scales the locks on the neck
    mane: bool = False
    markings: tuple[str, ...] = ("scrolls",)  # of which the seed picks one
    rears: bool  # or else it howls


STAG = BeastShape(
    coats=((0.3, 0.12, 0.045),),
    hoofed=True,
    length=0.72,
    chest=0.205,
    waist=0.15,
    limb=0.85,
    hock=0.39,
    neck=0.46,
    carriage=1.08,
    throat=0.074,
    head=HeadShape(
        size=0.37,
        nod=0.25,
        skull=0.92,
        muzzle=0.46,
        snout=0.088,
        ear=(0.52, 0.135, 1.05),
        grazer=True,
        horns=("antlers",),
    ),
    tail="scut",
    tail_length=0.17,
    ruff=1.0,
    markings=("scrolls", "spots"),
    rears=True,
)
HORSE = replace(
    STAG,
    coats=((0.2, 0.065, 0.025), (0.04, 0.04, 0.05)),
    length=0.7,
    chest=0.21,
    waist=0.17,
    limb=1.05,
    hock=0.36,
    neck=0.56,
    carriage=0.98,
    throat=0.095,
    head=HeadShape(
        size=0.44,
        nod=0.8,
        skull=0.8,
        muzzle=0.56,
        snout=0.115,
        ear=(0.28, 0.07, 0.25),
        grazer=True,
        eye=0.85,
        horns=("", "", "spike"),
    ),
    tail="hair",
    tail_length=1.0,
    ruff=0.0,
    mane=True,
)
WOLF = BeastShape(
    coats=((0.15, 0.16, 0.19),),
    hoofed=False,
    length=0.76,
    chest=0.22,
    waist=0.13,
    limb=1.3,
    hock=0.28,
    neck=0.38,
    carriage=0.72,
    throat=0.125,
    head=HeadShape(
        size=0.48,
        nod=0.1,
        skull=1.08,
        muzzle=0.41,
        snout=0.098,
        ear=(0.34, 0.125, 0.32),
        cheeks=0.24,
        eye=0.85,
    ),
    tail="brush",
    tail_length=0.72,
    ruff=1.25,
    rears=False,
)
FOX = replace(
    WOLF,
    coats=((0.58, 0.15, 0.025), (0.5, 0.1, 0.02)),
    length=0.82,
    chest=0.2,
    limb=1.1,
    carriage=0.85,
    throat=0.11,
    head=HeadShape(
        size=0.49, nod=0.12, skull=1.08, muzzle=0.42, snout=0.062, ear=(0.52, 0.17, 0.42), cheeks=0.2
    ),
    tail_length=1.0,
    ruff=1.0,
)
CAT = replace(
    WOLF,
    coats=((0.5, 0.26, 0.07), (0.03, 0.03, 0.04)),
    length=0.92,
    chest=0.205,
    waist=0.15,
    limb=1.7,
    neck=0.36,
    carriage=0.62,
    throat=0.11,
    head=HeadShape(
        size=0.5,
        nod=0.1,
        skull=1.1,
        muzzle=0.15,
        snout=0.098,
        ear=(0.28, 0.125, 0.5),
        cheeks=0.09,
        whiskers=True,
    ),
    tail="whip",
    tail_length=1.05,
    ruff=0.0,
    markings=("stripes", "spots", "stripes"),
)
BEAR = replace(
    WOLF,
    coats=((0.11, 0.05, 0.025),),
    length=0.78,
    chest=0.29,
    waist=0.27,
    hump=0.06,
    limb=2.4,
    hock=0.2,
    neck=0.42,
    carriage=0.4,
    throat=0.165,
    head=HeadShape(
        size=0.58, nod=0.2, skull=1.15, muzzle=0.29, snout=0.125, ear=(0.2, 0.1, 0.65), cheeks=0.16, eye=0.65
    ),
    tail="scut",
    tail_length=0.12,
    rears=True,
)
BISON = replace(
    STAG,
    coats=((0.1, 0.05, 0.028),),
    length=0.78,
    chest=0.3,
    waist=0.2,
    hump=0.13,
    limb=1.55,
    hock=0.33,
    neck=0.42,
    carriage=0.2,
    throat=0.17,
    head=HeadShape(
        size=0.55,
        nod=0.7,
        skull=1.1,
        muzzle=0.38,
        snout=0.135,
        ear=(0.26, 0.08, 1.6),
        grazer=True,
        eye=0.75,
        horns=("crescents", "crescents", "curls"),
    ),
    tail="whip",
    tail_length=0.55,
    ruff=1.5,
    markings=("scrolls",),
    rears=False,
)
