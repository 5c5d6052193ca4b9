"""`songstage build`, telling of every piece that it finishes, and stopping cleanly when it is told to."""

import signal

from songstage.pipeline import cli
from songstage.pipeline.base import progress

if __name__ == "__main__":
    progress.LOG_INTERVAL = 0
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    cli.main()
