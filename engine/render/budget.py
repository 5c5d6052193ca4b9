"""What drawing costs in memory, for choosing a number of workers without touching GL."""

BASE_BYTES = 450 * 2**20  # Python, the GL driver and its compiled shaders
BYTES_A_PIXEL = 200  # render targets, and the encoder's look-ahead


def worker_memory(size: tuple[int, int]) -> int:
    return BASE_BYTES + BYTES_A_PIXEL * size[0] * size[1]
