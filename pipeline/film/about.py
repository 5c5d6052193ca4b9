"""A film's `about` param, read into a theme."""

from collections.abc import Iterable

from songstage.engine.look.about import Reading, read_about
from songstage.engine.look.identity import Identity
from songstage.engine.look.theme import NO_THEME, Theme
from songstage.pipeline.assets.about_inputs import declared_tags, description_in, own_words
from songstage.pipeline.assets.plugins import Plugins
from songstage.pipeline.film.film import Film, SongInputs


def reading_of(song: SongInputs, own_tags: Iterable[str] = ()) -> Reading:
    words = own_words(song.path, song.settings, song.home)
    return read_about(description_in(song.settings.look.about), **words, own_tags=own_tags)


def theme_of(song: SongInputs, own_tags: Iterable[str] = ()) -> Theme:
    return reading_of(song, own_tags).theme if song.settings.look.about else NO_THEME


def shared_theme(about: str | None, own_tags: Iterable[str] = ()) -> Theme:
    """The theme of an album's shared cast, in which no one song's words have a part."""
    return read_about(description_in(about), own_tags=own_tags).theme if about else NO_THEME


def own_scene_tags(song: SongInputs, code: Plugins) -> set[str]:
    """The tags of the user's scenes and locations that may be cast."""
    steering = song.settings.steering
    names = {name for asked in (steering.scenes, steering.locations) for name in (*asked.use, *asked.add)}
    return declared_tags(code, (code.scenes[name][0] for name in names if name in code.scenes))


def own_actor_tags(song: SongInputs, code: Plugins) -> set[str]:
    """The tags of the user's actors that may be cast."""
    names = {*song.settings.actors.named().values(), *song.settings.actors.add}
    return declared_tags(code, (code.actors[name][0] for name in names if name in code.actors))


def knowing(identity: Identity, film: Film, own_tags: set[str]) -> Identity:
    """The identity for casting the user's scenes or actors, whose tags need not be in the vocabulary.

    Frames read the plain identity, so a tag of the user's redraws only the shots that it changes.
    """
    if film.kept or not own_tags:
        return identity
    casting, company = identity.casting, film.settings.company
    if casting and company:
        casting = casting.model_copy(update={"theme": shared_theme(company.about, own_tags)})
    return identity.model_copy(update={"theme": theme_of(film, own_tags), "casting": casting})
