"""A made-up NVIDIA driver, which behaves as the EGL, GL and CUDA documents say. Only C is left out."""

import ctypes
import os
import sys
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_ssize_t, c_uint, c_void_p
from dataclasses import dataclass
from itertools import takewhile
from types import SimpleNamespace
from uuid import uuid4

import pytest

from songstage.engine.errors import UserError
from songstage.engine.render import device, nvidia
from songstage.engine.render.budget import worker_memory
from songstage.pipeline.cli.commands import doctor
from songstage.pipeline.executor import cluster
from songstage.pipeline.executor.units import Unit
from songstage.pipeline.film.steps.bake import BODY
from songstage.pipeline.film.steps.chunks import CHUNK
from songstage.pipeline.tasks import gl_context as renderer
from songstage.pipeline.tasks import gpu_affinity

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only EGL lists devices")

GIBIBYTE = 2**30


@dataclass
class Card:
    cuda: int | None  # its number when CUDA_VISIBLE_DEVICES is not set
    name: str = "Tesla T4/PCIe/SSE2"
    newest: int = 460
    free: int = 16 * GIBIBYTE
    query: tuple[str, int] = ("GL_NVX_gpu_memory_info", 0x9049)


SOFTWARE = Card(None, "llvmpipe (LLVM 15)", 450)


def address(function):
    return ctypes.cast(function, c_void_p).value


def visible(cards):
    """CUDA takes numbers and UUIDs, in the order given, up to the first that it does not know."""
    known = {name: it for it in cards if it.cuda is not None for name in (str(it.cuda), f"GPU-{it.cuda}f")}
    return [known[name] for name in takewhile(known.get, os.environ["CUDA_VISIBLE_DEVICES"].split(","))]


@pytest.fixture
def cards(monkeypatch, tmp_path):
    """In EGL's order, which is not CUDA's."""
    cards = [Card(2), Card(0), Card(1), SOFTWARE]

    def create_context(require, *, device_index, **_):
        if device_index >= len(cards):
            raise Exception(f"requested device index {device_index}, but found {len(cards)} devices")
        card = cards[device_index]
        if require > card.newest:
            raise Exception("eglCreateContext failed (0x3009)")

        @CFUNCTYPE(None, c_uint, POINTER(c_int))
        def get_integer(query, answer):
            answer[0] = card.free // 1024 if query == card.query[1] else 0

        vendor, version = ("Mesa", card.newest) if card.cuda is None else ("NVIDIA Corporation", require)
        loader = SimpleNamespace(
            load_opengl_function=lambda name: address({"glGetIntegerv": get_integer}[name])
        )
        return SimpleNamespace(
            info={"GL_VENDOR": vendor, "GL_RENDERER": card.name, "GL_VERSION": f"{version} {device_index}"},
            version_code=version,
            extensions={card.query[0]},
            mglo=SimpleNamespace(_context=loader),
            release=lambda: None,
        )

    @CFUNCTYPE(c_uint, c_int, POINTER(c_void_p), POINTER(c_int))
    def query_devices(room, devices, count):
        count[0] = min(room, len(cards)) if devices else len(cards)
        for index in range(count[0] if devices else 0):
            devices[index] = 100 + index
        return 1

    @CFUNCTYPE(c_uint, c_void_p, c_int, POINTER(c_ssize_t))
    def query_attribute(handle, attribute, value):
        if attribute != 0x323A or cards[handle - 100] not in visible(cards):
            return 0
        value[0] = visible(cards).index(cards[handle - 100])
        return 1

    functions = {b"eglQueryDevicesEXT": query_devices, b"eglQueryDeviceAttribEXT": query_attribute}
    egl = SimpleNamespace(eglGetProcAddress=CFUNCTYPE(c_void_p, c_char_p)(lambda it: address(functions[it])))
    load = ctypes.CDLL
    monkeypatch.setattr(
        ctypes, "CDLL", lambda name, **more: egl if "EGL" in str(name) else load(name, **more)
    )
    monkeypatch.setattr(device.moderngl, "create_context", create_context)
    monkeypatch.setattr(device, "Canary", lambda context: None)
    monkeypatch.setattr(renderer, "_thread", SimpleNamespace())
    monkeypatch.setattr(gpu_affinity, "SLOT_NAME", f"\0{uuid4()} {{}}")
    monkeypatch.setattr(cluster, "_cores", lambda: 64)
    monkeypatch.setattr(cluster, "_free_memory", lambda: 1000 * GIBIBYTE)
    monkeypatch.setattr(nvidia, "DEVICE_FILES", tmp_path)
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_DIRS", str(tmp_path))
    monkeypatch.setenv("SONGSTAGE_DEVICE", "")
    for name in (
        "CUDA_VISIBLE_DEVICES",
        "SONGSTAGE_WORKERS",
        "SONGSTAGE_GL",
        "__EGL_VENDOR_LIBRARY_FILENAMES",
    ):
        monkeypatch.delenv(name, raising=False)
    renderer.gpus_free.cache_clear()
    yield cards
    renderer.gpus_free.cache_clear()


