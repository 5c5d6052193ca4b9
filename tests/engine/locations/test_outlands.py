"""What the highway, the coast and the moon hold to in every kind."""

import numpy as np
import pytest
from staging import climax_take, identity_of, middle

from songstage.engine.locations.clearance import crosses, obstructions
from songstage.engine.locations.library import coast, highway, moon
from songstage.engine.locations.site import Site
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.located import located
from songstage.engine.transforms import vectors

LOCATIONS = {"highway": highway, "coast": coast, "moon": moon}


@pytest.mark.parametrize(
    ("name", "kind"), [(name, kind) for name, it in LOCATIONS.items() for kind in it.KINDS]
)
def test_each_kind_is_within_budget_and_leaves_the_lane_clear(monkeypatch, name, kind):
    monkeypatch.setattr(Site, "kind", lambda site, kinds: kind)
    for seed in range(4, 7):
        take = climax_take(identity_of(seed), location=name)
        place, t = located(take).place, middle(take.shot)
        parts = [*place.parts, *place.moving(t)]
        props = [part for part in parts if isinstance(part, Prop)]
        assert all(np.isfinite(prop.mesh.points).all() and np.isfinite(prop.copies).all() for prop in props)
        assert sum(len(prop.mesh.faces) * len(prop.copies) for prop in props) <= 110_000
        assert sum(part["on_surfaces"].sum() for part in parts if isinstance(part, np.ndarray)) <= 6
        assert not list(obstructions(place, t)), seed
        ends = place.mark + vectors(np.array([-8, 8])[:, None, None], np.linspace(-3, 3, 5), [[0.5], [1.8]])
        assert not crosses([it for it in props if not it.material.two_sided], *ends).any(), seed
