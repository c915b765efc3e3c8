"""The chapter on two printed pages: the summaries of its topics, one after another."""

from functools import cache
from html import escape

from dashboard.export import printing
from dashboard.markup.prose import prose
from pages.course.chapter import TOPICS

_TITLE = "PRML, chapter 1, in two pages"
# The text has one width on A4 and on Letter, and these three fonts have the same letter widths. So the lines break alike.
_STYLE = """
main { font-family: Arial, "Liberation Sans", Helvetica, sans-serif; max-width: 46em; margin: auto; line-height: 1.45; }
header { display: flex; flex-wrap: wrap; gap: 0.3em 1em; align-items: center; justify-content: space-between; }
h1 { margin: 0; font-size: 1.5em; }
h2 { margin: 1em 0 0.25em; font-size: 1.12em; border-bottom: 1px solid; break-after: avoid; }
ul { margin: 0; padding-left: 1.2em; }
li { margin-bottom: 0.2em; break-inside: avoid; }
math { font-size: 1.08em; }
button { padding: 0.5em 1.4em; font: inherit; color: #fff; background: #4353d0; border: 0; border-radius: 0.5em; cursor: pointer; }
@media screen { li { overflow: auto hidden; } ul { list-style-position: inside; padding: 0; } li { padding: 0.1em 0; } }
@media print {
  body { margin: 0; padding: 0; color: #000; background: none; }
  main { width: 186mm; max-width: none; font-size: 9pt; line-height: 1.2; columns: 2; column-gap: 6mm; column-fill: auto; }
  h2 { margin-top: 0.7em; }
  button { display: none; }
}
"""


@cache
def two_pages() -> str:
    header = f"<header><h1>{_TITLE}</h1><button onclick='print()'>Print</button></header>"
    sections = "".join(f"<h2>{topic.number}. {escape(topic.title)}</h2>{prose(topic.summary)}" for topic in TOPICS)
    return printing.page(_TITLE, f"<style>{_STYLE}</style><main>{header}{sections}</main>")
