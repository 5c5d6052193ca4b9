"""A metal show: walls of amplifiers, a high drum riser, an iron emblem against smoke, and fire."""

from functools import cache

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.lines import SIDES, rods, slung, upright_arc
from songstage.engine.locations.parts.venues import backline, pyrotechnics, rigging, stage_lights
from songstage.engine.locations.parts.venues.audience import audience, standing_room
from songstage.engine.locations.parts.venues.drum_kit import drum_kit
from songstage.engine.locations.parts.venues.hardware import ALLOY, EMITTER, lit, shadowless
from songstage.engine.locations.parts.venues.show import (
    WHITE,
    Gels,
    back_light,
    dark_hall,
    follow_spot,
    venue,
)
from songstage.engine.locations.parts.venues.stage_arena import stands
from songstage.engine.locations.parts.venues.stage_views import FRONT, MARKS, PIT, stage_vantages
from songstage.engine.locations.place import Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import noise
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import aimed, placed, vectors

# The x and y of the flames on one side.
JETS = [(-2.9, 3.3), (0.4, 5.6)], [(-2.9, 2.6), (-2.6, 4.0), (-2.0, 5.6)], [(-3.0, 4.4)]


def emblem(site: Site) -> Mesh:
    """A ring or a polygon of iron that faces x, with wings of blades, horns or a crown of thorns."""
    along = np.linspace(0, 1, 10)
    sides, size = site.rng.pick("ring", ((48, 1.0), (3, 1.9), (4, 1.35), (6, 1.12)))
    corners = upright_arc([1.9 * size, 2.2 * size], np.pi / 2, np.pi / 2 + TAU, sides + 1)
    ring = rods(corners[0, :-1], corners[0, 1:], 0.06, 6) + rods(corners[1, :-1], corners[1, 1:], 0.13, 6)
    style = site.rng.pick("emblem", ("wings", "horns", "thorns"))
    if style == "wings":
        angle, length, bend = np.linspace(-0.15, 1.0, 8), np.linspace(2.2, 5.0, 8), -0.3
    elif style == "horns":
        angle, length, bend = np.array([0.0, 0.35, 0.75]), np.array([2.4, 3.4, 4.2]), 0.75
    else:
        angle, length, bend = np.linspace(-0.2, 1.47, 10), np.resize([3.2, 1.5], 10), 0.0
    turn, out = (
        angle[:, None] + bend * along**2,
        2.15 + length[:, None] * along * (1 - 0.3 * abs(bend) * along),
    )
    width = np.sqrt(0.35 / len(angle)) * (1 - along) ** 0.8 * (1 + 1.6 * along)
    blades = shapes.tube(vectors(0, out * np.cos(turn), out * np.sin(turn)), width, 4)
    return ring + blades.placed(stretch=vectors(0.6, SIDES, 1))


