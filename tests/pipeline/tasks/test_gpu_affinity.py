"""Which device each of a host's workers takes, among made-up ones."""

import os
import sys
from types import SimpleNamespace
from uuid import uuid4

import pytest

from songstage.engine.errors import UserError
from songstage.engine.render import device
from songstage.pipeline.tasks import gpu_affinity

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only EGL lists devices")

HOST = ["llvmpipe (LLVM 15)", "Big", None, "Small", "Big"]  # the third cannot be opened


@pytest.fixture
def host(monkeypatch):
    renderers = list(HOST)

    def create_context(*_, device_index, **__):
        if device_index >= len(renderers):
            raise Exception(f"requested device index {device_index}, but found {len(renderers)} devices")
        if not renderers[device_index]:
            raise Exception("eglInitialize failed (0x3001)")
        info = {"GL_RENDERER": renderers[device_index], "GL_VERSION": f"of device {device_index}"}
        return SimpleNamespace(info=info, version_code=450, release=lambda: None)

    monkeypatch.setattr(device.moderngl, "create_context", create_context)
    monkeypatch.setattr(device, "Canary", lambda context: None)
    monkeypatch.setattr(gpu_affinity, "SLOT_NAME", f"\0{uuid4()} {{}}")
    monkeypatch.setenv("SONGSTAGE_DEVICE", "")
    return renderers


def opened():
    return int(device.open_device().info.version.split()[-1])


def new_worker(alike=False):
    os.environ["SONGSTAGE_DEVICE"] = ""
    gpu_affinity.pin_gpu(alike=alike)
    return opened()


def test_workers_take_the_gpus_in_turn_and_keep_them(host):
    assert opened() == 1
    assert [new_worker() for _ in range(7)] == [1, 3, 4, 1, 3, 4, 1]
    gpu_affinity.pin_gpu(alike=False)
    assert opened() == 1


def test_local_workers_keep_to_the_model_that_this_process_would_use(host):
    assert [new_worker(alike=True) for _ in range(4)] == [1, 4, 1, 4]


@pytest.mark.parametrize("alike", [False, True])
def test_without_a_gpu_all_draw_in_software(host, alike):
    host[:] = [None, HOST[0]]
    assert [opened(), new_worker(alike), new_worker(alike)] == [1, 1, 1]


def test_a_pinned_device_is_kept_and_a_wrong_one_lists_the_choices(host, monkeypatch):
    monkeypatch.setenv("SONGSTAGE_DEVICE", " 3 ")
    gpu_affinity.pin_gpu(alike=True)
    assert opened() == 3
    for wrong in ("2", "9", "-1", "big"):
        monkeypatch.setenv("SONGSTAGE_DEVICE", wrong)
        with pytest.raises(UserError, match=r"SONGSTAGE_DEVICE.*1 for Big; 3 for Small; 4 for Big"):
            opened()
