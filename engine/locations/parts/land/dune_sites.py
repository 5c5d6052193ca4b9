"""The layouts of what stands among the dunes: ruins, a camp or a cabin."""

from typing import Any

import numpy as np

from songstage.engine.audio.signals import BASS
from songstage.engine.easing import lerp
from songstage.engine.locations.parts.land import (
    desert,
    farm,
    flyers,
    foliage,
    garlands,
    open_air,
    undergrowth,
    winter,
)
from songstage.engine.locations.parts.land.arrays import Points, draws
from songstage.engine.locations.parts.land.bark import furrowed_bark
from songstage.engine.locations.parts.land.braziers import braziers
from songstage.engine.locations.parts.land.garlands import Lanterns
from songstage.engine.locations.parts.land.layout import Dressing, Layout, Moving
from songstage.engine.locations.parts.land.low_sun import LowSun
from songstage.engine.locations.parts.land.open_air import FLAME
from songstage.engine.locations.parts.land.rocks import boulder
from songstage.engine.locations.parts.land.weathering import weathered
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import apply, placed, vectors


def ruins(site: Site, land: Layout, colour: Colour) -> Dressing:
    rng, side = land.rng, land.side
    stone = lerp(colour, np.array([0.34, 0.26, 0.18]), 0.6)
    gate, faces = rng.pick("monument", (desert.ring_gate, desert.doorway, desert.obelisks))(rng)
    pose = placed(
        land.on(-9.5, 0, -0.3),
        heading=rng.uniform("turn", -0.45, 0.45),
        pitch=rng.uniform("lean", 0, 0.12),
    )
    along = np.array([5, 1.2, -2.2, -5.8, -16, -21, -27])[:, None]
    feet = land.on(along, rng.uniform("aisle", 5.2, 6.0) * np.array([1, -1])).reshape(-1, 3)
    poses = land.planted("columns", feet[np.isinf(land.headroom(feet, 1.2))], 0.9, tilt=0.16)
    masonry = desert.sandstone()
    columns = [
        desert.worn(desert.column(rng.fork(f"column {it}"), it, it > 4), stone)
        for it in rng.ranked("drums", dict.fromkeys((7, 2, 5, 3, 6), 1))
    ]
    blocks = land.scattered("blocks", 26, 4.5, 15)
    blocks = blocks[(land.headroom(blocks, 1.2) > 0.8) & (blocks[:, 0] < 1)] - (0, 0, 0.3)
    iron, fires = braziers(site, land.on(np.array([[-2.6], [-7]]), [3.1, -3.1]).reshape(-1, 3))
    staffs, banners = _banners(
        site, land, land.on([-6, -15, -19], side * np.array([-8.5, 10, -12])), 5.5, (3.6, 1, 0.9)
    )
    far = land.at([-75, 70, -120], [rng.uniform("pyramid", -50, -28), -12, 6])[
        : rng.pick("pyramids", (0, 2, 2, 3))
    ]
    pyramids = land.poses("pyramids", far, 20, 28, 0)
    sides = rng.pick("glyph", (3, 4, 16))
    glyph = (shapes.torus(0.26, 0.025, sides, 4) + shapes.sphere(0.06, 6)).placed(pitch=np.pi / 2)
    glyphs = pose @ placed(
        faces, bank=np.arctan2(-faces[:, 1], faces[:, 2]), scale=1 - 0.4 * (np.arange(len(faces)) % 2)
    )
    inlay, delay = materials.glowing(site.accent(0.75, 0.18), 3), np.abs(faces[:, 2]) / 12
    parts: list[Part] = [
        Prop(desert.worn(gate, stone), masonry, pose),
        *(Prop(mesh, masonry, poses[it::5]) for it, mesh in enumerate(columns)),
        Prop(shapes.box((1.3, 0.8, 0.75), 0.06), masonry, land.planted("blocks", blocks, tilt=0.5), stone),
        Prop(desert.worn(desert.pyramid(rng.pick("steps", (5, 9, 16))), stone), masonry, pyramids),
        iron,
        staffs,
        *_strewn(land, colour, 0.6 * stone),
    ]
    return parts, [
        fires,
        banners,
        flyers.birds(site, (-26, 0, 11), 9),
        lambda t: [
            Prop(glyph, inlay, glyphs, glow=0.6 + 1.3 * site.rhythm.held(BASS, t - delay), casts_shadow=False)
        ],
    ]


