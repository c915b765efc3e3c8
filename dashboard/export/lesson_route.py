"""Plain HTTP for the lesson player and the editor. The other half is stage/lessons/library.js."""

import json

from anyio import CapacityLimiter
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from dashboard.server import limits

PATH = "stage-lesson"
LARGEST_REQUEST = 1_500_000
"""The largest lesson, as a UTF-16 file in base64."""
# A file takes seconds to make, so only one is made at a time, and those who wait for it hold up nobody else.
_FILES, _OTHERS = CapacityLimiter(1), CapacityLimiter(4)
_MOST_WAITING_FOR_FILES = 20


async def _serve(request: Request) -> Response:
    action = request.path_params["action"]
    queue = (_FILES, _MOST_WAITING_FOR_FILES) if action in ("offline", "handout") else (_OTHERS, limits.MOST_WAITING)
    try:
        body = await limits.limited(request, LARGEST_REQUEST).body()
        reply = await limits.in_turn(lambda: _answer(action, body), *queue)
    except ClientDisconnect:
        return Response(status_code=408)
    except limits.MALFORMED:
        return PlainTextResponse(limits.NOT_A_REQUEST, 400)
    return Response(reply, headers={"Cache-Control": "no-store"}, media_type="application/json")


def _answer(action: str, body: bytes) -> str:
    from dashboard.export import lesson_requests  # It loads every demo, which must not delay the server's start.

    return json.dumps(lesson_requests.answer(action, json.loads(body)), separators=(",", ":"))


ROUTE = Route(f"/{{prefix:path}}{PATH}/{{action}}", _serve, methods=["POST"])
