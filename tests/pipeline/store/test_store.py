from types import SimpleNamespace

import numpy as np
import pytest

from songstage.pipeline.base.files import staged
from songstage.pipeline.base.zarr_io import from_zarr, to_zarr
from songstage.pipeline.executor.throughput import Throughput, throughput_recorder
from songstage.pipeline.store.store import Store, pack, unpack

FILES = {"a.json": b"{}", "b.zarr/c/0": bytes(range(40))}


def test_no_damage_to_an_entry_changes_what_is_read():
    packed = pack("key", FILES)
    assert unpack("key", packed) == FILES
    for index in range(len(packed)):
        assert unpack("key", packed[:index]) is None
        flipped = packed[:index] + bytes([packed[index] ^ 1]) + packed[index + 1 :]
        assert unpack("key", flipped) in (None, FILES)


def test_an_entry_under_another_key_is_dropped(tmp_path):
    store = Store(tmp_path)
    store.put("aa1", FILES)
    store.path("aa1").rename(store.path("aa2"))
    assert store.get("aa2") is None
    assert "aa2" not in store


def test_arrays_come_back_alike_and_their_bytes_repeat():
    arrays = {
        "empty": np.zeros((0, 3), "f4"),
        "grid": np.arange(12, dtype="i2").reshape(3, 4),
        "zeros": np.zeros(5),
    }
    files = to_zarr("x.zarr", arrays)
    assert pack("key", files) == pack("key", to_zarr("x.zarr", dict(reversed(arrays.items()))))
    back = from_zarr("x.zarr", files)
    assert list(back) == list(arrays)
    for name, array in arrays.items():
        np.testing.assert_array_equal(back[name], array, strict=True)


def test_an_interrupted_write_leaves_the_earlier_file_and_nothing_else(tmp_path):
    path = tmp_path / "video.mp4"
    path.write_bytes(b"whole")
    with pytest.raises(KeyboardInterrupt), staged(path) as temporary:
        temporary.write_bytes(b"ha")
        raise KeyboardInterrupt
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"whole")]


def test_the_throughput_of_past_chunks_predicts_later_ones(tmp_path, monkeypatch):
    store, now = Store(tmp_path), [0.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    chunk = SimpleNamespace(seconds=10, inputs={"take": None, "renderer": "a card", "setup": "large"})
    record = throughput_recorder(store, [chunk])
    assert (Throughput.read(store).renderer, Throughput.read(store).is_known) == ("a card", False)
    for _ in range(3):
        now[0] += 0.5
        record(chunk, FILES)
    throughput = Throughput.read(store)
    assert throughput.is_known
    assert throughput.seconds("large", 100) == throughput.seconds("small", 100) == pytest.approx(5)
