"""One side of a comparison: a revision's report, and the videos that it really holds.

The two can differ, since `songstage build SONG` and `history --restore` deliver videos and write no report.
"""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import av
from av import FFmpegError

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.history import Provenance
from songstage.pipeline.bank.ledger import Ledger
from songstage.pipeline.config.schema import Params
from songstage.pipeline.config.song_params import song_params
from songstage.pipeline.media.reading import read_video_key
from songstage.pipeline.reports.curves import Curves, from_csv
from songstage.pipeline.reports.record import FORMAT, BuildRecord, SongRecord, dotted, made_facts
from songstage.pipeline.reports.revisions import Revision

VIDEOS = "data/videos"
UNTAGGED = "untagged"  # the key of a video that another program wrote


@dataclass(frozen=True)
class UnreportedSong:
    """A song whose video is not the one that was measured. It has no figures, curves or cast."""

    song: SongRecord
    making: Provenance | None = None


class BuildSnapshot:
    def __init__(self, revision: Revision) -> None:
        self.revision, self.name = revision, revision.name
        try:
            record = self._json("reports/assets", "record.json")
            if record["format"] != FORMAT:
                raise UserError(f"{self.name} was built by a songstage whose reports this one cannot read")
            self.record = BuildRecord.model_validate(record)
            self.headline = self._json("reports/headline.json")
            self._figures = self._json("reports/songs.json")
        except (KeyError, TypeError, ValueError):
            raise UserError(f"the reports of {self.name} are damaged; run `songstage build`") from None
        self._ledger = None if revision.commit else Ledger(Bank(revision.root))
        slugs = {*self.record.songs, *(self._ledger.videos if self._ledger else ())}
        self.unreported = {slug: found for slug in sorted(slugs) if (found := self._unreported(slug))}
        self.songs = self.record.songs | {slug: it.song for slug, it in self.unreported.items()}

    def key(self, slug: str) -> str | None:
        return self.songs.get(slug, SongRecord()).video

    def video(self, slug: str) -> Path | None:
        return self.revision.file(VIDEOS, f"{slug}.mp4") if self.key(slug) else None

    def curves(self, slug: str) -> Curves | None:
        if slug in self.unreported or not self.key(slug):
            return None
        return from_csv(self.revision.file("reports/curves", f"{slug}.csv").read_bytes())

    def described(self, slug: str) -> dict[str, Any]:
        song = self.songs[slug]
        return dict(song.facts) | dict(song.cast) | ({} if slug in self.unreported else self._figures[slug])

    def params_of(self, slug: str) -> dict[str, Any] | None:
        """Returns every param of the song's video, as `songs.SLUG.KEY`, or None if they are not known."""
        if slug not in self.unreported:
            settings = self._params.settings(slug).model_dump(mode="json")
        elif making := self.unreported[slug].making:
            settings = making.settings
        else:
            return None
        return dict(dotted(song_params(settings), f"songs.{slug}."))

    @cached_property
    def _params(self) -> Params:
        return Params.model_validate(self._json("data/stamps", "params.json"))

    def _unreported(self, slug: str) -> UnreportedSong | None:
        reported = self.record.songs.get(slug, SongRecord())
        if self.revision.commit and not reported.video and "earlier_video" not in reported.model_fields_set:
            return None  # the report predates `earlier_video`
        path = self.revision.place(VIDEOS, f"{slug}.mp4")
        if not (path and path.is_file()):
            # In a commit, a missing video is merely absent from DVC's cache.
            is_gone = self._ledger and reported.video
            return (
                UnreportedSong(SongRecord(file=reported.file, duration=reported.duration))
                if is_gone
                else None
            )
        try:
            if (key := read_video_key(path) or UNTAGGED) in (reported.video, reported.earlier_video):
                return None
            with path.open("rb") as file, av.open(file, "r", format="mp4") as video:
                stream = video.streams.video[0]
                duration = float((stream.duration or 0) * (stream.time_base or 0))
        except (FFmpegError, IndexError):
            self.revision.file(VIDEOS, f"{slug}.mp4")  # raises if the damage is in DVC's cache
            raise UserError(f"{slug}.mp4 in {self.name} is damaged; run `songstage build`") from None
        line = self._ledger.intact(slug) if self._ledger else None
        making = line.making if line else None
        facts = made_facts(making.fingerprint, making.renderer) if making else {}
        song = SongRecord(file=reported.file, video=key, duration=duration, facts=tuple(facts.items()))
        return UnreportedSong(song, making)

    def _json(self, *name: str) -> Any:
        return json.loads(self.revision.file(*name).read_bytes())
