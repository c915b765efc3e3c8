"""A websocket on which the stage gets frames with no run of the script. The other half is stage/network/socket.js.

A run costs the server and the browser more than most frames do. The stage still sends through Streamlit whatever
changes the address or opens a dialog, and everything when it has no socket.
"""

from contextlib import suppress
from typing import Any

from anyio import CapacityLimiter, to_thread
from starlette.routing import WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect


async def _serve(socket: WebSocket) -> None:
    # A thread of this visitor's own: those who wait for a work queue must not use up the threads that serve files.
    thread = CapacityLimiter(1)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            while True:
                await socket.send_bytes(await to_thread.run_sync(_answer, await socket.receive_json(), limiter=thread))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            await socket.close(WS_1008_POLICY_VIOLATION, "This is not a request of the stage's.")


def _answer(request: Any) -> bytes:
    """An empty answer tells the stage to ask through Streamlit, which can open a new stage session."""
    # These load every demo, which must not delay the server's start.
    from dashboard.visits import direct
    from dashboard.visits.session import SESSIONS

    if "demo" in request:
        return direct.reply(request)
    session = SESSIONS.get(request["opening"])
    return session.reply(request) if session else b""


ROUTE = WebSocketRoute("/{prefix:path}stage-line", _serve)
