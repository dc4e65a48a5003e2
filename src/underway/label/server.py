"""The page's server, which answers only this machine, and only its own page."""

import inspect
import signal
import socket
import sys
import threading
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from underway import pages
from underway.errors import InputError, UnderwayError
from underway.findings import TASKS
from underway.label.calls import arguments_for
from underway.label.choice import ORDERS
from underway.label.desk import Desk, Reply
from underway.label.learner import RETRAIN_EVERY
from underway.label.store import Store
from underway.models.folder import shipped_model

ADDRESS = "127.0.0.1"
_ASSETS = Path(__file__).parent / "assets"
_CALLS = ("next", "search", "item", "save", "undo", "history", "status", "differences")
_LARGEST_CALL = 1_000_000  # bytes
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


def make_app(store: Store, start: Mapping[str, str]) -> Starlette:
    """`start` holds the task, query and order with which the page opens."""
    desks = {task: Desk(store, task, shipped_model()) for task in TASKS}
    for desk in desks.values():
        threading.Thread(target=desk.keep_working, daemon=True).start()

    def answer(call: str, body: Any) -> Reply:
        if call == "start":
            return _opening(store, start)
        if call not in _CALLS or not isinstance(body, dict) or body.get("task") not in TASKS:
            raise InputError("The server does not know that call. Reload the page.")
        method: Callable[..., Reply] = getattr(desks[body["task"]], call)
        return method(**arguments_for(inspect.signature(method), body))

    async def api(request: Request) -> Response:
        try:
            body = await request.json()
        except (ValueError, RecursionError):
            return _refusal("The call is not JSON.", 400)
        try:
            return JSONResponse(await run_in_threadpool(answer, request.path_params["call"], body))
        except UnderwayError as error:
            return _refusal(str(error), 400 if isinstance(error, InputError) else 503)

    return Starlette(
        routes=[
            Route("/", lambda _: FileResponse(_ASSETS / "index.html")),
            Route("/api/{call}", api, methods=["POST"]),
            Mount("/assets", StaticFiles(directory=_ASSETS)),
            Mount("/shared", StaticFiles(directory=Path(pages.__file__).parent / "assets")),
        ],
        middleware=[
            # Any other name could be a site that has pointed its own name at this machine.
            Middleware(TrustedHostMiddleware, allowed_hosts=[ADDRESS, "localhost"]),
            Middleware(BaseHTTPMiddleware, dispatch=_own_page_only),
        ],
    )


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((ADDRESS, port))
    except OSError:
        raise InputError(
            f"Port {port} is in use or not allowed. Name another with --port."
        ) from None
    # Or each small reply would wait 40 ms for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: Starlette, listener: socket.socket) -> None:
    """Until a signal, which ends the process once the calls under way are answered."""
    # Python's own exit would abort if a thread were inside the encoder, and has nothing to save.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)
    # Each row that a call reads from the store may have to wait this long for a training thread.
    sys.setswitchinterval(0.0002)
    config = uvicorn.Config(app, log_level="error", lifespan="off", timeout_graceful_shutdown=3)
    uvicorn.Server(config).run([listener])


async def _own_page_only(
    request: Request, proceed: Callable[[Request], Awaitable[Response]]
) -> Response:
    """A browser names the page behind a write, and won't send JSON across sites unasked."""
    headers = request.headers
    if request.method == "POST":
        own = f"http://{headers['host']}"
        is_json = headers.get("content-type", "").partition(";")[0] == "application/json"
        if headers.get("origin", own) != own or not is_json:
            return _refusal("Only the labelling page may call this server.", 403)
        if int(headers.get("content-length", _LARGEST_CALL)) >= _LARGEST_CALL:
            return _refusal("The call is too large.", 413)
    response = await proceed(request)
    response.headers.update(_HEADERS)
    return response


def _opening(store: Store, start: Mapping[str, str]) -> Reply:
    names = store.read("SELECT DISTINCT name FROM labels WHERE token IS NOT NULL ORDER BY name")
    return {
        **start,
        "store": store.path.name,
        "store_id": store.setting("id"),
        "tasks": TASKS,
        "orders": ORDERS,
        "names": [name for (name,) in names],
        "retrain_every": RETRAIN_EVERY,
        "test_share": store.test_share,
    }


def _refusal(message: str, status: int) -> Response:
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)
