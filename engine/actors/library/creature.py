"""Creatures: one body plan for each species in creatures/catalog.py.

As for a figure, what is baked is only the space that one takes up.
"""

from functools import partial

from songstage.engine.actors.body import BODY, GLOW
from songstage.engine.actors.body_plan import BodyPlan, Mounted, Pieces
from songstage.engine.actors.creatures.catalog import SPECIES
from songstage.engine.actors.creatures.species import Species
from songstage.engine.actors.shapes import SQUARE, Shapes
from songstage.engine.transforms import translation


def bounds(species: Species, shop: Shapes) -> Pieces:
    """A box that is mounted at the head. Its glowing band is where the lamp is."""
    (length, width, height), (x, y, z) = species.size, species.head
    stations = [(0, 1, BODY), (0.6 * height, 1, GLOW), (0.8 * height, 1, BODY), (height, 1, BODY)]
    box = shop.lathe(stations, SQUARE * (length / 2, width / 2))
    return {"heart": Mounted(box.translate((-x, -y, -z)), translation(species.head))}


PLANS = {
    name: BodyPlan(partial(bounds, it), (), it.suits, has_front=True, tags=it.tags)
    for name, it in SPECIES.items()
}
