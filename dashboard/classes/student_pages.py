"""The HTML pages that students open. Their addresses are relative, so they work under any prefix."""

import json
from html import escape
from pathlib import Path
from typing import Any

from dashboard.classes import codes
from dashboard.classes.invitations import PATH
from dashboard.export import printing
from dashboard.markup import math_font
from dashboard.server import static_files
from pages.kit.words.files import text_of

_HERE = Path(__file__).parent
NOT_A_CODE = f"That is not a class code. A code has {codes.LENGTH} letters, with no vowels and no digits."


def _page(title: str, body: str, css: str = "") -> str:
    return printing.bare_page(title, body, css=css + text_of(_HERE / "phone.css"))


def phone_page() -> str:
    """The same for every class. A browser fetches the font only when it has a formula to show."""
    font = f'@font-face {{ font-family: "{math_font.FAMILY}"; src: url(../{static_files.font_address()}); font-display: swap; }}'
    return _page(
        "Class", f'{text_of(_HERE / "phone.html")}<script type="module">{text_of(_HERE / "phone.js")}</script>', font
    )


def join_page(root: str, typed: str = "") -> str:
    """For a student who has only the code. `typed` is an attempt to correct."""
    fault = NOT_A_CODE if typed and not codes.as_typed(typed) else ""
    return _page(
        "Join a class",
        f'<main><form class="join" action="{root}{PATH}"><h1>Join a class</h1>'
        '<label for="code">Type the code that is on the projector.</label>'
        f'<input id="code" name="code" value="{escape(typed[:40])}" required autofocus autocomplete="off" '
        'autocapitalize="characters" autocorrect="off" spellcheck="false" enterkeyhint="go">'
        f'<p role="alert">{fault}</p><button class="main">Join</button>'
        "<p>You need no account and no name. Your votes are anonymous.</p></form></main>",
    )


def picture_page(live: dict[str, Any]) -> str:
    message = json.dumps(live, separators=(",", ":")).replace("<", "\\u003c")
    start = f'await load(); prmlStage.mountClassPicture(document.querySelector("main"), {message});'
    body = (
        '<main class="class-picture"><p role="status">Loading the picture…</p></main>'
        f'<script type="module">{static_files.loader("../../")}\n{start}</script>'
    )
    return printing.bare_page("Live picture", body)


def no_picture_page() -> str:
    return _page("No picture", "<main><p>There is no picture to open just now. Go back to the class.</p></main>")
