"""The report and `songstage compare` in a real browser, on a bank with two builds and awkward names."""

import base64
import hashlib
import io
import json
import shutil
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import av
import numpy as np
import pytest
from compared_banks import IDENTITY, build, call, new_bank, opened, record
from PIL import Image

from songstage.pipeline import cli
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.base.files import file_digest
from songstage.pipeline.media.reading import video_pictures
from songstage.pipeline.reports.metrics import gather, headline, song_summary

AWKWARD = "Ночь #1/夜 <img src=x onerror=alert(1)> \"100%\" & 'שיר' {{7}}.wav"
SLUG = "ночь-1/夜-img-src-x-onerror-alert-1-100-שיר-7"
TAG = '<b>first&"#1%20'
FIRST = f"songs: {{long: &cut {{section_times: [4]}}, {SLUG}: *cut, i-gone: *cut}}"
SECOND = f"""
gate: {{enforce: false, variety: {{min_along_video: 1}}}}
songs:
  long: {{section_times: [4], sections: {{1: {{reroll: 1}}}}}}
  new: &cut {{section_times: [4]}}
  {SLUG}: *cut
"""
# The page's content security policy forbids the `eval` that playwright's `wait_for_function` needs.
FRAME_SHOWN = """video => new Promise((resolve, reject) => {
  const check = () => video.readyState >= 2 && !video.seeking && resolve();
  for (const event of ["loadeddata", "seeked", "canplay"]) video.addEventListener(event, check);
  setTimeout(reject, 60_000, "the video shows no frame");
  check();
})"""


@pytest.fixture(scope="module")
def root(tmp_path_factory, write_song):
    """Since TAG a section is rerolled, a song is swapped and a gate fails. One recording keeps it cheap."""
    with pytest.MonkeyPatch.context() as patch:
        root = new_bank(tmp_path_factory.mktemp("pages") / "a bank #1 100%", patch)
        songs, tiny = root / "data/songs", "render: {size: 128x72, fps: 10, quality: draft}\ntitles: false\n"
        tiny += "scenes: {use: [assembly, murmuration]}\n"  # plain enough to tell apart so small
        for name in ("long.wav", AWKWARD, "<i>gone.wav"):
            write_song(songs / name, seconds=10)
        (root / "params.yaml").write_text(tiny + FIRST, "utf-8")
        build(root)
        record(root)
        call(root, "git", "add", "dvc.lock", "params.yaml")
        call(root, "git", "commit", "-m", "Build")
        call(root, "git", "tag", TAG)
        shutil.copy(root / "data/videos/long.mp4", root.parent / "first.mp4")
        (songs / "<i>gone.wav").rename(songs / "new.wav")
        (root / "params.yaml").write_text(tiny + SECOND, "utf-8")
        build(root)
    return root


@pytest.fixture
def compare(root, songstage, monkeypatch, own_store):
    monkeypatch.chdir(root)
    yield lambda *arguments: songstage("compare", *arguments)
    assert not list(own_store.iterdir())  # nothing is drawn


@pytest.fixture
def copy(root, compare, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(root, tmp_path / "copy"))
    return tmp_path / "copy"


def frames_of(path):
    with av.open(str(path)) as video:
        return np.array(
            [f.to_ndarray(format="rgb24", src_colorspace="ITU709") for f in video.decode(video=0)]
        )


def nearest_frame(picture, frames):
    errors = np.abs(frames - np.asarray(picture, float)).mean(axis=(1, 2, 3))
    assert errors.min() < 8
    return errors.argmin()


def wait_until_shown(article, seconds):
    video = article.locator("video")
    video.evaluate(FRAME_SHOWN)
    assert video.evaluate("video => [video.videoWidth, video.currentTime]") == [128, seconds]


def test_the_report_keeps_names_as_text_and_loads_a_video_only_when_asked(root, browser):
    with opened(browser, root / "reports/index.html") as (page, asked):
        assert page.locator("nav a").all_inner_texts() == ["✕ long", "✕ new", f"✕ {SLUG}"]
        assert not [address for address in asked if ".mp4" in address]
        page.locator("nav a").last.click()
        article = page.locator("article:target")
        assert article.locator(".file").text_content() == f"data/songs/{AWKWARD}"
        assert "protagonist" in article.locator(".cast").text_content()
        assert article.locator("polyline").count() == 4

        timeline = article.locator(".timeline")
        timeline.click(position={"x": timeline.bounding_box()["width"] * 0.75, "y": 80})
        wait_until_shown(article, pytest.approx(7.5, abs=0.02))
        article.locator(".playhead").wait_for()
        assert len({address for address in asked if ".mp4" in address}) == 1


