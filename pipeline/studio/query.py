"""The argument of a worker's job: one song, with params that may not have been saved yet."""

import tempfile
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from songstage.pipeline.config.load import Overrides, read_params
from songstage.pipeline.config.schema import Params


@dataclass(frozen=True)
class SongQuery:
    """Equal queries give the same film, so a query serves as a cache key."""

    slug: str
    path: Path
    files: str  # changes with any of the user's files that the film may read
    digest: str  # of all this and the params
    params: Params = field(compare=False)


@lru_cache(8)
def params_in(text: bytes) -> Params:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "params.yaml")
        path.write_bytes(text)
        return read_params(path, Overrides())
