"""The isolated sounds that training mixes are made of: drums, accompaniments, singing and recordings.

All are mono float32 at SAMPLE_RATE. `root` is a folder into which the Debian packages were unpacked.
"""

import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unittest import mock
from xml.etree import ElementTree

import mido
import numpy as np

from songstage.engine.audio.curve_tools import Array
from songstage.engine.audio.decode import stereo_blocks
from songstage.engine.audio.spectra import SAMPLE_RATE

EXCERPT = 14  # seconds
SOUNDFONTS = ("FluidR3_GM.sf2", "TimGM6mb.sf2")
# The first pattern that an instrument's name matches gives its kind.
KINDS = {
    "": "sample:|roll|redo|tomhi[234]|crash/ride|ride-crash|choke|flink|zap|fx|drum [12]$(?<!bass drum .)",
    "other": "stick|click|cowbell|tambourine|conga|clave|bongo|agogo|woodblock|maraca|shaker|snaps",
    "kick": "kick|bass ?drum",
    "snare": "snare|clap",
    "ride": "ride",
    "hat": "hat|hh",
    "tom": "tom",
    "crash": "crash|china|splash",
}
GENERAL_MIDI = {
    **{35: "kick", 36: "kick", 38: "snare", 40: "snare", 39: "snare", 42: "hat", 44: "hat", 46: "hat"},
    **{41: "tom", 45: "tom", 47: "tom", 50: "tom", 49: "crash", 57: "crash", 51: "ride", 37: "other"},
}
# General MIDI programs: pianos, organs, guitars (twice as likely), strings, brass, reeds, synths, banjo.
PROGRAMS = [
    0,
    1,
    4,
    7,
    11,
    12,
    16,
    18,
    *range(24, 31),
    *range(24, 31),
    40,
    45,
    48,
    56,
    61,
    65,
    80,
    81,
    89,
    105,
]


class Note(NamedTuple):
    start: float
    end: float
    channel: int
    pitch: int
    velocity: int


class Accompaniment(NamedTuple):
    parts: list[Array]  # the bass, then others
    beats: Array
    drums: list[tuple[float, str, float]]  # the file's own drum part: time, kind, velocity from 0 to 1


def mono(path: Path, speed: float = 1.0) -> Array:
    return np.hstack([block.mean(axis=0) for block in stereo_blocks(path, round(SAMPLE_RATE / speed))])


def drums(root: Path) -> dict[str, list[list[Array]]]:
    """By kind, each drum's samples from soft to hard."""
    found = defaultdict(list)
    for kit in sorted(root.glob("usr/share/hydrogen/data/drumkits/*/drumkit.xml")):
        for drum in ElementTree.parse(kit).findall(".//{*}instrument"):
            name = drum.findtext("{*}name", "").lower()
            kind = next((kind for kind, pattern in KINDS.items() if re.search(pattern, name)), "")
            files = [kit.parent / file.text for file in drum.findall(".//{*}filename") if file.text]
            if kind and files and all(file.is_file() and "empty" not in file.name for file in files):
                found[kind].append([_trimmed(mono(file)) for file in files])
    kits = [(font, kit) for font in SOUNDFONTS for kit in (0, 8, 16, 24, 25, 32, 40)]
    for font, kit in [*kits, ("Black_Pearl_4_LV2.sf2", 0), ("Red_Zeppelin_4_LV2.sf2", 0)]:
        strokes = [(pitch, velocity) for pitch in GENERAL_MIDI for velocity in (45, 85, 125)]
        channel = 9 if font in SOUNDFONTS else 0
        notes = [Note(3 * at, 3 * at + 1, channel, *stroke) for at, stroke in enumerate(strokes)]
        audio = synthesise(root, font, notes, {channel: kit}, 3 * len(notes))
        for kind, samples in zip(GENERAL_MIDI.values(), audio.reshape(len(GENERAL_MIDI), 3, -1), strict=True):
            if np.abs(samples).max() > 1e-3:
                found[kind].append([_trimmed(sample) for sample in samples])
    return dict(found)


def _trimmed(sample: Array) -> Array:
    peak = np.abs(sample).max() + 1e-9
    sample = sample[max(0, (np.abs(sample) > 0.05 * peak).argmax() - 24) :][: 2 * SAMPLE_RATE] / peak
    return (sample * np.linspace(5, 0, len(sample)).clip(0, 1)).astype(np.float32)


