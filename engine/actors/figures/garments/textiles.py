"""An outfit's colours and materials, with woven patterns and borders in the song's profile."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.figures.costume import Fabrics, Wardrobe
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.modelling import materials
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.spec import Triple

Field = Callable[[Any, Any], Any]  # of a place in a tile, each way from -0.5 to 0.5
# The texels of a sheet's texture: across one repeat, and up from the hem.
ACROSS, UP = (np.arange(64) + 0.5) / 64 - 0.5, np.linspace(1, 0, 384)[:, None]

# Each is positive where there is ink.
MOTIFS: dict[str, Field] = {
    "diamond": lambda u, v: 0.5 - abs(u) - abs(v),
    "lozenge": lambda u, v: np.maximum(0.05 - abs(abs(u) + abs(v) - 0.4), 0.17 - abs(u) - abs(v)),
    "chevron": lambda u, v: 0.13 - abs(abs((v + abs(u) + 0.25) % 1 - 0.5)),
    "steps": lambda u, v: 0.1 - abs((np.round(7 * abs(u)) + np.round(7 * abs(v))) / 7 - 0.36),
    "sun": lambda u, v: np.maximum(0.035 - abs(np.hypot(u, v) - 0.37), 0.19 - np.hypot(u, v)),
    "flower": lambda u, v: 0.1 - abs(np.hypot(u, v) - 0.19 - 0.13 * abs(np.cos(3 * np.arctan2(u, v)))),
    "wave": lambda u, v: np.maximum(
        0.06 - abs(v - 0.27 * np.sin(TAU * u)), 0.1 - np.hypot(abs(u) - 0.25, v + 0.17 * np.sign(u))
    ),
    "stripe": lambda u, _: 0.25 - abs(u),
    "hoop": lambda _, v: 0.25 - abs(v),
    "pinstripe": lambda u, _: 0.035 - abs(u),
    "check": lambda u, v: 0.05 - np.minimum(abs(u), abs(v)),
    "dot": lambda u, v: 0.17 - np.minimum(np.hypot(u, v), np.hypot(0.5 - abs(u), 0.5 - abs(v))),
}
ANGULAR, ROUNDED = ("lozenge", "chevron", "steps"), ("sun", "flower", "wave")
# The share of its length that is cut from a hem, across one repeat from -0.5 to 0.5.
HEMS: dict[str, Callable[[Any], Any]] = {
    "plain": lambda u: 0 * u,
    "scalloped": lambda u: 0.05 * (1 - np.sqrt(1 - 4 * u**2)),
    "pointed": lambda u: 0.2 * abs(u),
    "forked": lambda u: 0.45 * (2 * abs(u)) ** 6,
    "fringed": lambda u: 0.06 * (6 * u % 1 > 0.6),
    "feathered": lambda u: 0.5 * abs(2 * u % 1 - 0.5) ** 1.5 + 0.05 * (u > 0),
    "torn": lambda u: 0.2 * abs(np.sin(np.pi * u + 1)) ** 3 + 0.16 * (3 * u % 1) ** 2 + 0.03 * (11 * u % 1),
}
# Roughness, and the metal that gives a weave its sheen.
WEAVES = {"wool": (0.85, 0.0), "satin": (0.42, 0.25), "leather": (0.4, 0.0), "vinyl": (0.28, 0.1)}


@dataclass(frozen=True, eq=False)
class Textiles(Fabrics):
    leather: Material  # dark, for gloves, shoes and straps
    motif: str  # the one that the song's borders have
    intricacy: float

    def printed(
        self, ground: Material, ink: Material, motif: str, size: Any, strength: float = 1
    ) -> Material:
        """`ground` with a motif all over, each `size` metres."""
        v, u = (np.indices((96, 96)) + 0.5) / 96 - 0.5
        tint = _inked(ground.colour, ink.colour, MOTIFS[motif](u, v), strength)
        return ground.but(colour=(1, 1, 1), texture=Texture.of(tint), size=size)

    def bordered(
        self, ground: Material, ink: Material, depth: float = 0.12, hem: str = "plain", field: str = ""
    ) -> Material:
        """For a `Cloth` with `repeats`: a border `depth` of its length deep, under a faint `field`."""
        u, cut = ACROSS, HEMS[hem](ACROSS)
        tint = ((1 + 0.035 * _fibres()) * lerp(1.1, 0.8, UP))[..., None] * np.asarray(ground.colour)
        v = (UP - cut.max()) / depth - 0.85  # 0 at the middle of the border
        rules = np.maximum(0.04 - abs(abs(v) - 0.62), np.minimum(-0.78 - v, 0.02))
        marks = np.minimum(MOTIFS[self.motif](u, v), 0.5 - abs(v))
        small = np.minimum(0.16 * self.intricacy + 0.04 - abs(2 * u % 1 - 0.5) + 0.3 * (1 - v), v - 0.66)
        if field:
            above = np.minimum(MOTIFS[field](u, v % 1 - 0.5), v - 1.5)
            tint = _inked(tint, ink.colour, above, 0.22)
        tint = _inked(tint, ink.colour, np.maximum(np.maximum(rules, marks), small))
        return _sheet(ground, tint, UP - cut)

    def piped(self, ground: Material, edge: Material, hem: str = "plain") -> Material:
        """Likewise, with only a narrow edge."""
        above = UP - HEMS[hem](ACROSS)
        return _sheet(ground, _inked(ground.colour, edge.colour, 6 * (0.025 - above)), above)

    def scorched(self, ground: Material) -> Material:
        """Likewise, torn into tatters that turn to the accent's colour."""
        above = UP - HEMS["torn"](ACROSS)
        heat = smoothstep(0.22, 0, above + 0.03 * _fibres())[..., None] ** 2
        return _sheet(ground, lerp(np.asarray(ground.colour), np.asarray(self.accent.colour), heat), above)

    def hooped(self, hoops: int) -> Material:
        """Likewise, as a cage: glowing hoops on dim stays, and nothing between them."""
        hoop, stay = 0.013 - abs((UP * hoops + 0.4) % 1 - 0.5) / hoops, (0.035 - abs(ACROSS)) / 4
        tint = _inked(0.06 * np.asarray(self.glow.colour), self.glow.colour, 10 * hoop + 0 * stay)
        return _sheet(self.glow.but(glow=2.5), tint, np.maximum(hoop, stay))

    def shaggy(self, ground: Material, tips: Material) -> Material:
        """Likewise, as long strands with dyed tips."""
        above = UP - HEMS["feathered"](ACROSS)
        shade = (1.1 - 1.3 * abs(2 * ACROSS % 1 - 0.5) ** 1.5) * (1 + 0.1 * _fibres()) * lerp(1.1, 0.4, UP)
        tint = lerp(np.asarray(ground.colour), np.asarray(tips.colour), smoothstep(0.16, 0.04, UP)[..., None])
        return _sheet(ground, shade[..., None] * tint, above)


