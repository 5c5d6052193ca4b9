"""Which part a stem holds, from the names that DAWs and separators give to their files."""

import re
import unicodedata
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import PurePosixPath

# What each role is called in messages.
ROLES = {
    "kick": "the kick",
    "snare": "the snare",
    "clap": "claps",
    "hat": "the hi-hat",
    "ride": "the ride",
    "tom": "the toms",
    "crash": "crashes",
    "overheads": "the cymbals",
    "drums": "the drums",
    "bass": "the bass",
    "voice": "the voice",
    "lead": "the lead instrument",
    "harmony": "the chords",
}
# What else a file may hold. None of it is used.
UNUSED = {
    "backing": "backing vocals",
    "percussion": "percussion",
    "effect": "an effect",
    "guide": "a click or a guide",
    "mix": "a mix of several parts",
    "unknown": "a name that says no part",
}

# A word also matches its plural, and two words that are written apart: `hihat` matches `Hi-Hats`.
_VOCABULARY = {
    "kick": "kick kik kck kk bd kd bassdrum bdrum bassdr kickdrum subkick bombo grossecaisse",
    "snare": "snare snr sn sd snaredrum rim rimshot sidestick crossstick caja",
    "clap": "clap clp handclap snap",
    "hat": "hat hihat highhat hh hht ohh chh ohat chat openhat closedhat",
    "ride": "ride",
    "tom": "tom tomtom racktom floortom",
    "crash": "crash china splash",
    "overheads": "oh ohl ohr ovh ohd overhead cymbal cym cymb drumroom toploop drumtop",
    "drums": "drum drm drumkit drumset kit breakbeat schlagzeug batterie bateria",
    "percussion": "perc percussion shaker tambourine tamb tambo conga bongo cowbell clave cajon djembe "
    "timpani triangle woodblock tabla",
    "bass": "bass bs bassline subbass synthbass bassguitar bassgtr doublebass contrabass reese tuba bajo "
    "basse basso baixo",
    "voice": "vox vocal voc vocs vx voice lv ldv leadvox leadvocal leadvoc singer singing rap acapella "
    "acappella gesang voz voix voce",
    "backing": "bgv bv bvox bgvox bgvocal backingvox backingvocal choir adlib harmonies",
    "melodic": "melody topline sax saxophone trumpet flute clarinet bassclarinet oboe fiddle harmonica",
    "harmony": "guitar gtr gt git guit egtr agtr eg ag acgtr elecgtr key keyboard piano pno rhodes wurli "
    "wurlitzer organ hammond clav clavinet synth syn pad chord string violin viola cello harp brass horn "
    "trombone wind woodwind orchestra ukulele uke banjo mandolin accordion arp pluck stab bell marimba "
    "vibraphone mellotron steeldrum other guitarra guitare gitarre klavier",
    "effect": "fx sfx efx effect reverb verb rvb delay dly echo return send riser sweep impact downlifter "
    "uplifter noise foley chop reverse throw",
    "guide": "click clk metronome countin cue guide talkback reference ref timecode smpte sidechain",
    "mix": "instrumental accompaniment karaoke backingtrack",
}
# These name a part only where no word above does.
_HINTS = {
    "lead": "lead ld solo",
    "bass": "808 sub",
    "overheads": "room",
    "drums": "beat",
    "harmony": "rhythm acoustic inst instrument music",
    "backing": "backing background backup bg bkg harmony harm double dbl dub gang",
    "mix": "master mix mixdown mixture main stereoout current full bounce",
}
_KIT = {"kick", "snare", "clap", "hat", "ride", "tom", "crash", "overheads", "percussion"}
_WITHOUT = {"no", "minus", "without"}
_WORD = re.compile(r"\d+|[^\W\d_]+")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_TREATMENT = re.compile(r"\b(no|with|w|without|wet|dry) (fx|efx|effects?|reverb|verb|delay|click)\b")


def _index(vocabulary: dict[str, str]) -> dict[str, str]:
    return {word + s: kind for s in ("s", "") for kind, words in vocabulary.items() for word in words.split()}


_KIND, _HINT = _index(_VOCABULARY), _index(_HINTS)


