"""A form's assembly as one solid: the heart, crown or hull that a body plan builds on."""

import numpy as np
from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.solids import around, painted, raised, resized, union
from songstage.engine.actors.workshop import Station, Workshop, polygon
from songstage.engine.look.form import Assembly, Part

BLEND_REACH = 0.55  # how much of a blended part the web to the core takes in


def massing(shop: Workshop, height: float) -> Manifold:
    """Centred on the origin. What is joined on is trim, and every cut glows."""
    assembly = shop.form.assembly
    core, *features = assembly.parts
    shape = _core(shop, core)
    for part in features:
        if part.join == "carve":
            shape -= shop.ornament(_repeated(assembly, part, _placed(shop, part, GLOW)))
        else:
            feature = _placed(shop, part, TRIM)
            if part.join == "blend":
                feature += _web(shop, part)
            shape += shop.ornament(_repeated(assembly, part, feature), 1)
    if assembly.symmetry == "stack":
        tiers = (raised(resized(shape, 0.8 * 0.6**tier), 0.85 * tier - 0.2) for tier in range(assembly.order))
        shape = union(tiers)
    return resized(shape, height / 2)


def _core(shop: Workshop, part: Part) -> Manifold:
    """A prism drawn to a point at each end, and parted at the waist by a band of light."""
    shoulder: list[Station] = [(0.55, 0.72, BODY)] if shop.rounded and shop.level < 2 else []
    waist: list[Station] = [(-0.14, 0.8, GLOW), (0.14, 0.8, BODY)] if shop.level == 0 else []
    hip = [(-height, radius, material) for height, radius, material in shoulder]
    stations = [(-1, 0, BODY), *hip, (-0.14, 1, GLOW), *waist, (0.14, 1, BODY), *shoulder, (1, 0, BODY)]
    return shop.lathe(stations).scale(part.size)


def _placed(shop: Workshop, part: Part, material: int) -> Manifold:
    x, y, z = part.size
    match part.shape:
        case "torus":
            shape = shop.hoop(0.25, 0.25 * z / x, 0.25 * z / x, inside=material, outside=material)
            return resized(shape, x / 0.25).translate(part.centre)
        case "box":
            unit = painted(Manifold.cube((2, 2, 2), center=True), material)
        case "sphere":
            unit = painted(Manifold.sphere(1, 4 if shop.level else 8), material)
        case "capsule":
            stations = [(-1, 0, material), (-0.6, 1, material), (0.6, 1, material), (1, 0, material)]
            unit = shop.lathe(stations, polygon(4))
        case "prism":
            unit = shop.gem(1, 1, 1, material)
    return unit.scale((x, y, z)).translate(part.centre)


def _web(shop: Workshop, part: Part) -> Manifold:
    """A taut fillet from a part to the core. A hull blends them and still leaves crisp edges."""
    inner = part.model_copy(update={"size": tuple(BLEND_REACH * np.array(part.size))})
    root = shop.gem(min(part.size), 0.3, 0.6, BODY)
    return painted(Manifold.batch_hull([_placed(shop, inner, BODY), root]), BODY)


def _repeated(assembly: Assembly, part: Part, shape: Manifold) -> Manifold:
    on_axis = part.centre[:2] == (0, 0)
    if on_axis or assembly.symmetry == "none":
        return shape
    if assembly.symmetry == "radial":
        return around(shape, assembly.order)
    sideways = shape.rotate((0, 0, 90))
    return sideways + sideways.mirror((0, 1, 0))
