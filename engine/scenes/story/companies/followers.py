"""Those who go behind the lead: figures with lanterns, or a creature's herd."""

from dataclasses import replace
from functools import cache

import numpy as np

from songstage.engine.actors.figures.costume import Costume
from songstage.engine.actors.figures.skeleton import BONES
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.lights import Lights, lamps
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.extra_actions import staying, their_action, with_lead
from songstage.engine.scenes.story.extras import Extra, gathered
from songstage.engine.scenes.story.looks import in_plain, lead_species, look_of, outfit_for
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.scenes.story.spots import lanes_for, spots_for
from songstage.engine.transforms import apply, placed, vectors

OUTFITS = ("folk", "dandy", "drifter", "raver")
DYE, HERD_TINT, HERD_SCALE = 0.46, 0.5, 0.72
LAGS, SCALES = (0.09, 0.31, 0.2, 0.42), (0.94, 0.86, 0.97, 0.78)
# Metres ahead of the lead and to its left, in order of preference.
BEHIND = np.array([
    (-1.6, 1.0), (-1.9, -1.1), (-3.1, 1.9), (-3.4, -0.4), (-3.6, -2.0),
    (-4.6, 0.9), (-1.5, 0), (-2.7, 0.4), (-3.9, 0), (-0.8, 1.1), (-0.8, -1.1),
])  # fmt: skip
FIRE = np.array([1.0, 0.5, 0.14])
LANTERN_SIZE, LAMP_REACH = 1.25, 1.3
IRON, FLAME = Material((0.03, 0.025, 0.02), metal=0.6), materials.glowing(FIRE, 6)


def stage(setting: Setting) -> Addition:
    take, lead, species = setting.take, setting.lead, lead_species(setting.take)
    if species:
        look, count, scale = (
            replace(look_of(take, "herd", species), tint=HERD_TINT, coarse=True),
            3,
            HERD_SCALE,
        )
    else:
        look, count, scale = in_plain(look_of(take, "followers", outfit_for(take, OUTFITS)), DYE), 4, 1.0
    spread, room, holding = (1.45, 1.5, False) if species else (1.0, 0.95, True)
    sizes = [*zip(scale * np.array(SCALES), LAGS, strict=True)]
    if lead.travels and (lanes := lanes_for(setting, spread * BEHIND, count, room)):
        extras = [
            with_lead(setting, look, lane, scale=own, lag=lag, holding=holding)
            for lane, (own, lag) in zip(lanes, sizes, strict=False)
        ]
    else:
        wanted = apply(placed(heading=lead.heading, scale=spread), vectors(BEHIND[:, 0], BEHIND[:, 1], 0))
        extras = [
            staying(setting, look, their_action(setting), spot, scale=own, lag=lag, holding=holding)
            for spot, (own, lag) in zip(spots_for(setting, wanted, count, room), sizes, strict=False)
        ]
    if not (look.costume and extras):
        return gathered(setting, extras)
    group = gathered(setting, [_with_lantern(it, look.costume) for it in extras])

    def lamp(t: float) -> Lights:
        """One stands for all the lanterns."""
        at = np.mean([apply(it.poses(t), (0.9, 0, 1.3)) for it in extras], axis=0)
        return lamps(at, 0.9 * FIRE, LAMP_REACH, scatter=0)

    return replace(group, parts=lambda t: [*group.parts(t), lamp(t)])


def _with_lantern(extra: Extra, costume: Costume) -> Extra:
    def props(t: float) -> list[Prop]:
        body, *_ = worn = extra.props(t)
        assert body.bones is not None
        palm = costume.build.joints["right_fingers"]
        hung = placed(apply(body.matrices @ body.bones[BONES.index("right_hand")], palm), scale=LANTERN_SIZE)
        frame, light = _lantern()
        return [*worn, Prop(frame, IRON, hung), Prop(light, FLAME, hung, casts_shadow=False)]

    return replace(extra, props=props)


@cache
def _lantern() -> tuple[Mesh, Mesh]:
    """Its frame and its light, hanging from the origin."""
    roof = shapes.lathe([(0, -0.17), (0.085, -0.17), (0.02, -0.11), (0.005, -0.1), (0.005, 0)], 6)
    posts = shapes.tube(
        shapes.arc(0.064, 0, 2 * np.pi, 6)[:-1, None] + vectors(0, 0, [-0.33, -0.17]), 0.006, 3
    )
    frame = roof + posts + shapes.cylinder(0.07, 0.02, 6).placed((0, 0, -0.34))
    return frame, shapes.cylinder(0.056, 0.15, 6).placed((0, 0, -0.32))