def read_midi(path: Path) -> tuple[list[Note], dict[int, int], Array]:
    """The notes, each channel's program, and the beats. Times are in seconds."""
    # Some files have a key signature that mido refuses, and none is needed.
    with mock.patch("mido.midifiles.meta.MetaSpec_key_signature.decode"):
        file = mido.MidiFile(path, clip=True)
    notes, programs, sounding, clock = [], {}, {}, [(0, 0.0)]
    tempo = 500_000
    for message in mido.merge_tracks(file.tracks):
        ticks, now = (
            clock[-1][0] + message.time,
            clock[-1][1] + message.time * tempo / 1e6 / file.ticks_per_beat,
        )
        clock.append((ticks, now))
        if message.type == "set_tempo":
            tempo = message.tempo
        elif message.type == "program_change":
            programs.setdefault(message.channel, message.program)
        elif message.type in ("note_on", "note_off"):
            if begun := sounding.pop((message.channel, message.note), None):
                notes.append(Note(begun[0], now, message.channel, message.note, begun[1]))
            if message.type == "note_on" and message.velocity:
                sounding[message.channel, message.note] = now, message.velocity
    return sorted(notes), programs, np.interp(np.arange(0, ticks, file.ticks_per_beat), *np.transpose(clock))


def synthesise(root: Path, font: str, notes: list[Note], programs: dict[int, int], seconds: float) -> Array:
    events = [(0, mido.Message("program_change", channel=at, program=it)) for at, it in programs.items()]
    for start, end, channel, pitch, velocity in notes:
        for time, force in (
            (round(1000 * start), velocity),
            (max(round(1000 * end), round(1000 * start) + 1), 0),
        ):
            events.append((time, mido.Message("note_on", channel=channel, note=pitch, velocity=force)))
    events.sort(key=lambda event: (event[0], getattr(event[1], "velocity", -1)))
    track, last = mido.MidiTrack(), 0
    for time, message in events:
        track.append(message.copy(time=time - last))
        last = time
    with tempfile.TemporaryDirectory() as folder:
        mido.MidiFile(tracks=[track], ticks_per_beat=500).save(f"{folder}/in.mid")  # a tick is 1 ms
        options = f"-niq -R0 -C0 -r {SAMPLE_RATE} -O float -T raw -o synth.dynamic-sample-loading=1 -F out"
        command = ["fluidsynth", *options.split(), root / "usr/share/sounds/sf2" / font, "in.mid"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        audio = np.fromfile(f"{folder}/out", np.float32).reshape(-1, 2).mean(axis=1)
    return np.pad(audio, (0, round(seconds * SAMPLE_RATE)))[: round(seconds * SAMPLE_RATE)]


def midi_files(root: Path) -> list[Path]:
    return sorted(path for path in root.glob("usr/share/**/*.mid") if "fretsonfire" not in path.parts)


def accompaniments(root: Path, rng: np.random.Generator) -> Iterator[Accompaniment]:
    """Two excerpts of each MIDI file without its drums, the second on other instruments."""
    for path in midi_files(root):
        notes, programs, beats = read_midi(path)
        for recast in False, True:
            start = rng.uniform(0, max(0, beats[-1] - EXCERPT - 5))
            inside = [
                note._replace(start=note.start - start, end=min(note.end - start, EXCERPT))
                for note in notes
                if start <= note.start < start + EXCERPT
            ]
            pitched = [note for note in inside if note.channel != 9 and programs.get(note.channel, 0) < 112]
            channels = sorted({note.channel for note in pitched})
            if not channels:
                continue
            bass = min(
                channels, key=lambda at: np.mean([note.pitch for note in pitched if note.channel == at])
            )
            chosen = {at: int(rng.choice(PROGRAMS)) if recast else programs.get(at, 0) for at in channels}
            chosen |= {bass: int(rng.integers(32, 40))} if recast else {}
            part_of = {at: 0 if at == bass else 1 + index % 2 for index, at in enumerate(channels)}
            times = beats[(beats >= start) & (beats < start + EXCERPT)] - start
            free = min(set(range(16)) - {9, *channels}, default=bass)
            chosen.setdefault(free, int(rng.integers(24, 31)))
            played = [(part_of[note.channel], note) for note in pitched]
            played += [(3, note) for note in _strumming(times, free, rng)]
            # The four parts are played one after another, since starting the synthesiser is slow.
            step = EXCERPT + 2
            spread = [
                it._replace(start=it.start + step * part, end=it.end + step * part) for part, it in played
            ]
            audio = synthesise(root, rng.choice(SOUNDFONTS), spread, chosen, 4 * step)
            own = [note for note in inside if note.channel == 9 and note.pitch in GENERAL_MIDI]
            yield Accompaniment(
                list(audio.reshape(4, -1)[:, : EXCERPT * SAMPLE_RATE].copy()),
                times,
                [(note.start, GENERAL_MIDI[note.pitch], note.velocity / 127) for note in own],
            )


def _strumming(beats: Array, channel: int, rng: np.random.Generator) -> Iterator[Note]:
    steps = np.interp(np.arange(4 * len(beats) - 3) / 4, np.arange(len(beats)), beats)
    pattern, held = rng.random(8) < [0.8, 0.15, 0.7, 0.25] * 2, rng.choice([0.3, 1.0])
    struck = [at for at in range(len(steps)) if pattern[at % 8]]
    roots = rng.integers(40, 52, len(steps) // 8 + 1)
    for at, following in pairwise(struck):
        strings = (roots[at // 8] + np.array([0, 7, 12, 16, 19, 24]))[:: 1 if at % 4 == 0 else -1]
        end, gap = steps[at] + held * (steps[following] - steps[at]), rng.uniform(0.001, 0.007)
        for index, pitch in enumerate(strings):
            yield Note(steps[at] + index * gap, end, channel, int(pitch), int(rng.integers(70, 125)))


def singing(root: Path, rng: np.random.Generator, count: int) -> Iterator[Array]:
    """Spoken syllables and words, stretched into notes by the WORLD vocoder (Morise et al., 2016)."""
    import pyworld

    folders = [*root.glob("usr/share/klettres/*/syllab"), *root.glob("usr/share/ktuberling/sounds/*/")]
    speakers = [files for folder in sorted(folders) if len(files := sorted(folder.glob("*.ogg"))) > 20]
    for _ in range(count):
        files = speakers[rng.integers(len(speakers))]
        words = [mono(files[at], rng.uniform(0.92, 1.08)) for at in rng.choice(len(files), 6)]
        speech = np.concatenate([_without_silence(word) for word in words]).astype(float)
        pitch, times = pyworld.dio(speech, SAMPLE_RATE, frame_period=10)
        if (pitch > 0).sum() < 30:
            continue
        envelope = pyworld.cheaptrick(speech, pitch, times, SAMPLE_RATE)
        breath = pyworld.d4c(speech, pitch, times, SAMPLE_RATE)
        spoken = np.median(pitch[pitch > 0])
        for _ in range(2):
            # Vowels are held, and consonants keep their length.
            stretch = np.repeat(np.exp(rng.uniform(-0.3, 1.4, len(pitch))), 20)[: len(pitch)]
            clock = np.cumsum(np.where(pitch > 0, stretch, 0.8))
            frames = np.interp(np.arange(clock[-1]), clock, np.arange(len(pitch))).round().astype(int)
            natural = np.log(np.where(pitch > 0, pitch, spoken) / spoken)[frames].clip(-0.3, 0.3)
            sung = spoken * np.exp(_melody(len(frames), rng) + rng.uniform(0.05, 0.5) * natural)
            sung = np.where(pitch[frames] > 0, sung, 0)
            yield pyworld.synthesize(sung, envelope[frames], breath[frames], SAMPLE_RATE, 10).astype(
                np.float32
            )


def _without_silence(word: Array) -> Array:
    loud = np.flatnonzero(np.abs(word) > 0.04 * np.abs(word).max())
    return word[loud[0] : loud[-1]] / np.abs(word).max()


def _melody(frames: int, rng: np.random.Generator) -> Array:
    """The logarithm of pitch against speech, 100 times a second: notes, glides, vibrato and drift."""
    notes = np.repeat(rng.integers(-3, 6, frames), rng.integers(15, 60, frames))[:frames] + rng.uniform(0, 8)
    glide = np.hanning(rng.integers(6, 20))
    line = np.convolve(np.pad(notes, len(glide), mode="edge"), glide / glide.sum(), "same")
    vibrato = rng.uniform(0, 0.8) ** 2 * np.sin(np.arange(frames) * rng.uniform(0.3, 0.42))
    drift = np.convolve(rng.normal(0, 0.06, frames + 9), np.hanning(10), "valid")
    return (line[len(glide) : -len(glide)] + vibrato + drift) * np.log(2) / 12


def excerpts(files: list[Path], count: int) -> Iterator[Array]:
    for path in files:
        audio, length = mono(path), EXCERPT * SAMPLE_RATE
        for start in np.linspace(0, len(audio) - length, count + 2)[1:-1].astype(int):
            if start >= 0:
                yield audio[start : start + length].copy()


def guitars(root: Path) -> list[Array]:
    """Recorded guitars, with no drums."""
    return list(excerpts(sorted(root.glob("usr/share/games/fretsonfire/data/songs/*/*/guitar.ogg")), 7))


def instrumentals(root: Path) -> list[Array]:
    """Recordings with no singer, whose drums are not known."""
    places = ("games/wesnoth/*/data/core/music", "scummvm/drascula/audio")
    return list(excerpts([path for at in places for path in sorted(root.glob(f"usr/share/{at}/*.ogg"))], 4))
