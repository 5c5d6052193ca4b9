"""Every key of params.yaml, with its default and its limits."""

import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, NonNegativeInt

from songstage.engine.audio.corrections import Corrections
from songstage.engine.direction.steering import (
    Effects,
    Layering,
    Repertoire,
    SectionSteering,
    ShotSteering,
    Steering,
)
from songstage.engine.spec import Spec
from songstage.pipeline.base.slugs import is_hidden_path
from songstage.pipeline.config.values import (
    AUTO,
    LISTED,
    NO_FILE,
    Colours,
    Description,
    FileName,
    Fps,
    Moment,
    Share,
    Size,
)

WCAG_FLASHES = 3
LONGEST_SHORT = 60  # seconds
KEPT, LOCK = "kept", "songs.lock"  # beside params.yaml

S = TypeVar("S", bound=Spec)
Format = Literal["youtube", "short", "square", "canvas", "master", "cover"]
Motion = Literal["full", "calm"]

# Each format's files, with its main file first.
FILES: dict[Format, tuple[str, ...]] = {
    "youtube": ("youtube.mp4", "thumbnail.jpg", "chapters.txt"),
    "short": ("short.mp4",),
    "square": ("square.mp4",),
    "canvas": ("canvas.mp4",),
    "master": ("master.mov",),
    "cover": ("cover.png",),
}
FORMAT_OF = {file: name for name, files in FILES.items() for file in files}


class Picture(Spec):
    """The `render` section."""

    size: Size = (1920, 1080)
    fps: Fps = Fraction(30)
    quality: Literal["draft", "standard", "final"] = "standard"
    effects: Effects = Effects()


class CompositionGate(Spec):
    min_lit: Share = 0.88
    min_lit_darkest_section: Share = 0.43
    min_dark_lit: Share = 0.30
    min_dark_lit_darkest_section: Share = 0.10
    max_clipped_median: Share = 0.005
    max_clipped: Share = 0.21


class VarietyGate(Spec):
    min_between_songs: Share = 0.10
    min_between_seeds: Share = 0.05
    min_along_video: Share = 0.03


class DeterminismGate(Spec):
    max_size_difference: Annotated[float, Field(ge=0)] = 4.0
    max_size_shift: Annotated[float, Field(ge=0)] = 0.25


class FlashGate(Spec):
    max_per_second: Annotated[float, Field(ge=0, le=WCAG_FLASHES)] = WCAG_FLASHES


class Gate(Spec):
    enforce: bool = True
    composition: CompositionGate = CompositionGate()
    variety: VarietyGate = VarietyGate()
    determinism: DeterminismGate = DeterminismGate()
    flash: FlashGate = FlashGate()


class Look(Spec):
    about: Description = None
    world: Annotated[str | None, AUTO] = None
    colours: Annotated[Colours | None, AUTO] = None
    cover: Annotated[FileName | None, NO_FILE] = None  # else the art inside the song's file

    @property
    def follows_cover(self) -> bool:
        """Whether the colours come from cover art. Naming a cover implies it, unless colours are given."""
        return self.colours == "cover" or (self.colours is None and self.cover is not None)


class SharedLettering(Spec):
    artist: Annotated[str | None, AUTO] = None  # else the song's tag
    titles: bool = True
    font: Annotated[FileName | None, NO_FILE] = None
    logo: Annotated[FileName | None, NO_FILE] = None
    lyrics: bool = True  # from the .lrc or .srt beside the song


class Lettering(SharedLettering):
    title: str | None = None  # else the song's tag
    lyrics_file: str | None = None  # else those beside the song


class Short(Spec):
    start: Annotated[Moment | None, AUTO] = None
    seconds: Annotated[Annotated[float, Field(gt=0, le=LONGEST_SHORT)] | None, AUTO] = None


class Canvas(Spec):
    start: Annotated[Moment | None, AUTO] = None


class Release(Spec):
    formats: Annotated[tuple[Format, ...], LISTED] = ()
    short: Short = Short()
    canvas: Canvas = Canvas()
    cover_at: Annotated[Moment | None, AUTO] = None


class Scenes(Repertoire):
    use: Annotated[tuple[str, ...], LISTED] = ()
    avoid: Annotated[tuple[str, ...], LISTED] = ()
    add: Annotated[tuple[str, ...], LISTED] = ()


class Actors(Spec):
    """An actor for each role that is named, and in `add` those of the user's that may be cast in any."""

    protagonist: Annotated[str | None, NO_FILE] = None
    chorus: Annotated[str | None, NO_FILE] = None
    pylon: Annotated[str | None, NO_FILE] = None
    vehicle: Annotated[str | None, NO_FILE] = None
    walker: Annotated[str | None, NO_FILE] = None
    swarm: Annotated[str | None, NO_FILE] = None
    add: Annotated[tuple[str, ...], LISTED] = ()

    def named(self) -> dict[str, str]:
        return {role: name for role, name in self if isinstance(name, str)}


class Scope(Layering, Release, SharedLettering, Look):
    """The keys that may stand at the top level, under an album or under a song."""

    seed: int = 0
    scene: Annotated[str | None, AUTO] = None
    scenes: Scenes = Scenes()
    location: Annotated[str | None, AUTO] = None
    locations: Scenes = Scenes()
    story: Annotated[str | None, AUTO] = None
    director: Annotated[str | None, AUTO] = None
    intensity: Annotated[Share | None, AUTO] = None
    motion: Motion = "full"
    protagonist: Annotated[FileName | None, NO_FILE] = None
    crowd: Annotated[FileName | None, NO_FILE] = None
    actors: Actors = Actors()
    render: Picture = Picture()


