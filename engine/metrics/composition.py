"""Whether a video is exposed well: how much of the frame is above black, and how much is blown out."""

from collections.abc import Sequence
from statistics import fmean, median

from songstage.engine.colour import Pixels, luma
from songstage.engine.spec import Real, Spec

BLACK = 8  # full-range luma; anything above it is lit
# Clipped means blown out to white, with no shading left, so it is read from luma. One channel at its top is
# only a vivid colour. The level is short of 255 because a tone map nears white without reaching it.
WHITE = 250


class Shares(Spec):
    """Shares of one frame's pixels, from 0 to 1."""

    lit: Real
    clipped: Real


class Probe(Spec):
    """One measured frame, with its place in the plan."""

    time: Real
    section: int
    shares: Shares
    fading: bool = False  # inside a deliberate fade
    dark: bool = False  # of a scene that is declared dark


class Coverage(Spec):
    """The lit share, averaged over the probes and over those of the darkest section."""

    mean: Real
    darkest: Real
    darkest_section: int
    darkest_at: Real  # the time of that section's darkest probe


class Clipping(Spec):
    median: Real
    worst: Real
    worst_at: Real


class Composition(Spec):
    """A part is None when no probe outside a fade belongs to it."""

    coverage: Coverage | None  # of ordinary scenes
    dark_coverage: Coverage | None  # of scenes declared dark, which have lower floors
    clipping: Clipping | None  # of all scenes
    reason: str | None = None  # why there is no figure at all


def frame_shares(rgb: Pixels) -> Shares:
    """The shares of `rgb` that are above black, and that are blown out.

    Give it a frame as drawn, at whatever size. Drawing small keeps each area's share, but scaling a frame
    down averages small highlights with their surroundings and hides that they clip.
    """
    levels = luma(rgb)
    return Shares(lit=(levels > BLACK).mean(), clipped=(levels >= WHITE).mean())


def measure_composition(probes: Sequence[Probe]) -> Composition:
    """Summarises one video's probes, except those in fades."""
    steady = [probe for probe in probes if not probe.fading]
    if not steady:
        reason = "no probe frame lies outside a fade"
        return Composition(coverage=None, dark_coverage=None, clipping=None, reason=reason)
    worst = max(steady, key=lambda probe: probe.shares.clipped)
    return Composition(
        coverage=_coverage([probe for probe in steady if not probe.dark]),
        dark_coverage=_coverage([probe for probe in steady if probe.dark]),
        clipping=Clipping(
            median=median(probe.shares.clipped for probe in steady),
            worst=worst.shares.clipped,
            worst_at=worst.time,
        ),
    )


def _coverage(probes: Sequence[Probe]) -> Coverage | None:
    if not probes:
        return None
    sections: dict[int, list[Probe]] = {}
    for probe in probes:
        sections.setdefault(probe.section, []).append(probe)
    darkest = min(sections.values(), key=_mean_lit)
    return Coverage(
        mean=_mean_lit(probes),
        darkest=_mean_lit(darkest),
        darkest_section=darkest[0].section,
        darkest_at=min(darkest, key=lambda probe: probe.shares.lit).time,
    )


def _mean_lit(probes: Sequence[Probe]) -> float:
    return fmean(probe.shares.lit for probe in probes)
