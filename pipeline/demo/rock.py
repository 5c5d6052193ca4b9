"""Fast, noisy rock in E minor over a breakbeat: riff, chorus, a break for bass and drums, riff, chorus."""

from songstage.pipeline.demo import drums, voices
from songstage.pipeline.demo.dsp import Sound
from songstage.pipeline.demo.effects import echo, master, reverb
from songstage.pipeline.demo.track import StepGrid, Track

FORM = (("A", 4), ("B", 4), ("C", 4), ("A", 4), ("B", 4))
RIFFS, CHORUSES, BREAK, END = (0, 12), (4, 16), 8, 20

RIFF_MUTED = "E2 E2 . . E2 E2 . . | E2 E2 . . E2 E2 . . | E2 E2 . . E2 E2 . . | E2 E2 . . . . . ."
RIFF_OPEN = ". . G2 - . . A2 - | . . Bb2 A2 . . G2 - | . . G2 - . . A2 - | . . D3 - B2 - G2 F#2"
CHORUS_ROOTS = ("C3", "G2", "D3", "B2")
CHORUS_TUNE = "E5 - - G5 - - E5 D5 | D5 - B4 - - - G4 B4 | A4 - D5 - F#5 - A5 G5 | F#5 - - - B5 - - -"
BREAK_BASS = "E2 - - E2 - - G2 - | A2 - - A2 - - G2 - | E2 - - E2 - - D2 - | B1 B1 B1 B1 B1 B1 D2 D2"
BREAK_PICKING = "E4 B4 G4 B4 E5 B4 G4 B4 | E4 C5 A4 C5 E5 C5 A4 C5 | E4 B4 G4 B4 E5 B4 G4 B4 | F#4 B4 D#5 F#5"


def perform(grid: StepGrid) -> Sound:
    guitars, bass, lead, picking = Track(grid), Track(grid), Track(grid, pan=0.15), Track(grid, pan=-0.3)
    guitars.play(voices.muted_chord, RIFFS, RIFF_MUTED)
    guitars.play(voices.power_chord, RIFFS, RIFF_OPEN, gain=0.85)
    guitars.play(voices.power_chord, CHORUSES, "|".join(f"{r} - {r} - {r} - {r} {r}" for r in CHORUS_ROOTS))
    guitars.play(voices.power_chord, [END], "E2")
    for riff in (RIFF_MUTED, RIFF_OPEN):
        bass.play(voices.bass, RIFFS, riff, octave=-1)
    bass.play(voices.bass, CHORUSES, "|".join(f"{root} " * 8 for root in CHORUS_ROOTS), octave=-1)
    bass.play(voices.bass, [BREAK], BREAK_BASS, gain=0.6)
    bass.play(voices.bass, [END], "E1 - - .")
    lead.play(voices.lead_guitar, CHORUSES, CHORUS_TUNE)
    lead.play(voices.lead_guitar, [END], "E5")
    picking.play(voices.pluck, [BREAK], BREAK_PICKING)

    tune = lead.at(-19) + picking.at(-26)
    band = guitars.at(-16.5) + tune + echo(tune, grid.bar / 4)
    kick, kit = _drums(grid)
    return master(kick + kit + bass.at(-19) + band + 0.25 * reverb(kit + tune + 0.3 * band, 1.1), -13)


def _drums(grid: StepGrid) -> tuple[Sound, Sound]:
    kick, snare, toms = Track(grid), Track(grid), Track(grid, pan=-0.2)
    hats, crashes = Track(grid, pan=0.35), Track(grid, pan=-0.3)
    thump, crack, crash = drums.kick(58, 0.05), drums.snare(), drums.cymbal(0.5, 3000)
    kick.hit(thump, RIFFS, "X.x.......X..... | X.x.......Xx.... | X.x.......X..... | X.x.....X.......")
    snare.hit(crack, RIFFS, "....X..o.o..X..o | ....X..o.o..X... | ....X..o.o..X..o | ....X..o..xxXxXx")
    hats.hit(drums.cymbal(0.03, 6000), RIFFS, "XxXxXxXx | XxXxXxXx | XxXxXxXx | XxXxX...")
    kick.hit(thump, CHORUSES, "X...Xx.. | X...Xx.. | X...Xx.. | X...X...")
    snare.hit(crack, CHORUSES, ".X.X | .X.X | .X.X | ....X.....xxX.Xx")
    crashes.hit(crash, CHORUSES, "Xoxo | Xoxo | Xoxo | Xox.")
    kick.hit(thump, [BREAK], "x..o | x..o | x..o | xxxx")
    snare.hit(crack, [BREAK], ".o.o | .o.o | .o.o | oxxX")
    hats.hit(drums.cymbal(0.02, 7000), [BREAK], "xoxoxoxo | xoxoxoxo | xoxoxoxo")
    for hz, steps in ((165, "xxXx............"), (123, "....XxXx........"), (92, "........XxXxXxXx")):
        toms.hit(drums.tom(hz), [BREAK + 3], steps)
    crashes.hit(crash, [*RIFFS, END], "X")
    kick.hit(thump, [END], "X")
    return kick.at(-18), snare.at(-18.5) + toms.at(-21) + hats.at(-28) + crashes.at(-23)
