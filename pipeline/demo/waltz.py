"""A gentle waltz in G major: piano and celesta, a middle for flute and strings, and the tune again."""

from songstage.pipeline.demo import voices
from songstage.pipeline.demo.dsp import Sound
from songstage.pipeline.demo.effects import master, reverb
from songstage.pipeline.demo.track import StepGrid, Track

FORM = (("A", 4), ("B", 8), ("A", 4))
TUNES, MIDDLE, END = (0, 12), 4, 16

TUNE = "B4 - - C5 D5 - | G5 - - F#5 E5 - | E5 - C5 - A4 B4 | C5 - - B4 A4 -"
TUNE_BASS = "G2 | E2 | A2 | D2"
TUNE_CHORDS = ("G3+B3+D4", "G3+B3+E4", "A3+C4+E4", "F#3+C4+D4")
MIDDLE_TUNE = """G5 - - - B5 - | A5 - - G5 F#5 - | E5 - G5 - C6 - | B5 - - - - . |
    C6 - - B5 A5 - | G5 - - F#5 E5 - | E5 - G5 - C#5 - | D5 - - - - ."""
MIDDLE_BASS = "E2 | B2 | C3 | G2 | A2 | E2 | A2 | D2"
MIDDLE_CHORDS = (
    *("G3+B3+E4", "A3+D#4+F#4", "G3+C4+E4", "G3+B3+D4"),
    *("A3+C4+E4", "G3+B3+E4", "G3+C#4+E4", "F#3+C4+D4"),
)


def perform(grid: StepGrid) -> Sound:
    left_hand, right_hand = Track(grid, pan=-0.25), Track(grid, pan=0.1)
    celesta, flute, strings = Track(grid, pan=0.5), Track(grid, pan=0.25), Track(grid, pan=-0.1)
    left_hand.play(voices.piano, TUNES, TUNE_BASS, gain=0.8)
    left_hand.play(voices.piano, TUNES, _after_beats(TUNE_CHORDS), gain=0.3)
    left_hand.play(voices.piano, [MIDDLE], MIDDLE_BASS)
    left_hand.play(voices.piano, [MIDDLE], _after_beats(MIDDLE_CHORDS), gain=0.42)
    left_hand.play(voices.piano, [END], "G2+D3+B3", gain=0.5)
    right_hand.play(voices.piano, TUNES, TUNE)
    right_hand.play(voices.piano, [END], "G4")
    celesta.play(voices.celesta, TUNES, TUNE, octave=1)
    celesta.play(voices.celesta, [END], "G5 B5 D6 G6 - - - - - - - -", gain=0.7)
    flute.play(voices.flute, [MIDDLE], MIDDLE_TUNE)
    strings.play(voices.pad, [MIDDLE], "|".join(MIDDLE_CHORDS))
    strings.play(voices.pad, [MIDDLE], MIDDLE_BASS, gain=0.8)

    dry = left_hand.at(-20) + right_hand.at(-21.5) + celesta.at(-29) + flute.at(-19.5) + strings.at(-25)
    return master(dry + 0.4 * reverb(dry, 2.4), -21)


def _after_beats(chords: tuple[str, ...]) -> str:
    """The "pah-pah" of a waltz: each chord, short, on the second and third beats of its bar."""
    return "|".join(f". . {chord} . {chord} ." for chord in chords)
