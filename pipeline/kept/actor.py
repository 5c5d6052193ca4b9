"""An actor as a kept film holds it. Its form, its rig and its paints follow from the identity."""

from typing import Annotated

from pydantic import Field

from songstage.engine.actors.spec import ActorSpec, ModelFile, Motion, Placement
from songstage.engine.spec import Real, Spec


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
