"""Emblems: protagonists shaped like recognisable things, each built round the song's massing."""

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces, circle, orbit, slide, turn
from songstage.engine.actors.kit.massing import massing
from songstage.engine.actors.mesh.solids import raised, resized, union
from songstage.engine.actors.shapes import Shapes, arc
from songstage.engine.actors.spec import X, Y, Z
from songstage.engine.easing import TAU, lerp
from songstage.engine.transforms import rotation, scaling, translation, vectors

# A figure drawn in the xz plane and its twin, swept back like the pages of an open book.
BOTH_SIDES = rotation(Z, [0.3 * TAU, -0.3 * TAU])


def _along(length: float, lean: tuple[float, float], share: float) -> tuple[float, float, float]:
    x, z = arc(length, lean, share)
    return x, 0, z


def moth(shop: Shapes) -> Pieces:
    def wing(length: float, lean: tuple[float, float], breadth: float) -> Manifold:
        def leaf(size: float, depth: float, material: int) -> Manifold:
            girth = (0.12, 0.55, 0.9, 1, lerp(0.4, 0.8, shop.profile.roundness), 0)
            return shop.blade(
                size * length,
                depth,
                lean=lean,
                girth=girth,
                thickness=size * breadth / depth,
                inside=material,
                outside=material,
            )

        spot = resized(shop.orb(1), 0.3 * breadth).scale((1, 0.9, 1)).translate(_along(length, lean, 0.72))
        patch = leaf(0.58, 0.085, TRIM).translate(_along(length, lean, 0.02))
        return leaf(1, 0.06, BODY) + shop.ornament(patch, 1) + spot

    reach, breadth = lerp(1.25, 1.5, shop.profile.elongation), shop.by_solidity(0.3, 0.38)
    streamer = shop.blade(
        0.75, 0.02, lean=(185, 140), girth=(1, 0.5, 1, 0), thickness=2.5, inside=GLOW, outside=TRIM
    )
    hind = wing(0.95, (105, 160), breadth * 0.8) + streamer.translate(_along(0.95, (105, 160), 0.9))
    feeler = shop.blade(
        0.55, 0.014, lean=(5, 70), girth=(0.6, 0.7, 1.6, 0), thickness=2, inside=GLOW, outside=TRIM
    )
    return {
        "forewing": Mounted(wing(reach, (38, 78), breadth), translation((-0.03, 0, 0.05)) @ BOTH_SIDES),
        "hindwing": Mounted(hind, translation((-0.12, 0, -0.05)) @ BOTH_SIDES),
        "feeler": Mounted(feeler, translation((0, 0, 0.45)) @ BOTH_SIDES),
        "heart": Mounted(massing(shop, 1.0), translation((0.12, 0, 0))),
    }


def eye(shop: Shapes) -> Pieces:
    curve = (42, 138)
    span = arc(2.5, curve)[0]
    lid = shop.blade(
        2.5, shop.by_solidity(0.13, 0.2), lean=curve, girth=(0, 0.7, 1, 1, 0.7, 0), thickness=0.6
    )
    count = shop.by_intricacy(5, 9)
    spread = np.linspace(-1, 1, count)
    lash = shop.blade(0.62, 0.075, girth=(0.2, 1, 0.5, 0), inside=BODY, outside=TRIM)
    lashes = translation((0, 0, -0.8)) @ rotation(X, 0.62 * spread) @ translation((0, 0, 1.48))
    spokes = rotation(X, TAU * np.arange(2 * count + 2) / (2 * count + 2))
    return {
        "lid": Mounted(lid.translate((-span / 2, 0, 0)).rotate((0, 0, 90)), rotation(X, [0, TAU / 2])),
        "lash": Mounted(lash, lashes @ scaling(1 - 0.35 * spread**2)),
        "iris": Mounted(shop.gem(0.045, 0.1, 0.1, TRIM), spokes @ translation((0, 0, 0.32))),
        "heart": Mounted(shop.orb(0.2)),
        "tear": Mounted(massing(shop, 0.8), translation((0, 0, -1.05))),
    }


