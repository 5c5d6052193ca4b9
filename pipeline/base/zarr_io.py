"""Named arrays as the files of a zarr group, and back."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import zarr
from numpy.typing import NDArray
from zarr.buffer import cpu
from zarr.codecs import ZstdCodec
from zarr.storage import MemoryStore


def to_zarr(group: str, arrays: Mapping[str, NDArray[Any]]) -> dict[str, bytes]:
    """Stores each array as one zstd chunk: the bytes are reproducible, and few files keep DVC quick."""
    buffers: dict[str, Any] = {}
    root = zarr.create_group(MemoryStore(buffers))
    for name, array in sorted(arrays.items()):
        whole = tuple(max(1, side) for side in array.shape)
        root.create_array(name, data=array, chunks=whole, compressors=ZstdCodec(level=3))
    return {f"{group}/{name}": buffer.to_bytes() for name, buffer in buffers.items()}


def from_zarr(group: str, files: Mapping[str, bytes]) -> dict[str, NDArray[Any]]:
    prefix = f"{group}/"
    buffers: dict[str, Any] = {
        name.removeprefix(prefix): cpu.Buffer.from_bytes(content)
        for name, content in files.items()
        if name.startswith(prefix)
    }
    members = zarr.open_group(MemoryStore(buffers), mode="r", zarr_format=3).members(max_depth=None)
    arrays = {name: np.asarray(member[...]) for name, member in members if isinstance(member, zarr.Array)}
    return dict(sorted(arrays.items()))
