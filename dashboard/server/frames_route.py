"""Plain HTTP by which a stage with no visit gets frames. The other half is stage/network/direct.js.

It knows no visit and no secret, so a page of any origin may read its answers. A sandboxed frame needs that.
"""

import json

from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from dashboard.server import upload_gate

PATH = "stage-frames"
LARGEST_REQUEST = 200_000
MOST_WAITING = 1000
NOT_A_REQUEST = "This is not a request of the stage's."
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What parsing or answering raises for JSON of the wrong shape."""

# Those who wait for a work queue must not use up the threads that serve files.
_THREADS = CapacityLimiter(64)
# Frames are compressed already, and naming an encoding keeps Streamlit from compressing them again.
_HEADERS = {"Cache-Control": "no-store", "Content-Encoding": "identity", "Access-Control-Allow-Origin": "*"}


async def _serve(request: Request) -> Response:
    try:
        body = await upload_gate.small_body(request, LARGEST_REQUEST)
        if body is None:
            return PlainTextResponse(f"A request may have at most {LARGEST_REQUEST:,} bytes.", 413, _HEADERS)
        if _THREADS.statistics().tasks_waiting >= MOST_WAITING:
            return PlainTextResponse("The server is busy. Try again shortly.", 503, _HEADERS)
        reply = await to_thread.run_sync(_answer, body, limiter=_THREADS)
    except ClientDisconnect:
        return Response(status_code=408)
    except MALFORMED:
        return PlainTextResponse(NOT_A_REQUEST, 400, _HEADERS)
    return Response(reply, headers=_HEADERS, media_type="application/octet-stream")


def _answer(body: bytes) -> bytes:
    from dashboard.visits import direct  # It loads every demo, which must not delay the server's start.

    return direct.reply(json.loads(body))


ROUTE = Route(f"/{{prefix:path}}{PATH}", _serve, methods=["POST"])
