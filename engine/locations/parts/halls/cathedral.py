"""A gothic cathedral, which ends in a rose window or in an apse of glass."""

import numpy as np

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LOW, MID
from songstage.engine.easing import lerp
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.halls import furnishings, stained_glass
from songstage.engine.locations.parts.halls.candles import (
    BRASS,
    FLAME,
    Candles,
    candelabrum,
    clusters,
    copied,
    corona,
)
from songstage.engine.locations.parts.halls.gothic import AISLE, STONES, Church
from songstage.engine.locations.parts.halls.hall import (
    Hall,
    cool_hue,
    key_side,
    lead_note,
)
from songstage.engine.locations.parts.halls.tracery import moulding
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import opening, rectangle
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, placed, vectors

ALTAR = -10.5  # its x
PLATFORM = 0.9  # its height
PIPES = 12  # in each rank of the organ


def cathedral(site: Site) -> Hall:
    rng, rhythm, side = site.rng, site.rhythm, key_side(site)
    church = Church.drawn(rng)
    apse = rng.chance("apse", 0.4)
    stone = materials.masonry(rng.pick("stone", STONES), 0.34)
    cloth = 0.3 * at_peak(site.accent(0.5, 0.2))

    stands = vectors([[4.6], [-2.4], [-6.4]], (church.half - np.array([[1.35], [1.2], [1.9]])) * SIDES, 0)
    hoops = vectors([[-0.5], [2 * church.bay]], 3.0 * SIDES, 4.7)
    (stand, on_stand), (hoop, on_hoop) = candelabrum(), corona()
    on_steps = vectors(
        -7.7 - 0.45 * np.arange(5)[:, None], np.linspace(1.7, 3.6, 5), 0.18 * np.arange(1, 6)[:, None]
    )
    at_piers = vectors(church.piers[2:6, None] + 0.9, (church.half - 1.1) * SIDES, 0)
    on_floor = np.concatenate(
        [clusters(rng, at_piers, 7, 0.4), clusters(rng, [on_steps, on_steps * (1, -1, 1)], 1, 0.2)]
    )
    on_altar = vectors(ALTAR, np.linspace(-1.3, 1.3, 12), PLATFORM + 1.05)
    standing, hanging = Candles(site, copied(on_stand, stands)), Candles(site, copied(on_hoop, hoops), 0.25)
    low, altar = Candles(site, on_floor, 0.42, 0.04), Candles(site, on_altar, 0.7)
    pipe, mouth, pipe_poses = _organ(church)
    sunburst = furnishings.sunburst(1.3, 32)

    parts: list[Part] = [
        *_stonework(church, stone, apse),
        *_glazing(site, church, apse),
        *_sanctuary(church, cloth),
        furnishings.paved_floor(rng.pick("paving", furnishings.PAVINGS), (0.3, 0.28, 0.25)),
        *furnishings.inlaid_star(2.3, rng.pick("star", (8, 12, 16)), (0.2, 0.16, 0.11)),
        furnishings.banners(
            vectors(church.piers[1:3, None], (church.half - 1.1) * SIDES, church.gallery + 1.5),
            cloth,
            0.8,
            3.6,
        ),
        Prop(
            furnishings.pew(),
            materials.wood((0.1, 0.05, 0.025)),
            placed(vectors(np.arange(7.6, 12, 1.1)[:, None], 3.6 * SIDES, 0)),
            reflected=False,
        ),
        Prop(pipe, BRASS.but(metal=0.6), pipe_poses, 0.7, reflected=False),
        Prop(stand, BRASS, placed(stands), reflected=False),
        Prop(hoop, BRASS, placed(hoops), 0.4, reflected=False),
        *(it.wax() for it in (standing, hanging, low, altar)),
        lamps(
            (church.piers[0] + 2.5, 0, church.spring - 2),
            0.7 * cool_hue(site),
            4.5,
            scatter=0,
        ),
    ]

    def moving(t: float) -> list[Part]:
        kick, bass = rhythm.accent(LOW, t), rhythm.held(BASS, t)
        swing = 0.2 * np.sin(1.3 * rhythm.clock(t)) * lerp(0.4, 1, site.shot.tension)
        return [
            standing.flames(t, kick),
            hanging.flames(t, rhythm.stroke(MID, t)),
            low.flames(t, 0.6 * rhythm.stroke(HIGH, t)),
            altar.flames(t, 2.5 * lead_note(site, t, len(on_altar))),
            Prop(
                mouth,
                materials.glowing(FLAME, 5),
                pipe_poses,
                glow=np.tile(rhythm.spectrum(t)[::2] ** 2, 2) * (0.3 + rhythm.held(CHORD, t)),
                casts_shadow=False,
            ),
            Prop(
                sunburst,
                BRASS.but(glow=1.2 + bass),
                placed((ALTAR - 0.8, 0, PLATFORM + 3.0), bank=0.04 * rhythm.clock(t)),
                casts_shadow=False,
            ),
            Prop(
                furnishings.thurible(),
                BRASS,
                placed((-5.2, 0, 15.6), bank=swing),
                reflected=False,
                casts_shadow=False,
            ),
            lamps(stands[1] + vectors(0, 0, 2.1), FLAME * (1.15 + 0.2 * kick), 1.6, scatter=0.6),
            lamps((ALTAR + 1.6, 0, 2.4), 1.0 * FLAME, 2.2, scatter=0.5),
        ]

    through_rose = not apse and rng.chance("through the rose", 0.4)
    _, sill, spring = church.clerestory
    window = (-church.bay, side * church.half, lerp(sill, spring, 0.45))
    return Hall(
        parts=parts,
        moving=moving,
        opening=(church.piers[0], 0, church.rose[0]) if through_rose else window,
        shafts=0.007 if through_rose else 0.016,
        gobo=stained_glass.coloured_light(site, 7),
    )


