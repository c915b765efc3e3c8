"""The routes of the notebooks and of the two-page summary. They import late, to keep a cold start short."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

SUMMARY_PATH = "chapter-summary.html"
"""The same as `addresses.CHAPTER_SUMMARY`. Importing that would load every demo before the server starts."""


def _notebook(request: Request) -> Response:
    from dashboard.export.notebook import notebook
    from pages.course.addresses import notebook_file
    from pages.course.chapter import TOPICS

    name = request.url.path.rpartition("/")[2]
    topic = next((each for each in TOPICS if notebook_file(each) == name), None)
    if topic is None:
        return PlainTextResponse("There is no such notebook.", 404)
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-cache"}
    return Response(notebook(topic), headers=headers, media_type="application/x-ipynb+json")


def _summary(_request: Request) -> Response:
    """It is a page of its own, so a browser prints it with nothing of the app round it."""
    from dashboard.export.chapter_summary import two_pages

    return HTMLResponse(two_pages())


ROUTES = [Route("/{path:path}.ipynb", _notebook), Route(f"/{{prefix:path}}{SUMMARY_PATH}", _summary)]
