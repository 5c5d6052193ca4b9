"""A heart, smooth or cut like a gem, in a beaded setting with wings or rays."""

import numpy as np

from songstage.engine.easing import TAU, lerp
from songstage.engine.locations.parts.land.arrays import Points
from songstage.engine.locations.parts.lines import evenly
from songstage.engine.modelling import shapes
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.facets import gem, triangles_of
from songstage.engine.scenes.story.parts.feathers import feather, vane
from songstage.engine.scenes.story.parts.style import Model, Style, luminous
from songstage.engine.transforms import placed, vectors


def build(style: Style) -> Model:
    rng = style.rng
    cut, plump = rng.chance("cut", 0.5), rng.uniform("plump", 0.3, 0.42)
    rim = _outline(16 if cut else 64)
    across = np.linspace(0.01, np.pi - 0.01, 7 if cut else 21)[:, None, None]
    grid = rim * np.sin(across) + plump * np.cos(across) * (1, 0, 0)
    if cut:
        body = gem(style, triangles_of(grid), 0.15, 0.65)
    else:
        body = shapes.surface(grid)
        body = body.tinted(style.heat(0.12 + 0.62 * (body.points[:, 0] / plump) ** 4))
    edge = 1.02 * _outline(64)
    setting = shapes.tube(edge, 0.026, 6) + shapes.sphere(0.032, 8).placed(1.09 * evenly(edge, 0.13))
    still = [Prop(body, luminous(1.15, 0.15)), Prop(setting, style.metal, glow=3.0)]
    if not rng.chance("winged", 0.5):
        angle = np.linspace(0, TAU, rng.pick("rays", (16, 24)), endpoint=False)
        reach = np.array([[0.3], [0.85], [1.2]]) * (1 - 0.18 * (np.arange(len(angle)) % 2))[:, None, None]
        spikes = shapes.tube(
            reach * vectors(0, np.sin(angle), np.cos(angle))[:, None], np.array([0.01, 0.03, 0]), 4
        )
        return lambda t: [*still, Prop(spikes, style.metal, placed(bank=0.1 * t), glow=5.0)]
    plume, fan = feather(0.32, -0.12).tinted(style.heat(0.85)), np.linspace(0, 1, 6)
    material = luminous(0.8, texture=vane(False))

    def model(t: float) -> list[Prop]:
        roots, lift = vectors(-0.03 * fan, 0.5, 0.2), lerp(-0.4, 0.75, fan) + 0.15 * np.sin(2.5 * t)
        wing = placed(roots, heading=np.pi / 2, pitch=lift, bank=np.pi / 2, scale=lerp(0.55, 0.95, fan))
        return [*still, Prop(plume, material, placed(heading=(0, np.pi))[:, None] @ wing)]

    return model


def _outline(steps: int) -> Points:
    """The usual heart curve, facing x."""
    angle = np.linspace(0, TAU, steps + 1)
    z = np.cos(np.outer(angle, (1, 2, 3, 4))) @ (13, -5, -2, -1)
    return vectors(0, 15 * np.sin(angle) ** 3 + np.sin(angle), z + 2) / 21
