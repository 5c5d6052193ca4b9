"""A nave of arches, with daylight falling through its windows."""

import numpy as np

from songstage.engine.audio.signals import LOW
from songstage.engine.direction.card import LocationCard
from songstage.engine.locations.place import Place, Vantage
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Illumination
from songstage.engine.transforms import placed, vectors

CARD = LocationCard(
    about="A nave of arches, with daylight falling through its windows.",
    tags=("church", "temple", "sacred", "indoors"),
    suits={"electronic": 0.15, "space": 0.65},
)


def pointed_arch(half_width: float, sill: float, spring: float) -> np.ndarray:
    """An outline of (y, z)."""
    angle = np.linspace(0, np.pi / 3, 10)
    right = np.column_stack([half_width * (2 * np.cos(angle) - 1), spring + 2 * half_width * np.sin(angle)])
    return np.concatenate([[(half_width, sill)], right, right[-2::-1] * (-1, 1), [(-half_width, sill)]])


def build(site: Site) -> Place:
    half, bay, height = site.rng.uniform("width", 4, 5), 5.0, 16.0
    along, sides = bay * np.arange(-6, 4)[:, None], np.array([-1, 1])
    stone = materials.masonry(site.light(0.7, 0.02))
    outline = [(-bay / 2, 0), (bay / 2, 0), (bay / 2, height), (-bay / 2, height)]
    wall = shapes.slab([outline, pointed_arch(0.8, 4, 9)], 0.6)
    frame = [(-half - 1, 0), (half + 1, 0), (half + 1, height), (-half - 1, height)]
    rib = shapes.slab([frame, pointed_arch(half - 0.4, 0.01, 7)], 0.5)
    pier = shapes.lathe(
        [(0.8, 0), (0.8, 0.4), (0.55, 0.7), (0.55, 6.4), (0.8, 7), (0, 7)],
        48,
        lambda a: 1 + 0.08 * np.cos(8 * a),
    )
    stick = shapes.lathe([(0.2, 0), (0.05, 0.15), (0.03, 1.2), (0.12, 1.3), (0, 1.3)])
    candles = vectors(along[3:7], 2.4 * sides, 0)
    x, y = np.indices((50, 10))
    tiles = placed(vectors(x - 33.0, y - 4.5, -0.1))
    checks = np.where((x + y) % 2, 0.05, 1).reshape(-1, 1)
    flame = np.array([1.0, 0.45, 0.12])
    parts = [
        Prop(wall, stone, placed(vectors(along + bay / 2, (half + 0.3) * sides, 0), heading=np.pi / 2)),
        Prop(rib, stone, placed(vectors(along, 0, 0))),
        Prop(pier, stone, placed(vectors(along, (half - 0.3) * sides, 0))),
        Prop(
            shapes.box((54, 12, 1)).placed((-5, 0, height))
            + shapes.box((1, 12, height)).placed(vectors([-30, 20], 0, 0)),
            stone,
        ),
        Prop(
            shapes.box((1, 1, 0.1), 0.01),
            materials.marble().but(projected=True),
            tiles,
            checks,
            reflected=False,
        ),
        Prop(stick, materials.polished((0.9, 0.65, 0.25)), placed(candles)),
        Prop(shapes.sphere(0.5, 48), materials.polished(), placed((1, -1.5, 0.5))),
        Prop(shapes.sphere(0.5, 48), materials.glass(), placed((1.5, 1.5, 0.5))),
        Prop(
            shapes.sphere(0.05, 8),
            materials.glowing(flame, 20),
            placed(candles + (0, 0, 1.38)),
            casts_shadow=False,
        ),
        lamps(candles + (0, 0, 1.5), 0.5 * flame, 1.2),
        Particles(
            500,
            (-12, -half, 0),
            (8, half, 7),
            (3, 2.5, 2),
            radius=0.008,
            velocity=(0.02, 0, 0.03),
            in_key=0.9,
        ),
    ]

    def moving(t: float) -> list:
        return [spots((-6, 2, 8), (0, np.sin(t), 0), site.accent() * (2 + site.rhythm.accent(LOW, t)), 0.2)]

    return Place(
        parts=parts,
        moving=moving,
        sky=site.indoors((3, 3, 3), 0.012, key_elevation=0.75),
        illumination=Illumination(
            key=4 * site.light(0.95, 0.05),
            above=site.shade(0.45, 0.04),
            below=site.light(0.35, 0.03),
            fill=site.shade(0.4, 0.04),
            haze=0.02,
            shafts=0.006,
            indoor_fog=site.shade(0.3, 0.03),
        ),
        key_azimuth=2.1,
        mirror=0.15,
        vantages=[
            Vantage("wide", (10, -2, 0.8), (9, 2, 1.0), 0.55, (0.2, -0.5)),
            Vantage("medium", (5, -2, 0.8), (5, 1, 1.0), 0.45, (-0.3, -0.2), 0.3),
            Vantage("close", (3, -1, 1.4), (3, 1, 1.4), 0.33, (0.4, 0), 1.0),
        ],
    )
