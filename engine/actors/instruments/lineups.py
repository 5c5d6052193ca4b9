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
    band: tuple[str, ...]  # besides a drummer, and from the last to be left out
    tags: str
    suits: dict[str, float]  # besides the personality's traits, `drums` is 0 or 1


LINEUPS = {
    "metal": Lineup(
        "pointed", ("pointed", "bass", "electric"), "metal doom industrial", {"harshness": 0.95, "drums": 1}
    ),
    "rock": Lineup(
        "electric",
        ("electric", "bass", "keyboard"),
        "rock punk pop funk reggae shoegaze",
        {"electronic": 0.45, "harshness": 0.35, "drums": 1},
    ),
    "synths": Lineup(
        "keytar",
        ("keyboard", "bass", "keytar"),
        "electronic techno trance synthwave disco chiptune bass-music hip-hop",
        {"electronic": 0.85, "drums": 0.5},
    ),
    "jazz": Lineup(
        "electric",
        ("double bass", "keyboard", "electric"),
        "jazz blues soul lo-fi",
        {"swing": 0.55, "drums": 1},
    ),
    "folk": Lineup(
        "acoustic",
        ("violin", "double bass", "acoustic"),
        "folk western lullaby",
        {"electronic": 0.15, "harshness": 0.2, "drums": 0.6},
    ),
    "strings": Lineup(
        "violin",
        ("violin", "double bass", "violin"),
        "classical",
        {"electronic": 0, "harshness": 0.1, "drums": 0},
    ),
}


def lineup_of(identity: Identity, drums: bool) -> Lineup:
    """The one that fits best: by `about`, and then by the song."""

    def fit(name: str) -> float:
        traits = dict(LINEUPS[name].suits)
        unlike = abs(traits.pop("drums") - drums)
        return affinity(identity.personality, traits) * 2 ** (-2 * unlike**2)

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
