"""Which instruments a song's band and its lead play."""

from typing import NamedTuple

from songstage.engine.actors.instruments.guitars import Guitar
from songstage.engine.actors.instruments.keyboard import Keyboard
from songstage.engine.actors.instruments.playing import Instrument
from songstage.engine.actors.instruments.viols import DoubleBass, Violin
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.spec import Triple


class Lineup(NamedTuple):
    lead: str
    band: tuple[str, ...]  # besides a drummer. Where room is short, the last are left out
    outfit: str  # the band's
    tags: str
    drums: float  # 1 if it needs them, and 0 if it has none
    suits: dict[str, float]


LINEUPS = {
    "metal": Lineup(
        "pointed", ("pointed", "bass", "electric"), "reaper", "metal doom", 1, {"harshness": 0.95}
    ),
    "rock": Lineup(
        "electric", ("electric", "bass", "keyboard"), "drifter", "rock punk pop funk reggae shoegaze", 1,
        {"electronic": 0.45, "harshness": 0.35},
    ),
    "synths": Lineup(
        "keytar", ("keyboard", "bass", "keytar"), "pilot",
        "electronic techno trance synthwave disco chiptune", 0.5, {"electronic": 0.85, "harshness": 0.1},
    ),
    "beats": Lineup(
        "keytar", ("keyboard", "bass", "keyboard"), "raver", "hip-hop bass-music industrial lo-fi", 1,
        {"electronic": 0.8, "harshness": 0.5},
    ),
    "jazz": Lineup(
        "electric", ("double bass", "keyboard", "electric"), "dandy", "jazz blues soul", 1, {"swing": 0.55}
    ),
    "folk": Lineup(
        "acoustic", ("violin", "double bass", "acoustic"), "drifter", "folk western lullaby", 0.6,
        {"electronic": 0.15, "harshness": 0.2},
    ),
    "strings": Lineup(
        "violin", ("violin", "double bass", "violin"), "dandy", "classical", 0,
        {"electronic": 0, "harshness": 0.1},
    ),
}  # fmt: skip


def lineup_of(identity: Identity, drums: bool) -> Lineup:
    """The one that fits best: by `about`, and then by the song."""

    def fit(name: str) -> float:
        lineup = LINEUPS[name]
        return affinity(identity.personality, lineup.suits) * 4 ** -((lineup.drums - drums) ** 2)

    listed = identity.theme.shortlist({name: tuple(it.tags.split()) for name, it in LINEUPS.items()})
    return LINEUPS[max(listed, key=fit)]


def instrument_named(name: str, colour: Triple, glow: Triple) -> Instrument:
    """Those of bare wood take neither the paint's colour nor the lights'."""
    match name:
        case "violin":
            return Violin()
        case "double bass":
            return DoubleBass()
        case "keyboard":
            return Keyboard(colour, glow)
    return Guitar(name, colour, glow)
