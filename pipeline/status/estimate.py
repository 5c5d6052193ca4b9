"""What a build would render, song by song, and what that would cost."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from songstage.engine.audio.container import open_audio
from songstage.pipeline.assets.songs import find_songs, only_file
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.delivery import provenance_of
from songstage.pipeline.bank.history import History
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.bank.stage_output import read_index
from songstage.pipeline.bank.validate import demo_slugs, song_mistakes
from songstage.pipeline.base.errors import BuildError, song_problem
from songstage.pipeline.config.schema import Params, Picture
from songstage.pipeline.executor.throughput import Throughput
from songstage.pipeline.film.film import Film, recording_unit
from songstage.pipeline.film.frame_inputs import drawing_seconds
from songstage.pipeline.film.steps.actors import cast_unit
from songstage.pipeline.film.steps.bake import body_units
from songstage.pipeline.film.steps.chunks import (
    PLAIN,
    ChunkedVideo,
    ChunkList,
    ChunkOptions,
    chunks_of,
    last_chunked_video,
)
from songstage.pipeline.status.dry_run import DryRunner, StoreView, TooCostly

USUAL_CHUNK, USUAL_DEMO = 3.0, 30.0  # seconds
# Used until a size has been measured: H.264 at 15 Mbit/s for 1080p30, plus each frame's hashes and samples.
BYTES_A_PIXEL, BYTES_A_FRAME = 0.03, 13_000
PRORES_BYTES_A_PIXEL = 0.44
# What a changed song costs overhead its chunks: analysis, baking, sound and metrics.
SECONDS_A_SONG, SECONDS_A_SECOND, BYTES_A_SONG = 4.0, 0.05, 4e6
_INPUTS = {"fingerprint", "settings", "files"}  # the fields of a `Provenance` that the user controls


@dataclass
class SongEstimate:
    picture: Picture
    duration: float = 0.0
    fingerprint: str | None = None
    film: Film | None = None
    exact: bool = True
    prores: bool = False
    problem: str | None = None
    chunks: set[str] = field(default_factory=set)  # keys, or placeholders if the count is a guess
    missing: dict[str, float] = field(default_factory=dict)  # the frame count of each chunk to render


class Estimate:
    def __init__(self, bank: Bank, params: Params, songs_seem_unchanged: bool) -> None:
        self._bank, self._params = bank, params
        self.store = StoreView(bank)
        self.throughput, self._runner = Throughput.read(self.store), DryRunner(self.store)
        self._analysed, self._drawn = self._last("analysis", "songs"), self._last("chunks", "results")
        self._failed = self._last("analysis", "problems")
        files = find_songs(bank.song_folders(params))
        # New songs come first, since the time for analysis is limited.
        order = sorted(files, key=lambda slug: slug in self._analysed)
        songs = {slug: self._identify(slug, files[slug], songs_seem_unchanged) for slug in order}
        for slug in demo_slugs(params):
            songs.setdefault(slug, SongEstimate(params.settings(slug).picture, USUAL_DEMO, exact=False))
        for slug, mistake in song_mistakes(params, bank.root, songs).items():
            songs[slug].problem = mistake
        self.songs = dict(sorted(songs.items()))
        self.formats: list[SongEstimate] = []  # of each clip that is due
        self.formats_are_known = True  # False if a song with formats has yet to be analysed

    def song_changes(self) -> list[str]:
        gone = {slug: song["fingerprint"] for slug, song in self._analysed.items() if slug not in self.songs}
        changes = []
        for slug, song in self.songs.items():
            if slug in self._analysed:
                if song.fingerprint != self._analysed[slug]["fingerprint"]:
                    changes.append(f"song {slug} changed")
            elif earlier := next((old for old in gone if gone[old] == song.fingerprint), None):
                del gone[earlier]
                changes.append(f"song {earlier} is now called {slug}")
            elif self._analysed and not (song.problem and slug in self._failed):
                changes.append(f"song {slug} is new")
        return [*changes, *(f"song {slug} was removed" for slug in gone)]

    def last_build_chunk_keys(self) -> set[str]:
        entries = self._last("chunks", "entries")
        return {entry["key"] for name, entry in entries.items() if Path(name).stem.isdigit()}

    def count_chunks(self, code_changed: bool) -> None:
        for slug, song in sorted(self.songs.items(), key=lambda item: item[0] in self._analysed):
            if song.problem:
                continue
            try:
                self._count(song, code_changed)
            except TooCostly:
                frames = math.ceil(song.duration * song.picture.fps)
                count = self._drawn.get(slug, {}).get("chunks") or math.ceil(song.duration / USUAL_CHUNK)
                song.missing = {f"{slug} {index}": frames / count for index in range(count)}
                song.chunks, song.exact = set(song.missing), False
            except Exception as error:
                song.problem = song_problem(error)

    def count_formats(self) -> None:
        """Counts the chunks that release formats need and that no video shares."""
        songs = [song for slug, song in self.songs.items() if self._params.settings(slug).release.formats]
        if not songs:
            return
        from songstage.pipeline.formats.format_set import FormatSet
        from songstage.pipeline.formats.pieces import VideoPiece

        ledger = Ledger(self._bank)
        for song in (song for song in songs if not song.problem):
            try:
                if not song.film:
                    raise TooCostly
                for clip in FormatSet(song.film).due(ledger, self._params.gate.flash, verify=False):
                    if isinstance(clip, VideoPiece):
                        seconds = float(len(clip.frames) / clip.film.fps)
                        part = SongEstimate(clip.film.settings.picture, seconds, prores=clip.options.prores)
                        self._count_chunks(part, self._chunked(clip.film, clip.frames, clip.options))
                        part.missing = {k: n for k, n in part.missing.items() if k not in song.missing}
                        self.formats.append(part)
            except TooCostly:
                self.formats_are_known = False

    def cost(self) -> tuple[float, ...]:
        """The seconds of work, the bytes of new store entries, and the bytes of the videos that change."""
        # Two files of one recording are drawn once.
        distinct = {
            frozenset(song.missing): song for song in (*self.songs.values(), *self.formats) if song.missing
        }
        return tuple(map(sum, zip((0, 0, 0), *map(self._cost, distinct.values()), strict=True)))

    def _cost(self, song: SongEstimate) -> tuple[float, float, float]:
        picture, frames = song.picture, sum(song.missing.values())
        setup = picture.size, picture.quality, picture.effects
        guessed, rate = drawing_seconds(1, setup), self.throughput.rate(setup)
        seconds, pixels = self.throughput.seconds(setup, guessed), math.prod(picture.size)
        size = guessed * rate.size / rate.guessed if rate else BYTES_A_FRAME + BYTES_A_PIXEL * pixels
        size = PRORES_BYTES_A_PIXEL * pixels if song.prores else size
        overhead = SECONDS_A_SONG + SECONDS_A_SECOND * song.duration
        results = frames * size + BYTES_A_SONG * len(song.missing) / len(song.chunks)
        return frames * seconds + overhead, results, float(song.duration * picture.fps) * size

    def _identify(self, slug: str, files: list[Path], songs_seem_unchanged: bool) -> SongEstimate:
        bank, settings = self._bank, self._params.settings(slug)
        song = SongEstimate(settings.picture)
        try:
            path = bank.root / only_file(slug, [path.relative_to(bank.root) for path in files])
            try:
                song.film = Film.of(self._runner, slug, path, settings, bank.models, recording_unit(path))
            except TooCostly:
                if slug not in self._analysed:
                    return SongEstimate(settings.picture, _header_duration(path), exact=False)
                known = {key: self._analysed[slug][key] for key in ("fingerprint", "duration")}
                song.film = Film(slug, path, settings, *bank.models.under(settings), self._runner, **known)
                song.exact = songs_seem_unchanged
            song.fingerprint, song.duration = song.film.fingerprint, song.film.duration
        except TooCostly:  # a kept film must first be aligned with a new master
            song.duration, song.exact = self._analysed[slug]["duration"], False
        except Exception as error:
            song.problem = song_problem(error)
        return song

    def _count(self, song: SongEstimate, code_changed: bool) -> None:
        if not (film := song.film):
            raise TooCostly
        self._count_chunks(song, self._chunked(film, film.frames))
        if not song.missing:
            return
        # This machine's renderer is unknown. If it is not the last one, the whole song is drawn again.
        if not self.throughput.renderer and len(song.missing) < len(song.chunks):
            song.exact = False
        # A body that is baked again may come out the same, and then its chunks are reused.
        unbaked = any(unit.key in self._runner.missing for unit in body_units(film).values())
        if unbaked and (code_changed or cast_unit(film).key not in self._runner.missing):
            song.exact = False
        # DVC may restore a video that was built before from its run cache, and then nothing is drawn.
        if provenance_of(film, "", "").model_dump(include=_INPUTS) in self._delivered_inputs:
            song.exact = False

    @cached_property
    def _delivered_inputs(self) -> list[dict[str, Any]]:
        videos = (entry.video for entry in History(self._bank).all())
        return [video.making.model_dump(include=_INPUTS) for video in videos if video.making]

    def _chunked(self, film: Film, frames: range, options: ChunkOptions = PLAIN) -> ChunkedVideo:
        if (video := last_chunked_video(film, frames, options)) and not video.seconds_left():
            return video
        earlier = (result["renderer"] for result in self._drawn.values())
        renderer = self.throughput.renderer or next(earlier, "")
        chunk_list = ChunkList(renderer=renderer, chunks=chunks_of(film, frames, options))
        return ChunkedVideo(film, frames, "", chunk_list, options)

    def _count_chunks(self, song: SongEstimate, video: ChunkedVideo) -> None:
        chunks = video.chunks()
        song.chunks = {unit.key for unit in chunks.values()}
        song.missing = {unit.key: len(part) for part, unit in chunks.items() if unit.key not in self.store}

    def _last(self, output: str, part: str) -> dict[str, Any]:
        with suppress(BuildError):
            return read_index(self._bank, output)[part]
        return {}


def _header_duration(path: Path) -> float:
    with open_audio(path) as (_, frames):
        stream = next(frames).packet.stream
        seconds = float((stream.duration or 0) * (stream.time_base or 0))
        return seconds or (stream.container.duration or 0) / 1e6  # WebM states only the whole file's
