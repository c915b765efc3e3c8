"""/host-check: a page that tries, from the host's own browser, all that a proxy in front of the app could break."""

import json
import platform
from importlib.metadata import version
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from dashboard.export import printing
from dashboard.server import limits, release, static_files
from pages.kit.words.files import text_of

PATH = "host-check"
_HEADERS = {"Cache-Control": "no-store"}
_STYLE = """
main { max-width: 60em; margin: auto; }
table { width: 100%; border-collapse: collapse; margin: 1em 0; }
td, th { padding: 0.45em 0.8em 0.45em 0; border-top: 1px solid var(--st-border-color); text-align: left; vertical-align: top; }
th { white-space: nowrap; }
td:last-child { overflow-wrap: anywhere; }
td:first-of-type { font-weight: 650; white-space: nowrap; }
[data-result="Good"] td:first-of-type { color: var(--st-green-text-color, #43d3a0); }
[data-result="Warning"] td:first-of-type { color: var(--st-yellow-text-color, #f0c24b); }
[data-result="Failed"] td:first-of-type { color: #e5484d; }
@media (max-width: 600px) {
  tr { display: grid; grid-template-columns: 1fr auto; }
  td:last-child { grid-column: 1 / -1; border: 0; padding-top: 0; }
}
"""
_BODY = """<main aria-busy="true"><h1>Does this host run the app well?</h1>
<p>These checks go from your browser to the server, the way a student's requests do. Run them on the lecture hall's network too.</p>
<p role="status"><b>Checking…</b></p><table></table>
<p>A host may send a first visit through a login page that cuts long links, and this page cannot see that.
To try it, open <a id="long">this link of 1,800 characters</a> in a private window.</p></main>"""


async def _serve(request: Request) -> Response:
    if "echo" in request.query_params:
        return JSONResponse({"length": len(request.query_params["echo"])}, headers=_HEADERS)
    return HTMLResponse(await limits.in_turn(_page), headers=_HEADERS)


def _page() -> str:
    facts = {
        "version": release.version(),
        "running": release.read_every_file(),
        "onDisk": release.fingerprint_on_disk(),
        "started": release.STARTED.isoformat(),
        "platform": f"Python {platform.python_version()} and Streamlit {version('streamlit')}",
        "refusal": limits.NOT_A_REQUEST,
        "scripts": {address: len(script) for address, script in static_files.scripts().items()},
    }
    script = text_of(Path(__file__).with_suffix(".js")).replace('"FACTS"', json.dumps(facts))
    return printing.bare_page("Host check", f'{_BODY}<script type="module">{script}</script>', css=_STYLE)


ROUTE = Route(f"/{{prefix:path}}{PATH}", _serve)
