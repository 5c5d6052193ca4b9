"""Wings on the lead's back, which spread from stubs, beat slowly, and shed their feathers as they wane."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.camera import Subject
from songstage.engine.easing import TAU, lerp, ramp, smoothstep
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.place import Part
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.feathers import feather, vane
from songstage.engine.scenes.story.parts.growth import PROMISE, Growth, climax_of, grown_at, rate_of
from songstage.engine.scenes.story.parts.light import glow, outburst, sparks, sunburst
from songstage.engine.scenes.story.parts.style import Style, luminous
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import Matrices, apply, placed, vectors

STUB, YOUNG, LONGEST = 0.4, 0.95, 3.4  # metres along a wing's arm
# From the flight feathers to the least coverts: their number, their length, and their heat.
ROWS = np.array([(24, 1.0, 0.32), (22, 0.66, 0.5), (24, 0.4, 0.66), (28, 0.2, 0.8)])
# For each pair of wings: its size, and the radians by which it is raised.
KINDS: dict[str, list[tuple[float, float]]] = {
    "one": [(1, 0)],
    "high": [(1, 0.25)],
    "two": [(1, 0.22), (0.62, -0.5)],
    "three": [(1, 0), (0.7, 0.62), (0.55, -0.6)],
}


BEAT_SECONDS = 3.2
# Mirrored twice, so that the other wing's faces are not inside out.
MIRROR, MIRROR_FACE = np.diag([1.0, -1, 1, 1]), np.diag([1.0, 1, -1, 1])


@dataclass(frozen=True, eq=False)
class Plumage:
    """One side's feathers. Each array has an entry for each feather."""

    along: Any  # its root's share of the arm
    row: Any
    length: Any  # in arms
    pair: Any  # the size of its wing
    raised: Any
    heat: Any

    @staticmethod
    def of(style: Style) -> "Plumage":
        rng, found = style.rng, []
        pairs, long = rng.pick("kind", list(KINDS.values())), rng.uniform("feathers", 0.52, 0.66)
        for size, raised in pairs:
            for row, (count, length, heat) in enumerate(ROWS):
                along = np.linspace(0.05, 1, round(count * size))
                length *= long * lerp(0.7, 1.1, along**2.5)
                found.append(np.broadcast_arrays(along, row, length, size, raised, heat))
        along, row, length, pair, raised, heat = np.concatenate(found, axis=1)
        length *= style.draws("length", len(along), 0.93, 1.07)
        return Plumage(along, row, length, pair, raised, heat + style.draws("heat", len(along), -0.06, 0.06))

    def poses(self, arm: Any, spread: Any, phase: float) -> Matrices:
        """(side, feather, 4, 4) about the chest. The outer part of a wing follows the inner part late."""
        late = phase - 1.3 * self.along - 1.5 * self.raised
        arch = lerp(1.4, 1.25, spread) + self.raised + 0.11 * np.sin(late)
        bend = lerp(1.9, 1.4, spread) * self.along  # the arm is an arc
        reach, slope = arm * self.pair * self.along * np.sinc(bend / TAU), arch - bend / 2
        back = 0.22 + 0.2 * np.cos(late)
        roots = vectors(
            -0.16 - reach * np.sin(back), 0.06 + reach * np.cos(slope), 0.05 + reach * np.sin(slope)
        )
        fan = lerp(-1.25, lerp(-0.9, 0.5, spread), self.along**2.2) + self.raised + 0.1 * np.sin(late - 0.6)
        size = arm * self.pair * self.length
        roots[:, 0] += 0.012 * arm * self.row
        heading = np.pi / 2 + back * np.cos(fan).clip(0)
        width = vectors(1, 1 + 0.45 * self.row, 1)
        left = placed(roots, heading=heading, pitch=fan, bank=np.pi / 2 + 0.2, scale=size, stretch=width)
        return np.stack([left, MIRROR @ left @ MIRROR_FACE])


