"""The studio in a real browser."""

import re

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from studio_client import PARAMS, empty_bank, opened, running_studio

from songstage.pipeline.base.files import write_bytes

NAME = "<img src=x onerror=alert(1)> & Söng"
SLUG = "img-src-x-onerror-alert-1-söng"

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
# A hidden page gets no animation frames. What it asks for from then on is noted in `asked`.
HIDE = """() => {
  const plain = fetch;
  Object.assign(window, { asked: [], answers: [] });
  window.fetch = (address, options) => {
    asked.push(address);
    answers.push(plain(address, options));
    return answers.at(-1);
  };
  window.requestAnimationFrame = () => {};
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def studio(tmp_path):
    with running_studio(empty_bank(tmp_path / "bank")) as running:
        yield running


@pytest.fixture
def page(browser, studio):
    with opened(browser, studio) as page:
        yield page


def tab_to(page, control):
    """Reaches `control` by the keyboard alone."""
    expect(control).to_be_visible()
    for _ in range(60):
        if control.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def press(page, control):
    tab_to(page, control)
    assert control.evaluate("element => getComputedStyle(element).outlineStyle") == "solid"
    page.keyboard.press("Enter")


def test_from_an_empty_bank_to_a_downloaded_video_with_a_rerolled_section(
    page, studio, write_song, songstage, monkeypatch, tmp_path
):
    song = write_song(tmp_path / "song.wav", seconds=5)
    button, params = lambda name: page.get_by_role("button", name=name), studio.root / "params.yaml"
    expect(page.get_by_role("heading", name="Drop a song here")).to_be_visible()
    page.evaluate(DROP, ["notes.txt", "no music"])
    expect(page.get_by_text("notes.txt is not a song")).to_be_visible()
    page.keyboard.press("Escape")
    with page.expect_file_chooser() as chooser:
        press(page, button("Choose songs"))
    chooser.value.set_files({"name": f"{NAME}.wav", "mimeType": "audio/wav", "buffer": song.read_bytes()})
    expect(page.get_by_role("heading", name=NAME)).to_be_visible()

    picture = page.locator("#picture")
    expect(picture).to_have_attribute("data-frame", "0")
    tab_to(page, page.get_by_role("slider", name="Time"))
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", ".", ".", ","):
        page.keyboard.press(key)
    expect(picture).to_have_attribute("data-frame", "31")

    page.get_by_role("tab", name="Section").click()
    press(page, button("Reroll"))
    expect(button(re.compile("^Section 0, .*rerolled"))).to_be_visible()
    page.keyboard.press("Control+z")
    expect(page.get_by_text("Undone: Reroll section 0")).to_be_visible()
    assert params.read_text() == PARAMS
    page.keyboard.press("Control+Shift+z")
    expect(page.get_by_text("Redone: Reroll section 0")).to_be_visible()
    expect(button(re.compile("^Section 0, .*rerolled"))).to_be_visible()
    assert (
        params.read_text().replace(f"  {SLUG}:\n    sections:\n      0:\n        reroll: 1\n", "") == PARAMS
    )

    press(page, page.get_by_role("button", name="Build", exact=True))
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_download() as download:
        press(page, page.get_by_role("link", name=f"{SLUG}.mp4"))
    download.value.save_as(tmp_path / "video.mp4")

    with av.open(tmp_path / "video.mp4") as video:
        assert video.streams.audio
        frames = [np.asarray(frame.to_image(), float) for frame in video.decode(video=0)]
    assert len(frames) == 50
    monkeypatch.chdir(studio.root)

    def distance_from(reroll):
        setting = f"songs.{SLUG}.sections.0.reroll={reroll}"
        assert (
            songstage("still", SLUG, "--at", 3.1, "-o", tmp_path / "still.png", "--set", setting).status == 0
        )
        return np.abs(frames[31] - np.asarray(Image.open(tmp_path / "still.png").convert("RGB"))).mean()

    assert distance_from(1) < distance_from(0) / 2

    page.keyboard.press("r")
    expect(page.get_by_text("Out of date", exact=True)).to_be_visible()


def test_steering_and_playing(page, studio, song):
    page.clock.install()  # it keeps real time, and can also be wound forward
    page.reload()
    write_bytes(studio.root / "data/songs/a.wav", song.read_bytes())  # whole, for the page is watching
    button, undo = lambda name: page.get_by_role("button", name=name, exact=True), page.locator("#undo")

    page.get_by_role("tab", name="Section").click()
    button("Rose window").click()
    expect(button("Rose window")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("tab", name="Takes").click()
    expect(button("Take 0").locator("i")).to_have_css("background-image", re.compile("blob:"))
    button("Take 1").click()
    page.get_by_role("tab", name="Look").click()
    page.get_by_label("Story").select_option("Pilgrimage")
    page.get_by_label("World").select_option("Eclipse")
    page.get_by_label("Director").select_option("Kinetic")
    page.get_by_role("slider", name="Intensity").fill("0.8")
    page.get_by_label("My own").click()  # the new world's hues may come first, and redraw the choice
    expect(page.get_by_label("My own")).to_be_checked()
    page.get_by_label("Colour 1").fill("#102030")
    page.get_by_role("tab", name="Titles").click()
    page.get_by_role("textbox", name="Title").press_sequentially("r: <b>, #1\n")
    page.get_by_role("tab", name="Release").click()
    page.get_by_label("Short").check()
    expect(undo).to_have_accessible_name("Undo: Set formats")
    values = studio.get("state").json()["song"]["values"]
    chosen = {"sections.0.scene": "rose-window", "sections.0.reroll": None, "seed": 1, "world": "eclipse"}
    chosen |= {"director": "kinetic", "intensity": 0.8, "title": "r: <b>, #1", "formats": ["short"]}
    chosen |= {"story": "pilgrimage"}
    assert {key: values[key] for key in chosen} == chosen
    assert values["colours"][0] == "#102030"

    for tab in page.get_by_role("tab").all():
        tab.click()
        nameless = r"- (button|checkbox|combobox|link|radio|slider|textbox)(:| \[|$)"
        assert not re.search(nameless, page.locator("body").aria_snapshot(), re.MULTILINE)

    button("Play").click()
    expect(page.locator("#picture")).to_have_attribute("data-frame", re.compile(r"\d\d"))
    shown, heard = page.evaluate("[picture.dataset.frame / 10, sound.currentTime]")
    assert 1 <= shown <= heard + 0.001  # however slow the machine, no frame comes before its sound

    page.evaluate(HIDE)
    expect(button("Play")).to_be_visible()
    paused_at = page.get_by_role("slider", name="Time").input_value()
    for _ in range(3):
        page.evaluate("Promise.allSettled(answers)")
        expect(page.locator("#picture")).to_have_attribute("data-frame", paused_at)
        page.clock.run_for(1000)  # longer than the wait before a poll or a fine frame
    asked = page.evaluate("asked")
    # Only a draft of the frame where it paused, and of the title's if the server was slow to name that.
    assert len(asked) <= 2 and all(re.fullmatch(r"frame\?.*fine=false", address) for address in asked), asked


@pytest.mark.slow
def test_the_look_tab_begins_with_about_and_says_what_it_understood(page, studio, song):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose songs").click()
    chooser.value.set_files(song)
    page.get_by_role("tab", name="Look").click()
    field = page.locator("#look input, #look select").first
    field.fill("A lake at dawn: a goat, <b>xyzzy #1")
    field.press("Enter")
    expect(page.locator("#about-reading small")).to_have_text(
        [
            "Understood: lake, dawn, goat (cattle)",
            "Not understood: xyzzy",
            "Approximated: goat (a bison)",
        ]
    )
    expect(field).to_have_value("A lake at dawn: a goat, <b>xyzzy #1")
