"""A figure in one shot: its costume, and the dance that it does to the music."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from songstage.engine.actors.figures.cloth import DELAYS, draped
from songstage.engine.actors.figures.costume import Costume, Wardrobe, skinning_matrices
from songstage.engine.actors.figures.dance import Style, phrase, style_for
from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.outfits import OUTFITS
from songstage.engine.actors.figures.poses import CHANNELS, Poses, solve
from songstage.engine.actors.figures.skeleton import FIGURE_HEIGHT
from songstage.engine.actors.finishes import Finish
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.signals import LOW, MID
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.easing import lerp
from songstage.engine.look.identity import Identity
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.modelling.shapes import surface
from songstage.engine.rng import Rng
from songstage.engine.transforms import scaling

NOD = 7.0  # degrees, on a snare


@dataclass(frozen=True, eq=False)
class Dancer:
    spec: ActorSpec
    identity: Identity
    rhythm: Rhythm
    finishes: tuple[Finish, ...]

    def props(self, t: float, glow: float) -> tuple[Prop, ...]:
        """The figure at `t`, one unit tall with its headdress."""
        costume = costume_of(
            self.spec.plan,
            Wardrobe(Rng(self.spec.seed), self.spec.form, self.identity.palette, self.finishes),
        )
        history, unit = solve(costume.build, self.poses(t - DELAYS)), scaling(1 / FIGURE_HEIGHT)
        bones, clock = skinning_matrices(costume.build, history[0]), float(self.rhythm.clock(t))
        return (
            *(Prop(mesh, material, unit, glow=glow, bones=bones) for mesh, material in costume.parts),
            *(
                Prop(surface(draped(it, costume.build, history, clock)), it.material, unit, glow=glow)
                for it in costume.cloths
            ),
        )

    def poses(self, t: np.ndarray) -> Poses:
        """The phrase, with the knees giving on the kicks that were played, and a nod on the snares."""
        rhythm, shot, style = self.rhythm, self.rhythm.shot, self.style
        halved = 0 < shot.beat_seconds < style.quickest or shot.liveliness < 0.6
        poses = self.motion.at(rhythm.bars(t) * style.metre / (1 + halved))
        poses[..., CHANNELS["hips"].stop - 1] -= style.bounce * shot.tension * rhythm.accent(LOW, t)
        poses[..., CHANNELS["head"].start + 1] += NOD * style.snap * shot.tension * rhythm.accent(MID, t)
        return poses

    @cached_property
    def style(self) -> Style:
        return style_for(self.identity, self.rhythm.shot.metre)

    @cached_property
    def motion(self) -> Motion:
        """Sections with one label share a phrase, which grows at each repeat."""
        shot = self.rhythm.shot
        size = min(1.0, 0.8 + 0.1 * shot.visit + 0.2 * (shot.act == "climax")) * lerp(0.7, 1, shot.liveliness)
        return phrase(self.style, Rng(shot.place), shot.tension, size)


@lru_cache(4)
def costume_of(outfit: str, wardrobe: Wardrobe) -> Costume:
    """With one mesh for each material."""
    costume = OUTFITS[outfit].dress(wardrobe)
    materials = dict.fromkeys(material for _, material in costume.parts)
    parts = [(joined(mesh for mesh, own in costume.parts if own is it), it) for it in materials]
    return replace(costume, parts=parts)
