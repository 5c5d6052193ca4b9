"""Stained glass, and the tint that it gives to the light that passes through it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.brightness import at_peak
from songstage.engine.locations.parts.halls.hall import cool_hue, key_hue
from songstage.engine.locations.site import Site
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.noise import Image
from songstage.engine.modelling.scenery import Gobo
from songstage.engine.rng import Rng

Panes = tuple[NDArray[np.intp], Image]  # each texel's index among four colours, and its brightness
RUBY, GOLD, PALE, EMERALD = np.array(
    [(1.0, 0.03, 0.04), (1.0, 0.55, 0.08), (0.9, 0.95, 0.8), (0.02, 0.6, 0.25)]
)


def glass_colours(site: Site) -> NDArray[np.float64]:
    """The ground's colour, the second colour, gold, and a pale one."""
    cool, accent = cool_hue(site) ** 2.2, at_peak(site.accent(0.62, 0.22))
    pairs = (
        (cool, accent),
        (cool, RUBY),
        (RUBY, cool),
        (0.7 * GOLD, cool),
        (EMERALD, GOLD),
        (0.5 * PALE, cool),
    )
    pair = site.rng.pick("glass", pairs)
    return np.array([0.8 * pair[0], pair[1], 1.2 * GOLD, 1.3 * lerp(PALE, pair[0], 0.4)])


def stained(site: Site, panes: Panes) -> Material:
    """The texture spans 0 to 1."""
    index, brightness = panes
    texture = Texture.of(glass_colours(site)[index] * brightness[..., None])
    return Material((0.12, 0.12, 0.12), roughness=1, glow=lerp(11, 17, site.daylight), texture=texture)


def coloured_light(site: Site, size: float) -> Gobo:
    """Soft patches of the glass's colours, a few to each `size` metres."""
    weights = np.exp(2.5 * np.stack([noise(f"patch {it}", 5, 4)[::4, ::4] for it in range(4)], axis=-1))
    tint = (weights / weights.sum(axis=-1, keepdims=True)) @ glass_colours(site)
    # Part of the key's own hue is taken out, since blue moonlight would leave no reds.
    return Gobo(Texture.of(1.2 * lerp(tint, 1, 0.15) / np.maximum(key_hue(site), 0.2) ** 0.6), size)


@cache
def rose_panes(spokes: int) -> Panes:
    """Panes that repeat round the middle, and take their colours by rings."""
    out, turn = 2 * np.hypot(U - 0.5, V - 0.5), np.arctan2(U - 0.5, V - 0.5) * spokes / TAU
    folds = np.where(out > 0.51, 2, 1)
    across = np.abs((turn * folds + 0.5) % 1 - 0.5) * out * TAU / (spokes * folds)
    ring = np.select([out < 0.17, out > 0.8], [2, 1], 0)
    spot = np.hypot(across, out - np.where(out > 0.51, 0.69, 0.38))
    return _leaded(16 * across, 16 * out, np.select([spot < 0.03, spot < 0.068], [2, 1], ring))


@cache
def lancet_panes() -> Panes:
    """A medallion on a ground of diamonds, between borders."""
    across, out = np.abs(U - 0.5), np.hypot(U - 0.5, V - 0.5)
    design = np.select([out < 0.1, out < 0.22, out < 0.28, across > 0.37], [2, 1, 3, 1], 0)
    return _leaded(5 * across, 5 * V, design)


def _leaded(x: Image, y: Image, design: NDArray[np.intp]) -> Panes:
    """Cuts a design into diamonds, a few of them of another colour, with lead between."""
    diagonals = np.stack([x + y, x - y])
    odd, tone = (Rng(0).field(name, *np.floor(diagonals)) for name in ("odd", "tone"))
    lead = smoothstep(0.5, 0.4, np.abs(diagonals % 1 - 0.5).max(axis=0))
    borders = (design != np.roll(design, 2, 0)) | (design != np.roll(design, 2, 1))
    return np.where((odd > 0.86) & (design == 0), 3, design), (0.4 + tone) * lerp(0.15, 1, lead) * ~borders
