"""Dunes, and what stands among them: ruins, braziers, a tent and palms."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.land import foliage, undergrowth
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.bark import furrowed_bark
from songstage.engine.locations.parts.land.flyers import CREAM
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors


@cache
def sand() -> Material:
    """Rippled by the wind, and white, so that tints give the colour."""
    phase = TAU * (22 * U + 3 * V) + 3.2 * noise("wander", 4, 2.8, stretch=1.5)
    ripples = np.sin(phase + 0.5 * np.sin(phase)) * (0.75 + 0.25 * noise("patches", 2, 2.5))
    tint = 1 + 0.035 * ripples + 0.03 * noise("grit", 40, 0.3)
    return Material(
        (1, 1, 1), 0.8, texture=Texture.of(tint, height=0.0016 * ripples), size=5.0, projected=True
    )


def dune(rng: Rng, columns: int = 36) -> Mesh:
    """A metre high and 14 long, with a sharp crest that winds along y and a steep face toward x."""
    along = np.linspace(-1, 1, columns)[:, None]
    bend, rise = (shapes.curve(draws(rng, name, (6, 1), -1, 1), columns) for name in ("bend", "rise"))
    height = np.cos(np.pi / 2 * along) ** 2 * (1 + 0.2 * rise)
    # The crest is given twice, which makes it sharp.
    across = np.array([-6, -4.6, -3.3, -2.1, -1, 0, 0, 0.8, 1.5, 2.2, 3.2])
    profile = np.array([0, 0.07, 0.25, 0.5, 0.77, 1, 1, 0.52, 0.19, 0.05, 0])
    crest = 1.8 * along**2 + (0.8 * bend + 0.6 * np.sin(5 * along + rng.uniform("wind", 0, TAU))) * (
        0.35 + 0.65 * profile
    )
    return shapes.surface(vectors(crest + across, 7 * along, 1.1 * height * profile - 0.1))


def column(rng: Rng, drums: int, capital: bool) -> Mesh:
    """Fluted drums a metre high, a little out of line. Without a capital, its top is broken."""

    def flutes(angle: Any) -> Any:
        return 1 + 0.045 * np.cos(14 * angle)

    drum = shapes.lathe([(0, 0), (0.52, 0), (0.56, 0.04), (0.56, 0.96), (0.52, 1), (0, 1)], 42, flutes)
    index = np.arange(-1, drums)
    at = vectors(0, 0, index) + draws(rng, "slip", (len(index), 3), -0.035, 0.035) * (1, 1, 0)
    shaft = drum.placed(at, stretch=vectors(1 - 0.02 * index, 1 - 0.02 * index, 1))
    if not capital:
        stump = shapes.lathe([(0.56, 0), (0.56, 1), (0.3, 1), (0, 1)], 42, flutes).points.reshape(
            -1, 43, 3
        ) * (1 - 0.02 * drums)
        stump[..., 2] *= 0.55 + 0.6 * stump[..., 1] + 0.3 * smooth_noise(rng, stump[..., :2], 0.22)
        return shaft + shapes.surface(stump).placed((0, 0, drums))
    cushion = shapes.lathe([(0.48, 0), (0.54, 0.06), (0.5, 0.12), (0.7, 0.32), (0.78, 0.45)], 24)
    return shaft + (cushion + shapes.box((1.6, 1.6, 0.3), 0.04).placed((0, 0, 0.45))).placed((0, 0, drums))


def ring_gate(rng: Rng) -> tuple[Mesh, Points]:
    """A partly buried ring of stones about the x axis, and the middle of each stone's face."""
    radius, stones = rng.uniform("gate", 4.0, 4.8), rng.pick("stones", (16, 22, 30))
    centre = vectors(0, 0, rng.uniform("risen", 0.15, 0.8) * radius)
    every = TAU * np.arange(stones) / stones
    wide, fall = TAU * radius / stones, rng.sign("fall") * rng.uniform("breach", 0.5, 1.0)

    def course(out: float, depth: float, thickness: float, lost: float = 0.0) -> Mesh:
        turns = every[np.cos(every - fall) + draws(rng, f"lost {out}", stones, -0.3, 0) < 1 - lost]
        block = shapes.box((depth, 0.94 * wide * (radius + out + thickness / 2) / radius, thickness), 0.05)
        slips = vectors(draws(rng, f"slip {out}", len(turns), -0.09, 0.09), 0, radius + out)
        return block.transformed(placed(bank=turns) @ placed(slips))

    faces = vectors(0.72, -np.sin(every) * (radius + 0.55), np.cos(every) * (radius + 0.55))
    courses = (
        course(0, 1.3, 1.1),
        course(1.1, 1.7, 0.4, 0.3),
        course(1.5, 1.2, 0.7, 0.7),
        course(-0.25, 0.9, 0.25),
    )
    return joined(courses).placed(centre), faces + centre


