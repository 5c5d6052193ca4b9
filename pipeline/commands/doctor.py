"""`songstage doctor`: draws on no song, but opens the device and runs the encoder as a video would."""

from fractions import Fraction
from importlib.metadata import version

import numpy as np

from songstage.engine.render.budget import worker_memory
from songstage.pipeline.cluster import most_workers, scheduler_address
from songstage.pipeline.commands.printing import print_table
from songstage.pipeline.media.segment import encode_segment, encoder_name
from songstage.pipeline.params import Picture
from songstage.pipeline.store import Store
from songstage.pipeline.tasks.renderer import device, renderer_name


def examine() -> None:
    kind = "software" if device().info.software else "GPU"
    encode_segment([np.zeros((24, 16), np.uint8)], (16, 16), Fraction(30), "draft")
    address, size = scheduler_address(), Picture().size
    local = f"up to {most_workers(worker_memory(size))} at {size[0]}x{size[1]}"
    print_table(
        [
            ("songstage", version("songstage")),
            ("GL device", f"{renderer_name()} ({kind})"),
            ("encoder", encoder_name()),
            ("workers", f"those of the dask scheduler at {address}" if address else local),
            ("store", Store().root),
        ]
    )
