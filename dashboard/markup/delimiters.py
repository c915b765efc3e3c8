"""Finds the formulas in Markdown, however their author marked them, and tells them from prices."""

import re

BAR = "\ue000"
"""Stands for a | in a formula, so that a table does not take it for the edge of a cell."""
_INSIDE = r"(?:(?!\n[ \t]*\n|\\[(\[])(?:\\.|[^\\]))+?"
_DISPLAYS = r"(?:equation|displaymath|align|flalign|eqnarray|gather|multline)\*?"
_FOUND = re.compile(
    r"^```(?:.*?^```|.*)|`+[^`\n]*`+"  # Code holds no formulas.
    r"|\$\$(?P<dollars>(?:\\.|[^\\])+?)\$\$"
    rf"|\\\[(?P<brackets>{_INSIDE})\\\]"
    rf"|(?P<environment>\\begin\{{{_DISPLAYS}\}}(?:(?!\\begin\{{{_DISPLAYS}\}}).)*?\\end\{{{_DISPLAYS}\}})"
    rf"|\\\((?P<round>{_INSIDE})\\\)"
    r"|\\."
    # A price is a $ before a number, if Chinese follows or the next $ opens something. Or it is a $ after a number.
    r"|(?P<price>\$(?=\d[\d.,]*+[\u3000-\u9fff\uff00-\uff65]|\d[^$]*+(?:(?<=[\s(])\$|\$\d))|(?<=\d)\$(?=[\s.,;)]))"
    r"|\$(?P<inline>(?:(?!\n[ \t]*\n)(?:\\.|[^\\$]))++)\$"
    r"|(?P<alone>\$)",
    re.DOTALL | re.MULTILINE,
)


def between_dollars(markdown: str) -> str:
    """Each formula is then on one line, in $…$ or $$…$$, and every other dollar sign is escaped."""
    return _FOUND.sub(_rewritten, markdown)


def _rewritten(found: re.Match[str]) -> str:
    if found["price"] or found["alone"]:
        return r"\$"
    inline = found["inline"] or found["round"]
    tex = inline or found["dollars"] or found["brackets"] or found["environment"]
    if not tex:
        return found[0]
    before = found.string[: found.start()].rpartition("\n")[2]
    if before.lstrip().startswith(">"):
        tex = re.sub(r"\n *>", "\n", tex)
    tex = " ".join(re.sub(r"(?<![\\\d])%.*\n", "\n", tex).split()).replace("|", BAR) or "{}"
    tex += " " * tex.endswith("\\")
    if inline:
        return f"${tex}$"
    # Markdown takes a line that begins with $$ for a formula up to the next line that ends with $$.
    goes_on = not before.strip(" \t>") and found.string[found.end() :].partition("\n")[0].strip()
    return f"$${tex}$$\n{before}" if goes_on else f"$${tex}$$"
