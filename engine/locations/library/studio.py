"""A bright studio set, as for a pop video."""

from functools import cache

import numpy as np

from songstage.engine.audio.signals import LOW, MID
from songstage.engine.direction.card import LocationCard
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts import studio_sets
from songstage.engine.locations.parts.cyclorama import cyclorama, softboxes, stage_lamp
from songstage.engine.locations.parts.finishes import at_peak
from songstage.engine.locations.parts.forms import SIDES
from songstage.engine.locations.parts.group import varied
from songstage.engine.locations.parts.paints import CHALK, blend, scheme_of
from songstage.engine.locations.place import Part, Place, Vantage
from songstage.engine.locations.site import Site
from songstage.engine.modelling.lights import spots
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import U, V
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.scenery import Gobo, Illumination
from songstage.engine.transforms import vectors

CARD = LocationCard(
    about="A studio in bold colours: Memphis shapes, arches round a pool, balloons, op art or giant flowers.",
    tags=(
        "pop",
        "playful",
        "happy",
        "modern",
        "geometric",
        "abstract",
        "chrome",
        "pastel",
        "pool",
        "flower",
        "funk",
    ),
    suits={"mood": 0.85, "radiant": 0.7, "harshness": 0.25, "electronic": 0.6},
    tension=0.6,
    worlds={"eclipse": 0.4, "nocturne": 0.7},
)

KINDS = {
    "memphis": (("geometric", "funk", "chiptune"), {"angular": 0.65}),
    "pool": (("pool", "summer", "tropical", "water"), {"pace": 0.35}),
    "balloons": (("happy", "playful", "chrome"), {"angular": 0.25}),
    "op_art": (("psychedelic", "spiral", "monochrome", "disco"), {"electronic": 0.75}),
    "flowers": (("flower", "garden", "spring", "love"), {"electronic": 0.35}),
}

VANTAGES = [
    Vantage("wide", (10.8, -0.7, 1.6), (9.8, 0.7, 1.6), 0.25, (0.0, -0.32)),
    Vantage("wide", (6.8, 1.0, 0.7), (7.0, -0.4, 0.7), 0.36, (0.1, -0.38), 0.15),
    Vantage("wide", (8.0, -1.6, 3.2), (8.6, 0.0, 3.5), 0.31, (-0.1, -0.25)),
    Vantage("wide", (7.4, -2.2, 1.3), (8.0, -0.8, 1.3), 0.32, (-0.2, -0.28), 0.2),
    Vantage("medium", (6.5, -0.8, 1.2), (6.5, 0.8, 1.2), 0.24, (0.0, -0.1), 0.25),
    Vantage("medium", (3.6, -0.7, 0.7), (3.3, 0.4, 0.7), 0.44, (-0.2, -0.15), 0.2),
    Vantage("medium", (3.6, 1.1, 1.7), (3.9, 0.0, 1.7), 0.39, (0.3, -0.1), 0.3),
    Vantage("close", (3.0, -0.7, 1.4), (3.0, 0.7, 1.4), 0.28, (0.4, -0.25), 1.0),
    Vantage("close", (2.1, -0.9, 1.0), (2.4, 0.1, 1.0), 0.36, (-0.3, -0.25), 1.0),
]


def build(site: Site) -> Place:
    rng, kind, rhythm = site.rng, site.kind(KINDS), site.rhythm
    side, day = rng.sign("side"), float(site.daylight > 0.2)
    scheme = scheme_of(site)
    mark = np.array([0, 0, studio_sets.PODIUM * (kind == "pool")])
    gels = np.array([at_peak(scheme.bold), at_peak(scheme.second)])
    stands = vectors(0.3, (-6.2, 6.2), 3.3)
    rig = vectors(-2.0, np.outer((4.5, 1.6), SIDES), [[7.5], [10]])

    group = getattr(studio_sets, kind)(rng, scheme).placed(stretch=(1, side, 1)) + softboxes(
        lerp(1.5, 3.5, day)
    )
    for at, gel in zip(stands, gels, strict=True):
        group += stage_lamp(at[2], 8 * lerp(gel, 1, 0.2 + 0.6 * day)).placed(
            at * (1, 1, 0), heading=np.arctan2(-at[1], -at[0])
        )
    pieces = group.moving(rhythm)

    def moving(t: float) -> list[Part]:
        levels = (
            1 + 0.25 * np.array([[rhythm.accent(LOW, t)], [rhythm.accent(MID, t)]]) - 0.5 * rhythm.hush(t)
        )
        gelled = spots(stands, mark + (0, 0, 1), lerp(0.7, 0.15, day) * levels * gels, 0.6, scatter=0)
        sweep = 1.2 * np.sin(0.5 * rhythm.clock(t)) * vectors(0, SIDES, 0)
        beams = (
            []
            if day > 0.6
            else [
                spots(
                    rig,
                    mark + sweep * [[[1]], [[-2]]],
                    2.2 * levels * gels[::-1],
                    [[0.17], [0.08]],
                    on_surfaces=False,
                )
            ]
        )
        return [*pieces(t), gelled, *beams]

    bounce = lerp(at_peak(scheme.wall), 1, lerp(0.25, 0.68, day))
    wall = at_peak(blend(scheme.deep, scheme.wall, lerp(0.6, 1, day)), scheme.wall.max())
    floor, top = (
        blend(0.4 * scheme.deep, wall, lerp(0.1, 0.85, day)),
        blend(0.15 * scheme.deep, wall, lerp(0.15, 0.92, day)),
    )
    confetti = [
        Particles(
            round(160 * site.shot.tension),
            (-3, -7, 0),
            (4, 7, 6),
            1.1 * colour,
            0.04,
            (0, 0.1, -0.6),
            0.3,
            sprite="flake",
        )
        for colour in (scheme.bold, CHALK)
        if site.shot.act == "climax"
    ]
    return Place(
        parts=[
            *group.merged(),
            *cyclorama(floor, wall, top, lerp(0.6, 0.3, day)),
            *confetti,
        ],
        moving=moving,
        sky=site.indoors(
            0.5 * bounce,
            0.0,
            key_elevation=rng.uniform("key height", 0.6, 0.75),
            bloom_power=lerp(0.4, 0.12, day),
        ),
        illumination=Illumination(
            key=1.25 * np.array([1, 0.95, 0.86]),
            above=lerp(0.13, 0.29, day) * bounce,
            below=lerp(0.12, 0.4, day) * lerp(at_peak(scheme.wall), 1, 0.15),
            fill=0.25 * lerp(gels[1], 1, lerp(0.1, 0.85, day)),
            haze=0.012 * (1 - day),
            gobo=None if day > 0.6 else Gobo(_follow_spot(), 40.0),
        ),
        key_azimuth=rng.sign("key side") * rng.uniform("key", 0.85, 1.1),
        vantages=varied(VANTAGES, rng, side),
        mark=mark,
        marks=mark
        + np.array(
            [
                (-0.9, 1.3, 0),
                (-0.9, -1.3, 0),
                (0.2, 1.7, 0),
                (0.2, -1.7, 0),
                (-1.6, 0.55, 0),
                (-1.6, -0.55, 0),
            ]
        ),
        shadow_radius=11.0,
        mirror=0.1,
    )


@cache
def _follow_spot() -> Texture:
    """A disc of light about the origin."""
    distance = np.hypot(np.minimum(U, 1 - U), np.minimum(V, 1 - V))
    return Texture.of(lerp(0.18, 1, smoothstep(0.125, 0.11, distance)))