def camp(site: Site, land: Layout, colour: Colour) -> Dressing:
    rng, side, dyes = land.rng, land.side, flyers.dyes(site)
    tents = placed(
        land.on([-10.5, -21], side * np.array([-rng.uniform("tent", 5, 6), 9])),
        heading=[0.5 * side, -0.4 * side],
        scale=[1, 0.85],
    )
    trunks = land.on([-4.5, -15, -9, -10.5, -24, -0.5], side * np.array([-7, -10, 6.5, 8, -14, 5.5]))
    feet = land.on(
        np.array([[-2.2], [-6], [-14], [-19]]),
        side * np.array([-4.2, 5.4]) + np.array([[0], [0.6], [1], [2]]) * side,
    ).reshape(-1, 3)
    staffs, banners = _banners(site, land, feet, draws(rng, "staffs", 8, 4.6, 5.8), (3.4, 1, 0.8))
    lines = garlands.slack(
        feet[[0, 0, 1, 2]] + (0, 0.1 * side, 3.7), feet[[1, 2, 3, 3]] + (0, 0.1 * side, 3.7), 0.55, 13
    )
    hooks = lines[:, [6, 2, 10, 4, 8]].transpose(1, 0, 2).reshape(-1, 3)
    iron, fires = braziers(site, land.on([-3, -4.5], side * np.array([-2.8, 3.2])))
    jars = land.on(
        np.array([[-6.5], [-4.6], [2.8]]) + np.array([0.3, -0.4, 0.35]),
        side * np.array([[5.5], [-4.6], [-3.8]]) + np.array([-0.5, 0, 0.45]),
        -0.08,
    ).reshape(-1, 3)
    jar = shapes.lathe(shapes.curve([(0.12, 0), (0.3, 0.3), (0.33, 0.6), (0.13, 0.82), (0.17, 0.97)], 24), 24)
    jar = jar.tinted(1 - 0.8 * (np.abs(np.abs(jar.points[:, 2:] - 0.55) - 0.1) < 0.03))
    rugs = placed(
        vectors([-0.3, -2.2, -1.6], [0, 1.5, -1.9], [0.03, 0.02, 0.01]),
        heading=draws(rng, "rugs", 3, -0.5, 0.5),
        scale=[1.25, 0.8, 0.8],
    )
    parts: list[Part] = [
        *desert.tent(tents, dyes[0], lerp(1.3, 0.6, site.daylight)),
        *desert.palms(rng, land.planted("palms", trunks, draws(rng, "palms", 6, 0.75, 1.15))),
        Prop(
            jar,
            materials.plaster((0.4, 0.15, 0.06)).but(roughness=0.45, size=0.6),
            land.planted(
                "jars", jars, np.minimum(draws(rng, "jar", 9, 0.5, 1.1), land.headroom(jars, 0.4)), 0.2
            ),
        ),
        desert.rugs(rugs),
        garlands.cords(lines),
        staffs,
        iron,
        *_strewn(land, colour, (0.2, 0.13, 0.09)),
    ]
    return parts, [
        fires,
        banners,
        Lanterns(site, garlands.paper_lantern(1.4), hooks, 0.2, lit=1),
        lambda t: open_air.fireflies(site, t, 60),
    ]


