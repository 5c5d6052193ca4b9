"""What extras look like. It follows from the lead and the song, and so is the same throughout a film."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.actors.creatures.catalog import SPECIES
from songstage.engine.actors.figures import robe
from songstage.engine.actors.figures.costume import Costume, Wardrobe
from songstage.engine.actors.figures.outfits import OUTFITS
from songstage.engine.actors.figures.plain import FINER, plain
from songstage.engine.actors.figures.skeleton import FIGURE_HEIGHT
from songstage.engine.actors.finishes import finishes_of
from songstage.engine.actors.spec import CREATURE, FIGURE, ActorSpec
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.look.identity import Identity
from songstage.engine.look.palette import short_way
from songstage.engine.look.personality import affinity
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.simplify import simplified
from songstage.engine.rng import Rng
from songstage.engine.scenes.dancer import Dancer
from songstage.engine.scenes.performers import PERFORMERS, Performer
from songstage.engine.scenes.story.extras import PERSON, at_lead_size
from songstage.engine.scenes.take import Take
from songstage.engine.scenes.timing import Manner
from songstage.engine.spec import Triple
from songstage.engine.transforms import scaling

ROBE = "robe"
COSTUME_ERROR, COAT_ERROR = 0.004, 0.006  # metres by which coarse copies differ
HOSTILE = (25.0, 150.0)  # hues: red, or else green
DIM = 0.4  # an extra's glow
VIVID = 0.85  # the least saturation of a trimming
ALIKE = 50  # degrees of hue
_coarse = lru_cache(16)(simplified)


@dataclass(frozen=True, eq=False)
class Dressed(Dancer):
    """A figure in a costume that is given."""

    worn: Costume = field(kw_only=True)

    @property
    def costume(self) -> Costume:
        return self.worn


@dataclass(frozen=True, eq=False)
class Look:
    spec: ActorSpec
    identity: Identity
    costume: Costume | None = None  # in place of the spec's own
    tint: ArrayLike = 1.0  # of all that does not glow
    glow: float = DIM
    embers: float = 0.0  # the glow that its vivid trimmings are given
    coarse: bool = False

    @cached_property
    def metres(self) -> float:
        """In its performer's unit, if it is as large as it would be as the lead."""
        return FIGURE_HEIGHT if self.spec.archetype == FIGURE else max(self.size)

    @cached_property
    def size(self) -> Triple:
        return PERSON if self.spec.archetype == FIGURE else tuple(at_lead_size(SPECIES[self.spec.plan].size))

    def performer(self, rhythm: Rhythm, manner: Manner) -> Performer:
        if self.costume:
            return Dressed(self.spec, self.identity, rhythm, manner, worn=self.costume)
        return PERFORMERS[self.spec.archetype](self.spec, self.identity, rhythm, manner)

    def finished(self, prop: Prop) -> Prop:
        """One of its performer's props, in metres and in its colours."""
        mesh, material = prop.mesh, prop.material
        if self.coarse:
            mesh = _coarse(mesh, COAT_ERROR * (FINER if material.glow else 1))
        if (
            self.embers
            and not material.glow
            and np.ptp(material.colour) > VIVID * np.max(material.colour) > 0.1
        ):
            material = material.but(glow=self.embers)
        tint = 1.0 if material.glow else self.tint
        return replace(
            prop, mesh=mesh, material=material, matrices=scaling(self.metres) @ prop.matrices, tint=tint
        )


def lead_species(take: Take) -> str | None:
    lead = take.actors["protagonist"]
    return lead.plan if lead.archetype == CREATURE else None


def outfit_for(take: Take, outfits: Sequence[str]) -> str:
    """The one of `outfits` that suits the song best, other than the lead's."""
    identity, others = take.identity, [it for it in outfits if it != take.actors["protagonist"].plan]
    listed = identity.theme.shortlist({name: OUTFITS[name].TAGS for name in others})
    return max(listed, key=lambda name: affinity(identity.personality, OUTFITS[name].SUITS))


def look_of(take: Take, name: str, plan: str, hues: Sequence[float] = ()) -> Look:
    """A species or an outfit. Its accent is the first of `hues` that is unlike the lead's, if any."""
    lead, identity, palette = take.actors["protagonist"], take.identity, take.identity.palette
    own = {
        "archetype": CREATURE if plan in SPECIES else FIGURE,
        "plan": plan,
        "seed": Rng(lead.seed).fork(name).seed,
    }
    unlike = [hue for hue in hues if abs(short_way(hue, palette.accent)) > ALIKE]
    if unlike and not palette.named:  # the user's own colours admit no others
        identity = identity.model_copy(update={"palette": palette.model_copy(update={"accent": unlike[0]})})
    return Look(lead.model_copy(update=own), identity)


def in_plain(look: Look, lightness: float) -> Look:
    return replace(look, costume=plain_costume(look, lightness))


def plain_costume(look: Look, lightness: float, error: float = COSTUME_ERROR) -> Costume:
    """A plain copy of a figure's outfit, or a ROBE, dyed in the palette's shade."""
    spec, identity = look.spec, look.identity
    wardrobe = Wardrobe(Rng(spec.seed), spec.form, identity.palette, finishes_of(identity))
    return _plain(robe.dress if spec.plan == ROBE else OUTFITS[spec.plan].dress, wardrobe, lightness, error)


@lru_cache(8)
def _plain(
    dress: Callable[[Wardrobe], Costume], wardrobe: Wardrobe, lightness: float, error: float
) -> Costume:
    return plain(dress(wardrobe), wardrobe.palette.tone(lightness, 0.04, 0), error)
