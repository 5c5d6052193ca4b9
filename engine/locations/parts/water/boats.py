"""Wooden boats. Each points along x, floats at z = 0, and has its colours in its vertices."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.land.arrays import Points, polar
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.rng import Rng
from songstage.engine.transforms import vectors

BOTH_SIDES = np.array([(1, 1, 1), (1, -1, 1)])
VARNISH, TAR, WHITE = np.array([(0.42, 0.22, 0.09), (0.035, 0.03, 0.028), (0.75, 0.72, 0.65)])


@dataclass(frozen=True)
class Hull:
    length: float
    beam: float
    depth: float
    sheer: float  # how much higher the ends are, as a share of the depth
    draught: float

    def at(self, along: ArrayLike, up: ArrayLike, out: ArrayLike = 0.0) -> Points:
        """A point on the side at -y. `along` runs from -1 to 1 at the bow, and `up` to 1 at the gunwale."""
        along, angle = np.asarray(along), np.asarray(up) * 1.4
        rise = (1 - np.cos(angle)) / (1 - np.cos(1.4))
        half = self.beam / 2 * (1 - np.abs(along) ** np.where(along < 0, 3.2, 2.3)) * np.sin(angle) ** 0.8
        z = self.depth * rise * (1 + self.sheer * along**2 * (1 + 0.3 * along)) - self.draught
        return vectors(along * self.length / 2 * (0.8 + 0.2 * np.sqrt(rise)), -half - out, z)

    def half_width(self, along: float, up: float) -> float:
        return -float(self.at(along, up)[1])


def barrel() -> Mesh:
    """0.9 m high, with iron hoops."""
    z = np.linspace(0, 0.9, 6)
    staves = shapes.lathe(
        [(0, 0), *zip(0.26 + 0.07 * np.sin(z / 0.9 * np.pi), z, strict=True), (0.23, 0.87), (0, 0.87)], 14
    )
    hoop = shapes.lathe([(1, -0.025), (1, 0.025)], 14).tinted(TAR)
    radius = np.array([0.288, 0.326, 0.326, 0.288])
    return staves.tinted(VARNISH) + hoop.placed(
        vectors(0, 0, [0.08, 0.28, 0.62, 0.82]), stretch=vectors(radius, radius, 1)
    )


def rowing_boat(paint: ArrayLike, sheer: float = 0.55) -> Mesh:
    hull = Hull(4.0, 1.35, 0.52, sheer, 0.1)
    ribs = shapes.tube(
        hull.at(np.linspace(-0.72, 0.72, 9)[:, None], np.linspace(0.4, 0.98, 4), -0.035), 0.02, 3
    )
    inside = shapes.surface(
        hull.at(np.linspace(-0.98, 0.98, 13), np.linspace(0.3, 1, 4)[:, None], -0.02)
    ).flipped()
    thwarts = [
        shapes.box((0.24, 2 * hull.half_width(along, 0.85), 0.035)).placed((1.95 * along, 0, 0.3))
        for along in (-0.55, -0.05, 0.45)
    ]
    radii = [0.018, 0.024, 0.022, 0.07, 0.075, 0]
    oar = shapes.tube(vectors([-1.2, -0.9, 0.7, 0.9, 1.35, 1.36], 0, 0), radii, 6).placed(
        stretch=(1, 1, 0.55)
    )
    oars = oar.placed([(-0.5, 0.33, 0.43), (-0.3, -0.4, 0.44)], heading=(2.95, 3.5), pitch=0.08)
    fittings = joined(
        [_paired(ribs + inside.tinted(0.7)), _sole(hull, 0.45).tinted(0.6), *thwarts, oars.tinted(1.4)]
    )
    return _planking(hull, paint, 5) + fittings.tinted(VARNISH)


def canopied_boat(paint: ArrayLike) -> Mesh:
    """With an arched roof of matting, and a pole at the bow for a lantern."""
    hull = Hull(5.2, 1.4, 0.45, 1.0, 0.1)
    turn = np.linspace(0, np.pi, 11)
    arch = vectors(0, -0.66 * np.cos(turn), 0.33 + 0.85 * np.sin(turn) ** 0.7)
    roof = shapes.surface(arch[:, None] + vectors([-1.0, 0.8], 0, 0))
    hoops = shapes.tube(arch + vectors(np.linspace(-1, 0.8, 5)[:, None], 0, 0), 0.025, 4)
    pole = shapes.tube(shapes.curve([(1.7, 0, 0.3), (1.85, 0, 1.4), (2.3, 0, 1.95)], 7), 0.018, 4)
    fittings = joined([_sole(hull, 0.85), (roof + roof.flipped()).tinted(1.2), (hoops + pole).tinted(0.4)])
    return _planking(hull, paint, 3) + fittings.tinted(VARNISH)


def sailing_boat(paint: ArrayLike) -> Mesh:
    """A gaff cutter, without its `sails`."""
    hull = Hull(7.5, 2.5, 1.15, 0.4, 0.3)
    cabin = shapes.box((2, 1.2, 0.6), 0.08).placed((-0.9, 0, 0.65)).tinted(WHITE)
    ports = shapes.box((0.25, 1.22, 0.15)).placed(vectors([-1.5, -0.9, -0.3], 0, 0.98)).tinted(TAR)
    top = (0.8, 0, 8.6)
    spars = [
        [(0.8, 0, 0.5), top],
        [(0.8, 0, 1.6), (-3.7, 0, 1.9)],
        [(0.8, 0, 5.9), (-2.3, 0, 8.2)],
        [(2.6, 0, 1.2), (5.2, 0, 1.65)],
    ]
    feet = [(5.2, 0, 1.65), (-2.3, 0, 8.2), *(vectors([[0.9], [0.1]], [1.2, -1.2], 0.85).reshape(-1, 3))]
    stays = shapes.tube([[top, foot] for foot in feet], 0.013, 3).tinted(TAR)
    wood = (shapes.tube(spars, np.array([0.075, 0.045]), 6) + _sole(hull, 0.92)).tinted(VARNISH)
    return joined([_planking(hull, paint, 5), cabin, ports, stays, wood])


@cache
def sails() -> Mesh:
    main = np.array([[(0.72, 0, 1.7), (-3.6, 0, 2.0)], [(0.72, 0, 5.8), (-2.25, 0, 8.1)]])
    jib = np.array([[(5.0, 0, 1.85), (1.2, 0.4, 1.8)], [(1.15, 0, 8.0), (1.1, 0, 7.95)]])
    return sailcloth(main, 0.55) + sailcloth(jib, 0.4)


@cache
def furled_sail() -> Mesh:
    """The mainsail, tied along its boom."""
    along = np.linspace(0, 1, 25)
    girth = (0.2 - 0.1 * along) * (0.65 + 0.35 * np.abs(np.sin(6 * np.pi * along)))
    return shapes.tube(vectors(0.7 - 4.2 * along, 0, 1.8 + 0.25 * along), girth, 6)


@cache
def canvas() -> Material:
    """Cloths sewn side by side, with a hem and two rows of reef points."""
    seams = (7 * U % 1 < 0.07) | (np.abs(V - 0.2) < 0.006) | (np.abs(V - 0.36) < 0.006)
    hem = np.maximum(np.abs(U - 0.5), np.abs(V - 0.5)) > 0.48
    tint = (
        (0.85 + 0.25 * Rng(0).field("cloth", 7 * U))
        * (1 + 0.07 * noise("mottle"))
        * (1 - 0.4 * (seams | hem))
    )
    return Material((1, 1, 1), roughness=1, translucency=0.6, texture=Texture.of(tint))


def sailcloth(corners: ArrayLike, belly: float) -> Mesh:
    """Stretched between `corners` (2, 2, 3), and filled along its normal. It shows a whole texture."""
    (a, b), (c, d) = np.asarray(corners, np.float64)
    u, v = np.meshgrid(*2 * [np.linspace(0.005, 0.995, 8)])
    flat = lerp(lerp(a, b, u[..., None]), lerp(c, d, u[..., None]), v[..., None])
    full, normal = np.sin(np.pi * u) * np.sin(np.pi * (0.1 + 0.85 * v)), np.cross(b - a, c - a)
    mesh = shapes.surface(flat + belly * full[..., None] * normal / np.linalg.norm(normal))
    return mesh.mapped(np.column_stack([u.ravel(), v.ravel()])).swaying(0.25 * belly * full.ravel())


def rope_coil() -> Mesh:
    share = np.linspace(0, 1, 60)
    return shapes.tube(polar(28 * share, 0.22 + 0.025 * np.sin(37 * share), 0.02 + 0.14 * share), 0.02, 4)


def _planking(hull: Hull, paint: ArrayLike, strakes: int) -> Mesh:
    """Overlapping strakes, with a pale top one, a gunwale and a post at each end."""
    along, edges = np.sin(np.linspace(-1.5, 1.5, 19)), np.linspace(0.3, 1, strakes + 1)
    up = np.column_stack([edges[:-1] - 0.02, edges[1:]])[..., None]
    skin = shapes.surface(hull.at(along, up, np.array([[0.012], [0]]) * hull.beam))
    colours = np.array([TAR, *(strakes - 2) * [paint], lerp(np.asarray(paint), WHITE, 0.8)])
    # Each strake is darker where the next one overhangs it.
    shading = np.tile(np.repeat([1.1, 0.6], len(along)), strakes)[:, None]
    skin = skin.mapped(skin.vertices["uv"][:, ::-1]).tinted(colours.repeat(2 * len(along), axis=0) * shading)
    gunwale = shapes.tube(hull.at(along, 1), 0.026 * hull.beam, 5)
    posts = shapes.tube(hull.at(np.array([[-1], [1]]), np.linspace(0.2, 1.1, 7)), 0.03 * hull.beam, 5)
    return _paired(skin + gunwale.tinted(VARNISH)) + posts.tinted(VARNISH)


def _sole(hull: Hull, up: float) -> Mesh:
    """A floor or a deck."""
    edge = hull.at(np.linspace(-0.98, 0.98, 13), up)
    return shapes.surface([edge, edge * (1, -1, 1)])


def _paired(mesh: Mesh) -> Mesh:
    return mesh.placed(stretch=BOTH_SIDES)