def doorway(rng: Rng) -> tuple[Mesh, Points]:
    """Leaning jambs under a cornice, which face x, and places for signs on their fronts."""
    half, courses = rng.uniform("door", 2.2, 3.0), rng.pick("courses", (5, 6, 7))
    z = 1.1 * np.arange(-1, courses)[:, None]
    at = vectors(draws(rng, "slip", (courses + 1, 2), -0.06, 0.06), (half - 0.06 * z) * (1, -1), z)
    top = 1.1 * courses
    lintel = shapes.box((1.5, 2 * half + 1.6, 1), 0.05) + shapes.box((2, 2 * half + 2.4, 0.4), 0.05).placed(
        (0, 0, 1)
    )
    faces = np.concatenate([at[2:].reshape(-1, 3), vectors(0, np.linspace(-0.6, 0.6, 4) * half, top)])
    return shapes.box((1.4, 1.5, 1.08), 0.05).placed(at) + lintel.placed((0, 0, top)), faces + vectors(
        0.76, 0, 0.52
    )


def obelisks(rng: Rng) -> tuple[Mesh, Points]:
    """Three of unequal heights, and places for signs on their fronts."""
    feet, tall = (
        np.array([(-2.5, 0, 0), (0.5, -3, 0), (0, 3, 0)]),
        draws(rng, "obelisks", 3, (8, 4.5, 5), (10, 6.5, 7.5)),
    )
    outline = [(0.95, -0.1), (0.75, 0.88), (0, 1)]
    side = shapes.slab([[*outline, *((-y, z) for y, z in outline[1::-1])]], 1.1)
    faces = feet[:, None] + vectors(0.57, 0, tall[:, None] * np.linspace(0.2, 0.8, 6))
    return side.placed(feet, stretch=vectors(1, 0.8, tall)), faces.reshape(-1, 3)


def pyramid(steps: int) -> Mesh:
    """Stepped, and 1 high."""
    level = np.arange(steps) / steps
    width = 1.9 * (1.04 - level)
    return shapes.box((1, 1, 1 / steps)).placed(vectors(0, 0, level), stretch=vectors(width, width, 1))


def tent(pose: Matrices, dye: ArrayLike, glow: float) -> list[Prop]:
    """A round pavilion with a striped roof, open toward x and lit from within."""
    angle, out = np.linspace(0, TAU, 97), np.linspace(1, 0.02, 8)[:, None]
    sag = np.abs(np.sin(6 * angle))
    roof = polar(angle, 3.1 * out * (1 - 0.04 * sag), 2.4 + 2.5 * (1 - out) ** 1.9 - 0.14 * sag * out)
    valance = roof[:1] - vectors(0, 0, 0.15 + 0.2 * np.abs(np.sin(12 * angle)) ** 0.6)
    panels = np.concatenate([valance, roof[:1], roof])[
        :, np.arange(24)[:, None] * 4 + np.arange(5)
    ].transpose(1, 0, 2, 3)
    up = np.linspace(-0.1, 1, 8)[:, None]
    gap = lerp(0.75, 0.1, smoothstep(0.3, 1, up))
    wall = shapes.surface(
        polar(lerp(gap, TAU - gap, angle / TAU), 2.85 + 0.07 * np.sin(27 * angle) * (1.2 - up), 2.4 * up)
    )
    cloth = joined([shapes.surface(panels[::2]).tinted(dye), shapes.surface(panels[1::2]).tinted(CREAM)])
    ring = polar(TAU * np.arange(1, 12) / 12, 1)
    ropes = shapes.tube(np.stack([3.1 * ring + (0, 0, 2.4), 4.8 * ring - (0, 0, 0.5)], 1), 0.012, 3)
    canvas = Material((1, 1, 1), 1, translucency=0.25)
    return [
        Prop(cloth, canvas.but(glow=0.2 * glow), pose),
        Prop(
            wall.tinted(
                np.array([0.8, 0.42, 0.16])
                * (0.75 - 0.25 * wall.points[:, 2:])
                * (0.8 + 0.3 * np.sin(27 * np.arctan2(*wall.points.T[1::-1])))[:, None]
            ),
            canvas.but(glow=glow),
            pose,
        ),
        Prop(ropes + shapes.cylinder(0.05, 6.2, 6), Material((0.1, 0.06, 0.03)), pose),
    ]