def test_a_failure_shows_its_frames_and_a_click_seeks_to_them(root, browser):
    metrics = json.loads((root / "reports/metrics.json").read_text())
    alike = [float(moment[:-2]) for moment in metrics["songs"]["long"]["variety"]["along_video"]["closest"]]
    with opened(browser, root / "reports/index.html") as (page, _):
        assert page.inner_text("h1") == "3 videos, 3 songs failed, 3 checks failed"
        assert page.locator(".failures tr").count() == 3
        page.locator(".failures a").first.click()
        article = page.locator("article:target")
        assert "distance along the video" in article.locator(".failure p").text_content()
        tiles = article.locator(".failure button")
        assert tiles.count() == 2
        tiles.last.scroll_into_view_if_needed()
        tiles.last.locator("img").evaluate("image => image.decode()")  # it loads only when it is in view
        shown = Image.open(io.BytesIO(tiles.last.locator(".crop").screenshot())).convert("RGB")
        picture = shown.crop((0, 0, shown.width, shown.width * 9 / 16)).resize((128, 72))
        frames = frames_of(root / "data/videos/long.mp4")
        assert nearest_frame(picture, frames) == pytest.approx(10 * alike[1], abs=1)
        tiles.last.click()
        wait_until_shown(article, pytest.approx(alike[1] + 0.05))


def test_seeking_finds_the_same_frames_as_playing(root):
    path = root / "data/videos/long.mp4"
    *pictures, past_the_end = video_pictures(path, [frame / 10 for frame in range(101)], 128)
    frames = frames_of(path)
    assert [nearest_frame(picture, frames) for picture in pictures] == list(range(100))
    assert past_the_end is None


def test_compare_shows_the_frames_that_differ_and_touches_nothing(root, compare, browser, tmp_path):
    def contents():
        paths = (path for path in root.rglob("*") if path.is_file() and ".dvc/tmp" not in path.as_posix())
        return {path: hashlib.md5(path.read_bytes()).digest() for path in paths}

    before, result = contents(), compare(TAG, "workspace", "-o", tmp_path / "out.html")
    assert contents() == before
    lines = [" ".join(line.split()) for line in result.out.splitlines()]
    assert "songs.long.sections.1.reroll - 1" in lines
    assert "failed_checks 0 3 +3" in lines
    assert lines[-4:] == [
        f"i-gone only in {TAG}",
        "long differs from 0:04 to 0:10",
        "new only in workspace",
        "3 of 4 songs changed",
    ]
    with opened(browser, tmp_path / "out.html") as (page, _):
        assert page.title() == page.inner_text("h1") == f"{TAG} against workspace"
        unchanged = page.locator(".contents tr").last.locator("td").all_inner_texts()
        assert unchanged[:2] == [SLUG, "the same pictures"]
        assert page.locator("#song-i-gone .file").text_content() == "data/songs/<i>gone.wav"
        assert page.locator("#song-i-gone img").count() == page.locator("#song-i-gone .blank").count() == 6
        videos = frames_of(root.parent / "first.mp4"), frames_of(root / "data/videos/long.mp4")
        pairs = page.locator("#song-long .pair").all()
        for pair, frame in zip(pairs, range(45, 100, 10), strict=True):
            assert pair.locator("b").text_content() == f"0:{frame / 10:05.2f}"
            for image, frames in zip(pair.locator("img").all(), videos, strict=True):
                jpeg = base64.b64decode(image.get_attribute("src").partition(",")[2])
                assert nearest_frame(Image.open(io.BytesIO(jpeg)), frames) == frame


def test_compare_shows_a_chosen_song_at_chosen_times(compare, browser, tmp_path):
    result = compare("--song", SLUG, "--at", 1.5, "--at", 0, "-o", tmp_path / "out.html")
    assert "0 of 1 song changed" in result.out
    with opened(browser, tmp_path / "out.html") as (page, _):
        page.locator(".contents a").click()
        assert page.locator(":target .file").text_content() == f"data/songs/{AWKWARD}"
        assert page.locator(":target .pair b").all_text_contents() == ["0:00.00", "0:01.50"]


def test_compare_names_what_is_wrong_with_its_arguments(compare):
    compare("workspce").refused("no revision or finished experiment called workspce", "nearest is workspace")
    compare("--", "--all").refused("called --all")
    compare("HEAD~1").refused("HEAD~1 holds no build")
    compare("--song", "lung").refused("lung", "nearest is long")
    compare("--at", 11).refused("--at 11 is outside")
    compare("-o", "long.wav").refused(".html")
    compare("-o", "data/songs/long.wav").refused("songs")
    compare("-o", "reports/index.html").refused("built files")


def test_compare_finds_experiments_by_name(copy, compare):
    head, start = call(copy, "git", "rev-parse", "HEAD", "HEAD~1").split()
    for base, commit in ((start, head), ("0" * 40, start)):
        call(copy, "git", "update-ref", f"refs/exps/{base[:2]}/{base[2:]}/twin", commit)
    compare("twin").refused("2 experiments are called twin", head[:7], start[:7])
    call(copy, "git", "update-ref", f"refs/exps/{head[:2]}/{head[2:]}/twin", head)
    assert "0 of 3 songs changed" in compare("twin", "HEAD").out
    assert "3 songs unchanged" in (copy / "reports/compare.html").read_text("utf-8")


