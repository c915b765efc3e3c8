"""The limits that all our routes share: on the size of a message, on the work that waits, and on who may connect."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar
from urllib.parse import urlsplit

from anyio import CapacityLimiter, to_thread
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import Message, Receive
from streamlit import config
from streamlit.web.server import server_util
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from dashboard.server.links import HOSTED

R = TypeVar("R")
Handler = Callable[[Request], Awaitable[Response]]
LARGEST_REQUEST = 200_000
"""In bytes, for a request of the stage's."""
MOST_WAITING = 1000
SILENCE_SECONDS = 60
NOT_A_REQUEST = "The app makes no request of this shape."
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
"""What parsing or answering raises for JSON of the wrong shape."""

# Those who wait for a work queue must not use up the threads that serve files.
_THREADS = CapacityLimiter(64)


def guarded_route(path: str, method: str, handler: Handler, headers: Mapping[str, str]) -> Route:
    """A route under any prefix, which refuses in a plain sentence and with these headers, and never with a traceback."""

    async def serve(request: Request) -> Response:
        try:
            return await handler(request)
        except ClientDisconnect:
            return Response(status_code=408)
        except HTTPException as refusal:
            return PlainTextResponse(refusal.detail, refusal.status_code, {**headers, **(refusal.headers or {})})
        except MALFORMED:
            return PlainTextResponse(NOT_A_REQUEST, 400, headers)

    return Route(f"/{{prefix:path}}{path}", serve, methods=[method])


async def in_turn(job: Callable[[], R], threads: CapacityLimiter = _THREADS, most_waiting: int = MOST_WAITING) -> R:
    """Run an HTTP route's job in a thread. Raises HTTPException if too many jobs are waiting already."""
    if threads.statistics().tasks_waiting >= most_waiting:
        raise HTTPException(503, "The server is busy. Try again shortly.", {"Retry-After": "5"})
    return await to_thread.run_sync(job, limiter=threads)


def limited(request: Request, most_bytes: int) -> Request:
    """The same request, whose body raises HTTPException as soon as it proves too large. Its headers may prove that."""
    too_large = HTTPException(413, f"A request may have at most {most_bytes:,} bytes.")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    receive, received = with_timeout(request.receive), 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > most_bytes:
            raise too_large
        return message

    return Request(request.scope, receive_within_limit)


def with_timeout(receive: Receive) -> Receive:
    """A laptop that is closed in mid-upload sends nothing more, and must not keep what was set aside for it."""

    async def receive_in_time() -> Message:
        try:
            return await asyncio.wait_for(receive(), SILENCE_SECONDS)
        except TimeoutError:
            return {"type": "http.disconnect"}

    return receive_in_time


def may_connect(headers: Headers) -> bool:
    """Whether a websocket comes from one of our own pages, or from an origin that Streamlit's settings allow.

    Streamlit's own check is not called, because for any other origin it asks the internet for this machine's address.
    """
    origin, host = headers.get("origin"), headers.get("host")
    if not is_host_allowed(host):
        return False
    if origin is None or origin.partition("://")[2] == host or server_util.allow_all_cross_origin_requests():
        return True
    allowed = [*server_util.allowlisted_origins(), config.get_option("browser.serverAddress"), os.environ.get(HOSTED)]
    try:
        return _hostname(origin) in {_hostname(each) for each in allowed if each}
    except ValueError:
        return False


def _hostname(address: str) -> str | None:
    return urlsplit(address if "://" in address else f"//{address}").hostname
