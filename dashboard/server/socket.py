"""A websocket on which the stage gets frames with no run of the script. The other half is stage/network/socket.js.

A run costs the server and the browser more than most frames do. The stage still sends through Streamlit whatever
changes the address or opens a dialog, and everything when it has no socket.
"""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import ref

from anyio import CapacityLimiter, to_thread
from starlette.exceptions import WebSocketException
from starlette.routing import WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1009_MESSAGE_TOO_BIG
from starlette.websockets import WebSocket, WebSocketDisconnect

from dashboard.server import limits

CHECK_SECONDS = 15
"""A new socket has this long to name a visit or a demo. After that, a quiet socket is checked this often."""
IDLE_SECONDS = 600
"""A socket that names a demo has no visit that could end. It is dropped after this long with no request."""
_MOST_WAITING = 24
_NO_VISIT = "This socket names no live visit."


class _Caller:
    """Whom one socket serves: a visit, or a stage with no visit, whose requests name their demo."""

    def __init__(self) -> None:
        self.is_live: Callable[[], object] = lambda: False

    def answer(self, request: Any) -> bytes | None:
        """The stage's first message has no state and gets no answer. It only says who is calling.

        An empty answer tells the stage to ask through Streamlit, which can open a new stage session.
        """
        # These load every demo, which must not delay the server's start.
        from dashboard.visits import direct
        from dashboard.visits.session import SESSIONS

        reply: Callable[[Any], bytes]
        if "demo" in request:
            end = time.monotonic() + IDLE_SECONDS
            self.is_live, reply = lambda: time.monotonic() < end, direct.reply
        elif session := SESSIONS.get(request["opening"]):
            self.is_live, reply = ref(session.visit), session.reply
        elif self.is_live():  # The request is from a demo that the visitor has since left.
            return b"" if "state" in request else None
        else:
            raise WebSocketException(WS_1008_POLICY_VIOLATION, _NO_VISIT)
        return reply(request) if "state" in request else None


async def _serve(socket: WebSocket) -> None:
    if not limits.may_connect(socket.headers):
        return await socket.close(WS_1008_POLICY_VIOLATION)
    caller, waiting = _Caller(), asyncio.Queue[Any](_MOST_WAITING)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            try:
                # Requests are read while one is being answered, so that a drag's old ones can be skipped.
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(_answer_in_order(socket, caller, waiting))
                    while True:
                        await waiting.put(await _next_request(socket, caller))
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
        except WebSocketException as refusal:
            await socket.close(refusal.code, refusal.reason)
        except limits.MALFORMED:
            await socket.close(WS_1008_POLICY_VIOLATION, limits.NOT_A_REQUEST)


async def _answer_in_order(socket: WebSocket, caller: _Caller, waiting: asyncio.Queue[Any]) -> None:
    # A thread of this visitor's own: those who wait for a work queue must not use up the threads that serve files.
    thread = CapacityLimiter(1)
    while True:
        request = await waiting.get()
        # The stage sends another request before it has a frame only when it no longer needs that frame.
        is_outdated = request.get("frame") and not waiting.empty()
        reply = b"" if is_outdated else await to_thread.run_sync(caller.answer, request, limiter=thread)
        if reply is not None:
            await socket.send_bytes(reply)


async def _next_request(socket: WebSocket, caller: _Caller) -> Any:
    """Raises WebSocketException if the message is too large to parse, or the caller has gone."""
    while True:
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                text = await socket.receive_text()
        except TimeoutError:
            if not caller.is_live():
                raise WebSocketException(WS_1008_POLICY_VIOLATION, _NO_VISIT) from None
        else:
            if len(text) > limits.LARGEST_REQUEST:
                raise WebSocketException(WS_1009_MESSAGE_TOO_BIG, "This message is too large.")
            return json.loads(text)


ROUTE = WebSocketRoute("/{prefix:path}stage-line", _serve)
