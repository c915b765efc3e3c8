"""The route that serves each page's Jupyter notebook."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route


def _serve(request: Request) -> Response:
    # These imports are late, to keep a cold start short.
    from dashboard.export.notebook import notebook
    from pages.course.addresses import notebook_file
    from pages.course.chapter import TOPICS

    name = request.url.path.rpartition("/")[2]
    topic = next((each for each in TOPICS if notebook_file(each) == name), None)
    if topic is None:
        return PlainTextResponse("There is no such notebook.", 404)
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-cache"}
    return Response(notebook(topic), headers=headers, media_type="application/x-ipynb+json")


ROUTE = Route("/{path:path}.ipynb", _serve)
