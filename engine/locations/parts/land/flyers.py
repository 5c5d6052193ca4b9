"""What flies over open land: birds, balloons, kites and flags."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.audio.signals import CHORD, LEAD, LOW
from songstage.engine.easing import TAU, lerp, smoothstep
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.garlands import slack
from songstage.engine.locations.parts.land.layout import Moving
from songstage.engine.locations.parts.land.open_air import FLAME, swell
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling import materials, shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, aimed, placed, vectors

POSES = 48  # of a flag, through one wave
CREAM = np.array([0.8, 0.72, 0.56])


def dyes(site: Site) -> np.ndarray:
    """Four colours for cloth, shaped (4, 3)."""
    return np.array([site.accent(0.6, 0.2), CREAM, site.shade(0.48, 0.13), site.light(0.72, 0.16)])


def birds(site: Site, centre: ArrayLike, count: int = 22) -> Moving:
    """A flock that wheels about `centre`, and beats its wings in step."""
    span = np.array([0, 0.1, 0.5, 1])[:, None]
    chord = np.array([[0.36, -0.42], [0.12, -0.1], [0.2, 0.0], [-0.08, -0.1]])
    wing = shapes.surface(vectors(chord, span, 0.2 * np.sin(2.8 * span)))
    wings = wing, wing.placed(stretch=(1, -1, 1))
    lag, radius, height = draws(site.rng, "flock", (3, count))
    feathers = Material((0.015, 0.015, 0.02), translucency=0.01)

    def moving(t: float) -> list[Part]:
        bearing = 0.22 * t + 3.5 * lag
        at = np.asarray(centre) + polar(bearing, 5 + 8 * radius, 4 * height + np.sin(0.5 * t + 9 * lag))
        beat = 0.6 * np.cos(TAU * (site.rhythm.step(t) + 0.5 * radius))
        poses = (
            placed(at, heading=bearing + np.pi / 2, bank=side * beat - 0.3, scale=0.45) for side in (1, -1)
        )
        return [
            Prop(mesh, feathers, pose, casts_shadow=False) for mesh, pose in zip(wings, poses, strict=True)
        ]

    return moving


def balloons(site: Site, at: Points, sizes: ArrayLike) -> Moving:
    """Hot-air balloons, whose burners flare on the kick, and whose envelopes glow with the chords."""
    colours, index = dyes(site), np.arange(len(at))
    envelopes = [
        _envelope(np.roll(colours, -it, axis=0), site.rng.pick(f"spiral {it}", (0, 1, 2))) for it in range(3)
    ]
    corners = polar(TAU * (np.arange(4) + 0.5) / 4, 1)
    ropes = shapes.tube(np.stack([0.1 * corners - (0, 0, 0.3), 0.2 * corners], axis=1), 0.005, 3)
    basket = ropes + shapes.box((0.17, 0.17, 0.14), 0.015).placed((0, 0, -0.44))
    flame = shapes.sphere(0.04, 8).placed((0, 0, -0.08), stretch=(1, 1, 2.6))
    silk = Material((1, 1, 1), roughness=0.6, translucency=0.22, glow=lerp(0.6, 0.12, site.daylight))

    def moving(t: float) -> list[Part]:
        drift = polar(0.03 * t + 2 * index, 1.5, 0.6 * np.sin(0.11 * t + 3 * index))
        poses, glow = (
            placed(at + drift, heading=0.04 * t + index, scale=sizes),
            0.7 + 0.6 * swell(site, CHORD, t),
        )
        return [
            *(
                Prop(mesh, silk, poses[it::3], glow=glow, casts_shadow=False)
                for it, mesh in enumerate(envelopes)
            ),
            Prop(basket, Material((0.1, 0.05, 0.02)), poses, casts_shadow=False),
            Prop(
                flame,
                materials.glowing(FLAME, 4 + 14 * site.rhythm.accent(LOW, t)),
                poses,
                casts_shadow=False,
            ),
        ]

    return moving


def _envelope(colours: Any, spiral: int, gores: int = 18) -> Mesh:
    """Sewn from panels, whose colours move round by `spiral` gores with each band."""
    outline = shapes.curve([(0.2, 0), (0.62, 0.6), (0.97, 1.25), (0.9, 1.8), (0.5, 2.17), (0.01, 2.27)], 25)
    band, gore = np.indices((8, gores))[..., None, None]
    radius, z = np.moveaxis(outline[3 * band + np.arange(4)[:, None]], -1, 0)
    across = np.linspace(0, 1, 3)
    mesh = shapes.surface(
        polar(TAU * (gore + across) / gores, radius * (1 + 0.02 * np.sin(np.pi * across)), z)
    )
    pattern = (gore + spiral * band) % 3 if spiral < 2 else (band + gore % 2) // 2 % 3
    lit = lerp(np.array([1.4, 1.0, 0.6]), 0.3, smoothstep(0.2, 2, mesh.points[:, 2:]))
    seams = np.tile([0.6, 1.1, 0.6], 4)[:, None]
    return mesh.tinted((colours[pattern.reshape(-1, 1)] * seams).reshape(-1, 3) * lit)


def flags(site: Site, poses: Matrices, tints: ArrayLike, taper: float) -> Moving:
    """Unit flags that hang down from their origins and fly toward x. Each step sends a wave along them."""
    cloth, tints = (
        Material((1, 1, 1), roughness=0.9, translucency=0.6),
        np.broadcast_to(tints, (len(poses), 3)),
    )

    wave = _flag_wave(taper)

    def moving(t: float) -> list[Part]:
        phase = 0.45 * t + 0.35 * site.rhythm.step(t)
        meshes = [wave[int(POSES * (phase + it / 3)) % POSES] for it in range(min(3, len(poses)))]
        return [
            Prop(mesh, cloth, poses[it::3], tints[it::3], casts_shadow=False)
            for it, mesh in enumerate(meshes)
        ]

    return moving


@cache
def _flag_wave(taper: float) -> tuple[Mesh, ...]:
    return tuple(_flag(pose, taper) for pose in range(POSES))


def _flag(pose: int, taper: float) -> Mesh:
    along, down = np.linspace(0, 1, 25), np.array([1, 0.86, 0.85, 0.62, 0.38, 0.15, 0.14, 0])[:, None]
    phase = TAU * (1.9 * along - pose / POSES) + 1.6 * down
    wave = along**0.7 * (np.sin(phase) + 0.3 * np.sin(2 * phase + 5 * down))
    z = -0.5 + (0.5 - down) * (1 - taper * along) - 0.5 * along**2 + 0.22 * along * np.cos(phase - 1.6 * down)
    mesh = shapes.surface(vectors(along, 0.3 * wave, z))
    return mesh.tinted(np.repeat([0.3, 0.3, 1, 1, 1, 1, 0.3, 0.3], len(along))[:, None])


def kites(site: Site, pegs: Points, at: Points) -> Moving:
    """Diamond kites on lines from `pegs` to `at`, which climb while the melody holds a note."""
    corners = np.array([(0, 0, 0.55), (-0.12, 0.45, 0.15), (0, 0, -0.75), (-0.12, -0.45, 0.15)])
    edges = np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)
    quarters = shapes.surface(np.stack([edges, lerp(edges, np.array([0, 0, 0.15]), 0.99)], axis=1))
    sail = quarters.tinted(np.repeat(dyes(site)[[0, 1, 0, 3]], 4, axis=0))
    line = shapes.tube(slack((0, 0, 0), (1, 0, 0), 0.05, 8), 0.0004, 3)
    ribbon = _flag_wave(0.6)
    index, cloth = np.arange(len(at)), Material((1, 1, 1), translucency=0.7, glow=0.15)

    def moving(t: float) -> list[Part]:
        here = at + vectors(
            0, 0.8 * np.sin(0.6 * t + 2 * index), 0.4 * np.sin(0.9 * t + index) + swell(site, LEAD, t)
        )
        poses = placed(
            here, pitch=-0.3, bank=0.35 * np.cos(0.6 * t + 2 * index) + 0.4 * site.rng.sign("side"), scale=1.3
        )
        tails = poses @ placed((0, 0, -0.72), heading=np.pi / 2, pitch=-1.1, stretch=(3, 0.5, 0.14))
        return [
            Prop(sail, cloth, poses, casts_shadow=False),
            Prop(
                line,
                Material(0.3 * CREAM),
                aimed(pegs, here, scale=np.linalg.norm(here - pegs, axis=1)),
                casts_shadow=False,
            ),
            Prop(
                ribbon[int(POSES * 0.8 * t) % POSES],
                cloth,
                tails,
                site.accent(0.6, 0.2),
                casts_shadow=False,
            ),
        ]

    return moving


def bunting(site: Site, lines: Points) -> Prop:
    """A pennant on each step of `lines` (n, points, 3)."""
    starts, ends = (lerp(lines[:, :-1], lines[:, 1:], it).reshape(-1, 3) for it in (0.12, 0.88))
    tips = (starts + ends) / 2 - draws(
        site.rng, "pennants", starts.shape, (-0.12, -0.1, 0.28), (0.12, 0.1, 0.34)
    )
    mesh = shapes.surface(
        np.stack([np.stack([tips, tips + 0.01 * (ends - starts)], 1), np.stack([starts, ends], 1)], 1)
    )
    tints = np.repeat(dyes(site)[np.arange(len(starts)) % 4], 4, axis=0)
    return Prop(
        mesh.tinted(tints).swaying(np.tile([0.16, 0.16, 0, 0], len(starts))),
        Material((1, 1, 1), translucency=0.6),
    )
