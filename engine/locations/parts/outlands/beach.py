"""A tropical beach: leaning palms, a bonfire, a thatched bar, surfboards and islands."""

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.interiors.forms import block
from songstage.engine.locations.parts.land import farm, flyers, foliage, rocks, undergrowth
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.braziers import flames
from songstage.engine.locations.parts.land.crops import GREEN, STRAW
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.open_air import FLAME
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.parts.outlands import palms, signs
from songstage.engine.locations.parts.outlands.lettering import lettering
from songstage.engine.locations.parts.outlands.surf import Shore
from songstage.engine.locations.parts.outlands.surroundings import CREAM, floodlit, off_the_lane, timed
from songstage.engine.locations.parts.venues.hardware import LACQUER, PAINT, lit
from songstage.engine.locations.parts.venues.show import Fitting
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, apply, placed


def tropical(site: Site, land: Layout, shore: Shore) -> list[Fitting]:
    rng, side = land.rng, land.side
    bar = placed(land.at(rng.uniform("bar", -15, -12.5), -10.5), heading=0.8 * side)
    fringe = land.at([-5.5, -8, -15, 1.5, 10, 13], [-6.2, -7, -8.5, -7.5, -8, 7])
    leaning = placed(
        fringe,
        heading=side * draws(rng, "lean", 6, (1.2, 0.5, 1.2, 1.2, 1, 2), (1.9, 2.8, 2.4, 2, 2, 3.5)),
        scale=draws(rng, "tall", 6, 0.75, 1.15),
    )
    inland = land.scattered("grove", 190, 12, 46)
    inland = inland[(shore.seaward(*inland.T[:2]) < -11) & (np.linalg.norm(inland - bar[:3, 3], axis=1) > 4)]
    inland = off_the_lane(land, inland, 2)
    islet = land.at(rng.uniform("islet", -75, -55), rng.uniform("islet aside", 26, 40))
    torches = land.at([-1.5, -7.5, 6, 10], [4.2, -3.9, -4.8, 5.6])
    torch = shapes.lathe([(0.025, -0.2), (0.025, 1.6), (0.1, 1.85), (0.09, 1.95), (0, 1.95)], 7)
    return [
        *palms.palms(rng, leaning, 7.4, 4.2, 3.4),
        *palms.palms(
            rng.fork("grove"),
            land.poses(
                "grove", np.concatenate([inland[::3], land.clumps("islet", islet[None], 6, 4)]), 0.7, 1.3
            ),
            8,
            1.8,
            3.2,
        ),
        Prop(
            undergrowth.fern(rng),
            leafy(foliage.palm_frond(), 0.5),
            land.poses("ferns", inland, 1.4, 2.8),
            palms.FROND,
        ),
        Prop(rocks.boulder(0, 14), materials.stone((0.1, 0.08, 0.06)), placed(islet, stretch=(7, 9, 1.5))),
        *bonfire(site, land.at(rng.uniform("fire", -4, -2.5), -4.3)),
        *_thatched_bar(site, bar),
        *signs.festoon(
            apply(leaning[[0, 1, 0]], (2.5, 0, 2.7)), apply(leaning[[3, 2, 1]], (2.8, 0, 3.2)), 0.45, 13
        ),
        Prop(torch, materials.wood(farm.TIMBER), placed(torches)),
        timed(flames(site, torches + np.array([0, 0, 1.9]), 0.45, lit=1)),
        _surfboards(site, land, land.at([-0.6, -1.2, 8], [-5.2, -6.0, -5.4])),
        _islands(land),
        *_strand(land, shore),
    ]


def bonfire(site: Site, at: Points) -> list[Fitting]:
    """Driftwood in a ring of stones."""
    turn = TAU * np.arange(11) / 11
    wood = farm.poles(
        site.rng, polar(turn, 0.6), polar(turn + 2, 0.14, draws(site.rng, "logs", 11, 0.6, 1)), 0.055
    )
    stones = rocks.boulder(2, 8).placed(polar(turn, 0.8), heading=5 * turn, scale=0.2)
    return [
        Prop(wood.tinted(0.3) + stones, materials.stone((0.1, 0.08, 0.07)), placed(at)),
        timed(flames(site, at[None] + np.array([0, 0, 0.15]), 2.3)),
    ]


