"""Walkers: the massing on legs that step on the beat. Each heads along x, and is about a unit tall."""

from collections.abc import Callable

import numpy as np
from manifold3d import Manifold
from numpy.typing import ArrayLike

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces, carried, circle, slide, stride, turn
from songstage.engine.actors.kit.massing import massing
from songstage.engine.actors.mesh.solids import around, raised, union
from songstage.engine.actors.shapes import Shapes, arc
from songstage.engine.actors.spec import Joint, X, Y, Z
from songstage.engine.easing import TAU, lerp
from songstage.engine.transforms import Matrices, rotation, scaling, translation, vectors

ANKLE = 0.045  # its height above the ground


def _aimed(start: np.ndarray, end: np.ndarray) -> Matrices:
    """Mounts at `start` whose z axes point at `end`."""
    x, y, z = (end - start).T
    return translation(start) @ rotation(Z, np.arctan2(y, x)) @ rotation(Y, np.arctan2(np.hypot(x, y), z))


def _legs(shop: Shapes, hips: ArrayLike, knees: ArrayLike, feet: ArrayLike, girth: float) -> Pieces:
    """Identical legs from joint positions (leg, 3). Consecutive legs step alternately."""
    hips, knees, feet = np.array(hips), np.array(knees), np.array(feet)
    girth *= shop.by_solidity(1.1, 1.35)
    upper, lower = np.linalg.norm(knees[0] - hips[0]), np.linalg.norm(feet[0] - knees[0])
    thigh = shop.blade(1.2 * upper, girth, girth=(0, 1, 0.85, 0.55, 0.3), thickness=1.0, inside=BODY)
    shin = shop.blade(
        lower * 1.2, girth * 0.68, girth=(0, 1, 0.85, 0.66, 0.55, 0.5), thickness=1.1, inside=BODY
    )
    kneecap = shop.ornament(shop.gem(girth * 0.62, girth * 0.8, girth * 0.8, TRIM), 1)
    hoof = shop.gem(girth * 0.62, ANKLE * 2.0, 0.001, TRIM)
    return {
        "thigh": Mounted(raised(thigh, -0.2 * upper), _aimed(hips, knees)),
        "shin": Mounted(raised(shin, -0.2 * lower) + kneecap, _aimed(knees, feet)),
        "foot": Mounted(raised(hoof, 0.001 - ANKLE), translation(feet)),
    }


def _pair(half: Manifold) -> Manifold:
    return half + half.mirror((0, 1, 0))


def stag(shop: Shapes) -> Pieces:
    x, y = np.array([0.19, 0.19, -0.22, -0.22]), 0.065 * np.array([1, -1, -1, 1])
    legs = _legs(
        shop, vectors(x, y, 0.52), vectors(x + 0.085 * np.sign(x), y, 0.3), vectors(x, y, ANKLE), 0.042
    )
    trunk = shop.blade(0.68, 0.1, lean=(98, 80), girth=(0, 0.85, 0.7, 1.1, 0.3), thickness=1.05, inside=BODY)
    neck = shop.blade(0.26, 0.07, lean=(42, 8), girth=(1.1, 0.8, 0.55), thickness=1, inside=BODY)
    muzzle = shop.blade(
        0.24, 0.055, lean=(95, 125), girth=(0.3, 1, 0.7, 0.42), thickness=1, inside=BODY
    ).translate((0.05, 0, 0.25))
    reach = lerp(0.56, 0.72, shop.profile.elongation)
    beam = shop.blade(reach, 0.024, lean=(80, -10), girth=(0.8, 1, 0.8, 0), thickness=1, outside=TRIM)
    tines = union(
        shop.blade(
            reach * lerp(0.3, 0.45, share),
            0.017,
            lean=(lerp(30, 95, share), lerp(-25, 45, share)),
            outside=TRIM,
        ).translate(vectors(*arc(reach, (80, -10), share)[[0, 0, 1]]) * (1, 0, 1))
        for share in np.linspace(0.25, 0.65, shop.by_intricacy(2, 3))
    )
    antlers = _pair((beam + shop.ornament(tines, 1)).rotate((0, 0, 125))).translate((0.1, 0, 0.26))
    plume = shop.blade(0.3, 0.025, lean=(-50, -150), inside=GLOW)
    return legs | {
        "torso": Mounted(trunk.translate((-0.35, 0, 0)), translation((0, 0, 0.56))),
        "head": Mounted(neck + muzzle + antlers, translation((0.2, 0, 0.56))),
        "heart": Mounted(massing(shop, 0.27), translation((0.22, 0, 1.1))),
        "tail": Mounted(plume, translation((-0.3, 0, 0.57))),
    }


