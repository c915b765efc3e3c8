"""Plain HTTP by which a tab fetches a copy of its table, and hands it back. The other half is stage/table_copy.js.

The ids are secrets, so they travel in headers, which proxies do not log and other sites cannot send.
"""

import asyncio
import re
from importlib import import_module
from io import BytesIO
from typing import TYPE_CHECKING

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from core.refusal import Refusal
from dashboard.frames import budget, queues
from dashboard.server import limits, upload_gate

if TYPE_CHECKING:
    from dashboard.visits.own_table import OwnTable
    from dashboard.visits.visit import Visit

LARGEST_COPY = 64_000_000
_ID = re.compile("[0-9a-f]{32}")
# A copy is compressed already, and naming an encoding keeps Streamlit from compressing it again.
_HEADERS = {"Cache-Control": "no-store", "Content-Encoding": "identity"}


async def _serve(request: Request) -> Response:
    # A tab learns of this route from an open page, so the demos have been loaded by now.
    from dashboard.visits.session import SESSIONS
    from dashboard.visits.visit import TABLES

    session = SESSIONS.get(request.headers.get("x-opening", ""))
    table_id = request.headers.get("x-table", "")
    request = limits.limited(request, LARGEST_COPY)
    try:
        if not _ID.fullmatch(table_id) or (request.method == "PUT" and not session):
            await upload_gate.discard_body(request)
            return Response(status_code=409)
        if session and request.method == "PUT":
            return await _take_back(request, session.visit, table_id, TABLES.get(table_id))
    except ClientDisconnect:
        return Response(status_code=408)
    return _give_copy(TABLES.get(table_id))


def _give_copy(table: "OwnTable | None") -> Response:
    if table:
        from dashboard.visits import table_copy

        return StreamingResponse(table_copy.write(table), headers=_HEADERS, media_type="application/octet-stream")
    return Response(status_code=410)


async def _take_back(request: Request, visit: "Visit", table_id: str, table: "OwnTable | None") -> Response:
    """The tab first sends only the id. After a reload, the session that it left still has the table for a while."""
    await asyncio.to_thread(import_module, "dashboard.visits.table_copy")  # It loads pandas, which takes a while.
    from dashboard.visits import table_copy

    size = int(request.headers.get("content-length", LARGEST_COPY))
    try:
        if copy := await _body(request, size):
            table = await asyncio.wrap_future(queues.FILES.submit(lambda: table_copy.read(copy, table_id)))
    except Refusal as error:
        return Response(status_code=503 if isinstance(error, budget.Full) else 422)
    if table:
        visit.take(table, "tab")
    return Response(status_code=204 if table else 202)


async def _body(request: Request, size: int) -> BytesIO | None:
    copy = BytesIO()
    try:
        budget.hold(copy, size, new=False)
    except Refusal:
        await upload_gate.discard_body(request)
        raise
    async for chunk in request.stream():
        copy.write(chunk)
    received = copy.tell()
    copy.seek(0)
    return copy if received else None


ROUTE = Route("/{prefix:path}stage-table", _serve, methods=["GET", "PUT"])