def textiles_of(wardrobe: Wardrobe, schemes: Sequence[str], weave: str = "wool") -> Textiles:
    """In one of `schemes`, each of which names the dyes of the main and the second cloth."""
    rng, palette = wardrobe.rng.fork("textiles"), wardrobe.palette

    def foil(lightness: float, chroma: float) -> Triple:
        """A hue that sets off the accent. The user's own colours admit no other than their shade."""
        if palette.named:
            return palette.tone(lightness, chroma, 0)
        hue = palette.accent + rng.pick("foil", (-120, -90, 150, 180, 210))
        return palette.model_copy(update={"accent": hue % 360}).accent_tone(lightness, chroma)

    dyes = {
        "black": lambda: palette.tone(0.26, 0.02, 0),
        "dark": lambda: foil(0.33, 0.07),
        "mid": lambda: foil(0.52, 0.07),
        "pale": lambda: palette.tone(0.8, 0.03, 1),
        "deep": lambda: palette.accent_tone(0.52, 0.18, power=0.33),
        "bright": lambda: palette.accent_tone(0.55, 0.19),
    }

    def woven(dye: str, weave: str) -> Material:
        return Material(dyes[dye](), *WEAVES[weave], translucency=0.05, texture=_creases(), size=0.45)

    main, second = rng.pick("scheme", schemes).split()
    trim = wardrobe.finishes[1].material
    rounded = rng.chance("rounded", wardrobe.form.profile.roundness)
    return Textiles(
        main=woven(main, weave),
        second=woven(second, "wool"),
        accent=woven("deep" if main == "bright" else "bright", "satin"),
        metal=trim.but(roughness=0.3, metal=0.8, colour=0.85 * np.asarray(trim.colour)),
        glow=materials.glowing(palette.accent_tone(0.75, 0.17), 4),
        leather=Material(palette.tone(0.27, 0.02, 0.5), roughness=0.36),
        motif=rng.pick("motif", ROUNDED if rounded else ANGULAR),
        intricacy=wardrobe.form.intricacy,
    )


def _sheet(ground: Material, tint: NDArray[np.float64], above: NDArray[np.float64]) -> Material:
    """`above` is each texel's height above the hem, and it is cut away where that is negative."""
    texture = Texture.of(tint, cover=0.5 + 60 * above if above.min() < 0 else None)
    return ground.but(colour=(1, 1, 1), texture=texture, size=(1, 1.004), translucency=0.2)


def _fibres() -> NDArray[np.float64]:
    return materials.noise("fibres", 10, 0.9, stretch=14)[np.arange(len(UP)) * 2 // 3, ::4]


def _inked(ground: ArrayLike, ink: ArrayLike, field: Any, strength: float = 1.0) -> NDArray[np.float64]:
    return lerp(np.asarray(ground), np.asarray(ink), strength * smoothstep(-0.012, 0.012, field)[..., None])


@cache
def _creases() -> Texture:
    ridges = np.abs(materials.noise("creases", 2, 3.4, stretch=3.5)).T
    threads = materials.noise("fibres", 10, 0.9, stretch=14)
    return Texture.of(1 + 0.04 * (threads + threads.T), height=-0.006 * np.hypot(ridges, 0.25))
