"""Plain HTTP for Practice and the mock exam. The other half is stage/page/practice_page.js.

The pages are imported late. They load every demo, which must not delay the server's start.
"""

import json
from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from dashboard.server import limits

PATH = "stage-practice"
_HEADERS = {"Cache-Control": "no-store"}


async def _serve_view(request: Request) -> Response:
    body = await limits.limited(request, limits.LARGEST_REQUEST).body()
    return await limits.in_turn(lambda: _view(request.path_params["page"], body))


async def _serve_file(request: Request) -> Response:
    return await limits.in_turn(lambda: _file(request.path_params["page"], request.query_params))


def _view(page: str, body: bytes) -> Response:
    from dashboard.practice import exam_page, set_page

    view = {"practice": set_page.view, "exam": exam_page.view}[page](json.loads(body))
    return Response(json.dumps(view), headers=_HEADERS, media_type="application/json")


def _file(page: str, query: Mapping[str, str]) -> Response:
    from dashboard.practice import exam_page, set_page

    kind = "key" if query.get("print") == "key" else "sheet"
    name, html = {"practice": set_page.printed, "exam": exam_page.printed}[page](query, key=kind == "key")
    return HTMLResponse(html, headers={"Content-Disposition": f'attachment; filename="{name}-{kind}.html"'})


ROUTES = [
    limits.guarded_route(f"{PATH}/{{page}}", "POST", _serve_view, _HEADERS),
    limits.guarded_route(f"{PATH}/{{page}}", "GET", _serve_file, _HEADERS),
]
