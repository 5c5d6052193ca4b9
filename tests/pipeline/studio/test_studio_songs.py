"""The studio on a bank of several songs: edits during a save, one song's trouble, files, and downloads."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from studio_client import PARAMS, empty_bank, opened, running_studio
from test_covers import art, saved, with_art

from songstage.pipeline.base.files import write_bytes
from songstage.pipeline.studio.messages import worded

LYRICS = b"[00:00.50]Good words"
HOLD_SAVES = """() => {
  Object.assign(window, { plain: fetch, held: [] });
  window.fetch = async (address, options) => {
    if (address.startsWith("edit?")) await new Promise((release) => (held.push(release), window.onSave?.()));
    return plain(address, options);
  };
}"""


@pytest.fixture(scope="module")
def masters(tmp_path_factory, write_song):
    folder = tmp_path_factory.mktemp("masters")
    write_song(folder / "A.wav", seconds=3)
    with_art(folder / "B.flac", art())
    return folder


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_studio(empty_bank(tmp_path_factory.mktemp("studio"))) as studio:
        yield studio


@pytest.fixture
def studio(server, masters):
    """With the songs a, which has no art, and b, which has."""
    (server.root / "params.yaml").write_text(PARAMS)
    for folder in ("data/songs", "data/videos", "data/release", "history"):
        shutil.rmtree(server.root / folder, ignore_errors=True)
    shutil.copytree(masters, server.root / "data/songs")
    server.get("state")
    return server


@pytest.fixture
def page(browser, studio):
    with opened(browser, studio) as page:
        # Pictures take most of the time, and nothing here looks at one.
        page.route(re.compile(r"/(frame|thumbnail)\?"), lambda route: route.abort())
        expect(page.locator("#facts")).to_contain_text("shot")
        yield page


def set_params(studio, more):
    write_bytes(studio.root / "params.yaml", (PARAMS + more).encode())
    return studio.get("state").json()


def values(studio, slug):
    return studio.get("state", song=slug).json()["song"]["values"]


def built(studio, *slugs):
    studio.post("build", {"songs": slugs}).json()
    return studio.state_when(lambda state: state["build"]["status"] != "running")["build"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def all_saved(page):
    expect(page.locator(".screen")).to_have_attribute("aria-busy", "false")


@contextmanager
def slow_saves(page):
    """Each save waits. What this yields lets one through, and returns once the page has begun the next."""
    page.evaluate(HOLD_SAVES)

    def let_one_through():
        page.evaluate("() => new Promise((resolve) => { window.onSave = resolve; held.shift()(); })")

    yield let_one_through
    page.evaluate("() => { window.fetch = plain; held.forEach((release) => release()); }")
    all_saved(page)


def test_ticks_and_typing_during_a_save_are_all_kept(page, studio):
    page.get_by_role("tab", name="Release").click()
    with slow_saves(page) as let_one_through:
        page.get_by_label("Short").click()
        page.get_by_label("Square").click()
        let_one_through()
        page.get_by_label("Canvas").click()
    assert values(studio, "a")["formats"] == ["short", "square", "canvas"]
    expect(page.locator("#formats :checked")).to_have_count(3)

    page.get_by_role("tab", name="Titles").click()
    title = page.get_by_role("textbox", name="Title")
    with slow_saves(page):
        title.press_sequentially("One\n and two")
    assert title.input_value() == "One and two"


def test_a_reroll_during_a_save_lands_on_the_song_on_show_and_undo_names_it(page, studio):
    with slow_saves(page):
        page.keyboard.press("r")
        page.keyboard.press("r")
        button(page, "B").click()
        page.keyboard.press("r")
    expect(page.get_by_role("heading", name="B", exact=True)).to_be_visible()
    all_saved(page)
    assert [values(studio, slug).get("sections.0.reroll") for slug in "ab"] == [3, None]
    assert page.locator("#undo").get_attribute("aria-label") == "Undo: Reroll section 0, in “A”"
    page.keyboard.press("Control+z")
    expect(page.get_by_text("Undone: Reroll section 0, in “A”")).to_be_visible()


def test_colours_add_up_and_comparing_their_sources_loses_nothing(page, studio):
    write_bytes(studio.root / "front.png", saved(art(), "PNG"))
    set_params(studio, "  a: {cover: front.png, colours: ['#111111', '#222222']}\n")
    page.get_by_role("tab", name="Look").click()
    with slow_saves(page):
        page.get_by_label("Colour 1").fill("#aa0000")
        page.get_by_label("Colour 2").fill("#00bb00")
    assert values(studio, "a")["colours"] == ["#aa0000", "#00bb00"]

    def hues_from(source):
        page.get_by_label(source, exact=True).click()
        all_saved(page)
        expect(page.get_by_label(source, exact=True)).to_be_checked()
        assert values(studio, "a")["cover"] == "front.png"
        return studio.get("outline", song="a").json()["hues"]

    songs, covers, _ = map(hues_from, ("The song's", "The cover's", "My own"))
    assert values(studio, "a")["colours"] == ["#aa0000", "#00bb00"]
    set_params(studio, "")
    assert covers != songs == studio.get("outline", song="a").json()["hues"]


def test_after_a_click_arrows_seek_and_after_tab_they_steer(page, studio):
    def arrows_only_seek():
        all_saved(page)
        before = (studio.root / "params.yaml").read_text()
        for key in ("ArrowDown", "Shift+ArrowLeft", "End", "e", "ArrowRight"):
            page.keyboard.press(key)
        all_saved(page)
        assert page.locator("#time").text_content() == "0:01.00"
        assert (studio.root / "params.yaml").read_text() == before

    page.get_by_role("tab", name="Look").click()
    arrows_only_seek()
    for name in ("My own", "Intensity"):
        page.get_by_label(name, exact=True).click()
        arrows_only_seek()
    page.locator("label", has_text="World").click(position={"x": 5, "y": 5})
    arrows_only_seek()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    all_saved(page)
    assert values(studio, "a")["director"]


def test_each_download_says_whether_it_is_current(page, studio):
    def states():
        expect(page.get_by_text("Checking…")).to_have_count(0)
        return page.locator("#results small[data-state]").all_text_contents()

    set_params(studio, "  a: {formats: [short], title: Old}\n")
    studio.post("build", {"songs": ["a"]}).json()
    assert (
        studio.state_when(lambda state: state["build"]["status"] != "running")["build"]["format"] == "short"
    )
    assert studio.get("built", song="a").json() == {"a.mp4": True, "a-short.mp4": True}

    # As a build that was cancelled after the video leaves them.
    shutil.move(studio.root / "data/release", studio.root / "data/earlier")
    set_params(studio, "  a: {title: New}\n")
    assert built(studio, "a")["status"] == "done"
    shutil.rmtree(studio.root / "data/release", ignore_errors=True)
    shutil.move(studio.root / "data/earlier", studio.root / "data/release")
    set_params(studio, "  a: {formats: [short], title: New}\n")
    page.get_by_role("tab", name="Release").click()
    expect(page.get_by_role("link", name="a.mp4 Up to date")).to_be_visible()
    expect(page.get_by_role("link", name="a-short.mp4 Out of date")).to_be_visible()

    for mistake in ("  a: {sections: {40: {reroll: 1}}}\n", "  a: [\n"):
        state = set_params(studio, mistake)
        expect(page.locator("#unchecked")).to_contain_text(state["problems"]["params"] or "no section 40")
        assert states() == ["May be out of date"] * 2


def test_progress_names_the_format(page, studio):
    state = studio.get("state").json()
    build = {"status": "running", "songs": ["a"], "song": "a", "format": "youtube", "problems": [], "log": []}
    state["build"] = build | {"progress": {"step": "Rendering", "share": 0.5}}
    page.route(re.compile(r"/state\?"), lambda route: route.fulfill(json=state))
    expect(page.locator("#build-step")).to_have_text("YouTube · Rendering · A")


def test_a_failed_build_says_so_in_view_and_builds_the_other_songs(page, studio, masters):
    shutil.copy(masters / "A.wav", studio.root / "data/songs/C.wav")
    shutil.copy(masters / "B.flac", studio.root / "data/songs/c.flac")
    set_params(studio, "  a: {world: nocturn}\n")
    page.set_viewport_size({"width": 420, "height": 600})
    page.get_by_role("tab", name="Release").click()
    expect(button(page, "C")).to_be_visible()
    button(page, "Build every song").click()
    expect(page.get_by_role("heading", name="The build failed")).to_be_in_viewport(ratio=1)
    lines = page.locator("#failure-lines p").all_text_contents()
    assert "same slug" in lines[0] and lines[1].startswith("a: “World”: there is no world called 'nocturn'")
    assert [path.name for path in (studio.root / "data/videos").iterdir()] == ["b.mp4"]
    button(page, "Dismiss the failure").click()
    expect(page.locator("#failure")).to_be_hidden()


def test_a_mistyped_world_blanks_no_other_song_and_the_page_can_mend_it(page, studio):
    set_params(studio, "  a: {world: nocturn}\n")
    assert studio.get("outline", song="b").status == 200
    page.reload()
    expect(page.locator("#waiting")).to_contain_text("“World”: there is no world called 'nocturn'")
    page.get_by_role("tab", name="Look").click()
    page.get_by_label("World").select_option("Nocturne")
    expect(page.locator("#facts")).to_contain_text("Nocturne")

    assert "there is no world" in set_params(studio, "world: hase\n")["problems"]["params"]
    assert studio.get("outline", song="a").json()["world"] == "nocturne"
    assert "songs.aa matches no song" in set_params(studio, "  aa: {seed: 1}\n")["problems"]["slugs"]
    assert studio.get("outline", song="a").status == 200
    assert "songs.aa matches no song" in studio.post("build", {"songs": ["a"]}).problem


def test_the_covers_colours_for_every_song_spare_one_without_art_and_every_line(studio):
    lines = "world: haze  # the light\ndirector: auto  # the cuts\ncolours: auto\ncover: auto  # an image\n"
    set_params(studio, "  b: {colours: cover, world: auto}\n" + lines)
    look = {key: values(studio, "b")[key] for key in ("world", "director", "colours", "cover")}
    answer = studio.edit("b", look, everywhere=True).json()
    assert [studio.get("outline", song=slug).status for slug in "ab"] == [200, 200]
    assert answer["without_art"] == ["A"]
    after = lines.replace("haze", "auto").replace("colours: auto", "colours: cover")
    assert (studio.root / "params.yaml").read_text().endswith(after)
    problem = studio.edit("a", {"colours": "cover"}).problem
    assert problem == "A.wav holds no art to take colours from; name an image with “Cover”"


@pytest.mark.parametrize("shown", [True, False])
@pytest.mark.parametrize(
    "content", ["[00:01.00]\U0010fffd", "[00:01.00]" + "word " * 900, "[ar:Nobody]"], ids=len
)
def test_lyrics_that_cannot_be_shown_displace_nothing(studio, content, shown):
    (studio.root / "data/songs/A.lrc").write_bytes(LYRICS)
    set_params(studio, f"lyrics: {shown}\n")
    problem = studio.put("new.lrc", content.encode(), kind="lyrics", song="a").problem
    assert problem.startswith("new.lrc") and "`" not in problem
    assert (studio.root / "data/songs/A.lrc").read_bytes() == LYRICS


def test_the_page_replaces_a_master_and_removes_lyrics_and_a_song_and_loses_nothing(
    page, studio, masters, write_song
):
    def kept(words, name):
        """The file that a notice names."""
        place = rf"history/_files/data/songs/\w+/{re.escape(name)}"
        notice = page.get_by_text(re.compile(f"{words} {place}".replace("/", r"\/")))
        return (studio.root / re.search(place, notice.inner_text())[0]).read_bytes()

    songs = studio.root / "data/songs"
    (songs / "A.wav.lrc").write_bytes(LYRICS)
    set_params(studio, "  a: {seed: 3}\n")
    write_song(studio.root / "final.aiff", seconds=2, seed=1)  # a file goes by what it holds
    with page.expect_file_chooser() as chooser:
        button(page, "Replace master").click()
    chooser.value.set_files(studio.root / "final.aiff")
    assert kept("What it replaces is kept in", "A.wav") == (masters / "A.wav").read_bytes()
    assert sorted(path.name for path in songs.iterdir()) == ["A.aiff", "A.aiff.lrc", "B.flac"]
    outline = studio.get("outline", song="a").json()
    assert (outline["seed"], outline["duration"]) == (3, 2)

    page.get_by_role("tab", name="Titles").click()
    button(page, "Remove the lyrics").click()
    assert kept("are removed, and kept in", "A.aiff.lrc") == LYRICS

    button(page, "Remove song").click()
    button(page, "Remove").click()
    assert kept("“A” is removed, and kept in", "A.aiff") == (studio.root / "final.aiff").read_bytes()
    expect(page.locator("#songs .left")).to_have_text("a")
    assert studio.get("outline", song="b").status == 200
    assert not any(studio.get("state").json()["problems"].values())
    studio.put("A.aiff", (studio.root / "final.aiff").read_bytes()).json()
    assert values(studio, "a")["seed"] == 3


def test_a_master_that_the_song_cannot_be_filmed_with_is_refused(studio, masters):
    (studio.root / "data/songs/A.lrc").write_bytes(b"[00:02.50]Late words")
    studio.get("state")
    assert studio.put("new.wav", b"no sound", kind="master", song="a").problem.startswith("new.wav ")
    problem = studio.put("new.flac", (masters / "B.flac").read_bytes(), kind="master", song="a").problem
    assert problem.startswith("new.flac cannot replace A.wav: A.lrc: line 1 is at 2.5 s")
    assert (studio.root / "data/songs/A.wav").read_bytes() == (masters / "A.wav").read_bytes()


def test_messages_name_the_pages_controls(studio):
    for edit, control in (
        ({"title": "\U0010fffd"}, "unticking “Show titles”"),
        ({"colours": ["x"]}, "“Colours”"),
    ):
        problem = studio.edit("a", edit).problem
        assert control in problem and "`" not in problem and "songs." not in problem
    advice = "try `songs.lp/a.sections.2.reroll: 1` or `motion: calm`"
    assert worded(advice) == "try “Reroll” on section 2 or “Calm motion”"
    assert worded("set `short.start`") == "set `short.start`"


def test_an_upload_that_was_never_built_outlasts_its_deletion(studio, write_song):
    song = write_song(studio.root / "new.wav", seconds=1, seed=4).read_bytes()
    studio.put("Just Added.wav", song).json()
    (place := studio.root / "data/songs/Just Added.wav").unlink()
    subprocess.run(
        ["songstage", "history", "just-added", "--restore", "previous"], cwd=studio.root, check=True
    )
    assert place.read_bytes() == song
