"""The studio's web server. It listens on this machine alone, and answers only its own page."""

import asyncio
import contextlib
import secrets
import socket
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from tatami_maker.errors import InputError, LimitError, TatamiError
from tatami_maker.studio import store
from tatami_maker.studio.calls import answer, failure
from tatami_maker.studio.jobs import Jobs

ADDRESS = "127.0.0.1"
TOKEN_HEADER = "X-Tatami-Token"
MAX_BODY = 2_000_000  # A 1 MB file, in base64, with room to spare.

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_HERE = Path(__file__).parent
_STATIC = {"/static/": _HERE / "static", "/player/": _HERE.parent / "player" / "static"}
_TYPES = {  # Windows can have these wrong in its registry.
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_JOBS = web.AppKey("jobs", Jobs)
_api = web.RouteTableDef()


async def _body(request: web.Request) -> dict[str, Any]:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(body := await request.json(), dict):
            return body
    raise InputError("the request is not a JSON object", "reload the page")


@_api.post("/api/call/{name}")
async def _call(request: web.Request) -> web.Response:
    text = await asyncio.to_thread(answer, "CALLS", request.match_info["name"], await _body(request))
    return web.json_response(text=text)


@_api.post("/api/start/{name}")
async def _start(request: web.Request) -> web.Response:
    return web.json_response(
        {"result": request.app[_JOBS].start(request.match_info["name"], await _body(request))}
    )


@_api.post(r"/api/news/{key}/{seen:\d{1,9}}")
async def _news(request: web.Request) -> web.Response:
    job = request.app[_JOBS].find(request.match_info["key"])
    return web.json_response(text=await job.news(int(request.match_info["seen"])))


@_api.post("/api/cancel/{key}")
async def _cancel(request: web.Request) -> web.Response:
    request.app[_JOBS].find(request.match_info["key"]).cancelled.set()
    return web.json_response({"result": None})


def _refusal(status: int, error: Exception) -> web.Response:
    return web.json_response(text=failure(error), status=status)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _guard(port: int, token: str) -> Middleware:
    """Refuse a `Host` or `Origin` that is not ours, an API call without the token, and a body past the limit."""
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (ADDRESS, "localhost")}
    reopen = "open the address that the studio gave when it last started"

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return _refusal(403, InputError("this request is not from the studio's own page", reopen))
        sent = request.headers.get(TOKEN_HEADER, "").encode(errors="replace")
        if request.path.startswith("/api/") and not secrets.compare_digest(sent, token.encode()):
            return _refusal(403, InputError("this page lacks the running studio's key", reopen))
        try:
            if (request.content_length or 0) > MAX_BODY:
                raise web.HTTPRequestEntityTooLarge(MAX_BODY, request.content_length or 0)
            return await handler(request)
        except web.HTTPRequestEntityTooLarge:
            return _refusal(
                413, InputError(f"the request is past the limit of {MAX_BODY / 1e6:g} MB", "send less")
            )
        except (TatamiError, OSError) as error:
            return _refusal(429 if isinstance(error, LimitError) else 400, error)

    return check


def _page_file(file: Path) -> Handler:
    async def send(request: web.Request) -> web.Response:
        return web.Response(body=file.read_bytes(), headers={"Content-Type": _TYPES[file.suffix]})

    return send


def make_app(port: int, token: str) -> web.Application:
    """The studio. Each file of the page has a route of its own, so no path ever comes from a request."""
    app = web.Application(middlewares=[_guard(port, token)], client_max_size=MAX_BODY)
    app[_JOBS] = Jobs()
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(lambda app: app[_JOBS].close())
    app.add_routes(_api)
    app.router.add_get("/", _page_file(_STATIC["/static/"] / "index.html"))
    for prefix, folder in _STATIC.items():
        for file in folder.rglob("*"):
            if file.suffix in _TYPES:
                app.router.add_get(prefix + file.relative_to(folder).as_posix(), _page_file(file))
    return app


def _listen(port: int) -> socket.socket:
    """For port 0, the same port at each start if it is free: a browser ties its unsaved work to the port."""
    if not port:
        with contextlib.suppress(OSError):
            return socket.create_server((ADDRESS, 20_000 + zlib.crc32(bytes(store.folder())) % 10_000))
    try:
        return socket.create_server((ADDRESS, port))
    except OSError as error:
        raise InputError(
            f"cannot listen on port {port}: {error.strerror}",
            "choose another `port`, or leave it out",
            field="port",
        ) from None


def serve(port: int = 0, ready: Callable[[str], None] = print) -> None:
    """Run the studio until Ctrl-C or SIGTERM. Port 0 is a free one. `ready` is given the address to open."""
    listener = _listen(port)
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    url = f"http://{ADDRESS}:{port}/#token={token}"
    web.run_app(
        make_app(port, token), sock=listener, print=lambda _: ready(url), access_log=None, shutdown_timeout=2
    )
