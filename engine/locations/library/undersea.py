"""The sea bed, under shafts from the surface: kelp, a reef, a wreck, a drowned temple or the abyss."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LEAD, LOW
from songstage.engine.direction.card import LocationCard
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts import sea_animals as animals
from songstage.engine.locations.parts import sea_beds, sea_plants
from songstage.engine.locations.parts.boulders import boulders
from songstage.engine.locations.parts.clearing import Clearing, View, draws, polar, vantages_of
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.noise import fractal, gap_between_cells, smooth_noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.scenery import Gobo, Illumination
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

CARD = LocationCard(
    about="The sea bed: a kelp forest, a coral reef, a wreck, a drowned temple or the abyss.",
    tags=("underwater", "sea", "water", "fish", "whale", "jellyfish", "dreamy", "ruins", "tropical"),
    suits={"space": 0.7, "harshness": 0.2, "swing": 0.1},
    tension=0.4,
    also_at=0.75,
    worlds={"eclipse": 0.5},
)
Moving = Callable[[float], list[Part]]


@dataclass(frozen=True)
class Kind:
    dress: Callable[[Site, Clearing], list[Part]]
    tags: tuple[str, ...]
    suits: dict[str, float]
    hue: float  # of the water, in OKLCH
    sunlit: float  # the share of the light that gets down there
    course: tuple[float, float]  # the x and z at which a whale can cross


KINDS = {
    "kelp": Kind(
        sea_beds.kelp_forest,
        ("forest", "nature"),
        {"electronic": 0.25, "mood": 0.5},
        hue=218,
        sunlit=0.95,
        course=(-14, 9.5),
    ),
    "reef": Kind(
        sea_beds.reef,
        ("tropical", "fish", "happy"),
        {"mood": 0.75, "harshness": 0.25},
        hue=250,
        sunlit=1.0,
        course=(-9, 11.5),
    ),
    "wreck": Kind(
        sea_beds.wreck,
        ("boat", "ghost"),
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
        ("dark", "jellyfish", "neon"),
        {"mood": 0.3, "electronic": 0.7},
        hue=274,
        sunlit=0.13,
        course=(-15, 10.5),
    ),
}
VIEWS: tuple[View, ...] = (
    ("wide", 0.08, 7.0, 0.8, 0.58, (0.12, -0.68), 0),
    ("wide", 0.55, 7.5, 1.4, 0.52, (-0.25, -0.58), 0),
    ("wide", -0.4, 7.0, 3.0, 0.56, (0.25, -0.6), 0),
    ("medium", 0.15, 3.3, 0.55, 0.56, (-0.35, -0.6), 0.1),
    ("medium", -0.4, 4.8, 0.9, 0.36, (0.4, -0.4), 0.4),
    ("medium", 0.45, 3.8, 1.2, 0.45, (0.35, -0.4), 0.25),
    ("close", 0.35, 2.5, 0.8, 0.36, (0.4, -0.4), 1),
    ("close", -0.45, 2.6, 1.2, 0.33, (-0.4, -0.4), 1),
)
SURFACE = 21.0  # metres above the bed
KEY_ELEVATION = 0.9
WARM_WHITE = np.array([1.0, 0.85, 0.55])  # mixed into the key, so that corals keep their reds


def build(site: Site) -> Place:
    rng, side = site.rng, site.rng.sign("side")
    kind = KINDS[site.kind({name: (it.tags, it.suits) for name, it in KINDS.items()})]
    bank = rng.uniform("bank", 0.5, 2.0)

    def height(x: Any, y: Any) -> Any:
        dunes = smooth_noise(rng, vectors(x, y, 0)[..., :2], 4.0, 2)
        return smoothstep(2.5, 9, np.hypot(x, y)) * (0.3 * dunes + bank * smoothstep(6, 22, np.abs(y)))

    bed = Clearing(rng, side, vantages_of(VIEWS, rng, side), height)
    azimuth = np.pi + side * rng.uniform("key", -0.35, 0.35)
    toward_key = polar(azimuth, np.cos(KEY_ELEVATION), np.sin(KEY_ELEVATION))
    sun = kind.sunlit * lerp(0.84, 1, site.daylight) * lerp(0.85, 1.05, site.shot.tension)
    hue = kind.hue + 18 * np.sin(np.radians(site.palette.shade - kind.hue))
    water = site.palette.model_copy(
        update={"shade": hue, "light": hue - 38, "saturation": 1.0, "strengths": None}
    )

    def tone(lightness: float, chroma: float, shallow: float) -> Colour:
        return np.array(water.tone(lightness * lerp(0.4, 1, sun), chroma * lerp(0.62, 1, sun), shallow))

    daylight = lerp(np.array(water.tone(0.9, 0.1, 1)), site.light(0.93, 0.1), 0.3)
    zenith, lightless = tone(0.72, 0.13, 0.8), kind.sunlit < 0.5
    movers = [
        _shafts(site, toward_key, 1.4 * zenith + 0.6 * sun**3 * daylight),
        _shoals(site, bed, lightless),
        _jellies(site, bed, lightless),
        _anemones(site, bed),
        _visitor(site, bed, *kind.course),
    ]
    return Place(
        parts=[
            *_floor(bed),
            *kind.dress(site, bed),
            *sea_beds.foreground(site, bed),
            *([] if lightless else [_surface(toward_key, zenith, sun * daylight)]),
            spots((2.4, -2 * side, 0.7), (0, 0, 1.4), 1.3 * site.light(0.95, 0.04), 0.5, scatter=0),
            Particles(
                900, (-9, -9, 0), (9, 9, 7), 0.9 * daylight, 0.008, (0.02, 0.06 * side, -0.04), in_key=0.6
            ),
        ],
        moving=lambda t: [part for mover in movers for part in mover(t)],
        sky=site.indoors(
            zenith,
            0.062,
            sky_colour=tone(0.44, 0.11, 0.25),
            horizon_colour=tone(0.3, 0.1, 0),
            halo_colour=0.7 * sun**2 * daylight,
            ridge_height=1e-4,
            key_elevation=KEY_ELEVATION,
        ),
        illumination=Illumination(
            key=3.3 * sun**2 * lerp(daylight, WARM_WHITE, 0.4),
            above=0.7 * tone(0.62, 0.09, 0.4),
            below=0.3 * tone(0.5, 0.06, 0.8),
            fill=lerp(0.3, 1, sun) * lerp(site.shade(0.62, 0.06), site.light(0.62, 0.06), 0.5),
            haze=0.02,
            gobo=Gobo(_caustics(), 7.0, (0.02, 0.013)),
        ),
        key_azimuth=azimuth,
        vantages=bed.vantages,
        marks=polar(np.pi + np.array([-1.5, 1.5, -0.95, 0.95, -0.35, 0.35]), 2.3),
        shadow_radius=16,
        wind=0.6,
    )


def _floor(bed: Clearing) -> list[Part]:
    """Rippled sand, which is palest round the lead, with stones and starfish."""
    ground = shapes.terrain(bed.height, 90, 56, 0.5)
    x, y, _ = ground.points.T
    silt = np.hypot(np.maximum(1.3 * x, -0.55 * x), y) + 2 * smooth_noise(bed.rng, ground.points, 2.5)
    ground = ground.tinted(lerp(1, np.array([0.16, 0.24, 0.27]), smoothstep(1.5, 6, silt)[:, None]))
    sand = Material((0.42, 0.45, 0.38), roughness=1, texture=_sand(), size=3.5)
    stones = bed.poses("stones", bed.clumps("stones", bed.scatter("stones", 22, 2.8, 9), 4, 0.6), 0.04, 0.2)
    stars = bed.poses("stars", bed.scatter("stars", 14, 1.8, 7), 0.12, 0.2)
    return [
        Prop(ground, sand, casts_shadow=False),
        *boulders(stones, sea_beds.ROCK),
        Prop(sea_plants.starfish(), materials.plaster((0.8, 0.16, 0.04)), stars),
    ]


def _surface(toward_key: Colour, water: Colour, daylight: Colour) -> Prop:
    """The waves from below, brightest toward the sun."""
    sheet = shapes.terrain(lambda x, y: SURFACE + 0 * x, 110, 36, 3.0).flipped()
    nearness = 1 / (1 + 22 * (1 - sheet.points @ toward_key / np.linalg.norm(sheet.points, axis=1)))
    sheet = sheet.tinted(0.1 * (water + 3.4 * nearness[:, None] ** 1.5 * daylight)).swaying(0.7)
    waves = Material((1, 1, 1), roughness=1, glow=10, texture=_waves(), size=24, flow=(0.012, 0.006))
    return Prop(sheet, waves, casts_shadow=False)


def _shafts(site: Site, toward_key: Colour, colour: Colour) -> Moving:
    """Beams that fan down from the sun. Each swells with the chords in its turn."""
    rng, count = site.rng.fork("shafts"), 18
    ends = vectors(
        draws(rng, "x", count, -16, -2), np.linspace(-15, 15, count) + draws(rng, "y", count, -1, 1), 0
    )
    ends[count // 2] = -1.5, 0, 0
    spread, phase = draws(rng, "spread", count, 0.008, 0.028), draws(rng, "phase", count, 0, TAU)

    def moving(t: float) -> list[Part]:
        swell = 0.5 + 0.5 * np.sin(phase + 0.5 * t)
        power = (
            (0.4 + swell * (0.6 + 0.6 * site.rhythm.held(CHORD, t - np.linspace(0, 0.6, 7)).mean()))
            * 0.022
            / spread
        )
        drift = polar(phase + 0.2 * t, 0.6)
        return [
            spots(42 * toward_key, ends + drift, 1.0 * power[:, None] * colour, spread, on_surfaces=False)
        ]

    return moving


def _shoals(site: Site, bed: Clearing, luminous: bool) -> Moving:
    """A silver shoal that wheels behind the lead, and bright fish near the rocks. They turn on the beat."""
    rng, rhythm = bed.rng, site.rhythm
    wheel = placed(bed.at(-3, rng.uniform("shoal", -5, -3), 4.8), pitch=0.25, bank=-0.45 * bed.side)
    near = placed(bed.at(-1.5, 3.8, 1.5), bank=0.2)
    count, bright = (
        int(lerp(130, 220, site.shot.tension)),
        lerp(np.array([1, 0.55, 0.03]), site.accent(), 0.3),
    )

    silver = 5 * sea_beds.LIVING_LIGHT if luminous else (0.5, 0.66, 0.8)

    def moving(t: float) -> list[Part]:
        step = float(rhythm.step(t))
        swum = 0.5 * float(rhythm.clock(t)) + 0.15 * step
        return [
            animals.school(wheel, count, 2.6, 0.4, silver, swum, step),
            animals.school(near, 18, 1.5, 0.26, bright, 0.5 * swum, step, deep=True),
        ]

    return moving


def _jellies(site: Site, bed: Clearing, swarm: bool) -> Moving:
    """They contract on the bass's notes, one after another, and glow while it sounds."""
    rng, rhythm, count = bed.rng.fork("jellies"), site.rhythm, 13 if swarm else 4
    index = np.arange(count)
    y = np.where(index % 3, 1, -1) * draws(rng, "y", count, 2.4 + 0.3 * index, 4 + 0.8 * index)
    homes = bed.at(-1 - 0.8 * index, y, draws(rng, "z", count, 2.6, 4.4 + 0.6 * index))
    sizes, phase = draws(rng, "size", count, 0.3, 0.5 + 0.02 * index), draws(rng, "phase", count, 0, TAU)
    colours = np.where(swarm & (index[:, None] % 3 == 1), sea_beds.LIVING_LIGHT, site.accent(0.72, 0.2))
    if swarm:
        homes[0], sizes[0] = bed.at(-8, 4.5, 7.4), 2.4
    delays = 0.03 * (index[:, None] % 5) + np.linspace(0, 0.16, 5)

    def moving(t: float) -> list[Part]:
        at = homes + polar(phase + 0.11 * t, 0.4, 0.3 * np.sin(0.23 * t + phase))
        squeeze = 0.3 + 0.3 * np.sin(1.4 * t + phase) + 0.8 * rhythm.struck(BASS, t - delays).mean(axis=1)
        glow = (1.4 if swarm else 0.9) * (1 + 0.35 * rhythm.held(BASS, t - delays).mean(axis=1))
        poses = placed(at, heading=phase, pitch=0.25 * np.sin(phase + 0.15 * t), scale=sizes)
        return [
            *animals.jellyfish(poses, colours, squeeze, glow),
            lamps(at[:2], 0.8 * colours[:2], 2.5 * sizes[:2].clip(0, 0.8), scatter=0.2),
            lamps(at[2:7], 0.8 * colours[2:7], 1.3 * sizes[2:7], scatter=1.2, on_surfaces=False),
        ]

    return moving


