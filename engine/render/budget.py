"""What drawing costs in memory, for choosing a number of workers without touching GL."""

BASE_BYTES = 450 * 2**20  # Python, the GL driver and its compiled shaders
BYTES_A_PIXEL = 200  # render targets, and the encoder's look-ahead
CONTEXT_BYTES = 192 * 2**20  # on a GPU: the shadow map, meshes and shaders, and a guess at the driver's own
ATLAS_BYTES = 256 * 2**20  # the most that a crowd's impostors take
ATLAS_BYTES_A_PIXEL = 1536  # of a square on the frame's short side: the most, with the eight figures allowed


def worker_memory(size: tuple[int, int]) -> int:
    atlas = min(ATLAS_BYTES, ATLAS_BYTES_A_PIXEL * min(size) ** 2)
    return BASE_BYTES + BYTES_A_PIXEL * size[0] * size[1] + atlas


def gpu_memory(worker_bytes: int) -> int:
    """Of a worker with that `worker_memory`, which counts every texture because software GL holds them."""
    return CONTEXT_BYTES + max(worker_bytes - BASE_BYTES, 0)
