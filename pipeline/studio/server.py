"""Starts the server on loopback, says where it is, and stops all that it started."""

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
        raise UserError(
            f"port {port} cannot be used ({os.strerror(error.errno or 0)}); leave out --port"
        ) from None
    with (
        listener,
        tempfile.TemporaryDirectory(prefix="songstage-studio-", ignore_cleanup_errors=True) as scratch,
    ):
        asyncio.run(_run(bank, Path(scratch), listener, open_browser))


async def _run(bank: Bank, scratch: Path, listener: socket.socket, open_browser: bool) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(AttributeError):  # Windows has no SIGHUP
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))

    guard, session = AccessCheck(listener.getsockname()[1]), Session(bank, scratch)
    # A frame that the page no longer waits for is not drawn.
    runner = web.AppRunner(application(session, guard), handler_cancellation=True, shutdown_timeout=0.5)
    try:
        await runner.setup()
        await web.SockSite(runner, listener).start()
        say(f"The studio is open on {bank.root}. Keep its address to yourself; Ctrl-C closes it.")
        print(guard.address, flush=True)
        if open_browser:  # a text browser would not return
            threading.Thread(target=webbrowser.open, args=[guard.ticket_address], daemon=True).start()
        await stop.wait()
    finally:
        await runner.cleanup()
        await session.close()
