"""One shader to MP4, in ShaderFlow and as a scene of ours, which adds its bloom, tone map and measures."""

import json
import os
import re
from pathlib import Path

from songstage.pipeline.media.segment import PRESET_AND_CRF, x264_settings
from speed_rows.bench import BARE, Figure
from speed_rows.drawing import heaviest_stretch, warm_workers
from speed_rows.installing import PEERS, from_pypi
from speed_rows.processes import timed

SHADERFLOW = "shaderflow==0.12.0"
CARD = '/* card\nfamily = "organic"\nabout = "What the benchmark draws."\n*/\n'
SCENE = "vec4 scene(Point at) { return vec4(ripples(at.frame, time), 1.0); }\n"


def against_shaderflow(bench):
    scripts = from_pypi(bench, SHADERFLOW, "imageio-ffmpeg")
    picture, glsl = bench.picture("1920x1080", 30, "draft"), (PEERS / "ripples.glsl").read_text()
    Path("scenes").mkdir()
    Path("scenes/ripples.glsl").write_text(CARD + glsl + SCENE)
    film = bench.film(picture, "ripples", *BARE)
    frames = heaviest_stretch(film, bench.frames(120 if bench.has_gpu else 30))
    with warm_workers(bench.cores) as workers:
        ours = workers.rate_of(film, [frames] * bench.cores, keep=Path("ours.mp4"))
    theirs = _their_rate(scripts, glsl, film.settings.picture, len(frames) * bench.cores)
    yield Figure(
        f"one shader to MP4, {picture}",
        f"{ours:.1f} frames/s",
        f"ShaderFlow {SHADERFLOW.partition('==')[2]}, {theirs:.1f} frames/s",
        f"{ours / theirs:.2f}x",
        "2x" if bench.has_gpu else "ahead",
        ours > theirs * (2 if bench.has_gpu else 1),
    )


def _their_rate(scripts: Path, glsl: str, picture, frames: int) -> float:
    if not (ffmpeg := scripts / "ffmpeg").exists():
        ffmpeg.hardlink_to(next(scripts.parent.glob("lib/*/site-packages/imageio_ffmpeg/binaries/ffmpeg*")))
    (width, height), fps, (preset, crf) = picture.size, float(picture.fps), PRESET_AND_CRF[picture.quality]
    # It has one encoder to our one a core, so that one gets threads.
    settings = [
        f"{key}={value}"
        for key, value in x264_settings(picture.fps, picture.quality).items()
        if key != "threads"
    ]
    job = {
        "glsl": glsl,
        "x264": {"preset": preset, "crf": crf, "profile": "high", "x264params": settings},
        "video": {"width": width, "height": height, "fps": fps, "time": frames / fps, "output": "theirs.mp4"},
    }
    Path("job.json").write_text(json.dumps(job))
    variables = {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}", "WINDOW_BACKEND": "headless"}
    run = timed(scripts / "python", PEERS / "shaderflow_scene.py", "job.json", **variables)
    return frames / float(re.search(r"^seconds (.*)", run.output, re.MULTILINE)[1])
