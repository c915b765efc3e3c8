"""/embed/<id>: one live demo, or its guide, for a frame in somebody else's page. The other half is stage/network/embed.js."""

from base64 import b64encode
from collections.abc import Mapping
from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from core.refusal import quoted
from dashboard.export import printing
from dashboard.frames import protocol
from dashboard.server import limits, static_files

OPTIONS = "embed_options"
"""With ?embed_options=light_theme or dark_theme, the page keeps to that theme, as an embedded Streamlit app does."""
_THEMES = {"light_theme": "light", "dark_theme": "dark"}
# The page names scripts that the next version will not have, so a browser must always ask for it again.
_HEADERS = {"Cache-Control": "no-cache"}


async def _serve(request: Request) -> Response:
    return await limits.in_turn(lambda: _page(request.path_params["demo"], request.query_params))


def _page(demo_id: str, query: Mapping[str, str]) -> Response:
    # These load every demo, which must not delay the server's start.
    from dashboard.visits import direct
    from pages.course import addresses
    from pages.course.chapter import DEMOS

    theme = _THEMES.get(query.get(OPTIONS, ""), "")
    if demo_id not in DEMOS:
        names = {each.id: each.words.name for each in DEMOS.values()}
        return HTMLResponse(printing.bare_page("No such demo", _unknown(demo_id, names), theme=theme), 404, _HEADERS)
    demo = DEMOS[demo_id]
    ignored = {OPTIONS, "embed", *addresses.EXTRAS} - {"step"}
    header, batches = direct.opening(demo, {key: text for key, text in query.items() if key not in ignored})
    opening = b64encode(protocol.message({**header, "row": []}, batches)).decode()
    start = f'await load(); prmlStage.mountEmbed(document.querySelector("main"), "{opening}");'
    body = (
        f'<main class="embed"><p role="status">{escape(demo.words.title)} Loading…</p></main>'
        f'<script type="module">{static_files.loader("../")}\n{start}</script>'
    )
    return HTMLResponse(printing.bare_page(demo.words.name, body, theme=theme), headers=_HEADERS)


def _unknown(demo_id: str, names: Mapping[str, str]) -> str:
    links = "".join(f'<li><a href="{key}"><code>{key}</code></a>: {escape(name)}</li>' for key, name in names.items())
    return (
        f"<main><h1>There is no demo {escape(quoted(demo_id))}</h1>"
        '<p>The address of this frame must end with one of the names below. In <a href="../" target="_blank">the app</a>, '
        f"Share gives the code for any demo.</p><ul>{links}</ul></main>"
    )


ROUTE = Route("/{prefix:path}embed/{demo}", _serve)
