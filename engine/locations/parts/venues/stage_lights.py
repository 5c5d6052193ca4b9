"""The fixtures of a light show: moving heads, blinders, strings of bulbs and lasers."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.easing import TAU, ease_out, lerp
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import rods
from songstage.engine.locations.parts.venues.hardware import (
    ALLOY,
    BLACK,
    disc,
    lit,
    shadowless,
    turned_forward,
)
from songstage.engine.locations.parts.venues.show import TUNGSTEN, WHITE, Fitting, Gels
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import spots
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, aimed, normalised, placed, vectors

# How a row of beams is aimed: its fan, crossing in pairs, sweep, the sweep's lag along the row, and nod.
PATTERNS = np.array([
    (0.75, 0, 0.12, 0, 0.12), (-0.5, 0, 0.1, 0, 0.2), (0.25, 0.36, 0.08, 0, 0.1), (0.35, 0, 0.3, 2.0, 0.3),
    (0.95, 0, 0.05, 3.0, 0.35), (0.15, 0, 0.45, 0.4, 0.1),
])  # fmt: skip
BARS_A_PATTERN = 2
THROW = 3.6  # metres: a beam fades out at four times this


def beam_pattern(
    site: Site, cue: Cue, across: NDArray[np.float64], name: str
) -> tuple[NDArray[np.float64], ...]:
    """The sideways and forward lean of beams at `across`, -1 to 1. A new pattern takes under a bar."""
    number = cue.bar / BARS_A_PATTERN
    old, new = (len(PATTERNS) * site.rng.field(name, np.floor(number) + np.array([-1, 0]))).astype(int)
    fan, cross, sweep, lag, nod = lerp(
        PATTERNS[old], PATTERNS[new], ease_out(lerp(1, 4, site.shot.liveliness) * (number % 1))
    )
    phase = TAU * cue.step / 8 + lag * across
    pairs = np.where(np.arange(len(across)) % 2, -1, 1)
    sideways = fan * across + cross * pairs + sweep * np.sin(phase)
    return lerp(sideways, -0.6 * across, cue.wind_up), nod * np.cos(phase + np.pi * abs(across))


def moving_heads(
    site: Site, at: ArrayLike, aim: ArrayLike, colours: ArrayLike, power: float = 1.0, spread: float = 0.055
) -> list[Fitting]:
    """A row of heads (n, 3), in order of y, whose beams make patterns about the direction `aim`."""
    at, aim = np.asarray(at, np.float64), np.asarray(aim, np.float64)
    index, across = np.arange(len(at)), np.linspace(-1, 1, len(at))
    forward = normalised(np.cross((0, 1, 0), aim))
    colours = np.resize(colours, (len(at), 3))
    power *= lerp(0.55, 1.05, site.shot.tension)
    yoke, barrel, lens = _moving_head()

    def moving(cue: Cue) -> list[Part]:
        sideways, nod = beam_pattern(site, cue, across, f"figure {at[0].round(1).tolist()}")
        toward = at + THROW * normalised(aim + vectors(0, sideways, 0) + nod[:, None] * forward)
        level = cue.playing * (0.7 + 0.35 * cue.chase(index) + 0.2 * cue.snare)
        heads = aimed(at, toward)
        width = spread * (1 + 0.25 * cue.impact)
        return [
            shadowless(barrel, BLACK, heads),
            lit(lens, heads, lerp(colours, 1, 0.15), 9 * level, reflected=False),
            spots(
                at, toward, level[:, None] * colours, width, scatter=2.3 * power / spread, on_surfaces=False
            ),
        ]

    return [shadowless(yoke, BLACK, placed(at, bank=np.pi * (aim[..., 2] < 0))), moving]


def blinders(poses: Matrices, rows: int, columns: int, colours: ArrayLike = TUNGSTEN) -> list[Fitting]:
    """Racks of cans that face x. A chase runs across them, and they flare on the snare and on impacts."""
    row, column = np.indices((rows, columns)).reshape(2, -1)
    offsets = 0.3 * vectors(0, column - (columns - 1) / 2, row - (rows - 1) / 2)
    cans = (poses.reshape(-1, 1, 4, 4) @ placed(offsets)).reshape(-1, 4, 4)
    can = turned_forward([(0, -0.25), (0.11, -0.2), (0.135, 0.02), (0.11, -0.01)], 8)
    frame = shapes.box((0.06, 0.3 * columns + 0.06, 0.3 * rows + 0.06)).placed(
        (-0.15, 0, -0.15 * rows - 0.03)
    )
    bulb = turned_forward([(0.11, 0), (0.06, 0.02), (0, 0.03)], 10)
    bulb = bulb.tinted(np.where(bulb.points[:, :1] > 0.01, 1.0, 0.1))
    places = 2.5 * abs(cans[:, 1, 3])

    def moving(cue: Cue) -> list[Part]:
        return [
            lit(
                bulb,
                cans,
                colours,
                cue.playing * (1 + 4 * cue.chase(places) + 1.5 * cue.snare + 4 * cue.impact),
            )
        ]

    return [shadowless(can, ALLOY, cans, 0.3), shadowless(frame, BLACK, poses), moving]


def light_banks(site: Site, gels: Gels) -> list[Prop]:
    """Racks of lamps that hang before the lead, which a lead of metal reflects."""
    aside, height = site.rng.uniform("banks apart", 3, 4.5), site.rng.uniform("banks high", 3.4, 5)
    at = np.array([(7, -aside, height), (7, aside, height), (7.5, 0, 5)])
    poses, colours = aimed(at, (0, 0, 1)), lerp(np.array([gels.beam, gels.accent, WHITE]), 1.0, 0.1)
    lenses = disc(0.12, segments=12).placed(0.32 * vectors(0, np.arange(-3, 4), np.arange(-1, 2)[:, None]))
    frame = shapes.box((0.2, 2.35, 1.05)).placed((-0.11, 0, -0.525))
    cords = rods(at, at + vectors(0, 0, 8), 0.02).placed((0.15, 0, 0))
    return [
        lit(lenses, poses, colours, 3.5),
        shadowless(frame.transformed(poses) + cords, BLACK, placed()),
    ]


def bulbs(at: ArrayLike, colours: ArrayLike = TUNGSTEN, radius: float = 0.045, glow: float = 4.0) -> Fitting:
    """Strings of bulbs (..., n, 3), along which a chase runs. Every eighth is in one mesh, for speed."""
    at = np.asarray(at, np.float64)
    bulb, colours = shapes.sphere(radius, 8), np.resize(colours, (8, 3))
    circuits = [bulb.placed(at[..., first::8, :]) for first in range(min(8, at.shape[-2]))]

    def moving(cue: Cue) -> list[Part]:
        levels = glow * (0.45 + cue.chase(np.arange(8)))
        return [lit(mesh, np.eye(4), *lamp) for mesh, *lamp in zip(circuits, colours, levels, strict=False)]

    return moving


def lasers(site: Site, at: ArrayLike, aim: ArrayLike, colours: ArrayLike, rays: int = 7) -> Fitting:
    """A fan of rays from each of `at` (n, 3) about `aim` (n, 3). It opens with the lead's notes."""
    at = np.asarray(at, np.float64)
    sources, across = aimed(at, at + np.asarray(aim))[:, None], np.linspace(-1, 1, rays)
    side = np.where(at[:, 1:2] < 0, -1, 1)
    along = np.array([0, 3, 9, 18, 30.0])
    ray = shapes.tube(vectors(along, 0, 0), 0.02 - 0.0008 * along.clip(0, 12), 3)
    ray = ray.tinted(1 / (1 + 0.12 * ray.points[:, :1]))
    colours = np.resize(colours, (len(at), 3)).repeat(rays, axis=0)

    def moving(cue: Cue) -> list[Part]:
        sideways, nod = beam_pattern(site, cue, across, "lasers")
        opened = (
            (0.4 + 0.15 * cue.lead) * across
            + 0.15 * np.sin(TAU * cue.step / 16)
            + 0.1 * abs(sideways) * across
        )
        fans = sources @ placed(
            heading=side * opened, pitch=0.25 * nod + 0.08, stretch=(cue.playing**3, 1, 1)
        )
        return [lit(ray, fans, colours, 3.5 + 1.5 * cue.snare)]

    return moving


@cache
def _moving_head() -> tuple[Mesh, Mesh, Mesh]:
    """The yoke on its base, and the barrel and the lens, which point along x."""
    arms = shapes.box((0.1, 0.04, 0.3)).placed(vectors(0, [-0.17, 0.17], -0.26))
    barrel = turned_forward([(0, -0.24), (0.11, -0.2), (0.15, -0.03), (0.125, 0.13), (0.1, 0.13)], 10)
    lens = turned_forward([(0.1, 0.125), (0.07, 0.165), (0, 0.18)], 10)
    return arms + shapes.box((0.3, 0.4, 0.12)).placed((0, 0, -0.36)), barrel, lens
