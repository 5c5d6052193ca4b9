"""A timber temple: lacquered posts, paper lanterns and screens, and a round gate with a tree beyond it."""

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LOW, MID
from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.halls import furnishings, joinery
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
from songstage.engine.locations.parts.halls.joinery import CEILING, END, WIDE
from songstage.engine.locations.parts.halls.tracery import moulding
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import circle, rectangle
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import normalised, placed, vectors

LACQUERS = (0.42, 0.03, 0.015), (0.42, 0.03, 0.015), (0.03, 0.022, 0.02), (0.2, 0.09, 0.035)


def timber_temple(site: Site) -> Hall:
    rng, rhythm, side = site.rng, site.rhythm, key_side(site)
    half, pairs, gate = (
        rng.uniform("width", 3.9, 4.7),
        rng.pick("posts", (6, 8)),
        rng.uniform("gate", 3.1, 3.5),
    )
    along = np.linspace(1.3 - END, END - 1.3, pairs)
    lacquer = materials.wood(rng.pick("lacquer", LACQUERS)).but(roughness=0.3)
    dark = materials.wood((0.05, 0.028, 0.018))
    blossom = lerp(at_peak(site.accent(0.75, 0.16)), np.array([1, 0.4, 0.5]), 0.6)
    ends = end_walls(END)
    veranda = rng.chance("veranda", 0.45)  # the whole end is open, rather than a round gate
    outline = (
        rectangle(WIDE - 0.3, 0.5, 6.2)
        if veranda
        else circle(gate, rng.pick("sides", (64, 64, 8))) + np.array([0, gate + 0.6])
    )
    ridge = np.arange(3)[:, None]
    ridges = (
        1.5
        + 0.8 * ridge
        + rng.uniform("hills", 0.6, 1.4) * smooth_noise(rng, vectors(ACROSS, 9 * ridge, 0), 2.2, 3)
    )
    sky = sky_colour(site)
    branches, flowers = _tree(rng)
    outside = ends @ placed(
        (-1.6, -(1.3 if veranda else 0.85) * gate * side, 0),
        heading=np.pi * (side < 0),
        stretch=(0.4, 1, 1),
        scale=gate / (2.8 if veranda else 3.1),
    )
    screens = placed(
        vectors(np.linspace(1.15 - END, END - 1.15, 10)[:, None], WIDE * SIDES, 0), heading=-SIDES * TAU / 4
    )

    hanging = rng.pick("hanging", ("swags", "cloud", "strings"))
    hung, sizes = _lantern_places(rng, hanging, along, half)
    papers = np.array([(1, 0.12, 0.03), (1, 0.45, 0.14), lerp(at_peak(site.accent()), FLAME, 0.5)])
    paper = papers[
        (rng.field("paper", np.arange(len(hung))) ** 2 * 3 + rng.pick("papers", (0, 1))).astype(int) % 3
    ]
    shade, fittings = joinery.paper_lantern(rng.uniform("lantern", 0.8, 1.5))
    standing = vectors([[-7.4], [-2.6], [4.4]], (half - np.array([[1.5], [0.9], [1.0]])) * SIDES, 0)
    drums = vectors(-5.2, (half - 0.5) * SIDES, 1.45)
    candles = Candles(
        site,
        clusters(
            rng,
            vectors(
                -8.75 - 0.45 * np.arange(3)[:, None], np.linspace(-3, 3, 14), 0.18 * np.arange(1, 4)[:, None]
            ),
            1,
            0.2,
        ),
        0.3,
        0.035,
    )
    streamers = vectors(along[1:-1, None], np.linspace(-2.4, 2.4, 5), 5.85)
    parts: list[Part] = [
        Prop(
            shapes.plane(40, 20),
            materials.planks((0.085, 0.04, 0.02), 0.3).but(roughness=0.17),
            reflected=False,
            casts_shadow=False,
        ),
        Prop(joinery.bracketed_post(), lacquer, placed(vectors(along[:, None], half * SIDES, 0))),
        Prop(joinery.cuffs(), BRASS, placed(vectors(along[:, None], half * SIDES, 0)), reflected=False),
        Prop(joinery.roof_frame(along, half), lacquer, reflected=False),
        Prop(
            shapes.box((2 * END, 2 * WIDE, 0.2)).placed((0, 0, CEILING))
            + shapes.box((2 * END, 0.2, 4)).placed(vectors(0, WIDE * SIDES, 4.3)),
            dark,
            reflected=False,
        ),
        Prop(
            shapes.slab([rectangle(WIDE, 0, CEILING), outline], 0.2)
            + (joinery.frieze() if veranda else joinery.fretwork(gate)),
            dark,
            ends,
        ),
        Prop(moulding(np.concatenate([outline, outline[:1]]), 0.16, 0.15, 6), lacquer, ends),
        Prop(furnishings.steps(-8.55, -END - 5, 8, 3), dark.but(roughness=0.25)),
        *view(site, ends, ridges, 1.5 * lerp(sky, blossom, rng.uniform("dusk", 0, 0.6))),
        Prop(branches, Material((0.02, 0.012, 0.01)), outside),
        Prop(flowers, Material(0.5 * blossom**1.5, translucency=0.25, glow=0.4), outside),
        Prop(
            shapes.card(2.3, 4.3),
            Material(0.1 * lerp(sky, FLAME, 0.04), 1, glow=5, texture=joinery.paper_screen()),
            screens,
            casts_shadow=False,
        ),
        Prop(joinery.screen_frame(), dark, screens),
        Prop(fittings, dark, placed(hung, scale=sizes), reflected=False, casts_shadow=False),
        Prop(joinery.stone_lantern(), materials.stone((0.22, 0.22, 0.2)).but(size=0.8), placed(standing)),
        Prop(joinery.drum(), lacquer, placed(drums)),
        furnishings.banners(
            vectors(along[0] + 0.5, (half - 0.9 + np.array([[0], [2.1]])) * SIDES, 5.6),
            0.3 * at_peak(site.accent(0.5, 0.2)),
            0.8,
            3.4,
        ),
        *([furnishings.banners(streamers, 0.6 * papers[0], 0.55, 1.5)] if hanging == "strings" else []),
        candles.wax(),
        Particles(
            round(lerp(80, 300, site.shot.tension)),
            (-12, -5, 0),
            (8, 5, 6),
            0.8 * blossom,
            0.025,
            (0.5, 0.1, -0.3),
            0.4,
            sprite="flake",
        ),
    ]
    lantern_poses, notes = placed(hung, scale=sizes), np.arange(len(hung)) * 5 % 12
    skin, firebox = (
        shapes.cylinder(0.5, 1.02, 24).placed((0.51, 0, 0), pitch=TAU / 4),
        shapes.cylinder(0.17, 0.3, 6),
    )

    def moving(t: float) -> list[Part]:
        kick, played = rhythm.accent(LOW, t), lead_note(site, t, 12)[notes]
        wave = np.sin(0.5 * hung[:, 0] + 1.2 * rhythm.clock(t)) * (0.1 + 0.2 * rhythm.held(CHORD, t))
        strokes = np.array([kick, rhythm.stroke(MID, t)])
        return [
            Prop(
                shade,
                Material((0.3, 0.3, 0.3), 1, glow=6, texture=joinery.lantern_ribs()),
                lantern_poses,
                paper,
                0.9 + wave + 1.2 * played,
                casts_shadow=False,
            ),
            Prop(
                skin,
                Material((0.6, 0.36, 0.16), glow=1),
                placed(drums, stretch=vectors(1 + 0.06 * strokes, 1, 1)),
                glow=0.08 + strokes,
            ),
            Prop(
                firebox,
                materials.glowing(FLAME, 4 + 3 * rhythm.held(BASS, t)),
                placed(standing + vectors(0, 0, 1.05)),
                casts_shadow=False,
            ),
            candles.flames(t, 0.7 * rhythm.stroke(HIGH, t)),
            lamps(
                vectors([[-4], [2]], (half - 1.6) * SIDES, 2.9),
                lerp(FLAME, 1, 0.08) * (0.9 + 0.12 * kick),
                1.5,
                scatter=0.25,
            ),
            lamps((-7, 0, 4.5), 1.2 * cool_hue(site), 3.0, scatter=0.1),
            lamps(standing + vectors(0, 0, 1.2), FLAME, 0.6, on_surfaces=False),
        ]

    return Hall(
        parts=parts,
        moving=moving,
        opening=(-END, 0.8 * side, 4.9),
        key_power=0.35,
        shafts=0.0006 if veranda else 0.0018,
    )


