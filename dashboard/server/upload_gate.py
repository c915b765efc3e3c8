"""Counts each upload against the budget before its first byte is read.

Streamlit would otherwise take every file that a class sends at once into memory, before any script could refuse one.
"""

import re
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import config, runtime

from dashboard.frames import budget
from dashboard.server import limits

SMALL_BYTES = 200_000
"""A file this small may use the budget's reserve, so that a saved lesson opens on a server that is full of tables."""

_UPLOAD = re.compile(r"/_stcore/upload_file/([^/]+)/([^/]+)$")
_stored: dict[tuple[str, str], budget.Claim] = {}
"""For each file that Streamlit holds, by the ids of its session and of the file."""


class UploadGate:
    def __init__(self, app: ASGIApp) -> None:
        self.app, self.largest = app, config.get_option("server.maxUploadSize") * 2**20
        # The server would otherwise pass any upload above 1 MB through a temporary file.
        MultiPartParser.spool_max_size = 2 * self.largest

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        upload = scope.get("method") == "PUT" and _UPLOAD.search(scope["path"])
        if not upload:
            return await self.app(scope, receive, send)
        request = Request(scope, limits.with_timeout(receive))
        size = min(int(request.headers.get("content-length", self.largest)), self.largest)

        async def answer(message: Message) -> None:
            _stored[upload[1], upload[2]] = claim  # Before the browser hears, and so before the script looks.
            await send(message)

        with suppress(ClientDisconnect):
            try:
                # Half is for the file, and half for the table that it will become.
                claim = budget.Claim(2 * size, to_read=size, new=size > SMALL_BYTES)
            except budget.Full:
                # For an error the uploader would show a status code. This way the dialog finds no file, and says why.
                with suppress(HTTPException):
                    await discard_body(limits.limited(request, 2 * self.largest))
                return await Response(status_code=204)(scope, receive, send)
            try:
                await self.app(scope, request.receive, answer)
            finally:
                drop_removed()


async def discard_body(request: Request) -> None:
    """A browser reads the answer only after it has sent everything."""
    async for _ in request.stream():
        pass


def take_claim(session: str, file: str) -> budget.Claim | None:
    return _stored.pop((session, file), None)


def drop_removed() -> None:
    """End the claims of the files that Streamlit no longer holds."""
    for session, file in list(_stored):
        if not runtime.get_instance().uploaded_file_mgr.get_files(session, [file]):
            take_claim(session, file)
