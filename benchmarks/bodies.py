"""Bakes and checks every actor of 500 random identities: `python benchmarks/bodies.py [COUNT [FIRST]]`."""

import sys
import time
from collections import defaultdict

import numpy as np

from songstage.engine.actors.bake import bake
from songstage.engine.actors.cast import cast_actors
from songstage.engine.actors.mesh.validation import faults, random_identity, triangles_at


def main(count: int = 500, first: int = 0) -> int:
    triangles, unsound, start = defaultdict(list), 0, time.process_time()
    for seed in range(first, first + count):
        for actor in cast_actors(random_identity(seed)).actors:
            body = bake(actor)
            triangles[actor.archetype].append([triangles_at(body, level) for level in range(3)])
            if found := faults(body, actor.archetype, actor.role):
                unsound += 1
                print(f"seed {seed}, {actor.plan} on {actor.kit}: {'; '.join(found)}")
    for archetype, counts in sorted(triangles.items()):
        middle, most = np.median(counts, axis=0).astype(int), np.max(counts, axis=0)
        print(f"{archetype:10}{len(counts):5} bodies, triangles by level: median {middle}, most {most}")
    bodies = sum(map(len, triangles.values()))
    print(
        f"{unsound} of {bodies} unsound; {(time.process_time() - start) / bodies * 1000:.0f} ms of CPU a body"
    )
    return unsound


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])) > 0)
