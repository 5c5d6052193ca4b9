"""Dance styles, read from dances/, and the phrases that a section's moves are put in."""

from functools import cache
from importlib.resources import files

from pydantic import Field

from songstage.engine.actors.figures.motion import Motion
from songstage.engine.actors.figures.moves import Move, chained, table
from songstage.engine.look.identity import Identity
from songstage.engine.look.personality import affinity
from songstage.engine.look.theme import Tags
from songstage.engine.rng import Rng
from songstage.engine.spec import Spec

BARS_A_MOVE = 2  # at least; a shorter move is repeated
FORM = (0, 1, 0, 2)  # a phrase's moves, counted from the calmest
OTHER_METRE = 0.002  # the weight of a style in four for a song in three


class Style(Spec):
    about: str
    tags: Tags
    suits: dict[str, float]
    metre: int = 4
    snap: float
    bounce: float  # metres that the knees give on a kick; a style with none needs no pulse
    quickest: float = 0.38  # seconds a beat; to faster music it dances at half time
    moves: dict[str, Move] = Field(min_length=max(FORM) + 1)


@cache
def styles() -> dict[str, Style]:
    paths = files("songstage.engine.actors.figures.dances").iterdir()
    names = sorted(path.name.removesuffix(".toml") for path in paths if path.name.endswith(".toml"))
    return {name: Style.model_validate(table(f"dances/{name}")) for name in names}


def style_for(identity: Identity, metre: int, pulse: bool = True) -> Style:
    """The song's style. Only a song in three is waltzed to, and one without a pulse gets no bounce."""
    triple = metre % 3 == 0
    fitting = {
        name: it for name, it in styles().items() if (triple or it.metre != 3) and (pulse or not it.bounce)
    }
    weights = {
        name: affinity(identity.personality, fitting[name].suits) ** 4
        * (OTHER_METRE if triple and fitting[name].metre != 3 else 1)
        for name in identity.theme.shortlist({name: it.tags for name, it in fitting.items()})
    }
    return fitting[Rng(identity.seed).weighted("dance", weights)]


def phrase(style: Style, rng: Rng, tension: float, size: float) -> Motion:
    """Moves that suit `tension`, drawn by `rng`."""
    drawn = sorted(_ranked(style, rng, tension)[: max(FORM) + 1], key=lambda name: style.moves[name].energy)
    return sequence(style, [drawn[index] for index in FORM], size)


def repeated(style: Style, rng: Rng, tension: float, size: float, beats: float) -> Motion | None:
    """One move that suits `tension` and fits into `beats` a whole number of times, if there is any."""
    motions = (chained([style.moves[name]], style.snap, size=size) for name in _ranked(style, rng, tension))
    return next((motion for motion in motions if beats % motion.length == 0), None)


def sequence(style: Style, names: list[str], size: float = 1.0) -> Motion:
    return chained([style.moves[name] for name in names], style.snap, BARS_A_MOVE * style.metre, size)


def _ranked(style: Style, rng: Rng, tension: float) -> list[str]:
    weights = {name: 2.0 ** (-40 * (move.energy - tension) ** 2) for name, move in style.moves.items()}
    return rng.ranked("moves", weights)
