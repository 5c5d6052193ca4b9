"""What stands on a stage: its deck and risers, amplifiers, monitors, microphones, guitars and cables."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import TAU, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.venues.hardware import (
    ALLOY,
    BLACK,
    CHROME,
    LACQUER,
    PAINT,
    lit,
    shadowless,
    tripod,
    turned_forward,
)
from songstage.engine.locations.parts.venues.led_walls import profile_radius
from songstage.engine.locations.parts.venues.show import Fitting
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Colour
from songstage.engine.look.form import Profile
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh, joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, translation, vectors

CABINET = 0.8  # metres, wide and high
CONE = Material((0.13, 0.13, 0.14), roughness=0.34, metal=0.6)


def gloss(colour: float = 0.2, panel: float = 2.0) -> Material:
    """Dark, scuffed floor panels that mirror what stands on them."""
    return Material(
        (colour,) * 3, roughness=0.2, metal=0.95, texture=_panels(), size=2 * panel, projected=True
    )


def deck(back: float, front: float, half: float, floor: float, top: Material, glow: Colour) -> list[Prop]:
    """A platform whose top is at z = 0, and the ground. Its front glows, so that heads show against it."""
    middle, depth = (back + front) / 2, front - back
    skirt = shapes.box((depth + 0.06, 2 * half + 0.06, -floor - 0.02), 0.02).placed((middle, 0, floor))
    y = np.arange(-half, half, 0.15)
    apron = shapes.surface(vectors(0, y, np.array([[floor], [0.45 * floor], [-0.14], [-0.08]])))
    apron = apron.tinted(np.outer([0, 0.03, 0.22, 0.7], 0.6 + 0.4 * np.cos(TAU * y / 0.9)).reshape(-1, 1))
    ground = shapes.plane(400, 400, 4).placed((0, 0, floor))
    return [
        shadowless(shapes.plane(depth, 2 * half, 4), top, placed((middle, 0, 0))),
        shadowless(skirt + ground, Material((0.02, 0.02, 0.02), roughness=1, metal=1), placed()),
        lit(apron, placed((front + 0.08, 0, 0)), glow, 1.0, reflected=False),
    ]


def inlay(profile: Profile, edge: Colour) -> Fitting:
    """Lines of light in the deck, in the song's profile round the lead. A chase runs outward through them."""
    angle, ring = np.linspace(0, TAU, 12 * profile.sides + 1), np.arange(2)
    outline = profile_radius(profile, angle)[:, None] * vectors(-np.cos(angle), -np.sin(angle), 0)
    line = shapes.surface(outline * np.array([1, 0.955])[:, None, None])
    poses = placed((0, 0, 0.02), scale=1.35 + 0.45 * ring)
    return lambda cue: [lit(line, poses, edge, 0.35 + 1.5 * cue.chase(2 * ring), reflected=False)]


def riser(pose: Matrices, size: tuple[float, float, float], steps: int, edge: Colour) -> list[Fitting]:
    """A stepped platform, with a strip of light under each nose that follows the bass."""
    depth, width, height = size
    step = np.arange(steps)
    fronts, tops = depth / 2 + 0.3 * step, height * (1 - step / steps)
    blocks = joined(shapes.box((2 * x, width, z), 0.015) for x, z in zip(fronts, tops, strict=True))
    strip, strips = shapes.box((0.02, width - 0.06, 0.022)), pose @ placed(vectors(fronts, 0, tops - 0.05))
    return [Prop(blocks, BLACK, pose), lambda cue: [lit(strip, strips, edge, 1.2 + 2.5 * cue.bass)]]


def amp_stacks(poses: Matrices, cabinets: ArrayLike, heads: bool = True) -> list[Fitting]:
    """At each pose, a stack of that many cabinets, whose cones pump with the kick and the bass."""
    poses = poses.reshape(-1, 4, 4)
    counts = np.broadcast_to(cabinets, len(poses))
    stack, level = np.nonzero(np.arange(counts.max()) < counts[:, None])
    askew = Rng(0).field("askew", stack, level) - 0.5
    boxes = poses[stack] @ placed(vectors(0.04 * askew, 0, CABINET * level), heading=0.05 * askew)
    tops = poses @ translation(vectors(0, 0, CABINET * counts))
    cones, pilot = _cones(), shapes.box((0.01, 0.5, 0.05)).placed((0.135, 0, 0.16))

    def moving(cue: Cue) -> list[Part]:
        out = 0.035 * cue.kick + 0.008 * cue.bass * np.sin(50 * cue.t)
        return [shadowless(cones, CONE, boxes @ translation((out, 0, 0)), 1 + 0.5 * cue.kick)]

    on_top = [Prop(_amp_head(), PAINT, tops, reflected=False), lit(pilot, tops, (1, 0.3, 0.05), 1.2)]
    return [Prop(_cabinet(), PAINT, boxes), moving, *(on_top if heads else [])]