def stage(setting: Setting) -> Addition:
    take, lead, style = setting.take, setting.lead, Style.of(setting.take, "wings")
    shot, plumage, fiery = take.shot, Plumage.of(style), style.rng.chance("fiery", 0.4)
    longest = min(LONGEST, 0.6 * setting.space.headroom(np.asarray(setting.place.mark)))
    mesh = feather(0.15, 0.1)
    mesh = mesh.tinted(lerp(0.12, 1.45, mesh.vertices["uv"][:, 1:] ** 1.5))
    tints = np.tile(
        style.heat(lerp(plumage.heat, 1.05 - plumage.heat, style.rng.chance("pale tips", 0.5))), (2, 1)
    )
    material, count = luminous(0.95, translucency=0.3, texture=vane(fiery)), len(plumage.along)
    # Dark near the body, so that the lead stands out against them.
    shaded = lerp(0.2, 1.1, smoothstep(0.08, 0.5, plumage.along * plumage.pair))
    first, last = shot.staging.grown
    # The `grown` at which each feather comes loose. The least coverts stay.
    loose = lerp(first, last, style.draws("loose", (2, count), 0, 1.1) + 9 * (plumage.row == len(ROWS) - 1))
    drift = style.draws("drift", (2, count, 3), -1, 1)

    def sized(grown: Any) -> tuple[Any, Any]:
        climax = climax_of(shot, grown)
        return lerp(lerp(STUB, YOUNG, ramp(0, PROMISE, grown)), longest, climax), smoothstep(
            -0.3, 0.8, climax
        )

    def back(t: float) -> Matrices:
        """Upright, since wings that followed every lean of a dance would thrash."""
        chest = lead.chest(t)
        x, y, z = chest[:3, 1] + polar(lead.heading + np.pi / 2, 0.8)
        return placed(chest[:3, 3], heading=np.arctan2(-x, y), bank=0.2 * z)

    def parts(t: float) -> list[Part]:
        growth, grown, chest = Growth.at(take, t), grown_at(shot, t), back(t)
        arm, spread = sized(grown)
        poses = chest @ plumage.poses(arm, spread, TAU * growth.clock / BEAT_SECONDS)
        power = np.tile(
            growth.throb * shaded * (1 + 0.2 * np.sin(7 * plumage.along - 2 * growth.clock)), (2, 1)
        )
        if last < first:
            falling = np.maximum((grown - loose) / rate_of(shot), 0)
            poses = _shed(poses, falling, drift, lead.feet(t)[2])
            power *= lerp(1, 0.25, ramp(0, 2.5, falling))
        tips = apply(poses[:, plumage.row == 0], (0.95, 0.1, 0))
        age = (0.6 * growth.clock + 0.618 * np.arange(tips.size // 3).reshape(2, -1, 1)) % 1
        embers = tips + arm * age * vectors(-0.15, 0, 0.25 if fiery else -0.25)
        behind = apply(chest, (-0.6, 0, 0.5))
        return [
            Prop(mesh, material, poses, tints, power.ravel()),
            sparks(
                lerp(embers, tips, 0.3), embers, 0.005 * arm * np.sin(np.pi * age[..., 0]), style.heat(0.8)
            ),
            sunburst(style, behind, 1.3 * arm, growth.clock, 0.22 * growth.climax),
            glow(
                setting.place,
                apply(chest, (0.3, 0, 1.2)),
                growth.between(0.1, 0.2, 0.5) * style.heat(0.65),
                0.5 + 0.4 * arm,
                0.008,
            ),
            *outburst(style, behind, 1.7 * longest, growth.since),
        ]

    def subject(t: float) -> Subject:
        body, arm = lead.body(t), float(sized(grown_at(shot, t))[0])
        return Subject(body.centre + vectors(0, 0, 0.36 * arm), max(body.radius + 0.1 * arm, 1.05 * arm))

    def solids(t: float) -> NDArray[np.float64]:
        arm = float(sized(grown_at(shot, t))[0])
        out = np.outer(SIDES, (0.45, 0.9)).ravel()
        centres = apply(back(t), arm * vectors(-0.1 - 0.25 * abs(out), out, 0.25 * abs(out)))
        return np.column_stack([centres, np.full(len(centres), 0.22 * arm)])

    return Addition(parts, subject, solids)


def _shed(poses: Matrices, seconds: Any, drift: Any, floor: float) -> Matrices:
    """Feathers that have been loose for `seconds` rock as they sink, and come to lie flat."""
    at = poses[..., :3, 3]
    landing = np.maximum(at[..., 2] - floor - 0.04, 1e-3) / 0.55
    aloft = np.minimum(seconds, landing)
    rocking = np.sin(3 * aloft) * (1 - aloft / landing)
    moved = at + 0.35 * aloft[..., None] * drift * (1, 1, 0) + vectors(0, 0.2 * rocking, -0.55 * aloft)
    size = np.linalg.norm(poses[..., :3, 0], axis=-1)
    adrift = placed(
        moved, heading=3 * drift[..., 2] + 0.5 * aloft, pitch=0.6 * rocking, bank=rocking, scale=size
    )
    return lerp(poses, adrift, smoothstep(0, 0.7, seconds)[..., None, None])
