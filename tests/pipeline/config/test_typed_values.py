"""Text given to `--set` stays text, and a name is suggested only if it is near."""

import shlex

import pytest

from songstage.engine.errors import UserError
from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.base.errors import nearest
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import SongParams
from songstage.pipeline.config.song_params import spelt

TEXTS = ["Track #1", "&ME", "Part 2: Return", "*NSYNC", "!!!", "[a] b", "{x}", "- 1", "~", '"Heroes"', "'Til"]
TEXTS += ["a=b", "@home", "100% | >", "Yes, No", "007"]
TEXT_KEYS = ["title", "artist", "font", "logo", "cover", "protagonist", "crowd", "kept", "scene", "world"]


def song(*sets):
    return load_params(None, Overrides(sets=sets)).songs["x"]


@pytest.mark.parametrize("text", TEXTS)
def test_a_value_for_a_text_key_is_text(text):
    own = [f"songs.x.{key}" for key in (*TEXT_KEYS, "sections.2.scene", "actors.chorus")]
    sets = [f"{key}={text}" for key in (*own, "artist", "albums.lp.artist", "albums.lp.one_cast")]
    params = load_params(None, Overrides(sets=sets))
    x, album = params.songs["x"], params.albums["lp"]
    assert {getattr(x, key) for key in TEXT_KEYS} == {text}
    assert {x.sections[2].scene, x.actors.chorus, params.artist, album.artist, album.one_cast} == {text}


def test_the_words_that_undo_a_value_and_other_kinds_of_value_still_work():
    x = song("songs.x.scene=null", "songs.x.world=auto", "songs.x.logo=none", "songs.x.kept=")
    assert x.model_dump() == SongParams().model_dump()
    x = song("songs.x.title=null", "songs.x.artist=", "songs.x.formats=[short, cover]", "songs.x.bpm=128")
    assert (x.title, x.artist, x.formats, x.bpm) == ("null", "", ("short", "cover"), 128)
    assert song("songs.x={title: 'a: b', seed: 2}").title == "a: b"
    assert load_params(None, Overrides(sets=["albums.lp.one_cast=true"])).albums["lp"].one_cast is True


@pytest.mark.parametrize("text", [*TEXTS, ""])
def test_printed_values_can_be_pasted_into_a_shell(text):
    values = {"title": text, "formats": ["short", "cover"], "colours": ["#f70", "teal"], "titles": False}
    x = song(*shlex.split(" ".join(spelt({"songs": {"x": values}}))))
    assert x.model_dump(mode="json", exclude_unset=True) == values


@pytest.mark.parametrize("line", ["title: Track #1", "title: #1 Crush", "artist: &ME", "artist: &ME  # duo"])
def test_text_that_yaml_would_cut_short_is_refused_in_the_file(tmp_path, line):
    (path := tmp_path / "params.yaml").write_text(f"songs:\n  x:\n    {line}\n    seed: 1\n")
    with pytest.raises(UserError, match=r"line 3.*quote it"):
        load_params(path, Overrides())
    path.write_text("artist: &us Us # 2 of us\nsongs:\n  x:\n    title: 'Track #1' #1\n    artist: *us\n")
    x = load_params(path, Overrides()).songs["x"]
    assert (x.title, x.artist) == ("Track #1", "Us")


@pytest.mark.parametrize("key", ["stems", "songs.x.drums", "songs.a-long-name.tempo", "gate.variety.zzz"])
def test_no_key_is_suggested_for_a_word_that_is_nowhere_near(key):
    with pytest.raises(UserError, match=f"{key} is not a param$"):
        load_params(None, Overrides(sets=[f"{key}=1"]))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("asembly", "assembly"), ("ASSEMBLY", "assembly"), ("rfit", "rift"), ("proc", "procession")),
        *(("rose", "rose-window"), ("rosewindow", "rose-window"), ("my-album/intor", "my-album/intro")),
        *(("stems", None), ("x", None), ("", None), ("rain", None), ("my-album/end", None)),
    ],
)
def test_only_a_near_name_is_suggested(typed, meant):
    names = ["assembly", "rift", "procession", "rose-window", "titles", "my-album/intro", "y"]
    assert nearest(typed, names) == (f"; the nearest is {meant}" if meant else "")


def test_only_a_near_command_or_option_is_suggested(songstage):
    assert songstage("stems").err == "error: No such command 'stems'.\n"
    assert songstage("plan", "--stems").err == "error: No such option: --stems\n"
    songstage("biuld").refused("the nearest is build")
    songstage("plan", "--sede").refused("--seed")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("render:\n\tfps: 3", "line 2 is indented with a tab"),
        ("seed:\xa03\nmotion: calm", "line 1 has a no-break space"),
        ("```yaml\nseed: 3\n```", "line 1 is a Markdown fence"),
    ],
)
def test_a_fault_of_pasted_text_is_named(tmp_path, text, words):
    (path := tmp_path / "params.yaml").write_text(text, "utf-8")
    with pytest.raises(UserError, match=words):
        load_params(path, Overrides())