def palms(rng: Rng, poses: Matrices) -> list[Prop]:
    """Date palms about 7 m high, which lean toward x."""
    along = np.linspace(0, 1, 49)
    spine = vectors(1.8 * along**1.8, 0, 7 * along - 0.3)
    trunk = shapes.tube(
        spine, (0.16 + 0.14 * (1 - along) ** 6 + 0.07 * along**12) * (1 + 0.1 * (-1) ** np.arange(49)), 7
    )
    index = np.arange(30)
    crown = undergrowth.arched_card(0.36, 0.5, -0.8, 7).placed(
        heading=GOLDEN_ANGLE * index,
        pitch=np.linspace(-0.7, 1.15, 30),
        bank=draws(rng, "fronds", 30, -0.7, 0.7),
        scale=draws(rng, "lengths", 30, 2.5, 3.2),
    )
    crown = crown.swaying(0.03 * (crown.points**2).sum(axis=1)).tinted((0.07, 0.12, 0.025)).placed(spine[-1])
    return [
        Prop(trunk.tinted((0.16, 0.1, 0.06)), furrowed_bark(), poses),
        Prop(crown, undergrowth.leafy(foliage.palm_frond(), 0.5), poses),
    ]


def worn(mesh: Mesh, colour: ArrayLike) -> Mesh:
    """Stained in level bands, as sandstone is."""
    return mesh.tinted(
        np.asarray(colour) * (1 + 0.25 * smooth_noise(Rng(0), mesh.points, (2, 2, 0.6))[:, None])
    )


def rugs(poses: Matrices) -> Prop:
    mesh = shapes.plane(2, 3)
    return Prop(mesh, Material((0.5, 0.5, 0.5), 1, texture=_kilim(), size=(2, 3)), poses, casts_shadow=False)


@cache
def _kilim() -> Texture:
    """Stepped diamonds inside a border."""
    inset = np.minimum(2 * np.minimum(U, 1 - U), 3 * np.minimum(V, 1 - V))
    diamonds = np.abs(np.floor(64 * U) % 32 - 15.5) + np.abs(np.floor(96 * V) % 32 - 15.5)
    border = np.abs(np.floor(64 * U) % 6 - 2.5) + np.abs(np.floor(96 * V) % 6 - 2.5) < 2.5
    yarn = np.select([inset < 0.06, inset < 0.25, inset < 0.3], [0, 1 + border, 3], diamonds // 3 % 5)
    wools = np.array(
        [(0.25, 0.02, 0.015), (0.02, 0.03, 0.07), (0.45, 0.33, 0.2), (0.4, 0.13, 0.03), (0.25, 0.02, 0.015)]
    )
    return Texture.of(wools[yarn.astype(int)] * (1 + 0.15 * noise("grit", 12, 1.0))[..., None])


@cache
def sandstone() -> Material:
    """White, so that tints give the colour."""
    strata, grit = noise("strata", 5, 1.3, stretch=7).T, noise("grit", 12, 1.0)
    pits = smoothstep(1.2, 2.0, noise("pits", 25, 1.5) + 0.6 * noise("patches", 2, 2.5))
    texture = Texture.of(
        (1 + 0.11 * strata + 0.07 * grit) * (1 - 0.4 * pits),
        height=0.0012 * strata + 0.0003 * grit - 0.003 * pits,
    )
    return Material((1, 1, 1), 0.9, texture=texture, size=2.0, projected=True)
