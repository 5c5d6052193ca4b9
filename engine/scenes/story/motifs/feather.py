"""A long feather with a metal quill, and bands or an eye."""

import numpy as np

from songstage.engine.easing import TAU
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.feathers import feather, vane
from songstage.engine.scenes.story.parts.style import Model, Style, luminous
from songstage.engine.transforms import placed, vectors


def build(style: Style) -> Model:
    rng = style.rng
    width, sweep, rows = (
        rng.uniform("width", 0.3, 0.42),
        rng.sign("side") * rng.uniform("sweep", 0.1, 0.22),
        20,
    )
    plume, texture = feather(width, sweep, rows), vane(rng.chance("pointed", 0.5))
    v, u = (np.indices(texture.tint.shape[:2]) + 0.5) / np.reshape(texture.tint.shape[:2], (2, 1, 1))
    if rng.chance("eye", 0.5):
        away = np.hypot(width * (u - 0.5), 0.75 * (v - 0.7)) / 0.1
        heat = np.interp(away, (0, 0.3, 0.36, 0.6, 0.66, 0.9, 1.1, 5), (1, 0.9, 0, 0.1, 0.9, 0.8, 0.35, 0.6))
    else:
        heat = 0.2 + 0.55 * v + 0.2 * np.sin(TAU * rng.uniform("bands", 3, 6) * (v - 0.3 * abs(u - 0.5)))
    barbs, cover = 2 * (texture.tint[..., :3] / 255) ** 2, texture.tint[..., 3] / 255
    material = luminous(1.15, texture=Texture.of(barbs * style.heat(heat), cover=cover))
    quill = shapes.tube(plume.points[1::3], np.linspace(0.011, 0.002, rows + 1), 6)
    quill += shapes.sphere(0.018, 8).placed(plume.points[1] + vectors([0.03, 0.06], 0, 0))
    down = placed((0.1, 0, 0), heading=np.outer(SIDES, (0.5, 0.9)), bank=0.5, scale=(0.26, 0.17))
    copies = np.concatenate([np.eye(4)[None], down.reshape(-1, 4, 4)])

    def model(t: float) -> list[Prop]:
        upright = placed((0, 0, -1.15), heading=np.pi, pitch=np.pi / 2, scale=2.4)
        pose = placed(bank=2 * sweep + 0.12 * np.sin(1.3 * t)) @ upright
        return [Prop(plume, material, pose @ copies), Prop(quill, style.metal, pose, glow=4.0)]

    return model
