from contextlib import suppress

import psutil


def listeners():
    """The addresses that this process and its descendants listen on."""
    found = []
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(psutil.NoSuchProcess):  # a watchdog lives only as long as one unit
            found += [it.laddr for it in process.net_connections() if it.status == psutil.CONN_LISTEN]
    return found
