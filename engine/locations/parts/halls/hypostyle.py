"""A hypostyle hall: carved columns under skylights, braziers, and a gate that opens on the desert."""

from functools import cache

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LOW, MID
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.halls import furnishings
from songstage.engine.locations.parts.halls.candles import BRASS, FLAME, Candles, clusters
from songstage.engine.locations.parts.halls.gate_view import ACROSS, view
from songstage.engine.locations.parts.halls.hall import (
    Hall,
    cool_hue,
    end_walls,
    key_side,
    lead_note,
    sky_colour,
)
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import rectangle
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import placed, vectors

END, WIDE = 13.0, 11.0  # half the hall's length, and half its width
STONES = (0.5, 0.36, 0.2), (0.42, 0.16, 0.1), (0.13, 0.15, 0.17), (0.6, 0.58, 0.52)
BOWL = 1.35  # the height of a brazier's rim
RED_DUSK = np.array([0.9, 0.1, 0.06])
TONGUES = 22  # of flame in a brazier


def hypostyle(site: Site) -> Hall:
    rng, rhythm, side = site.rng, site.rhythm, key_side(site)
    half, height, girth = (
        rng.uniform("width", 4.3, 5.0),
        rng.uniform("height", 6.4, 8.8),
        rng.uniform("girth", 0.65, 1.0),
    )
    along, gate, bundled = (
        np.linspace(-10.5, 10.5, 6)[:, None, None],
        rng.pick("gate", (1.3, 2.3, 3.6)),
        rng.chance("bundled", 0.45),
    )
    stone = np.array(rng.pick("stone", STONES))
    fire = at_peak(site.accent(0.7, 0.2)) if rng.chance("coloured fire", 0.35) else FLAME
    carved = Material(stone, 0.8, texture=_carving(), size=TAU * girth / 2)
    columns = placed(vectors(along, (half + np.array([[0], [3.9]])) * SIDES, 0), heading=along)
    ends = end_walls(END)
    doorway = [(gate + 0.25, 0.01), (gate, height - 0.6), (-gate, height - 0.6), (-gate - 0.25, 0.01)]
    skylights = vectors([-3.6, -6.5, -9.4], half * side * np.array([0.6, 0.15, 0.55]), height + 1.05)
    holes = [
        rectangle(it, x - it, x + it) + np.array([y, 0])
        for (x, y, _), it in zip(skylights, (0.8, 0.45, 0.55), strict=True)
    ]
    roof = shapes.slab([rectangle(WIDE, -END, END), *holes], 0.1).placed(
        (0, 0, height + 1.05), pitch=-TAU / 4
    )
    roof += shapes.box((0.9, 2 * half, 0.7)).placed(vectors(along[[0, 2, 3, 4, 5]], 0, height + 0.3))
    beams = shapes.box((2 * END, 1.3, 1)).placed(vectors(0, (half + np.array([[0], [3.9]])) * SIDES, height))
    walls = shapes.box((2 * END, 0.3, height + 1)).placed(vectors(0, WIDE * SIDES, 0))

    braziers = vectors(
        [[-8.4], [-3.4], [rng.uniform("braziers", 0.8, 3.6)]],
        (half - np.array([[1.9], [1.5], [1.4]])) * SIDES,
        0,
    ).reshape(-1, 3)
    lamp_row = vectors(np.linspace(-9.5, 6, 12)[:, None], 2.35 * SIDES, 0)
    oil_lamps = Candles(site, clusters(rng, lamp_row, 1, 0.1), 0.22, 0.04)
    parts: list[Part] = [
        Prop(
            shapes.plane(2 * END + 8, 2 * WIDE),
            materials.masonry(0.16 * stone, 0.9).but(roughness=0.18, bump=0.15),
            reflected=False,
            casts_shadow=False,
        ),
        Prop(
            _column(girth, height, bundled, 48),
            carved,
            columns,
            coarse=_column(girth, height, bundled, 24),
            coarse_below=0.6,
        ),
        Prop(roof + beams + walls, carved.but(projected=True), tint=0.7, reflected=False),
        Prop(shapes.slab([rectangle(WIDE, 0, height + 1.4), doorway], 0.8), carved, ends),
        Prop(
            _winged_disc(gate + 1),
            BRASS.but(colour=(0.85, 0.42, 0.08), glow=0.3, metal=0.6),
            ends @ placed((0.5, 0, height + 0.1)),
        ),
        Prop(
            furnishings.steps(-10.6, -END - 3, 2 * gate + 2, 4),
            materials.stone(0.6 * stone).but(projected=True),
        ),
        *view(site, ends, _skyline(rng, side), rng.pick("horizon", (FLAME, sky_colour(site), RED_DUSK))),
        furnishings.banners(
            vectors(along[:2, 0] + 1.2, (half - 1.2) * SIDES, height),
            0.3 * at_peak(site.accent(0.5, 0.2)),
            0.9,
            3.8,
        ),
        Prop(_brazier(), BRASS, placed(braziers), 0.35),
        oil_lamps.wax(),
        Particles(160, (-10, -4, 1.5), (6, 4, 7), 8 * fire, 0.006, (0.1, 0, 0.7), 0.3, 0.05),
        lamps(vectors(-5, (half + 2) * SIDES, 4.5), 1.0 * cool_hue(site), 2.8, scatter=0.4),
    ]
    tongue = shapes.lathe([(0, 0), (0.08, 0.06), (0.085, 0.16), (0.04, 0.3), (0.015, 0.42), (0, 0.55)], 5)
    tongue = tongue.swaying(0.25 * tongue.points[:, 2] ** 2)
    tongue = tongue.tinted(
        lerp(np.array([1, 1.1, 1]), np.array([0.5, 0.15, 0.15]), tongue.points[:, 2:] / 0.55)
    )
    index = np.arange(TONGUES)
    spread = (
        0.3
        * np.sqrt(index / TONGUES)[:, None]
        * vectors(np.cos(GOLDEN_ANGLE * index), np.sin(GOLDEN_ANGLE * index), 0)
    )
    phases = rng.field("tongue", np.arange(len(braziers))[:, None], index)

    def moving(t: float) -> list[Part]:
        flare = np.repeat([rhythm.held(BASS, t), rhythm.accent(LOW, t), rhythm.accent(MID, t)], 2)[:, None]
        age = (1.3 * t + phases) % 1
        at = (
            braziers[:, None]
            + spread * (1 - 0.7 * age[..., None])
            + vectors(0, 0, BOWL - 0.15 + (0.7 + 0.5 * flare) * age**2)
        )
        poses = placed(
            at,
            bank=0.2 * np.sin(5 * t + 30 * phases),
            scale=0.02 + np.sin(np.pi * age**0.6),
            stretch=vectors(1, 1, 1 + 0.5 * flare),
        )
        return [
            Prop(tongue, materials.glowing(fire, 4), poses, glow=1.3 - age.ravel(), casts_shadow=False),
            oil_lamps.flames(t, 0.5 * rhythm.stroke(HIGH, t) + 2.5 * lead_note(site, t, 12).repeat(2)),
            lamps(
                braziers[2:] + vectors(0, 0, BOWL + 0.6),
                fire * (1.0 + 0.2 * rhythm.accent(LOW, t)),
                1.6,
                scatter=0.7 + 0.5 * rhythm.held(CHORD, t),
            ),
        ]

    return Hall(
        parts=parts,
        moving=moving,
        opening=skylights[0],
        shafts=0.016,
    )


