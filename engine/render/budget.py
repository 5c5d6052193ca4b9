"""Estimates of the memory that drawing takes, for choosing a number of workers without opening GL."""

BASE_BYTES = 450 * 2**20  # Python, the GL driver and its compiled shaders
BYTES_PER_PIXEL = 200  # render targets, and the encoder's look-ahead
CONTEXT_BYTES = 192 * 2**20  # on a GPU: the shadow map, meshes and shaders, and a guess at the driver's own
ATLAS_BYTES = 256 * 2**20  # the limit for the impostor atlas
ATLAS_BYTES_PER_PIXEL = 1536  # per square pixel of the short side, with the maximum of eight figures


def worker_memory(size: tuple[int, int]) -> int:
    """Bytes of RAM for a worker that draws frames of `size` (width, height) in software GL."""
    atlas = min(ATLAS_BYTES, ATLAS_BYTES_PER_PIXEL * min(size) ** 2)
    return BASE_BYTES + BYTES_PER_PIXEL * size[0] * size[1] + atlas


def gpu_memory(worker_bytes: int) -> int:
    """Bytes of GPU memory for a worker whose `worker_memory`, which counts every texture, is given."""
    return CONTEXT_BYTES + max(worker_bytes - BASE_BYTES, 0)
