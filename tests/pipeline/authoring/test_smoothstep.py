"""GLSL leaves smoothstep undefined unless its first edge is below its second."""

from importlib.resources import files
from pathlib import Path

import pytest

from songstage.engine.scenes.sources import SHIPPED
from songstage.pipeline.authoring.check.lint_glsl import lint_glsl
from songstage.pipeline.cli.commands.new import start


def faulty_lines(text):
    return [line for line, fault in lint_glsl(text, []) if "smoothstep" in fault]


@pytest.mark.parametrize(
    ("edges", "is_reversed"),
    [
        ("1.0, 0.7", True),
        ("0., -.5", True),
        ("1e-2, 1e-3", True),
        ("0.5, 0.5", True),
        ("vec2(1.0), vec2(0.0)", True),
        ("2.0 * REACH, 3.0", True),
        ("1.0 / 2.0, (1.0 - 0.75)", True),
        ("r + 0.1, r", True),
        ("r, r - at.pixel", True),
        ("fwidth(d), 0.0", True),
        ("r + w, r - w", True),
        ("w, -w", True),
        ("0.7, 1.0", False),
        ("-1.0, -0.7", False),
        ("REACH, 3.0", False),
        ("-w, w", False),
        ("r - at.pixel, r", False),
        ("1.0 / 4.0, 1.0 / 2.0", False),
        ("1.0 / -2.0, 0.0", False),
        ("horizon, 0.0", False),  # which may be below 0
        ("0.5, r", False),
        ("2.0 * r, r + w", False),
        ("low ? 0.9 : 0.1, 0.95", False),
        ("vec2(1.0, 0.0), vec2(2.0, 0.5)", False),
    ],
)
def test_the_lint_reads_edges(edges, is_reversed):
    text = f"const float REACH = 2.0;\nfloat f() {{\n    return mix(0.0, 1.0, smoothstep({edges}, x));\n}}\n"
    assert faulty_lines(text) == [3] * is_reversed


def test_no_shader_of_ours_has_one_reversed():
    texts = {path.name: path.read_text("utf-8") for path in SHIPPED.rglob("*.glsl")}
    texts |= {f"start {number}": start("shader", f"scene-{number}") for number in range(24)}
    texts["template"] = (
        files("songstage.pipeline.authoring.templates").joinpath("start-shader.txt").read_text()
    )
    assert sum(text.count("smoothstep") for text in texts.values()) > 80
    assert {name: lines for name, text in texts.items() if (lines := faulty_lines(text))} == {}


def test_check_fails_a_scene_that_has_one(songstage):
    Path("scenes").mkdir()
    # Unfinished, so that no time goes into drawing it.
    text = (
        start("shader", "mine").partition("*/")[0]
        + "*/\nfloat fall(float x) { return smoothstep(1., 0., x); }"
    )
    Path("scenes/mine.glsl").write_text(text)
    result = songstage("check", "mine")
    assert result.status == 1
    assert f"mine.glsl:{len(text.splitlines())}: smoothstep is undefined" in result.out + result.err
