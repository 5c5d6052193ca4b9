"""An engine hall: trains of gears, engines that drive flywheels, and a great dial or a round window."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LEAD, LOW, MID
from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts import fittings, furnishings, ironwork
from songstage.engine.locations.parts.candles import FLAME
from songstage.engine.locations.parts.hall import FROM_BEHIND, SIDES, SUNLIGHT, Hall, cool_hue, key_hue, key_side, lead_note, sky_colour
from songstage.engine.locations.parts.ironwork import bars, iron, pipe, riveted
from songstage.engine.locations.parts.shed import END, Shed
from songstage.engine.locations.parts.tracery import circle
from songstage.engine.locations.place import Part, Vantage
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import aimed, placed, vectors

TOOTH = 0.062  # metres of a gear's radius for each of its teeth
SIZES = (12, 18, 26, 36)  # in teeth
HOURS = ("XII", "I", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI")
FLYWHEEL, CRANK, ROD = 2.3, 0.7, 2.3  # two radii and a length


@dataclass(frozen=True)
class Gears:
    """Gears that face x and mesh with their neighbours."""

    at: NDArray[np.float64]
    teeth: NDArray[np.intp]
    phase: NDArray[np.float64]  # radians
    rate: NDArray[np.float64]  # radians for each tooth that passes

    @staticmethod
    def trains(rng: Rng, starts: NDArray[np.float64], count: int) -> "Gears":
        """A train of `count` from each of `starts`, which climbs in a zigzag."""
        rows = []
        for train, at in enumerate(starts):
            teeth, phase, sense = rng.pick(f"first {train}", SIZES[2:]), 0.0, 1
            for index in range(count):
                rows.append((at, teeth, phase, sense * TAU / teeth))
                driven = rng.pick(f"teeth {train} {index}", SIZES[2:] if index % 2 else SIZES[:2])
                lean = rng.uniform(f"lean {train} {index}", 0.2, 0.8) * (-1 if index < 1 else 0.6) * np.sign(at[1])
                toward = TAU / 4 + lean
                at = at + TOOTH * (teeth + driven) * vectors(0, np.cos(toward), np.sin(toward))
                phase = toward + np.pi + (np.pi - (phase - toward) * teeth) / driven
                teeth, sense = driven, -sense
        return Gears(*(np.array(it) for it in zip(*rows, strict=True)))


def engine_hall(site: Site) -> Hall:
    rng, rhythm, side = site.rng, site.rhythm, key_side(site)
    shed, cool, key = Shed.drawn(rng), cool_hue(site), key_hue(site)
    dial, spokes = rng.uniform("dial", 5.2, 5.9), rng.pick("spokes", (4, 5, 6))
    is_clock = rng.chance("clock", 0.55)  # otherwise, a great gear turns before a round window
    centre = np.array([-END, 0, dial + 0.7])
    dials = placed(centre * vectors(-SIDES, 1, 1), heading=[0, np.pi], scale=dial)
    frame = iron(rng.pick("paint", ((0.03, 0.09, 0.07), (0.14, 0.03, 0.025), (0.05, 0.055, 0.07))))
    brass = materials.brushed((0.8, 0.5, 0.19)).but(roughness=0.36, metal=0.75)
    steel = materials.brushed((0.45, 0.46, 0.5)).but(metal=0.8)
    gears = Gears.trains(rng, vectors([[-11.5], [-7.6], [10.5]], np.array([[5.8], [4.9], [4.9]]) * SIDES, 1.2).reshape(-1, 3), 5)
    metals = lerp(1, np.array([0.75, 0.55, 0.6]), rng.field("metal", np.arange(len(gears.at)))[:, None].round())
    axles = vectors(rng.uniform("engines", -0.4, 0.8), 4.7 * SIDES, 1.75)
    engines = placed(axles, stretch=vectors(-1, SIDES, 1))
    face = shapes.lathe([(1, 0), (0.6, 0), (0, 0)], 48).placed((-0.06, 0, 0), pitch=-TAU / 4)
    face = face.tinted(lerp(2.0 * lerp(SUNLIGHT, key, 0.5), 0.5 * key**2, np.linalg.norm(face.points, axis=1)[:, None] ** 1.5))
    parts: list[Part] = [
        *shed.props(rng, materials.masonry((0.075, 0.06, 0.06), 0.16), frame, sky_colour(site), [circle(dial) + centre[1:]]),
        Prop(shapes.plane(2 * END, 20), ironwork.wet_plates((0.05, 0.045, 0.04)).but(roughness=0.15), reflected=False, casts_shadow=False),
        Prop(_gear(36, spokes), brass.but(roughness=0.2), placed((0, 0, -0.1), pitch=TAU / 4), 0.2, reflected=False, casts_shadow=False),
        Prop(_dial() if is_clock else _wheel_window(), iron((0.02, 0.02, 0.02)), dials),
        Prop(face, Material((0.1, 0.1, 0.1), 1, glow=9), dials, casts_shadow=False),
        Prop(bars(gears.at + (0.3, 0, 0), gears.at - (0.7, 0, 0), 0.12, 8) + shapes.sphere(0.2, 10).placed(gears.at + (0.25, 0, 0)), steel, reflected=False),
        Prop(bars(gears.at - (0.6, 0, 0), vectors(gears.at[:, 0] - 0.6, shed.half * np.sign(gears.at[:, 1]), gears.at[:, 2]), 0.16), frame, reflected=False),
        Prop(_engine_bed().transformed(engines), riveted(frame.colour, 1.2)),
        Prop(_engine_trim().transformed(engines), brass),
        *ironwork.hanging_chains(vectors([4.4, -6, 3.0], np.array([3.0, 2.9, -3.4]) * side, [2.8, 4, 3.2]), shed.height),
        lamps(vectors(-5, 3.0 * SIDES, 5.0), 2.2 * lerp(FLAME, 1, 0.06), 2.4, scatter=0),
        lamps(vectors(2.2, 3.0 * SIDES, 4.2), 3 * cool, 2.0, scatter=0),
    ]
    lamp_row = vectors([[-5.5], [-0.5], [4.5]], 3.3 * SIDES, 5.0).reshape(-1, 3)
    hand = shapes.slab([[(0, -0.25), (0.035, -0.2), (0.012, 0), (0.016, 0.6), (0.06, 0.68), (0, 0.9), (-0.06, 0.68), (-0.016, 0.6), (-0.012, 0), (-0.035, -0.2)]], 0.01)
    bob = shapes.sphere(0.75, 24).placed(stretch=(0.25, 1, 1)) + furnishings.sunburst(1.15, 24) + bars(vectors(0, [-0.12, 0, 0.12], 0), vectors(0, [-0.12, 0, 0.12], 9), 0.03)
    bob = bob.placed((0, 0, -9))
    piston = shapes.cylinder(0.09, 1.6, 8) + shapes.cylinder(0.27, 0.3, 12).placed((0, 0, 1.6))
    pistons = axles[:, None] - vectors(4.6 + 0.85 * np.arange(3), 0, 0)
    rod = shapes.box((1, 0.1, 0.16), 0.03).placed((0.5, 0, -0.08))
    start = rng.uniform("time", 0, 12 * TAU)

    def clock_parts(t: float) -> list[Part]:
        hands = placed((0.05, 0, 0), bank=(start + TAU * rhythm.step(t) / 240) / np.array([1, 12]), scale=[1, 0.66])
        swing = placed((-9.2, 0, 14), bank=0.24 * np.sin(TAU * rhythm.count(t) / 8))
        return [Prop(hand, iron((0.02, 0.02, 0.02)), dials[:, None] @ hands), Prop(bob, brass, swing)]

    def great_gears(t: float) -> list[Part]:
        turns = 0.03 * rhythm.step(t) * np.array([1, -1.6, -1.6])
        at = vectors([0.35, 0.25, 0.5], side * np.array([0.3, -0.62, -0.1]), [0.25, -0.2, 0.95])
        return [Prop(_gear(52, spokes + 2), brass, dials[:, None] @ placed(at, bank=turns, scale=[0.2, 0.125, 0.125]), 0.4)]

    def moving(t: float) -> list[Part]:
        step = rhythm.step(t)
        turns, crank = gears.phase + 0.5 * step * gears.rate, TAU * rhythm.count(t) / 8 + np.array([0, 1.6])
        pins = axles + vectors(CRANK * np.cos(crank), -0.35 * SIDES, CRANK * np.sin(crank))
        heads = vectors(pins[:, 0] - np.sqrt(ROD**2 - (pins[:, 2] - axles[:, 2]) ** 2), pins[:, 1], axles[:, 2])
        blows = np.array([rhythm.stroke(band, t) for band in (LOW, MID, HIGH)])
        notes = lead_note(site, t, len(lamp_row))
        poses = placed(gears.at, bank=turns)
        return [
            *(Prop(_gear(size, spokes), brass, poses[gears.teeth == size], metals[gears.teeth == size], reflected=False) for size in np.unique(gears.teeth)),
            Prop(_flywheel(), steel.but(roughness=0.3, texture=None), placed(axles, heading=TAU / 4, bank=-crank)),
            Prop(rod, steel, aimed(np.stack([pins, heads]), np.stack([heads, heads - (1, 0, 0)]), stretch=(ROD, 1, 1)), casts_shadow=False),
            Prop(piston, steel, placed(pistons - vectors(0, 0, 0.3 + 0.6 * blows)), casts_shadow=False),
            *(clock_parts(t) if is_clock else great_gears(t)),
            *fittings.pendants(lamp_row, lerp(FLAME, 1, 0.15), 0.7 + 0.7 * notes),
            *(fittings.steam(at + (-3.6, 0, 0.5), 0.5 * lerp(cool, 1, 0.3), 0.5 + 0.5 * rhythm.held(part, t)) for at, part in zip(axles, (BASS, CHORD), strict=True)),
        ]

    return Hall(
        parts=parts,
        moving=moving,
        opening=centre + (0, 0.25 * dial * side, 0.45 * dial),
        key_power=0.5,
        shafts=0.0013,
        mirror=0.2,
        vantages=[FROM_BEHIND, Vantage("wide", (9.6, -0.6, 0.8), (9.6, 0.6, 0.9), 0.4, (0, -0.72))],
    )


def _spoked(rim: NDArray[np.float64], inner: float, spokes: int, thickness: float, curl: float) -> Mesh:
    """A wheel that faces x, whose spokes reach out to `inner`."""
    out = np.array([0.26, 0.26, 0.26, 0.5, 0.75, 1, 1, 1, 1, 1, 1, 0.75, 0.5])
    across = np.array([1, 0, -1, -1, -1, -1, -0.6, -0.2, 0.2, 0.6, 1, 1, 1])
    turn = across * (np.pi / spokes - 0.065 / out) + curl * out**2 + TAU * np.arange(spokes)[:, None] / spokes
    return shapes.slab([rim, *(inner * out[:, None] * np.stack([np.cos(turn), np.sin(turn)], axis=-1))], thickness)


@cache
def _gear(teeth: int, spokes: int) -> Mesh:
    turn = TAU * (np.arange(teeth)[:, None] + (-0.3, -0.13, 0.13, 0.3)).ravel() / teeth
    out = TOOTH * (teeth + np.resize([-2.0, 1.7, 1.7, -2.0], 4 * teeth))
    return _spoked(out[:, None] * np.column_stack([np.cos(turn), np.sin(turn)]), TOOTH * (0.88 * teeth - 3), spokes, 0.22, 0.5 * (spokes % 2))


@cache
def _flywheel() -> Mesh:
    """It faces x."""
    section = [(-0.3, -0.1), (-0.24, -0.2), (-0.05, -0.22), (0, -0.17), (0, 0.17), (-0.05, 0.22), (-0.24, 0.2), (-0.3, 0.1), (-0.3, -0.1)]
    rim = shapes.lathe(np.add(section, (FLYWHEEL, 0)), 56)
    bolts = shapes.cylinder(0.05, 0.52, 5).placed(shapes.arc(FLYWHEEL - 0.15, 0, TAU, 21)[1:] - (0, 0, 0.26))
    hub = shapes.lathe([(0, -0.4), (0.2, -0.4), (0.42, -0.2), (0.42, 0.2), (0.2, 0.4), (0, 0.4)], 14)
    bend = shapes.curve([(0.3, 0, 0), (0.9, 0.16, 0), (1.5, 0.1, 0), (FLYWHEEL - 0.2, -0.25, 0)], 7)
    spokes = shapes.tube(bend, np.linspace(0.13, 0.08, 7), 6).placed(heading=TAU * np.arange(7) / 7)
    return (rim + spokes.tinted(0.3) + (bolts + hub).tinted((1.7, 1.05, 0.35))).placed(pitch=TAU / 4)


def _engine_bed() -> Mesh:
    """About a flywheel's axle: its bearing, a cylinder toward x, and a bank of three upright ones."""
    bed = shapes.box((5.2, 1.3, 0.9), 0.06).placed((4.6, 0, -1.75))
    bearing = shapes.slab([[(1, -1.75), (0.25, 0.25), (-0.25, 0.25), (-1, -1.75)]], 0.3).placed((0, 0.5, 0), heading=TAU / 4)
    cylinder = shapes.lathe([(0, 0), (0.6, 0), (0.6, 1.2), (0.3, 1.4), (0, 1.45)], 20).placed((2.7, -0.2, -0.15), pitch=-TAU / 4)
    uprights = shapes.lathe([(0.36, -0.85), (0.3, -0.7), (0.3, 0.3), (0, 0.36)], 14).placed(vectors(4.6 + 0.85 * np.arange(3), 0, 0))
    return bed + bearing + cylinder + uprights


