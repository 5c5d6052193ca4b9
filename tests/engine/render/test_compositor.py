"""Layers, blends, feedback and the shader contract, on scenes small enough to work out by hand."""

import io
import re
from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from manual import page_text
from PIL import Image
from staging import climax_take, identity_of, middle, song, takes_of

from songstage.engine.audio.signals import Signals
from songstage.engine.direction.shot import Layer
from songstage.engine.errors import UserError
from songstage.engine.look.identify import restyled
from songstage.engine.look.theme import Theme
from songstage.engine.render.device import open_device
from songstage.engine.render.glsl import Listing, first_compile_error
from songstage.engine.render.renderer import Renderer
from songstage.engine.scenes import runs
from songstage.engine.scenes.catalog import card_named
from songstage.engine.scenes.shader_cards import COVERAGE
from songstage.engine.scenes.sources import Sources
from songstage.engine.scenes.stack import backdrop_lighting, layers_in
from songstage.engine.scenes.take import SIGNAL_MARGIN
from songstage.engine.text.inks import inks_over

SIZE, FPS = (256, 240), Fraction(10)
GREY = 'grey = { range = [0, 1], default = 0.5, about = "" }'


def shader(body, card="", before=""):
    head = f'/* card\nfamily = "minimal"\nabout = ""\n{card}\n*/\n{before}\n'
    return f"{head}vec4 scene(Point at) {{\n{body}\n}}".encode()