class AlbumParams(Scope):
    # The shared cast is seeded by a name: the folder's if this is true, or else this text.
    one_cast: Annotated[bool | str, Field(union_mode="left_to_right")] = False


class SongParams(Corrections, Scope):
    title: str | None = None
    lyrics_file: Annotated[FileName | None, NO_FILE] = None  # in place of the one beside the song
    stems_folder: Annotated[FileName | None, NO_FILE] = None  # in place of the one beside the song
    sections: dict[NonNegativeInt, SectionSteering] = Field(default_factory=dict)
    shots: dict[str, ShotSteering] = Field(default_factory=dict)
    kept: FileName | None = None  # in place of kept/SLUG.yaml


class SharedCast(Spec):
    """What seeds an album's shared cast. It names no song, so songs can be added and removed."""

    name: str
    seed: int
    about: str | None = None


class Settings(Spec):
    """The params of one song's video, with its overrides applied."""

    seed: int
    protagonist: str | None  # the path of a model
    corrections: Corrections
    steering: Steering
    picture: Picture
    crowd: str | None = None  # the path of a folder of rigged characters
    actors: Actors = Actors()
    look: Look = Look()
    lettering: Lettering = Lettering()
    release: Release = Release()
    company: SharedCast | None = None
    kept: str | None = None  # the path of a kept film, if params name one
    stems_folder: str | None = None  # its path, if params name one

    def named_files(self) -> list[str]:
        """The value of each param that names a file, whether or not the film reads it."""
        lettering = self.lettering
        names = (
            self.protagonist,
            self.look.cover,
            lettering.font,
            lettering.logo,
            lettering.lyrics_file,
            self.kept,
        )
        return [name for name in names if name]

    def kept_file(self, slug: str) -> str:
        """The path of the song's kept film, which need not exist."""
        return self.kept or f"{KEPT}/{slug}.yaml"


class Params(Scope):
    gate: Gate = Gate()
    demo: bool = False
    albums: dict[str, AlbumParams] = Field(default_factory=dict)
    songs: dict[str, SongParams] = Field(default_factory=dict)

    def settings(self, slug: str) -> Settings:
        albums = {name: self.albums[name] for name in sorted(self.albums) if slug.startswith(f"{name}/")}
        song = layered(SongParams, self, *albums.values(), self.songs.get(slug, SongParams()))
        return Settings(
            seed=song.seed,
            protagonist=song.protagonist,
            crowd=song.crowd,
            corrections=_part(Corrections, song),
            steering=Steering(
                scene=song.scene,
                location=song.location,
                scenes=_part(Repertoire, song.scenes),
                locations=_part(Repertoire, song.locations),
                director=song.director,
                plot=song.story,
                intensity=song.intensity,
                motion=song.motion,
                sections=dict(sorted(song.sections.items())),
                shots=dict(sorted(song.shots.items())),
                **dict(_part(Layering, song)),
            ),
            picture=song.render,
            actors=song.actors,
            look=_part(Look, song),
            lettering=_part(Lettering, song),
            release=_part(Release, song),
            company=self._shared_cast(albums),
            kept=song.kept,
            stems_folder=song.stems_folder,
        )

    def scopes(self) -> dict[str, Scope]:
        """The top level, each album and each song, by the prefix of their keys."""
        return {
            "": self,
            **{f"albums.{name}.": album for name, album in sorted(self.albums.items())},
            **{f"songs.{slug}.": song for slug, song in sorted(self.songs.items())},
        }

    def _shared_cast(self, albums: dict[str, AlbumParams]) -> SharedCast | None:
        """The shared cast set by the innermost of a song's `albums` that sets `one_cast`."""
        cast, seed, about = None, self.seed, self.about
        for name, album in albums.items():
            seed = album.seed if "seed" in album.model_fields_set else seed
            about = album.about if "about" in album.model_fields_set else about
            if "one_cast" in album.model_fields_set:
                called = name if album.one_cast is True else album.one_cast
                cast = SharedCast(name=called, seed=seed, about=about) if called else None
        return cast


def layered(kind: type[S], *scopes: Scope) -> S:
    """Merges `scopes` key by key into a `kind`. The last one to set a key wins."""
    values = (layer.model_dump(exclude_unset=True, include=set(kind.model_fields)) for layer in scopes)
    return kind.model_validate(reduce(_overlaid, values))


def _overlaid(below: dict[Any, Any], above: dict[Any, Any]) -> dict[Any, Any]:
    if "use" in above and "avoid" in below:  # an inner `use` overrides an outer `avoid`
        below = below | {"avoid": [scene for scene in below["avoid"] if scene not in above["use"]]}
    return below | {
        key: _overlaid(below.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in above.items()
    }


def _part(kind: type[S], whole: Spec) -> S:
    return kind(**{name: getattr(whole, name) for name in kind.model_fields})


def albums_of(slugs: Iterable[str]) -> list[str]:
    return sorted({str(folder) for slug in slugs for folder in PurePosixPath(slug).parents[:-1]})


def kept_films(root: Path) -> dict[str, str]:
    """The path from `root` of each file in kept/, by the slug that it is named for."""
    files = (path.relative_to(root).as_posix() for path in sorted((root / KEPT).rglob("*.yaml")))
    return {
        unicodedata.normalize("NFC", file.removeprefix(f"{KEPT}/").removesuffix(".yaml")): file
        for file in files
        if not is_hidden_path(PurePosixPath(file))
    }
