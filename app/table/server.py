"""Serves the page and its requests, to this machine's own browser only."""

import contextlib
import json
import re
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path

import uvicorn
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from meeplegym.envs.core.errors import EngineFault, InputError, unknown
from meeplegym.table.host import REQUESTS, Host, Stale

ADDRESS = "127.0.0.1"
_PAGE = Path(__file__).with_name("page")
# Some systems register the wrong type for scripts, and browsers then refuse them.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _refusal(status: int, message: object) -> Response:
    # Escaped to ASCII, as it may quote text that is not valid Unicode.
    return Response(json.dumps({"error": str(message)}), status, media_type="application/json")


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "")
    return bool(_OWN_HOST.fullmatch(host)) and headers.get("origin") in (None, f"http://{host}")


async def _guard(request: Request, call_next: RequestResponseEndpoint) -> Response:
    if not _is_own(request.headers):
        return _refusal(403, "the table answers only its own page on this machine")
    response = await call_next(request)
    response.headers.update(_HEADERS)
    return response


async def _file(request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    path = next((path for path in _PAGE.iterdir() if path.name == name), None)
    if path is None or path.suffix not in _TYPES:
        return _refusal(404, "there is no such page")
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])


def application(host: Host) -> Starlette:
    one_at_a_time = threading.Lock()

    def answer(name: str, body: bytes) -> Response:
        try:
            arguments = json.loads(body)
        except (ValueError, RecursionError):
            arguments = None
        if not isinstance(arguments, dict) or "self" in arguments:
            return _refusal(400, "a request is a JSON object of its arguments")
        try:
            with one_at_a_time:
                return JSONResponse(getattr(host, name)(**arguments))
        except ValidationError as error:
            detail = error.errors()[0]
            return _refusal(400, f"{'.'.join(map(str, detail['loc']))}: {detail['msg']}")
        except InputError as error:
            return _refusal(409 if isinstance(error, Stale) else 400, error)
        except EngineFault as error:
            # Its text names the seed, which the page may not know.
            print(f"Engine fault: {error}", file=sys.stderr)
            return _refusal(500, "The engine failed, and nothing was changed. See the terminal.")

    async def api(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in REQUESTS:
            return _refusal(404, unknown("request", name, sorted(REQUESTS)))
        # No other site can send this type without asking first.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return _refusal(415, "requests are sent as application/json")
        return await run_in_threadpool(answer, name, await request.body())

    routes = [
        Route("/", _file),
        Route("/{name}", _file),
        Route("/api/{name}", api, methods=["POST"]),
    ]
    return Starlette(routes=routes, middleware=[Middleware(BaseHTTPMiddleware, dispatch=_guard)])


class Server:
    """Listens from the moment that it is made. Port 0 takes any free one."""

    def __init__(self, host: Host, port: int = 0) -> None:
        try:
            self._socket = socket.create_server((ADDRESS, port))
        except OSError as error:
            raise InputError(f"cannot listen on port {port}: {error.strerror}") from None
        # Or each answer's body waits for its head to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{ADDRESS}:{self._socket.getsockname()[1]}/"
        config = uvicorn.Config(application(host), log_level="warning", lifespan="off", ws="none")
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket:
            self._uvicorn.run([self._socket])

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def serve(host: Host, port: int, browser: bool) -> None:
    """Until Ctrl-C or the like, which saves an unfinished game."""
    server = Server(host, port)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: server.stop())
    print(f"The table is at {server.url} until you press Ctrl-C.", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    try:
        server.run()
    finally:
        if kept := host.shelf.put_away(host.sitting):
            with contextlib.suppress(OSError):  # the terminal may be gone
                print(f"The unfinished game was saved as {kept}.")
