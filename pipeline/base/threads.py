"""Environment variables that keep numpy and scipy to one thread, so that sums repeat in any process."""

ONE_THREAD = dict.fromkeys(
    # The last is for Apple's Accelerate, which the wheels for macOS use.
    ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"),
    "1",
)