def _skyline(rng: Rng, side: int) -> np.ndarray:
    """Three ridges: of pyramids, of mesas or of dunes."""
    aside = ACROSS - rng.uniform("peaks", 0.5, 1.8) * side * np.array([[9], [1], [-1.2]])
    heights = np.array([[1.0], [3.4], [2.7]])
    pyramids, mesas = heights - 0.85 * np.abs(aside), heights * smoothstep(0.1, 0.5, np.cos(1.3 * aside))
    dunes = 0.6 * heights + 0.4 * np.sin(0.8 * aside + 0.5 * np.sin(0.8 * aside))
    return np.maximum(rng.pick("skyline", (pyramids, mesas, dunes)), 1.1 + 0.2 * np.sin(0.9 * aside))


def _column(girth: float, height: float, bundled: bool, segments: int) -> Mesh:
    """A bundle of stems with a closed bud, or a round shaft with an open flower. Its neck is painted."""
    neck = height - 2.1
    head = (
        [(0.98, 0.25), (1.0, 0.7), (0.72, 1.7)]
        if bundled
        else [(0.95, 0.3), (1.05, 0.9), (1.35, 1.4), (1.8, 1.7)]
    )
    shaft = [
        (0.86, 0.3),
        (1, 0.9),
        (1, 1.8),
        (0.84, neck - 1),
        *((0.87, neck - it) for it in (0.99, 0.66, 0.65, 0.33, 0.32, 0)),
    ]
    outline = np.array([*shaft, *np.add(head, (0, neck)), (0, neck + 1.7)]) * (girth, 1)
    column = shapes.lathe(outline, segments, lambda a: 1 - 0.16 * bundled * (1 - np.abs(np.cos(4 * a))))
    turn, z = np.arctan2(*column.points.T[1::-1]), column.points[:, 2]
    band = np.where(
        z > neck + 0.1,
        1 + (np.cos(12 * turn) > 0),
        (z > neck - 0.995) * (1 + (np.abs(z - neck + 0.49) < 0.165)),
    )
    paints = np.array([(1, 1, 1), (0.2, 0.65, 1.2), (1.1, 0.4, 0.3)])
    column = column.tinted(paints[band]).mapped(
        np.column_stack([column.vertices["uv"][:, 0] * TAU * girth / column.vertices["uv"][:, 0].max(), z])
    )
    base = shapes.lathe([(1.3 * girth, 0), (1.33 * girth, 0.2), (1.22 * girth, 0.32), (0, 0.32)], 24)
    return column + base + shapes.box((1.2, 1.2, 0.4)).placed((0, 0, height - 0.4))


