"""The CLI as the studio runs it for a build: it logs every step of progress, and SIGTERM acts as Ctrl-C."""

import signal

from songstage.pipeline import cli
from songstage.pipeline.base import progress

if __name__ == "__main__":
    progress.LOG_INTERVAL = 0
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    cli.main()
