"""Draws a song's identity from the summary of its audio, its theme and a seed."""

from collections.abc import Sequence

from songstage.engine.audio.score import Summary
from songstage.engine.easing import lerp
from songstage.engine.look.colours import palette_from
from songstage.engine.look.form import Form, form_of, profile_of
from songstage.engine.look.harmony import ANY, generate_palette
from songstage.engine.look.identity import Casting, Identity, Impact, Lattice
from songstage.engine.look.ink import ink_of
from songstage.engine.look.palette import Palette
from songstage.engine.look.personality import (
    Personality,
    Temperament,
    personality_of,
    split_affinity,
)
from songstage.engine.look.scenery import SKYLINES, ground_for, weather_for
from songstage.engine.look.theme import NO_THEME, Theme
from songstage.engine.look.worlds import WORLDS
from songstage.engine.rng import Rng


def identify(summary: Summary, seed: int, fingerprint: str, theme: Theme = NO_THEME) -> Identity:
    """Draw the identity. `fingerprint` hashes the audio itself, so a song's name and tags have no effect."""
    rng = Rng(seed).fork(fingerprint)
    personality = personality_of(summary, rng.fork("personality"), theme)
    world = _world(personality, theme, rng)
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
    skylines = theme.shortlist({name: it.tags for name, it in SKYLINES.items()})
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
        palette=_palette(world, personality, theme, saturation, rng),
        ink=ink_of(personality, rng.fork("ink")),
        protagonist=protagonist,
        chorus=chorus,
        lattice=rng.weighted("lattice", lattices),
        skyline=rng.weighted(
            "skyline", {name: 0.01 + SKYLINES[name].weight(personality) for name in skylines}
        ),
        impact=rng.weighted("impact", impacts),
        theme=theme,
        ground=ground_for(theme),
        weather=weather_for(theme),
    )


def restyled(identity: Identity, world: str | None, colours: Sequence[str]) -> Identity:
    """Return the identity in another world, or with a palette from CSS `colours`, and otherwise unchanged."""
    world, palette = world or identity.world, identity.palette
    if colours:
        palette = palette_from(colours)
    elif world != identity.world and not palette.named:
        palette = _palette(
            world, identity.personality, identity.theme, palette.saturation, Rng(identity.seed)
        )
    return identity.model_copy(update={"world": world, "palette": palette})


def with_company_cast(identity: Identity, name: str, seed: int, theme: Theme = NO_THEME) -> Identity:
    """Return the identity with the cast that all songs with this company `name`, `seed` and `theme` share."""
    rng = Rng(seed).fork(f"company {name}")
    traits = {trait: rng.uniform(trait, 0.15, 0.85) for trait in ("angular", "intricate", "solid", "radiant")}
    traits |= {name: value for name, value in theme.traits.items() if name in Personality.model_fields}
    personality = Personality(**traits, temperament=Temperament(pace=0.5, steadiness=0.5))
    protagonist, chorus = _forms(personality, rng)
    casting = Casting(seed=rng.seed, personality=personality, theme=theme)
    return identity.model_copy(update={"casting": casting, "protagonist": protagonist, "chorus": chorus})


def _forms(personality: Personality, rng: Rng) -> tuple[Form, ...]:
    profile = profile_of(personality, rng.fork("profile"))
    return tuple(form_of(personality, profile, rng.fork(role)) for role in ("protagonist", "chorus"))


def _world(personality: Personality, theme: Theme, rng: Rng) -> str:
    # A printed world cannot show a ground or weather, so it yields to a lit one that fits as well.
    needs_light = bool(ground_for(theme) or weather_for(theme))
    weights = {}
    for name in theme.shortlist({name: it.tags for name, it in WORLDS.items()}):
        form, genre = split_affinity(personality, WORLDS[name].suits)
        yielding = 1e-9 if needs_light and "print" in WORLDS[name].tags else 1
        weights[name] = WORLDS[name].share * form * genre**2 * yielding
    return rng.weighted("world", weights)


def _palette(world: str, personality: Personality, theme: Theme, saturation: float, song: Rng) -> Palette:
    """Return the theme's colours, or generate some for the world. If it avoids them all, for any world."""
    if theme.colours and theme.allows((named := palette_from(theme.colours)).colour_tags()):
        return named.model_copy(update={"saturation": lerp(0.4, 1.6, theme.traits.get("saturation", 0.5))})
    for gamut in WORLDS[world].gamut, ANY:
        if palette := generate_palette(gamut, personality, theme, saturation, song.fork("palette")):
            return palette
    return palette_from(["grey"])
