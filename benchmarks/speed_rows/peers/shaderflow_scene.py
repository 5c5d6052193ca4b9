"""Runs a job in ShaderFlow's own environment, and prints the seconds from its first frame on."""

import json
import sys
import time
from pathlib import Path

from shaderflow.scene import ShaderScene

JOB = json.loads(Path(sys.argv[1]).read_text())
MAIN = "void main() { fragColor = vec4(pow(ripples(gluv, iTime), vec3(1.0 / 2.2)), 1.0); }"
updates = []


class Ripples(ShaderScene):
    def build(self):
        self.shader.fragment = JOB["glsl"] + MAIN

    def update(self):
        updates.append(time.perf_counter())


scene = Ripples()
scene.ffmpeg.h264(**JOB["x264"])
scene.main(**JOB["video"], subsample=1)  # its cheapest last pass
print("seconds", time.perf_counter() - updates[0])
