"""`songstage history`: a song's earlier videos, and the way back to one."""

import shutil
from pathlib import Path

from songstage.engine.errors import UserError
from songstage.pipeline.bank import Bank
from songstage.pipeline.commands.printing import print_json, print_table
from songstage.pipeline.files import staged
from songstage.pipeline.film import recording_unit
from songstage.pipeline.history import History, Kept, Making
from songstage.pipeline.ledger import Ledger
from songstage.pipeline.own_files import changed_files, own_files
from songstage.pipeline.params import Params
from songstage.pipeline.params_file import Overrides
from songstage.pipeline.problems import nearest
from songstage.pipeline.progress import say
from songstage.pipeline.request import Request
from songstage.pipeline.song_params import changes, params_of, restore_params, song_params, spelt
from songstage.pipeline.songs import find_songs, slug_of, slugify
from songstage.pipeline.version import running


class Past:
    """The videos of one song, or of all. It reads no params, so it works in a bank that cannot build."""

    def __init__(self, name: str | None) -> None:
        self.bank = Bank.here()
        self.history, self.ledger = History(self.bank), Ledger(self.bank)
        self.songs = find_songs(self.bank.song_folders(Params(demo=True)))
        self.videos = self.history.all()
        self.slug = self._slug(name) if name else None
        self.fingerprint = self._fingerprint()
        if self.slug:
            # A renamed song is known by its audio. Its video is listed once, under its newest name.
            ours = [kept for kept in self.videos if kept.slug == self.slug or self._is_of_this_audio(kept)]
            self.videos = list({kept.id: kept for kept in ours}.values())

    def show(self, as_json: bool) -> None:
        if as_json:
            print_json([self._entry(kept) for kept in self.videos])
        elif self.videos:
            print_table([("id", "kept", "song", "", "by", "params"), *map(self._row, self.videos)])
        else:
            say("there is no video in history/ yet; `songstage build` keeps each one there")

    def find(self, wanted: str) -> Kept:
        if wanted == "previous":
            if not (others := [kept for kept in self.videos if not self._is_current(kept)]):
                raise UserError(f"{self.slug} has no earlier video in history/")
            return others[-1]
        found = {kept.id: kept for kept in self.videos if kept.id.startswith(wanted.lower())}
        if len(found) > 1:
            raise UserError(f"{wanted} could be {' or '.join(found)}; give more of it")
        if not found:
            known = [kept.id for kept in self.videos]
            raise UserError(f"there is no video {wanted} of {self.slug}{nearest(wanted, known)}")
        return found.popitem()[1]

    def copy(self, kept: Kept, out: Path) -> None:
        if out.exists():
            raise UserError(f"{out} already exists; choose another name")
        if self.bank.data("songs").resolve() in out.resolve().parents:
            raise UserError(f"{out} is in data/songs, where songstage never writes")
        with staged(out) as temporary:
            shutil.copyfile(self.history.verified(kept), temporary)
        print(out)

    def restore(self, kept: Kept) -> None:
        slug, making = self.slug, kept.video.making
        if slug not in self.songs:
            raise UserError(f"{slug} is not in the bank now; add `-o FILE.mp4` to copy its video out")
        self.history.verified(kept)
        restored = making and restore_params(self.bank.params_file, slug, making.settings)
        self.ledger.restore(slug, kept)
        print(self.bank.video(slug).relative_to(self.bank.root))
        if not making:
            reasons = ["its params are not known"]
        else:
            by_hand = f"params.yaml could not be given its params ({_params(kept) or 'the defaults'})"
            reasons = [*([] if restored else [by_hand]), *self._changed_since(slug, kept, making)]
        if reasons:
            say(f"the next build will replace it, and it will stay in history/: {'; '.join(reasons)}")
        else:
            say(f"params.yaml gives {slug} that video's params")

    def _changed_since(self, slug: str, kept: Kept, making: Making) -> list[str]:
        try:
            files = own_files(Request.of([slug], Overrides()).film())
        except UserError as error:
            return [str(error)]
        changed = [f"{name} has changed" for name in changed_files(files, making.files)]
        if making.fingerprint != self.fingerprint:
            changed.append("the song's audio has changed")
        if kept.songstage and kept.songstage.code != running().code:
            changed.append(f"it was drawn by {kept.songstage}; for that, {kept.songstage.install}")
        return changed

    def _slug(self, name: str) -> str:
        path, known = Path(name), {*self.songs, *(kept.slug for kept in self.videos)}
        spellings = ["/".join(map(slugify, path.parts)), slug_of(path)]
        place = path.parent.resolve() / path.name
        for folder in (self.bank.data(name).resolve() for name in ("songs", "demo", "videos")):
            if folder in place.parents and path.is_file():
                spellings.insert(0, slug_of(place.relative_to(folder)))
        if slug := next((slug for slug in spellings if slug in known), None):
            return slug
        raise UserError(
            f"there is no song called {name} in the bank or its history{nearest(name, sorted(known))}"
        )

    def _fingerprint(self) -> str | None:
        from songstage.engine.audio.decode import Recording

        if self.slug not in self.songs:
            return None
        try:
            found = self.bank.workshop.fetch(recording_unit(self.songs[self.slug][0]))
        except UserError:  # a damaged song is when its history is wanted most
            return None
        return Recording.model_validate_json(found["recording.json"]).fingerprint

    def _is_of_this_audio(self, kept: Kept) -> bool:
        """Under an earlier name. Two files of one recording that are both in the bank are two songs."""
        making = kept.video.making
        return bool(making and making.fingerprint == self.fingerprint and kept.slug not in self.songs)

    def _is_current(self, kept: Kept) -> bool:
        line = self.ledger.videos.get(kept.slug)
        return bool(line and line.sha256 == kept.video.sha256)

    def _row(self, kept: Kept) -> tuple[str, ...]:
        time = f"{kept.time.astimezone():%Y-%m-%d %H:%M}"
        state = "current" if self._is_current(kept) else ""
        return kept.id, time, kept.slug, state, str(kept.songstage or ""), _params(kept)

    def _entry(self, kept: Kept) -> dict[str, object]:
        making = kept.video.making
        return {
            "id": kept.id,
            "path": self.history.path(kept),
            "current": self._is_current(kept),
            "params": making and song_params(making.settings),
            **kept.model_dump(exclude={"format"}),
        }


def _params(kept: Kept) -> str:
    """Those that are not defaults."""
    if not kept.video.making:
        return "not known: the file was edited, or is older than history/"
    defaults = params_of(Params(), kept.slug)
    return " ".join(spelt(changes(defaults, song_params(kept.video.making.settings))))
