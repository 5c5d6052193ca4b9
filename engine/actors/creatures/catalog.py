"""Every species, and the making of a cast's creature."""

from functools import lru_cache, partial

import numpy as np

from songstage.engine.actors.creatures import beast_shapes as beasts
from songstage.engine.actors.creatures.beast import beast
from songstage.engine.actors.creatures.beast_motion import STRIDE
from songstage.engine.actors.creatures.species import Creature, Cue, Livery, Species
from songstage.engine.actors.finishes import GOLD, Finish, finishes_of
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.look.identity import Identity
from songstage.engine.look.palette import Palette
from songstage.engine.modelling import materials
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.spec import Triple
from songstage.engine.transforms import scaling


def _beast(shape: beasts.BeastShape, size: Triple, head: Triple, tags: str, **suits: float) -> Species:
    return Species(partial(beast, shape), size, head, f"{tags} beast", suits, STRIDE)


SPECIES = {
    "stag": _beast(beasts.STAG, (1.5, 0.8, 1.95), (0.65, 0, 1.3), "stag folk", electronic=0.2, harshness=0.25),
    "horse": _beast(beasts.HORSE, (1.9, 0.6, 1.6), (0.75, 0, 1.25), "horse western", electronic=0.25, pace=0.65),
    "wolf": _beast(beasts.WOLF, (2.1, 0.6, 1.4), (0.78, 0, 1.1), "wolf", mood=0.25, harshness=0.55),
    "fox": _beast(beasts.FOX, (2.3, 0.6, 1.45), (0.78, 0, 1.12), "fox", mood=0.65, space=0.35),
    "cat": _beast(beasts.CAT, (2.3, 0.6, 1.3), (0.82, 0, 1.05), "cat", swing=0.5, space=0.3),
    "bear": _beast(beasts.BEAR, (1.8, 0.7, 1.4), (0.9, 0, 0.95), "bear", solid=0.8, pace=0.3, mood=0.5),
    "bison": _beast(beasts.BISON, (1.9, 0.7, 1.4), (0.9, 0, 0.85), "bison cattle", solid=0.85, harshness=0.7),
}


def props_of(spec: ActorSpec, identity: Identity, cue: Cue, glow: float) -> tuple[Prop, ...]:
    """The creature, one unit along its longest side."""
    creature = _built(spec.plan, spec.seed, identity.palette, finishes_of(identity)[1])
    bones, fit = creature.move(cue), scaling(1 / max(SPECIES[spec.plan].size))
    return tuple(Prop(mesh, material, fit, glow=glow, bones=bones) for material, mesh in creature.parts.items())


@lru_cache(4)
def _built(plan: str, seed: int, palette: Palette, trim: Finish) -> Creature:
    metal = trim.material if trim.material.metal else materials.polished(GOLD)
    livery = Livery(
        accent=np.array(palette.accent_tone(0.58, 0.19)),
        deep=np.array(palette.tone(0.36, 0.07, 0)),
        metal=metal.but(roughness=0.3, metal=0.85),
        glow=materials.glowing(palette.accent_tone(0.78, 0.16), 4),
    )
    return SPECIES[plan].build(Rng(seed), livery)
