"""The sea bed, under shafts from the surface: kelp, a reef, a wreck, a drowned temple or the abyss."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from songstage.engine.direction.card import LocationCard
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.land import open_air
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.land.layout import Layout, Moving
from songstage.engine.locations.parts.land.rocks import pebbles
from songstage.engine.locations.parts.land.views import View, all_views
from songstage.engine.locations.parts.water import sea_beds, sea_growth, sea_motion, sea_plants
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.noise import fractal, gap_between_cells, smooth_noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Gobo, Illumination
from songstage.engine.transforms import vectors

CARD = LocationCard(
    about="The sea bed: a kelp forest, a coral reef, a wreck, a drowned temple or the abyss.",
    tags=(
        *("underwater", "fish", "whale", "jellyfish", "tropical", "kelp", "reef", "shipwreck", "abyss"),
        *("dreamy", "ambient", "shoegaze"),
    ),
    suits={"space": 0.75, "harshness": 0.1, "mood": 0.45, "electronic": 0.55},
    tension=0.4,
    also_at=0.75,
    worlds={"eclipse": 0.5},
)


@dataclass(frozen=True)
class Kind:
    dress: Callable[[Site, Layout], list[Part]]
    tags: tuple[str, ...]
    suits: dict[str, float]
    hue: float  # of the water, in OKLCH
    sunlit: float  # the share of the light that gets down there
    course: tuple[float, float]  # the x and z at which a whale can cross


KINDS = {
    "kelp": Kind(
        sea_beds.kelp_forest,
        ("kelp", "forest"),
        {"electronic": 0.25, "mood": 0.5},
        hue=218,
        sunlit=0.95,
        course=(-14, 9.5),
    ),
    "reef": Kind(
        sea_beds.reef,
        ("reef", "tropical", "happy"),
        {"mood": 0.75, "harshness": 0.25},
        hue=260,
        sunlit=1.0,
        course=(-9, 11.5),
    ),
    "wreck": Kind(
        sea_beds.wreck,
        ("shipwreck", "ghost"),
        {"mood": 0.35, "harshness": 0.45},
        hue=236,
        sunlit=0.9,
        course=(-4.5, 10.5),
    ),
    "temple": Kind(
        sea_beds.temple,
        ("temple", "ruins", "sacred"),
        {"mood": 0.45, "space": 0.7},
        hue=244,
        sunlit=0.9,
        course=(-10, 11.5),
    ),
    "abyss": Kind(
        sea_beds.abyss,
        ("abyss", "dark", "neon"),
        {"mood": 0.3, "electronic": 0.7},
        hue=274,
        sunlit=0.13,
        course=(-15, 10.5),
    ),
}
FRONT_VIEWS = (
    View("wide", 0.08, 7.0, 0.6, 0.5, (0.12, -0.45)),
    View("wide", -0.3, 8.5, 0.9, 0.4, (-0.3, -0.5)),
    View("medium", -0.35, 4.8, 0.9, 0.36, (0.4, -0.3)),
    View("close", 0.35, 2.5, 1.2, 0.36, (0.4, -0.3)),
)
SURFACE = 21.0  # metres above the bed
KEY_ELEVATION = 0.62
WARM_WHITE = np.array([1.0, 0.85, 0.55])  # mixed into the key, so that corals keep their reds


def build(site: Site) -> Place:
    rng, side = site.rng, site.rng.sign("side")
    kind = KINDS[site.kind({name: (it.tags, it.suits) for name, it in KINDS.items()})]
    bank = rng.uniform("bank", 0.5, 2.0)

    def height(x: Any, y: Any) -> Any:
        dunes = smooth_noise(rng, vectors(x, y, 0)[..., :2], 4.0, 2)
        return smoothstep(2.5, 9, np.hypot(x, y)) * (0.3 * dunes + bank * smoothstep(6, 22, np.abs(y)))

    bed = Layout(rng, height, all_views(FRONT_VIEWS), side)
    azimuth = np.pi + side * rng.uniform("key", -0.2, 0.2)
    toward_key = polar(azimuth, np.cos(KEY_ELEVATION), np.sin(KEY_ELEVATION))
    sun = kind.sunlit * lerp(0.84, 1, site.daylight) * lerp(0.85, 1.05, site.shot.tension)
    hue = kind.hue + 14 * np.sin(np.radians(site.palette.shade - kind.hue)) + rng.uniform("hue", -16, 12)
    water = site.palette.model_copy(
        update={"shade": hue, "light": hue - 38, "saturation": 1.0, "strengths": None}
    )

    def tone(lightness: float, chroma: float, shallow: float) -> Colour:
        return np.array(water.tone(lightness * lerp(0.4, 1, sun), chroma * lerp(0.62, 1, sun), shallow))

    daylight = lerp(np.array(water.tone(0.9, 0.1, 1)), site.light(0.93, 0.1), 0.3)
    zenith, lightless = tone(0.72, 0.13, 0.8), kind.sunlit < 0.5
    snow = Particles(900, (-9, -9, 0), (9, 9, 7), 0.9 * daylight, 0.008, (0, 0.06 * side, -0.04), in_key=0.6)
    movers: list[Moving] = [
        lambda t: [open_air.lead_lights(site, bed, t)],
        sea_motion.shafts(site, toward_key, 1.4 * zenith + 0.6 * sun**3 * daylight),
        sea_motion.shoals(site, bed, lightless),
        sea_motion.jellies(site, bed, lightless),
        sea_motion.anemones(site, bed),
        sea_motion.visitor(site, bed, *kind.course),
    ]
    return Place(
        underwater=True,
        parts=[
            *_floor(bed),
            *kind.dress(site, bed),
            *sea_growth.foreground(site, bed),
            *sea_growth.pinnacles(bed),
            *([] if lightless else [_surface(toward_key, zenith, sun * daylight)]),
            # Buried, so that only its glow shows. It sets off a dark lead.
            lamps((-3.5, 0, -0.6), 3 * zenith, 1.7, on_surfaces=False),
            snow,
        ],
        moving=lambda t: [part for mover in movers for part in mover(t)],
        sky=site.indoors(
            zenith,
            0.062,
            sky_colour=tone(0.44, 0.11, 0.25),
            horizon_colour=tone(0.3, 0.1, 0),
            halo_colour=(0.25 + 1.8 * sun**2) * daylight,
            ridge_height=1e-4,
            fog_start=7,
            key_elevation=KEY_ELEVATION,
        ),
        illumination=Illumination(
            key=3.3 * sun**2 * lerp(daylight, WARM_WHITE, 0.4),
            above=0.5 * tone(0.62, 0.09, 0.4),
            below=0.3 * tone(0.5, 0.06, 0.8),
            fill=lerp(0.3, 1, sun) * lerp(site.shade(0.62, 0.06), site.light(0.62, 0.06), 0.5),
            haze=0.02,
            gobo=Gobo(_caustics(), 7.0, (0.02, 0.013)),
        ),
        key_azimuth=azimuth,
        vantages=bed.vantages,
        dressed=np.pi,
        marks=polar(np.pi + np.array([-1.5, 1.5, -0.95, 0.95, -0.35, 0.35]), 2.3),
        shadow_radius=16,
        wind=0.6,
    )


def _floor(bed: Layout) -> list[Part]:
    """Rippled sand, which is palest round the lead, with stones and starfish."""
    ground = shapes.terrain(bed.height, 70, 36, 0.7)
    x, y, _ = ground.points.T
    silt = np.hypot(np.maximum(1.3 * x, -0.55 * x), y) + 2 * smooth_noise(bed.rng, ground.points, 2.5)
    ground = ground.tinted(lerp(1, np.array([0.16, 0.24, 0.27]), smoothstep(1.5, 6, silt)[:, None]))
    sand = Material((0.27, 0.3, 0.25), roughness=1, texture=_sand(), size=3.5)
    stones = bed.poses("stones", bed.clumps("stones", bed.scattered("stones", 22, 2.8, 9), 4, 0.6), 0.04, 0.2)
    stars = bed.poses("stars", bed.scattered("stars", 14, 1.8, 7), 0.12, 0.2)
    return [
        Prop(ground, sand, casts_shadow=False),
        pebbles(stones, sea_growth.ROCK),
        Prop(sea_plants.starfish(), materials.plaster((0.8, 0.16, 0.04)), stars),
    ]


def _surface(toward_key: Colour, water: Colour, daylight: Colour) -> Prop:
    """The waves from below, brightest toward the sun."""
    sheet = shapes.terrain(lambda x, y: SURFACE + 0 * x, 110, 20, 5).flipped()
    nearness = 1 / (1 + 22 * (1 - sheet.points @ toward_key / np.linalg.norm(sheet.points, axis=1)))
    sheet = sheet.tinted(0.1 * (water + 3.4 * nearness[:, None] ** 1.5 * daylight)).swaying(0.7)
    waves = Material((1, 1, 1), roughness=1, glow=10, texture=_waves(), size=24, flow=(0.012, 0.006))
    return Prop(sheet, waves, casts_shadow=False)


@cache
def _caustics() -> Texture:
    v, u = (np.indices((512, 512)) + 0.5) / 512
    right, up = (0.016 * fractal(name, u.shape, 7, 4) for name in ("caustic u", "caustic v"))
    lines = 1 / (1 + (7 * gap_between_cells(u + right, v + up, 11)) ** 2)
    return Texture.of(0.28 + 1.7 * lines)


@cache
def _waves() -> Texture:
    swell = fractal("swell", (512, 512), 12, 3.2)
    return Texture.of(0.7 + 0.07 * swell + 1.0 * np.exp(-((3 * (swell - 0.8)) ** 2)))


@cache
def _sand() -> Texture:
    ripples = np.sin(TAU * (11 * U + 3 * V + 0.5 * noise("drift", 3, 3.2)))
    grit = noise("grit", 12, 1.0)
    return Texture.of(1 + 0.07 * ripples + 0.05 * grit, height=0.003 * ripples + 0.0003 * grit)
