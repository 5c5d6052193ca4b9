"""The page reproducing.md with real git and DVC, and an old commit from a folder remote and from S3."""

import shutil
import stat
import subprocess
from pathlib import Path

import boto3
import pytest
from manual import run_page
from moto.server import ThreadedMotoServer

from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.bank.init import track_linked_songs


def call(line):
    done = subprocess.run(line.split(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def contents(*folders):
    return {
        path: path.read_bytes() for folder in folders for path in Path(folder).rglob("*") if path.is_file()
    }


def as_filed(path):
    found = path.lstat()
    return found.st_ino, found.st_mode, found.st_nlink, found.st_mtime_ns


@pytest.fixture
def album(bank, songstage, tmp_path_factory, monkeypatch):
    """A real bank, whose stages run in this process."""
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    root = tmp_path_factory.mktemp("studio") / "album"
    assert songstage("init", root).status == 0
    monkeypatch.chdir(root)
    return type(bank)(root, songstage)


@pytest.fixture
def s3(monkeypatch):
    """The address of a server on loopback that has one bucket."""
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    address = "http://{}:{}".format(*server.get_host_and_port())
    for name in ("AWS_PROFILE", "AWS_SESSION_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_ENDPOINT_URL": address,
        "no_proxy": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, value)
    boto3.Session().client("s3", endpoint_url=address).create_bucket(Bucket="bank")
    yield address
    server.stop()


def test_the_page_and_an_old_commit_from_each_remote(
    album, songstage, write_song, own_store, s3, small_redraws
):
    song = album.add("My Song.wav", seconds=1)
    album.set_params("gate: {enforce: false}")
    assert album.build().status == 0
    call("dvc commit --force")
    first, filed = contents("data/songs", "data/videos"), as_filed(song)

    log = run_page("reproducing.md", album.root)
    assert "my-song.mp4: matches byte for byte" in log and "seed=7" in log
    video = first[Path("data/videos/my-song.mp4")]
    for name in ("again/my-song.mp4", "copy/old.mp4", "copy/data/videos/my-song.mp4"):
        assert Path("..", name).read_bytes() == video
    assert as_filed(song) == filed
    pushed = contents("../backup").values()
    assert song.read_bytes() in pushed
    for private in (album.root.parent, own_store, Path(__file__).parents[3]):
        assert not any(bytes(private) in content for content in (*pushed, Path("run.json").read_bytes()))

    # A second cut: another seed, and a song that is a link into a library.
    link = Path("data/songs/linked.wav")
    link.symlink_to(write_song(album.root.parent / "library.wav", seconds=1, seed=1))
    track_linked_songs(Bank(album.root))
    call("dvc repro data/songs.dvc")
    assert songstage("build", "my-song", "--seed", 7).status == 0
    later = Path("data/videos/my-song.mp4").read_bytes()
    call("dvc commit --force --no-relink deliver")
    assert link.is_symlink() and as_filed(song) == filed
    call("dvc remote add --local cloud s3://bank/album")
    call("git commit -am second")
    call("dvc push --remote cloud --all-commits")

    for remote in ("backup", "cloud"):
        call("git checkout HEAD~1 -- dvc.lock data/songs.dvc")
        for folder in (".dvc/cache", "data/songs", "data/videos"):
            shutil.rmtree(folder)
        call(f"dvc pull --force --remote {remote}")
        assert contents("data/songs", "data/videos") == first
    assert song.stat().st_mode & stat.S_IWUSR

    # Neither DVC's cache nor the store has the second video now.
    call("dvc gc --workspace --force")
    shutil.rmtree(own_store)
    assert songstage("history", "my-song", "--restore", "previous", "-o", "later.mp4").status == 0
    assert Path("later.mp4").read_bytes() == later != video
