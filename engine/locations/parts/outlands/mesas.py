"""The desert of the American south-west: buttes, cacti, scrub and tumbleweed."""

import numpy as np

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.forms import QUARTER
from songstage.engine.locations.parts.land import desert, foliage, rocks, undergrowth
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.bark import furrowed_bark
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.venues.hardware import shadowless
from songstage.engine.locations.parts.venues.show import Fitting
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

# A butte's (radius, z): a slope of scree with two ledges, a cliff, and a cap.
PROFILE = np.array(
    [
        *((2.6, -0.1), (1.85, 0.12), (1.8, 0.18), (1.4, 0.3), (1.36, 0.35), (1.04, 0.47)),
        *((1.0, 0.5), (0.98, 0.7), (0.95, 0.9), (0.84, 0.92), (0.82, 0.99), (0.01, 1.0)),
    ]
)
CACTUS = np.array([0.07, 0.13, 0.05])


def butte(rng: Rng, columns: int = 56) -> Mesh:
    """1 high, with cliffs of about unit radius that are cut into buttresses."""
    around = polar(np.linspace(0, TAU, columns + 1), 1)
    plan = (
        1
        + 0.3 * smooth_noise(rng, around + 9, 0.8)
        + 0.14 * smooth_noise(rng.fork("clefts"), around + 9, 0.13)
    )
    radius, z = PROFILE.T[..., None]
    skyline = 1 + 0.07 * np.round(1.5 * smooth_noise(rng.fork("top"), around + 9, 0.5)) * (z > 0.8) * (
        radius > 0.5
    )
    points = around * (radius * lerp(1, plan, smoothstep(-0.4, 0.45, z)))[..., None] + vectors(
        0, 0, z * skyline
    )
    strata = draws(rng, "strata", (len(z), 1), 0.7, 1.15) * lerp(1, plan**2, z > 0.45)
    return shapes.surface(points).tinted(strata.reshape(-1, 1))