def crane(shop: Shapes) -> Pieces:
    y = np.array([0.06, -0.06])
    legs = _legs(shop, vectors(0, y, 0.56), vectors(-0.1, y, 0.33), vectors(0, y, ANKLE), 0.034)
    breast = shop.blade(0.5, 0.11, lean=(80, 55), girth=(0, 0.7, 1.05, 0.8, 0.25), thickness=1, inside=BODY)
    curve = (35, -25)
    neck = shop.blade(0.36, 0.035, lean=curve, girth=(1.2, 0.75, 0.6), thickness=1, inside=TRIM)
    nape_x, nape_z = arc(0.36, curve)
    beak = shop.gem(0.028, 0.24, 0.02, TRIM).rotate((0, 100, 0)).translate((nape_x, 0, nape_z + 0.02))
    count = shop.by_intricacy(5, 7)
    spread = np.linspace(-1, 1, count)
    plume = shop.blade(
        0.62, 0.045, lean=(-75, -15), girth=(0.15, 0.5, 1, 0), thickness=0.25, inside=GLOW, outside=TRIM
    )
    wing = shop.blade(0.5, 0.02, lean=(-70, -110), girth=(0.4, 1, 0.7, 0), thickness=4.5, inside=BODY)
    fan = translation((-0.18, 0, 0.6)) @ rotation(X, 0.85 * spread) @ scaling(1 - 0.3 * spread**2)
    return legs | {
        "torso": Mounted(
            breast.translate((-0.28, 0, -0.06)) + _pair(wing.translate((0.14, 0.1, 0.06))),
            translation((0, 0, 0.6)),
        ),
        "head": Mounted(neck + beak, translation((0.14, 0, 0.69))),
        "heart": Mounted(massing(shop, 0.22), translation((0.13 + nape_x, 0, 0.76 + nape_z))),
        "tail": Mounted(plume, fan),
    }


def harvestman(shop: Shapes) -> Pieces:
    angle = TAU * (np.arange(6) + 0.5) / 6

    def ring(radius: float, height: float) -> np.ndarray:
        return vectors(radius * np.cos(angle), radius * np.sin(angle), height)

    legs = _legs(shop, ring(0.12, 0.52), ring(0.38, 0.72), ring(0.46, ANKLE), 0.04)
    deck = shop.lathe(
        [(-0.2, 0, GLOW), (-0.1, 0.06, BODY), (-0.02, 0.19, TRIM), (0.01, 0.2, BODY), (0.07, 0.1, BODY)]
    )
    horn = shop.blade(0.34, 0.028, lean=(40, -18), inside=GLOW)
    return legs | {
        "torso": Mounted(deck, translation((0, 0, 0.53))),
        "head": Mounted(around(horn.translate((0.1, 0, 0)), 3), translation((0, 0, 0.58))),
        "heart": Mounted(massing(shop, 0.52), translation((0, 0, 0.88))),
        "tail": Mounted(shop.ornament(shop.gem(0.018, 0.03, 0.14, GLOW), 1), circle(3, 0.13, 0.42)),
    }


def pilgrim(shop: Shapes) -> Pieces:
    y = np.array([0.05, -0.05])
    legs = _legs(shop, vectors(0, y, 0.48), vectors(0.085, y, 0.27), vectors(0, y, ANKLE), 0.04)
    chest = shop.lathe(
        [
            (-0.06, 0.06, BODY),
            (0.06, 0.05, GLOW),
            (0.085, 0.055, BODY),
            (0.26, 0.125, TRIM),
            (0.31, 0.03, TRIM),
        ]
    )
    pauldron = shop.blade(0.24, 0.04, lean=(100, 30), thickness=0.6, outside=TRIM).rotate((0, 0, 90))
    fold = shop.blade(0.72, 0.075, lean=(166, 168), girth=(0.45, 0.6, 0.85, 1, 0), thickness=0.3)
    cloak = rotation(Z, np.linspace(0.13, 0.87, shop.by_intricacy(7, 9)) * TAU) @ translation((0.06, 0, 0.78))
    halo = shop.hoop(0.31, 0.02, 0.02, outside=GLOW).scale((0.55, 0.55, 0.55)).rotate((0, 90, 0))
    return legs | {
        "torso": Mounted(
            chest.scale((0.7, 1, 1)) + _pair(pauldron.translate((0, 0.04, 0.27))), translation((0, 0, 0.5))
        ),
        "head": Mounted(halo.translate((-0.07, 0, 0.17)), translation((0, 0, 0.8))),
        "heart": Mounted(massing(shop, 0.28), translation((0, 0, 0.95))),
        "tail": Mounted(fold, cloak),
    }


