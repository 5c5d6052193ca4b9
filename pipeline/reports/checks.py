"""The gate's checks: each pairs a measurement with its limit. Limits are applied nowhere else."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from songstage.pipeline.base.progress import counted
from songstage.pipeline.config.schema import CompositionGate, DeterminismGate, FlashGate, Gate, VarietyGate

MIN_SECONDS_FOR_VARIETY = 10  # a shorter video may be one shot, so it need not vary along its length
FLASH_FRAMES = 12  # frames to show of a second that flashes: enough for six flashes
CLOSEST_SONGS = "assets/_bank/closest-songs.jpg"  # under reports/; no slug has an underscore

Figures = Mapping[str, Any]


@dataclass(frozen=True)
class Check:
    gate: str
    name: str
    value: float | None  # None when it could not be measured, which does not fail
    least: float | None = None
    most: float | None = None
    at: float | None = None  # where in the video to look, in seconds
    note: str | None = None
    form: str = ".3g"
    shown_at: tuple[float, ...] = ()  # the moments that show a failure, where `at` alone does not

    @property
    def moments(self) -> tuple[float, ...]:
        return self.shown_at or (() if self.at is None else (self.at,))

    @property
    def failed(self) -> bool:
        if self.value is None:
            return False
        too_low = self.least is not None and self.value < self.least
        return too_low or (self.most is not None and self.value > self.most)

    @property
    def figure(self) -> str:
        return "not measured" if self.value is None else format(self.value, self.form)

    @property
    def limit(self) -> str:
        words, bound = ("at most", self.most) if self.least is None else ("at least", self.least)
        return f"{words} {bound:{self.form}}"

    def __str__(self) -> str:
        where = "" if self.at is None else f" at {self.at:.2f} s"
        note = f" ({self.note})" if self.note else ""
        limit = "" if self.value is None else f", and should be {self.limit}"
        return f"{self.gate}: {self.name} is {self.figure}{where}{note}{limit}"


def song_checks(song: Figures, gate: Gate) -> list[Check]:
    """Returns the checks of one song of reports/metrics.json. A failed song lacks some measurements."""
    checks: list[Check] = []
    if "flash" in song:
        checks += _flash(song["flash"], gate.flash)
    if "composition" in song:
        checks += _composition(song["composition"], gate.composition)
    if "determinism" in song:
        checks += _determinism(song["determinism"], gate.determinism)
    if "variety" in song:
        checks += _variety(song["variety"], song["duration"], gate.variety)
    return checks


def bank_checks(between_songs: Figures, gate: Gate) -> list[Check]:
    least, note = gate.variety.min_between_songs, between_songs["reason"]
    return [Check("variety", "distance between songs", between_songs["mean"], least=least, note=note)]


def failures(songs: int, checks: int) -> str:
    """A headline such as "2 songs failed, 3 checks failed". Empty if nothing did."""
    counts = (songs, "song"), (checks, "check")
    return ", ".join(f"{counted(count, noun)} failed" for count, noun in counts if count)


def _flash(flash: Figures, gate: FlashGate) -> Iterator[Check]:
    for kind in ("general", "red"):
        at = flash[f"{kind}_at"] if flash[kind] else None
        second = tuple(flash[f"{kind}_at"] + (part + 0.5) / FLASH_FRAMES for part in range(FLASH_FRAMES))
        name = f"{kind} flashes a second"
        yield Check("flash", name, flash[kind], most=gate.max_per_second, at=at, shown_at=second)


def _composition(measured: Figures, gate: CompositionGate) -> Iterator[Check]:
    def share(name: str, value: float | None, **details: Any) -> Check:
        return Check("composition", name, value, form=".1%", **details)

    if measured["reason"]:
        yield share("lit share", None, least=gate.min_lit, note=measured["reason"])
        return
    for coverage, scenes, least, least_in_section in (
        (measured["coverage"], "", gate.min_lit, gate.min_lit_darkest_section),
        (measured["dark_coverage"], " of dark scenes", gate.min_dark_lit, gate.min_dark_lit_darkest_section),
    ):
        if coverage:
            name, at = f"lit share{scenes}", coverage["darkest_at"]
            yield share(name, coverage["mean"], least=least, shown_at=(at,))
            yield share(f"{name} in the darkest section", coverage["darkest"], least=least_in_section, at=at)
    clipping = measured["clipping"]
    worst = (clipping["worst_at"],)
    yield share("median clipped share", clipping["median"], most=gate.max_clipped_median, shown_at=worst)
    at = clipping["worst_at"] if clipping["worst"] else None
    yield share("worst clipped share", clipping["worst"], most=gate.max_clipped, at=at)


def _determinism(measured: Figures, gate: DeterminismGate) -> Iterator[Check]:
    def check(name: str, key: str, most: float, *shown_at: float) -> Check:
        at, note = measured.get(f"{key}_at"), measured.get("reason")
        return Check("determinism", name, measured.get(key), most=most, at=at, note=note, shown_at=shown_at)

    yield check("count of frames that differ when redrawn", "differing", 0)
    yield check("difference at twice the size", "size_difference", gate.max_size_difference)
    at = measured.get("size_difference_at", 0)
    yield check("shift at twice the size", "size_shift", gate.max_size_shift, at)


def _variety(measured: Figures, duration: float, gate: VarietyGate) -> Iterator[Check]:
    seeds, along = measured["between_seeds"], measured["along_video"]
    if duration < MIN_SECONDS_FOR_VARIETY:
        along = {"mean": None, "reason": f"needs at least {MIN_SECONDS_FOR_VARIETY} s"}
    name, least = "distance between seeds", gate.min_between_seeds
    yield Check("variety", name, seeds["mean"], least=least, note=seeds["reason"])
    alike = tuple(float(moment.removesuffix(" s")) for moment in along.get("closest") or ())
    name, least = "distance along the video", gate.min_along_video
    yield Check("variety", name, along["mean"], least=least, note=along["reason"], shown_at=alike)
