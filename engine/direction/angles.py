"""Chooses each shot's size and camera move, so that none is a near copy of the one before."""

from collections.abc import Sequence
from typing import NamedTuple

from songstage.engine.direction.directors import Director
from songstage.engine.direction.moves import MOVES
from songstage.engine.direction.shot import TRACK, Size
from songstage.engine.look.theme import Theme
from songstage.engine.rng import Rng

LEAST_INTIMACY = 0.45  # the weight of the tag from which a film is intimate
INTIMATE_WIDE = 0.08  # the weight of a wide shot in such a film
CLOSE = 0.6  # the weight of a close shot
SAME_SIZE = 0.4  # the weight of a neighbour's size, in another place
REPEATS = (1e-6, 0.1, 0.4)  # the weight of a move that was used one, two and three shots ago
DETAIL = "detail"
RARE = {"overhead": 0.4, "vista": 0.5, "track": 0.6}  # weights, unless a director favours them

Angle = tuple[Size, str]


class Slot(NamedTuple):
    """What a shot's angle depends on."""

    seconds: float
    tension: float
    establishing: bool  # whether it opens a section
    place: str
    spectacle: bool  # whether the story has a company or a set piece to show
    offers: tuple[str, ...]  # of what moves need
    asked: tuple[Size, tuple[str, ...]] | None  # by the story


def angles(slots: Sequence[Slot], director: Director, theme: Theme, rng: Rng) -> list[Angle]:
    """Return each shot's size and move. Neighbours in one place differ in both, and the last shot is wide."""
    sizes = _sizes(slots, theme, rng)
    moves: list[str] = []
    for index, (slot, size) in enumerate(zip(slots, sizes, strict=True)):
        asked = [name for name in slot.asked[1] if size in MOVES[name].sizes] if slot.asked else []
        free = [
            name for name, move in MOVES.items() if size in move.sizes and move.needs in (None, *slot.offers)
        ]
        free = [name for name in free if not (slot.spectacle and name == DETAIL)]
        weights = {
            name: director.moves.get(name, RARE.get(name, 1.0))
            * (1 if MOVES[name].tension[0] <= slot.tension <= MOVES[name].tension[1] else 0.03)
            * min(1.0, slot.seconds / MOVES[name].least_seconds) ** 6
            * next((weight for weight, used in zip(REPEATS, moves[::-1], strict=False) if used == name), 1)
            for name in asked or free or [TRACK]
        }
        moves.append(rng.weighted(f"move {index}", weights))
    return list(zip(sizes, moves, strict=True))


def _sizes(slots: Sequence[Slot], theme: Theme, rng: Rng) -> list[Size]:
    intimate, sizes = theme.fit(["intimate"]) >= LEAST_INTIMACY, list[Size]()
    for index, slot in enumerate(slots):
        weights: dict[Size, float] = {
            "wide": INTIMATE_WIDE if intimate or slot.seconds < 1 else 1.0 + slot.spectacle,
            "medium": 1.3,
            "close": 1e-6
            if slot.establishing and not intimate
            else CLOSE * (1 + intimate) * (1 - 0.7 * slot.spectacle),
        }
        if slot.asked:
            weights = {"wide": 1e-3, "medium": 1, "close": 1e-6}
            weights[slot.asked[0]] = 1e9
        elif index == 0:
            weights["wide"] = 1e9
        coming = slots[index + 1 : index + 2]
        if coming and coming[0].asked and not (slot.asked and slot.establishing):
            weights[coming[0].asked[0]] *= 1e-15 if coming[0].place == slot.place else SAME_SIZE
        if not coming:
            weights["wide"] = 1e15
        elif index == len(slots) - 2 and coming[0].place == slot.place and not slot.establishing:
            weights["wide"] = 1e-15
        if sizes:
            weights[sizes[-1]] *= 0 if slots[index - 1].place == slot.place else SAME_SIZE
        sizes.append(rng.weighted(f"size {index}", weights))
    return sizes
