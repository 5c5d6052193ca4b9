"""A planted fault fails each line of `songstage check`, and what is sound passes."""

import json
from pathlib import Path

import pytest

from songstage.pipeline.assets.allowed_code import allow
from songstage.pipeline.assets.plugins import Plugins
from songstage.pipeline.authoring.catalog import chosen, entries
from songstage.pipeline.authoring.check.candidates import candidates_of
from songstage.pipeline.authoring.check.findings import LINES
from songstage.pipeline.authoring.check.frame_cache import FrameCache
from songstage.pipeline.authoring.check.lint_glsl import lint_glsl
from songstage.pipeline.authoring.check.lint_python import lint_python
from songstage.pipeline.authoring.check.runner import CheckRunner

RINGS = "vec3(0.3 + 0.2 * sin(6.0 * length(at.p) - time))"
MODEL = """
from songstage.engine.api import *
CARD = Card(about="A test.", roles=("protagonist", {roles}))
drawn = []
def stage(take):
    rig = {rig}
    def frame(t):
        drawn.append(t)
        lamp, markings = take.lamp("protagonist", t), take.markings("none", 5, t)
        return Frame(rig.camera(take.rhythm, t), 0.0, {batches}, lamp, markings)
    return frame
"""
ACTOR = """
from songstage.engine.api import *
def build(shop):
    return {{"box": Mounted(painted(Manifold.cube({size}, True), GLOW), circle({copies}, 2))}}
PLANS = {{"plain": BodyPlan(build, [{rig}], {{}})}}
"""


def shader(light=RINGS, card="", coverage=1.0):
    head = f'/* card\nfamily = "minimal"\nabout = "A test."\n{card}\n*/\n'
    return f"{head}vec4 scene(Point at) {{\n    return vec4({light}, {coverage});\n}}\n"


def model(
    batches='take.troupe("protagonist", t, (0, 0, 0))',
    rig='Rig(take.shot, take.subject("protagonist"), 0)',
    roles="",
):
    return MODEL.format(batches=batches, rig=rig, roles=roles)


def actor(size="(0.5, 0.5, 3)", copies=3, rig='turn("box", Z, "spin", 1.0)'):
    return ACTOR.format(size=size, copies=copies, rig=rig)


def param(low, high, more=""):
    return f'[params]\ngain = {{ range = [{low}, {high}], default = {low}, about = "Gain."{more} }}'


@pytest.fixture(scope="module")
def frames():
    """No clock is read: a frame takes a second, unless its scene is called `slow`."""
    return FrameCache(lambda draw, take: 10.0 if take.shot.scene == "slow" else 1.0)


@pytest.fixture
def check(frames, tmp_path):
    def run(files, lines=LINES, name=None, company=()):
        for file, text in files.items():
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_text(text)
        allow(tmp_path)
        everyone = entries(Plugins(tmp_path))
        (entry,) = chosen(everyone, name or Path(next(iter(files))).stem)
        few = [it for it in everyone if it.is_own or it.name in (entry.name, *company)]
        return next(CheckRunner(frames, few).check(entry, lines))

    return run


def faults_of(report):
    return {line: " ".join(it.faults) for line, it in report.lines.items() if it.faults}


@pytest.mark.parametrize(
    ("name", "rival"), [("void", "wreckage"), ("particles", "activity-line"), ("tracery", "rock")]
)
def test_a_sample_of_what_is_shipped_passes(check, name, rival):
    report = check({}, name=name, company=[rival])
    assert (faults_of(report), report.lines["differs"].status) == ({}, "ok")


def test_all_that_is_shipped_is_free_of_lint(tmp_path):
    from songstage.pipeline.authoring.check.lint import lint

    found = [lint(entry, candidates_of(entry)[0].card) for entry in entries(Plugins(tmp_path))]
    assert len(found) > 20
    assert [fault for finding in found for fault in finding.faults] == []


