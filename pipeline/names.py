"""Checks that what params and kept films name exists. Each import waits until a name needs it."""

from collections.abc import Collection
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.naming import albums_of, kept_films
from songstage.pipeline.own_code import OwnCode
from songstage.pipeline.params import Layer, Params, SongParams
from songstage.pipeline.problems import nearest
from songstage.pipeline.songs import find_songs


def check_names(params: Params, bank: Bank | None, slugs: Collection[str] = ()) -> None:
    """`slugs` are songs to be made that may not be in the bank."""
    _check_songs(params, bank, [*slugs])
    code = OwnCode(bank.root if bank else Path.cwd())
    for prefix, layer in params.scopes().items():
        for key, kind, name in _names_in(layer):
            if name is not None and name not in (known := _known(kind, code)):
                raise UserError(f"{prefix}{key}: there is no {kind} called {name!r}{nearest(name, known)}")


def _check_songs(params: Params, bank: Bank | None, slugs: list[str]) -> None:
    kept = kept_films(bank.root) if bank else {}
    if bank and (params.songs or params.albums or kept):
        slugs += find_songs([bank.data("songs")])
        if params.demo:
            from songstage.pipeline.demo.songs import DEMO_SONGS

            slugs += DEMO_SONGS
    for slug in params.songs:
        if slug not in slugs:
            raise UserError(f"songs.{slug} matches no song{nearest(slug, slugs)}")
    for folder in params.albums:
        if folder not in (albums := albums_of(slugs)):
            raise UserError(f"albums.{folder} matches no folder of songs{nearest(folder, albums)}")
    # Left unnoticed, a new master under a new name would get a new film.
    in_use = {params.settings(slug).kept_file(slug) for slug in slugs} if kept else ()
    for name, file in kept.items():
        if file not in in_use and name not in slugs:
            raise UserError(f"{file} matches no song, so rename or remove it{nearest(name, slugs)}")


def _names_in(layer: Layer) -> list[tuple[str, str, str | None]]:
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


def _known(kind: str, code: OwnCode) -> list[str]:
    """The user's own are known by their files' names, so that none is run here."""
    if kind == "actor":
        return list(code.actors)
    if kind == "world":
        from songstage.engine.look.worlds import WORLDS

        return list(WORLDS)
    if kind == "director":
        from songstage.engine.direction.directors import DIRECTORS

        return [director.name for director in DIRECTORS]
    from songstage.engine.scenes.catalog import scene_names

    return [*scene_names(), *code.scenes]
