"""The skins of trunks. They are white, so that tints give the colour."""

from functools import cache

import numpy as np

from songstage.engine.easing import smoothstep
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import V, noise


@cache
def furrowed_bark() -> Material:
    ridges = np.abs(noise("ridges", 7, 2.0, stretch=6)).clip(0, 1.3) ** 0.6
    flakes = noise("grit", 12, 1.0)
    texture = Texture.of(0.35 + 0.85 * ridges + 0.1 * flakes, height=0.014 * ridges + 0.0006 * flakes)
    return Material((1, 1, 1), roughness=0.9, texture=texture, size=(1.0, 1.8))


@cache
def birch_bark() -> Material:
    dashes = smoothstep(1.0, 1.6, noise("dashes", 30, 1.6, stretch=5).T)
    scars = smoothstep(0.8, 1.15, noise("scars", 6, 1.5, stretch=3).T)
    tint = (1 + 0.08 * noise("mottle")) * (1 - 0.6 * dashes) * (1 - 0.94 * scars)
    return Material((1, 1, 1), roughness=0.7, texture=Texture.of(tint, height=0.002 * scars), size=(0.8, 1.7))


@cache
def bamboo_skin() -> Material:
    node = np.abs(2 * V % 1 - 0.5)
    tint = (1 + 0.08 * noise("fibres", 10, 0.9, stretch=14)) * (0.75 + 0.7 * node)
    tint = tint * (1 + 1.2 * smoothstep(0.07, 0.03, node)) * smoothstep(-0.005, 0.03, node)
    return Material(
        (1, 1, 1),
        roughness=0.38,
        texture=Texture.of(tint, height=0.006 * smoothstep(0.06, 0, node)),
        size=0.9,
    )