def png(colour):
    Image.new("RGB", (2, 2), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


OWN = {
    "scenes/flat.glsl": shader("return vec4(vec3(param.grey * param.grey), 1.0);", f"[params]\n{GREY}"),
    "scenes/disc.glsl": shader("return vec4(1.0, 0.0, 1.0, cover(length(at.p) - 0.3, at.pixel));"),
    "scenes/near.glsl": shader(
        "return vec4(0.0, 1.0, 0.0, scene_depth(at.uv) < 1e3);", 'consumes = ["depth"]'
    ),
    "scenes/comet.glsl": shader(
        "return vec4(vec3(0.6 * step(length(at.frame - cos(song_time * vec2(2, 3))), 0.3)), 1.0);"
    ),
    "scenes/echo.glsl": shader(
        "return vec4(previous(at.uv + 0.02), 1.0);", 'consumes = ["previous"]\nblend = "add"\nsettle = 0.5'
    ),
    "scenes/paper.glsl": shader("return read(grain, at.uv);", 'textures = { grain = "paper.png" }'),
    "scenes/paper.png": png((0, 0, 128)),
    "scenes/broken.glsl": shader("return vec4(sqrt(-opacity), 0.0, 0.0, 1.0);"),
    "scenes/pane.glsl": b"""/* card
kind = "particles"\nfamily = "overlay"\nabout = ""\ncount = 1
[params]\ndepth = { range = [0, 3], default = 1, about = "" }\n*/
Particle particle(int index) {
    return Particle(-eye * subject_radius * param.depth, vec3(0.0), 9.0, vec3(0.0, 1.0, 0.0), 1.0);
}""",
}


@pytest.fixture(scope="module")
def renderer():
    device = open_device()
    yield Renderer(device, SIZE, "draft")
    assert device.context.error == "GL_NO_ERROR"
    device.context.release()


@cache
def plain_take(world):
    abstract = Theme(tags={"abstract": 1.8})  # such a lead stays on its mark, where a figure would dance
    takes = takes_of(restyled(identity_of(1, theme=abstract), world, ()), scene="assembly")
    return next(take for take in takes if take.shot.size == "medium" and take.shot.section == 1)


def stacked(scene, *layers, own=OWN, world="poster", **changes):
    """In a printed world by default, which has neither bloom nor vignette."""
    take = plain_take(world)
    shot = take.shot.showing(scene).model_copy(update={"layers": layers, **changes})
    return replace(take, shot=shot, sources=Sources(own))


def drawn(renderer, take, frame=None):
    renderer.draw(take, middle(take.shot) if frame is None else float(frame / FPS), float(1 / FPS))
    return renderer.rgb().astype(float)


def tone(picture):
    """The root of the mean light, which is what the blends work on."""
    return np.sqrt(((picture.mean() / 255 + 0.055) / 1.055) ** 2.4)


def share_of(picture, channel):
    return np.mean(2 * picture[..., channel] - picture.sum(axis=2) > 100)


@pytest.mark.parametrize(
    ("blend", "over", "opacity", "expected"),
    [
        ("normal", 0.6, 1, 0.6),
        ("add", 0.3, 1, 0.5),
        ("add", 0.6, 0.25, 0.5),
        ("screen", 0.5, 1, 0.7),
        ("multiply", 0.75, 1, 0.3),
        ("overlay", 0.75, 1, 0.6),
        ("soft-light", 0.75, 1, 0.52),
        ("luma-key", 0.05, 1, 0.4),
        ("luma-key", 0.7, 1, 0.7),
    ],
)
def test_each_blend_does_its_sum(renderer, blend, over, opacity, expected):
    layer = Layer(scene="flat", blend=blend, opacity=opacity, params={"grey": over})
    take = stacked("flat", layer, params={"grey": 0.4})
    assert tone(drawn(renderer, take)) == pytest.approx(expected, abs=0.004)


def test_by_depth_model_layers_hide_each_other_whichever_is_on_top(renderer):
    def merged(first, second, blend):
        return drawn(renderer, stacked("flat", Layer(scene=first), Layer(scene=second, blend=blend)))

    together = merged("assembly", "solo", "depth")
    assert np.mean(together != merged("solo", "assembly", "depth")) < 0.002
    assert np.array_equal(together, drawn(renderer, stacked("flat", Layer(scene="assembly"))))
    assert np.mean(merged("solo", "assembly", "normal") != drawn(renderer, stacked("flat"))) > 0.05


def test_a_model_layer_brings_its_bodies_and_not_its_sky(renderer):
    bare = drawn(renderer, stacked("flat"))
    solid, faint = (
        np.abs(drawn(renderer, stacked("flat", Layer(scene="solo", opacity=opacity))) - bare).max(axis=2)
        for opacity in (1, 0.3)
    )
    assert 0.02 < np.mean(solid > 0) < 0.4
    assert 0.1 < faint.sum() / solid.sum() < 0.6


def test_layers_share_a_camera_and_read_the_depth_beneath(renderer):
    body = drawn(renderer, stacked("flat", Layer(scene="solo"), Layer(scene="near")))[..., 1] > 200
    disc = drawn(renderer, stacked("flat", Layer(scene="solo"), Layer(scene="disc")))[..., 1] < 9
    assert np.argwhere(body)[:, 1].mean() == pytest.approx(np.argwhere(disc)[:, 1].mean(), abs=12)
    assert abs(np.argwhere(disc)[:, 1].mean() - SIZE[0] / 2) > 15
    assert share_of(drawn(renderer, stacked("flat", Layer(scene="near"))), 1) == 0
    assert share_of(drawn(renderer, stacked("solo", Layer(scene="near"))), 1) > body.mean() + 0.1  # the floor


def test_bodies_hide_the_particles_behind_them(renderer):
    def greened(depth, *beneath):
        pane = Layer(scene="pane", params={"depth": depth})
        before, after = (drawn(renderer, stacked("flat", *beneath, *last)) for last in ((), (pane,)))
        return np.count_nonzero(before[..., 0] - after[..., 0] > 10)

    solo = Layer(scene="solo")
    assert greened(1.6, solo) < 0.5 * min(greened(0.5, solo), greened(1.6))


def test_a_ground_is_what_covers_the_frame_and_reads_nothing_beneath(renderer):
    take = stacked("disc")
    measured = renderer.coverage(take, middle(take.shot), 0.1)
    assert measured == pytest.approx(np.mean(renderer.rgb()[..., 1] < 9), abs=0.004)
    coverages = f'{{"disc": {measured}, "flat": 1, "near": 1, "echo": 1}}'.encode()
    sources = Sources(OWN | {COVERAGE: coverages})
    assert [name for name in ("disc", "flat", "near", "echo") if card_named(name, sources).ground] == ["flat"]
    assert [card.name for card, _ in layers_in(take.shot, sources)] == ["solo", "disc"]


def test_a_layer_at_no_opacity_is_not_drawn(renderer):
    unseen = stacked("solo", Layer(scene="echo", opacity=0))
    assert [card.name for card, _ in layers_in(unseen.shot, unseen.sources)] == ["solo"]


def test_textures_are_read_and_a_nan_is_black(renderer):
    assert drawn(renderer, stacked("paper")).mean(axis=(0, 1)) == pytest.approx((0, 0, 188), abs=1)
    assert drawn(renderer, stacked("broken", world="nocturne")).max() <= 1


LINGERING = [
    {"trails": 0.6},
    {"motion_blur": 0.6},
    {"layers": (Layer(scene="echo", blend="add"),), "trails": 2},
]


@pytest.mark.parametrize("changes", LINGERING)
def test_feedback_is_pure_and_its_joins_do_not_show(renderer, monkeypatch, changes):
    monkeypatch.setattr(runs, "LONGEST_RUN", 1)
    take = stacked("comet", world="cyanotype", **changes)
    cut = round(take.shot.start * FPS)
    frames = range(cut, cut + 22)
    assert len({runs.first_drawn(take.shot, frame, FPS, 0.5) for frame in frames}) == 3
    video = [drawn(renderer, take, frame) for frame in frames]
    for index in (21, 3, 12):
        assert np.array_equal(drawn(renderer, replace(take), cut + index), video[index])
    plain = stacked("comet", world="cyanotype")
    assert np.abs(drawn(renderer, plain, cut) - video[0]).max() <= 1  # nothing comes across the cut
    assert max(np.abs(drawn(renderer, plain, frame) - video[frame - cut]).max() for frame in frames[1:]) > 30

    monkeypatch.setattr(runs, "LONGEST_RUN", 1000)
    straight = replace(take)
    assert max(np.abs(drawn(renderer, straight, frame) - video[frame - cut]).max() for frame in frames) <= 1


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"x.glsl": shader("return nothing;")}, "x.glsl:8: .*nothing"),
        ({"x.glsl": b"\xef\xbb\xbf" + shader("// \xe9\nreturn 1 +;").replace(b"\n", b"\r\n")}, "x.glsl:9: "),
        ({"x.glsl": shader("", before='#include "lib/a.glsl"')}, "x.glsl:6: there is no file lib/a.glsl"),
        (
            {
                "x.glsl": shader("return f();", before='#include "lib/a.glsl"'),
                "lib/a.glsl": b'#if 0\n#include "land.glsl"\n#endif\n#include "b.glsl"',
                "lib/b.glsl": b"\n\nvec4 f() { return missing; }",
            },
            "lib/b.glsl:3: .*missing",
        ),
        ({"x.glsl": b"vec4 scene(Point at) {}"}, "x.glsl:1: it has no card"),
        ({"x.glsl": shader("", "\nsize = = 2")}, "x.glsl:5: in its card"),
        ({"x.glsl": shader("", "\nsize = 2")}, "x.glsl:5: size: "),
        ({"x.glsl": shader("", f"[params]\n{GREY.replace('0.5', '7')}")}, "x.glsl:5: params.grey: its range"),
        ({"x.glsl": shader("", 'textures = { a = "a.png" }'), "a.png": b"?"}, "a.png is damaged"),
        (
            {"x.glsl": shader("").replace(b"scene(", b"other(").replace(b"\n\n}", b"return vec4(1);}")},
            "x.glsl",
        ),
    ],
)
def test_an_error_names_its_file_and_line(renderer, files, place):
    with pytest.raises(UserError, match=f"^scenes/{place}[^\n]*$"):
        drawn(renderer, stacked("x", own={f"scenes/{name}": text for name, text in files.items()}))