def buttes(land: Layout, colour: Colour) -> list[Prop]:
    """Tables, towers and spires all round, which leave both ends of the road open."""
    rng, count = land.rng.fork("buttes"), 18
    turn = draws(rng, "bearing", count, -0.1, 0.1) + np.resize(
        [0.3, 0.62, 1.0, 1.45, 1.95, 2.4, 2.85, 0.2, 0.45], count
    )
    bearing = np.pi + turn * np.repeat(SIDES, count // 2)
    distance = draws(rng, "distance", count, 190, 400)
    tall = distance * draws(rng, "tall", count, 0.1, rng.uniform("tallest", 0.18, 0.27))
    wide = tall * lerp(0.2, rng.uniform("widest", 0.7, 1.3), draws(rng, "wide", count) ** 1.5)
    at = land.under(polar(bearing, distance))
    poses = placed(at, heading=9 * turn, stretch=vectors(1.25 * wide, wide, tall))
    poses = poses[np.abs(at[:, 1]) > 2 * wide + 14]
    rock = desert.sandstone().but(size=40.0, bump=2.5)
    return [Prop(butte(rng.fork(f"{it}")), rock, poses[it::3], colour, casts_shadow=False) for it in range(3)]


def saguaro(rng: Rng, sides: int) -> Mesh:
    """About 5 m high, with arms mostly along y."""
    count = rng.pick("arms", (2, 3, 4))
    start, reach, rise = draws(
        rng, "arms", (3, count, 1), [[[1.5]], [[0.7]], [[1.0]]], [[[2.8]], [[1.05]], [[2.0]]]
    )
    out, up = np.array([(0, 0), (0.55, 0.02), (0.9, 0.17), (1, 0.45), (1, 0.9), (1, 0.97), (1, 1)]).T
    turn = QUARTER + np.pi * np.arange(count)[:, None] + draws(rng, "turn", (count, 1), -0.7, 0.7)
    arms = shapes.tube(
        polar(turn, reach * out, start + rise * up), [0.13, 0.17, 0.19, 0.2, 0.18, 0.12, 0], sides
    )
    trunk = shapes.lathe([(0.22, -0.2), (0.29, 2), (0.25, 4.6), (0.2, 4.82), (0.1, 4.96), (0, 5)], sides)
    return (trunk + arms).tinted(CACTUS)


def joshua_tree(rng: Rng) -> tuple[Mesh, Mesh]:
    """Forked limbs about 4 m high, and the tufts of blades at their ends."""
    forks = polar(2.4 * np.arange(3) + draws(rng, "forks", 3), draws(rng, "spread", 3, 0.6, 1.1), 2.7).repeat(
        3, 0
    )
    tips = forks + polar(
        2.2 * np.arange(9), draws(rng, "twigs", 9, 0.4, 0.9), draws(rng, "rise", 9, 0.3, 1.5)
    )
    paths = np.stack(
        [0 * tips, 0 * tips + (0, 0, 1.6), forks, lerp(forks, tips, (0.8, 0.8, 0.4) * np.ones(3)), tips], 1
    )
    index = np.arange(26)
    blades = shapes.lathe([(0.05, 0), (0, 0.52)], 3).placed(
        heading=GOLDEN_ANGLE * index, pitch=0.42 * np.sqrt(index)
    )
    return shapes.tube(paths, [0.26, 0.19, 0.15, 0.13, 0.15], 5).tinted((0.12, 0.08, 0.05)), blades.placed(
        tips
    ).tinted(1.5 * CACTUS)


def cacti(land: Layout, at: Points) -> list[Prop]:
    rng = land.rng
    poses = placed(
        at, heading=draws(rng, "cacti", len(at), -0.8, 0.8), scale=draws(rng, "size", len(at), 0.7, 1.35)
    )
    if rng.chance("joshua", 0.35):
        return [
            Prop(joined(joshua_tree(rng.fork(f"tree {it}"))), furrowed_bark(), poses[it:24:2])
            for it in range(2)
        ]
    ribs = np.cos(TAU * 4 * U)
    skin = Material((1, 1, 1), 0.6, texture=Texture.of(1 + 0.3 * ribs, height=0.02 * ribs), size=0.5)
    return [Prop(saguaro(rng.fork(f"{it}"), 10), skin, poses[it::3]) for it in range(3)]


def scrub(land: Layout, at: Points, colour: Colour) -> list[Prop]:
    """Dry bushes at most of `at`, and stones at the rest."""
    bushes, stones = at[np.arange(len(at)) % 4 > 0], at[::4]
    size = 0.1 + 0.6 * draws(land.rng, "stones", len(stones)) ** 4
    return [
        Prop(
            undergrowth.bush(land.rng, 6),
            leafy(foliage.sedge(), 0.6),
            land.poses("scrub", bushes, 0.35, 0.95),
            land.mottled(bushes, ((0.32, 0.22, 0.07), (0.12, 0.14, 0.07))),
        ),
        Prop(
            rocks.boulder(1, 8), desert.sandstone(), land.planted("stones", stones, size, 0.5), 0.6 * colour
        ),
    ]


def tumbleweed(rng: Rng, side: int) -> Fitting:
    """Rolls across the road behind the lead, and hops on the steps. It shrinks away at each end."""
    twigs = shapes.tube(shapes.arc(1, 0, 4, 6), 0.018, 3).transformed(
        placed(**dict(zip(("heading", "pitch", "bank"), draws(rng, "twigs", (3, 30), 0, TAU), strict=True)))
        @ placed(scale=draws(rng, "coils", 30, 0.5, 1))
    )

    def moving(cue: Cue) -> list[Part]:
        y = (1.3 * cue.clock + np.array([0, 7])) % 14 - 7
        size = np.array([0.42, 0.3]) * smoothstep(7, 6, np.abs(y))
        hop = 0.25 * np.abs(np.sin(np.pi * cue.step / 2 + np.array([0, QUARTER])))
        poses = placed(vectors([-11.5, -19], side * y, size + hop), bank=-side * y / 0.4, scale=size + 1e-3)
        return [shadowless(twigs, Material((0.35, 0.22, 0.09), translucency=0.3), poses)]

    return moving
