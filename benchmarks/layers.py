"""What each common stack costs against a plain shot, and whether feedback stays stable.

python benchmarks/layers.py [--size 1280x720] [--quality draft] [--frames 10000]

Costs are CPU time, as the least of several rounds, so they mean something only without a GPU. The soak runs
trails and motion blur at their longest, without ever clearing their history, and compares the last frame with
the same frame drawn afresh.
"""

import argparse
import time
from dataclasses import replace

import numpy as np

from songstage.engine.direction.card import LONGEST_SETTLE
from songstage.engine.direction.shot import Layer
from songstage.engine.render.device import Device, open_device
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes import runs
from songstage.engine.scenes.take import Take
from songstage.pipeline.authoring.bench.fixture import BenchFixture

ROUNDS, FRAMES, FPS = 4, 4, 30
STACKS = {
    "assembly": {},
    "assembly + particles": {},
    "assembly + activity-line": {},
    "assembly, with trails": {"trails": 0.1},
    "light-bed": {},
    "light-bed + solo": {},
}


def stacked(staging: BenchFixture, name: str, **changes: float) -> Take:
    ground, *layers = name.split(",")[0].split(" + ")
    take = staging.take("assembly", staging.showpiece)
    changed = changes | {"layers": tuple(Layer(scene=layer) for layer in layers)}
    return replace(take, shot=take.shot.showing(ground).model_copy(update=changed))


def costs(renderer: Renderer, staging: BenchFixture) -> None:
    least = dict.fromkeys(STACKS, np.inf)
    for _ in range(ROUNDS):
        for name, changes in STACKS.items():
            take = stacked(staging, name, **changes)
            clock = []
            for frame in range(FRAMES + 1):  # the first stages and compiles
                renderer.draw(take, take.shot.start + frame / FPS, 1 / FPS)
                renderer.yuv()
                clock.append(time.process_time())
            least[name] = min(least[name], (clock[-1] - clock[0]) / FRAMES)
    for name, seconds in least.items():
        print(f"{name:28}{1000 * seconds:8.0f} ms{seconds / least['assembly']:8.2f}")


def soak(device: Device, staging: BenchFixture, frames: int) -> None:
    renderer = Renderer(device, (240, 240), "draft")
    fps = frames / staging.duration * 1.5  # so that the song lasts
    take = stacked(staging, "light-bed", start=0, end=staging.duration, trails=LONGEST_SETTLE, motion_blur=1)
    renderer.draw(take, frames / round(fps), 1 / round(fps))
    afresh = renderer.rgb().astype(int)
    runs.LONGEST_RUN = frames
    renderer.draw(replace(take), frames / round(fps), 1 / round(fps))
    apart = np.abs(renderer.rgb() - afresh).max()
    print(
        f"after {frames} frames, of mean level {afresh.mean():.0f}, at most {apart} levels from a fresh start"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--quality", default="draft")
    parser.add_argument("--frames", type=int, default=10_000)
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    device = open_device()
    costs(Renderer(device, (width, height), options.quality), BenchFixture.synthetic(world="nocturne"))
    if options.frames:
        soak(device, BenchFixture.synthetic(world="cyanotype"), options.frames)


if __name__ == "__main__":
    main()
