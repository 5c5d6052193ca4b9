"""A classical ballroom: a ring of columns and tall windows, under a coffered dome and chandeliers."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LEAD, LOW, MID
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts import furnishings
from songstage.engine.locations.parts.candles import BRASS, FLAME, Candles, candelabrum, chandelier, copied
from songstage.engine.locations.parts.hall import CHEST, SIDES, Hall, cool_hue, hue, key_hue, key_side, sky_colour
from songstage.engine.locations.parts.tracery import arch, moulding, opening, rectangle
from songstage.engine.locations.place import Part, Vantage
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, placed, vectors

RADIUS = 12.0  # of the wall, about the lead
OCULUS = 1.38  # the latitude of its rim, in radians
STRINGS = 18  # of crystals on a chandelier
GILT = np.array([1.3, 0.8, 0.25])  # a tint for pale stone


def rotunda(site: Site) -> Hall:
    rng, rhythm, side = site.rng, site.rhythm, key_side(site)
    bays, height, rise = rng.pick("bays", (14, 16, 20)), rng.uniform("order", 6.2, 7.6), rng.uniform("dome", 7, 10)
    turn, half = TAU * np.arange(bays) / bays, RADIUS * np.tan(np.pi / bays)
    round_wall = placed(heading=turn) @ placed((-RADIUS, 0, 0))
    window = (0.52 * half, 0.7, height - 0.52 * half - 0.7)
    pale = materials.marble(lerp(np.array([0.62, 0.56, 0.47]), site.light(0.85, 0.03), 0.4)).but(roughness=0.4)
    shafts = rng.pick("columns", (pale, materials.marble(site.shade(0.36, 0.05)), materials.marble((0.2, 0.05, 0.04))))
    columns = round_wall[:, None] @ placed(vectors(0.8, half * 0.93 + 0.42 * SIDES * (bays < 20), 0))[: 1 + (bays < 20)]
    velvet = Material(0.16 * hue(site.accent(0.5, 0.2)), 0.75, translucency=0.06)

    count, great = rng.pick("chandeliers", ((2, 2.0), (4, 1.45), (6, 1.0)))  # in the ring; the middle one's size
    ring = shapes.arc(6.6, np.pi / count, TAU + np.pi / count, count)[1:] + (-3 * (count == 2), 0, 4.5)
    hung, sizes = np.concatenate([ring, [(-2.8, 0, 4.4 + great)]]), np.array([*count * [1.0], great])
    stands = shapes.arc(8.6, np.pi / 10, TAU + np.pi / 10, 10)[:-1][[1, 2, 3, 4, 5, 6, 7, 8]]
    stands = np.concatenate([stands, vectors(4.2, 3.3 * SIDES, 0)])
    (frame, on_frame, string), (stand, on_stand) = chandelier(), candelabrum()
    hanging, standing = Candles(site, (hung[:, None] + sizes[:, None, None] * on_frame).reshape(-1, 3), 0.22), Candles(site, copied(on_stand, stands))
    strings = placed(hung[:, None], heading=TAU * np.arange(STRINGS) / STRINGS, scale=sizes[:, None])
    outside = sky_colour(site)
    panes = shapes.card(2 * window[0], height)
    panes = panes.tinted(lerp(1.2, 0.45 * cool_hue(site), panes.points[:, 2:] / height))
    glazed = rng.chance("glazed dome", 0.4)
    strips = placed((0, 0, height + 1.5), heading=np.pi * np.arange(2 * bays) / bays)
    shaft, trim = _column(height, 32)
    parts: list[Part] = [
        Prop(_wall(half, height, window), pale, round_wall),
        Prop(_glazing_bars(*window), Material((0.1, 0.08, 0.06)), round_wall),
        Prop(panes.placed((-0.2, 0, 0)), Material(0.1 * outside, 1, glow=10, texture=_garden()), round_wall, casts_shadow=False),
        Prop(_curtains(window[0], height - 0.3, rng.uniform("curtains", 0.45, 1)), velvet, round_wall),
        Prop(shaft, shafts, columns, coarse=_column(height, 10)[0], coarse_below=0.5),
        Prop(trim, BRASS.but(metal=0.5, translucency=0.01), columns, reflected=False),
        Prop(_entablature(bays), pale, placed((0, 0, height), heading=turn), reflected=False),
        *(_glazed_dome(strips, rise, outside) if glazed else [Prop(_coffers(2 * bays, rise, hue(site.shade(0.6, 0.1))), materials.plaster(pale.colour), strips, reflected=False)]),
        Prop(shapes.cylinder(RADIUS + 1, 0.1), Material(0.1 * outside, glow=12), placed((0, 0, height + rise + 2.2)), reflected=False),
        furnishings.paved_floor(rng.pick("paving", furnishings.PAVINGS), (0.42, 0.36, 0.28)),
        *furnishings.inlaid_star(rng.uniform("inlay", 3.2, 4.6), bays, (0.28, 0.21, 0.13)),
        Prop(frame, BRASS, placed(hung, scale=sizes), reflected=False),
        Prop(stand, BRASS, placed(stands)),
        hanging.wax(),
        standing.wax(),
        lamps(hung, 3 * FLAME, 0.8, on_surfaces=False),
    ]
    crystal = materials.glowing(lerp(FLAME, 1, 0.2), 5).but(roughness=0.2)
    string_index = np.arange(strings.size // 16)

    def moving(t: float) -> list[Part]:
        kick, notes = rhythm.accent(LOW, t), rhythm.signals.count(LEAD, t)
        glints = np.cos(2.4 * string_index + 1.5 * t) ** 8 * (0.6 + 2 * rhythm.stroke(HIGH, t))
        running = np.cos(np.pi * (string_index - notes) / STRINGS) ** 16 * rhythm.held(LEAD, t)
        warm = lerp(FLAME, 1, 0.08)
        return [
            standing.flames(t, kick),
            hanging.flames(t, rhythm.stroke(MID, t)),
            Prop(string, crystal, strings, 0.6, 0.4 + glints + 3 * running, casts_shadow=False),
            lamps(stands[[3, 4]] + (0, 0, 2), FLAME * (0.8 + 0.2 * kick), 2.0, scatter=0.6),
            lamps([(-7.6, 0, height + 2), (-5.6, 6, 4.5), (-5.6, -6, 4.5), (2, 0, 7)], warm * (1.5 + 0.12 * rhythm.held(CHORD, t)), [2.8, 2.6, 2.6, 2.6], scatter=0),
            spots((0, 0, height + rise + 8), CHEST, key_hue(site), 0.075, scatter=3.5 + 2 * rhythm.held(BASS, t), on_surfaces=False),
        ]

    sunlit = turn[rng.pick("sunlit bay", (1, 2))] * side
    return Hall(
        parts=parts,
        moving=moving,
        opening=(-RADIUS * np.cos(sunlit), RADIUS * np.sin(sunlit), window[2] - 0.2),
        shafts=0.0028,
        mirror=0.08,
        vantages=[Vantage("wide", (6.8, 3.6 * side, 0.6), (7.4, 2.2 * side, 0.7), 0.58, (0.2 * side, -0.7))],
    )


@cache
def _garden() -> Texture:
    """Clouds over two lines of trees."""
    tops = 0.035 * noise("trees", 3, 1.5)[:2, None] + np.array([0.36, 0.27])[:, None, None]
    far, near = smoothstep(-0.006, 0.006, V - tops)
    clouds = 1 + 0.3 * smoothstep(0, 1.5, noise("clouds", 2, 1.8, stretch=0.2))
    return Texture.of(clouds * lerp(0.5, 1.2, far) * lerp(0.35, 1, near))


def _wall(half: float, height: float, window: tuple[float, float, float]) -> Mesh:
    wide, _, spring = window
    wall = shapes.slab([rectangle(half, 0, height + 1.6), opening(*window, 0)], 0.3).tinted(0.6)
    surround = moulding(opening(wide + 0.08, 0, spring, 0), 0.11, 0.17).tinted(GILT)
    baluster = shapes.lathe([(0.06, 0), (0.035, 0.1), (0.08, 0.3), (0.03, 0.7), (0.06, 0.85)], 5)
    rail = shapes.box((0.22, 2 * wide, 0.1)).placed((0.3, 0, 0.85))
    return wall + surround + rail + baluster.placed(vectors(0.3, wide * np.linspace(-0.85, 0.85, 7), 0))


def _glazing_bars(half: float, sill: float, spring: float) -> Mesh:
    uprights = shapes.tube(vectors(0, half * np.array([[-0.5], [0], [0.5]]), [sill, spring]), np.array([[0.025], [0.06], [0.025]]), 4)
    rails = shapes.tube(vectors(0, half * SIDES, np.linspace(sill, spring, 7)[1:, None]), 0.03, 4)
    spokes = shapes.tube(vectors(0, 0, [0.4 * half, half]), 0.025, 4).placed((0, 0, spring), bank=np.linspace(-1.05, 1.05, 5))
    return uprights + rails + spokes + moulding(arch(0.4 * half, spring, 0, 4), 0.03, sides=4)


def _curtains(half: float, top: float, drawn: float) -> Mesh:
    """A pair that is tied back under a swag, and meets at the top when `drawn` is 1."""
    across, rise = np.linspace(0, 1, 19), np.array([0, 0.2, 0.27, 0.36, 0.5, 0.7, 1])[:, None]
    width = 0.15 + drawn * half * np.array([0.42, 0.34, 0.2, 0.42, 0.68, 0.9, 1.1])[:, None]
    curtain = shapes.surface(vectors(0.42 + 0.07 * np.sin(4.5 * TAU * across), half + 0.25 - width * (1 - across), top * rise))
    along, fold = np.linspace(-1, 1, 9), np.linspace(1, 0, 13)[:, None]
    swag = shapes.surface(vectors(0.56 + 0.07 * np.sin(3 * TAU * fold), (half + 0.3) * along, top + 0.2 - fold * (1.0 - 0.7 * along**2)))
    return curtain.placed(stretch=vectors(1, SIDES, 1)) + swag


def _column(height: float, segments: int) -> tuple[Mesh, Mesh]:
    """A fluted shaft on a pedestal, and its gilded base and capital."""
    rise = np.linspace(0, 1, 4)
    outline = np.column_stack([0.34 - 0.06 * rise**2, lerp(1.1, height - 0.7, rise)])
    shaft = shapes.lathe(outline, segments, lambda a: 1 + 0.04 * np.cos(segments // 2 * a))
    shaft = shaft.tinted(lerp(0.65, 1, smoothstep(-1, 1, np.cos(segments // 2 * np.arctan2(*shaft.points.T[1::-1]))))[:, None])
    base = shapes.lathe([(0.42, 0.95), (0.44, 1.02), (0.35, 1.15)], 10)
    curl = np.array([(0.29, 0), (0.33, 0.2), (0.44, 0.3), (0.47, 0.22)])
    leaf = shapes.surface(vectors(curl[:, :1], np.array([[0.1], [0.11], [0.07], [0.02]]) * SIDES, curl[:, 1:]))
    leaves = leaf.placed(vectors(0, 0, [[-0.78], [-0.55]]), heading=TAU * (np.arange(8) + [[0], [0.5]]) / 8)
    scroll = shapes.cylinder(0.11, 0.1, 6).placed((0.48, 0.05, -0.2), bank=TAU / 4).placed(heading=TAU * (np.arange(4) + 0.5) / 4)
    bell = shapes.lathe([(0.28, -0.78), (0.36, -0.1)], 8).tinted(0.35) + shapes.box((0.86, 0.86, 0.1)).placed((0, 0, -0.1))
    capital = (bell + leaves + scroll).placed((0, 0, height))
    return shaft + shapes.box((0.84, 0.84, 0.95)), base + capital


def _entablature(bays: int) -> Mesh:
    """One bay of the ring that the columns carry, with gilded dentils."""
    inward = np.array([0, 1.2, 1.2, 1.28, 1.2, 1.2, 1.35, 1.75, 1.8, 0.9]).repeat(2)[:, None]
    z = np.array([0, 0, 0.35, 0.4, 0.45, 0.95, 1.2, 1.25, 1.5, 1.52]).repeat(2)[:, None]
    turn = np.linspace(TAU / bays, 0, 4)
    ring = shapes.surface(vectors((RADIUS - inward) * np.cos(turn), (RADIUS - inward) * np.sin(turn), z))
    dentil = shapes.box((0.4, 0.16, 0.22)).placed((RADIUS - 1.45, 0, 0.98))
    along = np.linspace(0, 1, 6)
    swag = TAU / bays * along / 3
    garland = shapes.tube(vectors((RADIUS - 1.24) * np.cos(swag), (RADIUS - 1.24) * np.sin(swag), 0.9 - 0.32 * np.sin(np.pi * along)), 0.025 + 0.06 * np.sin(np.pi * along), 4)
    gilded = dentil.placed(heading=TAU / bays * np.arange(8) / 8) + garland.placed(heading=turn[1:])
    return ring + gilded.tinted(GILT)


def _glazed_dome(strips: Matrices, rise: float, sky: np.ndarray) -> list[Prop]:
    """Glass between iron ribs, which cross in a lattice."""

    def on_dome(turn: ArrayLike, up: np.ndarray, radius: float = RADIUS - 1.1) -> np.ndarray:
        turn = TAU / len(strips) * np.asarray(turn)
        return vectors(radius * np.cos(up) * np.cos(turn), radius * np.cos(up) * np.sin(turn), rise * np.sin(up))

    up = np.linspace(0, OCULUS, 13)
    glass = shapes.surface(on_dome([1, 0], up[:, None], RADIUS - 0.9).reshape(-1, 2, 3))
    glass = glass.tinted(lerp(0.75, 0.1, glass.points[:, 2:] / rise))
    ribs = shapes.tube(on_dome(0, up), 0.09, 4) + shapes.tube(on_dome(np.arange(13) * SIDES[:, None] / 2, up), 0.04, 3)
    hoops = shapes.tube(on_dome([0, 1], up[2::4, None]), 0.08, 4)
    return [
        Prop(glass, Material(0.03 * sky, 1, glow=33), strips, reflected=False),
        Prop(ribs + hoops, BRASS.but(metal=0.5), strips, 0.5, reflected=False),
    ]


def _coffers(count: int, rise: float, paint: np.ndarray) -> Mesh:
    """One of `count` strips of the dome: stepped panels with a painted ground and a gilded boss."""
    inset = np.array([1, 0.8, 0.76, 0.6, 0.56, 0.2, 0.01]).repeat(2)[1:-1, None]
    depth = np.array([0, 0, 0.18, 0.18, 0.36, 0.36, 0.15]).repeat(2)[1:-1, None]
    tints = np.array([(1, 1, 1), GILT, (0.8, 0.8, 0.8), GILT, 0.3 * paint, 1.3 * GILT]).repeat(2, axis=0).repeat(8, axis=0)
    corners = np.array([(1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]).repeat(2, axis=0)[1:-1]
    edges = OCULUS * (1 - np.linspace(1, 0, 8) ** 1.25)
    strips = []
    for low, high in zip(edges[:-1], edges[1:], strict=True):
        turn, up = -np.pi / count * inset * corners[:, 0], lerp(low, high, 0.5 + 0.5 * inset * corners[:, 1])
        out = (RADIUS - 1 + depth) * np.cos(up)
        strips.append(shapes.surface(vectors(out * np.cos(turn), out * np.sin(turn), (rise + depth) * np.sin(up))).tinted(tints))
    return joined(strips)
