"""Windows refuses to replace or delete an open file. Elsewhere, these tests imitate that."""

import errno
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from songstage.pipeline.base import files
from songstage.pipeline.base.errors import BuildError
from songstage.pipeline.store.store import Store

KEY = "ab" * 32


class OtherProgram(ExitStack):
    """Holds files open, and lets go once songstage has waited `lets_go_after` times."""

    def __init__(self):
        super().__init__()
        self.held, self.waits, self.lets_go_after = set(), 0, None

    def hold(self, path):
        self.enter_context(path.open("rb"))
        self.held.add(path.absolute())
        self.callback(self.held.clear)

    def wait(self, _):
        self.waits += 1
        if self.waits == self.lets_go_after:
            self.close()


@pytest.fixture
def other(monkeypatch):
    def refusing(name):
        method = getattr(Path, name)

        def refused(*paths, **options):
            if program.held & {Path(path).absolute() for path in paths}:
                raise PermissionError(errno.EACCES, "Access is denied", str(paths[0]))
            return method(*paths, **options)

        monkeypatch.setattr(Path, name, refused)

    with OtherProgram() as program:
        if sys.platform != "win32":
            refusing("replace")
            refusing("unlink")
            monkeypatch.setattr(files, "OPEN_FILES_ARE_LOCKED", True, raising=False)
        monkeypatch.setattr(files, "sleep", program.wait, raising=False)
        yield program


@pytest.fixture
def video(tmp_path):
    (path := tmp_path / "video.mp4").write_bytes(b"old")
    return path


def test_a_file_is_replaced_or_removed_once_it_is_let_go(other, video):
    other.hold(video)
    other.lets_go_after = 3
    files.write_bytes(video, b"new")
    assert (video.read_bytes(), list(video.parent.iterdir())) == (b"new", [video])
    other.hold(video)
    other.lets_go_after = 6
    files.remove(video)
    files.remove(video)
    assert not video.exists()


def test_a_scanner_may_hold_the_new_file_and_hides_no_error(other, video):
    other.lets_go_after = 2
    with files.staged(video) as temporary:
        temporary.write_bytes(b"new")
        other.hold(temporary)
    with pytest.raises(KeyError), files.staged(video) as temporary:
        temporary.write_bytes(b"half")
        other.hold(temporary)
        raise KeyError
    assert video.read_bytes() == b"new"


def test_a_lasting_lock_names_the_file_and_leaves_it_whole(other, video):
    other.hold(video)
    for change in (lambda: files.write_bytes(video, b"new"), lambda: files.remove(video)):
        with pytest.raises(OSError, match="another program has it open") as caught:
            change()
        assert caught.value.filename == str(video)
    assert (video.read_bytes(), list(video.parent.iterdir())) == (b"old", [video])


def test_two_writers_of_one_key_both_succeed_while_it_is_read(other, own_store):
    first, second = Store(), Store()
    first.put(KEY, {"a": b"1"})
    other.hold(first.path(KEY))
    second.put(KEY, {"a": b"1"})
    assert (other.waits, first.get(KEY), list(own_store.rglob("*.part"))) == (0, {"a": b"1"}, [])


def test_an_entry_is_read_once_its_writer_has_let_go(other, own_store, monkeypatch):
    Store().put(KEY, {"a": b"1"})
    read = Path.read_bytes

    def being_replaced(path):
        if other.waits < 2:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return read(path)

    monkeypatch.setattr(Path, "read_bytes", being_replaced)
    assert Store().get(KEY) == {"a": b"1"}


def test_a_damaged_entry_that_is_open_is_never_served(other, own_store):
    store = Store()
    files.write_bytes(store.path(KEY), b"damaged")
    other.hold(store.path(KEY))
    with pytest.raises(BuildError, match=f"{KEY}.zip: another program has it open"):
        store.put(KEY, {"a": b"1"})
    other.lets_go_after = other.waits + 1
    assert store.get(KEY) is None
    store.put(KEY, {"a": b"1"})
    assert store.get(KEY) == {"a": b"1"}


def test_a_video_in_a_player_stops_the_build_and_the_next_delivers_it(other, bank):
    bank.add("a.wav", seconds=1)
    assert bank.build(last="deliver").status == 0
    old = bank.videos
    bank.set_params("seed: 1")
    other.hold(bank.root / "data/videos/a.mp4")
    result = bank.build(last="deliver")
    assert result.status == 1
    assert "a.mp4: another program has it open" in result.err.splitlines()[-1]
    assert bank.videos == old
    other.close()
    assert bank.build("deliver", "deliver").status == 0
    assert bank.videos.keys() == old.keys() and bank.videos != old
    assert old["a.mp4"] in [path.read_bytes() for path in bank.root.glob("history/**/*.mp4")]
