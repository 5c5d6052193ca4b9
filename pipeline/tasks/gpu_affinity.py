"""Spreads a host's workers over its GPUs, however they were started and with no coordinator."""

import errno
import itertools
import os
import socket
import threading

from songstage.engine.render.device import DEVICE_VARIABLE, egl_devices, is_software, pinned_device

# A socket name in Linux's abstract namespace: it needs no file, and is freed however its holder ends.
SLOT_NAME = "\0songstage seat {}"

_choosing = threading.Lock()


def pin_gpu(*, alike: bool) -> None:
    """Pins this process, so that all its threads and every context that it opens later have one device.

    With `alike`, only GPUs of the first one's model are used, as one video's chunks need.
    """
    with _choosing:
        if pinned_device() or not (devices := egl_devices()):
            return
        gpus = [index for index, renderer in devices.items() if not is_software(renderer)]
        if alike:
            gpus = [index for index in gpus if devices[index] == devices[gpus[0]]]
        os.environ[DEVICE_VARIABLE] = str(gpus[_take_slot() % len(gpus)] if gpus else max(devices))


def _take_slot() -> int:
    """Takes the lowest number that no other process holds. The socket holds a name, and never listens."""
    holder = socket.socket(socket.AF_UNIX)
    for slot in itertools.count():
        try:
            holder.bind(SLOT_NAME.format(slot))
            break
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
    holder.detach()
    return slot
