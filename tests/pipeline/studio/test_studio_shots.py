"""Editing single shots, in a real browser."""

import re
from itertools import pairwise

import pytest
from mastering import remastered
from melody import RATE, save, tune
from playwright.sync_api import expect
from studio_client import PARAMS, empty_bank, opened, running_studio

from songstage.pipeline.base.files import write_bytes

# One cheap scene, so that pictures take little time.
CHEAP = PARAMS.replace("songs:", "scene: assembly\nlayers: []\nsongs:")


@pytest.fixture(scope="module")
def running(tmp_path_factory, write_song):
    root = empty_bank(tmp_path_factory.mktemp("studio") / "bank")
    write_song(root / "data/songs/a.wav", seconds=24)
    with running_studio(root) as studio:
        yield studio


class Editor:
    def __init__(self, page, studio):
        self.page, self.studio = page, studio

    def outline(self):
        return self.studio.get("outline", song="a").json()

    def shots(self):
        return {shot["id"]: shot for shot in self.outline()["shots"]}

    def longest(self):
        """The longest shot that has another before it in its section, and that other."""
        shots = self.outline()["shots"]
        pairs = [(b, a) for a, b in pairwise(shots) if a["section"] == b["section"]]
        return max(pairs, key=lambda pair: min(shot["end"] - shot["start"] for shot in pair))

    def tile(self, name):
        return self.page.get_by_role("button", name=f"Shot {name}:")

    def saved(self, label):
        """Waits until the page shows the film after the edit of this name."""
        expect(self.page.locator("#undo")).to_have_accessible_name(f"Undo: {label}")
        expect(self.page.locator(".screen")).to_have_attribute("aria-busy", "false")

    def press(self, key, label):
        self.page.keyboard.press(key)
        self.saved(label)

    def drag(self, handle, right, down=0):
        box, mouse = handle.bounding_box(), self.page.mouse
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + right, y + down, steps=3)
        mouse.up()

    def stop_pictures(self):
        self.page.route(re.compile(r"/(frame|thumbnail)\?"), lambda route: route.abort())

    def undo(self, steps):
        for _ in range(steps):
            with self.page.expect_response(re.compile("/undo")):
                self.page.keyboard.press("Control+z")
        assert (self.studio.root / "params.yaml").read_text() == CHEAP


@pytest.fixture
def editor(browser, running):
    write_bytes(running.root / "params.yaml", CHEAP.encode())
    running.get("state")
    with opened(browser, running) as page:
        yield Editor(page, running)


def test_editing_a_shot_with_the_pointer(editor):
    page, plain, (shot, before) = editor.page, editor.shots(), editor.longest()
    name = shot["id"]
    editor.tile(name).click()
    expect(page.get_by_role("heading", name=f"Shot {name}")).to_be_visible()
    card = page.get_by_role("button", name="Alternative 1:")
    expect(card.locator("i")).to_have_css("background-image", re.compile("blob:"))
    promised = editor.studio.get("thumbnail", song="a", frame=shot["first"] + 2, reroll=1).body
    card.click()
    editor.saved(f"Pick alternative 1 for {name}")
    expect(card).to_have_attribute("aria-pressed", "true")
    assert editor.studio.get("thumbnail", song="a", frame=shot["first"] + 2).body == promised
    assert [it for it, now in editor.shots().items() if now["key"] != plain[it]["key"]] == [name]

    picture = page.locator("#picture")
    half = picture.bounding_box()["height"] / 2
    expect(picture).to_have_attribute("tabindex", "0")
    editor.drag(picture, 0.4 * half, 0.2 * half)
    editor.saved(f"Nudge {name}")
    assert editor.shots()[name]["nudge"] == pytest.approx([0.4, -0.2], abs=0.02)

    editor.stop_pictures()
    beat = editor.tile(name).bounding_box()["width"] / (shot["end"] - shot["start"]) / 2
    editor.drag(page.locator(f'[data-shot="{name}"] .cut'), -1.2 * beat)
    editor.saved(f"Move the cut into {name}")
    beats, shots = editor.outline()["beats"], editor.shots()
    assert shots[name]["start"] == shots[before["id"]]["end"] == beats[beats.index(shot["start"]) - 1]

    pins = {"place": "Lake", "move": "Crane", "size": "Close", "action": "Kneel", "transition": "Whip"}
    for pin, choice in pins.items():
        page.get_by_role("combobox", name=pin).select_option(choice)
        editor.saved(f"Set the {pin} of {name}")
    shown = [editor.shots()[name][key] for key in ("location", "move", "size", "action", "transition")]
    assert shown == [choice.lower() for choice in pins.values()]
    page.get_by_role("button", name="Reset shot").click()
    editor.saved(f"Reset {name}")
    assert editor.shots() == plain
    editor.undo(9)


