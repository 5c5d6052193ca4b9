from fractions import Fraction

import pytest

from songstage.engine.errors import UserError
from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.config.load import Overrides, read_params
from songstage.pipeline.config.schema import Params
from songstage.pipeline.config.song_params import changed_params


@pytest.fixture
def read(tmp_path):
    def read(text="", **overrides):
        path = tmp_path / "params.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_params(path, Overrides(**overrides))

    return read


@pytest.mark.parametrize("text", ["", "# nothing\n", "songs:\n", "songs: {}\nrender:\n", "scene: null"])
def test_unset_keys_have_the_defaults(read, text):
    params = read(text)
    assert params == Params()
    assert (params.render.size, params.render.fps, params.render.quality) == ((1920, 1080), 30, "standard")


@pytest.mark.parametrize(
    ("typed", "rate"),
    [
        ("29.97", "30000/1001"),
        ("30000/1001", "30000/1001"),
        ("23.98", "24000/1001"),
        ("'25'", "25"),
        ("12.5", "25/2"),
    ],
)
def test_frame_rates_are_exact(read, typed, rate):
    assert read(f"render: {{fps: {typed}}}").render.fps == Fraction(rate)


@pytest.mark.parametrize(
    "typed", ["640x360", "640X360", "640 x 360", "640\N{MULTIPLICATION SIGN}360", "[640, 360]"]
)
def test_sizes_as_people_type_them(read, typed):
    assert read(f"render: {{size: {typed}}}").render.size == (640, 360)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(read, encoding):
    params = read("seed: 3\r\nsongs:\r\n  cafe\N{COMBINING ACUTE ACCENT}: {seed: 4}\r\n".encode(encoding))
    assert (params.seed, params.settings("café").seed) == (3, 4)


@pytest.mark.parametrize("slug", ["01", "1999", "1e3", "0x10", "true", "2024-01-05", "album/01-intro"])
def test_a_slug_stays_as_typed(read, slug):
    assert read(f"songs:\n  {slug}: {{seed: 5}}").settings(slug).seed == 5


@pytest.mark.parametrize("number", ["1", "'1'"])
def test_section_numbers_may_be_text(read, number):
    params = read(
        f"songs: {{a: {{sections: {{{number}: {{reroll: 2}}}}}}}}", sets=["songs.a.sections.1.scene=x"]
    )
    section = params.settings("a").steering.sections[1]
    assert (section.reroll, section.scene) == (2, "x")


def test_a_song_overrides_only_what_it_names(read):
    params = read(
        "seed: 1\nmotion: calm\nrender: {fps: 24, effects: {haze: off}}\n"
        "songs: {a: {seed: 0, motion: full, bpm: 90, render: {size: 32x64, effects: {occlusion: false}}}}"
    )
    own, other = params.settings("a"), params.settings("b")
    assert (own.seed, own.steering.motion, own.corrections.bpm) == (0, "full", 90)
    assert (own.picture.size, own.picture.fps) == ((32, 64), 24)
    assert own.picture.effects.model_dump() == {"depth_of_field": True, "occlusion": False, "haze": False}
    assert (other.seed, other.steering.motion, other.picture) == (1, "calm", params.render)
    as_stamped = Params.model_validate_json(params.model_dump_json(exclude_unset=True))
    assert as_stamped.settings("a") == own


