"""The lead's dark opposite, who faces it."""

from dataclasses import replace

from songstage.engine.actors.creatures.catalog import SPECIES
from songstage.engine.scenes.story.extra_actions import staying, their_action
from songstage.engine.scenes.story.extras import gathered
from songstage.engine.scenes.story.looks import HOSTILE, lead_species, look_of, outfit_for
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.scenes.story.spots import facing_lead
from songstage.engine.scenes.take import Take

DISTANCE, SCALE = 2.5, 1.15
DARKNESS, GLOW, EMBERS = 0.3, 1.6, 1.0
# The rivals of each kind of creature. The second is for a lead that is the first.
ENEMIES = {"beast": ("wolf", "bison"), "bird": ("crow", "dragon"), "animal": ("serpent", "dragon")}


def stage(setting: Setting) -> Addition:
    look = replace(
        look_of(setting.take, "rival", _plan(setting.take), HOSTILE), tint=DARKNESS, glow=GLOW, embers=EMBERS
    )
    spots = facing_lead(setting, DISTANCE, SCALE * look.size[0])
    return gathered(setting, [staying(setting, look, their_action(setting), it, scale=SCALE) for it in spots])


def _plan(take: Take) -> str:
    if not (species := lead_species(take)):
        return outfit_for(take, ("reaper", "knight"))
    first, second = next(it for kind, it in ENEMIES.items() if kind in SPECIES[species].tags)
    return second if species == first else first