def bearer(shop: Shapes) -> Pieces:
    x, y = np.array([0.12, 0.12, -0.13, -0.13]), 0.07 * np.array([1, -1, -1, 1])
    legs = _legs(
        shop,
        vectors(x, y, 0.68),
        vectors(x + 0.1 * np.sign(x), 1.3 * y, 0.4),
        vectors(1.2 * x, 1.5 * y, ANKLE),
        0.04,
    )
    barrel = shop.blade(0.5, 0.125, lean=(75, 105), girth=(0, 0.9, 1, 1, 0.45), thickness=1, inside=BODY)
    howdah = shop.lathe([(0.06, 0.14, TRIM), (0.12, 0.12, GLOW), (0.135, 0.11, BODY), (0.16, 0.05, BODY)])
    trunk = shop.blade(
        0.46, 0.055, lean=(115, 215), girth=(1.3, 1.1, 0.6, 0.4, 0.2), thickness=1, inside=BODY
    )
    tusk = shop.blade(0.3, 0.016, lean=(140, 45), girth=(1, 1, 0), thickness=1, inside=GLOW, outside=GLOW)
    ear = shop.blade(0.24, 0.012, lean=(-20, -140), girth=(0.4, 1, 0.9, 0), thickness=6, outside=TRIM)
    face = _pair(tusk.translate((0.08, 0.05, -0.05)) + ear.rotate((0, 0, -40)).translate((0.03, 0.06, 0)))
    return legs | {
        "torso": Mounted(barrel.translate((-0.26, 0, -0.03)) + howdah, translation((0, 0, 0.72))),
        "head": Mounted(trunk + face, translation((0.19, 0, 0.77))),
        "heart": Mounted(massing(shop, 0.46), translation((0, 0, 1.07))),
        "tail": Mounted(
            shop.blade(0.25, 0.014, lean=(-110, -175), inside=GLOW), translation((-0.24, 0, 0.7))
        ),
    }


def stilt(shop: Shapes) -> Pieces:
    y = np.array([0.15, -0.15])
    legs = _legs(shop, vectors(0, y, 0.66), vectors(-0.17, y, 0.42), vectors(0, 0.7 * y, ANKLE), 0.05)
    yoke = shop.hoop(0.31, 0.06, 0.07).scale((0.72, 0.72, 0.72)).rotate((0, 90, 0))
    spine = shop.blade(0.4, 0.03, lean=(-5, -40), girth=(0.6, 1, 0), inside=GLOW, outside=TRIM)
    crest = rotation(X, np.linspace(-1.15, 1.15, shop.by_intricacy(5, 7))) @ translation((0, 0, 0.23))
    return legs | {
        "torso": Mounted(yoke, translation((0, 0, 0.82))),
        "head": Mounted(shop.gem(0.035, 0.04, 0.2, TRIM), translation((0, 0, 0.58))),
        "heart": Mounted(massing(shop, 0.36), translation((0, 0, 0.82))),
        "tail": Mounted(spine, translation((0, 0, 0.82)) @ crest),
    }


def _rig(step: float, *more: Joint, heart_on: str = "head") -> tuple[Joint, ...]:
    return (
        slide("torso", Z, "walk", -0.014, ratio=2),
        turn("torso", X, "walk", 0.035, phase=0.25),
        carried("thigh", "torso"),
        carried("shin", "thigh"),
        stride("foot", X, "walk", step, parent="shin"),
        turn("head", Y, "walk", 0.04, ratio=2, phase=-0.15, parent="torso"),
        turn("heart", Z, "sway", 0.5, parent=heart_on),
        slide("heart", Z, "opening", 0.04),
        turn("tail", Y, "sway", 0.07, 2.0, ratio=2, parent="torso"),
        *more,
    )


def _plan(build: Callable[[Shapes], Pieces], rig: tuple[Joint, ...], tags: str, **suits: float) -> BodyPlan:
    return BodyPlan(build, rig, suits, has_front=True, tags=tuple(tags.split()))


_LOOK_ROUND = turn("head", Z, "sway", 0.25, ratio=0.5)

PLANS = {
    "bearer": _plan(
        bearer,
        _rig(0.17, _LOOK_ROUND, heart_on="torso"),
        "elephant giant animal",
        solid=0.55,
        angular=0.35,
        harshness=0.4,
    ),
    "stilt": _plan(
        stilt, _rig(0.26), "robot machine alien sci-fi", angular=0.7, intricate=0.4, electronic=0.75
    ),
    "stag": _plan(
        stag,
        _rig(0.15, _LOOK_ROUND),
        "stag beast animal nature folk",
        angular=0.35,
        intricate=0.2,
        electronic=0.25,
    ),
    "crane": _plan(
        crane,
        _rig(0.2, _LOOK_ROUND, turn("tail", Y, "opening", 0.3)),
        "crane bird animal nature",
        solid=0.3,
        intricate=0.55,
        harshness=0.25,
    ),
    "harvestman": _plan(
        harvestman,
        _rig(0.2),
        "spider monster animal eerie",
        angular=0.8,
        intricate=0.6,
        mood=0.25,
    ),
    "pilgrim": _plan(
        pilgrim,
        _rig(0.19, turn("tail", Y, "opening", -0.1)),
        "person ghost sacred",
        solid=0.65,
        intricate=0.35,
        mood=0.4,
    ),
}
