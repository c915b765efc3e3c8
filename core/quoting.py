"""A visitor's text inside a message."""


def shortened(text: str, most: int) -> str:
    """At most this many characters, or two."""
    return text if len(text) <= most else f"{text[: max(most - 1, 1)]}…"


def quoted(text: object) -> str:
    """On one line, in quotation marks, and cut short."""
    return f"“{shortened(' '.join(str(text).split()), 40)}”"