def tree(shop: Shapes) -> Pieces:
    def bough(length: float, lean: tuple[float, float], depth: int) -> Manifold:
        limb = shop.blade(
            length, 0.075 * length, lean=lean, girth=(1, 0.85, 0.6, 0.3), thickness=1, inside=BODY
        )
        fruit = shop.gem(0.05, 0.12, 0.05, GLOW).translate(_along(length, lean, 1))
        forks = (
            bough(length * 0.48, (heading, heading * 0.35), depth - 1)
            .rotate((0, 0, twist))
            .translate(_along(length, lean, share))
            for share, heading, twist in ((0.42, 95, 18), (0.62, -15, -35))
            if depth
        )
        return limb + fruit + shop.ornament(union(forks), 1)

    count = 5 + shop.profile.sides % 2
    trunk = shop.lathe(
        [
            (-0.62, 0.05, BODY),
            (-0.4, 0.2, BODY),
            (-0.15, 0.12, GLOW),
            (-0.11, 0.115, BODY),
            (0.1, 0.15, TRIM),
            (0.22, 0, TRIM),
        ]
    )
    root = shop.blade(0.85, 0.06, lean=(105, 200), girth=(1, 0.8, 0.5, 0), thickness=1, inside=GLOW)
    return {
        "trunk": Mounted(trunk),
        "bough": Mounted(bough(lerp(1.2, 1.45, shop.profile.elongation), (75, 5), 1), circle(count, 0.05)),
        "root": Mounted(root, circle(count, 0.06, -0.38, 0.5)),
        "heart": Mounted(massing(shop, 0.85), translation((0, 0, 0.78))),
    }


def organ(shop: Shapes) -> Pieces:
    count = shop.by_intricacy(4, 6)
    girth = 0.42 / count
    stations = [
        (-0.85, 0, BODY),
        (-0.24, girth * 0.8, GLOW),
        (-0.17, girth * 0.55, BODY),
        (-0.12, girth * 0.7, BODY),
    ]
    pipe = shop.lathe(
        [*stations, (0.6, girth * 0.7, BODY), (0.9, girth, TRIM), (1.0, girth * 1.4, GLOW), (1.06, 0, GLOW)]
    )
    outward = np.repeat(np.arange(count), 2) / (count - 1)
    side = np.tile([1, -1], count)
    sizes = lerp(1.25, 0.6, outward**0.8)
    across = 0.36 + np.repeat(np.cumsum(2.25 * girth * sizes[::2]), 2) - 1.6 * girth * sizes
    ranks = translation(vectors(-0.3 * outward**2, side * across, -0.25 * outward)) @ scaling(sizes)
    return {
        "pipe": Mounted(pipe, ranks),
        "rose": Mounted(
            shop.hoop(0.95, 0.05, 0.05, outside=TRIM), translation((-0.35, 0, 0.55)) @ rotation(Y, TAU / 4)
        ),
        "keel": Mounted(shop.gem(0.16, 0.12, 0.75, BODY), translation((0, 0, -0.45))),
        "heart": Mounted(massing(shop, 0.95), translation((0, 0, 0.3))),
    }


def hourglass(shop: Shapes) -> Pieces:
    count = shop.by_intricacy(5, 8)
    stave = shop.blade(
        1.15,
        shop.by_solidity(0.6, 0.9) / count,
        lean=(62, -12),
        girth=(0, 0.6, 1, 0.8),
        thickness=0.35,
        inside=GLOW,
    )
    rim_x, rim_z = arc(1.15, (62, -12))
    cap = shop.lathe(
        [
            (0, rim_x + 0.1, TRIM),
            (0.05, rim_x + 0.2, BODY),
            (0.1, rim_x + 0.16, BODY),
            (0.17, 0.2, TRIM),
            (0.42, 0, TRIM),
        ]
    )
    ends = rotation(X, [0, TAU / 2])
    return {
        "stave": Mounted(
            stave, ends[:, None] @ circle(count, 0.05, 0.06) @ rotation(X, 0.4 * shop.profile.tilt)
        ),
        "cap": Mounted(raised(cap, rim_z + 0.08), ends),
        "sand": Mounted(shop.gem(0.3, 0.42, 0.06, GLOW), translation((0, 0, -0.88))),
        "girdle": Mounted(shop.hoop(0.72, 0.05, 0.022, outside=TRIM), rotation(X, 0.18)),
        "heart": Mounted(massing(shop, 0.62), translation((0, 0, 0.66))),
    }


