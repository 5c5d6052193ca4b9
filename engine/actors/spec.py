"""An actor as hashable data: everything that baking and posing it need."""

from typing import Annotated, Literal

from pydantic import Field

from songstage.engine.look.form import Form
from songstage.engine.spec import Real, Spec, Triple

Paint = Literal["body", "trim", "glow"]
Drive = Literal["spin", "step", "sway", "walk", "roll", "opening", "low", "mid", "high"]
JointKind = Literal["turn", "slide", "orbit", "stride", "morph"]
State = Literal["rest", "build", "peak", "break"]

FIGURE, CREATURE = "figure", "creature"  # the archetypes that are skinned, and have no rig of joints
X, Y, Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


class Joint(Spec):
    """One movement of a piece: `range` radians or lengths for each unit of its drive.

    Kinds: `turn` and `slide` act in the piece's own frame, and `orbit` rotates it about the body's pivot.
    `stride` moves a foot, whose parent and grandparent follow as shin and thigh. `morph` blends a piece
    toward its `morphed` mounts.

    Drives: `spin`, `step` and `roll` grow without end: smoothly, on the beat, and with the ground covered.
    `sway` and `walk` swing from -1 to 1, slowly and once in two steps. `opening` follows the song's story,
    and `low`, `mid` and `high` the onsets in their band, from 0 to 1.
    """

    piece: str
    parent: str | None = None  # the piece that carries it
    kind: JointKind
    axis: Triple
    drive: Drive
    range: Real
    phase: Real = 0.0  # of a swing, in turns
    ratio: Real = 1.0  # multiplies a swing's rate
    stagger: Real = 0.0  # seconds by which the piece's last copy trails its first
    state: State | None = None  # moves only in this state of the story


class ModelFile(Spec):
    """A user's model file, identified by its content."""

    suffix: str  # such as ".glb"
    sha256: str


class Placement(Spec):
    hover: Real  # metres from the ground to the body's lowest point
    heading: Real  # radians


class BodyMotion(Spec):
    """How the whole body moves, and which frequency band drives its glow."""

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
    kit: str | ModelFile  # the name of a kit base, or the user's model
    rig: tuple[Joint, ...]
    palette_map: tuple[Paint, Paint, Paint]  # the world's colour for each of the three materials
    scale: Real  # metres along the body's longest side
    placement: Placement
    motion: BodyMotion


class Cast(Spec):
    actors: tuple[ActorSpec, ...]


class KeptActor(Spec):
    """The fields of an ActorSpec that a kept film stores."""

    archetype: str
    plan: str
    kit: str | ModelFile
    scale: Annotated[Real, Field(gt=0)]
    seed: int
    placement: Placement
    motion: BodyMotion

    @classmethod
    def of(cls, actor: ActorSpec) -> "KeptActor":
        return cls(**{name: getattr(actor, name) for name in cls.model_fields})