def _apse_sides(church: Church) -> tuple[Matrices, float]:
    """The poses of an apse's five walls, and half the width of each."""
    turn, depth = np.pi * np.arange(-2, 3) / 5, church.half * np.cos(np.pi / 10)
    at = vectors(church.piers[0] - depth * np.cos(turn), -depth * np.sin(turn), 0)
    return placed(at, heading=turn), church.half * np.sin(np.pi / 10)


def _apse_window(church: Church) -> tuple[float, float, float]:
    return _apse_sides(church)[1] - 0.4, 2.2, church.spring + 1


def _ends(church: Church, apse: bool) -> Matrices:
    """The poses of the walls that have a rose."""
    return placed(vectors(church.piers[[0, -1]], 0, 0), heading=[0, np.pi])[int(apse) :]


def _stonework(church: Church, stone: Material, apse: bool) -> list[Prop]:
    middles, half = church.piers[1:] - church.bay / 2, church.bay / 2
    at_piers, at_bays = church.along_sides(church.piers), church.along_sides(middles)
    webs, ribs = church.vault()
    roof = shapes.box((AISLE, church.bay, 0.3)).placed((AISLE / 2, 0, church.gallery - 0.3))
    aisle = church.window_wall(half, 0, church.gallery, church.aisle_window) + roof
    dressed = materials.plaster(1.1 * np.asarray(stone.colour))
    overhead = [
        (church.window_wall(half, church.gallery + 1.6, church.top, church.clerestory), stone, at_bays),
        (church.arcade(), stone, at_bays),
        (church.wall_shafts(), dressed, at_piers),
        (webs.tinted(0.6), stone, placed(vectors(middles, 0, 0))),
        (ribs, dressed, placed(vectors(middles, 0, 0))),
        (shapes.box((60, 2 * church.half, 0.3)), stone, placed((0, 0, church.top))),
    ]
    props = [
        *(Prop(*it, reflected=False) for it in overhead),
        Prop(church.pier(40), stone, at_piers, coarse=church.pier(16), coarse_below=0.5),
        Prop(aisle, stone, church.along_sides(middles, AISLE), reflected=False),
        Prop(church.end_wall(rectangle(church.half + AISLE, 0, church.top)), stone, _ends(church, apse)),
    ]
    if apse:
        poses, wide = _apse_sides(church)
        shaft = shapes.cylinder(0.24, church.top, 8).placed((0.2, wide, 0))
        closing = shapes.box((0.3, AISLE, church.gallery)).placed(
            vectors(church.piers[0], (church.half + AISLE / 2) * SIDES, 0)
        )
        props += [
            Prop(church.window_wall(wide, 0, church.top, _apse_window(church)) + shaft, stone, poses),
            Prop(closing, stone),
        ]
    return props


