"""Everything that makes a song's video its own, drawn from the summary of its audio and a seed."""

from typing import Literal

from songstage.engine.audio.score import Summary
from songstage.engine.curves import lerp
from songstage.engine.look.form import Form, form_of, profile_of
from songstage.engine.look.ink import Ink, ink_of
from songstage.engine.look.lighting import Skyline
from songstage.engine.look.palette import Palette
from songstage.engine.look.personality import Personality, affinity, personality_of
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng
from songstage.engine.spec import Spec

Lattice = Literal["grid", "radial", "spiral", "scatter", "strata"]
Impact = Literal["shift", "warp", "punch", "morph", "overlay"]

HUE_SPREAD = 7  # degrees


class Identity(Spec):
    seed: int
    personality: Personality
    world: str
    palette: Palette
    ink: Ink
    protagonist: Form
    chorus: Form
    lattice: Lattice
    skyline: Skyline
    impact: Impact


def identify(summary: Summary, seed: int, fingerprint: str) -> Identity:
    """`fingerprint` is a hash of the audio itself, so a song's name and tags play no part."""
    rng = Rng(seed).fork(fingerprint)
    personality = personality_of(summary, rng.fork("personality"))
    world = rng.weighted("world", {name: affinity(personality, it.suits) ** 3 for name, it in WORLDS.items()})
    profile = profile_of(personality, rng.fork("profile"))
    angular, solid = personality.angular, personality.solid
    lattices: dict[Lattice, float] = {
        "grid": angular + solid,
        "radial": 1.0,
        "spiral": 2 * (1 - angular),
        "scatter": 2 * (1 - solid),
        "strata": 2 * personality.intricate,
    }
    skylines: dict[Skyline, float] = {
        "hills": 1 - angular,
        "peaks": 0.7,
        "mesas": solid,
        "spires": angular,
        "sea": 0.8 * (1 - solid),
    }
    impacts: dict[Impact, float] = {
        "shift": angular,
        "warp": personality.intricate,
        "punch": solid,
        "morph": 1 - solid,
        "overlay": 1 - angular,
    }
    return Identity(
        seed=rng.seed,
        personality=personality,
        world=world,
        palette=_palette(world, summary, rng.fork("palette")),
        ink=ink_of(personality, rng.fork("ink")),
        protagonist=form_of(personality, profile, rng.fork("protagonist")),
        chorus=form_of(personality, profile, rng.fork("chorus")),
        lattice=rng.weighted("lattice", lattices),
        skyline=rng.weighted("skyline", skylines),
        impact=rng.weighted("impact", impacts),
    )


def _palette(world: str, summary: Summary, rng: Rng) -> Palette:
    shade, light, accent, far_shade, far_light = (
        (hue + rng.uniform(f"hue {index}", -HUE_SPREAD, HUE_SPREAD)) % 360
        for index, hue in enumerate(rng.pick("scheme", WORLDS[world].schemes))
    )
    return Palette(
        shade=shade,
        light=light,
        accent=accent,
        saturation=lerp(0.85, 1.15, rng.around("saturation", summary.brightness, 0.3)),
        far_shade=far_shade,
        far_light=far_light,
    )