def monitors(at: ArrayLike, rng: Rng) -> list[Prop]:
    """Wedges that face upstage, each with a cable that wanders to the wings."""
    at = np.asarray(at, np.float64)
    outline = [(-0.25, 0), (0.25, 0), (0.25, 0.2), (0.15, 0.33), (-0.25, 0.08)]
    wedge = shapes.slab([outline], 0.6).placed(heading=-np.pi / 2)
    grille = shapes.box((0.4, 0.52, 0.012), 0.005).placed((-0.05, 0, 0.205), pitch=0.56).tinted(3)
    along, index = np.arange(7), np.arange(len(at))[:, None]
    bends = vectors(0.8 * rng.field("cable", index, along) - 0.7, 0.3 + 0.55 * along, 0.012)
    bends[:, 0, 0] = 0
    cables = shapes.tube(shapes.curve(at[:, None] + bends * vectors(1, np.sign(at[:, 1:2]), 1), 28), 0.011, 4)
    return [
        Prop(wedge + grille, BLACK, placed(at, heading=0.12 * at[:, 1])),
        shadowless(cables, BLACK, placed()),
    ]


def microphones(at: ArrayLike) -> Prop:
    boom = rods((0.25, 0, 1.12), (-0.35, 0, 1.55), 0.008)
    capsule = turned_forward([(0, 0), (0.011, 0), (0.017, 0.11), (0.027, 0.135), (0.02, 0.16), (0, 0.168)], 8)
    stand = tripod(1.3) + boom + capsule.placed((-0.3, 0, 1.55), heading=np.pi, pitch=0.25)
    return Prop(stand, CHROME, placed(at, heading=0.15 * np.asarray(at)[..., 1]))


def guitars(poses: Matrices, colour: Colour) -> list[Prop]:
    """Electric guitars that lean on their stands."""
    outline = [
        (0, 0), (0.13, 0.02), (0.17, 0.12), (0.115, 0.26), (0.135, 0.36), (0.1, 0.43), (0.05, 0.36),
        (-0.04, 0.37), (-0.1, 0.48), (-0.14, 0.38), (-0.115, 0.27), (-0.17, 0.12), (-0.13, 0.02), (0, 0),
    ]  # fmt: skip
    neck = shapes.box((0.03, 0.05, 0.62)).placed((0.02, 0, 0.3)) + shapes.box(
        (0.02, 0.075, 0.16), 0.008
    ).placed((0.015, 0.01, 0.9))
    pickups = shapes.box((0.06, 0.08, 0.025)).placed(vectors(0, 0, [0.1, 0.17, 0.25]))
    guitar = (
        shapes.slab([shapes.curve(outline, 50)[:-1]], 0.045).tinted(colour)
        + neck.tinted((0.4, 0.22, 0.08))
        + pickups.tinted(0.7)
    )
    return [
        Prop(guitar.placed((0.14, 0, 0.14), pitch=0.2), LACQUER, poses),
        Prop(tripod(0.7), BLACK, poses, reflected=False),
    ]


def flight_cases(poses: Matrices) -> list[Prop]:
    corners = vectors(0.3 * SIDES[:, None], 0.5 * SIDES, 0).reshape(-1, 3)[[0, 1, 3, 2]]
    hoops = corners + vectors(0, 0, [0.08, 0.55, 0.72])[:, None]
    edges = rods(hoops, np.roll(hoops, 1, axis=1), 0.018, 4) + rods(corners, hoops[-1], 0.02, 4)
    return [
        Prop(shapes.box((0.6, 1, 0.64)).placed((0, 0, 0.08)), BLACK, poses),
        Prop(edges, ALLOY, poses, reflected=False),
    ]


@cache
def _panels() -> Texture:
    face = smoothstep(0.002, 0.008, np.minimum(abs(2 * U % 1 - 0.5), abs(2 * V % 1 - 0.5)))
    wear = noise("scuffs", 3, 1.3)
    tone = 0.85 + 0.3 * Rng(0).field("panel", (2 * U + 0.5) % 2, (2 * V + 0.5) % 2)
    return Texture.of(tone * (0.3 + 0.7 * face) * (1 - 0.05 * wear), roughness=1 + 0.06 * wear)


def _at_speakers(mesh: Mesh) -> Mesh:
    return mesh.placed(vectors(0.2, 0.178 * SIDES, CABINET / 2 + 0.178 * SIDES[:, None]))


@cache
def _cabinet() -> Mesh:
    corners = vectors(0.2, 0.365 * np.array([-1, 1, 1, -1]), 0.4 + 0.365 * np.array([-1, -1, 1, 1]))
    piping = rods(corners, np.roll(corners, 1, axis=0), 0.007, 3).tinted(0.35)
    rims = _at_speakers(turned_forward([(0.168, 0), (0.155, 0.055), (0.14, 0.04)], 12)).tinted(0.03)
    return shapes.box((0.39, CABINET - 0.01, CABINET - 0.005), 0.02).tinted(0.014) + piping + rims


@cache
def _cones() -> Mesh:
    return _at_speakers(turned_forward([(0.142, 0.045), (0.05, 0.002), (0, 0.028)], 12))


@cache
def _amp_head() -> Mesh:
    panel = shapes.box((0.01, 0.6, 0.075)).placed((0.135, 0, 0.04)).tinted((0.6, 0.42, 0.14))
    knobs = turned_forward([(0.016, 0), (0, 0.03)], 5).placed(
        vectors(0.14, np.linspace(-0.24, 0.2, 7), 0.078)
    )
    return shapes.box((0.27, 0.72, 0.27), 0.02).tinted(0.014) + panel + knobs.tinted(0.02)
