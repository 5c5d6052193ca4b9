"""A ruined abbey: roofless, overgrown, and standing in shallow water."""

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LOW, MID
from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.halls import furnishings, wildlife
from songstage.engine.locations.parts.halls.candles import (
    BRASS,
    FLAME,
    Candles,
    candelabrum,
    clusters,
    copied,
)
from songstage.engine.locations.parts.halls.gothic import AISLE, STONES, Church
from songstage.engine.locations.parts.halls.hall import (
    Hall,
    key_side,
    lead_note,
)
from songstage.engine.locations.parts.halls.tracery import moulding
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import Outline, opening
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

MOSS = np.array([0.4, 0.62, 0.22])  # a tint for stone


def abbey(site: Site) -> Hall:
    rng, rhythm, side = site.rng, site.rhythm, key_side(site)
    church = Church.drawn(rng)
    stone = materials.masonry(0.65 * np.array(rng.pick("stone", STONES)), 0.3).but(bump=1.3)
    has_rose = rng.chance("rose", 0.55)  # otherwise, only the great window's arch stands
    leaf = rng.pick("ivy", ((0.06, 0.15, 0.03), (0.06, 0.15, 0.03), (0.32, 0.035, 0.02), (0.3, 0.15, 0.02)))

    at_piers = vectors(church.piers[1:7, None] + 0.9, (church.half - 1.15) * SIDES, 0.02)
    on_steps = vectors(
        -8.2 - 0.45 * np.arange(4)[:, None], np.linspace(-2.7, 2.7, 10), 0.18 * np.arange(1, 5)[:, None]
    )
    stands, (stand, on_stand) = vectors([[-6.5], [4.4]], [[2.4], [3.0]] * SIDES, 0), candelabrum()
    low, altar = (
        Candles(site, clusters(rng, at_piers, 8, 0.45), 0.5, 0.04),
        Candles(site, clusters(rng, on_steps, 1, 0.2), 0.5, 0.04),
    )
    standing = Candles(site, copied(on_stand, stands))
    flight = furnishings.steps(-8, church.piers[0], 6, 4) + shapes.box((1, 2.4, 1), 0.06).placed(
        (-11, 0, 0.72)
    )
    parts: list[Part] = [
        *_walls(rng, church, stone, side, has_rose),
        *_ground(rng, church, stone),
        *wildlife.plants(rng, church, materials.foliage(leaf)),
        Prop(flight, materials.stone(stone.colour).but(projected=True)),
        Prop(stand, BRASS, placed(stands), 0.25),
        *(it.wax() for it in (low, altar, standing)),
        Particles(
            120, (-12, -6, 0), (8, 6, 9), 1.5 * np.array(leaf), 0.04, (0.3, 0.2, -0.5), 0.4, sprite="flake"
        ),
    ]
    crow, flock = wildlife.crow(), np.arange(11)
    wisp = at_peak(site.accent(0.85, 0.12))

    def moving(t: float) -> list[Part]:
        kick, turn = rhythm.accent(LOW, t), 0.3 * t + 2.4 * flock
        circling = vectors(
            -9 + (3 + flock % 4) * np.cos(turn), (3 + flock % 3) * np.sin(turn), 9 + 0.6 * flock
        )
        wings = vectors(1, 1, np.sin(7 * t + flock))
        return [
            low.flames(t, kick),
            standing.flames(t, rhythm.stroke(MID, t)),
            altar.flames(t, 2 * np.tile(lead_note(site, t, 10), 4)),
            Prop(
                crow,
                Material((0.01, 0.01, 0.012), translucency=0.01),
                placed(circling, heading=turn + TAU / 4, bank=-0.4, stretch=wings + vectors(0, 0, 0.01)),
                casts_shadow=False,
            ),
            lamps(at_piers[2:5:2] + vectors(0, 0, 0.9), FLAME * (1.2 + 0.25 * kick), 1.6, scatter=0.4),
            lamps((-8.4, 0, 1.7), FLAME * (0.9 + 0.15 * rhythm.held(BASS, t)), 2.4),
            Particles(
                70,
                (-12, -5, 0.2),
                (6, 5, 3),
                wisp * (3 + 5 * rhythm.stroke(HIGH, t)),
                0.012 + 0.006 * rhythm.held(CHORD, t),
                (0, 0, 0.06),
                0.5,
            ),
        ]

    backlit = site.daylight < 0.5  # by day, the sun rakes the walls instead
    return Hall(
        parts=parts,
        moving=moving,
        opening=(church.piers[0], 0.4 * side, church.rose[0] - (1 if has_rose else 3.2))
        if backlit
        else (-7, -6 * side, 13),
        key_power=lerp(0.35, 0.7, site.daylight),
        shafts=(0.001 if has_rose else 0.0002) if backlit else 0.0001,
        mirror=0.05,
    )


def _weathered(rng: Rng, mesh: Mesh) -> Mesh:
    """Stained, and green toward the ground."""
    damp = np.clip(0.7 - 0.2 * mesh.points[:, 2] + 0.6 * smooth_noise(rng, mesh.points, 1.5), 0, 1)
    return mesh.tinted(lerp(1, MOSS, damp[:, None]))