def parts_of(names: Sequence[str], title: str) -> list[str]:
    """A key of `ROLES` or `UNUSED` for each file. `names` are POSIX paths from the folder of song `title`."""
    paths = [PurePosixPath(name) for name in names]
    titled = _words(title)
    own = _without_prefix(_without_title([_words(path.stem) for path in paths], titled))
    folders = [_without_title([_words(path.parent.name)], titled)[0] for path in paths]
    return list(map(_part_in_folder, own, folders))


def _words(name: str) -> list[str]:
    plain = "".join(it for it in unicodedata.normalize("NFKD", name) if not unicodedata.combining(it))
    return _TREATMENT.sub("", " ".join(_WORD.findall(_CAMEL.sub(" ", plain).casefold()))).split()


def _without_title(names: list[list[str]], title: list[str]) -> list[list[str]]:
    """A title may hold a part's word. One that holds nothing else, such as `Bass`, is harder to tell."""
    spelt = "".join(title)

    def without(words: list[str]) -> list[str]:
        spans = ((first, last) for first in range(len(words)) for last in range(first + 1, len(words) + 1))
        first, last = next((span for span in spans if "".join(words[slice(*span)]) == spelt), (0, 0))
        return words[:first] + words[last:]

    bare = [*map(without, names)]
    if all(map(_is_known, title)) and (bare == [[]] or any(map(list.__eq__, bare, names))):
        return names
    return [words or (["mix"] if name else []) for words, name in zip(bare, names, strict=True)]


def _without_prefix(names: list[list[str]]) -> list[list[str]]:
    """Drops what all files start with, such as a working title, but not the `Vox` of `Vox 1` and `Vox 2`."""
    shared = len(commonprefix(names))  # noqa: RUF071
    rests = [words[shared:] for words in names]
    differ = len({kind for words in rests for kind in _kinds(words)[0]} - {"effect", "guide", "backing"}) > 1
    return [words or ["mix"] for words in rests] if shared and differ else names


def _is_known(word: str) -> bool:
    return word in _KIND or word in _HINT


def _kinds(words: list[str]) -> tuple[set[str], set[str]]:
    """What the words name, and what they hint at."""
    kinds, hints, rest = set(), set(), list(words)
    while rest:
        word = rest.pop(0)
        if rest and len(word + rest[0]) > 4 and _is_known(word + rest[0]):
            word += rest.pop(0)
        if word in _KIND:
            kinds.add(_KIND[word])
        elif word in _HINT:
            hints.add(_HINT[word])
    return kinds, hints


def _part_in_folder(words: list[str], folder: list[str]) -> str:
    """A subfolder's name settles `Vocals/Lead.wav`, and `BGV/Vox 1.wav`."""
    named, around = _kinds(words)[0], _part(folder)
    if around == "backing" and named <= {"voice"}:
        return around
    return _part(words if named or around in ("unknown", "mix") else [*folder, *words])


def _part(words: list[str]) -> str:
    kinds, hints = _kinds(words)
    if any(word in _WITHOUT and _kinds(words[at + 1 : at + 2])[0] for at, word in enumerate(words)):
        return "mix"
    if unused := next((kind for kind in ("guide", "effect", "mix", "backing") if kind in kinds), None):
        return unused
    if kinds & {"voice", "bass", "harmony", "melodic"}:
        kinds -= {"tom", "overheads"}  # Tom may be the player, and "oh" what is sung
    if kinds == {"drums", "percussion"} and {"perc", "percussion"} & {*words}:
        return "drums"  # `Drums & Perc`, but not `Drums Shaker`
    if kinds & _KIT:
        kinds -= {"drums", "harmony"}  # `Drums Kick`, `Synth Kick` and `Ride Bell` are one drum each
        kinds -= {"clap"} if "snare" in kinds else {"ride"} if "hat" in kinds else set()
        if len(kinds) > 1 and kinds <= _KIT:
            return "mix" if kinds & {"kick", "snare"} else "overheads"
    if kinds & {"bass", "melodic", "drums"}:
        kinds.discard("harmony")  # `Bass Synth`
    if len(kinds) > 1:
        return "mix"
    match [*kinds]:
        case ["voice"] if "backing" in hints:
            return "backing"
        case ["drums"] if "overheads" in hints:
            return "overheads"
        case ["harmony"] if "lead" in hints:
            return "lead"
        case [kind]:
            return "lead" if kind == "melodic" else kind
    return next((hint for hint in _HINTS if hint in hints), "unknown")