def opened():
    return int(device.open_device().info.version.split()[-1])


@pytest.mark.parametrize(
    ("newest", "cap", "version", "path"),
    [(460, "", "430", "compute"), (410, "", "330", "fragment"), (460, "3.3", "330", "fragment")],
)
def test_a_driver_that_gives_just_the_version_asked_for(cards, monkeypatch, newest, cap, version, path):
    cards[0].newest = newest
    monkeypatch.setenv("SONGSTAGE_GL", cap)
    info = device.open_device().info
    assert (info.version, info.path) == (f"{version} 0", path)


@pytest.mark.parametrize(
    ("named", "turns"),
    [
        ("1", [2] * 3),
        ("1,0", [2, 1, 2]),
        ("GPU-0f", [1] * 3),
        ("0,7,2", [1] * 3),
        ("", [3] * 3),
        ("-1", [3] * 3),
    ],
)
def test_only_the_cards_in_cuda_visible_devices_draw(cards, monkeypatch, named, turns):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", named)
    assert opened() == turns[0]
    for turn in turns:
        monkeypatch.setenv("SONGSTAGE_DEVICE", "")
        gpu_affinity.pin_gpu(alike=True)
        assert opened() == turn


def test_cuda_visible_devices_hides_no_other_makers_gpu_and_says_when_it_leaves_nothing(cards, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    cards[3] = Card(None, "AMD Radeon")
    assert opened() == 3
    del cards[3]
    with pytest.raises(UserError, match="CUDA_VISIBLE_DEVICES hides every GL device"):
        opened()


def workers(task=CHUNK, size=(3840, 2160)):
    renderer.gpus_free.cache_clear()
    return cluster.worker_count([Unit(task, "", {}, 60, worker_memory(size))] * 100)


def test_workers_fit_in_the_memory_of_the_gpus_that_they_use(cards, monkeypatch):
    assert workers() == 3 * 6
    cards[1].free = 6 * GIBIBYTE
    assert workers() == 3 * 2
    assert workers(size=(1280, 720)) == 3 * 7
    assert workers(BODY) == 64  # it does not draw
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "1,2")
    assert workers() == 2 * 6
    monkeypatch.setenv("SONGSTAGE_DEVICE", "1")
    assert workers() == 2
    cards[1].free = 1
    assert workers() == 1
    monkeypatch.setenv("SONGSTAGE_WORKERS", "9")
    assert workers() == 9


def test_amd_is_asked_in_its_own_way_and_shared_memory_sets_no_further_limit(cards):
    cards[:] = [Card(None, "AMD Radeon", query=("GL_ATI_meminfo", 0x87FC)), SOFTWARE]
    assert workers() == 6
    cards[0] = Card(None, "Intel Graphics", query=("GL_KHR_debug", 0))
    assert workers() == 64
    del cards[0]
    assert workers() == 64


def test_doctor_says_why_an_nvidia_card_is_not_used(cards, tmp_path, monkeypatch):
    def rows():
        vars(renderer._thread).clear()
        return dict(doctor._this_machine())

    (tmp_path / "50_mesa.json").write_text('{"ICD": {"library_path": "libEGL_mesa.so.0"}}')
    cards[:] = [SOFTWARE]
    assert "NVIDIA card" not in rows()
    (tmp_path / "nvidia3").touch()
    assert "vendor file is missing" in rows()["NVIDIA card"]
    assert "10_nvidia.json" in rows()["NVIDIA card"]
    cards.clear()
    with pytest.raises(UserError, match="vendor file is missing"):
        rows()

    (tmp_path / "10_nvidia.json").write_text('{"ICD": {"library_path": "libEGL_nvidia.so.0"}}')
    cards[:] = [SOFTWARE]
    assert "EGL cannot open it" in rows()["NVIDIA card"]
    cards[:] = [Card(0), SOFTWARE]
    assert "NVIDIA card" not in rows()
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "5")
    assert "CUDA_VISIBLE_DEVICES is '5'" in rows()["NVIDIA card"]
