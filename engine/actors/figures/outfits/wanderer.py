"""A plain figure in a cape."""

import numpy as np

from songstage.engine.actors.figures.cloth import Cloth
from songstage.engine.actors.figures.costume import Costume, Wardrobe, bound, paired
from songstage.engine.actors.figures.skeleton import Build
from songstage.engine.modelling import materials, shapes
from songstage.engine.transforms import vectors

TAGS = ("journey",)
SUITS = {"electronic": 0.3}


def dress(wardrobe: Wardrobe) -> Costume:
    build = Build()
    z, skin = build.height_of, materials.porcelain()

    def limb(top: str, length: float, radii: list[float]):
        outline = shapes.curve(
            np.column_stack([[0, *radii, 0], [-length - 0.03, *np.linspace(-length, 0, len(radii)), 0.05]]),
            24,
        )
        return shapes.lathe(outline, 16).placed(build.joints[top])

    torso = shapes.curve(
        [
            (0, z("hips") - 0.1),
            (0.15, z("hips")),
            (0.11, z("spine") + 0.05),
            (0.17, z("neck") - 0.1),
            (0.05, z("neck")),
            (0.04, z("head") + 0.05),
        ],
        28,
    )
    box = shapes.box
    parts = [
        bound(shapes.lathe(torso, 24).placed(stretch=(0.7, 1, 1)), build, "hips", "spine", "chest", "neck"),
        bound(
            shapes.sphere(0.1).placed((0.02, 0, z("head") + 0.08), stretch=(1, 0.8, 1.2))
            + shapes.sphere(0.03).placed((0.12, 0, z("head") + 0.07)),
            build,
            "head",
        ),
        paired(
            limb("left_upper_arm", build.arm, [0.025, 0.04, 0.035, 0.045, 0.055]),
            build,
            "upper_arm",
            "lower_arm",
        ),
        paired(
            limb("left_upper_leg", build.leg, [0.03, 0.055, 0.048, 0.07, 0.085]),
            build,
            "upper_leg",
            "lower_leg",
        ),
        paired(box((0.25, 0.08, 0.07), 0.03).placed((0.06, build.hips, 0)), build, "foot"),
        paired(box((0.08, 0.025, 0.09), 0.01).placed(build.joints["left_index"]), build, "hand"),
        *(
            paired(
                shapes.lathe([(0, -0.09), *((0.009, it) for it in np.linspace(-0.08, 0, 6))], 8).placed(
                    build.joints["left_index"] + vectors(x, 0, 0)
                ),
                build,
                *bones,
                blend=0.01,
            )
            for x, bones in (
                (0.03, ("index", "index_tip")),
                ([0.01, -0.01, -0.03], ("fingers", "fingertips")),
            )
        ),
    ]
    down, around = np.linspace(0, 1, 14)[:, None], np.linspace(-1.2, 1.2, 21)
    radius = (0.13 + 0.25 * down) * (1 + 0.12 * down * np.cos(10 * around))
    cape = vectors(-radius * np.cos(around), 1.2 * radius * np.sin(around), z("neck") - 0.03 - 1.1 * down)
    return Costume(
        build,
        [(mesh, skin) for mesh in parts],
        [Cloth(cape, "chest", materials.cloth(wardrobe.palette.accent_tone(0.55, 0.2)))],
    )
