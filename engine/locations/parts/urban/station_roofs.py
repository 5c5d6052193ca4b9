"""What covers a platform: a low ceiling on steel columns, a coffered vault, or a shed of iron arches."""

import numpy as np

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.interiors.forms import ball, block
from songstage.engine.locations.parts.interiors.group import Group, grouped
from songstage.engine.locations.parts.lines import SIDES, rods, upright_arc
from songstage.engine.locations.parts.urban import murals, signs
from songstage.engine.locations.parts.urban.finishes import (
    COOL,
    CREAM,
    CUBE,
    IRON,
    NEON,
    WARM,
    boxes,
    brick,
    concrete,
    painted,
    shining,
    spill,
    tiles,
)
from songstage.engine.locations.parts.urban.terrace import BRICKS, wall_grid
from songstage.engine.locations.site import Colour, Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.transforms import placed, vectors

FAR_END, NEAR_END, WALL, BED = -48.0, 22.0, 8.2, -1.3  # x of its ends, y of its walls, and z of the track bed
COLUMNS = 3.55  # their y


def low_ceiling(site: Site, colours: Colour) -> Group:
    """Tiled walls, painted columns, and two lines of tubes."""
    x, ceiling = _bays(site, 3.8, 4.8), 5.2
    z = np.linspace(0, ceiling - 0.5, 5)[:-1]
    column = block([(0.05, 0.34, z[1])], vectors(0.15 * SIDES[:, None], 0, z)) + block((0.3, 0.05, ceiling))
    feet = vectors(x[:, None], COLUMNS * SIDES, 0)
    tubes = vectors((x + (x[1] - x[0]) / 2)[:, None], 2.5 * SIDES, ceiling - 0.75)
    light = lerp(COOL, colours[0], 0.35)
    roof = shapes.surface(
        vectors(np.linspace(NEAR_END, FAR_END, 40), np.linspace(-WALL, WALL, 11)[:, None], ceiling)
    )
    far, near = vectors([[FAR_END], [NEAR_END]], [-1.3, -1.0, 4.6], ceiling - 0.65)
    pipes = rods(far, near, 0.08, 6)
    return (
        painted(roof, 0.14, None, concrete())
        + boxes((0.35, 2 * WALL, 0.5), vectors(x, 0, ceiling - 0.5), 0.1, concrete())
        + painted(pipes, 2 * IRON)
        + painted(column, 0.3 * colours[1] + 0.02, placed(feet))
        + boxes((0.38, 0.28, 0.3), feet + np.array([0, 0, 2.2]), CREAM)
        + shining(CUBE, 4 * light, placed(tubes, stretch=(2.6, 0.12, 0.07)), NEON["chord"])
        + spill(tubes - (0, 0, 0.9), 0.55 * light, 2.4)
        + _walls(site, colours, ceiling, tiles(0.3), 0.6 * CREAM)
        + _end_walls(ceiling)
    )


def vault(site: Site, colours: Colour) -> Group:
    """Concrete ribs, lit from below, with hoops of neon and hanging globes."""
    x, squash = np.arange(FAR_END, NEAR_END, 1.75), (1, 1, site.rng.uniform("rise", 0.62, 0.8))
    arch = upright_arc(WALL, 0, np.pi, 25) * squash + (0, 0, 2.2)
    skin = shapes.surface(arch + vectors(np.append(x, NEAR_END), 0, 0)[:, None]).flipped()
    rib = shapes.sweep(arch, [(-0.2, -0.4), (0.2, -0.4), (0.2, 0.4), (-0.2, 0.4), (-0.2, -0.4)])
    purlins = shapes.tube(arch[2:-2:2, None] + vectors(x[::3], 0, 0), 0.3, 4)
    hoops = shapes.tube((arch - (0, 0, 2.2)) * 0.94 + (0, 0, 2.2), 0.035, 4)
    globes = vectors(x[2::5, None], COLUMNS * SIDES, 0)
    return (
        painted(skin, 0.17, None, concrete())
        + painted(rib.placed(vectors(x, 0, 0)) + purlins, 0.36, None, concrete())
        + shining(hoops, 3.5 * colours[0], placed(vectors(x[::8], 0, 0)), NEON["bass"])
        + shining(hoops, 3.5 * colours[1], placed(vectors(x[4::8], 0, 0)), NEON["snare"])
        + spill(vectors(x[::3, None], 6.2 * SIDES, 3.6), 0.9 * lerp(colours[2], WARM, 0.15), 2.4)
        + painted(shapes.lathe([(0.2, 0), (0.12, 0.5), (0.07, 3.0)], 8), IRON, placed(globes))
        + shining(
            ball(0.24, 12), 3 * lerp(WARM, 1, 0.2), placed(globes + np.array([0, 0, 3.2])), NEON["chord"]
        )
        + spill(globes + np.array([0, 0, 2.2]), 0.7 * WARM, 2.2)
        + _walls(site, colours, 2.3, tiles(0.6), 0.25)
        + _end_walls(9)
    )