CROWD = 'take.troupe("protagonist", t, vectors(-40 - np.arange(200), 0, 0))'
CENTRED = 'take.shot.framing.model_copy(update={"anchor": (0, 0)})'
TRIPOD = f'Rig(take.shot.model_copy(update=dict(framing={CENTRED})), take.subject("protagonist"), 0)'
PLANTED = {
    "black": ("renders", ".glsl", shader("vec3(sqrt(-1.0 - time))"), "one flat colour"),
    "blown": ("renders", ".glsl", shader("vec3(900.0)"), "blown out"),
    "unseen": ("renders", ".glsl", shader(card='blend = "add"', coverage=0.0), "nothing of it shows"),
    "typo": ("renders", ".glsl", shader("vec3(tiem)"), "scenes/typo.glsl:7: "),
    "still": ("moves", ".glsl", shader(RINGS.replace("time", "1.0")), "nothing moves"),
    "still-layer": ("moves", ".glsl", shader(RINGS.replace("time", "1.0"), 'blend = "add"'), "nothing moves"),
    "counting": (
        "repeats",
        ".py",
        model('take.troupe("protagonist", t, (0, len(drawn), 0))'),
        "after a later one",
    ),
    "far-sighted": (
        "repeats",
        ".py",
        model('take.troupe("protagonist", t, (0, 9 * take.signals.level(0, t + 12), 0))'),
        "within 2 s",
    ),
    "idle": ("params", ".glsl", shader(card=param(0, 1)), "`gain` changes nothing from 0 to 0.5"),
    "capped": (
        "params",
        ".glsl",
        shader(f"(1.0 + min(param.gain, 0.5)) * {RINGS}", param(0, 1)),
        "from 0.5 to 1",
    ),
    "blinding": ("params", ".glsl", shader(f"param.gain * {RINGS}", param(1, 4000)), "`gain` at 2000.5"),
    "strobe": ("flash", ".glsl", shader(f"{RINGS} * 2.0 * step(0.5, fract(beats))"), "flashes 3.5 times"),
    "pumping": ("flash", ".glsl", shader(f"{RINGS} * 2.0 * level.x"), "flashes 4"),
    "blasting": ("flash", ".glsl", shader(f"{RINGS} * 2.0 * kick.struck", 'consumes = ["parts"]'), "flashes"),
    "metering": (
        "flash",
        ".glsl",
        shader(f"{RINGS} * 2.0 * step(0.7, spectrum(0.45))", 'consumes = ["spectrum"]'),
        "flashes",
    ),
    "fixed": ("framing", ".glsl", shader(RINGS.replace("at.p", "at.frame")), "shift or scale"),
    "unscaled": (
        "framing",
        ".glsl",
        shader(RINGS.replace("at.p", "at.frame - framing_shift")),
        "framing's scale:",
    ),
    "tripod": ("framing", ".py", model(rig=TRIPOD), "framing's shift:"),
    "in-pixels": (
        "resolution",
        ".glsl",
        shader("vec3(0.02 + exp(-length(at.p) / (25.0 * at.pixel)))"),
        "another picture",
    ),
    "crowded": ("budget", ".py", model(CROWD), "triangles"),
    "chatty": ("budget", ".py", model('take.troupe("protagonist", t, (0, 0, 0), level=2) * 60'), "draws"),
    "slow": ("budget", ".glsl", shader(), "10.0 times the time of assembly"),
    "jumpy": (
        "lint",
        ".glsl",
        shader(card=param(0, 1, ', rate = true, drive = "hit.low"')),
        "scenes/jumpy.glsl:5: the rate `gain`",
    ),
    "miscast": (
        "lint",
        ".py",
        model(roles='"dragon"'),
        "scenes/miscast.py:3: there is no role or actor called 'dragon'",
    ),
}


@pytest.mark.parametrize("name", PLANTED)
def test_a_fault_planted_in_a_scene_fails_its_line(check, name):
    line, suffix, text, words = PLANTED[name]
    report = check({f"scenes/{name}{suffix}": text}, [line])
    assert not report.passed
    assert words in faults_of(report)[line]
    assert faults_of(report)[line].startswith(f"scenes/{name}{suffix}:")


def test_without_a_fault_the_same_scene_passes_and_its_copy_is_caught(check):
    assert faults_of(check({"scenes/rings.glsl": shader()}, company=["solo"])) == {}
    copy = check({"scenes/copy.glsl": shader(f"1.05 * {RINGS}")}, ["differs"], company=["solo"])
    assert "it looks like rings" in faults_of(copy)["differs"]