def snowfield(site: Site, land: Layout, colour: Colour) -> Dressing:
    rng, side = land.rng, land.side
    home = land.on(-12, side * rng.uniform("cabin", 3.8, 5))
    pose = placed(home, heading=-side * rng.uniform("turn", 0.5, 0.8))
    at = land.scattered("firs", 165, 7, 60, crowding=0.9)
    bearing = np.arctan2(side * at[:, 1], -at[:, 0])
    # The wood opens toward the key light.
    open_side = (bearing > -0.15) & (bearing < 0.9) & (np.hypot(*at.T[:2]) < 45)
    at = at[
        np.isinf(land.headroom(at, 2.6))
        & (np.linalg.norm(at - home, axis=1) > 6)
        & ~open_side
        & ((np.abs(at[:, 1]) > 6) | (at[:, 0] < -17))
    ]
    feet = land.on([-2, -2.8, -5.5, -8, 3], side * np.array([3.2, -3.4, 4.6, -0.9, -4]))
    posts, hooks = garlands.crooks(feet)
    chimney = apply(pose, farm.CHIMNEY)
    smoke = LowSun(site).shade(0.7, 0.06)
    rails = farm.fence(land, np.array([(8, -7), (0, -5.5), (-7, -4.5), (-14, -6), (-24, -4)]) * (1, side), 16)
    parts: list[Part] = [
        *farm.cabin(rng, pose),
        *winter.firs(rng, land.planted("firs", at, draws(rng, "firs", len(at), 0.5, 1.35), 0.04)),
        Prop(weathered(rails, farm.TIMBER, colour, 0.6), furrowed_bark()),
        posts,
        lamps(apply(pose, (4.4, 0, 1.7)), FLAME * lerp(0.7, 0.35, site.daylight), 1.6),
        Particles(
            70,
            chimney - (0.15, 0.15, 0.5),
            chimney + np.array([0.15, 0.15, 4]),
            smoke,
            0.4,
            (0, 0, 0.5),
            0.3,
            opacity=0.1,
        ),
        open_air.snowfall(site, 0.8),
        *_strewn(land, colour, (0.07, 0.07, 0.08), (0.3, 0.24, 0.2), 0.95),
    ]
    moving: list[Moving] = [
        Lanterns(site, garlands.paper_lantern(1.3), hooks, 0.26, reach=1.2),
        lambda t: open_air.fireflies(site, t, 40),
    ]
    return parts, [*moving, *([winter.aurora(site)] if site.daylight < 0.25 else [])]


def _strewn(
    land: Layout, colour: Colour, rock: Any, straw: Any = (0.3, 0.2, 0.07), buried: float = 0.3
) -> list[Prop]:
    """Stones and dry grass."""
    stones, grass = land.scattered("stones", 110, 3.2, 16), land.scattered("grass", 70, 3, 14)
    size = np.minimum(0.05 + 0.5 * draws(land.rng, "stones", 110) ** 5, land.headroom(stones, 0.6))
    fine, coarse = (weathered(boulder(1, it), rock, colour, buried) for it in (18, 8))
    tall = np.minimum(draws(land.rng, "grass", 70, 0.25, 0.7), land.headroom(grass, 0.4))
    kept = smooth_noise(land.rng.fork("grass"), grass, 3) > -0.1
    grass, tall = np.concatenate([grass[kept], land.foreground]), np.append(tall[kept], 1.2)
    return [
        Prop(fine, materials.stone((1, 1, 1)), land.planted("stones", stones, size, 0.5), coarse=coarse),
        Prop(
            undergrowth.bush(land.rng, 7),
            undergrowth.leafy(foliage.sedge(), 0.6),
            land.planted("grass", grass, tall),
            straw,
        ),
    ]


def _banners(
    site: Site, land: Layout, feet: Points, height: Any, size: tuple[float, float, float]
) -> tuple[Prop, Moving]:
    tops = feet + vectors(0, land.side * draws(land.rng, "banners", len(feet), 0, 0.5), height)
    tips = shapes.lathe([(0, 0), (0.06, 0.1), (0, 0.45)], 6).placed(tops)
    poses = placed(
        tops - (0, 0, 0.08), heading=land.side * draws(land.rng, "wind", len(feet), 1.3, 1.8), stretch=size
    )
    tints = flyers.dyes(site)[np.array([0, 0, 2, 0, 1])[np.arange(len(feet)) % 5]]
    return Prop(farm.poles(land.rng, feet, tops, 0.04) + tips, materials.wood(farm.TIMBER)), flyers.flags(
        site, poses, tints, 0.75
    )
