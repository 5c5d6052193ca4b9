"""An engine hall: trains of gears, engines that drive flywheels, and a great dial or tall windows."""

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LOW, MID
from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.halls import clockwork, factory_effects, furnishings, ironwork
from songstage.engine.locations.parts.halls.candles import FLAME
from songstage.engine.locations.parts.halls.clockwork import CRANK, ROD, Gears
from songstage.engine.locations.parts.halls.hall import (
    SUNLIGHT,
    Hall,
    cool_hue,
    end_walls,
    key_hue,
    key_side,
    lead_note,
    sky_colour,
)
from songstage.engine.locations.parts.halls.ironwork import iron, riveted
from songstage.engine.locations.parts.halls.shed import END, Shed
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.outlines import circle, opening
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import aimed, placed, vectors


def engine_hall(site: Site) -> Hall:
    rng, rhythm, side = site.rng, site.rhythm, key_side(site)
    shed, cool, key = Shed.drawn(rng), cool_hue(site), key_hue(site)
    dial, spokes = rng.uniform("dial", 5.2, 5.9), rng.pick("spokes", (4, 5, 6))
    is_clock = rng.chance("clock", 0.55)  # otherwise, great gears turn before three tall windows
    centre = np.array([-END, 0, dial + 0.7])
    dials = end_walls(END) @ placed((0, 0, centre[2]), scale=dial)
    frame = iron(rng.pick("paint", ((0.03, 0.09, 0.07), (0.14, 0.03, 0.025), (0.05, 0.055, 0.07))))
    brass = iron((0.8, 0.5, 0.19)).but(roughness=0.36, metal=0.55)
    steel = materials.brushed((0.45, 0.46, 0.5)).but(metal=0.8)
    gears = Gears.trains(
        rng,
        vectors([[-11.5], [-7.6], [10.5]], np.array([[5.8], [4.9], [4.9]]) * SIDES, 1.2).reshape(-1, 3),
        4,
    )
    metals = lerp(
        1, np.array([0.75, 0.55, 0.6]), rng.field("metal", np.arange(len(gears.at)))[:, None].round()
    )
    axles = vectors(np.array([rng.uniform(f"engine {it}", -3.4, 1.2) for it in SIDES]), 4.7 * SIDES, 1.75)
    engines = placed(axles, stretch=vectors(-1, SIDES, 1))
    windows = (
        [circle(1)]
        if is_clock
        else [
            opening(0.3, -0.85, top, 0) + np.array([y, 0])
            for y, top in ((-0.75, 0.45), (0, 0.9), (0.75, 0.45))
        ]
    )
    glass = rng.pick(
        "glass", (lerp(SUNLIGHT, key, 0.5), lerp(cool, 1, 0.2), at_peak(site.accent(0.75, 0.14)))
    )
    face = shapes.lathe([(1.5, 0), (1, 0), (0.6, 0), (0, 0)], 24).placed((-0.06, 0, 0), pitch=-TAU / 4)
    face = face.tinted(
        lerp(
            1.5 * glass,
            0.5 * glass**2,
            np.linalg.norm(face.points, axis=1)[:, None].clip(0, 1) ** 1.5,
        )
    )
    parts: list[Part] = [
        *shed.props(
            rng,
            materials.masonry((0.075, 0.06, 0.06), 0.16),
            frame,
            sky_colour(site),
            [dial * it + centre[1:] for it in windows],
        ),
        Prop(
            shapes.plane(2 * END, 20),
            ironwork.wet_plates((0.05, 0.045, 0.04)).but(roughness=0.15),
            reflected=False,
            casts_shadow=False,
        ),
        *furnishings.inlaid_star(2.4, 12, (0.12, 0.08, 0.04)),
        Prop(clockwork.dial() if is_clock else clockwork.glazing_bars(), iron((0.02, 0.02, 0.02)), dials),
        Prop(face, Material((0.1, 0.1, 0.1), 1, glow=9), dials, casts_shadow=False),
        Prop(rods(gears.at, gears.at - (0.7, 0, 0), 0.12, 8), steel, reflected=False),
        Prop(
            rods(
                gears.at - (0.6, 0, 0),
                vectors(gears.at[:, 0] - 0.6, shed.half * np.sign(gears.at[:, 1]), gears.at[:, 2]),
                0.16,
            ),
            frame,
            reflected=False,
        ),
        Prop(clockwork.engine_bed().transformed(engines), riveted(frame.colour, 1.2)),
        Prop(clockwork.engine_trim().transformed(engines), brass),
        ironwork.hanging_chains(
            vectors([4.4, -3, 3.0], np.array([3.0, 2.9, -3.4]) * side, [2.8, 4, 3.2]), shed.height
        ),
        lamps(vectors(-5, 3.0 * SIDES, 5.0), 3.0 * lerp(FLAME, 1, 0.1), 2.2, scatter=0),
        lamps((2.2, 0, 5), 1.2 * cool, 3.4, scatter=0),
    ]
    lamp_row = vectors([[-9.5], [-5.0], [-0.5]], 3.4 * SIDES, 5.2).reshape(-1, 3)
    hand = shapes.slab(
        [
            [
                (0, -0.25),
                (0.035, -0.2),
                (0.012, 0),
                (0.016, 0.6),
                (0.06, 0.68),
                (0, 0.9),
                (-0.06, 0.68),
                (-0.016, 0.6),
                (-0.012, 0),
                (-0.035, -0.2),
            ]
        ],
        0.01,
    )
    bob = (
        shapes.sphere(0.75, 24).placed(stretch=(0.25, 1, 1))
        + furnishings.sunburst(1.15, 24)
        + rods(vectors(0, [-0.12, 0, 0.12], 0), vectors(0, [-0.12, 0, 0.12], 9), 0.03)
    )
    bob = bob.placed((0, 0, -9))
    piston = shapes.cylinder(0.09, 1.6, 8) + shapes.cylinder(0.27, 0.3, 12).placed((0, 0, 1.6))
    pistons = axles[:, None] - vectors(4.6 + 0.85 * np.arange(3), 0, 0)
    rod = shapes.box((1, 0.1, 0.16), 0.03).placed((0.5, 0, -0.08))
    start = rng.uniform("time", 0, 12 * TAU)

    def clock_parts(t: float) -> list[Part]:
        hands = placed(
            (0.05, 0, 0), bank=(start + TAU * rhythm.step(t) / 240) / np.array([1, 12]), scale=[1, 0.66]
        )
        swing = placed((-9.2, 0, 14), bank=0.24 * np.sin(TAU * rhythm.count(t) / 8))
        return [Prop(hand, iron((0.02, 0.02, 0.02)), dials[:, None] @ hands), Prop(bob, brass, swing)]

    def great_gears(t: float) -> list[Part]:
        turns = 0.03 * rhythm.step(t) * np.array([1, -1.6, -1.6])
        at = vectors([0.35, 0.25, 0.5], side * np.array([0.3, -0.62, -0.1]), [0.25, -0.2, 0.95])
        return [
            Prop(
                clockwork.gear(52, spokes + 2),
                brass,
                dials[:, None] @ placed(at, bank=turns, scale=[0.2, 0.125, 0.125]),
                0.2,
            )
        ]

    def moving(t: float) -> list[Part]:
        step = rhythm.step(t)
        turns, crank = gears.phase + 0.5 * step * gears.rate, TAU * rhythm.count(t) / 8 + np.array([0, 1.6])
        pins = axles + vectors(CRANK * np.cos(crank), -0.35 * SIDES, CRANK * np.sin(crank))
        heads = vectors(
            pins[:, 0] - np.sqrt(ROD**2 - (pins[:, 2] - axles[:, 2]) ** 2), pins[:, 1], axles[:, 2]
        )
        blows = np.array([rhythm.stroke(band, t) for band in (LOW, MID, HIGH)])
        notes = lead_note(site, t, len(lamp_row))
        poses = placed(gears.at, bank=turns)
        return [
            *(
                Prop(
                    clockwork.gear(size, spokes),
                    brass,
                    poses[gears.teeth == size],
                    metals[gears.teeth == size],
                    reflected=False,
                    casts_shadow=False,
                )
                for size in np.unique(gears.teeth)
            ),
            Prop(
                clockwork.flywheel(),
                steel.but(roughness=0.3, texture=None),
                placed(axles, heading=TAU / 4, bank=-crank),
                casts_shadow=False,
            ),
            Prop(
                rod,
                steel,
                aimed(np.stack([pins, heads]), np.stack([heads, heads - (1, 0, 0)]), stretch=(ROD, 1, 1)),
                casts_shadow=False,
            ),
            Prop(piston, steel, placed(pistons - vectors(0, 0, 0.3 + 0.6 * blows)), casts_shadow=False),
            *(clock_parts(t) if is_clock else great_gears(t)),
            *factory_effects.pendants(lamp_row, lerp(FLAME, 1, 0.15), 0.7 + 0.7 * notes),
            *(
                factory_effects.steam(
                    at + vectors(-3.6, 0, 0.5), 0.5 * lerp(cool, 1, 0.3), 0.5 + 0.5 * rhythm.held(part, t)
                )
                for at, part in zip(axles, (BASS, CHORD), strict=True)
            ),
        ]

    return Hall(
        parts=parts,
        moving=moving,
        opening=centre + vectors(0, 0.2 * dial * side, 0.45 * dial),
        key_power=0.5,
        shafts=0.0013,
        mirror=0.2,
    )
