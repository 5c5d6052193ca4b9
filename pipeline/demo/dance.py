"""Four on the floor in A minor: a groove, a build, a drop, and the groove again."""

import numpy as np

from songstage.pipeline.demo import drums, voices
from songstage.pipeline.demo.dsp import Sound, clock
from songstage.pipeline.demo.effects import echo, master, reverb
from songstage.pipeline.demo.track import StepGrid, Track

FORM = (("A", 4), ("B", 4), ("C", 4), ("A", 4))
GROOVES, BUILD, DROP, END = (0, 12), 4, 8, 16

CHORDS = "A3+C4+E4 | A3+C4+F4 | G3+C4+E4 | G3+B3+D4"
BUILD_CHORDS = "A3+D4+F4 | A3+C4+F4 | B3+D4+G4 | B3+E4+G#4 - - ."
ARPEGGIO = (
    "A4 E4 C5 A4 E5 C5 B4 C5 | A4 F4 C5 A4 F5 C5 A4 C5 | G4 E4 C5 G4 E5 C5 D5 E5 | G4 D4 B4 G4 D5 B4 G4 B4"
)
BUILD_ARPEGGIO = """D4 A4 D5 A4 F5 A4 D5 A4 | F4 C5 F5 C5 A5 C5 F5 C5 |
    G4 B4 D5 G5 G4 B4 D5 G5 G4 B4 D5 G5 B4 D5 G5 B5 | B4 E5 G#5 B5 B4 E5 G#5 B5 E5 G#5 B5 E6 . . . ."""
HOOK = """E5 - - E5 - - D5 - E5 - - G5 - - E5 - | C5 - - C5 - - A4 - C5 - - D5 - - E5 - |
    E5 - - E5 - - D5 - E5 - - G5 - - A5 - | G5 - - D5 - - B4 - D5 - - C5 - - B4 -"""
ROOTS = ("A1", "F1", "C2", "G1")


def perform(grid: StepGrid) -> Sound:
    beat = grid.bar / 4
    pads, plucks, lead, bass = (Track(grid) for _ in range(4))
    pads.play(voices.pad, GROOVES, CHORDS, gain=0.5)
    pads.play(voices.pad, [BUILD], BUILD_CHORDS, gain=0.8)
    pads.play(voices.supersaw, [DROP], CHORDS, gain=1.6)
    pads.play(voices.pad, [END], "A2+A3+C4+E4 .", gain=0.6)
    plucks.play(voices.pluck, GROOVES, ARPEGGIO, gain=0.8)
    plucks.play(voices.pluck, [BUILD], BUILD_ARPEGGIO)
    plucks.play(voices.pluck, [END], "A4+E5+A5 .", gain=0.7)
    lead.play(voices.supersaw, [DROP], HOOK)
    lead.play(voices.supersaw, [DROP], HOOK, gain=0.5, octave=-1)
    bass.play(voices.bass, GROOVES, "|".join(f". {root} " * 4 for root in ROOTS), gain=0.6)
    bass.play(voices.bass, [DROP], "|".join(f". {root} {root} {root} " * 4 for root in ROOTS))
    bass.play(voices.bass, [END], "A1 . . .", gain=0.5)

    # Everything that sustains ducks under the beat, which is what makes this music pump.
    since_beat = clock(grid.duration) % beat
    pump = 1 - 0.65 * np.exp(-((since_beat / 0.11) ** 2)) - 0.65 * np.exp(-(beat - since_beat) / 0.002)
    tune = plucks.at(-21) + lead.at(-15.5)
    synths = tune + echo(tune, 0.75 * beat) + pads.at(-19) * pump
    kick, percussion = _drums(grid)
    room = reverb(synths + 0.5 * percussion, 1.8)
    return master(kick + percussion + bass.at(-15) + synths + 0.35 * room * pump, -14)


def _drums(grid: StepGrid) -> tuple[Sound, Sound]:
    kick, claps, roll, wash = (Track(grid) for _ in range(4))
    hats = Track(grid, pan=0.3)
    groove = [start + bar for start in GROOVES for bar in range(4)]
    drop = range(DROP, DROP + 4)
    thump, closed = drums.kick(50, 0.085), drums.cymbal(0.018, 7500)
    kick.hit(thump, groove, "xxxx")
    kick.hit(thump, drop, "XXXX")
    kick.hit(thump, [END], "X")
    claps.hit(drums.clap(), groove, ".x.x")
    claps.hit(drums.clap(), drop, ".X.X")
    hats.hit(closed, groove, "oxoxoxox")
    hats.hit(closed, drop, "xo.o" * 4)
    hats.hit(drums.cymbal(0.06, 6500), drop, ".X" * 4)
    roll.hit(drums.snare(), [BUILD], "oooo | xoxoxoxo | xoooxoooxoxoxoxo | XxxxXxxxXXXX....")
    wash.place(drums.riser(3.75 * grid.bar), [BUILD])
    wash.hit(drums.cymbal(0.55, 3500), [DROP], "X | . | x | . | x | . | . | . | x", gain=1.5)
    return kick.at(-12.5), claps.at(-25) + hats.at(-28) + roll.at(-21) + wash.at(-25)
