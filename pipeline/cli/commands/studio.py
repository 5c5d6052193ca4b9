"""`songstage studio`: serves the studio on loopback until it is interrupted."""

import asyncio
import os
import signal
import socket
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank
from songstage.pipeline.base.progress import say
from songstage.pipeline.studio.access import LOOPBACK, AccessCheck
from songstage.pipeline.studio.routes import application
from songstage.pipeline.studio.session import Session


def serve(port: int, open_browser: bool) -> None:
    bank = Bank.around(Path.cwd())
    if not bank:
        raise UserError(
            "the studio opens on a bank; make one with `songstage init DIR`, then `cd DIR` and run this again"
        )
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise UserError(f"port {port} cannot be used ({reason}); leave out --port") from None
    folder = tempfile.TemporaryDirectory(prefix="songstage-studio-", ignore_cleanup_errors=True)
    with listener, folder as scratch:
        asyncio.run(_run(bank, Path(scratch), listener, open_browser))


async def _run(bank: Bank, scratch: Path, listener: socket.socket, open_browser: bool) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(AttributeError):  # Windows has no SIGHUP
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))

    access, session = AccessCheck(listener.getsockname()[1]), Session(bank, scratch)
    # Cancel a handler when the page aborts its request, so that an unwanted frame is not drawn.
    runner = web.AppRunner(application(session, access), handler_cancellation=True, shutdown_timeout=0.5)
    try:
        await runner.setup()
        await web.SockSite(runner, listener).start()
        say(f"The studio is open on {bank.root}. Keep its address to yourself; Ctrl-C closes it.")
        print(access.address, flush=True)
        if open_browser:  # on a thread, since a text browser would block
            threading.Thread(target=webbrowser.open, args=[access.ticket_address], daemon=True).start()
        await stop.wait()
    finally:
        await runner.cleanup()
        await session.close()
