"""Pieces of a studio set. A flat one stands on z = 0 and faces x."""

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, ramp
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.finishes import IRON, LUMINOUS, Finish, chrome, gloss, matte
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, block, puck, rod
from songstage.engine.locations.parts.interiors.group import Group, animated, grouped, still
from songstage.engine.locations.parts.interiors.paints import CHALK, GOLD, SILVER, Scheme, blend
from songstage.engine.locations.parts.interiors.patterns import striped, terrazzo
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.outlines import archway, rounded
from songstage.engine.locations.place import Part
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

INLAY = 0.004  # metres: a pattern on the floor is low enough to mirror what stands on it


def disc(radius: float, thickness: float = 0.14) -> Mesh:
    """Upright, about the origin."""
    return puck(radius, thickness, 0.25 * thickness, 72 if radius > 1 else 40).placed(
        (-thickness / 2, 0, 0), pitch=-QUARTER
    )


def light_box(outline: np.ndarray, scheme: Scheme) -> Group:
    """It fills a convex `outline` of (y, z), and glows in a gradient from its foot to its top."""
    rim = np.concatenate([outline, outline[:1]])
    y, z = np.moveaxis(lerp(rim, outline.mean(axis=0), np.linspace(0, 0.999, 7)[:, None, None]), -1, 0)
    face = shapes.surface(vectors(0.06, y, z)).with_normals((1, 0, 0))
    rise = ramp(z.min(), z.max(), face.points[:, 2:])
    return still(Prop(face.tinted(blend(scheme.behind[0], scheme.behind[1], rise)), LUMINOUS)) + matte(
        shapes.slab([outline], 0.1), CHALK
    )


def marquee(path: np.ndarray, count: int) -> Group:
    """Bulbs spaced evenly along a `path` of (y, z). They chase in step, and sparkle on the hats."""
    run = np.pad(np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum(), (1, 0))
    index = np.arange(count)
    at = vectors(0, *(np.interp((index + 0.5) / count * run[-1], run, axis) for axis in path.T))

    def motion(cue: Cue, poses: Matrices) -> list[Part]:
        crest = (0.5 + 0.5 * np.cos(TAU * (index - cue.step) / 4)) ** 2
        glow = 1.8 + crest * (1.5 + 4 * cue.hat + 2 * cue.voice)
        return [Prop(ball(0.075, 14), LUMINOUS, poses, (1, 0.72, 0.36), glow, casts_shadow=False)]

    socket = matte(shapes.torus(0.08, 0.02, 14, 4).placed(pitch=QUARTER), 0.8 * GOLD)
    return (socket + animated(motion)).placed(at)


def framed(outline: np.ndarray, scheme: Scheme, surface: Finish) -> Group:
    """A light box in a white tube, with bulbs round its edge."""
    rim = np.concatenate([outline, outline[:1]])
    middle = outline.mean(axis=0)
    bulbs = marquee(lerp(middle, rim, 0.86), 30).placed((0.1, 0, 0))
    return light_box(outline, scheme) + surface(shapes.tube(vectors(0, *rim.T), 0.16, 14), CHALK) + bulbs


def polygon(sides: int, radius: float) -> np.ndarray:
    """An outline of (y, z) about the origin, with a corner at the top. The corners are rounded."""
    corners = shapes.arc(radius, -QUARTER - TAU / sides, 3 * QUARTER, sides + 1)[:, :2] * (-1, -1)
    return rounded(corners, 0.2 * radius)[1:-1]


def circle(radius: float, height: float) -> np.ndarray:
    """An outline of (y, z) about a point `height` up, from its lowest point."""
    return shapes.arc(radius, -QUARTER, 3 * QUARTER, 72)[:-1, :2] + (0, height)


def hoop(radius: float, thickness: float) -> Mesh:
    """Upright, about the origin."""
    return shapes.torus(radius, thickness, 72 if radius > 1 else 36, 14).placed(pitch=QUARTER)


def bent_tube(half_width: float, height: float, radius: float) -> Mesh:
    return shapes.tube(vectors(0, *archway(half_width, 0, height).T), radius, 14)


def squiggle(length: float, waves: float, radius: float) -> Mesh:
    """A wavy tube along y, about the origin, with round ends."""
    along = np.linspace(-0.5, 0.5, round(22 * waves))
    path = length * vectors(0, along, 0.19 / waves * np.sin(TAU * waves * along))
    return shapes.tube(path, radius, 12) + ball(1.0, 16).placed(path[[0, -1]], scale=radius)


def stairs(count: int, tread: float, rise: float, width: float) -> Mesh:
    """They climb along y from the origin."""
    first, *rest = (
        block(
            (width, tread * (count - it), rise + 0.04), (0, tread * (count + it) / 2, rise * it - 0.04), 0.02
        )
        for it in range(count)
    )
    return sum(rest, first)


def cone(radius: float, height: float) -> Mesh:
    """With a round tip and foot."""
    return shapes.lathe(
        rounded([(0, 0), (radius, 0), (0.12 * radius, height), (0, height)], 0.11 * radius), 36
    )


