"""NVIDIA on Linux: which cards CUDA_VISIBLE_DEVICES allows, and why EGL may fail to open one."""

import ctypes
import os
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_int, c_ssize_t, c_uint, c_void_p
from pathlib import Path

VISIBLE_VARIABLE = "CUDA_VISIBLE_DEVICES"
VENDOR = "NVIDIA Corporation"  # its GL_VENDOR
EGL_CUDA_DEVICE_NV = 0x323A
DEVICE_FILES = Path("/dev")
VENDOR_FOLDERS = "/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d"  # libglvnd's defaults
LIBRARY = "libEGL_nvidia.so.0"


def allowed_cards() -> list[int] | None:
    """The EGL indices of the cards that CUDA_VISIBLE_DEVICES names, in its order. None if it is not set.

    EGL ignores the variable and has its own order, so the driver is asked for each card's CUDA number.
    Only visible cards have one. This also works when the variable holds UUIDs.
    """
    if VISIBLE_VARIABLE not in os.environ:
        return None
    numbers = _cuda_numbers()
    return sorted(numbers, key=numbers.__getitem__)


def why_unused() -> str | None:
    """Why no NVIDIA device opened, as advice for the user. None if the machine has no such card."""
    if not any(DEVICE_FILES.glob("nvidia[0-9]*")):
        return None
    if not any(b"libEGL_nvidia" in file.read_bytes() for file in _vendor_files() if file.is_file()):
        content = f'{{"file_format_version": "1.0.0", "ICD": {{"library_path": "{LIBRARY}"}}}}'
        return (
            "its EGL vendor file is missing. Install the driver's GL package (in a container, add graphics to"
            f" NVIDIA_DRIVER_CAPABILITIES). If {LIBRARY} is installed already, write {content} to"
            " /usr/share/glvnd/egl_vendor.d/10_nvidia.json"
        )
    if allowed_cards() == []:
        return f"{VISIBLE_VARIABLE} is {os.environ[VISIBLE_VARIABLE]!r}, which allows no card that CUDA finds"
    return f"EGL cannot open it. See that {LIBRARY} is installed, in the same version as the driver"


def _vendor_files() -> list[Path]:
    """The EGL vendor files that libglvnd reads."""
    if (names := os.environ.get("__EGL_VENDOR_LIBRARY_FILENAMES")) is not None:
        return [Path(name) for name in names.split(":")]
    folders = os.environ.get("__EGL_VENDOR_LIBRARY_DIRS", VENDOR_FOLDERS).split(":")
    return [file for folder in folders if folder for file in Path(folder).glob("*.json")]


def _cuda_numbers() -> dict[int, int]:
    """The CUDA number of each visible card by its EGL index, from the extension EGL_NV_device_cuda."""
    try:
        address_of = ctypes.CDLL("libEGL.so.1").eglGetProcAddress
    except OSError:  # opening a context reports the missing library
        return {}
    address_of.argtypes, address_of.restype = [c_char_p], c_void_p
    addresses = address_of(b"eglQueryDevicesEXT"), address_of(b"eglQueryDeviceAttribEXT")
    if not all(addresses):  # no driver is installed
        return {}
    list_devices = CFUNCTYPE(c_uint, c_int, POINTER(c_void_p), POINTER(c_int))(addresses[0])
    attribute = CFUNCTYPE(c_uint, c_void_p, c_int, POINTER(c_ssize_t))(addresses[1])
    list_devices(0, None, byref(count := c_int()))
    list_devices(count, devices := (c_void_p * count.value)(), byref(count))
    numbers = {}
    for index, device in enumerate(devices):
        if attribute(device, EGL_CUDA_DEVICE_NV, byref(number := c_ssize_t(-1))) and number.value >= 0:
            numbers[index] = number.value
    return numbers
