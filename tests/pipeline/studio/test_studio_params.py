"""The studio's edits of params.yaml change what was asked, and nothing else."""

import asyncio
import re
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.config.edit import edited
from songstage.pipeline.config.load import parse_yaml
from songstage.pipeline.studio.controls import Edit, changes_for, values_of
from songstage.pipeline.studio.query import params_in
from songstage.pipeline.studio.undo import UndoStack

TEMPLATE = files("songstage.pipeline.bank.templates").joinpath("params.yaml").read_text()
SEED, WORLD = ("songs", "a", "seed"), ("songs", "a", "world")
TYPED = [
    "",
    "# only this one",
    "seed: 1 # one\nsongs: null # two\n# three",
    "\ufeff# one\r\nsongs:\r\n    a:   # two\r\n        seed: 4 # three\r\n"
    "    # four\r\n    01: {world: haze}\r\n",
    "songs: {a: {seed: 1, sections: {'2': {reroll: 1,},}}, 01: } # one\n",
    "---\nsongs:\n  a:\n    colours: # one\n    - red # two\n    # three\n    - '#00f'\n"
    "    title: >\n      A\n      B\n# four\n",
    "songs: {\n  a: {seed: 1}, # one\n  01: {} # two\n}\n",
    "songs:\n  a:\n\n  # one\n  01:\n    seed:\n# two\nseed: 3\n",
]


def leaves(data, place=()):
    if not isinstance(data, dict):
        return {} if data is None else {place: data}
    return {path: it for key, value in data.items() for path, it in leaves(value, (*place, key)).items()}


def comments(text):
    return sorted(re.findall(r"# (?:only this )?(?:one|two|three|four)", text))


keys = st.sampled_from([("seed",), ("world",), ("title",), ("colours",), ("sections", 2, "reroll")])
paths = st.builds(
    lambda slug, key: ("songs", slug, *key), st.sampled_from(["a", "01", "no", "späte/x"]), keys
)
values = st.sampled_from(
    [None, None, "7", "null", "a: b, [c] #d", "It's “so”", "夜 🌙", ["#f00", "rgb(1, 2, 3)"]]
)


@settings(max_examples=150)
@given(st.sampled_from(TYPED), st.lists(st.tuples(paths, values), min_size=1, max_size=5))
def test_edits_keep_every_other_value_and_every_comment(typed, edits):
    text, expected = typed, leaves(parse_yaml(typed, "typed"))
    for path, value in edits:
        text = edited(text, path, value)
        expected[tuple(map(str, path))] = value
    assert leaves(parse_yaml(text, "edited")) == {path: it for path, it in expected.items() if it is not None}
    assert comments(text) == comments(typed)
    assert "\r\n" not in typed or text.count("\n") == text.count("\r\n")


def test_a_new_banks_params_gain_just_the_lines_and_lose_them_again():
    path = ("songs", "a", "sections", 2, "reroll")
    text = edited(TEMPLATE, path, 1)
    assert text.replace("  a:\n    sections:\n      2:\n        reroll: 1\n", "") == TEMPLATE != text
    assert edited(text, path, None) == TEMPLATE


class Desk:
    """A history of a params.yaml that the test may write to as well."""

    def __init__(self, root):
        self.file, self.history = root / "params.yaml", UndoStack(Bank(root))
        self.file.write_text("seed: 0 # mine\n")

    def edit(self, changes, meanwhile=lambda: None):
        async def check(_):
            meanwhile()

        asyncio.run(self.history.edit("An edit", "a", changes, check))

    def replace(self, old, new):
        self.file.write_text(self.file.read_text().replace(old, new))


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def test_undo_and_redo_give_back_the_very_bytes(desk):
    desk.file.chmod(0o600)
    before = desk.file.read_bytes()
    desk.edit({SEED: 3, WORLD: "haze"})
    after = desk.file.read_bytes()
    asyncio.run(desk.history.undo())
    assert desk.file.read_bytes() == before != after
    asyncio.run(desk.history.redo())
    assert desk.file.read_bytes() == after
    assert desk.file.stat().st_mode & 0o077 == 0


def test_an_editors_save_outlives_an_edit_under_way_and_its_undo(desk):
    desk.edit({SEED: 3}, meanwhile=lambda: desk.replace("seed: 0", "seed: 5"))
    assert desk.file.read_text() == "seed: 5 # mine\nsongs:\n  a:\n    seed: 3\n"
    desk.replace("mine", "still mine")
    asyncio.run(desk.history.undo())
    assert desk.file.read_text() == "seed: 5 # still mine\nsongs:\n"


def test_undo_leaves_a_value_that_an_editor_has_since_changed(desk):
    desk.edit({SEED: 3})
    desk.replace("seed: 3", "seed: 9")
    with pytest.raises(UserError, match="since been changed"):
        asyncio.run(desk.history.undo())
    assert "seed: 9" in desk.file.read_text()


@pytest.mark.parametrize(
    ("text", "value", "cause"),
    [
        (b"seed: 0\n", "many", "valid integer"),
        (b"seed: [\n", 1, "not valid YAML"),
        (b"songs:\n  b: &both {seed: 2}\n  a: *both\n", 1, "anchor"),
        ("seed: 0\n".encode("utf-16"), 1, "UTF-8"),
    ],
)
def test_what_cannot_be_saved_rightly_is_not_saved(desk, text, value, cause):
    desk.file.write_bytes(text)
    with pytest.raises(UserError, match=cause):
        desk.edit({SEED: value})
    assert desk.file.read_bytes() == text


@pytest.mark.parametrize("everywhere", [False, True])
@pytest.mark.parametrize("world", [None, "haze", "poster", "eclipse"])
def test_a_song_ends_up_with_what_was_chosen_whatever_it_inherits(desk, world, everywhere):
    desk.file.write_text("world: haze\nalbums: {lp: {world: poster}}\nsongs: {lp/a: {world: gallery}}\n")
    edit = Edit(label="", values={"world": world}, everywhere=everywhere)
    desk.edit(changes_for(edit, params_in(desk.file.read_bytes()), "lp/a", Bank(desk.file.parent)))
    params = params_in(desk.file.read_bytes())
    assert values_of(params, "lp/a")["world"] == world
    assert values_of(params, "b")["world"] == (world if everywhere else "haze")
