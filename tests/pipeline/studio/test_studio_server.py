"""The studio's server, asked as its page asks it. It runs from a copy of the source, which tests edit."""

import io
import subprocess
import wave

import numpy as np
import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request
from listeners import listeners
from PIL import Image
from studio_client import PARAMS, empty_bank, running_studio

from songstage.pipeline.studio.access import AccessCheck
from songstage.pipeline.studio.worker_pool import copy_source

SONG = "a-song"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    copy_source(folder)
    return folder


@pytest.fixture(scope="module")
def server(tmp_path_factory, source, song):
    root = empty_bank(tmp_path_factory.mktemp("studio"))
    (root / "data/songs" / song.name).write_bytes(song.read_bytes())
    with running_studio(root, PYTHONPATH=str(source)) as studio:
        yield studio


@pytest.fixture
def studio(server):
    (server.root / "params.yaml").write_text(PARAMS)
    server.get("state")
    return server


def pixels(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB"))


def frame(studio, number=50, **query):
    answer = studio.get("frame", song=SONG, frame=number, **query)
    assert answer.status == 200, answer.body
    return pixels(answer.body)


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (32, 32), colour).save(file, "PNG")
    return file.getvalue()


def test_outside_a_bank_it_says_how_to_make_one(songstage):
    songstage("studio").refused("songstage init")


def test_it_listens_on_loopback_alone(studio):
    assert [address.ip for address in listeners() if address.port == studio.url.port] == ["127.0.0.1"]


