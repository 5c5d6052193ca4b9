"""Theatre curtains that face x: hanging, tied back, and gathered into swags."""

import numpy as np

from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.modelling import shapes
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.transforms import vectors

POINTS_A_FOLD = 7


def hanging(width: float, height: float, gathered: float = 1.0) -> Mesh:
    """From y = 0 to `width`. A tie near the floor draws it toward `width`, to the share `gathered`."""
    folds = round(width / 0.36)
    across, up = (
        np.linspace(0, 1, POINTS_A_FOLD * folds + 1),
        np.linspace(0, 1, 4 if gathered == 1 else 16)[:, None],
    )
    phase = (
        TAU * folds * across + 1.5 * np.sin(2.3 * folds * across + 1.5 * up) + np.sin(0.9 * folds * across)
    )
    drawn = lerp(gathered, 1.0, np.sqrt(((up - 0.22) / 0.78).clip(0))) + 0.25 * (1 - gathered) * smoothstep(
        0.22, 0, up
    )
    cloth = shapes.surface(
        vectors(lerp(0.13, 0.07, up) * np.sin(phase), width * (1 - drawn * (1 - across)), height * up)
    )
    shade = (0.62 + 0.38 * np.sin(phase)).reshape(-1, 1)
    return cloth.tinted(shade).swaying(0.03 * (1 - cloth.points[:, 2] / height))


def swag(width: float, drop: float) -> tuple[Mesh, Mesh]:
    """One scallop that hangs from z = 0, and the fringe along its hem."""
    across, down = np.linspace(-1, 1, 13), np.linspace(1, 0, 26)[:, None]
    belly, ridge = 1 - across**2, np.sin(5 * TAU * down)
    points = vectors(
        (0.05 + 0.2 * down + 0.05 * ridge) * belly, width / 2 * across, -drop * down * (0.4 + 0.6 * belly)
    )
    cloth = shapes.surface(points).tinted((0.65 + 0.35 * ridge + 0 * belly).reshape(-1, 1))
    return cloth, shapes.surface(points[0] - vectors(0, 0, [0.09, 0])[:, None])
