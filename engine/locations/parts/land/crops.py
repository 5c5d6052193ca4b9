"""What grows in a field, kept below the sight lines."""

from typing import Any

import numpy as np

from songstage.engine.audio.signals import BASS
from songstage.engine.easing import lerp, smoothstep
from songstage.engine.locations.parts.land import undergrowth
from songstage.engine.locations.parts.land.layout import Layout, Moving
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.place import Part
from songstage.engine.locations.site import Site
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.noise import smooth_noise
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import placed, vectors

GREEN = np.array([(0.035, 0.075, 0.03), (0.19, 0.19, 0.045)])
STRAW = np.array([(0.33, 0.17, 0.035), (0.55, 0.35, 0.09)])


def crop(
    land: Layout, name: str, texture: Texture, colours: Any, height: float, count: int, near: float = 2.6
) -> Prop:
    """Patches that grow wider with distance, and stay below the sight lines."""
    at = land.scattered(name, count, near, 46, crowding=1.7)
    distance = np.hypot(*at.T[:2])
    tall = height * (0.9 + 0.25 * smooth_noise(land.rng.fork(name), at, 3))
    tall = np.minimum(tall, land.headroom(at, 0.8).clip(0.1)) * lerp(
        0.35, 1, smoothstep(0.6, 1.5, np.abs(at[:, 1] - 0.3 * np.sin(0.5 * at[:, 0])))
    )
    wide = np.maximum(tall, 0.5 * height) * (1 + smoothstep(10, 46, distance) * 2.2)
    poses = land.planted(name, at) @ placed(stretch=vectors(wide, wide, tall))
    mesh = undergrowth.tufts(land.rng, 7, 1.0, 0.16 * height)
    # A darker foreground sets off the lead.
    return Prop(
        mesh,
        leafy(texture, 0.55),
        poses,
        land.mottled(at, colours) * lerp(1, 0.3, smoothstep(0, 4, at[:, :1])),
    )


def blooms(site: Site, land: Layout, name: str, count: int, tall: float, **flower: Any) -> Moving:
    """Drifts of flowers, through which each bass note spreads outward as a lift."""
    at = land.scattered(name, round(1.4 * count), 2.0, 15, crowding=1.6)
    at = at[smooth_noise(land.rng.fork(name), at, 2.2) > -0.25]
    sizes = np.append(np.minimum(tall, land.headroom(at, 0.3 + 0.8 * tall).clip(0.1)), 1.3)
    at = np.concatenate([at, land.foreground])
    poses = land.planted(name, at, sizes)
    mesh = undergrowth.flowers(land.rng.fork(name), 7, 0.8, **flower)
    petals = Material((1, 1, 1), roughness=0.8, translucency=0.7, glow=lerp(0.25, 0.15, site.daylight))
    delay = np.linalg.norm(at, axis=1) / 12

    def moving(t: float) -> list[Part]:
        lift = site.rhythm.held(BASS, t - delay - np.linspace(0, 0.2, 4)[:, None]).mean(axis=0)
        return [
            Prop(mesh, petals, poses @ placed(stretch=vectors(1, 1, 0.92 + 0.16 * lift)), casts_shadow=False)
        ]

    return moving


def turf(land: Layout, colours: Any) -> Prop:
    """Short grass, where the lead dances and on the way there."""
    at, ahead = (
        land.scattered("turf", 230, 0.1, 4.0, crowding=0.5),
        land.scattered("path", 450, 4, 10, crowding=0.7),
    )
    at = np.concatenate([at, ahead[ahead[:, 0] > 1.6 * np.abs(ahead[:, 1])]])
    size = 1 + 0.7 * smoothstep(3, 6, at[:, 0])
    blades = Material((1, 1, 1), roughness=0.95, translucency=0.5)
    return Prop(
        undergrowth.turf(land.rng),
        blades,
        land.planted("turf", at, size),
        land.mottled(at, colours) * lerp(1, 0.3, smoothstep(1, 4, np.linalg.norm(at, axis=1, keepdims=True))),
        casts_shadow=False,
    )
