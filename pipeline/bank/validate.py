"""Checks that the names in params and kept films exist."""

from collections.abc import Callable, Collection
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.assets.plugins import Plugins
from songstage.pipeline.assets.songs import find_songs
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.base.progress import say
from songstage.pipeline.config.load import parse_yaml
from songstage.pipeline.config.schema import LOCK, Params, Scope, SongParams, albums_of, kept_films
from songstage.pipeline.film.shipped import ROLES, SHOT_KINDS, shipped_names


def check_names(params: Params, bank: Bank | None, slugs: Collection[str] = (), quiet: bool = False) -> None:
    """Raises for a mistake that concerns every song, and prints the keys of songs that have left.

    `slugs` are further songs that may be outside the bank.
    """
    left = orphaned_keys(params, bank, slugs)
    check_top_level(params, bank.root if bank else Path.cwd(), shipped_names)
    for line in () if quiet else left.values():
        say(line)


def check_top_level(params: Params, root: Path, shipped: Callable[[str], list[str]]) -> None:
    if mistake := _mistake("", params, Plugins(root), shipped):
        raise UserError(mistake)


def check_song(params: Params, root: Path, slug: str) -> None:
    """Raises for an unknown name in the params of this song or its albums."""
    if problem := song_mistakes(params, root, [slug]).get(slug):
        raise UserError(problem)


def song_mistakes(params: Params, root: Path, slugs: Collection[str] | None = None) -> dict[str, str]:
    """The first unknown name in each song's params, as a message by slug. Covers `slugs`, or all songs."""
    plugins, scopes, found = Plugins(root), params.scopes(), {}
    for slug in _slugs(params, root) if slugs is None else slugs:
        prefixes = [*(f"albums.{album}." for album in albums_of([slug])), f"songs.{slug}."]
        mistakes = (_mistake(it, scopes[it], plugins, shipped_names) for it in prefixes if it in scopes)
        if mistake := next(filter(None, mistakes), None):
            found[slug] = mistake
    return found


def orphaned_keys(params: Params, bank: Bank | None, slugs: Collection[str] = ()) -> dict[str, str]:
    """A message, by name, for each removed song or album whose params or kept film remain.

    Raises for a name that songs.lock has never had, since that is a typing error.
    """
    kept = kept_films(bank.root) if bank else {}
    if not (params.songs or params.albums or kept):
        return {}
    slugs = [*slugs, *(_slugs(params, bank.root) if bank else ())]
    albums, in_use = albums_of(slugs), {params.settings(slug).kept_file(slug) for slug in slugs if kept}
    in_use |= {song.kept for song in params.songs.values() if song.kept}
    strays = [
        *((f"songs.{name}", name, "song", slugs) for name in params.songs),
        *((f"albums.{name}", name, "folder of songs", albums) for name in params.albums),
        *((file, name, "song", slugs) for name, file in kept.items() if file not in in_use),
    ]
    strays = [(key, name, what, known) for key, name, what, known in strays if name not in known]
    lock = bank.root / LOCK if bank and strays else None
    seen = (parse_yaml(lock.read_bytes(), LOCK) or {}) if lock and lock.exists() else {}
    left: dict[str, str] = {}
    for key, name, what, known in strays:
        # The nearest may be a new master under a new name, which gets a new film unless the keys are renamed.
        if key not in seen:
            raise UserError(f"{key} matches no {what}{nearest(name, known)}")
        left.setdefault(name, f"{key} is not used, since its {what} has left the bank{nearest(name, known)}")
    return left


def _slugs(params: Params, root: Path) -> list[str]:
    return [*find_songs([Bank(root).data("songs")]), *demo_slugs(params)]


def demo_slugs(params: Params) -> list[str]:
    if not params.demo:
        return []
    from songstage.pipeline.demo.songs import DEMO_SONGS

    return list(DEMO_SONGS)


def _mistake(prefix: str, scope: Scope, plugins: Plugins, shipped: Callable[[str], list[str]]) -> str | None:
    """Describes the scope's first unknown name. Plugins are known by file name, so none is run."""
    for key, kind, name in _names_in(scope):
        if name is not None:
            noun = "actor" if kind in ROLES else kind
            own = {"scene": plugins.scenes, "location": plugins.scenes, "actor": plugins.actors}.get(noun, {})
            if name not in (known := [*shipped(kind), *own]):
                if kind == "scene" and name in shipped("location"):
                    return f"{prefix}{key}: {name} is a location, which `location` or `locations` takes"
                if noun == "actor" and (roles := [role for role in ROLES if name in shipped(role)]):
                    return f"{prefix}{key}: {name} can play only actors.{' or actors.'.join(roles)}"
                return f"{prefix}{key}: there is no {noun} called {name!r}{nearest(name, known)}"
    return None


def _names_in(scope: Scope) -> list[tuple[str, str, str | None]]:
    """The key, kind and value of each name in the scope."""
    sections, shots = (scope.sections, scope.shots) if isinstance(scope, SongParams) else ({}, {})
    pins = "scene", "location", *SHOT_KINDS
    return [
        ("world", "world", scope.world),
        ("story", "story", scope.story),
        ("director", "director", scope.director),
        ("scene", "scene", scope.scene),
        *((f"scenes.{key}", "scene", scene) for key, scenes in scope.scenes for scene in scenes),
        *((f"sections.{number}.scene", "scene", section.scene) for number, section in sections.items()),
        ("location", "location", scope.location),
        *((f"locations.{key}", "location", name) for key, names in scope.locations for name in names),
        *((f"sections.{n}.location", "location", section.location) for n, section in sections.items()),
        *((f"shots.{name}.{pin}", pin, getattr(shot, pin)) for name, shot in shots.items() for pin in pins),
        *(("params", "scene", scene) for scene in scope.params),
        *((f"sections.{n}.params", "scene", name) for n, it in sections.items() for name in it.params),
        *((f"actors.{role}", role, actor) for role, actor in scope.actors.named().items()),
        *(("actors.add", "actor", actor) for actor in scope.actors.add),
    ]
