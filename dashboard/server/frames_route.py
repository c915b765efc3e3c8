"""Plain HTTP by which a stage with no visit gets frames. The other half is stage/network/direct.js.

It knows no visit and no secret, so a page of any origin may read its answers. A sandboxed frame needs that.
"""

import json

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from dashboard.server import limits

PATH = "stage-frames"
# Frames are compressed already, and naming an encoding keeps Streamlit from compressing them again.
_HEADERS = {"Cache-Control": "no-store", "Content-Encoding": "identity", "Access-Control-Allow-Origin": "*"}


async def _serve(request: Request) -> Response:
    try:
        body = await limits.limited(request, limits.LARGEST_REQUEST).body()
        reply = await limits.in_turn(lambda: _answer(body))
    except ClientDisconnect:
        return Response(status_code=408)
    except HTTPException as refusal:
        return PlainTextResponse(refusal.detail, refusal.status_code, _HEADERS)
    except limits.MALFORMED:
        return PlainTextResponse(limits.NOT_A_REQUEST, 400, _HEADERS)
    return Response(reply, headers=_HEADERS, media_type="application/octet-stream")


def _answer(body: bytes) -> bytes:
    from dashboard.visits import direct  # It loads every demo, which must not delay the server's start.

    return direct.reply(json.loads(body))


ROUTE = Route(f"/{{prefix:path}}{PATH}", _serve, methods=["POST"])
