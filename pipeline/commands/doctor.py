"""`songstage doctor`: draws on no song, but opens the device and runs the encoder as a video would."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from importlib.metadata import version

import numpy as np

from songstage.engine.render.budget import worker_memory
from songstage.engine.render.device import DEVICE_VARIABLE, egl_devices
from songstage.pipeline.cluster import most_workers, remote_crew, scheduler_address
from songstage.pipeline.commands.printing import print_table
from songstage.pipeline.media.segment import encode_segment, encoder_name
from songstage.pipeline.params import Picture
from songstage.pipeline.progress import counted
from songstage.pipeline.stages.render import CHUNK
from songstage.pipeline.store import Store
from songstage.pipeline.tasks.renderer import device, renderer_name

Rows = list[tuple[str, object]]


def examine() -> None:
    address = scheduler_address()
    drawing = _cluster(address) if address else _this_machine()
    encode_segment([np.zeros((24, 16), np.uint8)], (16, 16), Fraction(30), "draft")
    print_table(
        [("songstage", version("songstage")), *drawing, ("encoder", encoder_name()), ("store", Store().root)]
    )


def _this_machine() -> Rows:
    kind, size = "software" if device().info.software else "GPU", Picture().size
    with ThreadPoolExecutor(1) as aside:  # or the listing would displace this thread's context
        devices = aside.submit(egl_devices).result()
    choices = [(f"{DEVICE_VARIABLE}={index}", renderer) for index, renderer in devices.items()]
    return [
        ("GL device", f"{renderer_name()} ({kind})"),
        *(choices if len(choices) > 1 else []),
        ("workers", f"up to {most_workers(worker_memory(size))} at {size[0]}x{size[1]}"),
    ]


def _cluster(address: str) -> Rows:
    """This machine then needs no GL."""
    rows: Rows = [("scheduler", address)]
    with remote_crew(address, CHUNK.module) as crew:
        for renderer in crew.muster():
            threads = [worker.threads for worker in crew.fit if worker.renderer == renderer]
            size = f"{counted(len(threads), 'worker')} with {counted(sum(threads), 'thread')}"
            rows.append(("GL device", f"{renderer} ({size})"))
    return rows
