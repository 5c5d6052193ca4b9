"""Checks that the songs and scenes which params name exist. Each import waits until a name needs it."""

from collections.abc import Collection

from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.params import Params
from songstage.pipeline.problems import nearest
from songstage.pipeline.songs import find_songs


def check_names(params: Params, bank: Bank | None, slugs: Collection[str] = ()) -> None:
    """`slugs` are songs to be made that may not be in the bank."""
    _check_songs(params, bank, [*slugs])
    _check_scenes(params)


def _check_songs(params: Params, bank: Bank | None, slugs: list[str]) -> None:
    if bank and params.songs:
        slugs += find_songs([bank.data("songs")])
        if params.demo:
            from songstage.pipeline.demo.songs import DEMO_SONGS

            slugs += DEMO_SONGS
    for slug in params.songs:
        if slug not in slugs:
            raise UserError(f"songs.{slug} matches no song{nearest(slug, slugs)}")


def _check_scenes(params: Params) -> None:
    named = {"scene": params.scene}
    for slug, song in params.songs.items():
        named[f"songs.{slug}.scene"] = song.scene
        named |= {f"songs.{slug}.sections.{n}.scene": section.scene for n, section in song.sections.items()}
    if any(name is not None for name in named.values()):
        from songstage.engine.scenes.catalog import cards

        scenes = [card.name for card in cards()]
        for key, name in named.items():
            if name is not None and name not in scenes:
                raise UserError(f"{key}: there is no scene called {name!r}{nearest(name, scenes)}")