def test_compare_names_data_that_is_missing_or_damaged(root, copy, compare):
    first = (root.parent / "first.mp4").read_bytes()
    digest, video = hashlib.md5(first).hexdigest(), copy / "data/videos/long.mp4"
    video.write_bytes(first[:100])
    compare().refused("long.mp4 in workspace is damaged")
    video.unlink()
    assert "no video in workspace" in compare("--song", "long", "-o", "gone.html").out

    cached = copy / ".dvc/cache/files/md5" / digest[:2] / digest[2:]
    cached.chmod(0o644)
    cached.write_bytes(first[:-1])
    compare("--song", "long").refused("data/videos/long.mp4 of HEAD is damaged")
    cached.unlink()
    compare().refused(".mp4 of HEAD is not in DVC's cache", "dvc pull --all-commits")
    assert not (copy / "reports/compare.html").exists()


@pytest.fixture(scope="module")
def rebuilt(root, tmp_path_factory):
    """Its second build is committed. Then `long` is built alone as it first was, and so is a new song."""
    bank = shutil.copytree(root, tmp_path_factory.mktemp("rebuilt") / "bank")
    with pytest.MonkeyPatch.context() as patch:
        for name, value in IDENTITY.items():
            patch.setenv(name, value)
        record(bank)
        call(bank, "git", "commit", "-am", "Build again")
        shutil.rmtree(bank / "history")  # as in a clone
        shutil.copy(bank / "data/songs/long.wav", bank / "data/songs/extra.wav")
        patch.chdir(bank)
        sets = "--set=songs.long.sections.1.reroll=0", "--set=songs.extra.section_times=[4]"
        assert cli.run(["build", "long", "extra", *sets]) == 0
    return bank


def test_compare_tells_of_videos_that_were_built_alone(
    root, rebuilt, compare, browser, monkeypatch, tmp_path
):
    monkeypatch.chdir(rebuilt)
    result = compare("-o", tmp_path / "out.html")
    assert [" ".join(line.split()) for line in result.out.splitlines() if line] == [
        "param HEAD workspace",
        "songs.extra.section_times [] [4.0]",
        "songs.long.sections.1.reroll 1 0",
        "extra only in workspace",
        "long differs from 0:04 to 0:10",
        "2 of 4 songs changed",
    ]
    with opened(browser, tmp_path / "out.html") as (page, _):
        assert "No metrics are compared" in page.inner_text("#top")
        assert page.locator("#song-long g.a").count() == 4
        assert page.locator("#song-long g.b").count() == 0  # the report's curves are not this video's
        jpeg = page.locator("#song-long .pair img").nth(1).get_attribute("src").partition(",")[2]
        frames = frames_of(root.parent / "first.mp4")
        assert nearest_frame(Image.open(io.BytesIO(base64.b64decode(jpeg))), frames) == 45
    assert "0 of 1 song changed" in compare(TAG, "--song", "long", "-o", tmp_path / "out.html").out


def played(page, slug):
    """The hash of the file that a song's player loads, or None if it loads none."""
    address = page.locator(f"#song-{slug} video").evaluate(
        """video => new Promise(done => {
            video.onloadeddata = () => done(video.currentSrc);
            video.lastElementChild.onerror = () => done(null);
            video.preload = "auto";
        })"""
    )
    return address and file_digest(Path(url2pathname(urlparse(address).path)))


def test_the_report_plays_the_video_that_it_measured_and_says_that_there_is_a_newer(root, rebuilt, browser):
    with opened(browser, rebuilt / "reports/index.html") as (page, _):
        assert played(page, "long") == file_digest(root / "data/videos/long.mp4")
        page.locator("#out-of-date").wait_for()
        assert page.inner_text("#out-of-date bdi") == "long, extra"
        assert page.locator("article .replaced:not([hidden])").count() == 1


def test_a_report_written_after_another_builds_delivery_plays_what_it_measured(
    root, rebuilt, songstage, browser, tmp_path, monkeypatch
):
    monkeypatch.chdir(shutil.copytree(rebuilt, tmp_path / "bank"))
    assert songstage("stage", "report").status == 0
    with opened(browser, tmp_path / "bank/reports/index.html") as (page, _):
        assert played(page, "long") == file_digest(root / "data/videos/long.mp4")


def test_without_history_the_report_plays_only_videos_that_are_still_its_own(rebuilt, browser, tmp_path):
    bank = shutil.copytree(rebuilt, tmp_path / "bank", ignore=shutil.ignore_patterns("history", ".*"))
    page = browser.new_page(offline=True)
    page.goto((bank / "reports/index.html").as_uri())
    page.locator("#out-of-date").wait_for()
    assert played(page, "long") is None
    page.locator("#song-new .strip button").last.click()
    seek = float(page.locator("#song-new .strip button").last.get_attribute("data-at"))
    wait_until_shown(page.locator("#song-new"), pytest.approx(seek))
    page.close()


def test_most_flashes_counts_red_ones(copy):
    index = json.loads((path := copy / "data/flash/_index.json").read_text())
    index["results"]["long"]["flash"] |= {"general": 0.5, "red": 7.5}
    path.write_text(json.dumps(index))
    metrics = gather(bank := Bank(copy))
    assert metrics["bank"]["flashes"] == headline(metrics)["flashes"] == 7.5
    assert song_summary(metrics["songs"]["long"], bank.params.gate)["flashes"] == 7.5
