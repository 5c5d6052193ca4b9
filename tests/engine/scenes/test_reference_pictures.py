"""Every scene and location still looks like its picture in reference/, which is named NAME.WORLD.png."""

from pathlib import Path
from zlib import crc32

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import uniform_filter
from staging import climax_take, identity_of, middle

from songstage.engine.direction.card import PERFORMANCE
from songstage.engine.locations.catalog import LOCATION_FILES
from songstage.engine.look.worlds import WORLDS
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes.catalog import built_in_card, scene_names
from songstage.engine.scenes.sources import Sources

REFERENCE = Path(__file__).with_name("reference")
NAMES = [name for name in (*scene_names(), *LOCATION_FILES) if name != PERFORMANCE]
RENEW = "pytest tests/engine/scenes/test_reference_pictures.py --renew-pictures"
SIZE = (192, 108)
PATCH = 5  # pixels
# In levels of 255, for the whole picture and for its worst patch. Mesa 26.2 and the GL 3.3 path are within
# 0.05 and 0.4 of Mesa 22.3's pictures, and another rasteriser's stray pixels add about 13 to a patch.
# Without shadows, highlights or bloom, some picture has a patch that is off by 37 or more.
MEAN_TOLERANCE, PATCH_TOLERANCE = 1.0, 15.0


def scenes_and_worlds():
    """A scene stays in the world of its picture, and a new one takes the world that has the fewest."""
    stored = [tuple(path.stem.split(".")) for path in sorted(REFERENCE.glob("*.png"))]
    pairs = [(scene, world) for scene, world in stored if scene in NAMES and world in WORLDS]
    for scene in NAMES:
        if scene not in dict(pairs):
            pairs.append((scene, min(WORLDS, key=[world for _, world in pairs].count)))
    return pairs + [("assembly", world) for world in WORLDS if world not in {used for _, used in pairs}]


PAIRS = scenes_and_worlds()


def path_of(scene, world):
    return REFERENCE / f"{scene}.{world}.png"


def drawn(renderer, scene, world):
    """The middle of the climax, with a cast and a palette of its own. An overlay lies over `solo`."""
    card = built_in_card(scene)
    steering = card.shown if card.ground or card.kind == "model" else {"scene": "solo", "layers": scene}
    take = climax_take(identity_of(crc32(scene.encode()), world=world), **steering)
    renderer.draw(take, middle(take.shot), 1 / 30)
    return renderer.rgb()


def errors(picture, reference):
    """The mean and the largest error over patches. Averaging forgives an edge that moves within a pixel."""
    patches = np.abs(uniform_filter(picture.astype(float) - reference, (PATCH, PATCH, 1)))
    return patches.mean(), patches.max()


def check(picture, path, folder):
    assert path.exists(), f"{path.name} has not been drawn yet. Run `{RENEW}`, and look at it"
    mean, worst = errors(picture, np.asarray(Image.open(path)))
    if mean > MEAN_TOLERANCE or worst > PATCH_TOLERANCE:
        Image.fromarray(picture).save(folder / path.name)
        pytest.fail(
            f"{folder / path.name} differs from {path} by {mean:.2f} levels, and by {worst:.1f} in its worst"
            f" patch. If that is intended, run `{RENEW}`"
        )


@pytest.fixture(scope="module")
def renewing(request):
    """Whether pictures are to be written. If so, those of scenes and worlds that are gone are deleted."""
    if renewing := request.config.getoption("--renew-pictures"):
        for path in set(REFERENCE.glob("*.png")) - {path_of(*pair) for pair in PAIRS}:
            path.unlink()
    return renewing


@pytest.fixture(scope="module")
def renderer(device):
    return Renderer(device, SIZE, "draft")


@pytest.mark.parametrize(("scene", "world"), PAIRS)
def test_a_scene_looks_like_its_reference_picture(renderer, renewing, scene, world, tmp_path):
    picture = drawn(renderer, scene, world)
    if renewing:
        Image.fromarray(picture).save(path_of(scene, world), optimize=True)
    check(picture, path_of(scene, world), tmp_path)


def test_a_shader_that_has_lost_its_shadows_fails(device, monkeypatch, tmp_path):
    text, lookup = Sources.text, "textureLod(shadow_map"
    monkeypatch.setattr(Sources, "text", lambda *file: text(*file).replace(lookup, f"1.0 + 0.0 * {lookup}"))
    scene, world = "pylon-field", dict(PAIRS)["pylon-field"]
    picture = drawn(Renderer(device, SIZE, "draft"), scene, world)
    with pytest.raises(pytest.fail.Exception, match=r"differs from .* --renew-pictures"):
        check(picture, path_of(scene, world), tmp_path)
