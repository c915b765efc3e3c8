"""What Markdown and browsers get wrong in Chinese, which has no spaces between its words."""

import re

from markdown_it.rules_inline import StateInline, emphasis

_LETTERS = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
"""With their punctuation, and with the Japanese scripts, which have no spaces either."""
_RUN = re.compile(f"[{_LETTERS}]+")
_HAN, _KANA = re.compile("[\u4e00-\u9fff]"), re.compile("[\u3040-\u30ff]")
CLOSING_MARKS = "，。、：；？！）」』"


def needs_no_space(before: str, after: str) -> bool:
    """Whether these two lines of a paragraph join with nothing between them."""
    return bool(_RUN.match(before[-1:]) and _RUN.match(after[:1]))


def is_traditional(text: str) -> bool:
    """Big5 has the traditional characters, and lacks the simplified ones. A few rare ones are allowed for."""
    letters = _HAN.findall(text)
    lacking = "".join(letters).encode("cp950", "replace").decode("cp950").count("?")
    return 20 * lacking < len(letters) and not _KANA.search(text)


def marked_as_traditional(html: str) -> str:
    """Otherwise a computer that is set to English may draw the characters and the punctuation in their Japanese shapes."""
    return _RUN.sub(r'<span lang="zh-Hant">\g<0></span>', html)


def emphasis_without_spaces(state: StateInline, silent: bool) -> bool:
    """Markdown's own rule needs a space outside stars that have punctuation inside them, as in **「this」**."""
    start, count = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : min(state.pos + 1, state.posMax)] or " "
    if state.src[start] == "*" and _RUN.search(before + after):
        for delimiter in state.delimiters[count:]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True
