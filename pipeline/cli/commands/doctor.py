"""`songstage doctor`: opens the GL device, runs the encoder, and prints what a build would use."""

import sys
from fractions import Fraction
from importlib.metadata import version

import numpy as np

from songstage.engine.errors import UserError
from songstage.engine.render import nvidia
from songstage.engine.render.budget import worker_memory
from songstage.engine.render.device import DEVICE_VARIABLE, egl_devices, pinned_device
from songstage.pipeline.base.errors import WorkerError
from songstage.pipeline.base.printing import print_table
from songstage.pipeline.base.progress import counted
from songstage.pipeline.config.schema import Picture
from songstage.pipeline.executor.cluster import most_workers, remote_pool, scheduler_address
from songstage.pipeline.film.steps.chunks import CHUNK
from songstage.pipeline.media.segment import encode_segment, encoder_name
from songstage.pipeline.store.store import Store
from songstage.pipeline.tasks.gl_context import device, gpus_free, on_other_thread, renderer_name

TableRows = list[tuple[str, object]]


def run_doctor() -> None:
    address = scheduler_address()
    drawing = _cluster(address) if address else _this_machine()
    encode_segment([np.zeros((24, 16), np.uint8)], (16, 16), Fraction(30), "draft")
    print_table(
        [("songstage", version("songstage")), *drawing, ("encoder", encoder_name()), ("store", Store().root)]
    )


def _this_machine() -> TableRows:
    try:
        kind, size = "software" if device().info.software else "GPU", Picture().size
    except WorkerError as error:
        if not pinned_device() and (reason := _why_no_nvidia([])):
            raise UserError(f"{error}. An NVIDIA card is not used: {reason}") from None
        raise
    devices = on_other_thread(egl_devices)
    reason = _why_no_nvidia([*devices.values(), renderer_name()])
    choices = [(f"{DEVICE_VARIABLE}={index}", renderer) for index, renderer in devices.items()]
    return [
        ("GL device", f"{renderer_name()} ({kind})"),
        *(choices if len(choices) > 1 else []),
        *([("NVIDIA card", f"not used: {reason}")] if reason else []),
        *(("GPU memory", f"{free / 1e9:.1f} GB free") for free in gpus_free()),
        ("workers", f"up to {most_workers(worker_memory(size), gl=CHUNK.gl)} at {size[0]}x{size[1]}"),
    ]


def _why_no_nvidia(renderers: list[str]) -> str | None:
    """Says why an NVIDIA card is unused. Its renderer's name may show only a bus: "Tesla T4/PCIe/SSE2"."""
    is_used = any("NVIDIA" in name or "/PCI" in name for name in renderers)
    return nvidia.why_unused() if sys.platform == "linux" and not is_used else None


def _cluster(address: str) -> TableRows:
    """Describes the workers of a remote cluster. With one, this machine needs no GL."""
    rows: TableRows = [("scheduler", address)]
    with remote_pool(address, CHUNK) as pool:
        for renderer in pool.discover():
            threads = [worker.threads for worker in pool.fit if worker.renderer == renderer]
            size = f"{counted(len(threads), 'worker')} with {counted(sum(threads), 'thread')}"
            rows.append(("GL device", f"{renderer} ({size})"))
    return rows
