"""A grammar of trains. A train stands on rails at z = 0, with its nose at the origin and facing x."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.craft.cars import DARK_GLASS, ENAMEL, HEADLIGHT, RUBBER
from songstage.engine.locations.parts.craft.coachwork import BOTH_SIDES, superellipse
from songstage.engine.locations.parts.interiors.forms import QUARTER, ball, block
from songstage.engine.locations.parts.lines import SIDES, Points
from songstage.engine.locations.parts.venues.hardware import EMITTER, lit
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed, vectors

CARRIAGE, HALF_WIDTH, FLOOR, ROOF = 15.0, 1.55, 1.1, 4.3  # metres. The first is from coupling to coupling
# They glow a little, in place of the light of the lamps that they pass.
STEEL = Material((1, 1, 1), roughness=0.38, metal=0.45, glow=0.07)
LIVERY = ENAMEL.but(glow=0.14)
HEIGHTS = FLOOR + np.array([-0.25, 0.1, 0.8, 1.6, 2.2, 2.55, 2.85, 3.05, 3.16, 3.2])


@dataclass(frozen=True)
class Style:
    squareness: float  # of its section
    nose: float  # metres
    rake: float  # the share of the nose by which its roof is set back
    doors: int  # on each side of a carriage
    ribbed: bool

    def side(self, x: ArrayLike, z: ArrayLike, proud: float = 0.0) -> Points:
        """Points on the left side of a carriage."""
        waist = FLOOR + 0.8
        share = superellipse((np.asarray(z) - waist) / (ROOF - waist), self.squareness)
        return vectors(x, np.maximum(HALF_WIDTH * share, shapes.POLE) + proud, z)

    def face(self, turn: ArrayLike, z: ArrayLike, proud: float = 0.0) -> Points:
        """Points on the nose. `turn` runs from 0 in the middle to 1 at the left side."""
        angle, half = QUARTER * np.asarray(turn), self.side(0, z)[..., 1]
        reach = self.nose * (1 - self.rake * ((np.asarray(z) - FLOOR).clip(0) / (ROOF - FLOOR)) ** 1.5)
        reach = reach * (half / HALF_WIDTH) ** 0.5 + proud
        return vectors(reach * abs(np.cos(angle)) ** 0.7 - self.nose, (half + proud) * np.sin(angle), z)


STYLES = {
    "metro": Style(5.0, 0.45, 0.1, 3, ribbed=True),
    "tube": Style(2.6, 0.9, 0.3, 3, ribbed=False),
    "express": Style(3.6, 3.6, 0.8, 2, ribbed=False),
}


@dataclass(frozen=True, eq=False)
class Train:
    style: Style
    shell: Mesh  # these three are one carriage's, about its middle
    livery: Mesh
    windows: Mesh
    cab: Mesh  # these are the nose's
    chin: Mesh
    screen: Mesh
    lamps: Mesh

    def props(self, poses: Matrices, colour: ArrayLike, carriages: int, moving: bool = False) -> list[Prop]:
        """A train at each of `poses`, with a nose at both ends. One that is `moving` casts no shadow."""
        poses, nose = poses.reshape(-1, 1, 4, 4), self.style.nose
        middles = poses @ placed(vectors(0.25 - nose - CARRIAGE * (np.arange(carriages) + 0.5), 0, 0))
        ends = poses @ placed(vectors([0, 0.5 - 2 * nose - carriages * CARRIAGE], 0, 0), heading=(0, np.pi))
        return [
            Prop(self.shell, STEEL, middles, casts_shadow=not moving),
            Prop(self.livery, LIVERY, middles, colour, casts_shadow=False),
            Prop(self.cab, STEEL, ends, 0.6, casts_shadow=not moving),
            Prop(self.chin, LIVERY, ends, colour, casts_shadow=False),
            Prop(self.screen, DARK_GLASS, ends, casts_shadow=False),
            lit(self.windows, middles, (1.0, 0.8, 0.5), 1.1, _interior()),
            lit(self.lamps, ends, HEADLIGHT, 7.0),
        ]


@lru_cache(maxsize=8)
def train(rng: Rng, style: str | None = None) -> Train:
    """`rng` chooses its stripe, and a key of `STYLES` if none is given."""
    it, half = STYLES[style or rng.pick("style", list(STYLES))], CARRIAGE / 2 - 0.25

    def panels(middles: ArrayLike, width: float, low: float, high: float, proud: float) -> Mesh:
        x = np.reshape(middles, (-1, 1, 1)) - width / 2 * SIDES
        return shapes.surface(it.side(x, FLOOR + np.linspace(low, high, 5)[:, None], proud))

    doors = np.linspace(-1, 1, it.doors) * (half - (2.6 if it.doors > 2 else 1.2))
    slots = np.arange(-half + 0.95, half - 0.6, 1.575)
    slots = slots[np.abs(slots[:, None] - doors).min(axis=1) > 1.4]
    leaves = np.add.outer(doors, 0.39 * SIDES)
    wheels = shapes.cylinder(0.42, 0.12, 12).placed(
        vectors(np.add.outer(5 * SIDES, SIDES), 0.85, 0.42), bank=QUARTER
    )
    dark = panels(doors, 1.66, 0, 2.33, 0.02) + panels(slots, 1.42, 0.98, 2.1, 0.012) + wheels
    skin = shapes.surface(it.side(np.linspace(half, -half, 5), HEIGHTS[:, None])).tinted(0.5)
    if it.ribbed:
        skin += shapes.tube(it.side(half * SIDES, FLOOR + np.linspace(0, 0.5, 5)[:, None]), 0.02, 3).tinted(
            0.7
        )
    under = block([(12.5, 2.3, 0.6), (CARRIAGE, 2.2, 2.9)], vectors(0, 0, [0.35, FLOOR - 0.2])).tinted(RUBBER)
    vents = block((2.2, 1.3, 0.25), vectors(3.5 * SIDES, 0, ROOF - 0.1), 0.08).tinted(0.3)
    stripe = rng.uniform("stripe", 0.2, 0.65)
    livery = panels(0, 2 * half, stripe, 0.85, 0.01) + panels(leaves, 0.74, 0.04, 2.28, 0.035)
    windows = panels(slots, 1.3, 1.04, 2.04, 0.025) + panels(leaves, 0.46, 1.04, 2.04, 0.05)
    windows = windows.mapped(
        np.column_stack([windows.points[:, 0] / 7.5, windows.points[:, 2] - FLOOR - 1.04])
    )

    turn = np.linspace(-1, 1, 15)
    cab = shapes.surface(it.face(turn, HEIGHTS[:, None]))
    chin = shapes.surface(it.face(turn, FLOOR + np.array([[-0.25], [0.3], [0.85]]), 0.02))
    chin += block((0.5, 2.2, 0.6), (-0.4, 0, 0.3)).tinted(RUBBER)
    screen = shapes.surface(it.face(0.62 * turn, FLOOR + np.linspace(1.15, 2.5, 5)[:, None], 0.035))
    board = shapes.surface(it.face(0.25 * turn[::2], FLOOR + np.array([[2.2], [2.42]]), 0.07))
    lamps = ball(0.16, 10).placed(it.face(0.45 * SIDES, FLOOR + 0.55)) + board.tinted((0.3, 0.14, 0.02))
    sides = ((skin + dark.tinted(RUBBER)), livery, windows)
    shell, livery, windows = (mesh.transformed(BOTH_SIDES) for mesh in sides)
    return Train(it, shell + under + vents, livery, windows, cab, chin, screen, lamps)


@cache
def _interior() -> Material:
    """A lit ceiling, poles, seats and passengers. It spans 7.5 m, and the windows' height."""
    seat, across = np.divmod(12 * U, 1)
    taken, tall = Rng(0).field("taken", seat) < 0.4, 0.3 + 0.3 * Rng(0).field("tall", seat)
    x = 0.625 * (across - 0.5)
    person = (np.hypot(x, 0.85 * (V - tall)) < 0.11) | (np.hypot(x, 0.6 * (V - tall + 0.5)) < 0.25)
    light = lerp(0.45, 1.0, V) + 0.8 * smoothstep(0.86, 0.9, V) - 0.3 * (V < 0.16)
    light *= np.where(abs(9 * U % 1 - 0.5) < 0.025, 0.35, 1)
    return EMITTER.but(texture=Texture.of(np.where(taken & person, 0.05, light)), size=(1, 1.02))
