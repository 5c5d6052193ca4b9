"""Every species, and the making of a cast's creature."""

from functools import lru_cache, partial

import numpy as np

from songstage.engine.actors.creatures import beast_shapes as beasts
from songstage.engine.actors.creatures import bird_shapes as birds
from songstage.engine.actors.creatures.beast import beast
from songstage.engine.actors.creatures.beast_motion import STRIDE
from songstage.engine.actors.creatures.bird import bird
from songstage.engine.actors.creatures.insect import DRAGONFLY, MOTH, insect
from songstage.engine.actors.creatures.serpent import DRAGON, SERPENT, serpent
from songstage.engine.actors.creatures.species import Creature, Cue, Livery, Species
from songstage.engine.actors.creatures.swimmer import koi, whale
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


def _bird(shape: birds.BirdShape, size: Triple, head: Triple, tags: str, **suits: float) -> Species:
    return Species(partial(bird, shape), size, head, f"{tags} bird", suits, shape.stride)


SPECIES = {
    "stag": _beast(
        beasts.STAG, (1.5, 0.8, 1.95), (0.65, 0, 1.3), "stag folk", electronic=0.2, harshness=0.25
    ),
    "horse": _beast(
        beasts.HORSE, (1.9, 0.6, 1.6), (0.75, 0, 1.25), "horse western", electronic=0.25, pace=0.65
    ),
    "wolf": _beast(beasts.WOLF, (2.1, 0.6, 1.4), (0.78, 0, 1.1), "wolf", mood=0.25, harshness=0.55),
    "fox": _beast(beasts.FOX, (2.3, 0.6, 1.45), (0.78, 0, 1.12), "fox", mood=0.65, space=0.35),
    "cat": _beast(beasts.CAT, (2.3, 0.6, 1.3), (0.82, 0, 1.05), "cat", swing=0.5, space=0.3),
    "bear": _beast(beasts.BEAR, (1.8, 0.7, 1.4), (0.9, 0, 0.95), "bear", solid=0.8, pace=0.3, mood=0.5),
    "bison": _beast(beasts.BISON, (1.9, 0.7, 1.4), (0.9, 0, 0.85), "bison cattle", solid=0.85, harshness=0.7),
    "crane": _bird(
        birds.CRANE, (1.3, 1.9, 1.95), (0.25, 0, 1.7), "crane japan", harshness=0.2, electronic=0.25
    ),
    "phoenix": _bird(birds.PHOENIX, (1.6, 2.4, 2.2), (0.15, 0, 1.82), "phoenix fire", space=0.8, mood=0.6),
    "crow": _bird(birds.CROW, (1.4, 1.7, 1.25), (0.25, 0, 0.9), "crow", mood=0.15, harshness=0.6),
    "owl": _bird(birds.OWL, (1.0, 1.7, 1.3), (0.1, 0, 0.95), "owl", mood=0.35, pace=0.25),
    "koi": Species(koi, (2.2, 1.1, 1.6), (0.7, 0, 1.12), "fish japan", {"harshness": 0.15, "mood": 0.65}),
    "whale": Species(whale, (2.3, 1.5, 1.5), (0.55, 0, 1.1), "whale", {"space": 0.9, "pace": 0.2}),
    "dragon": Species(
        partial(serpent, DRAGON),
        (2.4, 1.4, 2.1),
        (0.7, 0, 1.72),
        "dragon fantasy",
        {"space": 0.75, "harshness": 0.65},
    ),
    "serpent": Species(
        partial(serpent, SERPENT),
        (2.3, 1.4, 1.95),
        (0.68, 0, 1.7),
        "serpent",
        {"mood": 0.2, "electronic": 0.6},
    ),
    "moth": Species(
        partial(insect, MOTH),
        (0.8, 2.3, 2.0),
        (0.05, 0, 1.5),
        "moth insect fairy",
        {"harshness": 0.2, "mood": 0.4},
    ),
    "dragonfly": Species(
        partial(insect, DRAGONFLY),
        (0.8, 2.4, 1.8),
        (0.05, 0, 1.5),
        "insect",
        {"intricate": 0.8, "electronic": 0.65},
    ),
}


def props_of(spec: ActorSpec, identity: Identity, cue: Cue, glow: float) -> tuple[Prop, ...]:
    """The creature, one unit along its longest side."""
    creature = _built(spec.plan, spec.seed, identity.palette, finishes_of(identity)[1])
    bones, fit = creature.move(cue), scaling(1 / max(SPECIES[spec.plan].size))
    return tuple(
        Prop(mesh, material, fit, glow=glow, bones=bones) for material, mesh in creature.parts.items()
    )


@lru_cache(4)
def _built(plan: str, seed: int, palette: Palette, trim: Finish) -> Creature:
    metal = trim.material if trim.material.metal else materials.polished(GOLD)
    livery = Livery(
        accent=np.array(palette.accent_tone(0.54, 0.17)),
        deep=np.array(palette.tone(0.33, 0.07, 0)),
        metal=metal.but(roughness=0.3, metal=0.7),
        glow=materials.glowing(palette.accent_tone(0.76, 0.16), 3),
    )
    return SPECIES[plan].build(Rng(seed), livery)
