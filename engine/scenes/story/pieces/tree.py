"""A shoot that becomes a sapling, and then a huge luminous tree in blossom."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from songstage.engine.direction.blocking import Point
from songstage.engine.direction.camera import Subject
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, ramp, smoothstep
from songstage.engine.locations.parts.land.arrays import polar
from songstage.engine.locations.parts.land.bark import furrowed_bark
from songstage.engine.locations.parts.land.picture import Picture
from songstage.engine.locations.parts.lines import SIDES
from songstage.engine.locations.parts.venues.hardware import lit
from songstage.engine.locations.place import Part
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Texture
from songstage.engine.modelling.materials import U, V
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.particles import Particles
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.story.parts.branches import Generation, Habit, generations, grown, limb
from songstage.engine.scenes.story.parts.growth import PROMISE, Growth
from songstage.engine.scenes.story.parts.light import glow, outburst
from songstage.engine.scenes.story.parts.petals import LEAF, veined
from songstage.engine.scenes.story.parts.siting import on_ground, plot_for
from songstage.engine.scenes.story.parts.style import Style, luminous
from songstage.engine.scenes.story.setting import Addition, Setting
from songstage.engine.transforms import Matrices, placed, scaling, vectors

HABITS = {
    "spreading": Habit(0.48, 0.6, 12, (0.12, 1.1), (0.6, 0.36), 0.1),
    "weeping": Habit(0.6, 0.68, 10, (0.3, 0.9), (0.56, 0.3), -0.25, hanging=0.3),
    "tiered": Habit(0.82, 0.42, 12, (-0.05, 0.55), (0.66, 0.2), -0.12),
    "upright": Habit(0.44, 0.58, 12, (0.3, 1.2), (0.58, 0.4), 0.25, hanging=0.14),
}
SAPLING, SHOOT = 2.2, 0.6  # metres high
SPRAYS = 6  # on each twig
SPRAY, STRAND = shapes.card(1, 1), shapes.card(0.08, 1).placed(bank=np.pi)


@dataclass(frozen=True, eq=False)
class Tree:
    """One unit high."""

    habit: Habit
    trunk: Mesh
    veins: Mesh
    limbs: list[Generation]
    meshes: tuple[Mesh, ...]  # of each generation
    sprays: Matrices  # (twig, spray, 4, 4), in the twig's frame


def stage(setting: Setting) -> Addition:
    take, style = setting.take, Style.of(setting.take, "tree")
    tree = _tree(style)
    plot = plot_for(
        setting.space, tallest=9.0, width=1.3, depth=0.18, aside=1.3 * style.rng.sign("side"), further=1.5
    )
    if take.shot.staging.grown[1] <= PROMISE:
        plot = replace(plot, base=_beside_lead(setting))
    bark = furrowed_bark().but(
        colour=0.03 * style.heat(0.3) + (0.06, 0.045, 0.04), size=(0.12, 0.25), glow=0.15
    )
    shape = tree.sprays.shape[:2]
    late = style.draws("late", shape)
    tone = 1.1 * style.draws("tone", (shape[0], 1)) + 0.5 * style.draws("tones", shape)
    shoot = _shoot(style)

    def height(growth: Growth) -> float:
        return lerp(SAPLING * ramp(0.2, 1, growth.promise), plot.height, growth.climax)

    def parts(t: float) -> list[Part]:
        growth = Growth.at(take, t)
        tall, wide = max(height(growth), 1e-3), lerp(0.6, 1, growth.climax)
        whole = placed(
            plot.base, bank=0.008 * np.sin(0.7 * growth.clock), stretch=tall * vectors(0.75 * wide, wide, 1)
        )
        reach = growth.between(np.array([0.2, 0, 0]), np.array([0.85, 0.6, 0.45]), 1.0)
        limbs = [whole @ it for it in grown(tree.limbs, reach)]
        opened = smoothstep(0, 0.3, growth.between(0, 0.3, 1.3) - late) / reach[-1].clip(0.3)
        sprays = (limbs[-1][:, None] @ tree.sprays @ scaling(opened))[opened > 0]
        up = (sprays[:, 2, 3] - plot.base[2]) / tall
        ripple = 0.85 + 0.25 * np.sin(9 * up - 0.5 * np.pi * take.rhythm.step(t))
        tints = style.heat(0.04 + 0.4 * tone[opened > 0] ** 1.3 + 0.22 * up)
        crown, light = plot.base + vectors(0.1, 0, 0.45) * tall, growth.throb * style.heat(0.6)
        twigs = limbs[-1][:, :3, 3]
        strands = placed(
            twigs,
            heading=9 * late[:, 0],
            bank=0.05 * np.sin(growth.clock + twigs[:, 1]),
            scale=tall * tree.habit.hanging * (0.5 + late[:, 1]) * growth.climax,
        )
        sprouted = SHOOT * smoothstep(-0.1, 0.3, growth.promise) * smoothstep(1.0, 0.6, growth.promise)
        return [
            Prop(tree.trunk, bark, whole),
            lit(tree.veins, whole, style.heat(0.62), 2.4 * growth.throb),
            *(Prop(mesh, bark, poses) for mesh, poses in zip(tree.meshes, limbs, strict=True)),
            Prop(SPRAY, luminous(1.2, texture=_blossom(style)), sprays, tints, ripple, casts_shadow=False),
            Prop(
                STRAND,
                luminous(1.5, texture=_strand()),
                strands[strands[:, 2, 2] > 0],
                style.heat(0.7),
                casts_shadow=False,
            ),
            Prop(
                shoot, veined(1.2), placed(plot.base, bank=0.05 * np.sin(growth.clock), scale=sprouted + 1e-3)
            ),
            glow(
                setting.place,
                crown + vectors(0, 0, 0.3),
                growth.between(0.25, 0.35, 0.5) * light,
                0.5 + 0.3 * tall,
                0.009,
            ),
            Particles(
                420,
                plot.at((-0.4, -0.65, 0)),
                plot.at((0.9, 0.65, 0.8)),
                1.8 * style.heat(0.65),
                0.035,
                (0.15, 0.1, -0.5),
                0.45,
                opacity=growth.climax,
                sprite="flake",
            ),
            *outburst(style, crown, 0.8 * plot.height, growth.since),
        ]

    def subject(t: float) -> Subject:
        share = height(Growth.at(take, t)) / plot.height
        return plot.subject(max(1.05 * share, SHOOT / plot.height), 0.75 * share)

    def solids(t: float) -> NDArray[np.float64]:
        share = height(Growth.at(take, t)) / plot.height
        return plot.spheres(
            share * vectors(0, 0, [0.07, 0.2, 0.33, 0.72]), share * np.array([0.1, 0.08, 0.08, 0.3])
        )

    return Addition(parts, subject, solids)


@lru_cache(2)
def _tree(style: Style) -> Tree:
    """The trunk is a rope of strands that part into roots, with light between them."""
    rng = style.rng
    habit, strands = rng.pick("habit", list(HABITS.values())), rng.pick("strands", (4, 5, 7))
    up = np.linspace(0, 1, 28)
    lean = rng.uniform("lean", -0.06, 0.06) * np.sin(TAU * up * rng.uniform("bends", 0.6, 1.1))
    spine = vectors(0, lean, (habit.trunk + 0.04) * up**1.4 - 0.04)
    girth = lerp(0.042, 0.016, up)
    twist = (
        rng.sign("hand") * rng.uniform("twist", 2, 6) * up**1.4 + TAU * np.arange(strands)[:, None] / strands
    )
    flare = girth + 0.17 * np.exp(-6.5 * up)
    trunk = shapes.tube(
        spine + polar(twist, flare), 3.3 * girth / strands * (0.5 + 0.5 * smoothstep(0, 0.3, up)), 7
    )
    trunk += shapes.tube(spine, girth, 7)
    veins = shapes.tube(spine + polar(twist + np.pi / strands, flare + 0.4 * girth), 0.13 * girth, 4)
    limbs = generations(style, habit, spine)
    shape = len(limbs[-1].pose), SPRAYS
    at = style.draws("sprays", (*shape, 3), (0.1, -0.2, -0.1), (1.0, 0.2, 0.25))
    heading, pitch, bank = np.moveaxis(
        style.draws("lie", (*shape, 3), (0, -0.9, -1.5), (TAU, 0.9, 1.5)), -1, 0
    )
    size = 0.125 / np.linalg.norm(limbs[-1].pose[:, :3, 0], axis=1)[:, None]
    sprays = placed(at, heading=heading, pitch=pitch, bank=bank, scale=size)
    return Tree(habit, trunk, veins, limbs, (limb(12, 7), limb(7, 5), limb(4, 3)), sprays)


def _beside_lead(setting: Setting) -> Point:
    """Where it stands while it is young, and would be lost in the distance."""
    heading = setting.lead.heading
    return on_ground(
        setting.space,
        np.asarray(setting.place.mark) + polar(np.copysign(np.clip(abs(heading), 1.3, 2.3), heading), 1.35),
    )


def _shoot(style: Style) -> Mesh:
    stalk = shapes.tube(
        shapes.curve([(0, 0, -0.2), (0, 0.05, 0.3), (0, -0.03, 0.6), (0, 0, 0.8)], 10), 0.022, 6
    )
    sides = np.tile(SIDES, 2)
    leaves = LEAF.petal().placed(
        vectors(0, 0, [0.78, 0.78, 0.4, 0.3]),
        heading=sides * np.pi / 2,
        pitch=0.55,
        bank=0.9 * sides,
        scale=(0.55, 0.5, 0.4, 0.35),
    )
    shoot = stalk + leaves
    return shoot.tinted(style.heat(0.3 + 0.5 * shoot.points[:, 2]))


@lru_cache(2)
def _blossom(style: Style) -> Texture:
    """A round cluster of flowers."""
    picture, index = Picture("tree blossom"), np.arange(22)
    petals = style.rng.pick("petals", (4, 5, 5, 6))
    centres = 0.5 + 0.5j + 0.39 * np.sqrt(index / len(index))[::-1] * np.exp(1j * GOLDEN_ANGLE * index)
    reaches = style.draws("size", (len(index), 1), 0.055, 0.105) * np.exp(
        1j * (TAU * np.arange(petals) / petals + index[:, None])
    )
    picture.leaves(
        centres[:, None],
        reaches,
        0.75,
        picture.tones((len(index), 1), 0.4),
        style.rng.uniform("blunt", 0.9, 1.7),
    )
    picture.fill(centres[:, None] + 0.25 * reaches, 2.0)
    return picture.texture()


@cache
def _strand() -> Texture:
    """Beads that dwindle toward the end."""
    beads = np.hypot(2 * U - 1 + 0.3 * np.sin(9 * V), 2 * (14 * V % 1) - 1)
    return Texture.of(0.5 + 1.2 * V, cover=smoothstep(0.1, -0.1, beads - lerp(0.65, 0.3, V)))
