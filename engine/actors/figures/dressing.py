"""Makes the costume of a cast's figure."""

from dataclasses import replace
from functools import lru_cache

from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.outfits import OUTFITS
from songstage.engine.actors.finishes import finishes_of
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.mesh import joined
from songstage.engine.rng import Rng


def costume_of(spec: ActorSpec, identity: Identity) -> Costume:
    """With one mesh for each material."""
    return _dressed(spec.plan, Wardrobe(Rng(spec.seed), spec.form, identity.palette, finishes_of(identity)))


@lru_cache(4)
def _dressed(outfit: str, wardrobe: Wardrobe) -> Costume:
    costume = OUTFITS[outfit].dress(wardrobe)
    materials = dict.fromkeys(material for _, material in costume.parts)
    parts = [(joined(mesh for mesh, own in costume.parts if own is it), it) for it in materials]
    return replace(costume, parts=parts)