def _broken_top(rng: Rng, across: np.ndarray, height: np.ndarray) -> Outline:
    """The outline of a wall whose top steps down by whole courses, from right to left."""
    top = 0.3 * np.round(height / 0.3 + 2.5 * rng.field("top", np.arange(len(across))))
    stepped = np.column_stack([across.repeat(2)[1:], top.repeat(2)[:-1]])
    return np.concatenate([[(across[0], -0.2)], stepped, [(across[-1], -0.2)]])


def _walls(rng: Rng, church: Church, stone: Material, side: int, has_rose: bool) -> list[Prop]:
    """One side has kept its upper storey, and the other has lost some of its arches."""
    middles, half = church.piers[1:] - church.bay / 2, church.bay / 2
    kept = rng.field("kept", np.arange(len(middles))[:, None], SIDES) + 0.4 * side * SIDES
    at_bays = church.along_sides(middles)
    across = np.linspace(1, -1, 41) * (church.half + AISLE)
    gable = _broken_top(
        rng,
        across,
        np.interp(
            np.abs(across), [0, church.half, church.half + AISLE], [church.top, church.spring + 0.5, 3]
        ),
    )
    aisle = _broken_top(rng, np.linspace(half, -half, 10), np.full(10, church.pier_height + 2.9))
    aisle_wall = shapes.slab([aisle, opening(*church.aisle_window)], 0.5)
    upper = church.window_wall(half, church.gallery + 1.6, church.spring + 4.2, church.clerestory)
    stumps = _broken_top(rng, np.linspace(half, -half, 12), 0.2 + 0.9 * np.linspace(-1, 1, 12) ** 4)
    return [
        Prop(
            _weathered(rng, church.pier(48)),
            stone,
            church.along_sides(church.piers),
            coarse=_weathered(rng, church.pier(16)),
            coarse_below=0.4,
        ),
        Prop(
            church.arcade() + shapes.slab([stumps], 0.5).placed((0, 0, church.gallery + 1.7)),
            stone,
            at_bays[kept > 0],
        ),
        Prop(upper + church.wall_shafts().placed((0, half, 0)), stone, at_bays[kept > 0.6], reflected=False),
        Prop(_weathered(rng, aisle_wall), stone, church.along_sides(middles, AISLE)),
        Prop(
            _weathered(rng, church.end_wall(gable) if has_rose else _empty_arch(church, gable)),
            stone,
            placed(vectors(church.piers[[0, -1]], 0, 0), heading=[0, np.pi]),
        ),
    ]


def _empty_arch(church: Church, gable: Outline) -> Mesh:
    """A wall with one great window, which has lost its tracery."""
    half = church.half - 1.3
    window = opening(half, 1.5, church.spring - 2.2, steps=12)
    return (
        shapes.slab([gable, window], 0.8)
        + moulding(window, 0.16, 0.4)
        + moulding(opening(half + 0.45, 1.5, church.spring - 2.2, steps=12), 0.1, 0.4)
    )


def _ground(rng: Rng, church: Church, stone: Material) -> list[Prop]:
    """Water, the flagstones that rise out of it, and fallen blocks."""
    x, y = np.indices((26, 15)) - np.array([15, 7])[:, None, None]
    at = 0.85 * vectors(x, y + 0.5 * (x % 2), 0)
    dry = (
        smooth_noise(rng, at, 3.0)
        + 0.25 * rng.field("dry", x, y)
        + np.maximum(1.9 - 0.4 * np.hypot(x, y), 0)
        + 0.03 * y**2
        > 0.62
    )
    tilt = 0.05 * (rng.field("tilt", x, y) - 0.5)
    flags = placed(at - (0, 0, 0.07), heading=tilt, bank=tilt)[dry]
    index = np.arange(90)
    a, b, c = (rng.field(name, index) for name in "abc")
    heaps = vectors(
        lerp(-13, 10, np.floor(7 * a) / 6) + 2 * b,
        np.resize(SIDES, 90) * (3.1 + 1.6 * c),
        0.5 * c * (a * 7 % 1) - 0.1,
    )
    blocks = placed(heaps, heading=9 * a, bank=b - 0.5, pitch=c - 0.5, scale=lerp(0.3, 1, b * 5 % 1))
    rock = materials.stone(0.26 * np.asarray(stone.colour)).but(projected=True, roughness=0.5)
    return [
        Prop(shapes.plane(600, 600), materials.water().but(bump=0.3), reflected=False, casts_shadow=False),
        Prop(
            shapes.lathe([(0.57, 0), (0.57, 0.07), (0.54, 0.09)], 4).placed(heading=TAU / 8)
            + shapes.plane(0.765, 0.765).placed((0, 0, 0.09)),
            rock,
            flags,
            lerp(0.7, MOSS, rng.field("moss", x, y)[dry][:, None]),
            reflected=False,
            casts_shadow=False,
        ),
        Prop(
            shapes.box((0.8, 0.5, 0.4), 0.04),
            rock,
            blocks,
            lerp(1.2, MOSS, a[:, None] * 3 % 1),
            coarse=shapes.box((0.8, 0.5, 0.4)),
        ),
    ]