def test_it_answers_only_its_own_page(studio):
    assert "default-src 'self'" in studio.get("").headers["Content-Security-Policy"]
    assert studio.get("state", headers={"Origin": f"http://{studio.url.netloc}"}).status == 200
    for path in ("/", "/state", "/static/main.js", f"{studio.url.path[:-2]}/state", "/%C3%A9/"):
        assert studio.get(path).status == 403
    for headers in (
        {"Host": f"other.example:{studio.url.port}"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
    ):
        assert studio.get("state", headers=headers).status == 403
        assert studio.post("undo", headers=headers).status == 403


def test_the_address_given_to_the_browser_works_once():
    guard = AccessCheck(8000)
    request = make_mocked_request(
        "GET", "/" + guard.ticket_address.rpartition("/")[2], {"Host": "127.0.0.1:8000"}
    )
    with pytest.raises(web.HTTPSeeOther) as redirect:
        guard.check(request, None).send(None)
    assert guard.address.endswith(redirect.value.location)
    with pytest.raises(web.HTTPForbidden):
        guard.check(request, None).send(None)


def test_it_serves_and_writes_nothing_outside_the_bank(studio, song, tmp_path):
    (secret := tmp_path / "secret.png").write_bytes(png("red"))
    release = studio.root / "data/release" / SONG
    release.mkdir(parents=True)
    (release / "chapters.txt").write_text("0:00")
    links = {
        release / "cover.png": secret,
        studio.root / "data/songs/linked.wav": song,
        studio.root / "data/songs/away": tmp_path,
    }
    for link, target in links.items():
        link.symlink_to(target)
    try:
        assert [it["name"] for it in studio.get("state").json()["song"]["results"]] == ["a-song-chapters.txt"]
        assert studio.get("result", song=SONG, name="a-song-chapters.txt").body == b"0:00"
        for name in ("a-song-cover.png", "../../params.yaml", str(secret)):
            assert studio.get("result", song=SONG, name=name).status == 404
        for path in ("static/../guard.py", "static/..%2Fguard.py", "../../params.yaml"):
            assert studio.get(path).status == 404
        assert "outside the bank" in studio.get("sound", song="linked").problem
        assert "outside the bank" in studio.edit(SONG, {"logo": str(secret)}).problem
        assert "outside the bank" in studio.put("away/b.wav", song.read_bytes()).problem
        for name in ("../b.wav", f"{tmp_path}/b.wav", "a\\b.wav", ".b.wav", "b\n.wav"):
            assert "cannot be a file's name" in studio.put(name, song.read_bytes()).problem
        assert list(tmp_path.iterdir()) == [secret]
    finally:
        for link in links:
            link.unlink()


def test_a_drop_never_replaces_a_song_and_leaves_nothing_if_refused(studio, song):
    before = sorted(studio.root.rglob("*"))
    assert "already has A Song.wav" in studio.put("A Song.wav", b"other").problem
    assert "already has A Song.wav" in studio.put("a_song.flac", b"other").problem
    assert "notes.txt is not a song" in studio.put("notes.txt", b"words").problem
    assert studio.put("fake.mp3", b"words" * 999).problem.startswith("fake.mp3 ")
    for kind, name in (("logo", "fake.png"), ("font", "fake.ttf"), ("lyrics", "fake.lrc")):
        assert studio.put(name, b"words", kind=kind, song=SONG).problem.startswith(name)
    assert sorted(studio.root.rglob("*")) == before
    assert (studio.root / "data/songs/A Song.wav").read_bytes() == song.read_bytes()


def test_art_and_lyrics_keep_their_earlier_versions(studio):
    paths = [
        studio.put("front.png", png(colour), kind="cover", song=SONG).json()["added"]["path"]
        for colour in ("teal", "orange", "teal")
    ]
    assert paths == ["art/front.png", "art/front-2.png", "art/front.png"]
    for words in (b"[00:09.00]first", b"[00:09.00]second"):
        state = studio.put("words.lrc", words, kind="lyrics", song=SONG).json()
    assert state["song"]["lyrics"] == ["A Song.lrc"]
    assert (studio.root / state["added"]["kept"][0]).read_bytes() == b"[00:09.00]first"


def test_sound_is_whole_and_can_be_sought(studio):
    whole = studio.get("sound", song=SONG).body
    with wave.open(io.BytesIO(whole)) as sound:
        assert sound.getnframes() / sound.getframerate() == 12
    part = studio.get("sound", song=SONG, headers={"Range": "bytes=1000-1999"})
    assert (part.status, part.body) == (206, whole[1000:2000])
    levels = studio.get("waveform", song=SONG).json()
    assert min(levels) < 0.3 < max(levels) == 1


def test_frames_are_those_of_still(studio, songstage, monkeypatch, tmp_path):
    plain = frame(studio, 30)
    chosen = {
        "title": "Night",
        "colours": ["#0a6", "orange"],
        "render.quality": "standard",
    }
    studio.edit(SONG, chosen | {"render.size": "256x144"}).json()
    studio.edit(SONG, {"sections.0.reroll": 2}).json()  # which takes a shorter way
    monkeypatch.chdir(studio.root)
    for query, options in (({"fine": True}, ()), ({"rows": 72}, ("--size", "128x72", "--quality", "draft"))):
        assert songstage("still", SONG, "--at", 3, "-o", tmp_path / "still.png", *options).status == 0
        assert np.array_equal(frame(studio, 30, **query), pixels((tmp_path / "still.png").read_bytes()))
    assert not np.array_equal(frame(studio, 30, rows=72), plain)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"sections.40.reroll": 1}, "no section 40"),
        ({"sections.0.scene": "asembly"}, "assembly"),
        ({"colours": ["mauvish"]}, "CSS colours"),
        ({"gate.enforce": False}, "not a param that the studio sets"),
        ({"title": "two\nlines"}, "values.title"),
    ],
)
def test_a_bad_edit_is_refused_before_it_is_saved(studio, values, cause):
    assert cause in studio.edit(SONG, values).problem
    assert (studio.root / "params.yaml").read_text() == PARAMS


def test_an_editors_changes_show_and_its_mistakes_keep_the_last_good_film(studio):
    file, first = studio.root / "params.yaml", frame(studio)
    file.write_text(PARAMS + "world: poster\n")
    assert studio.get("state").json()["song"]["values"]["world"] == "poster"
    assert not np.array_equal(good := frame(studio), first)
    file.write_text(PARAMS + "world: [\n")
    assert "not valid YAML" in studio.get("state").json()["problems"]["params"]
    assert np.array_equal(frame(studio), good)
    assert "not valid YAML" in studio.post("build", {"songs": [SONG]}).problem


