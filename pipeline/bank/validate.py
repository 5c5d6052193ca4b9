"""Checks that what params and kept films name exists. Each import waits until a name needs it."""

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

KINDS = ("world", "director", "scene", "actor")


def check_names(params: Params, bank: Bank | None, slugs: Collection[str] = (), quiet: bool = False) -> None:
    """Raises for a mistake that concerns every song, and names the keys of songs that have left.

    `slugs` are songs to be made that may not be in the bank.
    """
    left = left_behind(params, bank, slugs)
    check_top_level(params, bank.root if bank else Path.cwd(), shipped_names)
    for line in () if quiet else left.values():
        say(line)


def check_top_level(params: Params, root: Path, shipped: Callable[[str], list[str]]) -> None:
    if mistake := _mistake("", params, Plugins(root), shipped):
        raise UserError(mistake)


def check_song(params: Params, root: Path, slug: str) -> None:
    """Raises for a mistake under this song or its albums, which is no other song's."""
    if problem := song_mistakes(params, root, [slug]).get(slug):
        raise UserError(problem)


def song_mistakes(params: Params, root: Path, slugs: Collection[str] | None = None) -> dict[str, str]:
    """The first of each song that has one, among `slugs` or else in the whole bank."""
    code, scopes, found = Plugins(root), params.scopes(), {}
    for slug in _slugs(params, root) if slugs is None else slugs:
        prefixes = [*(f"albums.{album}." for album in albums_of([slug])), f"songs.{slug}."]
        mistakes = (_mistake(it, scopes[it], code, shipped_names) for it in prefixes if it in scopes)
        if mistake := next(filter(None, mistakes), None):
            found[slug] = mistake
    return found


def left_behind(params: Params, bank: Bank | None, slugs: Collection[str] = ()) -> dict[str, str]:
    """A line for each song or album that has left its keys or its kept film in the bank, by its name.

    Raises for a name that songs.lock has never seen, since that is a slip of the hand.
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


def shipped_names(kind: str) -> list[str]:
    if kind == "world":
        from songstage.engine.look.worlds import WORLDS

        return list(WORLDS)
    if kind == "director":
        from songstage.engine.direction.directors import DIRECTORS

        return [director.name for director in DIRECTORS]
    if kind == "scene":
        from songstage.engine.scenes.catalog import scene_names

        return scene_names()
    return []


def _slugs(params: Params, root: Path) -> list[str]:
    slugs = [*find_songs([Bank(root).data("songs")])]
    if params.demo:
        from songstage.pipeline.demo.songs import DEMO_SONGS

        slugs += DEMO_SONGS
    return slugs


def _mistake(prefix: str, layer: Scope, code: Plugins, shipped: Callable[[str], list[str]]) -> str | None:
    """The user's own scenes and actors are known by their files' names, so that none is run here."""
    for key, kind, name in _names_in(layer):
        if name is not None:
            own = code.scenes if kind == "scene" else code.actors if kind == "actor" else {}
            if name not in (known := [*shipped(kind), *own]):
                return f"{prefix}{key}: there is no {kind} called {name!r}{nearest(name, known)}"
    return None


def _names_in(layer: Scope) -> list[tuple[str, str, str | None]]:
    """Each name's key, the kind of thing that it names, and itself."""
    sections = layer.sections if isinstance(layer, SongParams) else {}
    return [
        ("world", "world", layer.world),
        ("director", "director", layer.director),
        ("scene", "scene", layer.scene),
        *((f"scenes.{wish}", "scene", scene) for wish, scenes in layer.scenes for scene in scenes),
        *((f"sections.{number}.scene", "scene", section.scene) for number, section in sections.items()),
        *(("params", "scene", scene) for scene in layer.params),
        *(
            (f"sections.{number}.params", "scene", name)
            for number, it in sections.items()
            for name in it.params
        ),
        *((f"actors.{role}", "actor", actor) for role, actor in layer.actors.named().items()),
        *(("actors.add", "actor", actor) for actor in layer.actors.add),
    ]
