"""Every species, and the making of a cast's creature."""

from collections.abc import Callable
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

GLIDE = 0.5  # metres that a swimmer or a serpent covers in a step
Point = tuple[float, float]  # x and z


def _species(
    build: Callable[[Rng, Livery], Creature],
    size: Triple,
    head: Point,
    tags: str,
    stride: float,
    **suits: float,
) -> Species:
    return Species(build, size, (head[0], 0, head[1]), (*tags.split(), "animal"), suits, stride)


def _beast(shape: beasts.BeastShape, size: Triple, head: Point, tags: str, **suits: float) -> Species:
    return _species(partial(beast, shape), size, head, f"{tags} beast", STRIDE, **suits)


def _bird(shape: birds.BirdShape, size: Triple, head: Point, tags: str, **suits: float) -> Species:
    return _species(partial(bird, shape), size, head, f"{tags} bird", shape.stride, **suits)


_DRAGON, _SERPENT = partial(serpent, DRAGON), partial(serpent, SERPENT)
_MOTH, _DRAGONFLY = partial(insect, MOTH), partial(insect, DRAGONFLY)

SPECIES = {
    "stag": _beast(beasts.STAG, (1.5, 0.8, 1.95), (0.65, 1.3), "stag", electronic=0.2, harshness=0.25),
    "horse": _beast(beasts.HORSE, (1.9, 0.6, 1.6), (0.75, 1.25), "horse", electronic=0.25, pace=0.65),
    "wolf": _beast(beasts.WOLF, (2.1, 0.6, 1.4), (0.78, 1.1), "wolf", mood=0.25, harshness=0.55),
    "fox": _beast(beasts.FOX, (2.3, 0.6, 1.45), (0.78, 1.12), "fox", mood=0.65, space=0.35),
    "cat": _beast(beasts.CAT, (2.3, 0.6, 1.3), (0.82, 1.05), "cat", swing=0.5, space=0.3),
    "bear": _beast(beasts.BEAR, (1.8, 0.7, 1.4), (0.9, 0.95), "bear", solid=0.8, pace=0.3, mood=0.5),
    "bison": _beast(beasts.BISON, (1.9, 0.7, 1.4), (0.9, 0.85), "bison cattle", solid=0.85, harshness=0.7),
    "crane": _bird(birds.CRANE, (1.3, 1.9, 1.95), (0.25, 1.7), "crane", harshness=0.2, electronic=0.25),
    "phoenix": _bird(birds.PHOENIX, (1.6, 2.6, 2.2), (0.15, 1.82), "phoenix", space=0.8, mood=0.6),
    "crow": _bird(birds.CROW, (1.4, 1.7, 1.25), (0.25, 0.9), "crow", mood=0.15, harshness=0.6),
    "owl": _bird(birds.OWL, (1.0, 1.7, 1.3), (0.1, 0.95), "owl", mood=0.35, pace=0.25, space=0.4),
    "koi": _species(koi, (2.2, 1.1, 1.7), (0.7, 1.25), "fish", GLIDE, harshness=0.15, mood=0.65),
    "whale": _species(whale, (2.3, 1.3, 1.6), (0.55, 1.25), "whale", GLIDE, space=0.9, pace=0.2),
    "dragon": _species(_DRAGON, (2.3, 1.4, 2.1), (0.75, 1.65), "dragon", GLIDE, space=0.75, harshness=0.65),
    "serpent": _species(_SERPENT, (2.2, 1.4, 1.9), (0.72, 1.65), "serpent", GLIDE, mood=0.2, electronic=0.6),
    "moth": _species(_MOTH, (0.8, 2.3, 2.0), (0.1, 1.5), "moth insect", 0, harshness=0.2, mood=0.4),
    "dragonfly": _species(_DRAGONFLY, (0.8, 2.4, 1.8), (0.1, 1.5), "dragonfly insect", 0, electronic=0.8),
}


def props_of(spec: ActorSpec, identity: Identity, cue: Cue, glow: float) -> tuple[Prop, ...]:
    """The creature, one unit along its longest side."""
    creature = creature_of(spec, identity)
    bones, fit = creature.bones(cue), scaling(1 / max(SPECIES[spec.plan].size))
    return tuple(
        Prop(mesh, material, fit, glow=glow, bones=bones) for material, mesh in creature.parts.items()
    )


def creature_of(spec: ActorSpec, identity: Identity) -> Creature:
    return _built(spec.plan, spec.seed, identity.palette, finishes_of(identity)[1])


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