def _thatched_bar(site: Site, pose: Matrices) -> list[Fitting]:
    angle, sides = np.linspace(0, TAU, 65), site.rng.pick("bar", (4, 6, 16))
    plan = np.cos(np.pi / sides) / np.cos((angle + np.pi / sides) % (TAU / sides) - np.pi / sides)
    ragged = np.resize(draws(site.rng, "thatch", 64, 0, 0.3), 65)
    tiers = [
        shapes.surface(
            [polar(angle, wide * plan, z - ragged), polar(angle, 0.8 * wide * plan - 0.6, z + 1.05)]
        )
        for wide, z in ((3.4, 2.5), (2.5, 3.15), (1.6, 3.85), (0.75, 4.5))
    ]
    posts = polar(TAU * (np.arange(6) + 0.5) / 6, 1.9)
    counter = shapes.cylinder(0.08, 1.1, 5).placed(shapes.arc(1.8, 0, TAU, 64)) + shapes.cylinder(
        2.05, 0.08, 16
    ).placed((0, 0, 1.1))
    stool = shapes.lathe([(0.05, 0), (0.05, 0.7), (0.22, 0.7), (0.22, 0.78), (0, 0.78)], 8)
    timber = joined(
        [counter, shapes.cylinder(0.08, 3, 6).placed(posts), stool.placed(shapes.arc(2.6, -0.8, 0.8, 3))]
    )
    return [
        Prop(
            joined(tiers),
            Material(STRAW[0], 1, translucency=0.1, texture=foliage.thatch(), size=(0.7, 2.5)),
            pose,
        ),
        floodlit(timber.tinted((0.3, 0.16, 0.06)), pose, 0.4),
        lit(shapes.cylinder(0.8, 1.6, 8).placed((-0.3, 0, 1.15)), pose, FLAME, 1.3),
        signs.bulbs(apply(pose, polar(angle[::2], 3.35 * plan[::2], 2.15))),
        signs.neon(
            lettering("SURF").placed((3.1, 0, 3.15), scale=0.55), pose, signs.neon_colours(site)[0], "lead"
        ),
    ]


def _surfboards(site: Site, land: Layout, feet: Points) -> Prop:
    """Stuck upright in the sand."""
    outline = shapes.curve([(0.16, -0.2), (0.28, 0.7), (0.27, 1.5), (0.15, 2.15), (0, 2.4)], 12)
    board = shapes.lathe(outline, 10).placed(stretch=(0.15, 1, 1)) + block((0.095, 0.07, 2.1)).tinted(3)
    poses = placed(feet, heading=0.4 * land.side, bank=draws(land.rng, "boards", len(feet), -0.2, 0.2))
    return Prop(board, LACQUER.but(glow=0.15), poses, flyers.dyes(site)[[0, 2, 3]])


def _islands(land: Layout) -> Prop:
    """Steep, green peaks on the horizon."""
    rng, out = land.rng.fork("islands"), np.linspace(1, 0.01, 12)[:, None]
    points = polar(np.linspace(0, TAU, 41), out)
    points[..., 2] = (1 - out) ** 1.3 * (1 + 0.7 * smooth_noise(rng, points[..., :2], 0.25, 2)) - 0.01
    at = polar(
        np.pi + land.side * draws(rng, "bearing", 4, (0.2, 0.45, -0.75, -1.7), (0.35, 0.7, -0.55, -1.2)), 330
    )
    poses = placed(at, heading=np.arange(4), scale=draws(rng, "size", 4, 0.5, 1.2), stretch=(110, 110, 62))
    return Prop(shapes.surface(points), Material((0.03, 0.07, 0.03), 1), poses, casts_shadow=False)


def _strand(land: Layout, shore: Shore) -> list[Prop]:
    """Starfish and shells, and tufts of grass."""
    at = land.scattered("shells", 150, 1.2, 13)
    at = at[shore.seaward(*at.T[:2]) < -1]
    star = shapes.lathe([(1, 0), (0, 0.3)], 10, lambda angle: 0.68 + 0.32 * np.cos(5 * angle))
    grass = off_the_lane(land, at[shore.seaward(*at.T[:2]) < -8], 0.6, 0.7)
    return [
        Prop(star, PAINT, land.poses("starfish", at[::9], 0.1, 0.17), (0.6, 0.12, 0.04)),
        Prop(rocks.boulder(0, 6), PAINT, land.poses("shells", at[1::2], 0.02, 0.06), CREAM),
        Prop(
            undergrowth.bush(land.rng, 7),
            leafy(foliage.sedge(), 0.6),
            land.poses("grass", grass, 0.4, 0.8),
            GREEN[1],
        ),
    ]