def _lantern_places(rng: Rng, hanging: str, along: np.ndarray, half: float) -> tuple[np.ndarray, np.ndarray]:
    """Where lanterns hang, and their radii: in swags, a cloud or strings, and a large one by each post."""
    across, row = np.linspace(-1, 1, 9), np.linspace(-8.5, 7, 7)[:, None]
    scatter = np.stack([rng.field(it, 4 * across, 2 * row) for it in "xyz"], axis=-1) - 0.5
    swags = vectors(row, (half - 0.5) * across, 4.75 + 0.7 * across**2)
    strings = vectors(along[:4, None, None] + 1.6, half * SIDES[:, None], 1.5 + 0.62 * np.arange(5))
    small = {"swags": swags, "cloud": swags + scatter * (2, 0.6, 1.0), "strings": strings}[hanging].reshape(
        -1, 3
    )
    small = small[(small[:, 0] > -4) | (np.abs(small[:, 1]) > 1.6)]  # leaves the gate in view
    large = vectors(along[1:, None] + 0.1, (half - 0.85) * SIDES, 3.5).reshape(-1, 3)
    return np.concatenate([small, large]), np.repeat(
        [0.2, rng.uniform("large", 0.3, 0.5)], [len(small), len(large)]
    )


def _tree(rng: Rng) -> tuple[Mesh, Mesh]:
    """A crooked tree that leans toward y, and its blossom."""
    start, way = np.zeros((1, 3)), np.array([(0, 0.25, 1.0)])
    limbs, tips = [], []
    for level, length in enumerate((2.7, 2.0, 1.3, 0.8, 0.5)):
        drawn = rng.field(f"limb {level}", *np.indices((len(start), 5, 3))) - 0.5
        share = np.linspace(0, 1, 5)[:, None]
        path = start[:, None] + length * (share * way[:, None] + 0.2 * drawn * (share > 0))
        limbs.append(shapes.tube(path, 0.28 * 0.5**level * (1 - 0.5 * share[:, 0]), 5 if level < 2 else 3))
        tips.append(path[:, 1:].reshape(-1, 3))
        start = path[:, [2, 3, 4] if level else [3, 4, 4]].reshape(-1, 3)
        way = normalised(way.repeat(3, axis=0) + 2.4 * drawn[:, 1:4].reshape(-1, 3) + (0, 0.4, -0.12))
    at = np.concatenate(tips[3:]).repeat(3, axis=0)
    drawn = rng.field("flower", *np.indices(at.shape)) - 0.5
    flowers = shapes.card(0.09, 0.09).placed(at + 0.3 * drawn, bank=9 * drawn[:, 0], heading=drawn[:, 1])
    return joined(limbs), flowers.tinted(
        lerp(1, np.array([1.6, 3, 2.4]), (drawn[:, 2:] + 0.5) ** 3).repeat(4, axis=0)
    )
