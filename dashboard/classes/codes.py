"""A class's code is a hash of its presenter's secret. So a server that has forgotten a class still knows whose it is.

Everybody in the hall sees the code, and any secret with the same hash could claim it after a restart. A code that is
easy to type is too short to stop a search with a fast hash, so the hash is a slow one. docs/class.md has the figures.
"""

import hashlib
import re

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""With no vowels a code spells no word, and with no digits it needs only one keyboard on a phone."""
LENGTH = 9


def code_of(secret: str) -> str:
    digest = hashlib.scrypt(secret.encode(), salt=b"PRML Explorer class", n=2**14, r=8, p=1, dklen=16)
    number = int.from_bytes(digest)
    return "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(LENGTH))


def as_typed(text: str) -> str | None:
    """The code, in either case and with any spaces or dashes. None if the text cannot be a code."""
    code = re.sub(r"[\W_]", "", text).upper()
    return code if len(code) == LENGTH and set(code) <= set(LETTERS) else None
