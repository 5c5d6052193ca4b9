import numpy as np
import pytest
from staging import climax_take, identity_of, middle

from songstage.engine.render.renderer import Renderer


@pytest.mark.parametrize(
    ("scene", "world", "size", "quality"),
    [
        ("assembly", "afterglow", (426, 240), "draft"),
        ("terrain", "poster", (250, 442), "draft"),
        ("rift", "nocturne", (426, 240), "standard"),
        ("void", "eclipse", (246, 246), "draft"),
    ],
)
def test_sorting_tiles_does_not_change_the_picture(device, scene, world, size, quality):
    take = climax_take(identity_of(1, world=world, skyline="spires"), scene=scene)
    pictures = []
    for tiled in (True, False):
        renderer = Renderer(device, size, quality, tiled=tiled)
        # The first frame leaves stale pixels wherever the second wrongly skips a tile.
        for t in (take.shot.start, middle(take.shot)):
            renderer.draw(take, t, 1 / 30)
        pictures.append(renderer.rgb().astype(int))
        renderer.release()
    assert np.abs(pictures[0] - pictures[1]).max() <= 1
