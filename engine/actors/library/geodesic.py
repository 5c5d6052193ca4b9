"""The geodesic: a shell of tiles that morphs between a sphere and a cube.

The song's profile shapes the tiles, and the story's state moves them: a pulsing sphere at rest, spinning
into a cube in a build, a cube whose tiles jump on the beat at a peak, and scattered tiles in a break.
"""

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces, morph, orbit, slide, turn
from songstage.engine.actors.kit.massing import massing
from songstage.engine.actors.mesh.solids import painted, raised
from songstage.engine.actors.shapes import SQUARE, Shapes, polygon
from songstage.engine.actors.spec import Joint, X, Y, Z
from songstage.engine.easing import TAU, lerp
from songstage.engine.transforms import Matrices, rotation, translation, vectors

CUBE_HALF_SIDE = 0.74
ON_A_CORNER = rotation(X, np.arctan(np.sqrt(2))) @ rotation(Z, TAU / 8)
FACES = np.concatenate([rotation(Y, TAU * np.arange(4) / 4), rotation(X, [TAU / 4, -TAU / 4])])


def _tiling(across: int, *, spherical: bool) -> Matrices:
    """Mounts (6 * across**2, 4, 4), lowest first, that each map the square from -1 to 1 onto one tile."""

    def surface(u: np.ndarray, v: np.ndarray) -> np.ndarray:
        if not spherical:
            return CUBE_HALF_SIDE * vectors(u, v, 1)
        # The equiangular cubed sphere (Ronchi, Iacono and Paolucci, 1996) keeps the tiles even.
        point = vectors(np.tan(u * TAU / 8), np.tan(v * TAU / 8), 1)
        return point / np.linalg.norm(point, axis=-1, keepdims=True)

    half = 1 / across
    u, v = (np.indices((across, across)).reshape(2, -1) * 2 + 1) * half - 1
    along_u = (surface(u + half, v) - surface(u - half, v)) / 2
    along_v = (surface(u, v + half) - surface(u, v - half)) / 2
    outward = np.cross(along_u, along_v)
    outward /= np.sqrt(np.linalg.norm(outward, axis=1))[:, None]
    tiles = translation(surface(u, v))
    tiles[:, :3, :3] = np.stack([along_u, along_v, outward], -1)
    cube = (ON_A_CORNER @ FACES[:, None] @ translation(vectors(u, v, 1))).reshape(-1, 4, 4)
    lowest_first = np.argsort(cube[:, 2, 3].round(4), kind="stable")
    return (ON_A_CORNER @ FACES[:, None] @ tiles).reshape(-1, 4, 4)[lowest_first]


def _shell(shop: Shapes, across: int, tile: Manifold, inside: Manifold) -> Pieces:
    return {
        "tile": Mounted(tile, _tiling(across, spherical=True), _tiling(across, spherical=False)),
        "heart": Mounted(inside),
        "girdle": Mounted(shop.hoop(1.5, 0.045, 0.02, outside=TRIM), rotation(X, 0.2)),
    }


def faceted(shop: Shapes) -> Pieces:
    """Each tile is cut like a gem, to the song's profile."""
    edge = shop.by_solidity(0.86, 0.93)
    plate = shop.lathe([(-0.3, edge * 0.8, GLOW), (-0.06, edge, BODY), (0.02, edge, BODY)], SQUARE)
    table = shop.lathe(
        [(0, 0.3, TRIM), (lerp(0.22, 0.4, shop.profile.elongation), 0.3, TRIM)], polygon(shop.profile.sides)
    )
    crown = painted(Manifold.batch_hull([plate.trim_by_plane((0, 0, 1), 0), table]), BODY)
    tile = plate + shop.ornament(crown + raised(table, 0.03), 1)
    return _shell(shop, shop.by_intricacy(3, 4), tile, shop.orb(0.66))


def lattice(shop: Shapes) -> Pieces:
    """Each tile is a window in the shape of the song's profile, through which the heart shows."""
    frame = shop.lathe([(-0.12, 0.88, BODY), (0.02, 0.96, BODY), (0.1, 0.9, BODY)], SQUARE)
    opening = shop.by_solidity(0.84, 0.74)
    window = shop.lathe(
        [(-0.3, opening, GLOW), (-0.03, opening, TRIM), (0.3, opening * 1.08, TRIM)],
        polygon(max(4, shop.profile.sides)),
    )
    return _shell(shop, 2 + (shop.form.intricacy > 0.5), frame - window, massing(shop, 1.2))


RIG: tuple[Joint, ...] = (
    morph("tile", Z, "opening", 1.1, state="build"),
    morph("tile", Z, "opening", 3.0, state="peak"),
    slide("tile", Z, "sway", 0.3, 2.5, ratio=1.5, state="rest"),
    slide("tile", Z, "low", 0.2, state="rest"),
    orbit("tile", Z, "spin", 0.7, state="build"),
    slide("tile", Z, "low", 0.3, state="build"),
    orbit("tile", Z, "step", TAU / 40, state="peak"),
    slide("tile", Z, "low", 0.7, 0.1, state="peak"),
    slide("tile", Z, "sway", 0.6, 40.0, ratio=0.4, state="break"),
    turn("tile", X, "sway", 0.7, 23.0, ratio=0.5, state="break"),
    turn("heart", Z, "step", TAU / 16),
    orbit("girdle", Z, "spin", -0.5),
)

PLANS = {
    "faceted": BodyPlan(
        faceted, RIG, {"solid": 0.85, "electronic": 0.8}, tags=("mirrorball", "geometric", "electronic")
    ),
    "lattice": BodyPlan(
        lattice,
        RIG,
        {"solid": 0.5, "electronic": 0.85},
        tags=("geometric", "machine", "sci-fi", "electronic"),
    ),
}
