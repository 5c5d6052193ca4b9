"""A steelworks: a ladle that pours, channels of melt, a furnace, and two drop hammers."""

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, KICK, LOW, MID, SNARE
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.halls import factory_effects, ironwork, steel_plant
from songstage.engine.locations.parts.halls.factory_effects import MELT, Sparks
from songstage.engine.locations.parts.halls.hall import (
    Hall,
    cool_hue,
    end_walls,
    key_side,
    lead_note,
    sky_colour,
)
from songstage.engine.locations.parts.halls.ironwork import iron, lattice, riveted
from songstage.engine.locations.parts.halls.shed import END, Shed
from songstage.engine.locations.parts.halls.steel_plant import CHANNEL, LIP
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import circle
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import apply, placed, vectors

PAINTS = (0.09, 0.1, 0.12), (0.3, 0.05, 0.03), (0.34, 0.22, 0.03)


def steelworks(site: Site) -> Hall:
    rng, rhythm, side, tension = site.rng, site.rhythm, key_side(site), site.shot.tension
    shed, cool = Shed.drawn(rng), cool_hue(site)
    frame = iron(rng.pick("paint", PAINTS))
    ladle_sides = rng.pick("ladles", (np.array([-side]), np.array([-side]), SIDES, SIDES))
    pivots = vectors(
        -7.2, (3.2 if len(ladle_sides) == 1 else 4.2) * ladle_sides, rng.uniform("ladle", 4.6, 7.0)
    )
    ladles = placed(pivots, heading=np.pi * (ladle_sides > 0), bank=-0.85, scale=1.15)
    lips = apply(ladles, LIP)
    streams, splashes = steel_plant.streams(lips, -ladle_sides)
    fan, aside = rng.pick("fan", ((2.3, 3.6), (3.6, 0.0), (3.0, 2.6)))  # its radius, and its y
    fan_at = np.array([-END, aside * side, shed.height - 4.2])
    fans = end_walls(END) @ placed((0, *fan_at[1:]), scale=fan)
    hammers = vectors(rng.uniform("hammers", -2.6, -1.2) + np.array([0, -0.8]), 5.0 * SIDES, 0)
    molten = Material(
        0.25 * MELT, roughness=1, glow=22, texture=steel_plant.crust(), size=2.2, flow=(0, -0.1)
    )
    hooks = vectors(
        [4.4, -3.6, 2.0, -5.0, 5.6], np.array([3.0, 2.6, -3.3, 4.2, -3.4]) * side, [2.6, 3.8, 3.3, 4.6, 2.2]
    )
    crane = lattice(2 * shed.half, 1.1, 0.14).placed(vectors([-7, -8.2], shed.half, 10.6), bank=TAU / 4)
    rotor, housing = ironwork.fan()
    parts: list[Part] = [
        *shed.props(rng, riveted((0.08, 0.08, 0.09), 4), frame, sky_colour(site), [circle(fan) + fan_at[1:]]),
        Prop(
            shapes.plane(2 * END, 20),
            ironwork.wet_plates((0.04, 0.039, 0.04)),
            reflected=False,
            casts_shadow=False,
        ),
        Prop(steel_plant.ladle(), riveted((0.16, 0.15, 0.15), 1.6), ladles),
        Prop(shapes.lathe([(1.56, 1.42), (1.5, 1.58), (0, 1.56)], 32), molten, ladles, casts_shadow=False),
        Prop(steel_plant.yoke(), frame, placed(pivots, scale=1.15), reflected=False),
        Prop(crane, iron((0.4, 0.24, 0.03)), reflected=False),
        Prop(
            streams,
            Material(
                (0.25, 0.1, 0.02), 1, glow=24, texture=steel_plant.threads(), size=(1, 4), flow=(0, -0.6)
            ),
            casts_shadow=False,
        ),
        *steel_plant.channels(molten),
        *steel_plant.furnaces(site, molten),
        Prop(steel_plant.hammer_frame(), riveted(frame.colour, 1.2), placed(hammers)),
        Prop(housing, frame, fans),
        Prop(
            shapes.card(2.2, 2.2).placed((-0.3, 0, -1.1)),
            Material(0.1 * sky_colour(site), glow=18),
            fans,
            casts_shadow=False,
        ),
        ironwork.hanging_chains(hooks, shed.height),
        Particles(
            round(lerp(150, 420, tension)),
            (-12, -6, 0),
            (7, 6, 9),
            9 * MELT,
            0.006,
            (0.25, 0.1, 0.9),
            0.3,
            0.06,
        ),
        lamps(vectors(1.0, CHANNEL * SIDES, 0.5), 0.9 * MELT, 2.0, scatter=0),
    ]
    splashing = [Sparks(rng, at, 260 // len(splashes), lerp(5, 6.2, tension)) for at in splashes]
    struck = [Sparks(rng.fork("hammer"), at + vectors(0, 0, 1.05), 36, 4.5) for at in hammers]
    ram = shapes.box((0.8, 0.8, 0.8), 0.05) + shapes.cylinder(0.13, 2.6, 10)
    billet = shapes.box((1.5, 0.42, 0.16), 0.05)
    lamp_row = vectors([[-10], [-1], [5]], (shed.half - 2.9) * SIDES, 6.6).reshape(-1, 3)
    warning = vectors(-5, (shed.half - 2.3) * SIDES, 3.2)

    def moving(t: float) -> list[Part]:
        blows = np.array([rhythm.stroke(LOW, t), rhythm.stroke(MID, t)])
        notes = lead_note(site, t, len(lamp_row))
        since = [rhythm.signals.count(part, t) % 1 for part in (KICK, SNARE)]
        return [
            Prop(
                ram,
                ironwork.striped(),
                placed(hammers + vectors(0, 0, lerp(2.1, 1.12, smoothstep(0, 0.7, blows)))),
                casts_shadow=False,
            ),
            Prop(
                billet,
                materials.glowing(MELT, 3.5),
                placed(hammers + vectors(0, 0, 0.96)),
                glow=1 + 0.6 * blows,
                casts_shadow=False,
            ),
            *(it.burst(share, np.sqrt(blow)) for it, share, blow in zip(struck, since, blows, strict=True)),
            *(it.stream(t, 0.8 + 0.5 * rhythm.held(BASS, t)) for it in splashing),
            Prop(rotor, frame, fans @ placed(bank=0.7 * rhythm.clock(t)), reflected=False),
            *factory_effects.pendants(lamp_row, lerp(cool, 1, 0.35), 0.7 + 0.7 * notes),
            *factory_effects.beacons(warning, 1.6 * rhythm.clock(t), rhythm.accent(HIGH, t)),
            *(
                factory_effects.steam(
                    at + vectors(-0.8, 0, 2.5), 0.5 * lerp(MELT, cool, 0.4), 0.5 + 0.5 * rhythm.held(CHORD, t)
                )
                for at in hammers
            ),
            lamps((-6.6, 0, 2.0), 2.6 * MELT * (1 + 0.08 * rhythm.accent(LOW, t)), 3.6, scatter=0.3),
            lamps(pivots + vectors(-3.5, 0, 1), cool, 3, scatter=2.5, on_surfaces=False),
        ]

    through_fan = rng.chance("through the fan", 0.6)
    return Hall(
        parts=parts,
        moving=moving,
        opening=fan_at + vectors(0, 0, 0.9) if through_fan else shed.window(side),
        shafts=0.0025 if through_fan else 0.0018,
        mirror=0.25,
    )
