import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import staging

SUPPORT = Path(staging.__file__).parent
DRAW = """
import sys
import numpy as np
from staging import climax_take, identity_of, middle
from songstage.engine.render.device import open_device
from songstage.engine.render.renderer import Renderer

device = open_device()
renderer = Renderer(device, (214, 122), "standard")
planes = []
layers = ["solo", "particles", "activity-line"]
for world, steering in (
    ("nocturne", {"scene": "assembly"}),
    ("poster", {"scene": "rift"}),
    ("haze", {"location": "nave"}),
    ("nocturne", {"scene": "light-bed", "layers": layers, "trails": 0.2}),
):
    take = climax_take(identity_of(1, world=world), **steering)
    renderer.draw(take, take.shot.start + 0.1 if take.shot.trails else middle(take.shot), 1 / 30)
    planes.append(renderer.yuv())
assert device.context.error == "GL_NO_ERROR"
np.save(sys.argv[1], planes)
print(device.info.path)
"""


def run(script, *arguments, **environment):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, cwd=SUPPORT, env=os.environ | environment, capture_output=True, text=True)


def test_gl_3_3_draws_the_same_picture(tmp_path):
    best = run(DRAW, tmp_path / "best.npy")
    # Mesa really takes the newer features away; elsewhere our own cap picks the path.
    capped = run(
        DRAW,
        tmp_path / "capped.npy",
        SONGSTAGE_GL="3.3",
        MESA_GL_VERSION_OVERRIDE="3.3",
        MESA_GLSL_VERSION_OVERRIDE="330",
    )
    assert (best.stderr, capped.stderr, capped.stdout.strip()) == ("", "", "fragment")
    difference = np.abs(np.load(tmp_path / "best.npy").astype(int) - np.load(tmp_path / "capped.npy"))
    assert difference.mean() < 0.3
    assert np.mean(difference > 2) < 0.001
