"""The route of the two-page summary. It is a page of its own, so a browser prints it with nothing of the app round it."""

from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

PATH = "chapter-summary.html"
"""The same as `addresses.CHAPTER_SUMMARY`. Importing that would load every demo before the server starts."""


def _serve(_request: Request) -> HTMLResponse:
    from dashboard.export.chapter_summary import two_pages

    return HTMLResponse(two_pages())


ROUTE = Route(f"/{{prefix:path}}{PATH}", _serve)
