"""The protagonist and nothing else: what stands over a shader, and what lies under a lone overlay."""

from collections.abc import Callable

from songstage.engine.direction.camera import Rig, Subject
from songstage.engine.direction.card import SceneCard
from songstage.engine.scenes.frame import Frame, Lamp, Markings
from songstage.engine.scenes.take import Take
from songstage.engine.transforms import vectors

CARD = SceneCard(
    name="solo", family="stage", about="The protagonist alone.", roles=("protagonist",), cast=False
)

NOBODY = Subject(vectors(0, 0, 7), 5.0)  # about where a protagonist would be


def stage(take: Take) -> Callable[[float], Frame]:
    rig = Rig(take.shot, take.subject("protagonist"), take.shot.framing.azimuth)
    facing = rig.azimuth + take.best_side("protagonist")
    return lambda t: Frame(
        rig.camera(take.rhythm, t),
        rig.key_azimuth,
        take.troupe("protagonist", t, (0, 0, 0), heading=facing),
        take.lamp("protagonist", t),
        take.markings("rings", 5.0, t),
    )


def empty_stage(take: Take) -> Callable[[float], Frame]:
    """The camera and the light alone, for a stack that has no models to bring them."""
    rig = Rig(take.shot, NOBODY, take.shot.framing.azimuth)
    unlit, unmarked = Lamp(NOBODY.centre, reach=1, power=0), Markings("none", spacing=1, wave=0, power=0)
    return lambda t: Frame(rig.camera(take.rhythm, t), rig.key_azimuth, [], unlit, unmarked)