def test_editing_a_shot_with_the_keys(editor):
    page, plain, (shot, before) = editor.page, editor.shots(), editor.longest()
    name = shot["id"]
    editor.stop_pictures()
    editor.tile(before["id"]).click()
    page.keyboard.press("ArrowDown")
    expect(editor.tile(name)).to_be_focused()

    editor.press("s", f"Split {name}")
    [part] = editor.shots().keys() - plain.keys()
    expect(editor.tile(part)).to_have_attribute("aria-current", "true")
    assert editor.shots()[part]["start"] in editor.outline()["beats"]
    editor.press("m", f"Merge {part}")
    assert editor.shots() == plain

    editor.press("<", f"Move the cut into {name}")
    editor.press("a", f"Reroll {name}")
    editor.press("l", f"Lock {name}")
    locked = editor.shots()[name]
    assert (locked["shift"], locked["reroll"], locked["locked"]) == (-1, 1, True)
    editor.press("r", f"Reroll section {shot['section']}")
    assert editor.shots()[name] == locked

    page.locator("#toggle").focus()
    page.keyboard.press("Shift+Tab")
    editor.press("ArrowUp", f"Nudge {name}")
    assert editor.shots()[name]["nudge"] == [0, 0.05]
    editor.press("m", f"Merge {name}")
    expect(editor.tile(name)).to_have_count(0)
    assert editor.shots()[before["id"]]["end"] == shot["end"]
    editor.undo(8)


def test_only_the_shots_in_view_get_a_picture(editor):
    page, shots = editor.page, editor.outline()["shots"]
    last = editor.tile(shots[-1]["id"])
    editor.stop_pictures()
    page.reload()
    expect(last.locator("i")).to_have_count(1)
    while page.get_by_role("button", name="Zoom in").is_enabled():
        page.keyboard.press("+")
    expect(last).not_to_be_in_viewport()
    expect(last.locator("i")).to_have_count(0)
    page.get_by_role("slider", name="Time").fill(str(shots[-1]["first"] + 1))
    expect(last.locator("i")).to_be_in_viewport()


@pytest.mark.slow
def test_a_new_master_keeps_a_film_whose_shots_are_edited(tmp_path):
    root = empty_bank(tmp_path / "bank")
    save(tune(), str(root / "data/songs/a.wav"))
    save(remastered(tune(), RATE, 0.3), str(tmp_path / "master.wav"))
    with running_studio(root) as studio:
        editor = Editor(None, studio)
        name = editor.longest()[0]["id"]
        studio.edit("a", {f"shots.{name}.shift": -1, f"shots.{name}.reroll": 2}).json()
        before = editor.shots()
        answer = studio.put("master.wav", (tmp_path / "master.wav").read_bytes(), kind="master", song="a")
        assert answer.json()["added"]["film"] == "kept/a.yaml"
        after = editor.shots()
        for key in ("move", "size", "scene"):
            assert {it: after[it][key] for it in after} == {it: before[it][key] for it in before}
        assert after[name]["start"] == pytest.approx(before[name]["start"] + 0.3, abs=0.012)
        studio.post("undo", song="a").json()
        assert editor.shots()[name]["start"] == pytest.approx(after[name]["start"] + 0.5, abs=0.03)
