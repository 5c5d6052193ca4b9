"""What a species declares, what it is built from, and what moves it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.creatures.skeleton import Skeleton
from songstage.engine.actors.outline import extremes
from songstage.engine.actors.postures import AT_REST, Posture
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.look.theme import Tags
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.rng import Rng
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, translation

Colour = NDArray[np.float64]
PHRASE = 4  # bars

IVORY, INK = np.array([0.6, 0.57, 0.51]), np.array([0.022, 0.022, 0.032])


@dataclass(frozen=True, eq=False)
class Livery:
    """The song's colours and materials."""

    accent: Colour
    deep: Colour  # a dark tone of the palette
    metal: Material
    glow: Material

    def coat(self, rng: Rng, *natural: Triple) -> Colour:
        """Ivory, the palette's dark tone, or one of the species' `natural` colours."""
        coats = [IVORY, self.deep, *natural]
        # Silver ornament would be lost on ivory.
        weights = [0.8 * (np.ptp(self.metal.colour) > 0.2), 0.8, *[2.4 / len(natural)] * len(natural)]
        return np.array(coats[rng.weighted("coat", dict(enumerate(map(float, weights))))])


@dataclass(frozen=True)
class Cue:
    """The music at one moment. All that counts up holds still in a stop."""

    seconds: float = 0.0
    steps: float = 0.0  # whole on a beat
    bars: float = 0.0
    energy: float = 0.0  # 0 to 1
    hit: float = 0.0  # a pulse on the snare, 0 to 1
    voice: float = 0.0  # how far the mouth opens to sing, 0 to 1
    daring: float = 0.0  # the size of the flourish that ends each phrase, 0 to 1
    pace: float = 0.0  # of a walk, in steps of the feet to one of the music
    flying: bool = False
    acting: bool = False  # whether it follows `posture`, and not the phrase
    posture: Posture = AT_REST
    stride: float = 1.0  # scales a step's length
    running: bool = False

    def wave(self, steps: float, late: Any = 0.0) -> Any:
        """A cosine with a period of `steps`, that is `late` by so many periods."""
        return np.cos(TAU * (self.steps / steps - late))

    def drift(self, seconds: float, late: Any = 0.0) -> Any:
        """A sine with a period of `seconds`, for what does not follow the beat."""
        return np.sin(TAU * (self.seconds / seconds - late))

    def during(self, start: float, end: float, ease: float = 0.3, late: Any = 0.0) -> Any:
        """1 between two bars of each phrase, and 0 outside. It rises and falls in the `ease` before each."""
        bar = (self.bars - late - start + ease) % PHRASE
        return smoothstep(0, ease, bar) * smoothstep(end - start + ease, end - start, bar)

    def flourish(self, late: Any = 0.0) -> Any:
        """It peaks through a phrase's last bar, and is over on the next downbeat."""
        return self.daring * self.during(3, 4, 0.4, late)

    def glance(self, late: Any = 0.0) -> Any:
        """Where it looks, from -1 on its right to 1 on its left: quick turns, and long holds."""
        if self.acting:
            return 1.6 * self.posture.turn + 0.2 * (1 - self.posture.low) * self.drift(7.3, late)
        looks = self.during(0.5, 1.25, late=late) - self.during(1.75, 2.5, late=late)
        return lerp(looks, self.drift(7.3), 0.25)


@dataclass(eq=False)
class Creature:
    """Bound meshes by their material, and the function that gives its bones' matrices."""

    skeleton: Skeleton
    move: Callable[[Cue], Matrices]
    chest: int = 0  # the bone that wings would hang on
    stands: bool = False  # on its legs
    parts: dict[Material, Mesh] = field(default_factory=dict)

    def add(self, material: Material, mesh: Mesh, *bones: str, mirror: bool = True) -> None:
        """Adds a mesh and its mirror image. Without `bones` it is already bound."""
        mesh = self.skeleton.bound(mesh, *bones) if bones else mesh
        mesh = self.skeleton.mirrored(mesh) if mirror else mesh
        self.parts[material] = self.parts[material] + mesh if material in self.parts else mesh

    def bones(self, cue: Cue) -> Matrices:
        """Its own movement, carried ahead and aloft by its posture. One that is low is set on the floor."""
        bones, posture = self.move(cue), cue.posture
        if not cue.acting:
            return bones
        lowest = self.outline(bones)[:, 2].min()
        # Legs place themselves, unless it has fallen.
        settled = lowest * (
            smoothstep(0, 0.3, posture.fallen) if self.stands else posture.low if lowest > 0 else 1
        )
        return translation((posture.ahead, 0, posture.lift - settled)) @ bones

    def outline(self, bones: Matrices) -> NDArray[np.float32]:
        """The vertices (n, 3) that reach furthest from each bone, moved by `bones`."""
        return self._extremes.posed(bones).points

    @cached_property
    def _extremes(self) -> Mesh:
        return extremes(self.parts.values())


@dataclass(frozen=True)
class Species:
    """Lengths are in the metres of its model, for an average seed."""

    build: Callable[[Rng, Livery], Creature]
    size: Triple  # of the space that it performs in, from the floor up
    head: Triple
    tags: Tags  # the first is its name in the vocabulary
    suits: dict[str, float]
    stride: float = 0.0  # how far it walks or swims in a step; 0 if it only flies


def varied(shape: Any, rng: Rng, **spreads: float) -> Any:
    """A dataclass with each named field scaled by up to its spread, either way."""
    factors = {name: rng.uniform(name, 1 - spread, 1 + spread) for name, spread in spreads.items()}
    return replace(shape, **{name: getattr(shape, name) * factor for name, factor in factors.items()})


def mixed(base: ArrayLike, *layers: tuple[ArrayLike, Any]) -> Colour:
    """A colour with `layers` of (colour, cover) painted over it in turn."""
    colour = np.asarray(base, np.float64)
    for paint, cover in layers:
        colour = lerp(colour, np.asarray(paint), cover)
    return colour
