"""What stands behind the lead in each kind of forest, and the lanterns that it carries."""

from dataclasses import dataclass, replace

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.land import foliage, garlands, shrine, trees, undergrowth
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.bark import furrowed_bark
from songstage.engine.locations.parts.land.garlands import Lanterns
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.rocks import boulder
from songstage.engine.locations.parts.land.trees import Limbs
from songstage.engine.locations.parts.land.weathering import weathered
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, aimed, apply, placed, vectors

GREAT_OAK = replace(
    trees.OAK,
    height=5.6,
    radius=1.0,
    clump=1.4,
    limbs=(Limbs(8, 0.58, 7.5, 1.1, 0.25, 0.8, 0.6), Limbs(6, 0.3, 2.9, 0.9, 0.35, 0.8)),
)


@dataclass(frozen=True, eq=False)
class Landmark:
    props: list[Prop]
    lanterns: Lanterns
    clumps: Matrices  # (n, 4, 4): where it bears the season's leaves


def great_oak(site: Site, land: Layout, cover: Colour) -> Landmark:
    """An old tree with lanterns on its boughs."""
    oak = trees.tree(land.rng.fork("great oak"), GREAT_OAK, 2.0)
    pose = placed(
        land.at(-8.2, land.rng.uniform("aside", 2.2, 3.0)),
        heading=land.rng.uniform("turn", 0, TAU),
    )
    turn, along = TAU * np.arange(9)[:, None] / 9, np.linspace(0, 1, 12)
    paths = polar(turn + 0.2 * along * np.sin(7 * along + 3 * turn), 0.8 + 3.2 * along)[..., :2] + pose[:2, 3]
    roots = shapes.tube(
        land.under(paths, 0.9 * (1 - along) ** 5 - 0.05 * along),
        0.36 * (1 - along) ** 1.2 + 0.02,
        7,
    )
    wood = weathered(oak.wood.transformed(pose) + roots, (0.1, 0.075, 0.055), cover, 0.6)
    ties = apply(pose, oak.boughs[:, 9::5].reshape(-1, 3))
    hooks = ties.copy()
    hooks[:, 2] = np.minimum(ties[:, 2] - 0.4, draws(land.rng, "hooks", len(ties), 2.4, 4.4))
    order = np.argsort(np.linalg.norm(hooks, axis=1), kind="stable")
    order = order[~land.in_the_way(hooks[order], 1.2)]
    props = [Prop(wood, furrowed_bark()), garlands.cords(np.stack([ties, hooks], axis=1)[order])]
    sizes = draws(land.rng, "sizes", len(order), 0.24, 0.4)
    return Landmark(
        props, Lanterns(site, garlands.paper_lantern(1.25), hooks[order], sizes), pose @ oak.clumps
    )


def woven_arch(site: Site, land: Layout, cover: Colour) -> Landmark:
    """A gate of woven branches, set with small lights."""
    radius, centre = land.rng.uniform("radius", 1.9, 2.8), land.on(-4.2, 0)
    tall, sunk = land.rng.uniform("tall", 2.2, 3.2), land.rng.uniform("sunk", 0.45, 0.85)
    start, twist, out = draws(land.rng, "branches", (3, 26, 1))
    along = np.linspace(0, 1, 22)
    angle, coil = TAU * start + 2.6 * along, TAU * twist + 9 * (out - 0.5) * along
    stray = 0.08 + 0.12 * out + 0.6 * twist**3 * along**5

    def ring(angle: np.ndarray, out: np.ndarray, ahead: np.ndarray) -> Points:
        return centre + vectors(
            ahead, (radius + out) * np.sin(angle), (sunk + (1 + out / radius) * np.cos(angle)) * tall
        )

    wood = shapes.tube(ring(angle, stray * np.cos(coil), stray * np.sin(coil)), 0.055 * (1.1 - along), 5)
    index = np.arange(30)
    lights = ring(2.3 * (2 * (0.618 * index % 1) - 1), 0.16 * np.sin(5 * index), np.full(30, 0.24))
    leafy = draws(land.rng, "leafy", 16, -2.4, 2.4)
    clumps = land.planted("arch", ring(leafy, np.full(16, 0.25), np.full(16, -0.15)), 0.5, tilt=1)
    props = [Prop(weathered(wood, (0.1, 0.06, 0.035), cover, 0.3), furrowed_bark())]
    return Landmark(props, Lanterns(site, shapes.sphere(0.5, 10), lights, 0.11), clumps)


