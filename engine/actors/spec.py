"""An actor as hashable data. A scene decides where and when it appears, never what it is."""

from typing import Annotated, Literal

from pydantic import Field

from songstage.engine.look.form import Form
from songstage.engine.spec import Real, Spec, Triple

Paint = Literal["body", "trim", "glow"]
Drive = Literal["spin", "step", "sway", "walk", "roll", "opening", "low", "mid", "high"]
JointKind = Literal["turn", "slide", "orbit", "stride", "morph"]
State = Literal["rest", "build", "peak", "break"]

X, Y, Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


class Joint(Spec):
    """One closed-form movement of a piece: `range` radians or lengths for each unit of its drive.

    Kinds: `turn` and `slide` act in the piece's own frame, and `orbit` carries it round the body's pivot.
    `stride` plants a foot, which its parent and grandparent reach as shin and thigh. `morph` moves a
    piece toward its second set of mounts.

    Drives: `spin`, `step` and `roll` grow without end: smoothly, on the beat, and with the ground covered.
    `sway` and `walk` swing from -1 to 1, slowly and once in two steps. `opening` follows the story and
    the bands follow their hits, from 0 to 1.
    """

    piece: str
    parent: str | None = None  # the piece that carries it
    kind: JointKind
    axis: Triple
    drive: Drive
    range: Real
    phase: Real = 0.0  # of a swing, in turns
    ratio: Real = 1.0  # of a swing's rate
    stagger: Real = 0.0  # seconds by which the piece's last copy trails its first
    state: State | None = None  # moves only in this state of the story


class ModelFile(Spec):
    """One of the user's own models, known by its content."""

    suffix: str  # such as ".glb"
    sha256: str


class Placement(Spec):
    hover: Real  # metres from the ground to the body's lowest point
    heading: Real  # radians


class Motion(Spec):
    """What the whole body does, and which band its glow answers."""

    bob: Real  # metres
    turn: Real  # radians for each unit of spin
    rate: Real  # scales sway and spin
    band: int
    pace: Real = 1.0  # steps a beat


class ActorSpec(Spec):
    role: str
    archetype: str
    seed: int
    form: Form
    plan: str  # the archetype's body plan
    kit: str | ModelFile  # the base that its massing starts from
    rig: tuple[Joint, ...]
    palette_map: tuple[Paint, Paint, Paint]  # the world's colour for each of the three materials
    scale: Real  # metres along the body's longest side
    placement: Placement
    motion: Motion


class Cast(Spec):
    actors: tuple[ActorSpec, ...]


class KeptActor(Spec):
    archetype: str
    plan: str
    kit: str | ModelFile
    scale: Annotated[Real, Field(gt=0)]
    seed: int
    placement: Placement
    motion: Motion

    @classmethod
    def of(cls, actor: ActorSpec) -> "KeptActor":
        return cls(**{name: getattr(actor, name) for name in cls.model_fields})