def shed(site: Site, colours: Colour) -> Group:
    """Lattice arches that are open to the sky, on slender columns with lamps."""
    x = _bays(site, 5.5, 7)
    inner, outer = (upright_arc(it, 0, np.pi, 25) * (1, 1, 0.85) + (0, 0, 4.6) for it in (WALL - 0.8, WALL))
    arch = shapes.tube([inner, outer], 0.1, 4) + rods(
        [inner[:-1], inner[1:]], [outer[1:], outer[:-1]], 0.035, 3
    )
    purlins = rods(outer + np.array([FAR_END, 0, 0]), outer + np.array([NEAR_END, 0, 0]), 0.045, 3)
    eaves = shapes.surface(np.array([outer[:4], outer[-4:]])[:, None] + vectors(x, 0, 0)[:, None]).flipped()
    hub = np.array([0, 0, 4.6])
    fan = rods(hub, inner[::2], 0.07) + shapes.tube([lerp(hub, inner, it) for it in (0.3, 0.65)], 0.07, 4)
    post = shapes.lathe(
        [(0.2, 0), (0.17, 0.9), (0.1, 1.1), (0.08, 3.9), (0.24, 4.2), (0.07, 4.3), (0.06, 10)], 8
    )
    post += rods((0, -0.55, 3.5), (0, 0.55, 3.5), 0.03)
    feet = vectors(x[:, None], COLUMNS * SIDES, 0)
    globes = feet[..., None, :] + vectors(0, 0.55 * SIDES, 3.7)
    iron = 0.03 * colours[0] + 0.02
    return (
        painted(arch.placed(vectors(x, 0, 0)) + purlins + fan.placed(vectors(x[[0, -1]], 0, 0)) + eaves, iron)
        + painted(post, iron, placed(feet))
        + shining(ball(0.17, 10), 4 * WARM, placed(globes), NEON["chord"])
        + spill(feet * (1, 0.8, 1) + (0.5, 0, 2.8), 1.1 * WARM, 2.5)
        + _walls(site, colours, 4.7, brick(), BRICKS[2])
    )


def _bays(site: Site, shortest: float, longest: float) -> np.ndarray:
    """x of the columns, which leave a gap beside the mark."""
    bay = site.rng.uniform("bay", shortest, longest)
    return bay * np.arange(np.ceil(FAR_END / bay), NEAR_END / bay - 1) + 0.45 * bay


def _walls(site: Site, colours: Colour, height: float, material: Material, colour: Colour | float) -> Group:
    """With a coloured band, name boards and graffiti. Each is made facing x, and then turned."""
    length, middle, rng = NEAR_END - FAR_END, (NEAR_END + FAR_END) / 2, site.rng
    poses = placed((0, 0, BED), stretch=(1, length, height - BED))
    wall = painted(wall_grid(44, 6), colour, poses, material)
    wall += painted(
        wall_grid(44, 1),
        0.5 * colours[1],
        placed((0.02, 0, height - 1.3), stretch=(1, length, 0.5)),
        material,
    )
    name = signs.lettered(rng, colours[[3, 1]], 4, 0.5, False).placed(
        vectors(0.1, [-20, -6, 6, 20], min(height - 0.6, 2.5))
    )
    writing = murals.fat_letters(rng, colours).placed(vectors(0.02, [-13, 13], 0.9))
    return grouped(wall, name, writing).placed(vectors(middle, WALL * SIDES, 0), heading=-np.pi / 2 * SIDES)


def _end_walls(height: float) -> Group:
    return boxes((0.4, 2 * WALL, height - BED), vectors([FAR_END, NEAR_END], 0, BED), 0.01)
