"""What a film's frames are drawn from: each frame's shot, and the `Take` that holds all of its inputs."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from songstage.engine.actors.cast import ROLES
from songstage.engine.actors.characters.character import Character
from songstage.engine.actors.spec import ActorSpec
from songstage.engine.audio.signals import Signals
from songstage.engine.direction.card import SceneCard
from songstage.engine.direction.shot import Shot
from songstage.engine.direction.transitions import transition_frames
from songstage.engine.locations.catalog import LOCATION_FILES
from songstage.engine.scenes.catalog import built_in_card, card_named, scene_file, scene_names
from songstage.engine.scenes.located import location_of
from songstage.engine.scenes.runs import first_drawn
from songstage.engine.scenes.sources import Sources
from songstage.engine.scenes.stack import layers_in, roles_in, settle_seconds
from songstage.engine.scenes.take import SIGNAL_MARGIN, Take
from songstage.pipeline.base.code_hash import code_stamp
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.executor.units import Lazy, Place, Task
from songstage.pipeline.film.captions import captions_digest, captions_in
from songstage.pipeline.film.film import DIGEST_CACHE_SIZE, FILM_CACHE_SIZE, Film
from songstage.pipeline.film.plugin_scenes import bundles_in, sources_of
from songstage.pipeline.film.steps.actors import actor_in, cast_of
from songstage.pipeline.film.steps.analyze import analysis_unit, signals_of
from songstage.pipeline.film.steps.bake import body_digest, body_digests, body_of, characters_of
from songstage.pipeline.film.steps.direct import plan_of
from songstage.pipeline.film.steps.identity import identity_of

if TYPE_CHECKING:
    from songstage.pipeline.tasks.gl_context import Setup

SECONDS_A_FRAME, SECONDS_A_MEGAPIXEL = 0.02, 0.12  # on one core without a GPU, roughly


@cache
def scene_files() -> frozenset[Path]:
    """The folders of built-in scenes and locations, left out of tasks' code hashes. A take hashes its own."""
    files = *map(scene_file, scene_names()), *LOCATION_FILES.values()
    return frozenset({file.resolve().parent for file in files})


def drawing_task(module: str, label: str) -> Task:
    return Task(module, label, Place.ANYWHERE, scene_files, gl="songstage.pipeline.tasks.gl_context")


def card_of(film: Film, shot: Shot) -> SceneCard:
    """The card of the shot's location, or else of its scene."""
    if shot.location in LOCATION_FILES:
        return built_in_card(shot.title)
    return card_named(shot.title, _sources(film, shot))


@lru_cache(FILM_CACHE_SIZE)
def shot_frames(film: Film) -> list[tuple[range, Shot]]:
    """The shots that get a frame, with the frames of each. They tile the video."""
    shots, total = plan_of(film).shots, len(film.frames)
    starts = [0, *(min(total, round(shot.start * film.fps)) for shot in shots[1:]), total]
    spans = map(range, starts, starts[1:])
    return [(frames, shot) for frames, shot in zip(spans, shots, strict=True) if frames]


def shot_at(film: Film, frame: int) -> Shot:
    spans = shot_frames(film)
    return spans[bisect_right(spans, frame, key=lambda span: span[0].start) - 1][1]


@lru_cache(FILM_CACHE_SIZE)
def transitions_of(film: Film) -> dict[range, Shot]:
    """The frames of each transition, which are the last of the shot before, and the shot that it leads to."""
    return {
        frames: shot
        for (span, before), (_, shot) in pairwise(shot_frames(film))
        if (frames := overlap(span[1:], transition_frames(before, shot, film.fps)))
    }


def incoming_shot(film: Film, frames: range) -> Shot | None:
    """The next shot, if any of these frames of one shot show the transition into it."""
    return next((shot for span, shot in transitions_of(film).items() if overlap(span, frames)), None)


def before_transition(film: Film, frame: int) -> int:
    """`frame`, or if it is in a transition, the last frame before that."""
    return next((span.start - 1 for span in transitions_of(film) if frame in span), frame)


def overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))


def take_of(film: Film, frames: range, shot: Shot | None = None, *, bake_all: bool = True) -> Take:
    """The inputs of some `frames` of one shot: the plan's, or `shot` with no captions or transition.

    With `bake_all`, a still fails for any model that would fail the video, and not only for those it shows.
    """
    if bake_all and any(role in ROLES for role in actors_in(film, shot or shot_at(film, frames.start))):
        body_digests(film)
    captions, following = ((), None) if shot else (captions_in(film, frames), incoming_shot(film, frames))
    incoming = take_of(film, frames, following, bake_all=bake_all) if following else None
    shot = shot or shot_at(film, frames.start)
    actors, sources = actors_in(film, shot), _sources(film, shot)
    bodies = {role: body_of(film, actor) for role, actor in actors.items()}
    signals, characters = _signals(film, frames, shot), _characters(film, shot)
    return Take(shot, identity_of(film), actors, bodies, signals, captions, sources, characters, incoming)


