"""Things made of several props, some of which move, that can be placed as one."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.audio.signals import BASS, CHORD, HIGH, LEAD, LOW, MID
from songstage.engine.direction.rhythm import Rhythm
from songstage.engine.locations.place import Part, Vantage
from songstage.engine.modelling.mesh import joined
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed

SMOOTHING = np.linspace(0, 0.35, 6)  # seconds of delay, over which held notes are averaged


@dataclass(frozen=True)
class Band:
    """What the band plays at one time, read once for all that moves. None of it can flash."""

    t: float
    clock: float
    step: float
    kick: float
    snare: float
    hats: float
    bass: float
    chord: float
    lead: float
    pitch: float  # the lead's, as a MIDI number
    voice: float
    hush: float

    @staticmethod
    def at(rhythm: Rhythm, t: float) -> "Band":
        drums = [rhythm.accent(band, t) for band in (LOW, MID, HIGH)]
        notes = [rhythm.held(part, t - SMOOTHING).mean() for part in (BASS, CHORD, LEAD)]
        tune = rhythm.signals.pitch(LEAD, t), rhythm.signals.voice(t)
        return Band(t, *map(float, (rhythm.clock(t), rhythm.step(t), *drums, *notes, *tune, rhythm.hush(t))))


Motion = Callable[[Band, Matrices], list[Part]]  # it is given the poses (copies, 4, 4) of its origin


@dataclass(frozen=True, eq=False)
class Group:
    props: tuple[Prop, ...] = ()
    motions: tuple[tuple[Motion, Matrices], ...] = ()

    def __add__(self, other: "Group") -> "Group":
        return Group(self.props + other.props, self.motions + other.motions)

    def placed(self, at: ArrayLike = (0, 0, 0), **pose: ArrayLike) -> "Group":
        """One copy for each pose. The arguments are those of `transforms.placed`."""
        poses = placed(at, **pose).reshape(-1, 1, 4, 4)
        props = (
            replace(it, matrices=poses @ it.copies, tint=np.tile(it.colours[:, :3], (len(poses), 1)))
            for it in self.props
        )
        motions = ((motion, (poses @ origins).reshape(-1, 4, 4)) for motion, origins in self.motions)
        return Group(tuple(props), tuple(motions))

    def merged(self) -> list[Prop]:
        """The still props, as one for each material."""
        alike = defaultdict(list)
        for prop in self.props:
            tints = prop.colours[:, :3].repeat(len(prop.mesh.vertices), axis=0)
            key = prop.material, prop.casts_shadow, prop.reflected
            alike[key].append(prop.mesh.transformed(prop.copies).tinted(tints))
        return [
            Prop(joined(meshes), material, casts_shadow=casts_shadow, reflected=reflected)
            for (material, casts_shadow, reflected), meshes in alike.items()
        ]

    def driven(self, pose: Callable[[Band, NDArray[np.intp]], Matrices], tint: ArrayLike = 1.0) -> "Group":
        """Its still props, moved by `pose(band, the number of each copy)`. `tint` may be one a copy."""
        props = self.merged()

        def motion(band: Band, origins: Matrices) -> list[Part]:
            poses = origins @ pose(band, np.arange(len(origins)))
            return [replace(prop, matrices=poses, tint=tint) for prop in props]

        return animated(motion)

    def moving(self, rhythm: Rhythm) -> Callable[[float], list[Part]]:
        """A `Place.moving`. Mirroring a group moves its moving parts, but does not turn them inside out."""
        motions = [(motion, _unmirrored(origins)) for motion, origins in self.motions]

        def parts(t: float) -> list[Part]:
            band = Band.at(rhythm, t)
            return [part for motion, origins in motions for part in motion(band, origins)]

        return parts


def grouped(*groups: Group | Iterable[Group]) -> Group:
    return sum((it if isinstance(it, Group) else grouped(*it) for it in groups), Group())


def still(*props: Prop) -> Group:
    return Group(props)


def animated(motion: Motion) -> Group:
    return Group(motions=((motion, np.eye(4)[None]),))


def varied(vantages: Iterable[Vantage], rng: Rng, side: int) -> list[Vantage]:
    """The vantages with y multiplied by `side`, and with one song's own lenses and framing."""
    flip = np.array([1, side, 1])
    return [
        replace(
            it,
            start=flip * it.start,
            end=flip * it.end,
            lens=it.lens * rng.uniform(f"lens {index}", 0.92, 1.06),
            anchor=(side * it.anchor[0] + rng.uniform(f"anchor {index}", -0.15, 0.15), it.anchor[1]),
        )
        for index, it in enumerate(vantages)
    ]


def _unmirrored(poses: Matrices) -> Matrices:
    return poses @ placed(stretch=np.where(np.linalg.det(poses)[:, None] < 0, (1, -1, 1), 1))
