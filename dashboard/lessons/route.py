"""Plain HTTP for the lesson player and the editor. The other half is stage/lessons/library.js."""

import json

from anyio import CapacityLimiter
from starlette.requests import Request
from starlette.responses import Response

from dashboard.server import limits

PATH = "stage-lesson"
LARGEST_REQUEST = 1_500_000
"""The largest lesson, as a UTF-16 file in base64."""
# A file takes seconds to make, so only one is made at a time, and those who wait for it hold up nobody else.
_FILES, _OTHERS = CapacityLimiter(1), CapacityLimiter(4)
_MOST_WAITING_FOR_FILES = 20
_HEADERS = {"Cache-Control": "no-store"}


async def _serve(request: Request) -> Response:
    action = request.path_params["action"]
    queue = (_FILES, _MOST_WAITING_FOR_FILES) if action in ("offline", "handout") else (_OTHERS, limits.MOST_WAITING)
    body = await limits.limited(request, LARGEST_REQUEST).body()
    reply = await limits.in_turn(lambda: _answer(action, body), *queue)
    return Response(reply, headers=_HEADERS, media_type="application/json")


def _answer(action: str, body: bytes) -> str:
    from dashboard.lessons import answers  # It loads every demo, which must not delay the server's start.

    return json.dumps(answers.answer(action, json.loads(body)), separators=(",", ":"))


ROUTE = limits.guarded_route(f"{PATH}/{{action}}", "POST", _serve, _HEADERS)