def _engine_trim() -> Mesh:
    bands = shapes.torus(0.61, 0.04, 20, 4).placed(vectors([2.75, 3.3, 3.85], -0.2, -0.15), pitch=TAU / 4)
    collars = shapes.torus(0.32, 0.05, 14, 4).placed(vectors(4.6 + 0.85 * np.arange(3), 0, [[-0.6], [0.28]]))
    return bands + collars + pipe([(3.4, -0.2, 0.3), (3.4, -0.2, 1.5), (3.4, 4, 1.5)], 0.13, 8)


@cache
def _wheel_window() -> Mesh:
    """The glazing bars of a window of radius 1."""
    rings = joined(shapes.torus(radius, 0.05 if radius > 1 else 0.007, 64, 4) for radius in (0.2, 0.4, 0.6, 0.8, 1.02))
    return rings.placed(pitch=TAU / 4) + bars((0, 0, 0.2), (0, 0, 1), 0.006).placed(bank=TAU * np.arange(24) / 24)


@cache
def _dial() -> Mesh:
    """The ironwork of a dial of radius 1, with its numerals."""
    rings = joined(shapes.torus(radius, thick, 64, 4) for radius, thick in ((1.02, 0.05), (0.92, 0.008), (0.88, 0.012), (0.62, 0.016), (0.58, 0.006), (0.16, 0.012)))
    minutes = bars((0, 0, 0.92), (0, 0, 1), 0.007).placed(bank=TAU * np.arange(60) / 60)
    petal = shapes.torus(0.21, 0.005, 16, 3).placed((0, 0, 0.37), pitch=TAU / 4).placed(bank=TAU * np.arange(12) / 12)
    strokes = {"I": [(0, 0)], "V": [(0, -0.035), (0, 0.035)], "X": [(-0.035, 0.035), (0.035, -0.035)]}
    numerals = []
    for hour, letters in enumerate(HOURS):
        widths = np.array([0.042 if it == "I" else 0.095 for it in letters])
        middles = widths.cumsum() - widths / 2 - widths.sum() / 2
        ends = np.concatenate([np.add(strokes[it], y) for it, y in zip(letters, middles, strict=True)])
        numerals.append(shapes.tube(vectors(0, ends, [0.63, 0.87]), 0.012, 4).placed(bank=-TAU * hour / 12))
    return joined([rings.placed(pitch=TAU / 4), minutes, petal, *numerals])