def test_each_trait_and_input_counts_only_if_it_is_read(check):
    traits = ["angular", "pace"]
    reads = {
        "low": "level.x", "mid": "accent.y", "high": "hit.z", "beat": "fract(beats)", "tension": "tension",
        "lattice": "float(lattice)", "ink": "400.0 * line_weight", "waveform": "waveform(1.0).x",
        "parts": "kick.struck", "spectrum": "spectrum(0.3)",
        "field": "9.0 * assembly_distance(vec3(0.3, at.p))",
    }  # fmt: skip
    card = f"traits = {json.dumps(traits)}\nconsumes = {json.dumps(list(reads))}"
    deaf = faults_of(check({"scenes/deaf.glsl": shader(card=card)}, ["answers"]))["answers"]
    assert [name for name in (*traits, *reads) if f"`{name}` is declared" not in deaf] == []
    light = RINGS.replace("time", f"({' + '.join(reads.values())} + trait.angular + trait.pace)")
    assert faults_of(check({"scenes/keen.glsl": shader(light, card)}, ["answers"])) == {}


@pytest.mark.slow
@pytest.mark.parametrize("read", ["lead.pitch", "fract(tom.count)", "music.minor_key", "music.fill"])
def test_any_one_of_the_parts_counts_as_reading_them(check, read):
    keen = shader(RINGS.replace("time", read), 'consumes = ["parts"]')
    assert check({"scenes/keen.glsl": keen}, ["answers"]).passed


@pytest.mark.slow
def test_the_whole_frame_may_follow_the_accents_of_a_blast_beat(check):
    pumping = shader(f"{RINGS} * 2.0 * max(accent.x, accent.y)")
    assert check({"scenes/pumping.glsl": pumping}, ["flash"]).passed


@pytest.mark.parametrize(
    ("name", "light"),
    [("depth", "vec3(9.0 / scene_depth(at.uv))"), ("previous", f"{RINGS} + previous(at.uv)")],
)
def test_what_lies_beneath_counts_only_if_it_is_read(check, name, light):
    card = f'consumes = ["{name}"]'
    assert check({"scenes/keen.glsl": shader(light, card)}, ["answers"]).passed
    assert not check({"scenes/deaf.glsl": shader(card=card)}, ["answers"]).passed