@pytest.mark.parametrize(
    "log",
    [
        "0(1) : warning C7050: unset\n0(2) : error C1503: undefined variable",
        "ERROR: 0:2: undefined variable",
        "0:2(14): preprocessor error: undefined variable",
    ],
)
def test_other_drivers_complaints_are_traced_too(log):
    assert first_compile_error(log, Listing("", ("a:1", "b:7", "a:3")), "a") == "b:7: undefined variable"


def test_the_example_in_the_docs_draws_and_a_rate_does_not_jump_late_in_a_long_song(renderer):
    page = page_text("shaders.md")
    own = {"scenes/rings.glsl": re.search(r"```glsl\n(.*?)```", page, re.DOTALL)[1].encode()}
    early = stacked("rings", own=own, haste=1.0)
    curves = song()[1].curves
    late = replace(early, signals=Signals(curves | {"beat": curves["beat"] + 2**22 * 1000}))
    assert drawn(renderer, early).std() > 5
    assert np.abs(drawn(renderer, late) - drawn(renderer, early)).max() <= 1


def test_the_activity_line_is_live_flat_or_dotted(renderer):
    def line(t, loud):
        take = stacked("flat", Layer(scene="activity-line"), params={"grey": 0}, world="cyanotype")
        signals = Signals(take.signals.curves | {"level": loud * take.signals.curves["level"]})
        shot = take.shot.model_copy(update={"start": 0, "end": 12})
        window = signals.window(t - SIGNAL_MARGIN, t + SIGNAL_MARGIN)
        lit = drawn(renderer, replace(take, shot=shot, signals=window), t * FPS).max(axis=2) > 40
        return lit.any(axis=1).sum(), lit.any(axis=0)[30:120].mean()

    (tall, _), (flat, unbroken), (_, dotted) = line(8, 1), line(8, 0), line(0, 0)
    assert tall > 25 > 9 > flat
    assert 0.2 < dotted < 0.8 and unbroken == 1


def test_words_are_light_over_a_dark_scene_even_in_a_pale_world():
    def ink(scene):
        take = stacked(scene)
        return min(inks_over("ground", backdrop_lighting(take), take.identity.palette).words)

    assert ink("assembly") < 0.2 < 0.8 < min(ink("light-bed"), ink("void"))


def test_a_model_scene_reads_its_params_through_the_take():
    card = card_named(
        "flat", Sources({"scenes/flat.glsl": shader("", f"[params]\n{GREY[:-1]}, drive = 'level.low' }}")})
    )
    take = climax_take(identity_of(1), scene="assembly")
    take, t = replace(take, shot=take.shot.model_copy(update={"params": {"grey": 0.1}})), middle(take.shot)
    assert take.params(card) == {"grey": 0.1}
    assert take.params(card, t)["grey"] == pytest.approx(0.1 + 0.5 * take.signals.level(0, t))
