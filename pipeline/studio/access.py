"""Access control: which requests the server accepts, and which files it may read and serve."""

import secrets
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from songstage.engine.errors import UserError
from songstage.pipeline.bank.bank import Bank

LOOPBACK = "127.0.0.1"

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class AccessCheck:
    """Requires a secret token at the start of every path. A cookie would leak to other ports' servers.

    Other users can read the browser's command line, so it is opened with a single-use ticket instead.
    """

    def __init__(self, port: int) -> None:
        self.token, self._ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
        self.address = f"http://{LOOPBACK}:{port}/{self.token}/"
        self.ticket_address = f"http://{LOOPBACK}:{port}/{self._ticket}"

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host")
        if host not in self._hosts:
            raise web.HTTPForbidden(text="The studio answers only at its own address.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="The studio answers only its own page.")
        secret = request.rel_url.raw_path.partition("/")[2].partition("/")[0].encode(errors="replace")
        if secrets.compare_digest(secret, self._ticket.encode()):
            self._ticket = secrets.token_urlsafe(24)
            raise web.HTTPSeeOther(f"/{self.token}/")
        if not secrets.compare_digest(secret, self.token.encode()):
            raise web.HTTPForbidden(text="Open the address that `songstage studio` printed.")
        return await handler(request)


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def is_inside(bank: Bank, path: Path) -> bool:
    try:
        return path.resolve().is_relative_to(bank.root.resolve())
    except (RuntimeError, ValueError):  # a loop of links, or a null in the name
        return False


def inside(bank: Bank, path: Path) -> Path:
    """Returns `path`, or raises if it resolves to a place outside the bank."""
    if not is_inside(bank, path):
        raise UserError(f"{path.name} leads outside the bank, where the studio does not go; copy it in")
    return path


def downloads_of(bank: Bank, slug: str) -> dict[str, Path]:
    """Returns a song's video and formats by their download names. No other file can be downloaded."""
    video = bank.video(slug)
    formats = sorted((bank.data("release") / slug).glob("[!.]*"))
    named = {video.name: video} | {f"{video.stem}-{path.name}": path for path in formats}
    return {name: path for name, path in named.items() if is_inside(bank, path) and path.is_file()}
