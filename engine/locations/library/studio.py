"""A bright studio set, as for a pop video."""

from dataclasses import replace
from functools import cache

import numpy as np

from songstage.engine.audio.signals import LOW, MID
from songstage.engine.direction.card import LocationCard
from songstage.engine.direction.vantage import Vantage
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.interiors.cyclorama import (
    cyclorama,
    hanging_lamp,
    softboxes,
    stage_lamp,
)
from songstage.engine.locations.parts.interiors.paints import CHALK, Scheme, blend, scheme_of
from songstage.engine.locations.parts.interiors.pool_set import PODIUM, pool
from songstage.engine.locations.parts.interiors.studio_sets import balloon_set, flowers, memphis, op_art
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.rim_lights import rim_lights
from songstage.engine.locations.parts.varied_vantages import varied
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling.lights import spots
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import U, V
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Gobo, Illumination
from songstage.engine.transforms import apply, placed, vectors

CARD = LocationCard(
    about="A studio in bold colours: Memphis shapes, arches round a pool, balloons, op art or giant flowers.",
    tags=(
        *("pop", "chrome", "pastel", "pool", "flower"),
        *("playful", "happy", "modern", "geometric", "abstract", "funk", "minimal", "hopeful"),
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
SETS = {"memphis": memphis, "pool": pool, "balloons": balloon_set, "op_art": op_art, "flowers": flowers}

VANTAGES = [  # all have the set's light box behind the lead
    Vantage("wide", (10.8, -0.7, 1.2), (9.8, 0.7, 1.2), 0.23, (0.0, -0.3), 0.25),
    Vantage("wide", (5.6, 0.6, 0.25), (5.8, -0.4, 0.25), 0.44, (0.1, -0.4), 0.25),  # from the floor
    Vantage("wide", (7.0, -1.2, 0.7), (7.4, -0.2, 0.7), 0.32, (-0.2, -0.3), 0.3),
    Vantage("medium", (6.5, -0.7, 1.1), (6.5, 0.7, 1.1), 0.21, (0.0, -0.05), 0.25),
    Vantage("medium", (3.3, -0.5, 0.45), (3.2, 0.3, 0.45), 0.44, (-0.15, -0.12), 0.2),
    Vantage("medium", (4.3, 0.9, 0.8), (4.6, 0.1, 0.8), 0.3, (0.25, -0.05), 0.7),
    Vantage("close", (3.0, -0.6, 1.5), (3.0, 0.6, 1.5), 0.26, (0.3, -0.25), 1.0),
    Vantage("close", (2.0, -0.7, 1.1), (2.2, -0.1, 1.15), 0.36, (-0.25, -0.25), 0.9),
    Vantage("close", (2.0, 1.0, 1.5), (2.3, 0.4, 1.5), 0.32, (0.3, -0.2), 1.0),
]
MARKS = vectors(np.array([[-1.6], [-0.9], [0.2]]), np.outer((0.55, 1.3, 1.7), SIDES), 0).reshape(-1, 3)
STANDS = vectors(0.3, 6.2 * SIDES, 3.3)  # a lamp at each side
RIG = vectors(-5.6, np.outer((4.5, 1.6), SIDES), [[7.5], [10.0]])  # two pairs of beams behind the set
KEY = np.array([1.35, 1.27, 1.13])


def build(site: Site) -> Place:
    rng, kind, rhythm = site.rng, site.kind(KINDS), site.rhythm
    side, dark, scheme = rng.sign("side"), site.daylight < 0.2, scheme_of(site)
    mark = vectors(0, 0, PODIUM if kind == "pool" else 0)
    gels = np.array([at_peak(scheme.bold), at_peak(scheme.second)])

    group = SETS[kind](rng, scheme).placed(stretch=(1, side, 1)) + softboxes(1.5 if dark else 3.5)
    for (x, y, z), gel in zip(STANDS, gels, strict=True):
        group += stage_lamp(z, 8 * lerp(gel, 1, 0.3)).placed((x, y, 0), heading=np.arctan2(-y, -x))
    turn = rng.uniform("turn", -0.1, 0.1)  # so that the set is not square to the camera
    group = group.merged().placed(heading=turn)
    hanging = hanging_lamp().placed(RIG).merged().props if dark else ()
    stands, pieces = apply(placed(heading=turn), STANDS), group.moving(rhythm)

    def moving(t: float) -> list[Part]:
        strokes = np.array([[rhythm.accent(LOW, t)], [rhythm.accent(MID, t)]])
        colours = gels * (1 + 0.25 * strokes - 0.5 * rhythm.hush(t))
        parts = [*pieces(t), spots(stands, (0, 0, 1), (0.7 if dark else 0.2) * colours, 0.6, scatter=0)]
        if dark:
            sweep = np.sin(0.5 * rhythm.clock(t)) * SIDES
            toward = vectors(-5.0, [3.2 * SIDES + sweep, -2.4 * sweep], 0)
            power = (2.5 + 2 * site.shot.tension) * colours[::-1]
            parts.append(spots(RIG, toward, power, [[0.16], [0.06]], on_surfaces=False))
        return parts

    backdrop, illumination = _by_night(scheme) if dark else _by_day(scheme)
    confetti = _confetti(scheme) if site.shot.act == "climax" else []
    # It is low, so that little of it falls on the set.
    front = spots((2.2, -2.0 * side, 0.9), (0, 0, 1.5), 0.45 * KEY, 0.42, scatter=0)
    rims = rim_lights(3 * lerp(gels, 1, 0.55))
    elevation = rng.uniform("key height", 0.55, 0.7)
    return Place(
        parts=[*group.props, *hanging, *backdrop, *confetti, front, rims],
        moving=moving,
        sky=site.indoors(scheme.wall, 0.0, key_elevation=elevation, bloom_power=0.4 if dark else 0.16),
        illumination=illumination,
        key_azimuth=rng.sign("key side") * rng.uniform("key", 0.85, 1.1),
        vantages=varied(VANTAGES, rng, side),
        mark=mark,
        marks=mark + MARKS,
        shadow_radius=11.0,
        mirror=0.1,
    )


def _by_day(scheme: Scheme) -> tuple[list[Prop], Illumination]:
    """The key is a pool round the lead. Outside it, the set takes the wall's hue."""
    floor, top = (blend(0.3 * scheme.deep, scheme.wall, share) for share in (0.7, 0.55))
    hue, pool = at_peak(scheme.wall), Gobo(_follow_spot(), 40.0)
    light = Illumination(
        key=1.15 * KEY,
        above=0.2 * lerp(hue, 1, 0.25),
        below=0.28 * lerp(hue, 1, 0.08),
        fill=0.12 * hue,
        gobo=pool,
    )
    return cyclorama(floor, scheme.wall, top, 0.42), light


def _by_night(scheme: Scheme) -> tuple[list[Prop], Illumination]:
    """The cove glows, and the key narrows to a follow spot."""
    wall = at_peak(blend(scheme.deep, scheme.wall, 0.6), scheme.wall.max())
    floor, top = blend(0.4 * scheme.deep, wall, 0.1), blend(0.15 * scheme.deep, wall, 0.15)
    ambient, fill = 0.13 * lerp(at_peak(scheme.wall), 1, 0.2), 0.25 * lerp(at_peak(scheme.second), 1, 0.1)
    spot = Gobo(_follow_spot(), 40.0)
    light = Illumination(key=0.85 * KEY, above=ambient, below=ambient, fill=fill, haze=0.012, gobo=spot)
    return cyclorama(floor, wall, top, 0.6), light


def _confetti(scheme: Scheme) -> list[Particles]:
    paper = Particles(70, (-3, -7, 0), (4, 7, 7), CHALK, 0.04, (0, 0.1, -0.6), 0.3, sprite="flake")
    return [paper, replace(paper, colour=1.1 * scheme.bold)]


@cache
def _follow_spot() -> Texture:
    """A disc of light about the origin."""
    distance = np.hypot(np.minimum(U, 1 - U), np.minimum(V, 1 - V))
    return Texture.of(lerp(0.18, 1, smoothstep(0.11, 0.055, distance)))
