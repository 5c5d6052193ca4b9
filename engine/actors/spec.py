"""An actor as hashable data. A scene decides where and when it appears, never what it is."""

from typing import Literal

from songstage.engine.look.form import Form
from songstage.engine.spec import Real, Spec, Triple

Paint = Literal["body", "trim", "glow"]
Drive = Literal["spin", "step", "sway", "opening", "low", "mid", "high"]

X, Y, Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


class Joint(Spec):
    """One closed-form movement of a piece: `range` radians or lengths for each unit of its drive.

    `turn` and `slide` act in the piece's own frame, and `orbit` carries it round the body's axis.
    `spin` and `step` grow without end, smoothly or on the beat; `sway` swings from -1 to 1; `opening`
    follows the story, and the bands follow their hits, from 0 to 1.
    """

    piece: str
    kind: Literal["turn", "slide", "orbit"]
    axis: Triple
    drive: Drive
    range: Real
    stagger: Real = 0.0  # seconds by which the piece's last copy trails its first


class Placement(Spec):
    hover: Real  # metres from the ground to the body's lowest point
    heading: Real  # radians


class Motion(Spec):
    """What the whole body does, and which band its glow answers."""

    bob: Real  # metres
    turn: Real  # radians for each unit of spin
    rate: Real  # scales sway and spin
    band: int


class ActorSpec(Spec):
    role: str
    archetype: str
    seed: int
    form: Form
    kit: str  # the archetype's body plan
    rig: tuple[Joint, ...]
    palette_map: tuple[Paint, Paint, Paint]  # the world's colour for each of the three materials
    scale: Real  # metres along the body's longest side
    placement: Placement
    motion: Motion


class Cast(Spec):
    actors: tuple[ActorSpec, ...]
