"""The scripts that the browser runs: the installed Plotly.js, and the stage joined into one file."""

import json
import re
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from dashboard.server import plotly_bundle
from pages.kit.words.files import text_of

DASHBOARD = Path(__file__).parent.parent
STAGE = DASHBOARD / "stage"
STYLES = "stage controls phone player lessons presenting lessons_page document practice embed classes"
ENTRY_POINTS = "mount, mountClassPicture, mountEmbed, mountOffline, mountSavedLesson, wireDocument"
_IMPORT = re.compile(r'^import \{[^}]*\} from "[./\w]*/([\w.]+)";\n', re.MULTILINE)


def plotly_script() -> bytes:
    """We draw only scatter traces. Without its other traces and its calendars, the bundle is a quarter of the size."""
    script = plotly_bundle.scatter_only(files("plotly").joinpath("package_data/plotly.min.js").read_bytes())
    # The bundle only names its licence, which asks that every copy carries the whole text.
    return f"/*\n{distribution('plotly').read_text('licenses/LICENSE.txt')}*/\n".encode() + script


@cache
def stage_script() -> bytes:
    """One plain script, because a page opened from a file may not import modules."""
    sources = {path.name: text_of(path) for path in sorted(STAGE.rglob("*.js"))}
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in sources.items()}).static_order()
    code = re.sub(r"^export ", "", _IMPORT.sub("", "\n".join(sources[name] for name in order)), flags=re.MULTILINE)
    css = json.dumps("\n".join(text_of(STAGE / f"styles/{name}.css") for name in STYLES.split()))
    ending = (
        f'document.head.append(el("style", {{}}, {css}));\nglobalThis.prmlStage = inThisBrowser({{ {ENTRY_POINTS} }});'
    )
    return f'(() => {{\n"use strict";\n{code}\n{ending}\n}})();\n'.encode()