def _glazing(site: Site, church: Church, apse: bool) -> list[Prop]:
    def pane(half: float, sill: float, spring: float, lights: int = church.lights) -> Mesh:
        sheet = shapes.slab([opening(half, sill, spring, 0.7, 3)], 0.01)
        return sheet.mapped((sheet.points[:, 1:] + (half, 0)) * lights / (2 * half))

    lancets = stained_glass.stained(site, stained_glass.lancet_panes())
    middles, (height, radius) = church.piers[1:] - church.bay / 2, church.rose
    rose = shapes.card(2 * radius, 2 * radius).placed((0, 0, height - radius))
    glazed = [
        (pane(*church.clerestory), lancets, church.along_sides(middles)),
        (pane(*church.aisle_window), lancets, church.along_sides(middles, AISLE)),
        (rose, stained_glass.stained(site, stained_glass.rose_panes(church.spokes)), _ends(church, apse)),
        (pane(1.05 * radius, 1.9, height - radius, 5).placed((-0.03, 0, 0)), lancets, _ends(church, apse)),
        *([(pane(*_apse_window(church)), lancets, _apse_sides(church)[0])] if apse else []),
    ]
    return [Prop(*it, casts_shadow=False) for it in glazed]


def _sanctuary(church: Church, cloth: np.ndarray) -> list[Prop]:
    """Steps with a carpet, and an altar between gilded spires."""
    flight = furnishings.steps(-7.5, church.piers[0] - church.half, 2 * church.half, 5)
    carpet = furnishings.steps(-7.49, ALTAR, 1.8, 5).placed((0, 0, 0.01))
    frontal = shapes.box((1.04, 1.5, 0.95)).placed((ALTAR, 0, PLATFORM + 0.11))
    table = shapes.box((0.8, 2.7, 0.92), 0.03) + shapes.box((1, 3, 0.13), 0.03).placed((0, 0, 0.92))
    spires = placed(
        vectors(ALTAR - 0.9, [[1.3], [2.15]] * SIDES, PLATFORM), scale=[[5.2], [3.9]], stretch=(0.5, 0.5, 1)
    )
    panels = [opening(1.25, 0, 2.5), *(opening(0.4, 0, 2.1) + np.array([y, 0]) for y in 1.72 * SIDES)]
    behind = placed((ALTAR - 1.1, 0, PLATFORM))
    reredos = shapes.slab(panels, 0.1)
    reredos = reredos.tinted(lerp(1, np.array([0.3, 0.18, 0.1]), reredos.points[:, 2:] / 4.5))
    return [
        Prop(
            flight + table.placed((ALTAR, 0, PLATFORM)),
            materials.marble((0.36, 0.33, 0.3)).but(projected=True),
        ),
        Prop(carpet + frontal, materials.cloth(cloth)),
        Prop(furnishings.pinnacle(), BRASS, spires, 0.4),
        Prop(reredos, materials.plaster((0.6, 0.3, 0.08)).but(glow=0.7), behind),
        Prop(joined(moulding(it, 0.09, 0.08) for it in panels), BRASS, behind, 0.3),
    ]


def _organ(church: Church) -> tuple[Mesh, Mesh, Matrices]:
    """A pipe, its mouth, and the poses of a rank on each side of the altar, from the lowest note."""
    pipe = shapes.lathe([(0.15, 0), (1, 0.28), (1, 1)], 8)
    rank = np.arange(PIPES) / (PIPES - 1)
    at = vectors(ALTAR - 0.4 - 1.2 * rank, SIDES[:, None] * (church.half - 0.5 - 2.2 * rank**0.9), PLATFORM)
    girth = lerp(0.1, 0.065, rank)
    return (
        pipe,
        shapes.card(0.9, 0.06).placed((1, 0, 0.3)),
        placed(at, stretch=vectors(girth, girth, 6 * 0.45**rank)),
    )