@pytest.mark.parametrize(
    ("line", "text", "words"),
    [
        ("renders", actor().replace("GLOW", "BODY"), "nothing glows"),
        ("moves", actor(rig=""), "never move"),
        ("repeats", actor(size="(1, 1, 2 + np.random.rand())"), "another body"),
        ("differs", actor(size="(0.5, 0.5, 3.01)"), "looks like sound/plain"),
        ("answers", actor(rig='slide("box", (0, 0, 0), "low", 1.0)'), "on `low` moves nothing"),
        ("budget", actor(copies=110), "1,320 triangles at level 2"),
    ],
)
def test_a_fault_planted_in_an_actor_fails_its_line(check, line, text, words):
    assert words in faults_of(check({"actors/faulty.py": text, "actors/sound.py": actor()}, [line]))[line]
    assert line == "differs" or check({}, [line], name="sound").passed


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("mediump float x = 1.0;", "mediump"),
        ("float x = iDate.w;", "real clock"),
        ("uniform float u_time;", "nothing sets"),
        ("uniform float sky;", "nothing sets the uniform sky"),
        ("uniform highp float time, colour;", "nothing sets the uniform colour"),
        ("uniform vec3 sky_colour, ramp_colours[5]; uniform float aperture;", None),
        ("float x = sin(time * kick.struck);", "jump"),
        ("float spectrum = 2.0, x = sin(time * spectrum);", None),
        ("float x = hash(at.uv + time);", "new in every frame"),
        ("float t = 2.0 * song_time, x = rand(vec2(t, 1.0));", "new in every frame"),
        ("vec3 x = cell_noise(ivec2(at.uv * 900.0) + int(time * 60.0));", "new in every frame"),
        ("float x = fract(sin(dot(at.uv, vec2(12.9, 78.2)) + time) * 43758.5);", "new in every frame"),
        ("float x = sin(time * (1.0 + level.x));", "jump"),
        ("float speed = mix(1.0, 2.0, hit.y); float x = speed * beats;", "jump"),
        ("float x = param.driven * phase.spin;", "jump"),
        ("float x = sin(time) * level.x + fract(steps) * accent.x + (steps - floor(steps)) * hit.x;", None),
        (
            "vec2 p = at.p + time; vec3 x = cell_noise(ivec2(floor(p))) + hash(p - fract(p));",
            None,
        ),
        ("float x = hash(floor(steps));", None),
        ("float x = 1.0; // mediump hash(time)", None),
    ],
)
def test_shader_lint_names_the_line(code, words):
    text = f"/* two\nlines */ float hash(vec2 p) {{ return p.x; }}\nvoid main() {{\n{code}\n}}\n"
    assert [(line, words in fault) for line, fault in lint_glsl(text, ["driven"], ["parts"])] == [
        (4, True)
    ] * bool(words)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("now()", "real clock"),
        ("dt.datetime.now()", "real clock"),
        ("random.random()", "run to run"),
        ("np.random.default_rng()", "run to run"),
        ("hash('comet')", "run to run"),
        ("rng.uniform(f'x {t}')", "new in every frame"),
        ("rng.field('x', index, int(30 * t))", "new in every frame"),
        ("2 * t * take.signals.level(LOW, t)", "jump"),
        ("take.troupe('chorsu', t, at)", "the nearest is chorus"),
        ("np.random.default_rng(7), random.Random(7), rng.field('x', t // 4), rng.uniform('x') * t", None),
        ("np.sin(t) * take.signals.level(LOW, t), take.troupe('chorus', t, at)", None),
    ],
)
def test_python_lint_names_the_line(code, words):
    text = f"import random, datetime as dt\nfrom time import time as now\n{code}\n".encode()
    assert [(line, words in fault) for line, fault in lint_python(text, [], ["chorus"])] == [
        (3, True)
    ] * bool(words)


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    """With only one scene of ours for company."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("songstage.pipeline.authoring.catalog.scene_names", lambda: ["activity-line"])
    monkeypatch.setattr("songstage.pipeline.authoring.catalog.LOCATION_FILES", {})
    (tmp_path / "scenes").mkdir()
    allow(tmp_path)
    return tmp_path


def test_the_command_prints_each_fault_and_fails(songstage, own_folder):
    (own_folder / "scenes/noise.glsl").write_text("// A helper.\nmediump float noise;\n")
    (own_folder / "scenes/bad.glsl").write_text('#include "noise.glsl"\n' + shader("vec3(tiem)"))
    printed = songstage("check", "bad")
    assert printed.status == 1
    assert "renders: scenes/bad.glsl:8: " in printed.out
    assert "lint: scenes/noise.glsl:2: mediump" in printed.out
    (report,) = json.loads(songstage("check", "scenes/bad.glsl", "--json").out)
    assert (report["passed"], list(report["lines"])) == (False, list(LINES))
    assert "the nearest is bad" in songstage("check", "bda").err


def test_the_gallery_shows_every_world_and_measures_what_can_be_a_ground(songstage, own_folder, monkeypatch):
    from songstage.engine.scenes.sources import SHIPPED
    from songstage.pipeline.film.plugin_scenes import plugin_card

    monkeypatch.setattr("songstage.pipeline.cli.commands.gallery.SIZE", (240, 240))
    monkeypatch.setattr("songstage.pipeline.cli.commands.gallery.WORLDS", ["haze", "poster"])
    veil = shader(coverage=0.5).replace("A test.", "<script>alert(1)</script>")
    (own_folder / "scenes/veil.glsl").write_text(veil)
    (own_folder / "scenes/bad.glsl").write_text(shader("vec3(tiem)"))
    shipped = (SHIPPED / "scenes/coverage.json").stat().st_mtime_ns
    assert plugin_card("veil", Plugins(own_folder)).ground
    printed = songstage("gallery")
    assert (printed.status, "scenes/bad.glsl:7: " in printed.err) == (1, True)
    page = (own_folder / "gallery.html").read_text("utf-8")
    assert (page.count("<img "), "<script" in page, "&lt;script" in page) == (4, False, True)
    card = plugin_card("veil", Plugins(own_folder))
    assert (card.coverage, card.ground) == (0.5, False)
    assert (SHIPPED / "scenes/coverage.json").stat().st_mtime_ns == shipped
