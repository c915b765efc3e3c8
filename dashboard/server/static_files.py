"""Serves our scripts, the maths font and Streamlit's own files from memory. A file's name changes with its content.

Streamlit would send its files uncompressed, and would compress ours again for every visitor. Here each file is
compressed once, when it is first asked for.
"""

import asyncio
import gzip
import json
import re
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import file_util

from dashboard.markup import math_font
from dashboard.server import assets
from pages.kit.words.files import text_of

FOLDER = "stage-files"
STREAMLIT_FOLDER = Path(file_util.get_static_dir())
LATE_MODULES = ("BidiComponent", "serialization", "recordbatch", "_arrayReduce", "Html", "purify.es")
"""Every page needs these parts of Streamlit, but it would ask for them only after the script's first run."""
_LOADER = text_of(Path(__file__).with_name("loader.js"))
_FILE = re.compile(rf"/((?:{FOLDER}|static/(?:js|css|media))/[^/]+|favicon\.png)$")
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".png": "image/png",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
_CHUNK_BYTES = 2**17
"""The server keeps a copy of what a visitor has not yet taken, so it is given a little at a time."""


@cache
def scripts() -> dict[str, bytes]:
    """By their addresses from the app's root."""
    sources = {"plotly": assets.plotly_script(), "stage": assets.stage_script()}
    return {f"{FOLDER}/{name}-{sha256(script).hexdigest()[:16]}.js": script for name, script in sources.items()}


@cache
def font_address() -> str:
    return f"{FOLDER}/math-{math_font.fingerprint()[:16]}.woff"


def loader(root: str = "") -> str:
    """A module that fetches the scripts and the font. `root` leads from the page to the app's root, under any prefix."""
    files = {"scripts": [root + each for each in scripts()], "font": root + font_address(), "family": math_font.FAMILY}
    return _LOADER.replace('"FILES"', json.dumps(files))


@cache
def _readers() -> dict[str, Callable[[], bytes]]:
    """Every file that is served here, by its address. So no request can name a path of its own."""
    theirs = [path for path in STREAMLIT_FOLDER.rglob("*") if path.suffix in _TYPES]
    return {
        **{path.relative_to(STREAMLIT_FOLDER).as_posix(): path.read_bytes for path in theirs},
        **{address: partial(bytes, script) for address, script in scripts().items()},
        font_address(): math_font.woff,
    }


@cache
def _preloads() -> str:
    """A Link header, which has the browser fetch what the first chart needs while Streamlit is still starting."""
    modules = [address for address in _readers() if Path(address).name.rsplit(".", 2)[0] in LATE_MODULES]
    links = [f"<{address}>; rel=preload; as=script; fetchpriority=low" for address in scripts()]
    return ", ".join([*links, *(f"<{address}>; rel=modulepreload" for address in modules)])


def _body(address: str, is_zipped: bool) -> bytes:
    body = _readers()[address]()
    return gzip.compress(body, compresslevel=6) if is_zipped else body


class StaticFiles:
    """Middleware, because Streamlit allows no route of ours under /static."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._bodies: dict[tuple[str, bool], asyncio.Future[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_preloads(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # Streamlit's page is the only HTML that comes from a file, and so the only one with this header.
                if "last-modified" in headers and headers.get("content-type", "").startswith("text/html"):
                    headers.append("Link", _preloads())
            await send(message)

        file = scope.get("method") == "GET" and _FILE.search(scope["path"])
        if file and file[1] in _readers():
            await self._serve(file[1], "gzip" in Headers(scope=scope).get("accept-encoding", ""), send)
        elif file and file[1].startswith(FOLDER):
            await PlainTextResponse("There is no such file.", 404, {"Cache-Control": "no-store"})(scope, receive, send)
        else:
            await self.app(scope, receive, with_preloads)

    async def _serve(self, address: str, takes_gzip: bool, send: Send) -> None:
        kind = _TYPES[Path(address).suffix]
        key = address, takes_gzip and kind.startswith("text/")
        if key not in self._bodies:  # A whole class may ask at once, and they all wait for the same work.
            self._bodies[key] = asyncio.get_running_loop().run_in_executor(None, _body, *key)
        body = await asyncio.shield(self._bodies[key])
        headers = {
            "Content-Type": kind,
            "Content-Length": str(len(body)),
            "Cache-Control": "public, max-age=31536000, immutable",
            "Vary": "Accept-Encoding",
            "Access-Control-Allow-Origin": "*",  # A sandboxed frame could not load the font without it.
        } | ({"Content-Encoding": "gzip"} if key[1] else {})
        await send({"type": "http.response.start", "status": 200, "headers": Headers(headers).raw})
        for start in range(0, len(body) or 1, _CHUNK_BYTES):
            end = start + _CHUNK_BYTES
            await send({"type": "http.response.body", "body": body[start:end], "more_body": end < len(body)})
