"""A made-up song whose score is known exactly, and films of it."""

from functools import cache

import numpy as np

from songstage.engine.actors.bake import bake
from songstage.engine.actors.cast import cast_actors
from songstage.engine.audio.score import Event, Score, Section, Summary
from songstage.engine.audio.signals import RATE
from songstage.engine.direction.plan import direct
from songstage.engine.direction.steering import Steering
from songstage.engine.locations.catalog import location_cards
from songstage.engine.look.identify import identify
from songstage.engine.scenes.catalog import cards
from songstage.engine.scenes.stack import roles_in
from songstage.engine.scenes.take import Take
from songstage.pipeline.authoring.bench.synthetic_band import Band, played_by, signals_of_score

SCENES = [card.name for card in cards() if card.kind == "model" and card.cast]
GROUNDS = [card.name for card in cards() if card.ground and card.cast]
FORM = [("A", 0.1), ("B", 0.5), ("C", 0.9), ("B", 0.5), ("D", 0.2), ("C", 1.0), ("A", 0.1)]
BARS_A_SECTION = 12
PLAIN = Band(kick="x...", snare="....x...", hat="x.")


def summary(**changes):
    middling = dict.fromkeys(("brightness", "noisiness", "loudness", "dynamic_range", "busyness"), 0.5)
    return Summary(**{"tempo": 120, **middling, **changes})


@cache
def song(bpm=120.0, band=PLAIN, events=()):
    """Seven sections, with a build into the first C and a break in D."""
    length = BARS_A_SECTION * 4 * 60 / bpm
    duration = length * len(FORM)
    beats = np.arange(BARS_A_SECTION * 4 * len(FORM)) * 60 / bpm
    score = Score(
        duration=duration,
        bpm=bpm,
        metre=4,
        confidence=1,
        beats=beats.tolist(),
        downbeats=beats[::4].tolist(),
        sections=[
            Section(start=index * length, end=(index + 1) * length, label=label, energy=energy)
            for index, (label, energy) in enumerate(FORM)
        ],
        events=[
            Event(kind="build", start=1.5 * length, end=2 * length),
            Event(kind="drop", start=2 * length, end=2 * length),
            Event(kind="break", start=4 * length, end=5 * length),
            *events,
        ],
        summary=summary(tempo=bpm),
    )
    t = np.arange(round(duration * RATE) + 1) / RATE
    beat = t * bpm / 60
    level = np.tile((0.6 + 0.3 * np.sin(t))[:, None], 3)
    score = played_by(band, score)
    return score, signals_of_score(score, level, np.tile(((1 - beat % 1) ** 4)[:, None], 3), level)


def identity_of(seed, **changes):
    """Seeds stand for songs of every character."""
    traits = np.random.default_rng(seed).uniform(size=4)
    heard = summary(
        **dict(zip(("brightness", "noisiness", "dynamic_range", "busyness"), traits, strict=True))
    )
    return identify(heard, seed, "song").model_copy(update=changes)


def plan_of(seed, score=None, **steering):
    return direct(score or song()[0], identity_of(seed), cards(), Steering(**steering), location_cards())


baked = cache(bake)


def takes_of(identity, bpm=120.0, band=PLAIN, events=(), **steering):
    """A scene that is named is shown alone, unless `layers` are named too."""
    steering = {"layers": () if "scene" in steering else None} | steering
    score, signals = song(bpm, band, events)
    actors = {actor.role: actor for actor in cast_actors(identity).actors}
    for shot in direct(score, identity, cards(), Steering(**steering), location_cards()).shots:
        cast = {role: actors[role] for role in roles_in(shot)}
        yield Take(shot, identity, cast, {role: baked(spec) for role, spec in cast.items()}, signals)


def climax_take(identity, **options):
    return next(take for take in takes_of(identity, **options) if take.shot.act == "climax")


def middle(shot):
    return (shot.start + shot.end) / 2
