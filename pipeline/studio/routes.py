"""The HTTP API of the studio. A request names a song or a download, and never a path on disk."""

import asyncio
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from songstage.engine.errors import UserError
from songstage.pipeline.authoring.watch import signature
from songstage.pipeline.studio import uploads
from songstage.pipeline.studio.access import AccessCheck, add_headers, downloads_of
from songstage.pipeline.studio.controls import Edit
from songstage.pipeline.studio.messages import worded
from songstage.pipeline.studio.session import Session

SESSION = web.AppKey("session", Session)
WAVEFORMS = web.AppKey("waveforms", dict[Path, list[float]])  # by decoded WAV file, least recently used first
SOUNDS_KEPT = 4
PAGE_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}

routes = web.RouteTableDef()


class QueryString(BaseModel):
    song: str = ""
    frame: NonNegativeInt = 0
    rows: Annotated[int, Field(ge=16, le=2160)] = 360
    fine: bool = False
    scene: str | None = None
    location: str | None = None
    reroll: NonNegativeInt | None = None
    seed: int = 0
    name: str = ""
    kind: str = "song"


class BuildRequest(BaseModel):
    songs: Annotated[list[str], Field(min_length=1)]


class Removal(BaseModel):
    kind: Literal["song", "lyrics"]


def application(session: Session, access: AccessCheck) -> web.Application:
    app = web.Application(middlewares=[access.check, _errors_as_json])
    app[SESSION], app[WAVEFORMS] = session, {}
    app.on_response_prepare.append(add_headers)
    for route in routes:
        assert isinstance(route, web.RouteDef)
        app.router.add_route(route.method, f"/{access.token}{route.path}", route.handler)
    return app


@web.middleware
async def _errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ValidationError as error:
        first = error.errors()[0]
        problem = f"{'.'.join(map(str, first['loc'][:2])) or 'the request'}: {first['msg']}"
    except UserError as error:
        problem = worded(str(error))
    except OSError as error:
        problem = f"{Path(error.filename).name}: {error.strerror}" if error.filename else str(error)
    return web.json_response({"problem": problem}, status=400)


def _parse(request: web.Request) -> tuple[Session, QueryString]:
    return request.app[SESSION], QueryString.model_validate(dict(request.query))


def _state(request: web.Request, **extra: object) -> web.Response:
    session, query = _parse(request)
    return web.json_response(session.state(query.song) | extra)


@routes.get("/")
@routes.get("/static/{name}")
async def page(request: web.Request) -> web.Response:
    static = {file.name: file for file in files("songstage.pipeline.studio").joinpath("static").iterdir()}
    name = request.match_info.get("name", "index.html")
    if name not in static or not (kind := PAGE_TYPES.get(Path(name).suffix)):
        raise web.HTTPNotFound
    return web.Response(body=static[name].read_bytes(), content_type=kind, charset="utf-8")


@routes.get("/state")
async def state(request: web.Request) -> web.Response:
    return _state(request)


@routes.get("/outline")
async def outline(request: web.Request) -> web.Response:
    session, query = _parse(request)
    pool, song = session.pool, session.query(query.song)
    found = await pool.workers.interactive.ask("outline", song)
    pool.last_drawn = song
    return web.json_response(found | {"code": pool.code})


@routes.get("/frame")
async def frame(request: web.Request) -> web.Response:
    session, query = _parse(request)
    worker = session.background if query.fine else session.interactive
    image, problem = await worker.ask("frame", session.query(query.song), query.frame, query.rows, query.fine)
    return web.Response(body=image, content_type="image/bmp", headers={"X-Problem": quote(worded(problem))})


@routes.get("/thumbnail")
async def thumbnail(request: web.Request) -> web.Response:
    session, query = _parse(request)
    image = await session.interactive.ask(
        "thumbnail", session.query(query.song), query.frame, query.scene, query.location, query.reroll
    )
    return web.Response(body=image, content_type="image/jpeg")


@routes.get("/alternatives")
async def alternatives(request: web.Request) -> web.Response:
    session, query = _parse(request)
    song = session.query(query.song)
    return web.json_response(
        await session.interactive.ask("alternatives", song, query.name, query.reroll or 0)
    )


@routes.get("/take")
async def take(request: web.Request) -> web.Response:
    session, query = _parse(request)
    image = await session.background.ask("take", session.query(query.song), query.seed)
    return web.Response(body=image, content_type="image/jpeg")


@routes.get("/title-frame")
async def title_frame(request: web.Request) -> web.Response:
    session, query = _parse(request)
    return web.json_response(await session.interactive.ask("title_frame", session.query(query.song)))


@routes.get("/waveform")
async def waveform(request: web.Request) -> web.Response:
    path = await _decoded_sound(request)
    return web.json_response(request.app[WAVEFORMS][path])


@routes.get("/sound")
async def sound(request: web.Request) -> web.FileResponse:
    return web.FileResponse(await _decoded_sound(request), headers={"Content-Type": "audio/wav"})


async def _decoded_sound(request: web.Request) -> Path:
    (session, query), ready = _parse(request), request.app[WAVEFORMS]
    song = session.path_of(query.song)
    path = session.scratch / f"{signature([song])}.wav"
    levels = ready.pop(path, None) or await session.background.ask("sound", song, path)
    ready[path] = levels
    for oldest in list(ready)[:-SOUNDS_KEPT]:
        del ready[oldest]
        with suppress(PermissionError):  # Windows, while it is being sent; it is deleted at exit
            oldest.unlink(missing_ok=True)
    return path


@routes.post("/edit")
async def edit(request: web.Request) -> web.Response:
    session, query = _parse(request)
    bare = await asyncio.shield(session.edit(query.song, Edit.model_validate_json(await request.read())))
    return _state(request, without_art=bare)


@routes.post("/{way:undo|redo}")
async def undo_or_redo(request: web.Request) -> web.Response:
    session, query = _parse(request)
    step = await (session.edits.undo() if request.match_info["way"] == "undo" else session.edits.redo())
    return _state(request, stepped=session.step_label(step, query.song))


@routes.put("/file")
async def file(request: web.Request) -> web.Response:
    session, query = _parse(request)
    if query.kind not in uploads.SUFFIXES or (size := request.content_length) is None:
        raise UserError("a file should come with its kind and its length")
    added = await session.add(query.kind, query.name, query.song, size, request.content.iter_any())
    return _state(request, added=added)


@routes.post("/remove")
async def remove(request: web.Request) -> web.Response:
    session, query = _parse(request)
    kind = Removal.model_validate_json(await request.read()).kind
    return _state(request, kept=await asyncio.shield(session.remove(kind, query.song)))


@routes.post("/build")
async def build(request: web.Request) -> web.Response:
    request.app[SESSION].start_build(BuildRequest.model_validate_json(await request.read()).songs)
    return _state(request)


@routes.post("/cancel")
async def cancel(request: web.Request) -> web.Response:
    if running := request.app[SESSION].build:
        await running.cancel()
    return _state(request)


@routes.get("/built")
async def built(request: web.Request) -> web.Response:
    session, query = _parse(request)
    return web.json_response(await session.are_current(query.song))


@routes.get("/result")
async def result(request: web.Request) -> web.FileResponse:
    session, query = _parse(request)
    results = downloads_of(session.bank, query.song) if query.song in session.songs else {}
    if query.name not in results:
        raise web.HTTPNotFound
    disposition = f"attachment; filename*=UTF-8''{quote(query.name, safe='')}"
    return web.FileResponse(results[query.name], headers={"Content-Disposition": disposition})
