"""What `publish` refuses, and what `reproduce` makes of other machines, other inputs and forged manifests."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import trimesh
from PIL import Image

from songstage.pipeline import cli
from songstage.pipeline.bank.version_lock import template
from songstage.pipeline.base.files import data_digest
from songstage.pipeline.reproduce.manifest import PackedArray

SLUG, WRONG = "album/one", "0" * 64


@pytest.fixture(scope="module")
def published(tmp_path_factory, write_song):
    """A bank of one song, whose lead is a model from outside it, and its manifest."""
    root, hero = tmp_path_factory.mktemp("bank"), tmp_path_factory.mktemp("models") / "hero.stl"
    trimesh.creation.box().export(hero)
    write_song(root / "data/songs/Album/One.wav", seconds=1)
    (root / "dvc.yaml").write_text(template("dvc.yaml"))
    (root / "params.yaml").write_text(
        f"render: {{size: 128x72, fps: 10, quality: draft}}\nsongs: {{{SLUG}: {{protagonist: '{hero}'}}}}\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        assert cli.run(["build", SLUG]) == cli.run(["publish", "-o", "run.json", "--bundle"]) == 0
    video = (root / f"data/videos/{SLUG}.mp4").read_bytes()
    return SimpleNamespace(root=root, hero=hero, video=video, text=(root / "run.json").read_text())


@pytest.fixture
def reproduce(published, songstage, own_store, tmp_path):
    """With the song renamed and retagged, after a change to the manifest or to its one record."""
    Path("songs").mkdir()
    audio = (published.root / "data/songs/Album/One.wav").read_bytes()
    Path("songs/final FINAL.wav").write_bytes(audio + b"id3 \x04\0\0\0tags")
    Path("songs/broken.mp3").write_text("not a song")

    def run(change=lambda manifest, record: None, *options):
        manifest = json.loads(published.text)
        change(manifest, manifest["songs"][SLUG])
        Path("run.json").write_text(json.dumps(manifest))
        result = songstage("reproduce", "run.json", "--songs", "songs", "-o", "out", *options)
        made = [path.as_posix() for path in Path().rglob("*.mp4")]
        assert result.status or made == [f"out/{SLUG}.mp4"]
        assert not [*own_store.iterdir(), *Path().rglob(".*")]
        result.err = result.err.splitlines()[-1] if result.status else result.err
        return result

    return run


def put(path, value):
    """A change to the record."""

    def change(manifest, record):
        *parents, last = [int(part) if part.isdecimal() else part for part in path.split("/")]
        for part in parents:
            record = record[part]
        record[last] = value

    return change


def test_a_video_comes_back_byte_for_byte_and_replaces_nothing_else(published, reproduce):
    assert str(published.hero.parent) not in published.text
    assert len(json.loads(published.text)["songs"][SLUG]["frames"]) == 10
    assert "byte for byte" in reproduce().out
    assert Path(f"out/{SLUG}.mp4").read_bytes() == published.video

    Path(f"out/{SLUG}.mp4").write_text("mine")
    reproduce().refused("already exists")
    assert Path(f"out/{SLUG}.mp4").read_text() == "mine"


def test_another_renderer_matches_within_the_tolerance(published, tmp_path):
    if "fragment path" in published.text:
        pytest.skip("this device has only one way to draw")
    command = ["songstage", "reproduce", "run.json", "--songs", "data/songs", "-o", tmp_path]
    environment = os.environ | {"SONGSTAGE_GL": "3.3"}
    done = subprocess.run(command, cwd=published.root, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "within tolerance" in done.stdout and "fragment path" in done.stderr


def test_another_cpus_rounding_cannot_change_the_film(published, reproduce, monkeypatch):
    from songstage.pipeline.tasks import analysis

    def otherwise(*arguments, analyze=analysis.analyze):
        score, signals = analyze(*arguments)
        signals.curves["level"] //= 2
        return score.model_copy(update={"summary": score.summary.model_copy(update={"loudness": 0})}), signals

    monkeypatch.setattr(analysis, "analyze", otherwise)
    assert "comes out otherwise here" in reproduce().err
    assert Path(f"out/{SLUG}.mp4").read_bytes() == published.video


def test_on_another_machine_a_picture_that_is_off_does_not_match(reproduce):
    def brighter(manifest, record):
        probes = np.minimum(PackedArray(**record["probes"]).unpacked(), 253) + 2
        record.update(renderer="another card", probes=PackedArray.of(probes).model_dump())

    reproduce(brighter).refused("at render", "probe frame 5", "1.5 are allowed")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (put("audio/fingerprint", WRONG), ("at analyze", "One.wav")),
        (put("params/seed", 1), ("at identity", "'params.seed'")),
        (put("stages/identity/0/specs/identity.json", {}), ("at identity", "identity.json")),
        (put("stages/bake/0/outputs/body.zarr", WRONG), ("at bake", "body.zarr")),
        (put("params/picture/size", "64x36"), ("at render", "'params.render'")),
        (put("frames/7", WRONG), ("at render", "frame 7")),
        (put("video/sha256", WRONG), ("at deliver",)),
        (put("params/protagonist", "../../hero.stl"), ("does not list",)),
        (put("params/colour", "red"), ("colour",)),
        (put("stages/analyze/0/arrays/signals.zarr/level/dtype", "object"), ("damaged", "dtype")),
        (put("stages/analyze/0/arrays/signals.zarr/level/shape", [10**12]), ("too large",)),
        (put("renderer", "\x1b[2J"), ("control character",)),
    ],
)
def test_the_first_difference_is_named_and_no_video_is_left(reproduce, change, words):
    reproduce(change).refused(*words)
    assert not list(Path().rglob("*.mp4"))


def test_other_code_names_the_version_to_install(reproduce):
    def older(manifest, record):
        version = {"code": WRONG, "commit": "a" * 40, "repository": "https://example.com/songstage"}
        manifest["songstage"].update(version)
        record["stages"]["actors"][0]["inputs"]["code"] = WRONG

    reproduce(older).refused("at actors", "'code'", f"git+https://example.com/songstage@{'a' * 40}")
    reproduce(lambda manifest, _: manifest.update(format=3)).refused("format 3", "It needs songstage")
    reproduce(lambda manifest, _: manifest["songstage"].update(repository="https://a; rm")).refused(
        "not a whole"
    )


def test_files_that_are_not_bundled_are_found_by_their_contents(published, reproduce):
    def unbundled(manifest, record):
        manifest["bundle"] = dict.fromkeys(manifest["bundle"], "Zm9yZ2Vk")

    reproduce(unbundled).refused("at actors", "hero.stl", "--files")
    Path("models").mkdir()
    shutil.copy(published.hero, "models/renamed.stl")
    assert reproduce(unbundled, "--files", "models").status == 0


def test_forged_specs_get_a_line_and_reach_no_store(reproduce):
    def forged(manifest, record):
        [plan] = record["stages"]["direct"]
        plan["specs"]["plan.json"]["shots"][0]["scene"] = "no-such-scene"
        plan["outputs"]["plan.json"] = data_digest(plan["specs"]["plan.json"])

    reproduce(forged).refused("at render")


@pytest.mark.parametrize("name", ["../escaped", "a/../../escaped", "ABSOLUTE", ""])
def test_no_name_leads_out_of_the_folder(reproduce, tmp_path, name):
    name = name.replace("ABSOLUTE", str(tmp_path / "escaped"))
    reproduce(lambda manifest, record: manifest.update(songs={name: record})).refused("not a plain path")
    reproduce(lambda manifest, record: record.update(files={name: min(manifest["bundle"])})).refused(
        "plain path"
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["run.json", "songs"]


def test_a_link_in_the_folder_is_not_followed_out_of_it(reproduce, tmp_path):
    Path("out").mkdir()
    Path("out/album").symlink_to(tmp_path / "songs")
    reproduce().refused("leads out of")


def test_only_a_bank_that_is_built_and_up_to_date_is_published(
    published, songstage, write_song, tmp_path, monkeypatch
):
    shutil.copytree(published.root, tmp_path, dirs_exist_ok=True)

    def publish(*options):
        return songstage("publish", "-o", "new.json", *options)

    publish("--seed", 1).refused(SLUG, "built with seed=0")
    with monkeypatch.context() as patch:
        patch.setattr("songstage.pipeline.film.steps.mux.code_stamp", lambda _: "other")
        publish().refused("the code")
    Path("kit").mkdir()
    shutil.copy(published.hero, "kit/vase.stl")
    publish().refused("kit/vase.stl has changed")
    shutil.rmtree("kit")
    write_song(Path("data/songs/two.wav"), seconds=1, seed=1)
    publish().refused("two: it has no video")
    assert not Path("new.json").exists()

    assert songstage("build", "two").status == publish(SLUG, "--bundle").status == 0
    assert json.loads(Path("new.json").read_text())["songs"] == json.loads(published.text)["songs"]
    Path("data/videos/two.mp4").write_text("edited")
    publish().refused("two", "changed after delivery")
    write_song(Path("data/songs/Album/One.wav"), seconds=1, gain=0.5)
    assert "applies to a new recording" in songstage("plan", SLUG).err
    publish().refused(SLUG, "the song has changed")


def test_lyrics_a_logo_a_cover_a_kept_film_and_the_tags_titles_travel(bank, songstage, tmp_path_factory):
    song, elsewhere = bank.add("a.wav", seconds=6), tmp_path_factory.mktemp("elsewhere")
    untagged = shutil.copy(song, elsewhere / "untagged.wav")
    wave = song.read_bytes()[8:] + b"LIST\x12\0\0\0INFOINAM\x06\0\0\0Title\0"
    song.write_bytes(b"RIFF" + len(wave).to_bytes(4, "little") + wave)
    song.with_suffix(".lrc").write_text("[00:03.00]la la")
    Image.new("RGB", (32, 32), "teal").save("cover.png")
    Image.new("RGB", (32, 32), "white").save(elsewhere / "logo.png")
    Path("params.yaml").write_text(
        "render: {size: 128x72, fps: 2, quality: draft}\n"
        f"cover: ./cover.png\nlogo: '{elsewhere}/logo.png'\n"
    )
    for command in (["keep", "a"], ["build", "a"], ["publish", "-o", elsewhere / "run.json", "--bundle"]):
        assert songstage(*command).status == 0
    text = (elsewhere / "run.json").read_text()
    record = json.loads(text)["songs"]["a"]
    assert {Path(name).name for name in record["files"]} == {"a.lrc", "a.yaml", "cover.png", "logo.png"}
    assert record["params"]["lettering"]["title"] == "Title" and str(elsewhere) not in text

    (elsewhere / "logo.png").unlink()
    result = songstage(
        "reproduce", elsewhere / "run.json", "--songs", untagged.parent, "-o", elsewhere / "out"
    )
    assert "byte for byte" in result.out, result.err
