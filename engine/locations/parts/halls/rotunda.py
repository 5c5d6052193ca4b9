"""A classical ballroom: a ring of columns and tall windows, under a coffered dome and chandeliers."""

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LEAD, LOW, MID
from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.halls import classical, furnishings
from songstage.engine.locations.parts.halls.candles import (
    BRASS,
    FLAME,
    Candles,
    candelabrum,
    chandelier,
    copied,
)
from songstage.engine.locations.parts.halls.classical import RADIUS
from songstage.engine.locations.parts.halls.hall import (
    CHEST,
    Hall,
    cool_hue,
    key_hue,
    key_side,
    sky_colour,
)
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

STRINGS = 18  # of crystals on a chandelier


def rotunda(site: Site) -> Hall:
    rng, rhythm, side = site.rng, site.rhythm, key_side(site)
    bays, height, rise = (
        rng.pick("bays", (12, 16, 20)),
        rng.uniform("order", 5.6, 8.4),
        rng.uniform("dome", 7, 10),
    )
    turn, half = TAU * np.arange(bays) / bays, RADIUS * np.tan(np.pi / bays)
    round_wall = placed(heading=turn) @ placed((-RADIUS, 0, 0))
    window = (0.52 * half, 0.7, height - 0.52 * half - 0.7)
    walls = np.array([0.62, 0.56, 0.47]), site.shade(0.6, 0.08), np.array([0.1, 0.1, 0.12])
    marble = materials.marble(rng.pick("walls", walls)).but(roughness=0.4)
    shafts = rng.pick(
        "columns", (marble, materials.marble(site.shade(0.36, 0.05)), materials.marble((0.2, 0.05, 0.04)))
    )
    columns = (
        round_wall[:, None]
        @ placed(vectors(0.8, half * 0.93 + 0.42 * SIDES * (bays < 20), 0))[: 1 + (bays < 20)]
    )
    velvet = Material(0.16 * at_peak(site.accent(0.5, 0.2)), 0.75, translucency=0.06)

    count, great = rng.pick(
        "chandeliers", ((2, 2.0), (4, 1.45), (6, 1.0))
    )  # in the ring; the middle one's size
    ring = shapes.arc(6.6, np.pi / count, TAU + np.pi / count, count)[1:] + vectors(-3 * (count == 2), 0, 4.5)
    hung, sizes = np.concatenate([ring, [(-2.8, 0, 4.4 + great)]]), np.array([*count * [1.0], great])
    stands = shapes.arc(8.6, np.pi / 10, TAU + np.pi / 10, 10)[:-1][[1, 2, 3, 4, 5, 6, 7, 8]]
    stands = np.concatenate([stands, vectors(4.2, 3.3 * SIDES, 0)])
    (frame, on_frame, string), (stand, on_stand) = chandelier(), candelabrum()
    hanging, standing = (
        Candles(site, (hung[:, None] + sizes[:, None, None] * on_frame).reshape(-1, 3), 0.22),
        Candles(site, copied(on_stand, stands)),
    )
    strings = placed(hung[:, None], heading=TAU * np.arange(STRINGS) / STRINGS, scale=sizes[:, None])
    outside = sky_colour(site) if rng.chance("night", 0.6) else at_peak(lerp(FLAME, site.accent(), 0.3))
    panes = shapes.card(2 * window[0], height)
    panes = panes.tinted(lerp(1.2, 0.45 * cool_hue(site), panes.points[:, 2:] / height))
    glazed = rng.chance("glazed dome", 0.4)
    strips = placed((0, 0, height + 1.5), heading=np.pi * np.arange(2 * bays) / bays)
    shaft, trim = classical.column(height, 32)
    parts: list[Part] = [
        Prop(classical.window_bay(half, height, window), marble, round_wall),
        Prop(classical.glazing_bars(*window), Material((0.1, 0.08, 0.06)), round_wall),
        Prop(
            panes.placed((-0.2, 0, 0)),
            Material(0.1 * outside, 1, glow=10, texture=classical.garden()),
            round_wall,
            casts_shadow=False,
        ),
        Prop(
            classical.curtains(window[0], height - 0.3, rng.uniform("curtains", 0.45, 1)), velvet, round_wall
        ),
        Prop(shaft, shafts, columns, coarse=classical.column(height, 10)[0], coarse_below=0.5),
        Prop(trim, BRASS.but(metal=0.5, translucency=0.01), columns, reflected=False),
        Prop(classical.entablature(bays), marble, placed((0, 0, height), heading=turn), reflected=False),
        *(
            classical.glazed_dome(strips, rise, outside)
            if glazed
            else [
                Prop(
                    classical.coffers(2 * bays, rise, at_peak(site.shade(0.6, 0.1))),
                    materials.plaster(marble.colour),
                    strips,
                    reflected=False,
                )
            ]
        ),
        Prop(
            shapes.cylinder(RADIUS + 1, 0.1),
            Material(0.1 * outside, glow=12),
            placed((0, 0, height + rise + 2.2)),
            reflected=False,
        ),
        furnishings.paved_floor(rng.pick("paving", furnishings.PAVINGS), (0.28, 0.24, 0.18)),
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
            lamps(
                [(-7.6, 0, height + 2), (-5.6, 6, 4.5), (-5.6, -6, 4.5), (7, 0, 6)],
                warm * (1.15 + 0.12 * rhythm.held(CHORD, t)),
                [2.8, 2.6, 2.6, 2.6],
                scatter=0,
            ),
            spots(
                (0, 0, height + rise + 8),
                CHEST,
                key_hue(site),
                0.075,
                scatter=1.5 + 1.5 * rhythm.held(BASS, t),
                on_surfaces=False,
            ),
        ]

    sunlit = turn[rng.pick("sunlit bay", (1, 2))] * side
    return Hall(
        parts=parts,
        moving=moving,
        opening=(-RADIUS * np.cos(sunlit), RADIUS * np.sin(sunlit), window[2] - 0.2),
        shafts=0.0028,
        mirror=0.08,
    )
