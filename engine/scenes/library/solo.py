"""The protagonist alone. It is laid over shaders, and under an overlay that is shown as the main scene."""

from songstage.engine.direction.camera import Rig, Subject
from songstage.engine.direction.card import SceneCard
from songstage.engine.scenes.frame import NO_MARKINGS, Frame, FrameAt, Lamp
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="solo", family="stage", about="The protagonist alone.", roles=("protagonist",), cast=False
)

DEFAULT_SUBJECT = Subject(vectors(0, 0, 7), 5.0)  # about where a protagonist would be


def stage(take: Take) -> FrameAt:
    rig = Rig(take.shot, take.subject("protagonist"), take.shot.framing.azimuth)
    facing = rig.azimuth + take.best_side("protagonist")
    return lambda t: Frame(
        rig.camera(take.rhythm, t),
        rig.key_azimuth,
        take.troupe("protagonist", t, (0, 0, 0), heading=facing),
        take.lamp("protagonist", t),
        take.markings("rings", 5.0, t),
    )


def empty_stage(take: Take) -> FrameAt:
    """Lay out only a camera and a key light, for a stack that has no model scene."""
    rig = Rig(take.shot, DEFAULT_SUBJECT, take.shot.framing.azimuth)
    unlit = Lamp(DEFAULT_SUBJECT.centre, reach=1, power=0)
    return lambda t: Frame(rig.camera(take.rhythm, t), rig.key_azimuth, [], unlit, NO_MARKINGS)