def column(radius: float, height: float) -> Mesh:
    """Reeded, under a round cap."""
    shaft = shapes.lathe(
        [(radius, 0), (radius, height)], 72, lambda angle: 0.9 + 0.1 * np.abs(np.sin(9 * angle))
    )
    return shaft + puck(1.15 * radius, 0.1, 0.03, 36).placed(vectors(0, 0, (0, height - 0.1)))


def glass_ball(radius: float) -> Group:
    return still(
        Prop(
            ball(1.0, 40).placed((0, 0, radius), scale=radius),
            materials.glass().but(opacity=0.12),
            reflected=False,
        )
    )


def on_plinth(thing: Group, radius: float, height: float) -> Group:
    return terrazzo(puck(radius, height, 0.03, 40), CHALK) + thing.placed((0, 0, height))


def hopping_ball(radius: float, colour: ArrayLike | None = None) -> Group:
    """It hops on the snare. Without a colour it is chrome."""
    mesh = ball(1.0, 48).placed((0, 0, radius), scale=radius)
    thing = chrome(mesh, SILVER) if colour is None else gloss(mesh, colour)
    return thing.driven(lambda cue, _: placed((0, 0, 0.4 * cue.snare)))


def totem(rng: Rng, scheme: Scheme, count: int) -> Group:
    """A stack of turned shapes on a pole. They spring apart on the kick."""
    dome = shapes.arc(0.55, -QUARTER, 0, 10)[:, :2] + (0, 0.55)
    forms = [
        ball(0.38, 36).placed((0, 0, 0.38)),
        cone(0.52, 0.85),
        shapes.lathe([*dome, (0, 0.55)], 40),
        shapes.torus(0.36, 0.15, 36, 12).placed(vectors(0, 0, (0.15, 0.44))),
        shapes.lathe(rounded([(0, 0), (0.12, 0), (0.65, 0.25), (0.12, 0.5), (0, 0.5)], 0.06), 40),
        puck(0.3, 0.84, 0.03, 32),
    ]
    order = np.argsort(rng.field("order", np.arange(6)))[:count]
    tops = 0.45 + np.cumsum([0, *(forms[it].points[:, 2].max() for it in order)])
    first = int(rng.uniform("colour", 0, 5))

    def bead(level: int, form: int) -> Group:
        thing = gloss(forms[form], scheme.cycle(first + level))
        thing = {5: striped(forms[form], CHALK), 0: chrome(forms[form], GOLD)}.get(form, thing)
        return thing.driven(lambda cue, _: placed((0, 0, tops[level] + 0.13 * (level + 0.5) * cue.kick)))

    pole = chrome(shapes.cylinder(0.03, tops[-1] - 0.05, 8), SILVER)
    return grouped(
        terrazzo(block((0.85, 0.85, 0.45), bevel=0.025), CHALK), pole, map(bead, range(count), order)
    )


def mobile(rng: Rng, scheme: Scheme, tiers: int = 4) -> Group:
    """Discs on wires, which turn slowly. It hangs below the origin, on a long thread."""
    thing = matte(rod([(0, 0, 0), (0, 0, 8)], 0.008, sides=4), IRON)
    hook = np.zeros(3)
    for tier in range(tiers):
        reach = (1.5 - 0.22 * tier) * SIDES[tier % 2] * np.array([0.3 * np.sin(2 * tier), 1, 0])
        tip, heel = hook + reach - (0, 0, 0.15), hook - 0.45 * reach - (0, 0, 0.12)
        hook, wire = heel - (0, 0, 0.22), rod([tip, hook, heel], 0.012, 12, 5)
        leaf = disc(0.42 - 0.06 * tier, 0.04).placed(
            tip + 0.15 * reach, heading=rng.uniform(f"turn {tier}", -0.6, 0.6)
        )
        thing += matte(wire + rod([heel, hook], 0.008, sides=4), IRON) + gloss(leaf, scheme.cycle(2 * tier))
    thing += chrome(ball(0.16, 24).placed(hook), GOLD)
    return thing.driven(
        lambda cue, it: placed(heading=0.6 * np.sin(0.3 * cue.clock + it), bank=0.04 * cue.bass)
    )


def sprinkles(rng: Rng, scheme: Scheme, at: np.ndarray) -> Group:
    """Beads, rings and squiggles that float at `at` (n, 3). They tumble in step, and swell on the hats."""
    forms = [squiggle(1.1, 2, 0.07), hoop(0.22, 0.08), ball(0.17, 20), cone(0.22, 0.5).placed((0, 0, -0.2))]

    def tumble(cue: Cue, it: np.ndarray) -> Matrices:
        rise = vectors(0, 0, 0.12 * np.sin(0.8 * cue.clock + 2 * it))
        return placed(
            rise,
            heading=0.6 * np.sin(3 * it + 1),
            bank=GOLDEN_ANGLE * it + 0.3 * cue.step * (-1) ** it,
            scale=1 + 0.15 * cue.hat,
        )

    return grouped(
        gloss(form, 1)
        .driven(tumble, scheme.cycle(5 * rng.field("colour", np.arange(len(at))[number::4])))
        .placed(at[number::4])
        for number, form in enumerate(forms)
    )


def inlay(radius: float) -> Mesh:
    """A disc of paint on the floor."""
    return shapes.lathe([(radius, INLAY), (0, INLAY)], 96)
