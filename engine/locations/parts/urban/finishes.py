"""What a city is made of, and how its many lamps light it.

A street has far more lamps than can be drawn as lights. So each leaves a `spill`, which `finished` paints
into the vertices of the surfaces near it.
"""

from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.interiors.group import Group, animated, still
from songstage.engine.locations.parts.venues.hardware import EMITTER
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import Matrices, placed

IRON, STONE, CREAM = np.array([(0.035, 0.037, 0.042), (0.3, 0.28, 0.25), (0.72, 0.68, 0.58)])
WARM, COOL = np.array([(1.0, 0.55, 0.2), (0.6, 0.85, 1.0)])
CUBE = shapes.box((1, 1, 1))

WALL_GLOW = 0.06  # of every surface that takes spills
LAMP_GLOW = 10.0  # a dark colour under a strong glow reflects next to nothing
PAINT = Material((1, 1, 1), roughness=0.55, glow=WALL_GLOW)
CABLE = PAINT.but(translucency=0.05)  # so that, like leaves, it is in nobody's way
LAMP = EMITTER.but(glow=LAMP_GLOW)
NEON = {part: LAMP.but() for part in ("kick", "snare", "bass", "chord", "lead")}  # by a field of `Cue`
WRAP = 0.65  # how far a spill reaches round to what faces away from it
_SPILL = Material()
_SHOWN = 0.15  # the share of its colour that a wall shows at night, by its glow and the ambient light


def by_day(site: Site) -> bool:
    """Whether it is broad day, and neither dusk nor night."""
    return site.daylight > 0.6


@cache
def brick() -> Material:
    return materials.masonry((1, 1, 1), 0.15).but(projected=True, glow=WALL_GLOW)


@cache
def concrete() -> Material:
    stains = 1 + 0.1 * noise("mottle") + 0.08 * noise("streaks", 5, 1.4, stretch=8)
    return PAINT.but(roughness=0.85, texture=Texture.of(stains), size=4.0, projected=True)


@cache
def tiles(side: float, roughness: float = 0.3, metal: float = 0.0) -> Material:
    """Squares `side` metres across."""
    face = smoothstep(0.01, 0.05, np.minimum(abs((8 * U + 0.5) % 1 - 0.5), abs((8 * V + 0.5) % 1 - 0.5)))
    tone = (0.85 + 0.3 * Rng(0).field("tile", 8 * U, 8 * V)) * (1 + 0.06 * noise("mottle"))
    texture = Texture.of(tone * lerp(0.4, 1, face), roughness=1 + 0.12 * noise("scuffs", 3, 1.3))
    return PAINT.but(roughness=roughness, metal=metal, texture=texture, size=8 * side, projected=True)


@cache
def asphalt(wet: bool) -> Material:
    """With puddles, which mirror. When it is `wet` the rest does too."""
    dry = smoothstep(-0.3, 0.4, noise("puddles", 3, 1.9) + (0 if wet else 1.3))
    grit = noise("grit", 12, 1.0)
    texture = Texture.of(
        lerp(1.0 if wet else 0.55, (0.55 if wet else 1.0) + 0.1 * grit, dry),
        height=0.00008 * dry * grit + 0.00008 * noise("ripples", 5, 3.2),
        roughness=lerp(0.45, 1.4, dry),
    )
    shine = {"roughness": 0.22, "metal": 0.85} if wet else {"roughness": 0.55}
    return PAINT.but(texture=texture, size=8.0, projected=True, **shine)


def painted(
    mesh: Mesh, colour: ArrayLike, poses: Matrices | None = None, material: Material = PAINT
) -> Group:
    """A copy at each of `poses` (..., 4, 4). `colour` broadcasts to (..., 3)."""
    poses = np.eye(4) if poses is None else poses
    return still(Prop(mesh, material, poses, np.broadcast_to(colour, (*poses.shape[:-2], 3)).reshape(-1, 3)))


def boxes(size: ArrayLike, at: ArrayLike, colour: ArrayLike, material: Material = PAINT) -> Group:
    """Standing on each of `at`. The size and the colour may differ between them."""
    return painted(CUBE, colour, placed(at, stretch=size), material)


def shining(mesh: Mesh, light: ArrayLike, poses: Matrices | None = None, material: Material = LAMP) -> Group:
    """As `painted`, with the radiance `light`. A material of `NEON` follows its part of the music."""
    return painted(mesh, np.asarray(light) / LAMP_GLOW, poses, material)


def spill(at: ArrayLike, light: ArrayLike, reach: float) -> Group:
    """The `light` that lamps at `at` throw on what is beside them. It is a quarter of that at `reach`."""
    return painted(CUBE, light, placed(at, scale=reach), _SPILL)


def finished(city: Group, strength: float) -> Group:
    """Merged by material, with the spills painted in and its neon playing. `strength` is less by day."""
    spills = [prop for prop in city.props if prop.material is _SPILL]
    own = [it for it in city.props if it.material.glow in (WALL_GLOW, LAMP_GLOW) and len(it.copies)]
    others = [it for it in city.props if it.material.glow not in (WALL_GLOW, LAMP_GLOW) and it not in spills]
    merged = {prop.material: prop for prop in still(*own).merged().props}
    neon = {part: merged.pop(it) for part, it in NEON.items() if it in merged}
    poses, lights = (np.concatenate([getattr(it, name) for it in spills]) for name in ("copies", "colours"))
    props = [
        replace(prop, mesh=prop.mesh.tinted(_spilt(prop.mesh, poses, strength * lights[:, :3])))
        if material.glow == WALL_GLOW
        else replace(prop, casts_shadow=False)
        for material, prop in merged.items()
    ]

    def playing(cue: Cue, _: Matrices) -> list[Part]:
        level = cue.playing * strength**0.6
        return [
            replace(prop, glow=level * (0.7 + 0.5 * getattr(cue, part)), casts_shadow=False)
            for part, prop in neon.items()
        ]

    return Group((*props, *others), city.motions) + animated(playing)


def _spilt(mesh: Mesh, poses: Matrices, lights: np.ndarray) -> np.ndarray:
    """The factor (vertices, 3) by which the spills brighten a mesh."""
    at, reach = poses[:, :3, 3].astype(np.float32), poses[:, 2, 2].astype(np.float32)
    points, normals = np.ascontiguousarray(mesh.points), np.ascontiguousarray(mesh.normals)
    squared, facing = points @ (-2 * at.T), normals @ at.T  # each (vertices, spills), and so changed in place
    squared += (points**2).sum(axis=1, keepdims=True)
    squared += (at**2).sum(axis=1) + 0.25
    facing -= (normals * points).sum(axis=1, keepdims=True)
    facing /= np.sqrt(squared)
    facing += WRAP
    squared += reach**2
    facing /= np.square(squared, out=squared)
    powers = lights * reach[:, None] ** 4 / ((1 + WRAP) * _SHOWN)
    return 0.55 + np.maximum(facing, 0, out=facing) @ powers.astype(np.float32)
