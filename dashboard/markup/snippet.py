"""A demo's NumPy code as HTML. It brings its own styles, so that they add nothing to the download of the first chart."""

from html import escape
from pathlib import Path

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from dashboard.markup import mathml
from dashboard.markup.document import document, link, notebook_link
from dashboard.markup.prose import prose
from pages.course import addresses
from pages.course.chapter import TOPIC_OF
from pages.kit.demo import Demo
from pages.kit.words.code import Code
from pages.kit.words.files import text_of

OWN_DATA = "This code makes data of its own, so its numbers differ from the demo's."


def snippet(demo: Demo, *, alone: bool = False) -> str:
    """If the page stands `alone`, as one saved file, it has no link to other settings of the demo."""
    code = demo.words.code
    lines = highlight(code.source, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines(keepends=True)
    listing = "".join(f"<span class='line'>{line}</span>" for line in lines)
    formulas = "".join(
        f"<h2>{escape(each.name)}</h2><div class='math'>{''.join(mathml.pieces(each.tex))}</div>"
        for each in demo.words.formulas
        if not each.when
    )
    notebook = (
        "<p>The notebook has the code of every demo on this page, with plots, and tasks that check your answers. "
        f"Open it in Jupyter or Google Colab.</p>{notebook_link(TOPIC_OF[demo.id])}"
    )
    return document(
        f"<style>{text_of(Path(__file__).with_suffix('.css'))}</style>",
        f"<div class='about'>{prose(code.text)}{formulas}</div>",
        "<div class='listing'><button class='action quiet copy' type='button' aria-live='polite'>Copy</button>",
        f"<pre><code>{listing}</code></pre></div>",
        f"<div class='after'>{_results(demo, code, alone)}{notebook}</div>",
        kind="snippet",
    )


def _results(demo: Demo, code: Code, alone: bool) -> str:
    """What the variables come to, for a reader who cannot run the code."""
    if code.stand_ins:
        return f"<p>{OWN_DATA}</p>"
    state = demo.state(code.values)
    readouts = demo.scene(state).readouts
    rows = "".join(
        f"<tr><td><code>{escape(variable)}</code></td><td>{escape(readouts[name].label)}</td>"
        f"<td>{'about ' if name in code.within else ''}{escape(readouts[name].text)}</td></tr>"
        for name, variable in code.readouts.items()
    )
    table = f"<table><tr><th>In the code</th><th>In the demo</th><th>Value</th></tr>{rows}</table>"
    address = addresses.link(demo, state, **{addresses.BORROW: "1"})
    return table if alone else table + link(address, "Set the demo to these numbers", "class='action quiet to-stage'")
