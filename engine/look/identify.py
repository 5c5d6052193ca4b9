"""Draws a song's identity from the summary of its audio and a seed."""

from collections.abc import Sequence

from songstage.engine.audio.score import Summary
from songstage.engine.easing import lerp
from songstage.engine.look.colours import palette_from
from songstage.engine.look.form import Form, form_of, profile_of
from songstage.engine.look.identity import Casting, Identity, Impact, Lattice
from songstage.engine.look.ink import ink_of
from songstage.engine.look.lighting import Skyline
from songstage.engine.look.palette import Palette
from songstage.engine.look.personality import Personality, Temperament, affinity, personality_of
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng

HUE_SPREAD = 7  # degrees
SCHEME_HUES = ("shade", "light", "accent", "far_shade", "far_light")  # their order in `World.schemes`


def identify(summary: Summary, seed: int, fingerprint: str) -> Identity:
    """Draw the identity. `fingerprint` hashes the audio itself, so a song's name and tags have no effect."""
    rng = Rng(seed).fork(fingerprint)
    personality = personality_of(summary, rng.fork("personality"))
    world = rng.weighted("world", {name: affinity(personality, it.suits) ** 3 for name, it in WORLDS.items()})
    protagonist, chorus = _forms(personality, rng)
    saturation = lerp(0.85, 1.15, rng.fork("palette").around("saturation", summary.brightness, 0.3))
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
        palette=_palette(world, saturation, rng),
        ink=ink_of(personality, rng.fork("ink")),
        protagonist=protagonist,
        chorus=chorus,
        lattice=rng.weighted("lattice", lattices),
        skyline=rng.weighted("skyline", skylines),
        impact=rng.weighted("impact", impacts),
    )


def restyled(identity: Identity, world: str | None, colours: Sequence[str]) -> Identity:
    """Return the identity in another world, or with a palette from CSS `colours`, and otherwise unchanged."""
    world, palette = world or identity.world, identity.palette
    if colours:
        palette = palette_from(colours)
    elif world != identity.world and not palette.strengths:
        palette = _palette(world, palette.saturation, Rng(identity.seed))
    return identity.model_copy(update={"world": world, "palette": palette})


def with_company_cast(identity: Identity, name: str, seed: int) -> Identity:
    """Return the identity with the cast that all songs with this company `name` and `seed` share."""
    rng = Rng(seed).fork(f"company {name}")
    traits = {trait: rng.uniform(trait, 0.15, 0.85) for trait in ("angular", "intricate", "solid", "radiant")}
    personality = Personality(**traits, temperament=Temperament(pace=0.5, steadiness=0.5))
    protagonist, chorus = _forms(personality, rng)
    casting = Casting(seed=rng.seed, personality=personality)
    return identity.model_copy(update={"casting": casting, "protagonist": protagonist, "chorus": chorus})


def _forms(personality: Personality, rng: Rng) -> tuple[Form, ...]:
    profile = profile_of(personality, rng.fork("profile"))
    return tuple(form_of(personality, profile, rng.fork(role)) for role in ("protagonist", "chorus"))


def _palette(world: str, saturation: float, song: Rng) -> Palette:
    rng = song.fork("palette")
    scheme = rng.pick("scheme", WORLDS[world].schemes)
    hues = ((hue + rng.uniform(f"hue {i}", -HUE_SPREAD, HUE_SPREAD)) % 360 for i, hue in enumerate(scheme))
    return Palette.model_validate(dict(zip(SCHEME_HUES, hues, strict=True), saturation=saturation))