def _anemones(site: Site, bed: Clearing) -> Moving:
    """They spread on the kick, and the melody lights them by pitch. The hats glint in the bubbles."""
    rhythm, at = site.rhythm, bed.scatter("anemones", 14, 2.8, 7, 0.4)
    poses, order = bed.poses("anemones", at, 0.5, 0.9), np.argsort(np.argsort(at[:, 1])) / len(at)
    soft = Material(site.accent(0.72, 0.17), glow=1.0)
    vents = bed.at([-3, -1, -6], [-2.2, 2.9, 1.5])

    def moving(t: float) -> list[Part]:
        spread = 1 + 0.25 * rhythm.accent(LOW, t)
        note = np.cos(np.pi * (order - rhythm.signals.pitch(LEAD, t) / 12)) ** 8 * rhythm.held(LEAD, t)
        glint = (0.7 + 0.7 * rhythm.accent(HIGH, t)) * np.array([0.8, 1, 1.1])
        opened = poses @ placed(stretch=(spread, spread, 1 / spread))
        return [
            Prop(sea_plants.anemone(), soft, opened, glow=0.5 + 2.5 * note, casts_shadow=False),
            *(
                Particles(
                    110,
                    it - (0.1, 0.1, 0.3),
                    it + (0.1, 0.1, 9),
                    glint,
                    0.018,
                    (0, 0, 0.7),
                    0.18,
                    opacity=0.6,
                    sprite="ring",
                )
                for it in vents
            ),
        ]

    return moving


def _visitor(site: Site, bed: Clearing, x: float, z: float) -> Moving:
    """A whale or some mantas, which cross behind the lead at the climax and in some other shots."""
    shot, is_whale = site.shot, site.wants("whale") or bed.rng.chance("whale", 0.55)
    if not (shot.act == "climax" or site.wants("whale") or Rng(shot.seed).chance("visitor", 0.75)):
        return lambda t: []

    def moving(t: float) -> list[Part]:
        swum = 0.6 * (t - (shot.start + shot.end) / 2)
        course = placed((x, -2 * bed.side, z), heading=bed.side * 1.35, pitch=0.08) @ placed((swum, 0, 0))
        if is_whale:
            return [*animals.whale(course @ placed(scale=5 - 0.35 * x, bank=0.25 * bed.side), 0.7 * t)]
        flight = placed(
            [(0, 0, 0), (-7, 0, -1.5), (7, 0, 1)], heading=-0.7 * bed.side, pitch=0.45, scale=(3.8, 2.4, 2.0)
        )
        return [*animals.mantas(course @ flight, 1.1 * t + np.arange(3))]

    return moving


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