def serpent(shop: Shapes) -> Pieces:
    count = 26
    share = np.arange(count) / count
    sizes = lerp(1.0, 0.3, share**1.6)
    turned = np.cumsum(sizes) / sizes.sum()
    scale = shop.lathe([(-0.2, 0.11, GLOW), (-0.1, 0.2, BODY), (0.02, 0.19, BODY), (0.17, 0.1, BODY)])
    spine = shop.blade(
        lerp(0.3, 0.48, shop.profile.notch_depth), 0.035, lean=(100, 165), thickness=2, outside=TRIM
    )
    skull = shop.lathe(
        [(-0.2, 0.12, BODY), (-0.02, 0.27, BODY), (0.2, 0.19, BODY), (0.62, 0.05, BODY)]
    ).scale((0.8, 1, 1))
    jaw = shop.blade(0.55, 0.11, lean=(-35, -10), girth=(1, 0.8, 0.2), inside=TRIM).translate((-0.08, 0, 0))
    horn = shop.blade(0.6, 0.04, lean=(105, 175), girth=(1, 0.8, 0), thickness=1, outside=TRIM).translate(
        (0.1, 0.1, 0.05)
    )
    eyes = shop.gem(0.06, 0.1, 0.06, GLOW).translate((0.08, 0.17, 0.14))
    face = horn + eyes

    def on_ring(turns: np.ndarray) -> np.ndarray:
        """Mounts on an upright ring that faces forward, with x outward and z along the ring."""
        return rotation(Z, TAU / 4) @ rotation(Y, TAU * turns) @ translation((0.92, 0, 0))

    segment = scale + shop.ornament(spine.translate((0.12, 0, 0)), 1)
    head = skull + jaw + face + face.mirror((0, 1, 0))
    return {
        "scale": Mounted(segment, on_ring(0.86 * turned) @ scaling(sizes)),
        "head": Mounted(head, on_ring(np.array(-0.005)) @ rotation(Y, -0.25)),
        "heart": Mounted(massing(shop, 1.05)),
    }


_HEART = turn("heart", Z, "sway", 0.45)

PLANS = {
    "moth": BodyPlan(
        moth,
        (
            turn("forewing", Y, "opening", -0.2),
            turn("forewing", Y, "low", -0.1),
            turn("forewing", Y, "sway", 0.06),
            turn("hindwing", Y, "opening", -0.15),
            turn("hindwing", Y, "low", 0.08),
            turn("feeler", Y, "sway", 0.12, ratio=1.7),
            _HEART,
        ),
        {"angular": 0.35, "solid": 0.25, "harshness": 0.25},
        has_front=True,
        tags=("moth", "insect", "animal", "nature", "fairy"),
    ),
    "eye": BodyPlan(
        eye,
        (
            slide("lid", Z, "opening", 0.1),
            slide("lid", Z, "low", 0.05),
            slide("lash", Z, "opening", 0.16),
            slide("lash", Z, "low", 0.12),
            orbit("iris", X, "step", TAU / 40),
            slide("iris", Z, "opening", 0.06),
            slide("heart", X, "mid", 0.1),
            slide("tear", Z, "opening", -0.12),
            turn("tear", Z, "sway", 0.45),
        ),
        {"angular": 0.7, "intricate": 0.75, "electronic": 0.7},
        has_front=True,
        tags=("eye", "psychedelic", "alien", "eerie"),
    ),
    "tree": BodyPlan(
        tree,
        (
            turn("bough", Y, "opening", 0.2),
            turn("bough", Y, "low", 0.07),
            turn("bough", X, "sway", 0.04, 3.0),
            turn("root", Y, "sway", 0.1, 3.0),
            turn("heart", Z, "step", TAU / 16),
        ),
        {"angular": 0.3, "intricate": 0.4, "electronic": 0.2},
        tags=("tree", "nature", "folk"),
    ),
    "organ": BodyPlan(
        organ,
        (
            slide("pipe", Z, "low", 0.16, 0.2),
            slide("pipe", Z, "sway", 0.04, 2.5),
            slide("rose", X, "opening", -0.2),
            turn("rose", Z, "step", TAU / 48),
            slide("keel", Z, "opening", -0.12),
            _HEART,
        ),
        {"solid": 0.6, "intricate": 0.45, "electronic": 0.25},
        has_front=True,
        tags=("organ", "church", "classical", "gothic"),
    ),
    "hourglass": BodyPlan(
        hourglass,
        (
            slide("stave", X, "opening", 0.1),
            slide("stave", X, "low", 0.06),
            orbit("stave", Z, "step", TAU / 48),
            slide("cap", Z, "opening", 0.1),
            orbit("girdle", Z, "spin", -0.5),
            _HEART,
        ),
        {"angular": 0.5, "intricate": 0.15, "mood": 0.4},
        tags=("hourglass", "time", "nostalgic", "intimate"),
    ),
    "serpent": BodyPlan(
        serpent,
        (
            slide("scale", X, "opening", 0.1),
            slide("scale", X, "low", 0.09, 0.3),
            slide("scale", Y, "sway", 0.09, 7.0),
            slide("head", X, "opening", 0.1),
            orbit("scale", X, "step", TAU / 64),
            orbit("head", X, "step", TAU / 64),
            _HEART,
        ),
        {"angular": 0.85, "solid": 0.7, "harshness": 0.8},
        has_front=True,
        tags=("serpent", "dragon", "monster", "animal", "metal"),
    ),
}
