"""The music as curves that can be read at any time."""

import hashlib
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

RATE = 100  # samples a second
LOW, MID, HIGH = 0, 1, 2
PARTS = ("kick", "snare", "hat", "tom", "crash", "bass", "chord", "lead")
KICK, SNARE, HAT, TOM, CRASH, BASS, CHORD, LEAD = range(len(PARTS))
MODES = (None, "major", "minor")
SPECTRUM_BANDS = 24  # of equal width in octaves, from 47 Hz to 11 kHz
FULL_SCALE = 1000  # curves are stored as integers, so that they hash alike on every CPU


@dataclass(frozen=True, eq=False)
class Signals:
    """Curves sampled at `RATE`, from sample `first` of the song on. Readers take one time or many.

    `curves` holds one array for each reader, shaped (sample,) or (sample, band or part).
    Beyond its ends a curve holds its last value.
    """

    curves: dict[str, NDArray[Any]]
    first: int = 0

    def level(self, band: int, t: ArrayLike) -> Any:
        """Loudness now, 0 to 1, against the rest of this song."""
        return self._read(self.curves["level"][:, band], t)

    def hit(self, band: int, t: ArrayLike) -> Any:
        """Onsets, 0 to 1: a sharp attack and an eased release, never more than three a second."""
        return self._read(self.curves["hit"][:, band], t)

    def presence(self, band: int, t: ArrayLike) -> Any:
        """The level smoothed over a few seconds."""
        return self._read(self.curves["presence"][:, band], t)

    def travel(self, band: int, t: ArrayLike) -> Any:
        """The running sum of the level, in seconds: a position for whatever moves at the music's speed."""
        return self._read(self.curves["travel"][:, band], t) / RATE

    def beat(self, t: ArrayLike) -> Any:
        """Beats counted so far: whole on a beat, its phase in between. Constant without a pulse."""
        return self._read(self.curves["beat"], t)

    def bar(self, t: ArrayLike) -> Any:
        """Bars counted so far, like `beat`."""
        return self._read(self.curves["bar"], t)

    def pulse(self, t: ArrayLike) -> Any:
        """How plainly the beat can be heard here, 0 to 1."""
        return self._read(self.curves["pulse"], t)

    def struck(self, part: int, t: ArrayLike) -> Any:
        """0 to 1: peaks on each stroke or note of one of `PARTS`, at its strength, and then decays to 0.

        In a song without drums, KICK follows the bass notes, SNARE the chords and HAT the lead's notes.
        """
        return self._read(self.curves["struck"][:, part], t)

    def count(self, part: int, t: ArrayLike) -> Any:
        """A part's strokes or notes so far: whole on each, and rising evenly in between."""
        return self._read(self.curves["count"][:, part], t)

    def pitch(self, part: int, t: ArrayLike) -> Any:
        """The MIDI number of the latest note of BASS or LEAD, or for CHORD its root, from 0 (C) to 11."""
        return self._read(self.curves["pitch"][:, part - BASS], t)

    def held(self, part: int, t: ArrayLike) -> Any:
        """The strength of the note or chord that BASS, CHORD or LEAD holds, 0 to 1. It is 0 in a rest."""
        return self._read(self.curves["held"][:, part - BASS], t)

    def minor(self, t: ArrayLike) -> Any:
        """1 from a minor chord on, and 0 from a major one."""
        return self._read(self.curves["minor"], t)

    def phrase(self, t: ArrayLike) -> Any:
        """The lead's phrases so far: it rises by 1 through each, and is whole in between."""
        return self._read(self.curves["phrase"], t)

    def voice(self, t: ArrayLike) -> Any:
        """1 while a voice seems to be singing, and else 0, with eased edges."""
        return self._read(self.curves["voice"], t)

    def fill(self, t: ArrayLike) -> Any:
        """Rises from 0 to 1 through a fill or a roll, and is 0 elsewhere."""
        return self._read(self.curves["fill"], t)

    def stop(self, t: ArrayLike) -> Any:
        """1 from where the band stops to its entry, and else 0."""
        return self._read(self.curves["stop"], t)

    def spectrum(self, t: float) -> Any:
        """Shaped (SPECTRUM_BANDS,), low to high: each band's loudness from 0 to 1."""
        return self._read(self.curves["spectrum"], t)

    @property
    def key(self) -> int:
        """The song's key note, from 0 (C) to 11. It is 0 if no pitch was heard."""
        return int(self.curves["key"][0, 0]) // FULL_SCALE

    @property
    def mode(self) -> str | None:
        """The song's mode, `major` or `minor`, or None if no pitch was heard."""
        return MODES[int(self.curves["key"][0, 1]) // FULL_SCALE]

    @property
    def has_drums(self) -> bool:
        """Whether the song has a kick drum. Any window tells, since stand-ins copy other counts."""
        counts = self.curves["count"]
        return bool(counts[-1, KICK] and (counts[:, [KICK, SNARE]] != counts[:, [BASS, CHORD]]).any())

    def accent(self, band: int, t: ArrayLike) -> Any:
        """0 to 1: the strokes of the kick (LOW), snare (MID) or hats (HIGH) that large things may follow."""
        return self._read(self.curves["accent"][:, band], t)

    def played(self, band: int, t: ArrayLike) -> Any:
        """1 where `accent` has strokes to follow or the band has stopped, and 0 where none were heard."""
        return self._read(self.curves["played"][:, band], t)

    def drumming(self, t: ArrayLike) -> Any:
        """Like `played`, but for the kick and the snare alone, and not for what stands in for them."""
        return self._read(self.curves["drumming"], t)

    def surge(self, band: int, t: ArrayLike) -> Any:
        """Seconds by which a clock jumps ahead and eases back: on kicks (LOW), or kicks and snares (MID)."""
        return self._read(self.curves["surge"][:, band], t)

    def impact(self, t: ArrayLike) -> Any:
        """An impulse of 1 on an entry of the band, and of up to 0.7 on a crash."""
        return self._read(self.curves["impact"], t)

    def missed(self, t: ArrayLike) -> Any:
        """The beats so far that fell in stops. `beat` minus this holds still in one."""
        return self._read(self.curves["missed"], t)

    def window(self, start: float, end: float) -> "Signals":
        """Just the samples that reads from `start` to `end` touch. Those reads give the same bits."""
        last = len(self.curves["level"]) - 1
        low = min(max(math.floor(start * RATE) - self.first, 0), last)
        high = min(max(math.floor(end * RATE) + 1 - self.first, low), last)
        return Signals({name: curve[low : high + 1] for name, curve in self.curves.items()}, self.first + low)

    def silenced(self) -> "Signals":
        """Curves of 0, which are the same for every window of a song. Only `has_drums` is kept."""
        curves = {name: np.zeros_like(curve[:1]) for name, curve in self.curves.items()}
        curves["count"][0, KICK] = FULL_SCALE * self.has_drums
        return Signals(curves)

    def digest(self) -> str:
        digest = hashlib.sha256(str(self.first).encode())
        for name, curve in sorted(self.curves.items()):
            digest.update(name.encode() + curve.astype("<i8").tobytes())
        return digest.hexdigest()

    def _read(self, curve: NDArray[Any], t: ArrayLike) -> Any:
        position = np.asarray(t, np.float64) * RATE
        whole = np.floor(position)
        index = whole.astype(np.int64) - self.first
        before = curve.take(index, axis=0, mode="clip").astype(np.float64)
        after = curve.take(index + 1, axis=0, mode="clip")
        return (before + (after - before) * (position - whole)) / FULL_SCALE


def stored(curve: ArrayLike, dtype: type) -> NDArray[Any]:
    """A curve as `Signals` holds it: in integer parts of FULL_SCALE."""
    return np.round(np.multiply(curve, FULL_SCALE)).astype(dtype, order="C")