def test_a_renamed_songs_overrides_are_shown_and_can_be_reset(studio):
    studio.edit(SONG, {"sections.0.reroll": 2}).json()
    studio.get("built", song=SONG).json()  # it waits its turn behind the writing of songs.lock
    song = studio.root / "data/songs/A Song.wav"
    renamed = song.rename(song.with_stem("B"))
    try:
        assert studio.get("state").json()["song"]["values"]["sections.0.reroll"] == 2
        assert (
            "sections.0.reroll" not in studio.edit("b", {"sections.0.reroll": None}).json()["song"]["values"]
        )
    finally:
        renamed.rename(song)
        (studio.root / "songs.lock").unlink()


def test_a_build_can_be_cancelled_and_its_failure_is_plain(studio):
    endless = PARAMS.replace("128x72, fps: 10", "1920x1080, fps: 120")  # no machine ends it before the cancel
    (studio.root / "params.yaml").write_text(endless)
    studio.post("build", {"songs": [SONG]}).json()
    assert "already running" in studio.post("build", {"songs": [SONG]}).problem
    studio.state_when(lambda state: state["build"]["progress"].get("step") == "Rendering")
    assert studio.post("cancel").json()["build"]["status"] == "cancelled"
    assert not (studio.root / f"data/videos/{SONG}.mp4").exists()

    (studio.root / "params.yaml").write_text(PARAMS + "  a-song: {sections: {40: {reroll: 1}}}\n")
    studio.post("build", {"songs": [SONG]}).json()
    build = studio.state_when(lambda state: state["build"]["status"] != "running")["build"]
    assert build["status"] == "failed"
    assert [line.startswith("a-song: ") and "no section 40" in line for line in build["problems"]] == [True]


def test_a_changed_scene_is_reloaded_and_a_broken_one_is_not(studio, source):
    scene, shader = (
        source / "songstage/engine/scenes/library/assembly.py",
        source / "songstage/shaders/post/finish.glsl",
    )
    code, glsl = scene.read_text(), shader.read_text()
    (studio.root / "params.yaml").write_text(PARAMS + "scene: assembly\n")
    studio.get("state")
    studio.get("outline", song=SONG).json()
    good = frame(studio)

    def problem_after(path, text):
        path.write_text(text)
        return studio.state_when(lambda state: not state["reloading"])["problems"]["code"]

    try:
        problem = problem_after(scene, code + "\n\ndef stage(take):\n    return 1 / 0\n")
        assert problem.startswith("assembly.py, line ")
        assert "ZeroDivisionError" in problem
        assert np.array_equal(frame(studio), good)

        scene.write_text(code)
        assert "error" in problem_after(shader, glsl + "\nnot GLSL\n")
        assert frame(studio, rows=36).any()  # a new size compiles the shaders again

        shader.write_text(glsl)
        frozen = (
            "\n\n_moving = stage\n\n\ndef stage(take):\n    return lambda t: _moving(take)(take.shot.start)\n"
        )
        assert problem_after(scene, code + frozen) is None
        assert not np.array_equal(frame(studio), good)
    finally:
        shader.write_text(glsl)
        assert problem_after(scene, code) is None


def test_the_users_last_good_scene_is_drawn_while_its_file_is_broken(studio):
    scene = studio.root / "scenes/mine.py"
    scene.parent.mkdir(exist_ok=True)
    subprocess.run(["songstage", "new", "scene", "mine", "--model"], cwd=studio.root, check=True)
    (studio.root / "params.yaml").write_text(PARAMS + "scene: mine\n")
    try:
        studio.get("state")
        good = frame(studio, 20)
        scene.write_text(scene.read_text() + "\n1 / 0\n")
        studio.get("state")
        assert np.array_equal(frame(studio, 20), good)
        assert "mine.py" in studio.get("frame", song=SONG, frame=21).headers["X-Problem"]
    finally:
        scene.unlink()
