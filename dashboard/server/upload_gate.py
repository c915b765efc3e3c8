"""Counts each upload against the budget before its first byte is read.

Streamlit would otherwise take every file that a class sends at once into memory, before any script could refuse one.
"""

import asyncio
import re
from contextlib import suppress

from starlette.formparsers import MultiPartParser
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import config, runtime

from dashboard.frames import budget

SMALL_BYTES = 200_000
"""A file this small may use the budget's reserve, so that a saved lesson opens on a server that is full of tables."""
SILENCE_SECONDS = 60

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
        request = Request(scope, with_timeout(receive))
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
                await discard_body(request)
                return await Response(status_code=204)(scope, receive, send)
            try:
                await self.app(scope, request.receive, answer)
            finally:
                drop_removed()


def with_timeout(receive: Receive) -> Receive:
    """A laptop that is closed in mid-upload sends nothing more, and must not keep its claim."""

    async def receive_in_time() -> Message:
        try:
            return await asyncio.wait_for(receive(), SILENCE_SECONDS)
        except TimeoutError:
            return {"type": "http.disconnect"}

    return receive_in_time


async def discard_body(request: Request) -> None:
    """A browser reads the answer only after it has sent everything."""
    async for _ in request.stream():
        pass


async def small_body(request: Request, most_bytes: int) -> bytes | None:
    """The body, or None as soon as it proves to be too large."""
    if int(request.headers.get("content-length", 0)) > most_bytes:
        return None
    body = b""
    async for chunk in Request(request.scope, with_timeout(request.receive)).stream():
        if len(body := body + chunk) > most_bytes:
            return None
    return body


def take_claim(session: str, file: str) -> budget.Claim | None:
    return _stored.pop((session, file), None)


def drop_removed() -> None:
    """End the claims of the files that Streamlit no longer holds."""
    for session, file in list(_stored):
        if not runtime.get_instance().uploaded_file_mgr.get_files(session, [file]):
            take_claim(session, file)
