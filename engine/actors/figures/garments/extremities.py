"""Gloved hands, and shoes."""

from dataclasses import dataclass

import numpy as np

from songstage.engine.actors.figures.costume import paired
from songstage.engine.actors.figures.garments.body import Body, Pieces
from songstage.engine.actors.figures.garments.limb import Limb
from songstage.engine.easing import TAU
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import vectors

# From the index to the little finger: metres forward of the middle, of length, and of spread at the tip.
FINGERS = ((0.029, 0.088, 0.003), (0.0095, 0.095, 0.001), (-0.01, 0.089, -0.001), (-0.028, 0.072, -0.005))
SHARES = np.array([-0.2, 0, 0.2, 0.38, 0.5, 0.62, 0.8, 0.92, 0.98, 1])  # of a finger's length
GIRTHS = np.array([0.9, 1.08, 0.96, 0.95, 1, 0.9, 0.86, 0.76, 0.45, 0])


def gloves(body: Body, material: Material, stout: float = 1.0, claws: Material | None = None) -> Pieces:
    """The palm faces the thigh, and the thumb is in front. `stout` thickens them."""
    build, wrist = body.build, body.build.joints["left_hand"]
    # Height, half breadth and half thickness.
    palm = [(-0.101, 0.03, 0.002), (-0.091, 0.041, 0.012), (-0.06, 0.042, 0.016), (-0.025, 0.033, 0.019)]
    z, x, y = shapes.curve([*palm, (0, 0.028, 0.022), (0.04, 0.026, 0.023)], 10).T[..., None]
    turn = np.linspace(0, TAU, 13)
    mesh = shapes.surface(wrist + vectors(x * np.cos(turn), stout * y * np.sin(turn), z))
    thumb = [(0.008, -0.002, -0.012), (0.034, -0.012, -0.04), (0.052, -0.024, -0.07), (0.056, -0.032, -0.106)]
    path = shapes.curve(thumb, 31)[[0, 5, 10, 15, 20, 25, 28, 30]]
    radii = stout * np.array([0.014, 0.018, 0.0165, 0.0125, 0.012, 0.0105, 0.008, 0])
    mesh += shapes.tube(wrist + path, radii, 8)
    yield paired(mesh, build, "lower_arm", "hand", blend=0.02), material
    for index, (forward, length, spread) in enumerate(FINGERS):
        bones = ("hand", "fingers", "fingertips") if index else ("hand", "index", "index_tip")
        path = wrist + vectors(forward + spread * SHARES, -0.006 * SHARES**2, -0.088 - length * SHARES)
        finger = shapes.tube(path, 0.0108 * stout**0.6 * GIRTHS, 7)
        yield paired(finger, build, *bones, blend=0.012), material
        if claws:
            claw = shapes.tube([path[-4], path[-1], path[-1] - (0, 0.012, 0.035)], [0.0105, 0.008, 0], 5)
            yield paired(claw, build, bones[-1]), claws


@dataclass(frozen=True)
class Last:
    """The shape of a shoe, in metres."""

    toe: float = 0.2  # ahead of the ankle
    width: float = 0.046  # from the middle, at the ball
    point: float = 0.3  # from 0 for a round toe to 1 for a sharp one
    cap: float = 0.048  # height above the toes
    sole: float = 0.014
    curl: float = 0.008  # of the toe, upward


BOOT, HEAVY_BOOT = Last(), Last(toe=0.21, width=0.056, point=0, cap=0.078, sole=0.036)
POINTED, SLIPPER = Last(toe=0.235, width=0.043, point=0.8), Last(toe=0.18, width=0.038, point=0.7, cap=0.036)


def shoes(body: Body, last: Last, upper: Material, sole: Material, laces: Material | None = None) -> Pieces:
    width, blunt, heel = last.width, 1 - last.point, -0.03 - 0.7 * last.width
    sections = [
        (heel, 0.004, 0.07),
        (heel + 0.012, 0.6 * width, 0.1),
        (0, 0.88 * width, 0.09 + 0.7 * last.cap),
        (0.06, 0.9 * width, 0.05 + 0.8 * last.cap),
        (0.125, width, 1.08 * last.cap),
        (last.toe - 0.028, width * (0.3 + 0.55 * blunt), last.cap * (0.55 + 0.4 * blunt)),
        (last.toe - 0.005, width * (0.08 + 0.36 * blunt), last.sole + last.cap * 0.3 * blunt + 0.005),
        (last.toe, 0.001, last.sole),
    ]
    x, y, z = shapes.curve(sections, 15).T[..., None]
    lift, middle = last.curl * ((x - 0.11).clip(0) / (last.toe - 0.11)) ** 2.5, body.build.hips
    turn = np.linspace(0, np.pi, 11)
    points = vectors(x, middle + y * np.cos(turn), lift + last.sole + (z - last.sole) * np.sin(turn) ** 0.7)

    def worn(mesh: Mesh) -> Mesh:
        return paired(mesh, body.build, "foot")

    yield worn(shapes.surface(points)), upper
    arch = 0.5 * last.sole * (np.abs(x - 0.025) < 0.035)
    across, up = np.array([(1, 1), (-1, 1), (-1, 1), (-1, 0), (-1, 0), (1, 0), (1, 0), (1, 1)]).T
    welt = vectors(1.03 * x, middle + (y + 0.004) * across, lift + np.where(up, last.sole, arch))
    yield worn(shapes.surface(welt)), sole
    if laces:
        yield worn(shapes.tube(points[5:9, 3:8], 0.0045, 4)), laces


def boots(leg: Limb, top: float, material: Material, trim: Material, flare: float = 0.012) -> Pieces:
    """The shafts, up to the level `top`, with a turned cuff."""
    yield leg.shell(high=top), material
    yield leg.band(top - 0.06, top, 0.005, flare, dip=-0.015), trim
