"""A steelworks: a ladle that pours, channels of melt, a furnace, and two drop hammers."""

from functools import cache

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, KICK, LEAD, LOW, MID, SNARE
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts import fittings, ironwork
from songstage.engine.locations.parts.fittings import MELT, Sparks
from songstage.engine.locations.parts.hall import SIDES, Hall, cool_hue, key_side, lead_note, sky_colour
from songstage.engine.locations.parts.ironwork import bars, iron, lattice, pipe, riveted
from songstage.engine.locations.parts.shed import END, Shed
from songstage.engine.locations.parts.tracery import circle, moulding, opening, rectangle
from songstage.engine.locations.place import Part, Vantage
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.noise import gap_between_cells
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import apply, placed, vectors

LIP = np.array([0.0, 1.75, 1.5])  # of a ladle, from its pivot
CHANNEL = 3.15  # the distance of each from the x axis
FAN = 2.3  # its radius


def steelworks(site: Site) -> Hall:
    rng, rhythm, side, tension = site.rng, site.rhythm, key_side(site), site.shot.tension
    shed, cool = Shed.drawn(rng), cool_hue(site)
    frame = iron(lerp(np.array([0.1, 0.1, 0.11]), site.shade(0.42, 0.04), 0.5))
    ladle_sides = rng.pick("ladles", (np.array([-side]), np.array([-side]), SIDES))
    pivots = vectors(-7.2, (3.2 if len(ladle_sides) == 1 else 4.2) * ladle_sides, rng.uniform("ladle", 5.6, 6.3))
    ladles = placed(pivots, heading=np.pi * (ladle_sides > 0), bank=-0.85, scale=1.15)
    lips = apply(ladles, LIP)
    streams, splashes = _streams(lips, -ladle_sides)
    fan_at = np.array([-END, 3.6 * side, shed.height - 4.2])
    fans = placed(fan_at * vectors(-SIDES, -SIDES, 1), heading=[0, np.pi], scale=FAN)
    hammers = vectors(rng.uniform("hammers", -2.6, -1.2) + np.array([0, -0.8]), 5.0 * SIDES, 0)
    molten = Material(0.25 * MELT, roughness=1, glow=22, texture=_crust(), size=2.2, flow=(0, -0.1))
    hooks = vectors([4.4, -3.6, 2.0, -5.0, 5.6], np.array([3.0, 2.6, -3.3, 4.2, -3.4]) * side, [2.6, 3.8, 3.3, 4.6, 2.2])
    crane = lattice(2 * shed.half, 1.1, 0.14).placed(vectors([-7, -8.2], shed.half, 10.6), bank=TAU / 4)
    rotor, housing = ironwork.fan()
    parts: list[Part] = [
        *shed.props(rng, riveted((0.08, 0.08, 0.09), 4), frame, sky_colour(site), [circle(FAN) + fan_at[1:]]),
        Prop(shapes.plane(2 * END, 20), ironwork.wet_plates((0.07, 0.068, 0.07)), reflected=False, casts_shadow=False),
        Prop(_ladle(), riveted((0.16, 0.15, 0.15), 1.6), ladles),
        Prop(shapes.lathe([(1.56, 1.42), (1.5, 1.58), (0, 1.56)], 32), molten, ladles, casts_shadow=False),
        Prop(_yoke(), frame, placed(pivots, scale=1.15), reflected=False),
        Prop(crane, iron((0.4, 0.24, 0.03)), reflected=False),
        Prop(streams, Material((0.25, 0.1, 0.02), 1, glow=34, texture=_threads(), size=(1, 4), flow=(0, -1.2)), casts_shadow=False),
        *_channels(molten),
        *_furnaces(site, molten),
        Prop(_hammer_frame(), riveted(frame.colour, 1.2), placed(hammers)),
        Prop(housing, frame, fans),
        Prop(shapes.card(2.2, 2.2).placed((-0.3, 0, -1.1)), materials.glowing(cool, 1).but(colour=0.15 * sky_colour(site), glow=10), fans, casts_shadow=False),
        *ironwork.hanging_chains(hooks, shed.height),
        Particles(round(lerp(150, 420, tension)), (-12, -6, 0), (7, 6, 9), 9 * MELT, 0.006, (0.25, 0.1, 0.9), 0.3, 0.06),
        lamps(vectors(2.5, CHANNEL * SIDES, 0.5), 0.9 * MELT, 2.0, scatter=0.25),
    ]
    splashing = [Sparks(rng, at, 380 // len(splashes), lerp(7.5, 10, tension)) for at in splashes]
    struck = [Sparks(rng.fork("hammer"), at + (0, 0, 1.05), 40, 6.5) for at in hammers]
    ram = shapes.box((0.8, 0.8, 0.8), 0.05) + shapes.cylinder(0.13, 2.6, 10)
    billet = shapes.box((1.5, 0.42, 0.16), 0.05)
    lamp_row = vectors([[-10], [-1], [5]], (shed.half - 2.9) * SIDES, 6.6).reshape(-1, 3)
    warning = vectors([-5, -5, -10], np.array([1, -1, side]) * (shed.half - 2.3), [3.2, 3.2, 8])

    def moving(t: float) -> list[Part]:
        blows = np.array([rhythm.stroke(LOW, t), rhythm.stroke(MID, t)])
        notes = lead_note(site, t, len(lamp_row))
        since = [rhythm.signals.count(part, t) % 1 for part in (KICK, SNARE)]
        return [
            Prop(ram, ironwork.striped(), placed(hammers + vectors(0, 0, lerp(2.1, 1.12, smoothstep(0, 0.7, blows)))), casts_shadow=False),
            Prop(billet, materials.glowing(MELT, 3.5), placed(hammers + (0, 0, 0.96)), glow=1 + 2 * blows, casts_shadow=False),
            *(it.burst(share, np.sqrt(blow)) for it, share, blow in zip(struck, since, blows, strict=True)),
            *(it.stream(t, 0.8 + 0.5 * rhythm.held(BASS, t)) for it in splashing),
            Prop(rotor, frame, fans @ placed(bank=0.7 * rhythm.clock(t)), reflected=False),
            *fittings.pendants(lamp_row, lerp(cool, 1, 0.35), 0.7 + 0.7 * notes),
            *fittings.beacons(warning, 1.6 * rhythm.clock(t), rhythm.accent(HIGH, t)),
            *(fittings.steam(at + (-0.8, 0, 2.5), 0.5 * lerp(MELT, cool, 0.4), 0.5 + 0.5 * rhythm.held(CHORD, t)) for at in hammers),
            lamps((-6.6, 0, 2.0), 2.6 * MELT * (1 + 0.08 * rhythm.accent(LOW, t)), 3.6, scatter=0.3),
            lamps(hammers + (1.0, 0, 1.3), MELT * (0.9 + 0.9 * np.array([[rhythm.accent(LOW, t)], [rhythm.accent(MID, t)]])), 1.0),
            lamps((-4.2, 0, 5.2), 2.2 * MELT, 2.2, scatter=0),
            lamps(pivots + (-3.5, 0, 1), cool, 3, scatter=4, on_surfaces=False),
        ]

    through_fan = rng.chance("through the fan", 0.6)
    return Hall(
        parts=parts,
        moving=moving,
        opening=fan_at + (0, 0, 0.9) if through_fan else shed.window(side),
        shafts=0.0025 if through_fan else 0.0018,
        mirror=0.25,
        vantages=[Vantage("medium", (2.9, 2.0 * side, 0.5), (3.3, 1.0 * side, 0.5), 0.52, (0.3 * side, -0.5), 0.2), Vantage("wide", (6.0, 2.5 * side, 0.9), (7.4, 2.4 * side, 1.0), 0.52, (0.2 * side, -0.6))],
    )


def _ladle() -> Mesh:
    """About its pivot, with its spout toward y."""
    pot = shapes.lathe([(0, -1.9), (0.9, -1.85), (1.25, -1.55), (1.38, -1), (1.62, 1.3), (1.78, 1.35), (1.78, 1.55), (1.5, 1.55)], 36)
    hoops = joined(shapes.lathe([(r - 0.1, z), (r + 0.1, z), (r + 0.1, z + 0.22), (r - 0.1, z + 0.22)], 36) for r, z in ((1.45, -0.6), (1.55, 0.4)))
    ribs = shapes.box((0.2, 0.08, 0.9)).placed((1.5, 0, -0.45)).placed(heading=TAU * np.arange(14) / 14)
    return pot + hoops + ribs + shapes.cylinder(0.3, 3.9, 12).placed((1.95, 0, 0), pitch=TAU / 4)


def _yoke() -> Mesh:
    hook = shapes.slab([[*(circle(0.55, 12)[6:] * 1), (0.55, 0), (0.2, 1.2), (0.2, 3.2), (-0.2, 3.2), (-0.2, 1.2)]], 0.16)
    ropes = bars(vectors([[-0.6], [0.6]], 0.15 * SIDES, 3.3), vectors([[-0.6], [0.6]], 0.5 * SIDES, 6), 0.035)
    return hook.placed(vectors(1.85 * SIDES, 0, 0)) + shapes.box((4, 0.5, 0.5)).placed((0, 0, 2.9)) + ropes


def _streams(lips: np.ndarray, toward: np.ndarray) -> tuple[Mesh, np.ndarray]:
    """The melt that falls from each lip, and where it lands."""
    share = np.linspace(0, 1, 14)
    paths = lips[:, None] + vectors(0, toward[:, None] * (0.75 * share - 0.25), 0.15 - (lips[:, 2:] - 0.3) * (0.15 * share + 0.85 * share**2))
    mesh = shapes.tube(paths, 0.1 + 0.2 * (1 - share) ** 2 + 0.2 * share**20, 8)
    return mesh.swaying(0.03), paths[:, -1]


def _channels(molten: Material) -> list[Prop]:
    """A basin under the ladle, and a channel from it down each side."""
    corners = [(-7.4, 1.2), (-6.2, 2.3), (-4.6, CHANNEL - 0.1), (-2, CHANNEL), (2, CHANNEL), (7, CHANNEL), (END, CHANNEL)]
    x, y = shapes.curve(corners, 20).T[..., None]
    run = shapes.surface(vectors(x, y + 0.42 * -SIDES, 0.03)).placed(stretch=vectors(1, SIDES, 1))
    kerbs = shapes.tube(vectors(x.T, y.T + 0.5 * SIDES[:, None], 0), 0.085, 6).placed(stretch=vectors(1, SIDES, 1))
    basin = shapes.lathe([(2.25, 0), (2.25, 0.3), (2.1, 0.42), (1.9, 0.42), (1.85, 0.2)], 32).placed((-7.6, 0, 0))
    pool = shapes.lathe([(1.9, 0.36), (0, 0.5)], 24).placed((-7.6, 0, 0))
    grate = shapes.box((0.07, 1.15, 0.08)).placed(vectors(np.add.outer([-1.5, 3.5, 8.5], 0.17 * np.arange(7))[..., None], CHANNEL * SIDES, 0.04))
    stripes = shapes.plane(13, 0.22).placed(vectors(3.5, (CHANNEL - 0.85) * SIDES, 0.004))
    return [
        Prop(run + pool.mapped(pool.points[:, :2]), molten, casts_shadow=False),
        Prop(kerbs + basin + grate, iron((0.05, 0.045, 0.045))),
        Prop(stripes, ironwork.striped().but(roughness=0.3), reflected=False, casts_shadow=False),
    ]


def _furnaces(site: Site, molten: Material) -> list[Prop]:
    """A row of barred mouths at each end, and a stove with its ducts behind the ladle."""
    count, side = site.rng.pick("mouths", (3, 5)), key_side(site)
    half = 3.6 / count
    mouths = [opening(half, 0.5, 2.6, 0) + (y, 0) for y in 2.7 * half * (np.arange(count) - count // 2)]
    front = joined([shapes.slab([rectangle(5.4, 0, 4.6), *mouths], 0.6), *(moulding(it, 0.14, 0.3) for it in mouths)])
    grille = shapes.box((0.08, 0.09, 4)).placed(vectors(0, np.linspace(-5, 5, 29), 0)) + shapes.box((0.1, 10, 0.12)).placed(vectors(0, 0, [1.3, 2.6]))
    fire = shapes.card(10.4, 4.2).placed((-0.4, 0, 0))
    fire = fire.mapped(fire.points[:, 1:]).tinted(lerp(np.array([1.1, 1.3, 1]), np.array([0.08, 0.02, 0]), fire.points[:, 2:] / 4.2))
    ends = placed(vectors([-12, 12.5], 0, 0), heading=[0, np.pi])
    stove = shapes.lathe([(2.3, 4.6), (2.3, 8), (2.1, 9), (1.4, 10), (0.8, 10.4), (0.8, 14)], 24).placed((-1.4, -2.4 * side, 0))
    ducts = joined(pipe([(0.2, y, 4.4), (0.2, y, z), (0.2, -8 * side, z)], 0.36) for y, z in ((0.6 * side, 7.4), (-0.6 * side, 6.4)))
    return [
        Prop(front, materials.masonry((0.045, 0.03, 0.026), 0.25), ends),
        Prop(grille + ironwork.catwalk(11).placed((0.8, 0, 4.7)), iron((0.04, 0.04, 0.04)), ends),
        Prop(fire, molten.but(texture=_threads(), size=(3, 5), flow=(0, -0.4), glow=11), ends, casts_shadow=False),
        Prop(stove + ducts, riveted(), ends, reflected=False),
    ]


def _hammer_frame() -> Mesh:
    """An arch over an anvil, which carries a steam cylinder."""
    leg = np.array([(1.35, 0), (1.25, 1.2), (0.9, 2.6), (0.7, 3.5), (-0.7, 3.5), (-0.9, 2.6), (-1.25, 1.2), (-1.35, 0)])
    frame = shapes.slab([[*leg, *opening(0.72, 0, 2.1, 0.2, 4)[::-1]]], 0.6)
    cylinder = shapes.lathe([(0.62, 3.5), (0.62, 3.65), (0.46, 3.7), (0.46, 4.7), (0.58, 4.75), (0.58, 4.9), (0, 5.1)], 16)
    anvil = shapes.lathe([(0.75, 0), (0.7, 0.3), (0.42, 0.6), (0.55, 0.96), (0, 0.96)], 8)
    return frame + cylinder + anvil + pipe([(0, 0, 4.3), (-1, 0, 4.3), (-1, 0, 13)], 0.13, 6)


@cache
def _crust() -> Texture:
    """Dark rafts, with brighter melt between them."""
    gaps = gap_between_cells(U + 0.02 * noise("mottle"), V + 0.02 * noise("relief", 3, 1.9), 7)
    heat = np.clip(smoothstep(0.3, 0, gaps) * 0.6 + 0.4 + 0.25 * noise("patches", 2, 2.5), 0.05, 1.2)
    return Texture.of(heat[..., None] ** np.array([2, 3.2, 4]))


@cache
def _threads() -> Texture:
    heat = np.clip(0.85 + 0.2 * noise("flames", 4, 1.8, stretch=3), 0.2, 1.3)
    return Texture.of(heat[..., None] ** np.array([1.5, 2.5, 3]))
