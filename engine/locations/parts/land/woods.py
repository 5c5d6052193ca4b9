"""A forest's trees, and the leaves on them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from songstage.engine.easing import lerp
from songstage.engine.locations.parts.land import foliage, trees
from songstage.engine.locations.parts.land.arrays import Points, draws, polar
from songstage.engine.locations.parts.land.bark import bamboo_skin, birch_bark, furrowed_bark
from songstage.engine.locations.parts.land.layout import Layout
from songstage.engine.locations.parts.land.seasons import Season
from songstage.engine.locations.parts.land.trees import Tree
from songstage.engine.locations.parts.land.undergrowth import leafy
from songstage.engine.locations.parts.land.weathering import weathered
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.prop import Prop
from songstage.engine.transforms import Matrices, aimed, placed, vectors

EVERGREEN = (0.025, 0.09, 0.03), (0.13, 0.24, 0.04)


def woods(land: Layout, kind: str, season: Season, key_azimuth: float, clumps: Matrices) -> list[Prop]:
    rng = land.rng
    tall = rng.uniform("tall", 0.85, 1.2)
    species, bark, colour, count, girth = {
        "birch": (trees.BIRCH, birch_bark(), (0.8, 0.75, 0.66), 125, 1.0),
        "redwood": (trees.REDWOOD, furrowed_bark().but(size=(2.5, 6)), (0.17, 0.06, 0.03), 90, 2.0),
        "oak": (trees.OAK, furrowed_bark(), (0.08, 0.06, 0.045), 72, 1.8),
        "bamboo": (None, bamboo_skin(), (0.2, 0.33, 0.05), 140, 0.8),
    }[kind]

    def grown(
        name: str, variants: list[Tree], at: Points, girth: float, bark: Material, colour: ArrayLike
    ) -> tuple[list[Prop], Matrices]:
        x, y = at.T[:2]
        # Nothing stands before the landmark, or between the lead and the key light.
        toward_key, aside = (at @ polar(key_azimuth + turn, 1) for turn in (0, np.pi / 2))
        shading = (np.abs(aside) < 0.6 + girth / 2) & (toward_key > 0) & (toward_key < 26)
        on_path = (np.abs(y) < 2.2 + girth / 2) & (x > -19) & (x < 0)
        at = at[np.isinf(land.headroom(at, 2.1 if variants[0].bowed else girth)) & ~shading & ~on_path]
        poses = land.planted(name, at, tall * draws(rng, f"{name} size", len(at), 0.7, 1.25), tilt=0.06)
        if variants[0].bowed:
            poses = aimed(
                at,
                at * (1, 0, 1) + vectors(draws(rng, "bows", len(at), -1, 1) * at[:, 1], 0, 0),
                scale=poses[:, 2, 2],
            )
        props, crowns = [], []
        for index, tree in enumerate(variants):
            own = poses[index :: len(variants)]
            fine, coarse = (weathered(it, colour, season.cover, 0.6) for it in (tree.wood, tree.coarse))
            props.append(Prop(fine, bark, own, coarse=coarse, coarse_below=fine.sphere[1] / 6.5))
            crowns.append((own[:, None] @ tree.clumps).reshape(-1, 4, 4))
        return props, np.concatenate(crowns)

    forks = [rng.fork(f"tree {index}") for index in range(3)]
    variants = [
        trees.tree(it, species, 1.0 if kind == "birch" else 1.6) if species else trees.bamboo(it)
        for it in forks
    ]
    stands = land.scattered(
        "trees", round(count * rng.uniform("density", 0.8, 1.1)), 4 + girth, 30 + 14 * girth, crowding=0.85
    )
    props, crowns = grown(
        "trees",
        variants,
        np.concatenate([land.foreground, stands]),
        girth,
        bark,
        colour,
    )
    small = [trees.tree(rng.fork("maple"), trees.MAPLE)]
    saplings, low = grown(
        "saplings",
        small,
        land.scattered("saplings", 22, 7, 22),
        2.8,
        furrowed_bark(),
        (0.06, 0.04, 0.03),
    )
    if kind in ("birch", "oak"):
        return [
            *props,
            *saplings,
            _leaves(land, np.concatenate([clumps, low, crowns]), season.spray(), season.leaves),
        ]
    needles = foliage.bamboo_spray() if kind == "bamboo" else foliage.needle_spray()
    green = lerp(np.array(EVERGREEN), np.array(season.ferns), 0.25)
    return [
        *props,
        *saplings,
        _leaves(land, crowns, needles, green),
        _leaves(land, np.concatenate([clumps, low]), season.spray(), season.leaves),
    ]


def _leaves(land: Layout, clumps: Matrices, spray: Texture, colours: Any) -> Prop:
    """Far from the lead they are fewer and larger."""
    distance = np.linalg.norm(clumps[:, :3, 3], axis=1)
    share = np.minimum(1, (10.5 / distance) ** 2)
    kept = (draws(land.rng, "thinning", len(share)) < share) & ~land.in_the_way(clumps[:, :3, 3], 1.5)
    clumps = clumps[kept] @ placed(scale=share[kept] ** -0.17)
    fine, coarse = (trees.clump(land.rng, cards) for cards in (5, 3))
    return Prop(
        fine,
        leafy(spray),
        clumps,
        land.mottled(clumps[:, :3, 3], colours) * share[kept, None] ** 0.4,
        coarse=coarse,
        casts_shadow=False,
    )