def test_set_is_an_edit_and_a_flag_also_beats_the_songs_own_value(read):
    text = "songs: {a: &shared {seed: 7}, b: *shared}"
    assert read(text, sets=["seed=1"]).settings("a").seed == 7
    assert read(text, flags=[("seed", "1")]).settings("a").seed == 1
    assert read(text, sets=["songs.a.seed=1"]).settings("b").seed == 7
    assert read(sets=["songs.a.section_times=[10, 20.5]"]).settings("a").corrections.section_times == (
        10,
        20.5,
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("sede: 1", "sede is not a param; the nearest is seed"),
        ("fps: 24", "the nearest is render.fps"),
        ("bpm: 128", "songs.SLUG.bpm"),
        ("songs: {a: {section_times: '10, 20'}}", "songs.a.section_times should be a list"),
        ("render: {qualty: draft}", "the nearest is render.quality"),
        ("songs: {a: {meter: 3}}", "the nearest is songs.a.metre"),
        ("songs: {a: {sections: {2: {rerol: 1}}}}", "the nearest is songs.a.sections.2.reroll"),
        ("songs: {a: {sections: {two: {reroll: 1}}}}", "songs.a.sections.two should be a valid integer"),
        ("render: {quality: best}", "render.quality should be 'draft', 'standard' or 'final', not 'best'"),
        ("render: {size: 8194x100}", "8192"),
        ("render: {size: 641x360}", "640x360"),
        ("render: {size: 720p}", "WIDTHxHEIGHT"),
        ("render: {fps: 121}", "120"),
        ("render: {fps: 30/0}", "render.fps"),
        ("render: 5", "render should hold keys and values"),
        ("seed: 1.5", "seed should be a valid integer"),
        ("gate: {flash: {max_per_second: 4}}", "less than or equal to 3"),
        ("seed: 1\nseed: 2", "line 2: found duplicate key"),
        ("render:\n\tfps: 3", "line 2"),
        ("colours: #ff7a00", "quote it"),
        ("colours: [teal, #f70]", "quote it"),
        ("colours:\n  - teal\n  - #ff7a00", "quote it"),
        ("colours: [tael]", "colours should be cover, song, or CSS colours"),
        ("colours: [red, tan, blue, pink]", "1 to 3 colours"),
        ("colors: red", "the nearest is colours"),
        ("intensity: 11", "intensity should be less than or equal to 1"),
        ("one_cast: true", "albums.FOLDER.one_cast"),
        ("albums: {a: {title: b}}", "songs.SLUG.title"),
        ("albums: {a: {wrold: b}}", "the nearest is albums.a.world"),
        ("formats: [vhs]", "'youtube', 'short'"),
        ("- seed", "should hold keys and values"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(read, text, words):
    with pytest.raises(UserError) as caught:
        read(text)
    assert words in str(caught.value)
    assert "\n" not in str(caught.value)


def test_the_nearest_layer_wins_key_by_key(read):
    params = read(
        "world: haze\nartist: Us\nscenes: {avoid: [x, y]}\nshort: {seconds: 30}\nlogo: a.png\n"
        "albums:\n  lp: {world: poster, intensity: 0.8, render: {fps: 24}}\n  lp/cd2: {director: kinetic}\n"
        "songs:\n  lp/cd2/a: {world: auto, title: 1999, scenes: {use: x}, short: {start: '1:05'}, logo: none}"
    )
    own, sibling, outsider = map(params.settings, ("lp/cd2/a", "lp/b", "lp2/c"))
    assert [each.look.world for each in (own, sibling, outsider)] == [None, "poster", "haze"]
    assert (own.steering.director, own.steering.intensity, own.picture.fps) == ("kinetic", 0.8, 24)
    assert own.steering.scenes.model_dump() == {"use": ("x",), "avoid": ("y",), "add": ()}
    assert (own.lettering.title, own.lettering.artist, own.lettering.logo) == ("1999", "Us", None)
    assert own.release.short.model_dump() == {"start": 65, "seconds": 30}
    assert Params.model_validate_json(params.model_dump_json(exclude_unset=True)).settings("lp/cd2/a") == own


def test_one_cast_goes_by_the_albums_name_and_seed(read):
    text = "albums: {lp: {one_cast: true, seed: 2}, lp/bonus: {one_cast: no}, ep: {one_cast: lp}}\n"
    params = read(text + "seed: 2\nsongs: {lp/a: {seed: 9}}")
    assert params.settings("lp/a").company == params.settings("ep/b").company is not None
    assert params.settings("lp/bonus/c").company is None
    assert read(text, flags=[("seed", "5")]).settings("lp/a").seed == 5


@pytest.mark.parametrize(
    "typed", ["[teal, '#ff7a00']", "'teal, #ff7a00'", "\n  - teal\n  - '#ff7a00'  # add"]
)
def test_colours_as_people_type_them(read, typed):
    assert read(f"colours: {typed}").colours == ("teal", "#ff7a00")
    assert read(sets=["colours=[teal, #ff7a00]"]).colours == ("teal", "#ff7a00")


def test_a_story_and_the_edits_to_a_shot_are_spelt_as_they_are_set():
    sets = ("story=none", "shots.b1.move=crane", "shots.b1.split=2,3", "shots.b9-3.lock=false")
    params = read_params(None, Overrides(sets=tuple(f"songs.a.{it}" for it in sets)))
    spelt = changed_params(params.settings("a").model_dump(mode="json"))
    assert spelt == "story=none shots.b1.move=crane shots.b1.split='[2, 3]' shots.b9-3.lock=false"