def metal_show(site: Site) -> Place:
    rng, gels, vantages = site.rng, Gels.of(site), stage_vantages(site)
    centre, side = np.array([-6.8, 0, 2.5]), rng.sign("key side")
    smoke = shapes.surface(
        centre + vectors(-0.5, np.linspace(-12, 12, 41), np.linspace(-2.5, 8, 24)[:, None])
    )
    out = np.linalg.norm((smoke.points - centre) * (0, 0.7, 1), axis=1, keepdims=True)
    smoke = smoke.tinted(
        lerp(gels.accent, gels.beam, smoothstep(2.4, 0.5, out))
        * smoothstep(8.5, 0.5, out) ** 4
        * smoothstep(-0.3, 2, smoke.points[:, 2:])
    )
    backdrop = EMITTER.but(texture=_smoke(), size=11, flow=(0.004, 0.02))

    column = np.arange(6)[:, None]
    splay = rng.uniform("splay", 0.15, 0.45)
    walls = placed(
        vectors(-4.6 + 0.82 * np.sin(splay) * column, (2.5 + 0.82 * np.cos(splay) * column) * SIDES, 0),
        heading=-splay * SIDES,
    )
    heights = rng.pick(
        "wall", ((2, 2, 3, 3, 4, 4), (3, 3, 3, 3, 3, 3), (2, 3, 2, 3, 2, 3), (4, 3, 3, 2, 2, 1))
    )
    kit = placed((-4.9, 0, 0))
    drums = kit @ placed((0, 0, 1.0), scale=1.2)
    racks = vectors(
        np.array([[-4.6], [-3.2]]),
        np.outer([4.2, 7.6], SIDES),
        np.array(rng.pick("racks", ([7.0, 5.9], [5.2, 6.8], [4.6, 4.6])))[:, None],
    ).reshape(-1, 3)
    beam = vectors(-2.6, np.linspace(-9, 9, 9), 7.9)
    x, y = np.array(rng.pick("jets", JETS)).T
    jets = vectors(x[:, None], np.outer(y, SIDES), 0.25).reshape(-1, 3)
    fittings = [
        *backline.deck(-7.5, FRONT, 11, PIT, backline.gloss(0.16, 1.2), 0.7 * gels.accent),
        *stands(site, gels),
        lambda cue: [lit(smoke, np.eye(4), 1.0, 1.3 + 0.2 * cue.chord, backdrop)],
        shadowless(emblem(site), ALLOY, placed(centre, scale=rng.uniform("emblem size", 0.9, 1.3)), 0.08),
        *backline.riser(kit @ placed((-0.4, 0, 0)), (2.0, 3.6, 1.0), 3, gels.accent),
        *drum_kit(drums, np.full(3, 0.02), 0.3 * gels.accent, kicks=2),
        *backline.amp_stacks(walls, np.repeat(heights, 2)),
        *backline.guitars(placed(vectors(-1.6, 4.9 * SIDES, 0), heading=-0.4 * SIDES), np.full(3, 0.7)),
        *backline.monitors(vectors(2.5, [-5.0, -3.3, 3.3, 5.0], 0), rng),
        backline.microphones(vectors(1.5, 4.2 * SIDES, 0)),
        rigging.trusses(beam),
        rigging.chains(slung(beam[[0, 1, 5, 6]], beam[[2, 3, 7, 8]], 2.0, 34)),
        shadowless(rods(racks, racks + vectors(0, 0, 6), 0.02, 3), ALLOY, placed(), 0.2),
        *stage_lights.blinders(aimed(racks, (5, 0, 0), bank=-0.25 * np.sign(racks[:, 1])), 3, 6),
        *stage_lights.moving_heads(
            site, shapes.curve(beam[1:-1], 8) - (0, 0, 0.6), (0.05, 0, -1), [WHITE], 0.5, 0.045
        ),
        *stage_lights.moving_heads(
            site, vectors(-5.6, [-7, -5.2, -3.4, 3.4, 5.2, 7], 2.2), (0.15, 0, 1), [gels.accent], 1.5
        ),
        *pyrotechnics.flames(site, jets, 3.4),
        pyrotechnics.embers(site, 8),
        *pyrotechnics.spark_rain(site, -2.6, 8, 7.7),
        audience(
            site,
            standing_room(rng, (FRONT + 0.9, -6), (9.5, 6), PIT, 0.8),
            vantages,
            hands=("horns", "horns", "fist"),
            phones=0.03,
            eagerness=1.15,
        ),
        follow_spot((8, -5 * side, 9)),
        lambda cue: [
            lamps(vectors(-1.9, 4.0 * SIDES, 1.4), (1.5 + 0.4 * cue.kick) * pyrotechnics.FIRE, 2.0, scatter=0)
        ],
        back_light((-3.2, 2.2 * side, 7.4), WHITE, 0.22),
        spots((1, 0, 4.5), (6.5, 0, 0.3), 1.0 * gels.accent, 1.0, scatter=0),
    ]
    hall = dark_hall(site, 1.3 * lerp(gels.beam, WHITE, 0.5), 0.6 * gels.wash)
    return venue(
        site,
        fittings,
        **hall,
        key_azimuth=2.6 * side,
        vantages=vantages,
        marks=MARKS,
        drums=drums,
        mirror=0.35,
        shadow_radius=13,
    )


@cache
def _smoke() -> Texture:
    return Texture.of(np.exp(0.45 * (noise("smoke", 3, 1.9) - abs(noise("billows", 5, 1.9)))))