def take_digest(film: Film, frames: range, shot: Shot | None = None) -> str:
    """A hash of all that `take_of` returns and of its scenes' code, and of nothing else in the film."""
    captions = [] if shot else [caption.digest() for caption in captions_in(film, frames)]
    following = None if shot else incoming_shot(film, frames)
    shot = shot or shot_at(film, frames.start)
    actors = [(actor.digest(), body_digest(film, actor)) for actor in actors_in(film, shot).values()]
    actors += [("character", each.digest) for each in _characters(film, shot)]
    signals = _signals(film, frames, shot).digest()
    own = shot.digest(), identity_of(film).digest(), actors, signals, captions, scene_stamps(film, shot)
    return data_digest(*own, following and take_digest(film, frames, following))


@lru_cache(DIGEST_CACHE_SIZE)
def film_digest(film: Film) -> str:
    """A hash that covers every take of the film, without building any."""
    plan = plan_of(film)
    return data_digest(
        film.runner.digest(analysis_unit(film)),
        [spec.digest() for spec in (identity_of(film), cast_of(film), plan)],
        body_digests(film),
        captions_digest(film),
        [scene_stamps(film, shot) for shot in plan.shots],
        str(film.fps),
    )


def single_takes(film: Film, frames: Iterable[int]) -> Lazy:
    """A one-frame take for each of `frames`, as a unit's input."""
    frames = sorted(set(frames))
    return Lazy(
        data_digest(film_digest(film), frames),
        lambda: {frame: take_of(film, range(frame, frame + 1)) for frame in frames},
    )


def spread(frames: Sequence[int], count: int) -> list[int]:
    """The middles of `count` equal parts of `frames`, or fewer if there are not that many."""
    return sorted({frames[(2 * part + 1) * len(frames) // (2 * count)] for part in range(count)})


def full_setup(film: Film) -> "Setup":
    picture = film.settings.picture
    return picture.size, picture.quality, picture.effects


def small_setup(film: Film, pixels: int) -> "Setup":
    """A draft-quality setup with the video's aspect ratio and about that many pixels."""
    (width, height), _, effects = full_setup(film)
    across = math.sqrt(pixels * width / height)
    size = 2 * max(8, round(across / 2)), 2 * max(8, round(across * height / width / 2))
    return size, "draft", effects


def drawing_seconds(frames: int, setup: "Setup") -> float:
    (width, height), quality, _ = setup
    draft = frames * (SECONDS_A_FRAME + SECONDS_A_MEGAPIXEL * width * height / 1e6)
    return draft if quality == "draft" else 3 * draft


def frames_drawn(film: Film, frames: Iterable[int]) -> int:
    """How many frames must be drawn to get `frames`, counting feedback's warm-up and incoming shots."""
    return sum(
        frame + 1 - _first_drawn(film, shot_at(film, frame), frame) + (before_transition(film, frame) < frame)
        for frame in frames
    )


def _first_drawn(film: Film, shot: Shot, frame: int) -> int:
    return first_drawn(shot, frame, film.fps, settle_seconds(shot, _sources(film, shot)))


def _signals(film: Film, frames: range, shot: Shot) -> Signals:
    start, end = film.time_of(_first_drawn(film, shot, frames.start)), film.time_of(frames[-1])
    return signals_of(film).window(start - SIGNAL_MARGIN, end + SIGNAL_MARGIN)


def shipped_files(film: Film, shot: Shot) -> list[Path]:
    """The source files of the shot's built-in scenes and location."""
    cards = [card for card, _ in layers_in(shot, _sources(film, shot))]
    scenes = [scene_file(card.name) for card in cards if card.name in scene_names()]
    location = LOCATION_FILES.get(location_of(shot)) if any(card.located for card in cards) else None
    return [*scenes, location] if location else scenes


def _sources(film: Film, shot: Shot) -> Sources:
    return sources_of(bundles_in(shot, film.code))


def actors_in(film: Film, shot: Shot) -> dict[str, ActorSpec]:
    return {role: actor_in(film, role) for role in roles_in(shot, _sources(film, shot))}


def _characters(film: Film, shot: Shot) -> tuple[Character, ...]:
    return characters_of(film) if film.crowd and "citizen" in roles_in(shot, _sources(film, shot)) else ()


def scene_stamps(film: Film, shot: Shot) -> list[str]:
    """Hashes of the shot's scenes, and of any actor outside the cast that a user's scene asks for."""
    called = (actor for role, actor in actors_in(film, shot).items() if role not in ROLES)
    return [
        *(code_stamp(file, scene_files()) for file in shipped_files(film, shot)),
        *(bundle.digest for bundle in bundles_in(shot, film.code)),
        *(actor.digest() + body_digest(film, actor) for actor in called),
    ]
