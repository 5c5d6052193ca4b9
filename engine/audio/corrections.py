"""What a user may tell the analysis, under `songs.SLUG`, when it hears a song wrongly."""

from typing import Annotated

from pydantic import Field

from songstage.engine.spec import Real, Spec

Seconds = Annotated[Real, Field(ge=0)]


class Corrections(Spec):
    """Whatever is left unset is heard."""

    bpm: Annotated[Real, Field(ge=20, le=400)] | None = None
    first_downbeat: Seconds | None = None
    metre: Annotated[int, Field(ge=2, le=12)] | None = None  # beats in a bar
    section_times: tuple[Seconds, ...] = ()  # where sections start; the one at 0 may be left out


class KnownGrid(Spec):
    """The beats and bars of an earlier master of the same performance. Times are in seconds."""

    bpm: Real
    metre: int
    beats: tuple[Real, ...]
    downbeats: tuple[Real, ...]