def fallen_giant(site: Site, land: Layout, cover: Colour) -> Landmark:
    """A trunk that has fallen across the path, and rests on a rock. The key light passes over its low end."""
    low, high = (
        land.on(-6.5, -7 * land.side, 1.6),
        land.on(-8.5, 6 * land.side, land.rng.uniform("rest", 5.0, 5.6)),
    )
    trunk = undergrowth.log(land.rng, 17, 0.75).transformed(aimed((low + high) / 2, high))
    rock = boulder(1, 36).placed(
        np.array([high, low]) - vectors(0, 0, [4, 1.4]), stretch=[(2, 2.2, 4.8), (1.6, 1.5, 1.4)]
    )
    ties = np.linspace(low, high, 12)[[7, 5, 8, 6, 9, 4]]
    hooks = ties - vectors(0, 0, draws(land.rng, "drop", 6, 0.9, 1.5))
    props = [
        Prop(weathered(trunk, (0.15, 0.07, 0.04), cover, 0.8), furrowed_bark()),
        Prop(weathered(rock, (0.16, 0.16, 0.15), cover, 0.7), materials.stone((1, 1, 1))),
        garlands.cords(np.stack([ties, hooks], axis=1)),
    ]
    perches = np.linspace(low, high, 16) + np.array([0.25, 0, 0.62])
    ferns = land.planted("perches", perches, draws(land.rng, "perches", 16, 0.6, 1.3), tilt=0.4)
    props.append(
        Prop(undergrowth.fern(land.rng), undergrowth.leafy(foliage.frond()), ferns, 1.5 * cover.clip(0, 0.4))
    )
    return Landmark(props, Lanterns(site, garlands.paper_lantern(1.5), hooks, 0.3), np.empty((0, 4, 4)))


def shrine_gates(site: Site, land: Layout, cover: Colour) -> Landmark:
    """Lacquered gates over the path, between stone lanterns."""
    along = -4.5 - land.rng.uniform("pitch", 1.3, 4.0) * np.arange(land.rng.pick("gates", (1, 3, 6)))
    lacquer = 0.75 * np.array([0.6, 0.04, 0.015]) + 0.25 * site.accent(0.5, 0.15)
    posts = land.on(np.array([[-3.2], [-6.3], [-10.5]]), [2.9, -2.9]).reshape(-1, 3)
    props = [
        Prop(
            shrine.gate(5.2, 5.6, lacquer),
            materials.plaster((1, 1, 1)).but(roughness=0.45),
            placed(land.on(along, 0, -0.1), scale=land.rng.uniform("gate", 0.65, 0.88)),
        ),
        Prop(
            weathered(shrine.stone_lantern(), (0.25, 0.25, 0.23), cover, 0.45),
            materials.stone((1, 1, 1)),
            placed(posts),
        ),
    ]
    lanterns = Lanterns(site, shapes.cylinder(0.15, 0.3, 6), posts + np.array([0, 0, 1.08]), 1.0, swing=0)
    return Landmark(props, lanterns, np.empty((0, 4, 4)))


def standing_stones(site: Site, land: Layout, cover: Colour) -> Landmark:
    """A ring of stones with candles at their feet, and a doorway of three behind the lead."""
    rng, count = land.rng, land.rng.pick("stones", (11, 14, 17))
    radius, tall = rng.uniform("ring", 5.2, 6.2), rng.uniform("doorway", 3.4, 4.6)
    feet = land.clear(land.under(polar(np.linspace(-2.55, 2.55, count), radius)), 1.0, 3)
    ring = land.poses("stones", feet, 0.7, 1.2) @ placed((0, 0, 0.9), stretch=(0.5, 0.75, 2.2))
    posts = placed(land.on(-7.8, [-1.5, 1.5], 0.35 * tall), heading=[0, 2], stretch=(0.8, 0.8, tall))
    lintel = placed(land.on(-7.8, 0, tall), bank=0.04, stretch=(0.8, 2.9, 0.65))
    stones = boulder(2, 26).transformed(np.concatenate([ring, posts, [lintel]]))
    props = [
        Prop(weathered(stones, (0.3, 0.3, 0.29), cover, 0.6), materials.stone((1, 1, 1)).but(projected=True))
    ]
    candles = np.concatenate([land.on(-6.8, [-1.2, 1.2]), land.under(0.84 * feet)])
    lanterns = Lanterns(site, garlands.paper_lantern(1.3), candles + vectors(0, 0, 0.35), 0.26, swing=0)
    return Landmark(props, lanterns, np.empty((0, 4, 4)))
