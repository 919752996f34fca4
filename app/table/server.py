"""Serves the page and its requests, to this machine's own browser only."""

import contextlib
import json
import mimetypes
import os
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
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from meeplegym.envs.core.errors import EngineFault, InputError, unknown
from meeplegym.table.controller import REQUESTS, URGENT, Controller, Stale
from meeplegym.table.work import Cancelled, is_under_way

ADDRESS = "127.0.0.1"
_PAGE = Path(__file__).with_name("page")
# Some systems register the wrong type for scripts, and browsers then refuse them.
mimetypes.add_type("text/javascript", ".js")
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


def application(controller: Controller) -> Starlette:
    one_at_a_time = threading.Lock()

    def answer(name: str, body: bytes) -> Response:
        try:
            arguments = json.loads(body)
        except (ValueError, RecursionError):
            arguments = None
        if not isinstance(arguments, dict) or "self" in arguments:
            return _refusal(400, "a request is a JSON object of its arguments")
        try:
            with contextlib.nullcontext() if name in URGENT else one_at_a_time:
                return JSONResponse(getattr(controller, name)(**arguments))
        except ValidationError as error:
            detail = error.errors()[0]
            return _refusal(400, f"{'.'.join(map(str, detail['loc']))}: {detail['msg']}")
        except Cancelled as error:
            return JSONResponse({"cancelled": True, "notice": str(error)})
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
        Route("/api/{name}", api, methods=["POST"]),
        Mount("/", StaticFiles(directory=_PAGE, html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(BaseHTTPMiddleware, dispatch=_guard)])


class _Uvicorn(uvicorn.Server):
    """It waits for open requests before it stops, so their work is cancelled first."""

    def __init__(self, config: uvicorn.Config, controller: Controller) -> None:
        super().__init__(config)
        self._controller = controller

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._controller.shut_down()
        await super().shutdown(sockets)


class Server:
    """Listens from the moment that it is made. Port 0 takes any free one."""

    def __init__(self, controller: Controller, port: int = 0) -> None:
        try:
            self._socket = socket.create_server((ADDRESS, port))
        except OSError as error:
            raise InputError(f"cannot listen on port {port}: {error.strerror}") from None
        # Or each answer's body waits for its head to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{ADDRESS}:{self._socket.getsockname()[1]}/"
        config = uvicorn.Config(
            application(controller), log_level="warning", lifespan="off", ws="none"
        )
        self._uvicorn = _Uvicorn(config, controller)

    def run(self) -> None:
        with self._socket:
            self._uvicorn.run([self._socket])

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def serve(controller: Controller, port: int, browser: bool) -> None:
    """Until Ctrl-C or the like."""
    server = Server(controller, port)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: server.stop())
    print(f"The table is at {server.url} until you press Ctrl-C.", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    server.run()
    with contextlib.suppress(OSError):  # the terminal may be gone
        for kept in controller.games:
            print(kept.problem or f"The game is saved as {kept.path}.", flush=True)
    if is_under_way():  # an orderly exit would wait for the compiler, and every game is saved
        os._exit(0)
