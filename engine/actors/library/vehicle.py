"""Vehicles: the massing laid on its side as a hull, heading along x, with wings and a wake of light.

They are mostly seen from behind, so every wing is a fan of feathers, each twisted to face backward.
"""

from collections.abc import Iterable

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces, slide, turn
from songstage.engine.actors.kit.massing import hull
from songstage.engine.actors.mesh.solids import gathered, skin
from songstage.engine.actors.shapes import Shapes, arc, polygon
from songstage.engine.actors.spec import Drive, Joint, X, Y, Z
from songstage.engine.easing import TAU, lerp
from songstage.engine.transforms import rotation, translation, vectors

FORWARD = (0, 90, 0)  # lays a shape's z axis along x
TWIST = 32  # degrees by which a feather shows its underside to the rear
LIT = GLOW, GLOW
LEAF, SPEAR = (0.45, 1, 0.8, 0), (1, 0.72, 0.4, 0)


def _feather(
    shop: Shapes,
    length: float,
    chord: float,
    *,
    sweep: tuple[float, float],
    rise: float,
    girth: tuple[float, ...] = LEAF,
    paints: tuple[int, int] = (BODY, GLOW),
) -> Manifold:
    """A blade along +y, with `sweep` back and `rise` in degrees. `paints[1]` is on the trailing edge."""
    lean, thinness = (-sweep[0], -sweep[1]), 0.14
    blade = shop.blade(
        length,
        thinness * chord,
        lean=lean,
        girth=girth,
        thickness=1 / thinness,
        outside=paints[0],
        inside=paints[1],
    )
    back, out = arc(length, sweep)
    lifted = np.degrees(np.arctan2(back * np.sin(np.radians(TWIST)), out))  # twisting raises a swept tip
    return blade.rotate((0, 0, TWIST)).rotate((rise - lifted - 90, 0, 0))


def _both_sides(shapes: Iterable[Manifold]) -> Manifold:
    port = gathered(shapes).translate((0, 0.01, 0))
    return gathered([port, port.mirror((0, 1, 0))])


def _wings(feathers: Iterable[Manifold], root: float) -> Pieces:
    port = gathered(feathers)
    return {
        "port": Mounted(port, translation((root, 0.07, 0))),
        "starboard": Mounted(port.mirror((0, 1, 0)), translation((root, -0.07, 0))),
    }


def _fuselage(shop: Shapes, length: float, *more: Manifold) -> Mounted:
    """The massing, `more` and a keel from nose to engine, which connects the parts of an open base."""
    tail = -0.36 * length
    stations = [(tail + 0.03, 0, GLOW), (tail, 0.07, TRIM), (tail, 0.085, BODY), (tail + 0.16, 0.115, BODY)]
    stations += [(0.2, 0.075, BODY), (length / 2 + 0.3, 0, BODY)]
    keel = shop.lathe(stations, polygon((10, 6, 3)[shop.level])).rotate(FORWARD)
    return Mounted(gathered([hull(shop, 0.7 * length, 0.28, 0.26).translate((0.1, 0, 0)), keel, *more]))


def _wake(shop: Shapes) -> Mounted:
    return Mounted(shop.gem(0.022, 0.05, 1.7, GLOW).rotate(FORWARD), translation((-0.38, 0, 0)))


def dart(shop: Shapes) -> Pieces:
    """A swallow: one long scythe of a wing, and a forked tail."""
    feathers = [
        _feather(shop, 1.15, 0.3, sweep=(5, 58), rise=4, girth=SPEAR),
        _feather(shop, 0.7, 0.05, sweep=(32, 62), rise=-8, girth=SPEAR, paints=LIT),
    ]
    fin = _feather(shop, 0.62, 0.09, sweep=(35, 62), rise=50, girth=SPEAR, paints=(TRIM, GLOW))
    tail = _both_sides([fin.translate((-0.15, 0.04, 0))])
    return {"hull": _fuselage(shop, 1.0, tail), **_wings(feathers, 0.2), "wake": _wake(shop)}


def skiff(shop: Shapes) -> Pieces:
    """Two pairs of wings, as a moth has."""
    feathers = [
        _feather(shop, 1.1, 0.26, sweep=(-10, 30), rise=32),
        _feather(shop, 0.9, 0.06, sweep=(0, 40), rise=10, paints=LIT),
        _feather(shop, 0.68, 0.2, sweep=(5, 50), rise=-14, paints=(TRIM, GLOW)),
        _feather(shop, 0.75, 0.04, sweep=(15, 55), rise=-42, paints=LIT),
    ]
    return {"hull": _fuselage(shop, 0.85), **_wings(feathers, 0.1), "wake": _wake(shop)}


def monowheel(shop: Shapes) -> Pieces:
    """Long wings through a turning halo."""
    feathers = [
        _feather(shop, 1.15, 0.2, sweep=(-12, 40), rise=16),
        _feather(shop, 0.95, 0.06, sweep=(0, 45), rise=-1, paints=LIT),
        _feather(shop, 0.7, 0.13, sweep=(10, 55), rise=-20),
    ]
    # Its outline is what shows, so the triangles go round it, and its section has only three.
    x, y = polygon((48, 32, 12)[shop.level]).T[..., None]
    radius, along = (polygon(3) * (0.014, 0.026) + (0.34, 0)).T
    wheel = skin(vectors(radius * x, radius * y, along), GLOW, looped=True)
    return {
        "hull": _fuselage(shop, 1.0),
        "wheel": Mounted(wheel, translation((-0.15, 0, 0)) @ rotation(Y, TAU / 4)),
        **_wings(feathers, 0.15),
        "wake": _wake(shop),
    }


def felucca(shop: Shapes) -> Pieces:
    """A bird, whose feathers alternate between dark and glowing."""
    feathers = [
        _feather(
            shop,
            lerp(1.1, 0.6, back),
            0.05 if index % 2 else 0.13,
            sweep=(lerp(-12, 20, back), lerp(35, 60, back)),
            rise=lerp(30, -24, back),
            paints=LIT if index % 2 else (BODY, TRIM),
        )
        for index, back in enumerate(np.linspace(0, 1, 5))
    ]
    streamer = _feather(shop, 0.75, 0.05, sweep=(70, 50), rise=-65).translate((-0.3, 0, 0))
    return {
        "hull": _fuselage(shop, 0.85, _both_sides([streamer])),
        **_wings(feathers, 0.15),
        "wake": _wake(shop),
    }


def _rig(drive: Drive, beat: float, *more: Joint) -> tuple[Joint, ...]:
    wings = turn("port", X, drive, beat), turn("starboard", X, drive, -beat)
    return *wings, slide("wake", X, "high", -0.1), *more


PLANS = {
    "dart": BodyPlan(
        dart, _rig("low", -0.1), {"angular": 0.75}, has_front=True, tags=("bird", "animal", "jet")
    ),
    "skiff": BodyPlan(
        skiff, _rig("sway", 0.07), {"solid": 0.7}, has_front=True, tags=("moth", "insect", "animal")
    ),
    "monowheel": BodyPlan(
        monowheel,
        _rig("sway", 0.08, turn("wheel", Z, "roll", -0.5)),
        {"intricate": 0.6, "electronic": 0.7},
        has_front=True,
        tags=("machine", "spaceship", "sci-fi", "road"),
    ),
    "felucca": BodyPlan(
        felucca,
        _rig("sway", 0.18),
        {"angular": 0.2, "electronic": 0.3},
        has_front=True,
        tags=("bird", "animal", "nature"),
    ),
}
