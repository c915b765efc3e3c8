"""Plain HTTP by which a stage with no visit gets frames. The other half is stage/network/direct.js.

It knows no visit and no secret, so a page of any origin may read its answers. A sandboxed frame needs that.
"""

import json

from starlette.requests import Request
from starlette.responses import Response

from dashboard.server import limits

PATH = "stage-frames"
# Frames are compressed already, and naming an encoding keeps Streamlit from compressing them again.
_HEADERS = {"Cache-Control": "no-store", "Content-Encoding": "identity", "Access-Control-Allow-Origin": "*"}


async def _serve(request: Request) -> Response:
    body = await limits.limited(request, limits.LARGEST_REQUEST).body()
    reply = await limits.in_turn(lambda: _answer(body))
    return Response(reply, headers=_HEADERS, media_type="application/octet-stream")


def _answer(body: bytes) -> bytes:
    from dashboard.visits import direct  # It loads every demo, which must not delay the server's start.

    return direct.reply(json.loads(body))


ROUTE = limits.guarded_route(PATH, "POST", _serve, _HEADERS)
