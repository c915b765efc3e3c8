"""Whole HTML pages that stand alone: for the offline copy, and for paper."""

import tomllib
from functools import cache
from html import escape

from dashboard.markup import math_font
from dashboard.server import assets
from pages.kit.words.files import text_of

GENERATOR = '<meta name="generator" content="PRML Explorer">'
_STYLE = """
body { max-width: 1500px; margin: 0 auto; padding: 1rem clamp(0.8rem, 3vw, 2rem) 3rem; font: 16px/1.5 var(--st-font);
  color: var(--st-text-color); background: var(--st-background-color); }
a { color: var(--st-link-color); }
body > nav { display: flex; gap: 1.2em; margin-bottom: 0.5em; white-space: nowrap; overflow-x: auto; }
.prose { max-width: 48em; margin-top: 1em; overflow-x: auto; }
#code summary { margin-block: 0.6em; }
.prose :is(td, th) { padding: 0.2em 0.6em; text-align: left; }
.prose .math { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: center; margin: 0.6em 0; overflow: auto hidden; }
.prose li { break-inside: avoid; }
msqrt > * { padding-top: 0.15em; }
.prose .room { padding-bottom: 6em; }
@page { margin: 12mm; }
@media print { body { font-size: 11pt; background: none; } .prose { overflow: visible; } }
"""


def page(title: str, body: str, *, font_file: str = "") -> str:
    """The maths font is inside the page, unless `font_file` names a style sheet beside it that holds the font."""
    font = f'@import "{font_file}";' if font_file else math_font.embedded_css()
    return bare_page(title, body, css=font)


def bare_page(title: str, body: str, *, css: str = "", theme: str = "") -> str:
    """A page in the app's colours, without the maths font. It follows the visitor's theme, unless one is given."""
    css += f' math {{ font-family: "{math_font.FAMILY}", math; }}'
    head = f'<meta charset="utf-8">{GENERATOR}<meta name="viewport" content="width=device-width, initial-scale=1">'
    light, dark = _colours(theme or "light"), _colours(theme or "dark")
    style = f":root {{ {light} }} @media screen and (prefers-color-scheme: dark) {{ :root {{ {dark} }} }}{_STYLE}"
    return (
        f'<!doctype html>\n<html lang="en"><head>{head}<title>{escape(title)} · PRML Explorer</title>'
        f'<link rel="icon" href="data:,"><style>{css} {style}</style></head>\n<body>{body}</body></html>\n'
    )


_FONT = "'Source Sans 3', -apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"
"""Each system's own font. On Linux, `system-ui` can be DejaVu Sans, which is too wide for the charts."""


@cache
def _colours(mode: str) -> str:
    """The app's theme, as the variables that Streamlit would set."""
    # An installed package has the configuration beside the entry script.
    path = next(
        p for folder in (assets.DASHBOARD, assets.DASHBOARD.parent) if (p := folder / ".streamlit/config.toml").exists()
    )
    theme = tomllib.loads(text_of(path))["theme"][mode]
    colours = {"".join(f"-{c.lower()}" if c.isupper() else c for c in name): value for name, value in theme.items()}
    values = colours | {"font": _FONT, "border-color": "#8885"}
    return f"color-scheme: {mode}; " + " ".join(f"--st-{name}: {value};" for name, value in values.items())
