"""Ends a process that has overrun its deadline: `python watchdog.py PID SECONDS MESSAGE`.

It is a process of its own because a stuck GL call holds Python's lock, so that no thread or signal handler
beside it runs. One is started for every unit that draws, so it imports next to nothing.
"""

import os
import signal
import sys
import threading

TICK = 0.25  # seconds
SHOW_CURSOR = "\x1b[?25h"  # the progress bar hides it


def watch(pid: int, seconds: float, message: str) -> None:
    """Kills `pid` after `seconds`, unless standard input closes first, as it does when the work ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    listener = threading.Thread(target=os.read, args=(0, 1), daemon=True)
    listener.start()
    # Ticks are counted and no clock is read, so a build that was suspended with Ctrl-Z is not late.
    while seconds > 0:
        listener.join(TICK)
        if not listener.is_alive():
            return
        seconds -= TICK
    try:
        print(f"{SHOW_CURSOR}\n{message}" if sys.stderr.isatty() else message, file=sys.stderr, flush=True)
    finally:
        os.kill(pid, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)


if __name__ == "__main__":
    watch(int(sys.argv[1]), float(sys.argv[2]), sys.argv[3])
