"""A film's stems as an input of its analysis, and what to tell the user of them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from songstage.engine.audio.stem_names import ROLES, UNUSED
from songstage.engine.errors import UserError
from songstage.pipeline.assets.stems import Stem, find_stems
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.base.files import data_digest, file_digest
from songstage.pipeline.executor.units import Lazy
from songstage.pipeline.film.film import DIGEST_CACHE_SIZE, Film

_NOTABLE = 0.005  # seconds of offset


class FilmStems(NamedTuple):
    folder: Path | None
    used: list[Stem]  # in order of part and content, so that their names are in no key
    digests: list[str]  # of those
    unused: list[Stem]


@lru_cache(DIGEST_CACHE_SIZE)
def stems_of(film: Film) -> FilmStems:
    folder, stems = find_stems(film.path, film.settings.stems_folder, film.home)
    used = sorted((it.part, _digest(film, it), it) for it in stems if it.part in ROLES)
    unused = [it for it in stems if it.part not in ROLES]
    return FilmStems(folder, [it for *_, it in used], [digest for _, digest, _ in used], unused)


def stems_input(film: Film) -> Lazy:
    folder, used, digests, _ = stems_of(film)

    def unchanged_files() -> list[tuple[str, Path, str]]:
        assert folder
        for stem, digest in zip(used, digests, strict=True):
            if not stem.path.is_file() or _digest(film, stem) != digest:
                raise BuildError(f"{stem.path} changed during the build; run it again")
        return [(f"{folder.name}/{stem.name}", stem.path, stem.part) for stem in used]

    return Lazy(data_digest([stem.part for stem in used], digests), unchanged_files)


def stem_lines(stems: FilmStems, uses: Sequence[tuple[str | None, float | None]]) -> Iterator[str]:
    """`uses` has the role that each used stem served, and its offset."""
    if not stems.folder:
        return
    taken: dict[str, list[str]] = {role: [] for role in ROLES}
    passed = [(stem.name, UNUSED[stem.part]) for stem in stems.unused]
    for stem, (role, offset) in sorted(zip(stems.used, uses, strict=True)):
        if offset is None:
            passed.append((stem.name, "silent"))
        elif role is None:
            passed.append((stem.name, "only a share of the drums"))
        else:
            moved = f" (moved {abs(offset):.3f} s {'later' if offset > 0 else 'earlier'})"
            taken[role].append(stem.name + moved * (abs(offset) >= _NOTABLE))
    if parts := [f"{' + '.join(names)} for {ROLES[role]}" for role, names in taken.items() if names]:
        yield f"took from {stems.folder.name}: {'; '.join(parts)}"
    else:
        yield f"took nothing from {stems.folder.name}; name each file for its part, such as Kick or Vocals"
    if passed:
        names = "; ".join(f"{name} ({reason})" for name, reason in sorted(passed))
        yield f"passed over in {stems.folder.name}: {names}"


def _digest(film: Film, stem: Stem) -> str:
    """Cached in the store by the file's stat, since every stage needs it and stems run to gigabytes."""
    store = film.runner.store
    try:
        stat = stem.path.stat()
        version = stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
        key = data_digest("sha256", str(stem.path.absolute()), *version)
        if files := store.peek(key):
            return files["sha256"].decode()
        digest = file_digest(stem.path)
    except OSError as error:
        raise UserError(f"the stem {stem.name} cannot be read: {error.strerror}") from None
    store.put(key, {"sha256": digest.encode()})
    return digest