def _winged_disc(span: float) -> Mesh:
    feather = shapes.slab([[(0, -0.02), (0.85, -0.045), (1, 0), (0.85, 0.045), (0, 0.02)]], 0.02)
    fan = np.linspace(0, 1, 8)
    wing = feather.placed(
        vectors(0.03 * fan, 0.3, 0.15), bank=0.08 - 0.6 * fan**1.5, scale=span * (1 - 0.7 * fan)
    )
    wing = wing.tinted(np.resize([1, 0.4], len(fan)).repeat(len(feather.points))[:, None])
    return wing.placed(stretch=vectors(1, SIDES, 1)) + shapes.sphere(0.55, 20).placed(stretch=(0.4, 1, 1))


def _brazier() -> Mesh:
    bowl = shapes.lathe(
        [(0, -0.36), (0.22, -0.32), (0.42, -0.16), (0.47, -0.02), (0.53, 0), (0.44, 0), (0, -0.1)], 20
    )
    leg = shapes.tube(
        shapes.curve(
            [(0.5, 0, 0), (0.38, 0, 0.12), (0.16, 0, 0.6), (0.26, 0, 0.95), (0.46, 0, BOWL - 0.08)], 11
        ),
        0.03,
        5,
    )
    return (
        bowl.placed((0, 0, BOWL))
        + leg.placed(heading=TAU * np.arange(3) / 3)
        + shapes.torus(0.17, 0.03, 12, 4).placed((0, 0, 0.6))
    )


@cache
def _carving() -> Texture:
    """Rows of sunken signs, between ruled lines."""
    column, row = np.floor(10 * U), np.floor(10 * V)
    x, y = 10 * U % 1 - 0.5, 10 * V % 1 - 0.5
    distances = [
        np.abs(np.hypot(x, y) - 0.22),
        np.maximum(np.abs(y - 0.12 * np.sin(16 * x)), np.abs(x) - 0.3),
        np.maximum(np.abs(np.abs(x) - 0.14), np.abs(y) - 0.28),
        np.hypot(0.5 * x, 1.3 * y) - 0.1,
        np.minimum(
            np.abs(np.hypot(x, y - 0.2) - 0.11),
            np.maximum(np.minimum(np.abs(x), np.abs(y)), np.hypot(x, y + 0.1) - 0.24),
        ),
        np.maximum(np.abs(x) + 0.5 * y - 0.1, -y - 0.22),
    ]
    sign = np.choose((6 * Rng(0).field("sign", column, row)).astype(int), distances)
    cut = smoothstep(0.09, 0.03, np.where(row % 5 == 0, np.abs(np.abs(y) - 0.25), sign))
    cut *= smoothstep(1.5, 0.6, noise("patches", 2, 2.5))
    tint = (1 - 0.4 * cut) * (1 + 0.12 * noise("mottle") + 0.05 * noise("grit", 12, 1.0))
    return Texture.of(tint, height=0.0006 * noise("relief", 3, 1.6) - 0.005 * cut)
